//! The primitive of `connected`: the cells that hold some digits lie together.

use std::collections::BTreeSet;

use super::board::Board;
use super::grid::Cell;
use super::primitive::Digits;

const STEPS: [[isize; 2]; 4] = [[-1, 0], [0, -1], [0, 1], [1, 0]];

/// A graph. The nodes that are *in* must be connected through nodes that are in.
///
/// Each cell is a node, and is in where it holds one of the digits. If the outside belongs to the area, it is one more
/// node, which comes last and is always in.
#[derive(Debug)]
pub(crate) struct Area {
    pub cells: Vec<Cell>,
    pub digits: Digits,
    /// For each node.
    pub neighbours: Vec<Vec<usize>>,
}

impl Area {
    pub fn new(board: &Board, digits: Digits, has_outside: bool) -> Self {
        let cells: Vec<Cell> = board.drawn_cells().collect();
        let beside =
            |&cell: &Cell| STEPS.iter().filter_map(|&step| Some(board.index(board.moved(cell, step)?))).collect();
        let mut neighbours: Vec<Vec<usize>> = cells.iter().map(beside).collect();
        if has_outside {
            let rim = rim(board);
            for &node in &rim {
                neighbours[node].push(cells.len());
            }
            neighbours.push(rim);
        }
        Self { cells, digits, neighbours }
    }

    pub fn outside(&self) -> Option<usize> {
        (self.neighbours.len() > self.cells.len()).then_some(self.cells.len())
    }
}

/// The cells that touch the outside. A hole is part of that if it reaches the edge through holes.
fn rim(board: &Board) -> Vec<usize> {
    let is_at_edge = |place: &Cell| {
        place.row() == 0
            || place.column() == 0
            || place.row() + 1 == board.rows()
            || place.column() + 1 == board.columns()
    };
    let mut waiting: Vec<Cell> = board.places().filter(is_at_edge).collect();
    let mut reached: BTreeSet<Cell> = waiting.iter().copied().collect();
    while let Some(place) = waiting.pop() {
        if !board.has(place) {
            let beside = STEPS.iter().filter_map(|&step| place.moved(step, board.rows().max(board.columns())));
            let within = beside.filter(|other| other.row() < board.rows() && other.column() < board.columns());
            waiting.extend(within.filter(|&other| reached.insert(other)));
        }
    }
    reached.into_iter().filter(|&place| board.has(place)).map(|cell| board.index(cell)).collect()
}
