//! The reader. At each point of the input it asks the recognisers in turn, and the first to claim the line reads on.

use std::collections::VecDeque;
use std::hint::select_unpredictable;
use std::io::{Cursor, Read};

use super::program;
use super::rows::{Rows, is_surely_whole, next_row, scan_ahead};
use crate::formats::json::{self, Json};
use crate::formats::scan::InputFormat::{self, Csv, Detect, Grid, Matlab, Triples};
use crate::formats::scan::context::Context;
use crate::formats::scan::mark::Mark;
use crate::formats::scan::remark::{Remark, is_only_fillers, names_a_cell};
#[cfg(feature = "cli")]
use crate::formats::scan::row::scan;
use crate::formats::scan::row::{Row, Scan};
use crate::formats::scan::rule_line;
use crate::formats::scan::{ReadOptions, Record};
use crate::formats::table::Table;
use crate::formats::xml::Xml;
use crate::formats::{
    board_text, brackets, foreign, futoshiki, genres, iss, killer, label_map, labelled, overlapping, setters, triples,
};
use crate::puzzle::Variant;
use crate::text::fault::{Setting, fault};
use crate::text::source::{Line, MAX_LINE_BYTES, Source, decode, excerpt};

/// Says whether it claimed the source's next line.
type Recogniser = fn(&mut Reader) -> bool;

/// Each with the formats that the user may have named for it to be asked, besides none.
const RECOGNISERS: [(&[InputFormat], Recogniser); 25] = [
    (ANY, Reader::binary_file),
    (ANY, Reader::row_of_table),
    (&[InputFormat::Line], Reader::next_in_list),
    (&[Grid], |reader| genres::read_non(&mut reader.source, &mut reader.context)),
    (&[InputFormat::Line, Grid, Csv, Triples, Matlab], Reader::logical_rule),
    (ANY, |reader| foreign::refuse_model(&mut reader.source, &mut reader.context)),
    (&[Grid], |reader| board_text::read(&mut reader.source, &mut reader.context)),
    (&[InputFormat::Line, Grid], |reader| killer::read_list(&mut reader.source, &mut reader.context)),
    (&[InputFormat::Line], |reader| iss::read(&mut reader.source, &mut reader.context)),
    (&[InputFormat::Line], Reader::setters_line),
    (&[InputFormat::Xml], Reader::xml),
    (&[InputFormat::Json], Reader::json),
    (ANY, Reader::overlong_line),
    (&[InputFormat::Line, Grid, Csv], Reader::rows_of_genre),
    (&[InputFormat::Line, Grid, Csv], |reader| overlapping::read(&mut reader.source, &mut reader.context)),
    (ANY, |reader| program::skip_comment(&mut reader.source)),
    (&[], Reader::line_of_code),
    (&[InputFormat::Line, Grid], |reader| label_map::read(&mut reader.source, &mut reader.context)),
    (&[Grid], |reader| futoshiki::read(&mut reader.source, &mut reader.context)),
    (&[Grid], |reader| reader.rows.read_pencil_marks(&mut reader.source, &mut reader.context)),
    (&[Grid], |reader| labelled::read(&mut reader.source, &mut reader.context)),
    (ANY, Reader::cells_or_nothing),
    (&[Grid, Csv, Triples, Matlab], Reader::array_in_code),
    (&[Csv], Reader::header_of_table),
    (ANY, Reader::words),
];
const ANY: &[InputFormat] = &[InputFormat::Line, Grid, Csv, Triples, Matlab, InputFormat::Json, InputFormat::Xml];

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
    /// The line on which words would be a broken record and not a title, since a whole puzzle stands above it.
    after_line: Option<usize>,
    /// Code has been seen, so whatever is not clearly a puzzle is more code.
    in_program: bool,
    in_overlong_line: bool,
    stated_size: Option<usize>,
    /// The first words that were taken for a title, for the message if no puzzle follows.
    title: Option<(usize, String)>,
    /// The first few records, which were read together to see whether they are one Samurai.
    opening: Option<VecDeque<Record>>,
}

/// Whether a command-line argument is a puzzle typed in place, and not a file's name.
#[cfg(feature = "cli")]
pub(crate) fn looks_like_puzzle(text: &str, options: &ReadOptions) -> bool {
    let has_extension = text
        .rsplit_once('.')
        .is_some_and(|(_, end)| (2..=10).contains(&end.len()) && end.bytes().all(|byte| byte.is_ascii_lowercase()));
    let names_genre = options.variant.as_ref().is_some_and(|variant| variant.genre().is_some());
    text.contains('\n')
        || names_genre && !has_extension && genres::could_be_rows(text)
        || board_text::starts_here(text)
        || iss::is_meant(text)
        || text.len() >= 4
            && text.contains('#')
            && text.chars().all(|sign| sign.is_ascii_digit() || ".# ".contains(sign))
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
            after_line: None,
            in_program: false,
            in_overlong_line: false,
            stated_size: None,
            title: None,
            opening: None,
        }
    }

    pub fn from_text(text: &str, options: ReadOptions) -> Self {
        Self::new(Cursor::new(text.to_owned()), options)
    }

    /// Reads a little further. Returns false at the end of the input.
    fn advance(&mut self) -> bool {
        if std::mem::take(&mut self.in_overlong_line) {
            self.source.skip_rest_of_line();
        }
        if self.xml.is_inside_element() {
            self.xml.read(&mut self.source, &mut self.context);
            return true;
        }
        if self.json.is_inside_array() {
            self.json.read_value(&mut self.source, &mut self.context);
            return true;
        }
        let Some(line) = self.source.peek(0) else { return false };
        let format = self.context.options.format;
        let is_code = format == Detect && self.table.is_none() && program::is_code(line.text());
        self.in_program |= is_code && self.logical_remark().is_none();
        RECOGNISERS.iter().any(|(formats, claims)| (format == Detect || formats.contains(&format)) && claims(self))
    }

    fn text(&mut self) -> &str {
        self.source.peek(0).map_or("", Line::text)
    }

    fn is_cut(&mut self) -> bool {
        self.source.peek(0).is_some_and(Line::is_cut)
    }

    fn refuse_all(&mut self, cause: &str) -> bool {
        self.context.emit(self.source.line_number(), Err(cause.into()));
        self.source.abandon();
        true
    }

    fn binary_file(&mut self) -> bool {
        !self.context.has_records
            && self.text().contains('\0')
            && self.refuse_all("this is not a text file; save it as plain text or CSV")
    }

    fn row_of_table(&mut self) -> bool {
        let is_cut = self.is_cut();
        let Some(table) = &mut self.table else { return false };
        if is_cut {
            return self.overlong_line();
        }
        table.read_row(&mut self.source, &mut self.context);
        true
    }

    /// A 9×9 grid below another, with nothing else on its line. Long lists of those must not wait for every recogniser.
    fn next_in_list(&mut self) -> bool {
        let number = self.source.line_number();
        let is_square = |variant: &Variant| variant.board().is_none() && variant.genre().is_none();
        if self.after_line != Some(number)
            || self.in_program
            || !self.context.options.variant.as_ref().is_none_or(is_square)
        {
            return false;
        }
        let text = self.text().as_bytes();
        let blanks = text.iter().filter(|&&byte| byte == b'.' || byte == b'0').count();
        let clues = text.iter().filter(|byte| (b'1'..=b'9').contains(byte)).count();
        // With few blanks it could be a map of regions, and with no clue a rule between two parts of a file.
        if text.len() != 81 || blanks + clues != 81 || blanks < 20 || clues == 0 {
            return false;
        }
        let mark = |&byte: &u8| select_unpredictable(byte == b'.', Mark::Blank('.'), Mark::Symbol(byte.into()));
        let row = Row { line: number, marks: text.iter().map(mark).collect(), ..Row::default() };
        let is_whole = self.rows.read(row, &mut self.source, &mut self.context);
        self.after_line = is_whole.then_some(number + 1);
        true
    }

    /// If the next line is in the rule language, which has lines that look like code, cells or the header of a table.
    fn logical_remark(&mut self) -> Option<Remark> {
        let text = self.source.peek(0).filter(|line| !line.is_cut())?.text();
        if !text.contains(char::is_alphabetic) || text.trim_start().starts_with(['{', '[', '<', '.', '#']) {
            return None;
        }
        let has_own_name = self.context.own_names.are_used_in(text);
        let has_opening = rule_line::has_opening(text) || text.trim_start().starts_with("if ") && names_a_cell(text);
        if !has_own_name && !has_opening && !names_a_cell(text) {
            return None;
        }
        self.context.in_view_of_names(text, Remark::of_code(text)).filter(|remark| match remark {
            Remark::Rule(marking) => marking.logic.is_some(),
            Remark::OnExtraCells(_) => has_own_name,
            Remark::Unread(_) => has_opening || has_own_name,
            _ => false,
        })
    }

    fn logical_rule(&mut self) -> bool {
        let Some(remark) = self.logical_remark() else { return false };
        self.context.ledger.add_remark(self.source.line_number(), remark);
        self.source.skip_lines(1);
        true
    }

    fn setters_line(&mut self) -> bool {
        let Some(line) = self.source.peek(0).filter(|line| !line.is_cut()) else { return false };
        // `read_list` has left it to be an equation.
        if killer::is_list(line.text()) {
            return false;
        }
        let Some(puzzle) = setters::read(line.text(), &mut self.context) else { return false };
        // Words after a link are taken for more of it, and would only be called damage.
        let stray = || {
            Remark::beside_cells(line.text())
                .filter(|remark| remark.is_binding() && line.text().contains("://"))
                .map(Remark::into_fault)
        };
        self.context.emit(line.number, puzzle.map_err(|cause| stray().unwrap_or(cause)));
        self.context.emit_beside_cells(line.number, line.text());
        self.source.skip_lines(1);
        true
    }

    fn xml(&mut self) -> bool {
        let after_bracket = self.text().trim_start().strip_prefix('<');
        let is_tag =
            after_bracket.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_alphabetic() || "?!/".contains(c)));
        if is_tag {
            self.xml.read(&mut self.source, &mut self.context);
        }
        is_tag
    }

    fn json(&mut self) -> bool {
        let is_json = if self.context.options.format == InputFormat::Json {
            !self.text().trim().is_empty()
        } else {
            let opens_block = self.in_program && self.text().trim() == "{";
            !opens_block && json::starts_here(&mut self.source)
        };
        if is_json {
            self.json.read_value(&mut self.source, &mut self.context);
        }
        is_json
    }

    fn overlong_line(&mut self) -> bool {
        self.in_overlong_line = self.is_cut();
        if self.in_overlong_line {
            let cause = fault!("this line is longer than the limit of {MAX_LINE_BYTES} bytes");
            self.context.emit(self.source.line_number(), Err(cause));
        }
        self.in_overlong_line
    }

    fn rows_of_genre(&mut self) -> bool {
        self.context.options.variant.as_ref().is_some_and(|variant| variant.genre().is_some())
            && (self.header_of_table() || genres::read_rows(&mut self.source, &mut self.context))
    }

    fn line_of_code(&mut self) -> bool {
        if !self.in_program {
            return false;
        }
        let text = self.text().trim().to_owned();
        if !program::holds_no_row(&text) || brackets::starts_here(&text) || could_be_a_puzzle(&text) {
            return false;
        }
        let number = self.source.line_number();
        if !labelled::read(&mut self.source, &mut self.context) {
            self.source.skip_lines(1);
            self.pass_over(number, &text, Remark::of_code(&text));
        }
        true
    }

    fn cells_or_nothing(&mut self) -> bool {
        let number = self.source.line_number();
        let is_after_line = self.after_line == Some(number);
        match scan_ahead(&mut self.source, 0, &self.context) {
            Some(Scan::Words) => return false,
            Some(Scan::Cells(_)) if self.context.options.format == InputFormat::Xml => {
                self.refuse_all("this is not XML");
            }
            // A year, a count or `9x9`, above something much wider.
            Some(Scan::Cells(row))
                if row.marks.len() <= 4
                    && !is_after_line
                    && next_row(&mut self.source, 1, &self.context).is_some_and(|(next, _)| next.marks.len() >= 9) =>
            {
                let text = self.source.take_line().map(|line| line.text().to_owned()).unwrap_or_default();
                self.pass_over(number, &text, Remark::of_line(&text));
            }
            Some(Scan::Cells(row)) => {
                let is_whole = self.rows.read(row, &mut self.source, &mut self.context);
                self.after_line = is_whole.then_some(number + 1);
            }
            Some(Scan::Decoration) => {
                let comment = self.source.take_line();
                self.stated_size = comment.and_then(|line| triples::stated_size(line.text())).or(self.stated_size);
                self.after_line = is_after_line.then_some(number + 1);
            }
            Some(Scan::Empty) | None => {
                if self.source.take_line().is_some_and(|line| !line.is_begun()) {
                    self.context.ledger.add_blank_line();
                }
            }
        }
        true
    }

    fn array_in_code(&mut self) -> bool {
        let number = self.source.line_number();
        let text = self.text().trim().to_owned();
        if !brackets::starts_here(&text) {
            return false;
        }
        let is_aside = self.in_program || self.context.has_records && !text.starts_with(['B', '[']);
        if !brackets::read(&mut self.source, self.stated_size.take(), is_aside, &mut self.context) {
            self.pass_over(number, &text, Remark::of_code(&text));
        }
        true
    }

    fn header_of_table(&mut self) -> bool {
        self.table = Table::starting_here(&mut self.source);
        self.table.is_some()
    }

    /// The last recogniser: a line that nothing else claims.
    fn words(&mut self) -> bool {
        let number = self.source.line_number();
        let typed = self.text().to_owned();
        let text = typed.trim().to_owned();
        let Self { source, context, .. } = self;
        source.skip_lines(1);
        if is_saved_play(&text) {
            self.skip_saved_play();
            return true;
        }
        if triples::is_misordered_header(&text) && context.options.index_order.is_none() {
            let cause = fault!("triples must come in the order row, column, digit, unless ");
            context.emit(number, Err(cause.naming(Setting::IndexOrder, " says otherwise")));
            while let Some((_, after)) = next_row(source, 0, context).filter(|(row, _)| row.marks.len() == 3) {
                source.skip_lines(after);
            }
            return true;
        }
        let remark = context.in_view_of_names(&typed, Remark::of_line(&typed));
        let is_rule = matches!(remark, Some(Remark::Rule(_)));
        let is_after_line = self.after_line == Some(number) && remark.is_none();
        let mut heads_a_grid = || {
            next_row(source, 0, context)
                .is_some_and(|(row, _)| row.marks.len() != 16 && !is_surely_whole(&row, context))
        };
        let not_a_puzzle = || fault!("{} is not a puzzle; start a comment with #", excerpt(&text));
        if VERDICTS.contains(&&*text) || could_be_a_puzzle(&text) && !is_rule {
            context.emit(number, Err(not_a_puzzle()));
            self.after_line = Some(number + 1);
        } else if is_after_line && !is_printed_beside_puzzles(&text) && !heads_a_grid() {
            context.ledger.add_broken_line(number, not_a_puzzle());
            self.after_line = Some(number + 1);
        } else {
            self.pass_over(number, &text, remark);
        }
        true
    }

    /// Accounts for a line that holds no puzzle.
    fn pass_over(&mut self, number: usize, text: &str, remark: Option<Remark>) {
        if !remark.as_ref().is_some_and(Remark::is_binding) {
            self.title.get_or_insert_with(|| (number, text.into()));
            if matches!(remark, Some(Remark::OnExtraCells(_))) {
                // It may be one of the rules below a grid, and must not part the others from that grid.
            } else if text.is_empty() || self.in_program {
                self.context.ledger.add_blank_line();
            } else if !is_only_fillers(text) {
                self.context.ledger.add_title();
            }
        }
        if let Some(remark) = remark {
            self.context.ledger.add_remark(number, remark);
        }
    }

    /// The sections of a `.sdk` file that follow `[Puzzle]` hold the player's progress.
    fn skip_saved_play(&mut self) {
        let mut rows_left = self.rows.last_grid.as_ref().map_or(0, |cells| cells.len().isqrt());
        while rows_left > 0
            && let Some(text) = self.source.peek(0).map(|line| line.text().trim())
            && !text.starts_with('[')
        {
            rows_left -= usize::from(!text.is_empty());
            if let Some(remark) = Remark::of_code(text) {
                self.context.ledger.add_remark_within(self.source.line_number(), remark);
            }
            self.source.skip_lines(1);
        }
    }

    /// The input has ended.
    fn finish(&mut self) {
        if let Some(error) = self.source.failure.take() {
            self.context.emit(self.source.line_number(), Err(fault!("can't read on: {error}")));
        }
        self.context.ledger.close();
        if let Some((line, title)) =
            self.title.take().filter(|_| !self.context.has_records && !self.context.ledger.has_closed())
        {
            let cause = fault!("there is no puzzle here: {} is not a line of cells", excerpt(&title));
            self.context.ledger.add_broken_line(line, cause);
        }
    }
}

/// So many cells that passing over the line might lose a puzzle.
fn could_be_a_puzzle(text: &str) -> bool {
    let cells = |word: &str| word.bytes().filter(|byte| byte.is_ascii_digit() || *byte == b'.').count();
    let letters = text.bytes().filter(u8::is_ascii_alphabetic).count();
    cells(text) >= 40 && cells(text) >= 3 * letters || text.split(char::is_alphabetic).any(|word| cells(word) >= 70)
}

/// A heading, `Difficulty: Easy`, or a whole sentence.
fn is_printed_beside_puzzles(text: &str) -> bool {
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
        if self.opening.is_none() {
            // With rules of the user's own, the fault may well lie in those.
            let is_plain = self.context.options.variant.is_none() && self.context.options.markings.is_empty();
            let genre = genres::likely_genre(self.text()).filter(|_| is_plain);
            let mut opening = self.read_opening();
            if let (Some(genre), Some(Record { puzzle: Err(cause), .. })) = (genre, opening.front_mut()) {
                *cause = genres::with_advice(cause.clone(), genre);
            }
            self.opening = Some(opening);
        }
        self.opening.as_mut().and_then(VecDeque::pop_front).or_else(|| self.next_record())
    }
}

impl Reader {
    /// Five grids that are all of the input may be one Samurai.
    fn read_opening(&mut self) -> VecDeque<Record> {
        let mut records = VecDeque::new();
        while self.context.options.variant.is_none() && records.len() <= overlapping::GRIDS_OF_A_SAMURAI {
            let is_paused = !records.is_empty() && !self.context.ledger.is_open() && self.source.may_have_to_wait();
            let Some(record) = (!is_paused).then(|| self.next_record()).flatten() else { break };
            let has_company = !records.is_empty() || self.context.ledger.is_open();
            let could_be = has_company
                && record.id.is_none()
                && record.puzzle.as_ref().is_ok_and(overlapping::could_be_a_grid_of_one);
            records.push_back(record);
            if !could_be {
                return records;
            }
        }
        let grids: Vec<_> = records.iter().flat_map(|record| &record.puzzle).collect();
        let is_five = grids.len() == overlapping::GRIDS_OF_A_SAMURAI;
        match is_five.then(|| overlapping::of_five(&grids, &mut self.context)).flatten() {
            Some((puzzle, note)) => {
                [Record { line: records[0].line, puzzle: Ok(puzzle), note: Some(note), id: None, title: None }].into()
            }
            None => records,
        }
    }

    fn next_record(&mut self) -> Option<Record> {
        while !self.context.ledger.has_closed() {
            // Whoever feeds us one puzzle at a time waits for its answer.
            if self.context.ledger.seems_complete() && self.source.may_have_to_wait() {
                self.context.ledger.close();
            } else if !self.advance() {
                self.finish();
                break;
            }
        }
        self.context.next_record()
    }
}
