//! Cages: dashed as in a killer Sudoku, or bold as in KenKen.

use std::collections::HashMap;

use super::looks::{self, Look, is_connected};
use super::marks::{Marks, is_off_the_board};
use super::shape::{Pen, SIDES, Shape, along, centre, way};
use super::tags::TOP_LEFT;
use super::words::is_arithmetic;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::Cell;
use crate::puzzle::marking::{Kind, Marking};

/// What stands in the corner of a cage. `None` for a marking that is no cage.
pub(super) fn cage_label(marking: &Marking) -> Option<String> {
    let sign = match marking.kind {
        Kind::Cage => "",
        Kind::Sum => "+",
        Kind::Product => "×",
        Kind::Difference => "–",
        Kind::Quotient => "÷",
        _ => return None,
    };
    Some(marking.number().map(|number| format!("{number}{sign}")).unwrap_or_default())
}

/// For each cell in a bold cage, that cage's first cell. Cages with signs are bold if they lie side by side over most
/// of a grid that has no other use for bold lines.
pub(super) fn bold_cages(puzzle: &Puzzle) -> HashMap<Cell, Cell> {
    let mut firsts = HashMap::new();
    let are_apart = super::own_markings(puzzle).filter(|marking| is_arithmetic(marking)).all(|cage| {
        let mut cells = cage.cells.iter();
        !is_off_the_board(cage)
            && is_connected(&cage.cells)
            && cells.all(|&cell| firsts.insert(cell, cage.cells[0]).is_none())
    });
    let has_walls = || looks::of(&puzzle.rules).iter().any(|family| family.look == Look::Walled);
    let cover_most = 2 * firsts.len() > puzzle.board().drawn_cells().count();
    if are_apart && cover_most && puzzle.rules.genre.is_none() && !has_walls() { firsts } else { HashMap::new() }
}

impl Marks<'_> {
    /// Returns what it looks like, if it has a sign.
    pub(super) fn cage(&mut self, marking: &Marking, text: &str) -> &'static str {
        let is_bold = is_arithmetic(marking) && !self.bold_cages.is_empty();
        let is_hidden = |cell: &Cell| self.tags.circle_in(*cell, TOP_LEFT).is_some() || self.tags.has(*cell, TOP_LEFT);
        let first = marking.cells.iter().copied().min_by_key(|cell| (is_hidden(cell), *cell));
        // One cell has nothing to add or multiply.
        let text = if is_bold && marking.cells.len() == 1 { text.trim_end_matches(['+', '×']) } else { text };
        if let Some(first) = first.filter(|_| !text.is_empty()) {
            self.tags.add(first, TOP_LEFT, text);
        }
        if is_bold {
            return "bold cage";
        }
        let overlaps = marking.cells.iter().any(|cell| self.tags.caged.contains(cell));
        self.tags.caged.extend(&marking.cells);
        self.dashes(&marking.cells, if overlaps { 0.17 } else { 0.09 });
        if overlaps || !is_connected(&marking.cells) {
            self.list(marking.to_string());
        }
        "dashed cage with a sign"
    }

    fn dashes(&mut self, cells: &[Cell], inset: f32) {
        let board = self.puzzle.board();
        let holds = |cell: Cell, step: [isize; 2]| board.moved(cell, step).is_some_and(|other| cells.contains(&other));
        let sides = cells.iter().flat_map(|&cell| SIDES.map(|side| (cell, side)));
        let edges = sides.filter(|&(cell, side)| !holds(cell, side)).map(|(cell, side)| {
            let end = |turn: [isize; 2]| {
                let reach = match (holds(cell, turn), holds(cell, [side[0] + turn[0], side[1] + turn[1]])) {
                    (false, _) => 0.5 - inset,
                    (true, false) => 0.5,
                    (true, true) => 0.5 + inset,
                };
                along(along(centre(cell), way(side), 0.5 - inset), way(turn), reach)
            };
            [end([side[1], -side[0]]), end([-side[1], side[0]])]
        });
        self.dashes.push(Shape::Lines(Pen::Dashed, edges.collect()));
    }
}
