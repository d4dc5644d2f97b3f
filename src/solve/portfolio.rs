//! Answers a question about a formula's models by whichever search is quickest on it.
//!
//! A small formula first gets a [`glance()`] from the DPLL solver. If that does not settle it, the
//! user's solver is loaded, and runs in a [`Race`].

use std::sync::Arc;

use super::enumerator::{Enumerator, Projected};
use super::stats::Stopwatch;
use super::{SolveError, Stats};
use crate::encode::Formula;
use crate::limits::{Budget, Stop};
use crate::sat::Cnf;
use crate::sat::backend::SatSolver;
use crate::sat::count::{Finding, Glance, Goal, Race, Task, glance};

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
    /// It exists for a small formula, and where the user chose the DPLL solver.
    pub task: Option<Arc<Task>>,
    /// Whether the glance gave up in a deep tree.
    is_deep: bool,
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
        if setup.has_rivals() && (setup.is_small() || setup.solver == SatSolver::Dpll) {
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
            is_deep: false,
        })
    }

    /// What a glance finds, unless it gives up. Nothing is noted in the statistics but the time.
    pub fn glance(&mut self, enough: u64, stats: &mut Stats) -> Result<Option<Finding>, Stop> {
        let _watch = Stopwatch::start(&mut stats.search);
        let (Some(task), setup) = (&self.task, self.setup) else {
            return Ok(None);
        };
        // Without varisat and the lanes, no other search is any good at finding few models.
        let may_give_up = setup.solver != SatSolver::Dpll || setup.is_small() && task.suits_lanes();
        Ok(match glance(task, enough, may_give_up, &setup.budget)? {
            Glance::Found(finding) => Some(finding),
            Glance::GaveUp { is_deep } => {
                self.is_deep = is_deep;
                None
            }
        })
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
        let goal = goal.filter(|_| self.setup.has_rivals());
        let (race, own_budget) = goal.and_then(|goal| self.enter(goal)).unzip();
        let (mut own, budget) = (Stats::default(), own_budget.as_ref().unwrap_or(budget));
        let loaded = Enumerator::of_formula(formula, solver, budget, &mut own);
        let outcome = loaded.and_then(|mut models| {
            models.require(self.required);
            race.iter()
                .for_each(|race| race.start(models.size(), false));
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

    fn enter(&self, goal: Goal) -> Option<(Race, Budget)> {
        let (task, required) = (self.task.clone(), self.required.clone());
        let formula = Arc::clone(&self.setup.formula);
        let make_task = move |budget: &Budget| {
            let formula = Projected::Formula(Arc::clone(&formula));
            (task.clone()).or_else(|| formula.task(&required, budget).ok())
        };
        let task = self.task.as_ref();
        let entered = Race::new(task, Box::new(make_task), goal, &self.setup.budget)?;
        task.inspect(|task| entered.0.start(task.size(), self.is_deep));
        Some(entered)
    }
}
