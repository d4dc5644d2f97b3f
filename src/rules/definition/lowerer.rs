//! The tools of a definition's `lower`. They take cells and the values of digits, and add
//! constraints over variables.

use std::cell::{OnceCell, RefCell, RefMut};
use std::collections::HashMap;
use std::hash::Hash;
use std::ops::Range;
use std::panic::Location;

use itertools::Itertools;

use super::context::Context;
use crate::csp::{
    Automaton, Case, CompileError, Constraint, CspBuilder, Domain, Linear, Peers, Stretch, Term,
    ValueSet,
};
use crate::grid::Cell;
use crate::limits::Budget;
use crate::rules::written::{Expr, ParsedRule, Written};

/// What a table depends on: the line of code that asks for it, its parameters, and how many cells
/// it reads. Rules that agree in these share the table.
type TableKey = (&'static Location<'static>, Vec<usize>, usize);

/// Collects the constraints of one puzzle's rules.
pub(crate) struct Lowerer<'a> {
    pub context: &'a Context<'a>,
    /// Which cells differ. It is present only if the constraints may count on all rules holding.
    pub peers: Option<&'a Peers>,
    budget: &'a Budget,
    builder: RefCell<CspBuilder<'a>>,
    automata: RefCell<HashMap<TableKey, Automaton>>,
    cases: RefCell<HashMap<TableKey, Option<Vec<Case>>>>,
    /// The first failure. It is reported by [`Self::take`], so that no definition has to pass it on.
    failure: OnceCell<CompileError>,
}

impl<'a> Lowerer<'a> {
    pub fn new(context: &'a Context<'a>, peers: Option<&'a Peers>, budget: &'a Budget) -> Self {
        Self {
            context,
            peers,
            budget,
            builder: CspBuilder::new(&context.variables, peers).into(),
            automata: RefCell::default(),
            cases: RefCell::default(),
            failure: OnceCell::new(),
        }
    }

    /// The constraints that were added since the last call.
    pub fn take(&self) -> Result<Vec<Constraint>, CompileError> {
        match self.failure.get() {
            Some(failure) => Err(failure.clone()),
            None => Ok(self.csp().take()),
        }
    }

    /// For constraints over variables that need not be cells.
    pub fn csp(&self) -> RefMut<'_, CspBuilder<'a>> {
        self.builder.borrow_mut()
    }

    /// The domain of a cell.
    pub fn domain(&self) -> Domain {
        self.context.variables.matrix_domain()
    }

    /// The digits whose values pass a test.
    pub fn those(&self, passes: impl Fn(usize) -> bool) -> ValueSet {
        self.domain().those(|value| passes(value as usize))
    }

    /// Each cell holds a value that passes a test.
    pub fn restrict(&self, cells: &[Cell], passes: impl Fn(usize) -> bool) {
        let set = self.those(passes);
        for variable in self.context.variables_of(cells) {
            self.csp().add(Constraint::Member(variable, set));
        }
    }

    /// No two of the cells hold the same digit.
    pub fn differ(&self, cells: &[Cell]) {
        let variables = self.context.variables_of(cells);
        self.csp().add(Constraint::AllDifferent(variables));
    }

    /// Each pair of cells holds two values that `allows` accepts.
    pub fn relate(
        &self,
        pairs: impl IntoIterator<Item = [Cell; 2]>,
        allows: impl Fn(usize, usize) -> bool,
    ) {
        let variables = |pair: [Cell; 2]| pair.map(|cell| self.context.variable(cell));
        let pairs = pairs.into_iter().map(variables).collect_vec();
        (self.csp()).relate(&pairs, |a, b| allows(a as usize, b as usize));
    }

    /// The cells differ, and together hold one of these sets of digits.
    pub fn combination(&self, cells: &[Cell], sets: Vec<ValueSet>) {
        let mut variables = self.context.variables_of(cells);
        variables.sort_unstable();
        self.csp().add(Constraint::Combination(variables, sets));
    }

    /// The cells differ and add up to `total`.
    pub fn distinct_sum(&self, cells: &[Cell], total: usize) {
        (self.csp()).distinct_sum(self.context.variables_of(cells), total as i32);
    }

    /// The sum of the cells, times `weight`, as one term.
    pub fn term(&self, weight: i32, cells: &[Cell]) -> Term {
        Term::new(weight, self.context.variables_of(cells))
    }

    /// The cells, each times `weight`, as terms. Only cells that are known to differ share one.
    pub fn terms(&self, weight: i32, cells: &[Cell]) -> Vec<Term> {
        self.csp().terms(weight, &self.context.variables_of(cells))
    }

    /// The terms add up to `total`.
    pub fn sum(&self, terms: Vec<Term>, total: usize) {
        let total = total as i32;
        self.csp().add(Constraint::Linear(Linear { terms, total }));
    }

    /// A machine reads the cells in order, and must end in a state that `accepts` passes. `step`
    /// takes a state, a cell's place from 0 and its value, and gives the next state or refuses.
    ///
    /// `parameters` must list all that the machine takes from its rule, such as the clue. Rules
    /// with the same parameters and as many cells then share one automaton.
    #[track_caller]
    pub fn automaton<State: Copy + Eq + Hash>(
        &self,
        cells: &[Cell],
        parameters: &[usize],
        start: State,
        step: impl Fn(State, usize, usize) -> Option<State>,
        accepts: impl Fn(State) -> bool,
    ) {
        if let Err(stop) = self.budget.check() {
            return self.fail(stop.into());
        }
        let step = |state, place, value| step(state, place, value as usize);
        let unroll = || Automaton::new(vec![self.domain(); cells.len()], start, step, accepts);
        let key = (Location::caller(), parameters.to_vec(), cells.len());
        let mut automata = self.automata.borrow_mut();
        let automaton = automata.entry(key).or_insert_with(unroll).clone();
        let line = self.context.variables_of(cells);
        self.csp().add(Constraint::Automaton(line, automaton));
    }

    /// A line of cells that differ is in one of some cases. Each option gives a stretch of places,
    /// the digits that stand beside it and the others that the line may hold, and what the stretch
    /// adds up to. `parameters` are as for an automaton.
    ///
    /// Returns whether it added that. It does only if it may count on all rules holding, and the
    /// cases are few.
    #[track_caller]
    pub fn stretch(
        &self,
        line: &[Cell],
        parameters: &[usize],
        options: impl Iterator<Item = (Range<usize>, [ValueSet; 2], usize)>,
    ) -> bool {
        let options = options.map(|(places, digits, total)| (places, digits, total as i32));
        let list = || {
            self.peers
                .and_then(|_| Stretch::cases(self.domain(), options))
        };
        let key = (Location::caller(), parameters.to_vec(), line.len());
        let Some(cases) = (self.cases.borrow_mut().entry(key).or_insert_with(list)).clone() else {
            return false;
        };
        let line = self.context.variables_of(line);
        self.csp().add(Constraint::Stretch(Stretch { line, cases }));
        true
    }

    /// The expression is true.
    pub fn require(&self, condition: Expr) {
        match ParsedRule::require(condition) {
            Ok(parsed) => self.written(&parsed.into()),
            Err(why) => self.fail(CompileError::Refused(why)),
        }
    }

    /// A user's rule holds.
    pub fn written(&self, written: &Written) {
        match written.plan(self.context, self.budget) {
            Ok(constraints) => self.csp().add_all(&constraints),
            Err(failure) => self.fail(failure),
        }
    }

    /// Adds constraints that take work to make, and so may be refused or stopped.
    pub fn add_compiled(
        &self,
        make: impl FnOnce(&Budget) -> Result<Vec<Constraint>, CompileError>,
    ) {
        match make(self.budget) {
            Ok(constraints) => self.csp().add_all(&constraints),
            Err(failure) => self.fail(failure),
        }
    }

    /// Whether the cells are known to differ.
    pub fn all_differ(&self, cells: &[Cell]) -> bool {
        (self.peers).is_some_and(|peers| peers.all_differ(&self.context.variables_of(cells)))
    }

    /// The cells of the box or region that holds this one, row by row. None if it is in none.
    pub fn region_of(&self, cell: Cell) -> &[Cell] {
        let mut regions = self.context.regions().iter();
        let own = regions.find(|region| region.binary_search(&cell).is_ok());
        own.map_or(&[], Vec::as_slice)
    }

    fn fail(&self, failure: CompileError) {
        self.failure.get_or_init(|| failure);
    }
}
