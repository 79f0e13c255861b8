//! A repair as text, a line or JSON.

use serde_json::{Value, json};

use crate::sudoku::draw::terminal;
use crate::sudoku::formats::json::{PuzzleFields, write_line};
use crate::sudoku::formats::line;
use crate::sudoku::puzzle::grid::Placement;
use crate::sudoku::repair::{Conflict, Repair};
use crate::sudoku::{Disagreement, Puzzle, Verdict};
use crate::words::{counted, printable};

fn repaired(puzzle: &Puzzle, repair: &Repair) -> Option<Puzzle> {
    repair.change.as_ref().ok().map(|change| change.apply(puzzle))
}

fn listed(puzzle: &Puzzle, placements: &[Placement]) -> String {
    placements
        .iter()
        .map(|&(cell, digit)| format!("{cell}={}", puzzle.symbols.spell(digit)))
        .collect::<Vec<_>>()
        .join(" ")
}

fn named(puzzle: &Puzzle, place: usize) -> String {
    format!("{} ({})", puzzle.rules.marked[place].name, puzzle.rules.marked[place].marking)
}

fn conflict_in_words(puzzle: &Puzzle, conflict: &Conflict) -> String {
    let needed = if conflict.is_irreducible { ", and each is needed for it" } else { "" };
    let clues = Some(listed(puzzle, &conflict.clues)).filter(|clues| !clues.is_empty());
    let markings: String = conflict.markings.iter().map(|&place| format!("  {}\n", named(puzzle, place))).collect();
    match (clues, markings.is_empty()) {
        (None, true) => String::new(),
        (Some(clues), true) => format!("These clues conflict{needed}: {clues}.\n"),
        (None, false) => format!("These markings conflict{needed}:\n{markings}"),
        (Some(clues), false) => format!("These clues and markings conflict{needed}:\n  {clues}\n{markings}"),
    }
}

pub fn summary(puzzle: &Puzzle, repair: &Repair) -> String {
    let change = match (&repair.change, &repair.verdict) {
        (_, Verdict::Unique(_)) => return "It has exactly one solution already.".into(),
        (Ok(change), _) => change,
        (Err(why), _) => return format!("{why}."),
    };
    if let Some(place) = change.remove_marking {
        return format!("Remove 1 marking: {}.", named(puzzle, place));
    }
    let (verb, placements) = if change.add.is_empty() { ("Remove", &change.remove) } else { ("Add", &change.add) };
    let proof = match (change.is_optimal(), change.add.is_empty()) {
        (true, true) if puzzle.has_markings() => "No fewer clues will do.".into(),
        (true, true) => "No fewer will do.".into(),
        (true, false) => "No fewer will single out that solution.".into(),
        (false, _) => {
            format!("Time ran out before this was proven the fewest; it takes at least {}.", change.lower_bound)
        }
    };
    format!("{verb} {}: {}. {proof}", counted(placements.len() as u64, "clue"), listed(puzzle, placements))
}

pub fn text(source: &str, puzzle: &Puzzle, repair: &Repair, colour: bool) -> String {
    let mut text =
        format!("Puzzle {} ({}): {}\n", printable(source), puzzle.rules.variant_name(), repair.verdict.word());
    let change = repair.change.as_ref().ok().filter(|_| !matches!(repair.verdict, Verdict::Unique(_)));
    text += &conflict_in_words(puzzle, &repair.conflict);
    text += &(summary(puzzle, repair) + "\n");
    if let Some(repaired) = repaired(puzzle, repair) {
        text += &terminal::draw(&repaired, &repaired.clues, colour);
    }
    text + match change.map(|change| change.verdict_after) {
        Some("unique") => "The repaired puzzle has exactly one solution.\n",
        Some("multiple") => "The repaired puzzle has several solutions. Repair it again to add clues.\n",
        Some(_) => "Time ran out before the repaired puzzle was cross-checked.\n",
        None => "",
    }
}

pub fn line(puzzle: &Puzzle, repair: &Repair) -> String {
    repaired(puzzle, repair).map_or_else(|| format!("{}\n", repair.verdict.word()), |repaired| line::write(&repaired))
}

pub fn json(source: &str, puzzle: &Puzzle, repair: &Repair) -> String {
    let entries = |placements: &[Placement]| -> Value {
        placements
            .iter()
            .map(|(cell, digit)| json!({"row": cell.row() + 1, "column": cell.column() + 1, "digit": digit}))
            .collect()
    };
    let change = repair.change.as_ref().ok();
    let mut record = json!(PuzzleFields::new(source, puzzle));
    record["verdict"] = json!(repair.verdict.word());
    record["remove"] = entries(change.map_or(&[], |change| &change.remove));
    record["add"] = entries(change.map_or(&[], |change| &change.add));
    record["repaired"] = json!(repaired(puzzle, repair).map(|repaired| puzzle.line(&repaired.clues)));
    record["repaired_verdict"] = json!(change.map(|change| change.verdict_after));
    record["optimal"] = json!(change.is_some_and(|change| change.is_optimal()));
    record["lower_bound"] = json!(change.map(|change| change.lower_bound));
    record["conflict"] = entries(&repair.conflict.clues);
    record["conflict_irreducible"] = json!(repair.conflict.is_irreducible);
    if puzzle.has_markings() {
        let line = |&place: &usize| puzzle.rules.marked[place].marking.to_string();
        record["conflict_markings"] = repair.conflict.markings.iter().map(line).collect();
        record["remove_markings"] = change.iter().flat_map(|change| &change.remove_marking).map(line).collect();
    }
    if change.is_none() {
        record["reason"] = json!(summary(puzzle, repair));
    }
    write_line(&record)
}

pub fn disagreement_json(source: &str, puzzle: &Puzzle, disagreement: &Disagreement) -> String {
    let mut record = json!(PuzzleFields::new(source, puzzle));
    record["verdict"] = json!("disagreement");
    record["reason"] = json!(disagreement.to_string());
    write_line(&record)
}
