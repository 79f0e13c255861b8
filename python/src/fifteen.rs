//! The sliding puzzles.

use bincube::fifteen::{Board, Solver};
use pyo3::prelude::*;

use crate::call::{call, json, named, seconds};

#[pyclass(frozen)]
pub struct SlidingSolver(Solver);

#[derive(FromPyObject)]
enum Source {
    Text(String),
    Shaped(usize, usize, Vec<u32>),
}

#[pymethods]
impl SlidingSolver {
    #[new]
    fn new(goal: &str, heuristic: &str) -> PyResult<Self> {
        Ok(Self(Solver::new().goal(named("goal", goal)?).heuristic(named("heuristic", heuristic)?)))
    }

    fn solve(&self, py: Python<'_>, source: Source, time_limit: Option<f64>) -> PyResult<String> {
        let limit = time_limit.map(|limit| seconds("time_limit", limit)).transpose()?;
        call(py, |monitor| {
            let board = match &source {
                Source::Text(text) => text.parse()?,
                Source::Shaped(rows, columns, tiles) => Board::new(*rows, *columns, tiles)?,
            };
            Ok(json(&limit.into_iter().fold(self.0.clone().monitor(monitor), Solver::time_limit).solve(&board)?))
        })
    }
}
