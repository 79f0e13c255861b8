use anyhow::Result;

use crate::cli::args::{LimitArgs, OutputArgs, SeedArgs};
use crate::cli::bug_report::save_model;
use crate::cli::exit::Exit;
use crate::cli::messages::{self, Progress};
use crate::cli::output::Output;
use crate::cli::puzzles::load_variant;
use crate::cli::writer::{Answer, BookArgs, Format, Writer};
use crate::pipeline::Event;
use crate::sudoku::generate::{Failure, Made, Series, Symmetry};
use crate::sudoku::puzzle::grid::MAX_ORDER;
use crate::sudoku::puzzle::symbols::Symbols;
use crate::sudoku::rate::Difficulty;
use crate::sudoku::{Formulation, Generator};
use crate::words::counted;

#[derive(clap::Args)]
pub struct Args {
    /// How many puzzles, all different
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// The side of a box: 2 for 4×4, 3 for 9×9 (the default), 4 for 16×16, up to 10
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=MAX_ORDER as i64))]
    order: Option<u8>,
    /// classic, hyper (windoku), diagonal (x), jigsaw, six, latin, or a FILE.toml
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

impl Args {
    fn difficulty(&self) -> Option<Difficulty> {
        let grades = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard, Difficulty::Expert, Difficulty::Extreme];
        grades.get(self.difficulty as usize).copied()
    }

    fn generator(&self) -> Result<Generator> {
        let symmetry =
            [Symmetry::None, Symmetry::Rotational, Symmetry::Mirror, Symmetry::Diagonal][self.symmetry as usize];
        let mut generator = Generator::new(&load_variant(&self.variant)?)
            .difficulty(self.difficulty())
            .symmetry(symmetry)
            .minimal(self.minimal);
        (generator.symbols, generator.request.is_solved) = (self.symbols.clone(), self.solved);
        generator = self.order.into_iter().map(|order| usize::from(order).pow(2)).fold(generator, Generator::size);
        Ok(self.limits.time_limit.into_iter().fold(generator, Generator::time_limit))
    }
}

pub fn run(args: Args) -> Result<Exit> {
    let unseeded = args.generator()?.series(0)?;
    let mut writer = Writer::new(args.format, &args.book, &args.output)?;
    let mut output = Output::open(args.output.output.as_deref())?;
    let seed = args.seed.seed.unwrap_or_else(|| args.seed.draw());
    let is_graded = matches!(args.format, Format::Json | Format::Csv | Format::Pdf | Format::Fpuzzles | Format::Link);
    let series = Series { seed, is_verified: args.verify, is_graded, ..unseeded };

    let (progress, mut done) = (Progress::new(Some(args.count)), 0);
    let outcome = series.run(args.count, args.limits.threads(), |event| match event {
        Event::Result((Made { puzzle, solution }, grade)) => {
            done += 1;
            let answer = grade.map(|grade| Answer { grade: grade.name().into(), solution: Some(solution) });
            writer.add(&mut output, &format!("seed {seed}, no. {done}"), puzzle, answer)
        }
        Event::Pause => {
            progress.update(done, || counted(done, "puzzle"));
            output.flush()
        }
    });
    drop(progress);

    let failure = outcome.err().map(anyhow::Error::downcast::<Failure>).transpose()?;
    if done > 0 {
        writer.finish(&mut output)?;
        output.finish()?;
    }
    Ok(failure
        .map_or(Exit::Done, |failure| report(&format!("after {done} of {}", counted(args.count, "puzzle")), &failure)))
}

pub(super) fn report(moment: &str, failure: &Failure) -> Exit {
    let (exit, advice) = match failure {
        Failure::NoGrid => (Exit::Negative, String::new()),
        Failure::NoPuzzleInTime | Failure::NoNewPuzzleInTime | Failure::Unverified | Failure::Cancelled => {
            (Exit::Unfinished, String::new())
        }
        Failure::Wrong(_, puzzle) => (Exit::Disagreement, save_model(puzzle, Formulation::Reduced)),
    };
    messages::error(&format!("{moment}: {failure}\n{advice}"));
    exit
}
