//! Random expressions and patterns as text, for tests.

use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::parsed::Syntax;
use crate::grid::Cell;

/// What follows the name of a random rule about these cells, whose values go up to `highest`.
pub(crate) fn text(syntax: Syntax, cells: &[Cell], highest: usize, rng: &mut ChaCha8Rng) -> String {
    let mut names = cells.iter().map(Cell::to_string).collect_vec();
    let listed = names.join(" ");
    if syntax == Syntax::EachCell {
        names.truncate(usize::from(rng.random_bool(0.2)));
        names.extend(["a", "a"].map(String::from));
    } else if syntax != Syntax::Require {
        names.truncate(usize::from(rng.random_bool(0.2)));
        names.extend(["a", "b", "a", "b"].map(String::from));
        names.extend((syntax == Syntax::Along && rng.random()).then(|| "c".into()));
    }
    let depth = rng.random_range(0..=3);
    let mut author = Author {
        names,
        highest,
        rng,
    };
    match syntax {
        Syntax::Require => author.truth(depth),
        Syntax::Along | Syntax::Among => format!("{listed} : {}", author.truth(depth.min(2))),
        Syntax::EachCell => format!("a : {}", author.truth(depth.min(2))),
        Syntax::Automaton => format!("{listed} : start s, accept t, s [^1] t, t [^2] s"),
        Syntax::Regex => format!("{listed} : {}", author.pattern(depth + 1)),
    }
}

struct Author<'a> {
    names: Vec<String>,
    highest: usize,
    rng: &'a mut ChaCha8Rng,
}

impl Author<'_> {
    /// Brackets are often left out, so that precedence decides.
    fn truth(&mut self, depth: usize) -> String {
        let (below, comparators) = (
            depth.saturating_sub(1),
            ["==", "==", "!=", "<", "<=", ">", ">="],
        );
        match self.rng.random_range(0..if depth == 0 { 5 } else { 12 }) {
            0 | 1 => self.chain(2, &comparators, |this| this.number(depth)),
            2 if self.rng.random() => self.chain(2, &comparators, |this| this.number(depth)),
            2 => format!(
                "count({}, {}) {}",
                self.number(0),
                self.list(below),
                self.pick(&["== 0", "!= 0", "> 0", ">= 1", "> 1"])
            ),
            3 => format!("distinct({})", self.list(below)),
            4 => format!(
                "sum({}) == {}",
                self.list(0),
                self.rng.random_range(2..=2 * self.highest)
            ),
            5 => self.chain(3, &comparators, |this| this.number(below)),
            6 => format!("not {}", self.truth(below)),
            7 => self.number(depth),
            8 => self.chain(2, &["and", "or"], |this| format!("({})", this.truth(below))),
            _ => self.chain(2, &["and", "or", "or"], |this| this.truth(below)),
        }
    }

    fn number(&mut self, depth: usize) -> String {
        let below = depth.saturating_sub(1);
        match self.rng.random_range(0..if depth == 0 { 4 } else { 18 }) {
            0 => self.rng.random_range(0..=self.highest + 1).to_string(),
            1..=3 => self.names.choose(self.rng).unwrap().clone(),
            4 => format!("-{}", self.number(below)),
            5 => format!("abs({})", self.number(below)),
            6 => format!("({})", self.truth(below)),
            7 => format!("count({}, {})", self.number(0), self.list(below)),
            8 | 9 => format!(
                "{}({})",
                self.pick(&["min", "max", "sum", "product"]),
                self.list(below)
            ),
            10 => format!(
                "({})",
                self.chain(2, &["-", "-", "and", "or"], |this| this.number(below))
            ),
            11 => self.chain(3, &["+", "-"], |this| this.number(below)),
            16 | 17 => self.generator(below),
            _ => self.chain(2, &["+", "-", "*", "//", "%"], |this| this.number(below)),
        }
    }

    fn generator(&mut self, depth: usize) -> String {
        let calls = [
            "min(",
            "max(",
            "sum(",
            "product(",
            "distinct(",
            "all(",
            "any(",
            "count(2, ",
        ];
        let (call, length) = (self.pick(&calls), self.rng.random_range(1..=3));
        let name = |this: &mut Self| this.names.choose(this.rng).unwrap().clone();
        let cells = self.chain(length, &[","], name);
        self.names.extend(["x", "x"].map(String::from));
        let mut text = format!("{call}{} for x in [{cells}]", self.number(depth.min(1)));
        if self.rng.random() {
            text += &format!(" if x {} {}", self.pick(&["<", "!=", "%"]), self.number(0));
        }
        self.names.truncate(self.names.len() - 2);
        text + ")"
    }

    fn list(&mut self, depth: usize) -> String {
        let length = self.rng.random_range(1..=4);
        self.chain(length, &[","], |this| this.number(depth.min(1)))
    }

    fn chain(
        &mut self,
        length: usize,
        signs: &[&str],
        item: impl Fn(&mut Self) -> String,
    ) -> String {
        let first = item(self);
        (1..length).fold(first, |text, _| {
            format!("{text} {} {}", self.pick(signs), item(self))
        })
    }

    fn pattern(&mut self, depth: usize) -> String {
        let [x, y] = [0; 2].map(|_| self.rng.random_range(0..=self.highest.min(9)));
        let item = match self.rng.random_range(0..if depth == 0 { 5 } else { 12 }) {
            0 => format!("<{}>", self.rng.random_range(0..=self.highest)),
            1 => ".".into(),
            2 => format!("[{x}{y}]"),
            3 => format!("[^{x}]"),
            4 => format!("[{}-{}]", x.min(y), x.max(y)),
            5 => format!("(|{})", self.pattern(depth - 1)),
            _ => format!(
                "({})",
                self.chain(2, &["", "", "|"], |this| this.pattern(depth - 1))
            ),
        };
        item + self.pick(&[
            "", "", "", "*", "*", "+", "?", "{2}", "{1,3}", "{2,}", "{,2}", "{9}", "+?",
        ])
    }

    fn pick<'a>(&mut self, options: &[&'a str]) -> &'a str {
        options.choose(self.rng).unwrap()
    }
}
