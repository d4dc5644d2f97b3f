//! A user's rule as constraints that count on no other rule.

use std::sync::Arc;

use itertools::{Itertools, iproduct};

use super::expand::{Expanded, Expander, Resolved};
use super::expression::Expr;
use super::lists::{ListItem, Scope, Selector};
use super::parsed::{ParsedRule, RuleBody, Syntax};
use crate::csp::expression::{VariableName, compile, equations, pair_table};
use crate::csp::{CompileError, Constraint, Table, Variable};
use crate::grid::Cell;
use crate::limits::Budget;

impl ParsedRule {
    /// Whether the names are declared and the generators are within the limits. Gives the size of
    /// the rule once it is written out. A plain rule is not written out until it is encoded.
    pub fn validate(&self, scope: &dyn Scope) -> Result<usize, String> {
        let mut expander = Expander::new(scope);
        if !self.is_plain {
            self.expand(scope, &mut expander)?;
        }
        Ok(expander.size())
    }

    /// The condition of `c : EXPRESSION` for each cell of the board.
    pub fn conditions(&self, scope: &dyn Scope) -> Result<Vec<(Cell, Expanded)>, String> {
        let conditions = self.expand(scope, &mut Expander::new(scope))?;
        Ok(scope.layout().cells().zip(conditions).collect())
    }

    /// What all the cells of a `require` add up to, if it says so.
    pub fn total(&self, scope: &dyn Scope) -> Option<usize> {
        let (cells, variables) = (self.cells(), scope.variables());
        if self.syntax != Syntax::Require || cells.is_empty() {
            return None;
        }
        let cells = Some(cells.iter().map(|&c| variable(c, scope)).sorted().collect());
        let expr = self.expand(scope, &mut Expander::new(scope)).ok()?.pop()?;
        let whole = equations(&expr, variables).find(|linear| linear.plain_variables() == cells)?;
        whole.total.try_into().ok()
    }

    /// A condition on each cell has none: its own definition says what must hold.
    pub(super) fn constraints(
        &self,
        scope: &dyn Scope,
        budget: &Budget,
    ) -> Result<Vec<Constraint>, CompileError> {
        let (cells, variables) = (&self.listed, scope.variables());
        let expr = match &self.body {
            _ if self.syntax == Syntax::EachCell => return Ok(Vec::new()),
            RuleBody::Expression(expr) => expr,
            RuleBody::Machine(machine) => {
                let names = self.expand(scope, &mut Expander::new(scope));
                let names = names.map_err(CompileError::Refused)?;
                let line = names.iter().filter_map(Expanded::name);
                let line = line.map(|name| name.variable(variables)).collect_vec();
                let domains = line.iter().map(|&v| variables.domain(v)).collect_vec();
                let automaton = machine.automaton(&domains).map_err(CompileError::Refused)?;
                return Ok(vec![Constraint::Automaton(line, automaton)]);
            }
            RuleBody::Pattern(pattern) => {
                let automaton = pattern.automaton(cells.len(), variables.matrix_domain());
                let line = cells.iter().map(|&cell| variable(cell, scope)).collect();
                let automaton = automaton.map_err(CompileError::Refused)?;
                return Ok(vec![Constraint::Automaton(line, automaton)]);
            }
        };
        if self.is_plain
            && self.width() == 2
            && self.selectors().all(|x| matches!(x, Selector::Letter(_)))
            && let Some(pair) = cells.iter().copied().unique().next_array()
        {
            return self.one_table(expr, pair, scope, budget);
        }
        let parts = self.expand(scope, &mut Expander::new(scope));
        let whole = Expanded::And(parts.map_err(CompileError::Refused)?);
        let first = self
            .cells()
            .into_iter()
            .chain(scope.layout().cells())
            .next();
        let blamed = variable(first.expect("a board has a cell"), scope);
        compile(&whole, blamed, variables, budget)
    }

    /// The expression, written out for each window of the listed cells, or for each cell.
    fn expand<'a>(
        &'a self,
        scope: &dyn Scope,
        expander: &mut Expander<'a>,
    ) -> Result<Vec<Expanded>, String> {
        let (exprs, mut all) = (self.body.expressions(), Vec::new());
        if self.syntax == Syntax::EachCell {
            for (cell, expr) in iproduct!(scope.layout().cells(), exprs) {
                expander.bindings.bind(&self.binder, &ListItem::Cell(cell));
                all.push(expander.expand(expr)?);
                expander.bindings.bound.clear();
            }
        } else {
            for (window, expr) in iproduct!(self.windows(), exprs) {
                expander.bindings.letters = window;
                all.push(expander.expand(expr)?);
            }
        }
        Ok(all)
    }

    /// An expression in `a` and `b` alone is one table, which all the pairs of cells share. It is
    /// made for one pair of different cells.
    fn one_table(
        &self,
        expr: &Expr,
        pair: [Cell; 2],
        scope: &dyn Scope,
        budget: &Budget,
    ) -> Result<Vec<Constraint>, CompileError> {
        let (variables, mut expander) = (scope.variables(), Expander::new(scope));
        expander.bindings.letters = pair.into();
        let expr = expander.expand(expr).map_err(CompileError::Refused)?;
        let table = pair_table(&expr, pair.map(Resolved::Cell), variables, budget)?;
        let (domain, is_among) = (variables.matrix_domain(), self.syntax == Syntax::Among);
        let allows = |x, y| table.allows(x, y) && (!is_among || table.allows(y, x));
        let mut ranks = iproduct!(domain.ranks(), domain.ranks());
        let listed = self.listed.iter().map(|&cell| variable(cell, scope));
        let has_room = listed.len() <= domain.size();
        if is_among && has_room && ranks.all(|(x, y)| allows(x, y) == (x != y)) {
            return Ok(vec![Constraint::AllDifferent(listed.sorted().collect())]);
        }
        let table = Arc::new(Table::new([domain.size(); 2], allows));
        let pairs = (self.windows()).map(|pair| [pair[0], pair[1]].map(|c| variable(c, scope)));
        let pairs = pairs.filter(|[a, b]| !is_among || a < b);
        let relation = |pair| Constraint::Relation(pair, Arc::clone(&table));
        Ok(pairs.map(relation).collect())
    }
}

fn variable(cell: Cell, scope: &dyn Scope) -> Variable {
    Resolved::Cell(cell).variable(scope.variables())
}
