use anyhow::Result;

use crate::Error;
use crate::cli::args::{BackendArg, LimitArgs, OutputArgs, PuzzleArgs};
use crate::cli::batch::{Batch, Entry, invalid_json};
use crate::cli::bug_report::failed;
use crate::cli::exit::Exit;
use crate::cli::objective::Aim;
use crate::cli::views::{redundancy, repair as view};
use crate::sudoku::api::{NO_PLACE_FOR_MARKINGS, NO_PLACE_FOR_OBJECTIVE};
use crate::sudoku::{Puzzle, Solver, VerdictKind};

#[derive(clap::Args)]
pub struct Args {
    /// List the clues and markings that can go, so that the puzzle keeps its one solution
    #[arg(long)]
    redundant: bool,
    /// How to print the results
    #[arg(long, value_enum, default_value = "grid")]
    format: Format,
    /// The solver for the models
    #[arg(long, value_enum, default_value_t)]
    backend: BackendArg,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    puzzles: PuzzleArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Grid,
    Line,
    Json,
}

pub fn run(args: Args) -> Result<Exit> {
    let solver = Solver { time_limit: args.limits.time_limit, ..Solver::new() }.backend(args.backend.available()?);
    let (mut batch, inputs) = Batch::open(&args.puzzles, &args.output)?;
    let format = args.format;
    let colour = batch.output.has_colour;
    let work = move |source: &str, puzzle: Puzzle| {
        if format == Format::Line && puzzle.has_markings() {
            return Entry { text: "invalid\n".into(), ..Entry::unreadable(NO_PLACE_FOR_MARKINGS) };
        }
        let job = if args.redundant { trim } else { mend };
        let Entry { text, exit, remark } = match job(&solver, source, &puzzle, format, colour) {
            Ok(entry) => entry,
            Err(error) => return failed(error, &puzzle, &solver, (format == Format::Json).then_some(source)),
        };
        let remark = remark.filter(|_| format == Format::Line && exit != Exit::Done);
        let loss = (format == Format::Line && puzzle.objective().is_some()).then(|| NO_PLACE_FOR_OBJECTIVE.into());
        Entry {
            text,
            exit,
            remark: remark.into_iter().chain(loss).reduce(|first, second| format!("{first} Also, {second}")),
        }
    };
    batch.run(inputs.aiming(Aim::Unused), args.limits.threads(), work, |batch, source, outcome| {
        match (outcome, format) {
            (Ok(entry), _) => batch.add(source, entry),
            (Err(cause), Format::Json) => batch.output.print(invalid_json(source, cause)),
            (Err(_), Format::Line) => batch.output.print("invalid\n"),
            (Err(_), Format::Grid) => Ok(()),
        }
    })?;
    batch.finish()
}

fn mend(solver: &Solver, source: &str, puzzle: &Puzzle, format: Format, colour: bool) -> Result<Entry, Error> {
    let repair = solver.repair(puzzle)?;
    let exit = match repair.repaired_verdict {
        _ if repair.hopeless => Exit::Negative,
        Some(after) if repair.optimal && after != VerdictKind::Undecided => Exit::Done,
        _ => Exit::Unfinished,
    };
    let text = match format {
        Format::Grid => view::text(source, puzzle, &repair, colour),
        Format::Line => view::line(&repair),
        Format::Json => view::json(source, puzzle, &repair),
    };
    Ok(Entry { text, exit, remark: Some(view::summary(puzzle, &repair)) })
}

fn trim(solver: &Solver, source: &str, puzzle: &Puzzle, format: Format, colour: bool) -> Result<Entry, Error> {
    let found = solver.redundant(puzzle)?;
    let exit = match found.verdict {
        _ if !found.complete => Exit::Unfinished,
        VerdictKind::Unique => Exit::Done,
        _ => Exit::Negative,
    };
    let text = match format {
        Format::Grid => redundancy::text(source, puzzle, &found, colour),
        Format::Line => redundancy::line(&found),
        Format::Json => redundancy::json(source, puzzle, &found),
    };
    Ok(Entry { text, exit, remark: Some(redundancy::summary(&found)) })
}
