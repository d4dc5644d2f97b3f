//! Short refutations: unit propagation that takes the cheapest consequence first.
//!
//! Ordinary propagation finds some conflict, by whatever way comes first. An explanation wants a
//! short way. So, as in Dijkstra's algorithm, each literal has a cost, and the cheapest is made
//! true next. The cost is the number of constraints behind it, not counting the "at most one" of
//! cells and units, which people take for granted: a single costs 1, a pair or an X-wing 2.

use std::collections::{BTreeSet, VecDeque};

use itertools::Itertools;

use super::occurrences::{Occurrences, Scope};
use super::residue::Residue;
use super::theory::{Constraint, Theory};
use crate::sat::Lit;

/// How far a search for a conflict goes.
#[derive(Debug, Clone, Copy)]
pub struct Reach {
    pub scope: Scope,
    /// The highest cost.
    pub limit: usize,
    /// Whether it may try both literals of one clause that the assumption has cut down to two.
    pub may_split: bool,
}

impl Reach {
    /// All of unit propagation.
    pub const FULL: Self = Self {
        scope: Scope::All,
        limit: usize::MAX,
        may_split: false,
    };
}

/// A way from an assumption to a conflict.
#[derive(Debug)]
pub struct Chain {
    pub cost: usize,
    /// Each literal on the way, in order, with the clause of the residue that forced it.
    pub links: Vec<(Lit, usize)>,
    /// The clause at the end.
    pub last: usize,
    /// After a split, the clauses that refute the other literal.
    other_case: Vec<usize>,
}

impl Chain {
    pub fn is_split(&self) -> bool {
        !self.other_case.is_empty()
    }

    pub fn clauses(&self) -> impl Iterator<Item = usize> {
        let clauses = self.links.iter().map(|&(_, clause)| clause);
        clauses.chain([self.last]).chain(self.other_case.clone())
    }
}

/// The constraints that count towards a cost, as a stretch of [`Chains::bases`].
#[derive(Debug, Clone, Copy, Default)]
struct Basis {
    start: usize,
    cost: usize,
}

/// A clause with one literal left, or with none.
struct Offer {
    clause: usize,
    lit: Option<Lit>,
    basis: Basis,
}

/// A true literal, and how it came to be so.
#[derive(Clone, Copy)]
struct Implied {
    lit: Lit,
    /// An assumption has none.
    clause: Option<usize>,
    basis: Basis,
}

/// The literals that a search made true, in any of its cases, as a Bloom filter.
#[derive(Clone, Default)]
pub struct TrailFilter([u64; 32]);

impl TrailFilter {
    /// Fibonacci hashing, to a word and a bit in it.
    fn place(lit: Lit) -> (usize, u64) {
        let hash = (lit.code() as u32).wrapping_mul(0x9e37_79b9) >> 21;
        (hash as usize / 64, 1 << (hash % 64))
    }

    fn insert(&mut self, lit: Lit) {
        let (word, bit) = Self::place(lit);
        self.0[word] |= bit;
    }

    pub fn may_have(&self, lit: Lit) -> bool {
        let (word, bit) = Self::place(lit);
        self.0[word] & bit != 0
    }
}

pub struct Chains<'a> {
    theory: &'a Theory,
    pub residue: &'a Residue,
    pub occurrences: &'a Occurrences,
    /// By literal: its place on the trail, if it is true.
    times: Vec<Option<u32>>,
    trail: Vec<Implied>,
    bases: Vec<Constraint>,
    /// By constraint: whether it is in the basis that is being put together.
    is_in_basis: Vec<bool>,
    /// By cost, in order of arrival.
    offers: Vec<VecDeque<Offer>>,
    /// The longer clauses that were seen with two literals left.
    narrowed: Vec<usize>,
    reach: Reach,
    /// What the last search made true.
    pub trail_filter: TrailFilter,
    /// Whether the last search left out a consequence that cost too much.
    pub has_met_limit: bool,
}

impl<'a> Chains<'a> {
    pub fn new(theory: &'a Theory, residue: &'a Residue, occurrences: &'a Occurrences) -> Self {
        Self {
            theory,
            residue,
            occurrences,
            times: vec![None; 2 * residue.cnf.variables()],
            trail: Vec::new(),
            bases: Vec::new(),
            is_in_basis: vec![false; theory.constraints().len()],
            offers: Vec::new(),
            narrowed: Vec::new(),
            reach: Reach::FULL,
            trail_filter: TrailFilter::default(),
            has_met_limit: false,
        }
    }

    /// The cheapest conflict under an assumption about an open cell, if there is one within reach.
    pub fn refute(&mut self, assumption: Option<Lit>, reach: Reach) -> Option<Chain> {
        self.reach = reach;
        (self.trail_filter, self.has_met_limit) = (TrailFilter::default(), false);
        self.bases.clear();
        self.narrowed.clear();
        if let Some(lit) = assumption {
            self.settle(lit, None, Basis::default());
        }
        if reach.scope == Scope::All {
            for &clause in self.occurrences.short_clauses() {
                self.visit(clause, Basis::default());
            }
        }
        let mut chain = self.propagate(0).map(|end| self.trace(&end));
        if chain.is_none() {
            self.reach.may_split = false;
            let narrowed = self.narrowed.len();
            chain = (0..narrowed).find_map(|place| self.split(self.narrowed[place]));
        }
        self.undo(0);
        chain
    }

    /// Refutes both literals that are left of the clause. The cost is that of both cases together.
    fn split(&mut self, clause: usize) -> Option<Chain> {
        let lits = self.residue.cnf.clause(clause).iter().copied();
        let cases: [Lit; 2] = lits.filter(|&lit| !self.is_true(!lit)).collect_array()?;
        if cases.iter().any(|&lit| self.is_true(lit)) {
            return None;
        }
        let (mut basis, start) = (self.basis_of(clause)?, self.trail.len());
        let mut refute = |lit| {
            self.settle(lit, Some(clause), basis);
            let end = self.propagate(start);
            let chain = end.as_ref().map(|end| self.trace(end));
            self.undo(start);
            basis = end?.basis;
            chain
        };
        let other_case = refute(cases[0])?.clauses().collect();
        Some(Chain {
            other_case,
            ..refute(cases[1])?
        })
    }

    /// Draws the consequences of the trail from place `next` on, up to the cheapest conflict.
    fn propagate(&mut self, mut next: usize) -> Option<Offer> {
        loop {
            while let Some(&implied) = self.trail.get(next) {
                self.follow(implied);
                next += 1;
            }
            let offer = self.offers.iter_mut().find_map(VecDeque::pop_front)?;
            match offer.lit {
                None => return Some(offer),
                // If it has become false, its clause is on offer again, as a conflict.
                Some(lit) if self.is_true(lit) || self.is_true(!lit) => {}
                Some(lit) => self.settle(lit, Some(offer.clause), offer.basis),
            }
        }
    }

    /// Looks at the clauses that a true literal has made shorter.
    fn follow(&mut self, Implied { lit, basis, .. }: Implied) {
        for found in self.occurrences.of(!lit, self.reach.scope) {
            let clause = found.clause as usize;
            if self.is_true(found.other) {
                continue;
            }
            // Most clauses are binary and add nothing to the cost, so they are not even read.
            let is_paid = || {
                let owner = self.residue.owners[clause];
                found.is_exclusion || self.bases[basis.start..][..basis.cost].contains(&owner)
            };
            match found.is_binary && !self.is_true(!found.other) && is_paid() {
                true => self.settle(found.other, Some(clause), basis),
                false => self.visit(clause, basis),
            }
        }
    }

    /// Applies the unit rule to a clause. What costs more than `current` has to wait its turn.
    fn visit(&mut self, clause: usize, current: Basis) {
        let lits = self.residue.cnf.clause(clause).iter().copied();
        let mut left = lits.filter(|&lit| !self.is_true(!lit));
        let lit = left.next();
        if left.next().is_some() {
            let is_case = self.reach.may_split && left.next().is_none();
            if is_case && !self.narrowed.contains(&clause) {
                self.narrowed.push(clause);
            }
            return;
        }
        if lit.is_some_and(|lit| self.is_true(lit)) {
            return;
        }
        let Some(basis) = self.basis_of(clause) else {
            return;
        };
        if self.offers.len() <= basis.cost {
            self.offers.resize_with(basis.cost + 1, VecDeque::new);
        }
        match lit {
            Some(lit) if basis.cost == current.cost => self.settle(lit, Some(clause), basis),
            Some(_) => self.offers[basis.cost].push_back(Offer { clause, lit, basis }),
            // A conflict goes before all consequences of its cost, but after earlier conflicts.
            None => {
                let offers = &mut self.offers[basis.cost];
                let place = offers.partition_point(|offer| offer.lit.is_none());
                offers.insert(place, Offer { clause, lit, basis });
            }
        }
    }

    /// The clause's own constraint and all that its false literals rest on, if that is within the
    /// limit.
    fn basis_of(&mut self, clause: usize) -> Option<Basis> {
        let (start, owner) = (self.bases.len(), self.residue.owners[clause]);
        if !self.theory.is_exclusion(owner) {
            self.include(owner);
        }
        let mut previous = None;
        for &lit in self.residue.cnf.clause(clause) {
            let Some(time) = self.time(!lit) else {
                continue;
            };
            let Basis { start, cost } = self.trail[time].basis;
            if previous.replace((start, cost)) != Some((start, cost)) {
                (start..start + cost).for_each(|place| self.include(self.bases[place]));
            }
        }
        for constraint in &self.bases[start..] {
            self.is_in_basis[constraint.index()] = false;
        }
        let cost = self.bases.len() - start;
        self.has_met_limit |= cost > self.reach.limit;
        (cost <= self.reach.limit).then_some(Basis { start, cost })
    }

    fn include(&mut self, constraint: Constraint) {
        if !std::mem::replace(&mut self.is_in_basis[constraint.index()], true) {
            self.bases.push(constraint);
        }
    }

    fn settle(&mut self, lit: Lit, clause: Option<usize>, basis: Basis) {
        self.times[lit.code()] = Some(self.trail.len() as u32);
        self.trail_filter.insert(lit);
        self.trail.push(Implied { lit, clause, basis });
    }

    fn undo(&mut self, start: usize) {
        self.offers.iter_mut().for_each(VecDeque::clear);
        for implied in self.trail.drain(start..) {
            self.times[implied.lit.code()] = None;
        }
    }

    fn time(&self, lit: Lit) -> Option<usize> {
        self.times[lit.code()].map(|time| time as usize)
    }

    fn is_true(&self, lit: Lit) -> bool {
        self.times[lit.code()].is_some()
    }

    fn trace(&self, end: &Offer) -> Chain {
        let (mut times, mut unread) = (BTreeSet::new(), vec![(end.clause, self.trail.len())]);
        while let Some((clause, used_at)) = unread.pop() {
            let lits = self.residue.cnf.clause(clause).iter();
            for time in lits.filter_map(|&lit| self.time(!lit)) {
                if time < used_at && times.insert(time) {
                    unread.extend(self.trail[time].clause.map(|clause| (clause, time)));
                }
            }
        }
        let implied = times.into_iter().map(|time| self.trail[time]);
        let links = implied.filter_map(|implied| Some((implied.lit, implied.clause?)));
        Chain {
            cost: end.basis.cost,
            links: links.collect(),
            last: end.clause,
            other_case: Vec::new(),
        }
    }
}

/// The cheapest conflict that all of unit propagation finds in a residue, under an assumption.
pub fn refutation(theory: &Theory, residue: &Residue, assumption: Option<Lit>) -> Option<Chain> {
    let occurrences = Occurrences::new(theory, residue);
    Chains::new(theory, residue, &occurrences).refute(assumption, Reach::FULL)
}
