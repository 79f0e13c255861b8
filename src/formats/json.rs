//! JSON Lines, and JSON of the shapes in which other programs keep puzzles.

use std::io::BufRead;

use serde_json::Value;

use super::cages::is_cage;
use super::fields::{Fields, flatten, is_cell_by_cell};
use super::{fpuzzles, iss, line};
use crate::formats::scan::carried::{Carried, PUZZLE_KEYS, find_key};
use crate::formats::scan::context::Context;
use crate::formats::scan::mark::Mark;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::MAX_SIZE;
use crate::text::fault::{Fault, fault};
use crate::text::source::{Source, excerpt};
use crate::text::token::is_blank_character;

const MAX_VALUE_BYTES: usize = 4 << 20;

/// `[` starts JSON if an object or a string follows. Arrays of numbers are read as matrices, if they fit on a line.
pub(crate) fn starts_here(source: &mut Source) -> bool {
    if source.peek(0).is_some_and(|line| line.is_cut() && line.text().trim_start().starts_with('[')) {
        return true;
    }
    let mut start = String::new();
    for offset in 0..4 {
        let Some(line) = source.peek(offset) else { break };
        start.extend(line.text().chars().filter(|character| !character.is_whitespace()).take(6));
        if start != "[" && start != "{" {
            break;
        }
    }
    let is_string = start.starts_with("[\"") && !start.contains("\",");
    is_string
        || start.starts_with("[{")
        || start
            .strip_prefix('{')
            .is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit() || c == '{' || is_blank_character(c)))
}

/// Reads one value at a time, so that a long array streams and a broken line spoils only itself.
#[derive(Default)]
pub(crate) struct Json {
    /// The line of the `[` of the array of objects that we are in.
    open_array: Option<usize>,
    /// The elements of that array so far, if it is one puzzle's list of cages.
    cages: Vec<Value>,
}

impl Json {
    pub fn is_inside_array(&self) -> bool {
        self.open_array.is_some()
    }

    pub fn read_value(&mut self, source: &mut Source, context: &mut Context) {
        let Some(first) = skip_spacing(source, self.is_inside_array()) else {
            if let Some(line) = self.open_array.take() {
                context.emit(line, Err("the [ on this line is never closed".into()));
            }
            return;
        };
        let line = source.line_number();
        if let Some(start) = self.open_array.take_if(|_| first == b']') {
            if !self.cages.is_empty() {
                emit_puzzles(&std::mem::take(&mut self.cages).into(), &Fields::default(), start, context);
            }
            return source.consume(1);
        }
        let mut bytes = Vec::new();
        if first == b'[' && !self.is_inside_array() {
            source.consume(1);
            if skip_spacing(source, false) == Some(b'{') {
                self.open_array = Some(line);
                return;
            }
            bytes.push(b'[');
        }
        let is_endless = self.cages.len() > MAX_SIZE * MAX_SIZE;
        let taken = if is_endless {
            Err("there are more cages than a grid has cells".into())
        } else {
            take_value(source, &mut bytes)
        };
        if let Err(cause) = taken {
            source.abandon();
            self.open_array = None;
            return context.emit(line, Err(cause));
        }
        match serde_json::from_slice(bytes.trim_ascii_end()) {
            Ok(value) if self.is_inside_array() && (is_cage(&value) || !self.cages.is_empty()) => {
                self.cages.push(value)
            }
            Ok(value) => emit_puzzles(&value, &Fields::default(), line, context),
            Err(_) if !self.cages.is_empty() => self.cages.push(String::from_utf8_lossy(&bytes).trim().into()),
            Err(error) => {
                let cause = error.to_string();
                let cause = cause.split(" at line ").next().unwrap_or_default();
                let at = if error.is_eof() { 0 } else { error.line().saturating_sub(1) };
                context.emit(line + at, Err(fault!("malformed JSON: {cause}")));
            }
        }
    }
}

fn peek_byte(source: &mut Source) -> Option<u8> {
    source.allowance = usize::MAX;
    source.fill_buf().ok()?.first().copied()
}

fn skip_spacing(source: &mut Source, and_commas: bool) -> Option<u8> {
    loop {
        match peek_byte(source)? {
            byte if byte.is_ascii_whitespace() || byte == b',' && and_commas => source.consume(1),
            byte => return Some(byte),
        }
    }
}

/// Takes bytes up to the bracket that closes the value, or to where a new record plainly starts.
fn take_value(source: &mut Source, bytes: &mut Vec<u8>) -> Result<(), Fault> {
    let mut depth = bytes.len();
    let mut in_string = false;
    let mut escaped = false;
    while let Some(byte) = peek_byte(source) {
        let expects_value =
            || bytes.trim_ascii_end().last().is_some_and(|last| b"[,".contains(last)) && depth > 1 || bytes[0] == b'[';
        if byte == b'{' && bytes.last() == Some(&b'\n') && !expects_value() {
            break;
        }
        if bytes.len() >= MAX_VALUE_BYTES {
            return Err(fault!("a JSON value may have at most {MAX_VALUE_BYTES} bytes; write one puzzle a line"));
        }
        source.consume(1);
        bytes.push(byte);
        match (in_string, byte) {
            (_, b'\n') if in_string || depth == 0 => break,
            (true, _) => (in_string, escaped) = (escaped || byte != b'"', !escaped && byte == b'\\'),
            (false, b'"') => in_string = true,
            (false, b'{' | b'[') => depth += 1,
            (false, b'}' | b']') if depth <= 1 => break,
            (false, b'}' | b']') => depth -= 1,
            _ => {}
        }
    }
    Ok(())
}

fn emit_puzzles(value: &Value, outer: &Fields, line: usize, context: &mut Context) {
    let puzzle = match value {
        Value::Object(object) if fpuzzles::is_document(object) => outer.puzzle(context, |carried, context| {
            fpuzzles::read(object, context)?.with_markings(&carried.markings_after(&context.options)?)
        }),
        Value::Object(object) => {
            let get = |key: &str| {
                let place = find_key(object.keys().map(String::as_str), &[key])?;
                object.iter().nth(place).filter(|(_, value)| !value.is_null())
            };
            context.id = get("id").map(|(_, id)| flatten(id)).filter(|id| !id.is_empty());
            // `"clues": 30` may stand beside `"grid"`.
            let is_count = |(_, value): &(&String, &Value)| value.is_number() || value.is_boolean();
            let clues = PUZZLE_KEYS.into_iter().filter_map(get).min_by_key(is_count);
            let mut fields = outer.clone();
            for (key, value) in object.iter().filter(|(key, _)| clues.is_none_or(|(name, _)| name != *key)) {
                if !clues.and_then(|(_, text)| text.as_str()).is_some_and(|text| iss::only_describes(text, key, value))
                {
                    fields.add(key, value);
                }
            }
            match clues {
                Some((key, inner)) if is_cell_by_cell(inner) => Err(fault!(
                    "the field {} gives clues cell by cell, which is not read; write them as a string or as rows",
                    excerpt(key)
                )),
                Some((_, inner)) => return emit_puzzles(inner, &fields, line, context),
                None if fields.has_cages() => fields.puzzle_without_clues(context),
                None => Err("this object has no \"puzzle\"".into()),
            }
        }
        Value::String(text) => outer.puzzle(context, |carried, context| line::read_field(text, carried, context)),
        Value::Array(items) if items.first().is_some_and(is_cage) => {
            let mut fields = outer.clone();
            fields.add("cages", value);
            fields.puzzle_without_clues(context)
        }
        Value::Array(items) if is_one_grid(items) => {
            outer.puzzle(context, |carried, context| context.puzzle_of_marks(&marks_of(items)?, carried))
        }
        Value::Array(items) => return items.iter().for_each(|item| emit_puzzles(item, outer, line, context)),
        _ => Err(fault!("{} is not a puzzle; write it as a string or an array", excerpt(&value.to_string()))),
    };
    context.emit(line, puzzle);
}

/// Cells or rows, as against a list of puzzles.
fn is_one_grid(items: &[Value]) -> bool {
    match items.first() {
        Some(Value::Object(_)) => false,
        Some(Value::String(text)) => text.len() < 16 || text.len() == items.len() && text.len() != 81,
        Some(Value::Array(row)) => {
            row.first().is_some_and(|cell| !cell.is_array() && cell.as_str().is_none_or(|text| text.len() <= 3))
                && (row.len() == items.len() || row.len() < 16)
        }
        _ => true,
    }
}

fn marks_of(items: &[Value]) -> Result<Vec<Mark>, Fault> {
    let cell = |value: &Value| {
        Mark::of_token(&flatten(value))
            .filter(|_| !value.is_array())
            .ok_or_else(|| fault!("{} is not a cell's digit", excerpt(&value.to_string())))
    };
    let mut marks = Vec::new();
    for (index, item) in items.iter().enumerate() {
        let row: Vec<Mark> = match item {
            Value::Array(cells) => cells.iter().map(cell).collect::<Result<_, _>>()?,
            Value::String(text) if text.len() > 3 => {
                text.chars().filter(|c| !c.is_whitespace()).map(Mark::of_character).collect()
            }
            _ => {
                marks.push(cell(item)?);
                continue;
            }
        };
        if row.len() != items.len() {
            return Err(fault!("row {} has {} cells, but there are {} rows", index + 1, row.len(), items.len()));
        }
        marks.extend(row);
    }
    Ok(marks)
}

/// The fields that every JSON record of a puzzle starts with.
#[derive(PartialEq, serde::Serialize)]
pub(crate) struct PuzzleFields<'a> {
    #[serde(skip_serializing_if = "str::is_empty")]
    source: &'a str,
    #[serde(flatten)]
    carried: Carried,
    puzzle: String,
}

impl<'a> PuzzleFields<'a> {
    pub fn new(source: &'a str, puzzle: &Puzzle) -> Self {
        Self { source, carried: Carried::of(puzzle), puzzle: line::clues_of(puzzle) }
    }
}

pub(crate) fn write_line(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("our records have only string keys") + "\n"
}

/// The fields of two records as one.
pub(crate) fn joined(first: impl serde::Serialize, second: impl serde::Serialize) -> Value {
    let fields = [serde_json::json!(first), serde_json::json!(second)].map(|record| match record {
        Value::Object(fields) => fields,
        _ => serde_json::Map::new(),
    });
    fields.into_iter().flatten().collect()
}
