use anyhow::Result;

use crate::cli::args::{DropArgs, LimitArgs, MethodArgs, OutputArgs, PuzzleArgs};
use crate::cli::batch::{Batch, Entry};
use crate::cli::bug_report::failed;
use crate::cli::exit::Exit;
use crate::cli::objective::Aim;
use crate::sudoku::{Engine, Puzzle, Solver};

#[derive(clap::Args)]
pub struct Args {
    /// The engine that counts; with both, they must agree
    #[arg(long, value_enum, default_value = "dlx")]
    engine: Engine,
    /// Stop at this many solutions, and print N+
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,
    /// Print the solutions, one a line, in place of their number
    #[arg(long)]
    list: bool,
    #[command(flatten)]
    drop: DropArgs,
    #[command(flatten)]
    method: MethodArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    puzzles: PuzzleArgs,
}

pub fn run(args: Args) -> Result<Exit> {
    let solver = args.method.solver(args.engine, &args.limits)?;
    let (mut batch, inputs) = Batch::open(&args.puzzles, &args.output)?;
    let work = move |_: &str, puzzle: Puzzle| {
        let invalid = |cause| Entry { text: "invalid\n".into(), ..Entry::unreadable(cause) };
        entry(&solver, &puzzle, &args.drop, args.limit, args.list).unwrap_or_else(invalid)
    };
    batch.run(inputs.aiming(Aim::Unused), args.limits.threads(), work, |batch, source, outcome| match outcome {
        Ok(entry) => batch.add(source, entry),
        Err(_) => batch.output.print("invalid\n"),
    })?;
    batch.finish()
}

fn entry(solver: &Solver, puzzle: &Puzzle, drop: &DropArgs, limit: u64, lists: bool) -> Result<Entry> {
    let experiment = drop.under(puzzle)?;
    let count = match if lists { solver.solutions(experiment, limit) } else { solver.count(experiment, limit) } {
        Ok(count) => count,
        Err(error) => return Ok(failed(error, puzzle, solver, None)),
    };
    Ok(Entry {
        text: if lists {
            count.solutions.iter().map(|grid| puzzle.line(grid) + "\n").collect()
        } else {
            format!("{count}\n")
        },
        exit: if count.complete && count.reason.is_none() { Exit::Done } else { Exit::Unfinished },
        remark: count.note.into_iter().chain(count.reason).reduce(|note, reason| format!("{note}; {reason}")),
    })
}
