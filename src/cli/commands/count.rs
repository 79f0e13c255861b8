use anyhow::Result;

use crate::cli::args::{DropArgs, EngineArg, LimitArgs, MethodArgs, OutputArgs, PuzzleArgs};
use crate::cli::batch::{Batch, Entry};
use crate::cli::bug_report::save_model;
use crate::cli::exit::Exit;
use crate::sudoku::Puzzle;
use crate::sudoku::engines::count::count;

#[derive(clap::Args)]
pub struct Args {
    /// The engine that counts; with both, they must agree
    #[arg(long, value_enum, default_value = "dlx")]
    engine: EngineArg,
    /// Stop at this many solutions, and print N+
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,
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
    let work = move |_: &str, puzzle: Puzzle| match args
        .drop
        .under(&puzzle)
        .map(|(puzzle, dropped)| count(&solver, &puzzle, &dropped, args.limit))
    {
        Err(cause) => Entry { text: "invalid\n".into(), exit: Exit::BadInput, remark: Some(format!("{cause:#}")) },
        Ok(Ok(count)) => {
            let exit = if count.complete && count.stopped.is_none() { Exit::Done } else { Exit::Unfinished };
            Entry { text: format!("{count}\n"), exit, remark: count.stopped }
        }
        Ok(Err(disagreement)) => {
            let remark = format!("{disagreement}\n{}", save_model(&puzzle, solver.method.formulation));
            Entry { text: "disagreement\n".into(), exit: Exit::Disagreement, remark: Some(remark) }
        }
    };
    batch.run(inputs, args.limits.threads(), work, |batch, source, outcome| match outcome {
        Ok(entry) => batch.add(source, entry),
        Err(_) => batch.output.print("invalid\n"),
    })?;
    batch.finish()
}
