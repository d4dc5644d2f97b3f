//! The nodes of the tree that wait for a lane.
//!
//! A node is kept as the projected variables that are ruled out in it. All else follows from those by
//! propagation, since exactly one variable of each group is true.

use super::bits::WORD;
use super::ratings::Ratings;
use super::sweep::SlicedFormula;
use crate::sat::Var;

#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    /// Its share of the whole tree, as in [`DpllSearch`](crate::sat::dpll::DpllSearch).
    pub share: f64,
    /// How many variables were ruled out when it was last looked at.
    pub ruled_out: u32,
    /// The variable that was made true to get here, and how many were ruled out before.
    pub guess: Option<(Var, u32)>,
}

/// A stack of nodes.
#[derive(Clone)]
pub(super) struct Nodes {
    nodes: Vec<Node>,
    /// For each node, so many words of the variables that are ruled out.
    width: usize,
    words: Vec<u64>,
}

impl Nodes {
    fn new(width: usize) -> Self {
        let (nodes, words) = (Vec::new(), Vec::new());
        Self {
            nodes,
            width,
            words,
        }
    }

    #[inline(always)]
    pub fn push(&mut self, node: Node, ruled_out: &[u64]) {
        self.nodes.push(node);
        self.words.extend_from_slice(ruled_out);
    }

    #[inline(always)]
    pub fn last(&self) -> Option<(Node, &[u64])> {
        let node = *self.nodes.last()?;
        Some((node, &self.words[self.words.len() - self.width..]))
    }

    #[inline(always)]
    pub fn remove_last(&mut self) {
        self.nodes.pop();
        self.words.truncate(self.nodes.len() * self.width);
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Takes out every other node. Neighbours are alike in size, so that is about half of the work.
    fn halve(&mut self) -> Self {
        let mut halves = [Self::new(self.width), Self::new(self.width)];
        let all = self.nodes.iter().zip(self.words.chunks(self.width));
        for (place, (&node, ruled_out)) in all.enumerate() {
            halves[place % 2].push(node, ruled_out);
        }
        let [taken, kept] = halves;
        *self = kept;
        taken
    }
}

/// A part of the tree that is still to be searched, and what is known about good guesses in it.
#[derive(Clone)]
pub struct Frontier {
    pub(super) open: Nodes,
    /// The nodes in which each group has one variable left.
    pub(super) leaves: Nodes,
    pub(super) ratings: Ratings,
    /// Whether no other search has a part of the tree, and no model has been found in it.
    pub(super) is_whole: bool,
}

impl Frontier {
    /// The whole tree.
    pub fn root(formula: &SlicedFormula) -> Self {
        let mut frontier = Self::empty(formula);
        frontier.start_over();
        frontier
    }

    pub(super) fn empty(formula: &SlicedFormula) -> Self {
        let nodes = Nodes::new(formula.projected.div_ceil(WORD) + 1);
        Self {
            open: nodes.clone(),
            leaves: nodes,
            ratings: Ratings::new(formula.projected, formula.groups.len()),
            is_whole: false,
        }
    }

    /// The words that a node has.
    pub(super) fn width(&self) -> usize {
        self.open.width
    }

    /// Goes back to the root, and keeps the ratings.
    pub(super) fn start_over(&mut self) {
        let (width, share) = (self.width(), 1.0);
        (self.open, self.leaves, self.is_whole) = (Nodes::new(width), Nodes::new(width), true);
        let root = Node {
            share,
            ..Node::default()
        };
        self.open.push(root, &vec![0; width]);
    }

    /// Gives up about half of the open nodes.
    pub(super) fn split(&mut self) -> Self {
        self.is_whole = false;
        Self {
            open: self.open.halve(),
            leaves: Nodes::new(self.width()),
            ratings: self.ratings.clone(),
            is_whole: false,
        }
    }
}
