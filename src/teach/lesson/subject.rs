//! The puzzle and its models, which all sections speak of.

use std::sync::OnceLock;

use super::Settings;
use super::sections::search::Search;
use crate::Error;
use crate::engines::ilp::formulation::{Formulation, Purpose};
use crate::engines::ilp::model::{CubeModel, Label};
use crate::milp::rank::RowSpace;
use crate::milp::{INTEGRALITY_TOLERANCE, Row};
use crate::puzzle::Puzzle;
use crate::puzzle::grid::Placement;
use crate::work::deadline::{Deadline, Stopped};

pub(super) struct Subject<'a> {
    pub puzzle: &'a Puzzle,
    /// The answers are left out.
    pub is_handout: bool,
    pub settings: Settings,
    /// The cube with its cells and regions. No model here has the dropped constraints.
    pub textbook: CubeModel,
    /// The same with the markings and the extra cells, if there are any.
    pub marked: Option<CubeModel>,
    pub reduced: CubeModel,
    /// What no constraint mentions any more. The reduced model has them at 0.
    pub loose: Vec<Placement>,
    /// It gives the verdict, so every lesson has it.
    pub search: Search,
    space: OnceLock<Result<RowSpace, Stopped>>,
}

impl<'a> Subject<'a> {
    pub fn new(puzzle: &'a Puzzle, settings: &Settings, deadline: Deadline) -> Result<Self, Error> {
        let sums = settings.sums;
        let textbook = Formulation::Textbook.model_with(&puzzle.without_markings(), sums);
        // A lesson can leave any answer open, but it can't do without its model.
        let marked = (puzzle.rules.in_force().next())
            .map(|_| Formulation::Textbook.model_for(Purpose::Lp, puzzle, sums, deadline.with_a_moment()));
        let marked = deadline.unless_cancelled(marked.transpose())?.map_err(|stopped| Error::Undecided {
            reason: format!("there is no lesson, since {stopped} before the model was built"),
        })?;
        let loose = puzzle.loose_placements();
        let reduced = marked.as_ref().unwrap_or(&textbook).without_clues().with_zeros(&loose);
        let whole = marked.as_ref().unwrap_or(&textbook);
        let search = Search::run(puzzle, [&reduced, whole], &loose, &settings.backend, deadline)?;
        Ok(Self {
            puzzle,
            is_handout: settings.is_handout,
            settings: settings.clone(),
            textbook,
            marked,
            reduced,
            loose,
            search,
            space: OnceLock::new(),
        })
    }

    /// With every variable and every constraint.
    pub fn whole(&self) -> &CubeModel {
        self.marked.as_ref().unwrap_or(&self.textbook)
    }

    /// Of the textbook model. It is worked out once.
    pub fn row_space(&self, deadline: Deadline) -> Result<&RowSpace, Stopped> {
        self.space.get_or_init(|| row_space(&self.textbook, deadline)).as_ref().map_err(Clone::clone)
    }

    /// A placement to use in examples: the first clue, if the grid has one.
    pub fn example(&self) -> Placement {
        let clues = self.puzzle.clues.filled().filter(|(cell, _)| !cell.is_extra());
        clues.chain(self.puzzle.board().placements()).next().expect("a board has a cell")
    }

    pub fn written_out(&self, label: &Label, row: &Row) -> String {
        let sum = |skipped: usize, taken: usize| self.whole().sum_in_words(row.terms().skip(skipped).take(taken));
        let terms = if row.len() > 4 {
            format!("{} + … + {}", sum(0, 2), sum(row.len() - 1, 1)).replace("+ −", "−")
        } else {
            sum(0, 4)
        };
        let (sign, rhs) = row.limit.written();
        format!("{label}: {terms} {sign} {rhs}")
    }
}

pub(super) fn row_space(model: &CubeModel, deadline: Deadline) -> Result<RowSpace, Stopped> {
    // Region rows stay within one level of the cube, so taking them first keeps the rows short.
    let (cells, others): (Vec<_>, Vec<_>) = model.rows().partition(|(label, _)| matches!(label, Label::Cell(_)));
    RowSpace::of(others.into_iter().chain(cells).map(|(_, row)| row), deadline)
}

/// A point's positive values, by their places in the cube.
pub(super) fn shares(model: &CubeModel, point: &[f64]) -> Vec<(usize, f64)> {
    let positive = model.cube().zip(point).filter(|&(_, &value)| value > INTEGRALITY_TOLERANCE);
    positive.map(|(placement, value)| (model.board().cube_index(placement), (value * 1e3).round() / 1e3)).collect()
}
