use std::time::Duration;

use anyhow::{Result, ensure};

use crate::cli::args::{LimitArgs, OutputArgs, PuzzleArgs};
use crate::cli::batch::{Batch, Entry, invalid_json};
use crate::cli::exit::Exit;
use crate::cli::objective::ObjectiveArgs;
use crate::cli::writer::{Answer, BookArgs, Format, Writer};
use crate::setting::editing;
use crate::sudoku::{Puzzle, Solver, Verdict, VerdictKind};
use crate::work::deadline::Deadline;

#[derive(clap::Args)]
pub struct Args {
    /// The format to write
    #[arg(long, value_enum)]
    format: Format,
    /// Put the solution into each link, so that SudokuPad can check the player's grid
    #[arg(long)]
    with_solution: bool,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    objective: ObjectiveArgs,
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

/// A puzzle, with what was found out about it for the format.
struct Prepared {
    puzzle: Puzzle,
    answer: Option<Answer>,
    flaw: Entry,
}

fn graded(puzzle: Puzzle, time_limit: Option<Duration>) -> Prepared {
    let (entry, verdict) = editing::entry(puzzle, Deadline::after(time_limit));
    let flaw = flaw(&entry.grade, verdict);
    Prepared { puzzle: entry.puzzle, answer: Some(Answer { grade: entry.grade, solution: entry.solution }), flaw }
}

fn solved(puzzle: Puzzle, time_limit: Option<Duration>) -> Prepared {
    let report = time_limit.into_iter().fold(Solver::new(), Solver::time_limit).solve(&puzzle);
    let (exit, cause) = match report.verdict() {
        Ok(Verdict::Unique(grid)) => {
            let answer = Answer { grade: editing::UNGRADED.into(), solution: Some(grid.clone()) };
            return Prepared { puzzle, answer: Some(answer), flaw: Entry::default() };
        }
        Ok(Verdict::Multiple(..)) => (Exit::Negative, "it has several solutions"),
        Ok(Verdict::Unsolvable) => (Exit::Negative, "it is unsolvable"),
        Ok(Verdict::Undecided { .. }) => (Exit::Unfinished, "it is undecided"),
        Err(_) => (Exit::Disagreement, "the engines disagree"),
    };
    let remark = Some(format!("{cause}, so it is written with no solution"));
    Prepared { puzzle, answer: None, flaw: Entry { exit, remark, ..Entry::default() } }
}

pub fn run(args: Args) -> Result<Exit> {
    let Args { format, with_solution, .. } = args;
    ensure!(!with_solution || format.is_fpuzzles(), "--with-solution goes with --format link or fpuzzles");
    let mut writer = Writer::new(format, &args.book, &args.output)?;
    let (mut batch, inputs) = Batch::open(&args.puzzles, &args.output)?;
    let time_limit = args.limits.time_limit;
    let work = move |_: &str, puzzle: Puzzle| match format {
        Format::Pdf => graded(puzzle, time_limit),
        _ if with_solution => solved(puzzle, time_limit),
        _ => Prepared { puzzle, answer: None, flaw: Entry::default() },
    };
    let threads = if format == Format::Pdf || with_solution { args.limits.threads() } else { 1 };
    let mut has_written = false;
    batch.run(inputs.aiming(args.objective.aim()?), threads, work, |batch, source, outcome| {
        let Prepared { puzzle, answer, flaw } = match outcome {
            Ok(prepared) => prepared,
            Err(cause) => return batch.output.print(stand_in(format, source, cause)),
        };
        match writer.add(&mut batch.output, source, puzzle, answer) {
            Ok(()) => {
                has_written = true;
                batch.add(source, flaw)
            }
            Err(error) => {
                let refusal = error.downcast::<crate::Error>()?.to_string();
                batch.add(source, Entry { text: stand_in(format, source, &refusal), ..Entry::unreadable(refusal) })
            }
        }
    })?;
    if !has_written {
        // An output file stays as it was.
        batch.output.flush()?;
        return Ok(batch.exit());
    }
    writer.finish(&mut batch.output)?;
    batch.finish()
}

/// What takes the place of a puzzle that can't be read or written.
fn stand_in(format: Format, source: &str, cause: &str) -> String {
    match format {
        Format::Line | Format::Canonical => "invalid\n".into(),
        Format::Json => invalid_json(source, cause),
        _ => String::new(),
    }
}
