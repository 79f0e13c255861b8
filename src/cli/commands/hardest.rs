use std::io::{self, BufRead, IsTerminal};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde_json::json;

use crate::cli::args::{ItemOrderArgs, LimitArgs, OutputArgs, PuzzleArgs, SeedArgs};
use crate::cli::batch::{Batch, Entry};
use crate::cli::exit::Exit;
use crate::cli::messages::{self, Progress};
use crate::cli::puzzles::{Inputs, load_variant};
use crate::cli::text::table;
use crate::deadline::Deadline;
use crate::random::Random;
use crate::sudoku::Puzzle;
use crate::sudoku::engines::cover::{self, ItemOrder};
use crate::sudoku::formats::json::{PuzzleFields, write_line};
use crate::sudoku::generate::hardest::{Hunt, Specimen};
use crate::sudoku::generate::{Generator, Request, Symmetry};
use crate::sudoku::puzzle::symbols::Symbols;
use crate::words::thousands;

const DEFAULT_ITERATIONS: u64 = 10_000;
const OWN_STARTS: u64 = 200;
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

/// `None` if time ran out.
fn as_start(puzzle: Puzzle, order: &ItemOrder, deadline: Deadline) -> Result<Option<Specimen>, String> {
    order.check(&puzzle.rules)?;
    if deadline.has_passed() {
        return Ok(None);
    }
    let measure = cover::measure(&puzzle, order, cover::Budget::of_solutions(100_000), deadline);
    match (measure.solutions, measure.calls.zip(measure.tree)) {
        (1, Some((calls, tree))) => Ok(Some(Specimen { puzzle, calls, tree })),
        (..=1, None) => Ok(None),
        (count, whole) => Err(format!(
            "a start needs one solution, but this puzzle has {}{}",
            if whole.is_some() { "" } else { "at least " },
            thousands(count)
        )),
    }
}

fn enter(hunt: &mut Option<Hunt>, start: Specimen, order: &ItemOrder, seed: u64) {
    match hunt {
        Some(hunt) => hunt.add(start),
        None => *hunt = Some(Hunt::new(start, order.clone(), seed)),
    }
}

fn own_starts(args: &PuzzleArgs, order: &ItemOrder, seed: u64, deadline: Deadline) -> Result<Option<Hunt>> {
    messages::note("with no input, the search starts from random puzzles");
    let variant = load_variant(args.variant.as_deref().unwrap_or("classic"))?;
    let size = args.order.map(|order| usize::from(order).pow(2)).or(variant.size()).unwrap_or(9);
    let generator = Generator::new(
        variant.rules(size)?,
        Symbols::standard(size),
        Request { difficulty: None, symmetry: Symmetry::None, is_minimal: false, is_solved: false },
    );
    let mut hunt = None;
    for made in (0..OWN_STARTS).map_while(|job| generator.generate(&mut Random::new(seed, !job), deadline)) {
        as_start(made.puzzle, order, deadline)
            .map_err(anyhow::Error::msg)?
            .into_iter()
            .for_each(|start| enter(&mut hunt, start, order, seed));
    }
    Ok(hunt)
}

fn read_starts(args: &Args, batch: &mut Batch, seed: u64, deadline: Deadline<'static>) -> Result<Option<Hunt>> {
    let (mut hunt, order) = (None::<Hunt>, args.item_order.order());
    let inputs = Inputs::new(&args.puzzles, args.output.output.as_deref().as_slice())?;
    batch.run(
        inputs,
        args.limits.threads(),
        move |_, puzzle| as_start(puzzle, &order, deadline),
        |batch, source, outcome| match outcome {
            Ok(Ok(Some(start)))
                if hunt.as_ref().map(|hunt| &hunt.best).is_some_and(|first| {
                    first.puzzle.size() != start.puzzle.size()
                        || first.puzzle.rules.definition != start.puzzle.rules.definition
                }) =>
            {
                batch.add(source, Entry::unreadable("all starts must have the same size and rules".into()))
            }
            Ok(Err(cause)) => batch.add(source, Entry::unreadable(cause)),
            other => {
                other
                    .into_iter()
                    .flatten()
                    .flatten()
                    .for_each(|start| enter(&mut hunt, start, &args.item_order.order(), seed));
                Ok(())
            }
        },
    )?;
    Ok(hunt)
}

pub fn run(args: Args) -> Result<Exit> {
    let mut batch = Batch::writing_to(args.output.output.as_deref())?;
    let (order, deadline) = (args.item_order.order(), Deadline::after(args.limits.time_limit));
    let seed = args.seed.seed.unwrap_or_else(|| args.seed.draw());
    let has_no_input =
        args.puzzles.inputs.is_empty() && (io::stdin().is_terminal() || io::stdin().lock().fill_buf()?.is_empty());
    let hunt = if has_no_input {
        own_starts(&args.puzzles, &order, seed, deadline)?
    } else {
        read_starts(&args, &mut batch, seed, deadline)?
    };
    let iterations = args.iterations.or(args.limits.time_limit.is_none().then_some(DEFAULT_ITERATIONS));
    let Some(mut hunt) = hunt else {
        messages::error(if deadline.has_passed() {
            "the time limit was reached before any start was measured"
        } else {
            "there is no puzzle to start from"
        });
        return Ok(if deadline.has_passed() { Exit::Unfinished } else { Exit::BadInput });
    };
    // A second Ctrl-C ends the program at once.
    let interrupt = || {
        if INTERRUPTED.set(Instant::now()).is_err() {
            std::process::exit(130)
        }
    };
    ctrlc::set_handler(interrupt).context("can't listen for Ctrl-C")?;

    let (progress, most) = (Progress::new(iterations), iterations.unwrap_or(u64::MAX));
    let deadline = deadline.or_at(&INTERRUPTED);
    while hunt.iterations < most && !deadline.has_passed() {
        hunt.round(most - hunt.iterations, args.limits.threads(), deadline);
        progress.update(hunt.iterations, || format!("best: {} calls", thousands(hunt.best.calls)));
    }
    drop(progress);

    let closing = Deadline::after(deadline.has_passed().then_some(CLOSING_TIME));
    let Specimen { puzzle, calls, tree } = &hunt.best;
    let figures = [
        ("calls", Some(*calls)),
        ("tree", Some(*tree)),
        ("median_calls", hunt.median_over_shuffles(closing)),
        ("clues", Some(puzzle.clues.filled().count() as u64)),
        ("iterations", Some(hunt.iterations)),
    ];
    let text = if args.format == Format::Json {
        let mut record = json!(PuzzleFields::new(&format!("seed {seed}"), puzzle));
        figures.iter().for_each(|(name, figure)| record[name] = json!(figure));
        write_line(&record)
    } else {
        let rows = figures.map(|(name, figure)| {
            vec![
                format!("# {}", name.replace("median_calls", "median of 100 shuffles")),
                figure.map_or("-".into(), thousands),
            ]
        });
        format!("{}\n{}", puzzle.line(&puzzle.clues), table(&rows, &[0]))
    };
    let is_unfinished = INTERRUPTED.get().is_some() || iterations.is_some_and(|asked| hunt.iterations < asked);
    batch.add("", Entry { text, exit: if is_unfinished { Exit::Unfinished } else { Exit::Done }, remark: None })?;
    batch.finish_anyway()
}
