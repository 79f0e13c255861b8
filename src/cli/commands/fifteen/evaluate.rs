use std::ffi::OsString;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde_json::json;

use super::effort::EffortArgs;
use super::{GoalArgs, board_for, boards, solver};
use crate::Error;
use crate::cli::args::{OutputArgs, SeedArgs, ThreadArgs, seconds};
use crate::cli::batch::{Batch, Entry};
use crate::cli::exit::Exit;
use crate::cli::input::{Item, Stream};
use crate::cli::messages;
use crate::cli::text::{plain, with_flags};
use crate::cli::views::evaluation as view;
use crate::cli::views::facts::{inputs_in_words, run_facts};
use crate::fifteen::board::{Board, Shape};
use crate::fifteen::evaluation::{Contender, FAMILIES, Tally, Trial, settings_of, test_board, trials};
use crate::fifteen::learned::Network;
use crate::fifteen::notation;
use crate::fifteen::solver::{Guide, Settings, Solver};
use crate::formats::table::write_row;

#[derive(clap::Args)]
pub struct Args {
    /// A file, `-` for standard input (the default), or a board typed in place
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,
    /// Use so many random boards in place of any input
    #[arg(long, value_name = "N", conflicts_with = "inputs", value_parser = clap::value_parser!(u64).range(1..))]
    boards: Option<u64>,
    /// The heuristics to compare [default: all that suit the boards]
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = FAMILIES)]
    only: Vec<String>,
    #[command(flatten)]
    goal: GoalArgs,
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

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Table,
    Json,
    /// A row for each board and heuristic
    Csv,
    Html,
}

const CSV_HEADER: &str = "source,board,heuristic,cost,basis,estimate,length,excess,lower_bound,nodes,seconds,bytes\n";

fn random_boards(goal: Board, count: u64, seed: u64) -> Stream<notation::Entry> {
    let item = move |index: u64| Item {
        source: format!("board {}", index + 1),
        puzzle: Ok(test_board(goal, seed, index).into()),
        note: None,
        id: None,
        bytes_read: index + 1,
    };
    Stream { items: Box::new((0..count).map(item)), total_bytes: Some(count) }
}

/// The first board's shape is that of all.
fn with_shape(mut stream: Stream<notation::Entry>) -> (Stream<notation::Entry>, Option<Shape>) {
    let mut read = Vec::new();
    let mut shape = None;
    while let Some(item) = shape.is_none().then(|| stream.items.next()).flatten() {
        shape = item.puzzle.as_ref().ok().map(|entry| entry.board.shape);
        read.push(item);
    }
    (Stream { items: Box::new(read.into_iter().chain(stream.items)), ..stream }, shape)
}

fn csv_row(source: &str, board: Board, trial: &Trial) -> String {
    let record = json!(trial);
    let field = |name: &str| match name {
        "source" => source.into(),
        "board" => board.to_string(),
        "estimate" => format!("{:.2}", trial.estimate),
        "seconds" => format!("{:.6}", trial.seconds),
        _ => plain(&record[name]),
    };
    write_row(CSV_HEADER.trim_end().split(',').map(field))
}

pub fn run(args: Args) -> Result<Exit> {
    let (goal, sizes) = args.goal.read()?;
    let threads = args.threads.count();
    let output = args.output.output.as_deref();
    let mut batch = Batch::writing_to(output)?;
    let networks = args.effort.networks()?;
    if args.effort.names_networks() && !args.only.is_empty() && args.only.iter().all(|name| name != "learned") {
        messages::note("--network has no effect, since --only leaves out `learned`");
    }
    let seed = args.boards.map(|_| args.seed.seed.unwrap_or_else(SeedArgs::draw));
    let own_shape = networks.iter().find_map(|(_, network)| Some(network.as_ref()?.shape));
    let usual = sizes.asked.or(sizes.likely).or(own_shape).unwrap_or(Shape::FIFTEEN);
    let (stream, shape) = with_shape(match args.boards.zip(seed) {
        Some((count, seed)) => random_boards(goal.frame(usual)?.goal, count, seed),
        None => boards(&args.inputs, sizes)?,
    });
    let mut tallies = Vec::new();
    let mut solvers = Vec::new();
    for family in
        FAMILIES.into_iter().filter(|family| args.only.is_empty() || args.only.iter().any(|name| name == family))
    {
        let Some(shape) = shape else { break };
        let lacks_network = || networks.iter().any(|(_, own)| own.is_none()) && Network::built_in(shape).is_none();
        let is_asked_for = family == "learned" && (!args.only.is_empty() || args.effort.names_networks());
        ensure!(
            !(is_asked_for && lacks_network()),
            "there is no built-in network for {shape} boards; train one, and give it with --network"
        );
        let settings = settings_of(family, shape, &networks, args.effort.for_network());
        ensure!(args.only.is_empty() || !settings.is_empty(), "{family} is not for {shape} boards");
        for (name, guide, effort) in settings {
            // Tables are built with every thread, but each search is timed on one.
            let with = |threads| solver(Settings { effort, ..Settings::exact(guide.clone(), goal, threads) });
            with(threads)?.tables(shape)?;
            let timed = with(1)?;
            // Refuses a network for another shape before any board is solved.
            timed.heuristic_bytes(shape)?;
            solvers.push((name.clone(), timed));
            tallies.push(Tally { name, family, effort, ..Tally::default() });
        }
    }
    let exact = solver(Settings::exact(Guide::tables(None), goal, 1))?;
    let time_limit = Some(args.time_limit);
    let work = move |_: &str, entry: notation::Entry| {
        let board = board_for(&entry, goal).map_err(Entry::unreadable)?;
        if let Some(first) = shape.filter(|&first| first != board.shape) {
            return Err(Entry::unreadable(format!("this board is {}, but the first is {first}", board.shape)));
        }
        let contenders: Vec<_> =
            solvers.iter().map(|(name, solver): &(String, Solver)| Contender { name, solver, time_limit }).collect();
        match trials(&contenders, &exact, board, entry.cost.map(|cost| cost as usize), None) {
            Ok(trials) => Ok((board, trials)),
            Err(Error::Undecided { reason }) => {
                Err(Entry { exit: Exit::Unfinished, remark: Some(reason), ..Entry::default() })
            }
            Err(Error::Invalid(fault)) => Err(Entry::unreadable(with_flags(&fault))),
            Err(error) => Err(Entry::unreadable(error)),
        }
    };
    batch.run(stream, threads, work, |batch, source, outcome| match outcome {
        Ok(Ok((board, trials))) => {
            if args.format == Format::Csv {
                batch.output.print(if tallies[0].boards == 0 { CSV_HEADER } else { "" })?;
                for trial in trials.iter() {
                    batch.output.print(csv_row(source, board, trial))?;
                }
            }
            for (tally, trial) in tallies.iter_mut().zip(&trials) {
                tally.add(trial);
            }
            Ok(())
        }
        Ok(Err(entry)) => batch.add(source, entry),
        Err(_) => Ok(()),
    })?;
    let Some(shape) = shape.filter(|_| tallies.first().is_some_and(|tally| tally.boards > 0)) else {
        messages::error("there is no board to evaluate");
        return Ok(if batch.exit() == Exit::Unfinished { Exit::Unfinished } else { Exit::BadInput });
    };
    batch.output.print(match args.format {
        Format::Table => view::text(&tallies, shape),
        Format::Json => view::json(&tallies, shape),
        Format::Csv => String::new(),
        Format::Html => {
            let input = if seed.is_some() { "random boards".into() } else { inputs_in_words(&args.inputs) };
            view::page(&tallies, shape, &run_facts(input, time_limit, threads, seed.map(|seed| seed.to_string())))
        }
    })?;
    batch.finish()
}
