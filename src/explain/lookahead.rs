//! Ranks the candidates that only the solver can refute, by looking ahead with propagation.
//!
//! The *impact* of a candidate is the number of facts that propagation draws from it. A wrong
//! candidate with a high impact tends to have a small core, and a true one leads far once it is
//! placed. So the best "at least one" to work on has few choices, each with a high impact. It only
//! gets better as its choices are ruled out, so the steps tend to stay with it.

use std::collections::HashSet;

use itertools::Itertools;

use super::knowledge::Knowledge;
use crate::encode::Bound;
use crate::limits::Budget;
use crate::sat::Lit;
use crate::sat::propagate::Propagator;
use crate::solve::SolveError;

/// A wrong candidate, as one of the choices of an "at least one".
pub struct RankedCandidate {
    pub candidate: Lit,
    /// What ruling it out is worth: the impact of the true choice, over the square of the number of
    /// its rivals.
    pub gain: f64,
    /// The gain for the effort. A wrong choice's effort is the inverse of its impact, and this
    /// takes the mean of them all.
    promise: f64,
}

/// Each of `wrong`, with the most promising first.
pub fn rank(
    wrong: &[Lit],
    knowledge: &Knowledge,
    budget: &Budget,
) -> Result<Vec<RankedCandidate>, SolveError> {
    let (theory, residue) = (knowledge.theory, knowledge.residue());
    let impacts = impacts(knowledge, budget)?;
    let impact = |lit: &Lit| impacts[lit.var().index()].max(1) as f64;
    let wrong: HashSet<Lit> = wrong.iter().copied().collect();
    let mut ranked = Vec::new();
    for (choices, &owner) in residue.cnf.clauses().zip(&residue.owners) {
        if theory.origin(owner).bound() != Some(Bound::AtLeastOne) {
            continue;
        }
        let (refutable, possible): (Vec<Lit>, Vec<Lit>) =
            choices.iter().copied().partition(|lit| wrong.contains(lit));
        let rivals = (choices.len() - 1) as f64;
        let gain = possible.iter().map(impact).fold(f64::MAX, f64::min) / (rivals * rivals);
        let effort = refutable.iter().map(|lit| impact(lit).recip()).sum::<f64>();
        let promise = gain / (effort / refutable.len() as f64);
        let entry = |candidate| RankedCandidate {
            candidate,
            gain,
            promise,
        };
        ranked.extend(refutable.into_iter().map(entry));
    }
    ranked.sort_by(|a, b| {
        let by_impact = impact(&b.candidate).total_cmp(&impact(&a.candidate));
        b.promise.total_cmp(&a.promise).then(by_impact)
    });
    Ok(ranked.into_iter().unique_by(|it| it.candidate).collect())
}

/// By variable: the impact of each open candidate.
fn impacts(knowledge: &Knowledge, budget: &Budget) -> Result<Vec<usize>, SolveError> {
    let cnf = &knowledge.residue().cnf;
    // The board has a solution, so there is no conflict yet.
    let (mut propagator, _) = Propagator::new(cnf);
    let (start, mut impacts) = (propagator.mark(), vec![0; cnf.variables()]);
    for candidate in knowledge.candidates() {
        budget.check()?;
        // A candidate that ends in a conflict has a chain, and is not left to the solver.
        _ = propagator.assume(candidate);
        let trail = propagator.since(start).iter();
        let facts = trail.filter(|set| knowledge.theory.is_about_cell(set.lit));
        impacts[candidate.var().index()] = facts.count();
        propagator.undo(start);
    }
    Ok(impacts)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::explain::theory::Theory;
    use crate::limits::Limits;
    use crate::puzzle::Puzzle;

    #[test]
    fn the_wrong_choice_of_two_comes_before_one_of_nine() {
        // The last cell can only hold 1 or 2. Every other choice is one of eight or nine.
        let marks = "123456789".repeat(80) + "12.......";
        let puzzle: Puzzle = marks.parse().unwrap();
        let budget = Limits::default().start();
        let theory = Theory::of(&puzzle, &budget).unwrap();
        let knowledge = Knowledge::new(&theory, |_| true, &budget).unwrap();
        let all = knowledge.candidates().collect_vec();
        let wrong = [all[0], all[all.len() - 1]];
        let ranked = rank(&wrong, &knowledge, &budget).unwrap();
        let facts = ranked.iter().map(|it| theory.fact(it.candidate).unwrap());
        let facts = facts.map(|fact| fact.to_string()).collect_vec();
        assert_eq!(facts, ["r9c9 holds 2", "r1c1 holds 1"]);
    }
}
