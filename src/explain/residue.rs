//! What is left of a formula once some of its variables are known.

use super::theory::{Constraint, Theory};
use crate::limits::bytes;
use crate::sat::{Cnf, FormulaSize, Lit};

/// A variable's entries in the tables of the search for chains.
const CHAIN_BYTES_PER_VARIABLE: u64 = 130;

/// The clauses that do not hold yet, each without its literals that are known to be false.
#[derive(Debug, Default)]
pub struct Residue {
    pub cnf: Cnf,
    /// The constraint of each clause. The clauses of a constraint stand together.
    pub owners: Vec<Constraint>,
    /// How many times it has been [simplified](Self::simplified).
    pub generation: u32,
    /// By clause: the generation in which it last lost a literal.
    pub shortened_in: Vec<u32>,
}

impl Residue {
    pub fn empty(theory: &Theory) -> Self {
        Self {
            cnf: Cnf::with_variables(theory.cnf().variables()),
            ..Self::default()
        }
    }

    /// The memory for a residue of this size, and for the tables that search it.
    pub fn bytes_to_search(size: FormulaSize) -> u64 {
        let for_chains =
            CHAIN_BYTES_PER_VARIABLE * size.variables + bytes::array::<[u32; 3]>(size.literals);
        let own = size.in_memory() + bytes::vec::<(Constraint, u32)>(size.clauses);
        2 * own + for_chains + size.in_propagator()
    }

    pub fn add(&mut self, owner: Constraint, lits: impl Iterator<Item = Lit>) {
        self.cnf.add_known_variables(lits);
        self.owners.push(owner);
        self.shortened_in.push(self.generation);
    }

    /// What is left of one constraint. The constraints must stand in their order.
    pub fn clauses(&self, constraint: Constraint) -> impl Iterator<Item = &[Lit]> {
        let start = self.owners.partition_point(|&owner| owner < constraint);
        let end = self.owners.partition_point(|&owner| owner <= constraint);
        (start..end).map(|place| self.cnf.clause(place))
    }

    /// What is left under these values, which gain those that the unit rule gives auxiliary
    /// variables. Each of them belongs to one constraint, so whatever is left of a clause still
    /// follows from its own constraint and the known cells.
    pub fn simplified(&self, values: &mut [Option<bool>], theory: &Theory) -> Self {
        let (mut left, auxiliary) = (Self::empty(theory), theory.auxiliary_variables());
        left.generation = self.generation + 1;
        let mut start = 0;
        for owners in self.owners.chunk_by(|a, b| a == b) {
            let places = start..start + owners.len();
            let clauses = places.clone().map(|place| self.cnf.clause(place));
            start += owners.len();
            let mut has_changed = theory.origin(owners[0]).bound().is_none();
            while std::mem::take(&mut has_changed) {
                for clause in clauses.clone() {
                    let unit = unit_of(clause, values);
                    if let Some(lit) = unit.filter(|lit| auxiliary.contains(&lit.var().index())) {
                        values[lit.var().index()] = Some(lit.is_positive());
                        has_changed = true;
                    }
                }
            }
            let value = |lit: &Lit| values[lit.var().index()];
            let is_true = |lit: &Lit| value(lit) == Some(lit.is_positive());
            for (place, clause) in places.zip(clauses) {
                if clause.iter().all(|lit| value(lit).is_none()) {
                    left.cnf.add_known_variables(clause.iter().copied());
                    left.owners.push(owners[0]);
                    left.shortened_in.push(self.shortened_in[place]);
                } else if !clause.iter().any(is_true) {
                    let open = clause.iter().filter(|lit| value(lit).is_none());
                    left.add(owners[0], open.copied());
                }
            }
        }
        left
    }
}

/// The clause's one open literal, if all others are false.
fn unit_of(clause: &[Lit], values: &[Option<bool>]) -> Option<Lit> {
    let is_left = |lit: &&Lit| values[lit.var().index()] != Some(!lit.is_positive());
    let mut left = clause.iter().filter(is_left);
    let &first = left.next()?;
    (values[first.var().index()].is_none() && left.next().is_none()).then_some(first)
}
