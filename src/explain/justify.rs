//! From a lead to a minimal core that stands alone, and from that to an [`Argument`].

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;

use super::argument::{Argument, Cited, Fact, Known, Link, Story};
use super::chain::{Chain, refutation};
use super::combinations;
use super::knowledge::{Cause, Knowledge, Reason};
use super::parts::Parts;
use super::residue::Residue;
use super::search::{self, Lead};
use super::selectors::{SolverFactory, unconfirmed};
use super::theory::{Constraint, Theory};
use crate::encode::Origin;
use crate::sat::Lit;
use crate::solve::SolveError;

/// A step before it is numbered.
pub struct Deduction {
    pub conclusions: Vec<Lit>,
    /// Its reasons, sorted.
    pub core: Vec<Reason>,
    pub argument: Argument,
}

/// The lead's conclusion, followed by every other candidate that its constraints rule out.
pub fn conclusions(
    lead: &Lead,
    knowledge: &Knowledge,
    factory: &SolverFactory,
) -> Result<Vec<Lit>, SolveError> {
    let mut found = vec![lead.conclusion];
    if lead.conclusion.is_positive() {
        return Ok(found);
    }
    let (main, residue) = (&lead.constraints, knowledge.residue());
    let clauses = main.iter().flat_map(|&c| residue.clauses(c));
    let mentioned = clauses.flatten().map(|lit| lit.var().positive());
    let doubtful = mentioned.filter(|&lit| knowledge.theory.is_about_cell(lit));
    let doubtful = doubtful.filter(|&lit| lit != !lead.conclusion);
    let doubtful = doubtful.sorted_unstable().dedup().collect_vec();
    let ruled_out = search::parts_of(main, knowledge).ruled_out(&doubtful, factory)?;
    found.extend(ruled_out.into_iter().map(|lit| !lit));
    Ok(found)
}

/// A minimal set of reasons that implies all `conclusions`; with none, one that has no model. It is
/// drawn from `constraints` and their `support`, and needs nothing else that is known. The
/// constraints must be minimal, given all that is known.
pub fn reasons(
    conclusions: &[Lit],
    constraints: &[Constraint],
    support: &[Cause],
    knowledge: &Knowledge,
    factory: &SolverFactory,
) -> Result<Vec<Reason>, SolveError> {
    let theory = knowledge.theory;
    let known = support.iter().rev().flat_map(|cause| cause.reasons());
    let main = constraints.iter().copied().map(Reason::Constraint);
    let offered = known.chain(main).unique().collect_vec();
    // "Some conclusion is false."
    let denial = conclusions.iter().map(|&lit| !lit).collect_vec();

    // A clause with a pure literal is in no core. That goes for most pairs of an "at most one".
    let mut occurs = vec![false; 2 * theory.cnf().variables()];
    let lits = offered.iter().flat_map(|reason| reason.clauses(theory));
    for lit in lits.flatten().chain(&denial) {
        occurs[lit.code()] = true;
    }
    let can_fail = |clause: &&[Lit]| clause.iter().all(|&lit| occurs[(!lit).code()]);

    // Each of the constraints is needed, unless one of the support says more than what is known.
    let is_main = |constraint: Constraint| constraints.contains(&constraint);
    let is_spent = |constraint| knowledge.residue().clauses(constraint).next().is_none();
    let mut cited = offered.iter().filter_map(|reason| reason.constraint());
    let are_needed = cited.all(|constraint| is_main(constraint) || is_spent(constraint));
    let (mut parts, mut core) = (Parts::new(), Vec::new());
    if !denial.is_empty() {
        parts.require(&denial);
    }
    for reason in &offered {
        let clauses = reason.clauses(theory).filter(can_fail);
        if are_needed && reason.constraint().is_some_and(is_main) {
            clauses.for_each(|clause| parts.require(clause));
            core.push(*reason);
        } else {
            parts.offer(*reason, clauses);
        }
    }
    core.extend(parts.minimal_core(factory)?.ok_or_else(unconfirmed)?);
    core.sort_unstable();

    // A solver's cores can be wrong, so a new one gets the plain clauses, without selectors.
    let mut solver = factory.open::<()>();
    if !denial.is_empty() {
        solver.require(&denial);
    }
    for clause in core
        .iter()
        .flat_map(|reason| reason.clauses(theory))
        .filter(can_fail)
    {
        solver.require(clause);
    }
    match solver.example(&[])? {
        None => Ok(core),
        Some(_) => Err(unconfirmed()),
    }
}

/// Sorts a core into the rules at work and the known cells that they start from. `main` are the
/// constraints of the lead, and `supposed` is the opposite of its conclusion.
pub fn argument(
    core: &[Reason],
    main: &[Constraint],
    supposed: Option<Lit>,
    knowledge: &Knowledge,
) -> Argument {
    let theory = knowledge.theory;
    let is_cited = |constraint| core.binary_search(&Reason::Constraint(constraint)).is_ok();
    let (mut known, mut striking) = (Vec::new(), BTreeSet::new());
    let mut rest = Vec::new();
    for &reason in core {
        let Some(lit) = knowledge.stated_by(reason) else {
            rest.extend(reason.constraint());
            continue;
        };
        let strikers = knowledge.strikes(lit).iter().map(|&(_, by)| by).dedup();
        let strikers = strikers.filter(|by| is_cited(*by) && !main.contains(by));
        let strikers = strikers.collect_vec();
        known.extend(theory.fact(lit).map(|fact| Known {
            fact,
            step: reason.step(),
            strikes_by: strikers.iter().map(|&by| theory.origin(by)).collect(),
        }));
        striking.extend(strikers);
    }
    rest.retain(|constraint| !striking.contains(constraint));
    rest.sort_by_key(|&rule| (theory.is_clue(rule), theory.is_exclusion(rule)));
    known.sort_by_key(|known| known.fact);
    Argument {
        rules: rest
            .iter()
            .map(|&rule| cite(rule, core, knowledge))
            .collect(),
        known,
        story: story(&rest, supposed, knowledge),
        total: None,
    }
}

fn cite(constraint: Constraint, core: &[Reason], knowledge: &Knowledge) -> Cited {
    let origin = knowledge.theory.origin(constraint);
    let (theory, stated) = (knowledge.theory, core.iter());
    let stated = stated.filter_map(|&reason| theory.fact(knowledge.stated_by(reason)?));
    let may_hold = |cell, digit| {
        let is_rival = |fact: Fact| fact.holds && fact.cell == cell && fact.digit != digit;
        let lit = theory.vars().lit(cell, digit);
        !stated.clone().any(is_rival) && lit.is_some_and(|lit| !knowledge.is_struck_by(lit, core))
    };
    let combinations = match origin {
        Origin::Rule(place) => combinations::left(theory.puzzle(), place, may_hold),
        _ => None,
    };
    Cited {
        origin,
        left: knowledge.choices(constraint),
        combinations,
    }
}

/// How propagation gets from the supposition to a conflict by these rules alone, if it does.
fn story(rules: &[Constraint], supposed: Option<Lit>, knowledge: &Knowledge) -> Option<Story> {
    let (theory, residue) = (knowledge.theory, knowledge.residue_of(rules));
    let chain = refutation(theory, &residue, supposed)?;
    let origin = |clause: usize| theory.origin(residue.owners[clause]);
    let links = chain.links.iter();
    let links = links.filter_map(|&(lit, clause)| Some((theory.fact(lit)?, origin(clause))));
    let (mut told, mut values) = (0, Vec::new());
    for &(lit, _) in &chain.links {
        match theory.fact(lit) {
            Some(_) => told += 1,
            None => values.extend(theory.vars().declared_words(lit).map(|it| (told, it))),
        }
    }
    Some(Story {
        values: values.into_iter().unique_by(|it| it.1.clone()).collect(),
        supposed: supposed.and_then(|lit| theory.fact(lit)),
        links: links.collect(),
        broken: origin(chain.last),
        implications: implications(&chain, &residue, theory),
    })
}

/// The chain's implication graph. An auxiliary literal is replaced by the facts that it comes from.
fn implications(chain: &Chain, residue: &Residue, theory: &Theory) -> Vec<Link> {
    let mut behind: HashMap<Lit, Vec<Fact>> = HashMap::new();
    let sources = |clause: usize, forced: Option<Lit>, behind: &HashMap<Lit, Vec<Fact>>| {
        let others = residue.cnf.clause(clause).iter();
        let facts = others.filter(|&&lit| Some(lit) != forced).flat_map(|&lit| {
            let earlier = behind.get(&!lit).into_iter().flatten().copied();
            earlier.chain(theory.fact(!lit))
        });
        facts.sorted().dedup().collect_vec()
    };
    let mut links = Vec::new();
    for &(lit, clause) in &chain.links {
        let facts = sources(clause, Some(lit), &behind);
        match theory.fact(lit) {
            Some(to) => links.extend(facts.into_iter().map(|from| Link { from, to })),
            None => _ = behind.insert(lit, facts),
        }
    }
    let mut clashing = sources(chain.last, None, &behind);
    clashing.sort_by_key(|&fact| links.iter().position(|link| link.to == fact));
    if let Some(mut to) = clashing.pop() {
        to.holds = !to.holds;
        links.extend(clashing.into_iter().map(|from| Link { from, to }));
    }
    links
}
