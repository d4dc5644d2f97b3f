//! The ways to ask for a count: of solutions, of a formula's models, or of any CNF's.

use super::counting::Counter;
use super::enumerator::Enumerator;
use super::unread::Purpose;
use super::{Count, Counting, SolveError, Solver};
use crate::encode::Families;
use crate::limits::Budget;
use crate::puzzle::Puzzle;
use crate::sat::{Cnf, Total, Var};

impl Solver {
    /// The number of solutions, up to `limit`.
    pub fn count(&mut self, puzzle: &Puzzle, limit: u64) -> Result<Count, SolveError> {
        let budget = self.options.limits.start();
        let counted = self.count_solutions(puzzle, &up_to(limit), &budget)?;
        Ok(narrow(counted))
    }

    /// The number of solutions, with or without a limit.
    ///
    /// ```
    /// use sudoku_sat::{Solver, solve::Counting};
    ///
    /// let count = Solver::default().count_with(&".".repeat(36).parse()?, &Counting::default())?;
    /// assert_eq!(count.to_string(), "28200960");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_with(
        &mut self,
        puzzle: &Puzzle,
        counting: &Counting,
    ) -> Result<Count<Total>, SolveError> {
        match counting.without.is_empty() {
            true => self.count_solutions(puzzle, counting, &self.options.limits.start()),
            false => self.count_assignments(puzzle, counting),
        }
    }

    /// The number of assignments of the cell variables that satisfy the formula without some of its
    /// families. They need not be grids. Presolve is not used, since it would apply the missing rules.
    ///
    /// ```
    /// use sudoku_sat::encode::Family;
    /// use sudoku_sat::{Count, Puzzle, Solver};
    ///
    /// let boxes = [Family::BoxAlo, Family::BoxAmo].into_iter().collect();
    /// let empty: Puzzle = "................".parse()?;
    /// let latin_squares = Solver::default().count_models(&empty, boxes, 1000)?;
    /// assert_eq!(latin_squares, Count::Exactly(576));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_models(
        &mut self,
        puzzle: &Puzzle,
        without: Families,
        limit: u64,
    ) -> Result<Count, SolveError> {
        let counting = Counting {
            without,
            ..up_to(limit)
        };
        self.count_assignments(puzzle, &counting).map(narrow)
    }

    /// The number of assignments of the `projection` variables that extend to a model of any formula.
    ///
    /// ```
    /// use sudoku_sat::sat::{Amo, Builder, Cnf};
    /// use sudoku_sat::{Solver, solve::Counting};
    ///
    /// // At most one of twenty. The gadget's own variables are not in the projection set.
    /// let mut cnf = Cnf::default();
    /// let lits = [(); 20].map(|()| cnf.fresh());
    /// Amo::Sequential.encode(&lits, &mut cnf);
    /// let projection = lits.map(|lit| lit.var());
    /// assert_eq!(Solver::default().count_cnf(&cnf, &projection, &Counting::default())?.to_string(), "21");
    /// # Ok::<(), sudoku_sat::SolveError>(())
    /// ```
    pub fn count_cnf(
        &mut self,
        cnf: &Cnf,
        projection: &[Var],
        counting: &Counting,
    ) -> Result<Count<Total>, SolveError> {
        let (solver, budget) = (
            self.options.engine.sat_solver()?,
            self.options.limits.start(),
        );
        self.stats.boards += 1;
        let models = Enumerator::of_cnf(cnf, projection, &solver, &budget, &mut self.stats);
        self.count_unchecked(models, counting)
    }

    pub(super) fn count_solutions(
        &mut self,
        puzzle: &Puzzle,
        counting: &Counting,
        budget: &Budget,
    ) -> Result<Count<Total>, SolveError> {
        let search = self.start_admitted(puzzle, Purpose::Verdict, budget);
        search?.count(counting, &mut self.stats)
    }

    /// Whether the puzzle, as it was read, has at least so many solutions.
    pub(super) fn has_solutions(
        &mut self,
        puzzle: &Puzzle,
        least: u64,
        budget: &Budget,
    ) -> Result<bool, SolveError> {
        let mut search = self.start(puzzle, budget)?;
        Ok(!search.count(&up_to(least), &mut self.stats)?.is_exact())
    }

    fn count_assignments(
        &mut self,
        puzzle: &Puzzle,
        counting: &Counting,
    ) -> Result<Count<Total>, SolveError> {
        let (_, models) = self.enumerate_without(puzzle, counting.without)?;
        self.count_unchecked(models, counting)
    }

    /// Counts models that need not be solutions.
    fn count_unchecked(
        &mut self,
        models: Enumerator,
        counting: &Counting,
    ) -> Result<Count<Total>, SolveError> {
        let counter = Counter::new(counting);
        let found = models.count(|found| counter.report(found), |_| Ok(()), &mut self.stats)?;
        Ok(counter.finish(&found))
    }
}

pub(super) fn up_to(limit: u64) -> Counting {
    Counting {
        limit: Some(limit),
        ..Counting::default()
    }
}

/// A count that had a limit fits in 64 bits.
fn narrow(count: Count<Total>) -> Count {
    match count.at_least().to_u64() {
        Some(number) if count.is_exact() => Count::Exactly(number),
        number => Count::AtLeast(number.unwrap_or(u64::MAX)),
    }
}
