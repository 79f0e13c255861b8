//! Cutting planes that a person can follow: cliques, odd cycles and {0, ½} sums of rows.
//!
//! A *cut* is a row that every solution meets, and that some point of the LP relaxation breaks. The searches in
//! `conflicts.rs` and `half_sums.rs` use floats, but they only propose a [`Reason`]. The cut itself is worked out from
//! that reason in whole numbers, so no rounding can cut a solution off.

mod conflicts;
mod half_sums;
mod reason;
mod rounds;
#[cfg(test)]
mod tests;

pub(crate) use reason::{Cut, Reason, Side};
pub(crate) use rounds::{Cutting, Ending, cut_in_rounds};
