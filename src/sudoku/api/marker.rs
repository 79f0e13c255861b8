//! Marking answers, one at a time and for a class.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use super::files::read_text;
use crate::engines::{Optimum, Solver};
use crate::formats::foreign;
use crate::formats::json::write_line;
use crate::formats::scan::index_order::IndexOrder;
use crate::puzzle::grid::EMPTY;
use crate::puzzle::objective::Objective;
use crate::puzzle::{Grid, Puzzle};
use crate::teach::class::{Class, HandIns, Marked};
use crate::teach::grade::{Grade, Outcome, Standing};
use crate::teach::homework::{self, Assessment};
use crate::teach::spelling;
use crate::text::fault::Fault;
use crate::work::parallel::{cores, map_numbered};
use crate::{Error, Monitor};

pub(crate) const MAX_SOLUTION_BYTES: usize = 128 << 20;
const USUAL_TIME_FOR_A_STUDENT: Duration = Duration::from_secs(10);
/// For the cross-check of an optimum.
const GRACE: Duration = Duration::from_secs(1);
/// Handouts, programs and models may lie beside a solution.
const NO_SOLUTIONS: [&str; 7] = ["html", "py", "ipynb", "mod", "rs", "lp", "mps"];

/// Marks answers, as `bincube check` does.
///
/// ```
/// use bincube::sudoku::{Class, Marker, Outcome, Puzzle};
///
/// let puzzle: Puzzle = "1... ..2. .3.. ...4".parse()?;
/// assert_eq!(Marker::new().solution(&puzzle, "14.. ..2. .3.. ...4")?.faults, ["r1c2 = 4"]);
///
/// # let folder = tempfile::tempdir()?;
/// # let folder = folder.path();
/// let mut class = Class::new();
/// class.add(Some("first"), Ok(puzzle.clone()))?;
/// class.add(Some("second"), Ok(puzzle))?;
/// std::fs::write(folder.join("first.txt"), "1243 3421 4312 2134")?;
/// let rows = Marker::new().solutions(&class, folder)?.rows;
/// assert_eq!([rows[0].grade.result, rows[1].grade.result], [Outcome::Right, Outcome::Missing]);
/// # Ok::<(), bincube::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Marker {
    must_be_complete: bool,
    pub(crate) index_order: Option<IndexOrder>,
    pub(crate) time_limit: Option<Duration>,
    threads: usize,
    monitor: Option<Monitor>,
    /// How the front end names a setting.
    pub(crate) in_words: fn(&Fault) -> String,
}

/// A marked class. [`Marker`] has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gradebook<G = Grade> {
    /// One for each puzzle, in order.
    pub rows: Vec<Marked<G>>,
    /// The files that are named after no puzzle.
    pub strays: Vec<PathBuf>,
}

impl Class {
    /// Adds a puzzle under its id, or else its number from 1. An error keeps its place, and gets an unreadable row.
    pub fn add(&mut self, id: Option<&str>, puzzle: Result<Puzzle, Error>) -> Result<(), Error> {
        let source = format!("puzzle {}", self.assignments.len() + 1);
        Ok(self.assign(id, source, puzzle.map_err(|error| error.to_string()))?)
    }
}

impl Default for Marker {
    fn default() -> Self {
        Self {
            must_be_complete: false,
            index_order: None,
            time_limit: None,
            threads: cores(),
            monitor: None,
            in_words: Fault::to_string,
        }
    }
}

impl Marker {
    /// It finds the order of indices from the clues, and passes a half-filled grid that is right so far.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether a half-filled grid fails. In a class it always does.
    pub fn complete(self, must_be_complete: bool) -> Self {
        Self { must_be_complete, ..self }
    }

    /// The order of the indices of an answer's variables, such as `digit,row,column`.
    pub fn index_order(self, order: &str) -> Result<Self, Error> {
        Ok(Self { index_order: Some(order.parse().map_err(Fault::from)?), ..self })
    }

    /// For each answer. The default is none for one answer, and 10 s in a class.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// From 1 to 1,024. The default is one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, 1024), ..self }
    }

    /// Lets a monitor cancel a class, between one answer and the next.
    pub fn monitor(self, monitor: &Monitor) -> Self {
        Self { monitor: Some(monitor.clone()), ..self }
    }

    /// Marks a full or half-filled grid, or the values that a solver printed.
    pub fn solution(&self, puzzle: &Puzzle, answer: &str) -> Result<Grade, Error> {
        Ok(self.grade(puzzle, answer)?)
    }

    /// Marks a folder that has a solution for each puzzle, in a file that is named after it.
    ///
    /// If there is a single puzzle, with no id and no file named after it, every file is an answer to it.
    pub fn solutions(&self, class: &Class, folder: impl AsRef<Path>) -> Result<Gradebook, Error> {
        let class = class.enrolled_from(&[folder.as_ref()])?;
        let hand_ins = class.hand_ins(folder.as_ref())?;
        let rows = self.mark_solutions(&class, &hand_ins)?;
        Ok(Gradebook { rows, strays: hand_ins.strays })
    }

    pub(crate) fn mark_solutions(&self, class: &Class, hand_ins: &HandIns) -> Result<Vec<Marked>, Error> {
        let strict = self.clone().complete(true).time_limit(self.time_limit.unwrap_or(USUAL_TIME_FOR_A_STUDENT));
        let optima = Optima::default();
        let mark = |puzzle: &Puzzle, path: &Path| {
            let answer = read_text(path, MAX_SOLUTION_BYTES).map_err(|cause| cause.to_string())?;
            let grade = strict.grade_beside(&optima, puzzle, &answer);
            grade.map_err(|cause| format!("{}: {}", path.display(), (self.in_words)(&cause)))
        };
        self.mark_each(class, hand_ins, may_be_solution, mark)
    }

    /// On all threads, and in the class's order.
    pub(crate) fn mark_each<G: From<Grade> + Send>(
        &self,
        class: &Class,
        hand_ins: &HandIns,
        is_answer: fn(&Path) -> bool,
        mark: impl Fn(&Puzzle, &Path) -> Result<G, String> + Sync,
    ) -> Result<Vec<Marked<G>>, Error> {
        let row = |at: usize| {
            if self.monitor.as_ref().is_some_and(Monitor::poll) {
                return Err(Error::Cancelled);
            }
            Ok(hand_ins.mark(&class.assignments[at], is_answer, &mark))
        };
        map_numbered(class.assignments.len(), self.threads, row).into_iter().collect()
    }

    pub(crate) fn grade(&self, puzzle: &Puzzle, answer: &str) -> Result<Grade, Fault> {
        self.grade_beside(&Optima::default(), puzzle, answer)
    }

    fn grade_beside(&self, optima: &Optima, puzzle: &Puzzle, answer: &str) -> Result<Grade, Fault> {
        let marked = homework::mark(puzzle, answer, self.index_order, self.time_limit);
        // A program may print its model before a right answer.
        if !matches!(marked, Ok((Assessment::Correct(_), _))) {
            foreign::refuse_model_as_answer(answer)?;
        }
        let (assessment, note) = marked?;
        let mut grade = match (&assessment, puzzle.objective()) {
            (Assessment::Correct(grid), Some(objective)) => {
                self.weigh(optima, puzzle, objective, grid).unwrap_or_else(|cause| {
                    Grade::new(Outcome::Feasible, format!("Undecided: every constraint holds, but {cause}"))
                        .with(Standing::Undecided)
                })
            }
            _ => Grade::of(puzzle, assessment, self.must_be_complete),
        };
        let mut notes: Vec<String> = note.iter().map(self.in_words).collect();
        if grade.to_string().contains("x_r") {
            notes.extend(spelling::mapping(puzzle));
        }
        grade.note = (!notes.is_empty()).then(|| notes.join(". "));
        Ok(grade)
    }

    /// Sets a grid that keeps every rule beside the optimum. Extra cells that it leaves out get their best values.
    fn weigh(&self, optima: &Optima, puzzle: &Puzzle, objective: &Objective, grid: &Grid) -> Result<Grade, String> {
        let solver =
            Solver { time_limit: self.time_limit, monitor: self.monitor.clone(), ..Solver::new() }.grace(GRACE);
        let optimise = |puzzle: &Puzzle| solver.optimise(puzzle).map_err(|error| format!("optimising failed: {error}"));
        let value = if grid.digits().contains(&EMPTY) {
            let completed = optimise(&puzzle.with_clues(grid.clone()))?;
            completed.value().filter(|_| completed.is_decided()).ok_or("its extra cells were not filled in time")?
        } else {
            objective.value_of(grid)
        };
        let key = write_line(puzzle);
        let known = optima.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default().clone();
        let optimum = known.get_or_init(|| optimise(puzzle)).as_ref().map_err(String::clone)?;
        let sign = objective.sense.sign();
        if optimum.word() == "unsolvable" || optimum.bound().is_some_and(|bound| sign * value < sign * bound) {
            return Err(format!("its value of {value} beats what the engines proved, which is a bug in bincube"));
        }
        Ok(Grade::of_value(value, sign, optimum))
    }
}

/// By each puzzle's JSON, so that a puzzle that a whole class shares is optimised once.
type Optima = Mutex<HashMap<String, Arc<OnceLock<Result<Optimum, String>>>>>;

fn may_be_solution(path: &Path) -> bool {
    !path.extension().is_some_and(|ending| NO_SOLUTIONS.iter().any(|known| ending.eq_ignore_ascii_case(known)))
}
