//! The one interface to an engine: the questions that can be asked about one puzzle.
//!
//! `Solver::start` picks the implementation. It is [`Settled`] where presolve leaves nothing to
//! search for, and otherwise the one in `sat_search.rs` or `bitboard.rs`.

use num_bigint::BigUint;

use super::counting::Counter;
use super::neighbourhoods::Neighbourhoods;
use super::{Count, Counting, SolveError, Stats};
use crate::grid::{Candidates, Grid};
use crate::puzzle::Puzzle;
use crate::sat::Total;

/// One engine at work on one puzzle. A search answers only one of these questions, and every
/// grid that it returns has passed [`Puzzle::check`].
pub(super) trait Search {
    /// A solution that no earlier call returned. It is not called again after `None` or an error.
    fn next_solution(&mut self, stats: &mut Stats) -> Result<Option<Grid>, SolveError>;

    /// What two calls of [`Self::next_solution`] would give, which tells whether there is exactly one.
    fn first_two(&mut self, stats: &mut Stats) -> Result<Vec<Grid>, SolveError> {
        let found = std::iter::from_fn(|| self.next_solution(stats).transpose());
        found.take(2).collect()
    }

    /// The number of solutions. By default they are listed.
    fn count(
        &mut self,
        counting: &Counting,
        stats: &mut Stats,
    ) -> Result<Count<Total>, SolveError> {
        let (counter, mut found) = (Counter::new(counting), BigUint::ZERO);
        while !counter.report(&found) && self.next_solution(stats)?.is_some() {
            found += 1u8;
        }
        Ok(counter.finish(&found))
    }

    /// Whether there is a solution. It may be near the one that the neighbourhoods lie around.
    fn has_solution(&mut self, _: &Neighbourhoods, stats: &mut Stats) -> Result<bool, SolveError> {
        Ok(self.next_solution(stats)?.is_some())
    }

    /// One solution, and for each cell the digits that it holds in some solution.
    fn candidates(&mut self, stats: &mut Stats) -> Result<Option<(Grid, Candidates)>, SolveError>;
}

/// A puzzle for which presolve found the only solution, or that there is none.
pub(super) struct Settled(pub Option<Grid>);

impl Search for Settled {
    fn next_solution(&mut self, _: &mut Stats) -> Result<Option<Grid>, SolveError> {
        Ok(self.0.take())
    }

    fn candidates(&mut self, _: &mut Stats) -> Result<Option<(Grid, Candidates)>, SolveError> {
        let with_candidates = |grid: Grid| (grid.clone(), Candidates::within(&grid));
        Ok(self.0.take().map(with_candidates))
    }
}

/// The grid, if it obeys the puzzle's rules. Otherwise the engine that found it is at fault.
pub(super) fn checked(puzzle: &Puzzle, grid: Grid) -> Result<Grid, SolveError> {
    match puzzle.check(&grid).first() {
        None => Ok(grid),
        Some(violation) => Err(wrong_answer(violation)),
    }
}

pub(super) fn wrong_answer(fault: impl std::fmt::Display) -> SolveError {
    SolveError::Solver(format!("the solver's answer is wrong: {fault}"))
}
