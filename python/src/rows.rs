//! Reports as the rows of a table.

use std::ops::ControlFlow;

use bincube::Error;
use bincube::sudoku::Report;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

/// The GIL is taken once for so many.
const CHUNK: usize = 2048;

#[derive(Default)]
pub struct Rows {
    waiting: Vec<Result<Report, Error>>,
    done: Vec<PyResult<Py<PyDict>>>,
}

impl Rows {
    pub fn push(&mut self, report: Result<Report, Error>) -> ControlFlow<()> {
        self.waiting.push(report);
        if self.waiting.len() >= CHUNK {
            Python::try_attach(|py| self.convert(py));
        }
        ControlFlow::Continue(())
    }

    fn convert(&mut self, py: Python<'_>) {
        self.done.extend(self.waiting.drain(..).map(|report| row(py, &report)));
    }

    pub fn finish(mut self, py: Python<'_>) -> PyResult<Vec<Py<PyDict>>> {
        self.convert(py);
        self.done.into_iter().collect()
    }
}

/// The columns are named as in `bincube solve --format csv`.
fn row(py: Python<'_>, outcome: &Result<Report, Error>) -> PyResult<Py<PyDict>> {
    let row = PyDict::new(py);
    let report = outcome.as_ref().ok();
    let puzzle = report.map(Report::puzzle);
    let solutions = report.map(Report::solutions).unwrap_or_default();
    let solution = |number: usize| puzzle.zip(solutions.get(number)).map(|(puzzle, grid)| puzzle.line(grid));
    row.set_item(intern!(py, "puzzle"), puzzle.map(bincube::sudoku::Puzzle::clue_line))?;
    row.set_item(intern!(py, "verdict"), report.map_or("invalid", Report::word))?;
    row.set_item(intern!(py, "solution"), solution(0))?;
    row.set_item(intern!(py, "second_solution"), solution(1))?;
    row.set_item(intern!(py, "cross_checked"), report.is_some_and(Report::cross_checked))?;
    row.set_item(intern!(py, "reason"), outcome.as_ref().map_or_else(|error| Some(error.to_string()), Report::reason))?;
    if let Some(work) = report.and_then(Report::ilp_work) {
        row.set_item(intern!(py, "ilp_seconds"), work.seconds)?;
        row.set_item(intern!(py, "ilp_decided_by"), work.decided_by)?;
        row.set_item(intern!(py, "ilp_simplex_iterations"), work.simplex_iterations)?;
        row.set_item(intern!(py, "ilp_nodes"), work.nodes)?;
    }
    if let Some(work) = report.and_then(Report::dlx_work) {
        row.set_item(intern!(py, "dlx_seconds"), work.seconds)?;
        row.set_item(intern!(py, "dlx_nodes"), work.nodes)?;
    }
    Ok(row.unbind())
}
