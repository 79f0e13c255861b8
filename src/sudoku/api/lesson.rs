//! The lesson on a puzzle, as text or as a page.

use std::time::Duration;

use super::Experiment;
use crate::Error;
use crate::engines::Solver;
use crate::engines::ilp::Formulation;
use crate::teach::lesson::page::LARGEST_PAGE;
use crate::teach::lesson::{Lesson, Settings, section_named};
use crate::text::fault::fault;
use crate::work::deadline::Deadline;

/// On a larger grid the big-M model holds a page up for seconds.
const LARGEST_WITH_BIG_M: usize = 9;

/// What `bincube explain` teaches about one puzzle.
///
/// Of a solver's settings it takes the backend, the sums and the limits. The time limit is 60 s unless another is
/// set. What is not settled by then is called undecided.
///
/// ```
/// use bincube::sudoku::{LessonPlan, Puzzle, Solver};
///
/// let puzzle: Puzzle = "1... ..2. .3.. ...4".parse()?;
/// let plan = LessonPlan::new(&puzzle).title("Week 1");
/// assert!(plan.page(&Solver::new())?.contains("<h1>Week 1</h1>"));
/// assert!(plan.text(&Solver::new())?.contains("has rank 40"));
/// assert!(!plan.handout(true).text(&Solver::new())?.contains("has rank 40"));
/// # Ok::<(), bincube::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct LessonPlan {
    experiment: Experiment,
    pub(crate) title: String,
    is_handout: bool,
    sections: Vec<&'static str>,
}

impl LessonPlan {
    pub(crate) const USUAL_TIME: Duration = Duration::from_secs(60);

    /// With the answers, under the usual title.
    pub fn new(on: impl Into<Experiment>) -> Self {
        Self { experiment: on.into(), title: "The binary cube".into(), is_handout: false, sections: Vec::new() }
    }

    /// Sets the page's title.
    pub fn title(self, title: &str) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Whether to leave the answers out.
    pub fn handout(self, is_handout: bool) -> Self {
        Self { is_handout, ..self }
    }

    /// Keeps only the sections of these names, in the lesson's own order. With no name it keeps them all.
    /// A wrong name is an error that lists the right ones.
    pub fn sections(self, names: &[impl AsRef<str>]) -> Result<Self, Error> {
        let sections = names.iter().map(|name| section_named(name.as_ref())).collect::<Result<_, _>>()?;
        Ok(Self { sections, ..self })
    }

    /// One interactive HTML page that needs no network, for a grid up to 49×49 or a board with no more variables.
    pub fn page(&self, solver: &Solver) -> Result<String, Error> {
        let settings = self.settings(solver, true)?;
        Ok(self.prepare(&settings, solver.deadline_or(Self::USUAL_TIME))?.page(&self.title))
    }

    /// For the terminal.
    pub fn text(&self, solver: &Solver) -> Result<String, Error> {
        let settings = self.settings(solver, false)?;
        let lesson = self.prepare(&settings, solver.deadline_or(Self::USUAL_TIME))?;
        let notes: String = lesson.notes.iter().map(|note| format!("\nNote: {note}.\n")).collect();
        Ok(lesson.text(false) + &notes)
    }

    pub(crate) fn settings(&self, solver: &Solver, is_for_page: bool) -> Result<Settings, Error> {
        let puzzle = &self.experiment.puzzle;
        let method = &solver.method;
        if let Some(row) = puzzle.rules.filter.rows().min() {
            return Err(fault!(
                "the exact cover has no row {row}, so a lesson can't leave it out; drop its whole rule"
            )
            .into());
        }
        method.formulation.check(puzzle)?;
        let board = puzzle.board();
        if is_for_page && board.cell_count() * board.digit_count() > LARGEST_PAGE.pow(3) {
            return Err(
                fault!("a page holds a grid of at most {LARGEST_PAGE}×{LARGEST_PAGE}, or as many variables").into()
            );
        }
        let is_small =
            board.digit_count() <= LARGEST_WITH_BIG_M && board.drawn_cells().count() <= LARGEST_WITH_BIG_M.pow(2);
        let has_big_m = method.formulation == Formulation::BigM || is_for_page && is_small;
        Ok(Settings {
            sums: method.sums,
            backend: method.backend.clone(),
            has_big_m,
            searches_flow: method.formulation == Formulation::Flow,
            is_handout: self.is_handout,
            student: None,
            chosen: self.sections.clone(),
            is_for_page,
        })
    }

    pub(crate) fn prepare(&self, settings: &Settings, deadline: Deadline) -> Result<Lesson<'_>, Error> {
        deadline.unless_cancelled(Lesson::prepare(&self.experiment.puzzle, settings, deadline)?)
    }
}
