//! Sudoku as a binary integer program.
//!
//! x(r,c,d) = 1 when cell (r,c) holds digit d, and 0 otherwise.

use ndarray::{Array3, s};

use super::cube::{self, position};
use super::model::{Constraint, Label, Model, Sense, Variable, VariableId};
use crate::milp::reduce::reduce;
use crate::sudoku::puzzle::Puzzle;
use crate::sudoku::puzzle::dropped::Dropped;
use crate::sudoku::puzzle::grid::{Cell, Digit, Grid, Placement, digits};
use crate::sudoku::puzzle::region::RegionName;
use crate::sudoku::puzzle::rule::{Rule, Rules};

/// How much of the model is written down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Formulation {
    /// Without the variables and constraints that the clues directly fix or rule out.
    #[default]
    Reduced,
    /// Every variable and every constraint, with the clues as bounds.
    Textbook,
}

impl Formulation {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Reduced => "reduced",
            Self::Textbook => "textbook",
        }
    }

    pub(crate) fn model(self, puzzle: &Puzzle) -> Model {
        self.model_without(puzzle, &Dropped::default())
    }

    pub(crate) fn model_without(self, puzzle: &Puzzle, dropped: &Dropped) -> Model {
        let whole = textbook(puzzle).without(dropped);
        match self {
            Self::Reduced => reduce(&whole, &whole.fixed()),
            Self::Textbook => whole,
        }
    }
}

pub(crate) fn textbook(puzzle: &Puzzle) -> Model {
    let size = puzzle.size();
    let x = cube::of_variables(size);
    let mut constraints: Vec<_> = Cell::all(size).map(|cell| one_digit_in(&x, cell)).collect();
    for rule in &puzzle.rules.list {
        match rule {
            Rule::EachDigitOnce(region) => {
                // Its own copy of the name, or threads would queue to count references to a shared one.
                let name = RegionName { family: (*region.name.family).into(), ..region.name };
                constraints.extend(digits(size).map(|digit| once_in(&x, &name, &region.cells, digit)))
            }
        }
    }
    Model { variables: binary_variables(&puzzle.clues), constraints, objective: Vec::new(), settled: Grid::empty(size) }
}

/// x(r,c,d) ∈ {0, 1}, and x(r,c,d) = 1 for each clue d at (r,c).
fn binary_variables(clues: &Grid) -> Vec<Variable> {
    let variable = |cell: Cell, digit: Digit| Variable { cell, digit, fixed: (clues[cell] == digit).then_some(true) };
    Cell::all(clues.size()).flat_map(|cell| digits(clues.size()).map(move |digit| variable(cell, digit))).collect()
}

/// Σ over d of x(r,c,d) = 1: the cell holds one digit.
fn one_digit_in(x: &Array3<VariableId>, cell: Cell) -> Constraint {
    let pillar = x.slice(s![cell.row(), cell.column(), ..]);
    Constraint::exactly_one(Label::Cell(cell), pillar.iter().copied())
}

/// Σ over (r,c) in R of x(r,c,d) = 1: the digit stands once in the row, column, box or window R.
fn once_in(x: &Array3<VariableId>, name: &RegionName, cells: &[Cell], digit: Digit) -> Constraint {
    let level = cells.iter().map(|&cell| x[position(cell, digit)]);
    Constraint::exactly_one(Label::Region(name.clone(), digit), level)
}

/// Σ over S of x ≤ |S| − k: at least k of the variables S that a solution set to 1 must change.
pub(crate) fn forbid(ones: &[VariableId], changes: usize) -> Constraint {
    Constraint {
        label: Label::Forbid,
        terms: ones.to_vec(),
        sense: Sense::AtMost,
        rhs: ones.len() as i64 - changes as i64,
    }
}

/// The fewest cells in which two solutions can differ, as far as we know.
///
/// In a Latin square a changed cell forces another change in its row, and each of those two forces
/// one in its column: four. Without all rows and columns, we claim only one.
pub(crate) fn least_difference(rules: &Rules, dropped: &Dropped) -> usize {
    if rules.is_latin() && dropped.is_empty() { 4 } else { 1 }
}

/// Weighs x(r,c,d) by its place in the cube, from 1 to N³. Every feasible point scores the same.
pub(crate) fn index_weight(size: usize, placement: Placement) -> i64 {
    cube::number(size, placement) as i64 + 1
}

pub(crate) fn index_objective(model: &Model) -> Vec<(VariableId, i64)> {
    model
        .variables
        .iter()
        .map(|variable| index_weight(model.settled.size(), variable.placement()))
        .enumerate()
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sudoku::test_puzzles::{HYPER, TUTORIAL, classic, hyper};

    #[test]
    fn the_textbook_model_is_whole_with_clues_as_bounds() {
        let model = textbook(&classic(TUTORIAL));
        assert_eq!((model.variables.len(), model.constraints.len()), (729, 324));
        assert_eq!(model.variables.iter().filter(|variable| variable.fixed.is_some()).count(), 21);
        assert_eq!(textbook(&hyper(HYPER)).constraints.len(), 360);
    }

    #[test]
    fn a_window_constraint_sums_one_level_of_its_nine_cells() {
        let model = textbook(&hyper(HYPER));
        let window = model.constraints.iter().find(|row| row.label.to_string() == "window2_digit7").unwrap();
        let names: Vec<_> = window.terms.iter().map(|&id| model.variables[id].to_string()).collect();
        assert_eq!((names.len(), &*names[0], &*names[8]), (9, "x_r2_c6_d7", "x_r4_c8_d7"));
    }
}
