//! Lists or counts the projected models of a formula: models that agree on every variable of the
//! *projection set* count as one. Solutions, counts and the models of a user's CNF all come from here.
//!
//! A clause-learning solver is best at finding a model that is hard to find, and at proving that
//! there is no other. But it needs a blocking clause for each model, and so slows down as it goes.
//! It therefore finds only the first few. If there are more, the DPLL solver starts over at the last
//! one, and skips those that are known.

use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigUint;

use super::stats::Stopwatch;
use super::{SolveError, Stats, session};
use crate::encode::Formula;
use crate::limits::Budget;
use crate::sat::backend::{Backend, SatSolver};
use crate::sat::count::{self, DpllModels, ModelSource, Task};
use crate::sat::dpll::{ByConflicts, InOrder};
use crate::sat::{ClauseSink, Cnf, FormulaSize, Lit, Model, Var};

/// A formula and its projection set.
pub(super) enum Projected<'a> {
    /// A puzzle's formula, projected on the variables of its variable map.
    Formula(Arc<Formula>),
    Cnf(&'a Cnf, &'a [Var]),
}

impl Projected<'_> {
    pub fn projection(&self) -> Vec<Var> {
        match self {
            Self::Formula(formula) => formula.vars().lits().map(Lit::var).collect(),
            Self::Cnf(_, projection) => projection.to_vec(),
        }
    }

    /// The clause which says that some projected variable has another value than in this model.
    fn blocking_clause(&self, model: &Model) -> Vec<Lit> {
        // Where exactly one variable of each cell is true, the true ones decide all the others.
        let is_one_hot = matches!(self, Self::Formula(formula)
            if formula.options().encoding.is_direct() && formula.options().without.is_empty());
        let flipped = |var: Var| var.lit(!model.holds(var.positive()));
        let lits = self.projection().into_iter().map(flipped);
        lits.filter(|lit| !is_one_hot || !lit.is_positive())
            .collect()
    }

    /// Its clauses, and more.
    pub fn record(&self, more: &Cnf, budget: &Budget) -> Result<Cnf, SolveError> {
        let mut cnf = match self {
            Self::Formula(formula) => formula.record(budget)?.into_cnf(),
            Self::Cnf(cnf, _) => (*cnf).clone(),
        };
        cnf.append(more);
        Ok(cnf)
    }

    /// The DPLL solver's task for this formula with more clauses.
    pub fn task(&self, more: &Cnf, budget: &Budget) -> Result<Arc<Task>, SolveError> {
        let cnf = self.record(more, budget)?;
        Ok(Task::new(cnf, &self.projection(), budget)?)
    }
}

pub(super) struct Enumerator<'a> {
    formula: Projected<'a>,
    budget: Budget,
    size: FormulaSize,
    /// Clauses beside the formula's.
    required: Cnf,
    /// The solver that finds the first models. It is freed when the DPLL solver takes over.
    backend: Option<Box<dyn Backend>>,
    /// After this many models the DPLL solver takes over. With `None` it never does.
    handover_after: Option<usize>,
    /// How many models `backend` has found, and their blocking clauses if a handover may come.
    found: usize,
    blocked: Vec<Vec<Lit>>,
    /// It is blocked only when another model is asked for, which a plain solve never does.
    latest: Option<Model>,
    dpll: Option<Box<dyn ModelSource>>,
}

impl<'a> Enumerator<'a> {
    pub fn of_formula(
        formula: &Arc<Formula>,
        solver: &SatSolver,
        budget: &Budget,
        stats: &mut Stats,
    ) -> Result<Self, SolveError> {
        let free = budget.memory().free();
        let loaded = session::load(formula, solver, budget, stats)?;
        let after = solver.handover_after(loaded.1, free);
        let formula = Projected::Formula(formula.clone());
        Ok(Self::new(formula, loaded, after, budget))
    }

    pub fn of_cnf(
        cnf: &'a Cnf,
        projection: &'a [Var],
        solver: &SatSolver,
        budget: &Budget,
        stats: &mut Stats,
    ) -> Self {
        stats.note_formula(cnf.size(), solver);
        let after = solver.handover_after(cnf.size(), budget.memory().free());
        let mut backend = solver.open(budget);
        cnf.clauses().for_each(|clause| backend.add(clause));
        let formula = Projected::Cnf(cnf, projection);
        Self::new(formula, (backend, cnf.size()), after, budget)
    }

    fn new(
        formula: Projected<'a>,
        (backend, size): (Box<dyn Backend>, FormulaSize),
        handover_after: Option<usize>,
        budget: &Budget,
    ) -> Self {
        Self {
            formula,
            budget: budget.clone(),
            size,
            required: Cnf::default(),
            backend: Some(backend),
            handover_after,
            found: 0,
            blocked: Vec::new(),
            latest: None,
            dpll: None,
        }
    }

    /// Before the first model, leaves out those that break these clauses.
    pub fn require(&mut self, clauses: Cnf) {
        if let Some(backend) = &mut self.backend {
            clauses.clauses().for_each(|clause| backend.add(clause));
        }
        self.required = clauses;
    }

    pub fn size(&self) -> FormulaSize {
        self.size
    }

    /// A model that differs from all earlier ones on the projection set.
    pub fn next(&mut self, stats: &mut Stats) -> Result<Option<&Model>, SolveError> {
        if let (Some(backend), Some(latest)) = (&mut self.backend, &self.latest) {
            let clause = self.formula.blocking_clause(latest);
            backend.add(&clause);
            self.blocked.extend(self.handover_after.map(|_| clause));
        }
        if self.is_handover_due() {
            // Without a model to start from, the first one may be hard to find.
            let (task, budget) = (self.hand_over(stats)?, &self.budget);
            self.dpll = Some(match &self.latest {
                Some(start) => Box::new(DpllModels::<InOrder>::new(&task, Some(start), budget)),
                None => Box::new(DpllModels::<ByConflicts>::new(&task, None, budget)),
            });
        }
        let _watch = Stopwatch::start(&mut stats.search);
        if let Some(backend) = &mut self.backend {
            (self.latest, self.found) = (backend.solve(&[])?.into_model(), self.found + 1);
        } else if let Some(dpll) = &mut self.dpll {
            let is_new = |model: &Model| {
                let is_true = |clause: &Vec<Lit>| clause.iter().any(|&lit| model.holds(lit));
                self.blocked.iter().all(is_true)
            };
            let models = std::iter::from_fn(|| dpll.next().transpose());
            let model = models.filter_ok(is_new).next().transpose();
            stats.dpll += dpll.take_effort();
            self.latest = model?;
        }
        Ok(self.latest.as_ref())
    }

    /// The number of models. `is_enough` is told it as it rises, and may end the count early. `check`
    /// sees the models that are found one by one, before any handover.
    pub fn count(
        mut self,
        is_enough: impl Fn(&BigUint) -> bool + Sync,
        check: impl Fn(&Model) -> Result<(), SolveError>,
        stats: &mut Stats,
    ) -> Result<BigUint, SolveError> {
        let mut found = BigUint::ZERO;
        while !is_enough(&found) {
            if self.is_handover_due() {
                let (task, start) = (self.hand_over(stats)?, self.latest.as_ref());
                let _watch = Stopwatch::start(&mut stats.search);
                return Ok(count::count(&task, start, &self.budget, is_enough)?);
            }
            let Some(model) = self.next(stats)? else {
                break;
            };
            let _watch = Stopwatch::start(&mut stats.check);
            check(model)?;
            found += 1u8;
        }
        Ok(found)
    }

    fn is_handover_due(&self) -> bool {
        self.backend.is_some() && self.handover_after == Some(self.found)
    }

    fn hand_over(&mut self, stats: &mut Stats) -> Result<Arc<Task>, SolveError> {
        self.backend = None;
        if self.latest.is_some() {
            stats.note_handover();
        }
        let _watch = Stopwatch::start(&mut stats.encode);
        self.formula.task(&self.required, &self.budget)
    }
}
