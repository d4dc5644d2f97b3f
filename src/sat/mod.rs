//! Literals, clauses, gadgets, DIMACS and the solvers. It knows no Sudoku, and uses only `limits`.
//!
//! ```
//! use sudoku_sat::sat::{Amo, Builder, ClauseSink, Cnf};
//!
//! // Exactly one of three.
//! let mut cnf = Cnf::default();
//! let choices = [cnf.fresh(), cnf.fresh(), cnf.fresh()];
//! cnf.add(&choices);
//! Amo::Pairwise.encode(&choices, &mut cnf);
//!
//! let mut file = Vec::new();
//! cnf.write_dimacs(&mut file)?;
//! assert_eq!(file, b"p cnf 3 4\n1 2 3 0\n-1 -2 0\n-1 -3 0\n-2 -3 0\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod amo;
pub(crate) mod backend;
pub(crate) mod count;
pub(crate) mod dimacs;
pub(crate) mod dpll;
mod footprint;
mod lanes;
mod literal;
mod meaning;
pub(crate) mod propagate;
mod sink;
pub(crate) mod sum;
mod total;

pub use amo::Amo;
pub use dimacs::{CnfFile, Fault, FaultKind, Projection, SolverOutput};
pub use dpll::Effort;
pub use literal::{Lit, Model, Var};
pub use meaning::Meaning;
pub(crate) use meaning::Quantity;
pub use sink::{Builder, ClauseSink, Cnf, FormulaSize};
pub use total::Total;
