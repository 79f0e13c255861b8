//! Sudoku and its variants.
//!
//! Three witnesses share nothing but the declared rules: the integer program, the exact cover and a
//! plain rule checker. [`Solver`] runs them and compares.

mod dig;
pub(crate) mod draw;
pub(crate) mod engines;
pub(crate) mod formats;
pub(crate) mod generate;
pub(crate) mod puzzle;
pub(crate) mod rate;
pub(crate) mod read;
pub(crate) mod repair;
pub(crate) mod scan;
pub(crate) mod teach;
#[cfg(test)]
pub(crate) mod test_puzzles;

pub use engines::ilp::{Backend, Formulation, Strategy};
pub use engines::{Disagreement, Engine, Report, Solver};
pub use puzzle::{Grid, Puzzle, Variant, VariantError, Verdict};
pub use read::ReadError;
