//! The rules that users write: `require`, `along`, `among`, `regex` and `automaton`. This module
//! uses `grid` and `csp`. Their definitions are in `book/written.rs`.
//!
//! ```text
//! text -> parse, parse_list, parse_pattern --+-> check, match_pattern    judge a grid
//!                                            |
//! code -> build, phrases --------------------+-> expand -> plan          make constraints
//! ```
//!
//! The two branches share the syntax trees and the board's `lists`. Each has its own arithmetic,
//! its own loops and its own way to match a pattern, so that each tests the other.

pub(crate) mod build;
mod check;
mod expand;
mod expression;
#[cfg(test)]
mod generator_tests;
mod lists;
mod machine;
mod match_pattern;
mod numeric;
mod parse;
mod parse_list;
mod parse_pattern;
mod parsed;
mod pattern;
pub(crate) mod phrases;
mod plan;
#[cfg(test)]
pub(super) mod samples;
mod scanner;
mod state_machine;
#[cfg(test)]
mod tests;

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::{Arc, Mutex, PoisonError};

pub(crate) use check::Breach;
pub(crate) use expression::Expr;
pub(crate) use lists::Scope;
pub(crate) use numeric::Numeric;
pub(crate) use parse::is_reserved;
pub(crate) use parsed::{ParsedRule, RuleBody, Syntax};
pub(crate) use pattern::Pattern;
pub(crate) use scanner::Scanner;
pub(crate) use state_machine::{StateMachine, Transition};

use crate::csp::{CompileError, Constraint, Variables};
use crate::grid::{Cell, Layout};
use crate::limits::Budget;

/// The constraints of a rule, or the reason why it has none.
type Plan = Result<Arc<[Constraint]>, CompileError>;

/// What a plan depends on. The layout and the regions matter only to a rule that is not plain.
type PlanKey = (Variables, Option<(Layout, Vec<Vec<Cell>>)>);

/// What a user's rule says. It has the fields of its [`ParsedRule`] too.
#[derive(Debug)]
pub(crate) struct Written {
    parsed: ParsedRule,
    /// The last plan that was made. All the boards of a batch may have this one rule.
    plan: Mutex<Option<(PlanKey, Plan)>>,
}

impl Written {
    /// The rule as constraints that count on no other rule.
    pub fn plan(&self, scope: &dyn Scope, budget: &Budget) -> Plan {
        let board = (!self.is_plain).then(|| (scope.layout().clone(), scope.regions().to_vec()));
        let key = (scope.variables().clone(), board);
        let mut last = self.plan.lock().unwrap_or_else(PoisonError::into_inner);
        let was_stopped = |plan: &Plan| matches!(plan, Err(CompileError::Stopped(_)));
        last.take_if(|(known, plan)| *known != key || was_stopped(plan));
        let make = || (key, self.constraints(scope, budget).map(Arc::from));
        last.get_or_insert_with(make).1.clone()
    }
}

impl From<ParsedRule> for Written {
    fn from(parsed: ParsedRule) -> Self {
        let plan = Mutex::default();
        Self { parsed, plan }
    }
}

impl Deref for Written {
    type Target = ParsedRule;

    fn deref(&self) -> &ParsedRule {
        &self.parsed
    }
}

impl PartialEq for Written {
    fn eq(&self, other: &Self) -> bool {
        self.parsed == other.parsed
    }
}

impl Eq for Written {}

impl Hash for Written {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.parsed.hash(state);
    }
}
