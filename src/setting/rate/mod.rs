//! How hard a puzzle is: for a person, for Algorithm X and for the LP.

mod marked;
mod net;
mod path;
mod sheet;
mod techniques;
#[cfg(test)]
mod tests;

use crate::engines::Disagreement;
use crate::engines::cover::{self, Budget, ItemOrder, Measure};
use crate::engines::cross_check::reconcile_verdicts;
use crate::engines::ilp::formulation::Purpose;
use crate::engines::ilp::{Backend, Formulation, Sums};
use crate::engines::quick::verdict_with;
use crate::milp::branch::Bounds;
use crate::milp::polytope::{self, Polytope};
use crate::puzzle::grid::{Cell, Digit, EMPTY};
use crate::puzzle::{Grid, Puzzle, Verdict};
use crate::setting::deduce::{Marks, Strength};
use crate::setting::dig::digger::Digger;
use crate::setting::dig::geometry::{Geometry, check_board};
use crate::work::deadline::Deadline;
pub(in crate::setting) use marked::{Marked, is_simple};
pub(crate) use path::in_lines;
use sheet::Sheet;
pub(crate) use techniques::Step;
use techniques::{SETTLED, TECHNIQUES, next_step};

/// Solutions are counted up to this many.
const MOST_SOLUTIONS: u64 = 100_000;
/// Plain Algorithm X can wander for hours in a sparse grid. Unless the grid is a proper puzzle, it may not.
const MOST_CALLS_IF_FLAWED: u64 = 3_000_000;

/// The hardest technique that a person needs. [`Generator`](crate::sudoku::Generator) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Difficulty {
    /// Naked singles, and what one rule plainly allows, such as a cage's combinations.
    Easy,
    /// Hidden singles, and the rule of 45.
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

/// A puzzle that is being solved as a person would, always by the easiest technique that helps.
pub(crate) struct ByHand<'a> {
    sheet: Sheet<'a>,
    /// With markings: the sheet as it last settled at full strength.
    settled: Option<Marks>,
    pub hardest: Difficulty,
}

impl<'a> ByHand<'a> {
    pub fn new(puzzle: &'a Puzzle, geometry: &'a Geometry, deadline: Deadline<'a>) -> Self {
        Self { sheet: Sheet::new(puzzle, geometry, false, deadline), settled: None, hardest: Difficulty::Easy }
    }

    /// Goes on from marks that have settled at full strength, under markings that the blank puzzle doesn't have yet.
    pub(in crate::setting) fn resumed(
        blank: &'a Puzzle,
        geometry: &'a Geometry,
        marked: Marked,
        marks: &Marks,
        deadline: Deadline<'a>,
    ) -> Self {
        Self {
            sheet: Sheet::resumed(blank, geometry, marked, marks, deadline),
            settled: None,
            hardest: Difficulty::Medium,
        }
    }

    /// Takes one step or more with techniques up to `most`, if they help.
    fn advances(&mut self, most: Difficulty) -> bool {
        let mut techniques = &TECHNIQUES[..];
        if self.sheet.marked.is_some() {
            let may_be_easy = self.hardest == Difficulty::Easy || most == Difficulty::Easy;
            if may_be_easy {
                self.sheet.settle(&mut None, Strength::Easy);
            }
            if self.sheet.open_cells == 0 || most == Difficulty::Easy {
                return self.sheet.open_cells == 0;
            }
            self.hardest = self.hardest.max(Difficulty::Medium);
            self.sheet.settle(&mut self.settled, Strength::Full);
            if self.sheet.open_cells == 0 {
                return true;
            }
            techniques = &TECHNIQUES[SETTLED..];
        }
        let Some(step) = next_step(&self.sheet, techniques, most) else { return false };
        self.sheet.apply(&step);
        self.hardest = self.hardest.max(step.difficulty);
        true
    }

    /// Goes as far as techniques up to `most` do, and returns whether that fills the grid.
    pub fn finishes(&mut self, most: Difficulty) -> bool {
        while self.sheet.open_cells > 0 && self.advances(most) {}
        self.sheet.open_cells == 0
    }

    /// Whether techniques up to `most` fill these cells. It goes no further.
    pub fn fills(&mut self, cells: &[usize], most: Difficulty) -> bool {
        while cells.iter().any(|&cell| self.sheet.is_open(cell)) {
            if !self.advances(most) {
                return false;
            }
        }
        true
    }

    /// For each cell, how many candidates it has. A filled one has none.
    pub fn doubts(&self) -> impl Iterator<Item = usize> {
        self.sheet.candidates.iter().map(|digits| digits.len())
    }

    /// As if an open cell had been a clue.
    pub fn give(&mut self, cell: usize, digit: Digit) {
        self.sheet.place((cell, digit));
    }
}

/// `None` if techniques up to `most` don't finish the puzzle. If they do, it has no other solution.
pub(crate) fn grade(puzzle: &Puzzle, geometry: &Geometry, most: Difficulty, deadline: Deadline) -> Option<Difficulty> {
    let mut by_hand = ByHand::new(puzzle, geometry, deadline);
    by_hand.finishes(most).then_some(by_hand.hardest)
}

/// For a puzzle that is known to be unique: what plain chains don't finish is extreme. `None` if time runs out.
pub(crate) fn difficulty(puzzle: &Puzzle, deadline: Deadline) -> Option<Difficulty> {
    let graded = grade(puzzle, &Geometry::of_regions(&puzzle.rules), Difficulty::Expert, deadline);
    (!deadline.has_passed()).then_some(graded.unwrap_or(Difficulty::Extreme))
}

/// The steps that hold in every solution, up to the first that fills a cell. In a draft with several solutions there
/// may be none, so long chains are not tried.
pub(crate) fn hints(
    puzzle: &Puzzle,
    verdict: &Verdict,
    most_steps: usize,
    deadline: Deadline,
) -> Result<Vec<Step>, Disagreement> {
    let geometry = Geometry::of_regions(&puzzle.rules);
    let mut sheet = Sheet::new(puzzle, &geometry, true, deadline);
    let most = match verdict {
        Verdict::Unique(solution) => {
            sheet.solution = Some(solution);
            Difficulty::Extreme
        }
        Verdict::Multiple(..) => Difficulty::Expert,
        Verdict::Unsolvable | Verdict::Undecided { .. } => return Ok(Vec::new()),
    };
    let mut steps: Vec<Step> = Vec::new();
    while steps.len() < most_steps
        && steps.last().is_none_or(|step| step.placed().is_none())
        && let Some(step) = next_step(&sheet, &TECHNIQUES, most)
    {
        verdict.solutions().into_iter().try_for_each(|solution| step.check(solution))?;
        sheet.apply(&step);
        steps.push(step);
    }
    Ok(steps)
}

/// Each step is checked against the one solution. `None` if time runs out.
fn solving_path(
    puzzle: &Puzzle,
    solution: &Grid,
    geometry: &Geometry,
    deadline: Deadline,
) -> Result<Option<Vec<Step>>, Disagreement> {
    let mut sheet = Sheet::new(puzzle, geometry, true, deadline);
    sheet.solution = Some(solution);
    let mut path = Vec::new();
    while sheet.open_cells > 0 {
        let Some(step) = next_step(&sheet, &TECHNIQUES, Difficulty::Extreme) else { return Ok(None) };
        step.check(solution)?;
        sheet.apply(&step);
        path.push(step);
    }
    Ok(Some(path))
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

    /// Plain Algorithm X knows only full regions, so with other rules its figures are not missed.
    pub fn is_finished(&self, puzzle: &Puzzle) -> bool {
        let has_markings = puzzle.has_markings() || puzzle.rules.only_regions().is_err();
        let has_all = self.path.is_some()
            && self.lp_unique.is_some()
            && self.redundant.is_some()
            && (has_markings || self.measure.tree.is_some());
        self.verdict.is_decided()
            && (has_markings || self.measure.calls.is_some() || self.measure.is_over_budget)
            && (has_all || !matches!(self.verdict, Verdict::Unique(_)))
    }
}

/// From one engine. It is undecided if the rule checker rejects a grid of it.
pub(crate) fn verdict(puzzle: &Puzzle, deadline: Deadline) -> Verdict {
    let unchecked = verdict_with(puzzle, &puzzle.clues, deadline);
    reconcile_verdicts(puzzle, &[("the engine", &unchecked)])
        .unwrap_or_else(|rejection| Verdict::Undecided { reason: rejection.to_string(), found: None })
}

pub(crate) fn rate(puzzle: &Puzzle, order: &ItemOrder, deadline: Deadline) -> Result<Figures, Disagreement> {
    let geometry = Geometry::of_regions(&puzzle.rules);
    let verdict = verdict(puzzle, deadline.halfway());
    let solution = if let Verdict::Unique(grid) = &verdict { Some(grid) } else { None };
    let path =
        solution.map(|solution| solving_path(puzzle, solution, &geometry, deadline.halfway())).transpose()?.flatten();
    let calls = if solution.is_some() { u64::MAX } else { MOST_CALLS_IF_FLAWED };
    let measure = cover::measure(puzzle, order, Budget { solutions: MOST_SOLUTIONS, calls }, deadline.halfway());
    let lp_unique = match &verdict {
        Verdict::Unique(grid) => is_lp_unique(puzzle, grid, deadline.halfway()),
        other => other.is_decided().then_some(false),
    };
    let redundant = solution.and_then(|solution| spare_clues(puzzle, solution, &geometry, deadline));
    let candidates: usize = Sheet::new(puzzle, &geometry, false, deadline).candidates.iter().map(|set| set.len()).sum();
    let empty = puzzle.clues.digits().iter().filter(|&&digit| digit == EMPTY).count();
    Ok(Figures { ambiguity: candidates as f64 / empty.max(1) as f64, verdict, measure, path, lp_unique, redundant })
}

/// The clues of which any one could go, if time allows.
fn spare_clues(puzzle: &Puzzle, solution: &Grid, geometry: &Geometry, deadline: Deadline) -> Option<Vec<Cell>> {
    let mut digger = Digger::<u128>::of_puzzle(geometry, solution, &puzzle.clues);
    let mut spare = Vec::new();
    for (cell, _) in puzzle.clues.filled() {
        let is_needed = if puzzle.has_markings() || check_board(&puzzle.rules, "").is_err() {
            is_clue_needed(puzzle, cell, deadline)?
        } else {
            digger.is_needed(puzzle.board().index(cell), puzzle, deadline)?
        };
        if !is_needed {
            spare.push(cell);
        }
    }
    Some(spare)
}

/// In a puzzle that has one solution, if time allows.
pub(crate) fn is_clue_needed(puzzle: &Puzzle, cell: Cell, deadline: Deadline) -> Option<bool> {
    let mut fewer = puzzle.clues.clone();
    fewer[cell] = EMPTY;
    Some(verdict_with(puzzle, &fewer, deadline))
        .filter(Verdict::is_decided)
        .map(|verdict| verdict.solutions().len() > 1)
}

fn is_lp_unique(puzzle: &Puzzle, solution: &Grid, deadline: Deadline) -> Option<bool> {
    let model = Formulation::Reduced.model_for(Purpose::Binary, puzzle, Sums::Auto, deadline).ok()?;
    // Propagation is implied by the LP, so what it finishes needs no solve.
    if Bounds::new(model.program()).0.is_complete() {
        return Some(true);
    }
    polytope::shape(
        model.program(),
        (!puzzle.has_markings()).then(|| model.values_for(solution)).as_deref(),
        &Backend::default().solver(),
        deadline,
    )
    .ok()
    .map(|shape| matches!(shape, Polytope::Point(_)))
}
