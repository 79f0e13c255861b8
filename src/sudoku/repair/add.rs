//! A puzzle with several solutions: the fewest clues that single one out.
//!
//! Every rival solution differs from the chosen one in some set of cells, and a new clue must hit
//! that set. There are far too many rivals to list, so the hitting-set model starts empty: solve
//! it, find rivals that survive its answer, add their sets as constraints, and solve again.

use std::ops::ControlFlow;

use super::Change;
use crate::deadline::Deadline;
use crate::milp::backend::{Answer, MipSolver};
use crate::sudoku::engines::cover;
use crate::sudoku::engines::ilp::model::{Constraint, Label, Model, Sense, Variable, VariableId};
use crate::sudoku::engines::quick::verdict_with;
use crate::sudoku::puzzle::grid::{Cell, EMPTY};
use crate::sudoku::puzzle::{Grid, Puzzle, Verdict};

/// With at most this many solutions, all are listed in order to choose a promising one.
const FEW_SOLUTIONS: usize = 20_000;

struct HittingSet<'a> {
    puzzle: &'a Puzzle,
    target: Grid,
    /// A variable for each empty cell: 1 if it becomes a clue.
    model: Model,
    deadline: Deadline<'a>,
}

pub(super) fn fewest_to_add(
    puzzle: &Puzzle,
    some_solution: &Grid,
    backend: &dyn MipSolver,
    deadline: Deadline,
) -> Change {
    let target = most_distinctive_solution(puzzle, deadline.halfway().halfway()).unwrap_or(some_solution.clone());
    let open = target.filled().filter(|&(cell, _)| puzzle.clues[cell] == EMPTY);
    let variables: Vec<_> = open.map(|(cell, digit)| Variable { cell, digit, fixed: None }).collect();
    let objective = (0..variables.len()).map(|id| (id, 1)).collect();
    let mut best: Vec<VariableId> = (0..variables.len()).collect();
    let model = Model { variables, constraints: Vec::new(), objective, settled: puzzle.clues.clone() };
    let mut search = HittingSet { puzzle, target, model, deadline };

    let (mut lower_bound, mut chosen) = (1, Vec::new());
    while let Ok(enough) = search.complete(chosen) {
        best = if enough.len() < best.len() { enough } else { best };
        if best.len() <= lower_bound {
            break;
        }
        let Answer::Optimal(values) = backend.solve(&search.model, deadline).0 else { break };
        let Ok(ones) = search.model.round(&values) else { break };
        lower_bound = lower_bound.max(ones.len());
        chosen = ones;
    }
    best.sort_unstable();
    Change { add: search.model.placements_of(&best).collect(), lower_bound, ..Change::default() }
}

/// Follows the rarest digit among the solutions until one is left.
fn most_distinctive_solution(puzzle: &Puzzle, deadline: Deadline) -> Option<Grid> {
    let size = puzzle.size();
    let mut solutions = Vec::new();
    let search = cover::enumerate(puzzle, deadline, |grid| {
        solutions.push(grid.clone());
        if solutions.len() * size * size <= FEW_SOLUTIONS * 81 {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    while search.exhausted && solutions.len() > 1 {
        let mut counts = std::collections::BTreeMap::<_, usize>::new();
        solutions.iter().flat_map(Grid::filled).for_each(|placement| *counts.entry(placement).or_default() += 1);
        let ((cell, digit), _) = counts.into_iter().min_by_key(|&(_, count)| count)?;
        solutions.retain(|grid| grid[cell] == digit);
    }
    solutions.pop()
}

impl HittingSet<'_> {
    /// The variables in which some rival differs from the target, with these ones given.
    fn rival(&self, given: impl Iterator<Item = VariableId>) -> Result<Option<Vec<VariableId>>, String> {
        let mut clues = self.puzzle.clues.clone();
        given.map(|id| self.model.variables[id]).for_each(|variable| clues[variable.cell] = variable.digit);
        let verdict = verdict_with(self.puzzle, &clues, self.deadline)?;
        let differs = |grid: &Grid, cell: Cell| grid[cell] != self.target[cell];
        match (verdict.solutions().into_iter().find(|&grid| *grid != self.target), &verdict) {
            (Some(rival), _) => Ok(Some(
                (0..self.model.variables.len()).filter(|&id| differs(rival, self.model.variables[id].cell)).collect(),
            )),
            (None, Verdict::Undecided { reason, .. }) => Err(reason.clone()),
            (None, _) => Ok(None),
        }
    }

    /// A smaller set makes a stronger constraint.
    fn shrink(&self, mut set: Vec<VariableId>) -> Result<Vec<VariableId>, String> {
        for id in set.clone() {
            if set.contains(&id) && !self.deadline.has_passed() {
                let given =
                    (0..self.model.variables.len()).filter(|other| *other == id || set.binary_search(other).is_err());
                set = self.rival(given)?.unwrap_or(set);
            }
        }
        Ok(set)
    }

    /// Adds clues until no rival is left, learning a constraint from each, then drops needless ones.
    fn complete(&mut self, mut chosen: Vec<VariableId>) -> Result<Vec<VariableId>, String> {
        while let Some(set) = self.rival(chosen.iter().copied())? {
            if self.deadline.has_passed() {
                return Err(crate::deadline::TIME_IS_UP.into());
            }
            let terms = self.shrink(set)?;
            let sets_hit =
                |id: &&VariableId| self.model.constraints.iter().filter(|row| row.terms.contains(id)).count();
            chosen.extend(terms.iter().max_by_key(sets_hit));
            self.model.constraints.push(Constraint { label: Label::Forbid, terms, sense: Sense::AtLeast, rhs: 1 });
        }
        for id in chosen.clone() {
            if self.rival(chosen.iter().copied().filter(|&other| other != id)) == Ok(None) {
                chosen.retain(|&other| other != id);
            }
        }
        Ok(chosen)
    }
}
