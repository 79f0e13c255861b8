//! The ways to solve a puzzle, and the checks on them. `ilp` and `cover` never import each other, or
//! their agreement would prove nothing.

pub(crate) mod attempt;
pub(crate) mod candidates;
pub(crate) mod certificate;
pub(crate) mod compare;
pub(crate) mod count;
pub(crate) mod cover;
pub(crate) mod cross_check;
pub(crate) mod grace;
#[cfg(feature = "cli")]
pub(crate) mod hint;
pub(crate) mod ilp;
#[cfg(test)]
mod lowering_tests;
pub(crate) mod optimum;
pub(crate) mod own_model;
pub(crate) mod quick;
mod report;
mod solver;
#[cfg(test)]
mod tests;
pub(crate) mod verify;

pub use cross_check::Disagreement;
pub use optimum::Optimum;
pub use report::Report;
pub use solver::{Engine, Solver};
