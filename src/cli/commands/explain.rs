use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::builder::PossibleValuesParser;

use crate::Error;
use crate::cli::args::{BackendArg, DropArgs, LimitArgs, OutputArgs, PuzzleArgs};
use crate::cli::class::{Assignment, assignments};
use crate::cli::exit::Exit;
use crate::cli::messages::while_busy;
use crate::cli::objective::ObjectiveArgs;
use crate::cli::output::Output;
use crate::cli::proof_files::{with_ending, write_proof};
use crate::cli::puzzles::Inputs;
use crate::cli::views::lesson::json;
use crate::cli::{bug_report, guard, messages};
use crate::engines::certificate::{check, prove};
use crate::sudoku::{Formulation, LessonPlan, Puzzle, Solver, Sums};
use crate::teach::lesson::{Settings, section_names};
use crate::text::words::printable;
use crate::work::deadline::Stopped;
use crate::work::parallel::map_numbered;

pub(super) const USE_PROOF: &str = "--certificate (for any rules, use explain --proof)";

#[derive(clap::Args)]
pub struct Args {
    /// How to print the lesson
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Also write the lesson as one self-contained, interactive page; with DIR/, a page for each puzzle
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// The page's title [default: The binary cube]
    #[arg(long, value_name = "TEXT", requires = "html")]
    title: Option<String>,
    /// Show only these sections [default: all that have something to show]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', ignore_case = true, value_parser = PossibleValuesParser::new(section_names()))]
    sections: Vec<String>,
    /// Leave the answers out of the page and the text
    #[arg(long)]
    handout: bool,
    #[command(flatten)]
    drop: DropArgs,
    /// With big-m, also set that model beside the cube, as a page of a grid up to 9×9 always does; with flow, search `connected` as a flow
    #[arg(long, value_enum, default_value = "textbook")]
    formulation: Formulation,
    /// How a sum of digits is written: as one row, or as a choice among sets of digits
    #[arg(long, value_enum, default_value = "auto")]
    sums: Sums,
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
    objective: ObjectiveArgs,
    #[command(flatten)]
    puzzles: PuzzleArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Args {
    fn solver(&self) -> Result<Solver> {
        let solver = Solver { time_limit: self.limits.time_limit, ..Solver::new() };
        Ok(solver.backend(self.backend.available()?).formulation(self.formulation).sums(self.sums))
    }

    /// Fails if two of the files, or one of them and the printed output, are the same.
    fn check_apart<'a>(&'a self, files: impl Iterator<Item = &'a PathBuf>) -> Result<()> {
        let printed = self.output.output.as_deref().unwrap_or(Path::new("-"));
        // What is sent to standard output on purpose comes there one after the other.
        let files = files.map(PathBuf::as_path).filter(|&file| file != "-" || printed != "-");
        if let Some(path) = guard::repeated_output([printed].into_iter().chain(files)) {
            bail!(
                "{} would be written twice; -o, --html, --certificate and --proof must name different files",
                path.display()
            );
        }
        Ok(())
    }

    fn plan(&self, solver: &Solver, puzzle: &Puzzle) -> Result<(LessonPlan, Settings)> {
        let plan = LessonPlan::new(self.drop.under(puzzle)?).handout(self.handout).sections(&self.sections)?;
        let settings = plan.settings(solver, self.html.is_some())?;
        Ok((self.title.as_deref().into_iter().fold(plan, LessonPlan::title), settings))
    }
}

pub fn run(args: Args) -> Result<Exit> {
    match args.html.as_deref().filter(|path| path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator))
    {
        Some(folder) => explain_class(&args, folder),
        None => explain_one(&args),
    }
}

/// Prints the name of each page that it writes.
fn explain_class(args: &Args, folder: &Path) -> Result<Exit> {
    ensure!(
        args.certificate.is_none() && args.proof.is_none(),
        "--certificate and --proof take one puzzle, but --html names a folder"
    );
    let mut output = Output::open(args.output.output.as_deref())?;
    let class = assignments(Inputs::new(&args.puzzles)?.aiming(args.objective.aim()?))?;
    let page_of = |name: &str| folder.join(format!("{name}.html"));
    args.check_apart(class.iter().map(|assignment| page_of(&assignment.name)).collect::<Vec<_>>().iter())?;
    std::fs::create_dir_all(folder).with_context(|| format!("can't make the folder {}", folder.display()))?;
    let solver = args.solver()?;
    let write_page = |Assignment { name, puzzle, .. }: &Assignment| {
        let bad_input = |cause: anyhow::Error| (Exit::BadInput, cause);
        let puzzle = puzzle.as_ref().map_err(|cause| bad_input(anyhow!("{cause}")))?;
        let (plan, settings) = args.plan(&solver, puzzle).map_err(bad_input)?;
        let settings = Settings { student: Some(name.clone()), ..settings };
        let lesson = plan.prepare(&settings, solver.deadline_or(LessonPlan::USUAL_TIME)).map_err(|error| {
            (if matches!(error, Error::Disagreement(_)) { Exit::Disagreement } else { Exit::Unfinished }, error.into())
        })?;
        let path = page_of(name);
        let html = lesson.page(&format!("{}: {name}", plan.title));
        Output::open(Some(&path))
            .and_then(|page| page.write_whole(|out| out.write_all(html.as_bytes())))
            .map_err(bad_input)?;
        Ok((if lesson.is_finished() { Exit::Done } else { Exit::Unfinished }, path))
    };
    let outcomes = while_busy("writing the pages", || {
        map_numbered(class.len(), args.limits.threads(), |at| write_page(&class[at]))
    });
    let mut exit = Exit::Done;
    for (Assignment { source, .. }, outcome) in class.iter().zip(outcomes) {
        exit = exit.max(match outcome {
            Ok((exit, path)) => output.print(printable(&path.to_string_lossy()) + "\n").map(|()| exit)?,
            Err((exit, cause)) => {
                messages::error(&format!("{source}: {cause:#}"));
                exit
            }
        });
    }
    output.finish().map(|()| exit)
}

fn explain_one(args: &Args) -> Result<Exit> {
    let [opb, pbp] = ["opb", "pbp"].map(|ending| args.proof.as_deref().map(|stem| with_ending(stem, ending)));
    args.check_apart([&args.html, &args.certificate, &opb, &pbp].into_iter().flatten())?;
    let (source, puzzle) = Inputs::new(&args.puzzles)?.aiming(args.objective.aim()?).only_puzzle()?;
    let solver = args.solver()?;
    let (plan, settings) = args.plan(&solver, &puzzle)?;
    if args.certificate.is_some() {
        puzzle.rules.only_regions().context(USE_PROOF)?;
    }
    let open = |path: &Option<PathBuf>| path.as_deref().map(|path| Output::open(Some(path))).transpose();
    let mut output = Output::open(args.output.output.as_deref())?;
    let page = open(&args.html)?;
    let certificate_file = open(&args.certificate)?;
    let proof_files = open(&opb)?.zip(open(&pbp)?);

    let backend = settings.backend.clone();
    let deadline = solver.deadline_or(LessonPlan::USUAL_TIME);
    let proven = proof_files
        .map_or(Ok(Exit::Done), |files| write_proof(&source, &puzzle, args.sums, &backend, deadline, files))?;
    let lesson = match while_busy("preparing the lesson", || plan.prepare(&settings, deadline)) {
        Ok(lesson) => lesson,
        Err(Error::Undecided { reason }) => {
            messages::error(&format!("{source}: {reason}"));
            return Ok(Exit::Unfinished);
        }
        Err(disagreement) => {
            messages::error(&format!(
                "{source}: {disagreement}\n{}",
                bug_report::save_model(&puzzle, Formulation::Reduced)
            ));
            return Ok(Exit::Disagreement);
        }
    };
    for note in &lesson.notes {
        messages::note(&format!("{source}: {note}"));
    }
    let mut exit = if lesson.is_finished() { Exit::Done } else { Exit::Unfinished }.max(proven);
    if let Some(page) = page {
        let html = while_busy("writing the page", || lesson.page(&plan.title));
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
        Format::Text => lesson.text(output.has_colour),
        Format::Json => json(&source, &lesson),
    })?;
    output.finish()?;
    Ok(exit)
}
