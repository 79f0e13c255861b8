//! The one-line forms that state a puzzle's rules along with its clues: links, game IDs, killers and HoDoKu's.

use serde_json::Value;

use super::fpuzzles::{self, link};
use super::line::SECOND_PUZZLE;
use super::{address, foreign, genres, killer, pencil, tatham};
use crate::formats::scan::carried::Carried;
use crate::formats::scan::context::Context;
use crate::puzzle::Puzzle;
use crate::text::fault::{Fault, fault};

/// `None` if the text has none of these forms.
pub(crate) fn read(text: &str, context: &mut Context) -> Option<Result<Puzzle, Fault>> {
    // Most input is plain puzzles, which must not be held up.
    if text.bytes().fold(true, |is_plain, byte| is_plain & matches!(byte, b'.' | b'0'..=b'9')) {
        return None;
    }
    let text = text.trim_matches(|c: char| c.is_whitespace() || "\"“”\u{feff}\u{200b}".contains(c));
    if text.starts_with(['#', '{']) || text.starts_with("[{") {
        return None;
    }
    if let Some(puzzle) = genres::read_line(text, &Carried::default(), context) {
        return Some(puzzle);
    }
    if let Some(cause) = foreign::refusal(text) {
        return Some(Err(cause));
    }
    if let Some(puzzle) = pencil::read_library_line(text, context).or_else(|| address::read(text, context)) {
        return Some(puzzle);
    }
    // A link may stand among words, or in the brackets of mail or Markdown.
    let addresses = text.split("://").skip(1).filter(|_| text.contains("N4I"));
    let addresses: Vec<&str> = addresses.filter_map(|rest| rest.split(['>', ')', '"', '[', ']']).next()).collect();
    let mut packed = addresses.iter().filter_map(|address| link::unpack(address)?.ok());
    if addresses.len() > 1 && packed.next().is_some_and(|first| packed.any(|other| other != first)) {
        return Some(Err(SECOND_PUZZLE.into()));
    }
    let text = addresses.last().copied().unwrap_or(text);
    if let Some(json) = link::unpack(text) {
        return Some(json.and_then(|json| match serde_json::from_str(&json) {
            Ok(Value::Object(document)) => fpuzzles::read(&document, context),
            _ => Err(fault!("this link is damaged: what it holds is not a JSON object")),
        }));
    }
    let word = text.split_whitespace().next()?;
    let stated = killer::read(text).or_else(|| tatham::read(word));
    if !matches!(stated, Some(Ok(_)))
        && let Some(cause) = genres::unnamed_id(word)
    {
        return Some(Err(cause));
    }
    Some(stated?.and_then(|stated| context.puzzle_of_stated(stated)))
}
