use anyhow::{Result, ensure};

use crate::cli::args::{DropArgs, EngineArg, LimitArgs, MethodArgs, OutputArgs, PuzzleArgs};
use crate::cli::batch::{Batch, Entry};
use crate::cli::bug_report::save_model;
use crate::cli::exit::Exit;
use crate::sudoku::engines::count::count;
use crate::sudoku::puzzle::grid::Cell;
use crate::sudoku::{Puzzle, Solver};

/// A list is held in memory until it has been checked.
const MOST_CELLS_LISTED: u64 = 100_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// The engine that counts; with both, they must agree
    #[arg(long, value_enum, default_value = "dlx")]
    engine: EngineArg,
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
    batch.run(inputs, args.limits.threads(), work, |batch, source, outcome| match outcome {
        Ok(entry) => batch.add(source, entry),
        Err(_) => batch.output.print("invalid\n"),
    })?;
    batch.finish()
}

fn entry(solver: &Solver, puzzle: &Puzzle, drop: &DropArgs, limit: u64, lists: bool) -> Result<Entry> {
    let (puzzle, dropped) = drop.under(puzzle)?;
    solver.method.formulation.check(&puzzle, &dropped)?;
    let are_grids = !Cell::all(puzzle.size()).any(|cell| dropped.has_cell(cell));
    ensure!(are_grids || !lists, "without a cell constraint the solutions are no grids, so --list can't print them");
    let limit = if lists { limit.min(MOST_CELLS_LISTED / puzzle.size().pow(2) as u64) } else { limit };
    Ok(match count(solver, &puzzle, &dropped, limit, lists) {
        Ok(count) => Entry {
            text: if lists {
                count.listed.iter().map(|grid| puzzle.line(grid) + "\n").collect()
            } else {
                format!("{count}\n")
            },
            exit: if count.complete && count.stopped.is_none() { Exit::Done } else { Exit::Unfinished },
            remark: count
                .stopped
                .or((lists && !count.complete).then(|| format!("the list ends at the limit of {limit}"))),
        },
        Err(disagreement) => {
            let remark = format!("{disagreement}\n{}", save_model(&puzzle, solver.method.formulation));
            Entry { text: "disagreement\n".into(), exit: Exit::Disagreement, remark: Some(remark) }
        }
    })
}
