//! From a puzzle to an f-puzzles document.

use serde_json::{Value, json};

use super::{
    DIRECTIONS, DISTINCT, Field, LISTS, Layout, NEGATIVES, OWN_RULES, SWITCHES, imply_non_consecutive, margin_name,
    name, names, pictures, usual_box, words,
};
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Grid};
use crate::puzzle::marking::equation::Equation;
use crate::puzzle::marking::{Kind, Marking};
use crate::text::fault::{Fault, fault};

/// What goes with a puzzle when it is handed to a player.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cover<'a> {
    pub title: Option<&'a str>,
    pub author: Option<&'a str>,
    /// SudokuPad checks the player's grid against it.
    pub solution: Option<&'a Grid>,
}

/// One line of JSON, without its end. A rule that f-puzzles has no key for is refused.
pub(crate) fn write(puzzle: &Puzzle, cover: Cover) -> Result<String, Fault> {
    if !puzzle.rules.is_latin() {
        return Err("in f-puzzles every row and every column is a region; JSON and CSV hold this variant".into());
    }
    let size = puzzle.size();
    let mut document = json!({"size": size, "grid": vec![vec![json!({}); size]; size]});
    for (cell, digit) in puzzle.clues.filled() {
        *fields(&mut document, cell) = json!({"value": digit, "given": true});
    }
    let layout = Layout::of(puzzle);
    write_regions(&mut document, &layout);
    let markings: Vec<Marking> = puzzle.rules.markings().map(with_sign_as_thermo).collect();
    for marking in &markings {
        write_marking(&mut document, marking, size)
            .ok_or_else(|| fault!("f-puzzles has no place for the rule `{marking}`; JSON and CSV do"))?;
        for (key, drawing) in pictures::drawings(marking, size) {
            push(&mut document, key, drawing);
        }
    }
    for (key, drawing) in pictures::own_lines(&markings) {
        push(&mut document, key, drawing);
    }
    if imply_non_consecutive(&markings) {
        document["nonconsecutive"] = json!(true);
    }
    document["title"] = json!(cover.title.unwrap_or("Sudoku"));
    document["author"] = json!(cover.author.unwrap_or("Unknown"));
    document["ruleset"] = json!(words::sentences(&layout, &markings).join("\n"));
    if let Some(grid) = cover.solution {
        document["solution"] = json!(grid.digits());
    }
    Ok(document.to_string())
}

fn with_sign_as_thermo(marking: &Marking) -> Marking {
    match marking.equation.as_ref().and_then(Equation::as_inequality) {
        Some(cells) => Marking::new(Kind::Thermo, [], cells),
        None => marking.clone(),
    }
}

fn fields(document: &mut Value, cell: Cell) -> &mut Value {
    &mut document["grid"][cell.row()][cell.column()]
}

fn push(document: &mut Value, key: &str, item: Value) {
    match document[key].as_array_mut() {
        Some(items) => items.push(item),
        None => document[key] = json!([item]),
    }
}

fn write_regions(document: &mut Value, layout: &Layout) {
    for cell in Cell::all(layout.size) {
        let owner = layout.boxes.iter().position(|cells| cells.contains(&cell));
        if owner != Some(usual_box(cell, layout.size)) {
            fields(document, cell)["region"] = json!(owner);
        }
    }
    for &key in &layout.diagonals {
        document[key] = json!(true);
    }
    for cells in &layout.extra {
        push(document, "extraregion", json!({"cells": names(cells)}));
    }
}

fn write_marking(document: &mut Value, marking: &Marking, size: usize) -> Option<()> {
    let Marking { kind, numbers, cells, head, .. } = marking;
    let key_in = |table: &[(&'static str, Kind)]| table.iter().find(|(_, known)| known == kind).map(|&(key, _)| key);
    if marking.logic.is_some() || *kind == Kind::Connected {
        push(document, OWN_RULES, json!(marking.to_string()));
    } else if let Some(key) = key_in(&SWITCHES) {
        document[key] = json!(true);
    } else if let Some(key) = key_in(&NEGATIVES) {
        push(document, "negative", json!(key));
    } else if *kind == Kind::Allowed {
        let marks = &mut fields(document, cells[0])["givenPencilMarks"];
        *marks = marks.is_null().then(|| json!(numbers))?;
    } else if *kind == Kind::Distinct {
        // SudokuPad wants an extra region of k cells to add up to 1 + … + k.
        let key = if cells.len() == size { "extraregion" } else { "killercage" };
        push(document, key, json!({"cells": names(cells), "fromConstraint": DISTINCT}));
    } else {
        let &(key, _, field) = LISTS.iter().find(|(_, known, _)| known == kind).filter(|_| is_read_alike(marking))?;
        let mut object = match (field, kind) {
            (Field::Cell, _) => {
                for cell in cells.iter() {
                    push(document, key, json!({"cell": name(cell)}));
                }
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
    let step = marking.outside_step(size)?;
    let mut object = json!({"cell": margin_name(marking, size)?});
    if let Some((direction, _)) = DIRECTIONS.iter().find(|(_, known)| *known == step) {
        object["cells"] = json!(names(&marking.cells));
        object["direction"] = json!(direction);
    }
    Some(object)
}
