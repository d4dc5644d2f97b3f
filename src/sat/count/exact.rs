//! The exact count, on one thread or several.
//!
//! The threads share one cache. The caller's thread starts alone, and starts others on spare cores
//! only if the count takes a while.

use std::sync::{Arc, PoisonError, RwLock};
use std::thread;

use num_bigint::BigUint;

use super::models::{DpllModels, Task};
use super::parts::SharedTree;
use crate::limits::Budget;
use crate::sat::Model;
use crate::sat::backend::BackendError;
use crate::sat::dpll::{Cache, DpllSearch, InOrder, SearchState, Subtree};

/// The most that the cache takes, which is while it grows for the last time.
pub const CACHE_BYTES: u64 = Cache::MOST_BYTES / 2 * 3;
/// The cache doubles once there were this many steps for each of its slots.
const STEPS_PER_SLOT: u64 = 4;
/// About five milliseconds.
const ROUNDS_BETWEEN_THREADS: u64 = 64;

/// The number of models. `is_enough` is told the count as it rises, and may end it early.
/// `start` is as for [`DpllModels::new`].
pub fn count(
    task: &Arc<Task>,
    start: Option<&Model>,
    budget: &Budget,
    is_enough: impl Fn(&BigUint) -> bool + Sync,
) -> Result<BigUint, BackendError> {
    let (lits, share) = (Vec::new(), 1.0);
    let parallel = &ParallelCount {
        task,
        start,
        budget,
        cache: RwLock::new(Cache::new(budget.memory())?),
        tree: SharedTree::new(vec![Subtree { lits, share }], CountTally::default()),
        is_enough: &is_enough,
    };
    thread::scope(|scope| {
        let (mut started, mut rounds) = (1, 0);
        parallel.work(&mut || {
            rounds += 1;
            if rounds % ROUNDS_BETWEEN_THREADS == 0
                && Task::fits(task.size(), started + 1, budget)
                && let Some(core) = budget.spare_core()
            {
                // If the system grants fewer threads, those do all the work.
                let _ = thread::Builder::new().spawn_scoped(scope, move || {
                    let _core = core;
                    parallel.work(&mut || {});
                });
                started += 1;
            }
        });
    });
    let tally = std::mem::take(&mut parallel.tree.lock().tally);
    tally.outcome.unwrap_or(Ok(())).map(|()| tally.found)
}

struct ParallelCount<'a> {
    task: &'a Arc<Task>,
    start: Option<&'a Model>,
    budget: &'a Budget,
    /// A round of the search holds it for reading, and it is written only to grow.
    cache: RwLock<Cache>,
    tree: SharedTree<Subtree, CountTally>,
    is_enough: &'a (dyn Fn(&BigUint) -> bool + Sync),
}

#[derive(Default)]
struct CountTally {
    found: BigUint,
    steps: u64,
    /// After so many steps, the cache grows.
    next_growth: u64,
    /// How the first thread to end did so.
    outcome: Option<Result<(), BackendError>>,
}

impl ParallelCount<'_> {
    fn work(&self, after_round: &mut dyn FnMut()) {
        let mut models = DpllModels::new(self.task, self.start, self.budget);
        models.times_guide = !self.budget.is_metered();
        let mut count_parts = || {
            while let Some(part) = self.tree.next_part(self.budget)? {
                models.search.take_over(&part);
                let mut reported = BigUint::ZERO;
                while self.round(&mut models.search, &mut reported) {
                    models.pause()?;
                    after_round();
                }
            }
            Ok(())
        };
        let outcome = count_parts();
        self.tree.lock().tally.outcome.get_or_insert(outcome);
        self.tree.close();
    }

    /// Searches for a while, and reports what is new. It is false when the search should end.
    fn round(&self, search: &mut DpllSearch<InOrder>, reported: &mut BigUint) -> bool {
        let goes_on = search.count(&self.cache.read().unwrap_or_else(PoisonError::into_inner));
        let new = &search.found - std::mem::replace(reported, search.found.clone());
        self.tree.report(
            !goes_on,
            || search.split(),
            |tally| {
                tally.found += new;
                tally.steps += InOrder::ROUND;
                if tally.steps >= tally.next_growth {
                    let mut cache = self.cache.write().unwrap_or_else(PoisonError::into_inner);
                    tally.next_growth = match cache.grow() {
                        true => STEPS_PER_SLOT * cache.slots(),
                        false => u64::MAX,
                    };
                }
                (self.is_enough)(&tally.found)
            },
        )
    }
}
