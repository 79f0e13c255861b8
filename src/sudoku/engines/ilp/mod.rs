//! The ILP engine: Sudoku as a binary integer program. Start with `formulate.rs`.

pub(crate) mod cube;
pub(crate) mod formulate;
pub(crate) mod model;
mod solve;

pub use formulate::Formulation;
pub use solve::Strategy;
pub(crate) use solve::{Method, Run, enumerate, solve};

pub use crate::milp::backend::Backend;
