use std::ffi::OsString;

use anyhow::Result;

use super::{boards, solver};
use crate::cli::args::{LimitArgs, OutputArgs};
use crate::cli::batch::{Batch, Entry};
use crate::cli::exit::Exit;
use crate::cli::messages::Progress;
use crate::cli::views::experiment::{Experiment, SEARCHES, Trial};
use crate::cli::views::facts::{inputs_in_words, run_facts};
use crate::fifteen::Goal;
use crate::fifteen::board::Shape;
use crate::fifteen::heuristic::WithBlank;
use crate::fifteen::max_vs_add::{Extent, MAX_BOARDS, MAX_DEPTH, walk};
use crate::fifteen::notation;
use crate::fifteen::pattern_db::{Kind, Partition, fill_by_first_visit};
use crate::fifteen::solver::{Guide, Settings, Verdict};
use crate::text::words::counted;

#[derive(clap::Args)]
pub struct Args {
    /// Walk to this depth [default: the nine published sizes]
    #[arg(long, value_name = "D", conflicts_with = "boards", value_parser = clap::value_parser!(u8).range(..=i64::from(MAX_DEPTH)))]
    depth: Option<u8>,
    /// Walk this many boards
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_BOARDS))]
    boards: Option<u64>,
    /// How the additive tables are filled; first-visit is inadmissible
    #[arg(long, value_enum, default_value = "exact")]
    fill: Fill,
    /// Also solve these boards (blank first) under max, add, and add without the blank
    #[arg(long, value_name = "INPUT")]
    search: Option<OsString>,
    /// How to print the results
    #[arg(long, value_enum, default_value = "table")]
    format: Format,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Fill {
    Exact,
    FirstVisit,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Table,
    Json,
    Csv,
    Html,
}

pub fn run(args: Args) -> Result<Exit> {
    let mut batch = Batch::writing_to(args.output.output.as_deref())?;
    let solver_for = |kind: Kind| {
        let guide = Guide::Tables { partition: Some(Partition::FIVE_FIVE_FIVE), kind, with_mirror: false };
        solver(Settings {
            time_limit: args.limits.time_limit,
            ..Settings::exact(guide, Goal::First, args.limits.threads())
        })
    };
    let maxed = solver_for(Kind::Max)?.tables(Shape::FIFTEEN)?;
    let added = match args.fill {
        Fill::Exact => solver_for(Kind::AddWithBlank)?.tables(Shape::FIFTEEN)?,
        Fill::FirstVisit => solver_for(Kind::AddWithBlank)?
            .specs(Shape::FIFTEEN)?
            .into_iter()
            .map(fill_by_first_visit)
            .collect::<Result<_, _>>()?,
    };
    let extent = args.depth.map(Extent::Depth).or(args.boards.map(Extent::Boards)).unwrap_or(Extent::Published);
    let progress = Progress::new(None);
    let tallies = walk(&WithBlank(maxed), &WithBlank(added), extent, &|tally| {
        progress.update(0, || counted(tally.boards, "board"))
    });
    drop(progress);
    let mut experiment = Experiment {
        tallies,
        is_published: matches!(extent, Extent::Published),
        is_admissible: args.fill == Fill::Exact,
        trials: Vec::new(),
    };

    if let Some(input) = &args.search {
        let solvers = SEARCHES.into_iter().map(|(kind, _, _)| solver_for(kind)).collect::<Result<Vec<_>>>()?;
        let work = move |source: &str, notation::Entry { board, .. }| {
            let answers: Result<Vec<_>, _> = solvers.iter().map(|solver| solver.solve(board)).collect();
            answers.map(|answers| Trial { source: source.into(), board, answers })
        };
        let stream = boards(std::slice::from_ref(input), notation::Sizes::default())?;
        // One board at a time, so that the three searches are timed alike.
        batch.run(stream, 1, work, |batch, source, outcome| {
            let entry = match outcome {
                Err(_) => return Ok(()),
                Ok(Err(cause)) => Entry::unreadable(cause),
                Ok(Ok(trial)) if matches!(trial.answers[0].verdict, Verdict::Unsolvable) => {
                    Entry::unreadable("this board is unsolvable with the blank first, which is this experiment's goal")
                }
                Ok(Ok(trial)) => {
                    let is_cut_short = trial.answers.iter().any(|answer| matches!(answer.verdict, Verdict::Undecided));
                    experiment.trials.push(trial);
                    Entry { exit: if is_cut_short { Exit::Unfinished } else { Exit::Done }, ..Entry::default() }
                }
            };
            batch.add(source, entry)
        })?;
    }
    batch.output.print(match args.format {
        Format::Table => experiment.text(),
        Format::Json => experiment.json(),
        Format::Csv => experiment.csv(),
        Format::Html => {
            let mut input = String::from("boards from the goal outwards");
            if args.search.is_some() {
                input += &format!(", and {} for the searches", inputs_in_words(args.search.as_slice()));
            }
            experiment.page(&run_facts(input, args.limits.time_limit, args.limits.threads(), None))
        }
    })?;
    batch.finish_anyway()
}
