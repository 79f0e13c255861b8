use std::ffi::OsString;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::effort::EffortArgs;
use super::{Combine, TableArgs, board_for, boards, solver};
use crate::cli::args::{LimitArgs, OutputArgs};
use crate::cli::batch::{Batch, Entry};
use crate::cli::exit::Exit;
use crate::cli::messages;
use crate::cli::text::with_flags;
use crate::cli::views::moves::{self, AnswerView};
use crate::fifteen::search::Iteration;
use crate::fifteen::solver::{Guide, Settings, Verdict};
use crate::fifteen::{Report, notation};
use crate::words::counted;

/// A search that has taken this long reports its iterations.
const LONG: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub struct Args {
    /// A file, `-` for standard input (the default), or a board typed in place
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,
    /// The lower bound that guides IDA*, or the network that guides A*
    #[arg(long, value_enum, default_value = "pdb")]
    heuristic: Heuristic,
    #[command(flatten)]
    tables: TableArgs,
    /// How to print the results
    #[arg(long, value_enum, default_value = "steps")]
    format: Format,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    effort: EffortArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Heuristic {
    Pdb,
    Manhattan,
    LinearConflict,
    Learned,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Steps,
    Line,
    Json,
    Csv,
}

pub fn run(args: Args) -> Result<Exit> {
    let uses_tables = args.tables.partition.is_some() || args.tables.combine == Combine::Max;
    ensure!(args.heuristic == Heuristic::Pdb || !uses_tables, "--partition and --combine go with --heuristic pdb");
    let mut batch = Batch::writing_to(args.output.output.as_deref())?;
    let guide = match args.heuristic {
        Heuristic::Pdb => args.tables.guide(),
        Heuristic::Manhattan => Guide::Manhattan,
        Heuristic::LinearConflict => Guide::LinearConflict,
        Heuristic::Learned => Guide::Learned(args.effort.load_network()?),
    };
    let effort = match args.heuristic {
        Heuristic::Learned => Some(args.effort.for_network()),
        _ => args.effort.for_lower_bound()?,
    };
    let (format, goal, threads) = (args.format, args.tables.goal(), args.limits.threads());
    let solver = solver(Settings { guide, effort, goal, threads, time_limit: args.limits.time_limit })?;
    solver.specs(args.tables.shape())?;
    let stream = boards(&args.inputs, args.tables.size)?;

    let work = move |source: &str, entry: notation::Entry| {
        let mut told = 0;
        let mut tell = |iterations: &[Iteration], taken: Duration| {
            for iteration in iterations[told..].iter().filter(|_| taken > LONG) {
                messages::note(&format!("{source}: bound {}: {}", iteration.bound, counted(iteration.nodes, "node")));
                told += 1;
            }
        };
        let answer = match board_for(&entry, goal).and_then(|board| Ok(solver.solve(board, &mut tell)?)) {
            Ok(answer) => answer,
            Err(cause) => {
                return Entry { text: invalid(format, source, &cause.to_string()), ..Entry::unreadable(cause) };
            }
        };
        let report = Report::new(entry.board, goal, &answer, with_flags);
        let view = AnswerView { source, board: entry.board, goal, answer: &answer, report: &report };
        let exit = match answer.verdict {
            _ if answer.limit.is_some() => Exit::Unfinished,
            Verdict::Solved(_) => Exit::Done,
            Verdict::Unsolvable => Exit::Negative,
            Verdict::Undecided => Exit::Unfinished,
        };
        let text = match format {
            Format::Steps => view.steps(),
            Format::Line => view.line(),
            Format::Json => view.json(),
            Format::Csv => view.csv(),
        };
        Entry { text, exit, remark: report.reason.filter(|_| format == Format::Line) }
    };
    let mut is_first = true;
    batch.run(stream, threads, work, |batch, source, outcome| {
        match (format, std::mem::take(&mut is_first)) {
            (Format::Csv, true) => batch.output.print(moves::CSV_HEADER)?,
            (Format::Steps, false) => batch.output.print("\n")?,
            _ => {}
        }
        match outcome {
            Ok(entry) => batch.add(source, entry),
            Err(cause) => batch.output.print(invalid(format, source, cause)),
        }
    })?;
    batch.finish()
}

fn invalid(format: Format, source: &str, cause: &str) -> String {
    match format {
        Format::Steps => String::new(),
        Format::Line => "invalid\n".into(),
        Format::Json => moves::invalid_json(source, cause),
        Format::Csv => moves::invalid_csv(source, cause),
    }
}
