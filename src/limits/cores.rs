//! The processor cores that the boards at work share.
//!
//! Each board takes one for its own thread. A board that turns out to be hard may start a helper
//! thread for each core that is spare then. So a batch keeps one thread to a board, and its last hard
//! board gets them all.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::thread;

/// A number of cores, for [`Limits::cores`](super::Limits::cores). Its clones share them.
#[derive(Debug, Clone)]
pub struct Cores(Arc<CoreCounts>);

#[derive(Debug)]
struct CoreCounts {
    /// Asking the system takes longer than an easy board, so it waits until a helper is wanted.
    total: OnceLock<NonZeroUsize>,
    taken: AtomicUsize,
}

impl Cores {
    /// So many, or all that the machine has.
    pub fn new(count: Option<NonZeroUsize>) -> Self {
        Self(Arc::new(CoreCounts {
            total: count.map_or_else(OnceLock::new, OnceLock::from),
            taken: AtomicUsize::new(0),
        }))
    }

    /// A core for a thread that runs whether or not one is spare.
    pub(super) fn take(&self) -> TakenCore {
        self.0.taken.fetch_add(1, Relaxed);
        TakenCore(self.clone())
    }
}

/// A core that counts as taken for as long as this lives.
#[derive(Debug)]
pub struct TakenCore(Cores);

impl TakenCore {
    /// How many cores it is one of.
    pub(super) fn total(&self) -> usize {
        let all = || thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        self.0.0.total.get_or_init(all).get()
    }

    /// Another of the same cores, if one is spare.
    pub(super) fn another(&self) -> Option<Self> {
        let one_more = |taken: usize| (taken < self.total()).then_some(taken + 1);
        self.0.0.taken.try_update(Relaxed, Relaxed, one_more).ok()?;
        Some(Self(self.0.clone()))
    }
}

impl Drop for TakenCore {
    fn drop(&mut self) {
        self.0.0.taken.fetch_sub(1, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_core_is_spare_only_while_no_board_and_no_helper_has_it() {
        let cores = Cores::new(NonZeroUsize::new(2));
        let (first, second) = (cores.take(), cores.take());
        assert!(first.another().is_none());
        drop(second);
        let helper = first.another();
        assert!(helper.is_some() && first.another().is_none());
    }
}
