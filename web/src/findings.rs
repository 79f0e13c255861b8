//! What the solvers find of a puzzle, with its cells and digits as the page counts them.

use bincube::sudoku::{Grid, Pieces, Puzzle, Solver};
use serde_json::{Value, json};

use crate::Outcome;
use crate::cells::Cells;
use crate::work::parts;

/// `picture` draws the first of them, where its digits stand for stars, shades or a loop.
fn add_solutions(record: &mut Value, puzzle: &Puzzle, solutions: &[&Grid]) -> Outcome<()> {
    let cells = Cells::of(puzzle);
    record["solutions"] = json!(solutions.iter().map(|grid| cells.digits(grid)).collect::<Vec<_>>());
    record["extra"] = json!(solutions.first().map(|grid| grid.extra()).unwrap_or_default());
    if let Some(first) = solutions.first().filter(|grid| grid.digit_range() == (0..=1)) {
        record["picture"] = json!(puzzle.with_digits(cells.digits(first))?.drawing().svg);
    }
    Ok(())
}

pub fn solve(puzzle: &Puzzle, solver: &Solver) -> Outcome<Value> {
    let report = solver.solve(puzzle);
    let mut record = json!(report);
    add_solutions(&mut record, puzzle, &report.solutions())?;
    Ok(record)
}

pub fn optimise(puzzle: &Puzzle, solver: &Solver) -> Outcome<Value> {
    let optimum = solver.optimise(puzzle)?;
    let mut record = json!(optimum);
    add_solutions(&mut record, puzzle, optimum.best().as_slice())?;
    Ok(record)
}

pub fn candidates(puzzle: &Puzzle, solver: &Solver) -> Outcome<Value> {
    let found = solver.candidates(puzzle)?;
    Ok(json!({"candidates": Cells::of(puzzle).candidates(&found.by_cell), "complete": found.complete}))
}

pub fn repair(puzzle: &Puzzle, solver: &Solver) -> Outcome<Value> {
    let repair = solver.repair(puzzle)?;
    let cells = Cells::of(puzzle);
    let mut record = json!(repair);
    for (field, clues) in [("add", &repair.add), ("remove", &repair.remove), ("conflict", &repair.conflict)] {
        record[field] = cells.clues(clues);
    }
    Ok(record)
}

pub fn redundant(puzzle: &Puzzle, solver: &Solver) -> Outcome<Value> {
    let found = solver.redundant(puzzle)?;
    let cells = Cells::of(puzzle);
    let pieces = |pieces: &Pieces| json!({"clues": cells.clues(&pieces.clues), "markings": pieces.markings});
    Ok(json!({
        "verdict": found.verdict,
        "each": {"clues": cells.clues(&found.redundant_clues), "markings": found.redundant_markings},
        "together": pieces(&found.removable_together),
        "trimmed": found.trimmed.as_ref().map(parts).transpose()?,
        "has_fixed_markings": found.has_fixed_markings,
        "complete": found.complete,
        "reason": found.reason,
    }))
}

pub fn hint(puzzle: &Puzzle, solver: &Solver) -> Outcome<Value> {
    let hint = solver.hint(puzzle)?;
    Ok(json!({"steps": hint.steps, "clue": Cells::of(puzzle).clues(&hint.clue)[0]}))
}

/// The feedback on a student's LP or MPS file.
pub fn mark(puzzle: &Puzzle, model: &str, solver: &Solver) -> Outcome<Value> {
    let check = solver.check_model(puzzle, model, None)?;
    let findings = check
        .findings
        .iter()
        .map(|finding| json!({"text": finding.text, "caption": finding.caption, "svg": finding.to_svg(puzzle)}));
    Ok(json!({
        "result": check.result,
        "headline": check.headline(),
        "findings": findings.collect::<Vec<_>>(),
        "reason": check.reason,
        "note": check.note,
        "comparison": check.comparison.as_ref().map(|comparison| comparison.in_words()),
    }))
}
