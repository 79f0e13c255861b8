//! What the person has made so far, and the puzzle that it stands for.

use std::io::Cursor;

use bincube::sudoku::{Experiment, Formulation, Model, Puzzle, Reader, Sums};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Outcome;
use crate::cells::Cells;

/// Beyond this, a cell is too small to read or to hit.
const LONGEST_SIDE: usize = 49;

#[derive(Deserialize)]
pub struct Work {
    /// The board, the variant or the genre, and the symbols, as a puzzle with no digit in any cell.
    base: Puzzle,
    /// For each of the [`Cells`], its digit's number from 1, or 0.
    pub clues: Vec<u8>,
    /// As typed, with any mistakes.
    rules: String,
    #[serde(default)]
    pub title: String,
    /// Families by their names, and markings by their lines, since their numbers shift.
    dropped: Vec<String>,
    pub formulation: Formulation,
    pub sums: Sums,
}

impl Work {
    pub fn unmarked(&self) -> Outcome<Puzzle> {
        check_size(&self.base)?;
        Ok(self.base.with_digits(self.clues.iter().copied())?)
    }

    pub fn puzzle(&self) -> Outcome<Puzzle> {
        Ok(self.unmarked()?.with_rules(&self.rules)?)
    }

    pub fn experiment(&self) -> Outcome<Experiment> {
        let puzzle = self.puzzle()?;
        let rules = puzzle.rules_in_detail();
        let name = |dropped: &String| {
            rules.iter().find(|rule| rule.text == *dropped).map_or(dropped, |rule| &rule.name).clone()
        };
        Ok(Experiment::new(&puzzle, &self.dropped.iter().map(name).collect::<Vec<_>>())?)
    }

    pub fn model(&self) -> Outcome<Model> {
        Ok(Model::new(self.experiment()?, self.formulation, self.sums)?)
    }

    /// Each line as the library spells it, `None` if it is blank, or else its mistake.
    fn read_lines(&self, unmarked: &Puzzle) -> Vec<Result<Option<String>, bincube::Error>> {
        let lines: Vec<&str> = self.rules.split('\n').collect();
        let mut read: Vec<_> = lines.iter().map(|_| Ok(None)).collect();
        // A line may need the definitions before it, and the extra cells wherever they stand.
        let mut order: Vec<usize> = (0..lines.len()).collect();
        order.sort_by_key(|&at| !lines[at].trim_start().to_lowercase().starts_with("cell "));
        let mut declared = unmarked.clone();
        let mut known = declared.rules();
        for at in order {
            read[at] = declared.with_rule(lines[at]).map(|puzzle| {
                let spelled = puzzle.rules().into_iter().rfind(|rule| !known.contains(rule));
                if spelled.as_ref().is_some_and(|rule| rule.starts_with("define ") || rule.starts_with("cell ")) {
                    known = puzzle.rules();
                    declared = puzzle;
                }
                spelled
            });
        }
        read
    }

    /// A line with a mistake is left out of the drawing, so that the rest stays in view while it is typed.
    /// `cause` is the mistake without its line's number.
    pub fn describe(&self) -> Outcome<Value> {
        let unmarked = self.unmarked()?;
        let read = self.read_lines(&unmarked);
        let first_fault =
            read.iter().zip(1..).find_map(|(line, number)| Some((number, line.as_ref().err()?.to_string())));
        let lines: Vec<Option<String>> = read.into_iter().map(|line| line.unwrap_or_default()).collect();
        let sound = unmarked.with_rules(&lines.iter().flatten().cloned().collect::<Vec<_>>().join("\n"));
        let together = sound.as_ref().err().map(ToString::to_string);
        let mistake =
            first_fault.as_ref().map(|(number, cause)| format!("Line {number}: {cause}")).or(together.clone());
        let cause = first_fault.map(|(_, cause)| cause).or(together);
        let puzzle = sound.unwrap_or(unmarked);
        let cells = Cells::of(&puzzle);
        let mut rules = puzzle.rules_in_detail();
        for cell in rules.iter_mut().flat_map(|rule| &mut rule.cells) {
            *cell = cells.number_of_place(*cell);
        }
        let is_objective = |line: &&String| line.starts_with("maximise ") || line.starts_with("minimise ");
        Ok(json!({
            "drawing": puzzle.drawing(),
            "rows": puzzle.clues().rows(),
            "columns": puzzle.clues().columns(),
            "cells": cells.places,
            "lowest": puzzle.clues().digit_range().start(),
            "symbols": puzzle.digit_symbols(),
            "variant": puzzle.variant_name(),
            "rules": rules,
            "objective": lines.iter().flatten().find(is_objective),
            "lines": lines,
            "mistake": mistake,
            "cause": cause,
        }))
    }
}

fn check_size(puzzle: &Puzzle) -> Outcome<()> {
    if puzzle.clues().rows().max(puzzle.clues().columns()) > LONGEST_SIDE {
        let most = format!("{LONGEST_SIDE}×{LONGEST_SIDE}");
        return Err(format!("the workbench takes grids up to {most}; the program takes larger ones").into());
    }
    Ok(())
}

/// The fields of a [`Work`] that a puzzle settles. A genre's own clues stay in the base.
pub fn parts(puzzle: &Puzzle) -> Outcome<Value> {
    check_size(puzzle)?;
    let clues = Cells::of(puzzle).digits(puzzle.clues());
    let mut base = json!(puzzle.with_digits(vec![0; clues.len()])?);
    let markings = base.as_object_mut().and_then(|fields| fields.remove("markings"));
    let mut lines: Vec<String> = markings.map(serde_json::from_value).transpose()?.unwrap_or_default();
    lines.extend(puzzle.clues().extra().into_iter().map(|(name, value)| format!("{name} = {value}")));
    Ok(json!({"base": base, "clues": clues, "rules": lines.join("\n")}))
}

pub fn read(bytes: Vec<u8>, variant: Option<String>) -> Outcome<Value> {
    let reader = match variant {
        Some(name) => Reader::new().variant(&name.parse()?),
        None => Reader::new(),
    };
    let mut records = reader.read(Cursor::new(bytes));
    let first = records.next().ok_or("there is no puzzle")??;
    let more = records.next().map(|_| "there is more in the text, and this is its first puzzle".to_owned());
    let notes = Vec::from_iter(first.note.into_iter().chain(more));
    Ok(json!({"parts": parts(&first.puzzle)?, "id": first.id.or(first.title), "notes": notes}))
}
