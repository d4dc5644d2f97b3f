//! Work stealing: the parts of one search tree, shared among threads.
//!
//! When a thread has nothing to do, another gives up a large part that it has not begun.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::limits::{Budget, Stop};

/// How often a thread without work looks at the budget.
const IDLE_POLL: Duration = Duration::from_millis(20);

/// `Tally` is what the threads have found together.
pub struct SharedTree<Part, Tally> {
    state: Mutex<TreeState<Part, Tally>>,
    has_changed: Condvar,
}

pub struct TreeState<Part, Tally> {
    /// The parts that nobody has taken.
    parts: Vec<Part>,
    /// Those, and the parts that are being searched.
    unfinished: usize,
    /// Whether a thread has found no part to take.
    is_part_wanted: bool,
    is_closed: bool,
    pub tally: Tally,
}

impl<Part, Tally> TreeState<Part, Tally> {
    /// Whether every part has been searched to its end.
    pub fn is_exhausted(&self) -> bool {
        self.unfinished == 0
    }

    pub fn is_over(&self) -> bool {
        self.is_closed || self.is_exhausted()
    }

    /// A part, if there is one now. If not, the next thread that reports is asked for one.
    pub fn take(&mut self) -> Option<Part> {
        self.is_part_wanted |= self.parts.is_empty();
        self.parts.pop()
    }
}

impl<Part, Tally> SharedTree<Part, Tally> {
    /// The parts make up the whole tree.
    pub fn new(parts: Vec<Part>, tally: Tally) -> Self {
        Self {
            state: Mutex::new(TreeState {
                unfinished: parts.len(),
                parts,
                is_part_wanted: false,
                is_closed: false,
                tally,
            }),
            has_changed: Condvar::new(),
        }
    }

    pub fn lock(&self) -> MutexGuard<'_, TreeState<Part, Tally>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Ends the work of all threads.
    pub fn close(&self) {
        self.lock().is_closed = true;
        self.has_changed.notify_all();
    }

    /// Leaves what remains of a part to other threads.
    pub fn put_back(&self, part: Part) {
        self.lock().parts.push(part);
        self.has_changed.notify_all();
    }

    /// Waits for a part. `None` once the work is over.
    pub fn next_part(&self, budget: &Budget) -> Result<Option<Part>, Stop> {
        loop {
            budget.check()?;
            let mut state = self.lock();
            if state.is_over() {
                return Ok(None);
            } else if let Some(part) = state.take() {
                return Ok(Some(part));
            }
            drop(self.has_changed.wait_timeout(state, IDLE_POLL));
        }
    }

    /// To be called after each round of a search. `add` brings the tally up to date, and says whether
    /// that is enough. The result says whether the search should go on with its part.
    pub fn report(
        &self,
        is_part_done: bool,
        split: impl FnOnce() -> Option<Part>,
        add: impl FnOnce(&mut Tally) -> bool,
    ) -> bool {
        let mut state = self.lock();
        let is_enough = add(&mut state.tally);
        state.is_closed |= is_enough;
        state.unfinished -= usize::from(is_part_done);
        if state.is_over() {
            self.has_changed.notify_all();
        } else if state.is_part_wanted
            && let Some(part) = split()
        {
            state.parts.push(part);
            (state.unfinished, state.is_part_wanted) = (state.unfinished + 1, false);
            self.has_changed.notify_all();
        }
        !is_part_done && !state.is_closed
    }
}
