//! Whether givens, moves or a filled grid obey the rules, and whether a puzzle is unique or minimal.

use std::borrow::Cow;

use itertools::Itertools;

use super::needed::{placed_rules, unneeded_givens, unneeded_rules, with_givens};
use super::unread::{Purpose, as_read};
use super::{Move, SolveError, Solver, Verdict};
use crate::grid::{Grid, Layout};
use crate::limits::Budget;
use crate::puzzle::{Puzzle, Violation};

/// What [`Solver::check`] is to check. The default is only that the givens break no rule.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checks {
    /// Whether these digits may go in these cells. The other checks then count them as given.
    pub moves: Vec<Move>,
    /// Whether this grid solves the puzzle. If it has only digits, and the puzzle declares more, it
    /// does if some values go with them.
    pub solution: Option<Grid>,
    /// Whether there is exactly one solution.
    pub unique: bool,
    /// Whether there is exactly one, and every given is needed for that.
    pub minimal: bool,
    /// The same, and whether every rule with cells is needed too, a jigsaw's regions aside.
    pub minimal_clues: bool,
    /// Whether there is exactly one solution, and then how hard the puzzle is.
    pub difficulty: bool,
}

/// Why there is no verdict.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// The board has no such cell or digit.
    #[error("{0} does not fit a {1} board")]
    Misfit(Move, Layout),
    /// A limit was reached, or the solver failed.
    #[error(transparent)]
    Solve(#[from] SolveError),
}

impl Checks {
    /// The puzzle that a verdict is about: this one, with the moves among its givens. A move to a
    /// cell that is filled already is left out.
    pub fn after_moves<'a>(&self, puzzle: &'a Puzzle) -> Result<Cow<'a, Puzzle>, CheckError> {
        if self.moves.is_empty() {
            return Ok(Cow::Borrowed(puzzle));
        }
        let mut givens = puzzle.givens().clone();
        for &next in &self.moves {
            let layout = puzzle.layout();
            let digit = (layout.digits().digit(next.value)).filter(|_| layout.contains(next.cell));
            let digit = digit.ok_or_else(|| CheckError::Misfit(next, layout.clone()))?;
            givens.set(next.cell, givens.get(next.cell).or(Some(digit)));
        }
        Ok(Cow::Owned(with_givens(puzzle, givens)))
    }

    /// How many of the puzzle's rules a verdict of [`minimal`](Self::minimal) says nothing about,
    /// though [`minimal_clues`](Self::minimal_clues) would.
    pub fn rules_passed_over(&self, puzzle: &Puzzle, verdict: &Verdict) -> usize {
        match self.minimal && !self.minimal_clues && verdict.solutions().len() == 1 {
            true => placed_rules(puzzle).count(),
            false => 0,
        }
    }

    /// What is wrong with the moves, given the puzzle after them.
    fn illegal_moves(&self, moved: &Puzzle) -> Vec<Violation> {
        let taken = self.moves.iter().filter_map(|&Move { cell, value }| {
            let held = moved.layout().digits().value(moved.givens().get(cell)?);
            (held != value).then_some(())?;
            Some(Violation::new(
                vec![cell],
                format!("{cell} already holds {held}"),
            ))
        });
        taken.chain(moved.clashes(moved.givens())).collect()
    }
}

impl Solver {
    /// Runs the checks, cheapest first. The verdict is that of the first to fail, or else of the
    /// last. The time limit covers them all.
    ///
    /// ```
    /// use sudoku_sat::solve::{Checks, Solver, Verdict};
    /// use sudoku_sat::Puzzle;
    ///
    /// let puzzle: Puzzle = "1.....2..3.....4".parse()?;
    /// let (mut solver, mut checks) = (Solver::default(), Checks::default());
    /// checks.minimal = true;
    /// assert!(matches!(solver.check(&puzzle, &checks)?, Verdict::Minimal(_)));
    ///
    /// checks.moves.push("r1c2=1".parse()?);
    /// assert!(matches!(solver.check(&puzzle, &checks)?, Verdict::Illegal(_)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check(&mut self, puzzle: &Puzzle, checks: &Checks) -> Result<Verdict, CheckError> {
        let budget = self.options.limits.start();
        let only = self.admit(puzzle, Purpose::Verdict, &budget)?;
        let puzzle = &*as_read(puzzle);
        let moved = checks.after_moves(puzzle)?;
        let clashes = puzzle.clashes(puzzle.givens());
        if !clashes.is_empty() {
            return Ok(Verdict::Clash(clashes));
        }
        let mut verdict = Verdict::Ok;
        if !checks.moves.is_empty() {
            let faults = checks.illegal_moves(&moved);
            if !faults.is_empty() {
                return Ok(Verdict::Illegal(faults));
            }
            verdict = Verdict::Legal;
        }
        if let Some(grid) = &checks.solution {
            let faults = self.faults_of(&moved, grid, &budget)?;
            if !faults.is_empty() {
                return Ok(Verdict::Wrong(faults));
            }
            verdict = Verdict::Correct;
        }
        if checks.unique || checks.minimal || checks.minimal_clues || checks.difficulty {
            verdict = match only.filter(|_| checks.moves.is_empty()) {
                Some(only) => self.judge_unique(&moved, only, checks, &budget)?,
                None => self.search(&moved, checks, &budget)?,
            };
        }
        Ok(verdict)
    }

    /// What keeps a grid from being a solution, or from being the digits of one.
    fn faults_of(
        &mut self,
        puzzle: &Puzzle,
        grid: &Grid,
        budget: &Budget,
    ) -> Result<Vec<Violation>, SolveError> {
        if puzzle.unknowns().is_empty() || grid.has_declared_values() {
            return Ok(puzzle.check(grid));
        }
        let mut faults = puzzle.check_without_missing_values(grid);
        if faults.is_empty() {
            let filled = with_givens(puzzle, grid.clone());
            if self
                .solutions_within(&filled, budget)
                .next()
                .transpose()?
                .is_none()
            {
                let names = puzzle.declared_names().join(", ");
                let message = format!("no values of {names} go with these digits");
                faults.push(Violation::new(Vec::new(), message));
            }
        }
        Ok(faults)
    }

    fn search(
        &mut self,
        puzzle: &Puzzle,
        checks: &Checks,
        budget: &Budget,
    ) -> Result<Verdict, SolveError> {
        let mut found = self.first_two(puzzle, budget)?.into_iter();
        match (found.next(), found.next()) {
            (None, _) => Ok(Verdict::Unsolvable),
            (Some(first), Some(second)) => Ok(Verdict::Several([first, second])),
            (Some(only), None) => self.judge_unique(puzzle, only, checks, budget),
        }
    }

    /// The verdict on a puzzle whose only solution is `first`.
    fn judge_unique(
        &mut self,
        puzzle: &Puzzle,
        first: Grid,
        checks: &Checks,
        budget: &Budget,
    ) -> Result<Verdict, SolveError> {
        let wants_minimal = checks.minimal || checks.minimal_clues;
        if wants_minimal {
            let givens = unneeded_givens(self, puzzle, &first, budget)?;
            let rules = match checks.minimal_clues {
                true => unneeded_rules(self, puzzle, &first, budget)?,
                false => Vec::new(),
            };
            if !givens.is_empty() || !rules.is_empty() {
                return Ok(Verdict::Redundant(first, givens, rules));
            }
        }
        Ok(match (checks.difficulty, wants_minimal) {
            (true, _) => Verdict::Graded(first, self.grade(puzzle, budget)?),
            (_, true) => Verdict::Minimal(first),
            _ => Verdict::Unique(first),
        })
    }
}
