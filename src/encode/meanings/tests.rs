//! The words are read back and judged against a grid, by code that knows only English and sums.

use itertools::{Itertools, iproduct};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::encode::{Formula, FormulaOptions};
use crate::grid::{Cell, Grid, Layout, Size};
use crate::limits::{Budget, Limits};
use crate::oracle;
use crate::puzzle::Puzzle;
use crate::rules::{Kind, Rule, samples};
use crate::sat::backend::{Answer, SatSolver};
use crate::sat::{Amo, Var};

const OR_THE_LIKE: &str = ", or these cells leave the rule's later cells the same choices";
const WORDED_AS_EXPRESSIONS: [&str; 4] =
    ["counting-circles", "full-rank", "lunchbox", "same-values"];

struct Reader<'a>(&'a Puzzle, &'a Grid);

impl Reader<'_> {
    fn value(&self, cell: Cell) -> i32 {
        self.0.layout().digits().value(self.1.get(cell).unwrap()) as i32
    }

    /// A cell may come twice.
    fn values(&self, cells: &str) -> Vec<i32> {
        let run = |word| {
            format!("odd {word}")
                .parse::<Rule>()
                .unwrap()
                .cells()
                .to_vec()
        };
        let cells = cells.split(' ').flat_map(run);
        cells.map(|cell| self.value(cell)).collect()
    }

    fn set(text: &str) -> Vec<i32> {
        let numbers = text.trim_matches(['{', '}']).split(',');
        numbers.map(|number| number.parse().unwrap()).collect()
    }

    fn sum(&self, text: &str) -> i32 {
        let term = |term: &str| {
            let (sign, term) = term.strip_prefix('-').map_or((1, term), |rest| (-1, rest));
            let (weight, cell) = term.split_once('*').unwrap_or(("1", term));
            sign * weight.parse::<i32>().unwrap() * self.value(cell.parse().unwrap())
        };
        text.replace(" - ", " + -").split(" + ").map(term).sum()
    }

    /// The cells of a line that its sandwich, lunchbox or X-sum adds up.
    fn summed(&self, line: &str) -> Vec<Cell> {
        let line: Rule = format!("odd {line}").parse().unwrap();
        let cells = line.cells();
        if self.0.rules()[0].name() == "x-sum" {
            return cells[1..self.value(cells[0]) as usize].to_vec();
        }
        let crusts = cells.iter().position_minmax_by_key(|c| self.value(*c));
        let (a, b) = crusts.into_option().unwrap();
        cells[a.min(b) + 1..a.max(b)].to_vec()
    }

    /// What the run of a sum line has come to before and after a cell, given as "3 of r1c1-r1c4".
    /// Of the ways to cut a loop, it takes the one that starts with the least.
    fn run_at(&self, place: &str) -> (i32, i32) {
        let (place, line) = place.split_once(" of ").unwrap();
        let total = i32::from(self.0.rules()[0].arguments().numbers[0]);
        let from = |start| {
            let steps = self.values(line).into_iter().scan(start, |run, value| {
                let step = (*run, *run + value);
                *run = step.1 % total;
                Some(step)
            });
            Some(steps.collect_vec()).filter(|steps| steps.iter().all(|step| step.1 <= total))
        };
        (0..total).find_map(from).unwrap()[place.parse::<usize>().unwrap() - 1]
    }

    /// Whether the line that starts in one of these cells, with the digit that `own` starts with,
    /// reads less than `own`.
    fn has_smaller_rival(&self, starts: &str, own: &str) -> bool {
        let (layout, own) = (self.0.layout(), self.values(own));
        let starts: Rule = format!("odd {starts}").parse().unwrap();
        let starts = starts.cells();
        let lines = iproduct!(starts, Cell::SIDES)
            .map(|(&start, step)| layout.ray(start, step).collect_vec());
        let inward = lines.filter(|line| line.len() == own.len() && !starts.contains(&line[1]));
        let mut numbers = inward.map(|line| line.iter().map(|&c| self.value(c)).collect_vec());
        numbers.find(|number| number[0] == own[0]).unwrap() < own
    }

    /// Words about a part of a user's expression are an expression too, which the check can judge.
    /// `None` if they are cut short, or divide by zero.
    fn is_true_of_expression(&self, words: &str) -> Option<bool> {
        let signs = [
            (" is at least ", ">="),
            (" is at most ", "<="),
            (" is ", "=="),
        ];
        let compared = |(glue, sign)| {
            words
                .split_once(glue)
                .map(|(x, y)| format!("({x}) {sign} {y}"))
        };
        let claim = signs.into_iter().find_map(compared).unwrap_or(words.into());
        let holds = |prefix: &str| {
            let rule = format!("require {prefix}({claim})").parse().expect(words);
            let puzzle = Puzzle::on(self.0.layout().clone()).with_rules([rule]);
            puzzle.unwrap().check(self.1).is_empty()
        };
        let truths = (!words.contains("...")).then(|| [holds(""), holds("not ")])?;
        (truths[0] != truths[1]).then_some(truths[0])
    }

    /// `None` if the words give an example that the grid does not follow.
    fn is_true(&self, words: &str) -> Option<bool> {
        let halves = |glue| words.split_once(glue);
        let is_expression = |rule: &Rule| {
            rule.arguments().written.is_some() || WORDED_AS_EXPRESSIONS.contains(&rule.name())
        };
        if let Some((start, place)) = halves(" before cell ") {
            return Some(start == format!("the run has come to {}", self.run_at(place).0));
        } else if let Some((k, place)) = halves(" in cell ") {
            let k: i32 = k
                .strip_prefix("the run goes past ")
                .unwrap()
                .parse()
                .unwrap();
            let (before, after) = self.run_at(place);
            return Some(before < k && k < after);
        } else if let Some((starts, own)) = halves(" reads less than ") {
            let starts = starts.strip_prefix("the rival that starts in ").unwrap();
            return Some(self.has_smaller_rival(starts, own));
        } else if let Some(rest) = words.strip_prefix("the digits in ") {
            let (cells, set) = rest.split_once(" are ").unwrap();
            let digits = self.values(cells).into_iter().sorted().dedup();
            return Some(digits.eq(Self::set(set)));
        }
        let is_of_cells = [" holds ", " uses ", " added up "]
            .iter()
            .any(|glue| words.contains(glue));
        if self.0.rules().iter().any(is_expression) && !is_of_cells {
            return self.is_true_of_expression(words);
        }
        if let Some((a, b)) = halves(", and before it: ") {
            return if self.is_true(a)? {
                self.is_true(b)
            } else {
                Some(false)
            };
        }
        if let Some(example) = words.strip_suffix(OR_THE_LIKE) {
            return self.is_true(example).filter(|&follows| follows);
        }
        Some(if let Some((a, b)) = halves(", or ") {
            self.is_true(a)? || self.is_true(b)?
        } else if let Some((a, b)) = halves(", and ").or(halves(" and ")) {
            self.is_true(a)? && self.is_true(b)?
        } else if let Some((sum, bound)) = halves(" is at least ") {
            self.sum(sum) >= bound.parse().unwrap()
        } else if let Some((sum, bound)) = halves(" is at most ") {
            self.sum(sum) <= bound.parse().unwrap()
        } else if let Some((group, set)) = halves(" uses ") {
            let cells = group.splitn(3, ' ').last().unwrap();
            self.values(cells).into_iter().sorted().eq(Self::set(set))
        } else if let Some((cells, set)) = halves(" holds ") {
            let [cells, set] = [cells, set].map(|part| part.trim_start_matches("one of "));
            self.values(cells)
                .iter()
                .any(|v| Self::set(set).contains(v))
        } else if let Some((digit, line)) = halves(" is in the cells that are added up in ") {
            (self.summed(line).iter()).any(|&cell| self.value(cell).to_string() == digit)
        } else if let Some((cell, line)) = halves(" is among the cells that are added up in ") {
            self.summed(line).contains(&cell.parse().unwrap())
        } else {
            panic!("{words}")
        })
    }
}

/// Every auxiliary variable has words, and in the model of the grid it is true just if they are.
/// Returns how many were judged.
fn judged(formula: &Formula, grid: &Grid) -> usize {
    let (limits, puzzle) = (Limits::default(), formula.puzzle());
    let (clauses, meanings) = (
        formula.clauses(&limits).unwrap(),
        formula.meanings(&limits).unwrap(),
    );
    let mut solver = SatSolver::Varisat.open(&Budget::default());
    clauses.iter().for_each(|(_, clause)| solver.add(clause));
    let held = grid.filled().filter_map(|(c, d)| formula.vars().lit(c, d));
    let Ok(Answer::Sat(model)) = solver.solve(&held.collect_vec()) else {
        panic!("{grid} solves {:?}", puzzle.rules());
    };
    let judge = |&var: &Var| {
        let words = meanings
            .get(var)
            .unwrap_or_else(|| panic!("{var} of {:?}", puzzle.rules()));
        let truth = Reader(puzzle, grid).is_true(&words);
        // A gadget of a rule may have no true input, and then its variables are free.
        let may_be_free = formula
            .options()
            .amo
            .is_some_and(|amo| amo != Amo::Pairwise)
            && meanings.origin(var).unwrap().bound().is_none();
        if let Some(truth) = truth.filter(|&truth| truth || !may_be_free) {
            assert_eq!(model.holds(var.positive()), truth, "{words} in {grid}");
        }
        truth.is_some()
    };
    let auxiliary = formula.vars().count()..clauses.size().variables as usize;
    auxiliary.map(Var::from_index).filter(judge).count()
}

fn both_formulas(puzzle: &Puzzle, amo: Option<Amo>) -> [Formula; 2] {
    let options = FormulaOptions {
        amo,
        ..FormulaOptions::default()
    };
    [
        Formula::textbook(puzzle, options),
        Formula::presolved(puzzle, options, &Limits::default()),
    ]
}

fn layout(side: usize) -> Layout {
    Layout::square(Size::new(side).unwrap())
}

#[test]
fn the_variables_of_every_gadget_mean_what_they_say() {
    let grid = oracle::full_grid(&layout(6), &mut ChaCha8Rng::seed_from_u64(1));
    let cage = ["cage r1c1-r1c5".parse().unwrap()];
    let puzzle = Puzzle::on(layout(6)).with_rules(cage).unwrap();
    for &amo in Amo::ALL {
        for formula in both_formulas(&puzzle, Some(amo)) {
            assert_eq!(judged(&formula, &grid) > 0, amo != Amo::Pairwise, "{amo}");
        }
    }
}

#[test]
fn the_variables_of_every_rule_mean_what_they_say() {
    let (rng, mut count) = (&mut ChaCha8Rng::seed_from_u64(2), 0);
    for (&kind, side) in iproduct!(Kind::WITH_CELLS, [4, 6]) {
        let grid = oracle::full_grid(&layout(side), rng);
        let rules = (0..400).map_while(|_| samples::clue(kind, &layout(side), rng));
        let puzzles = rules.filter_map(|rule| Puzzle::on(layout(side)).with_rules([rule]).ok());
        for puzzle in puzzles.filter(|p| p.check(&grid).is_empty()).take(2) {
            count += both_formulas(&puzzle, None)
                .map(|f| judged(&f, &grid))
                .iter()
                .sum::<usize>();
        }
    }
    assert!(count > 1000, "{count}");
}

#[test]
fn the_variables_of_a_sum_loop_mean_what_they_say() {
    let puzzle = Puzzle::on(layout(4)).with_rules(["sum-line 5 r1c1-r1c4 r1c1".parse().unwrap()]);
    let (puzzle, mut count) = (puzzle.unwrap(), 0);
    let grids = oracle::solutions(&Puzzle::on(layout(4)), usize::MAX);
    for grid in grids
        .iter()
        .filter(|grid| puzzle.check(grid).is_empty())
        .step_by(7)
    {
        for formula in both_formulas(&puzzle, None) {
            count += judged(&formula, grid);
        }
    }
    assert!(count > 500, "{count}");
}

#[test]
fn the_variables_of_random_expressions_mean_what_they_say() {
    let (rng, mut count) = (&mut ChaCha8Rng::seed_from_u64(4), 0);
    let grid = oracle::full_grid(&layout(4), rng);
    for kind in [Kind::Require, Kind::Require, Kind::Along].repeat(150) {
        let rule = samples::clue(kind, &layout(4), rng);
        let puzzle = Puzzle::on(layout(4)).with_rules(rule).unwrap();
        if puzzle.check(&grid).is_empty() {
            count += judged(
                &Formula::textbook(&puzzle, FormulaOptions::default()),
                &grid,
            );
        }
    }
    assert!(count > 300, "{count}");
}

#[test]
fn what_cages_imply_together_means_what_it_says() {
    let grid = oracle::full_grid(&layout(6), &mut ChaCha8Rng::seed_from_u64(3));
    let board = Puzzle::on(layout(6));
    let cages = [
        "r1c1-r1c4",
        "r2c1-r2c3",
        "r2c4-r5c4",
        "r3c1-r3c3",
        "r4c1-r6c1",
    ]
    .map(|cells| {
        let total: i32 = Reader(&board, &grid).values(cells).iter().sum();
        format!("cage {total} {cells}").parse().unwrap()
    });
    let [_, presolved] = both_formulas(&board.with_rules(cages).unwrap(), None);
    assert!(judged(&presolved, &grid) > 50);
}

#[test]
fn no_variable_of_a_mix_of_rules_lacks_words() {
    let limits = Limits::default();
    for rule in Rule::globals() {
        let rules = [rule.clone(), "arrow r1c1 = r2c2-r2c4".parse().unwrap()];
        let puzzle = Puzzle::on(layout(6)).with_rules(rules);
        for formula in puzzle
            .iter()
            .flat_map(|p| both_formulas(p, Some(Amo::Product)))
        {
            let all = formula.measure(&limits).unwrap().variables as usize;
            let worded = formula.meanings(&limits).unwrap().auxiliaries().count();
            assert_eq!(formula.vars().count() + worded, all, "{rule}");
        }
    }
}
