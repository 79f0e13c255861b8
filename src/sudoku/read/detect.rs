//! The reader: at each point of the input, sees which format starts there.

use std::io::{Cursor, Read};

use super::program;
use super::rows::{Rows, is_surely_whole, next_row, scan_ahead};
use crate::fault::{Setting, fault};
use crate::source::{MAX_LINE_BYTES, Source, decode, excerpt};
use crate::sudoku::formats::json::{self, Json};
use crate::sudoku::formats::table::Table;
use crate::sudoku::formats::xml::Xml;
use crate::sudoku::formats::{brackets, killer, labelled, setters, triples};
use crate::sudoku::puzzle::marking::is_rule_line;
use crate::sudoku::scan::context::Context;
use crate::sudoku::scan::row::{Scan, scan};
use crate::sudoku::scan::{InputFormat, ReadOptions, Record};

/// What `solve --format line` prints in place of a grid.
const VERDICTS: [&str; 5] = ["multiple", "unsolvable", "undecided", "invalid", "disagreement"];

/// The puzzles of one input, as they come. An unreadable one is a record too.
pub(crate) struct Reader {
    source: Source,
    context: Context,
    rows: Rows,
    json: Json,
    xml: Xml,
    table: Option<Table>,
    /// The line before was a whole puzzle, so words here are a broken record and not a title.
    after_line: bool,
    /// Code has been seen, so whatever is not clearly a puzzle is more code.
    in_program: bool,
    in_overlong_line: bool,
    stated_size: Option<usize>,
    /// The first words that were taken for a title, for the message if no puzzle follows.
    title: Option<(usize, String)>,
    has_records: bool,
}

/// Whether a command-line argument is a puzzle typed in place, and not a file's name.
pub(crate) fn looks_like_puzzle(text: &str, options: &ReadOptions) -> bool {
    let has_extension = text
        .rsplit_once('.')
        .is_some_and(|(_, end)| (2..=10).contains(&end.len()) && end.bytes().all(|byte| byte.is_ascii_lowercase()));
    text.contains('\n')
        || setters::read(text, &mut Context::new(options.clone())).is_some()
        || text.trim_start().starts_with(['<', '{', '['])
        || brackets::starts_here(text)
        || matches!(scan(text, options), Scan::Cells(row) if row.marks.len() >= 4 && (!has_extension || row.marks.len() > 200))
}

impl Reader {
    pub fn new(input: impl Read + Send + 'static, options: ReadOptions) -> Self {
        Self {
            source: Source::new(decode(input)),
            context: Context::new(options),
            rows: Rows::default(),
            json: Json::default(),
            xml: Xml::default(),
            table: None,
            after_line: false,
            in_program: false,
            in_overlong_line: false,
            stated_size: None,
            title: None,
            has_records: false,
        }
    }

    pub fn from_text(text: &str, options: ReadOptions) -> Self {
        Self::new(Cursor::new(text.to_owned()), options)
    }

    /// Reads a little further. Returns false at the end of the input.
    fn advance(&mut self) -> bool {
        let Self { source, context, .. } = self;
        if std::mem::take(&mut self.in_overlong_line) {
            source.skip_rest_of_line();
        }
        if self.xml.is_inside_element() {
            self.xml.read(source, context);
            return true;
        }
        if self.json.is_inside_array() {
            self.json.read_value(source, context);
            return true;
        }
        let Some(line) = source.peek(0) else { return false };
        let (number, is_cut, text) = (line.number, line.is_cut(), line.text());
        let format = context.options.format;
        let may_be = |candidate| format == candidate || format == InputFormat::Detect && self.table.is_none();
        self.in_program |= format == InputFormat::Detect && self.table.is_none() && program::is_code(text);
        let opens_block = self.in_program && text.trim() == "{";
        let is_tag = text
            .trim_start()
            .strip_prefix('<')
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_alphabetic() || "?!/".contains(c)));
        if text.contains('\0') && !self.has_records {
            context.emit(number, Err("this is not a text file; save it as plain text or CSV".into()));
            source.abandon();
        } else if let Some(puzzle) =
            (may_be(InputFormat::Line) && !is_cut).then(|| setters::read(text, context)).flatten()
        {
            let longer = killer::list_on_several_lines(source)
                .and_then(|(list, lines)| Some((setters::read(&list, context)?, lines)));
            let (puzzle, lines) = longer.unwrap_or((puzzle, 1));
            context.emit(number, puzzle);
            source.skip_lines(lines);
        } else if may_be(InputFormat::Xml) && is_tag {
            self.xml.read(source, context);
        } else if format == InputFormat::Json && !text.trim().is_empty()
            || may_be(InputFormat::Json) && !opens_block && json::starts_here(source)
        {
            self.json.read_value(source, context);
        } else if is_cut {
            context.emit(number, Err(fault!("this line is longer than the limit of {MAX_LINE_BYTES} bytes")));
            self.in_overlong_line = true;
        } else if let Some(table) = &mut self.table {
            table.read_row(source, context);
        } else {
            self.read_text(number);
        }
        true
    }

    fn read_text(&mut self, number: usize) {
        let Self { source, context, .. } = self;
        let format = context.options.format;
        if program::skip_comment(source) {
            return;
        }
        if self.in_program
            && let Some(text) = source.peek(0).map(|line| line.text().trim())
            && program::holds_no_row(text)
            && !brackets::starts_here(text)
            && !could_be_a_puzzle(text)
        {
            self.title.get_or_insert_with(|| (number, text.into()));
            if !labelled::read(source, context) {
                source.skip_lines(1);
            }
            return;
        }
        if source.peek(0).is_some_and(|line| is_rule_line(line.text().trim())) {
            context.emit(
                number,
                Err(fault!("this line is a rule, and is not applied here; put it directly below the rows of a grid, or in a file for ")
                    .naming(Setting::Rules, "")),
            );
            return source.skip_lines(1);
        }
        let after_line = std::mem::take(&mut self.after_line);
        if matches!(format, InputFormat::Detect | InputFormat::Grid)
            && (self.rows.read_pencil_marks(source, context) || labelled::read(source, context))
        {
            return;
        }
        match scan_ahead(source, 0, context) {
            Some(Scan::Cells(_)) if format == InputFormat::Xml => {
                context.emit(number, Err("this is not XML".into()));
                source.abandon();
            }
            // A year, a count or `9x9`, above something much wider.
            Some(Scan::Cells(row))
                if row.marks.len() <= 4
                    && !after_line
                    && next_row(source, 1, context).is_some_and(|(next, _)| next.marks.len() >= 9) =>
            {
                source.skip_lines(1)
            }
            Some(Scan::Cells(row)) => self.after_line = self.rows.read(row, source, context),
            Some(Scan::Words) => self.read_words(number, after_line),
            Some(Scan::Decoration) => {
                self.stated_size =
                    source.take_line().and_then(|line| triples::stated_size(line.text())).or(self.stated_size);
                self.after_line = after_line;
            }
            Some(Scan::Empty) | None => source.skip_lines(1),
        }
    }

    fn read_words(&mut self, number: usize, after_line: bool) {
        let Self { source, context, .. } = self;
        let format = context.options.format;
        let text = source.peek(0).map(|line| line.text().trim().to_owned()).unwrap_or_default();
        if brackets::starts_here(&text) && !matches!(format, InputFormat::Line | InputFormat::Xml) {
            let is_aside = self.in_program || self.has_records && !text.starts_with(['B', '[']);
            if !brackets::read(source, self.stated_size.take(), is_aside, context) {
                self.title.get_or_insert((number, text));
            }
            return;
        }
        if matches!(format, InputFormat::Detect | InputFormat::Csv) {
            self.table = Table::starting_here(source);
            if self.table.is_some() {
                return;
            }
        }
        source.skip_lines(1);
        if is_saved_play(&text) {
            return self.skip_saved_play();
        }
        if triples::is_misordered_header(&text) && context.options.index_order.is_none() {
            context.emit(
                number,
                Err(fault!("triples must come in the order row, column, digit, unless ")
                    .naming(Setting::IndexOrder, " says otherwise")),
            );
            while let Some((_, after)) = next_row(source, 0, context).filter(|(row, _)| row.marks.len() == 3) {
                source.skip_lines(after);
            }
            return;
        }
        let mut heads_a_grid = || {
            next_row(source, 0, context)
                .is_some_and(|(row, _)| row.marks.len() != 16 && !is_surely_whole(&row, context))
        };
        if VERDICTS.contains(&&*text) || could_be_a_puzzle(&text) || after_line && !is_remark(&text) && !heads_a_grid()
        {
            context.emit(number, Err(fault!("{} is not a puzzle; start a comment with #", excerpt(&text))));
            self.after_line = true;
        } else {
            self.title.get_or_insert((number, text));
        }
    }

    /// The sections of a `.sdk` file that follow `[Puzzle]` hold the player's progress.
    fn skip_saved_play(&mut self) {
        for _ in 0..self.rows.last_grid.as_ref().map_or(0, |cells| cells.len().isqrt()) {
            while self.source.peek(0).is_some_and(|line| line.text().trim().is_empty()) {
                self.source.skip_lines(1);
            }
            if self.source.peek(0).is_some_and(|line| !line.text().starts_with('[')) {
                self.source.skip_lines(1);
            }
        }
    }
}

/// So many cells that passing over the line might lose a puzzle.
fn could_be_a_puzzle(text: &str) -> bool {
    let cells = |word: &str| word.bytes().filter(|byte| byte.is_ascii_digit() || *byte == b'.').count();
    let letters = text.bytes().filter(u8::is_ascii_alphabetic).count();
    cells(text) >= 40 && cells(text) >= 3 * letters || text.split(char::is_alphabetic).any(|word| cells(word) >= 70)
}

/// What programs print beside a puzzle: a heading, `Difficulty: Easy`, or a whole sentence.
fn is_remark(text: &str) -> bool {
    let is_labelled =
        text.split_once(':').is_some_and(|(label, value)| value.len() < 32 && label.starts_with(char::is_alphabetic));
    let words = text.split(' ').filter(|word| word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_alphabetic()));
    text.ends_with(':') || is_labelled || text.ends_with('.') && words.count() >= 2
}

fn is_saved_play(text: &str) -> bool {
    ["[state]", "[pencilmarks]", "[colours]", "[colors]", "[solution]"]
        .iter()
        .any(|section| section.eq_ignore_ascii_case(text))
}

impl Iterator for Reader {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        while self.context.ready.is_empty() && self.advance() {}
        if self.context.ready.is_empty() {
            if let Some(error) = self.source.failure.take() {
                self.context.emit(self.source.line_number(), Err(fault!("can't read on: {error}")));
            } else if let Some((line, title)) = self.title.take().filter(|_| !self.has_records) {
                self.context
                    .emit(line, Err(fault!("there is no puzzle here: {} is not a line of cells", excerpt(&title))));
            }
        }
        self.has_records |= !self.context.ready.is_empty();
        self.context.ready.pop_front()
    }
}
