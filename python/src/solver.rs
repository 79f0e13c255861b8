//! The solver and its reports. A result that has no class here crosses as JSON.

use std::ops::ControlFlow;

use bincube::cover::Task;
use bincube::sudoku::{self, Experiment, LessonPlan, Lineup, Submission};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::call::{call, json, named, seconds, warn, whole};
use crate::cover::CoverSource;
use crate::puzzle::{Notes, Puzzle, Reader, Source, filled};
use crate::rows::Rows;

#[pyclass(frozen)]
pub struct Report(sudoku::Report);

#[pymethods]
impl Report {
    #[new]
    fn from_json(text: &str) -> PyResult<Self> {
        serde_json::from_str(text).map(Self).map_err(|error| PyValueError::new_err(error.to_string()))
    }

    fn json(&self) -> String {
        json(&self.0)
    }

    fn puzzle(&self) -> Puzzle {
        Puzzle(self.0.puzzle().clone())
    }

    fn verdict(&self) -> &str {
        self.0.word()
    }

    fn solutions(&self) -> Vec<&[u8]> {
        self.0.solutions().into_iter().map(sudoku::Grid::digits).collect()
    }

    fn cross_checked(&self) -> bool {
        self.0.cross_checked()
    }

    fn reason(&self) -> Option<String> {
        self.0.reason()
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn svg(&self) -> String {
        self.0.to_svg()
    }
}

#[pyclass(frozen, from_py_object)]
#[derive(Clone)]
pub struct Solver(sudoku::Solver);

#[pymethods]
impl Solver {
    /// The four in `method` are the backend, the formulation, the strategy and the sums.
    #[new]
    fn new(
        engine: &str,
        method: (String, String, String, String),
        time_limit: Option<f64>,
        grace: f64,
        threads: Option<i128>,
    ) -> PyResult<Self> {
        let mut solver = sudoku::Solver::new()
            .engine(named("engine", engine)?)
            .backend(named("backend", &method.0)?)
            .formulation(named("formulation", &method.1)?)
            .strategy(named("strategy", &method.2)?)
            .sums(named("sums", &method.3)?)
            .grace(seconds("grace", grace)?);
        if let Some(limit) = time_limit {
            solver = solver.time_limit(seconds("time_limit", limit)?);
        }
        if let Some(threads) = threads {
            solver = solver.threads(whole("threads", threads)?);
        }
        Ok(Self(solver))
    }

    fn solve(&self, py: Python<'_>, puzzle: &Puzzle) -> PyResult<Report> {
        self.call(py, |solver| Ok(Report(solver.solve(&puzzle.0))))
    }

    /// The program's JSON as `record`, with the best grid's digits, the text, the picture and any certificate.
    fn optimise(&self, py: Python<'_>, puzzle: &Puzzle, certifies: bool) -> PyResult<String> {
        let optimum = self.call(py, |solver| solver.optimise(&puzzle.0))?;
        let certificate = certifies.then(|| self.call(py, |solver| solver.certify_optimum(&optimum))).transpose()?;
        Ok(json(&serde_json::json!({
            "record": optimum,
            "certificate": certificate,
            "digits": optimum.best().map(sudoku::Grid::digits),
            "text": optimum.to_string(),
            "svg": optimum.to_svg(),
        })))
    }

    fn solve_many(&self, py: Python<'_>, reader: &Reader, sources: Vec<Source>) -> PyResult<Vec<Py<PyDict>>> {
        let notes = Notes::default();
        let mut rows = Rows::default();
        self.call(py, |solver| solver.solve_many(reader.puzzles(&sources, &notes), |report| rows.push(report)))?;
        let rows = rows.finish(py)?;
        for (row, id) in rows.iter().zip(notes.warn(py)?) {
            id.map(|id| row.bind(py).set_item("id", id)).transpose()?;
        }
        Ok(rows)
    }

    fn compare(&self, py: Python<'_>, choices: Choices, reader: &Reader, sources: Vec<Source>) -> PyResult<Vec<Round>> {
        let lineup = choices.lineup()?;
        warn(py, lineup.notes())?;
        let notes = Notes::default();
        let mut puzzles = Vec::new();
        let mut outcomes = Vec::new();
        self.call(py, |solver| {
            let read = reader.puzzles(&sources, &notes).inspect(|puzzle| puzzles.push(puzzle.as_ref().ok().cloned()));
            solver.compare_lineup(&lineup, read, |outcome| {
                outcomes.push(outcome);
                ControlFlow::Continue(())
            })
        })?;
        notes.warn(py)?;
        Ok(puzzles.into_iter().zip(outcomes).map(|(puzzle, outcome)| Round::new(puzzle, outcome)).collect())
    }

    /// A contender's own answer is the cells of a grid, a model's text, or `None` for no solution.
    fn judge(
        &self,
        py: Python<'_>,
        choices: Choices,
        run: u32,
        round: &Round,
        answer: Option<Answer>,
    ) -> PyResult<String> {
        let lineup = choices.lineup()?;
        let puzzle = round.puzzle.as_ref().ok_or_else(|| PyValueError::new_err("there is no puzzle to judge by"))?;
        self.call(py, |solver| {
            let judge = |submission: Submission<'_>| solver.judge(&lineup, run, puzzle, submission, &round.timings);
            Ok(json(&match answer {
                None => judge(Submission::NoSolution)?,
                Some(Answer::Model(text)) => judge(Submission::Model(&text))?,
                Some(Answer::Cells(cells)) => judge(Submission::Grid(filled(puzzle, &cells, None)?.clues()))?,
            }))
        })
    }

    /// The number found, and why it may not be all.
    fn count(
        &self,
        py: Python<'_>,
        puzzle: &Puzzle,
        drop: Vec<String>,
        limit: i128,
    ) -> PyResult<(u64, Option<String>)> {
        let limit = whole("limit", limit)?;
        let count = self.call(py, |solver| solver.count(Experiment::new(&puzzle.0, &drop)?, limit))?;
        Ok((count.found, (!count.complete).then(|| count.reason.unwrap_or("the limit was reached".into()))))
    }

    /// The result as JSON, and each option's items. With no `limit` it solves.
    fn exact_cover(
        &self,
        py: Python<'_>,
        source: CoverSource,
        limit: Option<i128>,
        lists: bool,
    ) -> PyResult<(String, Vec<Vec<String>>)> {
        let task = match limit {
            None => Task::Solve,
            Some(limit) if lists => Task::List(whole("limit", limit)?),
            Some(limit) => Task::Count(whole("limit", limit)?),
        };
        let instance = self.call(py, |_| source.read())?;
        warn(py, instance.note())?;
        let covers = self.call(py, |solver| solver.exact_cover(&instance, task))?;
        Ok((json(&covers), (0..).map_while(|number| instance.option(number)).collect()))
    }

    fn candidates(&self, py: Python<'_>, puzzle: &Puzzle) -> PyResult<String> {
        self.call(py, |solver| Ok(json(&solver.candidates(&puzzle.0)?)))
    }

    fn repair(&self, py: Python<'_>, puzzle: &Puzzle) -> PyResult<String> {
        self.call(py, |solver| Ok(json(&solver.repair(&puzzle.0)?)))
    }

    fn redundant(&self, py: Python<'_>, puzzle: &Puzzle) -> PyResult<String> {
        self.call(py, |solver| Ok(json(&solver.redundant(&puzzle.0)?)))
    }

    fn rate(&self, py: Python<'_>, puzzle: &Puzzle) -> PyResult<String> {
        self.call(py, |solver| Ok(json(&solver.rate(&puzzle.0)?)))
    }

    /// The model, and the steps.
    fn proof(&self, py: Python<'_>, puzzle: &Puzzle) -> PyResult<(String, String)> {
        let proof = self.call(py, |solver| solver.proof(&puzzle.0))?;
        Ok((proof.opb, proof.pbp))
    }

    fn certificate(&self, py: Python<'_>, puzzle: &Puzzle) -> PyResult<String> {
        self.call(py, |solver| solver.certificate(&puzzle.0))
    }

    /// The program's JSON as `record`, with the feedback in words and pictures.
    fn check_model(&self, py: Python<'_>, puzzle: &Puzzle, model: &str, index_order: Option<&str>) -> PyResult<String> {
        let check = self.call(py, |solver| solver.check_model(&puzzle.0, model, index_order))?;
        Ok(json(&serde_json::json!({
            "record": check,
            "text": check.text(&puzzle.0),
            "headline": check.headline(),
            "pictures": check.findings.iter().map(|finding| finding.to_svg(&puzzle.0)).collect::<Vec<_>>(),
            "comparison": check.comparison.as_ref().map(sudoku::Comparison::in_words),
        })))
    }

    fn lesson(
        &self,
        py: Python<'_>,
        puzzle: &Puzzle,
        drop: Vec<String>,
        title: Option<&str>,
        is_handout: bool,
        sections: Vec<String>,
    ) -> PyResult<String> {
        self.call(py, |solver| {
            let plan = LessonPlan::new(Experiment::new(&puzzle.0, &drop)?).handout(is_handout).sections(&sections)?;
            title.into_iter().fold(plan, LessonPlan::title).page(solver)
        })
    }
}

impl Solver {
    fn call<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&sudoku::Solver) -> Result<T, bincube::Error> + Send,
    ) -> PyResult<T> {
        call(py, |monitor| work(&self.0.clone().monitor(monitor)))
    }
}

#[derive(FromPyObject)]
enum Answer {
    Model(String),
    Cells(Vec<i64>),
}

/// Our contenders on one puzzle.
#[pyclass(frozen)]
pub struct Round {
    /// `None` if it is unreadable, or if they disagree.
    puzzle: Option<sudoku::Puzzle>,
    timings: Vec<sudoku::Timing>,
    /// The row that then takes the place of the timings.
    failure: Option<serde_json::Value>,
}

impl Round {
    fn new(puzzle: Option<sudoku::Puzzle>, outcome: Result<Vec<sudoku::Timing>, bincube::Error>) -> Self {
        match outcome {
            Ok(timings) => Self { puzzle, timings, failure: None },
            Err(error) => {
                let verdict = if matches!(error, bincube::Error::Disagreement(_)) { "disagreement" } else { "invalid" };
                let row = serde_json::json!({"verdict": verdict, "reason": error.to_string()});
                Self { puzzle: None, timings: Vec::new(), failure: Some(row) }
            }
        }
    }
}

#[pymethods]
impl Round {
    fn puzzle(&self) -> Option<Puzzle> {
        self.puzzle.clone().map(Puzzle)
    }

    fn rows(&self) -> String {
        json(&self.timings.iter().map(row_of).chain(self.failure.clone()).collect::<Vec<_>>())
    }
}

fn row_of(timing: &sudoku::Timing) -> serde_json::Value {
    let mut row = serde_json::json!(timing);
    row["verdict"] = timing.word().into();
    row
}

/// The keywords of `compare`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Choices {
    backend: Vec<String>,
    formulation: Vec<String>,
    sums: Vec<String>,
    strategy: Vec<String>,
    steps: bool,
    options: Vec<(String, String)>,
    repeat: i128,
}

impl Choices {
    fn lineup(&self) -> PyResult<Lineup> {
        let mut lineup = Lineup::default();
        lineup.backends = all_named("backend", &self.backend)?;
        lineup.formulations = all_named("formulation", &self.formulation)?;
        lineup.sums = all_named("sums", &self.sums)?;
        lineup.strategies = all_named("strategy", &self.strategy)?;
        lineup.steps = self.steps;
        lineup.options = self.options.clone();
        lineup.repeat = whole("repeat", self.repeat)?;
        Ok(lineup)
    }
}

fn all_named<T: serde::de::DeserializeOwned>(setting: &str, names: &[String]) -> PyResult<Vec<T>> {
    names.iter().map(|name| named(setting, name)).collect()
}
