//! Runs the propagators of the constraints until none removes a value.
//!
//! A propagator runs again only if one of its variables has changed, and the cheapest one that is
//! due runs first. Propagators keep no state, so a copy of the values is all that a probe must undo.

use itertools::Itertools;

use super::constraints::Scratch;
use super::state::{Outcome, State, Watchers};
use crate::csp::{Constraint, Linear, Peers, ValueSet, Variable, Variables};
use crate::limits::Budget;

/// The most bytes of constraints that are propagated. Further ones are left to the solver.
const MOST_BYTES: u64 = 1 << 26;

/// Reading the clock after every propagator would cost more than most of them.
const WORK_BETWEEN_POLLS: Work = 100_000;

/// What it costs to call a propagator, besides its entries.
const CALL: Work = 8;

/// An amount of propagation, in entries of constraints that were looked at. Limits are set in this
/// and not in time, so that every run removes the same values.
pub type Work = usize;

enum Propagator<'a> {
    /// The variables hold every value.
    Unit(&'a [Variable]),
    /// An equation, and for each of its terms whether the variables are known to differ.
    Sum(&'a Linear, Vec<bool>),
    Other(&'a Constraint),
}

/// The propagators, and which of them look at each variable.
pub struct Network<'a> {
    variables: &'a Variables,
    peers: Option<&'a Peers>,
    /// The cheapest first, each with its cost.
    propagators: Vec<(Work, Propagator<'a>)>,
    watchers: Watchers,
}

impl<'a> Network<'a> {
    /// No domain may be too large for a [`ValueSet`].
    pub fn new(
        variables: &'a Variables,
        peers: Option<&'a Peers>,
        constraints: impl Iterator<Item = &'a Constraint>,
        budget: &Budget,
    ) -> Self {
        let all_differ = |list: &[Variable]| peers.is_some_and(|peers| peers.all_differ(list));
        let units = peers.into_iter().flat_map(Peers::full_units);
        let units = units.map(|unit| (CALL + unit.len(), Propagator::Unit(unit)));
        let (free, mut bytes) = (budget.memory().free(), 0);
        let constraints = constraints.take_while(|constraint| {
            bytes += constraint.bytes();
            bytes <= MOST_BYTES && free.fits(bytes).is_ok()
        });
        let others = constraints.filter_map(|constraint| {
            let propagator = match constraint {
                // A value that is placed leaves its peers anyway.
                Constraint::AllDifferent(list) if all_differ(list) => return None,
                Constraint::Linear(linear) => {
                    let distinct = linear.terms.iter().map(|term| all_differ(&term.variables));
                    Propagator::Sum(linear, distinct.collect())
                }
                other => Propagator::Other(other),
            };
            Some((CALL + cost(constraint), propagator))
        });
        let propagators = units.chain(others).sorted_by_key(|&(cost, _)| cost);
        let propagators = propagators.collect_vec();

        let count = variables.matrix_size() + variables.declared().count();
        let mut watchers = Watchers::new(count);
        for (place, (_, propagator)) in propagators.iter().enumerate() {
            let mut watch = |variable| watchers.add(variable, place);
            match propagator {
                Propagator::Unit(unit) => unit.iter().copied().for_each(watch),
                Propagator::Sum(linear, _) => linear.weights().for_each(|(_, v)| watch(v)),
                Propagator::Other(constraint) => constraint.scope().into_iter().for_each(watch),
            }
        }
        Self {
            variables,
            peers,
            propagators,
            watchers,
        }
    }

    /// Probing needs the peers. It finds little where the regions are unknown.
    pub fn is_worth_probing(&self) -> bool {
        let mut propagators = self.propagators.iter().map(|(_, propagator)| propagator);
        self.peers.is_some()
            && !propagators.any(|p| matches!(p, Propagator::Other(Constraint::Partition(_))))
    }

    /// The work of running every propagator once.
    pub fn size(&self) -> Work {
        self.propagators.iter().map(|&(cost, _)| cost).sum()
    }
}

/// About how much work the constraint's propagator does in one run.
fn cost(constraint: &Constraint) -> Work {
    match constraint {
        Constraint::Relation(..) => 4,
        Constraint::Linear(_) | Constraint::Tally(_) => 8 * constraint.entries(),
        Constraint::Combination(variables, sets) => variables.len() * (4 + sets.len()),
        Constraint::Stretch(stretch) => stretch.line.len() * stretch.cases.len(),
        Constraint::Runs(runs) => 16 * runs.line.len(),
        Constraint::Connected(area) => 32 * area.members.len(),
        Constraint::Partition(partition) => partition.labels.len().pow(2),
        _ => constraint.entries(),
    }
}

/// A state, and the propagators that narrow it.
pub struct Propagation<'a> {
    network: &'a Network<'a>,
    budget: &'a Budget,
    pub state: State<'a>,
    /// All that was done so far.
    pub work: Work,
    next_poll: Work,
    is_late: bool,
    scratch: Scratch,
}

impl<'a> Propagation<'a> {
    /// Every propagator is due.
    pub fn new(network: &'a Network<'a>, values: Vec<ValueSet>, budget: &'a Budget) -> Self {
        let (variables, peers) = (network.variables, network.peers);
        Self {
            network,
            budget,
            state: State::new(variables, peers, &network.watchers, values),
            work: 0,
            next_poll: 0,
            is_late: false,
            scratch: Scratch::default(),
        }
    }

    /// Whether the budget has ended, so that no propagator runs any more.
    pub fn is_late(&mut self) -> bool {
        if self.work >= self.next_poll {
            self.next_poll = self.work + WORK_BETWEEN_POLLS;
            self.is_late = self.budget.check().is_err();
        }
        self.is_late
    }

    /// Runs to the fixpoint. After a contradiction, the values mean nothing.
    pub fn run(&mut self) -> Outcome {
        let outcome = self.run_due();
        self.state.forget_changes();
        outcome
    }

    fn run_due(&mut self) -> Outcome {
        while !self.is_late() {
            self.work += self.state.clear_peers()?;
            let Some(place) = self.state.next_due() else {
                break;
            };
            let (cost, propagator) = &self.network.propagators[place];
            self.work += cost;
            match propagator {
                Propagator::Unit(unit) => self.state.hidden_singles(unit)?,
                Propagator::Sum(linear, distinct) => {
                    self.state
                        .linear(linear, distinct, &mut self.scratch.bounds)?
                }
                Propagator::Other(other) => self.state.constraint(other, &mut self.scratch)?,
            }
        }
        Ok(())
    }
}
