//! Nonograms as `.non` files. A `.nonpack` has several, with a line `====` between them.

use super::{COLOURED, Found, Misfit, blocks_in_line, checked_size, has_link};
use crate::formats::scan::remark::Remark;
use crate::puzzle::genre::{Genre, Nonogram};
use crate::text::fault::fault;
use crate::text::source::{Source, excerpt, normalise};
use crate::text::token::without_comment;

const SHAPE: [&str; 4] = ["width", "height", "rows", "columns"];
const OTHERS: [&str; 9] = ["title", "by", "copyright", "catalogue", "license", "licence", "goal", "maxrule", "color"];
const LONGEST_HEADER: usize = 64;
const MOST_LINES: usize = 2000;

/// A line's keyword, which is empty if it has none, and the rest.
fn split(text: &str) -> (String, String) {
    let text = normalise(without_comment(text));
    let text = text.trim();
    let (word, rest) = text.split_at(text.find(|sign: char| !sign.is_alphabetic()).unwrap_or(text.len()));
    let rest = rest.trim_start_matches(':').trim();
    let keyword = match &*word.to_lowercase() {
        "columns" if !rest.is_empty() => "width".into(),
        "rows" if !rest.is_empty() => "height".into(),
        other => other.into(),
    };
    (keyword, rest.into())
}

fn is_known(keyword: &str) -> bool {
    SHAPE.contains(&keyword) || OTHERS.contains(&keyword)
}

fn starts_other_text(text: &str) -> bool {
    let first = text.split_whitespace().next().unwrap_or_default();
    has_link(first) || first.starts_with(['{', '=']) || first == "board"
}

/// Where a genre is named, the first keyword may be one that we don't know.
pub(super) fn starts_here(source: &mut Source, is_named: bool) -> bool {
    if !source.peek(0).is_some_and(|line| line.text().trim_start().starts_with(char::is_alphabetic)) {
        return false;
    }
    let mut has_size = false;
    for offset in 0..LONGEST_HEADER {
        let Some(line) = source.peek(offset).filter(|line| !starts_other_text(line.text())) else { break };
        let (keyword, rest) = split(line.text());
        match &*keyword {
            "rows" | "columns" => return has_size || is_named,
            "width" | "height" => has_size = true,
            "" if !rest.is_empty() => break,
            _ if offset == 0 && !is_known(&keyword) && (!is_named || Remark::of_code(line.text()).is_some()) => break,
            _ => {}
        }
    }
    false
}

/// A keyword's line, with the lines below it that have none.
struct Section {
    keyword: String,
    offset: usize,
    value: String,
    lines: Vec<(usize, String)>,
}

/// With any of our own rules that stand among its lines, each with its offset.
pub(super) fn read(source: &mut Source) -> (Result<Found, Misfit>, Vec<(usize, Remark)>) {
    let mut sections: Vec<Section> = Vec::new();
    let mut remarks = Vec::new();
    for offset in 0..=MOST_LINES {
        let Some(text) = source.peek(0).map(|line| line.text().to_owned()) else { break };
        let (keyword, value) = split(&text);
        let has = |keyword: &str| sections.iter().any(|section| section.keyword == keyword);
        if text.trim_start().starts_with("====") {
            source.skip_lines(1);
            break;
        } else if starts_other_text(&text) || is_known(&keyword) && has(&keyword) && has("rows") && has("columns") {
            break;
        } else if offset == MOST_LINES {
            source.abandon();
            return (Err((offset, fault!("a nonogram may have at most {MOST_LINES} lines"))), Vec::new());
        }
        source.skip_rest_of_line();
        if !keyword.is_empty() {
            remarks.extend(Remark::of_code(&text).filter(|_| !is_known(&keyword)).map(|remark| (offset, remark)));
            sections.push(Section { keyword, offset, value, lines: Vec::new() });
        } else if let Some(last) = sections.last_mut().filter(|_| !value.is_empty() || text.trim().is_empty()) {
            last.lines.push((offset, value));
        }
    }
    (nonogram(&sections), remarks)
}

fn nonogram(sections: &[Section]) -> Result<Found, Misfit> {
    if let Some(colour) = sections.iter().find(|section| section.keyword == "color") {
        return Err((colour.offset, COLOURED.into()));
    }
    // A goal may go on over several lines.
    let others = sections.iter().filter(|section| !["rows", "columns", "goal"].contains(&&*section.keyword));
    if let Some((offset, text)) = others.flat_map(|section| &section.lines).find(|(_, text)| !text.is_empty()) {
        return Err((*offset, fault!("{} stands below neither `rows` nor `columns`", excerpt(text))));
    }
    let only = |keyword: &str| {
        let mut found = sections.iter().filter(|section| section.keyword == keyword);
        match (found.next(), found.next()) {
            (Some(section), None) => Ok(section),
            (_, Some(second)) => Err((second.offset, fault!("this nonogram has `{keyword}` twice"))),
            _ => Err((0, fault!("this nonogram lacks its line `{keyword}`"))),
        }
    };
    let side = |keyword: &str| {
        let Section { offset, value, .. } = only(keyword)?;
        value.parse::<usize>().map_err(|_| (*offset, fault!("{} is not a {keyword}", excerpt(value))))
    };
    let size = checked_size(side("height")?, side("width")?).map_err(|cause| (0, cause))?;
    let rows = clues(only("rows")?, size.rows)?;
    let columns = clues(only("columns")?, size.columns)?;
    Ok(Genre::Nonogram(Nonogram { rows, columns }).into())
}

/// A blank line is a line with no blocks only where the others are too few.
fn clues(list: &Section, count: usize) -> Result<Vec<Vec<usize>>, Misfit> {
    let is_written = |(_, text): &&(usize, String)| !text.is_empty();
    let written: Vec<_> = list.lines.iter().filter(is_written).collect();
    let lines = match list.lines.split_at_checked(count) {
        _ if written.len() == count => written,
        Some((first, rest)) if !rest.iter().any(|line| is_written(&line)) => first.iter().collect(),
        _ => return Err((list.offset, fault!("`{}` has {} clues, but needs {count}", list.keyword, written.len()))),
    };
    lines.into_iter().map(|(offset, text)| blocks_in_line(text).map_err(|cause| (*offset, cause))).collect()
}
