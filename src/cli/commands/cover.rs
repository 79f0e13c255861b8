use std::ffi::OsString;
use std::time::Duration;

use anyhow::Result;
use serde_json::json;

use crate::Error;
use crate::cli::args::{BackendArg, LimitArgs, OutputArgs, seconds, strategies};
use crate::cli::batch::{Batch, Entry};
use crate::cli::bug_report::save_cover_model;
use crate::cli::covers;
use crate::cli::exit::Exit;
use crate::cli::views::covers as view;
use crate::cover::{Covers, Instance, Task};
use crate::formats::json::write_line;
use crate::sudoku::{Engine, Solver, Strategy, VerdictKind};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("all"))]
pub struct Args {
    /// A file in Knuth's DLX format, or `-` for standard input (the default)
    #[arg(value_name = "FILE")]
    inputs: Vec<OsString>,
    /// Print the number of covers
    #[arg(long, group = "all")]
    count: bool,
    /// Print the covers, one a line
    #[arg(long, group = "all")]
    list: bool,
    /// Stop counting or listing at this many covers [default: 1000000]
    #[arg(long, value_name = "N", requires = "all", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// The engines to run; with both, each checks the other. For --count and --list the default is dlx
    #[arg(long, value_enum, default_value = "both")]
    #[arg(default_value_ifs = [("count", "true", "dlx"), ("list", "true", "dlx")])]
    engine: Engine,
    /// The solver behind the ILP engine
    #[arg(long, value_enum, default_value_t)]
    backend: BackendArg,
    /// Who searches the model: the backend (mip), one of our own searches, or mip for a moment and then learn
    #[arg(long, value_parser = strategies(), default_value = "auto")]
    strategy: Strategy,
    /// How long one engine may go on once the other has finished
    #[arg(long, value_name = "SECS", default_value = "10", value_parser = seconds, allow_negative_numbers = true)]
    grace: Duration,
    /// How to print the results
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Line,
    Verdict,
    Json,
}

pub fn run(args: Args) -> Result<Exit> {
    let limit = args.limit.unwrap_or(1_000_000);
    let task = match (args.count, args.list) {
        (true, _) => Task::Count(limit),
        (_, true) => Task::List(limit),
        _ => Task::Solve,
    };
    let solver = Solver { time_limit: args.limits.time_limit, ..Solver::new() }
        .engine(args.engine)
        .backend(args.backend.available()?)
        .strategy(args.strategy)
        .grace(args.grace)
        .threads(args.limits.threads());
    let files_at_once = if args.count && args.engine == Engine::Dlx { 1 } else { args.limits.threads() };
    let format = args.format;
    let mut batch = Batch::writing_to(args.output.output.as_deref())?;
    let work = move |source: &str, instance: Instance| match solver.exact_cover(&instance, task) {
        Ok(covers) => entry(source, &instance, &covers, task, format),
        Err(error @ Error::Disagreement(_)) => Entry {
            text: stand_in(source, "disagreement", &error.to_string(), task, format),
            exit: Exit::Disagreement,
            remark: Some(format!("the engines disagree: {error}\n{}", save_cover_model(&instance))),
        },
        Err(error) => Entry::unreadable(error),
    };
    batch.run(covers::stream(&args.inputs)?, files_at_once, work, |batch, source, outcome| match outcome {
        Ok(entry) => batch.add(source, entry),
        Err(cause) => batch.output.print(stand_in(source, "invalid", cause, task, format)),
    })?;
    batch.finish()
}

/// In place of a result.
fn stand_in(source: &str, word: &str, reason: &str, task: Task, format: Format) -> String {
    match (format, task) {
        (Format::Json, _) => write_line(
            &json!({"source": source, "verdict": word, "reason": reason, "solutions": [], "cross_checked": false}),
        ),
        (Format::Text, Task::Solve) => String::new(),
        _ => format!("{word}\n"),
    }
}

fn entry(source: &str, instance: &Instance, covers: &Covers, task: Task, format: Format) -> Entry {
    let lines = || covers.listed.iter().map(|cover| view::options(instance, cover).join(" | ") + "\n").collect();
    let word = || format!("{}\n", covers.verdict.word());
    let text = match (format, task) {
        (Format::Json, _) => write_line(&view::record(source, instance, covers)),
        (Format::Verdict, _) => word(),
        (_, Task::Count(_)) => format!("{}{}\n", covers.found, if covers.complete { "" } else { "+" }),
        (_, Task::List(_)) => lines(),
        (Format::Text, Task::Solve) => view::text(source, instance, covers),
        (Format::Line, Task::Solve) if covers.verdict == VerdictKind::Unique => lines(),
        (Format::Line, Task::Solve) => word(),
    };
    let has_stopped = covers.ilp.iter().chain(&covers.dlx).any(|effort| effort.reason.is_some());
    let exit = match task {
        _ if has_stopped => Exit::Unfinished,
        Task::Solve if covers.verdict != VerdictKind::Unique => Exit::Negative,
        _ if covers.complete => Exit::Done,
        _ => Exit::Unfinished,
    };
    let shows_reason = matches!((format, task), (Format::Json, _) | (Format::Text, Task::Solve));
    Entry { text, exit, remark: covers.reason.clone().filter(|_| !shows_reason) }
}
