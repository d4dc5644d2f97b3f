//! Guesses in a fixed order, for a formula with many models. Different guesses then often leave the
//! same formula, which a fingerprint shows.
//!
//! Every long clause has a width: the number of its literals that are not false, or 0 once it is
//! satisfied. At a width of 1 it forces its last literal. That is more work than watching two
//! literals, but it tells which clauses are short and which are satisfied.

use std::sync::Arc;

use super::fingerprints::Fingerprint;
use super::index::Index;
use super::state::{Guess, SearchState};
use crate::sat::{Lit, Model, Var};

/// A choice with one more open literal is put off by this many places.
const BRANCH: usize = 10;

pub struct InOrder {
    index: Arc<Index>,
    is_true: Vec<bool>,
    widths: Vec<u32>,
    /// The true literals, oldest first.
    trail: Vec<Lit>,
    /// Each change of a width, as the clause and its width before.
    changes: Vec<(u32, u32)>,
    now: TrailMark,
}

/// A state to come back to.
#[derive(Clone, Copy, Default)]
pub struct TrailMark {
    /// How much of the trail and of the changes is in use.
    assigned: usize,
    changed: usize,
    /// How many of the first choices and of the first variables are known to be settled.
    choices_made: usize,
    variables_set: usize,
    pub fingerprint: Fingerprint,
}

impl InOrder {
    #[inline]
    pub fn is_open(&self, var: Var) -> bool {
        !self.is_true[var.lit(true).code()] && !self.is_true[var.lit(false).code()]
    }

    /// The open literals of a clause that is a choice, and is short and early. Empty if every
    /// choice is made.
    #[inline]
    pub fn next_choice(&mut self) -> impl Iterator<Item = Lit> + Clone {
        let widths = &self.widths[..self.index.delays.len()];
        let made = widths[self.now.choices_made..]
            .iter()
            .take_while(|&&width| width == 0);
        self.now.choices_made += made.count();
        let (mut best, mut least) = (None, usize::MAX);
        let choices = widths.iter().zip(&self.index.delays).enumerate();
        for (place, (&width, &delay)) in choices.skip(self.now.choices_made) {
            if delay + 2 * BRANCH >= least {
                break;
            }
            let cost = delay + BRANCH * width as usize;
            if width > 0 && cost < least {
                (best, least) = (Some(place), cost);
            }
        }
        let lits = best.map_or(&[][..], |best| self.index.long.clause(best));
        lits.iter().copied().filter(|lit| self.is_open(lit.var()))
    }

    /// An open variable, and a projected one if there is any.
    #[inline]
    pub fn next_variable(&mut self) -> Option<Var> {
        let rest = &self.index.order[self.now.variables_set..];
        let place = rest.iter().position(|&var| self.is_open(var))?;
        self.now.variables_set += place;
        Some(rest[place])
    }
}

impl SearchState for InOrder {
    type Mark = TrailMark;

    const ROUND: u64 = 256;
    const RESTARTS: bool = false;

    fn new(index: &Arc<Index>) -> Self {
        Self {
            index: Arc::clone(index),
            is_true: vec![false; 2 * index.variables()],
            widths: index.long.clauses().map(|c| c.len() as u32).collect(),
            // At a conflict, a literal and its negation may both be on it.
            trail: vec![Var::from_index(0).positive(); 2 * index.variables() + 1],
            changes: vec![(0, 0); index.long.size().literals as usize + 1],
            // A fingerprint of 0 would match the empty slots of the cache.
            now: TrailMark {
                fingerprint: !0,
                ..TrailMark::default()
            },
        }
    }

    #[inline]
    fn mark(&self) -> TrailMark {
        self.now
    }

    #[inline]
    fn trail(&self) -> &[Lit] {
        &self.trail[..self.now.assigned]
    }

    #[inline]
    fn next_guess(&mut self, target: &Model) -> Option<Guess> {
        let (mut best, mut width) = (None, 0);
        for lit in self.next_choice() {
            if best.is_none() || target.holds(lit) {
                best = Some(lit);
            }
            width += 1;
        }
        best.map(|lit| Guess { lit, width })
            .or_else(|| Some(Guess::either(self.next_variable()?, target)))
    }

    fn assign(&mut self, lit: Lit) -> bool {
        let (index, tables) = (&*self.index, self.index.fingerprints());
        let (is_true, widths) = (&mut self.is_true[..], &mut self.widths[..]);
        let (trail, changes) = (&mut self.trail[..], &mut self.changes[..]);
        let mut now = self.now;
        let mut next = now.assigned;
        // Whether a literal is new is hard to predict, so it is queued without a branch.
        let enqueue = |lit: Lit, is_true: &mut [bool], trail: &mut [Lit], end: &mut usize| {
            trail[*end] = lit;
            *end += usize::from(!std::mem::replace(&mut is_true[lit.code()], true));
            !is_true[(!lit).code()]
        };
        let mut holds = enqueue(lit, is_true, trail, &mut now.assigned);
        while holds && next < now.assigned {
            let lit = trail[next];
            next += 1;
            now.fingerprint ^= tables.variable_keys[lit.var().index()];
            for &other in index.implied.get(lit.code()) {
                holds &= enqueue(other, is_true, trail, &mut now.assigned);
            }
            for &clause in tables.occurrences.get(lit.code()) {
                let width = std::mem::take(&mut widths[clause as usize]);
                changes[now.changed] = (clause, width);
                now.changed += usize::from(width > 0);
                now.fingerprint ^= tables.clause_keys[clause as usize] * u128::from(width > 0);
            }
            for &clause in tables.occurrences.get((!lit).code()) {
                let width = widths[clause as usize];
                widths[clause as usize] = width.saturating_sub(1);
                changes[now.changed] = (clause, width);
                now.changed += usize::from(width > 0);
                if width == 2 {
                    let lits = index.long.clause(clause as usize);
                    let last = lits.iter().find(|&&lit| !is_true[(!lit).code()]);
                    holds &= last.is_some_and(|&l| enqueue(l, is_true, trail, &mut now.assigned));
                }
            }
        }
        self.now = now;
        holds
    }

    fn undo(&mut self, mark: TrailMark) {
        let changes = &self.changes[mark.changed..self.now.changed];
        for &(clause, width) in changes.iter().rev() {
            self.widths[clause as usize] = width;
        }
        for lit in &self.trail[mark.assigned..self.now.assigned] {
            self.is_true[lit.code()] = false;
        }
        self.now = mark;
    }
}
