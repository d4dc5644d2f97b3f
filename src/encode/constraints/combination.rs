//! Cells that differ and together hold one of a list of sets of digits.
//!
//! There is a variable for each set, "the set is {1, 2, 6}", and one for each digit, "d is used".
//!
//! ```text
//! one of the sets is chosen
//! a cell holds d      ->  d is used
//! d is used           ->  one of the cells holds d
//! a set is chosen     ->  its digits are used, and the others are not
//! d is used           ->  a set with d is chosen
//! d is not used       ->  a set without d is chosen
//! ```
//!
//! The last three lines are the encoding of a table in Bacchus, "GAC via Unit Propagation" (2007),
//! with a set for each row of the table and a digit for each column.

use std::rc::Rc;

use itertools::Itertools;

use super::{ConstraintEncoder, Sink, Value, value_set, variable_list};
use crate::csp::{Rank, ValueSet, Variable};
use crate::sat::{Builder, Meaning};

impl<S: Sink> ConstraintEncoder<'_, '_, S> {
    /// Returns the sets that the candidates allow, each with the value that says it is the one.
    pub(super) fn combination(
        &mut self,
        noun: &str,
        variables: &[Variable],
        mut sets: Vec<ValueSet>,
    ) -> Vec<(Value, ValueSet)> {
        let candidates = variables.iter().map(|&c| self.candidates(c)).collect_vec();
        sets.retain(|set| set.suits(&candidates));
        let (all, board) = (self.variables, self.vars.layout().extent());
        let domain = all.common_domain(variables);
        let words = |set| {
            let cells = variable_list(variables, all, board);
            format!("the {noun} {cells} uses {}", value_set(set, domain))
        };
        let choices = self.choose_set(sets, words);
        let used = self.used(variables);
        self.tie_to_values(&choices, &used);
        choices
    }

    /// One of the sets is chosen. Each is returned with the value that says so.
    pub(super) fn choose_set(
        &mut self,
        sets: Vec<ValueSet>,
        words: impl Fn(ValueSet) -> String,
    ) -> Vec<(Value, ValueSet)> {
        let chosen = self.alternatives(sets.len(), |place| words(sets[place]));
        self.add(chosen.iter().copied());
        chosen.into_iter().zip(sets).collect()
    }

    /// For each value, `used` says whether the chosen set has it.
    pub(super) fn tie_to_values(&mut self, choices: &[(Value, ValueSet)], used: &[Value]) {
        for (rank, &used) in (0..).map(Rank::from_index).zip(used) {
            for (wanted, as_wanted) in [(true, used), (false, !used)] {
                let agreeing = choices.iter().filter(|c| c.1.contains(rank) == wanted);
                let agreeing = agreeing.map(|choice| choice.0);
                self.implies(as_wanted, agreeing.clone());
                agreeing.for_each(|chosen| self.implies(chosen, [as_wanted]));
            }
        }
    }

    /// For each value, whether one of these variables, which differ, holds it.
    pub(super) fn used(&mut self, variables: &[Variable]) -> Rc<[Value]> {
        if let Some(used) = self.used.get(variables) {
            return Rc::clone(used);
        }
        let (vars, mut used) = (self.vars, Vec::new());
        let outsiders = self
            .peers
            .iter()
            .flat_map(|peers| peers.of_each(variables.iter().copied()));
        let outsiders = outsiders.collect_vec();
        for rank in self.variables.common_domain(variables).ranks() {
            let places = variables.iter().map(|&variable| vars.has(variable, rank));
            let places = places.filter(|&place| place != Value::False).collect_vec();
            used.push(match places[..] {
                [] => Value::False,
                [only] => only,
                _ if places.contains(&Value::True) => Value::True,
                _ => {
                    let lits = places.iter().filter_map(|place| place.open());
                    let any = Value::Open(self.out.fresh_for(|| Meaning::AnyOf(lits.collect())));
                    places.iter().for_each(|&place| self.implies(place, [any]));
                    self.implies(any, places);
                    // Wherever the value is among them, a variable that sees them all cannot have it.
                    for &outsider in &outsiders {
                        self.add([!any, !vars.has(outsider, rank)]);
                    }
                    any
                }
            });
        }
        Rc::clone(self.used.entry(variables.to_vec()).or_insert(used.into()))
    }
}
