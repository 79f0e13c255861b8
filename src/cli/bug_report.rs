//! What is kept when the engines disagree.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use serde_json::json;

use super::batch::Entry;
use super::exit::Exit;
use crate::Error;
use crate::cover::Instance;
use crate::formats::json::{PuzzleFields, joined, write_line};
use crate::sudoku::{Formulation, Puzzle, Report, Solver};

/// Both answers, and where the model was saved.
pub fn describe(report: &Report, formulation: Formulation) -> String {
    let puzzle = report.puzzle();
    let mut lines = vec![format!("the engines disagree: {}", report.reason().unwrap_or_default())];
    for (engine, verdict) in report.answers() {
        lines.push(format!("  {engine}: {}", verdict.word()));
        lines.extend(verdict.solutions().into_iter().map(|grid| format!("    {}", puzzle.line(grid))));
    }
    lines.push(save_model(puzzle, formulation));
    lines.join("\n")
}

/// In place of a result: a line, or a JSON record if that has a source.
pub fn failed(error: Error, puzzle: &Puzzle, solver: &Solver, json_source: Option<&str>) -> Entry {
    let (word, exit, advice) = match error {
        Error::Disagreement(_) => {
            ("disagreement", Exit::Disagreement, format!("\n{}", save_model(puzzle, solver.method.formulation)))
        }
        _ => ("invalid", Exit::BadInput, String::new()),
    };
    let record =
        |source| joined(PuzzleFields::new(source, puzzle), json!({"verdict": word, "reason": error.to_string()}));
    let text = json_source.map_or_else(|| format!("{word}\n"), |source| write_line(&record(source)));
    Entry { text, exit, remark: Some(format!("{error}{advice}")) }
}

/// Saves the model in the temporary folder, and says where.
pub fn save_model(puzzle: &Puzzle, formulation: Formulation) -> String {
    save(|out| formulation.export(puzzle, &formulation.model(puzzle)).write_lp(out))
}

pub fn save_cover_model(instance: &Instance) -> String {
    save(|out| instance.model().export_cover(false).write_lp(out))
}

fn save(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> String {
    match write_model(write) {
        Ok(path) => format!(
            "This is a bug, in bincube or in the backend. Please report it, with the model in {}",
            path.display()
        ),
        Err(error) => {
            format!("This is a bug. The model can't be saved for a report ({error}); `bincube model` writes it too.")
        }
    }
}

fn write_model(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<PathBuf> {
    let file = tempfile::Builder::new().prefix("bincube-disagreement-").suffix(".lp").tempfile()?;
    let mut out = BufWriter::new(file.as_file());
    write(&mut out)?;
    out.flush()?;
    drop(out);
    Ok(file.keep()?.1)
}
