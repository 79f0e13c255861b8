//! A puzzle with several solutions: the fewest clues that single one out.
//!
//! Every rival solution differs from the chosen one in some set of cells, and a new clue must hit
//! that set. There are far too many rivals to list, so the hitting-set model starts empty: solve
//! it, find rivals that survive its answer, add their sets as constraints, and solve again.

use std::ops::ControlFlow;

use super::Change;
use crate::engines::cover;
use crate::engines::quick::verdict_with;
use crate::milp::backend::{Answer, SharedSolver};
use crate::milp::{self, Limit, Model, Row, Variable, VariableId};
use crate::puzzle::grid::{Cell, EMPTY};
use crate::puzzle::{Grid, Puzzle, Verdict};
use crate::work::deadline::{Deadline, Stopped};

/// With at most this many solutions, all are listed in order to choose a promising one.
const FEW_SOLUTIONS: usize = 20_000;

/// Labels a constraint: some new clue must rule this solution out.
struct Rival;

/// The change, and how it was found.
pub(crate) struct Rounds {
    pub change: Change,
    /// The solution that the change singles out.
    pub target: Grid,
    pub list: Vec<Round>,
}

pub(crate) struct Round {
    /// The fewest cells that hit the rows of the earlier rounds.
    pub tried: Vec<Cell>,
    /// For each rival that it met, the cells in which that differs from the target.
    pub rows: Vec<Vec<Cell>>,
    /// How many clues it found to be enough, if it finished.
    pub enough: Option<usize>,
}

struct HittingSet<'a> {
    puzzle: &'a Puzzle,
    target: Grid,
    /// A variable for each empty cell: 1 if it becomes a clue.
    model: Model<Cell, Rival>,
    deadline: Deadline<'a>,
}

pub(crate) fn fewest_to_add(
    puzzle: &Puzzle,
    some_solution: &Grid,
    backend: &SharedSolver,
    deadline: Deadline,
) -> Rounds {
    let target = most_distinctive_solution(puzzle, deadline.halfway().halfway()).unwrap_or(some_solution.clone());
    let mut model = Model::new();
    let open = puzzle.board().cells().filter(|&cell| puzzle.clues[cell] == EMPTY);
    let mut best: Vec<VariableId> = open.map(|cell| model.add_variable(cell, Variable::BINARY)).collect();
    model.minimise(best.iter().map(|&id| (id, 1)).collect());
    let mut search = HittingSet { puzzle, target, model, deadline };

    let mut lower_bound = 1;
    let mut chosen = Vec::new();
    let mut list = Vec::new();
    loop {
        let known = search.model.rows().len();
        let tried = search.cells(chosen.iter().copied());
        let enough = search.complete(chosen).ok();
        let rows = search.model.rows().skip(known).map(|(_, row)| search.cells(row.terms().map(|(id, _)| id)));
        list.push(Round { tried, rows: rows.collect(), enough: enough.as_ref().map(Vec::len) });
        let Some(enough) = enough else { break };
        best = if enough.len() < best.len() { enough } else { best };
        if best.len() <= lower_bound {
            break;
        }
        let Answer::Optimal(values) = milp::solve(search.model.program(), backend, deadline).0 else { break };
        chosen = (0..values.len()).filter(|&id| values[id] == 1).collect();
        lower_bound = lower_bound.max(chosen.len());
    }
    best.sort_unstable();
    let add = search.cells(best.into_iter()).into_iter().map(|cell| (cell, search.target[cell])).collect();
    Rounds { change: Change { add, lower_bound, ..Change::default() }, target: search.target, list }
}

/// Follows the rarest digit among the solutions until one is left.
fn most_distinctive_solution(puzzle: &Puzzle, deadline: Deadline) -> Option<Grid> {
    let mut solutions = Vec::new();
    let search = cover::enumerate(puzzle, deadline, |grid| {
        solutions.push(grid.clone());
        if solutions.len() * grid.digits().len() <= FEW_SOLUTIONS * 81 {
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
    fn cells(&self, ids: impl Iterator<Item = VariableId>) -> Vec<Cell> {
        ids.map(|id| self.model.variables()[id]).collect()
    }

    /// The variables in which some rival differs from the target, with these ones given.
    fn rival(&self, given: impl Iterator<Item = VariableId>) -> Result<Option<Vec<VariableId>>, Stopped> {
        let mut clues = self.puzzle.clues.clone();
        for cell in given.map(|id| self.model.variables()[id]) {
            clues[cell] = self.target[cell];
        }
        let verdict = verdict_with(self.puzzle, &clues, self.deadline);
        let differs = |grid: &Grid, cell: Cell| grid[cell] != self.target[cell];
        match (verdict.solutions().into_iter().find(|&grid| *grid != self.target), &verdict) {
            (Some(rival), _) => Ok(Some(
                (0..self.model.variables().len()).filter(|&id| differs(rival, self.model.variables()[id])).collect(),
            )),
            (None, Verdict::Undecided { reason, .. }) => Err(Stopped::Failure(reason.clone())),
            (None, _) => Ok(None),
        }
    }

    /// A smaller set makes a stronger constraint.
    fn shrink(&self, mut set: Vec<VariableId>) -> Result<Vec<VariableId>, Stopped> {
        for id in set.clone() {
            if set.contains(&id) && !self.deadline.has_passed() {
                let given =
                    (0..self.model.variables().len()).filter(|other| *other == id || set.binary_search(other).is_err());
                set = self.rival(given)?.unwrap_or(set);
            }
        }
        Ok(set)
    }

    /// Adds clues until no rival is left, learning a constraint from each, then drops needless ones.
    fn complete(&mut self, mut chosen: Vec<VariableId>) -> Result<Vec<VariableId>, Stopped> {
        while let Some(set) = self.rival(chosen.iter().copied())? {
            self.deadline.check()?;
            let terms = self.shrink(set)?;
            let sets_hit = |id: &&VariableId| self.model.rows().filter(|(_, row)| row.contains(**id)).count();
            chosen.extend(terms.iter().max_by_key(sets_hit));
            self.model.add_row(Rival, Row::sum(terms, Limit::AtLeast(1)));
        }
        for id in chosen.clone() {
            if self.rival(chosen.iter().copied().filter(|&other| other != id)) == Ok(None) {
                chosen.retain(|&other| other != id);
            }
        }
        Ok(chosen)
    }
}
