//! New puzzles are judged by the backtracker, and their difficulty by a plain pencil-and-paper solver.

use std::collections::{BTreeSet, HashMap, HashSet};

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::encode::Encoding;
use crate::grid::{Boxes, Cell, Digit, Layout, Size};
use crate::oracle;
use crate::rules::Kind;
use crate::rules::Rule;
use crate::rules::samples::seeded;
use crate::solve::unneeded_givens;

fn recipe(side: usize) -> Recipe {
    Recipe {
        layout: Layout::square(Size::new(side).unwrap()),
        ..Recipe::default()
    }
}

fn attempt(recipe: &Recipe, seed: u64) -> Result<Generated, GenerateError> {
    Generator::new(recipe.clone(), Options::default())?.generate(seed, 0)
}

fn make(recipe: &Recipe, seed: u64) -> Generated {
    attempt(recipe, seed).unwrap()
}

#[track_caller]
fn assert_unique(made: &Generated) {
    let found = oracle::solutions(&made.puzzle, 2);
    assert_eq!(found, std::slice::from_ref(&made.solution));
}

fn is_needed(puzzle: &Puzzle, cells: &[Cell]) -> bool {
    let mut givens = puzzle.givens().clone();
    cells.iter().for_each(|&cell| givens.set(cell, None));
    oracle::solutions(&puzzle.clone().with_givens(givens).unwrap(), 2).len() == 2
}

fn given_cells(puzzle: &Puzzle) -> Vec<Cell> {
    puzzle.givens().filled().map(|(cell, _)| cell).collect()
}

/// The cells that the symmetry ties to this one.
fn partners(symmetry: Symmetry, cell: Cell, size: Size) -> Vec<Cell> {
    let (r, c) = (cell.row(), cell.column());
    let (far_r, far_c) = (size.get() - 1 - r, size.get() - 1 - c);
    let others = match symmetry {
        Symmetry::None => vec![],
        Symmetry::Rotate180 => vec![(far_r, far_c)],
        Symmetry::Rotate90 => vec![(far_c, r), (far_r, far_c), (c, far_r)],
        Symmetry::Mirror => vec![(r, far_c)],
        Symmetry::Diagonal => vec![(c, r)],
    };
    let others = others.into_iter().map(|(r, c)| Cell::new(r, c));
    others.chain([cell]).collect()
}

fn is_symmetric(puzzle: &Puzzle, symmetry: Symmetry) -> bool {
    let given = given_cells(puzzle);
    let mut tied = given
        .iter()
        .flat_map(|&c| partners(symmetry, c, puzzle.size()));
    tied.all(|cell| given.contains(&cell))
}

fn hangs_together(cells: &[Cell]) -> bool {
    let apart = |a: Cell, b: Cell| a.row().abs_diff(b.row()) + a.column().abs_diff(b.column());
    let mut reached = vec![cells[0]];
    while let Some(&next) = cells
        .iter()
        .find(|c| !reached.contains(c) && reached.iter().any(|&r| apart(r, **c) == 1))
    {
        reached.push(next);
    }
    reached.len() == cells.len()
}

/// The clues of one kind, after checking that they are connected and cover each cell once.
fn tiles(puzzle: &Puzzle, kind: Kind) -> Vec<&[Cell]> {
    let rules = puzzle.rules().iter().filter(|r| r.name() == kind.name());
    let tiles = rules.map(Rule::cells).collect_vec();
    assert!(tiles.iter().all(|cells| hangs_together(cells)));
    let covered = tiles.concat().into_iter().sorted();
    assert!(covered.eq(puzzle.size().square().places()));
    tiles
}

/// The level of a classic puzzle, by the definitions and with none of presolve's code.
fn grade(puzzle: &Puzzle) -> Difficulty {
    let (size, units) = (puzzle.size(), puzzle.units());
    let units = units.iter().map(|unit| &unit.cells[..]).collect_vec();
    let all = size.square().places().cartesian_product(size.digits());
    let is_open =
        |&(cell, digit): &(Cell, Digit)| puzzle.givens().get(cell).unwrap_or(digit) == digit;
    let mut marks: BTreeSet<(Cell, Digit)> = all.filter(is_open).collect();
    for level in [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard] {
        let mut before = 0;
        while std::mem::replace(&mut before, marks.len()) != marks.len() {
            for unit in &units {
                let largest = if level == Difficulty::Hard {
                    size.get() / 2
                } else {
                    1
                };
                subsets(&mut marks, unit, largest, size);
                for other in units.iter().filter(|_| level > Difficulty::Easy) {
                    locked(&mut marks, unit, other, size);
                }
            }
        }
        if marks.len() == size.square().area() {
            return level;
        }
    }
    Difficulty::Expert
}

/// Where k cells have k digits between them, or k digits k cells, the two belong together.
fn subsets(marks: &mut BTreeSet<(Cell, Digit)>, unit: &[Cell], largest: usize, size: Size) {
    let all = unit.iter().copied().cartesian_product(size.digits());
    let here = all.filter(|mark| marks.contains(mark)).collect_vec();
    let mut bind = |cells: &[Cell], digits: &[Digit]| {
        let is_ruled_out = |(c, d): &&(Cell, Digit)| cells.contains(c) != digits.contains(d);
        for mark in here
            .iter()
            .filter(|_| cells.len() == digits.len())
            .filter(is_ruled_out)
        {
            marks.remove(mark);
        }
    };
    for k in 1..=largest {
        for cells in unit.iter().copied().combinations(k) {
            let held = here.iter().filter(|(cell, _)| cells.contains(cell));
            bind(&cells, &held.map(|m| m.1).sorted().dedup().collect_vec());
        }
        for digits in size.digits().combinations(k) {
            let places = here.iter().filter(|(_, digit)| digits.contains(digit));
            bind(&places.map(|m| m.0).dedup().collect_vec(), &digits);
        }
    }
}

/// A digit whose places in one unit all lie in another leaves the rest of the other.
fn locked(marks: &mut BTreeSet<(Cell, Digit)>, unit: &[Cell], other: &[Cell], size: Size) {
    let outside = unit.iter().filter(|c| !other.contains(c)).collect_vec();
    for digit in size.digits().filter(|_| outside.len() + 1 < unit.len()) {
        if !outside.iter().any(|&&cell| marks.contains(&(cell, digit))) {
            for &cell in other.iter().filter(|cell| !unit.contains(cell)) {
                marks.remove(&(cell, digit));
            }
        }
    }
}

fn small_shapes() -> impl Strategy<Value = Layout> {
    let shapes = [
        (2, "none"),
        (3, "none"),
        (4, "2x2"),
        (4, "none"),
        (5, "none"),
        (6, "2x3"),
        (6, "3x2"),
    ];
    let layout = |(side, boxes): (usize, &str)| {
        Layout::square(Size::new(side).unwrap())
            .with_boxes(boxes.parse().unwrap())
            .unwrap()
    };
    select(shapes.map(layout).to_vec())
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_default_puzzle_is_unique_and_symmetric_and_needs_every_orbit(
        layout in small_shapes(), symmetry in select(Symmetry::ALL.to_vec()), seed: u64,
    ) {
        let made = make(&Recipe { layout: layout.clone(), symmetry, ..Recipe::default() }, seed);
        assert_unique(&made);
        prop_assert_eq!(made.puzzle.layout(), &layout);
        prop_assert!(is_symmetric(&made.puzzle, symmetry));
        for cell in given_cells(&made.puzzle) {
            prop_assert!(is_needed(&made.puzzle, &partners(symmetry, cell, layout.size())));
        }
    }

    #[test]
    fn a_count_of_givens_is_met_exactly_if_the_symmetry_allows_it(
        count in 10..=36usize, symmetry in select(Symmetry::ALL.to_vec()), seed: u64,
    ) {
        let result = attempt(&Recipe { givens: Givens::Exactly(count), symmetry, ..recipe(6) }, seed);
        let step = match symmetry {
            Symmetry::Rotate90 => 4,
            Symmetry::Rotate180 | Symmetry::Mirror => 2,
            Symmetry::None | Symmetry::Diagonal => 1,
        };
        if count % step == 0 {
            let made = result.unwrap();
            assert_unique(&made);
            prop_assert_eq!(given_cells(&made.puzzle).len(), count);
            prop_assert!(is_symmetric(&made.puzzle, symmetry));
        } else {
            prop_assert!(matches!(result, Err(GenerateError::Impossible(_))));
        }
    }

    #[test]
    fn the_unneeded_givens_are_those_that_the_backtracker_can_do_without(
        layout in small_shapes(), seed: u64,
    ) {
        let givens = Givens::Exactly(layout.size().square().area() * 2 / 5 + 1);
        let puzzle = make(&Recipe { layout, givens, ..Recipe::default() }, seed).puzzle;
        let mut spare = given_cells(&puzzle);
        spare.retain(|&cell| !is_needed(&puzzle, &[cell]));
        let solution = &oracle::solutions(&puzzle, 1)[0];
        let found = unneeded_givens(&mut Solver::default(), &puzzle, solution, &Budget::default());
        prop_assert_eq!(found.unwrap(), spare);
    }

    #[test]
    fn a_full_grid_is_built_for_any_boxes(rows in 1..=6u16, columns in 2..=6u16, seed: u64) {
        let size = Size::new(usize::from(rows * columns)).unwrap();
        let boxes = if rows == 1 { Boxes::None } else { Boxes::Rectangles { rows, columns } };
        let layout = Layout::square(size).with_boxes(boxes).unwrap();
        let grid = construct::full_grid(&layout, &mut Random::seed_from_u64(seed), &Budget::default());
        prop_assert_eq!(Puzzle::on(layout).check(&grid.unwrap()), []);
    }
}

#[test]
fn a_swap_changes_only_cells_that_differ_between_solutions_and_finds_most_of_them() {
    let (mut found, mut open) = (0, 0);
    for seed in 0..20 {
        let Generated {
            puzzle, solution, ..
        } = make(
            &Recipe {
                givens: Givens::Exactly(16),
                ..recipe(6)
            },
            seed,
        );
        for cell in given_cells(&puzzle) {
            let mut givens = puzzle.givens().clone();
            givens.set(cell, None);
            let board = Puzzle::on(puzzle.layout().clone());
            let swaps = swaps::Swaps::new(&board, &solution);
            let (is_found, is_open) = (swaps.change(cell, &givens), is_needed(&puzzle, &[cell]));
            assert!(is_open || !is_found);
            found += usize::from(is_found);
            open += usize::from(is_open);
        }
    }
    assert!(found * 2 > open, "{found} of {open}");
}

#[test]
fn every_one_of_the_288_grids_of_4x4_comes_out_about_equally_often() {
    let (mut random, mut counts) = (Random::seed_from_u64(1), HashMap::new());
    for _ in 0..288 * 20 {
        let grid = construct::full_grid(&recipe(4).layout, &mut random, &Budget::default());
        *counts.entry(grid.unwrap().to_string()).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), 288);
    assert!(counts.values().all(|&count| count < 20 * 4));
}

/// Relabelling, and moving rows or columns, keep the number of rectangles with corners a b, b a.
#[test]
fn grids_are_not_disguises_of_one_pattern() {
    for rules in [vec![], vec![Rule::from(Kind::Diagonal)]] {
        let full = Recipe {
            rules,
            givens: Givens::Exactly(81),
            ..recipe(9)
        };
        let rectangles = |seed| {
            let grid = make(&full, seed).solution;
            let at = |row, column| grid.get(Cell::new(row, column));
            let pairs = || (0..9).array_combinations();
            let corners = pairs().cartesian_product(pairs());
            corners
                .filter(|&([r, s], [c, d])| at(r, c) == at(s, d) && at(r, d) == at(s, c))
                .count()
        };
        assert!((0..12).map(rectangles).unique().count() >= 6);
    }
}

#[test]
fn each_difficulty_is_the_weakest_reasoning_that_solves_the_puzzle() {
    for &level in Difficulty::ALL {
        for (seed, givens) in [(1, Givens::Few), (2, Givens::Exactly(32))] {
            let wanted = Recipe {
                difficulty: Some(level),
                givens,
                ..recipe(9)
            };
            assert_eq!(grade(&make(&wanted, seed).puzzle), level, "{givens:?}");
        }
    }
}

#[test]
fn singles_solve_every_minimal_4x4_puzzle_that_comes_out() {
    for seed in 0..30 {
        assert_eq!(grade(&make(&recipe(4), seed).puzzle), Difficulty::Easy);
    }
}

#[test]
fn a_puzzle_under_a_global_rule_is_unique_and_minimal() {
    for rule in Rule::globals() {
        let side = match rule.kind() {
            Kind::Windoku | Kind::AntiKnight | Kind::DisjointGroups | Kind::Diagonal => 4,
            _ => 6,
        };
        let made = make(
            &Recipe {
                rules: vec![rule.clone()],
                ..recipe(side)
            },
            3,
        );
        assert_eq!(made.puzzle.rules(), std::slice::from_ref(&rule));
        assert_unique(&made);
        let givens = given_cells(&made.puzzle);
        assert!(
            givens.iter().all(|&c| is_needed(&made.puzzle, &[c])),
            "{rule}"
        );
    }
}

#[test]
fn a_killer_has_no_givens_and_connected_cages_that_cover_the_board() {
    for (side, seed) in [(4, 1), (4, 2), (5, 3), (6, 4)] {
        let made = make(
            &Recipe {
                killer: true,
                ..recipe(side)
            },
            seed,
        );
        assert_unique(&made);
        assert_eq!(given_cells(&made.puzzle), []);
        assert!(tiles(&made.puzzle, Kind::Cage).len() < side * side * 2 / 3);
    }
}

#[test]
fn the_cages_of_a_killer_have_the_symmetry_that_was_asked_for() {
    for (&symmetry, side) in Symmetry::ALL[1..].iter().cartesian_product([5, 6]) {
        let recipe = Recipe {
            killer: true,
            symmetry,
            ..recipe(side)
        };
        let made = make(&recipe, 1);
        assert_unique(&made);
        let cages = tiles(&made.puzzle, Kind::Cage);
        assert!(cages.len() < side * side * 2 / 3, "{symmetry:?}");
        let image = |&cell: &Cell| partners(symmetry, cell, made.puzzle.size())[0];
        for cage in &cages {
            let image = cage.iter().map(image).sorted().collect_vec();
            assert!(cages.contains(&&image[..]), "{symmetry:?}: {cage:?}");
        }
    }
}

#[test]
fn a_jigsaw_has_connected_regions_that_vary_with_the_seed() {
    let mut layouts = HashSet::new();
    for (side, seed) in [5, 6].into_iter().cartesian_product(0..3) {
        let made = make(
            &Recipe {
                jigsaw: true,
                ..recipe(side)
            },
            seed,
        );
        assert_unique(&made);
        assert_eq!(made.puzzle.layout().boxes(), Boxes::None);
        let regions = tiles(&made.puzzle, Kind::Region);
        assert!(regions.iter().all(|region| region.len() == side));
        layouts.insert(regions.concat());
    }
    assert_eq!(layouts.len(), 6);
}

#[test]
fn a_9x9_jigsaw_keeps_none_of_the_boxes() {
    let boxes = Puzzle::on(recipe(9).layout).units();
    for seed in 0..5 {
        let made = make(
            &Recipe {
                jigsaw: true,
                givens: Givens::Exactly(81),
                ..recipe(9)
            },
            seed,
        );
        let regions = tiles(&made.puzzle, Kind::Region);
        assert!(boxes.iter().all(|unit| !regions.contains(&&unit.cells[..])));
    }
}

#[test]
fn regions_cages_and_a_global_rule_go_together() {
    let rules = vec![Rule::from(Kind::MainDiagonal)];
    let made = make(
        &Recipe {
            jigsaw: true,
            killer: true,
            rules,
            ..recipe(5)
        },
        1,
    );
    assert_unique(&made);
    assert_eq!(tiles(&made.puzzle, Kind::Region).len(), 5);
    assert!(
        made.puzzle
            .rules()
            .contains(&Rule::from(Kind::MainDiagonal))
    );
}

#[test]
fn a_seed_gives_the_same_puzzle_with_any_formula_and_after_any_other_puzzle() {
    let textbook = Options {
        presolve: false,
        encoding: Encoding::Efficient,
        ..Options::default()
    };
    let diagonal = Recipe {
        rules: vec![Rule::from(Kind::Diagonal)],
        ..recipe(6)
    };
    for recipe in [
        recipe(9),
        diagonal,
        Recipe {
            killer: true,
            ..recipe(6)
        },
    ] {
        let mut other = Generator::new(recipe.clone(), textbook.clone()).unwrap();
        let second = other.generate(5, 1).unwrap();
        assert_eq!(other.generate(5, 0).unwrap(), make(&recipe, 5));
        assert_ne!(second, make(&recipe, 5));
    }
}

#[test]
fn a_recipe_that_is_known_to_be_impossible_is_refused_before_any_search() {
    let with = |side, count| Recipe {
        givens: Givens::Exactly(count),
        ..recipe(side)
    };
    let level = |level, recipe| Recipe {
        difficulty: Some(level),
        ..recipe
    };
    for (recipe, cause) in [
        (with(9, 16), "at least 17,"),
        (with(6, 7), "at least 8,"),
        (with(4, 3), "at least 4,"),
        (with(16, 14), "at least 15,"),
        (with(9, 82), "81 cells"),
        (
            Recipe {
                symmetry: Symmetry::Rotate90,
                ..with(9, 30)
            },
            "29 or 32 givens",
        ),
        (
            level(Difficulty::Hard, recipe(4)),
            "singles solve every 4x4",
        ),
        (level(Difficulty::Expert, with(9, 79)), "under 4 holes"),
        (level(Difficulty::Medium, recipe(7)), "need boxes"),
    ] {
        let error = Generator::new(recipe, Options::default()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn rules_that_no_grid_obeys_are_named() {
    let recipe = Recipe {
        rules: vec![Rule::from(Kind::AntiKing)],
        ..recipe(4)
    };
    assert_eq!(oracle::solutions(&recipe.board().unwrap(), 1), []);
    let error = attempt(&recipe, 1).unwrap_err().to_string();
    assert_eq!(error, "no 4x4 grid with 2x2 boxes obeys anti-king");
}

/// A Latin square of order 4 needs four givens, which the bound of three does not know.
#[test]
fn a_search_that_cannot_succeed_ends() {
    let layout = Layout::square(Size::new(4).unwrap())
        .with_boxes(Boxes::None)
        .unwrap();
    let recipe = Recipe {
        layout,
        givens: Givens::Exactly(3),
        ..Recipe::default()
    };
    let mut generator = Generator::new(recipe, Options::default()).unwrap();
    assert_eq!(
        generator.generate_in(0..50, 1, 0),
        Err(GenerateError::NotFound)
    );
}
