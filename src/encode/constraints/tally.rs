//! A tally: for each digit, a sum of truths in the order encoding.
//!
//! ```text
//! one of the sets is chosen, and settles "d counts" for each digit d      as in combination.rs
//! the terms that hold d, each times its weight, add up to d if it counts, and else to 0
//! ```
//!
//! The cells of a term differ, so one variable says whether it holds d.

use itertools::Itertools;

use super::{ConstraintEncoder, EncodeError, Sink, Value, value_set, variable_list};
use crate::csp::{Rank, Tally, Variable, Variables};
use crate::sat::Quantity;
use crate::sat::sum::{Integer, add_up_to};

impl<S: Sink> ConstraintEncoder<'_, '_, S> {
    pub(super) fn tally(&mut self, tally: &Tally) -> Result<(), EncodeError> {
        let (all, board) = (self.variables, self.vars.layout().extent());
        let (domain, sets) = (all.matrix_domain(), &tally.sets);
        let members = tally.terms.iter().flat_map(|term| &term.variables);
        let members = members.copied().sorted().collect_vec();
        let cells = || variable_list(&members, all, board);
        let counts = |rank: Rank| match sets.iter().filter(|set| set.contains(rank)).count() {
            0 => Value::False,
            count if count == sets.len() => Value::True,
            _ => self.fresh(|| format!("one of {} holds {}", cells(), domain.value(rank))),
        };
        let counting = domain.ranks().map(counts).collect_vec();
        let words = |set| format!("the digits in {} are {}", cells(), value_set(set, domain));
        let choices = self.choose_set(sets.clone(), words);
        self.tie_to_values(&choices, &counting);

        let used = tally.terms.iter().map(|term| self.used(&term.variables));
        let used = used.collect_vec();
        for (rank, counts) in domain.ranks().zip(counting) {
            self.out.poll()?;
            let value = domain.value(rank);
            let terms = tally.terms.iter().zip(&used);
            let terms = terms.map(|(it, used)| (used[rank.index()], it.weight, &it.variables));
            let (mut numbers, mut total) = (Vec::new(), 0);
            for (holds, weight, variables) in terms.chain([(counts, -value, &members)]) {
                let name = || Quantity::named(occurs(value, variables, all));
                match holds {
                    Value::Open(lit) => {
                        numbers.push(Integer::of_truth(lit, name, self.out).scaled(weight, 0));
                    }
                    Value::True => total -= weight,
                    Value::False => {}
                }
            }
            add_up_to(numbers, total, self.out);
        }
        Ok(())
    }
}

/// An expression that is 1 if one of the variables holds the value, and else 0.
fn occurs(value: i32, list: &[Variable], all: &Variables) -> String {
    let mut names = list.iter().map(|&variable| all.name(variable));
    match list {
        [only] => format!("({} == {value})", all.name(*only)),
        _ => format!("(count({value}, {}) > 0)", names.join(", ")),
    }
}
