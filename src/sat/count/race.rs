//! A race between another solver and the [rivals](super::rivals).
//!
//! On a hard formula, either side may be many times quicker. The other solver runs on the caller's
//! thread as it would alone, but under the race's budget. Each time that it looks at that budget, the
//! race may start a thread for the rivals on a spare core, or lend this thread to the lane search for
//! a while. So one thread is enough. When a rival wins, the budget ends.
//!
//! How much the lane search is lent depends on the time that it still needs, which is estimated from
//! the share of its tree that is left. Once there are many models, it also depends on which side
//! finds them faster.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use web_time::Instant;

use super::goal::{Finding, Goal, RivalTally};
use super::models::Task;
use super::rivals::{LaneRival, Rivals, TaskMaker};
use crate::limits::Budget;
use crate::sat::FormulaSize;
use crate::sat::backend::MODELS_BY_VARISAT;
use crate::sat::lanes::LaneSearch;

/// Loading a solver takes about this long for each literal of the formula.
const LOAD_TIME_PER_LITERAL: Duration = Duration::from_nanos(50);
/// The lane search needs this many times as long before its estimate means anything.
const WARM_UP: f64 = 1.5;
/// A head start is this many times as long.
const HEAD_START: u32 = 4;
/// The two sides get equal time if the lane search needs this many times what the other has had.
const EVEN: f64 = 40.0;
/// For each second of the other solver, it is lent no less and no more than so many.
const LEAST_LENT: f64 = 0.05;
const MOST_LENT: f64 = 10.0;
/// Its rate is worked out anew at least this often.
const LONGEST_TURN: Duration = Duration::from_millis(50);
/// If it has a thread of its own, it is lent none unless it would be lent this much.
const LEAST_LENT_BESIDE_THREADS: f64 = 2.0;
/// Once there are many models, it is lent this much at least. If it deserves less, it leaves the race
/// after its trial, or at once if the other side finds more models in a second than it ever could.
const LEAST_LENT_AMONG_MANY: f64 = 0.5;
const TRIAL: Duration = Duration::from_secs(1);
const MOST_MODELS_PER_SECOND: f64 = 5000.0;
/// Its threads turn to cube and conquer if, after this long, it would be lent less than this.
const CUBES_AFTER: Duration = Duration::from_millis(200);
const HOPELESS: f64 = 0.003;

/// Dropping it ends the rivals' threads.
pub struct Race {
    rivals: Arc<Rivals>,
    /// `None` before the start and after the end.
    schedule: Arc<Mutex<Option<Schedule>>>,
    /// The models that the other solver has found.
    found: Arc<AtomicU64>,
}

impl Race {
    /// A race that has yet to start, and the budget for the other solver. The lane search takes part
    /// if there is a `task` already, and it suits. `None` if there is no rival, since being watched
    /// slows varisat by a tenth.
    pub fn new(
        task: Option<&Arc<Task>>,
        make_task: TaskMaker,
        goal: Goal,
        budget: &Budget,
    ) -> Option<(Self, Budget)> {
        let lanes = task.and_then(LaneRival::new);
        if lanes.is_none() && !(goal.may_ask_varisat && budget.has_several_cores()) {
            return None;
        }
        let rivals = Arc::new(Rivals::new(lanes, make_task, goal, budget));
        let schedule = Arc::new(Mutex::new(None::<Schedule>));
        let (own, shared) = (Arc::clone(&rivals), Arc::clone(&schedule));
        let caller = thread::current().id();
        let budget = budget.until(move || {
            if thread::current().id() == caller
                && let Some(schedule) = lock(&shared).as_mut()
            {
                schedule.poll(&own);
            }
            own.win.get().is_some()
        });
        let race = Self {
            rivals,
            schedule,
            found: Arc::default(),
        };
        Some((race, budget))
    }

    /// To be called once the size of the formula is known. Later calls do nothing. With a head start,
    /// the other solver keeps its thread for a while.
    pub fn start(&self, size: FormulaSize, has_head_start: bool) {
        let load_time = LOAD_TIME_PER_LITERAL * u32::try_from(size.literals).unwrap_or(u32::MAX);
        lock(&self.schedule).get_or_insert_with(|| Schedule {
            size,
            load_time,
            head_start: load_time * HEAD_START * u32::from(has_head_start),
            found: Arc::clone(&self.found),
            own_time: Duration::ZERO,
            last_poll: Instant::now(),
            credit: 0.0,
            threads: Vec::new(),
            search: None,
            has_part: false,
        });
    }

    /// The other solver has found so many models.
    pub fn note_found(&self, models: u64) {
        self.found.fetch_max(models, Relaxed);
    }

    /// What a rival found, if one has won.
    pub fn win(&self) -> Option<Finding> {
        self.rivals.win.get().cloned()
    }
}

impl Drop for Race {
    fn drop(&mut self) {
        self.rivals.leave();
        if let Some(schedule) = lock(&self.schedule).take() {
            for thread in schedule.threads {
                // A thread that panicked left its part unfinished, so no rival has won by it.
                let _ = thread.join();
            }
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// When the rivals get threads and time.
struct Schedule {
    size: FormulaSize,
    load_time: Duration,
    head_start: Duration,
    /// The other solver's models and time.
    found: Arc<AtomicU64>,
    own_time: Duration,
    last_poll: Instant,
    /// The seconds that the lane search is owed.
    credit: f64,
    threads: Vec<JoinHandle<()>>,
    /// The lane search on the caller's thread, and whether it is in the midst of a part.
    search: Option<LaneSearch>,
    has_part: bool,
}

impl Schedule {
    fn poll(&mut self, rivals: &Arc<Rivals>) {
        if rivals.is_over() {
            return;
        }
        let step = self.last_poll.elapsed();
        self.own_time += step;
        match &rivals.lanes {
            Some(lanes) => self.share_time(rivals, lanes, step),
            None if self.has_many() => rivals.leave(),
            None if self.own_time >= self.load_time && rivals.are_at_cubes() => {
                self.start_thread(rivals)
            }
            None => {}
        }
        self.last_poll = Instant::now();
    }

    /// The other solver may yet hand over to the counter, and the race must leave memory for that.
    fn start_thread(&mut self, rivals: &Arc<Rivals>) {
        if Task::fits(self.size, self.threads.len() as u64 + 4, &rivals.budget)
            && let Some(core) = rivals.budget.spare_core()
        {
            let rivals = Arc::clone(rivals);
            // If the system grants no thread, the lane search is lent this one.
            let started = thread::Builder::new().spawn(move || {
                let _core = core;
                rivals.run();
            });
            self.threads.extend(started);
        }
    }

    /// `step` is the time that the other solver has had since the last call.
    fn share_time(&mut self, rivals: &Arc<Rivals>, lanes: &LaneRival, step: Duration) {
        let (mut rate, time) = {
            let tally = &lanes.tree.lock().tally;
            (self.rate_of_lending(tally), tally.time)
        };
        if self.has_many() && rate < LEAST_LENT_AMONG_MANY {
            if time > TRIAL || self.own_speed() > MOST_MODELS_PER_SECOND {
                return rivals.leave();
            }
            rate = LEAST_LENT_AMONG_MANY;
        }
        if rate < HOPELESS && time > CUBES_AFTER {
            rivals.turn_to_cubes();
        }
        self.start_thread(rivals);
        if self.own_time < self.head_start {
            return;
        }
        let is_alone = self.threads.is_empty() || rivals.are_at_cubes();
        if is_alone || time > self.load_time && rate >= LEAST_LENT_BESIDE_THREADS {
            let earned = step.as_secs_f64() * rate.clamp(LEAST_LENT, MOST_LENT);
            self.credit = (self.credit + earned).min(LONGEST_TURN.as_secs_f64());
            self.lend(rivals, lanes);
        } else if std::mem::take(&mut self.has_part)
            && let Some(search) = &mut self.search
        {
            lanes.tree.put_back(search.hand_back());
        }
    }

    fn has_many(&self) -> bool {
        self.found.load(Relaxed) >= MODELS_BY_VARISAT as u64
    }

    /// The other solver's models in a second, if it were to find one more now.
    fn own_speed(&self) -> f64 {
        (self.found.load(Relaxed) + 1) as f64 / self.own_time.as_secs_f64()
    }

    /// The seconds that the lane search deserves for each one of the other solver.
    fn rate_of_lending(&self, tally: &RivalTally) -> f64 {
        if tally.time < self.load_time.mul_f64(WARM_UP) {
            return MOST_LENT;
        }
        let own_time = (self.own_time + self.load_time).as_secs_f64();
        let by_tree = EVEN * own_time / tally.time_needed().max(f64::EPSILON);
        let speed = tally.finding.count as f64 / tally.time.as_secs_f64();
        match tally.finding.has_many() {
            true => by_tree.max(speed / self.own_speed()),
            false => by_tree,
        }
    }

    /// Runs the lane search on this thread until its credit is used up, or it finds no part to take.
    fn lend(&mut self, rivals: &Rivals, lanes: &LaneRival) {
        let search = self.search.get_or_insert_with(|| lanes.search());
        while self.credit > 0.0 && rivals.budget.check().is_ok() {
            let start = Instant::now();
            if !self.has_part {
                let Some(part) = lanes.tree.lock().take() else {
                    self.credit = 0.0;
                    return;
                };
                search.take_over(part);
            }
            self.has_part = rivals.step(lanes, search);
            self.credit -= start.elapsed().as_secs_f64();
        }
    }
}
