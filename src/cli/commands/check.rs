mod pages;
mod puzzles;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use self::pages::{Pages, is_feedback};
use self::puzzles::{only, puzzles_to_mark};
use crate::cli::args::{LimitArgs, OutputArgs, PuzzleArgs};
use crate::cli::class::read_class;
use crate::cli::exit::Exit;
use crate::cli::guard::{self, Role};
use crate::cli::input::read_text;
use crate::cli::marks::{Marks, ModelGrade};
use crate::cli::messages::{self, while_busy};
use crate::cli::objective::ObjectiveArgs;
use crate::cli::output::Output;
use crate::cli::text::with_flags;
use crate::cli::views::gradebook;
use crate::formats::json::write_line;
use crate::formats::read::looks_like_puzzle;
use crate::formats::scan::ReadOptions;
use crate::sudoku::api::{MAX_SOLUTION_BYTES, files};
use crate::sudoku::{Audit, Class, Marked, Marker, ModelCheck, ModelVerdict, Puzzle, Solver};
use crate::teach::class::HandIns;
use crate::teach::model_check::MOST_FILE_BYTES;
use crate::text::words::printable;

const MAX_CERTIFICATE_BYTES: usize = crate::engines::certificate::MAX_FILE_BYTES;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("evidence").required(true).multiple(true))]
pub struct Args {
    /// A proof from `explain --certificate` or `optimise --certificate`, to verify in exact arithmetic
    #[arg(long, value_name = "FILE", group = "evidence", conflicts_with_all = ["complete", "format", "index_order", "html", "solution", "solutions", "model", "models"])]
    certificate: Option<PathBuf>,
    /// A full or half-filled grid, or the values that a solver printed
    #[arg(long, value_name = "FILE", group = "evidence", conflicts_with_all = ["solutions", "model", "models"])]
    solution: Option<PathBuf>,
    /// A folder with an answer for each puzzle, named by the puzzle's id or number
    #[arg(long, value_name = "DIR", group = "evidence")]
    solutions: Option<PathBuf>,
    /// A student's model as an LP or MPS file, to mark by what it implies
    #[arg(long, value_name = "FILE", group = "evidence", conflicts_with_all = ["complete", "solutions", "models"])]
    model: Option<PathBuf>,
    /// A folder with an .lp or .mps file for each puzzle, named as for --solutions
    #[arg(long, value_name = "DIR", group = "evidence")]
    models: Option<PathBuf>,
    /// Write a page of feedback for each student into this folder. For one answer, it may be a FILE.html
    #[arg(long, value_name = "DIR/")]
    html: Option<PathBuf>,
    /// Fail a half-filled grid, even if it is right so far
    #[arg(long)]
    complete: bool,
    /// How to print the marks
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    objective: ObjectiveArgs,
    #[command(flatten)]
    puzzles: PuzzleArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
}

impl Format {
    fn gradebook(self, class: &[Marks]) -> String {
        match self {
            Self::Text => gradebook::as_table(class),
            Self::Json => gradebook::as_json(class),
            Self::Csv => gradebook::as_csv(class),
        }
    }
}

impl Args {
    fn marker(&self) -> Marker {
        let mut marker = Marker::new().complete(self.complete).threads(self.limits.threads());
        marker.index_order = self.puzzles.index_order;
        marker.time_limit = self.limits.time_limit;
        marker.in_words = with_flags;
        marker
    }

    fn check_model(&self, puzzle: &Puzzle, path: &Path) -> Result<ModelCheck, String> {
        let text = files::read_text(path, MOST_FILE_BYTES).map_err(|cause| cause.to_string())?;
        let solver = Solver { time_limit: self.limits.time_limit, ..Solver::new() };
        let check = solver.mark_model(puzzle, &text, self.puzzles.index_order);
        check.map_err(|fault| format!("{}: {}", path.display(), with_flags(&fault)))
    }
}

pub fn run(args: Args) -> Result<Exit> {
    ensure!(
        !(args.complete && args.models.is_some() && args.solutions.is_none()),
        "--complete is about solutions, and can't be used with --models alone"
    );
    let mut output = Output::open(args.output.output.as_deref())?;
    let puzzles = puzzles_to_mark(&args.puzzles, args.objective.aim()?)?;
    let exit = match (&args.certificate, &args.solution, &args.model) {
        (Some(path), ..) => verify(&only(puzzles)?, path, &mut output)?,
        (_, Some(path), _) => mark_solution(&only(puzzles)?, path, &args, &mut output)?,
        (.., Some(path)) => mark_model(&only(puzzles)?, path, &args, &mut output)?,
        _ => mark_class(&read_class(puzzles)?, &args, &mut output)?,
    };
    output.finish()?;
    Ok(exit)
}

fn verify(puzzle: &Puzzle, path: &Path, output: &mut Output) -> Result<Exit> {
    puzzle.rules.only_regions().context(super::explain::USE_PROOF)?;
    let text = read_text(path, MAX_CERTIFICATE_BYTES)?;
    let audit = while_busy("checking the certificate", || puzzle.check_certificate(&text));
    match audit.with_context(|| path.display().to_string())? {
        Audit::Holds { verdict, value, leaves } => {
            let value = value.map(|value| format!(", with the value {value}")).unwrap_or_default();
            output.print(format!(
                "The certificate holds: the verdict is {verdict}{value}. Leaves checked in exact arithmetic: {leaves}.\n"
            ))?;
            Ok(Exit::Done)
        }
        Audit::Rejected(fault) => {
            output.print(format!("The certificate is rejected: {}.\n", printable(&with_flags(&fault))))?;
            Ok(Exit::Negative)
        }
    }
}

fn alone<G>(path: &Path, grade: G) -> Option<Marked<G>> {
    Some(Marked { id: "1".into(), file: path.to_str().map(String::from), grade })
}

fn mark_solution(puzzle: &Puzzle, path: &Path, args: &Args, output: &mut Output) -> Result<Exit> {
    let answer = match path.to_str() {
        Some(typed) if !path.exists() && looks_like_puzzle(typed, &ReadOptions::default()) => typed.into(),
        _ => read_text(path, MAX_SOLUTION_BYTES)?,
    };
    let pages = Pages::for_one(path, args)?;
    let grade = while_busy("marking", || args.marker().grade(puzzle, &answer))
        .map_err(|fault| anyhow!("{}: {}", path.display(), with_flags(&fault)))?;
    let marks = [Marks { puzzle: Some(puzzle), model: None, solution: alone(path, grade.clone()) }];
    if args.format == Format::Text {
        grade.note.iter().for_each(|note| messages::note(note));
        output.print(grade.to_string())?;
    } else {
        output.print(args.format.gradebook(&marks))?;
    }
    pages.write(&marks)?;
    Ok(marks[0].exit())
}

fn mark_model(puzzle: &Puzzle, path: &Path, args: &Args, output: &mut Output) -> Result<Exit> {
    guard::claim(path, Role::Input)?;
    let pages = Pages::for_one(path, args)?;
    let check = while_busy("marking", || args.check_model(puzzle, path)).unwrap_or_else(|cause| {
        messages::error(&cause);
        ModelCheck::unreadable(cause)
    });
    let is_unreadable = check.result == ModelVerdict::Unreadable;
    let marks = [Marks { puzzle: Some(puzzle), model: alone(path, check.clone().into()), solution: None }];
    match args.format {
        Format::Text if is_unreadable => {}
        Format::Text => {
            check.note.iter().for_each(|note| messages::note(&printable(note)));
            output.print(check.text_in(puzzle, output.has_colour))?;
        }
        Format::Json => output.print(write_line(&check))?,
        Format::Csv => output.print(gradebook::as_csv(&marks))?,
    }
    pages.write(&marks)?;
    Ok(if is_unreadable { Exit::BadInput } else { marks[0].exit() })
}

fn is_model(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("lp") || ending.eq_ignore_ascii_case("mps"))
}

/// Keeps the students' files from being written over, and names those that are nobody's.
fn take_in<'a>(folders: impl Iterator<Item = &'a HandIns>) -> Result<()> {
    let mut strays = BTreeSet::new();
    for hand_ins in folders {
        guard::claim_inputs(hand_ins.by_name.values().flatten().filter(|path| !is_feedback(path)))?;
        strays.extend(&hand_ins.strays);
    }
    for path in strays {
        messages::note(&format!("{}: no puzzle has this name", path.display()));
    }
    Ok(())
}

fn mark_class(class: &Class, args: &Args, output: &mut Output) -> Result<Exit> {
    let folders: Vec<&Path> = args.models.iter().chain(&args.solutions).map(PathBuf::as_path).collect();
    let class = class.enrolled_from(&folders)?;
    let models = args.models.as_ref().map(|folder| class.hand_ins(folder)).transpose()?;
    let solutions = args.solutions.as_ref().map(|folder| class.hand_ins(folder)).transpose()?;
    take_in(models.iter().chain(&solutions))?;
    let pages = Pages::for_class(&class, args)?;

    let marker = args.marker();
    let mut marks: Vec<Marks> = class.assignments.iter().map(Marks::blank).collect();
    if let Some(hand_ins) = &models {
        let mark = |puzzle: &Puzzle, path: &Path| args.check_model(puzzle, path).map(ModelGrade::from);
        let rows = while_busy("marking the models", || marker.mark_each(&class, hand_ins, is_model, mark))?;
        marks.iter_mut().zip(rows).for_each(|(student, row)| student.model = Some(row));
    }
    if let Some(hand_ins) = &solutions {
        let rows = while_busy("marking", || marker.mark_solutions(&class, hand_ins))?;
        marks.iter_mut().zip(rows).for_each(|(student, row)| student.solution = Some(row));
    }
    output.print(args.format.gradebook(&marks))?;
    pages.write(&marks)?;
    Ok(marks.iter().map(Marks::exit).max().unwrap_or_default())
}
