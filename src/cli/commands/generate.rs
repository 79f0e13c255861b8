use anyhow::Result;

use crate::cli::args::{LimitArgs, OutputArgs, RuleArgs, SeedArgs};
use crate::cli::bug_report::save_model;
use crate::cli::exit::Exit;
use crate::cli::input::from_files;
use crate::cli::messages::{self, Progress};
use crate::cli::objective::UNUSED;
use crate::cli::output::Output;
use crate::cli::puzzles::read_rules;
use crate::cli::writer::{Answer, BookArgs, Format, Writer};
use crate::puzzle::symbols::Symbols;
use crate::setting::editing::UNGRADED;
use crate::setting::generate::{Failure, Made, Series};
use crate::setting::rate::Difficulty;
use crate::sudoku::api::recipe::Recipe;
use crate::sudoku::{Formulation, Generator};
use crate::text::words::counted;
use crate::work::pipeline::Event;

#[derive(clap::Args)]
pub struct Args {
    /// How many puzzles, all different
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    #[command(flatten)]
    recipe: Recipe,
    #[command(flatten)]
    rules: RuleArgs,
    /// For homework: another solution appears if a model lacks a family of constraints, a window or diagonal, a kind of marking, the cages' ban on repeats, or integrality; the default difficulty is then any
    #[arg(long, conflicts_with = "solved")]
    every_rule_matters: bool,
    /// Write complete grids
    #[arg(long, conflicts_with_all = ["minimal", "difficulty", "symmetry", "clues", "pattern"])]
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

impl Args {
    fn generator(&self) -> Result<Generator> {
        let mut generator = from_files(|folder| self.recipe.generator(folder))?
            .every_rule_matters(self.every_rule_matters)
            .solved(self.solved)
            .verify(self.verify);
        generator.symbols = self.symbols.clone();
        generator.markings = read_rules(&self.rules, generator.variant.markings())?;
        Ok(generator.time_limit(self.limits.time_limit.unwrap_or(Generator::USUAL_TIME)))
    }
}

pub fn run(args: Args) -> Result<Exit> {
    let unseeded = args.generator()?.series(0)?;
    for exemption in unseeded.generator.exemptions() {
        messages::note(&exemption.to_string());
    }
    let mut writer = Writer::new(args.format, &args.book, &args.output)?;
    let mut output = Output::open(args.output.output.as_deref())?;
    let seed = args.seed.seed.unwrap_or_else(SeedArgs::draw);
    let is_graded = matches!(args.format, Format::Json | Format::Csv | Format::Pdf | Format::Fpuzzles | Format::Link);
    let series = Series { seed, is_graded, ..unseeded };

    let progress = Progress::new(Some(args.count));
    let mut done = 0;
    let outcome = series.run(args.count, args.limits.threads(), |event| match event {
        Event::Result((Made { puzzle, solution }, grade)) => {
            done += 1;
            if done == 1 && puzzle.objective().is_some() {
                messages::note(UNUSED);
            }
            let answer = is_graded
                .then(|| Answer { grade: grade.map_or(UNGRADED, Difficulty::name).into(), solution: Some(solution) });
            // Like a variant, a rule of the whole grid can be given again to read the puzzles back.
            let is_plain = matches!(args.format, Format::Line | Format::Xml | Format::Triples);
            let strips = is_plain
                && puzzle.rules.markings().next().is_some()
                && puzzle.rules_in_detail().iter().all(|rule| rule.cells.is_empty());
            if strips && done == 1 {
                messages::note("this format doesn't hold the rules, so give them again to read it; JSON and CSV do");
            }
            let puzzle = if strips { puzzle.without_markings() } else { puzzle };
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
        Failure::NoPuzzleInTime(_)
        | Failure::NoNewPuzzleInTime
        | Failure::NotShownToMatter(_)
        | Failure::Unverified
        | Failure::Cancelled => (Exit::Unfinished, String::new()),
        Failure::Wrong(_, puzzle) => (Exit::Disagreement, save_model(puzzle, Formulation::Reduced)),
    };
    messages::error(&format!("{moment}: {failure}\n{advice}"));
    exit
}
