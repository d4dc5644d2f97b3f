//! How often each value occurs among some variables.
//!
//! ```text
//! counting circles   each digit d is in no circle or in d of them, so the digits in use are one of
//!                    the sets that add up to the number of circles
//! same values        each digit is on the left as often as on the right
//! ```

use super::linear::Term;
use super::value_set::ValueSet;

/// A value's *count* is the sum of the weights of the terms that hold it. There is one of the `sets`
/// such that the count of each value in it is that value, and the count of any other is 0.
#[derive(Debug, Clone)]
pub(crate) struct Tally {
    /// Each has the weight 1 or -1, and its variables are known to differ. All are of the matrix.
    pub terms: Vec<Term>,
    /// They have only positive values.
    pub sets: Vec<ValueSet>,
}
