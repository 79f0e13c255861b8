//! What callers see of the sliding puzzles.

mod board;
mod report;
mod solver;
mod training;

pub use board::Board;
pub(crate) use report::unsolvable;
pub use report::{Report, Verdict};
pub use solver::{Heuristic, Solver, evaluate};
pub use training::{Network, Training};
