//! A puzzle's rating: that of the hardest step that it needs.
//!
//! The steps come from the same search as those of an explanation. They are not shown, so they get
//! no minimal core, and all that are no harder than an earlier one are taken at once.

use itertools::Itertools;

use super::knowledge::Knowledge;
use super::misses::Misses;
use super::search::{self, Lead};
use super::selectors::{SolverFactory, unconfirmed};
use super::sums;
use super::theory::Theory;
use crate::grid::{Candidates, Grid};
use crate::puzzle::{Puzzle, Rating};
use crate::solve::{CheckError, Checks, Options, Purpose, SolveError, Solver, Verdict};

const UNIT_SUMS: Rating = Rating::from_tenths(30);

/// When one cell has three candidates and all others two, a person who trusts that there is one
/// solution can finish by the "bivalue universal grave". No clause says so, but the scale counts it.
const GRAVE: Rating = Rating::from_tenths(56);

/// How hard a puzzle is on Sudoku Explainer's scale. `None` unless it has exactly one solution.
///
/// ```
/// use sudoku_sat::{Options, explain};
///
/// let rating = explain::rate(&"124.342143122134".parse()?, &Options::default())?;
/// assert_eq!(rating, Some("1.2".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn rate(puzzle: &Puzzle, options: &Options) -> Result<Option<Rating>, SolveError> {
    let factory = SolverFactory::new(options)?;
    let puzzle = options.admit(puzzle, Purpose::Verdict)?;
    let mut solver = Solver::new(options.clone());
    let solutions = solver.solutions_within(&puzzle, &factory.budget).take(2);
    match &solutions.collect::<Result<Vec<_>, _>>()?[..] {
        [solution] => rate_up_to(Rating::MAX, &puzzle, solution, &factory).map(Some),
        _ => Ok(None),
    }
}

/// As [`Solver::check`], with the check that the solution is unique. If all checks hold, the verdict
/// is [`Verdict::Rated`]. The solver's time limit covers the rating too.
pub fn check_and_rate(
    solver: &mut Solver,
    puzzle: &Puzzle,
    checks: &Checks,
) -> Result<Verdict, CheckError> {
    let (factory, mut checks) = (SolverFactory::new(solver.options())?, checks.clone());
    checks.unique = true;
    let verdict = solver.check(puzzle, &checks)?;
    let ([solution], true) = (verdict.solutions(), verdict.holds()) else {
        return Ok(verdict);
    };
    let moved = checks.after_moves(puzzle)?;
    let rating = rate_up_to(Rating::MAX, &moved, solution, &factory)?;
    Ok(Verdict::Rated(
        solution.clone(),
        verdict.difficulty(),
        rating,
    ))
}

/// The rating of a puzzle with this one solution. Above `ceiling`, it is only a lower bound.
pub fn rate_up_to(
    ceiling: Rating,
    puzzle: &Puzzle,
    solution: &Grid,
    factory: &SolverFactory,
) -> Result<Rating, SolveError> {
    let theory = Theory::of(puzzle, &factory.budget)?;
    let mut knowledge = Knowledge::new(&theory, |_| true, &factory.budget)?;
    let (possible, totals) = (Candidates::within(solution), sums::short_totals(puzzle));
    let (mut hardest, mut misses) = (Rating::MIN, Misses::new(&factory.budget));
    while hardest <= ceiling && knowledge.candidates().next().is_some() {
        factory.budget.check()?;
        let mut leads = search::forced(&knowledge).collect_vec();
        if leads.is_empty() {
            let by_sums = totals.iter().flat_map(|t| t.conclusions(&knowledge));
            leads.extend(by_sums.map(|conclusion| Lead {
                conclusion,
                constraints: Vec::new(),
                rating: UNIT_SUMS,
                is_minimal: false,
            }));
        }
        if leads.is_empty() {
            let wrong = knowledge.candidates_outside(&possible);
            leads = search::by_supposing(&knowledge, &wrong, hardest, &mut misses, factory)?;
        }
        let easiest = leads.iter().map(|lead| lead.rating).min();
        let easiest = easiest.ok_or_else(unconfirmed)?;
        if easiest > hardest.max(GRAVE) && is_grave(&knowledge) {
            return Ok(hardest.max(GRAVE));
        }
        hardest = hardest.max(easiest);
        let taken = leads.iter().filter(|lead| lead.rating <= hardest);
        let taken = taken.map(|lead| lead.conclusion).sorted_unstable().dedup();
        knowledge.learn(&taken.collect_vec(), &[]);
    }
    Ok(hardest)
}

fn is_grave(knowledge: &Knowledge) -> bool {
    let theory = knowledge.theory;
    let cells = knowledge.candidates().filter_map(|lit| theory.fact(lit));
    let counts = cells.map(|fact| fact.cell).dedup_with_count();
    let surplus = counts.map(|(count, _)| count.saturating_sub(2));
    theory.puzzle().rules().is_empty() && surplus.sum::<usize>() == 1
}
