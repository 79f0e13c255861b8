use std::ffi::OsString;
use std::time::Duration;

use anyhow::Result;

use super::effort::EffortArgs;
use super::{GoalArg, board_for, boards, solver};
use crate::cli::args::{OutputArgs, SeedArgs, ThreadArgs, seconds};
use crate::cli::batch::{Batch, Entry};
use crate::cli::exit::Exit;
use crate::cli::input::{Item, Stream};
use crate::cli::messages;
use crate::cli::views::evaluation as view;
use crate::cli::views::facts::run_facts;
use crate::fifteen::board::{Goal, Shape};
use crate::fifteen::dataset::random_board;
use crate::fifteen::evaluation::{FAMILIES, Tally, Trial, settings_of};
use crate::fifteen::notation;
use crate::fifteen::pattern_db::Kind;
use crate::fifteen::solver::{Guide, Settings, Solver};

#[derive(clap::Args)]
pub struct Args {
    /// A file, `-` for standard input (the default), or a board typed in place
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,
    /// Use so many random boards in place of any input
    #[arg(long, value_name = "N", conflicts_with_all = ["inputs", "goal"], value_parser = clap::value_parser!(u64).range(1..))]
    boards: Option<u64>,
    /// The heuristics to compare [default: all]
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = FAMILIES)]
    only: Vec<String>,
    /// Where the blank ends
    #[arg(long, value_enum, default_value = "last")]
    goal: GoalArg,
    /// The time that each heuristic gets for each board
    #[arg(long, value_name = "SECS", default_value = "1", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Duration,
    /// How to print the comparison
    #[arg(long, value_enum, default_value = "table")]
    format: Format,
    #[command(flatten)]
    seed: SeedArgs,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    effort: EffortArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Table,
    Json,
    Html,
}

fn random_boards(count: u64, seed: u64) -> Stream<notation::Entry> {
    let item = move |index: u64| Item {
        source: format!("board {}", index + 1),
        puzzle: Ok(notation::Entry { board: random_board(seed, index), cost: None, moves: None, goal: None }),
        note: None,
        id: None,
        bytes_read: index + 1,
    };
    Stream { items: Box::new((0..count).map(item)), total_bytes: Some(count) }
}

/// The true cost comes from the exact solver, whatever a file says.
fn trials(entry: &notation::Entry, exact: &Solver, solvers: &[Solver]) -> Result<Vec<Trial>> {
    let goal = exact.settings.goal;
    let board = board_for(entry, goal)?;
    let Some(cost) = exact.solve(board, &mut |_, _| {})?.length() else {
        anyhow::bail!("this board can't be solved with the blank {}; see --goal", goal.name());
    };
    solvers.iter().map(|solver| Ok(Trial::run(solver, board, cost)?)).collect()
}

pub fn run(args: Args) -> Result<Exit> {
    let (goal, threads, output) = (Goal::from(args.goal), args.threads.count(), args.output.output.as_deref());
    let mut batch = Batch::writing_to(output)?;
    let network = args.effort.load_network()?;
    let seed = args.boards.map(|_| args.seed.seed.unwrap_or_else(|| args.seed.draw()));
    let stream = match args.boards.zip(seed) {
        Some((count, seed)) => random_boards(count, seed),
        None => boards(&args.inputs, Some(Shape::FIFTEEN))?,
    };
    let (mut tallies, mut solvers) = (Vec::new(), Vec::new());
    for family in
        FAMILIES.into_iter().filter(|family| args.only.is_empty() || args.only.iter().any(|name| name == family))
    {
        for (name, guide, effort) in settings_of(family, &network, args.effort.for_network()) {
            // Tables are built with every thread, but each search is timed on one.
            let with = |threads| {
                solver(Settings { guide: guide.clone(), effort, goal, threads, time_limit: Some(args.time_limit) })
            };
            with(threads)?.tables(Shape::FIFTEEN)?;
            solvers.push(with(1)?);
            tallies.push(Tally { name, family, ..Tally::default() });
        }
    }
    let guide = Guide::Tables { partition: None, kind: Kind::Add, with_mirror: true };
    let exact = solver(Settings { guide, effort: None, goal, threads: 1, time_limit: None })?;
    let work = move |_: &str, entry| trials(&entry, &exact, &solvers);
    batch.run(stream, threads, work, |batch, source, outcome| {
        match outcome {
            Ok(Ok(trials)) => tallies.iter_mut().zip(&trials).for_each(|(tally, trial)| tally.add(trial)),
            Ok(Err(cause)) => batch.add(source, Entry::unreadable(cause))?,
            Err(_) => {}
        }
        Ok(())
    })?;
    if tallies[0].boards == 0 {
        messages::error("there is no board to evaluate");
        return Ok(Exit::BadInput);
    }
    batch.output.print(match args.format {
        Format::Table => view::text(&tallies),
        Format::Json => view::json(&tallies),
        Format::Html => view::page(&tallies, &run_facts(&args.inputs, Some(args.time_limit), threads, seed)),
    })?;
    batch.finish()
}
