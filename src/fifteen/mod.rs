//! The 15-puzzle and its smaller relatives, solved optimally by IDA*, or nearly so by A*.
//!
//! | word | meaning |
//! |---|---|
//! | cell | A place on the board, numbered from 0 in reading order. |
//! | tile | A number from 1. Tile 0 is the blank. |
//! | move | The direction in which the blank travels. |

// A *group* is the tiles that one pattern database follows, and a *partition* is groups that hold each tile once.
//
// Searches and tables know one goal only: the blank first, so that tile t belongs in cell t. A
// board for the other goal is turned half round first, and its moves are turned back.

mod api;
pub(crate) mod board;
pub(crate) mod dataset;
pub(crate) mod evaluation;
pub(crate) mod heuristic;
pub(crate) mod learned;
pub(crate) mod max_vs_add;
pub(crate) mod notation;
pub(crate) mod pattern_db;
pub(crate) mod search;
pub(crate) mod solver;
#[cfg(test)]
mod tests;

pub use api::{Board, Heuristic, Report, Solver, Verdict};
pub use board::Goal;
