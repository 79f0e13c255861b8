//! Marks a student's answer.

mod values;

use std::time::Duration;

pub(crate) use values::{has_variable_names, read_values};

use crate::deadline::Deadline;
use crate::sudoku::engines::ilp::formulate::textbook;
use crate::sudoku::engines::ilp::model::{INTEGRALITY_TOLERANCE, Model, is_fractional};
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
    Undecided(String),
}

/// `values` follow the textbook model's variables.
pub(crate) fn mark_values(model: &Model, values: &[f64]) -> Marking {
    let is_off = |value: f64, target: f64| (value - target).abs() > INTEGRALITY_TOLERANCE;
    let shown = |value: f64| (value * 1e6).round() / 1e6 + 0.0;
    let mut violations = Vec::new();
    for row in &model.constraints {
        let sum: f64 = row.terms.iter().map(|&id| values[id]).sum();
        if (sum - row.rhs as f64).abs() > INTEGRALITY_TOLERANCE * row.terms.len() as f64 {
            let used: Vec<_> = row
                .terms
                .iter()
                .filter(|&&id| is_off(values[id], 0.0))
                .map(|&id| model.variables[id].to_string())
                .collect();
            let terms = if used.is_empty() { "its sum".into() } else { used.join(" + ") };
            violations.push(format!("{}: {terms} is {}, but must be {}", row.label, shown(sum), row.rhs));
        }
    }
    for (variable, &value) in model.variables.iter().zip(values) {
        if variable.fixed == Some(true) && is_off(value, 1.0) {
            violations.push(format!("{variable} is {}, but the clue at {} makes it 1", shown(value), variable.cell));
        } else if is_fractional(value) {
            violations.push(format!("{variable} is {}, but must be 0 or 1", shown(value)));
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
    mark_values(&model, &model.point(&model.ones_of(&grid.filled().collect::<Vec<_>>())))
}

fn mark_entries(puzzle: &Puzzle, grid: &Grid, deadline: Deadline) -> Result<Marking, String> {
    let entries: Vec<Placement> = grid.filled().filter(|&(cell, digit)| puzzle.clues[cell] != digit).collect();
    let verdict = verdict_with(puzzle, &puzzle.clues, deadline)?;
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
