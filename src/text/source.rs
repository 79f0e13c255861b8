//! Bytes to lines: any Unicode encoding, any line ending, bounded memory.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::text::fault::Fault;
#[cfg(not(target_family = "wasm"))]
use crate::text::spreadsheet;

pub(crate) const MAX_LINE_BYTES: usize = 1 << 20;
const LONGEST_BYTE_ORDER_MARK: usize = 3;

/// Formats that look like text at first. Other binary files give themselves away by a zero byte.
const DOCUMENTS: [(&str, &str); 3] = [("%PDF-", "a PDF"), ("%!PS", "PostScript"), ("{\\rtf", "an RTF document")];

/// A line, or a piece of one that is longer than [`MAX_LINE_BYTES`].
pub(crate) struct Line {
    pub number: usize,
    /// Ends in `\n`, unless it is cut.
    text: String,
    consumed: usize,
}

impl Line {
    pub fn text(&self) -> &str {
        self.text.get(self.consumed..).unwrap_or_default().trim_end_matches('\n')
    }

    pub fn is_cut(&self) -> bool {
        !self.text.ends_with('\n')
    }

    /// Whether its start has been read as a stream.
    pub fn is_begun(&self) -> bool {
        self.consumed > 0
    }
}

pub(crate) struct Source {
    input: BufReader<Box<dyn Read + Send>>,
    ahead: VecDeque<Line>,
    next_number: usize,
    after_carriage_return: bool,
    ended: bool,
    /// The last read gave less than it was asked for, as one from a terminal or a slow pipe does.
    has_run_dry: bool,
    /// What ended the input early.
    pub failure: Option<io::Error>,
    /// The bytes that may still be read as a stream, so that no XML token grows without bound.
    pub allowance: usize,
}

/// UTF-8 from UTF-8 or UTF-16, with or without a byte-order mark. A workbook becomes CSV.
pub(crate) fn decode(input: impl Read + Send + 'static) -> Box<dyn Read + Send> {
    let mut input = BufReader::with_capacity(1 << 16, input);
    // A read error comes again with the next read, where it is reported.
    let unmarked = match input.fill_buf().unwrap_or_default() {
        #[cfg(not(target_family = "wasm"))]
        start if start.starts_with(spreadsheet::OPENING) => return Box::new(spreadsheet::AsCsv::new(input)),
        [1..=255, 0, 1..=255, 0, ..] => Some(UTF_16LE),
        [0, 1..=255, 0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    };
    let mut decoder = DecodeReaderBytesBuilder::new();
    Box::new(decoder.encoding(unmarked).bom_override(true).utf8_passthru(true).strip_bom(true).build(input))
}

impl Source {
    pub fn new(utf8: impl Read + Send + 'static) -> Self {
        let input = BufReader::new(Box::new(utf8) as _);
        Self {
            input,
            ahead: VecDeque::new(),
            next_number: 1,
            after_carriage_return: false,
            ended: false,
            has_run_dry: false,
            failure: None,
            allowance: 0,
        }
    }

    /// The line `offset` lines ahead. Nothing is read past a cut line, which may never end.
    pub fn peek(&mut self, offset: usize) -> Option<&Line> {
        while self.ahead.len() <= offset && !self.ended && !self.ahead.back().is_some_and(Line::is_cut) {
            if let Err(error) = self.read_line() {
                self.failure = Some(error);
                self.ended = true;
            }
        }
        self.ahead.get(offset)
    }

    /// Whether some of the next line can be had without waiting.
    pub fn has_more_at_hand(&self) -> bool {
        !self.ahead.is_empty() || self.input.buffer().len() > 1
    }

    /// Whether the next line may be long in coming.
    pub fn may_have_to_wait(&self) -> bool {
        self.has_run_dry && !self.has_more_at_hand()
    }

    pub fn take_line(&mut self) -> Option<Line> {
        self.peek(0)?;
        self.ahead.pop_front()
    }

    pub fn skip_lines(&mut self, count: usize) {
        self.ahead.drain(..count.min(self.ahead.len()));
    }

    pub fn skip_rest_of_line(&mut self) {
        while self.take_line().is_some_and(|piece| piece.is_cut()) {}
    }

    pub fn abandon(&mut self) {
        self.ahead.clear();
        self.ended = true;
    }

    /// The line that reading has reached.
    pub fn line_number(&self) -> usize {
        self.ahead.front().map_or(self.next_number.saturating_sub(1).max(1), |line| line.number)
    }

    fn read_line(&mut self) -> io::Result<()> {
        let mut bytes = Vec::new();
        let mut is_whole = false;
        while !is_whole && bytes.len() <= MAX_LINE_BYTES {
            if self.input.buffer().is_empty() {
                self.has_run_dry = self.input.fill_buf()?.len() < self.input.capacity() - LONGEST_BYTE_ORDER_MARK;
            }
            let available = self.input.buffer();
            if available.is_empty() {
                self.ended = true;
                if bytes.is_empty() {
                    return Ok(());
                }
                is_whole = true;
            } else if std::mem::take(&mut self.after_carriage_return) && available[0] == b'\n' {
                self.input.consume(1);
            } else {
                let end = available.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
                let length = end.unwrap_or(available.len());
                bytes.reserve(length + 1);
                bytes.extend_from_slice(&available[..length]);
                is_whole = end.is_some();
                self.after_carriage_return = is_whole && available[length] == b'\r';
                self.input.consume(length + usize::from(is_whole));
            }
        }
        if is_whole {
            bytes.push(b'\n');
        }
        if let Some((_, kind)) = DOCUMENTS.iter().find(|(start, _)| bytes.starts_with(start.as_bytes())) {
            return Err(io::Error::other(format!("this is {kind}, not plain text; copy the puzzles out of it")));
        }
        // Text in another 8-bit encoding can only be a title or a comment, or be refused later.
        let text =
            String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
        // Files that were joined keep their byte-order marks.
        let consumed = text.len() - text.trim_start_matches('\u{feff}').len();
        self.ahead.push_back(Line { number: self.next_number, text, consumed });
        self.next_number += usize::from(is_whole);
        Ok(())
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}

impl BufRead for Source {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.allowance == 0 {
            return Err(io::Error::other(format!("a tag, text or comment is longer than {MAX_LINE_BYTES} bytes")));
        }
        Ok(self.peek(0).map_or(&[], |line| &line.text.as_bytes()[line.consumed..]))
    }

    fn consume(&mut self, amount: usize) {
        self.allowance = self.allowance.saturating_sub(amount);
        if let Some(line) = self.ahead.front_mut() {
            line.consumed += amount;
            if line.consumed >= line.text.len() {
                self.ahead.pop_front();
            }
        }
    }
}

/// One puzzle of the input, or why it can't be read.
#[derive(Debug)]
pub(crate) struct Record<P> {
    /// Where the puzzle starts, or where the fault is.
    pub line: usize,
    pub puzzle: Result<P, Fault>,
    /// A choice that the reader made, and that the user may want to override.
    pub note: Option<Fault>,
    /// What a table or JSON calls it.
    pub id: Option<String>,
    /// What f-puzzles or a link calls it.
    pub title: Option<String>,
}

/// Undoes what terminals, word processors and East Asian keyboards do to a grid.
pub(crate) fn normalise(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !text.contains(['\x1b', '\x1a', '\x0c']) {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    for character in anstream::adapter::strip_str(&text.replace('\x0c', " ")).flat_map(str::chars) {
        match character {
            '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}' => {}
            '…' => plain.push_str("..."),
            '·' | '•' | '∙' | '⋅' | '□' | '。' => plain.push('.'),
            '\u{2010}'..='\u{2015}' | '−' => plain.push('-'),
            '“' | '”' => plain.push('"'),
            '‘' | '’' => plain.push('\''),
            '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' => plain.push('|'),
            '\u{2500}'..='\u{257f}' => plain.push('='),
            '░' | '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => plain.push(' '),
            '！'..='～' => plain.extend(char::from_u32(u32::from(character) - 0xfee0)),
            _ => plain.push(character),
        }
    }
    plain.into()
}

/// The start of some input, quoted for a message.
pub(crate) fn excerpt(text: &str) -> String {
    const SHOWN: usize = 24;
    let start: String = text.chars().take(SHOWN).collect();
    format!("{:?}", if text.len() > start.len() { start + "…" } else { start })
}
