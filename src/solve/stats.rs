//! How much work each stage did.

use std::ops::AddAssign;
use std::time::Duration;

use web_time::Instant;

use crate::sat::backend::SatSolver;
use crate::sat::{Effort, FormulaSize};

/// Totals over all the boards of a [`Solver`](crate::Solver).
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The boards that were started.
    pub boards: u64,
    /// Those that presolve did not settle, so that the SAT solver got their formula.
    pub reached_solver: u64,
    /// Those whose search varisat did.
    pub by_varisat: u64,
    /// Those whose search the DPLL solver did, or took over from varisat. Any race that varisat's own
    /// thread lost counts here too.
    pub by_dpll: u64,
    /// The boards that went to the bitboard, in place of presolve and a SAT solver.
    pub by_bitboard: u64,
    /// The work of the DPLL solver where it solves or lists. That of counts and races is left out.
    pub dpll: Effort,
    /// The variables of those formulas.
    pub variables: u64,
    /// The clauses of those formulas.
    pub clauses: u64,
    /// The time spent in presolve.
    pub presolve: Duration,
    /// The time spent making clauses and loading them into the solver.
    pub encode: Duration,
    /// The time spent in the SAT solver's search.
    pub search: Duration,
    /// The time spent decoding models and checking grids.
    pub check: Duration,
}

impl Stats {
    /// Notes a formula that went to this solver.
    pub(super) fn note_formula(&mut self, size: FormulaSize, solver: &SatSolver) {
        self.reached_solver += 1;
        self.by_varisat += u64::from(*solver == SatSolver::Varisat);
        self.by_dpll += u64::from(*solver == SatSolver::Dpll);
        self.variables += size.variables;
        self.clauses += size.clauses;
    }

    /// Adds more work on the same formulas.
    pub(super) fn add_times(&mut self, other: Self) {
        self.presolve += other.presolve;
        self.encode += other.encode;
        self.search += other.search;
        self.check += other.check;
    }

    /// For the work on one formula: notes that a rival won its race. That may be before the formula
    /// was loaded, and its size noted.
    pub(super) fn note_rival(&mut self, size: Option<FormulaSize>) {
        if let Some(size) = size.filter(|_| self.reached_solver == 0) {
            self.note_formula(size, &SatSolver::Dpll);
        }
        (self.by_varisat, self.by_dpll) = (0, 1);
    }

    /// Notes that the DPLL solver took one over from varisat.
    pub(super) fn note_handover(&mut self) {
        self.by_varisat -= 1;
        self.by_dpll += 1;
    }
}

impl AddAssign for Stats {
    fn add_assign(&mut self, other: Self) {
        self.boards += other.boards;
        self.reached_solver += other.reached_solver;
        self.by_varisat += other.by_varisat;
        self.by_dpll += other.by_dpll;
        self.by_bitboard += other.by_bitboard;
        self.variables += other.variables;
        self.clauses += other.clauses;
        self.dpll += other.dpll;
        self.add_times(other);
    }
}

/// Adds its own lifetime to a total.
pub(super) struct Stopwatch<'a> {
    total: &'a mut Duration,
    start: Instant,
}

impl<'a> Stopwatch<'a> {
    pub fn start(total: &'a mut Duration) -> Self {
        let start = Instant::now();
        Self { total, start }
    }
}

impl Drop for Stopwatch<'_> {
    fn drop(&mut self) {
        *self.total += self.start.elapsed();
    }
}
