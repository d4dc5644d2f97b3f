//! Unit propagation in all lanes at once.
//!
//! A literal becomes true in the lanes where all the others of its clause are false. Bits are only
//! ever set, so a conflict shows as a lane in which a literal and its negation are both true.

use itertools::Itertools;

use super::bits::Lanes;
use super::groups::{Group, exactly_one};
use crate::sat::dpll::{Index, Lists};
use crate::sat::{Cnf, Lit, Var};

/// A formula, arranged for sweeps. Threads share it.
pub struct SlicedFormula {
    /// So many first variables are projected, and the groups cover them.
    pub(super) projected: usize,
    pub(super) groups: Vec<Group>,
    /// Lists of which exactly one literal is true. Each stands for a clause and for all its pairs.
    exactly_one: Cnf,
    /// The other clauses of two, as a literal and then all those that it makes a clause with.
    stars: Cnf,
    triples: Vec<[Lit; 3]>,
    longer: Cnf,
}

impl SlicedFormula {
    /// `None` unless the projected variables fall into groups.
    pub fn new(index: &Index) -> Option<Self> {
        let whole = exactly_one(index);
        let projected = index.is_projected.iter().filter(|&&is| is).count();
        let mut sliced = Self {
            projected,
            groups: Group::cover(projected, &whole).filter(|_| !index.has_empty_clause)?,
            exactly_one: Cnf::default(),
            stars: stars(index, &whole),
            triples: Vec::new(),
            longer: Cnf::default(),
        };
        let mut whole = whole.into_iter().peekable();
        for clause in index.long.clauses() {
            let list = match (whole.next_if_eq(&clause), clause) {
                (Some(_), _) => &mut sliced.exactly_one,
                (None, &[a, b, c]) => {
                    sliced.triples.push([a, b, c]);
                    continue;
                }
                (None, _) => &mut sliced.longer,
            };
            list.add_known_variables(clause.iter().copied());
        }
        Some(sliced)
    }

    /// Propagates every clause once. `truth` has the lanes in which each literal is true.
    #[inline(always)]
    pub(super) fn sweep(&self, truth: &mut [Lanes]) {
        for lits in self.exactly_one.clauses() {
            one_of(lits, truth);
        }
        for lits in self.stars.clauses() {
            star(lits[0], &lits[1..], truth);
        }
        for &[a, b, c] in &self.triples {
            let [not_a, not_b, not_c] = [a, b, c].map(|lit| truth[(!lit).code()]);
            truth[a.code()] |= not_b & not_c;
            truth[b.code()] |= not_a & not_c;
            truth[c.code()] |= not_a & not_b;
        }
        for lits in self.longer.clauses() {
            any_of(lits, truth);
        }
    }
}

/// Each clause of two that no list in `exactly_one` covers, once, under its commoner literal.
fn stars(index: &Index, exactly_one: &[&[Lit]]) -> Cnf {
    let members = exactly_one.iter().flat_map(|&lits| {
        let own = move |lit: &Lit| (lit.code(), lits);
        lits.iter().map(own)
    });
    let lists = Lists::new(2 * index.variables(), members);
    let rank = |lit: Lit| (index.implied.get((!lit).code()).len(), lit);
    // For each literal, the last centre whose clause with it has been dealt with.
    let (mut done_for, mut stars) = (vec![None; 2 * index.variables()], Cnf::default());
    let variables = (0..index.variables()).map(Var::from_index);
    for (var, sign) in variables.cartesian_product([true, false]) {
        let centre = var.lit(sign);
        for &lit in lists.get((!centre).code()).iter().copied().flatten() {
            done_for[(!lit).code()] = Some(centre);
        }
        let mut is_new = |lit: Lit| done_for[lit.code()].replace(centre) != Some(centre);
        let others = index.implied.get((!centre).code()).iter().copied();
        let mut others = (others.filter(|&lit| rank(lit) < rank(centre) && is_new(lit))).peekable();
        if others.peek().is_some() {
            stars.add_known_variables(std::iter::once(centre).chain(others));
        }
    }
    stars
}

/// For each of the others: the centre or that literal.
#[inline(always)]
fn star(centre: Lit, others: &[Lit], truth: &mut [Lanes]) {
    let (is_false, mut any_false) = (truth[(!centre).code()], Lanes::NONE);
    for &lit in others {
        any_false |= truth[(!lit).code()];
        truth[lit.code()] |= is_false;
    }
    truth[centre.code()] |= any_false;
}

/// The lanes in which at least one of some things holds, and those in which at least two do.
#[inline(always)]
fn once_and_twice(lits: &[Lit], holds: impl Fn(Lit) -> Lanes) -> (Lanes, Lanes) {
    let (mut once, mut twice) = (Lanes::NONE, Lanes::NONE);
    for &lit in lits {
        (once, twice) = (once | holds(lit), twice | once & holds(lit));
    }
    (once, twice)
}

/// A clause of any length.
#[inline(always)]
fn any_of(lits: &[Lit], truth: &mut [Lanes]) {
    let (one_left, two_left) = once_and_twice(lits, |lit| !truth[(!lit).code()]);
    for &lit in lits {
        let is_last = !(two_left | truth[(!lit).code()]);
        truth[lit.code()] |= is_last;
    }
    truth[lits[0].code()] |= !one_left;
}

/// A clause, and for each two of its literals a clause that forbids them together.
#[inline(always)]
fn one_of(lits: &[Lit], truth: &mut [Lanes]) {
    let (one_left, two_left) = once_and_twice(lits, |lit| !truth[(!lit).code()]);
    let (one_true, two_true) = once_and_twice(lits, |lit| truth[lit.code()]);
    for &lit in lits {
        let (is_true, is_false) = (truth[lit.code()], truth[(!lit).code()]);
        truth[lit.code()] = is_true | !(two_left | is_false);
        truth[(!lit).code()] = is_false | one_true & !is_true;
    }
    for lit in [lits[0], !lits[0]] {
        truth[lit.code()] |= two_true | !one_left;
    }
}
