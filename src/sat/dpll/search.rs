//! The search: guess a literal, propagate, and later try its negation.
//!
//! ```text
//! count(F) = 0                                     if propagation meets a conflict
//!          = 1                                     if no variable is open
//!          = count(F and x) + count(F and not x)   for a projected variable x
//!          = 1 if either side has a model          for an auxiliary one, once no projected one is open
//! ```
//!
//! The recursion is kept on a stack, so that it can pause after any step.
//!
//! Each node has a *share* of the whole tree. A guess among w literals is taken to lead to 1/w of its
//! node's share, and its negation to the rest. The shares that are left tell how far a search has come.

use std::sync::Arc;

use num_bigint::BigUint;

use super::activity::ByConflicts;
use super::assignment::InOrder;
use super::cache::Cache;
use super::index::Index;
use super::state::{Effort, Guess, SearchState};
use crate::sat::{Lit, Model};

/// The first restart may come after so many conflicts, and each later one after twice as many.
const FIRST_RESTART: u64 = 50;
/// A restart throws away no more than this much of what is left to search.
const MOST_LOST: f64 = 0.05;

pub struct DpllSearch<State: SearchState> {
    index: Arc<Index>,
    state: State,
    /// What the unit clauses force. `None` if that is a conflict.
    root: Option<State::Mark>,
    /// The literals that mark out the part of the models that is searched.
    part: Vec<Lit>,
    guesses: Vec<OpenGuess<State::Mark>>,
    /// The share of the node that the guesses lead to, and whether that has been dealt with.
    share: f64,
    is_finished: bool,
    /// The models so far.
    pub found: BigUint,
    /// So many guesses lead to a node below which no model has been found yet.
    barren_from: usize,
    /// The conflicts of all time when the search came to that node.
    barren_since: u64,
    next_restart: u64,
    /// The work of all time.
    pub effort: Effort,
    /// Guesses agree with this model where they can.
    pub target: Model,
}

struct OpenGuess<Mark> {
    lit: Lit,
    before: Mark,
    found_before: BigUint,
    /// The share of its node, and that of its negation.
    share: f64,
    other_share: f64,
    /// Whether its negation is still to be tried.
    has_other_side: bool,
    /// Whether none of the models below it were left to another search.
    is_whole: bool,
}

/// The models in which some literals hold.
pub struct Subtree {
    pub lits: Vec<Lit>,
    pub share: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SearchStep {
    Searching,
    /// The assignment is a model.
    Model,
    Done,
}

impl<State: SearchState> DpllSearch<State> {
    /// A search among all models.
    pub fn new(index: &Arc<Index>) -> Self {
        let mut state = State::new(index);
        let holds = !index.has_empty_clause && index.units.iter().all(|&lit| state.assign(lit));
        Self {
            index: Arc::clone(index),
            root: holds.then(|| state.mark()),
            part: Vec::new(),
            guesses: Vec::new(),
            share: 1.0,
            is_finished: !holds,
            found: BigUint::ZERO,
            barren_from: 0,
            barren_since: 0,
            next_restart: FIRST_RESTART,
            effort: Effort {
                decisions: 0,
                propagations: state.trail().len() as u64,
                conflicts: (!holds).into(),
            },
            target: Model::default(),
            state,
        }
    }

    /// Starts anew, among the models in which all of `part` holds.
    pub fn restart(&mut self, part: &[Lit]) {
        self.root.inspect(|&root| self.state.undo(root));
        (self.share, self.is_finished) = (1.0, self.root.is_none());
        (self.found, self.barren_from) = (BigUint::ZERO, 0);
        self.barren_since = self.effort.conflicts;
        self.guesses.clear();
        self.part.clear();
        part.iter().for_each(|&lit| self.narrow(lit));
    }

    /// Starts anew on what another search gave up.
    pub fn take_over(&mut self, subtree: &Subtree) {
        self.restart(&subtree.lits);
        self.share = subtree.share;
    }

    /// Before the first step, leaves out the models in which the literal is false.
    pub fn narrow(&mut self, lit: Lit) {
        self.part.push(lit);
        if !self.is_finished {
            self.enter(lit);
        }
    }

    /// Goes on to the next model or to the end, but for no more than a round of steps.
    pub fn run(&mut self) -> SearchStep {
        if State::RESTARTS && self.effort.conflicts >= self.next_restart {
            self.next_restart = 2 * self.effort.conflicts;
            self.guess_again();
        }
        let mut steps = (0..State::ROUND).map(|_| match self.is_finished {
            true => self.backtrack(|_, _| {}),
            false => self.descend(),
        });
        steps
            .find(|&step| step != SearchStep::Searching)
            .unwrap_or(SearchStep::Searching)
    }

    /// Makes a guess, unless the assignment is a model.
    #[inline]
    fn descend(&mut self) -> SearchStep {
        let before = self.state.mark();
        let is_whole = self.state.trail().len() == self.index.order.len();
        let guess = (!is_whole).then(|| self.state.next_guess(&self.target));
        let Some(Guess { lit, width }) = guess.flatten() else {
            self.finish(BigUint::from(1u8));
            return SearchStep::Model;
        };
        let own_share = self.share / f64::from(width);
        self.guesses.push(OpenGuess {
            lit,
            before,
            found_before: self.found.clone(),
            share: self.share,
            other_share: self.share - own_share,
            has_other_side: true,
            is_whole: true,
        });
        self.share = own_share;
        self.effort.decisions += 1;
        self.enter(lit);
        SearchStep::Searching
    }

    #[inline]
    fn enter(&mut self, lit: Lit) {
        let with_lit = self.state.trail().len() + 1;
        self.is_finished = !self.state.assign(lit);
        self.effort.propagations += self.state.trail().len().saturating_sub(with_lit) as u64;
        self.effort.conflicts += u64::from(self.is_finished);
    }

    #[inline]
    fn finish(&mut self, models: BigUint) {
        if models != BigUint::ZERO {
            self.found += models;
            self.barren_from = usize::MAX;
        }
        self.is_finished = true;
    }

    /// Goes back to the latest guess whose negation has to be tried, and tries it. `leave` sees each
    /// guess that is done with, and the models so far.
    #[inline]
    fn backtrack(&mut self, leave: impl Fn(&OpenGuess<State::Mark>, &BigUint)) -> SearchStep {
        while let Some(guess) = self.guesses.last_mut() {
            let is_projected = self.index.is_projected[guess.lit.var().index()];
            if guess.has_other_side && (is_projected || self.found == guess.found_before) {
                (guess.lit, guess.has_other_side) = (!guess.lit, false);
                let lit = guess.lit;
                self.state.undo(guess.before);
                self.share = guess.other_share;
                if self.guesses.len() < self.barren_from {
                    self.barren_from = self.guesses.len();
                    self.barren_since = self.effort.conflicts;
                }
                self.enter(lit);
                return SearchStep::Searching;
            }
            leave(guess, &self.found);
            self.guesses.pop();
        }
        self.share = 0.0;
        SearchStep::Done
    }

    /// Takes back all guesses from this depth on. No model may have been found below them.
    fn retreat(&mut self, depth: usize) {
        let first = &self.guesses[depth];
        self.state.undo(first.before);
        (self.share, self.is_finished) = (first.share, false);
        self.guesses.truncate(depth);
    }

    /// A restart: takes back the guesses that are still open, if they have led to little. They were
    /// made when less was known.
    fn guess_again(&mut self) {
        let mut open = self.guesses.iter().enumerate().skip(self.barren_from);
        if let Some((depth, first)) = open.find(|(_, guess)| guess.has_other_side)
            && self.share_left_below(depth) > first.share * (1.0 - MOST_LOST)
        {
            self.retreat(depth);
        }
    }

    /// The share of the node at hand.
    pub fn share(&self) -> f64 {
        self.share
    }

    /// The share of the whole tree that is left below the guess at this depth.
    fn share_left_below(&self, depth: usize) -> f64 {
        let open = self.guesses[depth..].iter().filter(|g| g.has_other_side);
        self.share + open.map(|guess| guess.other_share).sum::<f64>()
    }

    /// The model, right after [`SearchStep::Model`].
    pub fn model(&self) -> Model {
        self.state.trail().iter().copied().collect()
    }

    /// The depth of the highest node below which no model has been found, if the search has met so
    /// many conflicts there and expects so many more.
    pub fn stuck_at(&self, met: u64, expected: u64) -> Option<usize> {
        let conflicts = self.effort.conflicts - self.barren_since;
        if conflicts < met {
            return None;
        }
        let (depth, node) = (self.barren_from, self.guesses.get(self.barren_from)?);
        let left = self.share_left_below(depth);
        (conflicts as f64 * left >= expected as f64 * (node.share - left)).then_some(depth)
    }

    /// Has another solver decide the node from [`Self::stuck_at`]. The search then leaves that node,
    /// or goes straight to the solver's model.
    pub fn ask<E>(
        &mut self,
        depth: usize,
        solve: impl FnOnce(&[Lit]) -> Result<Option<Model>, E>,
    ) -> Result<(), E> {
        self.barren_since = self.effort.conflicts;
        self.retreat(depth);
        let model = solve(&self.path(depth))?;
        self.is_finished = model.map(|model| self.target = model).is_none();
        Ok(())
    }

    /// Gives up the largest part that is not begun, for another search to go through.
    pub fn split(&mut self) -> Option<Subtree> {
        let depth = self.guesses.iter().position(|g| g.has_other_side)?;
        let (lit, share) = (self.guesses[depth].lit, self.guesses[depth].other_share);
        // Both sides of an auxiliary variable count as one.
        if !self.index.is_projected[lit.var().index()] {
            return None;
        }
        for guess in &mut self.guesses[..=depth] {
            (guess.has_other_side, guess.is_whole) = (false, false);
        }
        // A barren node may be searched anew, so it must not contain what was given up.
        self.barren_from = self.barren_from.max(depth + 1);
        let lits = [self.path(depth), vec![!lit]].concat();
        Some(Subtree { lits, share })
    }

    fn path(&self, depth: usize) -> Vec<Lit> {
        let guessed = self.guesses[..depth].iter().map(|guess| guess.lit);
        self.part.iter().copied().chain(guessed).collect()
    }
}

impl DpllSearch<InOrder> {
    /// Counts for a round of steps, and skips the models of each formula that the cache has. It is
    /// false once the search is done.
    pub fn count(&mut self, cache: &Cache) -> bool {
        (0..InOrder::ROUND).all(|_| self.count_step(cache) != SearchStep::Done)
    }

    #[inline]
    fn count_step(&mut self, cache: &Cache) -> SearchStep {
        if self.is_finished {
            return self.backtrack(|guess, found| {
                if guess.is_whole {
                    cache.put(guess.before.fingerprint, found - &guess.found_before);
                }
            });
        }
        let is_whole = self.state.trail().len() == self.index.order.len();
        let known = (!is_whole).then(|| cache.get(self.state.mark().fingerprint));
        match known.flatten() {
            Some(count) => {
                self.finish(count);
                SearchStep::Searching
            }
            None => self.descend(),
        }
    }

    /// Before the first step, some open literals of projected variables, one of which has to be true.
    /// There are none after a conflict, or once all projected variables are set.
    pub fn branches(&mut self) -> Vec<Lit> {
        if self.is_finished {
            return Vec::new();
        }
        let mut lits: Vec<Lit> = self.state.next_choice().collect();
        if lits.is_empty()
            && let Some(var) = self.state.next_variable()
            && self.index.is_projected[var.index()]
        {
            lits = vec![var.lit(true), var.lit(false)];
        }
        lits
    }
}

impl DpllSearch<ByConflicts> {
    /// Before the first step, the number of open projected variables, and the guess among them.
    /// `None` after a conflict.
    pub(super) fn look_ahead(&mut self) -> Option<(usize, Option<Lit>)> {
        let open = (!self.is_finished).then(|| self.state.open_variables().len())?;
        let guess = self.state.next_guess(&self.target).filter(|_| open > 0);
        Some((open, guess.map(|guess| guess.lit)))
    }
}
