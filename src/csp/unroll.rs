//! Turns a small circuit into an automaton, where that has few states.
//!
//! A circuit propagates gate by gate, so it misses what follows only from several gates together,
//! above all under an `or`. An automaton keeps just the values that are part of a solution. It reads
//! the variables one by one, and works out each gate as soon as it can. Its state is the values of
//! the nodes that later gates still need.

use std::cell::RefCell;

use itertools::Itertools;

use super::automaton::Automaton;
use super::circuit::{Circuit, Gate, NodeId};
use super::domain::Domain;
use super::variables::Variable;

/// A larger circuit is not tried.
const MOST_VARIABLES: usize = 20;
const MOST_NODES: usize = 400;
/// The attempt ends once it is likely to take more moves from a state on a value than this.
const MOST_MOVES: usize = 6000;

/// The places of the values of some nodes, side by side.
type State = u128;

/// A circuit whose variables are numbered in the order in which they are read. Rules that differ
/// only in their cells have the same shape, and share an automaton.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Shape {
    nodes: Vec<(Gate, Vec<i64>)>,
    required: Vec<NodeId>,
    length: usize,
}

/// What is done when one variable is read.
#[derive(Clone, Default)]
struct Layer {
    /// The nodes that get an input, in order.
    nodes: Vec<NodeId>,
    /// Those that must be true by now.
    required: Vec<NodeId>,
    /// The nodes of the state afterwards, each with its number of bits.
    kept: Vec<(NodeId, u32)>,
}

impl Shape {
    /// The shape, and the variables in its order: as the gates between two nodes first use them.
    pub fn of(circuit: &Circuit) -> Option<(Self, Vec<Variable>)> {
        let nodes = circuit.nodes();
        if nodes.len() > MOST_NODES || circuit.variables().count() > MOST_VARIABLES {
            return None;
        }
        let first_use = |id| {
            let mut gates = nodes.iter().map(|node| &node.gate);
            gates.position(|gate| matches!(gate.inputs(), pair @ [_, _] if pair.contains(&id)))
        };
        let line = circuit
            .variables()
            .sorted_by_cached_key(|&(id, _)| first_use(id).unwrap_or(usize::MAX));
        let line = line.collect_vec();
        let mut nodes = nodes
            .iter()
            .map(|node| (node.gate.clone(), node.values.clone()))
            .collect_vec();
        for (place, &(id, _)) in line.iter().enumerate() {
            nodes[id].0 = Gate::Variable(Variable::from_index(place));
        }
        let shape = Self {
            nodes,
            required: circuit.required().to_vec(),
            length: line.len(),
        };
        Some((
            shape,
            line.into_iter().map(|(_, variable)| variable).collect(),
        ))
    }

    /// The automaton, unless it is too large. Every variable has this domain.
    pub fn unroll(&self, domain: Domain) -> Option<Automaton> {
        let (layers, spans) = self.layers()?;
        let places = RefCell::new(vec![0; self.nodes.len()]);
        let step = |mut state: State, at: usize, value: i32| {
            let (places, layer) = (&mut *places.borrow_mut(), &layers[at]);
            for &(id, bits) in layers[..at].last().iter().flat_map(|before| &before.kept) {
                (places[id], state) = ((state & ((1 << bits) - 1)) as usize, state >> bits);
            }
            for &id in &layer.nodes {
                let value_of = |node: NodeId| self.nodes[node].1[places[node]];
                places[id] = match &self.nodes[id].0 {
                    Gate::Variable(_) => (i64::from(value) - self.nodes[id].1[0]) as usize,
                    Gate::Map(input, results) => results[places[*input]],
                    Gate::Table([a, b], results) | Gate::Sum([a, b], results) => {
                        results[places[*a] * self.nodes[*b].1.len() + places[*b]]
                    }
                    Gate::AtMost([a, b]) => usize::from(value_of(*a) <= value_of(*b)),
                    // A junction takes each input as it comes, and remembers only if one decided.
                    Gate::Junction(decisive, inputs) => {
                        let new = inputs.iter().filter(|&&input| spans[input][1] == at);
                        let mut truths = new.chain((spans[id][0] < at).then_some(&id));
                        usize::from(
                            truths.any(|&x| places[x] == usize::from(*decisive)) == *decisive,
                        )
                    }
                };
            }
            let pack = |state, &(id, bits): &(NodeId, u32)| state << bits | places[id] as State;
            let holds = layer.required.iter().all(|&id| places[id] == 1);
            holds.then(|| layer.kept.iter().rev().fold(0, pack))
        };
        let mut moves = 0;
        // The layers that follow are seldom much smaller.
        let gives_up = |at: usize, states: usize| {
            let own = states * domain.size();
            moves += own;
            moves + own * (self.length - 1 - at) / 2 > MOST_MOVES
        };
        Automaton::unless(vec![domain; self.length], 0, step, |_| true, gives_up)
    }

    /// The layers, and for each node the first and the last in which it gets an input. `None` if
    /// some state would not fit its type.
    fn layers(&self) -> Option<(Vec<Layer>, Vec<[usize; 2]>)> {
        let mut layers = vec![Layer::default(); self.length];
        let (mut spans, mut last_uses): (Vec<[usize; 2]>, Vec<usize>) = Default::default();
        for (id, (gate, _)) in self.nodes.iter().enumerate() {
            let ready = gate.inputs().iter().map(|&input| spans[input][1]);
            let steps = match gate {
                Gate::Variable(place) => vec![place.index()],
                Gate::Junction(..) => ready.sorted().dedup().collect(),
                _ => ready.max().into_iter().collect(),
            };
            let span = [*steps.first()?, *steps.last()?];
            if !matches!(gate, Gate::Junction(..)) {
                (gate.inputs().iter()).for_each(|&x| last_uses[x] = last_uses[x].max(span[1]));
            }
            steps.into_iter().for_each(|at| layers[at].nodes.push(id));
            spans.push(span);
            last_uses.push(span[1]);
        }
        for (id, (_, values)) in self.nodes.iter().enumerate() {
            let bits = values.len().next_power_of_two().ilog2();
            (layers[spans[id][0]..last_uses[id]].iter_mut())
                .for_each(|layer| layer.kept.push((id, bits)));
        }
        (self.required.iter()).for_each(|&id| layers[spans[id][1]].required.push(id));
        let fits = |layer: &Layer| layer.kept.iter().map(|kept| kept.1).sum::<u32>() < State::BITS;
        layers.iter().all(fits).then_some((layers, spans))
    }
}
