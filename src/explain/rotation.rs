//! Model rotation: from one model to another nearby, by flipping a few variables.
//!
//! It only spares the solver questions whose answer is "there is a model". Whatever it does not
//! find, the solver is asked. See Belov and Marques-Silva, "Accelerating MUS extraction with
//! recursive model rotation" (FMCAD 2011). Here one rotation may take several flips, because the
//! clauses come in groups. This file knows no Sudoku.

use crate::sat::dpll::Lists;
use crate::sat::{Cnf, Lit, Model, Var};

/// The most flips of one rotation.
const FLIPS: usize = 16;
/// A variable that was flipped this many times more is as bad a choice as one that breaks a clause.
const WEAR_FOR_A_BREAK: usize = 32;

/// A value for every variable, and the clauses that these values break.
pub struct Rotation<'a> {
    cnf: &'a Cnf,
    /// By literal: the clauses that hold it.
    holders: Lists<u32>,
    /// By variable.
    values: Vec<bool>,
    /// By clause: how many of its literals are true. One that is left out has two more.
    supports: Vec<u32>,
    broken: Vec<usize>,
    /// By variable: how often it was flipped. Preferring the others keeps rotations from circling.
    wear: Vec<usize>,
    /// The literals that the current rotation has made true.
    flipped: Vec<Lit>,
    effort: usize,
}

impl<'a> Rotation<'a> {
    pub fn new(cnf: &'a Cnf) -> Self {
        Self {
            cnf,
            holders: Lists::by_literal(cnf, cnf.variables(), |clause, _| clause as u32),
            values: Vec::new(),
            supports: Vec::new(),
            broken: Vec::new(),
            wear: vec![0; cnf.variables()],
            flipped: Vec::new(),
            effort: 0,
        }
    }

    /// Takes the values of a model. Only the clauses at the places that are `kept` can break.
    pub fn start_from(&mut self, model: &Model, is_kept: impl Fn(usize) -> bool) {
        let variables = (0..self.cnf.variables()).map(Var::from_index);
        self.values = variables.map(|var| model.holds(var.positive())).collect();
        self.supports.clear();
        self.broken.clear();
        for (place, clause) in self.cnf.clauses().enumerate() {
            let support = clause.iter().filter(|&&lit| self.holds(lit)).count() as u32;
            self.supports
                .push(support + if is_kept(place) { 0 } else { 2 });
            if self.supports[place] == 0 {
                self.broken.push(place);
            }
        }
    }

    pub fn holds(&self, lit: Lit) -> bool {
        self.values[lit.var().index()] == lit.is_positive()
    }

    /// The places of the clauses that have no true literal.
    pub fn broken(&self) -> &[usize] {
        &self.broken
    }

    /// How many clauses it has looked at so far.
    pub fn effort(&self) -> usize {
        self.effort
    }

    /// Makes `first` true, and mends broken clauses until those that are left are the goal. No
    /// variable is flipped twice. If it does not get there, it takes all flips back.
    pub fn rotate(&mut self, first: Option<Lit>, is_goal: impl Fn(&[usize]) -> bool) -> bool {
        self.flipped.clear();
        self.effort += 1;
        let mut next = first.filter(|&lit| !self.holds(lit));
        while self.flipped.len() < FLIPS {
            if let Some(lit) = next {
                self.flip(lit);
                self.flipped.push(lit);
                self.wear[lit.var().index()] += 1;
            }
            if is_goal(&self.broken) {
                return true;
            }
            next = self.gentlest_mend();
            if next.is_none() {
                break;
            }
        }
        while let Some(lit) = self.flipped.pop() {
            self.flip(!lit);
        }
        false
    }

    /// The literal of the last broken clause that breaks the fewest others, and is the least worn.
    fn gentlest_mend(&mut self) -> Option<Lit> {
        let lits = self.cnf.clause(*self.broken.last()?).iter().copied();
        let free = lits.filter(|&lit| !self.flipped.contains(&!lit));
        free.min_by_key(|&lit| {
            let holders = self.holders.get((!lit).code());
            self.effort += holders.len();
            let breaks = holders.iter().filter(|&&c| self.supports[c as usize] == 1);
            WEAR_FOR_A_BREAK * breaks.count() + self.wear[lit.var().index()]
        })
    }

    /// Makes a false literal true.
    fn flip(&mut self, lit: Lit) {
        self.values[lit.var().index()] = lit.is_positive();
        let [gaining, losing] = [lit, !lit].map(|lit| self.holders.get(lit.code()));
        self.effort += gaining.len() + losing.len() + self.broken.len();
        for &clause in gaining {
            self.supports[clause as usize] += 1;
        }
        self.broken.retain(|&clause| self.supports[clause] == 0);
        for &clause in losing {
            self.supports[clause as usize] -= 1;
            if self.supports[clause as usize] == 0 {
                self.broken.push(clause as usize);
            }
        }
    }
}
