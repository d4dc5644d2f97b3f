//! One budget for time, memory, cores and cancellation. This module uses no other.

pub mod bytes;
mod cores;
mod memory;

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use web_time::Instant;

pub use cores::{Cores, TakenCore};
pub use memory::{FreeMemory, MemoryLimit, MemoryLimitError, Reservation};

/// What the work on one board may cost. The work itself looks at these limits as it goes, so they
/// need no second thread.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Limits {
    /// The time for each board. There is no limit by default.
    pub timeout: Option<Duration>,
    /// The most clauses that a formula may have.
    pub max_clauses: u64,
    /// The most bytes that the work may take: 1.95 GB by default, which fits a process that is
    /// capped at 2 GB. It is held to an estimate, which leaves out what a solver learns in its
    /// search. Clauses that only stream by, as into a file, cost nothing.
    pub max_memory: u64,
    /// A way to end the work early.
    pub cancel: Option<Cancel>,
    /// The cores that a count, a check or a search for candidates may use on a hard board. By default
    /// all work is done on the caller's thread. No answer depends on this.
    pub cores: Option<Cores>,
}

impl Limits {
    const MAX_CLAUSES: u64 = 100_000_000;
    const MAX_MEMORY: u64 = 1_950_000_000;

    /// Starts the clock for one board.
    pub(crate) fn start(&self) -> Budget {
        Budget {
            deadline: deadline(self.timeout),
            max_clauses: self.max_clauses,
            memory: MemoryLimit::new(self.max_memory),
            cancel: self.cancel.clone(),
            core: self.cores.as_ref().map(|cores| Arc::new(cores.take())),
            is_metered: false,
        }
    }
}

fn deadline(timeout: Option<Duration>) -> Option<Instant> {
    timeout.and_then(|timeout| Instant::now().checked_add(timeout))
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            timeout: None,
            max_clauses: Self::MAX_CLAUSES,
            max_memory: Self::MAX_MEMORY,
            cancel: None,
            cores: None,
        }
    }
}

/// A switch that ends running work. Its clones share it.
#[derive(Debug, Clone, Default)]
pub struct Cancel(Arc<Switch>);

type Condition = AssertUnwindSafe<Box<dyn Fn() -> bool + Send + Sync>>;

#[derive(Default)]
struct Switch {
    thrown: AtomicBool,
    condition: Option<Condition>,
    /// Its clones are the [`Hold`]s.
    holds: Arc<()>,
}

impl fmt::Debug for Switch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.thrown.fmt(f)
    }
}

impl Cancel {
    /// A switch that also throws itself once `condition` holds, for where no other thread can.
    /// The work calls it often, so it should be quick.
    ///
    /// ```
    /// use sudoku_sat::{Cancel, Options, SolveError, Solver, Stop};
    ///
    /// let mut options = Options::default();
    /// options.limits.cancel = Some(Cancel::when(|| true));
    /// let count = Solver::new(options).count(&".".repeat(81).parse()?, u64::MAX);
    /// assert_eq!(count, Err(SolveError::Stopped(Stop::Cancelled)));
    /// # Ok::<(), sudoku_sat::ReadError>(())
    /// ```
    pub fn when(condition: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self(Arc::new(Switch {
            condition: Some(AssertUnwindSafe(Box::new(condition))),
            ..Switch::default()
        }))
    }

    /// Ends all work under this switch, now and later.
    pub fn cancel(&self) {
        self.0.thrown.store(true, Ordering::SeqCst);
    }

    /// Whether the switch has been thrown.
    pub fn is_cancelled(&self) -> bool {
        let is_thrown = || self.0.thrown.load(Ordering::SeqCst);
        if let Some(condition) = &self.0.condition
            && !is_thrown()
            && (condition.0)()
        {
            self.cancel();
        }
        is_thrown()
    }

    /// Whether some work has yet to remove its files or end its child process. A program that
    /// cancels in order to exit should wait until none has.
    pub fn is_held(&self) -> bool {
        Arc::strong_count(&self.0.holds) > 1
    }
}

/// While this lives, a cancelled program waits before it exits, so that its holder can clean up.
#[derive(Debug)]
pub struct Hold {
    _count: Option<Arc<()>>,
}

/// Why work ended early. Each error type that can say so holds this in a variant called `Stopped`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    /// [`Limits::timeout`] was reached.
    #[error("the time limit was reached")]
    Timeout,
    /// The [`Cancel`] switch was thrown.
    #[error("the work was cancelled")]
    Cancelled,
}

/// [`Limits`] with the clock running.
#[derive(Debug, Clone)]
pub struct Budget {
    deadline: Option<Instant>,
    max_clauses: u64,
    memory: MemoryLimit,
    cancel: Option<Cancel>,
    /// The core of the thread that started the work.
    core: Option<Arc<TakenCore>>,
    is_metered: bool,
}

impl Budget {
    /// Fails once the work has to end, and from then on.
    #[inline]
    pub fn check(&self) -> Result<(), Stop> {
        if self.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            Err(Stop::Cancelled)
        } else if self.deadline.is_some_and(|end| Instant::now() >= end) {
            Err(Stop::Timeout)
        } else {
            Ok(())
        }
    }

    /// Whether [`Self::check`] can ever fail, so that polling it is worth its cost.
    pub fn can_stop(&self) -> bool {
        self.deadline.is_some() || self.cancel.is_some()
    }

    pub fn max_clauses(&self) -> u64 {
        self.max_clauses
    }

    /// `None` without a time limit.
    pub fn time_left(&self) -> Option<Duration> {
        Some(self.deadline?.saturating_duration_since(Instant::now()))
    }

    pub fn memory(&self) -> &MemoryLimit {
        &self.memory
    }

    /// The same memory and switch, with a clock that starts now.
    pub fn with_timeout(&self, timeout: Option<Duration>) -> Self {
        Self {
            deadline: deadline(timeout),
            ..self.clone()
        }
    }

    /// The same budget, which is also cancelled once `condition` holds. Each check calls it.
    pub fn until(&self, condition: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        let outer = self.cancel.clone();
        let either = move || outer.as_ref().is_some_and(Cancel::is_cancelled) || condition();
        Self {
            cancel: Some(Cancel::when(either)),
            ..self.clone()
        }
    }

    /// The same budget, which is also cancelled after so many checks. That is a fixed amount of work,
    /// provided that it stays on one thread and does not look at the clock.
    pub fn metered(&self, checks: u64) -> Self {
        let done = AtomicU64::new(0);
        Self {
            core: None,
            is_metered: true,
            ..self.until(move || done.fetch_add(1, Ordering::Relaxed) >= checks)
        }
    }

    pub fn is_metered(&self) -> bool {
        self.is_metered
    }

    /// Whether a core may ever be spare.
    pub fn has_several_cores(&self) -> bool {
        self.core.as_ref().is_some_and(|core| core.total() > 1)
    }

    /// A core for one more thread, if one is spare now.
    pub fn spare_core(&self) -> Option<TakenCore> {
        self.core.as_ref()?.another()
    }

    /// The same memory, for work whose end something else sees to.
    pub fn unstoppable(&self) -> Self {
        Self {
            cancel: None,
            ..self.with_timeout(None)
        }
    }

    /// To be taken before a temporary file or a child process is made, and dropped after it.
    pub fn hold(&self) -> Result<Hold, Stop> {
        let _count = self.cancel.as_ref().map(|cancel| cancel.0.holds.clone());
        self.check().map(|()| Hold { _count })
    }
}

impl Default for Budget {
    fn default() -> Self {
        Limits::default().start()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_budget_ends_at_its_deadline_and_never_without_one() {
        let budget = |timeout| {
            let limits = Limits::default();
            Limits { timeout, ..limits }.start().check()
        };
        assert_eq!(budget(Some(Duration::ZERO)), Err(Stop::Timeout));
        assert_eq!(budget(Some(Duration::MAX)), Ok(()));
        assert_eq!(budget(None), Ok(()));
    }

    #[test]
    fn a_condition_that_held_once_cancels_for_good() {
        let calls = std::sync::atomic::AtomicU32::new(0);
        let cancel = Cancel::when(move || calls.fetch_add(1, Ordering::SeqCst) == 1);
        assert_eq!([(); 3].map(|()| cancel.is_cancelled()), [false, true, true]);
    }

    #[test]
    fn a_cancelled_switch_stays_held_until_its_holder_is_done() {
        let cancel = Cancel::default();
        let limits = Limits {
            cancel: Some(cancel.clone()),
            ..Limits::default()
        };
        let hold = limits.start().hold().unwrap();
        cancel.cancel();
        assert_eq!(limits.start().hold().unwrap_err(), Stop::Cancelled);
        assert!(cancel.is_held());
        drop(hold);
        assert!(!cancel.is_held());
    }
}
