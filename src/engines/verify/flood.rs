//! Whether cells lie together, told by pouring water over the board and a margin around it.

use std::collections::HashSet;

use crate::puzzle::grid::{Cell, Grid};

/// The cells that hold one of the values, perhaps with the outside, form at most one area.
pub(super) fn is_one_area(grid: &Grid, values: &[i64], has_outside: bool) -> bool {
    let board = grid.board();
    let place = |cell: Cell| [cell.row() as isize, cell.column() as isize];
    let holds_a_value = |&cell: &Cell| values.contains(&board.value(grid[cell]));
    let mut dry: HashSet<[isize; 2]> = board.drawn_cells().filter(holds_a_value).map(place).collect();
    let mut wet: Vec<[isize; 2]> = dry.iter().copied().take(1).collect();
    if has_outside {
        let rows = -1..=board.rows() as isize;
        let mut empty: HashSet<_> =
            rows.flat_map(|row| (-1..=board.columns() as isize).map(move |at| [row, at])).collect();
        for cell in board.drawn_cells() {
            empty.remove(&place(cell));
        }
        wet = flood(vec![[-1, -1]], &mut empty);
    }
    flood(wet, &mut dry);
    dry.is_empty()
}

/// Takes out of `dry` all that the water reaches. Returns every wet place.
fn flood(mut wet: Vec<[isize; 2]>, dry: &mut HashSet<[isize; 2]>) -> Vec<[isize; 2]> {
    let mut next = 0;
    while let Some(&[row, column]) = wet.get(next) {
        dry.remove(&[row, column]);
        let beside = [[row - 1, column], [row + 1, column], [row, column - 1], [row, column + 1]];
        wet.extend(beside.into_iter().filter(|place| dry.remove(place)));
        next += 1;
    }
    wet
}
