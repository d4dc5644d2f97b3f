//! A circuit: numbers that are computed from the variables by gates, some of which must come out true.
//!
//! ```text
//! r1c1 --+
//!        +-- r1c1 * r1c2 == 12 --+
//! r1c2 --+                       +-- or     must be true
//! r2c2 ----- r2c2 > 5 -----------+
//! ```
//!
//! Each node has a list of the values that it can take. A truth is a node with the values 0 and 1.
//! Gates speak of a value by its place in that list.

use std::sync::Arc;

use super::variables::Variable;

/// The place of a node in its circuit. A node comes after its inputs.
pub(crate) type NodeId = usize;

/// How a node's value follows from the variables or from other nodes.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Gate {
    /// The value of a variable. Its places are the ranks.
    Variable(Variable),
    /// Any function of one node: the result for each of its values.
    Map(NodeId, Arc<[usize]>),
    /// Any function of two nodes: for each value of the first, a row of results.
    Table([NodeId; 2], Arc<[usize]>),
    /// A table that adds.
    Sum([NodeId; 2], Arc<[usize]>),
    /// Whether the first node is at most the second.
    AtMost([NodeId; 2]),
    /// `or` if the flag is true, and `and` if it is false: one input with that truth decides it.
    Junction(bool, Vec<NodeId>),
}

impl Gate {
    pub fn inputs(&self) -> &[NodeId] {
        match self {
            Self::Variable(_) => &[],
            Self::Map(input, _) => std::slice::from_ref(input),
            Self::Table(inputs, _) | Self::Sum(inputs, _) | Self::AtMost(inputs) => inputs,
            Self::Junction(_, inputs) => inputs,
        }
    }

    /// The length of its table, or of its list of inputs.
    pub fn entries(&self) -> usize {
        match self {
            Self::Variable(_) | Self::AtMost(_) => 0,
            Self::Map(_, results) | Self::Table(_, results) | Self::Sum(_, results) => {
                results.len()
            }
            Self::Junction(_, inputs) => inputs.len(),
        }
    }
}

/// A number in a circuit.
#[derive(Debug)]
pub(crate) struct Node {
    pub gate: Gate,
    /// Rising.
    pub values: Vec<i64>,
    /// The expression that it stands for.
    pub text: String,
}

/// Nodes, some of which must be true.
#[derive(Debug, Clone)]
pub(crate) struct Circuit {
    nodes: Arc<[Node]>,
    required: Vec<NodeId>,
    /// Whether its variables are known to be interchangeable.
    pub is_symmetric: bool,
}

impl Circuit {
    pub(crate) fn new(nodes: Vec<Node>, required: &[NodeId]) -> Self {
        let (nodes, required) = (nodes.into(), required.to_vec());
        Self {
            nodes,
            required,
            is_symmetric: false,
        }
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The nodes that must be true.
    pub fn required(&self) -> &[NodeId] {
        &self.required
    }

    /// The nodes that are variables.
    pub fn variables(&self) -> impl Iterator<Item = (NodeId, Variable)> {
        (self.nodes.iter().enumerate()).filter_map(|(id, node)| match node.gate {
            Gate::Variable(variable) => Some((id, variable)),
            _ => None,
        })
    }

    /// The result of a table for the values at these places of its inputs.
    pub fn result(&self, [_, second]: [NodeId; 2], results: &[usize], [x, y]: [usize; 2]) -> usize {
        results[x * self.nodes[second].values.len() + y]
    }
}
