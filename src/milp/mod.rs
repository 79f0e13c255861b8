//! Mixed-integer linear programs. Nothing here knows a puzzle.
//!
//! A [`Program`] is the numbers, which is all that a solver sees. A [`Model`] adds a label of the
//! caller's own type to each variable and each row, for export and for explanations.

pub(crate) mod backend;
pub(crate) mod best;
mod binary;
pub(crate) mod branch;
pub(crate) mod cuts;
pub(crate) mod export;
pub(crate) mod file;
mod inequality;
pub(crate) mod lazy;
pub(crate) mod learn;
mod literal;
pub(crate) mod mixed;
mod model;
pub(crate) mod optimise;
pub(crate) mod polytope;
pub(crate) mod prices;
mod program;
pub(crate) mod rank;
mod reduce;
mod row;
mod shuffled;
mod solve;
#[cfg(test)]
mod tests;
mod weighted;
mod work;

pub(crate) use model::Model;
pub(crate) use program::{INTEGRALITY_TOLERANCE, Program, Solution, Variable, is_fractional};
pub(crate) use row::{Limit, Row, VariableId};
pub(crate) use shuffled::Shuffled;
pub(crate) use solve::{Found, enumerate, find_one, set_each_variable, solve, solve_twice};
pub(crate) use work::{Outcome, Stage, Work};
