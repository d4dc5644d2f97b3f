//! Unit propagation with two watched literals, which keeps the reason for each literal.
//!
//! A long clause is looked at only when one of its first two literals becomes false, and undoing
//! needs no work on clauses. Moskewicz et al., "Chaff: Engineering an Efficient SAT Solver" (2001).

use std::sync::Arc;

use super::index::Index;
use crate::sat::{Lit, Var};

pub struct WatchedTrail {
    index: Arc<Index>,
    /// The long clauses, one after another. The first two literals of each are watched.
    lits: Vec<Lit>,
    /// For each literal, where the clauses that watch it are in `watches`. Each list has room to grow
    /// to all the clauses that have its literal.
    lists: Vec<Span>,
    watches: Vec<Watch>,
    is_true: Vec<bool>,
    /// For each variable on the trail.
    reasons: Vec<Reason>,
    trail: Vec<Lit>,
    /// By variable, for [`Self::blame`]. It is all false in between.
    is_blamed: Vec<bool>,
    blamed: Vec<Var>,
}

/// Where a long clause or a list of watches is.
#[derive(Clone, Copy, Default)]
struct Span {
    start: u32,
    end: u32,
}

impl Span {
    #[inline]
    fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Returns the place that it gains.
    #[inline]
    fn grow(&mut self) -> usize {
        self.end += 1;
        self.end as usize - 1
    }
}

#[derive(Clone, Copy)]
struct Watch {
    clause: Span,
    /// Another of its literals. While that is true, the clause itself need not be read.
    blocker: Lit,
}

#[derive(Clone, Copy)]
enum Reason {
    Guess,
    ImpliedBy(Lit),
    Clause(Span),
}

/// A literal that is false, and the reason why it should be true.
#[derive(Clone, Copy)]
pub struct FailedLiteral(Lit, Reason);

impl WatchedTrail {
    pub fn new(index: &Arc<Index>) -> Self {
        let lits: Vec<Lit> = index.long.clauses().flatten().copied().collect();
        let (mut lists, mut next) = (vec![Span::default(); 2 * index.variables()], 0);
        lits.iter().for_each(|lit| lists[lit.code()].end += 1);
        for list in &mut lists {
            (list.start, list.end, next) = (next, next, next + list.end);
        }
        let (mut clause, blocker) = (Span::default(), Var::from_index(0).positive());
        let mut watches = vec![Watch { clause, blocker }; lits.len()];
        for own in index.long.clauses() {
            (clause.start, clause.end) = (clause.end, clause.end + own.len() as u32);
            for (watched, blocker) in [(own[0], own[1]), (own[1], own[0])] {
                watches[lists[watched.code()].grow()] = Watch { clause, blocker };
            }
        }
        Self {
            index: Arc::clone(index),
            lits,
            lists,
            watches,
            is_true: vec![false; 2 * index.variables()],
            reasons: vec![Reason::Guess; index.variables()],
            trail: Vec::with_capacity(index.variables()),
            is_blamed: vec![false; index.variables()],
            blamed: Vec::new(),
        }
    }

    /// The true literals, oldest first.
    #[inline]
    pub fn trail(&self) -> &[Lit] {
        &self.trail
    }

    #[inline]
    pub fn is_open(&self, var: Var) -> bool {
        !(self.is_true[var.lit(true).code()] | self.is_true[var.lit(false).code()])
    }

    /// Keeps only so many literals of the trail.
    pub fn undo(&mut self, length: usize) {
        for lit in self.trail.drain(length..) {
            self.is_true[lit.code()] = false;
        }
    }

    /// Makes the literal true, with all that follows.
    pub fn assign(&mut self, lit: Lit) -> Result<(), FailedLiteral> {
        let (index, is_true) = (&*self.index, &mut self.is_true[..]);
        let (trail, reasons) = (&mut self.trail, &mut self.reasons[..]);
        let (lists, watches) = (&mut self.lists[..], &mut self.watches[..]);
        let (mut next_for_pairs, mut next_for_long) = (trail.len(), trail.len());
        let mut enqueue = |lit: Lit, reason, is_true: &mut [bool], trail: &mut Vec<Lit>| {
            if is_true[(!lit).code()] {
                return Err(FailedLiteral(lit, reason));
            }
            is_true[lit.code()] = true;
            reasons[lit.var().index()] = reason;
            trail.push(lit);
            Ok(())
        };
        if !is_true[lit.code()] {
            enqueue(lit, Reason::Guess, is_true, trail)?;
        }
        while next_for_long < trail.len() {
            // Clauses of two are cheap, so they all go first.
            while let Some(&lit) = trail.get(next_for_pairs) {
                next_for_pairs += 1;
                for &implied in index.implied.get(lit.code()) {
                    if !is_true[implied.code()] {
                        enqueue(implied, Reason::ImpliedBy(lit), is_true, trail)?;
                    }
                }
            }
            let falsified = !trail[next_for_long];
            next_for_long += 1;
            let mut place = lists[falsified.code()].start as usize;
            while place < lists[falsified.code()].end as usize {
                let watch = &mut watches[place];
                place += 1;
                if is_true[watch.blocker.code()] {
                    continue;
                }
                let clause = &mut self.lits[watch.clause.range()];
                let other = clause[usize::from(clause[0] == falsified)];
                watch.blocker = other;
                if is_true[other.code()] {
                    continue;
                }
                match (2..clause.len()).find(|&at| !is_true[(!clause[at]).code()]) {
                    Some(at) => {
                        (clause[0], clause[1], clause[at]) = (other, clause[at], falsified);
                        place -= 1;
                        watches[lists[clause[1].code()].grow()] = watches[place];
                        lists[falsified.code()].end -= 1;
                        watches[place] = watches[lists[falsified.code()].end as usize];
                    }
                    None => enqueue(other, Reason::Clause(watch.clause), is_true, trail)?,
                }
            }
        }
        Ok(())
    }

    /// The variables that had a part in a conflict: those of its clause, and of the reasons that lead
    /// there from place `since` of the trail.
    pub fn blame(&mut self, FailedLiteral(lit, reason): FailedLiteral, since: usize) -> &[Var] {
        self.blamed.clear();
        self.blame_one(lit);
        self.blame_all(reason);
        for place in (since..self.trail.len()).rev() {
            let index = self.trail[place].var().index();
            if self.is_blamed[index] {
                self.blame_all(self.reasons[index]);
            }
        }
        for var in &self.blamed {
            self.is_blamed[var.index()] = false;
        }
        &self.blamed
    }

    #[inline]
    fn blame_all(&mut self, reason: Reason) {
        match reason {
            Reason::Guess => {}
            Reason::ImpliedBy(lit) => self.blame_one(lit),
            Reason::Clause(span) => span.range().for_each(|at| self.blame_one(self.lits[at])),
        }
    }

    #[inline]
    fn blame_one(&mut self, lit: Lit) {
        if !std::mem::replace(&mut self.is_blamed[lit.var().index()], true) {
            self.blamed.push(lit.var());
        }
    }
}
