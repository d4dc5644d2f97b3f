//! Why a board has no solution: a minimal set of clues, and then a minimal set of rules for them.

use std::collections::BTreeMap;
use std::time::Duration;

use itertools::Itertools;

use super::argument::{Argument, Cited, Fact, Known};
use super::blame::{self, clue_of};
use super::chain::refutation;
use super::knowledge::{Knowledge, Reason};
use super::parts::Parts;
use super::repair::{self, Repair};
use super::selectors::{SolverFactory, unconfirmed};
use super::theory::{Constraint, Theory};
use super::{justify, search};
use crate::encode::Origin;
use crate::grid::Cell;
use crate::limits::Budget;
use crate::presolve::{PresolveLevel, Presolved, Presolver};
use crate::puzzle::Puzzle;
use crate::rules::{Rulebook, Total};
use crate::solve::{SolveError, Solver};

/// On a board with no more digits, any core of the textbook formula is found in a moment.
const SMALL: usize = 6;

/// How long the core for some clues with rules is looked for. The clues are an answer without it.
const PATIENCE: Duration = Duration::from_secs(5);

/// Why a puzzle has no solution.
///
/// ```
/// use sudoku_sat::encode::Origin;
/// use sudoku_sat::explain::{Question, explain};
/// use sudoku_sat::{Options, Puzzle};
///
/// let puzzle: Puzzle = "sudoku-sat 1\nsize 4\neven r1c1\nv r3c1 r3c2\nodd r1c1".parse()?;
/// let answer = explain(&puzzle, Question::Hint, &Options::default())?;
/// let conflict = answer.conflict().ok_or("it has a solution")?;
/// assert_eq!(conflict.clues, [Origin::Rule(0), Origin::Rule(2)]);
/// assert_eq!(conflict.cells, ["r1c1".parse()?]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Conflict {
    /// The clues whose removal alone gives the puzzle a solution, as far as five seconds show.
    /// Those that leave exactly one solution come first.
    pub repairs: Vec<Repair>,
    /// Givens, pencil marks and rules that have no solution together.
    pub clues: Vec<Origin>,
    /// The cells that the clues name, row by row.
    pub cells: Vec<Cell>,
    /// Whether the rest of the clues are known to have a solution when any one is left out. They
    /// are not where a sum cannot add up, or where the time ran out.
    pub is_minimal: bool,
    /// How the clues contradict each other.
    pub argument: Argument,
    /// Whether the argument is a minimal core. If not, it has only the clues, and any total.
    pub is_core: bool,
}

impl Conflict {
    /// With the clues alone for an argument.
    fn new(clues: Vec<Origin>, is_minimal: bool, puzzle: &Puzzle) -> Self {
        let (mut argument, mut cells) = (Argument::default(), Vec::new());
        for &clue in &clues {
            match clue {
                Origin::Given { cell, .. } | Origin::Marks { cell } => cells.push(cell),
                Origin::Rule(place) => cells.extend(puzzle.rules()[place].cells()),
                _ => {}
            }
            match Fact::given(clue) {
                Some(fact) => argument.known.push(Known {
                    fact,
                    step: None,
                    strikes_by: Vec::new(),
                }),
                None => argument.rules.push(Cited::plain(clue)),
            }
        }
        Self {
            repairs: Vec::new(),
            clues,
            cells: cells.into_iter().sorted().dedup().collect(),
            is_minimal,
            argument,
            is_core: false,
        }
    }

    /// A repair has to break every conflict, so it is one of this conflict's clues. That fails only
    /// where a clue exempts its cells from another rule.
    pub(super) fn with_repairs(
        mut self,
        puzzle: &Puzzle,
        solver: &mut Solver,
        budget: &Budget,
    ) -> Result<Self, SolveError> {
        let suspects = match Rulebook::from(puzzle).are_independent() {
            true => self.clues.clone(),
            false => blame::clues(puzzle),
        };
        self.repairs = repair::find(&suspects, puzzle, solver, budget)?;
        Ok(self)
    }
}

/// A sum that cannot add up, whatever the givens. This takes no search.
pub fn impossible_sum(puzzle: &Puzzle) -> Option<Conflict> {
    let totals = Rulebook::from(puzzle).totals().into_iter();
    // One rule is the easiest to check by hand, and the whole board comes next.
    let fills_board = |total: &Total| total.terms().count() == 0 && total.fills(puzzle.layout());
    let ease = |total: &Total| {
        (
            !total.units.is_empty(),
            !fills_board(total),
            total.rules.len(),
        )
    };
    let total = totals.filter(Total::is_impossible).min_by_key(ease)?;
    let units = total.units.iter().filter_map(|unit| unit.rule());
    let rules = total.rules.iter().copied().chain(units).sorted().dedup();
    let clues = rules.filter_map(|place| clue_of(Origin::Rule(place), puzzle));
    let clues = clues.collect_vec();
    let is_minimal = clues.len() == 1;
    Some(Conflict {
        argument: Argument::of_total(total),
        ..Conflict::new(clues, is_minimal, puzzle)
    })
}

/// A minimal set of clues for a puzzle that is known to have no solution.
pub fn minimal_clues(
    theory: &Theory,
    solver: &mut Solver,
    factory: &SolverFactory,
) -> Result<Conflict, SolveError> {
    let (puzzle, budget) = (theory.puzzle(), &factory.budget);
    let clue = |constraint| clue_of(theory.origin(constraint), puzzle);
    let mut clues = theory
        .constraints()
        .filter_map(clue)
        .sorted()
        .dedup()
        .collect_vec();
    let by_solving = has_rules(&clues) && Rulebook::from(puzzle).are_independent();

    // A short contradiction tends to need few clues, so the search starts from the clues of one.
    let knowledge = Knowledge::new(theory, |_| true, budget)?;
    let rough = match by_chain(&knowledge) {
        None if !has_rules(&clues) => Some(by_solver(&knowledge, factory)?),
        chain => chain,
    };
    if let Some(rough) = rough {
        let (_, core) = minimal(&rough, &knowledge, factory)?;
        let suspects = core.into_iter().filter_map(Reason::constraint);
        clues = suspects.filter_map(clue).sorted().dedup().collect();
    }
    drop(knowledge);
    if !by_solving {
        clues = by_selectors(&clues, theory, factory)?;
    } else if let Err(error) = blame::minimise(&mut clues, puzzle, solver, budget) {
        let conflict = error
            .is_timeout()
            .then(|| Conflict::new(clues, false, puzzle));
        return conflict.ok_or(error);
    }
    Ok(Conflict::new(clues, true, puzzle))
}

/// Adds the reason why a minimal set of clues has no solution, unless that is too hard to find.
pub fn with_core(
    mut conflict: Conflict,
    theory: &Theory,
    factory: &SolverFactory,
) -> Result<Conflict, SolveError> {
    if !conflict.is_minimal {
        return Ok(conflict);
    }
    let (puzzle, budget) = (theory.puzzle(), &factory.budget);
    let clue = |constraint| clue_of(theory.origin(constraint), puzzle);
    let (clues, mut factory) = (&conflict.clues, factory.clone());
    if has_rules(clues) && Rulebook::from(puzzle).are_independent() {
        if puzzle.size().get() > SMALL && !presolve_refutes(clues, puzzle, &factory) {
            return Ok(conflict);
        }
        let time = budget
            .time_left()
            .map_or(PATIENCE, |left| left.min(PATIENCE));
        factory.budget = budget.with_timeout(Some(time));
    }
    let admits =
        |constraint| clue(constraint).is_none_or(|clue| clues.binary_search(&clue).is_ok());
    match core(theory, admits, &factory) {
        Ok(argument) => (conflict.argument, conflict.is_core) = (argument, true),
        Err(error) if error.is_timeout() => {}
        Err(error) => return Err(error),
    }
    Ok(conflict)
}

fn has_rules(clues: &[Origin]) -> bool {
    clues.iter().any(|clue| matches!(clue, Origin::Rule(_)))
}

/// If it does not, the core has many cases: it is slow to find, and too long to read.
fn presolve_refutes(clues: &[Origin], puzzle: &Puzzle, factory: &SolverFactory) -> bool {
    let part = blame::with_only(clues, puzzle);
    Presolver::default().run(&part, PresolveLevel::default(), &factory.budget) == Presolved::Refuted
}

/// A minimal set of the suspects. A rule that is left out still exempts its cells from the others.
fn by_selectors(
    suspects: &[Origin],
    theory: &Theory,
    factory: &SolverFactory,
) -> Result<Vec<Origin>, SolveError> {
    let (mut solver, mut parts) = (Parts::new(), BTreeMap::<_, Vec<_>>::new());
    for constraint in theory.constraints() {
        factory.budget.check()?;
        match clue_of(theory.origin(constraint), theory.puzzle()) {
            None => theory.clauses(constraint).for_each(|c| solver.require(c)),
            Some(clue) => parts.entry(clue).or_default().push(constraint),
        }
    }
    for &clue in suspects {
        solver.offer(clue, parts[&clue].iter().flat_map(|&c| theory.clauses(c)));
    }
    solver.minimal_core(factory)?.ok_or_else(unconfirmed)
}

/// A minimal core among the admitted constraints.
fn core(
    theory: &Theory,
    admits: impl Fn(Constraint) -> bool,
    factory: &SolverFactory,
) -> Result<Argument, SolveError> {
    let knowledge = Knowledge::new(theory, admits, &factory.budget)?;
    let rough = match by_chain(&knowledge) {
        Some(rough) => rough,
        None => by_solver(&knowledge, factory)?,
    };
    let (main, core) = minimal(&rough, &knowledge, factory)?;
    Ok(justify::argument(&core, &main, None, &knowledge))
}

/// Constraints by which propagation contradicts what is known, if it does.
fn by_chain(knowledge: &Knowledge) -> Option<Vec<Constraint>> {
    let chain = refutation(knowledge.theory, knowledge.residue(), None)?;
    Some(search::constraints_of(&chain, knowledge))
}

fn by_solver(
    knowledge: &Knowledge,
    factory: &SolverFactory,
) -> Result<Vec<Constraint>, SolveError> {
    let core = search::load(knowledge.residue(), factory).core(&[])?;
    core.ok_or_else(unconfirmed)
}

/// Those of the constraints that it takes to contradict what is known, and a minimal core with them.
fn minimal(
    rough: &[Constraint],
    knowledge: &Knowledge,
    factory: &SolverFactory,
) -> Result<(Vec<Constraint>, Vec<Reason>), SolveError> {
    let main = search::minimal(rough, None, knowledge, factory)?;
    let (support, _) = knowledge.support(&main, |_| 1);
    let core = justify::reasons(&[], &main, &support, knowledge, factory)?;
    Ok((main, core))
}
