//! Solutions, counts, verdicts and proofs. This module uses `presolve`, `encode` and `sat`.
//!
//! Every board takes one way: presolve, encode, search, decode, check. Start at [`Solver`]; its
//! [`check`](Solver::check) gives a [`Verdict`], and [`prove`] backs one with a proof.

pub mod batch;
mod bitboard;
mod check;
pub(crate) mod construct;
mod count;
mod counting;
#[cfg(test)]
mod declared_tests;
mod engine;
mod enumerator;
mod error;
mod estimate;
mod first_guesses;
mod grade;
mod helpers;
mod models;
mod moves;
mod needed;
mod neighbourhoods;
mod options;
mod portfolio;
mod proof;
mod refusal;
mod sat_search;
mod search;
mod session;
mod settings;
mod solutions;
mod solver;
mod split;
mod stats;
mod tuning;
mod turned_boxes;
mod unread;
mod value_symmetry;
mod verdict;

pub use check::{CheckError, Checks};
pub use counting::{Count, Counting, Progress};
pub use engine::Engine;
pub use error::SolveError;
pub use estimate::Estimate;
pub use models::{Filling, Models};
pub use moves::{Move, MoveError};
#[cfg(test)]
pub(crate) use needed::unneeded_givens;
pub(crate) use needed::{has_rival, with_givens};
pub use options::Options;
pub use proof::{ProofError, Statement, prove};
pub use refusal::Refusal;
pub(crate) use session::Session;
pub use settings::{Settings, SettingsError};
pub use solutions::Solutions;
pub use solver::{Solver, solve};
pub use stats::Stats;
pub use turned_boxes::turned_boxes;
pub use unread::Purpose;
pub use verdict::Verdict;

#[cfg(test)]
mod counting_tests;
#[cfg(test)]
mod tests;
