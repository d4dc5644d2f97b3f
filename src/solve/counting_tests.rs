use std::collections::HashSet;
use std::num::NonZeroUsize;

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::value_symmetry::ValueSymmetry;
use super::*;
use crate::encode::{Encoding, Formula, FormulaOptions};
use crate::grid::{Boxes, Candidates, Digit, Grid, Layout, Size};
use crate::limits::{Budget, Cancel, Cores, Stop};
use crate::puzzle::Puzzle;
use crate::rules::{Kind, Rule, samples};
use crate::sat::Amo;
use crate::sat::backend::SatSolver;

const LIMIT: usize = 150;

fn empty(side: usize) -> Puzzle {
    Puzzle::on(Layout::square(Size::new(side).unwrap()))
}

/// Up to `LIMIT` solutions, from varisat alone, with a clause to forbid each.
fn enumerated(puzzle: &Puzzle) -> Vec<Grid> {
    let (formula, stats) = (
        Formula::textbook(puzzle, FormulaOptions::default()),
        &mut Stats::default(),
    );
    let mut session = Session::load(
        formula.into(),
        &SatSolver::Varisat,
        &Budget::default(),
        stats,
    )
    .unwrap();
    let next = || {
        session
            .grid(&[], stats)
            .unwrap()
            .inspect(|grid| session.block(grid))
    };
    std::iter::from_fn(next).take(LIMIT).sorted().collect()
}

/// Each solver counts and lists what varisat enumerates. Returns how many that is.
fn assert_counted_as_enumerated(puzzle: &Puzzle, random: &mut ChaCha8Rng) -> usize {
    let expected = enumerated(puzzle);
    let mut encodings = vec![Encoding::Efficient, Encoding::Extended];
    if puzzle.rules().is_empty() {
        encodings.extend([Encoding::Log, Encoding::Order]);
    }
    let encoding = *encodings.choose(random).unwrap();
    // The bits of a cell propagate so little that a search without learning needs its guide.
    let is_guided = matches!(encoding, Encoding::Log | Encoding::Order);
    let other = Options {
        presolve: random.random(),
        encoding,
        amo: Amo::ALL.choose(random).copied(),
        engine: if is_guided {
            Engine::Varisat
        } else {
            Engine::Dpll
        },
        ..Options::default()
    };
    for options in [Options::default(), other] {
        let mut solver = Solver::new(options.clone());
        let count = solver.count(puzzle, LIMIT as u64).unwrap();
        if expected.len() == LIMIT {
            assert_eq!(
                count,
                Count::AtLeast(LIMIT as u64),
                "{puzzle:?} {options:?}"
            );
        } else {
            assert_eq!(
                count,
                Count::Exactly(expected.len() as u64),
                "{puzzle:?} {options:?}"
            );
            let listed = solver.solutions(puzzle).map(Result::unwrap).sorted();
            assert_eq!(listed.collect_vec(), expected, "{puzzle:?} {options:?}");
        }
    }
    expected.len()
}

/// The puzzle with each of the rules that fits its board and leaves it a solution.
fn with_some(mut puzzle: Puzzle, rules: impl Iterator<Item = Rule>) -> Puzzle {
    for rule in rules {
        let with_rule = puzzle.clone().with_rules([rule]).ok();
        puzzle = with_rule
            .filter(|p| solve(p).unwrap().is_some())
            .unwrap_or(puzzle);
    }
    puzzle
}

/// The puzzle with givens and pencil marks from one of its solutions, until it has few enough.
fn narrowed(mut puzzle: Puzzle, random: &mut ChaCha8Rng) -> Puzzle {
    let Some(full) = solve(&puzzle).unwrap() else {
        return puzzle;
    };
    let (mut givens, mut marks) = (puzzle.givens().clone(), Candidates::all_on(puzzle.layout()));
    let filled = full.filled().collect_vec();
    while let Ok(Count::AtLeast(_)) = Solver::default().count(&puzzle, LIMIT as u64) {
        let &(cell, digit) = filled.choose(random).unwrap();
        match Digit::from_index(random.random_range(0..puzzle.size().get())) {
            other if other != digit && random.random_bool(0.2) => marks.remove(cell, other),
            _ => givens.set(cell, Some(digit)),
        }
        puzzle = puzzle
            .with_givens(givens.clone())
            .unwrap()
            .with_candidates(marks.clone())
            .unwrap();
    }
    puzzle
}

#[test]
fn counts_and_lists_agree_with_varisat_on_mixes_of_every_rule() {
    let random = &mut ChaCha8Rng::seed_from_u64(13);
    let (mut used, mut taken_over) = (HashSet::new(), 0);
    let kinds = Kind::WITH_CELLS
        .iter()
        .copied()
        .filter(|&kind| kind != Kind::Region)
        .collect_vec();
    for &kind in &kinds {
        let board = empty(*[4, 4, 5, 6].choose(random).unwrap());
        let layout = board.layout();
        let tries = (0..40).filter_map(|_| samples::clue(kind, layout, random));
        let mut puzzles =
            tries.map(|rule| with_some(Puzzle::on(layout.clone()), [rule].into_iter()));
        let puzzle = puzzles.find(|puzzle| !puzzle.rules().is_empty());
        let puzzle = puzzle.unwrap_or(Puzzle::on(layout.clone()));
        let others = kinds
            .sample(random, 2)
            .filter_map(|&kind| samples::clue(kind, layout, random));
        let puzzle = narrowed(with_some(puzzle, others), random);
        used.extend(puzzle.rules().iter().map(Rule::name));
        taken_over += usize::from(assert_counted_as_enumerated(&puzzle, random) > 8);
    }
    assert!(
        used.len() + 2 >= kinds.len() && taken_over > kinds.len() / 2,
        "{used:?} {taken_over}"
    );
    for rule in Rule::globals() {
        let clue = samples::clue(*kinds.choose(random).unwrap(), empty(6).layout(), random);
        let clue = clue.filter(|_| random.random());
        let puzzle = with_some(empty(6), [rule.clone()].into_iter().chain(clue));
        assert_counted_as_enumerated(&narrowed(puzzle, random), random);
    }
}

#[test]
fn counts_and_lists_agree_with_varisat_on_other_layouts() {
    let random = &mut ChaCha8Rng::seed_from_u64(14);
    let sized = |extent: &str| Layout::new(extent.parse().unwrap());
    let layouts = [
        sized("3x5"),
        sized("2x3").with_digits("0-4".parse().unwrap()).unwrap(),
        sized("4x4")
            .with_overlap(&"r1c1 r3c3".parse().unwrap())
            .unwrap(),
        sized("4x4").with_boxes(Boxes::None).unwrap(),
        sized("6x6"),
    ];
    let mut with_symmetry = 0;
    for (layout, round) in layouts.iter().cartesian_product(0..4) {
        let rules = match round {
            1 => vec!["require r1c1 + r2c2 > 3".parse().unwrap()],
            2 if layout.boxes() == Boxes::None && layout.is_plain() => {
                samples::jigsaw(layout.size(), random)
            }
            _ => Vec::new(),
        };
        let puzzle = narrowed(
            Puzzle::on(layout.clone()).with_rules(rules).unwrap(),
            random,
        );
        assert_counted_as_enumerated(&puzzle, random);
        with_symmetry += usize::from(ValueSymmetry::of(&puzzle).factor() > 1u8.into());
    }
    assert!(with_symmetry >= 4, "{with_symmetry}");
}

#[test]
fn the_published_totals_of_empty_boards_are_found() {
    let mut options = Options::default();
    options.limits.cores = Some(Cores::new(NonZeroUsize::new(3)));
    let total = |puzzle| {
        Solver::new(options.clone())
            .count_with(&puzzle, &Counting::default())
            .unwrap()
            .to_string()
    };
    assert_eq!(total(empty(5)), "161280");
    assert_eq!(total(empty(6)), "28200960");
}

#[test]
fn one_row_of_25_cells_has_25_factorial_solutions() {
    let row = Puzzle::on(Layout::new("1x25".parse().unwrap()));
    let total = Solver::default().count_with(&row, &Counting::default());
    assert_eq!(total.unwrap().to_string(), "15511210043330985984000000");
    assert_eq!(
        Solver::default().count(&row, u64::MAX),
        Ok(Count::AtLeast(u64::MAX))
    );
}

#[test]
fn a_count_that_is_cancelled_leaves_what_it_has_found() {
    let counting = Counting::default();
    let (mut options, progress) = (Options::default(), counting.progress.clone());
    options.limits.cores = Some(Cores::new(NonZeroUsize::new(2)));
    let enough = || crate::sat::Total::from(20_000 * 362_880);
    options.limits.cancel = Some(Cancel::when(move || progress.found() > enough()));
    let counted = Solver::new(options).count_with(&empty(9), &counting);
    assert_eq!(counted, Err(SolveError::Stopped(Stop::Cancelled)));
    assert!(counting.progress.found() > enough());
}

#[test]
fn varisat_keeps_a_textbook_formula_with_few_solutions_and_dpll_gets_the_others() {
    let used = |line: &str, presolve| {
        let mut solver = Solver::new(Options {
            presolve,
            ..Options::default()
        });
        solver.count(&line.parse().unwrap(), 1000).unwrap();
        (solver.stats().by_varisat, solver.stats().by_dpll)
    };
    let (few, many) = ("1.....2..3......", "1...............");
    assert_eq!([used(few, false), used(many, false)], [(1, 0), (0, 1)]);
    assert_eq!([used(few, true), used(many, true)], [(0, 1), (0, 1)]);
}

#[test]
fn an_estimate_is_exact_for_few_solutions_and_depends_only_on_its_seed() {
    let estimate = |side, seed| Solver::default().estimate(&empty(side), seed).unwrap();
    assert_eq!(
        (estimate(4, 1).to_string(), estimate(4, 1).probes),
        ("288".into(), 0)
    );
    assert_eq!(estimate(5, 1), estimate(5, 1));
    assert_ne!(estimate(5, 1), estimate(5, 2));
}

#[test]
fn the_interval_covers_the_161280_latin_squares_of_order_5_about_19_times_in_20() {
    let covers = |&seed: &u64| {
        let estimate = Solver::default().estimate(&empty(5), seed).unwrap();
        (estimate.low..=estimate.high).contains(&161_280.into())
    };
    let covered = (0..40).filter(covers).count();
    assert!(covered >= 35, "{covered}");
}
