//! Sudoku and its variants.
//!
//! Three witnesses share nothing but the declared rules: the integer program, the exact cover and a
//! plain rule checker. [`Solver`] runs them and compares.

pub(crate) mod api;

pub use crate::engines::count::Count;
pub use crate::engines::ilp::{Backend, Formulation, Strategy, Sums};
pub use crate::engines::{Disagreement, Engine, Optimum, Report, Solver};
pub use crate::formats::read::ReadError;
pub use crate::puzzle::{Grid, Puzzle, Variant, VariantError, Verdict, VerdictKind};
pub use crate::setting::generate::Symmetry;
pub use crate::setting::rate::Difficulty;
pub use crate::teach::class::{Class, Marked};
pub use crate::teach::grade::{Grade, Outcome, Score};
pub use crate::teach::model_check::{Comparison, Finding, ModelCheck, ModelVerdict, Strength};
pub use crate::teach::starter::Language;
pub use api::{
    AnyBackend, Audit, Book, BookPlan, Candidates, Clue, Constraint, DlxWork, Drawing, Experiment, Format, Generated,
    Generator, Gradebook, Hint, IlpWork, Judgement, LessonPlan, Lineup, Marker, Model, Pieces, Proof, Rating, Reader,
    Record, Redundancy, Relaxation, Repair, Rule, Submission, Timing, Variable,
};
