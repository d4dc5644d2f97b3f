//! Splits an expression into parts, and finds the best kind of constraint for each.
//!
//! ```text
//! x and y,  all(x, y),  x < y < z     two parts
//! distinct(r1c1..r1c3)                all different
//! 2 * r1c1 == r1c2 + r1c3             a linear equation
//! anything with one variable or two   a table
//! all the rest                        one circuit
//! ```

use std::borrow::Cow;

use itertools::Itertools;

use super::equation;
use super::symmetry::are_symmetric;
use super::translate::Translator;
use super::tree::{Comparator, Expression, Function, VariableName};
use crate::csp::constraint::Constraint;
use crate::csp::error::CompileError;
use crate::csp::linear::Linear;
use crate::csp::value_set::ValueSet;
use crate::csp::variables::{Variable, Variables};
use crate::limits::Budget;

/// Constraints that hold just if the expression is true. They count on no other constraint.
/// `blamed` is left without a value if some part is always false.
pub(crate) fn compile<N: VariableName>(
    expr: &Expression<N>,
    blamed: Variable,
    variables: &Variables,
    budget: &Budget,
) -> Result<Vec<Constraint>, CompileError> {
    let (parts, mut constraints) = (conjuncts(expr), Vec::new());
    let mut translator = Translator::new(variables, budget);
    let mut translated = Vec::new();
    let never = || Constraint::Member(blamed, ValueSet::EMPTY);
    for part in &parts {
        if let Some(list) = distinct(part, variables) {
            let has_room = list.len() <= variables.common_domain(&list).size();
            constraints.push(match has_room && list.iter().all_unique() {
                true => Constraint::AllDifferent(list),
                false => never(),
            });
        } else if let Some(linear) = equation(part, variables) {
            constraints.push(Constraint::Linear(linear));
        } else {
            translated.push(&**part);
            for truth in translator.truths(part)? {
                constraints.extend(match truth.is_constant() {
                    true => truth.can_be(0).then(never),
                    false => translator.wiring.require(&truth)?,
                });
            }
        }
    }
    if let Some(mut circuit) = translator.wiring.finish() {
        circuit.is_symmetric = are_symmetric(translated.into_iter(), variables);
        constraints.push(Constraint::Circuit(circuit));
    }
    Ok(constraints)
}

/// The linear equations that an expression states.
pub(crate) fn equations<N: VariableName>(
    expr: &Expression<N>,
    variables: &Variables,
) -> impl Iterator<Item = Linear> {
    (conjuncts(expr).into_iter()).filter_map(|part| equation(&part, variables))
}

/// Expressions that are all true just if this one is.
fn conjuncts<N: VariableName>(expr: &Expression<N>) -> Vec<Cow<'_, Expression<N>>> {
    let compare = |x: &Expression<N>, sign, y: &Expression<N>| {
        Cow::Owned(Expression::Comparison(
            x.clone().into(),
            vec![(sign, y.clone())],
        ))
    };
    match expr {
        Expression::And(all) | Expression::Call(Function::All, all) => {
            all.iter().flat_map(conjuncts).collect()
        }
        Expression::Comparison(first, rest) if rest.len() > 1 => {
            let lefts = std::iter::once(&**first).chain(rest.iter().map(|(_, x)| x));
            lefts
                .zip(rest)
                .map(|(x, (sign, y))| compare(x, *sign, y))
                .collect()
        }
        // Three values, as in `distinct(a % 3, b % 3, c % 3)`, often give three tables.
        Expression::Call(Function::Distinct, all)
            if all.len() == 3 && !all.iter().all(|x| matches!(x, Expression::Name(_))) =>
        {
            let pairs = all.iter().array_combinations();
            pairs
                .map(|[x, y]| compare(x, Comparator::Unequal, y))
                .collect()
        }
        _ => vec![Cow::Borrowed(expr)],
    }
}

fn equation<N: VariableName>(expr: &Expression<N>, variables: &Variables) -> Option<Linear> {
    match expr {
        Expression::Comparison(left, rest) if rest[0].0 == Comparator::Equal => {
            equation::linear([left, &rest[0].1], variables)
        }
        _ => None,
    }
}

/// The sorted arguments of `distinct`, if they are variables of one domain.
fn distinct<N: VariableName>(expr: &Expression<N>, variables: &Variables) -> Option<Vec<Variable>> {
    let Expression::Call(Function::Distinct, all) = expr else {
        return None;
    };
    let variable = |x: &Expression<N>| Some(x.name()?.variable(variables));
    let list: Vec<Variable> = all.iter().map(variable).collect::<Option<_>>()?;
    let has_one_domain = list.iter().map(|&v| variables.domain(v)).all_equal();
    has_one_domain.then(|| list.into_iter().sorted().collect())
}
