use anyhow::Result;

use crate::Error;
use crate::cli::args::{ItemOrderArgs, LimitArgs, OutputArgs, PuzzleArgs};
use crate::cli::batch::{Batch, Entry};
use crate::cli::exit::Exit;
use crate::cli::objective::Aim;
use crate::cli::views::rating::{self as view, Style};
use crate::setting::rate;
use crate::sudoku::api::USUAL_TIME_FOR_RATING;
use crate::sudoku::{Puzzle, Solver};

#[derive(clap::Args)]
pub struct Args {
    /// Also give the solving path, in words
    #[arg(long)]
    path: bool,
    /// Give only the next step
    #[arg(long, conflicts_with = "path")]
    hint: bool,
    #[command(flatten)]
    item_order: ItemOrderArgs,
    /// How to print the results
    #[arg(long, value_enum, default_value = "table")]
    format: Style,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    puzzles: PuzzleArgs,
}

fn failure(error: Error) -> Entry {
    let exit = if matches!(error, Error::Disagreement(_)) { Exit::Disagreement } else { Exit::BadInput };
    Entry { exit, ..Entry::unreadable(error) }
}

pub fn run(args: Args) -> Result<Exit> {
    let (mut batch, inputs) = Batch::open(&args.puzzles, &args.output)?;
    let style = args.format;
    let solver = Solver { time_limit: args.limits.time_limit, ..Solver::new() };
    let work = move |source: &str, puzzle: Puzzle| {
        let order = args.item_order.under(&puzzle.rules).map_err(Entry::unreadable)?;
        let (record, is_finished) = if args.hint {
            let deadline = solver.deadline_or(USUAL_TIME_FOR_RATING);
            let verdict = rate::verdict(&puzzle, deadline);
            let step = rate::hints(&puzzle, &verdict, 1, deadline).map_err(|bug| failure(bug.into()))?.pop();
            (
                view::of_hint(source, &puzzle, &verdict, step.as_ref()),
                step.is_some() || verdict.is_decided() && !deadline.has_passed(),
            )
        } else {
            let rating = solver.rate_in_order(&puzzle, &order).map_err(failure)?;
            (view::of_rating(source, &puzzle, &rating, args.path), rating.complete)
        };
        let remark = (!is_finished).then(|| "the time limit was reached, so some figures are missing".into());
        Ok::<_, Entry>(Entry {
            text: style.row(&record, args.hint),
            exit: if is_finished { Exit::Done } else { Exit::Unfinished },
            remark,
        })
    };
    let mut header = Some(style.header(args.hint));
    batch.run(inputs.aiming(Aim::Unused), args.limits.threads(), work, |batch, source, outcome| {
        batch.output.print(header.take().unwrap_or_default())?;
        match outcome {
            Ok(Ok(entry)) => batch.add(source, entry),
            Ok(Err(entry)) => {
                let record = view::of_invalid(source, entry.remark.as_deref().unwrap_or_default());
                batch.add(source, Entry { text: style.row(&record, args.hint), ..entry })
            }
            Err(cause) => batch.output.print(style.row(&view::of_invalid(source, cause), args.hint)),
        }
    })?;
    batch.finish()
}
