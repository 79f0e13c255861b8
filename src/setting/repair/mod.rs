//! The least change that mends a puzzle: here the model has an objective.

pub(crate) mod add;
mod conflict;
mod piece;
mod redundant;
mod remove;

use crate::engines::Solver;
use crate::engines::cross_check::Disagreement;
use crate::engines::ilp::{Method, Strategy};
use crate::milp::backend::SharedSolver;
use crate::puzzle::grid::{EMPTY, Placement};
use crate::puzzle::marking::{Kind, Marking};
use crate::puzzle::{Puzzle, Verdict, VerdictKind};
use crate::work::deadline::{Deadline, Stopped};

pub(crate) use conflict::Conflict;
pub(crate) use piece::Piece;
pub(crate) use redundant::{Trial, Trimming, trim};

pub(crate) struct Findings {
    /// On the puzzle as it was.
    pub verdict: Verdict,
    /// Empty unless that is unsolvable.
    pub conflict: Conflict,
    pub change: Result<Change, NoRepair>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum NoRepair {
    #[error("No change of clues can help: no grid meets these rules")]
    NoGrid,
    #[error("Undecided: {0}")]
    Undecided(#[from] Stopped),
}

#[derive(Default)]
pub(crate) struct Change {
    pub remove: Vec<Placement>,
    pub add: Vec<Placement>,
    /// A place among the puzzle's markings. It comes with no other change.
    pub remove_marking: Option<usize>,
    /// No smaller change will do.
    pub lower_bound: usize,
    /// Both engines' verdict on the result.
    pub verdict_after: Option<VerdictKind>,
}

impl Change {
    pub fn is_optimal(&self) -> bool {
        self.remove.len() + self.add.len() <= self.lower_bound
    }

    /// No grid shows an extra cell, so a rule gives it its value.
    pub fn added_markings(&self, puzzle: &Puzzle) -> Vec<Marking> {
        let extra = self.add.iter().filter(|(cell, _)| cell.is_extra());
        extra
            .map(|&(cell, digit)| Marking::new(Kind::Allowed, [puzzle.board().value_in(cell, digit)], vec![cell]))
            .collect()
    }

    pub fn apply(&self, puzzle: &Puzzle) -> Puzzle {
        if let Some(place) = self.remove_marking {
            let mut kept: Vec<_> = puzzle.rules.markings().cloned().collect();
            kept.remove(puzzle.rules.definitions.len() + place);
            let mut bare = puzzle.rules.without_markings();
            // Without one of its own rules the genre no longer states the rest, so they are then written out.
            if place >= puzzle.rules.genre_share.marked {
                bare.genre_share = puzzle.rules.genre_share;
            }
            // A negative rule may outgrow its limit once a dot is gone. The puzzle then stays unsolvable.
            return bare.with_markings(&kept).map_or_else(|_| puzzle.clone(), |rules| puzzle.under(rules));
        }
        let mut grid = puzzle.clues.clone();
        for &(cell, _) in self.remove.iter() {
            grid[cell] = EMPTY;
        }
        for &(cell, digit) in self.add.iter().filter(|(cell, _)| !cell.is_extra()) {
            grid[cell] = digit;
        }
        puzzle.with_clues(grid).with_markings(&self.added_markings(puzzle)).unwrap_or_else(|_| puzzle.clone())
    }
}

/// Both engines, for the verdicts before and after a change.
fn cross_checking(backend: &SharedSolver) -> Solver {
    let method = Method { strategy: Strategy::Learn, backend: backend.clone(), ..Method::default() };
    Solver { method, ..Solver::new() }
}

pub(crate) fn repair(puzzle: &Puzzle, backend: &SharedSolver, deadline: Deadline) -> Result<Findings, Disagreement> {
    let solver = cross_checking(backend);
    let judge =
        |puzzle: &Puzzle| solver.solve_within(puzzle, deadline.halfway()).verdict().cloned().map_err(Clone::clone);
    let verdict = judge(puzzle)?;
    // The rest of the time is for checking the result.
    let search = deadline.shortened(deadline.remaining().map(|left| left.mul_f64(0.9)));
    let mut conflict = Conflict::default();
    let mut change = match &verdict {
        Verdict::Undecided { reason, .. } => Err(Stopped::Failure(reason.clone()).into()),
        Verdict::Unique(_) => Ok(Change::default()),
        Verdict::Unsolvable => {
            let change;
            (conflict, change) = remove::explain_and_mend(puzzle, backend, search);
            change
        }
        Verdict::Multiple(solution, _) => Ok(add::fewest_to_add(puzzle, solution, backend, search).change),
    };
    if let Ok(change) = &mut change {
        let after = if matches!(verdict, Verdict::Unique(_)) { verdict.clone() } else { judge(&change.apply(puzzle))? };
        if after == Verdict::Unsolvable || matches!(after, Verdict::Multiple(..)) && !change.add.is_empty() {
            return Err(Disagreement(format!("the repaired puzzle turns out {}", after.word())));
        }
        change.verdict_after = Some(after.kind());
    }
    Ok(Findings { verdict, conflict, change })
}
