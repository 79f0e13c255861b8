//! The formats of Kakuro, nonograms and the other genres.

mod puzzlink;

use super::line::SECOND_PUZZLE;
use crate::formats::scan::context::Context;
use crate::puzzle::Puzzle;
use crate::puzzle::genre::{Genre, Kakuro, Sheet, Size, Totals};
use crate::puzzle::grid::{Cell, Grid, MAX_SIZE};
use crate::text::fault::{Fault, fault};

/// What a text holds.
enum Found {
    /// With the cells that are given.
    Genre(Genre, Vec<(Cell, u8)>),
    Sudoku(Grid),
}

impl From<Genre> for Found {
    fn from(genre: Genre) -> Self {
        Self::Genre(genre, Vec::new())
    }
}

/// `None` if the line holds no link.
pub(super) fn read_link(text: &str, context: &mut Context) -> Option<Result<Puzzle, Fault>> {
    let words = text.split(|sign: char| sign.is_whitespace() || "<>()[]\"".contains(sign));
    let mut links = words.filter_map(puzzlink::query_of);
    let link = links.next()?;
    if links.any(|other| other != link) {
        return Some(Err(SECOND_PUZZLE.into()));
    }
    Some(puzzlink::read(link).and_then(|found| match found {
        Found::Genre(genre, givens) => Puzzle::of_genre(genre, &givens)?.with_markings(&context.options.markings),
        Found::Sudoku(grid) => context.puzzle_of_grid(grid),
    }))
}

fn checked_size(rows: usize, columns: usize) -> Result<Size, Fault> {
    if [rows, columns].iter().all(|side| (1..=MAX_SIZE).contains(side)) {
        return Ok(Size { rows, columns });
    }
    Err(fault!("a {rows}×{columns} board is past the limit: each side is from 1 to {MAX_SIZE}"))
}

/// A total that heads no run would bind nothing.
fn kakuro_of(sheet: Sheet<Option<Totals>>) -> Result<Genre, Fault> {
    for cell in sheet.size.cells() {
        let Totals { down, across } = sheet[cell].unwrap_or_default();
        for (total, step, way) in [(down, [1, 0], "down"), (across, [0, 1], "across")] {
            let has_run = sheet.size.moved(cell, step).is_some_and(|next| sheet[next].is_none());
            if let Some(total) = total.filter(|_| !has_run) {
                return Err(fault!("{cell} has the total {total} {way}, but no white cell follows it"));
            }
        }
    }
    Ok(Genre::Kakuro(Kakuro(sheet)))
}
