//! From an f-puzzles document to a puzzle. What may be a rule is never passed over in silence.

use serde_json::{Map, Value};

use super::{
    DIRECTIONS, DISTINCT, DRAWINGS, Field, LISTS, NEGATIVES, OWN_RULES, PICTURE_FLAGS, SWITCHES, diagonals,
    imply_non_consecutive, is_absent, notes, usual_box, words,
};
use crate::engines::verify;
use crate::formats::scan::Stated;
use crate::formats::scan::context::Context;
use crate::puzzle::Puzzle;
use crate::puzzle::board::Board;
use crate::puzzle::grid::{Cell, Digit, EMPTY, Grid, MAX_SIZE};
use crate::puzzle::marking::{Kind, Marking};
use crate::text::fault::{Fault, fault};
use crate::text::source::excerpt;

/// Keys that bear on no solution.
const HARMLESS: [&str; 14] = [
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
    "triggereffect",
    "source",
];
const COLOURS: [&str; 4] = ["c", "cArray", "highlight", "highlightArray"];
const CELL_FIELDS: [&str; 8] =
    ["value", "given", "region", "parity", "givenPencilMarks", "centerPencilMarks", "cornerPencilMarks", "candidates"];
const STYLE_FIELDS: [&str; 7] = ["outlineC", "baseC", "fontC", "width", "height", "size", "angle"];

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
    let mut claims: Vec<Value> = document.get("solution").cloned().into_iter().collect();
    let mut notes = Vec::new();
    context.title = document.get("title").and_then(Value::as_str).map(String::from);
    for (name, text) in notes::metadata(document) {
        if name == "title" {
            context.title = Some(text.into());
        } else if name == "solution" {
            claims.push(text.into());
        } else if SWITCHES.iter().any(|&(key, _)| key == name) {
            reader.read_key(name, &text.into()).map_err(|cause| fault!("the cage {}: {cause}", excerpt(name)))?;
        } else if !notes::is_harmless_metadata(name) {
            let cage = excerpt(&format!("{name}: {text}"));
            notes.push(format!("the cage {cage} may state a rule that is not encoded, and that is not applied"));
        }
    }
    if has_non_consecutive_only_for_dots(document, &reader.stated.markings, size) {
        reader.stated.markings.retain(|marking| marking.kind != Kind::NonConsecutive);
    }
    let has_drawing = reader.has_drawing || notes::has_other_drawing(document, &reader.stated.markings, size);
    let puzzle = context.puzzle_of_stated(reader.stated)?;
    if has_drawing || notes::has_other_prose(document, &puzzle) {
        notes.push("a drawing or the prose may state a rule that is not encoded, and that is not applied".into());
    }
    let mut solutions = claims.iter().filter_map(|claim| claimed_solution(claim, size));
    if let Some(fault) = solutions.find_map(|grid| verify::check_solution(&puzzle, &grid).err()) {
        notes.push(format!("the solution that comes with this puzzle is wrong: {fault}"));
    }
    if !notes.is_empty() {
        context.note = Some(notes.join("; ").into());
    }
    Ok(puzzle)
}

/// The writer adds `nonconsecutive` to `all-white-dots`. Its words tell whether that was a rule of its own too.
fn has_non_consecutive_only_for_dots(document: &Map<String, Value>, markings: &[Marking], size: usize) -> bool {
    let prose = document.get("ruleset").and_then(Value::as_str).unwrap_or_default();
    let is_told = |kind| prose.contains(&words::of_kind(kind, size));
    imply_non_consecutive(markings) && is_told(Kind::AllWhiteDots) && !is_told(Kind::NonConsecutive)
}

fn is_on(switch: &Value) -> Result<bool, Fault> {
    match switch.to_string().trim_matches('"') {
        "true" | "1" => Ok(true),
        "false" | "0" => Ok(false),
        _ if is_absent(switch) => Ok(false),
        other => Err(fault!("{} is neither true nor false", excerpt(other))),
    }
}

/// Whether the reader heeds this field in a clue of this kind.
fn is_read(key: &str, kind: Kind, field: Field) -> bool {
    match key {
        "cell" => matches!(field, Field::Cell | Field::Margin),
        "cells" => field == Field::Cells || matches!(kind, Kind::Arrow | Kind::LittleKiller),
        "lines" => field == Field::Lines,
        "value" => kind != Kind::Quadruple,
        "values" => kind == Kind::Quadruple,
        "direction" => kind == Kind::LittleKiller,
        "cloneCells" => kind == Kind::Clone,
        _ => STYLE_FIELDS.contains(&key) || PICTURE_FLAGS.contains(&key),
    }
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
        let size = self.size;
        let rows = list(grid)?;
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
        if is_on(&fields["given"])? && !is_absent(&fields["value"]) {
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
            if is_on(value)? {
                self.stated.add_region("diagonal", cells);
            }
        } else if let Some(&(_, kind)) = SWITCHES.iter().find(|(known, _)| *known == key) {
            self.stated.markings.extend(is_on(value)?.then(|| Marking::new(kind, [], [])));
        } else if key == "negative" {
            // Fog hides clues from the player, but they all still apply.
            for name in list(value)?.iter().filter(|&name| name != "foglight") {
                let known = NEGATIVES.iter().find(|(known, _)| name == known);
                let &(_, kind) =
                    known.ok_or_else(|| fault!("{}: {}", excerpt(name.as_str().unwrap_or_default()), unknown()))?;
                self.stated.markings.push(Marking::new(kind, [], []));
            }
        } else if key == OWN_RULES {
            let lines: Option<Vec<&str>> = list(value)?.iter().map(Value::as_str).collect();
            let markings = Marking::read_all(&lines.ok_or("each rule must be a line of text")?.join("\n"));
            self.stated.markings.extend(markings.map_err(|(number, cause)| fault!("no. {number}: {cause}"))?);
        } else if DRAWINGS.contains(&key) {
            list(value)?;
        } else {
            let &(_, kind, field) = LISTS.iter().find(|(known, ..)| *known == key).ok_or_else(unknown)?;
            for (object, number) in list(value)?.iter().zip(1..) {
                self.read_object(kind, field, object).map_err(|cause| fault!("no. {number}: {cause}"))?;
            }
        }
        Ok(())
    }

    fn read_object(&mut self, kind: Kind, field: Field, object: &Value) -> Result<(), Fault> {
        let fields = object.as_object().ok_or("it is not an object")?;
        if let Some((key, _)) = fields.iter().find(|(key, value)| !is_absent(value) && !is_read(key, kind, field)) {
            return Err(fault!("{} may be a rule, and bincube doesn't know it", excerpt(key)));
        }
        let is_distinct = object["fromConstraint"] == DISTINCT;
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
                Kind::Cage if is_distinct && numbers.is_empty() => marking.kind = Kind::Distinct,
                Kind::LittleKiller
                    if !self.cells(&object["cells"])?.iter().all(|cell| marking.cells.contains(cell)) =>
                {
                    return Err("its cells are not the diagonal that it points along".into());
                }
                Kind::Distinct if !is_distinct && marking.cells.len() == self.size && marking.check_form().is_ok() => {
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
            marking.check_fit(&Board::square(self.size))?;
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

fn each_once(path: &[Cell]) -> Vec<Cell> {
    let mut seen = std::collections::HashSet::new();
    path.iter().copied().filter(|&cell| seen.insert(cell)).collect()
}
