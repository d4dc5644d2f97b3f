//! Collects constraints, each in the strongest form that is known to be right.
//!
//! With [`Peers`], a relation between variables that differ loses its diagonal, and a plain sum of
//! them becomes a combination. So does a circuit in which they are interchangeable. Any other small
//! circuit becomes an automaton. Equal tables, automata and
//! lists of combinations are made only once.

use std::sync::Arc;

use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};
use itertools::Itertools;

use super::automaton::Automaton;
use super::circuit::Circuit;
use super::constraint::Constraint;
use super::domain::Domain;
use super::linear::{Linear, Term};
use super::live::LivePlaces;
use super::peers::Peers;
use super::table::Table;
use super::unroll::Shape;
use super::value_set::ValueSet;
use super::variables::{Variable, Variables};

/// Values that can be chosen in more ways are left to a sum. Of 1 to 9 there are at most 12 ways.
const MOST_COMBINATIONS: usize = 256;

pub(crate) struct CspBuilder<'a> {
    /// Whether every sum stays an equation, even where a stronger form is known.
    pub keeps_sums_plain: bool,
    variables: &'a Variables,
    peers: Option<&'a Peers>,
    constraints: Vec<Constraint>,
    tables: HashSet<Arc<Table>>,
    /// For the shape of a circuit: its automaton, unless that is too large.
    automata: HashMap<Shape, Option<Automaton>>,
    /// For a domain, a number of variables and a total: the sets, unless they are too many.
    combinations: HashMap<(Domain, usize, i32), Option<Vec<ValueSet>>>,
}

impl<'a> CspBuilder<'a> {
    pub fn new(variables: &'a Variables, peers: Option<&'a Peers>) -> Self {
        Self {
            keeps_sums_plain: false,
            variables,
            peers,
            constraints: Vec::new(),
            tables: HashSet::new(),
            automata: HashMap::new(),
            combinations: HashMap::new(),
        }
    }

    /// The constraints that were added since the last call.
    pub fn take(&mut self) -> Vec<Constraint> {
        std::mem::take(&mut self.constraints)
    }

    /// Adds a constraint as it is.
    pub fn add(&mut self, constraint: Constraint) {
        self.constraints.push(constraint);
    }

    /// Each pair has two values that `allows` accepts. All pairs have the same two domains.
    pub fn relate(&mut self, pairs: &[[Variable; 2]], allows: impl Fn(i32, i32) -> bool) {
        if let Some(pair) = pairs.first() {
            let [a, b] = pair.map(|variable| self.variables.domain(variable));
            let table = Table::new([a.size(), b.size()], |x, y| allows(a.value(x), b.value(y)));
            self.relate_by(pairs.iter().copied(), Arc::new(table));
        }
    }

    fn relate_by(&mut self, pairs: impl Iterator<Item = [Variable; 2]>, table: Arc<Table>) {
        let (table, mut for_peers) = (self.shared(table), None);
        let has_diagonal = !table.diagonal().is_empty();
        for [a, b] in pairs {
            let constraint = if a == b {
                Constraint::Member(a, table.diagonal())
            } else if has_diagonal && self.peers.is_some_and(|peers| peers.differ(a, b)) {
                let make = || self.shared(table.without_diagonal().into());
                Constraint::Relation([a, b], Arc::clone(for_peers.get_or_insert_with(make)))
            } else {
                Constraint::Relation([a, b], Arc::clone(&table))
            };
            self.add(constraint);
        }
    }

    /// The one copy of this table.
    fn shared(&mut self, table: Arc<Table>) -> Arc<Table> {
        if let Some(known) = self.tables.get(&table) {
            return Arc::clone(known);
        }
        self.tables.insert(Arc::clone(&table));
        table
    }

    /// The variables differ and add up to `total`, as the cells of a cage do. They have one domain.
    pub fn distinct_sum(&mut self, mut variables: Vec<Variable>, total: i32) {
        variables.sort_unstable();
        let (domain, count) = (self.variables.common_domain(&variables), variables.len());
        let sets = (self.combinations.entry((domain, count, total))).or_insert_with(|| {
            domain.subsets(domain.all(), count, total..=total, MOST_COMBINATIONS)
        });
        let Some(sets) = sets.clone().filter(|_| !self.keeps_sums_plain) else {
            self.add(Constraint::AllDifferent(variables.clone()));
            return self.add(Constraint::Linear(Linear::sum(variables, total)));
        };
        // Of two variables that add up to 10, one cannot be 3 once the other has lost its 7. A
        // combination alone does not propagate that, and a relation does.
        if let [a, b] = variables[..] {
            self.relate(&[[a, b]], |x, y| x != y && x + y == total);
        }
        self.add(Constraint::Combination(variables, sets));
    }

    /// The variables, each times `weight`, as terms of a sum. Those that are known to differ share
    /// a term.
    pub fn terms(&self, weight: i32, variables: &[Variable]) -> Vec<Term> {
        let groups = match self.peers {
            Some(peers) => peers.groups(variables),
            None => variables.iter().map(|&variable| vec![variable]).collect(),
        };
        groups.into_iter().map(|g| Term::new(weight, g)).collect()
    }

    /// Adds the constraints of one expression, which were made with no knowledge of any others.
    pub fn add_all(&mut self, constraints: &[Constraint]) {
        let (mut groups, mut sums) = (HashSet::new(), HashSet::new());
        for constraint in constraints {
            match constraint {
                Constraint::AllDifferent(variables) => drop(groups.insert(variables)),
                Constraint::Linear(linear) => sums.extend(linear.plain_variables()),
                _ => {}
            }
        }
        let peers = self.peers;
        let all_differ = |variables: &Vec<Variable>| {
            groups.contains(variables) || peers.is_some_and(|peers| peers.all_differ(variables))
        };
        let share_a_table = |a: &Constraint, b: &Constraint| match (a, b) {
            (Constraint::Relation(_, a), Constraint::Relation(_, b)) => Arc::ptr_eq(a, b),
            _ => false,
        };
        for run in constraints.chunk_by(share_a_table) {
            match &run[0] {
                Constraint::Relation(_, table) => {
                    let pairs = run.iter().filter_map(|constraint| match constraint {
                        Constraint::Relation(pair, _) => Some(*pair),
                        _ => None,
                    });
                    self.relate_by(pairs, Arc::clone(table));
                }
                // The constraints of their sum keep these variables apart.
                Constraint::AllDifferent(variables) if sums.contains(variables) => {}
                Constraint::AllDifferent(variables) => self.all_different(variables.clone()),
                Constraint::Linear(linear) => match linear.plain_variables().filter(all_differ) {
                    Some(variables) => self.distinct_sum(variables, linear.total),
                    None => self.linear(linear),
                },
                Constraint::Circuit(circuit) => {
                    let as_sets = self.as_sets(circuit, all_differ);
                    let stronger = as_sets.or_else(|| self.unrolled(circuit));
                    self.add(stronger.unwrap_or_else(|| run[0].clone()));
                }
                other => self.add(other.clone()),
            }
        }
    }

    /// The same as a combination, if its variables differ and are interchangeable, and have few sets.
    fn as_sets(
        &self,
        circuit: &Circuit,
        all_differ: impl Fn(&Vec<Variable>) -> bool,
    ) -> Option<Constraint> {
        let domain = self.peers.filter(|_| circuit.is_symmetric)?.domain();
        let list = circuit.variables().map(|(_, v)| v).sorted().collect_vec();
        if list.last()?.index() >= self.variables.matrix_size() || !all_differ(&list) {
            return None;
        }
        let any_sum = i32::MIN..=i32::MAX;
        let mut sets = domain.subsets(domain.all(), list.len(), any_sum, MOST_COMBINATIONS)?;
        let mut live = LivePlaces::default();
        sets.retain(|set| {
            let place = |variable| list.partition_point(|&other| other < variable);
            live.trim(circuit, |v| set.iter().skip(place(v)).take(1).collect())
        });
        Some(Constraint::Combination(list, sets))
    }

    /// The same as an automaton, if there is a small one. A textbook formula keeps its circuits,
    /// whose variables stand for the parts of the rule as it was written.
    fn unrolled(&mut self, circuit: &Circuit) -> Option<Constraint> {
        let domain = self.peers?.domain();
        let (shape, line) = Shape::of(circuit)?;
        if line
            .iter()
            .any(|v| v.index() >= self.variables.matrix_size())
        {
            return None;
        }
        let known = self.automata.entry(shape);
        let automaton = known.or_insert_with_key(|shape| shape.unroll(domain));
        Some(Constraint::Automaton(line, automaton.clone()?))
    }

    /// Variables that are as many as their values hold every one, which a combination propagates.
    fn all_different(&mut self, variables: Vec<Variable>) {
        let domain = self.variables.common_domain(&variables);
        self.add(match variables.len() == domain.size() {
            true => Constraint::Combination(variables, vec![domain.all()]),
            false => Constraint::AllDifferent(variables),
        });
    }

    /// An equation in two variables becomes a relation. In a longer one, peers share a term.
    fn linear(&mut self, linear: &Linear) {
        let total = linear.total;
        if let Some([(u, a), (v, b)]) = linear.weights().collect_array()
            && !self.keeps_sums_plain
        {
            return self.relate(&[[a, b]], |x, y| u * x + v * y == total);
        }
        let by_weight = linear.weights().into_group_map().into_iter().sorted();
        let terms = by_weight.flat_map(|(weight, variables)| self.terms(weight, &variables));
        let terms = terms.collect();
        self.add(Constraint::Linear(Linear { terms, total }));
    }
}
