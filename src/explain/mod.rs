//! Why a cell holds its digit, why a board has no solution, and what a clause means.
//!
//! [`explain`] answers a [`Question`] about a puzzle. [`variable`] and [`clause`] look up a number
//! of an exported formula. Each returns data that can also say itself in words. [`rate`] says how
//! hard a puzzle is.
//!
//! Every reason is a minimal core: constraints of the textbook formula and known cells that imply
//! a conclusion, and that no longer do when any one is left out. The SAT solver proves each.
//! Only a [`Total`] is plain arithmetic.

// theory      the textbook formula, sorted into constraints
// knowledge   what is known so far, and in `residue` what is left of the clauses
// search      the easiest thing that follows from those, found with `chain`, `misses` and
//             `shortlist`, or else with `lookahead` and `selectors`
// justify     a minimal core for it, found with `parts` and `rotation`, and then solved again
// shape       the core's rating and, from `technique`, its name
// sums        steps by "every unit adds up to 45", which no clause says
// steps       repeats all this until the board is full
// rating      does so without the proofs, for the rating of the hardest step
// conflict    does it once, for a board that has no solution, for the clues of `blame`
// repair      the clues whose removal alone gives such a board a solution
// illustration  the candidates and the clauses of each step, for the page
// words       the results as text
mod argument;
mod blame;
mod chain;
mod combinations;
mod conflict;
pub(crate) mod illustration;
mod justify;
mod knowledge;
mod lookahead;
mod lookup;
mod misses;
mod occurrences;
pub(crate) mod parts;
mod question;
pub(crate) mod rating;
mod repair;
mod residue;
mod rotation;
mod search;
pub(crate) mod selectors;
mod shape;
mod shortlist;
mod steps;
mod sums;
mod technique;
pub(crate) mod theory;
pub(crate) mod words;

pub use crate::rules::Total;
pub use argument::{Argument, Cited, Fact, Known, Link, Step, StepKind, Story};
pub use conflict::Conflict;
pub use lookup::{Clause, LookupError, Usage, clause, variable};
pub use question::{ExplainError, Explanation, Question, explain};
pub(crate) use question::{clues_to_blame, repairs};
pub use rating::{check_and_rate, rate};
pub use repair::Repair;
pub use technique::Technique;
