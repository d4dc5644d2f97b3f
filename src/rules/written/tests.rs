use itertools::Itertools;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::Pattern;
use super::build::*;
use crate::csp::Constraint;
use crate::grid::{Cell, Digit, Grid, Layout, Size};
use crate::limits::Budget;
use crate::puzzle::Puzzle;
use crate::rules::{Kind, Lowering, Rule, samples};

fn puzzle(side: usize, rules: &[&str]) -> Result<Puzzle, String> {
    let rules: Result<Vec<Rule>, _> = rules.iter().map(|rule| rule.parse()).collect();
    let empty = Puzzle::on(Layout::square(Size::new(side).unwrap()));
    (rules.and_then(|rules| empty.with_rules(rules))).map_err(|error| error.to_string())
}

/// Whether the check accepts a first row that starts with these values, of which 0 is a blank.
fn accepts(rule: &str, row: &[usize]) -> bool {
    let puzzle = puzzle(16, &[rule]).unwrap();
    let mut grid = Grid::empty(puzzle.size());
    for (column, &value) in row.iter().enumerate() {
        grid.set(Cell::new(0, column), Digit::new(value));
    }
    puzzle.clashes(&grid).is_empty()
}

#[test]
fn expressions_have_the_values_that_python_gives_them() {
    for (expression, value) in [
        ("1 + x * y", 15),
        ("x - y - 1", 4),
        ("-x // y", -4),
        ("x // -y", -4),
        ("-(x // y)", -3),
        ("-x % 3", 2),
        ("x % -3", -2),
        ("-x % -y", -1),
        ("x * y % 4 * 3", 6),
        ("- - + x", 7),
        ("1 < y < x", 1),
        ("9 > x > y", 1),
        ("(9 > x) > y", 0),
        ("x != y != 7", 1),
        ("not x == y", 1),
        ("not x and 0 or 5", 5),
        ("x and y", 2),
        ("x or y", 7),
        ("(x > 1) + (y > 1) + (y > 2)", 2),
        ("abs(y - x) + min(x, y, 3) * max(x)", 19),
        ("sum(x, y, 1) + product(x, y, -1,)", -4),
        ("distinct(x, y, 3) + distinct(x, y, 7)", 1),
        ("count(7, x, y, y + 5)", 2),
        ("y == 2 or x // (y - 2)", 1),
        ("x < y < 1 // (y - 2)", 0),
    ] {
        let text = expression.replace("max", "MAX").replace('x', "r1c1");
        let rule = |value| format!("require ({}) == {value}", text.replace('y', "r1c2"));
        assert!(accepts(&rule(value), &[7, 2]), "{expression}");
        assert!(!accepts(&rule(value + 1), &[7, 2]), "{expression}");
    }
}

#[test]
fn each_form_accepts_one_row_and_refuses_another() {
    let examples: [(&str, &[usize], &[usize]); 14] = [
        ("require r1c1 // (r1c2 - 1) >= 0", &[3, 2], &[3, 1]),
        ("require not r1c1 % (r1c2 - 1) == 5", &[3, 2], &[3, 1]),
        ("require r1c1 > 1 and r1c2 > 1", &[2, 0], &[0, 1]),
        ("along r1c1-r1c3 : a < b", &[1, 5, 6], &[1, 6, 5]),
        ("along r1c1-r1c4 : a + b == c", &[1, 2, 3, 5], &[1, 2, 3, 4]),
        ("along r1c1 r1c2 : a + b == r1c3", &[1, 2, 3], &[1, 2, 4]),
        ("among r1c1-r1c3 : a != 2 * b", &[1, 3, 4], &[2, 3, 4]),
        ("regex r1c1-r1c3 : [13579]+[2468]+", &[1, 2, 4], &[1, 2, 3]),
        ("regex r1c1-r1c3 : 12|.{2}4", &[1, 2, 4], &[1, 2, 3]),
        ("regex r1c1 r1c2 : <12>[<10>-<11>]|12", &[12, 11], &[12, 1]),
        (
            "regex r1c1-r1c4 : .*(12|[^1-3]{3}).*",
            &[0, 5, 0, 7],
            &[0, 3, 0, 7],
        ),
        (
            "automaton r1c1-r1c3 : start s, accept t, s [12] t, s . s, t [^3] t",
            &[1, 3, 2],
            &[5, 1, 3],
        ),
        (
            "automaton r1c1-r1c3 : start s, accept s, s 1 t, t 2 s, s 3 s",
            &[0, 2, 0],
            &[0, 2, 1],
        ),
        ("regex r1c1-r1c3 : (.?){99999}3", &[1, 2, 3], &[1, 3, 2]),
    ];
    for (rule, holds, breaks) in examples {
        assert!(accepts(rule, holds), "{rule}");
        assert!(!accepts(rule, breaks), "{rule}");
    }
}

#[test]
fn text_is_written_back_in_its_plain_form() {
    for (typed, plain) in [
        (
            "Require(R1C1*r1c2==12)OR r2c2>5 # x",
            "require r1c1 * r1c2 == 12 or r2c2 > 5",
        ),
        (
            "require r1c1-(r1c2-1)>-(2*3)",
            "require r1c1 - (r1c2 - 1) > -(2 * 3)",
        ),
        (
            "require sum(r1c1,r1c2 , r1c3,4)",
            "require sum(r1c1..r1c3, 4)",
        ),
        (
            "require count(r1c1,r1c2..r1c4)",
            "require count(r1c1, r1c2..r1c4)",
        ),
        (
            "along r1c1,r1c2,r1c3:abs(a-b)>=4",
            "along r1c1-r1c3 : abs(a - b) >= 4",
        ),
        (
            "automaton r1c1..r1c3,K s[R1C1]:Start s,accept s t,s[1-3]t,t<12>s,t.t",
            "automaton r1c1-r1c3 k s[r1c1] : start s, accept s t, s [1-3] t, t <12> s, t . t",
        ),
        ("among r1c1..r1c3 : a<9", "among r1c1-r1c3 : a < 9"),
        ("regex r1c1 r1c2: (1 | 2) .", "regex r1c1 r1c2 : (1|2)."),
    ] {
        let rule: Rule = typed.parse().unwrap();
        assert_eq!(rule.to_string(), plain);
        assert_eq!(plain.parse(), Ok(rule));
    }
    let (rng, layout) = (
        &mut ChaCha8Rng::seed_from_u64(2),
        Layout::square(Size::NINE),
    );
    for kind in [Kind::Require, Kind::Along, Kind::Among, Kind::Regex].repeat(50) {
        let rule = samples::clue(kind, &layout, rng).unwrap();
        assert_eq!(rule.to_string().parse(), Ok(rule));
    }
}

#[test]
fn a_rule_that_is_built_has_the_text_that_reads_back_as_it() {
    let cells = (0..3).map(|column| Cell::new(0, column)).collect_vec();
    let (x, y) = (cells[0], cells[1]);
    let odd = Pattern::one_of([1, 3, 11]);
    let either = Pattern::choice([odd, Pattern::sequence([])]);
    for (rule, text) in [
        (
            Rule::require((x.expr() + y - -3) * 2 % (y.expr() / 2)),
            "require (r1c1 + r1c2 - -3) * 2 % (r1c2 // 2)",
        ),
        (
            Rule::require(all([
                TRUE,
                any([FALSE, x.one_of([5, 1, 2])]),
                distinct(&cells),
            ])),
            "require (1 <= r1c1 <= 2 or r1c1 == 5) and distinct(r1c1..r1c3)",
        ),
        (
            Rule::require(count(x, &cells).greater_than(sum(&cells[..0]))),
            "require count(r1c1, r1c1..r1c3) > 0",
        ),
        (Rule::require(any([])), "require r1c1 == r1c1 and 0"),
        (
            Rule::along(cells.clone(), abs(A - B).at_least(4)),
            "along r1c1-r1c3 : abs(a - b) >= 4",
        ),
        (
            Rule::among(cells.clone(), A.less_than(B).differs_from(1)),
            "among r1c1-r1c3 : (a < b) != 1",
        ),
        (
            Rule::regex(
                cells.clone(),
                Pattern::sequence([Pattern::one_of([2, 3, 4]), either]),
            ),
            "regex r1c1-r1c3 : [2-4]([13<11>]|)",
        ),
    ] {
        assert_eq!(rule.clone().unwrap().to_string(), text);
        assert_eq!(text.parse().ok(), rule.ok());
    }
}

#[test]
fn a_rule_that_is_built_may_be_nested_as_deeply_as_one_that_is_read() {
    let nested = |depth| (0..depth).fold(Cell::new(0, 0).expr() + 1, |inner, _| TRUE + inner);
    let deepest = Rule::require(nested(50)).unwrap();
    assert_eq!(deepest.to_string().parse(), Ok(deepest));
    assert!(Rule::require(nested(51)).unwrap_err().contains("50 deep"));
    assert!(format!("require {}", nested(51)).parse::<Rule>().is_err());
}

#[test]
fn a_syntax_error_points_at_its_column() {
    // The § stands before the place that the error must name.
    for (marked, cause) in [
        ("require r1c1 §= 5", "write == to compare"),
        ("  require r1c1 §/ 2 == 1", "write //"),
        ("require r1c1 §** 2 == 4", "no powers"),
        ("require r1c1 > 1 §&& r1c2 > 1", "write and"),
        ("require r1c1 §≤ 4", "write <="),
        ("require r1c1 +§", "at the end: expected a number"),
        ("require (r1c1 > 1§", "or )"),
        ("require r1c1 > 1§)", "closes nothing"),
        ("require sum(§r1c1-r1c5) == 9", "r1c1..r1c5 or r1c1 - r1c5"),
        ("require r1c1§..r1c5 == 9", "stands alone in a function"),
        ("require sum(§r1c1..r2c3) == 9", "along a row"),
        ("require sum(r1c1..r1c3 §+ 1) == 9", "after a range"),
        (
            "require §count(r1c1..r1c3) == 1",
            "takes a value, then cells",
        ),
        ("require §abs(r1c1, r1c2) == 1", "takes one value"),
        ("require §sqrt(r1c1) == 2", "nor one of abs, min"),
        ("require §r0c1 == 2", "no cell"),
        ("require r1c1 < §99999999999999999999", "too large"),
        ("require r1c1 < §a", "only in along and among"),
        ("among r1c1-r1c3 : a < §c", "two cells at a time"),
        ("require r1c1 % §0 == 1", "division by zero"),
        ("require r1c1 §in (1, 2)", "count(x, 1, 2)"),
        ("require sum(§{r1c1, r1c2}) == 3", "round brackets"),
        ("along r1c1 r1c2 §a < b", "a colon"),
        ("along r1c1 r1c2§", "a colon"),
        ("along §5 r1c1 r1c2 : a < b", "expected a cell"),
        ("along r1c1 §r1c2-r2c4 : a < b", "not along a row"),
        ("regex r1c1-r1c3 : §\\d+", "no escapes"),
        ("regex r1c1-r1c3 : [12§", "a digit or ]"),
        ("regex r1c1-r1c3 : [§5-2]", "backwards"),
        ("regex r1c1-r1c3 : 1*§*", "a repeat follows"),
        ("regex r1c1-r1c3 : §^123", "as a whole"),
        ("regex r1c1-r1c3 : 1§é", "expected a digit"),
        ("regex r1c1-r1c3 : <12§", "expected >"),
        ("automaton §: start s, accept s", "expected a cell"),
        ("automaton r1c1 §k : start s, accept s", "variable k"),
        ("automaton r1c1 : §s 1 s", "expected start"),
        ("automaton r1c1 : start §0, accept s", "name of a state"),
        ("automaton r1c1 : start s, accept s, s §(1) s", "a class"),
        ("regex r1c1-r1c3 :§", "expected a pattern"),
    ] {
        let error = puzzle(9, &[&marked.replace('§', "")]).unwrap_err();
        let column = format!("column {}, ", marked.find('§').unwrap() + 1);
        assert!(
            error.contains(&column) && error.contains(cause),
            "{marked}: {error}"
        );
    }
}

#[test]
fn a_rule_that_is_incomplete_or_past_a_limit_is_refused_with_the_cause() {
    let board = (1..=9).map(|row| format!("r{row}c1-r{row}c9")).join(" ");
    let long_sum = "sum(r1c1..r1c9) + ".repeat(30_000);
    for (rule, cause) in [
        ("require 1 < 2".into(), "names no cell"),
        ("require r1c1 < r1c10".into(), "r1c10 is outside"),
        ("along r1c1 r1c2 : a < r10c1".into(), "r10c1 is outside"),
        ("along r1c1 r1c2 : a < c".into(), "3 or more cells"),
        ("among r1c1 r1c1 : a < b".into(), "r1c1 twice"),
        (
            format!("require {}r1c1", "(".repeat(100_000)),
            "more than 50 deep",
        ),
        (
            format!("require {}r1c1", "not ".repeat(51)),
            "more than 50 deep",
        ),
        (
            format!("regex r1c1 : {}", "(".repeat(100_000)),
            "more than 50 deep",
        ),
        (format!("require {long_sum}1"), "at most 250000"),
        (
            "require r1c1 * 4000000000 * 4000000000 > 1".into(),
            "can overflow",
        ),
        (
            "require product(r1c1..r1c7) * product(r2c1..r2c8) > 9".into(),
            "too large to encode",
        ),
        (
            format!("regex {board} : (((.?){{70}}){{70}}){{70}}"),
            "automaton of this pattern",
        ),
    ] {
        let compile = |puzzle: Puzzle| {
            let csp = puzzle.csp(Lowering::Alone, &Budget::default());
            csp.map(drop).map_err(|error| error.to_string())
        };
        let error = puzzle(9, &[&rule]).and_then(compile).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_deepest_rule_that_is_allowed_fits_the_stack() {
    let opening = "abs(0 or 1 and 0 < 1 + 1 * ".repeat(50);
    assert!(accepts(
        &format!("require {opening}r1c1{}", ")".repeat(50)),
        &[1]
    ));
    let pattern = format!("{}1{}", "(".repeat(50), "*2?)".repeat(50));
    assert!(accepts(
        &format!("regex r1c1-r1c3 : {pattern}3"),
        &[1, 2, 3]
    ));
}

/// The constraints of the last rule, with the others in force.
fn constraints(rules: &[&str]) -> Vec<Constraint> {
    let puzzle = puzzle(9, rules).unwrap();
    let csp = puzzle.csp(Lowering::Together, &Budget::default());
    csp.unwrap()
        .unwrap()
        .groups
        .last()
        .unwrap()
        .constraints
        .clone()
}

#[test]
fn a_built_in_rule_that_is_written_by_hand_gets_the_same_constraints() {
    let cage = "cage 15 r1c1 r2c5 r3c9";
    let (distinct, sum) = ("distinct(r1c1, r2c5, r3c9)", "r1c1 + r2c5 + r3c9 == 15");
    for (built_in, written) in [
        (
            "whispers r1c1-r4c4",
            &["along r1c1-r4c4 : abs(a - b) >= 5"][..],
        ),
        ("extra-region r1c1-r4c4", &["among r1c1-r4c4 : a != b"]),
        ("odd r1c1 r1c2", &["require r1c1 % 2 and r1c2 % 2"]),
        (
            "arrow r5c5 = r2c2-r4c4",
            &["require r5c5 == sum(r2c2..r4c4)"],
        ),
        ("cage 15 r1c1-r1c3", &["require 15 == sum(r1c1..r1c3)"]),
        (cage, &[&format!("require {distinct} and {sum}")]),
        (
            cage,
            &[&format!("require {distinct}"), &format!("require {sum}")],
        ),
    ] {
        let [built_in, written] = [constraints(&[built_in]), constraints(written)];
        assert_eq!(format!("{built_in:?}"), format!("{written:?}"));
    }
}

#[test]
fn a_rule_becomes_a_combination_only_if_its_cells_differ_and_are_interchangeable() {
    let sets = |rule: &str| match &constraints(&[rule])[..] {
        [.., Constraint::Combination(_, sets)] => Some(sets.len()),
        _ => None,
    };
    // 1 8 9, 2 4 9 and 3 4 6.
    assert_eq!(sets("require product(r1c1..r1c3) == 72"), Some(3));
    // Any three of 1 to 8, or 7 8 9.
    let either = "require count(9, r1c1..r1c3) == 0 or min(r1c3, r1c1, r1c2) > 6";
    assert_eq!(sets(either), Some(56 + 1));
    for rule in [
        "require product(r1c1, r1c2, r5c5) == 72",
        "require product(r1c1..r1c3) == 8 * r1c1",
        "require product(r1c1, r1c1, r1c2, r1c3) == 72",
        "require max(r1c1..r1c3) == 2 * min(r1c1, r1c2)",
        "require count(r1c1, r1c1..r1c3) + max(r1c1..r1c3) == 9",
    ] {
        assert_eq!(sets(rule), None, "{rule}");
    }
}

#[test]
fn a_pattern_keeps_only_the_states_that_the_length_of_the_line_allows() {
    let line = (1..=4).map(|row| format!("r{row}c1-r{row}c9")).join(" ");
    let [Constraint::Automaton(_, automaton)] =
        &constraints(&[&format!("regex {line} : .*1.{{20}}")])[..]
    else {
        panic!("a pattern is one automaton");
    };
    assert!(automaton.layers().iter().all(|edges| edges.len() == 1));
}
