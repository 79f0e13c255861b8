//! A place among a line's tokens, and the faults that name it.

use std::fmt::Display;

use super::token::{Class, Token};
use crate::text::fault::{Fault, fault};
use crate::text::source::excerpt;

const LARGEST_NUMBER: i64 = 1_000_000_000;
const MOST_VALUES: usize = 10_000;

pub(super) const KEYWORDS: [&str; 17] = [
    "and",
    "or",
    "not",
    "if",
    "then",
    "else",
    "in",
    "mod",
    "abs",
    "min",
    "max",
    "sum",
    "count",
    "table",
    "regex",
    "automaton",
    "define",
];
/// No rule outside this language holds one of these.
pub(super) const TELLING: [&str; 18] = [
    "and",
    "or",
    "not",
    "if",
    "then",
    "mod",
    "abs",
    "count",
    "table",
    "regex",
    "automaton",
    "define",
    "(",
    ")",
    "%",
    "&&",
    "||",
    "xor",
];
/// What other languages write, with what to write here.
const FOREIGN: [(&str, &str); 19] = [
    ("∧", "write `and`"),
    ("∨", "write `or`"),
    ("¬", "write `not`"),
    ("→", "write `if … then …`"),
    ("⇒", "write `if … then …`"),
    ("is", "write `=`"),
    ("either", "leave it out"),
    ("both", "leave it out"),
    ("&&", "write `and`"),
    ("&", "write `and`"),
    ("||", "write `or`"),
    ("|", "write `or`, or abs(…) for a distance"),
    ("!", "write `not`"),
    ("%", "write `mod`"),
    ("/", "there is no division: multiply the other side"),
    ("^", "there are no powers: write a product"),
    ("[", "write round brackets"),
    ("implies", "write `if … then …`"),
    ("xor", "write count(…, …) = 1"),
];

/// What to write in place of a name that means nothing.
pub(crate) fn suggestion<'a>(word: &str, names: impl Iterator<Item = &'a str>) -> String {
    if let Some((_, advice)) = FOREIGN.iter().find(|(foreign, _)| *foreign == word) {
        return advice.to_string();
    }
    let nearest = nearest(word, names);
    let is_far = strsim::jaro_winkler(nearest, word) < 0.8;
    let otherwise = if is_far { ", and a rule of your own needs a `define` line above it" } else { "" };
    format!("the nearest spelling is {nearest}{otherwise}")
}

fn nearest<'a>(word: &str, names: impl Iterator<Item = &'a str>) -> &'a str {
    names.max_by_key(|known| (1e3 * strsim::jaro_winkler(known, word)) as u32).unwrap_or_default()
}

#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    tokens: &'a [Token],
    at: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(tokens: &'a [Token]) -> Self {
        Self { tokens, at: 0 }
    }

    pub fn rest(&self) -> &'a [Token] {
        &self.tokens[self.at..]
    }

    /// The text of the token so far ahead, or nothing past the end.
    pub fn peek(&self, ahead: usize) -> &'a str {
        self.rest().get(ahead).map_or("", |token| &token.text)
    }

    pub fn is_at(&self, class: Class) -> bool {
        self.rest().first().is_some_and(|token| token.class == class)
    }

    pub fn skip(&mut self, count: usize) {
        self.at += count;
    }

    pub fn take(&mut self, text: &str) -> bool {
        let is_next = self.peek(0) == text;
        self.skip(is_next.into());
        is_next
    }

    pub fn expect(&mut self, text: &str) -> Result<(), Fault> {
        if self.take(text) { Ok(()) } else { Err(self.unexpected(format_args!("`{text}`"))) }
    }

    pub fn column(&self) -> usize {
        let end = || self.tokens.last().map_or(1, |last| last.column + last.text.chars().count());
        self.rest().first().map_or_else(end, |token| token.column)
    }

    pub fn fault(&self, cause: impl Display) -> Fault {
        fault!("column {}: {cause}", self.column())
    }

    pub fn unexpected(&self, wanted: impl Display) -> Fault {
        let found = self.peek(0);
        let keyword = nearest(found, KEYWORDS.into_iter());
        let advice = match FOREIGN.iter().find(|(foreign, _)| *foreign == found) {
            _ if found.is_empty() => return self.fault(format_args!("the line ends, but {wanted} must come next")),
            Some((_, advice)) => format!("; {advice}"),
            None if found.len() > 1 && strsim::osa_distance(found, keyword) == 1 => format!("; is it `{keyword}`?"),
            None => String::new(),
        };
        self.fault(format_args!("{wanted} must come here, and not {}{advice}", excerpt(found)))
    }

    /// A word with all that hyphens join to it, and how many tokens that is.
    pub fn name(&self) -> (String, usize) {
        let rest = self.rest();
        let is_joined = |pair: &&[Token]| {
            pair[0].text == "-" && pair[1].class != Class::Sign && pair.iter().all(|token| !token.follows_space)
        };
        let count =
            if self.is_at(Class::Word) { 1 + 2 * rest[1..].chunks_exact(2).take_while(is_joined).count() } else { 0 };
        (rest[..count].iter().map(|token| &*token.text).collect(), count)
    }

    pub fn number(&mut self) -> Result<i64, Fault> {
        let sign = if self.take("-") { -1 } else { 1 };
        if !self.is_at(Class::Number) {
            return Err(self.unexpected("a whole number"));
        }
        let number = self.peek(0).parse::<i64>().ok().filter(|&number| number <= LARGEST_NUMBER);
        let number = number.ok_or_else(|| self.fault(format_args!("a number may be at most {LARGEST_NUMBER}")))?;
        self.skip(1);
        Ok(sign * number)
    }

    /// The `..` of a range.
    pub fn take_dots(&mut self) -> bool {
        self.take("..") || self.take("...")
    }

    /// Whether a number comes so far ahead, and is no factor as in `2r1c1`.
    pub fn has_number(&self, ahead: usize) -> bool {
        let rest = &self.rest()[ahead.min(self.rest().len())..];
        match &rest[usize::from(self.peek(ahead) == "-")..] {
            [_, next, ..] if next.class == Class::Word && !next.follows_space => false,
            [number, ..] => number.class == Class::Number,
            [] => false,
        }
    }

    /// Numbers with commas between them.
    pub fn tuple(&mut self) -> Result<Vec<i64>, Fault> {
        let mut numbers = Vec::new();
        loop {
            let first = self.number()?;
            let last = if self.take_dots() { self.number()? } else { first };
            if last < first || numbers.len() + (last - first) as usize >= MOST_VALUES {
                return Err(
                    self.fault(format_args!("a range must rise, and a list may have at most {MOST_VALUES} values"))
                );
            }
            numbers.extend(first..=last);
            if !(self.peek(0) == "," && self.has_number(1) && self.take(",")) {
                return Ok(numbers);
            }
        }
    }

    /// `1,3,5`, `1..4` or `{1, 2}`, in order.
    pub fn values(&mut self) -> Result<Vec<i64>, Fault> {
        let is_braced = self.take("{");
        let mut values = self.tuple()?;
        if is_braced {
            self.expect("}")?;
        }
        values.sort_unstable();
        values.dedup();
        Ok(values)
    }
}
