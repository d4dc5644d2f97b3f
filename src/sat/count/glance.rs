//! A short search that comes before a race. It settles an easy formula in less time than it takes to
//! load varisat.

use super::goal::Finding;
use super::models::Task;
use crate::limits::{Budget, Stop};
use crate::sat::dpll::{ByConflicts, DpllSearch, SearchStep};

/// It may give up after so many propagations for each literal of the formula.
const PROPAGATIONS_PER_LITERAL: f64 = 1.25;
/// A tree is deep if the geometric mean of the shares of its nodes is less than this.
const DEEP: f64 = 2e-5;

pub enum Glance {
    /// All models, or enough, or [many](Finding::has_many).
    Found(Finding),
    /// Where the tree is deep, varisat is likely to beat the lane search.
    GaveUp { is_deep: bool },
}

pub fn glance(
    task: &Task,
    enough: u64,
    may_give_up: bool,
    budget: &Budget,
) -> Result<Glance, Stop> {
    let mut search = DpllSearch::<ByConflicts>::new(&task.index);
    let most = (PROPAGATIONS_PER_LITERAL * task.size().literals as f64) as u64;
    let (mut finding, mut log_shares, mut rounds) = (Finding::default(), 0.0, 0.0);
    while finding.count < enough && !finding.has_many() {
        budget.check()?;
        match search.run() {
            SearchStep::Model => finding.add(search.model()),
            SearchStep::Done => break,
            SearchStep::Searching if may_give_up && search.effort.propagations > most => {
                let is_deep = log_shares < rounds * DEEP.ln();
                return Ok(Glance::GaveUp { is_deep });
            }
            SearchStep::Searching => {
                (log_shares, rounds) = (log_shares + search.share().ln(), rounds + 1.0);
            }
        }
    }
    Ok(Glance::Found(finding))
}
