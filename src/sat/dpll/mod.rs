//! A DPLL solver and model counter: it guesses, propagates and backtracks, and learns no clause.
//! Start at [`DpllSearch`], which guesses [`InOrder`] to count many models, and [`ByConflicts`] to
//! find few. This module uses no other solver.
//!
//! - Davis, Logemann and Loveland, "A Machine Program for Theorem-Proving" (1962).
//! - Birnbaum and Lozinskii, "The Good Old Davis-Putnam Procedure Helps Counting Models" (1999).
//! - Bacchus, Dalmao and Pitassi, "Algorithms and Complexity Results for #SAT and Bayesian
//!   Inference" (2003), for the cache.
//!
//! Counts are projected: models that agree on every variable of the *projection set* count as one.
//! The other variables are *auxiliary*.

mod activity;
mod assignment;
mod cache;
mod cubes;
mod fingerprints;
mod index;
mod lists;
mod search;
mod state;
mod watched;

pub use activity::ByConflicts;
pub use assignment::InOrder;
pub use cache::Cache;
pub use cubes::cubes;
pub use index::Index;
pub use lists::Lists;
pub use search::{DpllSearch, SearchStep, Subtree};
pub use state::{Effort, SearchState};
