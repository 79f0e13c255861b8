//! Slitherlink. The digit 1 is a cell inside the loop, so the loop runs between cells that differ.

use super::{Sheet, listed};
use crate::puzzle::grid::Cell;

/// For each cell that has a clue, how many of its four sides the loop takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Slitherlink(pub Sheet<Option<u8>>);

/// It follows from the two areas, but a search would find that out only late, and for each place anew.
const NO_CROSSING: &str = r#"define no-crossing(a, b, c, d) "The loop doesn't touch itself.": not (a = d != b = c)"#;

impl Slitherlink {
    /// There is one loop if the inside is one area, and so is the outside.
    pub(super) fn rules(&self) -> Vec<String> {
        let cells: Vec<Cell> = self.0.size.cells().collect();
        let mut rules = Vec::from([NO_CROSSING, "connected 1", "connected 0 outside"].map(String::from));
        rules
            .extend(cells.iter().filter_map(|&cell| Some(format!("{} = {}", self.sides_on_loop(cell), self.0[cell]?))));
        let blocks = self.0.size.blocks().filter(|block| block.len() == 4);
        rules.extend(blocks.map(|block| format!("no-crossing {}", listed(&block))));
        if cells.iter().all(|&cell| self.0[cell].unwrap_or(0) == 0) {
            // No clue asks for a loop.
            rules.push(format!("sum({}) >= 1", listed(&cells)));
        }
        rules
    }

    /// Beyond the edge, all is 0.
    fn sides_on_loop(&self, cell: Cell) -> String {
        let side = |step| match self.0.size.moved(cell, step) {
            Some(neighbour) => format!("({cell} != {neighbour})"),
            None => format!("({cell} != 0)"),
        };
        [[-1, 0], [0, -1], [0, 1], [1, 0]].map(side).join(" + ")
    }
}
