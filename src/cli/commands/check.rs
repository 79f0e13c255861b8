use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};

use crate::cli::args::{LimitArgs, OutputArgs, PuzzleArgs};
use crate::cli::exit::Exit;
use crate::cli::input::read_text;
use crate::cli::messages::while_busy;
use crate::cli::output::Output;
use crate::cli::puzzles::Inputs;
use crate::cli::text::{printable, with_flags};
use crate::sudoku::engines::certificate::{self, Certificate, Unreadable};
use crate::sudoku::puzzle::grid::Placement;
use crate::sudoku::puzzle::symbols::Symbols;
use crate::sudoku::read::{looks_like_puzzle, read_one};
use crate::sudoku::scan::ReadOptions;
use crate::sudoku::teach::homework::{Assessment, has_variable_names, mark_grid, mark_values};
use crate::sudoku::{Puzzle, Variant};
use crate::words::counted;

const MAX_SOLUTION_BYTES: usize = 128 << 20;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("evidence").required(true))]
pub struct Args {
    /// A proof from `explain --certificate`, to verify in exact arithmetic
    #[arg(long, value_name = "FILE", group = "evidence")]
    certificate: Option<PathBuf>,
    /// A full or half-filled grid, or a solver's x_r3_c4_d5 values
    #[arg(long, value_name = "FILE", group = "evidence")]
    solution: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    puzzles: PuzzleArgs,
}

pub fn run(args: Args) -> Result<Exit> {
    let mut output = Output::open(args.output.output.as_deref())?;
    let inputs = Inputs::new(&args.puzzles)?;
    let variant = inputs.options.variant.clone();
    let (_, puzzle) = inputs.only_puzzle()?;
    let (exit, text) = match (&args.certificate, &args.solution) {
        (Some(path), _) => while_busy("checking the certificate", || verify(&puzzle, path))?,
        (_, Some(path)) => describe(&puzzle, while_busy("marking", || mark(&puzzle, variant, path, &args.limits))?),
        _ => unreachable!("clap requires one of them"),
    };
    output.print(text + "\n")?;
    output.finish()?;
    Ok(exit)
}

fn verify(puzzle: &Puzzle, path: &Path) -> Result<(Exit, String)> {
    puzzle.rules.only_regions().context(super::explain::USE_PROOF)?;
    let checked = match Certificate::from_json(&read_text(path, certificate::MAX_FILE_BYTES)?) {
        Ok(certificate) => certificate::check(puzzle, &certificate).map(|()| certificate),
        Err(Unreadable::Damaged(fault)) => Err(fault),
        Err(Unreadable::Foreign(cause)) => bail!("{}: {cause}", path.display()),
    };
    Ok(match checked {
        Ok(proof) => (
            Exit::Done,
            format!(
                "The certificate holds: the verdict is {}. Leaves checked in exact arithmetic: {}.",
                proof.verdict,
                proof.leaves()
            ),
        ),
        Err(fault) => (Exit::Negative, format!("The certificate is rejected: {}.", printable(&with_flags(&fault)))),
    })
}

fn mark(puzzle: &Puzzle, variant: Option<Variant>, path: &Path, limits: &LimitArgs) -> Result<Assessment> {
    let typed = path.to_str().filter(|text| !path.exists() && looks_like_puzzle(text, &ReadOptions::default()));
    let text = typed.map_or_else(|| read_text(path, MAX_SOLUTION_BYTES), |text| Ok(text.into()))?;
    let located = |cause: String| anyhow!("{}: {cause}", path.display());
    if has_variable_names(&text) {
        return mark_values(puzzle, &text).map_err(|fault| located(with_flags(&fault)));
    }
    let variant = variant.map_or_else(|| Variant::new((*puzzle.rules.definition).clone()), Ok)?;
    // Numbers may count from 0 or from 1, which the reader works out unless it is told.
    let symbols = Some(puzzle.symbols.clone()).filter(|symbols| *symbols != Symbols::Numbers);
    let options = ReadOptions { variant: Some(variant), symbols, ..ReadOptions::default() };
    let answer = read_one(&text, options)
        .map_err(|error| located(format!("line {}: {}", error.line(), with_flags(error.cause()))))?;
    if answer.size() != puzzle.size() {
        return Err(located(format!("this grid is {0}×{0}, but the puzzle is {1}×{1}", answer.size(), puzzle.size())));
    }
    Ok(mark_grid(puzzle, &answer.clues, limits.time_limit))
}

fn describe(puzzle: &Puzzle, assessment: Assessment) -> (Exit, String) {
    let listed =
        |heading: String, lines: Vec<String>| (Exit::Negative, format!("{heading}:\n  {}", lines.join("\n  ")));
    let entries = |entries: Vec<Placement>| {
        entries.iter().map(|&(cell, digit)| format!("{cell} = {}", puzzle.symbols.spell(digit))).collect()
    };
    match assessment {
        Assessment::Correct => (Exit::Done, "Correct: every constraint holds.".into()),
        Assessment::RightSoFar(count) => (
            Exit::Done,
            format!("Right so far: with {} filled in, the grid can still be completed.", counted(count as u64, "cell")),
        ),
        Assessment::Violations(lines) => listed(counted(lines.len() as u64, "violation"), lines),
        Assessment::WrongEntries(wrong) => listed(counted(wrong.len() as u64, "wrong cell"), entries(wrong)),
        Assessment::ClashingEntries(clashing) => {
            listed("Each of these fits some solution, but no solution has them all".into(), entries(clashing))
        }
        Assessment::PuzzleUnsolvable => {
            (Exit::Negative, "The puzzle itself has no solution; `bincube repair` shows why.".into())
        }
        Assessment::Undecided(reason) => (Exit::Unfinished, format!("Undecided: {reason}.")),
    }
}
