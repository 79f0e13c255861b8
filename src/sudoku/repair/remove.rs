//! An unsolvable puzzle: free the clues, and maximise how many of them a full grid keeps.

use super::{Change, NoRepair};
use crate::deadline::Deadline;
use crate::milp;
use crate::milp::backend::{Answer, SharedSolver};
use crate::sudoku::engines::ilp::formulate::textbook;
use crate::sudoku::engines::quick::{is_solvable, shrink_conflict, verdict_with};
use crate::sudoku::engines::verify;
use crate::sudoku::puzzle::grid::{Cell, EMPTY, Placement};
use crate::sudoku::puzzle::{Grid, Puzzle};

pub(super) fn fewest_to_remove(
    puzzle: &Puzzle,
    backend: &SharedSolver,
    deadline: Deadline,
) -> Result<Change, NoRepair> {
    let clues: Vec<Placement> = puzzle.clues.filled().collect();
    // Asked first, since under such rules every clue would cost a proof of its own.
    if is_solvable(puzzle, &Grid::empty(puzzle.size()), deadline.halfway().halfway()) == Ok(false) {
        return Err(NoRepair::NoGrid);
    }
    let (conflict, is_conflict_irreducible) = conflict(puzzle, deadline.halfway());
    let mut remove = one_at_a_time(puzzle, &conflict, deadline.halfway())?;
    let mut lower_bound = 1;

    if remove.len() > lower_bound {
        let mut model = textbook(&puzzle.with_clues(Grid::empty(puzzle.size())));
        let kept = clues.iter().filter_map(|&clue| Some((model.id_of(clue)?, -1))).collect();
        model.minimise(kept);
        let (best, bound) = match milp::solve(model.program(), backend, deadline).0 {
            Answer::Optimal(values) => (Some(values), None),
            Answer::Unproven { best, bound } => (best, Some(bound)),
            Answer::Infeasible | Answer::Stopped(_) => (None, None),
        };
        let grid = best.map(|solution| model.grid(&solution));
        let lost =
            grid.map(|grid| clues.iter().copied().filter(|&(cell, digit)| grid[cell] != digit).collect::<Vec<_>>());
        // The objective is minus the clues kept.
        let proven = bound
            .map(|bound| (clues.len() as f64 + bound - 1e-6).ceil().max(0.0) as usize)
            .or(lost.as_ref().map(Vec::len));
        lower_bound = lower_bound.max(proven.unwrap_or(0));
        remove = lost.filter(|lost| lost.len() < remove.len()).unwrap_or(remove);
    }
    let conflict = conflict.into_iter().map(|cell| (cell, puzzle.clues[cell])).collect();
    Ok(Change { remove, lower_bound, conflict, is_conflict_irreducible, ..Change::default() })
}

fn conflict(puzzle: &Puzzle, deadline: Deadline) -> (Vec<Cell>, bool) {
    let mut grid = puzzle.clues.clone();
    // Two clues that clash are the plainest conflict there is.
    if let Some((_, pair)) = verify::clashing_cells(puzzle, &puzzle.clues) {
        Cell::all(grid.size()).filter(|cell| !pair.contains(cell)).for_each(|cell| grid[cell] = EMPTY);
    }
    let mut suspects = grid.filled().map(|(cell, _)| cell).collect();
    let is_irreducible = shrink_conflict(puzzle, &grid, &mut suspects, deadline);
    (suspects, is_irreducible)
}

/// A first answer, in case the optimiser runs out of time. If one clue is enough, it is in every
/// conflict, and this finds it; one that leaves a unique solution is best of all.
fn one_at_a_time(puzzle: &Puzzle, conflict: &[Cell], deadline: Deadline) -> Result<Vec<Placement>, NoRepair> {
    let verdict_without = |&cell: &Cell| {
        let mut grid = puzzle.clues.clone();
        grid[cell] = EMPTY;
        let verdict = verdict_with(puzzle, &grid, deadline);
        (!verdict.solutions().is_empty()).then(|| (verdict.word() != "unique", cell))
    };
    if let Some((_, cell)) = conflict.iter().take_while(|_| !deadline.has_passed()).filter_map(verdict_without).min() {
        return Ok(vec![(cell, puzzle.clues[cell])]);
    }
    let mut kept = Grid::empty(puzzle.size());
    if !is_solvable(puzzle, &kept, deadline)? {
        return Err(NoRepair::NoGrid);
    }
    let must_go = |&(cell, digit): &Placement| {
        kept[cell] = digit;
        let fits = !deadline.has_passed() && is_solvable(puzzle, &kept, deadline) == Ok(true);
        kept[cell] = if fits { digit } else { EMPTY };
        !fits
    };
    Ok(puzzle.clues.filled().filter(must_go).collect())
}
