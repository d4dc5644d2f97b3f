//! Answers a question about a formula's models by whichever search is quickest on it.
//!
//! A small formula first gets a [`glance`] from the DPLL solver. If that does not settle it, the
//! user's solver is loaded, and runs in a [`Race`].

use std::sync::Arc;

use super::enumerator::{Enumerator, Projected};
use super::stats::Stopwatch;
use super::{SolveError, Stats};
use crate::encode::Formula;
use crate::limits::{Budget, Stop};
use crate::sat::Cnf;
use crate::sat::backend::SatSolver;
use crate::sat::count::{Finding, Goal, Race, Task, glance};

/// A formula is small if it has no more projected variables than this.
const SMALL: usize = 1024;
/// With more than this, making cubes takes too long.
const MOST_RACED: usize = 50_000;
/// A task is kept only if there is memory for so many searches beside it.
const SEARCHES: u64 = 4;

/// What it takes to load a solver, on any thread.
pub(super) struct SatSetup {
    pub formula: Arc<Formula>,
    pub solver: SatSolver,
    pub budget: Budget,
}

pub(super) struct Portfolio<'a> {
    setup: &'a SatSetup,
    /// Clauses beside the formula's.
    required: Cnf,
    /// It exists for a small formula.
    pub task: Option<Arc<Task>>,
}

pub(super) enum Winner<T> {
    Solver(T),
    Rival(Finding),
}

impl SatSetup {
    pub fn is_small(&self) -> bool {
        self.formula.vars().count() <= SMALL
    }

    /// A solver that the user chose in varisat's place runs alone, as does any on the textbook
    /// formula. Metered work must not depend on the clock.
    fn has_rivals(&self) -> bool {
        matches!(self.solver, SatSolver::Varisat | SatSolver::Dpll)
            && self.formula.vars().is_reduced()
            && self.formula.vars().count() <= MOST_RACED
            && !self.budget.is_metered()
    }
}

impl<'a> Portfolio<'a> {
    pub fn new(setup: &'a SatSetup, required: Cnf, stats: &mut Stats) -> Result<Self, SolveError> {
        let (formula, budget) = (&setup.formula, &setup.budget);
        let mut task = None;
        if setup.has_rivals() && setup.is_small() {
            let _watch = Stopwatch::start(&mut stats.encode);
            let projected = Projected::Formula(Arc::clone(formula));
            let cnf = projected.record(&required, budget)?;
            if Task::fits(cnf.size(), SEARCHES, budget) {
                task = Some(Task::new(cnf, &projected.projection(), budget)?);
            }
        }
        Ok(Self {
            setup,
            required,
            task,
        })
    }

    /// As [`glance`]. Nothing is noted in the statistics but the time.
    pub fn glance(&self, enough: u64, stats: &mut Stats) -> Result<Option<Finding>, Stop> {
        let _watch = Stopwatch::start(&mut stats.search);
        let glance = |task: &Arc<Task>| glance(task, enough, &self.setup.budget);
        self.task.as_ref().map_or(Ok(None), glance)
    }

    /// Notes that the DPLL solver has settled the formula.
    pub fn note_glance(&self, stats: &mut Stats) {
        if let Some(task) = &self.task {
            stats.note_formula(task.size(), &SatSolver::Dpll);
        }
    }

    /// Loads the user's solver and has `work` ask it, unless a rival reaches its goal first.
    pub fn race<T>(
        self,
        goal: Option<Goal>,
        stats: &mut Stats,
        work: impl FnOnce(Enumerator, Option<&Race>, &mut Stats) -> Result<T, SolveError>,
    ) -> Result<Winner<T>, SolveError> {
        let SatSetup {
            formula,
            solver,
            budget,
        } = self.setup;
        // A race slows varisat by a tenth, and cubes need a core of their own.
        let has_cubes = || *solver == SatSolver::Varisat && budget.spare_core().is_some();
        let goal = goal.filter(|_| self.task.is_some() || self.setup.has_rivals() && has_cubes());
        let (race, own_budget) = goal.map(|goal| self.enter(goal)).unzip();
        let (mut own, budget) = (Stats::default(), own_budget.as_ref().unwrap_or(budget));
        let loaded = Enumerator::of_formula(formula, solver, budget, &mut own);
        let outcome = loaded.and_then(|mut models| {
            models.require(self.required);
            race.iter().for_each(|race| race.start(models.size()));
            work(models, race.as_ref(), &mut own)
        });
        let is_cancelled = matches!(outcome, Err(SolveError::Stopped(Stop::Cancelled)));
        let win = race.filter(|_| is_cancelled).and_then(|race| race.win());
        if win.is_some() {
            own.note_rival(self.task.map(|task| task.size()));
        }
        *stats += own;
        win.map_or(outcome.map(Winner::Solver), |win| Ok(Winner::Rival(win)))
    }

    fn enter(&self, goal: Goal) -> (Race, Budget) {
        let (task, required) = (self.task.clone(), self.required.clone());
        let formula = Arc::clone(&self.setup.formula);
        let make_task = move |budget: &Budget| {
            let formula = Projected::Formula(Arc::clone(&formula));
            (task.clone()).or_else(|| formula.task(&required, budget).ok())
        };
        let task = self.task.as_ref();
        let entered = Race::new(task, Box::new(make_task), goal, &self.setup.budget);
        task.inspect(|task| entered.0.start(task.size()));
        entered
    }
}
