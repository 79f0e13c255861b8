//! Marks a student's model by what it implies, never by its rows.
//!
//! 1. `names` finds the cube among the file's variables, and `student` restates the model over it.
//! 2. `clues` sets the clues aside, and compares them with the puzzle's.
//! 3. On the empty board, `excess` looks for a valid grid that the model rejects, and `missing` for a grid that it
//!    accepts and the rules don't. `integrality` looks for a point that is no grid at all.
//! 4. If nothing is wrong, `strength` compares it with the textbook model.
//! 5. `objective` compares its objective with the puzzle's.
//!
//! Each tries what is cheap first: equal rows, then rank, then an LP, then a search.

mod breaking;
mod clues;
mod conflict;
mod excess;
mod integrality;
mod missing;
mod names;
mod objective;
mod order;
mod strength;
mod student;
#[cfg(test)]
mod tests;
mod valid;
mod wording;

use std::time::Duration;

use serde::{Deserialize, Serialize};
pub use strength::{Comparison, Strength};

use crate::engines::own_model::Layout;
use crate::formats::scan::index_order::IndexOrder;
use crate::milp::Row;
use crate::milp::backend::SharedSolver;
use crate::milp::file;
use crate::puzzle::{Grid, Puzzle};
use crate::text::fault::{Fault, fault};
use crate::work::deadline::Deadline;
use student::Student;
use valid::Valid;

pub(crate) const MOST_FILE_BYTES: usize = 32 << 20;
/// A 25×25 grid. Past that, no search here would end.
const LARGEST_CUBE: usize = 25 * 25 * 25;
/// Once a model is known to be wrong, each later step may take so long to find more.
const PATIENCE_WHEN_WRONG: Duration = Duration::from_secs(3);

/// The mark that a model gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ModelVerdict {
    /// It is proven to have the same grids as the rules, and it has the puzzle's clues.
    Right,
    /// Something is proven to be wrong with it.
    Wrong,
    /// Nothing wrong was found, but not all could be proven.
    Undecided,
    /// The file holds no model that can be checked.
    Unreadable,
}

/// One thing to tell the student.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// What is wrong, and what to change.
    pub text: String,
    /// A grid that shows it. A cell that holds no one digit is empty.
    pub grid: Option<Grid>,
    /// What that grid is.
    pub caption: Option<String>,
    /// The row and column (from 0) of each cell to look at.
    pub cells: Vec<(usize, usize)>,
}

/// What a model gets right and wrong. [`Solver::check_model`](crate::sudoku::Solver::check_model) has an example.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ModelCheck {
    /// The mark.
    pub result: ModelVerdict,
    /// The finding in a few words, for a gradebook.
    pub summary: String,
    /// The rules that it doesn't enforce, such as `window2`. A whole family is named once. `objective` is among
    /// them if it lacks the puzzle's.
    pub missing: Vec<String>,
    /// Its rows that exclude a valid grid.
    pub excess: Vec<String>,
    /// Rules that follow from the whole model, though no row states them.
    pub unstated: Vec<String>,
    /// False if the cube's variables may be other than 0 and 1.
    pub integer: bool,
    /// The cells whose clue is absent, wrong or extra.
    pub clues: Vec<String>,
    /// The first grid among the findings, on one line.
    pub witness: Option<String>,
    /// All of that in sentences.
    pub findings: Vec<Finding>,
    /// What could not be settled, or why the file can't be read.
    pub reason: Option<String>,
    /// How its names were read, and what came of its objective.
    pub note: Option<String>,
    /// For a right model.
    pub comparison: Option<Comparison>,
}

impl Finding {
    fn new(text: String) -> Self {
        Self { text, grid: None, caption: None, cells: Vec::new() }
    }
}

impl ModelCheck {
    fn blank(result: ModelVerdict) -> Self {
        Self {
            result,
            summary: String::new(),
            missing: Vec::new(),
            excess: Vec::new(),
            unstated: Vec::new(),
            integer: true,
            clues: Vec::new(),
            witness: None,
            findings: Vec::new(),
            reason: None,
            note: None,
            comparison: None,
        }
    }

    pub(crate) fn unreadable(reason: String) -> Self {
        Self { summary: reason.clone(), reason: Some(reason), ..Self::blank(ModelVerdict::Unreadable) }
    }

    fn has_fault(&self) -> bool {
        !(self.missing.is_empty() && self.excess.is_empty() && self.clues.is_empty() && self.integer)
    }

    fn add_note(&mut self, note: &str) {
        self.note = Some(self.note.take().map_or(note.into(), |earlier| format!("{earlier}; {note}")));
    }

    /// Says what could not be settled. The first such thing is kept.
    fn leave_open(&mut self, reason: String) {
        self.reason.get_or_insert(reason);
    }
}

/// What every step works with.
#[derive(Clone, Copy)]
struct Means<'a> {
    backend: &'a SharedSolver,
    deadline: Deadline<'a>,
}

impl Means<'_> {
    fn capped(self, most: Duration) -> Self {
        Self { deadline: self.deadline.capped(most), ..self }
    }

    fn halfway(self) -> Self {
        Self { deadline: self.deadline.halfway(), ..self }
    }

    /// A wrong model's mark can't change, so it gets less time.
    fn for_step_of(self, check: &ModelCheck) -> Self {
        if check.has_fault() { self.capped(PATIENCE_WHEN_WRONG) } else { self }
    }
}

pub(crate) fn check(
    puzzle: &Puzzle,
    text: &str,
    order: Option<IndexOrder>,
    backend: &SharedSolver,
    deadline: Deadline,
) -> Result<ModelCheck, Fault> {
    let board = puzzle.board();
    if text.len() > MOST_FILE_BYTES {
        return Err(fault!("a model may have at most {MOST_FILE_BYTES} bytes"));
    } else if board.cell_count() * board.digit_count() > LARGEST_CUBE {
        return Err(fault!("a model can be checked for a cube of at most {LARGEST_CUBE} variables, which is 25×25"));
    }
    let means = Means { backend, deadline };
    let file = file::read(text)?;
    let (likeliest, as_likely) = order::likeliest(&file, puzzle, order, means)?;
    let check = mark(likeliest, puzzle, means);
    if check.result != ModelVerdict::Wrong {
        return Ok(check);
    }
    let mut others = as_likely.into_iter().map(|student| mark(student, puzzle, means.capped(PATIENCE_WHEN_WRONG)));
    Ok(others.find(|other| other.result == ModelVerdict::Right).unwrap_or(check))
}

/// Finds the variables of a model that stand for its grid.
pub(crate) fn layout_of(
    file: &file::FileModel,
    puzzle: &Puzzle,
    backend: &SharedSolver,
    deadline: Deadline,
) -> Result<Layout, Fault> {
    let (student, _) = order::likeliest(file, puzzle, None, Means { backend, deadline })?;
    Ok(Layout { lowest_value: student.lowest_value(), places: student.reading.places })
}

fn mark(mut student: Student, puzzle: &Puzzle, means: Means) -> ModelCheck {
    let mut check = ModelCheck::blank(ModelVerdict::Undecided);
    check.note = student.note.clone();
    if let Some(covered) = student.short_range() {
        let summary = format!("an index runs over only {covered}");
        check.findings.push(Finding::new(format!(
            "In your rows, an index runs over only {covered}. Check the end of each range: Python's leaves its end out."
        )));
        return ModelCheck { result: ModelVerdict::Wrong, summary, missing: vec!["cell".into()], ..check };
    }

    match clues::set_aside(&mut student, puzzle, means, &mut check) {
        // A reduced model's rows have its clues built in, so with other clues they would all seem wrong.
        Ok(_) if student.is_reduced && !check.clues.is_empty() => {}
        Ok(own_clues) => compare_with_rules(&student, puzzle, &own_clues, means, &mut check),
        Err(stopped) => check.leave_open(format!("it is not settled which of its rows are clues: {stopped}")),
    }
    objective::examine(&student, puzzle, means.for_step_of(&check), &mut check);
    check.result = match (check.has_fault(), &check.reason) {
        (true, _) => ModelVerdict::Wrong,
        (false, Some(_)) => ModelVerdict::Undecided,
        (false, None) => ModelVerdict::Right,
    };
    check.witness = check.findings.iter().find_map(|finding| finding.grid.as_ref()).map(|grid| puzzle.line(grid));
    check.summary = wording::summary(&check);
    if student.reading.seems_transposed {
        wording::report_transposed(&mut check);
    }
    check
}

fn compare_with_rules(student: &Student, puzzle: &Puzzle, own_clues: &[Row], means: Means, check: &mut ModelCheck) {
    let bare = if student.is_reduced { puzzle.clone() } else { puzzle.with_clues(Grid::empty_on(puzzle.board())) };
    let valid = Valid::new(&bare, means.halfway());
    let example = valid.as_ref().ok().and_then(|valid| valid.grids.first());
    integrality::examine(student, puzzle, example, means.halfway(), check);
    match valid {
        Ok(valid) => {
            excess::examine(student, &valid, means.halfway().for_step_of(check), check);
            missing::examine(student, &bare, own_clues, means.for_step_of(check), check);
            if !check.has_fault() && check.reason.is_none() {
                check.comparison = Some(strength::compare(student, &valid, means));
            }
        }
        Err(stopped) => check.leave_open(format!("no valid grid was found to start from: {stopped}")),
    }
}
