//! A propagator for each kind of constraint. It removes values that the constraint rules out.

use super::state::{Outcome, State};
use super::{Contradiction, areas};
use crate::csp::{
    Automaton, Circuit, Constraint, LivePlaces, Phases, Ranking, Runs, Stretch, ValueSet, Variable,
};

/// Memory that the propagators reuse, since a probe runs them thousands of times.
#[derive(Default)]
pub struct Scratch {
    candidates: Vec<ValueSet>,
    trial: Vec<ValueSet>,
    supported: Vec<ValueSet>,
    pub bounds: Vec<[i32; 2]>,
    marks: Vec<bool>,
    phases: Vec<Phases>,
    live: LivePlaces,
}

impl State<'_> {
    pub(super) fn constraint(&mut self, constraint: &Constraint, scratch: &mut Scratch) -> Outcome {
        match constraint {
            Constraint::AllDifferent(variables) => self.all_different(variables),
            Constraint::Member(variable, values) => self.keep(*variable, *values),
            Constraint::Relation(pair, table) => {
                for (own, other, partners) in table.views(*pair) {
                    let supported = self.of(own).iter().map(|rank| partners[rank.index()]);
                    self.keep(other, supported.collect())?;
                }
                Ok(())
            }
            Constraint::Combination(variables, sets) => self.combination(variables, sets, scratch),
            Constraint::Linear(linear) => self.linear(linear, &[], &mut scratch.bounds),
            Constraint::Automaton(line, automaton) => self.automaton(line, automaton, scratch),
            Constraint::Circuit(circuit) => self.circuit(circuit, scratch),
            Constraint::Stretch(stretch) => self.stretch(stretch, scratch),
            Constraint::Tally(tally) => self.tally(tally, &mut scratch.bounds),
            Constraint::Runs(runs) => self.runs(runs, scratch),
            Constraint::Ranking(ranking) => self.ranking(ranking),
            Constraint::Connected(area) => self.keep_listed(areas::connected(area, |v| self.of(v))),
            Constraint::Partition(parts) => {
                self.keep_listed(areas::partition(parts, |v| self.of(v)))
            }
        }
    }

    /// The variables hold every value, so a value with one place is there.
    pub(super) fn hidden_singles(&mut self, unit: &[Variable]) -> Outcome {
        let [mut once, mut twice, mut placed] = [ValueSet::EMPTY; 3];
        for own in unit.iter().map(|&variable| self.of(variable)) {
            (once, twice) = (own | once, own & once | twice);
            placed = if own.is_single() {
                own | placed
            } else {
                placed
            };
        }
        if once != self.variables.matrix_domain().all() {
            return Err(Contradiction);
        }
        let hidden = once - twice - placed;
        if !hidden.is_empty() {
            for &variable in unit {
                match self.of(variable) & hidden {
                    ValueSet::EMPTY => {}
                    own if own.is_single() => self.keep(variable, own)?,
                    _ => return Err(Contradiction),
                }
            }
        }
        Ok(())
    }

    fn all_different(&mut self, variables: &[Variable]) -> Outcome {
        for &variable in variables {
            let own = self.of(variable);
            if own.is_single() {
                let mut others = variables.iter().filter(|&&other| other != variable);
                others.try_for_each(|&other| self.remove(other, own))?;
            }
        }
        Ok(())
    }

    /// Fills `scratch.candidates`, and empties `scratch.supported`.
    fn load(&self, variables: &[Variable], scratch: &mut Scratch) {
        scratch.candidates.clear();
        (scratch.candidates).extend(variables.iter().map(|&variable| self.of(variable)));
        scratch.supported.clear();
        scratch.supported.resize(variables.len(), ValueSet::EMPTY);
    }

    fn keep_listed(&mut self, kept: Vec<(Variable, ValueSet)>) -> Outcome {
        (kept.into_iter()).try_for_each(|(variable, values)| self.keep(variable, values))
    }

    fn keep_each(&mut self, variables: &[Variable], supported: &[ValueSet]) -> Outcome {
        (variables.iter().zip(supported)).try_for_each(|(&v, &values)| self.keep(v, values))
    }

    fn combination(
        &mut self,
        variables: &[Variable],
        sets: &[ValueSet],
        scratch: &mut Scratch,
    ) -> Outcome {
        self.load(variables, scratch);
        let held: ValueSet = scratch.candidates.iter().copied().collect();
        let singles = scratch.candidates.iter().filter(|own| own.is_single());
        let (placed, mut needed): (ValueSet, _) = (singles.copied().collect(), None);
        for &set in sets {
            if (set - held).is_empty() && (placed - set).is_empty() {
                scratch.trial.clear();
                (scratch.trial).extend(scratch.candidates.iter().map(|&own| own & set));
                if scratch.support(set) {
                    needed = Some(needed.unwrap_or(set) & set);
                }
            }
        }
        let needed = needed.ok_or(Contradiction)?;
        self.keep_each(variables, &scratch.supported)?;
        // Wherever such a value is among them, a variable that sees all its places cannot have it.
        let Some(peers) = self.peers else {
            return Ok(());
        };
        for rank in (needed - placed).iter() {
            let places = variables.iter().zip(&scratch.supported);
            let places = places.filter_map(|(&v, own)| own.contains(rank).then_some(v));
            (peers.of_each(places)).try_for_each(|peer| self.remove(peer, ValueSet::of(rank)))?;
        }
        Ok(())
    }

    fn stretch(&mut self, stretch: &Stretch, scratch: &mut Scratch) -> Outcome {
        self.load(&stretch.line, scratch);
        let held: ValueSet = scratch.candidates.iter().copied().collect();
        for case in &stretch.cases {
            if !((case.values | case.marks) - held).is_empty() {
                continue;
            }
            let left = (0..).zip(&scratch.candidates);
            let left = left.map(|(place, &own)| case.leaves(place, own));
            scratch.trial.clear();
            scratch.trial.extend(left.take_while(|own| !own.is_empty()));
            let mut pairs = scratch.trial.iter().zip(&scratch.supported);
            if scratch.trial.len() == stretch.line.len()
                && pairs.any(|(&own, &supported)| !(own - supported).is_empty())
                && scratch.support(case.needed(stretch.line.len()))
                && scratch.supported == scratch.candidates
            {
                return Ok(());
            }
        }
        self.keep_each(&stretch.line, &scratch.supported)
    }

    fn circuit(&mut self, circuit: &Circuit, scratch: &mut Scratch) -> Outcome {
        if !scratch.live.trim(circuit, |variable| self.of(variable)) {
            return Err(Contradiction);
        }
        (scratch.live.variables(circuit)).try_for_each(|(v, values)| self.keep(v, values))
    }

    /// Marks the states that the start can reach, and then works back from the end.
    fn automaton(
        &mut self,
        line: &[Variable],
        automaton: &Automaton,
        scratch: &mut Scratch,
    ) -> Outcome {
        self.load(line, scratch);
        let width = automaton.width();
        scratch.marks.clear();
        scratch.marks.resize(2 * (line.len() + 1) * width, false);
        let (reached, leads_on) = scratch.marks.split_at_mut((line.len() + 1) * width);
        let layers = automaton.layers().iter().zip(&scratch.candidates);
        reached[0] = true;
        for (place, (edges, &own)) in layers.clone().enumerate() {
            let (before, after) = reached[place * width..].split_at_mut(width);
            for edge in edges {
                after[edge.to] |= before[edge.from] & edge.values.meets(own);
            }
        }
        leads_on[line.len() * width] = true;
        for (place, (edges, &own)) in layers.enumerate().rev() {
            let (before, after) = leads_on[place * width..].split_at_mut(width);
            let (reached, mut supported) = (&reached[place * width..], 0);
            for edge in edges {
                let is_live = reached[edge.from] & after[edge.to] & edge.values.meets(own);
                before[edge.from] |= is_live;
                supported |= edge.values.0 * u64::from(is_live);
            }
            scratch.supported[place] = ValueSet(supported);
        }
        self.keep_each(line, &scratch.supported)
    }

    fn runs(&mut self, runs: &Runs, scratch: &mut Scratch) -> Outcome {
        self.load(&runs.line, scratch);
        runs.trim(&mut scratch.candidates, &mut scratch.phases);
        self.keep_each(&runs.line, &scratch.candidates)
    }

    /// Finds the sides whose rival must be smaller or larger, and drops the rivals that cannot be.
    fn ranking(&mut self, ranking: &Ranking) -> Outcome {
        let (first, peers) = (ValueSet::of(ranking.first), self.peers);
        let orders = |this: &Self, rival: &[Variable]| ranking.orders(rival, peers, |v| this.of(v));
        let of_sides = ranking.sides.each_ref().map(|rivals| {
            let orders = rivals.iter().map(|rival| orders(self, rival));
            orders.fold([false; 2], |a, b| [a[0] | b[0], a[1] | b[1]])
        });
        let may = |order: usize| of_sides.iter().filter(|side| side[order]).count();
        let wanted = [ranking.smaller, of_sides.len() - ranking.smaller];
        if may(0) < wanted[0] || may(1) < wanted[1] {
            return Err(Contradiction);
        }
        for (rivals, side) in ranking.sides.iter().zip(of_sides) {
            // A side has an order if that order has no side to spare.
            let must = [0, 1].map(|order| side[order] && may(order) == wanted[order]);
            let allowed = [side[0] && !must[1], side[1] && !must[0]];
            for rival in rivals {
                let [less, greater] = orders(self, rival);
                if !(less && allowed[0] || greater && allowed[1]) {
                    self.remove(rival[0], first)?;
                } else if self.of(rival[0]) == first && allowed[0] != allowed[1] {
                    match allowed[0] {
                        true => self.reads_at_most(&rival[1..], &ranking.own[1..])?,
                        false => self.reads_at_most(&ranking.own[1..], &rival[1..])?,
                    }
                }
            }
        }
        Ok(())
    }

    /// Orders the first two variables that are not settled and equal.
    fn reads_at_most(&mut self, low: &[Variable], high: &[Variable]) -> Outcome {
        for (&a, &b) in low.iter().zip(high).filter(|(a, b)| a != b) {
            self.keep(a, self.of(b).up_to_highest())?;
            self.keep(b, self.of(a).lowest_and_up())?;
            if !self.of(a).is_single() || self.of(a) != self.of(b) {
                break;
            }
        }
        Ok(())
    }
}

impl Scratch {
    /// Places the naked and hidden singles of `trial`, whose variables differ and hold each of the
    /// `needed` values. Unless that fails, adds what is left to `supported`.
    fn support(&mut self, needed: ValueSet) -> bool {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            let [mut once, mut twice, mut placed] = [ValueSet::EMPTY; 3];
            for &own in &self.trial {
                if own.is_empty() || own.is_single() && own.meets(placed) {
                    return false;
                }
                (once, twice) = (own | once, own & once | twice);
                placed = if own.is_single() {
                    own | placed
                } else {
                    placed
                };
            }
            if !(needed - once).is_empty() {
                return false;
            }
            for own in self.trial.iter_mut().filter(|own| !own.is_single()) {
                let left = match *own & (needed - twice) {
                    ValueSet::EMPTY => *own - placed,
                    hidden if hidden.is_single() => hidden,
                    _ => return false,
                };
                has_changed |= left != *own;
                *own = left;
            }
        }
        for (supported, &own) in self.supported.iter_mut().zip(&self.trial) {
            *supported = *supported | own;
        }
        true
    }
}
