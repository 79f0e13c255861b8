//! Sudoku and its variants.
//!
//! Three witnesses share nothing but the declared rules: the integer program, the exact cover and a
//! plain rule checker. [`Solver`] runs them and compares.

pub(crate) mod api;
mod dig;
pub(crate) mod draw;
pub(crate) mod editing;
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

pub use api::{
    Candidates, Clue, Constraint, DlxWork, Drawing, Experiment, Format, Generated, Generator, IlpWork, LessonPlan,
    Model, Rating, Reader, Record, Relaxation, Repair, Rule, Timing, Variable,
};
pub use engines::count::Count;
pub use engines::ilp::{Backend, Formulation, Strategy, Sums};
pub use engines::{Disagreement, Engine, Report, Solver};
pub use generate::Symmetry;
pub use puzzle::{Grid, Puzzle, Variant, VariantError, Verdict, VerdictKind};
pub use rate::Difficulty;
pub use read::ReadError;
pub use teach::starter::Language;
