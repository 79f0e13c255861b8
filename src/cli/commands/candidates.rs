use anyhow::{Result, ensure};

use crate::cli::args::{LimitArgs, MethodArgs, OutputArgs, PuzzleArgs};
use crate::cli::batch::{Batch, Entry, invalid_json};
use crate::cli::bug_report::failed;
use crate::cli::exit::Exit;
use crate::cli::objective::Aim;
use crate::cli::views::candidates as view;
use crate::formats::json::{PuzzleFields, joined, write_line};
use crate::sudoku::{Engine, Formulation, Puzzle, VerdictKind};

#[derive(clap::Args)]
pub struct Args {
    /// The engine that searches; with both, they must agree
    #[arg(long, value_enum, default_value = "dlx")]
    engine: Engine,
    /// How to print the results
    #[arg(long, value_enum, default_value = "grid")]
    format: Format,
    #[command(flatten)]
    method: MethodArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    puzzles: PuzzleArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Grid,
    Json,
}

pub fn run(args: Args) -> Result<Exit> {
    let solver = args.method.solver(args.engine, &args.limits)?;
    let is_json = args.format == Format::Json;
    ensure!(
        solver.method.formulation != Formulation::BigM,
        "candidates are the cube's variables, which big-m doesn't have"
    );
    let (mut batch, inputs) = Batch::open(&args.puzzles, &args.output)?;
    let work = move |source: &str, puzzle: Puzzle| match solver.candidates(&puzzle) {
        Ok(found) => Entry {
            text: if is_json {
                write_line(&joined(PuzzleFields::new(source, &puzzle), &found))
            } else {
                view::text(source, &puzzle, &found)
            },
            exit: match found.verdict {
                _ if !found.complete => Exit::Unfinished,
                VerdictKind::Unsolvable => Exit::Negative,
                _ => Exit::Done,
            },
            remark: found.note,
        },
        Err(error) => failed(error, &puzzle, &solver, is_json.then_some(source)),
    };
    batch.run(inputs.aiming(Aim::Unused), args.limits.threads(), work, |batch, source, outcome| match outcome {
        Ok(entry) => batch.add(source, entry),
        Err(cause) if is_json => batch.output.print(invalid_json(source, cause)),
        Err(_) => Ok(()),
    })?;
    batch.finish()
}
