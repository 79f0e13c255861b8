//! The sliding puzzles.

use std::path::PathBuf;

use bincube::fifteen::{Board, Goal, Network, Solver, Training, evaluate};
use bincube::{Error, Monitor};
use pyo3::prelude::*;

use crate::call::{call, exception, json, named, seconds, whole};

#[pyclass(frozen)]
pub struct SlidingSolver(Solver);

type Shaped = (usize, usize, Vec<u32>);

#[derive(FromPyObject)]
pub enum Source {
    Text(String),
    Shaped(usize, usize, Vec<u32>),
}

impl Source {
    fn board(&self) -> Result<Board, Error> {
        match self {
            Self::Text(text) => text.parse(),
            Self::Shaped(rows, columns, tiles) => Board::new(*rows, *columns, tiles),
        }
    }

    fn goal(&self) -> Result<Goal, Error> {
        if let Self::Text(text) = self { text.parse() } else { self.board().map(Goal::Board) }
    }
}

#[pymethods]
impl SlidingSolver {
    #[new]
    fn new(
        goal: Source,
        heuristic: &str,
        network: Option<&[u8]>,
        effort: (Option<f32>, Option<i128>, Option<f32>),
        resume: bool,
    ) -> PyResult<Self> {
        let (weight, width, margin) = effort;
        let solver = Solver::new()
            .goal(goal.goal().map_err(exception)?)
            .heuristic(named("heuristic", heuristic)?)
            .resume(resume);
        let network = network.map(Network::from_bytes).transpose().map_err(exception)?;
        let solver = network.iter().fold(solver, Solver::network);
        let solver = weight.into_iter().fold(solver, Solver::weight);
        let solver = width.map(|width| whole("width", width)).transpose()?.into_iter().fold(solver, Solver::width);
        Ok(Self(margin.into_iter().fold(solver, Solver::margin)))
    }

    fn solve(&self, py: Python<'_>, source: Source, time_limit: Option<f64>) -> PyResult<String> {
        let solver = self.within(time_limit)?;
        call(py, |monitor| Ok(json(&solver.monitor(monitor).solve(&source.board()?)?)))
    }
}

impl SlidingSolver {
    fn within(&self, time_limit: Option<f64>) -> PyResult<Solver> {
        let limit = time_limit.map(|limit| seconds("time_limit", limit)).transpose()?;
        Ok(limit.into_iter().fold(self.0.clone(), Solver::time_limit))
    }
}

#[pyfunction]
pub fn evaluate_board(
    py: Python<'_>,
    solvers: Vec<(String, PyRef<'_, SlidingSolver>)>,
    source: Source,
    cost: Option<i128>,
    time_limit: Option<f64>,
) -> PyResult<String> {
    let cost = cost.map(|cost| whole("cost", cost)).transpose()?;
    let solvers: Vec<(&str, Solver)> = solvers
        .iter()
        .map(|(name, solver)| Ok((name.as_str(), solver.within(time_limit)?)))
        .collect::<PyResult<_>>()?;
    call(py, |monitor| {
        let watched: Vec<_> = solvers.into_iter().map(|(name, solver)| (name, solver.monitor(monitor))).collect();
        Ok(json(&evaluate(&watched, &source.board()?, cost)?))
    })
}

#[pyfunction]
pub fn random_boards(count: i128, size: (i128, i128), goal: Source, seed: i128) -> PyResult<Vec<Shaped>> {
    let boards = Board::random(
        whole("size", size.0)?,
        whole("size", size.1)?,
        goal.goal().map_err(exception)?,
        whole("seed", seed)?,
    );
    let shaped = |board: Board| (board.rows(), board.columns(), board.tiles());
    Ok(boards.map_err(exception)?.take(whole("count", count)?).map(shaped).collect())
}

/// `plan` is the layers, the epochs and the boards.
#[pyfunction]
pub fn train_network(
    py: Python<'_>,
    size: (i128, i128),
    plan: (Option<Vec<usize>>, Option<i128>, Option<i128>),
    seed: i128,
    checkpoint: Option<PathBuf>,
) -> PyResult<Vec<u8>> {
    let count = |name, number: Option<i128>| number.map(|number| whole(name, number)).transpose();
    let training = Training::new(whole("size", size.0)?, whole("size", size.1)?).seed(whole("seed", seed)?);
    let training = plan.0.as_deref().into_iter().fold(training, Training::layers);
    let training = count("epochs", plan.1)?.into_iter().fold(training, Training::epochs);
    let training = count("boards", plan.2)?.into_iter().fold(training, Training::boards);
    let training = checkpoint.into_iter().fold(training, Training::checkpoint);
    call(py, |monitor: &Monitor| Ok(training.monitor(monitor).run()?.as_bytes().into()))
}
