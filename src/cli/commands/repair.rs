use std::time::Duration;

use anyhow::Result;

use crate::cli::args::{BackendArg, LimitArgs, OutputArgs, PuzzleArgs};
use crate::cli::batch::{Batch, Entry, invalid_json};
use crate::cli::bug_report::save_model;
use crate::cli::exit::Exit;
use crate::cli::views::repair as view;
use crate::cli::writer::NO_PLACE_FOR_MARKINGS;
use crate::sudoku::engines::ilp::Method;
use crate::sudoku::repair::{NoRepair, repair};
use crate::sudoku::{Formulation, Puzzle};

/// The fewest clues for an almost empty grid is an open-ended search.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(20);

#[derive(clap::Args)]
pub struct Args {
    /// How to print the results
    #[arg(long, value_enum, default_value = "grid")]
    format: Format,
    /// The solver for the models
    #[arg(long, value_enum, default_value_t)]
    backend: BackendArg,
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
    Line,
    Json,
}

pub fn run(args: Args) -> Result<Exit> {
    let method = Method { backend: args.backend.available()?.solver(), ..Method::default() };
    let (mut batch, inputs) = Batch::open(&args.puzzles, &args.output)?;
    let (format, colour, time_limit) =
        (args.format, batch.output.has_colour, args.limits.time_limit.unwrap_or(DEFAULT_TIME_LIMIT));
    let work = move |source: &str, puzzle: Puzzle| {
        if format == Format::Line && puzzle.has_markings() {
            return Entry { text: "invalid\n".into(), ..Entry::unreadable(NO_PLACE_FOR_MARKINGS) };
        }
        match repair(&puzzle, &method, time_limit) {
            Ok(repair) => {
                let exit = match &repair.change {
                    Ok(change) if change.is_optimal() && change.verdict_after != "undecided" => Exit::Done,
                    Err(NoRepair::NoGrid) => Exit::Negative,
                    _ => Exit::Unfinished,
                };
                let text = match format {
                    Format::Grid => view::text(source, &puzzle, &repair, colour),
                    Format::Line => view::line(&puzzle, &repair),
                    Format::Json => view::json(source, &puzzle, &repair),
                };
                let remark = (format == Format::Line && exit != Exit::Done).then(|| view::summary(&puzzle, &repair));
                Entry { text, exit, remark }
            }
            Err(disagreement) => {
                let text = if format == Format::Json {
                    view::disagreement_json(source, &puzzle, &disagreement)
                } else {
                    "disagreement\n".into()
                };
                Entry {
                    text,
                    exit: Exit::Disagreement,
                    remark: Some(format!("{disagreement}\n{}", save_model(&puzzle, Formulation::Reduced))),
                }
            }
        }
    };
    batch.run(inputs, args.limits.threads(), work, |batch, source, outcome| match (outcome, format) {
        (Ok(entry), _) => batch.add(source, entry),
        (Err(cause), Format::Json) => batch.output.print(invalid_json(source, cause)),
        (Err(_), Format::Line) => batch.output.print("invalid\n"),
        (Err(_), Format::Grid) => Ok(()),
    })?;
    batch.finish()
}
