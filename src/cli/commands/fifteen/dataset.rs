use std::ffi::OsString;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use super::{boards, solver};
use crate::cli::args::{OutputArgs, SeedArgs, ThreadArgs};
use crate::cli::batch::{Batch, Entry};
use crate::cli::destination::Destination;
use crate::cli::exit::Exit;
use crate::cli::guard::{self, Role};
use crate::cli::messages::{self, Progress};
use crate::cli::output::Output;
use crate::cli::views::costs::histogram;
use crate::fifteen::Goal;
use crate::fifteen::board::Shape;
use crate::fifteen::dataset::{self, BOARDS_BY_COST, Recipe, ResumeError, Resumed, Shard};
use crate::fifteen::notation::{self, Sizes};
use crate::fifteen::pattern_db::Partition;
use crate::fifteen::solver::{Guide, Settings, Solver};
use crate::text::words::{counted, thousands};
use crate::work::pipeline::{self, Event};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("task").required(true))]
pub struct Args {
    /// Write this many boards, in all shards together. With -o, an interrupted run resumes
    #[arg(long, value_name = "N", group = "task")]
    count: Option<u64>,
    /// Write only the I-th of N consecutive parts
    #[arg(long, value_name = "I/N", requires = "count", requires = "seed")]
    shard: Option<Shard>,
    /// Add a column with an optimal solution, so that training can use every board along it
    #[arg(long, requires = "count")]
    moves: bool,
    /// Make each board by a random walk of up to N moves from the goal, to get easier ones
    #[arg(long, value_name = "N", requires = "count", value_parser = clap::value_parser!(u16).range(1..))]
    walk: Option<u16>,
    /// Solve a file's boards again, and list the rows whose cost or moves are wrong
    #[arg(long, value_name = "FILE", group = "task")]
    check: Option<OsString>,
    /// Draw a file's costs beside the exact distribution
    #[arg(long, value_name = "FILE", group = "task")]
    summary: Option<OsString>,
    /// The tables to solve with [default: 7-8 once it is built, else 6-6-3]
    #[arg(long)]
    partition: Option<Partition>,
    #[command(flatten)]
    seed: SeedArgs,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    output: OutputArgs,
}

const NO_COST: &str = "this row has no cost";

pub fn run(args: Args) -> Result<Exit> {
    let solver = solver(Settings::exact(Guide::tables(args.partition.clone()), Goal::Last, args.threads.count()))?;
    let output = args.output.output.as_deref();
    match (&args.check, &args.summary) {
        (Some(file), _) => check(file, solver, output),
        (_, Some(file)) => summarise(file, output),
        _ => write(&args, solver),
    }
}

fn write(args: &Args, solver: Solver) -> Result<Exit> {
    solver.specs(Shape::FIFTEEN)?;
    let indices = args.shard.unwrap_or(Shard::WHOLE).indices(args.count.unwrap_or(0));
    let path =
        args.output.output.as_deref().filter(|&path| matches!(Destination::of(Some(path)), Ok(Destination::File(_))));
    // A drawn seed is kept beside the file until it is finished, so that the same command resumes.
    let seed_file = path.map(|path| {
        let mut name = path.as_os_str().to_owned();
        name.push(".bincube-seed");
        PathBuf::from(name)
    });
    let kept_seed = seed_file.as_ref().and_then(|file| fs::read_to_string(file).ok()?.trim().parse().ok());
    let seed = args.seed.seed.or(kept_seed).unwrap_or_else(SeedArgs::draw);
    let recipe = Recipe { seed, walk: args.walk, with_moves: args.moves };
    let mut done = 0;
    let mut output = match path {
        Some(path) => {
            let resumed =
                resume(path, recipe, indices.clone()).with_context(|| format!("can't add to {}", path.display()))?;
            done = resumed.rows;
            Output::growing(resumed.file)
        }
        None => {
            let mut output = Output::open(args.output.output.as_deref())?;
            output.print(recipe.header())?;
            output
        }
    };
    if let Some(file) = seed_file.as_ref().filter(|_| args.seed.seed.is_none()) {
        fs::write(file, format!("{seed}\n")).with_context(|| format!("can't write {}", file.display()))?;
    }

    let progress = Progress::new(Some(indices.end - indices.start));
    let threads = solver.settings.threads;
    let work = move |index| recipe.solved_row(index, &solver, None);
    pipeline::run(indices.start + done..indices.end, threads, work, |event| match event {
        Event::Result(row) => {
            done += 1;
            output.print(row?)
        }
        Event::Pause => {
            progress.update(done, || counted(done, "board"));
            output.flush()
        }
    })?;
    output.finish()?;
    if let Some(file) = seed_file.filter(|_| args.seed.seed.is_none() || kept_seed == Some(seed)) {
        fs::remove_file(file)?;
    }
    Ok(Exit::Done)
}

fn resume(path: &Path, recipe: Recipe, indices: Range<u64>) -> Result<Resumed> {
    guard::claim(path, Role::Output)?;
    let resumed = dataset::resume(path, recipe, indices).map_err(|cause| match cause {
        ResumeError::Foreign(cause) => {
            anyhow!("{cause}; give the --seed and the other flags that it was started with, or name a new file")
        }
        other => other.into(),
    })?;
    if resumed.rows > 0 {
        messages::note(&format!("{} has {} already", path.display(), counted(resumed.rows, "row")));
    }
    Ok(resumed)
}

fn check(file: &OsString, solver: Solver, output: Option<&Path>) -> Result<Exit> {
    let mut batch = Batch::writing_to(output)?;
    let threads = solver.settings.threads;
    let work = move |source: &str, notation::Entry { board, cost: stated, moves, .. }| {
        let stated = stated.context(NO_COST)?;
        let true_cost = solver.solve(board)?.length();
        let is_wrong = |letters: &String| {
            letters.len() != stated as usize
                || board.after_letters(letters) != Goal::Last.frame(board.shape).ok().map(|frame| frame.goal)
        };
        if true_cost == Some(stated as usize)
            && moves.filter(|letters| !letters.is_empty()).as_ref().is_some_and(is_wrong)
        {
            return Ok(Some(format!("{source}: the moves don't solve the board in {stated}\n")));
        }
        let truth = true_cost
            .map_or("the board is unsolvable with the blank last".into(), |cost| format!("the optimal cost is {cost}"));
        anyhow::Ok((true_cost != Some(stated as usize)).then(|| format!("{source}: it says {stated}, but {truth}\n")))
    };
    let mut rows = 0;
    let mut wrong = 0;
    batch.run(boards(std::slice::from_ref(file), Sizes::default())?, threads, work, |batch, source, outcome| {
        match outcome {
            Ok(Ok(fault)) => {
                rows += 1;
                wrong += u64::from(fault.is_some());
                batch.add(
                    source,
                    fault.map(|text| Entry { text, exit: Exit::Negative, remark: None }).unwrap_or_default(),
                )
            }
            Ok(Err(cause)) => batch.add(source, Entry::unreadable(cause)),
            Err(_) => Ok(()),
        }
    })?;
    batch.output.print(format!("{} checked, {} wrong.\n", counted(rows, "row"), thousands(wrong)))?;
    batch.finish()
}

fn summarise(file: &OsString, output: Option<&Path>) -> Result<Exit> {
    let mut batch = Batch::writing_to(output)?;
    let mut counts = [0; BOARDS_BY_COST.len()];
    batch.run(
        boards(std::slice::from_ref(file), Sizes::default())?,
        1,
        |_, entry| (entry.board.shape, entry.cost),
        |batch, source, outcome| {
            if let Some((shape, _)) = outcome.ok().filter(|&(shape, _)| shape != Shape::FIFTEEN) {
                return batch
                    .add(source, Entry::unreadable(format!("this board is {shape}, but datasets are for 4x4")));
            }
            match outcome.map(|(_, cost)| cost.map(|cost| counts.get_mut(cost as usize))) {
                Ok(Some(Some(count))) => *count += 1,
                Ok(Some(None)) => batch.add(source, Entry::unreadable("no board needs more than 80 moves"))?,
                Ok(None) => batch.add(source, Entry::unreadable(NO_COST))?,
                Err(_) => {}
            }
            Ok(())
        },
    )?;
    ensure!(counts.iter().any(|&count| count > 0), "there is no row with a cost");
    batch.output.print(histogram(&counts))?;
    batch.finish()
}
