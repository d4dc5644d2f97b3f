//! Lists, counts and estimates the projected models of a formula.
//!
//! The DPLL search does this fast where models lie close together. Where it meets only conflicts,
//! it may ask varisat, its *guide*, whether that part of the search holds a model at all.
//!
//! Where models are few or far apart, no one search is always the quickest. There is a [`glance()`] for
//! the easy formulas, and a [`Race`] for the hard ones.

mod exact;
mod glance;
mod goal;
mod models;
mod parts;
mod probing;
mod race;
mod rivals;

pub use exact::{CACHE_BYTES, count};
pub use glance::{Glance, glance};
pub use goal::{Finding, Goal};
pub use models::{DpllModels, ModelSource, Task};
pub use probing::probe;
pub use race::Race;

#[cfg(test)]
mod tests;
