//! The DLX engine: Sudoku as an exact cover.

mod coloured;
mod encode;
mod measure;
mod optimise;
mod solve;
mod stranded;
mod trace;

pub(crate) use coloured::{Coloured, encode as encode_coloured};
pub(crate) use encode::cover_matrix;
#[cfg(feature = "cli")]
pub(crate) use measure::calls;
pub(crate) use measure::{Budget, ItemOrder, Measure, measure};
pub(crate) use optimise::optimise;
pub(crate) use solve::{
    Run, enumerate, enumerate_placements, enumerate_placements_with_cause, show_each_candidate, solve, solve_shuffled,
};
pub(crate) use trace::{Trace, trace};
