mod covers;

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::solve::exit_for;
use crate::cli::args::{DropArgs, LimitArgs, OutputArgs, PuzzleArgs};
use crate::cli::class::{Assignment, assignments};
use crate::cli::exit::Exit;
use crate::cli::objective::{ObjectiveArgs, UNUSED};
use crate::cli::output::Output;
use crate::cli::puzzles::Inputs;
use crate::cli::{bug_report, messages};
use crate::engines::ilp::cube;
use crate::engines::ilp::formulation::{Purpose, index_objective};
use crate::sudoku::api::ModelFile;
use crate::sudoku::{Experiment, Formulation, Model, Puzzle, Solver, Sums, Verdict};
use crate::teach::starter::{self, Language};
use crate::text::words::printable;
use crate::work::deadline::{Deadline, Stopped};

#[derive(clap::Args)]
pub struct Args {
    /// The model as LP, MPS or OPB, a starter program, or the solution's N×N×N cube for NumPy
    #[arg(long, value_enum, default_value = "lp")]
    format: Format,
    /// The whole cube, only what the clues leave open of it, or one integer for each cell
    #[arg(long, value_enum, default_value = "textbook")]
    formulation: Formulation,
    /// How a sum of digits is written: as one row, or as a choice among sets of digits
    #[arg(long, value_enum, default_value = "auto")]
    sums: Sums,
    /// Let the variables be anywhere between their bounds
    #[arg(long)]
    relax: bool,
    /// In a starter program, leave the constraints for the student to write; with -o DIR/, each puzzle gets a starter
    #[arg(long)]
    handout: bool,
    /// What to minimise if the puzzle has no objective: nothing, or the variables weighed 1, 2, 3, … in order
    #[arg(long, value_enum, default_value = "zero")]
    objective: Objective,
    #[command(flatten)]
    drop: DropArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    aim: ObjectiveArgs,
    #[command(flatten)]
    puzzles: PuzzleArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Lp,
    Mps,
    Opb,
    Pulp,
    Pyomo,
    Mathprog,
    Npy,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Objective {
    Zero,
    Index,
}

pub fn run(args: Args) -> Result<Exit> {
    let path = args.output.output.as_deref();
    if args.format == Format::Npy {
        ensure!(!args.relax, "--relax changes the model, but npy is the solution's cube; use it with lp or mps");
        ensure!(path.is_some() || !io::stdout().is_terminal(), "npy is a binary format; name a file with -o");
    }
    ensure!(!args.relax || args.format != Format::Opb, "OPB has only binary variables; use --relax with lp or mps");
    let language = match args.format {
        Format::Pulp => Some(Language::Pulp),
        Format::Pyomo => Some(Language::Pyomo),
        Format::Mathprog => Some(Language::MathProg),
        Format::Lp | Format::Mps | Format::Opb | Format::Npy => None,
    };
    ensure!(language.is_some() || !args.handout, "--handout is for the starter programs: pulp, pyomo and mathprog");
    ensure!(
        language.is_none() || !args.relax && args.objective == Objective::Zero,
        "a starter program is the integer model itself; use --relax and --objective with lp or mps"
    );
    let folder = path.filter(|path| path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator));
    if language.is_some() && (args.handout || folder.is_some()) {
        let refusal = "a handout, and each starter of a class, is the textbook model";
        ensure!(args.formulation == Formulation::Textbook, "{refusal}; leave out --formulation");
        if args.sums != Sums::Auto {
            messages::note(&format!("{refusal}, so --sums has no effect"));
        }
    }
    let time_limit = args.limits.time_limit;
    if args.puzzles.are_covers() {
        let output = Output::open(path)?;
        let (source, instance) = covers::read(&args)?;
        return write_in_time(&source, time_limit, output, move || Ok(covers::document(&args, instance)));
    }
    if let Some((folder, language)) = folder.zip(language) {
        return write_starters(&args, language, folder);
    }
    let output = Output::open(path)?;
    let (source, puzzle) = Inputs::new(&args.puzzles)?.aiming(args.aim.aim()?).only_puzzle()?;
    let experiment = args.drop.under(&puzzle)?;
    if args.format == Format::Npy {
        ensure!(
            experiment.puzzle.rules.filter.keeps_all(),
            "--drop changes the model, but npy is the solution's cube; use it with lp or mps"
        );
        puzzle.objective().inspect(|_| messages::note(&format!("{source}: {UNUSED}")));
        return write_cube(&source, &puzzle, &Solver { time_limit, ..Solver::new() }, output);
    }
    write_in_time(&source, time_limit, output, move || document(&args, experiment, language))
}

fn write_in_time(
    source: &str,
    time_limit: Option<Duration>,
    output: Output,
    document: impl FnOnce() -> Result<Document> + Send + 'static,
) -> Result<Exit> {
    let Some(patience) = Deadline::after(time_limit).with_a_moment().remaining() else {
        return output.write_whole(document()?).map(|()| Exit::Done);
    };
    // Half a model is of no use, so under a limit it is first written to memory. The thread ends with the program.
    let (sender, finished) = mpsc::channel();
    std::thread::spawn(move || {
        let mut text = Vec::new();
        let written = document().and_then(|write| Ok(write(&mut text)?));
        _ = sender.send(written.map(|()| text));
    });
    match finished.recv_timeout(patience) {
        Ok(text) => {
            let text = text?;
            output.write_whole(|out| out.write_all(&text)).map(|()| Exit::Done)
        }
        Err(RecvTimeoutError::Timeout) => {
            messages::error(&format!("{source}: no model was written: {}", Stopped::TimeLimit));
            Ok(Exit::Unfinished)
        }
        Err(RecvTimeoutError::Disconnected) => bail!("{source}: building the model failed"),
    }
}

/// One for each puzzle of a class. Prints the name of each file that it writes.
fn write_starters(args: &Args, language: Language, folder: &Path) -> Result<Exit> {
    let mut output = Output::open(None)?;
    let class = assignments(Inputs::new(&args.puzzles)?.aiming(args.aim.aim()?))?;
    std::fs::create_dir_all(folder).with_context(|| format!("can't make the folder {}", folder.display()))?;
    let ending = if language == Language::MathProg { "mod" } else { "py" };
    let write = |Assignment { name, puzzle, .. }: &Assignment| -> Result<_> {
        let experiment = args.drop.under(puzzle.as_ref().map_err(|cause| anyhow!("{cause}"))?)?;
        let program = starter::write(language, &experiment.puzzle, args.handout, Some(name))?;
        let path = folder.join(format!("{name}.{ending}"));
        Output::open(Some(&path))?.write_whole(|out| out.write_all(program.as_bytes()))?;
        Ok(path)
    };
    let deadline = Deadline::after(args.limits.time_limit).with_a_moment();
    let mut exit = Exit::Done;
    for assignment in &class {
        if deadline.has_passed() {
            messages::error(&format!("{}: no starter was written: {}", assignment.source, Stopped::TimeLimit));
            exit = exit.max(Exit::Unfinished);
            continue;
        }
        match write(assignment) {
            Ok(path) => output.print(printable(&path.to_string_lossy()) + "\n")?,
            Err(cause) => {
                messages::error(&format!("{}: {cause:#}", assignment.source));
                exit = exit.max(Exit::BadInput);
            }
        }
    }
    output.finish().map(|()| exit)
}

type Document = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()>>;

fn document(args: &Args, experiment: Experiment, language: Option<Language>) -> Result<Document> {
    if let Some(language) = language {
        let program = if args.handout {
            starter::write(language, &experiment.puzzle, true, None)?
        } else {
            Model::new(experiment, args.formulation, args.sums)?.to_program(language)?
        };
        return Ok(Box::new(move |out| out.write_all(program.as_bytes())));
    }
    let formulation = args.formulation;
    let needs_cube = args.format == Format::Opb || args.objective == Objective::Index;
    ensure!(
        !needs_cube || formulation != Formulation::BigM,
        "OPB and --objective index need the cube's variables, which big-m doesn't have"
    );
    ensure!(
        args.objective == Objective::Zero || experiment.puzzle.objective().is_none(),
        "--objective index would replace the puzzle's own objective; leave one of them out"
    );
    let purpose = if args.format == Format::Opb { Purpose::Binary } else { Purpose::Lp };
    let mut model = Solver::new().formulation(formulation).sums(args.sums).model_for(purpose, experiment)?;
    if args.objective == Objective::Index {
        let weights = index_objective(&model.labelled);
        model.labelled.minimise(weights);
    }
    let file = match args.format {
        Format::Mps => ModelFile::Mps,
        Format::Opb => ModelFile::Opb,
        _ => ModelFile::Lp,
    };
    model.note_on(file).inspect(|note| messages::note(note));
    let relax = args.relax;
    Ok(Box::new(move |out| model.write(file, relax, out)))
}

fn write_cube(source: &str, puzzle: &Puzzle, solver: &Solver, output: Output) -> Result<Exit> {
    let report = messages::while_busy("solving", || solver.solve(puzzle));
    let reason = report.reason();
    match report.verdict() {
        Ok(Verdict::Unique(grid)) => {
            output.write_whole(|out| out.write_all(&cube::to_npy(&cube::of_grid(grid))))?;
            reason.inspect(|reason| messages::note(&format!("{source}: {reason}")));
        }
        Ok(verdict) => {
            let reason = reason.map(|reason| format!(" ({reason})")).unwrap_or_default();
            messages::error(&format!(
                "{source}: the verdict is {}{reason}, so there is no one cube to write",
                verdict.word()
            ));
        }
        Err(_) => messages::error(&format!("{source}: {}", bug_report::describe(&report, solver.method.formulation))),
    }
    Ok(exit_for(&report))
}
