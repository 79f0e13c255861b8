//! CSV with a header and one puzzle a row.

use csv_core::ReadFieldResult;
use serde_json::Value;

use super::fields::Fields;
use super::{genres, killer, line};
use crate::formats::scan::carried::{Carried, PUZZLE_KEYS, find_key};
use crate::formats::scan::context::Context;
use crate::formats::scan::remark::Remark;
use crate::formats::scan::rule_line;
use crate::puzzle::Puzzle;
use crate::puzzle::marking::Marking;
use crate::text::fault::{Fault, fault};
use crate::text::source::{MAX_LINE_BYTES, Source};

/// A quoted field may hold line breaks, but a stray quote must not swallow the file.
const MAX_LINES_IN_A_ROW: usize = 128;

pub(crate) struct Table {
    parser: csv_core::Reader,
    header: Vec<String>,
    puzzle_column: usize,
}

impl Table {
    /// A table, if the source's next line is a header and the line after it bears that out.
    pub fn starting_here(source: &mut Source) -> Option<Self> {
        let text = source.peek(0)?.text().to_owned();
        let delimiter = [b'\t', b';', b',', b'|'].into_iter().find(|delimiter| text.as_bytes().contains(delimiter))?;
        let lower = text.to_lowercase();
        PUZZLE_KEYS.iter().chain(&["variant", "solution"]).find(|key| lower.contains(*key))?;
        let mut parser = csv_core::ReaderBuilder::new().delimiter(delimiter).build();
        let header = split(&mut parser, &text);
        let candidates = puzzle_columns(&header);
        let named = |key| find_key(header.iter().map(String::as_str), &[key]);
        let mut puzzle_column = named("variant").and(named("puzzle"));
        for offset in 1..=8 {
            let Some(line) = source.peek(offset).filter(|_| puzzle_column.is_none()) else { break };
            let fields = split(&mut parser, line.text());
            let holds_puzzle =
                |column: &usize| fields.get(*column).is_some_and(|field| field.len() >= 16 || field.contains("E+"));
            puzzle_column = candidates.iter().copied().find(holds_puzzle).filter(|_| fields.len() > 1);
        }
        let puzzle_column = puzzle_column?;
        source.skip_lines(1);
        Some(Self { parser, header, puzzle_column })
    }

    pub fn read_row(&mut self, source: &mut Source, context: &mut Context) {
        let number = source.line_number();
        let mut text = String::new();
        let mut lines = 0;
        while let Some(line) = source.peek(lines).filter(|_| lines < MAX_LINES_IN_A_ROW && text.len() < MAX_LINE_BYTES)
        {
            text += line.text();
            lines += 1;
            if !is_inside_quotes(&text) {
                break;
            }
            text.push('\n');
        }
        if is_inside_quotes(&text) {
            source.skip_lines(1);
            return context.emit(number, Err("a quote on this line is never closed".into()));
        }
        source.skip_lines(lines);
        let fields = split(&mut self.parser, &text);
        let is_footer = text.ends_with(" seconds.");
        let is_alone = fields.iter().skip(1).all(String::is_empty);
        let lacks_puzzle =
            fields.len() != self.header.len() && fields.get(self.puzzle_column).is_none_or(|field| field.len() < 16);
        let is_no_row = is_alone && !killer::is_list(&text)
            || lacks_puzzle
            || rule_line::defined_name(&text).is_some()
            || text.starts_with(char::is_alphabetic) && text.parse::<Marking>().is_ok();
        if let Some(remark) = is_no_row.then(|| context.in_view_of_names(&text, Remark::of_code(&text))).flatten() {
            context.ledger.add_remark(number, remark);
        } else if fields != self.header
            && fields.iter().any(|field| !field.is_empty())
            && !(fields.len() == 1 && (text.starts_with(['#', '`']) || is_footer))
        {
            let puzzle = self.puzzle_of(&fields, context);
            context.emit(number, puzzle);
        }
    }

    fn puzzle_of(&self, row: &[String], context: &mut Context) -> Result<Puzzle, Fault> {
        let id_column = find_key(self.header.iter().map(String::as_str), &["id"]);
        context.id = id_column.and_then(|column| row.get(column)).filter(|id| !id.is_empty()).cloned();
        let name = &self.header[self.puzzle_column];
        let puzzle = row.get(self.puzzle_column).ok_or_else(|| fault!("this row ends before the {name:?} column"))?;
        let mut fields = Fields::default();
        let variant =
            find_key(self.header.iter().map(String::as_str), &["variant"]).and_then(|at| row.get(at)).cloned();
        let is_of_genre =
            genres::has_link(puzzle) || genres::named(&Carried { variant, ..Carried::default() }, context).is_some();
        for (column, text) in row.iter().enumerate().filter(|&(column, _)| column != self.puzzle_column) {
            let key = self.header.get(column).map_or("", String::as_str);
            let is_map = !is_of_genre
                && fields.carried.regions.is_none()
                && !Fields::is_part(key)
                && line::is_region_map(text, puzzle.len());
            let is_rules = ["rules", "markings"].contains(&&*key.to_lowercase());
            let value = match text.starts_with(['{', '[']).then(|| serde_json::from_str(text)) {
                Some(Ok(value)) => value,
                Some(Err(error)) if is_rules && !text.starts_with('[') => return Err(fault!("`{key}`: {error}")),
                _ => Value::from(text.as_str()),
            };
            fields.add(if is_map { "regions" } else { key }, &value);
        }
        fields.puzzle(context, |carried, context| line::read_field(puzzle, carried, context))
    }
}

/// Where the puzzle may be, likeliest first: a known name, a name that contains one, and then, if
/// the header names a solution or a variant, any other column.
fn puzzle_columns(header: &[String]) -> Vec<usize> {
    let names: Vec<String> = header.iter().map(|name| name.to_lowercase()).collect();
    let is_other = |name: &str| {
        ["solution", "answer", "solved", "variant", "source", "date"].iter().any(|word| name.contains(word))
    };
    let rank = |name: &str| {
        let known = PUZZLE_KEYS.iter().position(|key| name == *key);
        let partly = PUZZLE_KEYS
            .iter()
            .position(|key| name.contains(key) && !name.ends_with("id") && !name.contains(' '))
            .map(|at| 100 + at);
        known.or(partly.or(names.iter().any(|name| is_other(name)).then_some(200)).filter(|_| !is_other(name)))
    };
    let mut columns: Vec<usize> = (0..names.len()).filter(|&column| rank(&names[column]).is_some()).collect();
    columns.sort_by_key(|&column| rank(&names[column]));
    columns
}

/// A quote opens a field only at its start, so `5" wide` is plain text.
fn is_inside_quotes(text: &str) -> bool {
    let mut inside = false;
    let mut previous = b',';
    for byte in text.bytes() {
        if byte == b'"' && (inside || b",;\t|\"".contains(&previous)) {
            inside = !inside;
        }
        previous = byte;
    }
    inside
}

fn split(parser: &mut csv_core::Reader, text: &str) -> Vec<String> {
    parser.reset();
    let mut input = text.as_bytes();
    let mut output = vec![0; text.len() + 1];
    let mut fields = Vec::new();
    let mut filled = 0;
    loop {
        let (result, read, written) = parser.read_field(input, &mut output[filled..]);
        input = &input[read..];
        filled += written;
        match result {
            ReadFieldResult::Field { .. } => {
                let field = String::from_utf8_lossy(&output[..std::mem::take(&mut filled)]);
                fields.push(field.trim().into());
            }
            ReadFieldResult::InputEmpty => {}
            ReadFieldResult::End | ReadFieldResult::OutputFull => return fields,
        }
    }
}

/// One line of CSV. Text that a spreadsheet would run as a formula gets a leading apostrophe, and
/// what a terminal would obey is replaced.
#[cfg(feature = "cli")]
pub(crate) fn write_row<T: AsRef<str>>(fields: impl IntoIterator<Item = T>) -> String {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(512).from_writer(Vec::new());
    let defused = fields.into_iter().map(|field| {
        let field = field.as_ref().replace(|c: char| c.is_control() && !"\t\r\n".contains(c), "\u{fffd}");
        let is_negative_number = field.strip_prefix('-').is_some_and(|rest| {
            rest.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') && rest.parse::<f64>().is_ok()
        });
        if !is_negative_number && field.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r']) {
            format!("'{field}")
        } else {
            field
        }
    });
    writer.write_record(defused).expect("writing to memory can't fail");
    String::from_utf8_lossy(&writer.into_inner().expect("writing to memory can't fail")).into_owned()
}

/// The columns that [`carried_fields`] fills, after `variant`.
#[cfg(feature = "cli")]
pub(crate) const CARRIED_COLUMNS: [&str; 3] = ["regions", "rules", "symbols"];

#[cfg(feature = "cli")]
pub(crate) fn carried_fields(puzzle: &Puzzle) -> [String; 3] {
    let carried = Carried::in_columns(puzzle);
    [carried.regions, carried.rules.map(|rules| rules.to_string()), carried.symbols].map(Option::unwrap_or_default)
}
