//! Removes candidates by propagation, without guessing. This module uses `puzzle`, `csp` and
//! `limits`.
//!
//! Every solution survives, so counts stay exact. The units are propagated in `units.rs`, the
//! constraints of variant rules in `network.rs`, and `probing.rs` tries what single values lead to.

mod areas;
mod bits;
mod constraints;
mod domains;
mod matching;
mod network;
mod nine;
mod probing;
mod state;
mod sums;
mod tally;
mod unit_index;
mod units;

use crate::csp::{Constraint, Csp, ValueSet, Variables};
use crate::grid::{Candidates, Grid, Layout};
use crate::limits::Budget;
use crate::puzzle::Puzzle;
use crate::rules::{Lowering, Signature};

pub use domains::Domains;
use network::{Network, Propagation};
pub use nine::Bitboard;
use probing::Prober;
use state::Outcome;
use unit_index::UnitIndex;

/// How much reasoning presolve does. Each level includes the ones before it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum PresolveLevel {
    /// A cell with one candidate holds it, and so does a digit's only place in a unit.
    Singles,
    /// A digit that one unit must hold where it crosses another leaves the rest of the other.
    Locked,
    /// Naked and hidden subsets of every size within a unit, found by matching.
    Subsets,
    /// A value goes if assuming it leads to a contradiction. This is only for boards with variant
    /// constraints, and only for as long as it pays.
    #[default]
    Probing,
}

/// What is left of a board.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Presolved {
    /// It has no solution.
    Refuted,
    /// This is its only solution.
    Solved(Grid),
    /// Every solution lies within these domains.
    Open(Domains),
}

impl Presolved {
    /// The domains that remain, or `None` where there is no solution.
    pub fn into_domains(self) -> Option<Domains> {
        match self {
            Self::Refuted => None,
            Self::Solved(grid) => Some(Candidates::within(&grid).into()),
            Self::Open(domains) => Some(domains),
        }
    }
}

/// A cell has no candidate left, or a unit has no place for a digit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Contradiction;

/// Presolves board after board, and keeps the tables that boards of one kind share.
#[derive(Debug, Default)]
pub struct Presolver {
    index: Option<UnitIndex>,
}

impl Presolver {
    /// Runs to the fixpoint. If the budget ends first, more candidates are left.
    pub fn run(&mut self, puzzle: &Puzzle, strength: PresolveLevel, budget: &Budget) -> Presolved {
        if strength >= PresolveLevel::Locked && nine::fits(puzzle) {
            nine::presolve(puzzle, strength)
        } else {
            self.run_plain(puzzle, strength, budget)
        }
    }

    /// The path for every size and rule.
    fn run_plain(
        &mut self,
        puzzle: &Puzzle,
        strength: PresolveLevel,
        budget: &Budget,
    ) -> Presolved {
        let mut domains = Domains::starting(puzzle);
        self.index.take_if(|index| !index.fits(puzzle));
        let index = self.index.get_or_insert_with(|| UnitIndex::new(puzzle));
        // Rules that cannot be compiled are left to the encoder, which says why.
        let csp = puzzle.csp(Lowering::Together, budget).unwrap_or_default();
        if narrow(puzzle.layout(), index, csp, &mut domains, strength, budget).is_err() {
            return Presolved::Refuted;
        }
        let settled = domains.cells.counts().filter(|&count| count == 1).count();
        if settled < puzzle.layout().cell_count() || !domains.declared.is_empty() {
            return Presolved::Open(domains);
        }
        // Not every rule has a propagator that would have noticed a fault.
        let grid = domains.cells.singles();
        if puzzle.clashes(&grid).is_empty() {
            Presolved::Solved(grid)
        } else {
            Presolved::Refuted
        }
    }
}

/// Lets the units and the constraints take turns, and probes when neither removes a value.
fn narrow(
    layout: &Layout,
    index: &UnitIndex,
    csp: Option<&Csp>,
    domains: &mut Domains,
    strength: PresolveLevel,
    budget: &Budget,
) -> Outcome {
    let by_units =
        |domains: &mut Domains| units::narrow(index, &mut domains.cells, strength, budget);
    by_units(domains)?;
    let of_cells = Signature::new(layout, &[]).variables;
    let variables = csp.map_or(&of_cells, |csp| &csp.variables);
    let short = short_units(layout, variables);
    let constraints = || {
        short
            .iter()
            .chain(csp.into_iter().flat_map(Csp::constraints))
    };
    if constraints().next().is_none() {
        return Ok(());
    }
    if layout.size().get() > ValueSet::CAPACITY {
        while budget.check().is_ok() && domains.keep_apart(constraints())? {
            by_units(domains)?;
        }
        return Ok(());
    }
    let peers = csp.and_then(|csp| csp.peers.as_ref());
    let network = Network::new(variables, peers, constraints(), budget);
    let (mut propagation, mut prober) = (Propagation::new(&network, domains.sets(), budget), None);
    loop {
        propagation.run()?;
        if strength == PresolveLevel::Probing
            && network.is_worth_probing()
            && !domains.differ_from(&propagation.state.values)
        {
            let start = || Prober::new(&propagation, network.size());
            prober.get_or_insert_with(start).run(&mut propagation)?;
        }
        if !domains.differ_from(&propagation.state.values) {
            return Ok(());
        }
        domains.assign(&propagation.state.values);
        by_units(domains)?;
        propagation.state.keep_all(&domains.sets())?;
    }
}

/// A unit with fewer cells than there are digits only keeps its digits apart.
fn short_units(layout: &Layout, variables: &Variables) -> Vec<Constraint> {
    let units = (!layout.is_one_square()).then(|| layout.units());
    let cells = units.into_iter().flatten().map(|unit| unit.cells);
    let short = cells.filter(|cells| cells.len() < layout.size().get());
    let lists = short.map(|cells| {
        cells
            .iter()
            .map(|c| variables.at(c.row(), c.column()))
            .collect()
    });
    lists.map(Constraint::AllDifferent).collect()
}

#[cfg(test)]
mod tests;
