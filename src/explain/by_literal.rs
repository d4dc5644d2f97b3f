//! For each literal of a formula, an entry for each clause that holds it, all in one allocation.

use std::ops::Index;

use crate::sat::{Cnf, Lit};

pub struct ByLiteral<T> {
    /// The entries of `lit` are `entries[starts[lit.code()]..starts[lit.code() + 1]]`.
    starts: Vec<u32>,
    entries: Vec<T>,
}

impl<T: Copy> ByLiteral<T> {
    /// `entry` gets the place of a clause, and that of the literal in it. A literal's entries are
    /// in the order of the clauses.
    pub fn new(cnf: &Cnf, entry: impl Fn(usize, usize) -> T) -> Self {
        let (mut starts, mut total) = (vec![0; 2 * cnf.variables() + 1], 0);
        for lit in cnf.clauses().flatten() {
            starts[lit.code()] += 1;
        }
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        // Each list fills from its end, which leaves `starts` at the beginnings.
        let mut entries = Vec::new();
        for clause in (0..cnf.clauses().len()).rev() {
            for (place, lit) in cnf.clause(clause).iter().enumerate() {
                let entry = entry(clause, place);
                if entries.is_empty() {
                    entries = vec![entry; total as usize];
                }
                starts[lit.code()] -= 1;
                entries[starts[lit.code()] as usize] = entry;
            }
        }
        Self { starts, entries }
    }
}

impl<T> Index<Lit> for ByLiteral<T> {
    type Output = [T];

    fn index(&self, lit: Lit) -> &[T] {
        let [start, end] = [0, 1].map(|next| self.starts[lit.code() + next] as usize);
        &self.entries[start..end]
    }
}
