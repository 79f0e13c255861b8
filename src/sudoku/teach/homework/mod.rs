//! Marks a student's answer.

mod values;

use std::time::Duration;

pub(crate) use values::{has_variable_names, read_values};

use crate::deadline::{Deadline, Stopped};
use crate::milp::{INTEGRALITY_TOLERANCE, Limit};
use crate::sudoku::engines::ilp::formulate::textbook;
use crate::sudoku::engines::ilp::model::CubeModel;
use crate::sudoku::engines::quick::{is_solvable, shrink_conflict, verdict_with};
use crate::sudoku::puzzle::grid::{Cell, EMPTY, Placement};
use crate::sudoku::puzzle::{Grid, Puzzle, Verdict};

pub(crate) enum Marking {
    Correct,
    /// Each broken constraint or bound, starting with its name.
    Violations(Vec<String>),
    /// A half-filled grid that can be completed, with the number of its entries.
    RightSoFar(usize),
    /// Entries of a half-filled grid that no solution has.
    WrongEntries(Vec<Placement>),
    /// Entries that each fit some solution, but no solution together.
    ClashingEntries(Vec<Placement>),
    PuzzleUnsolvable,
    Undecided(Stopped),
}

/// `values` follow the textbook model's variables.
pub(crate) fn mark_values(model: &CubeModel, values: &[f64]) -> Marking {
    let is_off = |value: f64, target: f64| (value - target).abs() > INTEGRALITY_TOLERANCE;
    let shown = |value: f64| (value * 1e6).round() / 1e6 + 0.0;
    let mut violations = Vec::new();
    for (label, row) in model.rows() {
        let sum = row.activity(values);
        if row.limit.miss(sum) > INTEGRALITY_TOLERANCE * row.len() as f64 {
            let used = model.sum_in_words(row.terms().filter(|&(id, _)| is_off(values[id], 0.0)));
            let terms = if used.is_empty() { "its sum" } else { &used };
            let demand = match row.limit {
                Limit::Exactly(rhs) => rhs.to_string(),
                Limit::AtMost(rhs) => format!("at most {rhs}"),
                Limit::AtLeast(rhs) => format!("at least {rhs}"),
            };
            violations.push(format!("{label}: {terms} is {}, but must be {demand}", shown(sum)));
        }
    }
    for ((x, bounds), &value) in model.variables().iter().zip(&model.program().variables).zip(values) {
        if bounds.fixed() == Some(1) && is_off(value, 1.0) {
            violations.push(format!("{x} is {}, but the clue at {} makes it 1", shown(value), x.cell));
        } else if is_off(value, 0.0) && is_off(value, 1.0) {
            violations.push(format!("{x} is {}, but must be 0 or 1", shown(value)));
        }
    }
    if violations.is_empty() { Marking::Correct } else { Marking::Violations(violations) }
}

/// The grid may leave the clues out.
pub(crate) fn mark_grid(puzzle: &Puzzle, answer: &Grid, time_limit: Option<Duration>) -> Marking {
    let mut grid = puzzle.clues.clone();
    answer.filled().for_each(|(cell, digit)| grid[cell] = digit);
    if grid.digits().contains(&EMPTY) {
        return mark_entries(puzzle, &grid, Deadline::after(time_limit)).unwrap_or_else(Marking::Undecided);
    }
    let model = textbook(puzzle);
    mark_values(&model, &model.values_for(&grid).into_iter().map(f64::from).collect::<Vec<_>>())
}

fn mark_entries(puzzle: &Puzzle, grid: &Grid, deadline: Deadline) -> Result<Marking, Stopped> {
    let entries: Vec<Placement> = grid.filled().filter(|&(cell, digit)| puzzle.clues[cell] != digit).collect();
    let verdict = verdict_with(puzzle, &puzzle.clues, deadline);
    if verdict == Verdict::Unsolvable {
        return Ok(Marking::PuzzleUnsolvable);
    }
    let mut wrong = Vec::new();
    for &(cell, digit) in
        entries.iter().filter(|&&(cell, digit)| verdict.solutions().iter().all(|solution| solution[cell] != digit))
    {
        let mut alone = puzzle.clues.clone();
        let overwrites_clue = std::mem::replace(&mut alone[cell], digit) != EMPTY;
        if overwrites_clue || matches!(verdict, Verdict::Unique(_)) || !is_solvable(puzzle, &alone, deadline)? {
            wrong.push((cell, digit));
        }
    }
    if !wrong.is_empty() {
        return Ok(Marking::WrongEntries(wrong));
    }
    if is_solvable(puzzle, grid, deadline)? {
        return Ok(Marking::RightSoFar(entries.len()));
    }
    let mut suspects: Vec<Cell> = entries.iter().map(|&(cell, _)| cell).collect();
    shrink_conflict(puzzle, grid, &mut suspects, deadline);
    Ok(Marking::ClashingEntries(suspects.into_iter().map(|cell| (cell, grid[cell])).collect()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::milp::Row;
    use crate::sudoku::engines::ilp::model::Label;
    use crate::sudoku::test_puzzles::{EMPTY_4X4, classic};

    #[test]
    fn a_row_is_marked_by_its_own_sense_and_coefficients() {
        let mut model = textbook(&classic(EMPTY_4X4));
        let values: Vec<f64> =
            model.values_for(&classic("1234341221434321").clues).into_iter().map(f64::from).collect();
        for limit in [Limit::AtMost(5), Limit::AtLeast(-9), Limit::AtLeast(0)] {
            model.add_row(Label::Forbid, Row::weighted([(0, 2), (1, 7), (5, -3)], limit));
        }
        let Marking::Violations(lines) = mark_values(&model, &values) else { panic!() };
        assert_eq!(lines, ["forbid_solution: 2 x_r1_c1_d1 − 3 x_r1_c2_d2 is -1, but must be at least 0"]);
    }
}
