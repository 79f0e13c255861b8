use anyhow::Result;

use crate::cli::args::{LimitArgs, OutputArgs, PuzzleArgs};
use crate::cli::batch::{Batch, Entry, invalid_json};
use crate::cli::exit::Exit;
use crate::cli::writer::{Answer, BookArgs, Format, Writer};
use crate::deadline::Deadline;
use crate::sudoku::{Puzzle, VerdictKind, editing};

#[derive(clap::Args)]
pub struct Args {
    /// The format to write
    #[arg(long, value_enum)]
    format: Format,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    puzzles: PuzzleArgs,
    #[command(flatten)]
    book: BookArgs,
}

/// What a book's puzzle means for the run.
pub(super) fn flaw(grade: &str, verdict: VerdictKind) -> Entry {
    let exit = match verdict {
        VerdictKind::Unique => return Entry::default(),
        VerdictKind::Undecided => Exit::Unfinished,
        VerdictKind::Multiple | VerdictKind::Unsolvable => Exit::Negative,
    };
    Entry { exit, remark: Some(format!("{grade}: it is marked so in the book, and has no answer")), ..Entry::default() }
}

pub fn run(args: Args) -> Result<Exit> {
    let mut writer = Writer::new(args.format, &args.book, &args.output)?;
    let (mut batch, inputs) = Batch::open(&args.puzzles, &args.output)?;
    let (format, time_limit) = (args.format, args.limits.time_limit);
    let work = move |_: &str, puzzle: Puzzle| {
        ((format == Format::Pdf).then(|| editing::entry(puzzle.clone(), Deadline::after(time_limit))), puzzle)
    };
    batch.run(
        inputs,
        if format == Format::Pdf { args.limits.threads() } else { 1 },
        work,
        |batch, source, outcome| {
            let (answered, puzzle) = match (outcome, format) {
                (Ok(result), _) => result,
                (Err(_), Format::Line | Format::Canonical) => return batch.output.print("invalid\n"),
                (Err(cause), Format::Json) => return batch.output.print(invalid_json(source, cause)),
                (Err(_), _) => return Ok(()),
            };
            if let Some((entry, verdict)) = &answered {
                batch.add(source, flaw(&entry.grade, *verdict))?;
            }
            let answer = answered.map(|(entry, _)| Answer { grade: entry.grade, solution: entry.solution });
            writer.add(&mut batch.output, source, puzzle, answer)
        },
    )?;
    writer.finish(&mut batch.output)?;
    batch.finish()
}
