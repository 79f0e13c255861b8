//! A genre's own words for its variables and its rules.

use crate::puzzle::genre::{Genre, StarBattle};

/// What a 1 is, where the digits stand for something else.
pub(super) fn on_digits(genre: &Genre) -> Option<&'static str> {
    Some(match genre {
        Genre::Kakuro(_) | Genre::Binairo(_) => return None,
        Genre::StarBattle(StarBattle { is_queens: true, .. }) => "Here the digit 1 is a queen, and 0 an empty cell.",
        Genre::StarBattle(_) => "Here the digit 1 is a star, and 0 an empty cell.",
        Genre::Nonogram(_) => "Here the digit 1 is a filled cell, and 0 an empty one.",
        Genre::Hitori(_) => "Here the digit 1 is a shaded cell, and 0 an unshaded one.",
        Genre::Slitherlink(_) => {
            "Here the digit 1 is a cell inside the loop, and 0 one outside it, so the loop runs between cells that differ."
        }
    })
}

/// What follows "the cells", where the genre prints numbers that a digit could be taken for.
pub(super) fn cells_that_hold(genre: &Genre, values: &[i64]) -> Option<&'static str> {
    match (genre, values) {
        (Genre::Slitherlink(_), [1]) => Some("inside the loop"),
        (Genre::Slitherlink(_), [0]) => Some("outside the loop"),
        (Genre::Hitori(_), [0]) => Some("left unshaded"),
        _ => None,
    }
}

/// What its markings of this name mean.
pub(super) fn meaning(genre: &Genre, family: &str) -> Option<&'static str> {
    Some(match (genre, family) {
        (Genre::Kakuro(_), "cage") => "the digits of a run differ, and add up to its total",
        (Genre::Kakuro(_), "distinct") => "the digits of a run with no total differ",
        (Genre::StarBattle(StarBattle { is_queens: true, .. }), "sum") => "each row, column and colour has one queen",
        (Genre::StarBattle(StarBattle { is_queens: true, .. }), "equation") => {
            "no two queens touch, so each block of 2×2 cells has at most one"
        }
        (Genre::StarBattle(_), "sum") => "each row, column and region has the given number of stars",
        (Genre::StarBattle(_), "equation") => "no two stars touch, so each block of 2×2 cells has at most one",
        (Genre::Binairo(_), "sum") => "half of each row and column is 1",
        (Genre::Binairo(_), "logic") => "no two rows are equal, and no two columns",
        (Genre::Nonogram(_), "regex") => "each row and column has its blocks in order, with gaps between them",
        (Genre::Hitori(_), "connected") => "the unshaded cells form one area",
        (Genre::Hitori(_), "logic") => "of equal numbers in a row or column, at most one is unshaded",
        (Genre::Slitherlink(_), "connected") => "there is one loop, so the inside is one area, and so is the outside",
        (Genre::Slitherlink(_), "logic") => "a cell with a number differs from so many of its four neighbours",
        _ => return None,
    })
}

/// That of a family whose rows only count cells.
pub(super) fn equation(genre: &Genre, family: &str) -> Option<&'static str> {
    Some(match (genre, family) {
        (Genre::StarBattle(StarBattle { stars: 1, .. }), "sum") => "Σ over its cells c of x(c,1) = 1",
        (Genre::StarBattle(_), "sum") => "Σ over its cells c of x(c,1) = k, for k stars",
        (Genre::StarBattle(_), "equation") => "Σ over the block's cells c of x(c,1) ≤ 1",
        (Genre::Binairo(_), "sum") => "Σ over the line's n cells c of x(c,1) = n/2",
        (Genre::Binairo(_), "no-three") => "1 ≤ x(a,1) + x(b,1) + x(c,1) ≤ 2",
        (Genre::Hitori(_), "apart") => "x(a,1) + x(b,1) ≤ 1",
        (Genre::Hitori(_), "logic") => "Σ over those cells c of x(c,0) ≤ 1",
        _ => return None,
    })
}
