//! Typed expressions over variables, and their translation to constraints.
//!
//! ```text
//! tree -> compile --+-> equation                 a linear equation
//!                   +-> translate -> wiring      tables and a circuit
//! ```

mod area;
mod compile;
mod equation;
mod symmetry;
mod translate;
mod tree;
mod wiring;

pub(crate) use area::connected;
pub(crate) use compile::{compile, equations};
pub(crate) use translate::{constant_truth, pair_table};
pub(crate) use tree::{Comparator, Expression, Function, Leaf, Level, Operator, VariableName};
