//! A short search that comes before a race. It settles most formulas of real puzzles in less time
//! than it takes to load varisat.

use super::goal::Finding;
use super::models::Task;
use crate::limits::{Budget, Stop};
use crate::sat::dpll::{ByConflicts, DpllSearch, SearchStep};

/// All models, or enough, or [many](Finding::has_many). `None` if it gave up first. If it
/// `may_give_up`, it does after one propagation for each literal of the formula.
pub fn glance(
    task: &Task,
    enough: u64,
    may_give_up: bool,
    budget: &Budget,
) -> Result<Option<Finding>, Stop> {
    let mut search = DpllSearch::<ByConflicts>::new(&task.index);
    let most = task.size().literals;
    let mut finding = Finding::default();
    while finding.count < enough && !finding.has_many() {
        budget.check()?;
        match search.run() {
            SearchStep::Model => finding.add(search.model()),
            SearchStep::Done => break,
            SearchStep::Searching if may_give_up && search.effort.propagations > most => {
                return Ok(None);
            }
            SearchStep::Searching => {}
        }
    }
    Ok(Some(finding))
}
