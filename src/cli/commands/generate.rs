use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use xxhash_rust::xxh3::xxh3_128;

use crate::cli::args::{LimitArgs, OutputArgs, SeedArgs};
use crate::cli::bug_report::save_model;
use crate::cli::exit::Exit;
use crate::cli::messages::{self, Progress};
use crate::cli::output::Output;
use crate::cli::puzzles::load_variant;
use crate::cli::writer::{Answer, BookArgs, Format, Writer};
use crate::deadline::Deadline;
use crate::pipeline::{self, Event};
use crate::random::Random;
use crate::sudoku::generate::{Generated, Generator, Request, Symmetry};
use crate::sudoku::puzzle::grid::MAX_ORDER;
use crate::sudoku::puzzle::symbols::Symbols;
use crate::sudoku::rate::{self, Difficulty};
use crate::sudoku::{Formulation, Puzzle, Solver, Verdict};
use crate::words::counted;

const FEW_MISSING: u64 = 64;
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(20);

#[derive(clap::Args)]
pub struct Args {
    /// How many puzzles, all different
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// The side of a box: 2 for 4×4, 3 for 9×9 (the default), 4 for 16×16, up to 10
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=MAX_ORDER as i64))]
    order: Option<u8>,
    /// classic, hyper (windoku), diagonal (x), jigsaw, six, or a FILE.toml
    #[arg(long, default_value = "classic")]
    variant: String,
    /// The hardest technique needed; easy takes naked singles alone
    #[arg(long, value_enum, default_value = "easy")]
    difficulty: DifficultyArg,
    /// The symmetry of the clues' pattern
    #[arg(long, value_enum, default_value = "none")]
    symmetry: SymmetryArg,
    /// Leave no clue that could be taken away
    #[arg(long)]
    minimal: bool,
    /// Write complete grids
    #[arg(long, conflicts_with_all = ["minimal", "difficulty", "symmetry"])]
    solved: bool,
    /// Pass each puzzle through both engines
    #[arg(long)]
    verify: bool,
    /// The format to write
    #[arg(long, value_enum, default_value = "grid")]
    format: Format,
    /// The digits' symbols: 0-F, 1-9A-G, A-P, numbers, or a list such as WORDPLAYS
    #[arg(long, value_name = "SET")]
    symbols: Option<Symbols>,
    #[command(flatten)]
    seed: SeedArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    book: BookArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum DifficultyArg {
    Easy,
    Medium,
    Hard,
    Expert,
    Extreme,
    Any,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SymmetryArg {
    None,
    Rotational,
    Mirror,
    Diagonal,
}

/// Why the run ends early.
#[derive(Debug, thiserror::Error)]
#[error("{1}")]
struct Stop(Exit, String);

impl Args {
    fn difficulty(&self) -> Option<Difficulty> {
        let grades = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard, Difficulty::Expert, Difficulty::Extreme];
        grades.get(self.difficulty as usize).copied()
    }

    fn generator(&self) -> Result<Generator> {
        let variant = load_variant(&self.variant)?;
        let size = self.order.map(|order| usize::from(order).pow(2)).or(variant.size()).unwrap_or(9);
        let symbols = self.symbols.clone().unwrap_or(Symbols::standard(size));
        ensure!(symbols.fits(size), "--symbols {symbols} doesn't fit a {size}×{size} grid");
        let symmetry =
            [Symmetry::None, Symmetry::Rotational, Symmetry::Mirror, Symmetry::Diagonal][self.symmetry as usize];
        Ok(Generator::new(
            variant.rules(size)?,
            symbols,
            Request { difficulty: self.difficulty(), symmetry, is_minimal: self.minimal, is_solved: self.solved },
        ))
    }
}

fn verify(Generated { puzzle, solution }: &Generated, time_limit: Duration) -> Result<(), Stop> {
    let report = Solver::new().time_limit(time_limit).solve(puzzle);
    let fault = match report.verdict() {
        Ok(verdict) if verdict.is_decided() && *verdict != Verdict::Unique(solution.clone()) => {
            format!("the engines call a generated puzzle {}", verdict.word())
        }
        Ok(_) if report.cross_checked() => return Ok(()),
        Ok(_) => return Err(Stop(Exit::Unfinished, "a puzzle could not be verified within the time limit".into())),
        Err(disagreement) => disagreement.to_string(),
    };
    Err(Stop(Exit::Disagreement, format!("{fault}\n{}", save_model(puzzle, Formulation::Reduced))))
}

pub fn run(args: Args) -> Result<Exit> {
    let generator = args.generator()?;
    let (mut writer, mut output) =
        (Writer::new(args.format, &args.book, &args.output)?, Output::open(args.output.output.as_deref())?);
    let (seed, time_limit) =
        (args.seed.seed.unwrap_or_else(|| args.seed.draw()), args.limits.time_limit.unwrap_or(DEFAULT_TIME_LIMIT));
    let (difficulty, wants_check, wants_answer) =
        (args.difficulty(), args.verify, matches!(args.format, Format::Json | Format::Csv | Format::Pdf));
    let give_up = move |what: &str| {
        Stop(
            Exit::Unfinished,
            format!("no {what} turned up within the time limit of {time_limit:?}; there may be none for this grid"),
        )
    };
    let make = Arc::new(move |job: u64| -> Result<(Puzzle, Option<Answer>), Stop> {
        let made = generator
            .generate(&mut Random::new(seed, job), Deadline::after(Some(time_limit)))
            .ok_or_else(|| give_up("such puzzle"))?;
        if wants_check {
            verify(&made, time_limit)?;
        }
        let grade = || difficulty.unwrap_or_else(|| rate::difficulty(&made.puzzle)).name().into();
        let answer = wants_answer.then(|| Answer { grade: grade(), solution: Some(made.solution.clone()) });
        Ok((made.puzzle, answer))
    });

    let (progress, mut seen, mut patience) =
        (Progress::new(Some(args.count)), HashSet::new(), Deadline::after(Some(time_limit)));
    let mut take = |event: Event<Result<(Puzzle, Option<Answer>), Stop>>| {
        match event {
            Event::Result(made) => {
                let (puzzle, answer) = made?;
                if seen.insert(xxh3_128(puzzle.clues.digits())) {
                    patience = Deadline::after(Some(time_limit));
                    writer.add(&mut output, &format!("seed {seed}, no. {}", seen.len()), puzzle, answer)?;
                } else if patience.has_passed() {
                    return Err(give_up("new puzzle").into());
                }
            }
            Event::Pause => {
                progress.update(seen.len() as u64, || counted(seen.len() as u64, "puzzle"));
                output.flush()?;
            }
        }
        anyhow::Ok(seen.len() as u64)
    };
    // Duplicates are dropped in the order of the jobs, and made up for by further jobs.
    let (mut jobs, mut done, mut outcome) = (0, 0, Ok(()));
    while done < args.count && outcome.is_ok() {
        let (round, make) = (jobs..jobs + (args.count - done), make.clone());
        jobs = round.end;
        // Starting threads for each of the last few would use up the patience before they were found.
        outcome = if round.end - round.start <= if round.start == 0 { 1 } else { FEW_MISSING } {
            round.into_iter().try_for_each(|job| take(Event::Result(make(job))).map(|count| done = count))
        } else {
            pipeline::run(
                round,
                args.limits.threads(),
                move |job| make(job),
                |event| take(event).map(|count| done = count),
            )
        };
    }
    drop(progress);
    let stop = outcome.err().map(|error| error.downcast::<Stop>()).transpose()?;
    if done > 0 {
        writer.finish(&mut output)?;
        output.finish()?;
    }
    Ok(stop.map_or(Exit::Done, |Stop(exit, why)| {
        messages::error(&format!("after {} of {}: {why}", done, counted(args.count, "puzzle")));
        exit
    }))
}
