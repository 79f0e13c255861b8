//! Where markings are drawn, so that no two of them cross or overlap.
//!
//! A site is the middle of a cell, of one of its sides or of one of its corners. A ring of cells around the board has
//! room for the clues outside it.

use crate::puzzle::board::{Board, SIDES};
use crate::puzzle::grid::Cell;
use crate::puzzle::marking::{Kind, Marking};

/// Steps down and across, to a cell's diagonal neighbours.
pub(super) const CORNERS: [[isize; 2]; 4] = [[1, 1], [1, -1], [-1, 1], [-1, -1]];

#[derive(Clone)]
pub(super) struct Sites {
    size: usize,
    width: usize,
    is_taken: Vec<bool>,
}

impl Sites {
    pub fn new(board: &Board) -> Self {
        let [height, width] = [board.rows(), board.columns()].map(|cells| 2 * cells + 3);
        Self { size: board.digit_count(), width, is_taken: vec![false; height * width] }
    }

    /// Halfway between two cells.
    pub fn between(&self, cell: Cell, other: Cell) -> usize {
        (cell.row() + other.row() + 2) * self.width + cell.column() + other.column() + 2
    }

    /// So many half cells down and across.
    fn moved(&self, site: usize, [down, across]: [isize; 2]) -> usize {
        site.saturating_add_signed(down * self.width as isize + across)
    }

    pub fn of(&self, marking: &Marking) -> Vec<usize> {
        let middle = |&cell: &Cell| self.between(cell, cell);
        let sign = marking.equation.as_ref().and_then(|equation| equation.as_inequality());
        match (marking.kind, sign.as_ref().map_or(&marking.cells[..], |pair| pair)) {
            (Kind::WhiteDot | Kind::BlackDot | Kind::X | Kind::V | Kind::Equation, &[cell, other]) => {
                vec![self.between(cell, other)]
            }
            (Kind::Quadruple, &[first, .., last]) => {
                let corner = self.between(first, last);
                SIDES.iter().map(|&step| self.moved(corner, step)).chain([corner]).collect()
            }
            // Its total stands in the first cell's corner.
            (Kind::Cage, cells @ [first, ..]) => {
                cells.iter().map(middle).chain([self.moved(middle(first), [-1, -1])]).collect()
            }
            (_, [first, ..]) if marking.is_outside() => {
                let step = marking.outside_step(self.size).unwrap_or_default();
                let post = self.moved(middle(first), step.map(|step| -2 * step));
                // A little killer's arrow points at a corner.
                let corner = (marking.kind == Kind::LittleKiller).then(|| self.moved(post, step));
                corner.into_iter().chain([post]).collect()
            }
            _ => {
                let line = [&marking.head[..], &marking.cells].concat();
                line.iter().map(middle).chain(line.windows(2).map(|pair| self.between(pair[0], pair[1]))).collect()
            }
        }
    }

    pub fn is_free_between(&self, cell: Cell, other: Cell) -> bool {
        !self.is_taken[self.between(cell, other)]
    }

    pub fn are_free(&self, sites: &[usize]) -> bool {
        sites.iter().all(|&site| !self.is_taken[site])
    }

    pub fn take(&mut self, sites: &[usize]) {
        for &site in sites {
            self.is_taken[site] = true;
        }
    }
}
