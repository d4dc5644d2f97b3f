//! That a formula accepts every legal grid: our formula is the premise, and its clauses must follow.
//!
//! A puzzle with few solutions needs no proof. Each of them is tried.

use itertools::Itertools;

use super::fixed::Fixed;
use super::marks::{FaultyClause, Rejects};
use super::pieces::{LARGE_CIRCUIT, Piece};
use super::premise::{Cover, Premise, Propagation};
use super::reference::Reference;
use crate::explain::parts::Parts;
use crate::explain::selectors::{SolverFactory, unconfirmed};
use crate::sat::{Cnf, Lit, Model};
use crate::solve::SolveError;
use crate::teach::translation::Translation;

pub struct Completeness<'a> {
    pub formula: &'a Translation,
    pub reference: &'a Reference,
    pub factory: &'a SolverFactory,
}

/// More clauses than this, that only fix auxiliary variables, are taken for granted and not blamed.
const MOST_REASONS: usize = 300;

/// A legal grid, and the places of some clauses that forbid it where the `granted` literals hold.
struct Refusal {
    model: Model,
    suspects: Vec<usize>,
    granted: Vec<Lit>,
}

impl Refusal {
    fn new(model: Model, suspects: Vec<usize>) -> Self {
        Self {
            model,
            suspects,
            granted: Vec::new(),
        }
    }

    /// The same for the whole formula, if it was found with these values put in.
    fn after(mut self, fixed: Fixed) -> Self {
        if fixed.reasons.len() > MOST_REASONS {
            self.granted = fixed.lits;
        } else {
            let all = self.suspects.into_iter().chain(fixed.reasons);
            self.suspects = all.sorted().dedup().collect();
        }
        self
    }
}

impl Completeness<'_> {
    /// `cite` gives the clause at a place as it stands in the file. A piece whose definitions
    /// cannot be guessed gets `most_steps`, and the answer is unknown if those are too few.
    pub fn prove(
        &self,
        most_steps: u64,
        cite: impl Fn(usize) -> FaultyClause,
    ) -> Result<Rejects, SolveError> {
        let (reference, budget) = (self.reference, &self.factory.budget);
        let is_empty_board = !reference.has_clues() && reference.puzzle.rules().is_empty();
        let mut is_finished = true;
        let refusal = if !is_empty_board && reference.samples(budget)?.are_all {
            self.by_trial()?
        } else {
            self.by_proof(most_steps, &mut is_finished)?
        };
        match refusal {
            Some(refusal) => self.rejected(refusal, cite),
            None if is_finished => Ok(Rejects::NoLegal),
            None => Ok(Rejects::Unknown),
        }
    }

    /// How many of the first few sample grids the formula accepts, and how many there are.
    pub fn accepted(&self, tried: usize) -> Result<(usize, usize), SolveError> {
        let samples = &self.reference.samples(&self.factory.budget)?.models;
        let (mut formula, mut count) = (Premise::new(&self.formula.cnf, self.factory), 0);
        for sample in samples.iter().take(tried) {
            count += usize::from(formula.model(&self.cells(sample))?.is_some());
        }
        Ok((count, tried.min(samples.len())))
    }

    fn by_trial(&self) -> Result<Option<Refusal>, SolveError> {
        let cnf = &self.formula.cnf;
        let mut formula = Premise::new(cnf, self.factory);
        for sample in &self.reference.samples(&self.factory.budget)?.models {
            if formula.model(&self.cells(sample))?.is_none() {
                let is_false = |c: &[Lit]| c.iter().all(|&l| self.is_cell(l) && !sample.holds(l));
                let suspects = match cnf.clauses().position(is_false) {
                    Some(place) => vec![place],
                    None => (0..cnf.clauses().len()).collect(),
                };
                return Ok(Some(Refusal::new(sample.clone(), suspects)));
            }
        }
        Ok(None)
    }

    fn by_proof(
        &self,
        most_steps: u64,
        is_finished: &mut bool,
    ) -> Result<Option<Refusal>, SolveError> {
        let cnf = &self.formula.cnf;
        let all = 0..cnf.clauses().len();
        let Some(fixed) = Fixed::of(cnf, self.reference.vars.count()) else {
            return self.against(cnf, &all.collect_vec(), most_steps, is_finished);
        };
        let plain = all.filter(|&place| cnf.clause(place).iter().all(|&lit| self.is_cell(lit)));
        if let Some(refusal) = self.against(cnf, &plain.collect_vec(), most_steps, is_finished)? {
            return Ok(Some(refusal));
        }
        let refusal = self.against(&fixed.cnf, &fixed.open, most_steps, is_finished)?;
        Ok(refusal.map(|refusal| refusal.after(fixed)))
    }

    /// Looks for a legal grid that the clauses at these places forbid.
    fn against(
        &self,
        cnf: &Cnf,
        places: &[usize],
        most_steps: u64,
        is_finished: &mut bool,
    ) -> Result<Option<Refusal>, SolveError> {
        let budget = &self.factory.budget;
        let ours = self.reference.theory(budget)?.cnf();
        let (mut quickly, mut legal) = (Propagation::new(ours), None);
        let open = || Premise::new(ours, self.factory);
        for (count, &place) in places.iter().enumerate() {
            if count % 256 == 0 {
                budget.check()?;
            }
            let clause = cnf.clause(place);
            if clause.iter().all(|&lit| self.is_cell(lit))
                && !quickly.implies(clause)
                && let Some(model) = legal.get_or_insert_with(open).against(clause)?
            {
                return Ok(Some(Refusal::new(model, vec![place])));
            }
        }
        let (cells, n) = (self.reference.vars.count(), self.reference.vars.size());
        for piece in Piece::all(cnf, places.iter().copied(), cells, budget)? {
            let samples = &self.reference.samples(budget)?.models;
            let legal = legal.get_or_insert_with(open);
            let cover = match piece.places.len() >= LARGE_CIRCUIT && piece.has_few_cases(n.get()) {
                true => legal.by_cases(&piece, u64::MAX)?,
                false => legal.cover(&piece, samples, most_steps)?,
            };
            match cover {
                Cover::Whole => {}
                Cover::Gap(model) => return Ok(Some(Refusal::new(model, piece.places))),
                Cover::Unfinished => *is_finished = false,
            }
        }
        Ok(None)
    }

    fn is_cell(&self, lit: Lit) -> bool {
        lit.var().index() < self.reference.vars.count()
    }

    /// What the model says of each cell variable.
    fn cells(&self, model: &Model) -> Vec<Lit> {
        let lits = self.reference.vars.lits();
        lits.map(|lit| lit.var().lit(model.holds(lit))).collect()
    }

    /// The grid, once it is checked against the rules, and the fewest suspects that forbid it.
    fn rejected(
        &self,
        Refusal {
            model,
            suspects,
            granted,
        }: Refusal,
        cite: impl Fn(usize) -> FaultyClause,
    ) -> Result<Rejects, SolveError> {
        let grid = self.reference.grid(&model);
        if let Some(fault) = self.reference.puzzle.check(&grid).first() {
            let cause = format!("the solver's answer is wrong: {fault}");
            return Err(SolveError::Solver(cause));
        }
        let mut solver = Parts::new();
        (self.cells(&model).iter().chain(&granted)).for_each(|&lit| solver.require(&[lit]));
        for place in suspects {
            match self.formula.cnf.clause(place) {
                clause if place < self.formula.written => solver.offer(place, [clause]),
                of_the_map => solver.require(of_the_map),
            }
        }
        let places = solver.minimal_core(self.factory)?.ok_or_else(unconfirmed)?;
        let clauses = places.into_iter().map(cite).collect_vec();
        Ok(Rejects::Legal { grid, clauses })
    }
}
