//! How much a model's LP relaxation rules out.

use super::model::{CubeModel, VariableLabel};
use crate::milp::backend::SharedSolver;
use crate::milp::polytope;
use crate::puzzle::digits::Digits;
use crate::puzzle::grid::{EMPTY, Grid};
use crate::work::deadline::{Deadline, Stopped};

/// In the cube, the digits that have a share at some point. For an integer, those within its range.
pub(crate) fn possible_digits(
    model: &CubeModel,
    backend: &SharedSolver,
    deadline: Deadline,
) -> Result<Vec<Digits>, Stopped> {
    let board = model.board();
    let mut by_cell = vec![Digits::default(); board.cell_count()];
    if matches!(model.variables().first(), Some(VariableLabel::Value(_))) {
        let ranges = polytope::ranges(model.program(), backend, deadline)?.unwrap_or_default();
        for (cell, range) in board.cells().zip(ranges) {
            by_cell[board.index(cell)] =
                board.digits().filter(|&digit| range.contains(&board.value_in(cell, digit))).collect();
        }
    } else if let Some(support) = polytope::support(model.program(), backend, deadline)? {
        for (cell, digit) in model.placements(&support.into_iter().map(i32::from).collect::<Vec<_>>()) {
            by_cell[board.index(cell)] = by_cell[board.index(cell)].with(digit);
        }
    }
    Ok(by_cell)
}

/// Of the digits in empty cells, how many are not possible.
pub(crate) fn ruled_out(possible: &[Digits], clues: &Grid) -> usize {
    let open = possible.iter().zip(clues.digits()).filter(|&(_, &clue)| clue == EMPTY);
    open.map(|(digits, _)| clues.size() - digits.len()).sum()
}
