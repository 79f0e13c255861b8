//! Kakuro. The digits are 1 to 9, and the black cells are holes.

use super::{Sheet, run};
use crate::puzzle::grid::Cell;

/// `None` for a white cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Kakuro(pub Sheet<Option<Totals>>);

/// What a black cell says of the runs that start next to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Totals {
    pub down: Option<u8>,
    pub across: Option<u8>,
}

impl Kakuro {
    /// The digits of each run of white cells differ, and add up to its total if it has one.
    pub(super) fn rules(&self) -> Vec<String> {
        let sheet = &self.0;
        let mut rules = Vec::new();
        for (number, line) in sheet.size.lines().enumerate() {
            let is_row = number < sheet.size.rows;
            for cells in line.split(|&cell| sheet[cell].is_some()).filter(|cells| !cells.is_empty()) {
                rules.push(match self.total_before(cells[0], is_row) {
                    Some(total) => format!("cage {total} {}", run(cells)),
                    None => format!("distinct {}", run(cells)),
                });
            }
        }
        rules
    }

    fn total_before(&self, first: Cell, is_row: bool) -> Option<u8> {
        let totals = self.0[self.0.size.moved(first, if is_row { [0, -1] } else { [-1, 0] })?]?;
        if is_row { totals.across } else { totals.down }
    }
}
