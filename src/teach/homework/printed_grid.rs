//! Finds the grid in an answer, even amid a solver's log.

use serde_json::Value;

use crate::formats::read::{ReadError, Reader, read_one};
use crate::formats::scan::ReadOptions;
use crate::formats::scan::index_order::IndexOrder;
use crate::puzzle::grid::EMPTY;
use crate::puzzle::symbols::Symbols;
use crate::puzzle::{Grid, Puzzle, Variant};
use crate::text::fault::{Fault, fault};

/// With a note, if the grid is only a part of the text.
pub(super) fn find(
    puzzle: &Puzzle,
    text: &str,
    index_order: Option<IndexOrder>,
) -> Result<(Grid, Option<Fault>), Fault> {
    let record: Value = serde_json::from_str(text).unwrap_or_default();
    let text = record["solutions"][0].as_str().or(record["solution"].as_str()).unwrap_or(text);
    let variant = Variant::new((*puzzle.rules.definition).clone()).ok();
    // Numbers may count from 0 or from 1, which the reader works out unless it is told.
    let symbols =
        Some(puzzle.symbols.clone()).filter(|symbols| *symbols != Symbols::Numbers && puzzle.rules.genre.is_none());
    let options = ReadOptions { variant, symbols, index_order, ..ReadOptions::default() };
    let board = puzzle.without_markings().board().clone();
    let fits = |grid: &Grid| grid.board().with_extras(Vec::new()).is_ok_and(|own| own == board);
    let fault = match read_one(text, options.clone()) {
        // A record is read for its puzzle, which must not pass for an answer that has just begun.
        Ok(answer)
            if answer.clues == puzzle.clues && answer.clues.digits().contains(&EMPTY) && has_solution_field(text) =>
        {
            return Err("this holds the puzzle beside a field for its solution; give the solution alone".into());
        }
        Ok(answer) if fits(&answer.clues) => return Ok((answer.clues, None)),
        Ok(answer) if answer.board().is_square() && board.is_square() => {
            fault!("this grid is {0}×{0}, but the puzzle is {1}×{1}", answer.size(), puzzle.size())
        }
        Ok(answer) => fault!("this is a {}, which is not the puzzle's {board}", answer.board()),
        Err(error) => ReadError::into_fault(error),
    };
    let mut grids = between_words(text, &options);
    // A program may print the puzzle before its answer.
    grids.retain(|(_, grid)| {
        fits(grid)
            && (grid.clone().on(&board) != puzzle.clues.clone().on(&board)
                || grid.filled().count() == grid.digits().len())
    });
    grids.dedup_by(|(_, later), (_, earlier)| later == earlier);
    match &grids[..] {
        [] => Err(fault),
        [(line, grid)] => {
            Ok((grid.clone(), Some(fault!("the grid at line {line} is marked, and the other lines are passed over"))))
        }
        [(first, _), (second, _), ..] => Err(fault!("lines {first} and {second} start different grids; keep one")),
    }
}

fn has_solution_field(text: &str) -> bool {
    let is_field = |field: &str| field.trim().trim_matches('"').to_lowercase().starts_with("solution");
    text.lines().next().is_some_and(|header| header.split([',', ';', '\t']).skip(1).any(is_field))
}

/// Each grid that stands on lines without words, with its first line.
fn between_words(text: &str, options: &ReadOptions) -> Vec<(usize, Grid)> {
    let has_word = |line: &str| {
        line.as_bytes().windows(2).any(|pair| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_lowercase())
    };
    let lines: Vec<(&str, usize)> = text.lines().zip(0..).collect();
    let mut grids = Vec::new();
    for run in lines.split(|(line, _)| has_word(line)).filter(|run| !run.is_empty()) {
        let block: String = run.iter().flat_map(|(line, _)| [line, "\n"]).collect();
        let records = Reader::from_text(&block, options.clone());
        grids.extend(records.filter_map(|record| Some((run[0].1 + record.line, record.puzzle.ok()?.clues))));
    }
    grids
}
