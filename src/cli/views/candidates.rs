//! A puzzle's candidates as a grid or as JSON.

use serde_json::json;

use crate::sudoku::Puzzle;
use crate::sudoku::draw::terminal::pencil_marks;
use crate::sudoku::engines::candidates::Candidates;
use crate::sudoku::formats::json::{PuzzleFields, write_line};
use crate::words::printable;

pub fn text(source: &str, puzzle: &Puzzle, found: &Candidates) -> String {
    let heading = format!("Puzzle {} ({}): {}\n", printable(source), puzzle.rules.variant_name(), found.verdict_word());
    let grid = pencil_marks(puzzle, &found.by_cell);
    match &found.stopped {
        Some(stopped) => format!("{heading}{grid}These digits occur in solutions, but there may be more: {stopped}.\n"),
        None if found.verdict_word() == "unsolvable" => heading,
        None => heading + &grid,
    }
}

pub fn json(source: &str, puzzle: &Puzzle, found: &Candidates) -> String {
    let mut record = json!(PuzzleFields::new(source, puzzle));
    record["verdict"] = json!(found.verdict_word());
    record["candidates"] = found.by_cell.iter().map(|digits| json!(digits.iter().collect::<Vec<_>>())).collect();
    record["complete"] = json!(found.stopped.is_none());
    found.stopped.iter().for_each(|stopped| record["reason"] = json!(stopped.to_string()));
    write_line(&record)
}
