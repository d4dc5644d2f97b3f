//! Remembers the searches for a chain that found none, so that the next step need not repeat them.
//!
//! A step shortens only a few clauses. A search would go as it did before, unless one of those now
//! has so few literals left, among all that the search made false, that it forces one or splits.

use super::chain::{Chain, Chains, Reach, TrailFilter};
use super::occurrences::Occurrences;
use super::residue::Residue;
use crate::limits::{Budget, Reservation};
use crate::sat::Lit;
use crate::solve::SolveError;

/// A search that found no conflict.
struct Miss {
    reach: Reach,
    trail_filter: Box<TrailFilter>,
    /// Whether it never came to its limit, so that a higher one would not help.
    is_exhaustive: bool,
    /// The generation of the last residue for which it is known to be a miss.
    generation: u32,
}

/// The misses on one way to a solution.
pub struct Misses {
    /// By the variable of the candidate that was supposed.
    by_candidate: Vec<Vec<Miss>>,
    count: u64,
    reservation: Reservation,
}

impl Misses {
    pub fn new(budget: &Budget) -> Self {
        Self {
            by_candidate: Vec::new(),
            count: 0,
            reservation: budget.memory().reservation(),
        }
    }

    /// As [`Chains::refute`], but without a search that is known to miss.
    pub fn refute(
        &mut self,
        chains: &mut Chains,
        candidate: Lit,
        reach: Reach,
    ) -> Result<Option<Chain>, SolveError> {
        let (index, residue) = (candidate.var().index(), chains.residue);
        if index >= self.by_candidate.len() {
            self.by_candidate.resize_with(index + 1, Vec::new);
        }
        let misses = &mut self.by_candidate[index];
        while let Some(place) = misses.iter().position(|miss| miss.covers(reach)) {
            if misses[place].still_holds(residue, chains.occurrences) {
                misses[place].generation = residue.generation;
                return Ok(None);
            }
            misses.swap_remove(place);
            self.count -= 1;
        }
        let chain = chains.refute(Some(candidate), reach);
        if chain.is_none() {
            self.count += 1;
            let bytes = 2 * size_of::<Miss>() + size_of::<TrailFilter>();
            self.reservation.grow_to(self.count * bytes as u64)?;
            misses.push(Miss {
                reach,
                trail_filter: Box::new(chains.trail_filter.clone()),
                is_exhaustive: !chains.has_met_limit,
                generation: residue.generation,
            });
        }
        Ok(chain)
    }
}

impl Miss {
    /// Whether a search with this reach goes the same way.
    fn covers(&self, reach: Reach) -> bool {
        let Reach {
            scope,
            limit,
            may_split,
        } = self.reach;
        (scope, may_split) == (reach.scope, reach.may_split)
            && (limit == reach.limit || limit < reach.limit && self.is_exhaustive)
    }

    fn still_holds(&self, residue: &Residue, occurrences: &Occurrences) -> bool {
        let too_few = if self.reach.may_split { 2 } else { 1 };
        let mut shortened = occurrences.shortened_after(self.generation, self.reach.scope);
        shortened.all(|clause| {
            let lits = residue.cnf.clause(clause);
            let is_left = |lit: &&Lit| !self.trail_filter.may_have(!**lit);
            let left = lits.iter().filter(is_left).count();
            // A clause that the search has not touched can only matter as a unit.
            left > too_few || left == 2 && lits.len() == 2
        })
    }
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};
    use rand::SeedableRng;
    use rand::seq::SliceRandom;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::explain::knowledge::Knowledge;
    use crate::explain::occurrences::Scope;
    use crate::explain::search;
    use crate::explain::theory::Theory;
    use crate::grid::Candidates;
    use crate::limits::Limits;
    use crate::puzzle::Puzzle;
    use crate::solve::{Options, Solver};

    const HARD: &str =
        "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

    #[test]
    fn a_search_is_skipped_only_if_it_would_find_no_chain() {
        let (puzzle, budget): (Puzzle, _) = (HARD.parse().unwrap(), Limits::default().start());
        let mut solver = Solver::new(Options::default());
        let solution = solver.solutions_within(&puzzle, &budget).next();
        let possible = Candidates::within(&solution.unwrap().unwrap());
        let theory = Theory::of(&puzzle, &budget).unwrap();
        let mut knowledge = Knowledge::new(&theory, |_| true, &budget).unwrap();
        let (mut misses, mut rng) = (Misses::new(&budget), ChaCha8Rng::seed_from_u64(1));
        let scopes = [Scope::OneDigit, Scope::Cells, Scope::Links, Scope::All];
        let (mut skipped, mut found) = (0, 0);
        for _ in 0..10 {
            let mut wrong = knowledge.candidates_outside(&possible);
            let occurrences = Occurrences::new(&theory, knowledge.residue());
            let new_chains = || Chains::new(&theory, knowledge.residue(), &occurrences);
            let mut plain = new_chains();
            for (scope, limit, &candidate) in iproduct!(scopes, [2, 4], &wrong) {
                let may_split = limit > 2 && scope == Scope::Cells;
                let (reach, mut chains) = (
                    Reach {
                        scope,
                        limit,
                        may_split,
                    },
                    new_chains(),
                );
                let chain = misses.refute(&mut chains, candidate, reach).unwrap();
                let expected = plain.refute(Some(candidate), reach);
                assert_eq!(chain.is_some(), expected.is_some());
                skipped += usize::from(!chains.trail_filter.may_have(candidate));
                found += usize::from(chain.is_some());
            }
            wrong.shuffle(&mut rng);
            let mut facts = wrong.iter().take(4).map(|&lit| !lit).collect_vec();
            while !facts.is_empty() {
                knowledge.learn(&facts, &[]);
                facts = search::forced(&knowledge)
                    .map(|lead| lead.conclusion)
                    .unique()
                    .collect();
            }
        }
        assert!(skipped > 1000 && found > 10, "{skipped} and {found}");
    }
}
