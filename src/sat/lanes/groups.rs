//! The *groups* that the search guesses in: runs of variables of which exactly one is true.

use std::ops::Range;

use super::bits::WORD;
use crate::sat::dpll::Index;
use crate::sat::{Lit, Var};

#[derive(Clone, Copy)]
pub struct Group {
    first: usize,
    /// A 1 for each of its variables, from the lowest bit.
    all: u64,
}

impl Group {
    /// Runs among these lists that cover so many first variables, if there are such runs.
    pub fn cover(variables: usize, exactly_one: &[&[Lit]]) -> Option<Vec<Self>> {
        let mut lengths = vec![None; variables];
        for lits in exactly_one.iter().filter(|lits| lits.len() <= WORD) {
            let first = lits[0].var().index();
            if lits[lits.len() - 1].var().index() == first + lits.len() - 1 {
                *lengths.get_mut(first)? = Some(lits.len());
            }
        }
        let (mut groups, mut first) = (Vec::new(), 0);
        while let Some(&length) = lengths.get(first) {
            let all = u64::MAX >> (WORD - length?);
            groups.push(Self { first, all });
            first += length?;
        }
        Some(groups)
    }

    pub fn variables(self) -> Range<usize> {
        self.first..self.first + self.all.count_ones() as usize
    }

    #[inline(always)]
    pub fn variable(self, place: usize) -> Var {
        Var::from_index(self.first + place)
    }

    /// A bit for each of its variables that is not ruled out. `ruled_out` has a bit for every projected
    /// variable, and a word to spare.
    #[inline(always)]
    pub fn left(self, ruled_out: &[u64]) -> u64 {
        let [low, high] = [0, 1].map(|next| u128::from(ruled_out[self.first / WORD + next]));
        !((high << WORD | low) >> (self.first % WORD)) as u64 & self.all
    }
}

/// The choices of which a clause of two forbids each pair. Their literals are sorted.
pub fn exactly_one(index: &Index) -> Vec<&[Lit]> {
    let mut excluded = vec![0; index.delays.len()];
    // For each literal, the last variable that was seen to imply it.
    let mut implied_by = vec![None; 2 * index.variables()];
    for var in (0..index.variables()).filter(|&at| index.is_projected[at]) {
        for lit in index.implied.get(Var::from_index(var).positive().code()) {
            implied_by[lit.code()] = Some(var);
        }
        for &choice in index.choices.get(var) {
            let others = index.long.clause(choice as usize).iter();
            let others = others.filter(|lit| lit.var().index() != var);
            excluded[choice as usize] += others
                .filter(|&&lit| implied_by[(!lit).code()] == Some(var))
                .count();
        }
    }
    let choices = index.long.clauses().zip(excluded);
    let whole = choices.filter(|&(lits, pairs)| pairs == lits.len() * (lits.len() - 1));
    whole.map(|(lits, _)| lits).collect()
}
