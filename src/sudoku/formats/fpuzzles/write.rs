//! From a puzzle to an f-puzzles document.

use serde_json::{Value, json};

use super::{DIRECTIONS, Field, LISTS, NEGATIVES, SWITCHES, diagonals, usual_box};
use crate::fault::{Fault, fault};
use crate::sudoku::puzzle::Puzzle;
use crate::sudoku::puzzle::grid::{Cell, Grid};
use crate::sudoku::puzzle::marking::equation::Equation;
use crate::sudoku::puzzle::marking::{Kind, Marking};

/// One line of JSON, without its end. A rule that f-puzzles has no key for is refused.
pub(crate) fn write(puzzle: &Puzzle, solution: Option<&Grid>) -> Result<String, Fault> {
    let (size, rules) = (puzzle.size(), &puzzle.rules);
    if !rules.is_latin() {
        return Err("in f-puzzles every row and every column is a region; JSON and CSV hold this variant".into());
    }
    let mut document = json!({"size": size, "grid": vec![vec![json!({}); size]; size]});
    for (cell, digit) in puzzle.clues.filled() {
        *fields(&mut document, cell) = json!({"value": digit, "given": true});
    }
    write_regions(&mut document, puzzle);
    for marking in rules.markings() {
        let thermo = marking
            .equation
            .as_ref()
            .and_then(Equation::as_inequality)
            .map(|cells| Marking::new(Kind::Thermo, [], cells));
        write_marking(&mut document, thermo.as_ref().unwrap_or(marking), size)
            .ok_or_else(|| fault!("f-puzzles has no place for the rule `{marking}`; JSON and CSV do"))?;
    }
    solution.inspect(|grid| document["solution"] = json!(grid.digits()));
    Ok(document.to_string())
}

fn fields(document: &mut Value, cell: Cell) -> &mut Value {
    &mut document["grid"][cell.row()][cell.column()]
}

fn name(cell: &Cell) -> String {
    cell.to_string().to_uppercase()
}

fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().map(name).collect()
}

fn push(document: &mut Value, key: &str, item: Value) {
    match document[key].as_array_mut() {
        Some(items) => items.push(item),
        None => document[key] = json!([item]),
    }
}

fn write_regions(document: &mut Value, puzzle: &Puzzle) {
    let (size, boxes) = (puzzle.size(), puzzle.rules.boxes());
    for cell in Cell::all(size) {
        let owner = boxes.iter().position(|cells| cells.contains(&cell));
        if owner != Some(usual_box(cell, size)) {
            fields(document, cell)["region"] = json!(owner);
        }
    }
    for region in puzzle.rules.families().into_iter().flat_map(|(_, regions)| regions) {
        let is_like = |cells: &[Cell]| cells.iter().all(|cell| region.cells.contains(cell));
        if let Some((key, _)) = diagonals(size).into_iter().find(|(_, cells)| is_like(cells)) {
            document[key] = json!(true);
        } else if !region.is_row() && !region.is_column() && !boxes.iter().any(|cells| is_like(cells)) {
            push(document, "extraregion", json!({"cells": names(&region.cells)}));
        }
    }
}

fn write_marking(document: &mut Value, marking: &Marking, size: usize) -> Option<()> {
    let Marking { kind, numbers, cells, head, .. } = marking;
    let key_in = |table: &[(&'static str, Kind)]| table.iter().find(|(_, known)| known == kind).map(|&(key, _)| key);
    if let Some(key) = key_in(&SWITCHES) {
        document[key] = json!(true);
    } else if let Some(key) = key_in(&NEGATIVES) {
        push(document, "negative", json!(key));
    } else if *kind == Kind::Allowed {
        let marks = &mut fields(document, cells[0])["givenPencilMarks"];
        *marks = marks.is_null().then(|| json!(numbers))?;
    } else {
        let &(key, _, field) = LISTS.iter().find(|(_, known, _)| known == kind).filter(|_| is_read_alike(marking))?;
        let mut object = match (field, kind) {
            (Field::Cell, _) => {
                cells.iter().for_each(|cell| push(document, key, json!({"cell": name(cell)})));
                return Some(());
            }
            (_, Kind::Clone) => json!({"cells": names(head), "cloneCells": names(cells)}),
            (_, Kind::Quadruple) => json!({"cells": names(cells), "values": numbers}),
            (_, Kind::X | Kind::V) => json!({"cells": names(cells), "value": kind.name().to_uppercase()}),
            (_, Kind::Arrow) => {
                json!({"lines": [names(&[&[marking.foot_of_arrow()], &cells[..]].concat())], "cells": names(head)})
            }
            (Field::Cells, _) => json!({"cells": names(cells)}),
            (Field::Lines, _) => json!({"lines": [names(cells)]}),
            (Field::Margin, _) => in_margin(marking, size)?,
        };
        if let Some(number) = marking.number().filter(|_| *kind != Kind::Quadruple) {
            object["value"] = json!(number.to_string());
        }
        push(document, key, object);
    }
    Some(())
}

/// In f-puzzles a cage of 0 has no sum, and a line of sums that ends where it starts is a loop.
fn is_read_alike(marking: &Marking) -> bool {
    match marking.kind {
        Kind::Cage => marking.number() != Some(0),
        Kind::RegionSum | Kind::Zipper | Kind::DoubleArrow => marking.cells[1..].last() != marking.cells.first(),
        _ => true,
    }
}

fn in_margin(marking: &Marking, size: usize) -> Option<Value> {
    let (step, first) = (marking.outside_step(size)?, marking.cells[0]);
    let mut object =
        json!({"cell": format!("R{}C{}", first.row() as isize + 1 - step[0], first.column() as isize + 1 - step[1])});
    if let Some((direction, _)) = DIRECTIONS.iter().find(|(_, known)| *known == step) {
        (object["cells"], object["direction"]) = (json!(names(&marking.cells)), json!(direction));
    }
    Some(object)
}
