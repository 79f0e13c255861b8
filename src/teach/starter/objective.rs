//! An objective as the data of a starter program.

use serde::Serialize;

use super::markings::{sum, x};
use crate::puzzle::Puzzle;
use crate::puzzle::objective::{Costs, Sense};

#[derive(Serialize)]
pub(super) struct Objective {
    is_maximised: bool,
    /// `maximise r1c1 + r2c2`, for a comment.
    line: String,
    weights: Vec<Weights>,
    /// What extra cells and the constant add, with its sign in front.
    rest: String,
}

/// What each digit of one cell adds.
#[derive(Serialize)]
struct Weights {
    row: usize,
    column: usize,
    by_digit: Vec<i64>,
}

impl Objective {
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        let objective = puzzle.objective()?;
        let board = puzzle.board();
        let sign = objective.sense.sign();
        let Costs { terms, constant } = objective.costs(board);
        let mut weights = Vec::new();
        let mut rest = String::new();
        for (cell, costs) in terms {
            let by_digit: Vec<i64> = costs.iter().map(|cost| sign * cost).collect();
            if cell.is_extra() {
                let variables = board.digits().map(|digit| x(board, cell, digit));
                rest += &format!(" + ({})", sum(board, by_digit.into_iter().zip(variables)));
            } else {
                weights.push(Weights { row: cell.row() + 1, column: cell.column() + 1, by_digit });
            }
        }
        if constant != 0 {
            rest += &format!(" {} {}", if sign * constant < 0 { '-' } else { '+' }, constant.abs());
        }
        let line = crate::draw::objective_line(puzzle)?.replace('…', "...");
        Some(Self { is_maximised: objective.sense == Sense::Maximise, line, weights, rest })
    }
}
