//! What a student's model may leave out, and whether a puzzle then gets another solution.

use std::fmt;
use std::ops::ControlFlow;

use super::{Failure, Made};
use crate::engines::ilp::Formulation;
use crate::engines::quick::verdict_with;
use crate::engines::{Disagreement, cover, verify};
use crate::milp::backend::{Backend, in_time};
use crate::milp::mixed::holds;
use crate::milp::rank::RowSpace;
use crate::milp::{Limit, Row};
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Grid, Placement};
use crate::puzzle::marking::{Kind, Marking};
use crate::puzzle::region::Region;
use crate::puzzle::rule::Rules;
use crate::work::deadline::Deadline;

/// Far above an LP solver's rounding errors.
const LEAST_FRACTION: f64 = 1e-3;
/// A board of so few cells has few enough grids to list, and at most so many are listed.
const TINY_BOARD: usize = 16;
const MOST_GRIDS: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Omission {
    Integrality,
    /// The cages keep their sums.
    BanOnRepeats,
    /// A family or one region, by the name that `--drop` takes.
    Regions(String),
    /// Those of one kind, or of one definition, by its name.
    Markings(String),
    Cells,
}

impl fmt::Display for Omission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integrality => write!(f, "integrality"),
            Self::BanOnRepeats => write!(f, "the cages' ban on repeats"),
            Self::Regions(name) | Self::Markings(name) => write!(f, "`{name}`"),
            Self::Cells => write!(f, "`cell`"),
        }
    }
}

fn cages(rules: &Rules) -> impl Iterator<Item = &Marking> {
    rules.markings().filter(|marking| marking.kind == Kind::Cage)
}

impl Omission {
    /// Those that seldom matter come first, so that most puzzles are turned down by one test.
    pub fn all(rules: &Rules) -> Vec<Self> {
        let mut all = vec![Self::Integrality];
        all.extend(cages(rules).next().map(|_| Self::BanOnRepeats));
        for (_, regions) in rules.families() {
            // Windows and diagonals are written one by one; a family that covers the board is one loop.
            if regions.len() > 1 && regions.len() * rules.board.digit_count() < rules.board.cell_count() {
                all.extend(regions.iter().map(|region| Self::Regions(region.name.to_string())));
            }
        }
        for marking in rules.marked.iter().map(|marked| &marked.marking) {
            if !all.contains(&Self::Markings(marking.name().into())) {
                all.push(Self::Markings(marking.name().into()));
            }
        }
        all.extend(rules.family_names().into_iter().rev().map(|name| Self::Regions(name.into())));
        all.push(Self::Cells);
        all
    }

    /// The puzzle without it. `None` if the rules can't say that.
    fn applied_to(&self, puzzle: &Puzzle) -> Option<Puzzle> {
        let without = |puzzle: &Puzzle, name: &str| puzzle.without_named(&[name.into()], |_| false).ok();
        match self {
            Self::Integrality => None,
            Self::BanOnRepeats => {
                let sum = |cage: &Marking| Some(Marking::new(Kind::Sum, [cage.number()?], cage.cells.clone()));
                let sums: Vec<Marking> = cages(&puzzle.rules).filter_map(sum).collect();
                Self::Markings(Kind::Cage.name().into()).applied_to(&puzzle.clone().with_markings(&sums).ok()?)
            }
            Self::Regions(name) => without(puzzle, name),
            Self::Markings(name) => {
                let is_of_kind = |place: usize| puzzle.rules.marked[place].marking.name() == name;
                Some(puzzle.under(puzzle.rules.without_markings_where(is_of_kind)))
            }
            Self::Cells => without(puzzle, "cell"),
        }
    }

    /// Whether a second solution was found without it, and checked.
    pub fn is_shown_to_matter(&self, made: &Made, deadline: Deadline) -> Result<bool, Failure> {
        let Some(loose) = self.applied_to(&made.puzzle) else {
            return Ok(*self == Self::Integrality && has_fractional_point(made, deadline));
        };
        let is_other = |solution: &[Placement]| solution.iter().any(|&(cell, digit)| made.solution[cell] != digit);
        let mut witness = None;
        if *self == Self::Cells {
            cover::enumerate_placements(&loose, deadline, |solution| {
                witness = is_other(solution).then(|| solution.to_vec());
                if witness.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
        } else {
            witness = other_grid(&loose, &made.solution, deadline).map(|grid| grid.filled().collect());
        }
        let Some(witness) = witness else { return Ok(false) };
        verify::check_placements(&loose, &witness)
            .map_err(|fault| Failure::wrong(&loose, Disagreement::rejected("the generator", fault)))?;
        Ok(true)
    }

    /// Whether the other rules are proven to imply it on the empty board.
    pub fn is_implied(&self, blank: &Puzzle) -> bool {
        let rules = &blank.rules;
        let Some(loose) = self.applied_to(blank) else { return false };
        let is_in_a_region =
            |cage: &Marking| rules.regions().any(|region| cage.cells.iter().all(|cell| region.cells.contains(cell)));
        let is_plainly_so = match self {
            Self::Regions(_) => regions_add_up(&loose.rules),
            Self::BanOnRepeats => cages(rules).all(is_in_a_region),
            Self::Integrality | Self::Markings(_) | Self::Cells => false,
        };
        is_plainly_so || blank.board().cell_count() <= TINY_BOARD && has_only_grids_of(&loose, blank)
    }
}

/// Most of the solution is kept at first, since a search with few clues and a rule less is slow.
fn other_grid(loose: &Puzzle, solution: &Grid, deadline: Deadline) -> Option<Grid> {
    let rows = loose.board().rows();
    [rows / 3, rows / 2, rows * 2 / 3, rows * 4 / 5, rows].into_iter().find_map(|open_rows| {
        let mut clues = loose.clues.clone();
        for (cell, digit) in solution.filled().filter(|(cell, _)| cell.row() >= open_rows) {
            clues[cell] = digit;
        }
        verdict_with(loose, &clues, deadline).solutions().into_iter().find(|&grid| grid != solution).cloned()
    })
}

/// Whether each region that the filter leaves out is a linear combination of the others.
fn regions_add_up(rules: &Rules) -> bool {
    let row = |region: &Region| Row::sum(region.cells.iter().map(|&cell| rules.board.index(cell)), Limit::Exactly(1));
    let (kept, dropped): (Vec<_>, Vec<_>) = rules.regions().partition(|region| rules.filter.keeps_whole(&region.name));
    let kept: Vec<Row> = kept.into_iter().map(row).collect();
    RowSpace::of(kept.iter(), Deadline::default()).is_ok_and(|space| {
        dropped.into_iter().all(|region| matches!(space.implies(&row(region), Deadline::default()), Ok(true)))
    })
}

fn has_only_grids_of(loose: &Puzzle, strict: &Puzzle) -> bool {
    let mut count = 0;
    let mut is_so_far = true;
    let search = cover::enumerate_placements(loose, Deadline::default(), |solution| {
        count += 1;
        is_so_far = count <= MOST_GRIDS && verify::check_placements(strict, solution).is_ok();
        if is_so_far { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    search.exhausted && is_so_far && count > 0
}

/// Whether the textbook relaxation has a point with less of the solution in it.
fn has_fractional_point(Made { puzzle, solution }: &Made, deadline: Deadline) -> bool {
    let model = Formulation::Reduced.model(puzzle);
    let ones: Vec<_> = solution.filled().filter_map(|placement| model.id_of(placement)).collect();
    if ones.is_empty() {
        return false;
    }
    let weights: Vec<_> = ones.iter().map(|&id| (id, 1)).collect();
    let lowest = in_time(model.program(), deadline, move |program, deadline| {
        let mut lp = Backend::default().solver().relaxation(program)?;
        lp.minimise(&weights)?;
        lp.solve(&program.variables, deadline)
    });
    let Ok(Ok(Some(point))) = lowest else { return false };
    let lost: f64 = ones.iter().map(|&id| 1.0 - point[id]).sum();
    lost > LEAST_FRACTION && model.program().rows.iter().all(|row| holds(row, &point))
}
