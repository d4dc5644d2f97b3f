//! A formula in parts: its minimal cores, and the literals that it rules out. It knows no Sudoku.
//!
//! Both take one question to the solver for each part or literal. Most answers are models, and
//! those are first looked for near the last model, by [`Rotation`].

use std::mem::take;

use itertools::Itertools;

use super::rotation::Rotation;
use super::selectors::{Renaming, SolverFactory};
use crate::limits::{Reservation, bytes};
use crate::sat::backend::{Answer, Backend};
use crate::sat::{ClauseSink, Cnf, Lit, Var};
use crate::solve::SolveError;

/// Clauses that always hold, and parts, each called by a `K`, that can be left out.
pub struct Parts<K> {
    names: Renaming,
    cnf: Cnf,
    /// By clause: the place of its part in `keys`, unless it always holds.
    owners: Vec<Option<u32>>,
    keys: Vec<K>,
}

/// What is known of a part while a core is made minimal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum PartStatus {
    Untried,
    Needed,
    Dropped,
}

impl<K: Copy> Parts<K> {
    pub fn new() -> Self {
        Self {
            names: Renaming::default(),
            cnf: Cnf::default(),
            owners: Vec::new(),
            keys: Vec::new(),
        }
    }

    /// Adds a clause that always holds.
    pub fn require(&mut self, clause: &[Lit]) {
        self.add(clause, None);
    }

    /// Adds a part. Where there is a choice, a minimal core does without the earlier parts.
    pub fn offer(&mut self, key: K, clauses: impl IntoIterator<Item = impl AsRef<[Lit]>>) {
        for clause in clauses {
            self.add(clause.as_ref(), Some(self.keys.len() as u32));
        }
        self.keys.push(key);
    }

    fn add(&mut self, clause: &[Lit], owner: Option<u32>) {
        let renamed = clause.iter().map(|&lit| self.names.of(lit));
        self.cnf.add_known_variables(renamed);
        self.cnf.declare(self.names.len());
        self.owners.push(owner);
    }

    /// Those of the literals that are false in every model of all parts.
    pub fn ruled_out(
        mut self,
        lits: &[Lit],
        factory: &SolverFactory,
    ) -> Result<Vec<Lit>, SolveError> {
        let renamed = lits.iter().map(|&lit| self.names.of(lit)).collect_vec();
        self.cnf.declare(self.names.len());
        let _reservation = self.reserve(factory)?;
        let mut solver = factory.solver.open(&factory.budget);
        self.cnf.clauses().for_each(|clause| solver.add(clause));
        solver.declare(self.cnf.variables());
        let (mut rotation, mut has_model) = (Rotation::new(&self.cnf), false);
        let mut is_possible = vec![false; lits.len()];
        for (place, &lit) in renamed.iter().enumerate() {
            if is_possible[place] || has_model && rotation.rotate(Some(lit), <[_]>::is_empty) {
                is_possible[place] = true;
            } else if let Answer::Sat(model) = solver.solve(&[lit])? {
                rotation.start_from(&model, |_| true);
                has_model = true;
                for (is_possible, &lit) in is_possible.iter_mut().zip(&renamed) {
                    *is_possible |= model.holds(lit);
                }
            }
        }
        let impossible = is_possible.iter().positions(|is_possible| !is_possible);
        Ok(impossible.map(|place| lits[place]).collect())
    }

    /// Parts that have no model, but have one when any of them is left out. They come in the order
    /// of [`Self::offer`]. `None` if all parts together have a model.
    pub fn minimal_core(mut self, factory: &SolverFactory) -> Result<Option<Vec<K>>, SolveError> {
        let _reservation = self.reserve(factory)?;
        self.drop_pure_clauses();
        let (mut solver, mut rotation) = (self.with_selectors(factory), Rotation::new(&self.cnf));
        let mut statuses = vec![PartStatus::Untried; self.keys.len()];
        let mut untried = (0..self.keys.len()).collect_vec();
        // The first question leaves nothing out. From then on, the parts that are not dropped have
        // no model. A unit clause settles the selector of a part whose status is known.
        let mut left_out = None;
        loop {
            let assume = |&part: &usize| self.selector(part).lit(Some(part) != left_out);
            let answer = solver.solve(&untried.iter().map(assume).collect_vec())?;
            match (answer, left_out) {
                (Answer::Sat(_), None) => return Ok(None),
                (Answer::Sat(model), Some(part)) => {
                    statuses[part] = PartStatus::Needed;
                    let status = |clause| self.owner(clause).map(|part| statuses[part]);
                    rotation
                        .start_from(&model, |clause| status(clause) != Some(PartStatus::Dropped));
                    self.mark_needed(&mut rotation, &mut statuses);
                }
                (Answer::Unsat(mut blamed), _) => {
                    blamed.sort_unstable();
                    for &part in &untried {
                        let selector = self.selector(part).positive();
                        if blamed.binary_search(&selector).is_err() {
                            statuses[part] = PartStatus::Dropped;
                        }
                    }
                }
            }
            for part in untried.extract_if(.., |part| statuses[*part] != PartStatus::Untried) {
                solver.add(&[self
                    .selector(part)
                    .lit(statuses[part] == PartStatus::Needed)]);
            }
            left_out = untried.first().copied();
            if left_out.is_none() {
                let needed = statuses
                    .iter()
                    .positions(|&status| status == PartStatus::Needed);
                return Ok(Some(needed.map(|part| self.keys[part]).collect()));
            }
        }
    }

    /// Values that break only one part show that it is needed. This rotates from such values to
    /// others. It gives up when a new part takes more effort than reading the whole formula.
    fn mark_needed(&self, rotation: &mut Rotation, statuses: &mut [PartStatus]) {
        let culprit = |broken: &[usize]| {
            let owners = broken.iter().map(|&clause| self.owner(clause));
            owners.dedup().exactly_one().ok().flatten()
        };
        let patience = self.cnf.size().literals as usize;
        let mut untried = statuses
            .iter()
            .filter(|&&status| status == PartStatus::Untried)
            .count();
        let mut last_find = rotation.effort();
        while untried > 0 && rotation.effort() < last_find + patience {
            let from = culprit(rotation.broken());
            let is_another = |broken: &[usize]| culprit(broken).is_some_and(|p| Some(p) != from);
            rotation.rotate(None, is_another);
            if let Some(part) =
                culprit(rotation.broken()).filter(|&p| statuses[p] == PartStatus::Untried)
            {
                statuses[part] = PartStatus::Needed;
                (untried, last_find) = (untried - 1, rotation.effort());
            }
        }
    }

    /// A clause with a pure literal is in no core. That goes for most pairs of an "at most one".
    fn drop_pure_clauses(&mut self) {
        let mut occurs = vec![false; 2 * self.cnf.variables()];
        for lit in self.cnf.clauses().flatten() {
            occurs[lit.code()] = true;
        }
        let (cnf, owners) = (take(&mut self.cnf), take(&mut self.owners));
        self.names = Renaming::default();
        for (clause, owner) in cnf.clauses().zip(owners) {
            if clause.iter().all(|&lit| occurs[(!lit).code()]) {
                self.add(clause, owner);
            }
        }
    }

    /// Each clause of a part gets the negation of the part's selector.
    fn with_selectors(&self, factory: &SolverFactory) -> Box<dyn Backend> {
        let (mut solver, mut guarded) = (factory.solver.open(&factory.budget), Vec::new());
        for (place, clause) in self.cnf.clauses().enumerate() {
            clause.clone_into(&mut guarded);
            guarded.extend(self.owner(place).map(|part| self.selector(part).lit(false)));
            solver.add(&guarded);
        }
        solver.declare(self.cnf.variables() + self.keys.len());
        solver
    }

    /// The memory for the clauses, and as much again for a rotation's tables.
    fn reserve(&self, factory: &SolverFactory) -> Result<Reservation, SolveError> {
        let bytes =
            2 * self.cnf.size().in_memory() + bytes::vec::<Option<u32>>(self.owners.len() as u64);
        Ok(factory.budget.memory().reserve(bytes)?)
    }

    fn owner(&self, clause: usize) -> Option<usize> {
        self.owners[clause].map(|part| part as usize)
    }

    fn selector(&self, part: usize) -> Var {
        Var::from_index(self.cnf.variables() + part)
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::sat::Model;
    use crate::solve::Options;

    const VARIABLES: usize = 6;

    type Part = Vec<Vec<Lit>>;

    fn lit() -> impl Strategy<Value = Lit> {
        (0..VARIABLES, any::<bool>()).prop_map(|(index, value)| Var::from_index(index).lit(value))
    }

    fn part() -> impl Strategy<Value = Part> {
        vec(vec(lit(), 2..4), 0..4)
    }

    fn parts_of(required: &Part, offered: &[Part]) -> Parts<usize> {
        let mut parts = Parts::new();
        required.iter().for_each(|clause| parts.require(clause));
        for (key, part) in offered.iter().enumerate() {
            parts.offer(key, part);
        }
        parts
    }

    fn factory() -> SolverFactory {
        SolverFactory::new(&Options::default()).unwrap()
    }

    /// The plain twin: it tries every assignment.
    fn has_model<'a>(parts: impl Iterator<Item = &'a Part> + Clone) -> bool {
        (0..1 << VARIABLES).any(|bits| {
            let holds = |lit: &Lit| (bits >> lit.var().index() & 1 == 1) == lit.is_positive();
            (parts.clone().flatten()).all(|clause| clause.iter().any(holds))
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_minimal_core_has_no_model_and_needs_each_part(required in part(), offered in vec(part(), 0..30)) {
            let core = parts_of(&required, &offered).minimal_core(&factory()).unwrap();
            prop_assert_eq!(core.is_none(), has_model(offered.iter().chain([&required])));
            let Some(core) = core else { return Ok(()) };
            for left_out in core.iter().map(Some).chain([None]) {
                let kept = core.iter().filter(|&key| Some(key) != left_out);
                let kept = kept.map(|&key| &offered[key]).chain([&required]);
                prop_assert_eq!(has_model(kept), left_out.is_some());
            }
        }

        #[test]
        fn the_literals_that_are_ruled_out_are_those_of_no_model(offered in vec(part(), 0..12), lits in vec(lit(), 0..12)) {
            let found = parts_of(&Part::new(), &offered).ruled_out(&lits, &factory()).unwrap();
            let is_impossible = |&lit: &Lit| !has_model(offered.iter().chain([&vec![vec![lit]]]));
            prop_assert_eq!(found, lits.into_iter().filter(is_impossible).collect_vec());
        }
    }

    #[test]
    fn one_model_shows_that_each_link_of_a_chain_is_needed() {
        let lits = (0..50)
            .map(|index| Var::from_index(index).positive())
            .collect_vec();
        let mut chain = vec![vec![vec![lits[0]]]];
        chain.extend(lits.windows(2).map(|pair| vec![vec![!pair[0], pair[1]]]));
        chain.push(vec![vec![!lits[49]]]);
        let parts = parts_of(&Part::new(), &chain);
        let mut rotation = Rotation::new(&parts.cnf);
        rotation.start_from(&Model::default(), |_| true);
        let mut statuses = vec![PartStatus::Untried; chain.len()];
        statuses[0] = PartStatus::Needed;
        parts.mark_needed(&mut rotation, &mut statuses);
        assert_eq!(statuses, [PartStatus::Needed; 51]);
    }
}
