//! Large neighbourhood search, for another solution of a large board that is near a known one.
//!
//! Without one of its givens, a puzzle mostly has solutions that differ from the first in a small part
//! of the board. So the solver first assumes the known digits in a patch of cells, which makes the
//! question easy. Each round takes another patch and a smaller one, and the last assumes nothing.
//!
//! Shaw, "Using Constraint Programming and Local Search Methods to Solve Vehicle Routing Problems"
//! (1998).

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Session, SolveError, Stats};
use crate::grid::{Cell, Grid};
use crate::sat::Lit;

/// The first patch has this share of the open cells, and each one this share of the one before.
const FIRST_PATCH: f64 = 0.25;
const SHRINKAGE: f64 = 0.95;

/// Threads share it. What they note changes only how soon an answer comes.
pub(super) struct Neighbourhoods<'a> {
    solution: &'a Grid,
    /// For each cell, how many of the solutions so far differ there. It is likely to do so again.
    changes: Mutex<HashMap<Cell, u32>>,
}

/// A cell that may change, and what says that it does not.
struct OpenCell {
    cell: Cell,
    kept: Vec<Lit>,
    changes: u32,
}

impl<'a> Neighbourhoods<'a> {
    pub fn around(solution: &'a Grid) -> Self {
        let changes = Mutex::default();
        Self { solution, changes }
    }

    /// Whether the session's formula has a solution.
    pub fn search(&self, session: &mut Session, stats: &mut Stats) -> Result<bool, SolveError> {
        let changes = || self.changes.lock().unwrap_or_else(PoisonError::into_inner);
        let (vars, known) = (session.formula().vars(), changes().clone());
        let open = self.solution.filled().filter_map(|(cell, digit)| {
            let kept = vars.condition(cell, digit).filter(|it| !it.is_empty())?;
            let changes = known.get(&cell).copied().unwrap_or(0);
            Some(OpenCell {
                cell,
                kept,
                changes,
            })
        });
        let (mut open, random) = (open.collect_vec(), &mut ChaCha8Rng::seed_from_u64(0));
        let mut size = FIRST_PATCH * open.len() as f64;
        loop {
            self.shuffle(&mut open, random);
            let patch = open[..size as usize].iter().flat_map(|it| &it.kept);
            if let Some(grid) = session.grid(&patch.copied().collect_vec(), stats)? {
                let mut changes = changes();
                let differs = |it: &&OpenCell| grid.get(it.cell) != self.solution.get(it.cell);
                for changed in open.iter().filter(differs) {
                    *changes.entry(changed.cell).or_default() += 1;
                }
                return Ok(true);
            } else if size < 1.0 {
                return Ok(false);
            }
            size *= SHRINKAGE;
        }
    }

    /// Brings the cells of a few random bands and stacks to the front, and those that seldom change.
    /// A solution is far more likely to spare such a patch than as many scattered cells.
    fn shuffle(&self, open: &mut [OpenCell], random: &mut ChaCha8Rng) {
        let (extent, width) = (
            self.solution.layout().extent(),
            self.solution.size().get().isqrt(),
        );
        let [bands, stacks] = [extent.rows(), extent.columns()].map(|lines| {
            let draws = (0..lines.div_ceil(width)).map(|_| random.random::<f64>());
            draws.collect_vec()
        });
        let all_changes: f64 = open.iter().map(|it| f64::from(it.changes)).sum();
        let usual_changes = 1.0 + all_changes / open.len() as f64;
        let rank = |it: &OpenCell| {
            let by_chance = bands[it.cell.row() / width] + stacks[it.cell.column() / width];
            by_chance + f64::from(it.changes) / usual_changes
        };
        open.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Layout, Size};
    use crate::limits::Budget;
    use crate::oracle;
    use crate::puzzle::Puzzle;
    use crate::solve::Solver;

    #[test]
    fn a_solution_is_found_just_if_the_backtracker_finds_one_however_far_away_it_is() {
        let (random, mut answers) = (&mut ChaCha8Rng::seed_from_u64(1), Vec::new());
        let layout = Layout::square(Size::NINE);
        let known = oracle::full_grid(&layout, random);
        let near = Neighbourhoods::around(&known);
        for round in 0..40 {
            let other = oracle::full_grid(&layout, random);
            let full = [&known, &other][round % 2];
            let puzzle = Puzzle::new(oracle::thinned(full, 0.4, round % 3 == 0, random));
            let session = Solver::default().session(&puzzle, &Budget::default());
            let found = near.search(&mut session.unwrap(), &mut Stats::default());
            assert_eq!(found, Ok(!oracle::solutions(&puzzle, 1).is_empty()));
            answers.extend(found);
        }
        assert!(answers.contains(&true) && answers.contains(&false));
    }
}
