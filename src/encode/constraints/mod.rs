//! The constraints of a [`Csp`] as clauses, with a file for each kind. The units that rules add are
//! encoded with the classic ones.
//!
//! In a textbook formula a rule's clauses stand alone: they need only that every variable has
//! exactly one value. In a reduced formula the rules share auxiliary variables, and are followed by
//! what they imply. The files speak of cells and digits, but any variable and value can stand there.
//!
//! The values of the variables settle every auxiliary variable, so these add no models.

mod automaton;
mod circuit;
mod combination;
mod connected;
mod linear;
mod pairs;
mod partition;
mod pieces;
mod ranking;
mod readings;
mod runs;
mod stretch;
mod sums;
mod tally;

use std::collections::HashMap;
use std::rc::Rc;

use self::partition::RegionPairs;
use super::phrases::{value_set, variable_list};
use super::{Emitter, EncodeError, Families, Formula, Origin, Sink, Sums, Value, VarMap};
use crate::csp::{Constraint, Csp, Peers, ValueSet, Variable, Variables};
use crate::rules::{Kind, Lowering, Rule};
use crate::sat::sum::Integer;
use crate::sat::{Amo, Builder, ClauseSink, Lit, Meaning};

/// What the meaning of a variable calls cells that differ, unless they are a cage.
const GROUP: &str = "group";

pub fn encode(formula: &Formula, out: &mut Emitter<impl Sink>) -> Result<(), EncodeError> {
    let is_whole = formula.vars.is_reduced() && formula.options.without == Families::default();
    let lowering = match is_whole {
        _ if formula.options.sums.is_some() => Lowering::PlainSums,
        true => Lowering::Together,
        false => Lowering::Alone,
    };
    let Some(csp) = formula.puzzle().csp(lowering, out.budget())? else {
        return Ok(());
    };
    let mut encoder = ConstraintEncoder {
        out,
        vars: &formula.vars,
        variables: &csp.variables,
        noun: GROUP,
        amo: formula.options.amo,
        sum_encoding: formula.options.sums,
        peers: csp.peers.as_ref(),
        used: HashMap::new(),
        sums: HashMap::new(),
        region_pairs: None,
        clause: Vec::new(),
    };
    if lowering == Lowering::Together {
        encoder.share_region_pairs(csp);
    }
    let is_cage = |rule: &Rule| rule.kind() == Kind::Cage;
    for (index, group) in csp.groups.iter().enumerate() {
        let rule = formula.puzzle().rules().get(index);
        encoder.noun = if rule.is_some_and(is_cage) {
            "cage"
        } else {
            GROUP
        };
        encoder.start(Origin::Rule(index))?;
        (group.declared.iter()).try_for_each(|&variable| encoder.exactly_one_value(variable))?;
        (group.constraints.iter()).try_for_each(|constraint| encoder.constraint(constraint))?;
    }
    encoder.noun = GROUP;
    encoder.implied(csp)
}

/// Writes the clauses of constraints.
struct ConstraintEncoder<'a, 'sink, S> {
    out: &'a mut Emitter<'sink, S>,
    vars: &'a VarMap,
    variables: &'a Variables,
    /// What the rule at hand calls its cells.
    noun: &'static str,
    amo: Option<Amo>,
    sum_encoding: Option<Sums>,
    /// Present where the clauses may count on all the rules holding.
    peers: Option<&'a Peers>,
    /// For a sorted list of variables that differ: whether one of them has each value.
    used: HashMap<Vec<Variable>, Rc<[Value]>>,
    /// For a sorted list of variables: their sum.
    sums: HashMap<Vec<Variable>, Integer>,
    /// Whether two cells share a region, where the regions are to be found.
    region_pairs: Option<Rc<RegionPairs>>,
    clause: Vec<Lit>,
}

impl<S: Sink> ConstraintEncoder<'_, '_, S> {
    /// Starts a group of clauses. Without peers, it shares no auxiliary variable with earlier ones.
    fn start(&mut self, origin: Origin) -> Result<(), EncodeError> {
        if self.peers.is_none() {
            self.used.clear();
            self.sums.clear();
        }
        self.out.group(origin)
    }

    fn constraint(&mut self, constraint: &Constraint) -> Result<(), EncodeError> {
        self.out.poll()?;
        match constraint {
            _ if let Some(truths) = self.region_tests(constraint) => {
                truths.into_iter().for_each(|truth| self.add([truth]));
            }
            Constraint::Connected(area) => self.connected(area)?,
            Constraint::Partition(partition) => self.partition(partition)?,
            Constraint::AllDifferent(variables) => self.all_different(variables)?,
            Constraint::Member(variable, values) => self.member(*variable, *values),
            Constraint::Relation(pair, table) => self.relation(*pair, table),
            Constraint::Combination(variables, sets) => {
                self.all_different(variables)?;
                self.combination(self.noun, variables, sets.clone());
            }
            Constraint::Linear(linear) => match self.sum_encoding {
                Some(sums) => self.linear_by(sums, linear)?,
                None => self.linear(linear),
            },
            Constraint::Automaton(line, automaton) => self.automaton(line, automaton.clone())?,
            Constraint::Circuit(circuit) => self.circuit(circuit)?,
            Constraint::Tally(tally) => self.tally(tally)?,
            Constraint::Runs(runs) => self.runs(runs)?,
            Constraint::Ranking(ranking) => self.ranking(ranking)?,
            Constraint::Stretch(stretch) => self.stretch(stretch.clone())?,
        }
        Ok(())
    }

    /// The redundant clauses, which count on all the rules holding.
    fn implied(&mut self, csp: &Csp) -> Result<(), EncodeError> {
        let Some(peers) = self.peers else {
            return Ok(());
        };
        self.start(Origin::Implied)?;
        let stated = csp.groups.iter().flat_map(|group| &group.constraints);
        (csp.implied.iter()).try_for_each(|implied| self.constraint(implied))?;
        let cages = stated.filter_map(|constraint| match constraint {
            Constraint::Combination(variables, _) => Some(&variables[..]),
            _ => None,
        });
        self.pieces(peers, &Vec::from_iter(cages))
    }

    /// Adds a clause, without what presolve has made false, unless it holds anyway.
    fn add(&mut self, values: impl IntoIterator<Item = Value>) {
        self.clause.clear();
        for value in values {
            match value {
                Value::True => return,
                Value::False => {}
                Value::Open(lit) => match self.clause.iter().find(|l| l.var() == lit.var()) {
                    None => self.clause.push(lit),
                    Some(&same) if same == lit => {}
                    Some(_) => return,
                },
            }
        }
        self.out.add(&self.clause);
    }

    /// If `premise` is true, so is one of `options`.
    fn implies(&mut self, premise: Value, options: impl IntoIterator<Item = Value>) {
        self.add(std::iter::once(!premise).chain(options));
    }

    /// If `premise` is true, the variable has one of the values.
    fn implies_member(&mut self, premise: Value, variable: Variable, values: ValueSet) {
        let vars = self.vars;
        if !(self.candidates(variable) - values).is_empty() {
            self.implies(premise, values.iter().map(|rank| vars.has(variable, rank)));
        }
    }

    /// A new variable. `words` say what is so when it is true, and are made only if asked for.
    fn fresh(&mut self, words: impl FnOnce() -> String) -> Value {
        Value::Open(self.out.fresh_for(|| Meaning::Words(words())))
    }

    /// A variable for each of `count` alternatives of which one holds. A lone one needs none.
    fn alternatives(&mut self, count: usize, words: impl Fn(usize) -> String) -> Vec<Value> {
        match count {
            1 => vec![Value::True],
            _ => (0..count)
                .map(|place| self.fresh(|| words(place)))
                .collect(),
        }
    }

    /// The values that presolve left to the variable.
    fn candidates(&self, variable: Variable) -> ValueSet {
        self.vars.options(variable).map(|(rank, _)| rank).collect()
    }
}

#[cfg(test)]
mod csp_tests;
#[cfg(test)]
mod tests;
