//! The ILP engine: Sudoku as a binary integer program. Start with `formulate.rs`.

pub(crate) mod backend;
pub(crate) mod branch;
pub(crate) mod cube;
mod enumerate;
pub(crate) mod export;
pub(crate) mod formulate;
pub(crate) mod model;
pub(crate) mod polytope;
pub(crate) mod rank;
mod reduce;
mod solve;

pub use backend::Backend;
pub(crate) use enumerate::enumerate;
pub use formulate::Formulation;
pub use solve::Strategy;
pub(crate) use solve::{Method, Run, solve};
