//! Marking answers, and checking certificates.

use std::path::PathBuf;

use bincube::sudoku::{self, Audit, Class};
use pyo3::prelude::*;
use serde_json::json;

use crate::call::{call, exception, json, seconds, warn, whole};
use crate::puzzle::{Notes, Puzzle, Reader, Source};

#[pyclass(frozen)]
pub struct Marker(sudoku::Marker);

#[pymethods]
impl Marker {
    #[new]
    fn new(
        complete: bool,
        index_order: Option<&str>,
        time_limit: Option<f64>,
        threads: Option<i128>,
    ) -> PyResult<Self> {
        let mut marker = sudoku::Marker::new().complete(complete);
        if let Some(order) = index_order {
            marker = marker.index_order(order).map_err(exception)?;
        }
        if let Some(limit) = time_limit {
            marker = marker.time_limit(seconds("time_limit", limit)?);
        }
        if let Some(threads) = threads {
            marker = marker.threads(whole("threads", threads)?);
        }
        Ok(Self(marker))
    }

    fn solution(&self, py: Python<'_>, puzzle: &Puzzle, answer: &str) -> PyResult<String> {
        let grade = call(py, |_| self.0.solution(&puzzle.0, answer))?;
        Ok(json(&json!({
            "result": grade.result,
            "passed": grade.passed(),
            "detail": grade.detail(),
            "faults": grade.faults,
            "note": grade.note,
            "value": grade.score.map(|score| score.value),
            "optimal": grade.score.and_then(|score| score.optimal),
            "bound": grade.score.and_then(|score| score.bound),
            "gap": grade.score.and_then(|score| score.gap),
        })))
    }

    fn solutions(&self, py: Python<'_>, reader: &Reader, sources: Vec<Source>, folder: PathBuf) -> PyResult<String> {
        let notes = Notes::default();
        let puzzles: Vec<_> = call(py, |_| Ok(reader.puzzles(&sources, &notes).collect()))?;
        let mut class = Class::new();
        for (id, puzzle) in notes.warn(py)?.into_iter().zip(puzzles) {
            class.add(id.as_deref(), puzzle).map_err(exception)?;
        }
        let gradebook = call(py, |monitor| self.0.clone().monitor(monitor).solutions(&class, &folder))?;
        warn(py, gradebook.strays.iter().map(|path| format!("{}: no puzzle has this name", path.display())))?;
        Ok(json(&gradebook.rows))
    }
}

/// The verdict that it proves, and the value of an optimum.
#[pyfunction]
pub fn check_certificate(py: Python<'_>, puzzle: &Puzzle, certificate: &str) -> PyResult<(String, Option<i64>)> {
    call(py, |_| match puzzle.0.check_certificate(certificate)? {
        Audit::Holds { verdict, value, .. } => Ok((verdict, value)),
        Audit::Rejected(fault) => Err(bincube::Fault::from(format!("the certificate is rejected: {fault}")).into()),
    })
}
