//! Which of a model's indices is the row, the column and the digit, where its names don't say.

use super::Means;
use super::names::Family;
use super::student::{Statement, Student, is_settled};
use crate::engines::quick::verdict_with;
use crate::formats::scan::index_order::IndexOrder;
use crate::milp::file::FileModel;
use crate::milp::mixed::holds;
use crate::puzzle::grid::{EMPTY, Placement};
use crate::puzzle::{Grid, Puzzle, Verdict};
use crate::text::fault::{Fault, Setting, fault};

/// How many of a model's rows the puzzle's solution breaks.
#[derive(Clone, Copy, Default, PartialEq)]
struct Misfit {
    of_one_cell: usize,
    others: usize,
}

impl Misfit {
    fn of(student: &Student, grid: &Grid) -> Self {
        let point = student.point_of(grid);
        let mut misfit = Self::default();
        for Statement { row, cells, .. } in &student.statements {
            let is_filled = cells.iter().all(|&cell| grid.digits()[cell] != EMPTY);
            if is_filled && !student.has_helper(row) && !holds(row, &point) {
                if cells.len() == 1 { misfit.of_one_cell += 1 } else { misfit.others += 1 }
            }
        }
        misfit
    }

    /// A wrong model may fit a rarer order a little better by chance. Clues count before all else.
    fn is_far_less_than(self, usual: Self) -> bool {
        2 * self.of_one_cell < usual.of_one_cell
            || self.of_one_cell <= usual.of_one_cell && 2 * self.others < usual.others
    }
}

/// The model in the order that goes best with the puzzle's solution, and in each other that fits it perfectly.
pub(super) fn likeliest<'a>(
    file: &'a FileModel,
    puzzle: &Puzzle,
    order: Option<IndexOrder>,
    means: Means,
) -> Result<(Student<'a>, Vec<Student<'a>>), Fault> {
    let readings = Family::find(file, puzzle.board())?.readings(file, puzzle.board(), order);
    let verdict = verdict_with(puzzle, &puzzle.clues, means.deadline.tenth());
    let grid = verdict.solutions().first().copied().unwrap_or(&puzzle.clues);
    let patience = means.deadline.tenth();
    let is_in_no_solution = |(cell, digit): Placement| {
        if matches!(verdict, Verdict::Unique(_)) {
            return grid[cell] != digit;
        }
        let mut clues = puzzle.clues.clone();
        clues[cell] = digit;
        matches!(verdict_with(puzzle, &clues, patience), Verdict::Unsolvable)
    };
    let is_ruled_out = |placement| is_settled(puzzle, placement) || is_in_no_solution(placement);
    let mut best: Option<(Misfit, Student)> = None;
    let mut as_good = Vec::new();
    for reading in readings {
        let student = Student::new(file, puzzle, &is_ruled_out, reading.with_extra_cells(file, &puzzle.rules)?)?;
        let misfit = Misfit::of(&student, grid);
        if best.as_ref().is_none_or(|(least, _)| misfit.is_far_less_than(*least)) {
            best = Some((misfit, student));
        } else if misfit == Misfit::default() {
            as_good.push(student);
        }
    }
    let fits_none = || {
        fault!("its indices don't fit this {} in the order that ", puzzle.board()).naming(Setting::IndexOrder, " gives")
    };
    Ok((best.ok_or_else(fits_none)?.1, as_good))
}
