//! The two searches that may race against another solver. Each divides a tree among its threads.
//!
//! - The [lane search](LaneSearch) is for a small formula.
//! - Cube and conquer is for a large one, and for one on which the lanes get nowhere. Each thread has
//!   a varisat of its own, and asks it about one [cube](cubes) after another.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use web_time::Instant;

use super::goal::{Finding, Goal, RivalTally};
use super::models::Task;
use super::parts::SharedTree;
use crate::limits::Budget;
use crate::sat::backend::BackendError;
use crate::sat::dpll::{SearchStep, cubes};
use crate::sat::lanes::{Frontier, LaneSearch, SlicedFormula};
use crate::sat::{Lit, Model};

const CUBES: usize = 256;

/// It is called at most once, and may fail, as for lack of memory.
pub type TaskMaker = Box<dyn Fn(&Budget) -> Option<Arc<Task>> + Send + Sync>;

/// What the rivals' threads share.
pub(super) struct Rivals {
    /// It ends when the rivals have won or left the race.
    pub budget: Budget,
    is_over: Arc<AtomicBool>,
    goal: Goal,
    pub win: OnceLock<Finding>,
    pub lanes: Option<LaneRival>,
    has_turned_to_cubes: AtomicBool,
    make_task: TaskMaker,
    cubes: OnceLock<Option<CubeRival>>,
}

pub(super) struct LaneRival {
    task: Arc<Task>,
    formula: Arc<SlicedFormula>,
    pub tree: SharedTree<Frontier, RivalTally>,
}

impl LaneRival {
    /// `None` if the formula does not suit the lanes.
    pub fn new(task: &Arc<Task>) -> Option<Self> {
        let formula = Arc::new(SlicedFormula::new(&task.index)?);
        Some(Self {
            task: Arc::clone(task),
            tree: SharedTree::new(vec![Frontier::root(&formula)], RivalTally::default()),
            formula,
        })
    }

    pub fn search(&self) -> LaneSearch {
        LaneSearch::new(&self.task.index, &self.formula)
    }
}

struct CubeRival {
    task: Arc<Task>,
    tree: SharedTree<Vec<Lit>, RivalTally>,
}

impl Rivals {
    pub fn new(
        lanes: Option<LaneRival>,
        make_task: TaskMaker,
        goal: Goal,
        budget: &Budget,
    ) -> Self {
        let is_over = Arc::new(AtomicBool::new(false));
        let watched = Arc::clone(&is_over);
        Self {
            budget: budget.until(move || watched.load(Relaxed)),
            is_over,
            win: OnceLock::new(),
            has_turned_to_cubes: AtomicBool::new(lanes.is_none()),
            goal,
            lanes,
            make_task,
            cubes: OnceLock::new(),
        }
    }

    pub fn is_over(&self) -> bool {
        self.is_over.load(Relaxed)
    }

    /// Ends the work of all threads.
    pub fn leave(&self) {
        self.is_over.store(true, Relaxed);
        self.lanes.iter().for_each(|lanes| lanes.tree.close());
        let cubes = self.cubes.get().into_iter().flatten();
        cubes.for_each(|cubes| cubes.tree.close());
    }

    /// The lanes get nowhere, so the threads should leave them for the cubes, if they may.
    pub fn turn_to_cubes(&self) {
        (self.has_turned_to_cubes).store(self.goal.may_ask_varisat, Relaxed);
    }

    /// The threads come back to the lanes if there are no cubes, or those have many models.
    pub fn are_at_cubes(&self) -> bool {
        let has_work = |cubes: &CubeRival| !cubes.tree.lock().is_over();
        self.has_turned_to_cubes.load(Relaxed)
            && (self.cubes.get()).is_none_or(|made| made.as_ref().is_some_and(has_work))
    }

    /// The work of a thread of its own. After an error, the rivals leave the race.
    pub fn run(&self) {
        while !self.is_over() {
            let outcome = match &self.lanes {
                _ if self.are_at_cubes() => self.conquer(),
                Some(lanes) => self.search_lanes(lanes),
                None => break,
            };
            if outcome.is_err() {
                self.leave();
            }
        }
    }

    fn search_lanes(&self, lanes: &LaneRival) -> Result<(), BackendError> {
        let mut search = lanes.search();
        while !self.are_at_cubes()
            && let Some(part) = lanes.tree.next_part(&self.budget)?
        {
            search.take_over(part);
            while self.step(lanes, &mut search) {
                self.budget.check()?;
                if self.are_at_cubes() {
                    lanes.tree.put_back(search.hand_back());
                    break;
                }
            }
        }
        Ok(())
    }

    /// Searches for a moment. It is false when the part needs no more work.
    pub fn step(&self, lanes: &LaneRival, search: &mut LaneSearch) -> bool {
        let (start, share_before) = (Instant::now(), search.share_done);
        let step = search.run();
        let model = (step == SearchStep::Model).then(|| search.model());
        let share_done = search.share_done - share_before;
        let add = |tally: &mut RivalTally| {
            tally.add_work(start.elapsed(), share_done);
            self.add(model, tally)
        };
        let is_done = step == SearchStep::Done;
        let goes_on = lanes.tree.report(is_done, || search.split(), add);
        if !goes_on {
            self.judge(&lanes.tree);
        }
        goes_on
    }

    /// Goes through cubes until there are none left, or many models.
    fn conquer(&self) -> Result<(), BackendError> {
        let make = || {
            let task = (self.make_task)(&self.budget)?;
            let cubes = cubes(&task.index, CUBES, &self.budget).ok()?;
            let tree = SharedTree::new(cubes, RivalTally::default());
            Some(CubeRival { task, tree })
        };
        let Some(CubeRival { task, tree }) = self.cubes.get_or_init(make) else {
            return Ok(());
        };
        let mut solver = task.guide(&self.budget);
        while let Some(cube) = tree.next_part(&self.budget)? {
            let mut goes_on = true;
            while goes_on {
                let model = solver.solve(&cube)?.into_model();
                if let Some(model) = &model {
                    solver.add(&task.blocking_clause(model));
                }
                let is_done = model.is_none();
                let add =
                    |tally: &mut RivalTally| self.add(model, tally) || tally.finding.has_many();
                goes_on = tree.report(is_done, || None, add);
            }
        }
        self.judge(tree);
        Ok(())
    }

    /// Returns whether there are enough.
    fn add(&self, model: Option<Model>, tally: &mut RivalTally) -> bool {
        if let Some(model) = model {
            tally.finding.add(model);
            (self.goal.report)(tally.finding.count);
        }
        tally.finding.count >= self.goal.enough
    }

    /// Ends the race if the tree has been searched to its end, or has given enough models.
    fn judge<Part>(&self, tree: &SharedTree<Part, RivalTally>) {
        let (finding, is_exhausted) = {
            let state = tree.lock();
            (state.tally.finding.clone(), state.is_exhausted())
        };
        let has_enough = finding.count >= self.goal.enough;
        if has_enough && self.goal.takes_any || !has_enough && is_exhausted {
            self.win.get_or_init(|| finding);
        }
        if has_enough || is_exhausted {
            self.leave();
        }
    }
}
