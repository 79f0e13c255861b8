use std::io::{self, BufRead, IsTerminal};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::generate::report;
use crate::cli::args::{ItemOrderArgs, LimitArgs, OutputArgs, PuzzleArgs, SeedArgs};
use crate::cli::batch::{Batch, Entry};
use crate::cli::exit::Exit;
use crate::cli::messages::{self, Progress};
use crate::cli::objective::Aim;
use crate::cli::puzzles::{Inputs, read_options};
use crate::cli::text::table;
use crate::formats::json::{PuzzleFields, write_line};
use crate::formats::line;
use crate::setting::generate::Failure;
use crate::setting::generate::hardest::{Hunt, Specimen, Starts};
use crate::sudoku::{Puzzle, Variant};
use crate::text::words::thousands;
use crate::work::deadline::Deadline;

const DEFAULT_ITERATIONS: u64 = 10_000;
/// For the figures on the best puzzle, once the search has been cut short.
const CLOSING_TIME: Duration = Duration::from_secs(2);

static INTERRUPTED: OnceLock<Instant> = OnceLock::new();

#[derive(clap::Args)]
pub struct Args {
    /// Puzzles to measure [default: 10000, or as many as --time-limit allows for the whole search]
    #[arg(long, value_name = "N")]
    iterations: Option<u64>,
    #[command(flatten)]
    item_order: ItemOrderArgs,
    /// How to print the result
    #[arg(long, value_enum, default_value = "table")]
    format: Format,
    #[command(flatten)]
    seed: SeedArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    puzzles: PuzzleArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Table,
    Json,
}

fn add_random_starts(args: &Args, starts: &mut Starts, deadline: Deadline) -> Result<Result<(), Failure>> {
    messages::note("with no input, the search starts from random puzzles");
    let options = read_options(&args.puzzles)?;
    let variant = options.variant.unwrap_or_else(Variant::classic);
    let size = args.puzzles.order.map(|order| usize::from(order).pow(2)).or(variant.size()).unwrap_or(9);
    let rules = Arc::new(variant.rules(size)?.with_markings(&options.markings).map_err(|refusal| refusal.cause)?);
    args.item_order.under(&rules)?;
    let generator = Starts::generator(rules)?;
    Ok(messages::while_busy("making the first puzzles", || starts.add_random(&generator, deadline)))
}

fn read_starts(args: &Args, batch: &mut Batch, starts: &mut Starts, deadline: Deadline<'static>) -> Result<()> {
    let inputs = Inputs::new(&args.puzzles)?;
    let item_order = args.item_order.clone();
    let measure = move |_: &str, puzzle: Puzzle| {
        let order = item_order.under(&puzzle.rules)?;
        anyhow::Ok(Specimen::measure(puzzle, &order, deadline)?)
    };
    batch.run(inputs.aiming(Aim::Unused), args.limits.threads(), measure, |batch, source, outcome| {
        let added = match outcome {
            Ok(Ok(Some(start))) => starts.add(start).map_err(anyhow::Error::from),
            Ok(Err(error)) => Err(error),
            Ok(Ok(None)) | Err(_) => Ok(()),
        };
        added.or_else(|error| batch.add(source, Entry::unreadable(format!("{error:#}"))))
    })
}

pub fn run(args: Args) -> Result<Exit> {
    let mut batch = Batch::writing_to(args.output.output.as_deref())?;
    let deadline = Deadline::after(args.limits.time_limit);
    let seed = args.seed.seed.unwrap_or_else(SeedArgs::draw);
    let mut starts = Starts::new(args.item_order.order(), seed);
    let has_no_input =
        args.puzzles.inputs.is_empty() && (io::stdin().is_terminal() || io::stdin().lock().fill_buf()?.is_empty());
    if !has_no_input {
        read_starts(&args, &mut batch, &mut starts, deadline)?;
    } else if let Err(failure) = add_random_starts(&args, &mut starts, deadline)? {
        return Ok(report("before the search", &failure));
    }
    let Some(mut hunt) = starts.into_hunt() else {
        ensure!(deadline.has_passed(), "there is no puzzle to start from");
        messages::error("the time limit was reached before any start was measured");
        return Ok(Exit::Unfinished);
    };

    listen_for_ctrl_c()?;
    let deadline = deadline.or_at(&INTERRUPTED);
    let iterations = args.iterations.or(args.limits.time_limit.is_none().then_some(DEFAULT_ITERATIONS));
    let progress = Progress::new(iterations);
    let most = iterations.unwrap_or(u64::MAX);
    while hunt.iterations < most && !deadline.has_passed() {
        hunt.round(most - hunt.iterations, args.limits.threads(), deadline);
        progress.update(hunt.iterations, || format!("best: {} calls", thousands(hunt.best.calls)));
    }
    let closing = Deadline::after(deadline.remaining().map(|left| left + CLOSING_TIME));
    if let Err(failure) = hunt.verify_best(closing) {
        return Ok(report("after the search", &failure));
    }
    let text = describe(&hunt, seed, args.format, closing);
    drop(progress);
    let is_unfinished = INTERRUPTED.get().is_some() || iterations.is_some_and(|asked| hunt.iterations < asked);
    batch.add("", Entry { text, exit: if is_unfinished { Exit::Unfinished } else { Exit::Done }, remark: None })?;
    batch.finish_anyway()
}

/// A second Ctrl-C ends the program at once.
fn listen_for_ctrl_c() -> Result<()> {
    let interrupt = || {
        if INTERRUPTED.set(Instant::now()).is_err() {
            std::process::exit(130)
        }
    };
    ctrlc::set_handler(interrupt).context("can't listen for Ctrl-C")
}

fn describe(hunt: &Hunt, seed: u64, format: Format, deadline: Deadline) -> String {
    let Specimen { puzzle, calls, tree } = &hunt.best;
    let figures = [
        ("calls", Some(*calls)),
        ("tree", Some(*tree)),
        ("median_calls", hunt.median_over_shuffles(deadline)),
        ("clues", Some(puzzle.clues.filled().count() as u64)),
        ("iterations", Some(hunt.iterations)),
    ];
    if format == Format::Json {
        let mut record = json!(PuzzleFields::new(&format!("seed {seed}"), puzzle));
        for (name, figure) in figures.iter() {
            record[name] = json!(figure);
        }
        return write_line(&record);
    }
    let rows = figures.map(|(name, figure)| {
        let label = name.replace("median_calls", "median of 100 shuffles");
        vec![format!("# {label}"), figure.map_or("-".into(), thousands)]
    });
    line::write(puzzle) + &table(&rows, &[0])
}
