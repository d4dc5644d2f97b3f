//! Probing, also known as shaving or singleton arc consistency: each value of a variable is assumed
//! in turn, and propagated. Whatever all of those trials remove is removed for good, and so is a
//! value whose trial ends in a contradiction. No trial makes a second assumption.
//!
//! It pays where a setter has built a path of such steps into the puzzle, and is wasted on an open
//! board. So it starts with a credit of work in proportion to the size of the problem, earns more
//! for each value that it removes, and stops when the credit is spent.

use super::network::{Propagation, Work};
use super::state::Outcome;
use crate::csp::{ValueSet, Variable};

/// The first credit, in passes over all propagators.
const FIRST_CREDIT: Work = 6;
/// What removing every open value would earn, in the same unit. Each value earns its share.
const WHOLE_REWARD: Work = 1100;
/// A longer pass counts as this much, so that probing never takes more than a moment.
const LONGEST_PASS: Work = 50_000;

/// What is known of the earlier probes of one variable.
#[derive(Clone, Copy, Default)]
struct History {
    /// Its values after the last one.
    values: ValueSet,
    /// How many in a row removed nothing, while it had those values.
    failures: usize,
    /// How many values the whole problem had left then.
    left: usize,
}

pub struct Prober {
    history: Vec<History>,
    /// Probing ends when the propagation has done this much work.
    limit: Work,
    reward: Work,
    before: Vec<ValueSet>,
    union: Vec<ValueSet>,
}

impl Prober {
    /// `size` is the work of running every propagator once.
    pub fn new(propagation: &Propagation, size: Work) -> Self {
        let open = open_values(&propagation.state.values).max(1);
        let size = size.min(LONGEST_PASS);
        Self {
            history: vec![History::default(); propagation.state.values.len()],
            limit: propagation.work + size * FIRST_CREDIT,
            reward: size * WHOLE_REWARD / open,
            before: Vec::new(),
            union: Vec::new(),
        }
    }

    /// Probes until the credit is spent, or no probe would remove anything.
    pub fn run(&mut self, propagation: &mut Propagation) -> Outcome {
        let mut left = open_values(&propagation.state.values);
        while propagation.work < self.limit
            && !propagation.is_late()
            && let Some(variable) = self.most_promising(&propagation.state.values, left)
        {
            self.probe(variable, propagation)?;
            let removed = left - open_values(&propagation.state.values);
            left -= removed;
            self.limit += removed * self.reward;
            let history = &mut self.history[variable.index()];
            let is_same = history.values == propagation.state.of(variable);
            *history = History {
                values: propagation.state.of(variable),
                failures: usize::from(removed == 0) + if is_same { history.failures } else { 0 },
                left,
            };
        }
        Ok(())
    }

    /// A variable with few values and few failures, unless nothing has changed since its last probe.
    fn most_promising(&self, values: &[ValueSet], left: usize) -> Option<Variable> {
        let all = values.iter().zip(&self.history).enumerate();
        let open = all.filter(|(_, (own, history))| own.has_several() && history.left != left);
        let best = open.min_by_key(|&(_, (own, history))| {
            let failures = usize::from(history.values == *own) * history.failures;
            (1 + failures) * own.len()
        });
        best.map(|(index, _)| Variable::from_index(index))
    }

    fn probe(&mut self, variable: Variable, propagation: &mut Propagation) -> Outcome {
        self.before.clone_from(&propagation.state.values);
        self.union.clear();
        self.union.resize(self.before.len(), ValueSet::EMPTY);
        for rank in propagation.state.of(variable).iter() {
            propagation.state.keep(variable, ValueSet::of(rank))?;
            if propagation.run().is_ok() {
                for (union, &own) in self.union.iter_mut().zip(&propagation.state.values) {
                    *union = *union | own;
                }
            }
            propagation.state.values.copy_from_slice(&self.before);
            propagation.work += self.before.len();
        }
        propagation.state.keep_all(&self.union)?;
        propagation.run()
    }
}

/// How many values would have to go for every variable to have one.
fn open_values(values: &[ValueSet]) -> usize {
    values.iter().map(|own| own.len().saturating_sub(1)).sum()
}
