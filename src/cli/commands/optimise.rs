use std::time::Duration;

use anyhow::Result;

use crate::Error;
use crate::cli::args::{LimitArgs, MethodArgs, OutputArgs, PuzzleArgs, seconds};
use crate::cli::batch::{Batch, Entry};
use crate::cli::bug_report::save_model;
use crate::cli::exit::Exit;
use crate::cli::messages::Progress;
use crate::cli::objective::ObjectiveArgs;
use crate::cli::sheet::Sheet;
use crate::cli::views::optimum::{self as view, Format};
use crate::sudoku::{Engine, Optimum, Puzzle, Solver};
use crate::text::words::printable;

const NO_OBJECTIVE: &str = "this puzzle has no objective; give one with --maximise or --minimise, or as a line such as \
                            `maximise r1c1 + r2c2` below its grid";

#[derive(clap::Args)]
pub struct Args {
    /// The engines to run; with both, each checks the other
    #[arg(long, value_enum, default_value = "both")]
    engine: Engine,
    #[command(flatten)]
    method: MethodArgs,
    /// How long one engine may go on once the other has decided
    #[arg(long, value_name = "SECS", default_value = "10", value_parser = seconds, allow_negative_numbers = true)]
    grace: Duration,
    /// How to print the results
    #[arg(long, value_enum, default_value = "grid")]
    format: Format,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    objective: ObjectiveArgs,
    #[command(flatten)]
    puzzles: PuzzleArgs,
}

pub fn run(args: Args) -> Result<Exit> {
    let solver = args.method.solver(args.engine, &args.limits)?.grace(args.grace);
    let aim = args.objective.aim()?;
    let (mut batch, inputs) = Batch::open(&args.puzzles, &args.output)?;
    let format = args.format;
    let colour = batch.output.has_colour;
    let mut sheet = Sheet::default();
    let mut lead = format.header();
    let work = move |source: &str, puzzle: Puzzle| optimise(source, &puzzle, &solver);
    batch.run(inputs.aiming(aim), args.limits.threads(), work, |batch, source, outcome| {
        let entry = match outcome {
            Ok(Ok(optimum)) => {
                if format == Format::Svg {
                    sheet.add([optimum.figure(source)])?;
                }
                let remark = optimum.reason().filter(|_| !format.has_reason());
                let remark = remark.map(|reason| format!("{}: {reason}", optimum.word()));
                Entry { text: view::result(format, source, &optimum, colour), exit: exit_for(&optimum), remark }
            }
            Ok(Err(failure)) => {
                let word = if failure.exit == Exit::Disagreement { "disagreement" } else { "invalid" };
                let text = view::failure(format, source, word, failure.remark.as_deref().unwrap_or_default());
                Entry { text, ..failure }
            }
            Err(cause) => Entry { text: view::failure(format, source, "invalid", cause), ..Entry::default() },
        };
        if !entry.text.is_empty() {
            batch.output.print(std::mem::replace(&mut lead, format.between()))?;
        }
        batch.add(source, entry)
    })?;
    sheet.print(&mut batch.output)?;
    batch.finish()
}

/// On a terminal, it shows the gap closing.
fn optimise(source: &str, puzzle: &Puzzle, solver: &Solver) -> Result<Optimum, Entry> {
    if puzzle.objective().is_none() {
        return Err(Entry::unreadable(NO_OBJECTIVE));
    }
    let progress = Progress::new(None);
    let show = |gap| progress.update(0, || format!("{}: {}", printable(source), view::gap(gap)));
    solver.optimise_within(puzzle, solver.deadline(), &show).map_err(|error| match error {
        Error::Disagreement(_) => {
            let remark = format!("the engines disagree: {error}\n{}", save_model(puzzle, solver.method.formulation));
            Entry { exit: Exit::Disagreement, remark: Some(remark), ..Entry::default() }
        }
        _ => Entry::unreadable(error),
    })
}

fn exit_for(optimum: &Optimum) -> Exit {
    match optimum.best() {
        _ if !optimum.is_finished() => Exit::Unfinished,
        Some(_) => Exit::Done,
        None => Exit::Negative,
    }
}
