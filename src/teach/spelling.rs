//! How lessons, programs and marks speak of a puzzle and its digits.

use crate::puzzle::Puzzle;
use crate::puzzle::grid::{EMPTY, Placement};
use crate::text::words::in_list;

pub(super) const MOST_LISTED: usize = 6;

/// `a, b and c`, or the first few and how many more there are.
pub(super) fn listed(items: &[String]) -> String {
    if items.len() <= MOST_LISTED {
        return in_list(items, "and");
    }
    format!("{} and {} more", items[..MOST_LISTED - 1].join(", "), items.len() + 1 - MOST_LISTED)
}

/// An extra cell has no symbols: it holds a number.
pub(crate) fn spell(puzzle: &Puzzle, (cell, digit): Placement) -> String {
    if cell.is_extra() && digit != EMPTY {
        return puzzle.board().value_in(cell, digit).to_string();
    }
    puzzle.symbols.spell(digit).into_owned()
}

/// A sentence, if a digit's symbol is not the number in its variables' names.
pub(crate) fn mapping(puzzle: &Puzzle) -> Option<String> {
    let board = puzzle.board();
    if !board.starts_at_zero() {
        return puzzle.symbols.mapping(board.digit_count());
    }
    let symbol = |digit| puzzle.symbols.spell(digit);
    let last = *board.digits().end();
    board.digits().any(|digit| symbol(digit) != board.value(digit).to_string()).then(|| {
        format!(
            "In names, digits count from 0: d0 is the symbol {}, and so on to d{}, which is {}.",
            symbol(1),
            board.value(last),
            symbol(last)
        )
    })
}

pub(super) fn has_short_regions(puzzle: &Puzzle) -> bool {
    puzzle.rules.regions().any(|region| !region.is_full_on(puzzle.board()))
}

/// Whether it is a plain square with regions, each of which holds every digit.
pub(super) fn is_sudoku(puzzle: &Puzzle) -> bool {
    puzzle.board().is_plain() && puzzle.rules.regions().next().is_some() && !has_short_regions(puzzle)
}

/// `Sudoku`, or a genre such as `Star Battle`, if it is one.
pub(super) fn game_of(puzzle: &Puzzle) -> Option<&'static str> {
    puzzle.rules.genre.as_ref().map(|genre| genre.title()).or(is_sudoku(puzzle).then_some("Sudoku"))
}

/// `9×9 Sudoku`, `5×7 Hitori`, or `21×21 board with holes`.
pub(super) fn kind_of(puzzle: &Puzzle) -> String {
    let board = puzzle.board();
    game_of(puzzle).map_or_else(|| board.to_string(), |game| format!("{}×{} {game}", board.rows(), board.columns()))
}
