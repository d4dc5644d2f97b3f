//! A finite automaton that reads a line of variables, unrolled into a graph with a layer of edges
//! for each.
//!
//! ```text
//!            r1c1         r1c2
//!        +--- 1 ---> o --- 3 4 ---+          The values of a line are accepted if
//! start -+                        +-> end    they spell a path from start to end.
//!        +--- 2 ---> o ---- 4 ----+
//! ```

use std::hash::Hash;
use std::sync::Arc;

use foldhash::{HashMap, HashMapExt};
use itertools::Itertools;

use super::domain::Domain;
use super::value_set::ValueSet;

/// A move between two states, on any of some values. States are numbered from 0 in each layer.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Edge {
    pub from: usize,
    pub to: usize,
    pub values: ValueSet,
}

/// Every edge lies on a path from the one start to the one end. If there is no such path, there
/// are no edges. Clones share the graph until they are trimmed.
#[derive(Debug, Clone)]
pub(crate) struct Automaton {
    layers: Arc<Vec<Vec<Edge>>>,
    width: usize,
}

impl Automaton {
    /// Unrolls a machine over a line with these domains. `step` takes a state, a place in the line
    /// and the value there, and gives the next states. If it can give several, the result must be
    /// made [unambiguous](Self::unambiguous) before it is encoded.
    pub fn new<State: Copy + Eq + Hash, Next: IntoIterator<Item = State>>(
        domains: impl IntoIterator<Item = Domain>,
        start: State,
        step: impl Fn(State, usize, i32) -> Next,
        accepts: impl Fn(State) -> bool,
    ) -> Self {
        let whole = Self::unless(domains, start, step, accepts, |_, _| false);
        whole.expect("it never gives up")
    }

    /// The same, unless `gives_up` says so before some place, when it is told how many states there
    /// are.
    pub(super) fn unless<State: Copy + Eq + Hash, Next: IntoIterator<Item = State>>(
        domains: impl IntoIterator<Item = Domain>,
        start: State,
        step: impl Fn(State, usize, i32) -> Next,
        accepts: impl Fn(State) -> bool,
        mut gives_up: impl FnMut(usize, usize) -> bool,
    ) -> Option<Self> {
        let (mut states, mut layers) = (vec![start], Vec::new());
        for (place, domain) in domains.into_iter().enumerate() {
            if gives_up(place, states.len()) {
                return None;
            }
            let (mut numbers, mut reached) = (HashMap::new(), Vec::new());
            let mut edges: Vec<Edge> = Vec::new();
            for (from, &state) in states.iter().enumerate() {
                let moves = domain.ranks().flat_map(|rank| {
                    let targets = step(state, place, domain.value(rank)).into_iter();
                    targets.map(move |next| (rank, next))
                });
                for (rank, next) in moves {
                    let to = *numbers.entry(next).or_insert_with(|| {
                        reached.push(next);
                        reached.len() - 1
                    });
                    let values = ValueSet::of(rank);
                    match edges.last_mut() {
                        Some(last) if (last.from, last.to) == (from, to) => {
                            last.values = last.values | values
                        }
                        _ => edges.push(Edge { from, to, values }),
                    }
                }
            }
            layers.push(edges);
            states = reached;
        }
        let ends = states.into_iter().map(|state| accepts(state).then_some(0));
        Some(Self::merged(layers, ends.collect()))
    }

    /// For each place in the line, the edges that read it.
    pub fn layers(&self) -> &[Vec<Edge>] {
        &self.layers
    }

    /// One more than the highest number of a state.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Keeps the paths that can be spelt with the candidates of each place.
    pub fn trim(&mut self, candidates: impl Iterator<Item = ValueSet>) {
        let (layers, mut live) = (Arc::make_mut(&mut self.layers), vec![true]);
        for (candidates, edges) in candidates.zip(layers.iter_mut()) {
            edges.retain_mut(|edge| {
                edge.values = edge.values & candidates;
                live.get(edge.from) == Some(&true) && !edge.values.is_empty()
            });
            live = marked(edges.iter().map(|edge| edge.to));
        }
        for edges in layers.iter_mut().rev() {
            edges.retain(|edge| live.get(edge.to) == Some(&true));
            live = marked(edges.iter().map(|edge| edge.from));
        }
    }

    /// Works back from the end, dropping the states that lead nowhere and merging those whose
    /// edges are the same. `numbers` has the new number of each state after the last layer.
    fn merged(mut layers: Vec<Vec<Edge>>, mut numbers: Vec<Option<usize>>) -> Self {
        for edges in layers.iter_mut().rev() {
            let onward = edges.iter().filter_map(|&edge| {
                let to = numbers.get(edge.to).copied()??;
                Some(Edge { to, ..edge })
            });
            let onward = join_parallel(onward.collect());
            let mut classes = HashMap::new();
            numbers = vec![None; onward.last().map_or(0, |edge| edge.from + 1)];
            edges.clear();
            for exits in onward.chunk_by(|a, b| a.from == b.from) {
                let future = exits.iter().map(|e| (e.to, e.values)).collect_vec();
                let from = classes.len();
                numbers[exits[0].from] = Some(*classes.entry(future).or_insert_with(|| {
                    edges.extend(exits.iter().map(|&edge| Edge { from, ..edge }));
                    from
                }));
            }
        }
        let states = layers.iter().flatten().map(|edge| edge.from.max(edge.to));
        let width = states.max().unwrap_or(0) + 1;
        let layers = layers.into();
        Self { layers, width }
    }
}

/// Sorts edges by their ends, and merges the edges between the same two states.
fn join_parallel(mut edges: Vec<Edge>) -> Vec<Edge> {
    edges.sort_unstable_by_key(|edge| (edge.from, edge.to));
    edges.dedup_by(|edge, kept| {
        let is_parallel = (edge.from, edge.to) == (kept.from, kept.to);
        if is_parallel {
            kept.values = kept.values | edge.values;
        }
        is_parallel
    });
    edges
}

/// For each state, whether it is among these.
fn marked(states: impl Iterator<Item = usize> + Clone) -> Vec<bool> {
    let mut marks = vec![false; states.clone().max().map_or(0, |last| last + 1)];
    states.for_each(|state| marks[state] = true);
    marks
}
