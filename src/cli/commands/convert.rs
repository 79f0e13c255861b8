use anyhow::Result;

use crate::cli::args::{LimitArgs, OutputArgs, PuzzleArgs};
use crate::cli::batch::{Batch, Entry, invalid_json};
use crate::cli::exit::Exit;
use crate::cli::writer::{Answer, BookArgs, Format, Writer};
use crate::deadline::Deadline;
use crate::sudoku::{Puzzle, Verdict, rate};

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

/// A book needs each puzzle's grade and answer.
fn answer(puzzle: &Puzzle, deadline: Deadline) -> (Answer, Exit) {
    let flawed = |grade: &str, exit| (Answer { grade: grade.into(), solution: None }, exit);
    match rate::verdict(puzzle, deadline) {
        // The rating knows no markings.
        Verdict::Unique(grid) if puzzle.has_markings() => {
            (Answer { grade: "with markings".into(), solution: Some(grid) }, Exit::Done)
        }
        Verdict::Unique(grid) => match rate::difficulty(puzzle, deadline) {
            Some(grade) => (Answer { grade: grade.name().into(), solution: Some(grid) }, Exit::Done),
            None => flawed("undecided", Exit::Unfinished),
        },
        Verdict::Multiple(..) => flawed("several solutions", Exit::Negative),
        Verdict::Unsolvable => flawed("no solution", Exit::Negative),
        Verdict::Undecided { .. } => flawed("undecided", Exit::Unfinished),
    }
}

pub fn run(args: Args) -> Result<Exit> {
    let mut writer = Writer::new(args.format, &args.book, &args.output)?;
    let (mut batch, inputs) = Batch::open(&args.puzzles, &args.output)?;
    let (format, time_limit) = (args.format, args.limits.time_limit);
    let work = move |_: &str, puzzle: Puzzle| {
        ((format == Format::Pdf).then(|| answer(&puzzle, Deadline::after(time_limit))), puzzle)
    };
    batch.run(
        inputs,
        if format == Format::Pdf { args.limits.threads() } else { 1 },
        work,
        |batch, source, outcome| {
            let (answered, puzzle) = match (outcome, format) {
                (Ok(result), _) => result,
                (Err(_), Format::Line) => return batch.output.print("invalid\n"),
                (Err(cause), Format::Json) => return batch.output.print(invalid_json(source, cause)),
                (Err(_), _) => return Ok(()),
            };
            if let Some((answer, exit)) = answered.as_ref().filter(|(_, exit)| *exit != Exit::Done) {
                batch.add(
                    source,
                    Entry {
                        exit: *exit,
                        remark: Some(format!("{}: it is marked so in the book, and has no answer", answer.grade)),
                        ..Entry::default()
                    },
                )?;
            }
            writer.add(&mut batch.output, source, puzzle, answered.map(|(answer, _)| answer))
        },
    )?;
    writer.finish(&mut batch.output)?;
    batch.finish()
}
