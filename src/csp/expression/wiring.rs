//! Builds a circuit from operations on wires.
//!
//! A wire is a table of values over at most two nodes. An operation on wires is done entry by entry
//! for as long as that is possible, so all of `abs(r1c1 - r1c2) >= 4` is one table over two variables.
//! A wire becomes a node only when it meets a third.

use std::rc::Rc;
use std::sync::Arc;

use foldhash::{HashMap, HashMapExt};
use itertools::Itertools;

use crate::csp::circuit::{Circuit, Gate, Node, NodeId};
use crate::csp::constraint::Constraint;
use crate::csp::domain::Domain;
use crate::csp::error::CompileError;
use crate::csp::table::Table;
use crate::csp::value_set::{Rank, ValueSet};
use crate::csp::variables::Variable;
use crate::limits::Budget;

/// The most entries in the tables of one rule's nodes. Each costs a clause or two.
const MOST_ENTRIES: usize = 2_000_000;
/// The most entries that are computed for one rule, including those that are not kept.
const MOST_WORK: usize = 60_000_000;
/// What a node counts for, in entries, besides its table.
const NODE_COST: usize = 4;
/// What an operation counts for, in entries, besides its table.
const OPERATION_COST: usize = 40;
/// The work between two looks at the clock.
const WORK_BETWEEN_POLLS: usize = 100_000;
/// The largest table for `==` between computed numbers. Larger ones are compared by their bounds.
const MOST_COMPARED: usize = 1024;
/// The longest text of a wire. A longer one loses its middle.
const LONGEST_TEXT: usize = 100;

/// A result, unless the expression is too large or the budget ends.
pub(super) type Built<T = Wire> = Result<T, CompileError>;

/// The value of an expression.
#[derive(Clone)]
pub(super) struct Wire {
    /// None for a constant, or one, or two in rising order.
    inputs: Vec<NodeId>,
    /// The value for each value of the inputs, row by row.
    entries: Rc<[i64]>,
    pub text: Rc<str>,
}

impl Wire {
    pub fn constant(value: i64) -> Self {
        Self {
            inputs: Vec::new(),
            entries: [value].into(),
            text: value.to_string().into(),
        }
    }

    /// The same values under another text.
    pub fn called(self, text: impl ToString) -> Self {
        let text = brief(text);
        Self { text, ..self }
    }

    pub fn can_be(&self, value: i64) -> bool {
        self.entries.contains(&value)
    }

    /// The entries of its table.
    pub fn size(&self) -> usize {
        self.entries.len()
    }

    pub fn is_constant(&self) -> bool {
        self.inputs.is_empty()
    }

    /// Whether it is always 0 or 1.
    pub fn is_truth(&self) -> bool {
        self.entries.iter().all(|value| matches!(value, 0 | 1))
    }
}

/// The nodes of one rule so far.
pub(super) struct Wiring<'a> {
    budget: &'a Budget,
    next_poll: usize,
    nodes: Vec<Node>,
    /// Equal parts of a rule share a node.
    known: HashMap<(Gate, Vec<i64>), NodeId>,
    required: Vec<NodeId>,
    entries: usize,
    work: usize,
}

impl<'a> Wiring<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self {
            budget,
            next_poll: 0,
            nodes: Vec::new(),
            known: HashMap::new(),
            required: Vec::new(),
            entries: 0,
            work: 0,
        }
    }

    /// The circuit, unless nothing is required of it.
    pub fn finish(self) -> Option<Circuit> {
        (!self.required.is_empty()).then(|| self.into_circuit())
    }

    pub fn into_circuit(self) -> Circuit {
        Circuit::new(self.nodes, &self.required)
    }

    /// If a truth depends on one variable alone: that variable, and the values that make it true.
    pub fn as_member(&self, truth: &Wire) -> Option<(Variable, ValueSet)> {
        let [variable] = self.variables(&truth.inputs)?.try_into().ok()?;
        let ranks = truth.entries.iter().positions(|&entry| entry == 1);
        Some((variable, ranks.map(Rank::from_index).collect()))
    }

    /// The constraint that makes a truth hold, if a table over one or two variables can say it.
    /// Any other truth is now required of the circuit. The truth is no constant.
    pub fn require(&mut self, truth: &Wire) -> Built<Option<Constraint>> {
        let size = |at: usize| self.nodes[truth.inputs[at]].values.len();
        Ok(match self.variables(&truth.inputs).as_deref() {
            _ if let Some((variable, values)) = self.as_member(truth) => {
                Some(Constraint::Member(variable, values))
            }
            Some(&[a, b]) => {
                let holds = |x: Rank, y: Rank| truth.entries[x.index() * size(1) + y.index()] == 1;
                let table = Table::new([size(0), size(1)], holds);
                Some(Constraint::Relation([a, b], table.into()))
            }
            _ => {
                let node = self.node(truth)?;
                self.required.push(node);
                None
            }
        })
    }

    /// The pairs of values for which truths about the first two nodes all hold. Those nodes are
    /// variables with `size` values each.
    pub fn relation(&mut self, truths: &[Wire], size: usize) -> Built<Table> {
        let all = self.tabulate_junction(false, truths, "")?;
        Ok(Table::new([size; 2], |x, y| {
            let places = all.inputs.iter().map(|&id| [x, y][id].index());
            all.entries[places.fold(0, |row, place| row * size + place)] == 1
        }))
    }

    pub fn variable(&mut self, variable: Variable, domain: Domain, text: impl ToString) -> Built {
        let values = domain.values().map(i64::from).collect();
        let id = self.push(Gate::Variable(variable), values, &text.to_string())?;
        Ok(self.wire(id))
    }

    /// A function of one wire, under the same text.
    pub fn map(&mut self, x: &Wire, function: impl Fn(i64) -> Option<i64>) -> Built {
        self.tabulate(x, x, &x.text, |x, _| function(x))
    }

    /// A function of two wires. It gives `None` where it overflows.
    pub fn table(
        &mut self,
        [x, y]: [&Wire; 2],
        text: &str,
        function: impl Fn(i64, i64) -> Option<i64>,
    ) -> Built {
        if inputs_of([x, y]).len() <= 2 && (self.is_local([x, y]) || x.inputs == y.inputs) {
            return self.tabulate(x, y, text, function);
        }
        let (x, y) = (self.node(x)?, self.node(y)?);
        self.tabulate(&self.wire(x), &self.wire(y), text, function)
    }

    pub fn plus(&mut self, operands: [&Wire; 2], text: &str) -> Built {
        if self.is_local(operands) {
            return self.table(operands, text, i64::checked_add);
        }
        let (x, y) = (self.node(operands[0])?, self.node(operands[1])?);
        let sum = self.tabulate(&self.wire(x), &self.wire(y), text, i64::checked_add)?;
        if x == y {
            return Ok(sum);
        }
        let (values, results) = places(&sum.entries);
        let id = self.push(Gate::Sum([x.min(y), x.max(y)], results), values, &sum.text)?;
        Ok(self.wire(id))
    }

    pub fn at_most(&mut self, [x, y]: [&Wire; 2]) -> Built {
        let text = format!("{} <= {}", x.text, y.text);
        if self.is_local([x, y]) {
            return self.table([x, y], &text, |x, y| Some((x <= y).into()));
        }
        let gate = Gate::AtMost([self.node(x)?, self.node(y)?]);
        self.truth(gate, &text)
    }

    pub fn equal(&mut self, [x, y]: [&Wire; 2], text: &str) -> Built {
        if !self.is_local([x, y]) {
            let [a, b] = [self.node(x)?, self.node(y)?].map(|id| &self.nodes[id]);
            let is_sum = |node: &Node| matches!(node.gate, Gate::Sum(..));
            if a.values.len() * b.values.len() > MOST_COMPARED || (is_sum(a) && is_sum(b)) {
                let bounds = vec![self.at_most([x, y])?, self.at_most([y, x])?];
                return self.junction(false, bounds, text);
            }
        }
        self.table([x, y], text, |x, y| Some((x == y).into()))
    }

    /// `or` of truths if `decisive` is true, and else `and`.
    pub fn junction(&mut self, decisive: bool, mut truths: Vec<Wire>, text: &str) -> Built {
        truths.retain(|truth| truth.can_be(decisive.into()));
        if truths.iter().any(|truth| truth.inputs.is_empty()) {
            return Ok(Wire::constant(decisive.into()));
        }
        if truths.iter().map(|truth| &truth.inputs).all_equal() {
            return self.tabulate_junction(decisive, &truths, text);
        }
        let inputs = truths.iter().map(|truth| self.node(truth));
        let inputs = inputs.process_results(|ids| ids.unique().collect())?;
        self.truth(Gate::Junction(decisive, inputs), text)
    }

    /// A junction as one table. The truths have no more than two inputs between them.
    pub fn tabulate_junction(&mut self, decisive: bool, truths: &[Wire], text: &str) -> Built {
        let join = |x: i64, y: i64| Some(if decisive { x | y } else { x & y });
        let none = Wire::constant((!decisive).into());
        (truths.iter()).try_fold(none, |all, truth| self.tabulate(&all, truth, text, join))
    }

    /// Whether the wires depend on no more than one node, or two variables.
    fn is_local(&self, wires: [&Wire; 2]) -> bool {
        let inputs = inputs_of(wires);
        let has_constant = wires.iter().any(|wire| wire.inputs.is_empty());
        has_constant
            || inputs.len() == 1
            || (inputs.len() == 2 && self.variables(&inputs).is_some())
    }

    /// The variables that these nodes are, if all are variables.
    fn variables(&self, nodes: &[NodeId]) -> Option<Vec<Variable>> {
        let variable = |&id: &NodeId| match self.nodes[id].gate {
            Gate::Variable(variable) => Some(variable),
            _ => None,
        };
        nodes.iter().map(variable).collect()
    }

    /// A function, entry by entry, of two wires that have no more than two inputs between them.
    fn tabulate(
        &mut self,
        x: &Wire,
        y: &Wire,
        text: &str,
        function: impl Fn(i64, i64) -> Option<i64>,
    ) -> Built {
        let mut inputs = inputs_of([x, y]);
        let length = |at: usize| inputs.get(at).map_or(1, |&id| self.nodes[id].values.len());
        let (rows, columns) = (length(0), length(1));
        let count = rows.saturating_mul(columns);
        self.work = self
            .work
            .saturating_add(count.saturating_add(OPERATION_COST));
        let text = brief(text);
        if count > MOST_ENTRIES || self.work > MOST_WORK {
            return Err(too_large(&text));
        }
        if self.work >= self.next_poll {
            self.next_poll = self.work + WORK_BETWEEN_POLLS;
            self.budget.check()?;
        }
        // How far apart a wire's entries are for the next row, and for the next column.
        let [of_x, of_y] = [x, y].map(|wire| match wire.inputs[..] {
            [] => (0, 0),
            [only] if only == inputs[0] => (1, 0),
            [_] => (0, 1),
            _ => (columns, 1),
        });
        let overflow = || {
            let why = format!("{text} can overflow: values stay between -2^63 and 2^63");
            CompileError::Refused(why)
        };
        let mut entries = Vec::with_capacity(count);
        for row in 0..rows {
            for column in 0..columns {
                let x = x.entries[row * of_x.0 + column * of_x.1];
                let y = y.entries[row * of_y.0 + column * of_y.1];
                entries.push(function(x, y).ok_or_else(overflow)?);
            }
        }
        if entries.iter().all_equal() {
            inputs.clear();
            entries.truncate(1);
        }
        let entries = entries.into();
        Ok(Wire {
            inputs,
            entries,
            text,
        })
    }

    /// The node that has the wire's value. The wire is no constant.
    pub fn node(&mut self, wire: &Wire) -> Built<NodeId> {
        if let [input] = wire.inputs[..]
            && self.nodes[input].values == *wire.entries
        {
            return Ok(input);
        }
        let (values, results) = places(&wire.entries);
        let gate = match wire.inputs[..] {
            [a, b] => Gate::Table([a, b], results),
            _ => Gate::Map(wire.inputs[0], results),
        };
        self.push(gate, values, &wire.text)
    }

    fn truth(&mut self, gate: Gate, text: &str) -> Built {
        let id = self.push(gate, vec![0, 1], &brief(text))?;
        Ok(self.wire(id))
    }

    fn push(&mut self, gate: Gate, values: Vec<i64>, text: &str) -> Built<NodeId> {
        let entries = match &gate {
            Gate::AtMost([input, _]) => self.nodes[*input].values.len(),
            other => other.entries(),
        };
        let (key, next) = ((gate, values), self.nodes.len());
        self.work += entries + OPERATION_COST;
        let id = self.known.get(&key).copied().unwrap_or(next);
        if id == next {
            self.known.insert(key.clone(), id);
            self.entries += entries + NODE_COST;
            let ((gate, values), text) = (key, text.into());
            self.nodes.push(Node { gate, values, text });
        }
        let fits = self.entries <= MOST_ENTRIES && self.work <= MOST_WORK;
        fits.then_some(id).ok_or_else(|| too_large(text))
    }

    fn wire(&self, id: NodeId) -> Wire {
        Wire {
            inputs: vec![id],
            entries: self.nodes[id].values.as_slice().into(),
            text: self.nodes[id].text.as_str().into(),
        }
    }
}

/// The text of an expression, which is ASCII, without its middle if it is long.
pub(super) fn brief(text: impl ToString) -> Rc<str> {
    let mut text = text.to_string();
    if text.len() > LONGEST_TEXT {
        let (head, tail) = (LONGEST_TEXT / 2 - 5, text.len() + 5 - LONGEST_TEXT / 2);
        // The cuts are at spaces, so that no variable or number loses a part.
        let head = text[..head].rfind(' ').unwrap_or(0);
        let tail = text[tail..].find(' ').map_or(text.len(), |at| tail + at);
        text.replace_range(head..tail, " ...");
    }
    text.into()
}

fn inputs_of([x, y]: [&Wire; 2]) -> Vec<NodeId> {
    x.inputs.iter().merge(&y.inputs).copied().dedup().collect()
}

/// The different values among the entries, rising, and the place of each entry among them.
fn places(entries: &[i64]) -> (Vec<i64>, Arc<[usize]>) {
    let values = entries
        .iter()
        .copied()
        .sorted_unstable()
        .dedup()
        .collect_vec();
    let place = |entry: &i64| values.partition_point(|value| value < entry);
    let places = entries.iter().map(place).collect();
    (values, places)
}

fn too_large(text: &str) -> CompileError {
    CompileError::Refused(format!(
        "is too large to encode: there are too many cases by {text}; split it into smaller rules"
    ))
}
