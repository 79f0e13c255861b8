//! From an f-puzzles document to a puzzle. What may be a rule is never passed over in silence.

use serde_json::{Map, Value};

use super::{DIRECTIONS, Field, LISTS, NEGATIVES, SWITCHES, diagonals, usual_box};
use crate::fault::{Fault, fault};
use crate::source::excerpt;
use crate::sudoku::engines::verify;
use crate::sudoku::puzzle::Puzzle;
use crate::sudoku::puzzle::grid::{Cell, Digit, EMPTY, Grid, MAX_SIZE};
use crate::sudoku::puzzle::marking::{Kind, Marking};
use crate::sudoku::scan::Stated;
use crate::sudoku::scan::context::Context;

/// Keys that bear on no solution.
const HARMLESS: [&str; 13] = [
    "size",
    "grid",
    "title",
    "author",
    "ruleset",
    "solution",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
    "successMessage",
    "fogofwar",
    "foglight",
    "source",
];
const DRAWINGS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];
const COLOURS: [&str; 4] = ["c", "cArray", "highlight", "highlightArray"];
const CELL_FIELDS: [&str; 8] =
    ["value", "given", "region", "parity", "givenPencilMarks", "centerPencilMarks", "cornerPencilMarks", "candidates"];
const CLUE_FIELDS: [&str; 7] = ["cell", "cells", "lines", "value", "values", "direction", "cloneCells"];
const STYLE_FIELDS: [&str; 7] = ["outlineC", "baseC", "fontC", "width", "height", "size", "angle"];
/// They mark a drawing as the picture of a rule that is encoded too.
const PICTURE_FLAGS: [&str; 3] = ["fromConstraint", "isNewConstraint", "isLLConstraint"];

pub(crate) fn is_document(object: &Map<String, Value>) -> bool {
    object.get("grid").is_some_and(|grid| grid[0][0].is_object())
}

struct Reader {
    size: usize,
    stated: Stated,
    /// Something is drawn that may stand for a rule.
    has_drawing: bool,
}

pub(crate) fn read(document: &Map<String, Value>, context: &mut Context) -> Result<Puzzle, Fault> {
    let size = document.get("size").and_then(whole_number).filter(|size| (2..=MAX_SIZE as i64).contains(size));
    let size = size.ok_or_else(|| fault!("`size` must be a number from 2 to {MAX_SIZE}"))? as usize;
    let mut reader = Reader { size, stated: Stated::latin(size), has_drawing: false };
    reader.read_grid(document.get("grid").unwrap_or(&Value::Null)).map_err(|cause| fault!("`grid`: {cause}"))?;
    for (key, value) in document.iter().filter(|(key, value)| !is_absent(value) && !HARMLESS.contains(&key.as_str())) {
        reader.read_key(key, value).map_err(|cause| fault!("{}: {cause}", excerpt(key)))?;
    }
    let has_only_prose = document.get("ruleset").is_some_and(|prose| !is_absent(prose)) && reader.stated.is_bare();
    let prose_note = (reader.has_drawing || has_only_prose)
        .then_some("a drawing or the prose may state a rule that is not encoded, and that is not applied");
    let puzzle = context.puzzle_of_stated(reader.stated)?;
    let wrong = document
        .get("solution")
        .and_then(|claim| claimed_solution(claim, size))
        .and_then(|grid| verify::check_solution(&puzzle, &grid).err());
    let solution_note = wrong.map(|fault| format!("the solution that comes with this puzzle is wrong: {fault}"));
    let notes = prose_note.map(String::from).into_iter().chain(solution_note);
    context.note = notes.reduce(|first, second| format!("{first}; {second}")).map(Fault::from).or(context.note.take());
    Ok(puzzle)
}

fn is_absent(value: &Value) -> bool {
    value.is_null() || *value == false || *value == "" || value.as_array().is_some_and(Vec::is_empty)
}

/// A number, or a string that holds one.
fn whole_number(value: &Value) -> Option<i64> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
    (number.fract() == 0.0).then_some(number as i64)
}

fn list(value: &Value) -> Result<&[Value], Fault> {
    match value {
        Value::Array(items) => Ok(items),
        _ if is_absent(value) => Ok(&[]),
        _ => Err(fault!("{} is not a list", excerpt(&value.to_string()))),
    }
}

fn numbers(value: &Value) -> Result<Vec<i64>, Fault> {
    list(value)?
        .iter()
        .map(|item| whole_number(item).ok_or_else(|| fault!("{} is not a digit", excerpt(&item.to_string()))))
        .collect()
}

/// `None` unless every cell has a digit.
fn claimed_solution(claim: &Value, size: usize) -> Option<Grid> {
    let digits: Vec<i64> = match claim.as_str() {
        Some(text) if text.contains(',') => {
            text.split(',').map(|digit| digit.trim().parse().ok()).collect::<Option<_>>()?
        }
        Some(text) => text.chars().map(|digit| digit.to_digit(10).map(i64::from)).collect::<Option<_>>()?,
        None => numbers(claim).ok()?,
    };
    let is_full = digits.len() == size * size && digits.iter().all(|digit| (1..=size as i64).contains(digit));
    is_full.then(|| Grid::from_digits(size, digits.into_iter().map(|digit| digit as Digit).collect()))
}

/// Row and column, from 1, with the margin at 0.
fn place(name: &Value) -> Option<[isize; 2]> {
    let (row, column) = name.as_str()?.trim().strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
    Some([row.parse::<u8>().ok()?.into(), column.parse::<u8>().ok()?.into()])
}

impl Reader {
    fn cell_at(&self, [row, column]: [isize; 2]) -> Option<Cell> {
        Cell::new(0, 0).moved([row - 1, column - 1], self.size)
    }

    fn cell(&self, name: &Value) -> Result<Cell, Fault> {
        place(name)
            .and_then(|place| self.cell_at(place))
            .ok_or_else(|| fault!("{} is not a cell of this grid", excerpt(&name.to_string().replace('"', ""))))
    }

    fn cells(&self, names: &Value) -> Result<Vec<Cell>, Fault> {
        list(names)?.iter().map(|name| self.cell(name)).collect()
    }

    fn read_grid(&mut self, grid: &Value) -> Result<(), Fault> {
        let (size, rows) = (self.size, list(grid)?);
        if rows.len() != size || rows.iter().any(|row| row.as_array().is_none_or(|cells| cells.len() != size)) {
            return Err(fault!("it must have {size} rows of {size} cells"));
        }
        let mut owners = Vec::new();
        for cell in Cell::all(size) {
            let fields = &rows[cell.row()][cell.column()];
            self.read_cell(cell, fields).map_err(|cause| fault!("{cell}: {cause}"))?;
            owners.push(match fields.get("region") {
                None => Some(usual_box(cell, size)),
                Some(Value::Null) => None,
                Some(number) => {
                    Some(whole_number(number).ok_or_else(|| fault!("the region of {cell} is not a number"))? as usize)
                }
            });
        }
        self.stated.set_boxes(&owners)
    }

    fn read_cell(&mut self, cell: Cell, fields: &Value) -> Result<(), Fault> {
        let object = fields.as_object().ok_or("it is not an object")?;
        for (key, _) in object.iter().filter(|(key, value)| !is_absent(value) && !CELL_FIELDS.contains(&key.as_str())) {
            if !COLOURS.contains(&key.as_str()) {
                return Err(fault!("{} may be a rule, and bincube doesn't know it", excerpt(key)));
            }
            self.has_drawing = true;
        }
        if fields["given"] == true && !is_absent(&fields["value"]) {
            let digit =
                whole_number(&fields["value"]).filter(|digit| (EMPTY.into()..=self.size as i64).contains(digit));
            self.stated.clues[cell] =
                digit.ok_or_else(|| fault!("its value is not a digit from 1 to {}", self.size))? as Digit;
        }
        let allowed = numbers(&fields["givenPencilMarks"])?;
        self.stated.markings.extend((!allowed.is_empty()).then(|| Marking::new(Kind::Allowed, allowed, [cell])));
        if !is_absent(&fields["parity"]) {
            let kind =
                fields["parity"].as_str().and_then(Kind::named).filter(|kind| matches!(kind, Kind::Odd | Kind::Even));
            self.stated.markings.push(Marking::new(kind.ok_or("its parity is neither odd nor even")?, [], [cell]));
        }
        Ok(())
    }

    fn read_key(&mut self, key: &str, value: &Value) -> Result<(), Fault> {
        let unknown = || Fault::from("this may be a rule, and bincube doesn't know it");
        if let Some((_, cells)) = diagonals(self.size).into_iter().find(|(known, _)| *known == key) {
            self.stated.add_region("diagonal", cells);
        } else if let Some(&(_, kind)) = SWITCHES.iter().find(|(known, _)| *known == key) {
            self.stated.markings.push(Marking::new(kind, [], []));
        } else if key == "negative" {
            for name in list(value)? {
                let known = NEGATIVES.iter().find(|(known, _)| name == known);
                let &(_, kind) =
                    known.ok_or_else(|| fault!("{}: {}", excerpt(name.as_str().unwrap_or_default()), unknown()))?;
                self.stated.markings.push(Marking::new(kind, [], []));
            }
        } else if DRAWINGS.contains(&key) {
            self.has_drawing |= !list(value)?.iter().all(is_explained);
        } else {
            let &(_, kind, field) = LISTS.iter().find(|(known, ..)| *known == key).ok_or_else(unknown)?;
            for (object, number) in list(value)?.iter().zip(1..) {
                self.read_object(kind, field, object).map_err(|cause| fault!("no. {number}: {cause}"))?;
            }
        }
        Ok(())
    }

    fn read_object(&mut self, kind: Kind, field: Field, object: &Value) -> Result<(), Fault> {
        let mut keys = object
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(_, value)| !is_absent(value))
            .map(|(key, _)| key.as_str());
        if let Some(key) =
            keys.find(|key| !CLUE_FIELDS.contains(key) && !STYLE_FIELDS.contains(key) && !PICTURE_FLAGS.contains(key))
        {
            return Err(fault!("{} may be a rule, and bincube doesn't know it", excerpt(key)));
        }
        let Some((kind, numbers)) = self.kind_and_numbers(kind, object)? else { return Ok(()) };
        let source = &object[match field {
            Field::Cell | Field::Margin => "cell",
            Field::Cells => "cells",
            Field::Lines => "lines",
        }];
        let paths = match field {
            _ if source.is_null() => return Err("its cells are missing".into()),
            Field::Cell => vec![vec![self.cell(source)?]],
            Field::Cells => vec![self.cells(source)?],
            Field::Lines => list(source)?.iter().map(|path| self.cells(path)).collect::<Result<_, _>>()?,
            Field::Margin => {
                vec![self.seen_from_margin(kind, object).ok_or("it doesn't point into the grid from its margin")?]
            }
        };
        for cells in paths.into_iter().filter(|cells| !cells.is_empty()) {
            let mut marking = Marking::new(kind, numbers.clone(), cells);
            match kind {
                Kind::Clone => marking.head = std::mem::replace(&mut marking.cells, self.cells(&object["cloneCells"])?),
                Kind::Arrow if marking.cells.len() == 1 => continue,
                Kind::Arrow => (marking.head, _) = (self.cells(&object["cells"])?, marking.cells.remove(0)),
                Kind::Distinct if marking.cells.len() == self.size && marking.check_form().is_ok() => {
                    self.stated.add_region("extra", marking.cells);
                    continue;
                }
                Kind::Renban | Kind::Nabner => marking.cells = each_once(&marking.cells),
                // A closed loop names its first cell twice, but means it once.
                Kind::RegionSum | Kind::Zipper | Kind::DoubleArrow
                    if marking.cells[1..].last() == marking.cells.first() =>
                {
                    _ = marking.cells.pop()
                }
                _ => {}
            }
            marking.check_fit(self.size)?;
            self.stated.markings.push(marking);
        }
        Ok(())
    }

    /// `None` for a clue that lacks its value, and so says nothing.
    fn kind_and_numbers(&mut self, kind: Kind, object: &Value) -> Result<Option<(Kind, Vec<i64>)>, Fault> {
        let value = &object["value"];
        let unreadable = || fault!("its value {} is not understood", excerpt(&value.to_string().replace('"', "")));
        Ok(match (kind, whole_number(value)) {
            (Kind::Quadruple, _) => Some((kind, numbers(&object["values"])?)).filter(|(_, digits)| !digits.is_empty()),
            (Kind::X | Kind::Sandwich | Kind::XSum | Kind::Skyscraper | Kind::LittleKiller, _) if is_absent(value) => {
                None
            }
            (Kind::X, _) => Some((
                value
                    .as_str()
                    .and_then(Kind::named)
                    .filter(|kind| matches!(kind, Kind::X | Kind::V))
                    .ok_or_else(unreadable)?,
                Vec::new(),
            )),
            (Kind::Cage, Some(0)) => Some((kind, Vec::new())),
            (_, Some(number)) => Some((kind, vec![number])),
            _ if is_absent(value) => Some((kind, Vec::new())),
            // Only the prose says what a total such as "<10" means.
            (Kind::Cage | Kind::Sandwich | Kind::XSum | Kind::Skyscraper | Kind::LittleKiller, None) => {
                self.has_drawing = true;
                (kind == Kind::Cage).then(|| (kind, Vec::new()))
            }
            _ => return Err(unreadable()),
        })
    }

    fn seen_from_margin(&self, kind: Kind, object: &Value) -> Option<Vec<Cell>> {
        let start = place(&object["cell"]).filter(|&start| self.cell_at(start).is_none())?;
        let step = match kind {
            Kind::LittleKiller => DIRECTIONS.iter().find(|(name, _)| object["direction"] == *name)?.1,
            _ => start.map(|line| isize::from(line == 0) - isize::from(line > self.size as isize)),
        };
        Some(self.cell_at([start[0] + step[0], start[1] + step[1]])?.run(step, self.size).collect())
    }
}

/// A drawing that pictures an encoded rule, or that only holds data about the puzzle.
fn is_explained(drawing: &Value) -> bool {
    let is_data =
        drawing["value"].as_str().is_some_and(|text| text.contains(": ") || ["FOW", "FOGLIGHT"].contains(&text));
    is_data || PICTURE_FLAGS.iter().any(|flag| !is_absent(&drawing[flag]))
}

fn each_once(path: &[Cell]) -> Vec<Cell> {
    let mut seen = std::collections::HashSet::new();
    path.iter().copied().filter(|&cell| seen.insert(cell)).collect()
}
