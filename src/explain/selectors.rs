//! Cores, through selector literals. This file knows no Sudoku.
//!
//! Each clause `C` of a part goes to the solver as `¬s ∨ C`, where `s` is the part's selector.
//! Assuming `s` switches the part on. When there is no model, the solver names assumptions that
//! are to blame: a core.

use crate::limits::Budget;
use crate::sat::backend::{Answer, Backend, SatSolver};
use crate::sat::{Lit, Model, Var};
use crate::solve::{Options, SolveError};

/// Opens SAT solvers of one kind, which share one budget.
#[derive(Debug, Clone)]
pub struct SolverFactory {
    pub solver: SatSolver,
    pub budget: Budget,
}

impl SolverFactory {
    /// The time limit starts now.
    pub fn new(options: &Options) -> Result<Self, SolveError> {
        Ok(Self {
            solver: options.engine.sat_solver()?,
            budget: options.limits.start(),
        })
    }

    pub fn open<K>(&self) -> Selectors<K> {
        Selectors {
            backend: self.solver.open(&self.budget),
            names: Renaming::default(),
            parts: Vec::new(),
            is_declared: false,
        }
    }
}

/// A solver with clauses that always hold, and parts, each called by a `K`, that can be left out.
pub struct Selectors<K> {
    backend: Box<dyn Backend>,
    names: Renaming,
    parts: Vec<(K, Lit)>,
    is_declared: bool,
}

/// A model, in the caller's variables.
pub struct Example<'a> {
    model: Model,
    names: &'a [Option<Var>],
}

impl Example<'_> {
    /// A variable that is in no clause is false.
    pub fn holds(&self, lit: Lit) -> bool {
        match self.names.get(lit.var().index()) {
            Some(Some(name)) => self.model.holds(name.lit(lit.is_positive())),
            _ => !lit.is_positive(),
        }
    }
}

impl<K: Copy> Selectors<K> {
    /// Adds a clause that always holds.
    pub fn require(&mut self, clause: &[Lit]) {
        let clause = self.rename(clause);
        self.backend.add(&clause);
    }

    /// Adds a part.
    pub fn offer(&mut self, key: K, clauses: impl IntoIterator<Item = impl AsRef<[Lit]>>) {
        let selector = self.names.fresh().positive();
        self.parts.push((key, selector));
        for clause in clauses {
            let mut clause = self.rename(clause.as_ref());
            clause.push(!selector);
            self.backend.add(&clause);
        }
    }

    /// A model of all parts and the assumptions, if there is one.
    pub fn example(&mut self, assumptions: &[Lit]) -> Result<Option<Example<'_>>, SolveError> {
        Ok(match self.solve_all(assumptions)? {
            Answer::Sat(model) => Some(Example {
                model,
                names: &self.names.names,
            }),
            Answer::Unsat(_) => None,
        })
    }

    /// Some parts that contradict the assumptions; `None` if all of them together do not.
    pub fn core(&mut self, assumptions: &[Lit]) -> Result<Option<Vec<K>>, SolveError> {
        let Answer::Unsat(mut blamed) = self.solve_all(assumptions)? else {
            return Ok(None);
        };
        blamed.sort_unstable();
        let parts = self.parts.iter();
        let core = parts.filter(|(_, selector)| blamed.binary_search(selector).is_ok());
        Ok(Some(core.map(|&(key, _)| key).collect()))
    }

    fn solve_all(&mut self, assumptions: &[Lit]) -> Result<Answer, SolveError> {
        let mut assumptions = self.rename(assumptions);
        assumptions.extend(self.parts.iter().map(|&(_, selector)| selector));
        if !std::mem::replace(&mut self.is_declared, true) {
            self.backend.declare(self.names.len());
        }
        Ok(self.backend.solve(&assumptions)?)
    }

    fn rename(&mut self, lits: &[Lit]) -> Vec<Lit> {
        let mut renamed = Vec::with_capacity(lits.len() + 1);
        renamed.extend(lits.iter().map(|&lit| self.names.of(lit)));
        renamed
    }
}

/// A solver's own number for each variable that it has met. A small question about a large board
/// stays small, because the solver has no other variables to give values to.
#[derive(Debug, Default)]
pub struct Renaming {
    names: Vec<Option<Var>>,
    variables: usize,
}

impl Renaming {
    /// The literal in the solver's numbers. A new variable gets the next one.
    pub fn of(&mut self, lit: Lit) -> Lit {
        let index = lit.var().index();
        if index >= self.names.len() {
            self.names.resize(index + 1, None);
        }
        let name = self.names[index].unwrap_or_else(|| self.fresh());
        self.names[index] = Some(name);
        name.lit(lit.is_positive())
    }

    /// How many numbers it has given out.
    pub fn len(&self) -> usize {
        self.variables
    }

    fn fresh(&mut self) -> Var {
        self.variables += 1;
        Var::from_index(self.variables - 1)
    }
}

/// The error for a core that does not stand up when it is solved again.
pub fn unconfirmed() -> SolveError {
    SolveError::Solver("the solver's answer is wrong: a core has a model".into())
}
