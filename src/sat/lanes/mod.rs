//! A DPLL search that works on 256 nodes of its tree at once. Start at [`LaneSearch`]. This module
//! uses `dpll`.
//!
//! It is *bit-sliced*: each literal has one bit for each node, its *lane*, which says whether the
//! literal is true there. So a few vector instructions propagate a clause in all lanes:
//!
//! ```text
//!                 lane  0 1 2 3 ...
//! not a is true         1 1 0 1           the clause (a or b or c)
//! not b is true         1 0 0 1
//! c becomes true        1 0 0 1           c |= not a & not b
//! ```
//!
//! There are no watched literals and no trail. A *sweep* goes through every clause, and a node needs
//! about eight sweeps. Shared among the lanes, that is a tenth of what one node costs alone.

mod bits;
mod frontier;
mod groups;
mod ratings;
mod search;
mod sweep;

pub use frontier::Frontier;
pub use search::LaneSearch;
pub use sweep::SlicedFormula;

#[cfg(test)]
mod tests;
