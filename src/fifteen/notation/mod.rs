//! Reads boards: one a line, in a table with a header, or as a plain or drawn grid.

use std::io::Read;

use super::board::{Board, Goal, MAX_CELLS, Shape};
use super::heuristic::{Arithmetic, Manhattan};
use crate::fault::{Fault, Setting, fault};
use crate::source::{MAX_LINE_BYTES, Record, Source, decode, excerpt, normalise};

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

impl Entry {
    /// The board, unless its record names the other goal.
    pub fn board_for(&self, goal: Goal) -> Result<Board, Fault> {
        match self.goal {
            Some(stated) if stated != goal => {
                Err(fault!("this record is for ").naming(Setting::Goal, format!(" {}", stated.name())))
            }
            _ => Ok(self.board),
        }
    }
}

/// A tile or a blank, and the columns of text that it spans.
#[derive(Clone, Copy)]
struct Token {
    number: u32,
    span: [usize; 2],
}

enum Line {
    Nothing,
    Words,
    Tokens(Vec<Token>),
    Broken(String),
}

/// Where a table's header puts the board and the cost.
struct Columns {
    delimiter: char,
    board: Vec<usize>,
    cost: Option<usize>,
    moves: Option<usize>,
}

pub(crate) struct Reader {
    source: Source,
    size: Option<Shape>,
    columns: Option<Columns>,
    /// Words directly after a one-line board are a broken record, not a title.
    after_line: bool,
}

pub(crate) fn looks_like_board(text: &str) -> bool {
    text.contains('\n')
        || text.split([' ', ',', '\t', ';', '/']).filter(|word| word.parse::<i64>().is_ok()).count() >= 3
}

fn number_of(word: &str) -> Option<u32> {
    let word = word.trim_matches([' ', '"', '\'']);
    let is_blank = word.len() <= 2 && word.chars().all(|character| "_.-*xX".contains(character));
    let value =
        word.parse::<f64>().ok().filter(|value| word.starts_with(|c: char| c.is_ascii_digit()) && value.fract() == 0.0);
    if is_blank { Some(0) } else { value.map(|value| value as u32) }
}

fn fields(text: &str, delimiter: char) -> Vec<&str> {
    let mut is_quoted = false;
    let splits = |character: char| {
        is_quoted ^= character == '"';
        character == delimiter && !is_quoted
    };
    text.split(splits).map(|field| field.trim_matches([' ', '"'])).collect()
}

fn scan(text: &str) -> Line {
    let text = text.split('#').next().unwrap_or_default();
    if !text.contains(|character: char| character.is_alphanumeric()) || text.trim().starts_with("```") {
        return Line::Nothing;
    }
    // Between bars, commas or tabs, an empty field is the blank.
    for delimiter in ['|', '\t', ';', ','] {
        let inner = text.trim_matches(' ').strip_prefix('|').and_then(|inner| inner.strip_suffix('|')).unwrap_or(text);
        let numbers: Option<Vec<u32>> = fields(inner, delimiter).into_iter().map(number_of).collect();
        if let Some(mut numbers) = numbers.filter(|numbers| numbers.len() > 1) {
            if inner.trim_end_matches(' ').ends_with(delimiter)
                && (numbers.iter().filter(|&&number| number == 0).count() > 1 || numbers.len() == 5)
            {
                numbers.pop();
            }
            return Line::Tokens(numbers.into_iter().map(|number| Token { number, span: [0, 0] }).collect());
        }
    }
    let is_separator = |character: char| character.is_whitespace() || ",;:|/[](){}\"".contains(character);
    let words: Vec<&str> = text.split(is_separator).filter(|word| !word.is_empty()).collect();
    let token = |word: &&str| {
        let start = word.as_ptr() as usize - text.as_ptr() as usize;
        number_of(word).map(|number| Token { number, span: [start, start + word.len()] })
    };
    let tokens: Vec<Token> = words.iter().filter_map(token).collect();
    let stray = words.iter().position(|word| number_of(word).is_none());
    let is_label = |at: usize| at == 0 && [9, MAX_CELLS].contains(&tokens.len()) && words.len() == tokens.len() + 1;
    let numerals = text.bytes().filter(u8::is_ascii_digit).count();
    let is_run_together = words.len() == 1 && !text.contains(char::is_alphabetic) && (numerals == 3 || numerals >= 9);
    match stray {
        _ if is_run_together => Line::Broken(format!("{} needs spaces or commas between its tiles", excerpt(words[0]))),
        None if tokens.len() == 1 && text.trim().len() >= 4 || tokens.is_empty() => Line::Words,
        None => Line::Tokens(tokens),
        Some(at) if is_label(at) => Line::Tokens(tokens),
        Some(at) if tokens.len() >= 3 && 2 * tokens.len() > words.len() => {
            Line::Broken(format!("{} is not a tile; start a comment with #", excerpt(words[at])))
        }
        Some(_) => Line::Words,
    }
}

impl Columns {
    fn of_header(text: &str) -> Option<Self> {
        let delimiter = ['\t', ';', ','].into_iter().find(|&delimiter| text.contains(delimiter))?;
        let names: Vec<String> = fields(text, delimiter).iter().map(|name| name.to_lowercase()).collect();
        let find = |wanted: &[&str]| names.iter().position(|name| wanted.contains(&name.as_str()));
        let column_of = |cell: u8| names.iter().position(|name| name.parse() == Ok(f64::from(cell)));
        let tiles: Vec<usize> = (0..u8::MAX).map_while(column_of).collect();
        let (cost, moves) = (find(&["cost", "optimal_length", "length"]), find(&["moves"]));
        let board = find(&["board", "tiles", "state"])
            .map(|column| vec![column])
            .or(Some(tiles).filter(|tiles| tiles.len() >= 4 && (cost.or(moves).is_some() || names[0].is_empty())))?;
        Some(Self { delimiter, board, cost, moves })
    }
}

impl Reader {
    pub fn new(input: impl Read + Send + 'static, size: Option<Shape>) -> Self {
        Self { source: Source::new(decode(input)), size, columns: None, after_line: false }
    }

    fn shape_for(&self, count: usize) -> Result<Shape, Fault> {
        match (self.size, count) {
            (Some(shape), _) => Ok(shape),
            (None, 9) => Ok(Shape::EIGHT),
            (None, 16) => Ok(Shape::FIFTEEN),
            (None, 25..=27) => Err(fault!("a 5x5 board is past the limit of {MAX_CELLS} cells")),
            (None, _) => Err(fault!("found {count} tiles, but a board has 9 or 16 with the blank, unless ")
                .naming(Setting::Size, " says otherwise")),
        }
    }

    fn board(&self, numbers: &[u32]) -> Result<Board, Fault> {
        Board::new(self.shape_for(numbers.len())?, numbers)
    }

    /// A whole board, perhaps with an id before it or a cost after it.
    fn entry_on_line(&self, text: &str, numbers: &[u32]) -> Result<Entry, Fault> {
        let plain = |board| Entry { board, cost: None, moves: None, goal: None };
        let cells = self.size.map_or(if numbers.len() < 14 { 9 } else { 16 }, Shape::cells);
        let field_numbers = |field| match scan(field) {
            Line::Tokens(tokens) if tokens.len() == cells => {
                Some(tokens.iter().map(|token| token.number).collect::<Vec<_>>())
            }
            _ => None,
        };
        if let Some(numbers) =
            ['\t', ',', ';'].into_iter().flat_map(|delimiter| fields(text, delimiter)).find_map(field_numbers)
        {
            return self.board(&numbers).map(plain);
        }
        if numbers.len() != cells + 1 {
            return self.board(numbers).map(plain);
        }
        let with_cost = self.board(&numbers[..cells]).map(|board| Entry {
            board,
            cost: Some(numbers[cells]),
            moves: None,
            goal: None,
        });
        match (self.board(&numbers[1..]), with_cost) {
            (Ok(_), Ok(entry)) if could_cost(entry.board, numbers[cells]) => Err(
                "can't tell an id before the board from a cost after it; add a header line, or a colon after the id"
                    .into(),
            ),
            (Ok(board), _) => Ok(plain(board)),
            (Err(_), with_cost) if with_cost.is_ok() || numbers[cells] as usize > cells => with_cost,
            (Err(fault), _) => Err(fault),
        }
    }

    fn entry_in_table(&self, columns: &Columns, text: &str) -> Result<Entry, Fault> {
        let fields = fields(text, columns.delimiter);
        let field = |column: usize| {
            fields.get(column).copied().ok_or_else(|| fault!("this row has {} fields, which is too few", fields.len()))
        };
        let words: Vec<&str> = match columns.board[..] {
            [column] => field(column)?.split([' ', ',', '[', ']']).filter(|word| !word.is_empty()).collect(),
            _ => columns.board.iter().map(|&column| field(column)).collect::<Result<_, _>>()?,
        };
        let numbers: Result<Vec<u32>, Fault> =
            words.iter().map(|word| number_of(word).ok_or_else(|| fault!("{} is not a tile", excerpt(word)))).collect();
        let cost = columns
            .cost
            .and_then(|column| fields.get(column))
            .filter(|cost| cost.starts_with(|c: char| c.is_ascii_digit()));
        let moves = columns.moves.and_then(|column| fields.get(column)).map(|&letters| letters.into());
        Ok(Entry { goal: None, moves, board: self.board(&numbers?)?, cost: cost.and_then(|cost| number_of(cost)) })
    }

    /// Reads the rows that follow `first`.
    fn grid(&mut self, first: Vec<Token>) -> Result<Board, Fault> {
        let mut rows = vec![first];
        let width = |rows: &[Vec<Token>]| rows.iter().map(Vec::len).max().unwrap_or(0);
        let mut skipped = 0;
        while rows.len() < self.size.map_or(width(&rows).max(2), |shape| shape.rows) {
            match self.source.peek(0).filter(|line| !line.is_cut()).map(|line| scan(&normalise(line.text()))) {
                Some(Line::Nothing) if skipped < 3 => skipped += 1,
                Some(Line::Tokens(row)) if row.len() <= self.size.map_or(5, |shape| shape.columns + 1) => {
                    rows.push(row);
                    skipped = 0;
                }
                _ => break,
            }
            self.source.skip_lines(1);
        }
        let shape = match (self.size, rows.len(), width(&rows)) {
            (None, 1, count) => return self.shape_for(count).and(Err("a grid needs more rows".into())),
            (None, count, width) if count == width => self.shape_for(count * width)?,
            (Some(shape), count, _) if count == shape.rows => shape,
            (_, count, width) => {
                return Err(fault!(
                    "found {count} rows of up to {width} tiles, which is no {} board",
                    self.size.map_or("3x3 or 4x4".into(), |shape| shape.to_string())
                ));
            }
        };
        let has_blank = rows.iter().flatten().any(|token| token.number == 0 || token.number as usize == shape.cells());
        let mut numbers = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            numbers.extend(row.iter().map(|token| token.number));
            if row.len() + 1 == shape.columns && !has_blank {
                let full: Vec<&[Token]> =
                    rows.iter().filter(|row| row.len() == shape.columns).map(|row| &row[..]).collect();
                let gap = gap_in(row, &full)
                    .ok_or_else(|| fault!("can't tell where the gap in row {} is; write _ for the blank", index + 1))?;
                numbers.insert(index * shape.columns + gap, 0);
            } else if row.len() != shape.columns {
                return Err(fault!("row {} has {} tiles, but needs {}", index + 1, row.len(), shape.columns));
            }
        }
        Board::new(shape, &numbers)
    }
}

fn could_cost(board: Board, cost: u32) -> bool {
    [Goal::Last, Goal::First]
        .into_iter()
        .any(|goal| u32::from(Manhattan::new(board.shape).of(board.towards_blank_first(goal).tiles)) <= cost)
}

/// The part of a line that holds the tiles: a JSON record's "board", or what follows `id:`.
fn without_label(text: &str) -> &str {
    let in_json = text.split_once("\"board\":").and_then(|(_, rest)| rest.split_once('[')?.1.split('"').next());
    let after_colon = text.split_once(':').filter(|(label, rest)| {
        !label.trim_start().starts_with('#') && label.split_whitespace().count() <= 3 && looks_like_board(rest)
    });
    in_json.or(after_colon.map(|(_, rest)| rest)).unwrap_or(text)
}

/// The column that a row with one tile too few leaves open.
fn gap_in(row: &[Token], full_rows: &[&[Token]]) -> Option<usize> {
    let fits = |gap: &usize| {
        let lines_up = |edge: usize| {
            full_rows.iter().all(|full| {
                row.iter()
                    .enumerate()
                    .all(|(at, token)| token.span[edge] == full[at + usize::from(at >= *gap)].span[edge])
            })
        };
        !full_rows.is_empty() && (lines_up(0) || lines_up(1))
    };
    let mut aligned = (0..=row.len()).filter(fits);
    if let (Some(gap), None) = (aligned.next(), aligned.next()) {
        return Some(gap);
    }
    // In a grid that is not lined up, the gap is the one wide space, or else the row's end.
    let indent = full_rows.iter().map(|full| full[0].span[0]).max()?;
    let is_spaced_evenly =
        full_rows.iter().all(|full| full.windows(2).all(|pair| pair[1].span[0] == pair[0].span[1] + 1));
    let mut wide =
        (0..row.len()).filter(|&at| row[at].span[0] > if at == 0 { indent } else { row[at - 1].span[1] + 1 });
    Some(wide.next().unwrap_or(row.len())).filter(|_| is_spaced_evenly && wide.next().is_none())
}

impl Iterator for Reader {
    type Item = Record<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let Some(line) = self.source.take_line() else {
                let failure = self.source.failure.take()?;
                return Some(Record {
                    line: self.source.line_number(),
                    puzzle: Err(fault!("can't read on: {failure}")),
                    note: None,
                    id: None,
                });
            };
            let record = |puzzle| Some(Record { line: line.number, puzzle, note: None, id: None });
            if line.is_cut() || line.text().contains('\0') {
                self.source.abandon();
                return record(Err(fault!("this is not text with lines of at most {MAX_LINE_BYTES} bytes")));
            }
            let text = normalise(line.text());
            if text.matches("\"board\":").count() > 1 {
                return record(Err("several boards stand on this line; write one a line".into()));
            }
            let goal = [Goal::Last, Goal::First]
                .into_iter()
                .find(|goal| text.contains(&format!("\"goal\":\"{}\"", goal.name())));
            let text = without_label(&text);
            let after_line = std::mem::take(&mut self.after_line);
            let scanned = scan(text);
            if (!matches!(scanned, Line::Tokens(_) | Line::Nothing) || text.starts_with(",0,1,"))
                && let Some(columns) = Columns::of_header(text)
            {
                self.columns = Some(columns);
                continue;
            }
            let longest_row = self.size.map_or(5, |shape| shape.columns.max(shape.cells() / 2));
            return record(match (scanned, &self.columns) {
                (Line::Nothing, _) => continue,
                (_, Some(columns)) => self.entry_in_table(columns, text),
                (Line::Tokens(tokens), None) if tokens.len() > longest_row => {
                    self.after_line = true;
                    self.entry_on_line(text, &tokens.iter().map(|token| token.number).collect::<Vec<_>>())
                        .map(|entry| Entry { goal, ..entry })
                }
                (Line::Tokens(tokens), None)
                    if tokens.len() > 1 || self.size.is_some_and(|shape| shape.columns == 2) =>
                {
                    self.grid(tokens).map(|board| Entry { board, cost: None, moves: None, goal: None })
                }
                (Line::Broken(cause), None) => Err(cause.into()),
                (Line::Words | Line::Tokens(_), None) if after_line && !text.ends_with(':') => {
                    Err(fault!("{} is not a board; start a comment with #", excerpt(text)))
                }
                (Line::Words | Line::Tokens(_), None) => continue,
            });
        }
    }
}
