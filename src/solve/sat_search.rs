//! The search of a SAT solver on a puzzle's formula. Each question loads the solver anew.

use std::sync::{Arc, Mutex, PoisonError};

use itertools::Itertools;
use num_bigint::BigUint;

use super::count::up_to;
use super::counting::Counter;
use super::enumerator::Enumerator;
use super::neighbourhoods::Neighbourhoods;
use super::portfolio::{Portfolio, SatSetup, Winner};
use super::search::Search;
use super::session::{Session, decode};
use super::stats::Stopwatch;
use super::value_symmetry::ValueSymmetry;
use super::{Count, Counting, SolveError, Stats, helpers};
use crate::encode::Formula;
use crate::grid::{Candidates, Cell, Digit, Grid};
use crate::limits::Budget;
use crate::sat::backend::SatSolver;
use crate::sat::count::{self, Finding, Goal};
use crate::sat::{Cnf, Model, Total};

/// A solver with what it learns takes up to this many times the memory of its formula.
const LEARNING_FACTOR: u64 = 3;

pub(super) struct SatSearch {
    setup: SatSetup,
    /// It exists once a solution has been asked for.
    models: Option<Enumerator<'static>>,
}

impl SatSearch {
    pub fn new(formula: Formula, solver: SatSolver, budget: &Budget) -> Self {
        Self {
            setup: SatSetup {
                formula: Arc::new(formula),
                solver,
                budget: budget.clone(),
            },
            models: None,
        }
    }
}

impl SatSetup {
    fn decode_all(&self, models: &[Model], stats: &mut Stats) -> Result<Vec<Grid>, SolveError> {
        let _watch = Stopwatch::start(&mut stats.check);
        (models.iter().map(|model| decode(&self.formula, model))).collect()
    }

    /// The number of models that also satisfy `required`, or enough for the counter.
    fn count(
        &self,
        required: Cnf,
        counter: &Counter,
        stats: &mut Stats,
    ) -> Result<BigUint, SolveError> {
        let (mut portfolio, enough) = (Portfolio::new(self, required, stats)?, counter.enough());
        let may_ask_varisat = self.solver == SatSolver::Varisat;
        if let Some((finding, task)) = portfolio
            .glance(enough, stats)?
            .zip(portfolio.task.as_ref())
        {
            portfolio.note_glance(stats);
            self.decode_all(&finding.models, stats)?;
            if counter.report(&finding.count.into()) || !finding.has_many() {
                return Ok(finding.count.into());
            }
            let start = finding.models.last().filter(|_| may_ask_varisat);
            let _watch = Stopwatch::start(&mut stats.search);
            return Ok(count::count(task, start, &self.budget, |found| {
                counter.report(found)
            })?);
        }
        let shared = counter.clone();
        let goal = Goal {
            enough,
            takes_any: true,
            may_ask_varisat,
            report: Box::new(move |found| _ = shared.report(&found.into())),
        };
        let winner = portfolio.race(Some(goal), stats, |models, race, stats| {
            let is_enough = |found: &BigUint| {
                race.inspect(|race| race.note_found(found.try_into().unwrap_or(u64::MAX)));
                counter.report(found)
            };
            models.count(
                is_enough,
                |model| decode(&self.formula, model).map(drop),
                stats,
            )
        });
        match winner? {
            Winner::Solver(found) => Ok(found),
            Winner::Rival(finding) => {
                self.decode_all(&finding.models, stats)?;
                Ok(finding.count.into())
            }
        }
    }

    /// The first two models of the user's solver. Another search answers only where there is one or
    /// none, so the result does not depend on who is quicker.
    fn first_two(&self, stats: &mut Stats) -> Result<Vec<Model>, SolveError> {
        let mut portfolio = Portfolio::new(self, Cnf::default(), stats)?;
        let goal = match portfolio.glance(2, stats)? {
            Some(finding) if finding.count < 2 => {
                portfolio.note_glance(stats);
                return Ok(finding.models);
            }
            Some(_) => None,
            None => Some(Goal {
                enough: 2,
                takes_any: false,
                may_ask_varisat: self.solver == SatSolver::Varisat,
                report: Box::new(drop),
            }),
        };
        let winner = portfolio.race(goal, stats, |mut models, _, stats| {
            let next = || models.next(stats).map(Option::<&Model>::cloned).transpose();
            std::iter::from_fn(next).take(2).collect()
        });
        Ok(match winner? {
            Winner::Solver(models) | Winner::Rival(Finding { models, .. }) => models,
        })
    }

    /// Adds to `seen` the digits of a solution through each of these candidates that it lacks. Each
    /// solution confirms a candidate of every cell, and a candidate without one is forbidden.
    fn confirm(
        &self,
        candidates: &mut dyn Iterator<Item = (Cell, Digit)>,
        seen: &Mutex<Candidates>,
    ) -> Result<Stats, SolveError> {
        let (mut stats, mut session) = (Stats::default(), None);
        let seen = || seen.lock().unwrap_or_else(PoisonError::into_inner);
        for (cell, digit) in candidates.filter(|&(cell, digit)| !seen().contains(cell, digit)) {
            let Some(held) = self.formula.vars().condition(cell, digit) else {
                continue;
            };
            let session = match &mut session {
                Some(session) => session,
                None => {
                    let formula = self.formula.clone();
                    session.insert(Session::load(
                        formula,
                        &self.solver,
                        &self.budget,
                        &mut stats,
                    )?)
                }
            };
            match session.grid(&held, &mut stats)? {
                Some(grid) => insert_digits(&grid, &mut seen()),
                None => session.add(&held.iter().map(|&lit| !lit).collect_vec()),
            }
        }
        Ok(stats)
    }
}

fn insert_digits(grid: &Grid, seen: &mut Candidates) {
    (grid.filled()).for_each(|(cell, digit)| seen.insert(cell, digit));
}

impl Search for SatSearch {
    fn next_solution(&mut self, stats: &mut Stats) -> Result<Option<Grid>, SolveError> {
        let SatSetup {
            formula,
            solver,
            budget,
        } = &self.setup;
        let models = match &mut self.models {
            Some(models) => models,
            None => (self.models).insert(Enumerator::of_formula(formula, solver, budget, stats)?),
        };
        let Some(model) = models.next(stats)? else {
            return Ok(None);
        };
        let _watch = Stopwatch::start(&mut stats.check);
        decode(formula, model).map(Some)
    }

    fn first_two(&mut self, stats: &mut Stats) -> Result<Vec<Grid>, SolveError> {
        let models = self.setup.first_two(stats)?;
        self.setup.decode_all(&models, stats)
    }

    /// Of solutions that differ only by interchangeable digits, one is found and all are counted.
    fn count(
        &mut self,
        counting: &Counting,
        stats: &mut Stats,
    ) -> Result<Count<Total>, SolveError> {
        let SatSetup {
            formula, solver, ..
        } = &self.setup;
        let symmetry = match solver.is_embedded() {
            true => ValueSymmetry::of(formula.puzzle()),
            false => ValueSymmetry::default(),
        };
        let counter = Counter::with_factor(counting, symmetry.factor());
        let breaking = match counter.enough() {
            0 | 1 => Cnf::default(),
            _ => symmetry.breaking_clauses(formula),
        };
        Ok(counter.finish(&self.setup.count(breaking, &counter, stats)?))
    }

    fn has_solution(
        &mut self,
        near: &Neighbourhoods,
        stats: &mut Stats,
    ) -> Result<bool, SolveError> {
        let SatSetup {
            formula,
            solver,
            budget,
        } = &self.setup;
        if self.setup.is_small() || !solver.is_embedded() || !formula.vars().is_reduced() {
            return Ok(!self.count(&up_to(1), stats)?.is_exact());
        }
        let mut session = Session::load(Arc::clone(formula), solver, budget, stats)?;
        near.search(&mut session, stats)
    }

    /// Most puzzles have one solution, which a single refutation shows. For the others, it asks for
    /// a solution through each candidate that no solution so far contains.
    fn candidates(&mut self, stats: &mut Stats) -> Result<Option<(Grid, Candidates)>, SolveError> {
        let (found, setup) = (self.first_two(stats)?, &self.setup);
        let Some(first) = found.first() else {
            return Ok(None);
        };
        let mut seen = Candidates::none_on(first.layout());
        found.iter().for_each(|grid| insert_digits(grid, &mut seen));
        if found.len() > 1 {
            let size =
                Some(setup.formula.size(&setup.budget)?).filter(|_| setup.solver.is_embedded());
            let memory = size.map_or(u64::MAX, |size| LEARNING_FACTOR * size.in_solver());
            let digits = first.size().digits();
            let all = first.layout().cells().cartesian_product(digits);
            let shared = Mutex::new(seen);
            let confirm = |own: &mut dyn Iterator<Item = _>| setup.confirm(own, &shared);
            stats.add_times(helpers::share(all, memory, &setup.budget, confirm)?);
            seen = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        }
        Ok(Some((first.clone(), seen)))
    }
}
