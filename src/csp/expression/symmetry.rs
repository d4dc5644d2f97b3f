//! Whether an expression cares only which values some variables have, and not which has which.

use itertools::Itertools;

use super::tree::{Expression, Function, VariableName};
use crate::csp::variables::{Variable, Variables};

/// It is so if names occur only as the whole list of a function such as `max` or `count`, and all
/// those lists have the same variables, each once.
pub(super) fn are_symmetric<'a, N: VariableName + 'a>(
    parts: impl Iterator<Item = &'a Expression<N>>,
    variables: &Variables,
) -> bool {
    let (mut list, mut loose_names) = (None::<Vec<Variable>>, 0);
    for node in parts.flat_map(Expression::nodes) {
        let arguments = match node {
            Expression::Call(Function::Count, all) => &all[1..],
            Expression::Call(_, all) => all,
            _ => &[],
        };
        let names = arguments
            .iter()
            .map(|x| Some(x.name()?.variable(variables)));
        if let Some(mut own) = names
            .collect::<Option<Vec<_>>>()
            .filter(|it| !it.is_empty())
        {
            own.sort_unstable();
            // A call comes before its arguments, so this undoes what they will add.
            loose_names -= own.len() as isize;
            if *list.get_or_insert_with(|| own.clone()) != own {
                return false;
            }
        }
        loose_names += isize::from(node.name().is_some());
        if loose_names > 0 {
            return false;
        }
    }
    list.is_some_and(|list| list.iter().all_unique())
}
