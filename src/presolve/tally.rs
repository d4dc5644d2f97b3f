//! The propagator of a tally. It keeps the sets for which each value's count lies within its bounds.
//! Where a count has to reach a bound, every term that is undecided about the value is decided.

use itertools::Itertools;

use super::Contradiction;
use super::state::{Outcome, State};
use crate::csp::{Rank, Tally, Term, ValueSet};

impl State<'_> {
    /// `bounds` is scratch space.
    pub(super) fn tally(&mut self, tally: &Tally, bounds: &mut Vec<[i32; 2]>) -> Outcome {
        let domain = self.variables.matrix_domain();
        bounds.clear();
        bounds.resize(domain.size(), [0; 2]);
        for term in &tally.terms {
            let (placed, possible) = self.placed_and_possible(term);
            let ends = match term.weight {
                1 => [placed, possible],
                _ => [possible, placed],
            };
            for (end, values) in ends.into_iter().enumerate() {
                (values.iter()).for_each(|rank| bounds[rank.index()][end] += term.weight);
            }
        }
        let allowing = |count: &dyn Fn(Rank) -> i32| -> ValueSet {
            let allows = |rank: &Rank| {
                let [low, high] = bounds[rank.index()];
                (low..=high).contains(&count(*rank))
            };
            domain.ranks().filter(allows).collect()
        };
        let (inside, outside) = (allowing(&|rank| domain.value(rank)), allowing(&|_| 0));
        let fits = |set: &ValueSet| (*set & inside | (outside - *set)) == domain.all();
        let sets = tally.sets.iter().copied().filter(fits);
        let (in_some, in_all) = (sets.map(|set| (set, set)))
            .reduce(|a, b| (a.0 | b.0, a.1 & b.1))
            .ok_or(Contradiction)?;
        let (mut at_lowest, mut at_highest) = (ValueSet::EMPTY, ValueSet::EMPTY);
        for (rank, &[low, high]) in domain.ranks().zip(&*bounds) {
            let count = |set: ValueSet| i32::from(set.contains(rank)) * domain.value(rank);
            if count(in_some) == low {
                at_lowest = at_lowest | ValueSet::of(rank);
            } else if count(in_all) == high {
                at_highest = at_highest | ValueSet::of(rank);
            }
        }
        // The bounds are those of the terms as they are now, and terms may share a variable.
        let read = tally
            .terms
            .iter()
            .map(|term| self.placed_and_possible(term));
        for (term, (placed, possible)) in tally.terms.iter().zip(read.collect_vec()) {
            let (lacked, held) = match term.weight {
                1 => (at_lowest, at_highest),
                _ => (at_highest, at_lowest),
            };
            self.decide(term, lacked - placed, held & (possible - placed))?;
        }
        Ok(())
    }

    fn placed_and_possible(&self, term: &Term) -> (ValueSet, ValueSet) {
        let all = term.variables.iter().map(|&variable| self.of(variable));
        let placed = all.clone().filter(|own| own.is_single());
        (placed.collect(), all.collect())
    }

    /// The term lacks some values and holds others.
    fn decide(&mut self, term: &Term, lacked: ValueSet, held: ValueSet) -> Outcome {
        (term.variables.iter()).try_for_each(|&variable| self.remove(variable, lacked))?;
        for rank in held.iter() {
            let places = term.variables.iter().copied();
            let places = places.filter(|&variable| self.of(variable).contains(rank));
            if let Some([only]) = places.collect_array() {
                self.keep(only, ValueSet::of(rank))?;
            }
        }
        Ok(())
    }
}
