//! What a genre looks like in the terminal.

use anstyle::Style;

use super::genres::{Piece, REGION_COLOURS, clues_of};
use super::scene::{Scene, Square, Walls};
use super::terminal::end_line;
use crate::puzzle::genre::{Genre, Nonogram, Totals};
use crate::puzzle::grid::Cell;

pub(super) const FILLED: &str = "█";

/// Writes each piece and each printed number as its cell's symbol.
pub(super) fn spell_pieces(scene: &mut Scene) {
    if let Some(Genre::Kakuro(_)) = scene.genre {
        scene.walls = Walls::Everywhere;
        // With its two spaces, a cell is then as wide as `16\17`.
        scene.symbol_width = 3;
    }
    let Some(piece) = scene.piece else { return };
    let symbols: Vec<String> = scene.board.drawn_cells().map(|cell| symbol(piece, scene.square(cell))).collect();
    scene.write_all(symbols.into_iter());
    if piece == Piece::InsideLoop && scene.is_partly_filled {
        for cell in scene.board.drawn_cells() {
            let square = scene.square_mut(cell);
            square.is_shaded = square.has_piece == Some(true);
        }
    }
}

/// The room for walls would cut stripes into a region. So they go, if each region has a colour of its own.
pub(super) fn part_by_colour(scene: &mut Scene) {
    let has_own_colour = |square: &Square| square.colour.is_some() && square.block < REGION_COLOURS.len();
    if scene.board.drawn_cells().all(|cell| has_own_colour(scene.square(cell))) {
        for cell in scene.board.drawn_cells() {
            scene.square_mut(cell).block = 0;
        }
    }
}

fn symbol(piece: Piece, square: &Square) -> String {
    match (piece, square.has_piece) {
        (Piece::Star, Some(true)) => "★",
        (Piece::Queen, Some(true)) => "♛",
        (Piece::Filled | Piece::Shaded, Some(true)) => FILLED,
        (Piece::InsideLoop, _) if square.printed.is_empty() => " ",
        _ => &square.printed,
    }
    .into()
}

/// Blank, unless it is a Kakuro's black cell.
pub(super) fn hole(scene: &Scene, row: usize, column: usize, colour: bool) -> String {
    let width = scene.symbol_width + 2;
    let totals = match scene.genre {
        Some(Genre::Kakuro(kakuro)) if column < scene.board.columns() => kakuro.0[Cell::new(row, column)],
        _ => None,
    };
    match totals {
        None => " ".repeat(width),
        Some(Totals { down: None, across: None }) => FILLED.repeat(width),
        Some(Totals { down, across }) => {
            let [down, across] = [down, across].map(|total| total.map(|total| total.to_string()).unwrap_or_default());
            let style = if colour { Style::new().invert() } else { Style::new() };
            format!("{style}{:^width$}{style:#}", format!("{down:>2}\\{across:<2}"))
        }
    }
}

/// `frame` has one line for each row, and one above and below.
pub(super) fn with_clues(frame: &str, nonogram: &Nonogram, symbol_width: usize) -> String {
    let spelled = |blocks: &Vec<usize>| clues_of(blocks).iter().map(|block| format!("{block} ")).collect::<String>();
    let beside: Vec<String> = nonogram.rows.iter().map(spelled).collect();
    let indent = beside.iter().map(String::len).max().unwrap_or(0);
    let depth = nonogram.columns.iter().map(|blocks| clues_of(blocks).len()).max().unwrap_or(0);
    let mut text = String::new();
    for back in (0..depth).rev() {
        text += &" ".repeat(indent + 1);
        for blocks in &nonogram.columns {
            let clue = clues_of(blocks).iter().rev().nth(back).map(usize::to_string).unwrap_or_default();
            text += &format!("{clue:>0$} ", symbol_width + 1);
        }
        end_line(&mut text);
    }
    let beside = [""].into_iter().chain(beside.iter().map(String::as_str)).chain([""]);
    text.extend(beside.zip(frame.lines()).map(|(clues, line)| format!("{clues:>indent$}{line}\n")));
    text
}
