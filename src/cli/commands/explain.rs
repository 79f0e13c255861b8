use std::path::{Path, PathBuf};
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
use crate::milp::backend::SharedSolver;
use crate::sudoku::engines::certificate::{check, prove};
use crate::sudoku::engines::ilp::{Method, Sums, proof};
use crate::sudoku::teach::lesson::Lesson;
use crate::sudoku::teach::lesson::page::LARGEST_PAGE;
use crate::sudoku::{Engine, Formulation, Puzzle, Solver, Strategy, Verdict};

pub(super) const USE_PROOF: &str = "--certificate (for any rules, use explain --proof)";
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
    /// Also write the model as FILE.opb, and a proof of `unique` or `unsolvable` as FILE.pbp, for VeriPB
    #[arg(long, value_name = "FILE", conflicts_with = "drop")]
    proof: Option<PathBuf>,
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
    let [opb, pbp] = ["opb", "pbp"].map(|ending| args.proof.as_deref().map(|stem| with_ending(stem, ending)));
    let paths = [&args.output.output, &args.html, &args.certificate, &opb, &pbp];
    let mut files: Vec<_> = paths.iter().filter_map(|path| Destination::of(path.as_deref()).ok()).collect();
    files.retain(|destination| matches!(destination, Destination::File(_)));
    let is_repeated = |at: usize| files[..at].contains(&files[at]);
    ensure!(!(0..files.len()).any(is_repeated), "-o, --html, --certificate and --proof must name different files");
    let (source, puzzle) = Inputs::new(&args.puzzles)?.only_puzzle()?;
    let (puzzle, dropped) = args.drop.under(&puzzle)?;
    if args.certificate.is_some() {
        puzzle.rules.only_regions().context(USE_PROOF)?;
    }
    ensure!(
        args.html.is_none() || puzzle.size() <= LARGEST_PAGE,
        "a page holds a grid of at most {LARGEST_PAGE}×{LARGEST_PAGE}"
    );
    let open = |path: &Option<PathBuf>| path.as_deref().map(|path| Output::open(Some(path))).transpose();
    let (mut output, page, certificate_file) =
        (Output::open(args.output.output.as_deref())?, open(&args.html)?, open(&args.certificate)?);
    let proof_files = open(&opb)?.zip(open(&pbp)?);

    let (start, time_limit) = (Instant::now(), args.limits.time_limit.unwrap_or(DEFAULT_TIME_LIMIT));
    let deadline = Deadline::after(Some(time_limit));
    let proven = proof_files
        .map_or(Ok(Exit::Done), |files| write_proof(&source, &puzzle, args.sums.into(), &backend, deadline, files))?;
    let lesson = match while_busy("preparing the lesson", || {
        Lesson::prepare(&puzzle, &dropped, args.sums.into(), &backend, time_limit.saturating_sub(start.elapsed()))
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
    let mut exit = if lesson.is_finished() { Exit::Done } else { Exit::Unfinished }.max(proven);
    if let Some(page) = page {
        let html = while_busy("writing the page", || {
            lesson.page(args.title.as_deref().unwrap_or("The binary cube"), args.handout)
        });
        page.write_whole(|out| out.write_all(html.as_bytes()))?;
    }
    if let Some((file, verdict)) = certificate_file.zip(lesson.verdict()) {
        match while_busy("proving the verdict", || prove(&puzzle, &verdict, &backend, deadline)).and_then(
            |certificate| {
                check(&puzzle, &certificate).map(|()| certificate).map_err(|fault| Stopped::Failure(fault.to_string()))
            },
        ) {
            Ok(certificate) => file.write_whole(|out| out.write_all(certificate.to_json().as_bytes()))?,
            Err(reason) => {
                messages::note(&format!("{source}: no certificate was written: {reason}"));
                exit = exit.max(Exit::Unfinished);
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

/// An ending of ours that the user typed is not doubled.
fn with_ending(stem: &Path, ending: &str) -> PathBuf {
    let has_ours = stem.extension().is_some_and(|typed| typed == "opb" || typed == "pbp");
    let mut name = if has_ours { stem.with_extension("") } else { stem.into() }.into_os_string();
    name.push(format!(".{ending}"));
    name.into()
}

fn write_proof(
    source: &str,
    puzzle: &Puzzle,
    sums: Sums,
    backend: &SharedSolver,
    deadline: Deadline,
    (opb, pbp): (Output, Output),
) -> Result<Exit> {
    let method = Method { backend: backend.clone(), strategy: Strategy::Learn, ..Method::default() };
    let solver = Solver { engine: Engine::Ilp, method, time_limit: deadline.remaining(), grace: None };
    let proven = while_busy("writing the proof", || {
        let solution = match solver.solve(puzzle).verdict() {
            Ok(Verdict::Unique(grid)) => Some(grid.clone()),
            Ok(Verdict::Unsolvable) => None,
            Ok(Verdict::Multiple(..)) => return Err((Exit::Negative, "the puzzle has several solutions".into())),
            Ok(Verdict::Undecided { reason, .. }) => return Err((Exit::Unfinished, reason.clone())),
            Err(disagreement) => return Err((Exit::Disagreement, disagreement.to_string())),
        };
        proof::prove(puzzle, solution.as_ref(), sums, backend, deadline)
            .map_err(|stopped| (Exit::Unfinished, stopped.to_string()))
    });
    match proven {
        Ok(proof) => {
            opb.write_whole(|out| out.write_all(&proof.model))?;
            pbp.write_whole(|out| out.write_all(proof.steps.as_bytes())).map(|()| Exit::Done)
        }
        Err((exit, reason)) => {
            messages::note(&format!("{source}: no proof was written: {reason}"));
            Ok(exit)
        }
    }
}
