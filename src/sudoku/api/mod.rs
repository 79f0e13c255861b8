//! What callers see, beyond the puzzle and the solver themselves. Everything that is public here is kept for good.

mod batch;
mod book;
mod book_file;
mod count;
mod editing;
pub(crate) mod files;
mod finding;
mod generator;
mod judge;
mod lesson;
mod lineup;
mod marker;
mod model;
pub(crate) mod model_check;
mod optimum;
mod proofs;
mod rating;
mod reading;
pub(crate) mod recipe;
mod redundancy;
mod repair;
mod report_record;
mod report_text;
mod writing;

pub use batch::Timing;
pub use book::{Book, BookPlan};
pub use count::Candidates;
pub use generator::{Generated, Generator};
pub use judge::{Judgement, Submission};
pub use lesson::LessonPlan;
pub use lineup::{AnyBackend, Lineup};
#[cfg(feature = "cli")]
pub(crate) use marker::MAX_SOLUTION_BYTES;
pub use marker::{Gradebook, Marker};
#[cfg(feature = "cli")]
pub(crate) use model::ModelFile;
pub use model::{Constraint, Experiment, Model, Relaxation, Variable};
pub use proofs::{Audit, Proof};
#[cfg(feature = "cli")]
pub(crate) use rating::USUAL_TIME_FOR_RATING;
pub use rating::{Hint, Rating};
pub use reading::{Reader, Record, Rule};
pub use redundancy::{Pieces, Redundancy};
pub use repair::{Clue, Repair};
pub use report_record::{DlxWork, IlpWork};
pub use writing::{Drawing, Format};
#[cfg(feature = "cli")]
pub(crate) use writing::{NO_PLACE_FOR_MARKINGS, NO_PLACE_FOR_OBJECTIVE};
