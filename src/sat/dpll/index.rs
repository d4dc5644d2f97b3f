//! A formula, arranged for the search. It never changes, so threads share it.
//!
//! A *choice* is a clause that lists projected variables and negates none. The counter makes the choices
//! roughly in the order of their variables, so that different guesses often leave the same formula.
//! But those with many *ties* come first: a tie is any clause that is neither a choice nor a ban on
//! some projected variables together. Ties cause most conflicts, and are best settled once, at the top.

use std::cmp::Reverse;
use std::sync::OnceLock;

use itertools::Itertools;

use super::fingerprints::Fingerprints;
use super::lists::Lists;
use crate::limits::{Budget, MemoryLimitError, Reservation, Stop, bytes};
use crate::sat::{ClauseSink, Cnf, Lit, Var};

/// A choice with half as many ties is put off by this many places more.
const LEVEL: usize = 50;
const CLAUSES_BETWEEN_POLLS: usize = 1 << 14;

/// The bytes for a variable: its lists of implied literals and of occurrences, its fingerprint, and
/// its entries in the other tables.
const VARIABLE_BYTES: u64 = 250;
/// The bytes for a long clause: its fingerprint and delay, and its own `Vec` if it is a choice.
const LONG_CLAUSE_BYTES: u64 = 80;
/// The bytes for each literal of a long clause: two copies and an occurrence, with room to grow.
const LONG_LITERAL_BYTES: u64 = 28;

pub struct Index {
    pub has_empty_clause: bool,
    pub units: Vec<Lit>,
    /// For each literal, those that follow from it by a clause of two.
    pub implied: Lists<Lit>,
    /// All other clauses. The choices come first.
    pub long: Cnf,
    /// For each choice, how late it should be made. They rise.
    pub delays: Vec<usize>,
    /// For each variable, the choices that have it.
    pub choices: Lists<u32>,
    /// For each variable, whether models that differ in it count as different.
    pub is_projected: Vec<bool>,
    /// The projected variables, and then the others that some clause has.
    pub order: Vec<Var>,
    fingerprints: OnceLock<Fingerprints>,
    _reservation: Reservation,
}

impl Index {
    pub fn new<E>(cnf: &Cnf, projection: &[Var], budget: &Budget) -> Result<Self, E>
    where
        E: From<Stop> + From<MemoryLimitError>,
    {
        let past_projection = projection.iter().map(|var| var.index() + 1);
        let variables = past_projection.fold(cnf.variables(), usize::max);
        // The clauses of two are collected first, and then sorted into the lists of implied literals.
        let fixed =
            VARIABLE_BYTES * variables as u64 + 2 * bytes::array::<Lit>(cnf.size().literals);
        let mut reservation = budget.memory().reserve(fixed)?;
        let mut is_projected = vec![false; variables];
        projection
            .iter()
            .for_each(|var| is_projected[var.index()] = true);

        let is_banned = |lit: Lit| is_projected[lit.var().index()] & !lit.is_positive();
        let (mut has_empty_clause, mut units) = (false, Vec::new());
        let mut pairs = Vec::with_capacity(cnf.clauses().len());
        let (mut choices, mut others) = (Vec::new(), Cnf::default());
        let (mut last_clause, mut ties) = (vec![None; variables], vec![0; variables]);
        let (mut sorted, mut for_long) = (Vec::new(), 0);
        for (place, mut lits) in cnf.clauses().enumerate() {
            if place % CLAUSES_BETWEEN_POLLS == 0 {
                budget.check()?;
                reservation.grow_to(fixed + for_long)?;
            }
            // Most clauses forbid two values together.
            if let [a, b] = *lits
                && a.var() != b.var()
                && is_banned(a) & is_banned(b)
            {
                pairs.push([a, b]);
                continue;
            }
            let (mut repeats, mut signs) = (false, [true; 2]);
            for lit in lits {
                let at = lit.var().index();
                repeats |= last_clause[at].replace(place as u32) == Some(place as u32);
                signs[0] &= is_projected[at] & lit.is_positive();
                signs[1] &= is_banned(*lit);
            }
            let [is_choice, is_ban] = signs;
            if repeats || is_choice {
                lits.clone_into(&mut sorted);
                sorted.sort_unstable();
                sorted.dedup();
                lits = &sorted;
            }
            if !is_choice && !is_ban {
                lits.iter().for_each(|lit| ties[lit.var().index()] += 1);
            }
            if is_choice || lits.len() > 2 {
                for_long += LONG_CLAUSE_BYTES + LONG_LITERAL_BYTES * lits.len() as u64;
            }
            match *lits {
                _ if repeats && lits.windows(2).any(|pair| pair[0] == !pair[1]) => {}
                [] => has_empty_clause = true,
                [unit] => units.push(unit),
                _ if is_choice => choices.push(lits.to_vec()),
                [a, b] => pairs.push([a, b]),
                _ => others.add_known_variables(lits.iter().copied()),
            }
        }
        reservation.grow_to(fixed + for_long)?;
        let level = |lits: &[Lit]| {
            let sum: usize = lits.iter().map(|lit| ties[lit.var().index()]).sum();
            (1 + sum / lits.len()).ilog2() as usize
        };
        choices.sort_by_cached_key(|lits| (Reverse(level(lits)), lits[lits.len() - 1]));
        let delay =
            |(place, lits): (usize, &Vec<Lit>)| place + LEVEL * (level(&choices[0]) - level(lits));
        let mut long = Cnf::default();
        choices.iter().for_each(|lits| long.add(lits));
        long.append(&others);

        let implied = (pairs.iter()).flat_map(|&[a, b]| [((!a).code(), b), ((!b).code(), a)]);
        let members = (0..)
            .zip(&choices)
            .flat_map(|(number, lits)| lits.iter().map(move |lit| (lit.var().index(), number)));
        let projected = is_projected.iter().positions(|&is| is);
        let auxiliary = (0..variables).filter(|&at| !is_projected[at] && last_clause[at].is_some());
        Ok(Self {
            has_empty_clause,
            units,
            implied: Lists::new(2 * variables, implied),
            long,
            delays: choices.iter().enumerate().map(delay).collect(),
            choices: Lists::new(variables, members),
            order: projected.chain(auxiliary).map(Var::from_index).collect(),
            is_projected,
            fingerprints: OnceLock::new(),
            _reservation: reservation,
        })
    }

    /// Only a search for many models needs them, so they are made when they are first asked for.
    #[inline]
    pub(super) fn fingerprints(&self) -> &Fingerprints {
        (self.fingerprints).get_or_init(|| Fingerprints::new(&self.long, self.variables()))
    }

    pub fn variables(&self) -> usize {
        self.is_projected.len()
    }
}
