//! A repair as text, a line or JSON.

use serde_json::json;

use crate::draw::terminal;
use crate::formats::json::{PuzzleFields, joined, write_line};
use crate::formats::line;
use crate::puzzle::genre::Genre;
use crate::sudoku::{Clue, Puzzle, Repair, VerdictKind};
use crate::text::words::{counted, printable};

pub(super) fn listed(puzzle: &Puzzle, clues: &[Clue]) -> String {
    let spelled = |&Clue { row, column, digit: value }| {
        // A Slitherlink's numbers are no digits of its board.
        if matches!(puzzle.rules.genre.as_deref(), Some(Genre::Slitherlink(_))) {
            return format!("r{row}c{column}={value}");
        }
        let digit = value + u8::from(puzzle.board().starts_at_zero());
        format!("r{row}c{column}={}", puzzle.shown_symbols().spell(digit))
    };
    clues.iter().map(spelled).collect::<Vec<_>>().join(" ")
}

fn named(puzzle: &Puzzle, line: &str) -> String {
    let marked = puzzle.rules.marked.iter().find(|marked| marked.marking.to_string() == line);
    format!("{} ({line})", marked.map_or("", |marked| &marked.name))
}

fn conflict_in_words(puzzle: &Puzzle, repair: &Repair) -> String {
    let needed = if repair.conflict_irreducible { ", and each is needed for it" } else { "" };
    let clues = Some(listed(puzzle, &repair.conflict)).filter(|clues| !clues.is_empty());
    let markings: String = repair.conflict_markings.iter().map(|line| format!("  {}\n", named(puzzle, line))).collect();
    match (clues, markings.is_empty()) {
        (None, true) => String::new(),
        (Some(clues), true) => format!("These clues conflict{needed}: {clues}.\n"),
        (None, false) => format!("These markings conflict{needed}:\n{markings}"),
        (Some(clues), false) => format!("These clues and markings conflict{needed}:\n  {clues}\n{markings}"),
    }
}

pub fn summary(puzzle: &Puzzle, repair: &Repair) -> String {
    if repair.verdict == VerdictKind::Unique {
        return "It has exactly one solution already.".into();
    }
    if let Some(reason) = &repair.reason {
        return reason.clone();
    }
    if let Some(line) = repair.remove_markings.first() {
        return format!("Remove 1 marking: {}.", named(puzzle, line));
    }
    let is_removal = repair.verdict == VerdictKind::Unsolvable;
    let verb = if is_removal { "Remove" } else { "Add" };
    let clues = if is_removal { &repair.remove } else { &repair.add };
    let count = counted((clues.len() + repair.add_markings.len()) as u64, "clue");
    let mut changes = repair.add_markings.clone();
    if !clues.is_empty() {
        changes.insert(0, listed(puzzle, clues));
    }
    let proof = match (repair.optimal, is_removal) {
        (true, true) if puzzle.has_markings() => "No fewer clues will do.".into(),
        (true, true) => "No fewer will do.".into(),
        (true, false) => "No fewer will single out that solution.".into(),
        (false, _) => {
            format!(
                "Time ran out before this was proven the fewest; it takes at least {}.",
                repair.lower_bound.unwrap_or(0)
            )
        }
    };
    format!("{verb} {count}: {}. {proof}", changes.join("; "))
}

pub fn text(source: &str, puzzle: &Puzzle, repair: &Repair, colour: bool) -> String {
    let mut text = format!("Puzzle {} ({}): {}\n", printable(source), puzzle.variant_name(), repair.verdict.word());
    text += &conflict_in_words(puzzle, repair);
    text += &(summary(puzzle, repair) + "\n");
    if let Some(repaired) = &repair.repaired {
        text += &terminal::draw(repaired, &repaired.clues, colour);
    }
    text + match repair.repaired_verdict.filter(|_| repair.verdict != VerdictKind::Unique) {
        Some(VerdictKind::Unique) => "The repaired puzzle has exactly one solution.\n",
        Some(VerdictKind::Multiple) => "The repaired puzzle has several solutions. Repair it again to add clues.\n",
        Some(_) => "Time ran out before the repaired puzzle was cross-checked.\n",
        None => "",
    }
}

pub fn line(repair: &Repair) -> String {
    repair.repaired.as_ref().map_or_else(|| format!("{}\n", repair.verdict.word()), line::write)
}

pub fn json(source: &str, puzzle: &Puzzle, repair: &Repair) -> String {
    let mut record = joined(PuzzleFields::new(source, puzzle), repair);
    record["repaired"] = json!(repair.repaired.as_ref().map(|repaired| puzzle.line(&repaired.clues)));
    write_line(&record)
}
