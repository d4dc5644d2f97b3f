//! The clauses of a residue by literal, so that propagation can keep to some kinds of constraint.

use std::cmp::Reverse;

use itertools::Itertools;

use super::residue::Residue;
use super::theory::Theory;
use crate::encode::{Bound, Origin};
use crate::sat::Lit;
use crate::sat::dpll::Lists;

/// The clauses that propagation may use. People find an argument easier if it keeps to one kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// Those of units, so that it stays with one digit.
    OneDigit,
    /// A cell needs a digit, and a unit has each at most once.
    Cells,
    /// A unit needs each digit, and a cell has at most one. It stays within the cells of one unit,
    /// or of units that cross in the assumed cell.
    Places,
    /// The binary clauses of cells and units.
    Links,
    All,
}

impl Scope {
    const fn bit(self) -> u8 {
        1 << self as u8
    }

    /// The bits of the scopes that have a clause of this constraint.
    fn bits(origin: Origin, is_binary: bool) -> u8 {
        let narrow = match (origin, origin.bound()) {
            (_, None) => return Self::All.bit(),
            (Origin::Cell { .. }, Some(Bound::AtLeastOne)) => Self::Cells.bit(),
            (Origin::Cell { .. }, _) => Self::Places.bit(),
            (_, Some(Bound::AtLeastOne)) => Self::OneDigit.bit() | Self::Places.bit(),
            _ => Self::OneDigit.bit() | Self::Cells.bit(),
        };
        narrow | Self::All.bit() | if is_binary { Self::Links.bit() } else { 0 }
    }
}

/// A clause that holds some literal.
#[derive(Debug, Clone, Copy)]
pub struct Holder {
    pub clause: u32,
    /// Another of its literals, if it has one.
    pub other: Lit,
    pub is_binary: bool,
    pub is_exclusion: bool,
    scopes: u8,
}

/// A clause that has lost a literal since the first step.
struct Shortened {
    generation: u32,
    clause: u32,
    scopes: u8,
}

pub struct Occurrences {
    holders: Lists<Holder>,
    short_clauses: Vec<usize>,
    /// The latest first.
    shortened: Vec<Shortened>,
}

impl Occurrences {
    pub fn new(theory: &Theory, residue: &Residue) -> Self {
        let cnf = &residue.cnf;
        let scopes = |clause: usize| {
            let is_binary = cnf.clause(clause).len() == 2;
            Scope::bits(theory.origin(residue.owners[clause]), is_binary)
        };
        let scopes = (0..residue.owners.len()).map(scopes).collect_vec();
        let holder = |clause: usize, place: usize| {
            let lits = cnf.clause(clause);
            Holder {
                clause: clause as u32,
                other: lits[if place == 0 { lits.len() - 1 } else { 0 }],
                is_binary: lits.len() == 2,
                is_exclusion: theory.is_exclusion(residue.owners[clause]),
                scopes: scopes[clause],
            }
        };
        let shortened = residue.shortened_in.iter().enumerate();
        let shortened = shortened.filter(|&(_, &generation)| generation > 1);
        let mut shortened = shortened
            .map(|(clause, &generation)| Shortened {
                generation,
                clause: clause as u32,
                scopes: scopes[clause],
            })
            .collect_vec();
        shortened.sort_unstable_by_key(|it| Reverse(it.generation));
        Self {
            holders: Lists::by_literal(cnf, cnf.variables(), holder),
            short_clauses: cnf.clauses().positions(|lits| lits.len() <= 1).collect(),
            shortened,
        }
    }

    /// The clauses within the scope that hold the literal.
    pub fn of(&self, lit: Lit, scope: Scope) -> impl Iterator<Item = &Holder> {
        let holders = self.holders.get(lit.code()).iter();
        holders.filter(move |holder| holder.scopes & scope.bit() != 0)
    }

    /// The clauses within the scope that have lost a literal since the residue of this generation.
    pub fn shortened_after(&self, generation: u32, scope: Scope) -> impl Iterator<Item = usize> {
        let later = (self.shortened.iter()).take_while(move |it| it.generation > generation);
        let within = later.filter(move |it| it.scopes & scope.bit() != 0);
        within.map(|it| it.clause as usize)
    }

    /// The clauses with one literal or none.
    pub fn short_clauses(&self) -> &[usize] {
        &self.short_clauses
    }
}
