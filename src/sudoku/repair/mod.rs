//! The least change that mends a puzzle: here the model has an objective.

mod add;
mod remove;

use std::time::Duration;

use crate::deadline::{Deadline, Stopped};
use crate::sudoku::engines::Solver;
use crate::sudoku::engines::cross_check::Disagreement;
use crate::sudoku::engines::ilp::{Method, Strategy};
use crate::sudoku::puzzle::grid::{EMPTY, Placement};
use crate::sudoku::puzzle::{Grid, Puzzle, Verdict};

pub(crate) struct Repair {
    /// On the puzzle as it was.
    pub verdict: Verdict,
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
    /// No smaller change will do.
    pub lower_bound: usize,
    /// Clues that have no solution together.
    pub conflict: Vec<Placement>,
    /// Whether it is proven that every one of those is needed for the contradiction.
    pub is_conflict_irreducible: bool,
    /// Both engines' verdict on the result.
    pub verdict_after: &'static str,
}

impl Change {
    pub fn is_optimal(&self) -> bool {
        self.remove.len() + self.add.len() <= self.lower_bound
    }

    pub fn apply(&self, clues: &Grid) -> Grid {
        let mut grid = clues.clone();
        self.remove.iter().for_each(|&(cell, _)| grid[cell] = EMPTY);
        self.add.iter().for_each(|&(cell, digit)| grid[cell] = digit);
        grid
    }
}

pub(crate) fn repair(puzzle: &Puzzle, method: &Method, time_limit: Duration) -> Result<Repair, Disagreement> {
    let deadline = Deadline::after(Some(time_limit));
    let judge = |puzzle: &Puzzle| {
        let method = Method { strategy: Strategy::Branch, ..method.clone() };
        let solver = Solver { method, time_limit: deadline.halfway().remaining(), ..Solver::new() };
        solver.solve(puzzle).verdict().cloned().map_err(Clone::clone)
    };
    let verdict = judge(puzzle)?;
    // The rest of the time is for checking the result.
    let search = Deadline::after(deadline.remaining().map(|left| left.mul_f64(0.9)));
    let mut change = match &verdict {
        Verdict::Undecided { reason, .. } => Err(Stopped::Failure(reason.clone()).into()),
        Verdict::Unique(_) => Ok(Change::default()),
        Verdict::Unsolvable => remove::fewest_to_remove(puzzle, &method.backend, search),
        Verdict::Multiple(solution, _) => Ok(add::fewest_to_add(puzzle, solution, &method.backend, search)),
    };
    if let Ok(change) = &mut change {
        let after = if matches!(verdict, Verdict::Unique(_)) {
            verdict.clone()
        } else {
            judge(&puzzle.with_clues(change.apply(&puzzle.clues)))?
        };
        if after == Verdict::Unsolvable || matches!(after, Verdict::Multiple(..)) && !change.add.is_empty() {
            return Err(Disagreement(format!("the repaired puzzle turns out {}", after.word())));
        }
        change.verdict_after = after.word();
    }
    Ok(Repair { verdict, change })
}
