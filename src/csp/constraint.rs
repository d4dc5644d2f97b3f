//! The few kinds of constraint. Each has a propagator in `presolve`, and an encoding in `encode`.

use std::sync::Arc;

use super::automaton::{Automaton, Edge};
use super::circuit::{Circuit, Node};
use super::graph::{Connected, Membership, Partition};
use super::linear::Linear;
use super::ranking::Ranking;
use super::runs::Runs;
use super::stretch::{Case, Stretch};
use super::table::Table;
use super::tally::Tally;
use super::value_set::ValueSet;
use super::variables::Variable;

/// Only `AllDifferent` may have variables whose domain is too large for a [`ValueSet`].
#[derive(Debug, Clone)]
pub(crate) enum Constraint {
    /// No two of the variables are equal. They have one domain.
    AllDifferent(Vec<Variable>),
    /// The variable has one of the values.
    Member(Variable, ValueSet),
    /// Two variables have one of the pairs of values that a table allows.
    Relation([Variable; 2], Arc<Table>),
    /// The variables differ, and together hold one of these sets. They are sorted, and have one
    /// domain.
    Combination(Vec<Variable>, Vec<ValueSet>),
    /// A linear equation holds.
    Linear(Linear),
    /// An automaton that reads the variables in order accepts their values.
    Automaton(Vec<Variable>, Automaton),
    /// A stretch of a line of different values holds one of some sets.
    Stretch(Stretch),
    /// Each value occurs a certain number of times.
    Tally(Tally),
    /// A line falls into runs that each add up to one total.
    Runs(Runs),
    /// A line, read as a number, is larger than so many of its rivals.
    Ranking(Ranking),
    /// Some vertices of a graph form one area.
    Connected(Connected),
    /// The vertices of a graph fall into regions.
    Partition(Partition),
    /// What gates compute from the variables comes out true.
    Circuit(Circuit),
}

impl Constraint {
    /// The variables that it speaks of. Some may come several times.
    pub fn scope(&self) -> Vec<Variable> {
        match self {
            Self::Member(variable, _) => vec![*variable],
            Self::Relation(pair, _) => pair.to_vec(),
            Self::AllDifferent(list) | Self::Combination(list, _) | Self::Automaton(list, _) => {
                list.clone()
            }
            Self::Linear(linear) => linear.weights().map(|(_, variable)| variable).collect(),
            Self::Stretch(stretch) => stretch.line.clone(),
            Self::Tally(tally) => {
                (tally.terms.iter().flat_map(|term| term.variables.clone())).collect()
            }
            Self::Runs(runs) => runs.line.clone(),
            Self::Partition(partition) => {
                [&partition.labels[..], &partition.graph.variables].concat()
            }
            Self::Connected(area) => {
                let held = area.members.iter().filter_map(|member| match member {
                    Membership::Holds(variable, _) => Some(*variable),
                    Membership::Node(_) => None,
                });
                held.chain(area.circuit.variables().map(|(_, variable)| variable))
                    .collect()
            }
            Self::Ranking(ranking) => {
                let lines = ranking.sides.iter().flatten().chain([&ranking.own]);
                lines.flatten().copied().collect()
            }
            Self::Circuit(circuit) => circuit.variables().map(|(_, variable)| variable).collect(),
        }
    }

    /// About how many entries its lists and tables have.
    pub fn entries(&self) -> usize {
        match self {
            Self::Member(..) | Self::Relation(..) => 1,
            Self::AllDifferent(variables) => variables.len(),
            Self::Combination(variables, sets) => variables.len() + sets.len(),
            Self::Linear(linear) => linear.weights().count(),
            Self::Automaton(_, automaton) => automaton.layers().iter().map(Vec::len).sum(),
            Self::Stretch(stretch) => stretch.line.len() + stretch.cases.len(),
            Self::Tally(tally) => self.scope().len() + tally.sets.len(),
            Self::Runs(runs) => runs.line.len(),
            Self::Ranking(ranking) => ranking.sides.iter().flatten().map(Vec::len).sum(),
            Self::Partition(partition) => partition.labels.len(),
            Self::Circuit(circuit) | Self::Connected(Connected { circuit, .. }) => {
                let entries = |node: &Node| node.values.len() + node.gate.entries();
                circuit.nodes().iter().map(entries).sum()
            }
        }
    }

    /// About how much memory it takes, if it shares none.
    pub fn bytes(&self) -> u64 {
        let entry = match self {
            Self::Automaton(..) => size_of::<Edge>(),
            Self::Stretch(_) => size_of::<Case>(),
            _ => size_of::<usize>(),
        };
        (size_of::<Self>() + self.entries() * entry) as u64
    }
}
