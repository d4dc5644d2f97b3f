//! An estimate of the number of solutions, for boards that have too many to count.

use std::fmt;
use std::sync::Arc;

use super::count::up_to;
use super::enumerator::Projected;
use super::stats::Stopwatch;
use super::value_symmetry::ValueSymmetry;
use super::{Count, Engine, Purpose, SolveError, Solver};
use crate::limits::{Budget, Stop};
use crate::puzzle::Puzzle;
use crate::sat::Total;
use crate::sat::count::probe;

/// Fewer solutions than this are counted.
const COUNTED_BELOW: u64 = 10_000;
/// That count ends after so many looks at its budget, which takes a few seconds.
const MOST_CHECKS: u64 = 6000;
/// Probing ends once the interval reaches no further than this from the estimate.
const PERCENT: u32 = 2;
/// It also ends after as many probes as could set this many variables, which takes some seconds.
const MOST_ASSIGNMENTS: u64 = 200_000_000;
/// On a formula with more literals than this for each variable, the literals set the cost of a probe.
const LITERALS_PER_ASSIGNMENT: u64 = 50;

/// About how many solutions a board has, from [`Solver::estimate`]. It displays as `~6.7e21`, or
/// with all its digits if it is exact.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Estimate {
    /// The best guess.
    pub value: Total,
    /// The lower end of an interval that holds the true number for about 95% of all seeds.
    pub low: Total,
    /// Its upper end.
    pub high: Total,
    /// How many probes were made. With none, the solutions were counted and the value is exact.
    pub probes: u64,
    /// False if a few probes carry nearly all the weight. The value is then likely to be too low,
    /// and the interval to miss.
    pub is_reliable: bool,
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.probes {
            0 => self.value.fmt(f),
            _ => write!(f, "~{}", self.value.scientific(2)),
        }
    }
}

impl Solver {
    /// Estimates the number of solutions by random probes. The same seed and options give the same
    /// estimate. It is [`SolveError::TooLarge`] if the solutions are too many or too hard to count, and
    /// no probe finds one.
    ///
    /// ```
    /// let estimate = sudoku_sat::Solver::default().estimate(&".".repeat(36).parse()?, 1)?;
    /// assert_eq!(estimate.to_string(), "~2.8e7");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn estimate(&mut self, puzzle: &Puzzle, seed: u64) -> Result<Estimate, SolveError> {
        let (budget, by_varisat) = (self.options.limits.start(), self.stats.by_varisat);
        let known = match self.count_briefly(puzzle, &budget)? {
            Count::AtLeast(known) => known,
            Count::Exactly(total) => {
                return Ok(Estimate {
                    low: total.clone(),
                    high: total.clone(),
                    value: total,
                    probes: 0,
                    is_reliable: true,
                });
            }
        };
        let formula = self.formula(puzzle, self.options.formula(), &budget);
        let (symmetry, stats) = (ValueSymmetry::of(puzzle), &mut self.stats);
        let order = symmetry.breaking_clauses(&formula);
        let watch = Stopwatch::start(&mut stats.encode);
        let task = Projected::Formula(Arc::new(formula)).task(&order, &budget)?;
        drop(watch);
        if stats.by_varisat > by_varisat {
            stats.note_handover();
        }
        let _watch = Stopwatch::start(&mut stats.search);
        let size = task.size();
        let each = size.variables.max(size.literals / LITERALS_PER_ASSIGNMENT);
        let sample = probe(
            &task,
            seed,
            PERCENT,
            MOST_ASSIGNMENTS / each.max(1),
            &budget,
        )?;
        let (mean, margin) = sample.mean_and_margin(&symmetry.factor());
        if mean.bits() == 0 {
            return Err(SolveError::TooLarge(format!(
                "there are {known} solutions or more, but none of {} probes found one",
                sample.probes
            )));
        }
        let (low, high) = (&mean - (&margin).min(&mean), &mean + margin);
        let at_least_known = |number| Total(number).max(known.clone());
        Ok(Estimate {
            value: at_least_known(mean),
            low: at_least_known(low),
            high: at_least_known(high),
            probes: sample.probes,
            is_reliable: sample.is_reliable(),
        })
    }

    /// Counts up to [`COUNTED_BELOW`], but for no more than a fixed amount of work.
    fn count_briefly(
        &mut self,
        puzzle: &Puzzle,
        budget: &Budget,
    ) -> Result<Count<Total>, SolveError> {
        let counting = up_to(COUNTED_BELOW);
        if self.admit(puzzle, Purpose::Verdict, budget)?.is_some() {
            return Ok(Count::Exactly(1.into()));
        }
        // Only these two look at their budget after fixed amounts of work.
        let metered = match self.options.engine {
            Engine::Varisat | Engine::Dpll => budget.metered(MOST_CHECKS),
            _ => budget.clone(),
        };
        let search = self.start(puzzle, &metered);
        match search.and_then(|mut search| search.count(&counting, &mut self.stats)) {
            Err(SolveError::Stopped(Stop::Cancelled)) if budget.check().is_ok() => {
                Ok(Count::AtLeast(counting.progress.found()))
            }
            counted => counted,
        }
    }
}
