//! What a count is asked for, how far it has come, and what comes out.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use num_bigint::BigUint;

use crate::encode::Families;
use crate::sat::Total;
use crate::sat::count::CACHE_BYTES;

/// The DPLL counter's cache grows with its work, by less than this for each solution that it finds.
const CACHE_BYTES_PER_SOLUTION: u64 = 1000;

/// A number of solutions. It displays as `12` or `1000+`.
///
/// A count up to a limit fits in 64 bits. One that may have no limit is a `Count<Total>`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Count<N = u64> {
    /// There are no more.
    Exactly(N),
    /// Counting stopped at this limit.
    AtLeast(N),
}

impl<N> Count<N> {
    /// The number, whether it is exact or the limit.
    pub fn at_least(&self) -> &N {
        let (Self::Exactly(number) | Self::AtLeast(number)) = self;
        number
    }

    /// Whether counting went to the end.
    pub fn is_exact(&self) -> bool {
        matches!(self, Self::Exactly(_))
    }
}

impl<N: fmt::Display> fmt::Display for Count<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(count) => write!(f, "{count}"),
            Self::AtLeast(count) => write!(f, "{count}+"),
        }
    }
}

/// What to count, and how. By default it is all solutions.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Counting {
    /// Counting stops at this many.
    pub limit: Option<u64>,
    /// The families of clauses to leave out, as for [`Solver::count_models`](super::Solver::count_models).
    pub without: Families,
    /// Where the count so far is kept.
    pub progress: Progress,
}

impl Counting {
    /// The most bytes that counting takes beyond [`Options::memory_for`](super::Options::memory_for).
    pub fn memory(&self) -> u64 {
        let bytes = self
            .limit
            .map(|limit| limit.saturating_mul(CACHE_BYTES_PER_SOLUTION));
        bytes.unwrap_or(u64::MAX).min(CACHE_BYTES)
    }
}

/// The solutions that a count has found so far. Its clones share it, so it can be read from another
/// thread, from the condition of a [`Cancel`](crate::Cancel), or after a timeout.
#[derive(Debug, Clone, Default)]
pub struct Progress(Arc<Mutex<Total>>);

impl Progress {
    /// There are at least this many.
    pub fn found(&self) -> Total {
        self.0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone()
    }

    fn update(&self, change: impl FnOnce(Total) -> Total) {
        let mut found = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        *found = change(std::mem::take(&mut found));
    }
}

/// One count under way. It turns models into solutions, and holds them against the limit.
#[derive(Clone)]
pub(super) struct Counter {
    counting: Counting,
    /// How many solutions each model stands for.
    factor: BigUint,
}

impl Counter {
    pub fn new(counting: &Counting) -> Self {
        Self::with_factor(counting, 1u8.into())
    }

    pub fn with_factor(counting: &Counting, factor: BigUint) -> Self {
        counting.progress.update(|_| Total::default());
        let counting = counting.clone();
        Self { counting, factor }
    }

    /// The fewest models that reach the limit. Without one, more than any search can list.
    pub fn enough(&self) -> u64 {
        let factor = u64::try_from(&self.factor).unwrap_or(u64::MAX);
        (self.counting.limit).map_or(u64::MAX, |limit| limit.div_ceil(factor))
    }

    /// Notes that there are at least so many models, and returns whether that reaches the limit.
    pub fn report(&self, models: &BigUint) -> bool {
        let solutions = models * &self.factor;
        let is_enough = (self.counting.limit).is_some_and(|limit| solutions >= limit.into());
        // The DPLL counter starts over, and at first has found less.
        (self.counting.progress).update(|found| found.max(Total(solutions)));
        is_enough
    }

    pub fn finish(&self, models: &BigUint) -> Count<Total> {
        match (self.report(models), self.counting.limit) {
            (true, Some(limit)) => Count::AtLeast(limit.into()),
            _ => Count::Exactly(Total(models * &self.factor)),
        }
    }
}
