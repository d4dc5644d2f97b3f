//! The constraint that the vertices for which a condition holds are connected.

use super::translate::Translator;
use super::tree::{Expression, VariableName};
use super::wiring::Wire;
use crate::csp::constraint::Constraint;
use crate::csp::error::CompileError;
use crate::csp::graph::{Connected, Graph, Membership};
use crate::csp::value_set::ValueSet;
use crate::csp::variables::Variables;
use crate::limits::Budget;

/// `conditions` has one for each vertex. The constraints also say that none divides by zero.
pub(crate) fn connected<'a, N: VariableName + 'a>(
    graph: Graph,
    conditions: impl Iterator<Item = &'a Expression<N>>,
    variables: &Variables,
    budget: &Budget,
) -> Result<Vec<Constraint>, CompileError> {
    let mut translator = Translator::new(variables, budget);
    let (mut constraints, mut members) = (Vec::new(), Vec::new());
    for (condition, &own) in conditions.zip(&graph.variables) {
        // A constant is a test of the vertex's own variable that all values pass, or none.
        let constant = |truth: &Wire| match truth.can_be(1) {
            true => variables.domain(own).all(),
            false => ValueSet::EMPTY,
        };
        let truths = translator.truths(condition)?;
        let wiring = &mut translator.wiring;
        let (truth, guards) = truths.split_last().expect("the condition is the last");
        for guard in guards {
            constraints.extend(match guard.is_constant() {
                true => Some(Constraint::Member(own, constant(guard))),
                false => wiring.require(guard)?,
            });
        }
        members.push(match wiring.as_member(truth) {
            _ if truth.is_constant() => Membership::Holds(own, constant(truth)),
            Some((variable, values)) => Membership::Holds(variable, values),
            None => Membership::Node(wiring.node(truth)?),
        });
    }
    constraints.push(Constraint::Connected(Connected {
        graph: graph.into(),
        circuit: translator.wiring.into_circuit(),
        members,
    }));
    Ok(constraints)
}
