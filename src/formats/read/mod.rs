//! From text to puzzles, whatever the format. `docs/formats.md` describes each.
//!
//! Reading goes `crate::text::source` (bytes to lines) → `detect` (the recognisers, in order) → that format's
//! file in `formats` → `scan::ledger` (which puzzle each line belongs to) → `scan::context` (marks to a puzzle).

#[cfg(test)]
mod accounting_tests;
mod detect;
mod program;
mod rows;
#[cfg(test)]
mod surroundings_tests;
#[cfg(test)]
mod tests;

pub(crate) use detect::Reader;
#[cfg(feature = "cli")]
pub(crate) use detect::looks_like_puzzle;

use crate::formats::scan::{ReadOptions, Record};
use crate::puzzle::{Puzzle, Variant};
use crate::text::fault::Fault;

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
    let Record { line, puzzle, .. } = only_record(text, options);
    puzzle.map_err(|cause| ReadError { line, cause })
}

/// It holds a fault unless the text is exactly one puzzle.
pub(crate) fn only_record(text: &str, options: ReadOptions) -> Record {
    let mut records = Reader::from_text(text, options);
    let first = records.next().unwrap_or_else(|| Record {
        line: 1,
        puzzle: Err("there is no puzzle".into()),
        note: None,
        id: None,
        title: None,
    });
    match first.puzzle.is_ok().then(|| records.next()).flatten() {
        Some(second) => Record { puzzle: second.puzzle.and(Err("there is more than one puzzle".into())), ..second },
        None => first,
    }
}

impl ReadError {
    pub(crate) fn new(line: usize, cause: Fault) -> Self {
        Self { line, cause }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn cause(&self) -> &Fault {
        &self.cause
    }

    pub(crate) fn into_fault(self) -> Fault {
        self.cause.after(format!("line {}: ", self.line))
    }
}
