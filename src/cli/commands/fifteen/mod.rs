//! `bincube fifteen`, and the flags that its commands share.

mod dataset;
mod effort;
mod evaluate;
mod max_vs_add;
mod pdb;
mod solve;
mod train;

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;

use crate::cli::exit::Exit;
use crate::cli::guard::{self, Role};
use crate::cli::input::{Sources, Stream};
use crate::cli::messages::{self, Progress};
use crate::cli::text::with_flags;
use crate::fifteen::board::{Board, Goal, Shape};
use crate::fifteen::notation::{Entry, Reader, looks_like_board};
use crate::fifteen::pattern_db::{Cache, Kind, Listener, Partition, Spec};
use crate::fifteen::solver::{Guide, Settings, Solver};
use crate::words::counted;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Solve boards in the fewest moves, or nearly so with a learned heuristic
    Solve(solve::Args),
    /// Build, list or verify pattern databases
    Pdb(pdb::Args),
    /// Compare the maximum of pattern databases with their sum
    MaxVsAdd(max_vs_add::Args),
    /// Write, check or summarise random boards with their optimal costs
    Dataset(dataset::Args),
    /// Train a network on a dataset, as a heuristic
    Train(train::Args),
    /// Put the heuristics side by side on the same boards
    Evaluate(evaluate::Args),
}

pub fn run(command: Command) -> Result<Exit> {
    match command {
        Command::Solve(args) => solve::run(args),
        Command::Pdb(args) => pdb::run(args),
        Command::MaxVsAdd(args) => max_vs_add::run(args),
        Command::Dataset(args) => dataset::run(args),
        Command::Train(args) => train::run(args),
        Command::Evaluate(args) => evaluate::run(args),
    }
}

#[derive(clap::Args)]
struct TableArgs {
    /// 6-6-3, 5-5-5, 7-8, or groups such as 1,2,3,6,7/4,5,8,9,12/10,11,13,14,15 [default: 7-8 once it is built, else 6-6-3]
    #[arg(long)]
    partition: Option<Partition>,
    /// Add tables that count a group's own moves, or take the greatest of tables that count every move
    #[arg(long, value_enum, default_value = "add")]
    combine: Combine,
    /// Where the blank ends
    #[arg(long, value_enum, default_value = "last")]
    goal: GoalArg,
    /// The board's shape, up to 16 cells [default: 3x3 or 4x4, by the number of tiles]
    #[arg(long, value_name = "ROWSxCOLUMNS")]
    size: Option<Shape>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Combine {
    Add,
    Max,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum GoalArg {
    Last,
    First,
}

impl From<GoalArg> for Goal {
    fn from(goal: GoalArg) -> Self {
        if goal == GoalArg::Last { Self::Last } else { Self::First }
    }
}

impl TableArgs {
    fn goal(&self) -> Goal {
        self.goal.into()
    }

    fn kind(&self) -> Kind {
        if self.combine == Combine::Add { Kind::Add } else { Kind::Max }
    }

    fn guide(&self) -> Guide {
        Guide::Tables { partition: self.partition.clone(), kind: self.kind(), with_mirror: true }
    }

    /// The shape that the flags speak of, before any board is read.
    fn shape(&self) -> Shape {
        self.size.or(self.partition.as_ref().map(Partition::usual_shape)).unwrap_or(Shape::FIFTEEN)
    }
}

#[derive(Default)]
struct Screen {
    notes_given: Mutex<HashSet<String>>,
}

impl Listener for Screen {
    fn note(&self, text: &str) {
        if self.notes_given.lock().unwrap_or_else(PoisonError::into_inner).insert(text.into()) {
            messages::note(text);
        }
    }

    fn building(&self, spec: Spec) -> Box<dyn Fn(f64)> {
        let progress = Progress::new(Some(1000));
        Box::new(move |share| {
            progress.update((1000.0 * share) as u64, || {
                format!("building a table for {}", counted(spec.group.len() as u64, "tile"))
            })
        })
    }
}

fn solver(settings: Settings) -> Result<Solver> {
    let cache = Cache::from_environment();
    cache
        .list()
        .into_iter()
        .filter_map(|spec| cache.path(spec))
        .try_for_each(|table| guard::claim(&table, Role::Input))?;
    Ok(Solver::new(settings, cache, Arc::new(Screen::default())))
}

fn board_for(entry: &Entry, goal: Goal) -> Result<Board> {
    entry.board_for(goal).map_err(|fault| anyhow::anyhow!(with_flags(&fault)))
}

fn boards(arguments: &[OsString], size: Option<Shape>) -> Result<Stream<Entry>> {
    // A board that is typed without quotes comes as one argument for each tile.
    let tiles: Option<Vec<&str>> = arguments
        .iter()
        .map(|argument| argument.to_str().filter(|tile| tile.len() <= 3 && !Path::new(tile).is_file()))
        .collect();
    let joined = tiles.filter(|tiles| tiles.len() >= 4).map(|tiles| [OsString::from(tiles.join(" "))]);
    let sources = Sources::new(joined.as_ref().map_or(arguments, |joined| joined), looks_like_board)?;
    Ok(sources.read_with(move |input| Reader::new(input, size)))
}
