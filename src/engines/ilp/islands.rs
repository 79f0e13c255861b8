//! `connected` in its lazy form: a solution that falls into islands gets a row against each of them.
//!
//! If the cells S part a from b, and both of those are in the area, then so is some cell of S:
//!
//! in(a) + in(b) − Σ over s in S of in(s) ≤ 1
//!
//! There are far too many such rows to write down, but few are ever needed.

use std::sync::Arc;

use super::model::{CubeModel, Label};
use crate::milp::backend::SharedSolver;
use crate::milp::{Limit, Program, Row, learn};
use crate::puzzle::Puzzle;
use crate::puzzle::area::Area;
use crate::puzzle::grid::{Cell, Grid};
use crate::puzzle::marking::Kind;
use crate::puzzle::primitive::Digits;
use crate::work::deadline::Deadline;

/// A row that every solution keeps, and that one grid with islands breaks.
pub(crate) struct Cut {
    pub digits: Digits,
    /// a, on an island, and b. There is no b where it is the outside, which is always in.
    pub ends: Vec<Cell>,
    pub separator: Vec<Cell>,
}

/// What the first round solves.
pub(crate) fn without_areas(puzzle: &Puzzle) -> Puzzle {
    let rules = &puzzle.rules;
    puzzle.under(rules.without_markings_where(|place| rules.marked[place].marking.kind == Kind::Connected))
}

/// Finds the cuts for the solutions of one puzzle, round after round.
#[derive(Default)]
pub(crate) struct Cutter {
    /// Each with the number of rounds in which each node was in.
    areas: Vec<(Arc<Area>, Vec<u32>)>,
}

impl Cutter {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self { areas: puzzle.rules.areas().map(|area| (area.clone(), vec![0; area.neighbours.len()])).collect() }
    }

    /// The rows of the cuts against a solution of the model.
    pub fn violated(&mut self, model: &CubeModel, solution: &[i32]) -> Vec<Row> {
        if self.areas.is_empty() {
            return Vec::new();
        }
        self.cuts(&model.grid(solution)).iter().map(|cut| cut.row_in(model)).collect()
    }

    /// Those that `learn` meets on its way to two solutions of a program over the model's variables, or to the deadline.
    pub fn needed_in(
        &mut self,
        model: &CubeModel,
        program: &Program,
        backend: &SharedSolver,
        deadline: Deadline,
    ) -> Vec<Cut> {
        let mut cuts = Vec::new();
        if self.areas.is_empty() {
            return cuts;
        }
        let mut violated = |solution: &[i32]| {
            let known = cuts.len();
            cuts.extend(self.cuts(&model.grid(solution)));
            cuts[known..].iter().map(|cut| cut.row_in(model)).collect()
        };
        learn::solve_twice(program, &mut violated, backend, deadline);
        cuts
    }

    /// One for each island but the largest. There are none exactly where the grid keeps every `connected`.
    pub fn cuts(&mut self, grid: &Grid) -> Vec<Cut> {
        let mut cuts = Vec::new();
        for (area, rounds_in) in &mut self.areas {
            let islands = islands(area, grid);
            for &node in islands.iter().flatten() {
                rounds_in[node] += 1;
            }
            // The solver dodges a cut by leaving out one of its ends, so those are nodes that it has kept in so far.
            let steadiest = |island: &Vec<usize>| island.iter().copied().max_by_key(|&node| rounds_in[node]);
            let largest = islands.iter().max_by_key(|island| island.len());
            let Some(b) = area.outside().or_else(|| steadiest(largest?)) else { continue };
            for island in islands.iter().filter(|island| !island.contains(&b)) {
                let cells = |nodes: &[usize]| nodes.iter().filter_map(|&node| area.cells.get(node).copied()).collect();
                let ends: Vec<usize> = steadiest(island).into_iter().chain([b]).collect();
                cuts.push(Cut {
                    digits: area.digits,
                    ends: cells(&ends),
                    separator: cells(&separator(area, island, b)),
                });
            }
        }
        cuts
    }
}

/// The groups of nodes that are in, and lie together.
pub(crate) fn islands(area: &Area, grid: &Grid) -> Vec<Vec<usize>> {
    let is_in = |node: usize| area.cells.get(node).is_none_or(|&cell| area.digits.has(grid[cell]));
    let mut is_open: Vec<bool> = (0..area.neighbours.len()).map(is_in).collect();
    let mut islands = Vec::new();
    for node in 0..is_open.len() {
        if is_open[node] {
            islands.push(reach(area, node, &mut is_open));
        }
    }
    islands
}

/// The open nodes that can be reached through open ones. It closes them.
pub(super) fn reach(area: &Area, start: usize, is_open: &mut [bool]) -> Vec<usize> {
    is_open[start] = false;
    let mut reached = vec![start];
    let mut next = 0;
    while let Some(&node) = reached.get(next) {
        reached.extend(area.neighbours[node].iter().filter(|&&other| std::mem::take(&mut is_open[other])));
        next += 1;
    }
    reached
}

/// The island's shore, without what a way to `b` could never need, such as the shore of a lake.
fn separator(area: &Area, island: &[usize], b: usize) -> Vec<usize> {
    let mut is_open = vec![true; area.neighbours.len()];
    let mut shore: Vec<usize> = island.iter().flat_map(|&node| &area.neighbours[node]).copied().collect();
    for &node in shore.iter().chain(island) {
        is_open[node] = false;
    }
    let mut is_beyond = vec![false; is_open.len()];
    for node in reach(area, b, &mut is_open) {
        is_beyond[node] = true;
    }
    shore.retain(|&node| area.neighbours[node].iter().any(|&other| is_beyond[other]));
    shore.sort_unstable();
    shore.dedup();
    shore
}

impl Cut {
    pub fn is_against(&self, area: &Area) -> bool {
        self.digits == area.digits && (self.ends.len() == 1) == area.outside().is_some()
    }

    /// As the row `island_cut1`, or the next of that kind.
    pub fn add_to(&self, model: &mut CubeModel) {
        let earlier = model.row_labels().iter().rev().take_while(|label| label.rule() == "island_cut").count();
        let name = format!("island_cut{}", earlier + 1).into();
        let row = self.row_in(model);
        model.add_row(Label::Marked { kind: Kind::Connected, rule: "island_cut".into(), name }, row);
    }

    /// Over the variables that the model has. The others are known, and move to the right side.
    pub fn row_in(&self, model: &CubeModel) -> Row {
        let signed = self.ends.iter().map(|&cell| (cell, 1)).chain(self.separator.iter().map(|&cell| (cell, -1)));
        let mut most = self.ends.len() as i64 - 1;
        let mut terms = Vec::new();
        for (cell, sign) in signed {
            most -= sign * i64::from(self.digits.has(model.settled()[cell]));
            terms.extend(self.digits.iter().filter_map(|digit| Some((model.id_of((cell, digit))?, sign))));
        }
        Row::weighted(terms, Limit::AtMost(most))
    }
}
