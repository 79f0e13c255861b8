//! From text to puzzles, whatever the format. `docs/formats.md` describes each.
//!
//! Reading goes `crate::source` (bytes to lines) → `detect` (which format starts here) → that format's
//! file in `formats` → `scan` (marks to a puzzle).

mod detect;
mod rows;
#[cfg(test)]
mod tests;

pub(crate) use detect::{Reader, looks_like_puzzle};

use crate::fault::Fault;
use crate::sudoku::puzzle::{Puzzle, Variant};
use crate::sudoku::scan::{ReadOptions, Record};

/// Text that is not one puzzle. The message names the line and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ReadError {
    line: usize,
    cause: Fault,
}

impl Puzzle {
    /// Reads one puzzle, in any format that the program reads.
    pub fn parse(text: &str, variant: &Variant) -> Result<Self, ReadError> {
        read_one(text, ReadOptions { variant: Some(variant.clone()), ..ReadOptions::default() })
    }
}

pub(crate) fn read_one(text: &str, options: ReadOptions) -> Result<Puzzle, ReadError> {
    let mut records = Reader::from_text(text, options);
    let Record { line, puzzle, .. } =
        records.next().ok_or(ReadError { line: 1, cause: "there is no puzzle".into() })?;
    let puzzle = puzzle.map_err(|cause| ReadError { line, cause })?;
    match records.next() {
        Some(second) => Err(ReadError {
            line: second.line,
            cause: second.puzzle.err().unwrap_or("there is more than one puzzle".into()),
        }),
        None => Ok(puzzle),
    }
}

impl ReadError {
    pub(crate) fn cause(&self) -> &Fault {
        &self.cause
    }

    pub(crate) fn into_fault(self) -> Fault {
        self.cause.after(format!("line {}: ", self.line))
    }
}
