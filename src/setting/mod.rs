//! Making puzzles: digging, generating, rating and repairing them, and editing books.

mod deduce;
pub(crate) mod dig;
pub(crate) mod editing;
pub(crate) mod generate;
pub(crate) mod paper;
pub(crate) mod rate;
pub(crate) mod repair;
