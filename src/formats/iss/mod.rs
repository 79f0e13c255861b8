//! The puzzle text of the Interactive Sudoku Solver (ISS), and links that hold it: `.~R1C1_5.Cage~12~R1C2~R1C3`.
//!
//! `item.rs` cuts the text into items, and `layout.rs` finds their cells and regions. `writer.rs` then says each item
//! in our own rule text, by the table in `types.rs`. The longer entries of that table are in `listed.rs`, `outside.rs`,
//! `whole.rs` and `coded.rs`.

mod coded;
mod compact;
mod item;
mod layout;
mod listed;
mod outside;
mod phrases;
mod types;
mod whole;
mod writer;

use percent_encoding::percent_decode_str;
use serde_json::Value;

use crate::formats::scan::context::Context;
use crate::formats::scan::remark::Remark;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{EMPTY, Grid};
use crate::text::fault::{Fault, fault};
use crate::text::source::{Source, normalise};
use layout::Layout;
use writer::Writer;

const MOST_BYTES: usize = 1 << 20;
const QUOTES: [char; 3] = ['"', '\'', '`'];

/// Whether a line starts a list of items. A grid's line may start with a dot too, but has no `~` and no type.
fn starts_list(line: &str) -> bool {
    let word = line.split_whitespace().next().unwrap_or_default().trim_start_matches(QUOTES);
    let Some(items) = word.strip_prefix('.') else { return false };
    let first = items.trim_start_matches('.').split('.').next().unwrap_or_default().trim_end_matches(QUOTES);
    // A row of letters may start with `.X` or `.V`.
    items.contains('~') || first.len() > 1 && types::names().any(|name| name == first)
}

/// The word of a line that is a link to ISS, and the text that it holds.
fn link_in(line: &str) -> Option<(&str, String)> {
    if !line.contains("q=") || line.trim_start().starts_with(['#', '%', '{']) || line.trim_start().starts_with("[{") {
        return None;
    }
    let word = line.split_whitespace().find(|word| word.contains('/') && word.contains("q="))?;
    // It may stand in the brackets of mail or Markdown.
    let (page, query) = word.trim_end_matches(['>', ')', '"', '\'', ',']).rsplit("](").next()?.split_once('?')?;
    let coded = query.split(['&', '#']).find_map(|parameter| parameter.strip_prefix("q="))?;
    let text = percent_decode_str(&coded.replace('+', " ")).decode_utf8_lossy().into_owned();
    (page.contains("sigh.github.io") || text.lines().any(starts_list)).then_some((word, text))
}

/// For a field or an argument.
pub(crate) fn is_meant(text: &str) -> bool {
    link_in(text).is_some() || text.lines().any(starts_list)
}

/// `None` if a field is neither ISS's text nor a link to it.
pub(super) fn read_field(field: &str, context: &mut Context) -> Option<Result<Puzzle, Fault>> {
    let text = link_in(field).map_or_else(|| field.into(), |(_, text)| text);
    is_meant(field).then(|| puzzle(&text, None, context))
}

/// Whether a key beside ISS's text adds no rule: it has a solution's extra cells, or lists types that the text has.
pub(super) fn only_describes(text: &str, key: &str, value: &Value) -> bool {
    let is_used =
        |name: &Value| name.as_str().is_some_and(|name| name == "Given" || text.contains(&format!(".{name}")));
    let lists_types = key == "rules" && value.as_array().is_some_and(|names| names.iter().all(is_used));
    (key == "extra" || lists_types) && is_meant(text)
}

/// Reads a link, or all the lines of one text, if either starts at the source's next line.
pub(crate) fn read(source: &mut Source, context: &mut Context) -> bool {
    let Some(first) = source.peek(0).filter(|line| !line.is_cut()) else { return false };
    let number = first.number;
    if let Some((link, text)) = link_in(first.text()) {
        let puzzle = puzzle(&text, None, context);
        context.emit(number, puzzle);
        context.emit_beside_cells(number, &first.text().replacen(link, "", 1));
        source.skip_lines(1);
        return true;
    } else if !starts_list(first.text()) {
        return false;
    }
    let lines = take_lines(source);
    if lines.iter().filter(|line| starts_list(line) && line.matches('.').count() > 2).count() > 1 {
        context.note =
            Some("these lines of ISS's text are one puzzle; for several, give a link or JSON for each".into());
    } else if context.ledger.size_of_open_grid().is_some() {
        context.note = Some("this text of ISS is a puzzle of its own, and adds nothing to the grid above".into());
    }
    let puzzle = puzzle(&lines.join("\n"), (lines.len() > 1).then_some(number), context);
    context.emit(number, puzzle);
    true
}

/// Up to a rule in our own words, or to other text that stands apart. An item may be broken over several lines.
fn take_lines(source: &mut Source) -> Vec<String> {
    let mut lines = Vec::new();
    let mut bytes = 0;
    let mut end = 0;
    while let Some(line) = source.peek(lines.len()).filter(|_| bytes <= MOST_BYTES) {
        let text = line.text();
        let is_blank = text.trim().is_empty() || text.starts_with('#');
        let is_other = || text.contains(['/', '{']) || matches!(Remark::of_line(text), Some(Remark::Rule(_)));
        if starts_list(text) || !is_blank && end == lines.len() && !is_other() {
            end = lines.len() + 1;
        } else if !is_blank {
            break;
        }
        bytes += text.len() + 1;
        lines.push(text.to_owned());
    }
    if bytes > MOST_BYTES {
        source.abandon();
    } else {
        lines.truncate(end);
        source.skip_lines(end);
    }
    lines
}

fn puzzle(text: &str, first_line: Option<usize>, context: &mut Context) -> Result<Puzzle, Fault> {
    if text.len() >= MOST_BYTES {
        return Err(fault!("a text of ISS must have fewer than {MOST_BYTES} bytes"));
    }
    let text = normalise(text);
    let text = text.trim();
    let unquoted = QUOTES.iter().find_map(|&quote| text.strip_prefix(quote)?.strip_suffix(quote));
    let items = item::read_all(unquoted.unwrap_or(text), first_line)?;
    let layout = Layout::of(&items)?;
    let mut clues = Grid::empty_on(&layout.board);
    let mut markings = Writer::markings(&layout, &items)?;
    markings.retain(|marking| {
        let clue = marking.equation.as_ref().and_then(|equation| equation.as_clue());
        let clue = clue.filter(|(cell, _)| !cell.is_extra());
        let clue = clue.and_then(|(cell, value)| Some((cell, layout.board.digit_in(cell, value)?)));
        let Some((cell, digit)) = clue.filter(|&(cell, digit)| [EMPTY, digit].contains(&clues[cell])) else {
            return true;
        };
        clues[cell] = digit;
        false
    });
    layout.puzzle(clues, markings, context)
}
