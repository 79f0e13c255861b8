//! What can go from a puzzle, as text, a line or JSON.

use super::repair::listed;
use crate::draw::terminal;
use crate::formats::json::{PuzzleFields, joined, write_line};
use crate::formats::line;
use crate::sudoku::{Clue, Pieces, Puzzle, Redundancy, VerdictKind};
use crate::text::words::{counted, printable};

/// `2 clues and 1 marking`, unless there are none.
fn how_many(clues: &[Clue], markings: &[String]) -> Option<String> {
    let counts = [(clues.len(), "clue"), (markings.len(), "marking")].into_iter().filter(|&(count, _)| count > 0);
    counts.map(|(count, noun)| counted(count as u64, noun)).reduce(|first, second| format!("{first} and {second}"))
}

fn section(puzzle: &Puzzle, heading: &str, clues: &[Clue], markings: &[String]) -> Option<String> {
    let mut text = format!("{heading} ({}):\n", how_many(clues, markings)?);
    let clues = (!clues.is_empty()).then(|| listed(puzzle, clues));
    for line in clues.iter().chain(markings) {
        text += &format!("  {}\n", printable(line));
    }
    Some(text)
}

pub fn summary(found: &Redundancy) -> String {
    match (found.verdict, &found.reason) {
        (_, Some(reason)) => format!("Undecided: {reason}."),
        (VerdictKind::Unique, _) => {
            let more = if found.removable_together == Pieces::default() { "" } else { " more" };
            let tried = if found.has_fixed_markings { " that was tried" } else { "" };
            format!("Nothing{more}{tried} can go.")
        }
        _ => "Only a puzzle with exactly one solution can be trimmed. Repair it first, without --redundant.".into(),
    }
}

pub fn text(source: &str, puzzle: &Puzzle, found: &Redundancy, colour: bool) -> String {
    let mut text = format!("Puzzle {} ({}): {}\n", printable(source), puzzle.variant_name(), found.verdict.word());
    let of = |heading, pieces: &Pieces| section(puzzle, heading, &pieces.clues, &pieces.markings);
    text.extend(section(puzzle, "Each of these can go by itself", &found.redundant_clues, &found.redundant_markings));
    text.extend(of("It is undecided whether each of these can go by itself", &found.undecided));
    if let Some(together) = of("These can go together", &found.removable_together) {
        text += &together;
        text.extend(of("It is undecided whether one of these can go with them", &found.undecided_together));
        text += "Without that set, the puzzle has the same one solution:\n";
        text.extend(found.trimmed.iter().map(|trimmed| terminal::draw(trimmed, &trimmed.clues, colour)));
    }
    if found.trimmed.is_some() && found.has_fixed_markings {
        text += &match puzzle.rules.genre {
            Some(_) => "In a genre, only given digits, a Slitherlink's numbers and added rules are tried.\n".into(),
            None => format!("The rules that come with {} are not tried.\n", printable(puzzle.variant_name())),
        };
    }
    text + &summary(found) + "\n"
}

pub fn line(found: &Redundancy) -> String {
    found.trimmed.as_ref().map_or_else(|| format!("{}\n", found.verdict.word()), line::write)
}

pub fn json(source: &str, puzzle: &Puzzle, found: &Redundancy) -> String {
    write_line(&joined(PuzzleFields::new(source, puzzle), found))
}
