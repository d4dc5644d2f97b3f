//! The search. Each step fills the idle lanes from the frontier, sweeps, and looks at every lane:
//!
//! ```text
//! it has a conflict                    the lane becomes idle
//! propagation is still under way       it stays for the next step
//! each group has one variable left     it is a leaf, and the lane becomes idle
//! otherwise                            a variable is made true in the lane, and the node in which
//!                                      that variable is false goes to the frontier
//! ```
//!
//! A lane need not have reached its fixpoint, and its auxiliary variables may be open. So the plain
//! DPLL search decides whether a leaf has a model.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use itertools::Itertools;

use super::bits::{Block, LANES, Lanes, WORD, ones};
use super::frontier::{Frontier, Node};
use super::sweep::SlicedFormula;
use crate::sat::dpll::{ByConflicts, DpllSearch, Index, SearchStep};
use crate::sat::{Model, Var};

const SWEEPS_PER_STEP: usize = 2;
/// Propagation counts as finished if a step rules out no more variables than this.
const QUIET: u32 = 4;
/// A restart may come after so many steps, and after twice and four times as many, up to the last.
const FIRST_RESTART: u64 = 20;
const LAST_RESTART: u64 = 640;
/// It does if what is left is this many times what was done since the one before.
const SLOW: f64 = 10.0;

pub struct LaneSearch {
    index: Arc<Index>,
    formula: Arc<SlicedFormula>,
    frontier: Frontier,
    /// For each literal, the lanes in which it is true. Idle lanes hold rubbish.
    truth: Vec<Lanes>,
    busy: Lanes,
    nodes: [Node; LANES],
    /// The variables that are ruled out, on their way between `truth` and the nodes.
    blocks: Vec<Block>,
    /// The search of the last leaf, and whether that has begun.
    finisher: Option<DpllSearch<ByConflicts>>,
    is_finishing: bool,
    steps: u64,
    next_restart: u64,
    /// Whether its first guesses are likely to stay, so that other searches may build on them.
    is_settled: bool,
    /// The share of the tree that it has gone through, now and when a restart was last considered.
    pub share_done: f64,
    share_before: f64,
}

impl LaneSearch {
    /// It has nothing to search until it [takes over](Self::take_over) a frontier.
    pub fn new(index: &Arc<Index>, formula: &Arc<SlicedFormula>) -> Self {
        let frontier = Frontier::empty(formula);
        Self {
            index: Arc::clone(index),
            formula: Arc::clone(formula),
            truth: vec![Lanes::NONE; 2 * index.variables()],
            busy: Lanes::NONE,
            nodes: [Node::default(); LANES],
            blocks: vec![Block::EMPTY; frontier.width() - 1],
            frontier,
            finisher: None,
            is_finishing: false,
            steps: 0,
            next_restart: FIRST_RESTART,
            is_settled: false,
            share_done: 0.0,
            share_before: 0.0,
        }
    }

    /// Only when it is done with its last frontier, or has handed that back.
    pub fn take_over(&mut self, frontier: Frontier) {
        self.frontier = frontier;
    }

    /// Gives up all that it has yet to search.
    pub fn hand_back(&mut self) -> Frontier {
        let mut ruled_out = vec![0; self.frontier.width()];
        self.load_blocks();
        for lane in self.busy.iter() {
            self.read(lane, &mut ruled_out);
            self.frontier.open.push(self.nodes[lane], &ruled_out);
        }
        (self.busy, self.is_finishing, self.frontier.is_whole) = (Lanes::NONE, false, false);
        std::mem::replace(&mut self.frontier, Frontier::empty(&self.formula))
    }

    /// Gives up about half of what waits for a lane, if that is worth another search's while.
    pub fn split(&mut self) -> Option<Frontier> {
        let may_restart = self.frontier.is_whole && !self.is_settled;
        (self.frontier.open.len() >= LANES / 4 && !may_restart).then(|| self.frontier.split())
    }

    /// Makes one step, or works on a leaf for a moment.
    pub fn run(&mut self) -> SearchStep {
        if self.frontier.leaves.len() > 0 {
            return self.finish_leaf();
        } else if self.busy == Lanes::NONE && self.frontier.open.len() == 0 {
            return SearchStep::Done;
        }
        self.steps += 1;
        if self.steps == self.next_restart && self.frontier.is_whole {
            self.consider_restart();
        }
        dispatch!(Level::new(), _ => self.step());
        SearchStep::Searching
    }

    /// The model, right after [`SearchStep::Model`].
    pub fn model(&self) -> Model {
        self.finisher
            .as_ref()
            .map(DpllSearch::model)
            .unwrap_or_default()
    }

    /// The first guesses were made before any had a rating.
    fn consider_restart(&mut self) {
        let is_slow = 1.0 - self.share_done > SLOW * (self.share_done - self.share_before);
        if is_slow {
            self.frontier.start_over();
            (self.busy, self.share_done) = (Lanes::NONE, 0.0);
        }
        self.share_before = self.share_done;
        self.is_settled = !is_slow || self.next_restart >= LAST_RESTART;
        self.next_restart = LAST_RESTART.min(2 * self.next_restart);
    }

    fn finish_leaf(&mut self) -> SearchStep {
        let finisher = (self.finisher).get_or_insert_with(|| DpllSearch::new(&self.index));
        if !self.is_finishing
            && let Some((_, ruled_out)) = self.frontier.leaves.last()
        {
            let words = (0..).step_by(WORD).zip(ruled_out);
            let vars = words.flat_map(|(first, &word)| ones(word).map(move |bit| first + bit));
            finisher.restart(&vars.map(|at| Var::from_index(at).lit(false)).collect_vec());
        }
        let step = finisher.run();
        self.is_finishing = step == SearchStep::Searching;
        if !self.is_finishing {
            self.frontier.leaves.remove_last();
        }
        if step == SearchStep::Model {
            self.frontier.is_whole = false;
            return step;
        }
        SearchStep::Searching
    }

    #[inline(always)]
    fn step(&mut self) {
        self.fill_idle_lanes();
        for _ in 0..SWEEPS_PER_STEP {
            self.formula.sweep(&mut self.truth);
        }
        self.end_conflicts();
        self.load_blocks();
        self.frontier.ratings.rate_groups(&self.formula.groups);
        let mut ruled_out = vec![0; self.frontier.width()];
        for lane in self.busy.iter() {
            self.read(lane, &mut ruled_out);
            self.branch(lane, &mut ruled_out);
        }
    }

    #[inline(always)]
    fn fill_idle_lanes(&mut self) {
        let kept = self.busy;
        self.blocks.fill(Block::EMPTY);
        for lane in (!kept).iter() {
            let Some((node, ruled_out)) = self.frontier.open.last() else {
                break;
            };
            for (block, &word) in self.blocks.iter_mut().zip(ruled_out) {
                *block.word(lane) = word;
            }
            self.nodes[lane] = node;
            self.busy.insert(lane);
            self.frontier.open.remove_last();
        }
        for lanes in &mut self.truth {
            *lanes = *lanes & kept;
        }
        for lit in &self.index.units {
            self.truth[lit.code()] = Lanes::ALL;
        }
        for (block, rows) in self.blocks.iter_mut().zip(self.truth.chunks_mut(2 * WORD)) {
            block.transpose();
            for (&row, [_, is_false]) in block.0.iter().zip(rows.as_chunks_mut().0) {
                *is_false |= row;
            }
        }
    }

    #[inline(always)]
    fn end_conflicts(&mut self) {
        let mut failed = Lanes::NONE;
        for &[is_true, is_false] in self.truth.as_chunks().0 {
            failed |= is_true & is_false;
        }
        for lane in (failed & self.busy).iter() {
            self.share_done += self.nodes[lane].share;
            if let Some((var, _)) = self.nodes[lane].guess {
                self.frontier.ratings.note(var, 1.0);
            }
        }
        self.busy = self.busy & !failed;
    }

    /// Gives the blocks a word for each lane.
    #[inline(always)]
    fn load_blocks(&mut self) {
        let projected = &self.truth[..2 * self.formula.projected];
        for (block, rows) in self.blocks.iter_mut().zip(projected.chunks(2 * WORD)) {
            block.0[rows.len() / 2..].fill(Lanes::NONE);
            for (row, &[_, is_false]) in block.0.iter_mut().zip(rows.as_chunks().0) {
                *row = is_false;
            }
            block.transpose();
        }
    }

    /// The variables that are ruled out in the lane, once the blocks are loaded.
    #[inline(always)]
    fn read(&mut self, lane: usize, ruled_out: &mut [u64]) {
        for (word, block) in ruled_out.iter_mut().zip(&mut self.blocks) {
            *word = *block.word(lane);
        }
    }

    #[inline(always)]
    fn branch(&mut self, lane: usize, ruled_out: &mut [u64]) {
        let (node, ratings) = (&mut self.nodes[lane], &mut self.frontier.ratings);
        let count = ruled_out.iter().map(|word| word.count_ones()).sum::<u32>();
        if count - std::mem::replace(&mut node.ruled_out, count) > QUIET {
            return;
        }
        if let Some((var, before)) = node.guess.take() {
            let in_a_model = (self.formula.projected - self.formula.groups.len()) as u32;
            let open = in_a_model.saturating_sub(before).max(1);
            ratings.note(var, (count - before) as f32 / open as f32);
        }
        let Some((group, var)) = ratings.best_guess(&self.formula.groups, ruled_out) else {
            self.frontier.leaves.push(*node, ruled_out);
            self.share_done += node.share;
            return self.busy.remove(lane);
        };
        let left = group.left(ruled_out);
        let share = node.share / f64::from(left.count_ones());
        node.share -= share;
        ruled_out[var.index() / WORD] |= 1 << (var.index() % WORD);
        self.frontier.open.push(*node, ruled_out);
        (node.share, node.guess) = (share, Some((var, count)));
        for own in ones(left).map(|place| group.variable(place)) {
            self.truth[own.lit(own == var).code()].insert(lane);
        }
    }
}
