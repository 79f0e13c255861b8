//! How hard a puzzle is: for a person, for Algorithm X and for the LP.

mod net;
mod sheet;
mod techniques;
#[cfg(test)]
mod tests;

use crate::deadline::Deadline;
use crate::milp::branch::Bounds;
use crate::milp::polytope::{self, Polytope};
use crate::sudoku::dig::digger::Digger;
use crate::sudoku::dig::geometry::{Geometry, Mask};
use crate::sudoku::engines::cover::{self, Budget, ItemOrder, Measure};
use crate::sudoku::engines::ilp::{Backend, Formulation};
use crate::sudoku::engines::quick::verdict_with;
use crate::sudoku::puzzle::grid::{Cell, EMPTY};
use crate::sudoku::puzzle::rule::HasMarkings;
use crate::sudoku::puzzle::{Grid, Puzzle, Verdict};
use sheet::Sheet;
pub(crate) use techniques::Step;

/// Solutions are counted up to this many.
const MOST_SOLUTIONS: u64 = 100_000;
/// Plain Algorithm X can wander for hours in a sparse grid. Unless the grid is a proper puzzle, it may not.
const MOST_CALLS_IF_FLAWED: u64 = 3_000_000;

/// The hardest technique that a person needs. [`Generator`](crate::sudoku::Generator) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Difficulty {
    /// Naked singles.
    Easy,
    /// Hidden singles.
    Medium,
    /// Locked candidates and subsets.
    Hard,
    /// Fish, wings and plain chains.
    Expert,
    /// Forcing chains.
    Extreme,
}

impl Difficulty {
    pub(crate) fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert", "extreme"][self as usize]
    }
}

/// Solves as a person would, always by the easiest technique that helps, and none past `most`.
/// Returns whether that filled the grid.
fn solve_by_hand(
    puzzle: &Puzzle,
    geometry: &Geometry,
    most: Difficulty,
    deadline: Deadline,
    mut take: impl FnMut(Step) -> bool,
) -> bool {
    let mut sheet = Sheet::new(puzzle, geometry, deadline);
    while sheet.open_cells > 0 {
        let Some(step) = techniques::next_step(&sheet, most) else { return false };
        sheet.apply(&step);
        if !take(step) {
            return false;
        }
    }
    true
}

/// `None` if techniques up to `most` don't finish the puzzle. If they do, its solution is unique.
pub(crate) fn grade(puzzle: &Puzzle, geometry: &Geometry, most: Difficulty, deadline: Deadline) -> Option<Difficulty> {
    let mut hardest = Difficulty::Easy;
    let note = |step: Step| {
        hardest = hardest.max(step.difficulty);
        true
    };
    solve_by_hand(puzzle, geometry, most, deadline, note).then_some(hardest)
}

/// For a puzzle that is known to be unique: what plain chains don't finish is extreme. `None` if time runs out,
/// or if it has markings.
pub(crate) fn difficulty(puzzle: &Puzzle, deadline: Deadline) -> Option<Difficulty> {
    let graded = grade(puzzle, &Geometry::new(&puzzle.rules).ok()?, Difficulty::Expert, deadline);
    (!deadline.has_passed()).then_some(graded.unwrap_or(Difficulty::Extreme))
}

/// The next step in a puzzle that has one solution.
pub(crate) fn hint(puzzle: &Puzzle, deadline: Deadline) -> Option<Step> {
    techniques::next_step(&Sheet::new(puzzle, &Geometry::new(&puzzle.rules).ok()?, deadline), Difficulty::Extreme)
}

/// A field is `None` if it needs a unique solution and there isn't one, or if time ran out.
pub(crate) struct Figures {
    pub verdict: Verdict,
    /// The mean number of candidates in an empty cell.
    pub ambiguity: f64,
    pub measure: Measure,
    pub path: Option<Vec<Step>>,
    pub lp_unique: Option<bool>,
    /// Clues of which any one could go.
    pub redundant: Option<Vec<Cell>>,
}

impl Figures {
    pub fn hardest_step(&self) -> Option<&Step> {
        self.path.as_ref()?.iter().rev().max_by_key(|step| step.score)
    }

    pub fn difficulty(&self) -> Option<Difficulty> {
        self.path.as_ref().map(|_| self.hardest_step().map_or(Difficulty::Easy, |step| step.difficulty))
    }

    pub fn score(&self) -> Option<f64> {
        self.path.as_ref().map(|_| self.hardest_step().map_or(0.0, |step| f64::from(step.score) / 10.0))
    }

    pub fn is_finished(&self) -> bool {
        let has_all =
            self.path.is_some() && self.lp_unique.is_some() && self.redundant.is_some() && self.measure.tree.is_some();
        self.verdict.is_decided()
            && (self.measure.calls.is_some() || self.measure.is_over_budget)
            && (has_all || !matches!(self.verdict, Verdict::Unique(_)))
    }
}

pub(crate) fn verdict(puzzle: &Puzzle, deadline: Deadline) -> Verdict {
    verdict_with(puzzle, &puzzle.clues, deadline)
}

pub(crate) fn rate(puzzle: &Puzzle, order: &ItemOrder, deadline: Deadline) -> Result<Figures, HasMarkings> {
    let geometry = Geometry::new(&puzzle.rules)?;
    let verdict = verdict(puzzle, deadline.halfway());
    let solution = if let Verdict::Unique(grid) = &verdict { Some(grid) } else { None };
    let path = solution.and_then(|_| {
        let mut steps = Vec::new();
        let keep = |step| {
            steps.push(step);
            true
        };
        solve_by_hand(puzzle, &geometry, Difficulty::Extreme, deadline.halfway(), keep).then_some(steps)
    });
    let calls = if solution.is_some() { u64::MAX } else { MOST_CALLS_IF_FLAWED };
    let measure = cover::measure(puzzle, order, Budget { solutions: MOST_SOLUTIONS, calls }, deadline.halfway());
    let lp_unique = match &verdict {
        Verdict::Unique(grid) => is_lp_unique(puzzle, grid, deadline.halfway()),
        other => other.is_decided().then_some(false),
    };
    let redundant = solution.and_then(|solution| {
        let mut digger = Digger::<u128>::of_puzzle(&geometry, solution, &puzzle.clues);
        let spare = puzzle.clues.filled().map(|(cell, _)| {
            digger.is_needed(cell.index(puzzle.size()), deadline).map(|is_needed| (!is_needed).then_some(cell))
        });
        spare.collect::<Option<Vec<_>>>().map(|cells| cells.into_iter().flatten().collect())
    });
    let candidates: usize = Sheet::new(puzzle, &geometry, deadline).candidates.iter().map(|set| set.count()).sum();
    let empty = puzzle.clues.digits().iter().filter(|&&digit| digit == EMPTY).count();
    Ok(Figures { ambiguity: candidates as f64 / empty.max(1) as f64, verdict, measure, path, lp_unique, redundant })
}

fn is_lp_unique(puzzle: &Puzzle, solution: &Grid, deadline: Deadline) -> Option<bool> {
    let model = Formulation::Reduced.model(puzzle);
    // Propagation is implied by the LP, so what it finishes needs no solve.
    if Bounds::new(model.program()).0.is_complete() {
        return Some(true);
    }
    polytope::shape(model.program(), Some(&model.values_for(solution)), &Backend::default().solver(), deadline)
        .ok()
        .map(|shape| matches!(shape, Polytope::Point(_)))
}
