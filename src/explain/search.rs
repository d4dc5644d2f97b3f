//! Finds the easiest thing to deduce next. What is found here is only a lead: `justify` has the
//! solver prove it and strip it down.
//!
//! The ways to find one, each tried only when those before it fail:
//!
//! 1. a clause with one literal left, which is a single or the work of a variant rule;
//! 2. a step of `sums`, which needs no lead;
//! 3. a candidate from which propagation reaches a conflict, by the core with the lowest rating;
//! 4. the best of a few cores from the solver, for the candidates of `lookahead`.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::argument::Cited;
use super::chain::{Chain, Chains, Reach};
use super::knowledge::Knowledge;
use super::lookahead::{self, RankedCandidate};
use super::misses::Misses;
use super::occurrences::{Occurrences, Scope};
use super::parts::Parts;
use super::residue::Residue;
use super::selectors::{Selectors, SolverFactory, unconfirmed};
use super::shape::{Shape, unit_of};
use super::shortlist::{is_large, shortlist};
use super::theory::Constraint;
use crate::limits::Budget;
use crate::puzzle::Rating;
use crate::sat::Lit;
use crate::solve::SolveError;

/// One try of every candidate: the lowest rating that it can find, in tenths, the clauses that it
/// uses, and the costs of the chains that are new to it.
struct Pass(u8, Scope, RangeInclusive<usize>);

/// The lowest rating first. The cheap chains of all clauses can only be those of variant rules.
const PASSES: [Pass; 24] = [
    Pass(26, Scope::OneDigit, 1..=1),
    Pass(28, Scope::All, 1..=1),
    Pass(30, Scope::Cells, 2..=2),
    Pass(32, Scope::OneDigit, 2..=2),
    Pass(34, Scope::Places, 2..=2),
    Pass(36, Scope::Cells, 3..=3),
    Pass(38, Scope::OneDigit, 3..=3),
    Pass(40, Scope::Places, 3..=3),
    Pass(43, Scope::All, 2..=2),
    Pass(50, Scope::Cells, 4..=4),
    Pass(52, Scope::OneDigit, 4..=4),
    Pass(54, Scope::Places, 4..=4),
    Pass(57, Scope::All, 3..=3),
    Pass(64, Scope::Cells, 5..=5),
    Pass(71, Scope::Links, 1..=3),
    Pass(71, Scope::Links, 4..=4),
    Pass(72, Scope::All, 4..=4),
    Pass(73, Scope::Links, 5..=6),
    Pass(74, Scope::Links, 7..=usize::MAX),
    Pass(83, Scope::All, 1..=4),
    Pass(84, Scope::All, 5..=6),
    Pass(87, Scope::All, 7..=8),
    Pass(89, Scope::All, 9..=12),
    Pass(91, Scope::All, 13..=usize::MAX),
];

/// The lowest rating of a chain that needs all clauses of cells and units.
const FORCING_NET: Rating = Rating::from_tenths(83);
/// The highest rating of a pair. The passes up to it take no time, even on a large board.
const PAIRS: Rating = Rating::from_tenths(34);
/// What a variant rule forces with nothing supposed.
const ONE_RULE: Rating = Rating::from_tenths(23);
/// How many tenths harder a core is if it has several cases and no name.
const FOR_CASES: u8 = 10;

/// How many candidates the solver refutes for one step.
const CORES_SAMPLED: usize = 8;

/// A literal that follows from what is known, and constraints that suffice to show it.
#[derive(Debug)]
pub struct Lead {
    pub conclusion: Lit,
    pub constraints: Vec<Constraint>,
    pub rating: Rating,
    /// Whether the constraints are known to be minimal, given what was known when it was found.
    pub is_minimal: bool,
}

impl Lead {
    /// With the rating of its shape, and whether that has a name.
    fn new(conclusion: Lit, constraints: Vec<Constraint>, knowledge: &Knowledge) -> (Self, bool) {
        let theory = knowledge.theory;
        let cite = |&constraint: &Constraint| Cited {
            left: knowledge.choices(constraint),
            ..Cited::plain(theory.origin(constraint))
        };
        let core = constraints.iter().map(cite).collect_vec();
        let target = theory.fact(conclusion).expect("a lead is about a cell");
        let shape = Shape::new(&core, target, theory);
        let technique = shape.technique();
        let lead = Self {
            conclusion,
            constraints,
            rating: shape.rating(technique),
            is_minimal: false,
        };
        (lead, technique.is_some())
    }
}

/// What one clause forces: the singles, and the work of variant rules.
pub fn forced(knowledge: &Knowledge) -> impl Iterator<Item = Lead> {
    let (theory, residue) = (knowledge.theory, knowledge.residue());
    let clauses = residue.cnf.clauses().zip(&residue.owners);
    clauses.filter_map(move |(clause, &owner)| match *clause {
        [lit] if theory.is_about_cell(lit) => {
            let (lead, is_single) = Lead::new(lit, vec![owner], knowledge);
            let rating = if is_single { lead.rating } else { ONE_RULE };
            Some(Lead { rating, ..lead })
        }
        _ => None,
    })
}

/// Some leads once nothing is [`forced`], the easiest first. `wrong` are the open candidates that
/// no solution has. The search ends with the easiest there is, or at one that is rated `enough`.
pub fn by_supposing(
    knowledge: &Knowledge,
    wrong: &[Lit],
    enough: Rating,
    misses: &mut Misses,
    factory: &SolverFactory,
) -> Result<Vec<Lead>, SolveError> {
    let has_rules = knowledge.theory.has_variant_rules();
    let is_useful = |pass: &Pass| has_rules || pass.1 != Scope::All || pass.floor() >= FORCING_NET;
    let leads = by_chains(knowledge, wrong, is_useful, enough, misses, &factory.budget)?;
    match leads.is_empty() {
        true => Ok(Vec::from_iter(by_solver(knowledge, wrong, factory)?)),
        false => Ok(leads),
    }
}

/// The same, if it looks no further than pairs.
pub fn by_pairs(
    knowledge: &Knowledge,
    wrong: &[Lit],
    misses: &mut Misses,
    budget: &Budget,
) -> Result<Vec<Lead>, SolveError> {
    let is_quick = |pass: &Pass| pass.1 != Scope::All && pass.floor() <= PAIRS;
    by_chains(knowledge, wrong, is_quick, Rating::MIN, misses, budget)
}

impl Pass {
    fn floor(&self) -> Rating {
        Rating::from_tenths(self.0)
    }

    /// Propagation alone misses three cells with the same three candidates, and the like.
    fn reach(&self) -> Reach {
        let (scope, limit) = (self.1, *self.2.end());
        Reach {
            scope,
            limit,
            may_split: limit > 2 && !matches!(scope, Scope::Links | Scope::All),
        }
    }
}

fn by_chains(
    knowledge: &Knowledge,
    wrong: &[Lit],
    is_wanted: impl Fn(&Pass) -> bool,
    enough: Rating,
    misses: &mut Misses,
    budget: &Budget,
) -> Result<Vec<Lead>, SolveError> {
    let (theory, residue) = (knowledge.theory, knowledge.residue());
    let occurrences = Occurrences::new(theory, residue);
    let mut chains = Chains::new(theory, residue, &occurrences);
    let (mut leads, mut has_shortlisted) = (Vec::<Lead>::new(), false);
    for pass in PASSES.iter().filter(|pass| is_wanted(pass)) {
        if leads.iter().any(|l| l.rating <= enough.max(pass.floor())) {
            break;
        }
        // On a large formula, one pass over a shortlist stands in for all passes over all clauses.
        let (candidates, reach, cheapest) = match pass.1 == Scope::All && is_large(wrong, residue) {
            false => (wrong.to_vec(), pass.reach(), *pass.2.start()),
            true if std::mem::replace(&mut has_shortlisted, true) => continue,
            true => (shortlist(wrong, theory, residue, budget)?, Reach::FULL, 0),
        };
        budget.check()?;
        for lit in candidates {
            let chain = misses.refute(&mut chains, lit, reach)?;
            if let Some(chain) = chain.filter(|chain| chain.cost >= cheapest) {
                let (lead, has_name) =
                    Lead::new(!lit, constraints_of(&chain, knowledge), knowledge);
                // Two cases are only worth reading as a known pattern.
                leads.extend((has_name || !chain.is_split()).then_some(lead));
            }
        }
    }
    leads.sort_by_key(|lead| (lead.rating, lead.constraints.len()));
    Ok(leads)
}

/// The constraints of a chain in the knowledge's residue. Two cells of a box may also share a line,
/// so a clause can belong to two constraints: as few as possible are picked, and from one unit where
/// that will do.
pub fn constraints_of(chain: &Chain, knowledge: &Knowledge) -> Vec<Constraint> {
    let (theory, residue) = (knowledge.theory, knowledge.residue());
    let (mut chosen, mut uncovered) = (Vec::new(), Vec::new());
    for clause in chain.clauses() {
        let owner = residue.owners[clause];
        match *residue.cnf.clause(clause) {
            [a, b] if theory.is_exclusion(owner) => {
                let strikes = knowledge.strikes(!a).iter();
                let same = strikes.filter(|&&(struck, by)| struck == b && theory.is_exclusion(by));
                match same.map(|&(_, by)| by).exactly_one() {
                    Ok(only) => chosen.push(only),
                    Err(several) => uncovered.push(several.collect_vec()),
                }
            }
            _ => chosen.push(owner),
        }
    }
    chosen.sort_unstable();
    chosen.dedup();
    let unit = |c| unit_of(theory.origin(c)).filter(|_| theory.is_exclusion(c));
    loop {
        uncovered.retain(|owners| !owners.iter().any(|owner| chosen.contains(owner)));
        let mut reach = BTreeMap::new();
        for &owner in uncovered.iter().flatten() {
            *reach.entry(owner).or_insert(0) += 1;
        }
        let is_near = |owner| chosen.iter().any(|&other| unit(other) == unit(owner));
        let merit = |&(owner, clauses): &(_, usize)| (clauses, is_near(owner), Reverse(owner));
        let Some((best, _)) = reach.into_iter().max_by_key(merit) else {
            return chosen;
        };
        chosen.push(best);
    }
}

/// A solver with a part for each constraint of the residue.
pub fn load(residue: &Residue, factory: &SolverFactory) -> Selectors<Constraint> {
    let mut solver = factory.open();
    let clauses = residue.cnf.clauses().zip(&residue.owners);
    for (owner, clauses) in &clauses.chunk_by(|&(_, &owner)| owner) {
        solver.offer(owner, clauses.map(|(clause, _)| clause));
    }
    solver
}

/// Those of `constraints` that it takes to refute an assumption, given all that is known.
pub fn minimal(
    constraints: &[Constraint],
    assumption: Option<Lit>,
    knowledge: &Knowledge,
    factory: &SolverFactory,
) -> Result<Vec<Constraint>, SolveError> {
    let mut parts = parts_of(constraints, knowledge);
    if let Some(lit) = assumption {
        parts.require(&[lit]);
    }
    parts.minimal_core(factory)?.ok_or_else(unconfirmed)
}

/// A part for what is left of each of the constraints.
pub fn parts_of(constraints: &[Constraint], knowledge: &Knowledge) -> Parts<Constraint> {
    let mut parts = Parts::new();
    for &constraint in constraints {
        parts.offer(constraint, knowledge.residue().clauses(constraint));
    }
    parts
}

/// The solver's best core for the most promising candidates, made minimal.
fn by_solver(
    knowledge: &Knowledge,
    wrong: &[Lit],
    factory: &SolverFactory,
) -> Result<Option<Lead>, SolveError> {
    let ranked = lookahead::rank(wrong, knowledge, &factory.budget)?;
    let (mut solver, mut cores) = (load(knowledge.residue(), factory), Vec::new());
    for RankedCandidate {
        candidate, gain, ..
    } in ranked.into_iter().take(CORES_SAMPLED)
    {
        let core = solver.core(&[candidate])?.ok_or_else(unconfirmed)?;
        cores.push((core.len() as f64 / gain, candidate, core));
    }
    let Some((_, candidate, core)) = cores.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)) else {
        return Ok(None);
    };
    let constraints = minimal(&core, Some(candidate), knowledge, factory)?;
    let (mut lead, has_name) = Lead::new(!candidate, constraints, knowledge);
    if !has_name {
        lead.rating = lead.rating.plus_tenths(FOR_CASES);
    }
    lead.is_minimal = true;
    Ok(Some(lead))
}
