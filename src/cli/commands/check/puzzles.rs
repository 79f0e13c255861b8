//! The puzzles of `check`, where `--index-order` is first of all that of the answer.

use std::io::{self, Cursor, Read};

use anyhow::{Context, Result, anyhow, bail};

use crate::cli::args::PuzzleArgs;
use crate::cli::input::{Item, Sources, Stream};
use crate::cli::messages;
use crate::cli::objective::Aim;
use crate::cli::puzzles::{Inputs, read_options};
use crate::engines::verify::clashing_cells;
use crate::formats::read::{Reader, looks_like_puzzle};
use crate::formats::scan::ReadOptions;
use crate::sudoku::Puzzle;
use crate::text::fault::fault;
use crate::text::source::Record;

/// Input that is read twice is held in memory.
const MOST_BYTES: usize = 128 << 20;

pub fn puzzles_to_mark(args: &PuzzleArgs, aim: Aim) -> Result<Stream<Puzzle>> {
    if args.index_order.is_none() {
        return Ok(Inputs::new(args)?.aiming(aim).into());
    }
    let options = read_options(args)?;
    let sources = Sources::new(&args.inputs, |text| looks_like_puzzle(text, &options))?;
    Ok(sources.read_with(move |input| {
        let failure = |error| Record {
            line: 1,
            puzzle: Err(fault!("can't read on: {error}")),
            note: None,
            id: None,
            title: None,
        };
        let records = in_either_order(input, &options).unwrap_or_else(|error| vec![failure(error)]);
        records.into_iter().map(|record| aim.apply(record)).collect::<Vec<_>>().into_iter()
    }))
}

/// Clues take the order of `options` only where they clash in the usual one.
fn in_either_order(input: impl Read, options: &ReadOptions) -> io::Result<Vec<Record<Puzzle>>> {
    let mut bytes = Vec::new();
    if input.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes)? > MOST_BYTES {
        return Err(io::Error::other(format!("the input is larger than the limit of {MOST_BYTES} bytes")));
    }
    let is_sound = |record: &Record<Puzzle>| {
        record.puzzle.as_ref().is_ok_and(|puzzle| clashing_cells(puzzle, &puzzle.clues).is_none())
    };
    let read = |index_order| -> Vec<_> {
        Reader::new(Cursor::new(bytes.clone()), ReadOptions { index_order, ..options.clone() }).collect()
    };
    let usual = read(None);
    let ordered = read(options.index_order);
    // A header that names another order is an error of its own.
    if usual.len() != ordered.len() {
        return Ok(ordered);
    }
    Ok(usual.into_iter().zip(ordered).map(|(usual, ordered)| if is_sound(&usual) { usual } else { ordered }).collect())
}

pub fn only(mut puzzles: Stream<Puzzle>) -> Result<Puzzle> {
    let Item { source, puzzle, note, .. } = puzzles.items.next().context("there is no puzzle")?;
    let puzzle = puzzle.map_err(|cause| anyhow!("{source}: {cause}"))?;
    if let Some(Item { source, puzzle, .. }) = puzzles.items.next() {
        bail!("{source}: {}", puzzle.err().unwrap_or("here is a second puzzle, but this command takes one".into()));
    }
    note.inspect(|note| messages::note(&format!("{source}: {note}")));
    Ok(puzzle)
}
