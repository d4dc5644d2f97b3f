//! A constraint satisfaction problem: variables, each with a domain and a name, and a few kinds of
//! constraint over them. Every rule is compiled to these, and presolve and the encoder know no rule.
//!
//! ```text
//! anti-knight, anti-king, small regions            -> AllDifferent
//! dots, thermometers, parity, indexers, most lines -> Member, Relation
//! cages, renban                                    -> Combination
//! arrows, little killers, lines of equal sums      -> Linear
//! sandwich, X-sum, skyscraper, between, quadruple  -> Automaton
//! sandwich, X-sum, lunchbox, given the other rules -> Stretch
//! counting circles, same values                    -> Tally
//! sum lines                                        -> Runs
//! full rank                                        -> Ranking
//! one area; regions that are to be found           -> Connected, Partition
//! what fits no other kind in an expression         -> Circuit
//! ```
//!
//! This module knows no Sudoku, and uses only `limits`. The check of a grid uses none of its
//! constraints, so a mistake here cannot pass the check.

mod automaton;
mod builder;
mod circuit;
mod constraint;
mod determinism;
mod domain;
mod error;
pub(crate) mod expression;
mod graph;
mod linear;
mod live;
mod peers;
mod ranking;
mod runs;
mod stretch;
mod table;
mod tally;
mod tight_sum;
mod unroll;
mod value_set;
mod variables;

pub(crate) use automaton::{Automaton, Edge};
pub(crate) use builder::CspBuilder;
pub(crate) use circuit::{Circuit, Gate, NodeId};
pub(crate) use constraint::Constraint;
pub(crate) use determinism::has_choice;
pub(crate) use domain::Domain;
pub(crate) use error::CompileError;
pub(crate) use graph::{Connected, Graph, Membership, Partition, Vertex};
pub(crate) use linear::{Linear, Term, bounds};
pub(crate) use live::LivePlaces;
pub(crate) use peers::{DistinctList, Peers};
pub(crate) use ranking::Ranking;
pub(crate) use runs::{Phases, Runs};
pub(crate) use stretch::{Case, Stretch};
pub(crate) use table::Table;
pub(crate) use tally::Tally;
pub(crate) use tight_sum::tight_sum;
pub(crate) use value_set::{Rank, ValueSet};
pub(crate) use variables::{Declaration, Variable, Variables};

/// Variables, and the constraints that they must meet.
#[derive(Debug)]
pub(crate) struct Csp {
    pub variables: Variables,
    /// Present where the constraints may count on each other, and on the units.
    pub peers: Option<Peers>,
    /// The constraints in groups, each of which says one thing to a person.
    pub groups: Vec<ConstraintGroup>,
    /// Redundant constraints, which follow from the others and help the search.
    pub implied: Vec<Constraint>,
    /// Further redundant ones, which are worth propagating but not encoding.
    pub for_presolve: Vec<Constraint>,
}

/// What one statement of the problem brings: new variables, and constraints.
#[derive(Debug, Default)]
pub(crate) struct ConstraintGroup {
    pub declared: Vec<Variable>,
    pub constraints: Vec<Constraint>,
}

impl Csp {
    /// Every constraint, the implied ones last.
    pub fn constraints(&self) -> impl Iterator<Item = &Constraint> {
        let stated = self.groups.iter().flat_map(|group| &group.constraints);
        stated.chain(&self.implied).chain(&self.for_presolve)
    }
}
