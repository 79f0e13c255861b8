//! What the person has made so far, and the puzzle that it stands for.

use std::io::Cursor;

use bincube::sudoku::{Experiment, Formulation, Grid, Model, Puzzle, Reader, Sums};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Outcome;

/// Beyond this, a cell is too small to read or to hit.
const LARGEST_GRID: usize = 49;

#[derive(Deserialize)]
pub struct Work {
    /// The variant and the symbols, as an empty puzzle.
    base: Puzzle,
    pub clues: Vec<u8>,
    /// As typed, with any mistakes.
    rules: String,
    /// Families by their names, and markings by their lines, since their numbers shift.
    dropped: Vec<String>,
    pub formulation: Formulation,
    pub sums: Sums,
}

impl Work {
    pub fn unmarked(&self) -> Outcome<Puzzle> {
        check_board(&self.base)?;
        Ok(self.base.with_digits(self.clues.iter().copied())?)
    }

    pub fn puzzle(&self) -> Outcome<Puzzle> {
        checked(self.unmarked()?.with_rules(&self.rules)?)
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

    /// A line with a mistake is left out of the drawing, so that the rest stays in view while it is typed.
    /// `cause` is the mistake without its line's number.
    pub fn describe(&self) -> Outcome<Value> {
        let unmarked = self.unmarked()?;
        let mut lines = Vec::new();
        let mut mistake = None;
        let mut cause = None;
        let mut with_definitions = unmarked.clone();
        for (line, number) in self.rules.split('\n').zip(1..) {
            let alone = with_definitions.with_rule(line).map_err(Into::into).and_then(checked);
            let known = with_definitions.rules();
            let read =
                alone.as_ref().ok().and_then(|puzzle| puzzle.rules().into_iter().rfind(|rule| !known.contains(rule)));
            match alone {
                Ok(puzzle) if read.as_ref().is_some_and(|rule| rule.starts_with("define ")) => {
                    with_definitions = puzzle
                }
                Err(error) if cause.is_none() => {
                    mistake = Some(format!("Line {number}: {error}"));
                    cause = Some(error.to_string());
                }
                _ => {}
            }
            lines.push(read);
        }
        let sound = unmarked.with_rules(&lines.iter().flatten().cloned().collect::<Vec<_>>().join("\n"));
        let cause = cause.or(sound.as_ref().err().map(ToString::to_string));
        let mistake = mistake.or(cause.clone());
        let puzzle = sound.unwrap_or(unmarked);
        Ok(json!({
            "drawing": puzzle.drawing(),
            "symbols": symbols(&puzzle)?,
            "variant": puzzle.variant_name(),
            "rules": puzzle.rules_in_detail(),
            "lines": lines,
            "mistake": mistake,
            "cause": cause,
        }))
    }
}

/// A rule can add an extra cell, and so change the board.
fn checked(puzzle: Puzzle) -> Outcome<Puzzle> {
    check_board(&puzzle)?;
    Ok(puzzle)
}

fn check_board(puzzle: &Puzzle) -> Outcome<()> {
    let clues = puzzle.clues();
    let is_plain = Grid::new(clues.digits().iter().copied()).is_ok_and(|square| square == *clues);
    if !is_plain {
        let board = match clues.extra_names().first() {
            Some(name) => format!("the extra cell {name}"),
            None => format!("a {}×{} {} puzzle", clues.rows(), clues.columns(), puzzle.variant_name()),
        };
        return Err(format!(
            "the workbench takes only square grids with the digits 1 to N; for {board}, use the program"
        )
        .into());
    }
    if clues.size() > LARGEST_GRID {
        return Err(format!(
            "the workbench takes grids up to {LARGEST_GRID}×{LARGEST_GRID}; the program takes larger ones"
        )
        .into());
    }
    Ok(())
}

fn symbols(puzzle: &Puzzle) -> Outcome<Vec<String>> {
    let size = puzzle.clues().size();
    let line = puzzle.line(puzzle.with_digits((1..=size as u8).cycle().take(size * size))?.clues());
    Ok(match line.contains(' ') {
        true => line.split(' ').take(size).map(String::from).collect(),
        false => line.chars().take(size).map(String::from).collect(),
    })
}

/// The fields of a [`Work`] that a puzzle settles.
pub fn parts(puzzle: &Puzzle) -> Outcome<Value> {
    check_board(puzzle)?;
    let mut base = json!(puzzle.with_digits(vec![0; puzzle.clues().digits().len()])?);
    base.as_object_mut().map(|fields| fields.remove("markings"));
    Ok(json!({"base": base, "clues": puzzle.clues(), "rules": puzzle.rules().join("\n")}))
}

pub fn read(bytes: Vec<u8>) -> Outcome<Value> {
    let mut records = Reader::new().read(Cursor::new(bytes));
    let first = records.next().ok_or("there is no puzzle")??;
    let more = records.next().map(|_| "there is more in the text, and this is its first puzzle".to_owned());
    Ok(
        json!({"parts": parts(&first.puzzle)?, "id": first.id, "notes": Vec::from_iter(first.note.into_iter().chain(more))}),
    )
}
