use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::cli::args::{BackendArg, DropArgs, LimitArgs, OutputArgs, PuzzleArgs, SumsArg};
use crate::cli::destination::Destination;
use crate::cli::exit::Exit;
use crate::cli::messages::while_busy;
use crate::cli::output::Output;
use crate::cli::puzzles::Inputs;
use crate::cli::views::lesson::json;
use crate::cli::{bug_report, messages};
use crate::deadline::{Deadline, Stopped};
use crate::sudoku::Formulation;
use crate::sudoku::engines::certificate::{check, prove};
use crate::sudoku::teach::lesson::Lesson;
use crate::sudoku::teach::lesson::page::LARGEST_PAGE;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub struct Args {
    /// How to print the lesson
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Also write the lesson as one self-contained, interactive page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// The page's title [default: The binary cube]
    #[arg(long, value_name = "TEXT", requires = "html")]
    title: Option<String>,
    /// Leave the answers out of the page and the text
    #[arg(long)]
    handout: bool,
    #[command(flatten)]
    drop: DropArgs,
    /// How a sum of digits is written: as one row, or as a choice among sets of digits
    #[arg(long, value_enum, default_value = "auto")]
    sums: SumsArg,
    /// Also write a proof of the verdict, for `bincube check`
    #[arg(long, value_name = "FILE", conflicts_with = "drop")]
    certificate: Option<PathBuf>,
    /// The solver for the LPs
    #[arg(long, value_enum, default_value_t)]
    backend: BackendArg,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    puzzles: PuzzleArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn run(args: Args) -> Result<Exit> {
    let backend = args.backend.available()?.solver();
    let paths = [&args.output.output, &args.html, &args.certificate];
    let mut files: Vec<_> = paths.iter().filter_map(|path| Destination::of(path.as_deref()).ok()).collect();
    files.retain(|destination| matches!(destination, Destination::File(_)));
    let is_repeated = |at: usize| files[..at].contains(&files[at]);
    ensure!(!(0..files.len()).any(is_repeated), "-o, --html and --certificate must name different files");
    let (source, puzzle) = Inputs::new(&args.puzzles)?.only_puzzle()?;
    let (puzzle, dropped) = args.drop.under(&puzzle)?;
    if args.certificate.is_some() {
        puzzle.rules.only_regions().context("--certificate")?;
    }
    ensure!(
        args.html.is_none() || puzzle.size() <= LARGEST_PAGE,
        "a page holds a grid of at most {LARGEST_PAGE}×{LARGEST_PAGE}"
    );
    let open = |path: &Option<PathBuf>| path.as_deref().map(|path| Output::open(Some(path))).transpose();
    let (mut output, page, proof) =
        (Output::open(args.output.output.as_deref())?, open(&args.html)?, open(&args.certificate)?);

    let (start, time_limit) = (Instant::now(), args.limits.time_limit.unwrap_or(DEFAULT_TIME_LIMIT));
    let lesson = match while_busy("preparing the lesson", || {
        Lesson::prepare(&puzzle, &dropped, args.sums.into(), &backend, time_limit)
    }) {
        Ok(lesson) => lesson,
        Err(disagreement) => {
            messages::error(&format!(
                "{source}: {disagreement}\n{}",
                bug_report::save_model(&puzzle, Formulation::Reduced)
            ));
            return Ok(Exit::Disagreement);
        }
    };
    let mut exit = if lesson.is_finished() { Exit::Done } else { Exit::Unfinished };
    if let Some(page) = page {
        let html = while_busy("writing the page", || {
            lesson.page(args.title.as_deref().unwrap_or("The binary cube"), args.handout)
        });
        page.write_whole(|out| out.write_all(html.as_bytes()))?;
    }
    if let Some((proof, verdict)) = proof.zip(lesson.verdict()) {
        let deadline = Deadline::after(Some(time_limit.saturating_sub(start.elapsed())));
        match while_busy("proving the verdict", || prove(&puzzle, &verdict, &backend, deadline)).and_then(
            |certificate| {
                check(&puzzle, &certificate).map(|()| certificate).map_err(|fault| Stopped::Failure(fault.to_string()))
            },
        ) {
            Ok(certificate) => proof.write_whole(|out| out.write_all(certificate.to_json().as_bytes()))?,
            Err(reason) => {
                messages::note(&format!("{source}: no certificate was written: {reason}"));
                exit = Exit::Unfinished;
            }
        }
    }
    output.print(match args.format {
        Format::Text => lesson.text(args.handout, output.has_colour),
        Format::Json => json(&source, &lesson, args.handout),
    })?;
    output.finish()?;
    Ok(exit)
}
