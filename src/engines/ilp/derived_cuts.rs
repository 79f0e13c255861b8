//! For a proof: the cuts of `islands.rs`, derived from the flow of `connected.rs`.
//!
//! Learning clauses refutes a flow only very slowly. So a proof first derives each cut that it will need, and then
//! leaves the flow aside. Take an end a of a cut, and the cells A that a reaches without crossing the separator. The sum
//! of A's rows `keeps` shows that a is out, or a cell of the separator is in, or the root is in A. The root can't be on
//! both sides, which gives the cut.

use std::collections::HashMap;

use super::islands::{Cut, Cutter, reach};
use super::model::{CubeModel, Label};
use crate::milp::backend::SharedSolver;
use crate::milp::learn::Proof;
use crate::milp::{Limit, Program, Row, VariableId};
use crate::puzzle::Puzzle;
use crate::puzzle::area::Area;
use crate::puzzle::grid::Cell;
use crate::puzzle::marking::Kind;
use crate::puzzle::primitive::Primitive;
use crate::puzzle::rule::Rule;
use crate::work::deadline::{Deadline, Stopped};

/// The textbook model's program with cuts in place of its flows, and the start of a proof that leads to it.
pub(super) fn without_flows(
    puzzle: &Puzzle,
    model: &CubeModel,
    backend: &SharedSolver,
    deadline: Deadline,
) -> Result<(Program, Proof), Stopped> {
    let mut program = model.program().clone();
    let mut proof = Proof::new(&program);
    if puzzle.rules.areas().next().is_none() {
        return Ok((program, proof));
    }
    let is_of_flow = |row: &usize| matches!(model.row_labels()[*row], Label::Marked { kind: Kind::Connected, .. });
    let (of_flows, mut kept): (Vec<usize>, Vec<usize>) = (0..program.rows.len()).partition(is_of_flow);
    program.rows = kept.iter().map(|&row| program.rows[row].clone()).collect();

    let cuts = Cutter::new(puzzle).needed_in(model, &program, backend, deadline);
    deadline.check()?;

    let rows = of_flows.into_iter().map(|row| (model.row_labels()[row].to_string(), row)).collect();
    for rule in &puzzle.rules.list {
        let Rule::Marked(owner, Primitive::Connected(area)) = rule else { continue };
        let flow = Flow { model, area, name: &puzzle.rules.marked[*owner].name, rows: &rows };
        for cut in cuts.iter().filter(|cut| cut.is_against(area)) {
            deadline.check()?;
            for (number, clause) in flow.derive(cut, &mut proof) {
                kept.push(number);
                program.rows.push(clause);
            }
        }
    }
    proof.keep_rows(&kept);
    Ok((program, proof))
}

/// The rows of one `connected`.
struct Flow<'a> {
    model: &'a CubeModel,
    area: &'a Area,
    name: &'a str,
    /// By their names.
    rows: &'a HashMap<String, usize>,
}

impl Flow<'_> {
    fn row(&self, name: &str) -> usize {
        self.rows[&format!("{}_{name}", self.name)]
    }

    fn variables_of(&self, cell: Cell) -> impl Iterator<Item = VariableId> {
        self.area.digits.iter().map(move |digit| self.model.board().cube_index((cell, digit)))
    }

    /// The cut as a clause for each choice of digits at its ends, each with its number in the proof.
    fn derive(&self, cut: &Cut, proof: &mut Proof) -> Vec<(usize, Row)> {
        let crossings: Vec<VariableId> = cut.separator.iter().flat_map(|&cell| self.variables_of(cell)).collect();
        let clause = |ends: &[VariableId], roots: &[VariableId]| {
            let others = crossings.iter().chain(roots).map(|&id| (id, 1));
            Row::weighted(ends.iter().map(|&id| (id, -1)).chain(others), Limit::AtLeast(1 - ends.len() as i64))
        };
        let mut side_of = |end: Cell| {
            let side = self.side_of(end, cut);
            let keeps = side.iter().map(|&node| (self.row(&format!("keeps_{}", self.area.cells[node])), 1));
            proof.derive_sum(&keeps.collect::<Vec<_>>());
            let roots = self.roots_in(&side);
            self.variables_of(end).map(|id| (id, proof.derive_row(&clause(&[id], &roots)))).collect::<Vec<_>>()
        };
        let near = side_of(cut.ends[0]);
        let Some(far) = cut.ends.get(1).map(|&end| side_of(end)) else {
            return near.into_iter().map(|(a, number)| (number, clause(&[a], &[]))).collect();
        };
        let mut clauses = Vec::new();
        for &(a, of_a) in &near {
            for &(b, of_b) in &far {
                proof.derive_sum(&[(of_a, 1), (of_b, 1), (self.row("roots"), -1)]);
                let row = clause(&[a, b], &[]);
                clauses.push((proof.derive_row(&row), row));
            }
        }
        clauses
    }

    fn side_of(&self, end: Cell, cut: &Cut) -> Vec<usize> {
        let board = self.model.board();
        let mut is_open = vec![true; self.area.neighbours.len()];
        for &cell in &cut.separator {
            is_open[board.index(cell)] = false;
        }
        reach(self.area, board.index(end), &mut is_open)
    }

    /// An area with the outside has no variable for its roots. Any other has one for each node, in their order.
    fn roots_in(&self, nodes: &[usize]) -> Vec<VariableId> {
        if self.area.outside().is_some() {
            return Vec::new();
        }
        let roots: Vec<_> = self.model.program().rows[self.row("roots")].terms().map(|(id, _)| id).collect();
        nodes.iter().map(|&node| roots[node]).collect()
    }
}
