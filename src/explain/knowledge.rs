//! What is known about the cells at one point of an explanation, and how each fact came to be known.
//!
//! A filled cell strikes out the candidates that one clause forbids beside it: the other digits of
//! the cell, and the same digit elsewhere in its units. Nobody wants a step for each of those. They
//! are remembered as [`Cause`]s, and become reasons of the step that relies on them.

use std::collections::BTreeSet;

use itertools::{Either, Itertools};

use super::argument::Fact;
use super::residue::Residue;
use super::theory::{Constraint, Theory};
use crate::encode::{Bound, Origin};
use crate::grid::Candidates;
use crate::limits::{Budget, Reservation, bytes};
use crate::sat::{ClauseSink, FormulaSize, Lit};
use crate::solve::SolveError;

/// A variable's entries in the tables of what is known, and the heads of its lists.
const BYTES_PER_VARIABLE: u64 = 170;

/// Something that a step may rely on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Reason {
    Constraint(Constraint),
    /// A conclusion of the step at this place, from 0.
    Earlier {
        step: usize,
        lit: Lit,
    },
}

impl Reason {
    pub fn constraint(self) -> Option<Constraint> {
        match self {
            Self::Constraint(constraint) => Some(constraint),
            Self::Earlier { .. } => None,
        }
    }

    pub fn clauses<'a>(&'a self, theory: &'a Theory) -> impl Iterator<Item = &'a [Lit]> {
        match self {
            Self::Constraint(constraint) => Either::Left(theory.clauses(*constraint)),
            Self::Earlier { lit, .. } => Either::Right(std::iter::once(std::slice::from_ref(lit))),
        }
    }

    pub fn step(self) -> Option<usize> {
        match self {
            Self::Constraint(_) => None,
            Self::Earlier { step, .. } => Some(step),
        }
    }
}

/// One way to know a fact: from `source` at once, or from it through one more constraint.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cause {
    pub source: Reason,
    pub through: Option<Constraint>,
}

impl Cause {
    pub fn reasons(self) -> impl Iterator<Item = Reason> {
        std::iter::once(self.source).chain(self.through.map(Reason::Constraint))
    }
}

/// A cause that [`Knowledge::cover`] may pick, with the number of facts that it would add.
#[derive(Clone, Copy)]
struct PricedCause {
    cause: Cause,
    price: usize,
    facts: usize,
}

pub struct Knowledge<'a> {
    pub theory: &'a Theory,
    /// By variable. That of an auxiliary one follows from its own constraint and the known cells.
    values: Vec<Option<bool>>,
    /// By cell variable: every way to know its value.
    causes: Vec<Vec<Cause>>,
    /// By cell variable `a`: each clause `¬a ∨ ¬b`, as `¬b` and the constraint.
    strikes: Vec<Vec<(Lit, Constraint)>>,
    /// What is left of the admitted constraints.
    residue: Residue,
    /// For each step, the steps that it rests on, directly or not, and itself.
    ancestry: Vec<BTreeSet<usize>>,
    _reservation: Reservation,
}

impl<'a> Knowledge<'a> {
    /// What the admitted constraints say before the first step.
    pub fn new(
        theory: &'a Theory,
        admits: impl Fn(Constraint) -> bool,
        budget: &Budget,
    ) -> Result<Self, SolveError> {
        let count = theory.vars().count();
        let (variables, clauses) = (count as u64, theory.cnf().size().clauses);
        let for_each_variable = BYTES_PER_VARIABLE + bytes::vec::<u64>(2 * clauses / variables);
        let _reservation = budget.memory().reserve(variables * for_each_variable)?;
        let mut knowledge = Self {
            theory,
            values: vec![None; theory.cnf().variables()],
            causes: vec![Vec::new(); count],
            strikes: vec![Vec::new(); count],
            residue: Residue::default(),
            ancestry: Vec::new(),
            _reservation,
        };
        let mut clues = Vec::new();
        let admitted: Vec<_> = theory.constraints().filter(|&c| admits(c)).collect();
        for &constraint in &admitted {
            budget.check()?;
            for place in theory.places(constraint) {
                let is_denial = |lit: Lit| !lit.is_positive() && theory.is_about_cell(lit);
                match *theory.cnf().clause(place) {
                    [lit] if theory.is_clue(constraint) => clues.push((lit, constraint)),
                    [a, b] if is_denial(a) && is_denial(b) => {
                        knowledge.strikes[a.var().index()].push((b, constraint));
                        knowledge.strikes[b.var().index()].push((a, constraint));
                    }
                    _ => {}
                }
            }
        }
        // All clues come before any striking, so that two givens that clash are both known.
        for &(lit, clue) in &clues {
            knowledge.record(lit, Reason::Constraint(clue), None);
        }
        for (lit, clue) in clues {
            knowledge.strike_beside(lit, Reason::Constraint(clue));
        }
        // The residue only shrinks from here on.
        let mut size = FormulaSize {
            variables: theory.cnf().variables() as u64,
            ..FormulaSize::default()
        };
        for (_, place) in knowledge.unsatisfied(&admitted) {
            size.add(theory.cnf().clause(place));
        }
        let in_all = variables * for_each_variable + Residue::bytes_to_search(size);
        knowledge._reservation.grow_to(in_all)?;
        let residue = knowledge.residue_of(&admitted);
        knowledge.residue = residue.simplified(&mut knowledge.values, theory);
        Ok(knowledge)
    }

    /// Adds the conclusions of the next step.
    pub fn learn(&mut self, conclusions: &[Lit], reasons: &[Reason]) {
        let step = self.ancestry.len();
        let inherited = reasons
            .iter()
            .filter_map(|&reason| self.steps_behind(reason));
        let ancestry = inherited.flatten().copied().chain([step]).collect();
        self.ancestry.push(ancestry);
        for &lit in conclusions {
            self.record(lit, Reason::Earlier { step, lit }, None);
            self.strike_beside(lit, Reason::Earlier { step, lit });
        }
        self.residue = self.residue.simplified(&mut self.values, self.theory);
    }

    /// The steps that it takes to get from the puzzle to an earlier conclusion.
    pub fn steps_behind(&self, reason: Reason) -> Option<&BTreeSet<usize>> {
        reason.step().map(|step| &self.ancestry[step])
    }

    /// The last step, and those that it rests on.
    pub fn steps_behind_last(&self) -> Option<&BTreeSet<usize>> {
        self.ancestry.last()
    }

    /// `None` while the literal is open. One that is not about a cell always is.
    pub fn value(&self, lit: Lit) -> Option<bool> {
        let value = self.values[lit.var().index()].filter(|_| self.theory.is_about_cell(lit));
        value.map(|value| value == lit.is_positive())
    }

    /// The candidates of the cells that are not filled yet.
    pub fn candidates(&self) -> impl Iterator<Item = Lit> {
        let lits = self.theory.vars().lits();
        lits.filter(|&lit| self.theory.is_about_cell(lit) && self.value(lit).is_none())
    }

    /// Those of the candidates that are not possible.
    pub fn candidates_outside(&self, possible: &Candidates) -> Vec<Lit> {
        let is_outside = |&lit: &Lit| {
            let fact = self.theory.fact(lit);
            fact.is_some_and(|fact| !possible.contains(fact.cell, fact.digit))
        };
        self.candidates().filter(is_outside).collect()
    }

    /// For an "at least one": the choices that are still open.
    pub fn choices(&self, constraint: Constraint) -> Option<Vec<Fact>> {
        (self.theory.origin(constraint).bound() == Some(Bound::AtLeastOne)).then(|| {
            let lits = self.theory.clauses(constraint).flatten().copied();
            let open = lits.filter(|&lit| self.value(lit) != Some(false));
            open.filter_map(|lit| self.theory.fact(lit)).collect()
        })
    }

    /// The candidates that a true literal strikes out, negated, each with the constraint that does.
    pub fn strikes(&self, lit: Lit) -> &[(Lit, Constraint)] {
        let strikes = self.strikes.get(lit.var().index());
        strikes
            .filter(|_| lit.is_positive())
            .map_or(&[], Vec::as_slice)
    }

    /// What is left of the whole formula. A rule's auxiliary variables have been propagated.
    pub fn residue(&self) -> &Residue {
        &self.residue
    }

    /// What is left of some constraints, with all their auxiliary variables.
    pub fn residue_of(&self, constraints: &[Constraint]) -> Residue {
        let mut residue = Residue::empty(self.theory);
        for (owner, place) in self.unsatisfied(constraints) {
            let lits = self.theory.cnf().clause(place).iter().copied();
            residue.add(owner, lits.filter(|&lit| self.value(lit).is_none()));
        }
        residue
    }

    /// Causes for all that is known and bears on `constraints`, and their price in all.
    pub fn support(
        &self,
        constraints: &[Constraint],
        price: impl Fn(Cause) -> usize,
    ) -> (Vec<Cause>, usize) {
        let clauses = self.unsatisfied(constraints);
        let lits = clauses.flat_map(|(_, place)| self.theory.cnf().clause(place));
        self.cover(
            lits.copied().filter(|&lit| self.value(lit).is_some()),
            price,
        )
    }

    /// Whether these reasons alone, which are sorted, rule a candidate out.
    pub fn is_struck_by(&self, candidate: Lit, core: &[Reason]) -> bool {
        let is_cited = |cause: &Cause| cause.reasons().all(|r| core.binary_search(&r).is_ok());
        self.value(candidate) == Some(false)
            && self.causes[candidate.var().index()].iter().any(is_cited)
    }

    /// Causes for the values of some literals, and their price in all. One cause often covers
    /// several facts, so they are picked greedily, by the price for each fact.
    pub fn cover(
        &self,
        known: impl Iterator<Item = Lit>,
        price: impl Fn(Cause) -> usize,
    ) -> (Vec<Cause>, usize) {
        let variables = known.map(|lit| lit.var().index());
        let mut uncovered = variables.sorted_unstable().dedup().collect_vec();
        let causes = uncovered.iter().flat_map(|&var| &self.causes[var]);
        let counted = causes.copied().sorted_unstable().dedup_with_count();
        let offer = |(facts, cause)| PricedCause {
            cause,
            price: price(cause),
            facts,
        };
        let mut offers = counted.map(offer).collect_vec();
        let (mut chosen, mut total) = (Vec::new(), 0);
        let by_value =
            |a: &&PricedCause, b: &&PricedCause| (a.price * b.facts).cmp(&(b.price * a.facts));
        while let Some(&best) = offers.iter().min_by(by_value) {
            let covered = uncovered.extract_if(.., |var| self.causes[*var].contains(&best.cause));
            for cause in covered.flat_map(|var| &self.causes[var]) {
                let place = offers.partition_point(|offer| offer.cause < *cause);
                offers[place].facts -= 1;
            }
            offers.retain(|offer| offer.facts > 0);
            chosen.push(best.cause);
            total += best.price;
        }
        (chosen, total)
    }

    /// The fact that a reason states, if it is a given or an earlier conclusion.
    pub fn stated_by(&self, reason: Reason) -> Option<Lit> {
        match reason {
            Reason::Earlier { lit, .. } => Some(lit),
            Reason::Constraint(constraint) => match self.theory.origin(constraint) {
                Origin::Given { cell, digit } => self.theory.vars().lit(cell, digit),
                _ => None,
            },
        }
    }

    /// A fact that contradicts what is known is not recorded. Its clause stays, with no literal left.
    fn record(&mut self, lit: Lit, source: Reason, through: Option<Constraint>) {
        if self.value(lit) != Some(false) {
            self.values[lit.var().index()] = Some(lit.is_positive());
            self.causes[lit.var().index()].push(Cause { source, through });
        }
    }

    fn strike_beside(&mut self, lit: Lit, source: Reason) {
        for (struck, constraint) in self.strikes(lit).to_vec() {
            self.record(struck, source, Some(constraint));
        }
    }

    fn holds(&self, clause: &[Lit]) -> bool {
        clause.iter().any(|&lit| self.value(lit) == Some(true))
    }

    fn unsatisfied(&self, owners: &[Constraint]) -> impl Iterator<Item = (Constraint, usize)> {
        let places = |&owner| self.theory.places(owner).map(move |place| (owner, place));
        let clauses = owners.iter().flat_map(places);
        clauses.filter(|&(_, place)| !self.holds(self.theory.cnf().clause(place)))
    }
}
