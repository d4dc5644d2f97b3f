//! The DPLL search together with its guide.

use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use crate::limits::{Budget, Reservation};
use crate::sat::backend::{Answer, Backend, BackendError, SatSolver};
use crate::sat::dpll::{DpllSearch, Effort, Index, SearchState, SearchStep};
use crate::sat::lanes::SlicedFormula;
use crate::sat::{Cnf, FormulaSize, Lit, Model, Var};

/// After this many conflicts below a node without a model, the guide may be asked.
const CONFLICTS_BEFORE_ASKING: u64 = 500;
/// Where the guide is timed, the search must also expect one more conflict there for each so much of
/// the guide's mean time. A conflict takes about ten times this, but the search expects far too many.
const GUIDE_TIME_PER_CONFLICT: Duration = Duration::from_micros(1);
/// A search with its guide takes up to this many times the memory of varisat alone.
const GUIDED_SEARCH_FACTOR: u64 = 2;

/// A formula whose models are sought. Threads share it.
pub struct Task {
    cnf: Cnf,
    pub(super) index: Arc<Index>,
    _reservation: Reservation,
}

impl Task {
    pub fn new(cnf: Cnf, projection: &[Var], budget: &Budget) -> Result<Arc<Self>, BackendError> {
        Ok(Arc::new(Self {
            _reservation: budget.memory().reserve(cnf.size().in_memory())?,
            index: Arc::new(Index::new::<BackendError>(&cnf, projection, budget)?),
            cnf,
        }))
    }

    pub fn size(&self) -> FormulaSize {
        FormulaSize {
            variables: self.index.variables() as u64,
            ..self.cnf.size()
        }
    }

    /// Whether there is memory for so many searches, each with a guide.
    pub fn fits(size: FormulaSize, searches: u64, budget: &Budget) -> bool {
        let each = GUIDED_SEARCH_FACTOR * size.in_solver();
        budget.memory().free().fits(each * searches).is_ok()
    }

    pub fn suits_lanes(&self) -> bool {
        SlicedFormula::new(&self.index).is_some()
    }

    /// The clause which says that some projected variable has another value than in this model.
    pub(super) fn blocking_clause(&self, model: &Model) -> Vec<Lit> {
        let projected = self.index.order.iter();
        let projected = projected.take_while(|var| self.index.is_projected[var.index()]);
        (projected.map(|var| var.lit(!model.holds(var.positive())))).collect()
    }

    /// varisat, loaded with the clauses.
    pub(super) fn guide(&self, budget: &Budget) -> Box<dyn Backend> {
        let mut guide = SatSolver::Varisat.open(budget);
        self.cnf.clauses().for_each(|clause| guide.add(clause));
        guide
    }
}

/// The models of a task, one for each assignment of its projected variables.
pub trait ModelSource {
    fn next(&mut self) -> Result<Option<Model>, BackendError>;

    /// The work since the last call.
    fn take_effort(&mut self) -> Effort;
}

pub struct DpllModels<State: SearchState> {
    task: Arc<Task>,
    pub(super) search: DpllSearch<State>,
    budget: Budget,
    is_guided: bool,
    /// It gets the clauses when it is first asked.
    guide: Option<Box<dyn Backend>>,
    /// Whether a slow guide is asked less. The order of the models then depends on the clock.
    pub(super) times_guide: bool,
    guide_time: Duration,
    questions: u32,
    reported: Effort,
}

impl<State: SearchState> DpllModels<State> {
    /// `start` is a model. The search starts there, and without one it has no guide.
    pub fn new(task: &Arc<Task>, start: Option<&Model>, budget: &Budget) -> Self {
        let mut search = DpllSearch::new(&task.index);
        search.target = start.cloned().unwrap_or_default();
        Self {
            task: Arc::clone(task),
            search,
            budget: budget.clone(),
            is_guided: start.is_some(),
            guide: None,
            times_guide: false,
            guide_time: Duration::ZERO,
            questions: 0,
            reported: Effort::default(),
        }
    }

    /// Between two rounds of the search: looks at the budget, and asks the guide if it is stuck.
    pub(super) fn pause(&mut self) -> Result<(), BackendError> {
        self.budget.check()?;
        let mean_time = self.guide_time / self.questions.max(1);
        let expected = mean_time.div_duration_f64(GUIDE_TIME_PER_CONFLICT) as u64;
        let stuck_at = self.search.stuck_at(CONFLICTS_BEFORE_ASKING, expected);
        let Some(depth) = stuck_at.filter(|_| self.is_guided) else {
            return Ok(());
        };
        let guide = (self.guide).get_or_insert_with(|| self.task.guide(&self.budget));
        let start = Instant::now();
        let solve = |path: &[Lit]| guide.solve(path).map(Answer::into_model);
        self.search.ask(depth, solve)?;
        if self.times_guide {
            self.guide_time += start.elapsed();
            self.questions = self.questions.saturating_add(1);
        }
        Ok(())
    }
}

impl<State: SearchState> ModelSource for DpllModels<State> {
    fn next(&mut self) -> Result<Option<Model>, BackendError> {
        loop {
            self.pause()?;
            match self.search.run() {
                SearchStep::Searching => {}
                SearchStep::Model => return Ok(Some(self.search.model())),
                SearchStep::Done => return Ok(None),
            }
        }
    }

    fn take_effort(&mut self) -> Effort {
        let (now, before) = (self.search.effort, self.reported);
        self.reported = now;
        Effort {
            decisions: now.decisions - before.decisions,
            propagations: now.propagations - before.propagations,
            conflicts: now.conflicts - before.conflicts,
        }
    }
}
