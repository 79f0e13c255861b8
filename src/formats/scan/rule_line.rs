//! Tells the lines of the rule language from the prose and the code around a grid.

use std::collections::HashSet;

use crate::puzzle::grid::{Cell, MAX_SIZE};
use crate::puzzle::marking::Marking;
use crate::text::fault::{Fault, fault};
use crate::text::source::normalise;
use crate::text::token::without_comment;

/// What follows one of these may look like cells.
const OPENINGS: [&str; 4] = ["define", "table", "regex", "automaton"];
const JOINING_WORDS: [&str; 7] = ["and", "or", "not", "if", "then", "else", "in"];

/// A line that may be quoted as in a mail, and may have a comment in any style. Faults count columns as typed.
pub(crate) fn read(line: &str, earlier: &[Marking]) -> Result<Marking, Fault> {
    let unquoted = line.trim_start_matches(['>', ' ', '\t']);
    let typed = " ".repeat(line.len() - unquoted.len()) + unquoted;
    if let Some(cause) = operator_as_comment(&typed, earlier) {
        return Err(cause);
    }
    let is_comment = |rest: &str| rest.split_whitespace().next().is_none_or(is_plain_word);
    let before_comment = ["//", "%"].into_iter().filter_map(|sign| typed.rsplit_once(sign));
    let mut before_comment = before_comment.filter(|(_, rest)| is_comment(rest)).map(|(start, _)| start);
    Marking::built_in(without_comment(&normalise(&typed)), &[])
        .or_else(|_| Marking::read(&typed, earlier))
        .or_else(|cause| before_comment.next().map_or(Err(cause), |start| Marking::read(start, earlier)))
}

/// In `r1c1 = r1c2 % 2` the end is hardly meant as a comment, and must not be lost.
fn operator_as_comment(line: &str, earlier: &[Marking]) -> Option<Fault> {
    let (start, rest) = line.split_at(without_comment(line).len());
    let (operand, advice) = match rest.strip_prefix('%') {
        Some(operand) => (operand, "for a remainder write `mod`, and for a comment #"),
        None => (rest.strip_prefix("//")?, "there is no division: multiply the other side, or write # for a comment"),
    };
    let is_operand = operand.trim_start().starts_with(|sign: char| sign.is_ascii_digit() || "(rR".contains(sign));
    let is_one_rule = is_operand
        && Marking::built_in(start, &[]).is_ok()
        && Marking::read(&format!("{start} mod {operand}"), earlier).is_ok_and(|rule| !rule.names_only_extra_cells());
    is_one_rule.then(|| fault!("column {}: {advice}", start.chars().count() + 1))
}

fn is_plain_word(word: &str) -> bool {
    word.len() > 1 && !word.contains(|sign: char| sign.is_ascii_digit() || sign == '(')
}

/// The first word, and what follows the space after it.
fn opening(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start_matches(|sign: char| sign == '>' || sign.is_whitespace());
    line.starts_with(char::is_alphabetic).then(|| line.split_once(char::is_whitespace))?
}

pub(crate) fn has_opening(line: &str) -> bool {
    opening(line).is_some_and(|(word, _)| OPENINGS.iter().any(|known| known.eq_ignore_ascii_case(word)))
}

/// Whether it starts as `connected 1` or `cell y in 1..3` do, even with a mistake. Those name no cell of the grid.
pub(crate) fn needs_no_cell(line: &str) -> bool {
    let line = line.to_lowercase();
    let is_value = |word: &str| word.starts_with(|sign: char| sign.is_ascii_digit()) || ["odd", "even"].contains(&word);
    match line.split_whitespace().skip_while(|&word| word == "not").take(3).collect::<Vec<_>>()[..] {
        ["cell", name, next] => Cell::extra(name).is_some() && (next == "in" || is_value(next)),
        [first, next, ..] => is_value(next) && strsim::osa_distance(first, "connected") <= 1,
        _ => false,
    }
}

/// The name that the line sets out to define, even if it has a mistake. "Define x(i,j,k) to be 1 if" is prose.
pub(crate) fn defined_name(line: &str) -> Option<String> {
    let (word, rest) = opening(line).filter(|(word, _)| word.eq_ignore_ascii_case("define"))?;
    let rest = rest.trim_start().replace('_', "-");
    let (name, rest) = rest.split_at(rest.find(|sign| !is_in_a_name(sign))?);
    let is_quoted = |end: &str| end.trim_start().starts_with([':', '"', '“']);
    let has_parameters = rest.trim_start().starts_with('(');
    let is_exact = has_parameters && rest.split_once(')').is_some_and(|(_, end)| is_quoted(end));
    let has_body = rest.split_once(':').is_some_and(|(_, body)| body.contains(['=', '<', '>']));
    let is_meant = is_exact || word == "define" && (has_parameters || has_body);
    (name.len() > 1 && is_meant).then(|| name.to_lowercase())
}

fn is_in_a_name(sign: char) -> bool {
    sign.is_alphanumeric() || sign == '-'
}

/// The rules and the extra cells that have been given a name so far. A line on those needs to name no cell of the grid.
#[derive(Default)]
pub(crate) struct OwnNames(HashSet<String>);

impl OwnNames {
    pub fn of(lines: &[Marking]) -> Self {
        let mut names = Self::default();
        lines.iter().for_each(|line| names.learn(line));
        names
    }

    /// A longer name may have one slip.
    fn has(&self, word: &str) -> bool {
        let is_near = |name: &String| {
            name.len() > 2 && name.len().abs_diff(word.len()) <= 1 && strsim::osa_distance(name, word) == 1
        };
        self.0.contains(word) || word.len() > 2 && self.0.iter().any(is_near)
    }

    pub fn learn(&mut self, marking: &Marking) {
        self.0.extend(marking.definition().map(|rule| rule.name.clone()));
        self.0.extend(marking.extra_cell().map(|(cell, _)| cell.to_string()));
    }

    pub fn learn_from_unread(&mut self, line: &str) {
        self.0.extend(defined_name(line));
    }

    /// Whether the line has one of them, and looks more like a rule than like a title.
    pub fn are_used_in(&self, line: &str) -> bool {
        if self.0.is_empty() {
            return false;
        }
        let text = normalise(without_comment(line)).to_lowercase().replace('_', "-");
        let mut words = text.split(|sign| !is_in_a_name(sign)).filter(|word| word.contains(char::is_alphabetic));
        let is_of_a_rule = |word: &str| {
            self.has(word)
                || JOINING_WORDS.contains(&word)
                || Cell::extra(word).or(Cell::parse(word, MAX_SIZE)).is_some()
        };
        let starts_as_one = text.trim_start().starts_with(|sign: char| sign.is_alphanumeric() || "(-".contains(sign));
        let compares = text.contains(['=', '<', '>', '≤', '≥', '≠']) || has_opening(&text);
        // An extra cell may be named as a symbol of the grid is.
        let is_row = !compares && words.clone().all(|word| Cell::extra(word).is_some());
        let is_own_cell = |word: &str| self.0.contains(word) && Cell::extra(word).is_some();
        let is_short_on_extra_cell = words.clone().count() == 2 && words.clone().any(is_own_cell);
        starts_as_one
            && !is_row
            && words.clone().any(|word| if compares { self.0.contains(word) } else { self.has(word) })
            && (compares || is_short_on_extra_cell || words.all(is_of_a_rule))
    }
}
