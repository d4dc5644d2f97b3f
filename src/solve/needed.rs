//! Whether a puzzle with one solution needs a given, or a rule.
//!
//! A second solution would have to differ in the emptied cell. So one search decides each given:
//! with its digit forbidden there, is there any solution? Without a rule it may differ anywhere.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use itertools::Itertools;

use super::neighbourhoods::Neighbourhoods;
use super::{SolveError, Solver, helpers};
use crate::grid::{Candidates, Cell, Digit, Grid};
use crate::limits::Budget;
use crate::puzzle::Puzzle;
use crate::rules::Rule;

/// The givens that can each be taken away, alone, from a puzzle with one solution.
pub(crate) fn unneeded_givens(
    solver: &mut Solver,
    puzzle: &Puzzle,
    solution: &Grid,
    budget: &Budget,
) -> Result<Vec<Cell>, SolveError> {
    let givens = puzzle.givens().filled().collect();
    let near = Neighbourhoods::around(solution);
    let is_unneeded = |solver: &mut Solver, &(cell, digit): &(Cell, Digit)| {
        budget.check()?;
        let mut givens = puzzle.givens().clone();
        givens.set(cell, None);
        let other = forbidding(with_givens(puzzle, givens), cell, digit);
        let mut search = solver.start(&other, budget)?;
        Ok(!search.has_solution(&near, &mut solver.stats)?)
    };
    let unneeded = select(solver, puzzle, givens, budget, is_unneeded)?;
    Ok(unneeded.into_iter().map(|(cell, _)| cell).collect())
}

/// The clues that pass a test, in their order. The tests run on all the cores that may be used.
fn select<Clue: Sync>(
    solver: &mut Solver,
    puzzle: &Puzzle,
    clues: Vec<Clue>,
    budget: &Budget,
    test: impl Fn(&mut Solver, &Clue) -> Result<bool, SolveError> + Sync,
) -> Result<Vec<Clue>, SolveError> {
    let passed = clues.iter().map(|_| AtomicBool::new(false)).collect_vec();
    let (options, tests) = (&solver.options, clues.iter().zip(&passed));
    solver.stats += helpers::share(tests, options.memory_for(puzzle), budget, |own| {
        let mut solver = Solver::new(options.clone());
        for (clue, has_passed) in own {
            has_passed.store(test(&mut solver, clue)?, Relaxed);
        }
        Ok(solver.stats)
    })?;
    let kept = clues.into_iter().zip(passed);
    Ok((kept.filter_map(|(clue, passed)| passed.into_inner().then_some(clue))).collect())
}

/// The rules that a setter places as clues, each with its place: those with cells, but no region.
pub(super) fn placed_rules(puzzle: &Puzzle) -> impl Iterator<Item = (usize, &Rule)> {
    let rules = puzzle.rules().iter().enumerate();
    rules.filter(|(_, rule)| !rule.is_global() && !rule.is_part_of_board(puzzle.layout()))
}

/// The placed rules that can each be taken away, alone, and leave this as the only solution.
pub(super) fn unneeded_rules(
    solver: &mut Solver,
    puzzle: &Puzzle,
    solution: &Grid,
    budget: &Budget,
) -> Result<Vec<Rule>, SolveError> {
    let rules = placed_rules(puzzle).collect();
    let is_unneeded = |solver: &mut Solver, &(place, _): &(usize, &Rule)| {
        budget.check()?;
        let (givens, marks) = (puzzle.givens().clone(), puzzle.candidates().cloned());
        let rest = puzzle.part(givens, marks, |other| other != place);
        // Under a rule such as negative-xv, taking a sign away may also take the solution away.
        Ok(rest.check(solution).is_empty() && !solver.has_solutions(&rest, 2, budget)?)
    };
    let unneeded = select(solver, puzzle, rules, budget, is_unneeded)?;
    Ok(unneeded.into_iter().map(|(_, rule)| rule.clone()).collect())
}

/// Whether some solution has another digit than this in the cell.
pub(crate) fn has_rival(
    solver: &mut Solver,
    puzzle: Puzzle,
    cell: Cell,
    digit: Digit,
    budget: &Budget,
) -> Result<bool, SolveError> {
    budget.check()?;
    solver.has_solutions(&forbidding(puzzle, cell, digit), 1, budget)
}

fn forbidding(puzzle: Puzzle, cell: Cell, digit: Digit) -> Puzzle {
    let marks = puzzle.candidates().cloned();
    let mut marks = marks.unwrap_or_else(|| Candidates::all_on(puzzle.layout()));
    marks.remove(cell, digit);
    puzzle.with_candidates(marks).expect("the size is the same")
}

/// The board's rules with givens of the board's size.
pub(crate) fn with_givens(board: &Puzzle, givens: Grid) -> Puzzle {
    let puzzle = board.clone().with_givens(givens);
    puzzle.expect("the size is the same")
}
