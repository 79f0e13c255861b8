//! Knuth's DLX format: a line of items, with the secondary ones after `|`, and then one option a line.

use std::fmt;
use std::io::{Cursor, Read};
use std::str::FromStr;

use super::Instance;
use crate::Error;
use crate::text::fault::{Fault, fault};
use crate::text::source::{MAX_LINE_BYTES, Record, Source, decode, excerpt};

/// Word processors and old editors leave these in a text, where nobody sees them.
const UNSEEN: [char; 5] = ['\u{200b}', '\u{2060}', '\u{feff}', '\u{ad}', '\x1a'];

impl Instance {
    /// Reads Knuth's DLX format, in any Unicode encoding.
    pub fn read(input: impl Read + Send + 'static) -> Result<Self, Error> {
        let Record { line, puzzle, .. } = Self::read_record(input);
        puzzle.map_err(|cause| Error::unreadable(line, cause))
    }

    /// Its line is that of the fault, or else that of the note, or else that of the items.
    pub(crate) fn read_record(input: impl Read + Send + 'static) -> Record<Self> {
        let mut source = Source::new(decode(input));
        match read_lines(&mut source) {
            Ok((items_line, instance)) => {
                let idle = (0..instance.options.len()).find(|&option| !instance.is_usable(option));
                let line = idle.map_or(items_line, |option| instance.lines[option]);
                Record { line, note: instance.note().map(Fault::from), puzzle: Ok(instance), id: None, title: None }
            }
            Err(cause) => Record { line: source.line_number(), puzzle: Err(cause), note: None, id: None, title: None },
        }
    }
}

/// With the number of the line of items. After a fault, the source is still at its line.
fn read_lines(source: &mut Source) -> Result<(usize, Instance), Fault> {
    let mut read: Option<(usize, Instance)> = None;
    while let Some(line) = source.peek(0) {
        if line.is_cut() {
            return Err(fault!("this line is longer than the limit of {MAX_LINE_BYTES} bytes"));
        }
        let text = visible(line.text());
        let words: Vec<&str> = text.split_whitespace().collect();
        if words.first().is_some_and(|first| !first.starts_with('|')) {
            words.iter().try_for_each(|word| refuse_multiplicity(word))?;
            match &mut read {
                None => read = Some((line.number, read_items(&words)?)),
                Some(_) if text.contains('|') => {
                    return Err("an option can't hold a |; a comment needs a line of its own".into());
                }
                Some((_, instance)) => instance.add_option(&words, line.number)?,
            }
        }
        source.skip_lines(1);
    }
    if let Some(error) = source.failure.take() {
        return Err(fault!("{error}"));
    }
    read.ok_or_else(|| "there is no line of items in this input".into())
}

/// A name is the user's own, so nothing that can be seen is changed.
fn visible(line: &str) -> String {
    let text = line.replace(UNSEEN, "");
    if text.contains('\x1b') { anstream::adapter::strip_str(&text).to_string() } else { text }
}

fn refuse_multiplicity(word: &str) -> Result<(), Fault> {
    let is_range = |text: &str| text.split(':').all(|end| end.parse::<u64>().is_ok());
    match word.split_once('|') {
        Some((times, name)) if is_range(times) && !name.is_empty() => Err(fault!(
            "{} has a multiplicity, and multiplicities are not supported: a cover holds each primary item once",
            excerpt(word)
        )),
        _ => Ok(()),
    }
}

fn read_items(words: &[&str]) -> Result<Instance, Fault> {
    if let Some(word) = words.iter().find(|&&word| word != "|" && word.contains('|')) {
        return Err(fault!("the | in {} needs a space on each side", excerpt(word)));
    }
    match words.split(|&word| word == "|").collect::<Vec<_>>()[..] {
        [primary] => Instance::of_items(primary, &[]),
        [primary, secondary] => Instance::of_items(primary, secondary),
        _ => Err("the line of items has a second |; one parts the primary items from the secondary".into()),
    }
}

impl FromStr for Instance {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(Cursor::new(text.to_owned()))
    }
}

impl fmt::Display for Instance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (primary, secondary) = self.items.list.split_at(self.primary_items);
        let bar = if secondary.is_empty() { "" } else { " | " };
        writeln!(f, "{}{bar}{}", primary.join(" "), secondary.join(" "))?;
        (0..).map_while(|number| self.option(number)).try_for_each(|option| writeln!(f, "{}", option.join(" ")))
    }
}
