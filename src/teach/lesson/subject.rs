//! The puzzle and its models, which all sections speak of.

use std::collections::HashSet;
use std::sync::OnceLock;

use super::Settings;
use super::sections::search::Search;
use super::text::fraction;
use crate::Error;
use crate::engines::ilp::formulation::{Formulation, Purpose};
use crate::engines::ilp::islands::{Cutter, without_areas};
use crate::engines::ilp::model::{CubeModel, Label};
use crate::milp::rank::RowSpace;
use crate::milp::{INTEGRALITY_TOLERANCE, Row, VariableId, is_fractional};
use crate::puzzle::Puzzle;
use crate::puzzle::grid::Placement;
use crate::puzzle::marking::{Kind, Marking};
use crate::teach::spelling::listed;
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
    /// What is searched. It has only binary variables.
    pub reduced: CubeModel,
    /// Whether `reduced` has no flow for `connected`, but the cuts that the search needed.
    pub is_lazy: bool,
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
        let has_areas = puzzle.rules.areas().next().is_some();
        let is_lazy = has_areas && puzzle.objective().is_none() && !settings.searches_flow;
        // A lesson can leave any answer open, but it can't do without its model.
        let model = |purpose, puzzle: &Puzzle| {
            let built = Formulation::Textbook.model_for(purpose, puzzle, sums, deadline.with_a_moment());
            deadline.unless_cancelled(built)?.map_err(|stopped| Error::Undecided {
                reason: format!("there is no lesson, since {stopped} before the model was built"),
            })
        };
        let purpose = if is_lazy { Purpose::Lp } else { Purpose::Binary };
        let marked = puzzle.rules.in_force().next().map(|_| model(purpose, puzzle)).transpose()?;
        let whole = marked.as_ref().unwrap_or(&textbook);
        let without_flow = is_lazy.then(|| model(Purpose::Lp, &without_areas(puzzle))).transpose()?;
        let loose = puzzle.loose_placements();
        let mut reduced = without_flow.as_ref().unwrap_or(whole).without_clues().with_zeros(&loose);
        let cutter = if is_lazy { Cutter::new(puzzle) } else { Cutter::default() };
        let search = Search::run(puzzle, &mut reduced, cutter, whole, &loose, &settings.backend, deadline)?;
        Ok(Self {
            puzzle,
            is_handout: settings.is_handout,
            settings: settings.clone(),
            textbook,
            marked,
            reduced,
            is_lazy,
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

    /// A placement to use in examples: the first clue, or else one that is still open.
    pub fn example(&self) -> Placement {
        let best = self.puzzle.clues.filled().chain(self.reduced.cube()).filter(|(cell, _)| !cell.is_extra());
        best.chain(self.puzzle.board().placements()).next().expect("a board has a cell")
    }

    /// Whether the values of the reduced model's variables are a grid that needs another cut.
    pub fn has_islands(&self, values: &[i32]) -> bool {
        self.is_lazy && !Cutter::new(self.puzzle).cuts(&self.reduced.grid(values)).is_empty()
    }

    pub fn has_objective(&self) -> bool {
        self.puzzle.objective().is_some()
    }

    /// The first marking of each name: the built-in kinds in their order, then the user's own, and last an extra cell.
    pub fn one_of_each_name(&self) -> Vec<&Marking> {
        let mut seen = HashSet::new();
        let markings = self.puzzle.rules.in_force().map(|marked| &marked.marking);
        let mut firsts: Vec<_> = markings.filter(|marking| seen.insert(marking.name())).collect();
        let order = || Kind::ALL.iter().chain(&[Kind::Defined, Kind::Extra]);
        firsts.sort_by_key(|marking| order().position(|&kind| kind == marking.kind));
        firsts
    }

    /// `hyper`, or for a killer `with cage markings`. A genre's own rules go without saying.
    pub fn rules_in_words(&self) -> Option<String> {
        let rules = &self.puzzle.rules;
        if rules.genre.is_some() {
            return (rules.marked.len() > rules.genre_share.marked).then(|| "with further rules".into());
        }
        let demands = self.one_of_each_name().into_iter().filter(|marking| marking.kind != Kind::Extra);
        let kinds: Vec<String> = demands.map(|marking| marking.name().into()).collect();
        let markings = match kinds.len() {
            0 => return Some(rules.variant_name().into()),
            1..=3 => format!("with {} markings", listed(&kinds)),
            count => format!("with {count} kinds of marking"),
        };
        if matches!(rules.variant_name(), "classic" | "board") {
            Some(markings)
        } else {
            Some(format!("{}, {markings}", rules.variant_name()))
        }
    }

    /// Of the whole model's variables. A long sum loses its middle.
    pub fn abridged_sum(&self, terms: &[(VariableId, i64)]) -> String {
        let sum = |terms: &[_]| self.whole().sum_in_words(terms.iter().copied());
        if terms.len() <= 4 {
            return sum(terms);
        }
        format!("{} + … + {}", sum(&terms[..2]), sum(&terms[terms.len() - 1..])).replace("+ −", "−")
    }

    pub fn written_out(&self, label: &Label, row: &Row) -> String {
        let terms = self.abridged_sum(&row.terms().collect::<Vec<_>>());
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
    let shown =
        |value: f64| if is_fractional(value) { fraction(value).parse().unwrap_or(value) } else { value.round() };
    positive.map(|(placement, &value)| (model.board().cube_index(placement), shown(value))).collect()
}
