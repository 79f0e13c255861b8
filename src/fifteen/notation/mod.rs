//! Reads boards: one a line, in a table with a header, as a plain or drawn grid, or in brackets.

mod grid;
mod line;
mod scan;
mod sizes;
mod table;
#[cfg(test)]
mod tests;

use std::io::Read;

use super::board::{Board, Shape};
use super::goal::Goal;
use super::tiles::MAX_CELLS;
use crate::fault::{Fault, Setting, fault};
use crate::source::{MAX_LINE_BYTES, Record, Source, decode, excerpt, normalise};
use grid::{Grid, LONGEST_ROW};
use line::{Parts, SEVERAL, json_entry, parts, rows_in};
use scan::{Line, Token, numbers, scan, spelled_out, tiles_in};
pub(crate) use sizes::Sizes;
use table::Columns;

/// Pretty-printed JSON takes a line for each tile, and four for each iteration of a report.
const MOST_JOINED_LINES: usize = 500;

/// A board, with its cost where a dataset gives one.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub board: Board,
    pub cost: Option<u32>,
    /// The text of a `moves` column.
    pub moves: Option<String>,
    /// The goal that a JSON record names.
    pub goal: Option<Goal>,
}

impl From<Board> for Entry {
    fn from(board: Board) -> Self {
        Self { board, cost: None, moves: None, goal: None }
    }
}

impl Entry {
    /// The board, unless its record names another goal.
    pub fn board_for(&self, goal: Goal) -> Result<Board, Fault> {
        let as_board = |goal: Goal| goal.frame(self.board.shape).map(|frame| frame.goal);
        match self.goal {
            Some(stated) if as_board(stated) != as_board(goal) => {
                Err(fault!("this record is for ").naming(Setting::Goal, format!(" {}", stated.as_argument())))
            }
            _ => Ok(self.board),
        }
    }
}

enum Step {
    Skip,
    Header(Shape),
    Read(Result<Entry, Fault>),
}

pub(crate) struct Reader {
    source: Source,
    sizes: Sizes,
    columns: Option<Columns>,
    /// What a line such as `4 4` has said of the next board.
    announced: Option<Shape>,
    /// Words directly after a one-line board are a broken record, not a title.
    after_line: bool,
}

/// Tells a board that is typed in place from a file's name.
pub(crate) fn looks_like_board(text: &str) -> bool {
    let is_digits = text.len() > 3 && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_');
    text.contains('\n') || tiles_in(text).len() >= 3 || is_digits || spelled_out(text, None).is_some()
}

/// The only board of a text, or the line and the cause of what is wrong.
pub(crate) fn only_board(input: impl Read + Send + 'static, sizes: Sizes) -> Result<Board, (usize, Fault)> {
    let mut records = Reader::new(input, sizes);
    let first = records.next().ok_or((1, "there is no board".into()))?;
    let entry = first.puzzle.map_err(|cause| (first.line, cause))?;
    records.next().map_or(Ok(entry.board), |second| Err((second.line, "there is more than one board".into())))
}

impl Reader {
    pub fn new(input: impl Read + Send + 'static, sizes: Sizes) -> Self {
        Self { source: Source::new(decode(input)), sizes, columns: None, announced: None, after_line: false }
    }

    fn line_ahead(&mut self, offset: usize) -> Option<String> {
        Some(normalise(self.source.peek(offset).filter(|line| !line.is_cut())?.text()).into_owned())
    }

    /// Takes the further rows of a square board with one character for each tile.
    fn compact_rows(&mut self, first: &str) -> Option<String> {
        let side = Some(first.trim().len())
            .filter(|side| (3..=5).contains(side) && !first.trim().contains([' ', ',', '\t']))?;
        let rows: Option<Vec<String>> = (0..side - 1).map(|at| self.line_ahead(at)).collect();
        let board = spelled_out(&format!("{first}/{}", rows?.join("/")), None)
            .filter(|board| tiles_in(board).len() == side * side)?;
        self.source.skip_lines(side - 1);
        Some(board)
    }

    /// Takes the lines up to the end of an open bracket, if they hold just one board.
    fn bracketed(&mut self, first: &str) -> Option<String> {
        let depth =
            |text: &str| text.matches(['[', '{', '(']).count() as i64 - text.matches([']', '}', ')']).count() as i64;
        let is_object = first.trim_start().starts_with('{');
        let code = |line: &str| if is_object { line } else { line.split('#').next().unwrap_or_default() }.to_owned();
        let (mut text, mut count) = (code(first), 0);
        let mut open = Some(depth(&text)).filter(|&open| open > 0)?;
        while open > 0 {
            let line =
                code(&self.line_ahead(count).filter(|_| count < MOST_JOINED_LINES && text.len() < MAX_LINE_BYTES)?);
            (open, count) = (open + depth(&line), count + 1);
            text += &format!(" {line}");
        }
        let tiles = parts(&text).tiles;
        let is_list = tiles_in(tiles).len() <= MAX_CELLS
            && line::entry(tiles, Sizes { asked: None, likely: self.sizes.asked.or(self.sizes.likely) }).is_ok();
        let is_column = count > 3
            && !is_object
            && (4..=count.min(MAX_CELLS)).contains(&tiles_in(tiles).len())
            && !tiles.contains(':');
        (is_list || is_column || json_entry(&text, self.sizes).is_some()).then(|| self.source.skip_lines(count))?;
        Some(text)
    }

    /// The shape that a line such as `4 4` announces, if the tiles after it bear that out.
    fn header(&mut self, tokens: &[Token]) -> Option<Result<Shape, Fault>> {
        let [rows, columns] = tokens else { return None };
        let (rows, columns) = (rows.number as usize, columns.number as usize);
        let next =
            (0..2).filter_map(|at| self.line_ahead(at)).map(|text| tiles_in(&text).len()).find(|&count| count > 0)?;
        let fits = next > 3 || [rows, columns, columns.saturating_sub(1)].contains(&next);
        (rows.min(columns) > 1 && fits && self.announced.is_none()).then(|| Shape::new(rows, columns))
    }

    fn step(&mut self, text: &str, sizes: Sizes, after_line: bool) -> Step {
        let scanned = spelled_out(text, sizes.cells()).map_or_else(|| scan(text), |text| scan(&text));
        if (!matches!(scanned, Line::Tokens(_) | Line::Nothing) || text.starts_with(",0,1,"))
            && let Some(columns) = Columns::of_header(text)
        {
            self.columns = Some(columns);
            return Step::Skip;
        }
        Step::Read(match (scanned, &self.columns) {
            // An id such as `#1` is no comment.
            (Line::Nothing, Some(columns)) => {
                return columns.entry(text, sizes).map_or(Step::Skip, |entry| Step::Read(Ok(entry)));
            }
            (Line::Nothing, None) => return Step::Skip,
            (_, Some(columns)) => columns.entry(text, sizes),
            (Line::Tokens(tokens), None) if tokens.len() > 1 || sizes.asked.is_some_and(|shape| shape.columns == 2) => {
                return self.line_or_grid(text, tokens, sizes);
            }
            (Line::Broken(cause), None) => Err(cause.into()),
            (Line::Tokens(side), None) if (2..=5).contains(&side[0].number) => return Step::Skip,
            (Line::Words | Line::Tokens(_), None)
                if after_line && !text.ends_with(':') && !text.contains(['[', '{']) =>
            {
                Err(fault!("{} is not a board; start a comment with #", excerpt(text)))
            }
            (Line::Words | Line::Tokens(_), None) => return Step::Skip,
        })
    }

    fn line_or_grid(&mut self, text: &str, tokens: Vec<Token>, sizes: Sizes) -> Step {
        let on_line = line::entry(text, sizes);
        // A whole board may be the first row of a larger one, but its answer must not wait for more input.
        let may_be_row = tokens.len() <= LONGEST_ROW
            && rows_in(text).is_none()
            && (on_line.is_err() || self.source.has_more_at_hand());
        if may_be_row {
            let grid = Grid::ahead(tokens.clone(), &mut self.source);
            let is_sound = grid.board(Sizes::default()).is_ok() && grid.lines_after_first() > 0;
            // A header such as `4 2` may come again as the last row, and then the rows before it look like a board.
            let mut after =
                |offset| self.line_ahead(grid.lines_after_first() + offset).map_or(Vec::new(), |text| tiles_in(&text));
            let own = numbers(&tokens);
            let comes_again = own == [grid.lines_after_first() as u32 + 1, 2]
                && [&own, &vec![own[1], own[0]]].contains(&&after(0))
                && [&own, &Vec::new()].contains(&&after(1));
            if (!is_sound || comes_again)
                && let Some(shape) = self.header(&tokens)
            {
                return shape.map_or(Step::Skip, Step::Header);
            }
            if is_sound
                || on_line.is_err()
                    && tokens.len() <= sizes.asked.map_or(5, |shape| shape.columns.max(shape.cells() / 2))
            {
                self.source.skip_lines(grid.lines_after_first());
                return Step::Read(grid.board(sizes).map(Entry::from));
            }
        }
        self.after_line = true;
        Step::Read(on_line)
    }
}

impl Iterator for Reader {
    type Item = Record<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        self.announced = None;
        let mut is_goal = false;
        loop {
            let Some(line) = self.source.take_line() else {
                let puzzle = Err(fault!("can't read on: {}", self.source.failure.take()?));
                return Some(Record { line: self.source.line_number(), puzzle, note: None, id: None });
            };
            let record = |puzzle| Record { line: line.number, puzzle, note: None, id: None };
            if line.is_cut() || line.text().contains('\0') {
                self.source.abandon();
                return Some(record(Err(fault!("this is not text with lines of at most {MAX_LINE_BYTES} bytes"))));
            }
            let text = normalise(line.text());
            let text = self.compact_rows(&text).or_else(|| self.bracketed(&text)).unwrap_or_else(|| text.into_owned());
            if text.matches("\"board\":").count() > 1 {
                return Some(record(Err(SEVERAL.into())));
            }
            if let Some(entry) = json_entry(&text, self.sizes) {
                return Some(record(entry));
            }
            let whole = Parts { label: "", tiles: &text, shape: None };
            let Parts { label, tiles, shape } = if self.columns.is_some() { whole } else { parts(&text) };
            let after_line = std::mem::take(&mut self.after_line);
            self.announced = shape.or(self.announced);
            is_goal |= [label, text.trim()]
                .iter()
                .any(|words| words.len() < 16 && words.to_lowercase().contains("goal") && !words.contains(['#', ',']));
            let entry = match self.step(
                tiles,
                Sizes { likely: self.announced.or(self.sizes.likely), ..self.sizes },
                after_line,
            ) {
                Step::Skip => continue,
                Step::Header(shape) => {
                    self.announced = Some(shape);
                    continue;
                }
                Step::Read(entry) => entry,
            };
            // People differ on whether rows or columns come first.
            let entry = entry.and_then(|entry| match (self.announced, entry.board.shape) {
                (Some(said), found)
                    if ![(said.rows, said.columns), (said.columns, said.rows)]
                        .contains(&(found.rows, found.columns)) =>
                {
                    Err(fault!("this board is {found}, but is announced as {said}"))
                }
                (Some(said), _) if self.sizes.asked.is_some() => {
                    self.sizes.of_rows(said.rows, said.columns).and(Ok(entry))
                }
                _ => Ok(entry),
            });
            let note = (entry.is_ok() && is_goal && self.columns.is_none()).then(|| {
                Fault::from("this is solved like any board; to make it the goal, use ").naming(Setting::Goal, "")
            });
            return Some(Record { note, ..record(entry) });
        }
    }
}
