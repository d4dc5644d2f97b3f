//! Integers and their sums in the order encoding: a variable for each "at least this much".
//!
//! ```text
//! values      2     3     5     8
//! at_least          a     b     c        c -> b -> a;  the value is 5 if b and not c
//! ```
//!
//! Unit propagation then does what a person does with a sum: it narrows the least and the most
//! that each part can be. Several terms are added two at a time, as in a totalizer.

use std::ops::RangeInclusive;

use itertools::{Itertools, iproduct};

use super::{Builder, Lit, Quantity};

/// A number that takes one of some values.
#[derive(Debug, Clone)]
pub struct Integer {
    /// Rising, and never empty.
    values: Vec<i32>,
    /// For each value but the first: the number is at least that.
    at_least: Vec<Lit>,
    /// What it stands for. Empty unless the builder keeps meanings.
    quantity: Quantity,
}

impl Integer {
    fn constant(value: i32) -> Self {
        Self {
            values: vec![value],
            at_least: Vec::new(),
            quantity: Quantity::default().scaled(1, value),
        }
    }

    /// A number with new variables. With no value to take, it makes the formula unsatisfiable.
    pub fn new(
        values: impl IntoIterator<Item = i32>,
        quantity: impl FnOnce() -> Quantity,
        out: &mut impl Builder,
    ) -> Self {
        let values = values.into_iter().sorted_unstable().dedup().collect_vec();
        if values.is_empty() {
            out.add(&[]);
            return Self::constant(0);
        }
        let quantity = out.keeps_meanings().then(quantity).unwrap_or_default();
        let reaches = |&value: &i32| out.fresh_for(|| quantity.at_least(value));
        let at_least = values[1..].iter().map(reaches).collect_vec();
        for (&lower, &higher) in at_least.iter().tuple_windows() {
            out.add(&[!higher, lower]);
        }
        Self {
            values,
            at_least,
            quantity,
        }
    }

    /// 1 if the literal is true, and else 0.
    pub fn of_truth(lit: Lit, quantity: impl FnOnce() -> Quantity, out: &impl Builder) -> Self {
        Self {
            values: vec![0, 1],
            at_least: vec![lit],
            quantity: out.keeps_meanings().then(quantity).unwrap_or_default(),
        }
    }

    pub fn range(&self) -> RangeInclusive<i32> {
        self.values[0]..=self.values[self.values.len() - 1]
    }

    /// Ties the number to choices of which exactly one is true: it has the value of that one.
    pub fn select(&self, choices: &[(Lit, i32)], out: &mut impl Builder) {
        for &(lit, value) in choices {
            match self.values.binary_search(&value) {
                Ok(at) => self.exactly(at).for_each(|bound| out.add(&[!lit, bound])),
                Err(_) => out.add(&[!lit]),
            }
        }
        for (at, &value) in self.values.iter().enumerate() {
            let reasons = choices.iter().filter(|choice| choice.1 == value);
            let otherwise = self.exactly(at).map(|bound| !bound);
            out.add(
                &otherwise
                    .chain(reasons.map(|choice| choice.0))
                    .collect_vec(),
            );
        }
    }

    /// `weight * self + offset`, on the same variables. The weight is not 0.
    pub fn scaled(&self, weight: i32, offset: i32) -> Self {
        let mut values = self
            .values
            .iter()
            .map(|v| weight * v + offset)
            .collect_vec();
        let mut at_least = self.at_least.clone();
        if weight < 0 {
            values.reverse();
            at_least = at_least.into_iter().rev().map(|lit| !lit).collect();
        }
        Self {
            values,
            at_least,
            quantity: self.quantity.scaled(weight, offset),
        }
    }

    /// The sum of two numbers, which must lie `within` a range.
    pub fn plus(&self, other: &Self, within: RangeInclusive<i32>, out: &mut impl Builder) -> Self {
        let sums = iproduct!(&self.values, &other.values).map(|(a, b)| a + b);
        let quantity = || self.quantity.plus(&other.quantity);
        let sum = Self::new(sums.filter(|sum| within.contains(sum)), quantity, out);
        adder(self, other, &sum, out);
        sum
    }

    /// The literal for "at least the value at this place", unless that is certain or impossible.
    fn reaches(&self, at: usize) -> Option<Lit> {
        self.at_least.get(at.checked_sub(1)?).copied()
    }

    /// The literals that together say "the value at this place".
    fn exactly(&self, at: usize) -> impl Iterator<Item = Lit> {
        let not_more = self.reaches(at + 1).map(|lit| !lit);
        self.reaches(at).into_iter().chain(not_more)
    }
}

/// The terms add up to `total`.
pub fn add_up_to(mut terms: Vec<Integer>, total: i32, out: &mut impl Builder) {
    loop {
        // Adding the two with the fewest values keeps the adders small.
        terms.sort_by_key(|term| term.values.len());
        if terms.len() <= 3 {
            break;
        }
        let within = left_by(terms[2..].iter().map(Integer::range), &(total..=total));
        let sum = terms[0].plus(&terms[1], within, out);
        terms.splice(..2, [sum]);
    }
    let mut next = || terms.pop().unwrap_or_else(|| Integer::constant(0));
    let (c, b, a) = (next(), next(), next());
    adder(&a, &b, &c.scaled(-1, total), out);
}

/// The range of one more term, if it and terms in these ranges make a sum in the range `whole`.
pub fn left_by(
    others: impl IntoIterator<Item = RangeInclusive<i32>>,
    whole: &RangeInclusive<i32>,
) -> RangeInclusive<i32> {
    others.into_iter().fold(whole.clone(), |left, other| {
        left.start() - other.end()..=left.end() - other.start()
    })
}

/// `a + b = sum`. The upper bounds are the lower bounds of the negated numbers.
fn adder(a: &Integer, b: &Integer, sum: &Integer, out: &mut impl Builder) {
    lower_bounds(a, b, sum, out);
    let [a, b, sum] = [a, b, sum].map(|number| number.scaled(-1, 0));
    lower_bounds(&a, &b, &sum, out);
}

/// If `a >= x` and `b >= y`, then `sum >= x + y`.
fn lower_bounds(a: &Integer, b: &Integer, sum: &Integer, out: &mut impl Builder) {
    let mut clause = Vec::with_capacity(3);
    for (i, x) in a.values.iter().enumerate() {
        // The place in `sum` that a smaller `y` has forced already.
        let mut forced = 0;
        for (j, y) in b.values.iter().enumerate() {
            let passed = sum.values[forced..].iter().take_while(|&&it| it < x + y);
            let at = forced + passed.count();
            if at > forced {
                forced = at;
                clause.clear();
                clause.extend(a.reaches(i).map(|lit| !lit));
                clause.extend(b.reaches(j).map(|lit| !lit));
                clause.extend(sum.reaches(at));
                out.add(&clause);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::sat::Cnf;

    /// Counts by trying every value of every variable, giving up a branch at a false clause.
    fn models(cnf: &Cnf, values: &mut Vec<bool>) -> usize {
        let is_false = |lit: &Lit| values.get(lit.var().index()) == Some(&!lit.is_positive());
        if cnf.clauses().any(|clause| clause.iter().all(is_false)) {
            return 0;
        }
        if values.len() == cnf.variables() {
            return 1;
        }
        let branches = [false, true].map(|value| {
            values.push(value);
            let count = models(cnf, values);
            values.pop();
            count
        });
        branches.iter().sum()
    }

    #[test]
    fn a_sum_has_one_model_for_each_choice_of_terms_that_adds_up() {
        let rng = &mut ChaCha8Rng::seed_from_u64(3);
        for count in (0..=5).cycle().take(150) {
            let (mut cnf, mut terms) = (Cnf::default(), Vec::new());
            for _ in 0..count {
                let values = [0; 3].map(|_| rng.random_range(1..=6));
                let weight = [1, 1, -1, 3][rng.random_range(0..4)];
                terms.push(Integer::new(values, Quantity::default, &mut cnf).scaled(weight, 0));
            }
            let total = rng.random_range(0..=4 * count + 1);
            let choices = terms.iter().map(|t| &t.values).multi_cartesian_product();
            let sums = choices.map(|choice| choice.into_iter().sum::<i32>());
            let expected = sums.filter(|&sum| sum == total).count();
            add_up_to(terms, total, &mut cnf);
            assert_eq!(models(&cnf, &mut Vec::new()), expected);
        }
    }
}
