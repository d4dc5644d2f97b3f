//! What it takes to tell that two partial assignments leave the same formula.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::lists::Lists;
use crate::sat::Cnf;

/// Names what is left of a formula, which its open variables and its unsatisfied long clauses
/// settle. It is the xor of a random key for each variable and long clause that is gone.
pub type Fingerprint = u128;

pub struct Fingerprints {
    /// For each literal, the long clauses that have it.
    pub occurrences: Lists<u32>,
    pub variable_keys: Vec<Fingerprint>,
    pub clause_keys: Vec<Fingerprint>,
}

impl Fingerprints {
    pub fn new(long: &Cnf, variables: usize) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(0);
        let mut keys = |count| (0..count).map(|_| random.random()).collect();
        Self {
            occurrences: Lists::by_literal(long, variables, |clause, _| clause as u32),
            variable_keys: keys(variables),
            clause_keys: keys(long.clauses().len()),
        }
    }
}
