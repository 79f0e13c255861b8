//! What bincube knows by sight but doesn't read. Each gets one error that names it.

use std::io::Cursor;

use crate::formats::scan::context::Context;
use crate::text::fault::{Fault, fault};
use crate::text::source::Source;

/// A part of a link, and whose link that is.
const EDITORS: [(&str, &str); 6] = [
    ("puzz.link/", "puzz.link"),
    ("pzv.jp/", "PUZ-PRE"),
    ("pzplus.", "pzplus"),
    ("penpa-edit", "Penpa"),
    ("sudoku.coach/en/s/", "Sudoku Coach"),
    ("logic-masters.de/", "Logic Masters"),
];
/// Lines that are looked at for the sections of a model.
const REACH: usize = 400;
const TO_MARK_A_MODEL: &str = "mark the model with `bincube check PUZZLE --model FILE`";

/// For a line, or a field that should hold a puzzle.
pub(super) fn refusal(text: &str) -> Option<Fault> {
    let text = text.trim_start();
    let advice = "export the puzzle from f-puzzles, or type its grid and its rules";
    let link = text.split_whitespace().next().filter(|word| word.contains('/'))?;
    let (_, editor) = EDITORS.iter().find(|(part, _)| link.contains(part))?;
    Some(fault!("this is a link of {editor}, which bincube doesn't read; {advice}"))
}

/// The kind of model file that starts at the source's next line.
fn model_file(source: &mut Source) -> Option<&'static str> {
    let mut first_word = |offset: usize| {
        let text = source.peek(offset)?.text();
        Some(text.split([' ', '\t', ':']).find(|word| !word.is_empty()).unwrap_or_default().to_lowercase())
    };
    let first = first_word(0)?;
    let is_lp =
        first.starts_with('\\') || ["min", "max", "minimize", "maximize", "minimise", "maximise"].contains(&&*first);
    let is_mps =
        first.starts_with('*') && first.contains(char::is_alphabetic) || ["*", "name", "rows"].contains(&&*first);
    if !is_lp && !is_mps {
        return None;
    }
    (1..REACH).map_while(first_word).find_map(|word| match &*word {
        "subject" | "st" | "s.t." | "such" if is_lp => Some("an LP file"),
        "columns" | "n" if is_mps => Some("an MPS file"),
        _ => None,
    })
}

pub(crate) fn refuse_model_as_answer(answer: &str) -> Result<(), Fault> {
    let start = answer.split_inclusive('\n').take(REACH).collect::<String>();
    match model_file(&mut Source::new(Cursor::new(start))) {
        Some(kind) => Err(fault!("this is {kind}, which holds a model and not a solution; {TO_MARK_A_MODEL}")),
        None => Ok(()),
    }
}

pub(crate) fn refuse_model(source: &mut Source, context: &mut Context) -> bool {
    let Some(kind) = (!context.has_records).then(|| model_file(source)).flatten() else { return false };
    let cause =
        fault!("this is {kind}, which holds a model and not a puzzle; give the puzzle's grid, or {TO_MARK_A_MODEL}");
    context.emit(source.line_number(), Err(cause));
    source.abandon();
    true
}
