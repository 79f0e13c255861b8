//! What is kept when the engines disagree.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use crate::sudoku::{Formulation, Puzzle, Report};

/// Both answers, and where the model was saved.
pub fn describe(puzzle: &Puzzle, report: &Report, formulation: Formulation) -> String {
    let mut lines = vec![format!("the engines disagree: {}", report.reason(puzzle).unwrap_or_default())];
    for (engine, verdict) in report.answers() {
        lines.push(format!("  {engine}: {}", verdict.word()));
        lines.extend(verdict.solutions().into_iter().map(|grid| format!("    {}", puzzle.line(grid))));
    }
    lines.push(save_model(puzzle, formulation));
    lines.join("\n")
}

/// Saves the model in the temporary folder, and says where.
pub fn save_model(puzzle: &Puzzle, formulation: Formulation) -> String {
    match write_model(puzzle, formulation) {
        Ok(path) => format!(
            "This is a bug, in bincube or in the backend. Please report it, with the model in {}",
            path.display()
        ),
        Err(error) => {
            format!("This is a bug. The model can't be saved for a report ({error}); `bincube model` writes it too.")
        }
    }
}

fn write_model(puzzle: &Puzzle, formulation: Formulation) -> io::Result<PathBuf> {
    let file = tempfile::Builder::new().prefix("bincube-disagreement-").suffix(".lp").tempfile()?;
    let mut out = BufWriter::new(file.as_file());
    formulation.export(puzzle, &formulation.model(puzzle)).write_lp(&mut out)?;
    out.flush()?;
    drop(out);
    Ok(file.keep()?.1)
}
