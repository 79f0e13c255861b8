//! An answer to a genre's puzzle, as its players write one.

use crate::puzzle::Puzzle;
use crate::puzzle::genre::Genre;
use crate::puzzle::grid::Grid;
use crate::text::fault::{Fault, fault};
use crate::text::source::normalise;

const FILLED: &str = "#*Qq█■★♛";
const BLANK: &str = ".-_";
/// Filled where nothing else is, and otherwise a cell that the player has ruled out.
const CROSSES: &str = "xX×";

/// `None` if the puzzle has no genre, or the text is left to the readers of grids.
pub(crate) fn read(puzzle: &Puzzle, text: &str) -> Option<Result<Grid, Fault>> {
    let genre = puzzle.rules.genre.as_deref()?;
    let size = genre.size();
    let text = normalise(text);
    let is_cell = |sign: &char| sign.is_ascii_digit() || [FILLED, BLANK, CROSSES].iter().any(|set| set.contains(*sign));
    let signs_of = |line: &str| -> Vec<char> {
        let words = line.split([' ', '\t', ',', '|']);
        words.flat_map(|word| if word.contains('\\') { "#" } else { word }.chars()).collect()
    };
    let rows: Vec<_> =
        text.split(['\n', '\r', '/']).map(signs_of).filter(|row| !row.is_empty() && row.iter().all(is_cell)).collect();
    let signs = rows.concat();
    let has = |set: &str| signs.iter().any(|sign| set.contains(*sign));
    let is_kakuro = matches!(genre, Genre::Kakuro(_));
    if signs.len() != size.area() || rows.len() > 1 && rows.iter().any(|row| row.len() != size.columns) {
        let cause = fault!("this answer doesn't have {} rows of {} cells", size.rows, size.columns);
        return (has(FILLED) && !is_kakuro).then_some(Err(cause));
    }
    // Where 0 is written, a dot is a cell that is still open.
    let dot = (!is_kakuro && !matches!(genre, Genre::Binairo(_)) && !has("0")).then_some(0);
    let cross = i64::from(!has(FILLED) && !has("1"));
    let board = puzzle.board();
    let mut grid = Grid::empty_on(board);
    for (cell, &sign) in size.cells().zip(&signs) {
        let value = match sign {
            '0' if is_kakuro => None,
            _ if sign.is_ascii_digit() => sign.to_digit(10).map(i64::from),
            _ if BLANK.contains(sign) => dot,
            _ if !board.has(cell) => None,
            _ if is_kakuro => return Some(Err(fault!("{cell} is a white cell, but this answer has {sign} there"))),
            _ => Some(if CROSSES.contains(sign) { cross } else { 1 }),
        };
        let Some(value) = value else { continue };
        match board.digit_in(cell, value).filter(|_| board.has(cell)) {
            Some(digit) => grid[cell] = digit,
            None => return Some(Err(fault!("{cell} can't hold {sign}"))),
        }
    }
    Some(Ok(grid))
}
