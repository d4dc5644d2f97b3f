//! Guesses by failure rate.
//!
//! Each variable has a *rating*: a moving average of what came of making it true. A conflict counts
//! 1, and otherwise it counts by the share of the open variables that it ruled out. The next guess is
//! the best rated variable of the group with the highest
//!
//! ```text
//! mean rating of its variables / (number of its open variables)^2
//! ```
//!
//! Vilím, Laborie and Shaw, "Failure-Directed Search for Constraint-Based Scheduling" (2015).

use super::bits::{WORD, ones};
use super::groups::Group;
use crate::sat::Var;

/// It is low, so that the search stays with the guesses that have done well.
const FIRST_RATING: f32 = 0.1;
/// How much the latest outcome counts.
const LEARNING_RATE: f32 = 0.03;
/// Ruling out this share of the open variables is as good as a conflict.
const AS_GOOD_AS_A_CONFLICT: f32 = 0.5;

/// For each number of open variables, the factor of a group's rating. A group with one is settled.
const FACTORS: [f32; WORD + 1] = {
    let (mut factors, mut open) = ([0.0; WORD + 1], 2);
    while open <= WORD {
        factors[open] = 1.0 / (open * open) as f32;
        open += 1;
    }
    factors
};

#[derive(Clone)]
pub struct Ratings {
    of_variables: Vec<f32>,
    of_groups: Vec<f32>,
}

impl Ratings {
    pub fn new(variables: usize, groups: usize) -> Self {
        Self {
            of_variables: vec![FIRST_RATING; variables],
            of_groups: vec![FIRST_RATING; groups],
        }
    }

    /// Making the variable true ruled out this share of the open variables. At a conflict that is 1.
    #[inline(always)]
    pub fn note(&mut self, var: Var, share: f32) {
        let rating = &mut self.of_variables[var.index()];
        *rating += LEARNING_RATE * ((share / AS_GOOD_AS_A_CONFLICT).min(1.0) - *rating);
    }

    pub fn rate_groups(&mut self, groups: &[Group]) {
        for (rating, group) in self.of_groups.iter_mut().zip(groups) {
            let own = &self.of_variables[group.variables()];
            // No open group may score as low as a settled one.
            *rating = own.iter().sum::<f32>() / own.len() as f32 + f32::EPSILON;
        }
    }

    /// The group to guess in, and the variable to make true. `None` if all are settled.
    #[inline(always)]
    pub fn best_guess(&self, groups: &[Group], ruled_out: &[u64]) -> Option<(Group, Var)> {
        let (mut best, mut highest) = (None, 0.0);
        for (group, rating) in groups.iter().zip(&self.of_groups) {
            let score = rating * FACTORS[group.left(ruled_out).count_ones() as usize];
            if score > highest {
                (best, highest) = (Some(group), score);
            }
        }
        let (group, left) = (best?, best?.left(ruled_out));
        let rating = |var: &Var| self.of_variables[var.index()];
        let open = ones(left).map(|place| group.variable(place));
        let var = open.max_by(|a, b| rating(a).total_cmp(&rating(b)))?;
        Some((*group, var))
    }
}
