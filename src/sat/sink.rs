//! Where clauses go: a solver, a file, a counter and a recorder all look alike to an encoding.

use std::ops::AddAssign;

use super::{Lit, Meaning, Var};

/// Takes clauses one at a time. The empty clause is allowed, and is false.
pub trait ClauseSink {
    /// Takes the clause "at least one of these literals is true".
    fn add(&mut self, clause: &[Lit]);
}

/// A sink that also hands out auxiliary variables.
pub trait Builder: ClauseSink {
    /// The positive literal of a variable that no clause has used.
    fn fresh(&mut self) -> Lit;

    /// The same, for a variable with a meaning. Only a builder that keeps meanings calls `meaning`.
    #[inline]
    fn fresh_for(&mut self, _meaning: impl FnOnce() -> Meaning) -> Lit {
        self.fresh()
    }

    /// Whether [`Self::fresh_for`] asks for meanings, so that it is worth preparing them.
    #[inline]
    fn keeps_meanings(&self) -> bool {
        false
    }
}

/// How large a formula is. As a sink, it only counts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct FormulaSize {
    /// The highest variable number, as in a DIMACS header.
    pub variables: u64,
    /// The number of clauses.
    pub clauses: u64,
    /// The lengths of all clauses together.
    pub literals: u64,
}

impl FormulaSize {
    /// The size of `count` formulas like this one that share no variable.
    pub(crate) fn times(self, count: u64) -> Self {
        Self {
            variables: self.variables * count,
            clauses: self.clauses * count,
            literals: self.literals * count,
        }
    }
}

impl AddAssign for FormulaSize {
    fn add_assign(&mut self, other: Self) {
        self.variables += other.variables;
        self.clauses += other.clauses;
        self.literals += other.literals;
    }
}

impl ClauseSink for FormulaSize {
    #[inline]
    fn add(&mut self, clause: &[Lit]) {
        self.clauses += 1;
        self.literals += clause.len() as u64;
    }
}

impl Builder for FormulaSize {
    #[inline]
    fn fresh(&mut self) -> Lit {
        self.variables += 1;
        Var::from_index(self.variables as usize - 1).positive()
    }
}

/// A formula in memory, with all its literals in one allocation.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Cnf {
    variables: usize,
    lits: Vec<Lit>,
    /// Where each clause ends in `lits`.
    ends: Vec<usize>,
}

impl Cnf {
    /// No clauses, and this many variables in use.
    pub fn with_variables(variables: usize) -> Self {
        Self {
            variables,
            ..Self::default()
        }
    }

    /// No clauses, and memory set aside for this many short ones.
    pub(crate) fn with_room_for(clauses: usize) -> Self {
        Self {
            variables: 0,
            lits: Vec::with_capacity(3 * clauses),
            ends: Vec::with_capacity(clauses),
        }
    }

    /// Counts the first `variables` as in use, whether or not a clause has them.
    pub(crate) fn declare(&mut self, variables: usize) {
        self.variables = self.variables.max(variables);
    }

    /// Adds a clause whose variables are all counted already.
    #[inline]
    pub(crate) fn add_known_variables(&mut self, clause: impl Iterator<Item = Lit>) {
        self.lits.extend(clause);
        self.ends.push(self.lits.len());
    }

    /// Adds the clauses of another formula.
    pub(crate) fn append(&mut self, other: &Self) {
        self.declare(other.variables);
        (self.ends).extend(other.ends.iter().map(|end| self.lits.len() + end));
        self.lits.extend(&other.lits);
    }

    /// One more than the highest variable index in use.
    pub fn variables(&self) -> usize {
        self.variables
    }

    pub(crate) fn size(&self) -> FormulaSize {
        FormulaSize {
            variables: self.variables as u64,
            clauses: self.ends.len() as u64,
            literals: self.lits.len() as u64,
        }
    }

    /// The clause at this place, from 0. Like an index into a slice, it panics past the end.
    #[inline]
    pub fn clause(&self, index: usize) -> &[Lit] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.lits[start..self.ends[index]]
    }

    /// The clauses, in the order in which they were added.
    #[inline]
    pub fn clauses(&self) -> impl ExactSizeIterator<Item = &[Lit]> + Clone {
        (0..self.ends.len()).map(|index| self.clause(index))
    }
}

impl ClauseSink for Cnf {
    #[inline]
    fn add(&mut self, clause: &[Lit]) {
        for &lit in clause {
            self.variables = self.variables.max(lit.var().index() + 1);
            self.lits.push(lit);
        }
        self.ends.push(self.lits.len());
    }
}

impl Builder for Cnf {
    fn fresh(&mut self) -> Lit {
        self.variables += 1;
        Var::from_index(self.variables - 1).positive()
    }
}
