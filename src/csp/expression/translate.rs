//! Says what each operator and function is as an operation on wires.
//!
//! A wire must have a value for every assignment, so on a wire a division by zero gives 0. Each division
//! that can meet a zero adds a condition: it is not reached, or its divisor is not 0.

use foldhash::{HashMap, HashMapExt};
use itertools::Itertools;

use super::tree::{Comparator, Expression, Function, Level, Operator, VariableName};
use super::wiring::{Built, Wire, Wiring, brief};
use crate::csp::error::CompileError;
use crate::csp::table::Table;
use crate::csp::variables::Variables;
use crate::limits::Budget;

/// What has been translated is forgotten when it comes to this many entries, a few megabytes.
const MOST_KNOWN: usize = 1 << 19;
/// What a known wire counts for, besides its table.
const KNOWN_COST: usize = 32;

/// The pairs of values for which an expression in two variables of one domain is true.
pub(crate) fn pair_table<N: VariableName>(
    expr: &Expression<N>,
    pair: [N; 2],
    variables: &Variables,
    budget: &Budget,
) -> Result<Table, CompileError> {
    let mut translator = Translator::new(variables, budget);
    let domain = variables.domain(pair[0].variable(variables));
    for name in pair {
        (translator.wiring).variable(name.variable(variables), domain, name)?;
    }
    let truths = translator.truths(expr)?;
    translator.wiring.relation(&truths, domain.size())
}

/// Whether an expression without names is true. `None` if it has a name, or has no value.
pub(crate) fn constant_truth<N: VariableName>(
    expr: &Expression<N>,
    variables: &Variables,
) -> Option<bool> {
    let budget = expr.is_constant().then(Budget::default)?;
    let truths = Translator::new(variables, &budget).truths(expr).ok()?;
    let (truth, conditions) = truths.split_last()?;
    (conditions.iter().all(|holds| holds.can_be(1))).then(|| truth.can_be(1))
}

/// Translates the parts of a rule.
pub(super) struct Translator<'a, N> {
    pub wiring: Wiring<'a>,
    variables: &'a Variables,
    /// The wires of what has been translated and cannot divide by zero, with `is_one_table` as it was.
    known: HashMap<(&'a Expression<N>, bool), Wire>,
    known_entries: usize,
    /// Whether the part has no more than two variables, so that all of it is one table.
    is_one_table: bool,
    /// The operand at hand is skipped if one of these truths has the value beside it.
    exits: Vec<(Wire, bool)>,
    /// What must hold for no division by zero to be reached.
    conditions: Vec<Wire>,
}

impl<'a, N: VariableName> Translator<'a, N> {
    pub fn new(variables: &'a Variables, budget: &'a Budget) -> Self {
        Self {
            wiring: Wiring::new(budget),
            variables,
            known: HashMap::new(),
            known_entries: 0,
            is_one_table: false,
            exits: Vec::new(),
            conditions: Vec::new(),
        }
    }

    /// The truths that together say: the expression is true, and does not divide by zero.
    pub fn truths(&mut self, expr: &'a Expression<N>) -> Built<Vec<Wire>> {
        let names = expr.nodes().filter_map(Expression::name);
        self.is_one_table = names.unique().nth(2).is_none();
        let truth = self.truth(expr)?;
        self.conditions.push(truth);
        Ok(std::mem::take(&mut self.conditions))
    }

    /// 1 if the expression is true, and else 0.
    fn truth(&mut self, expr: &'a Expression<N>) -> Built {
        let (decisive, all) = match expr {
            Expression::And(all) | Expression::Call(Function::All, all) => (false, all),
            Expression::Or(all) | Expression::Call(Function::Any, all) => (true, all),
            _ => {
                let value = self.value(expr)?;
                return self.nonzero(value);
            }
        };
        let truths = self.lazily(decisive, all, Self::truth)?;
        self.junction(decisive, truths, &brief(expr))
    }

    fn value(&mut self, expr: &'a Expression<N>) -> Built {
        let (key, conditions) = ((expr, self.is_one_table), self.conditions.len());
        if let Some(wire) = self.known.get(&key) {
            return Ok(wire.clone());
        }
        let wire = self.translate(expr)?;
        if self.conditions.len() == conditions {
            self.known.insert(key, wire.clone());
            self.known_entries += KNOWN_COST + wire.size();
        }
        if self.known_entries > MOST_KNOWN {
            (self.known, self.known_entries) = (HashMap::new(), 0);
        }
        Ok(wire)
    }

    fn translate(&mut self, expr: &'a Expression<N>) -> Built {
        let text = brief(expr);
        let mut wire = match expr {
            Expression::Number(number) => return Ok(Wire::constant(*number)),
            Expression::Name(name) => {
                let variable = name.variable(self.variables);
                let domain = self.variables.domain(variable);
                return self.wiring.variable(variable, domain, text);
            }
            Expression::Negative(inner) => {
                let inner = self.value(inner)?;
                self.wiring.map(&inner, i64::checked_neg)?
            }
            Expression::Not(inner) => {
                let inner = self.truth(inner)?;
                self.not(&inner)?
            }
            Expression::Arithmetic(first, rest) => self.arithmetic(first, rest)?,
            _ if let Some((arguments, occurs)) = occurrence(expr) => {
                let truths = self.matches(arguments)?;
                let words = truths.iter().map(|truth| &truth.text).join(" or ");
                let any = self.junction(true, truths, &words)?;
                if occurs { any } else { self.not(&any)? }
            }
            Expression::Comparison(first, rest) => {
                let mut left = self.operand(first, Level::Comparison)?;
                let truths = self.lazily(false, rest, |this, (comparator, right)| {
                    let right = this.operand(right, Level::Comparison)?;
                    let left = std::mem::replace(&mut left, right.clone());
                    this.compare(&left, *comparator, &right)
                })?;
                self.junction(false, truths, &text)?
            }
            Expression::And(all) | Expression::Or(all) => {
                let decisive = matches!(expr, Expression::Or(_));
                let values = self.lazily(decisive, all, Self::value)?;
                if values.iter().all(Wire::is_truth) {
                    self.junction(decisive, values, &text)?
                } else {
                    // The value is that of the operand that decides, or else that of the last.
                    let pick = |x, y| Some(if (x != 0) == decisive { x } else { y });
                    let word = if decisive { "or" } else { "and" };
                    self.fold(values, |x, y| format!("({x}) {word} ({y})"), pick)?
                }
            }
            Expression::Call(Function::All | Function::Any, _) => self.truth(expr)?,
            Expression::Call(function, all) => self.call(*function, all, &text)?,
        };
        wire.text = text;
        Ok(wire)
    }

    fn arithmetic(
        &mut self,
        first: &'a Expression<N>,
        rest: &'a [(Operator, Expression<N>)],
    ) -> Built {
        let level = rest.first().map_or(Level::Or, |(sign, _)| sign.level());
        let mut left = self.operand(first, level)?;
        for (operator, operand) in rest {
            let right = self.operand(operand, level)?;
            left = self.operate(&left, *operator, &right)?;
        }
        Ok(left)
    }

    fn operate(&mut self, x: &Wire, operator: Operator, y: &Wire) -> Built {
        let text = &format!("{} {} {}", x.text, operator.text(), y.text);
        if matches!(operator, Operator::Quotient | Operator::Remainder) && y.can_be(0) {
            self.guard(y)?;
        }
        match operator {
            Operator::Plus => self.wiring.plus([x, y], text),
            Operator::Minus => {
                let negated = self.wiring.map(y, i64::checked_neg)?;
                // `-x // 2` would be another number than `-(x // 2)`.
                let negated = match y.text.contains(['/', '%']) {
                    true => negated.called(format_args!("-({})", y.text)),
                    false => negated.called(format_args!("-{}", y.text)),
                };
                self.wiring.plus([x, &negated], text)
            }
            Operator::Times => self.wiring.table([x, y], text, i64::checked_mul),
            Operator::Quotient => self
                .wiring
                .table([x, y], text, |x, y| Some(divide(x, y)?.0)),
            Operator::Remainder => self
                .wiring
                .table([x, y], text, |x, y| Some(divide(x, y)?.1)),
        }
    }

    /// Adds the condition that the operand at hand is skipped, or that this divisor is not 0.
    fn guard(&mut self, divisor: &Wire) -> Built<()> {
        let mut ways = vec![self.nonzero(divisor.clone())?];
        for (wire, decisive) in self.exits.clone() {
            let truth = self.nonzero(wire)?;
            ways.push(if decisive { truth } else { self.not(&truth)? });
        }
        let text = ways.iter().map(|way| &way.text).join(" or ");
        let condition = self.junction(true, ways, &text)?;
        self.conditions.push(condition);
        Ok(())
    }

    fn compare(&mut self, x: &Wire, comparator: Comparator, y: &Wire) -> Built {
        use Comparator::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
        let text = |sign: Comparator| format!("{} {} {}", x.text, sign.text(), y.text);
        let truth = match comparator {
            Equal | Unequal => self.wiring.equal([x, y], &text(Equal))?,
            AtMost | Greater => self.wiring.at_most([x, y])?,
            AtLeast | Less => self.wiring.at_most([y, x])?,
        };
        let truth = match comparator {
            Equal | AtMost | AtLeast => truth,
            Unequal | Greater | Less => self.not(&truth)?,
        };
        Ok(truth.called(text(comparator)))
    }

    fn call(&mut self, function: Function, all: &'a [Expression<N>], text: &str) -> Built {
        if function == Function::Count {
            let bracketed = |truth: Wire| truth.clone().called(format_args!("({})", truth.text));
            let matches = self.matches(all)?.into_iter().map(bracketed);
            return self.sum(&matches.collect_vec());
        }
        let level = match function {
            Function::Sum => Level::Sum,
            Function::Product => Level::Product,
            _ => Level::Comparison,
        };
        let values: Vec<Wire> = all.iter().map(|x| self.operand(x, level)).try_collect()?;
        let call = |x: &str, y: &str| format!("{}({x}, {y})", function.text());
        match function {
            Function::Abs => self.wiring.map(&values[0], i64::checked_abs),
            Function::Min => self.fold(values, call, |x, y| Some(x.min(y))),
            Function::Max => self.fold(values, call, |x, y| Some(x.max(y))),
            Function::Product => self.fold(values, |x, y| format!("{x} * {y}"), i64::checked_mul),
            Function::Sum => self.sum(&values),
            Function::All | Function::Any | Function::Count => unreachable!("these are done above"),
            Function::Distinct => {
                let pairs = values.iter().array_combinations();
                let truths = pairs.map(|[x, y]| self.compare(x, Comparator::Unequal, y));
                let truths = truths.try_collect()?;
                self.junction(false, truths, text)
            }
        }
    }

    /// For each argument of `count` but the first, whether it equals the first.
    fn matches(&mut self, arguments: &'a [Expression<N>]) -> Built<Vec<Wire>> {
        let value = self.operand(&arguments[0], Level::Comparison)?;
        let equals = |other| {
            let other = self.operand(other, Level::Comparison)?;
            self.compare(&other, Comparator::Equal, &value)
        };
        arguments[1..].iter().map(equals).collect()
    }

    fn sum(&mut self, terms: &[Wire]) -> Built {
        let plus = |sum, term| self.operate(&sum, Operator::Plus, term);
        terms[1..].iter().try_fold(terms[0].clone(), plus)
    }

    /// Applies a function of two values from left to right.
    fn fold(
        &mut self,
        values: Vec<Wire>,
        text: impl Fn(&str, &str) -> String,
        function: impl Fn(i64, i64) -> Option<i64>,
    ) -> Built {
        values[1..].iter().try_fold(values[0].clone(), |x, y| {
            self.wiring
                .table([&x, y], &text(&x.text, &y.text), &function)
        })
    }

    /// Translates operands of which the first whose truth is `decisive` skips all that follow.
    fn lazily<T>(
        &mut self,
        decisive: bool,
        operands: &'a [T],
        mut translate: impl FnMut(&mut Self, &'a T) -> Built,
    ) -> Built<Vec<Wire>> {
        let outer = self.exits.len();
        for operand in operands {
            let wire = translate(self, operand)?;
            self.exits.push((wire, decisive));
        }
        Ok(self.exits.drain(outer..).map(|(wire, _)| wire).collect())
    }

    fn junction(&mut self, decisive: bool, truths: Vec<Wire>, text: &str) -> Built {
        if self.is_one_table {
            self.wiring.tabulate_junction(decisive, &truths, text)
        } else {
            self.wiring.junction(decisive, truths, text)
        }
    }

    fn nonzero(&mut self, value: Wire) -> Built {
        if value.is_truth() {
            return Ok(value);
        }
        let truth = self.wiring.map(&value, |x| Some((x != 0).into()))?;
        Ok(truth.called(format_args!("{} != 0", value.text)))
    }

    fn not(&mut self, truth: &Wire) -> Built {
        let opposite = self.wiring.map(truth, |x| Some(1 - x))?;
        Ok(opposite.called(format_args!("not ({})", truth.text)))
    }

    /// A value whose text can stand beside an operator of this level.
    fn operand(&mut self, expr: &'a Expression<N>, level: Level) -> Built {
        let value = self.value(expr)?;
        Ok(match expr.needs_brackets(level) {
            true => value.clone().called(format_args!("({})", value.text)),
            false => value,
        })
    }
}

/// For `count(VALUE, AMONG) == 0`, `!= 0`, `> 0` or `>= 1`, which need no sum: the arguments, and
/// whether the value must occur.
fn occurrence<N>(expr: &Expression<N>) -> Option<(&[Expression<N>], bool)> {
    use Comparator::{AtLeast, Equal, Greater, Unequal};
    let Expression::Comparison(first, rest) = expr else {
        return None;
    };
    let (Expression::Call(Function::Count, all), &[(sign, Expression::Number(bound))]) =
        (&**first, &rest[..])
    else {
        return None;
    };
    matches!((sign, bound), (Equal | Unequal | Greater, 0) | (AtLeast, 1))
        .then(|| (&all[..], sign != Equal))
}

/// The quotient, rounded down, and the remainder that goes with it. Both are 0 if `y` is.
fn divide(x: i64, y: i64) -> Option<(i64, i64)> {
    if y == 0 {
        return Some((0, 0));
    }
    let (quotient, remainder) = (x.checked_div(y)?, x.checked_rem(y)?);
    let was_rounded_up = remainder != 0 && (remainder < 0) != (y < 0);
    Some(if was_rounded_up {
        (quotient - 1, remainder + y)
    } else {
        (quotient, remainder)
    })
}
