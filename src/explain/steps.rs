//! The way from the givens towards the solution, one deduction at a time.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::argument::Step;
use super::justify::{self, Deduction};
use super::knowledge::{Cause, Knowledge, Reason};
use super::misses::Misses;
use super::search::{self, Lead};
use super::selectors::SolverFactory;
use super::shape::Shape;
use super::sums::{self, ShortTotal};
use super::theory::Theory;
use crate::encode::Origin;
use crate::grid::{Candidates, Cell};
use crate::puzzle::Rating;
use crate::sat::Lit;
use crate::solve::SolveError;

/// The reader's effort for a reason in the cell itself, and for one elsewhere in a unit or rule.
const PRICE_IN_THE_CELL: usize = 1;
const PRICE_ELSEWHERE: usize = 8;

/// Up to this product of candidates and clauses, each step gets a whole search.
const SEARCHED_AT_EACH_STEP: usize = 400_000;

/// Deduces, on a board that has a solution.
pub struct Walk<'a> {
    knowledge: Knowledge<'a>,
    factory: &'a SolverFactory,
    /// The cell to reach, if the rest of the board does not matter.
    target: Option<Cell>,
    totals: Vec<ShortTotal>,
    steps: Vec<Step>,
    /// The highest rating of a step by supposing so far.
    hardest: Rating,
    /// The leads of the last search that were not taken.
    spare: Vec<Lead>,
    misses: Misses,
}

impl<'a> Walk<'a> {
    pub fn new(
        theory: &'a Theory,
        target: Option<Cell>,
        factory: &'a SolverFactory,
    ) -> Result<Self, SolveError> {
        Ok(Self {
            knowledge: Knowledge::new(theory, |_| true, &factory.budget)?,
            factory,
            target,
            totals: sums::short_totals(theory.puzzle()),
            steps: Vec::new(),
            hardest: Rating::MIN,
            spare: Vec::new(),
            misses: Misses::new(&factory.budget),
        })
    }

    /// Takes the easiest step, or returns `None` when nothing more is forced. `possible` gives the
    /// digits that each cell holds in some solution. It is asked only when the singles have run out.
    pub fn advance<'p>(
        &mut self,
        possible: impl FnOnce() -> Result<&'p Candidates, SolveError>,
    ) -> Result<Option<&Step>, SolveError> {
        self.factory.budget.check()?;
        let found = match self.easiest_forced() {
            Some(lead) => Some(self.justified(&lead)?),
            None => self.harder(possible()?)?,
        };
        let Some(found) = found else { return Ok(None) };
        let theory = self.knowledge.theory;
        let facts = found.conclusions.iter().filter_map(|&lit| theory.fact(lit));
        let facts = facts.collect_vec();
        self.steps.push(Step {
            technique: Shape::new(&found.argument.rules, facts[0], theory).technique(),
            conclusions: facts.into_iter().sorted().collect(),
            argument: found.argument,
            digits: theory.puzzle().layout().digits(),
        });
        self.knowledge.learn(&found.conclusions, &found.core);
        Ok(self.steps.last())
    }

    /// Takes steps up to one that is the goal, or until there is none. False if the time ran out.
    pub fn until<'p>(
        &mut self,
        is_goal: impl Fn(&Step) -> bool,
        possible: impl Fn() -> Result<&'p Candidates, SolveError>,
    ) -> Result<bool, SolveError> {
        loop {
            match self.advance(&possible) {
                Ok(Some(step)) if !is_goal(step) => {}
                Ok(_) => return Ok(true),
                Err(error) if error.is_timeout() => return Ok(false),
                Err(error) => return Err(error),
            }
        }
    }

    pub fn into_steps(self) -> Vec<Step> {
        self.steps
    }

    /// The last step and those that it rests on, numbered anew.
    pub fn into_steps_behind_last(self) -> Vec<Step> {
        let kept = self.knowledge.steps_behind_last().cloned();
        let kept: BTreeSet<usize> = kept.unwrap_or_default();
        let mut steps = kept.iter().map(|&k| self.steps[k].clone()).collect_vec();
        let known = steps.iter_mut().flat_map(|step| &mut step.argument.known);
        for step in known.filter_map(|known| known.step.as_mut()) {
            *step = kept.range(..*step).count();
        }
        steps
    }

    /// A digit to place comes before a candidate to rule out, and a single before a variant rule.
    fn easiest_forced(&self) -> Option<Lead> {
        let theory = self.knowledge.theory;
        let leads = search::forced(&self.knowledge).min_set_by_key(|lead| {
            let is_target = theory.fact(lead.conclusion).map(|fact| fact.cell) == self.target;
            let places = lead.conclusion.is_positive();
            let by_rule = theory.origin(lead.constraints[0]).bound().is_none();
            (!places, !(places && is_target), by_rule)
        });
        let leads = leads.into_iter().unique_by(|lead| lead.constraints[0]);
        leads.min_by_key(|lead| {
            self.knowledge
                .support(&lead.constraints, |c| self.price(c))
                .1
        })
    }

    fn justified(&self, lead: &Lead) -> Result<Deduction, SolveError> {
        let (knowledge, factory, main) = (&self.knowledge, self.factory, &lead.constraints);
        let conclusions = justify::conclusions(lead, knowledge, factory)?;
        let (support, _) = knowledge.support(main, |cause| self.price(cause));
        let core = justify::reasons(&conclusions, main, &support, knowledge, factory)?;
        let argument = justify::argument(&core, main, Some(!lead.conclusion), knowledge);
        Ok(Deduction {
            conclusions,
            core,
            argument,
        })
    }

    fn harder(&mut self, possible: &Candidates) -> Result<Option<Deduction>, SolveError> {
        let wrong = self.knowledge.candidates_outside(possible);
        if wrong.is_empty() {
            return Ok(None);
        }
        let deduce = |total: &ShortTotal| total.deduce(&self.knowledge, |c| self.price(c));
        if let Some(found) = self.totals.iter().find_map(deduce) {
            return Ok(Some(found));
        }
        let Some(mut lead) = self.by_supposing(&wrong)? else {
            return Ok(None);
        };
        self.hardest = self.hardest.max(lead.rating);
        let (supposed, knowledge) = (Some(!lead.conclusion), &self.knowledge);
        if !lead.is_minimal {
            lead.constraints =
                search::minimal(&lead.constraints, supposed, knowledge, self.factory)?;
        }
        self.justified(&lead).map(Some)
    }

    /// The easiest lead. On a large formula, a whole search for each step would take too long, so
    /// there a spare lead will do if it is no harder than an earlier step, and no pair is easier.
    fn by_supposing(&mut self, wrong: &[Lit]) -> Result<Option<Lead>, SolveError> {
        let (knowledge, misses, factory) = (&self.knowledge, &mut self.misses, self.factory);
        let is_open = |lead: &Lead| knowledge.value(lead.conclusion).is_none();
        (self.spare).retain(|lead| is_open(lead) && lead.rating <= self.hardest);
        let effort = wrong.len() * knowledge.residue().owners.len();
        if self.spare.is_empty() || effort <= SEARCHED_AT_EACH_STEP {
            self.spare = search::by_supposing(knowledge, wrong, Rating::MIN, misses, factory)?;
        } else {
            (self.spare).extend(search::by_pairs(knowledge, wrong, misses, &factory.budget)?);
        }
        let ease = |lead: &Lead| (lead.rating, lead.constraints.len());
        let easiest = self.spare.iter().position_min_by_key(ease);
        Ok(easiest.map(|place| self.spare.remove(place)))
    }

    /// How much a cause adds to the reader's work. On the way to one cell, that includes the steps
    /// that must be read to believe it.
    fn price(&self, cause: Cause) -> usize {
        let through = cause.through.map(|by| self.knowledge.theory.origin(by));
        let own = match (cause.source, through) {
            (Reason::Constraint(_), None) | (_, Some(Origin::Cell { .. })) => PRICE_IN_THE_CELL,
            _ => PRICE_ELSEWHERE,
        };
        let behind = self.target.and(self.knowledge.steps_behind(cause.source));
        own + behind.map_or(0, BTreeSet::len) * PRICE_ELSEWHERE * PRICE_ELSEWHERE
    }
}
