//! Rules about how often each digit stands among some cells.

use itertools::Itertools;

use super::written::UP_TO_16;
use crate::csp::{Constraint, Tally, ValueSet};
use crate::rules::definition::look::{Look, Rgb};
use crate::rules::definition::names::Names;
use crate::rules::definition::{Definition, Extras, Form, Instance, Lowerer, Numbers, require};

pub static SAME_VALUES: Definition = Definition {
    name: "same-values",
    meaning: "both sides hold the same digits, in any order",
    form: Form::Sides,
    numbers: Numbers::None,
    look: Look::TwinPatches(Rgb(0xd5ecf0)),
    names: Names::NONE.iss(&["SameValues"]).aliases(&["anagram"]),
    check: |judge, sets| {
        let (left, right) = sets.sides();
        let (here, there) = (judge.values(left).counts(), judge.values(right).counts());
        let most = |value| here.get(value).max(there.get(value)).copied();
        let values = here.keys().chain(there.keys()).unique();
        if values.filter_map(most).sum::<usize>() > left.len() {
            judge.report(&sets.cells);
        }
    },
    lower: |lowerer, sets| {
        let (left, right) = sets.sides();
        let terms = [lowerer.terms(1, left), lowerer.terms(-1, right)].concat();
        let sets = vec![ValueSet::EMPTY];
        lowerer.csp().add(Constraint::Tally(Tally { terms, sets }));
    },
    extras: Extras {
        well_formed: |sets| {
            let why = "needs equally many cells on both sides";
            require(2 * sets.split == sets.cells.len(), why)
        },
        ..Extras::NONE
    },
};

pub static COUNTING_CIRCLES: Definition = Definition {
    name: "counting-circles",
    meaning: "a digit in a circle says how many of the circles hold it",
    form: Form::Marks,
    numbers: Numbers::None,
    look: Look::Shade(Rgb(0xf3dcc3)),
    names: Names::NONE.iss(&["CountingCircles"]),
    check: |judge, circles| {
        let held = judge.values(&circles.cells).counts();
        let (wanted, room) = (held.keys().sum::<usize>(), circles.cells.len());
        if wanted > room || held.iter().any(|(value, times)| times > value) {
            judge.report(&circles.cells);
        }
    },
    lower: lower_circles,
    extras: UP_TO_16,
};

/// Each digit is in no circle or in so many, so the digits in use add up to the number of circles.
fn lower_circles(lowerer: &Lowerer, circles: &Instance) {
    let (domain, room) = (lowerer.domain(), circles.cells.len() as i32);
    let positive = lowerer.those(|value| value > 0);
    let of_size = |size| domain.subsets(positive, size, room..=room, MOST_SETS);
    let sets = (1..=positive.len()).map(of_size);
    let sets = sets.flat_map(|sets| sets.expect("there are at most 16 digits"));
    let (terms, sets) = (lowerer.terms(1, &circles.cells), sets.collect());
    lowerer.csp().add(Constraint::Tally(Tally { terms, sets }));
}

/// The subsets of 16 digits.
const MOST_SETS: usize = 1 << 16;
