use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::Error;
use crate::cli::args::{LimitArgs, MethodArgs, OutputArgs, PuzzleArgs, seconds};
use crate::cli::batch::{Batch, Entry};
use crate::cli::bug_report::save_model;
use crate::cli::exit::Exit;
use crate::cli::guard;
use crate::cli::input::{Item, Stream};
use crate::cli::messages::{Progress, while_busy};
use crate::cli::objective::ObjectiveArgs;
use crate::cli::output::Output;
use crate::cli::puzzles::Inputs;
use crate::cli::sheet::Sheet;
use crate::cli::views::optimum::{self as view, Format};
use crate::sudoku::{Engine, Optimum, Puzzle, Solver};
use crate::text::words::printable;
use crate::work::deadline::Deadline;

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
    /// Also write a proof that no grid is better, for `bincube check`
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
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
    let mut certificate_file = open_certificate(&args)?;
    let inputs = inputs.aiming(aim);
    let puzzles = if certificate_file.is_some() { only_puzzle_to_certify(inputs)? } else { inputs.into() };
    // With a certificate there is one puzzle, and its proof counts towards its limit.
    let prover = solver.clone();
    let deadline = prover.deadline();
    let work = move |source: &str, puzzle: Puzzle| optimise(source, &puzzle, &solver);
    batch.run(puzzles, args.limits.threads(), work, |batch, source, outcome| {
        let entry = match outcome {
            Ok(Ok(optimum)) => {
                let mut is_finished = optimum.is_finished();
                if let Some(file) = certificate_file.take() {
                    let certified = certify(&optimum, &prover, deadline, file)?;
                    // A certificate has been checked, so it stands in for the second engine.
                    is_finished = certified.exit == Exit::Done;
                    batch.add(source, certified)?;
                }
                if format == Format::Svg {
                    sheet.add([optimum.figure(source)])?;
                }
                let remark = optimum.reason().filter(|_| !format.has_reason());
                let remark = remark.map(|reason| format!("{}: {reason}", optimum.word()));
                Entry {
                    text: view::result(format, source, &optimum, colour),
                    exit: exit_for(&optimum, is_finished),
                    remark,
                }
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

fn open_certificate(args: &Args) -> Result<Option<Output>> {
    let Some(path) = args.certificate.as_deref() else { return Ok(None) };
    let printed = args.output.output.as_deref().unwrap_or(Path::new("-"));
    let is_apart = path != printed && guard::repeated_output([printed, path]).is_none();
    ensure!(is_apart, "{} would be written twice; -o and --certificate must name different files", path.display());
    Output::open(Some(path)).map(Some)
}

fn only_puzzle_to_certify(inputs: Inputs) -> Result<Stream<Puzzle>> {
    let (source, puzzle) = inputs.only_puzzle().context("--certificate")?;
    puzzle.rules.only_regions().context("--certificate")?;
    let item = Item { source, puzzle: Ok(puzzle), note: None, id: None, bytes_read: 0 };
    Ok(Stream { items: Box::new(std::iter::once(item)), total_bytes: None })
}

fn certify(optimum: &Optimum, solver: &Solver, deadline: Deadline, file: Output) -> Result<Entry> {
    match while_busy("proving the optimum", || solver.certify_optimum_within(optimum, deadline)) {
        Ok(json) => file.write_whole(|out| out.write_all(json.as_bytes())).map(|()| Entry::default()),
        Err(cause) => {
            let remark = Some(format!("no certificate was written: {cause}"));
            Ok(Entry { exit: Exit::Unfinished, remark, ..Entry::default() })
        }
    }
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

fn exit_for(optimum: &Optimum, is_finished: bool) -> Exit {
    match optimum.best() {
        _ if !is_finished => Exit::Unfinished,
        Some(_) => Exit::Done,
        None => Exit::Negative,
    }
}
