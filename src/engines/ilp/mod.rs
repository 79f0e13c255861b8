//! The ILP engine: Sudoku as a binary integer program. Start with `formulate.rs`.

mod automaton;
mod big_m;
mod connected;
pub(crate) mod cube;
mod derived_cuts;
mod flow;
mod formulate;
pub(crate) mod formulation;
pub(crate) mod islands;
mod marked;
pub(crate) mod model;
pub(crate) mod objective;
mod optimise;
pub(crate) mod proof;
mod propagation;
mod scope;
mod solve;
pub(crate) mod strength;
mod sums;

pub use formulation::Formulation;
pub(crate) use optimise::{Root, optimise};
pub use solve::Strategy;
pub(crate) use solve::{Method, Run, STAGES, enumerate, show_each_candidate, solve};
pub use sums::Sums;

pub use crate::milp::backend::Backend;
pub(crate) use marked::with_sum_as_sets;
