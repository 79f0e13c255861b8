//! A puzzle that is wholly text. It starts with its board, and no rule is implied.
//!
//! ```text
//! board 2x3 digits 0..1
//! holes r1c1
//! #.1                       the rows may be left out
//! ...
//! r2c2 = 1                  a clue
//! sum 2 r2c1..r2c3
//! ```

use super::canvas::{self, HOLE};
use crate::formats::scan::alphabet::decode_on;
use crate::formats::scan::context::Context;
use crate::formats::scan::mark::Mark;
use crate::formats::scan::row::{Scan, scan};
use crate::formats::scan::rule_line::{self, OwnNames};
use crate::puzzle::board::Board;
use crate::puzzle::definition::{Definition, listed};
use crate::puzzle::grid::{Cell, EMPTY, Grid};
use crate::puzzle::marking::Marking;
use crate::puzzle::rule::Refusal;
use crate::puzzle::symbols::Symbols;
use crate::puzzle::{Puzzle, Variant};
use crate::text::fault::{Fault, Setting, fault};
use crate::text::source::{Source, normalise};
use crate::text::token::without_comment;

const MOST_LINES: usize = 100_000;

/// What follows a keyword at the start of a line.
fn after(keyword: &str, text: &str) -> Option<String> {
    let text = normalise(without_comment(text));
    let (first, rest) = text.trim().split_once([' ', '\t'])?;
    first.trim_end_matches(':').eq_ignore_ascii_case(keyword).then(|| rest.trim().to_owned())
}

pub(crate) fn starts_here(text: &str) -> bool {
    text.trim_start().starts_with(['b', 'B'])
        && after("board", text)
            .is_some_and(|rest| rest.starts_with(|sign: char| sign.is_ascii_digit()) && rest.contains(['x', 'X', '×']))
}

/// `Board 9x9` is also the title of many a Sudoku.
fn is_title(measures: &str, source: &mut Source, context: &Context) -> bool {
    let below = (1..4).find_map(|offset| {
        Some(scan(source.peek(offset)?.text(), &context.options))
            .filter(|scan| matches!(scan, Scan::Words | Scan::Cells(_)))
    });
    let is_square = Board::parse(measures).map_or(true, |board| board.is_square());
    !measures.to_lowercase().contains("digits") && is_square && matches!(below, Some(Scan::Cells(_)))
}

struct Text {
    board: Board,
    rows: Option<Vec<Mark>>,
    /// Each with the offset of its line.
    markings: Vec<(usize, Marking)>,
    /// The offset of the line after it.
    end: usize,
}

impl Text {
    /// Takes lines up to the next board, or to other text that stands apart.
    fn take_lines(&mut self, source: &mut Source, mut earlier: Vec<Marking>) -> Result<(), canvas::Misfit> {
        let mut offset = self.end;
        let mut is_apart = false;
        let mut own_names = OwnNames::of(&earlier);
        while let Some(text) = source.peek(offset).map(|line| line.text().to_owned()).filter(|text| !starts_here(text))
        {
            if offset > MOST_LINES {
                return Err((offset, fault!("a puzzle may have at most {MOST_LINES} lines")));
            }
            let is_comment = without_comment(&text).trim().is_empty();
            let rule = rule_line::read(&text, &earlier);
            if let Some(list) = after("holes", &text).or(after("hole", &text)) {
                self.add_holes(&list).map_err(|cause| (offset, cause))?;
            } else if let Ok(marking) = rule {
                own_names.learn(&marking);
                earlier.extend(marking.definition().map(|_| marking.clone()));
                self.markings.push((offset, marking));
            } else if is_comment && !self.starts_rows(&text) {
                is_apart |= text.trim().is_empty();
                offset += 1;
                continue;
            } else if self.rows.is_none() && (self.starts_rows(&text) || !text.contains(char::is_alphabetic)) {
                let canvas = canvas::read(source, offset, &self.board)?;
                self.rows = Some(canvas.marks);
                offset = canvas.end - 1;
            } else if is_apart && rule_line::defined_name(&text).is_none() && !own_names.are_used_in(&text) {
                break;
            } else if canvas::marks_in(&text, &self.board).is_empty() {
                // The frame below a drawn board.
            } else if let Err(cause) = rule {
                return Err((offset, cause));
            }
            offset += 1;
            self.end = offset;
            is_apart = false;
        }
        Ok(())
    }

    fn starts_rows(&self, text: &str) -> bool {
        let marks = canvas::marks_in(text, &self.board);
        let symbols = Symbols::of_board(&self.board);
        let is_cell = |mark: &Mark| match *mark {
            Mark::Symbol(symbol) => *mark == HOLE || symbols.digit_of(symbol).is_some() || symbol == '0',
            other => other != Mark::Unreadable,
        };
        let lengths = [self.board.columns(), self.board.rows() * self.board.columns()];
        self.rows.is_none() && lengths.contains(&marks.len()) && marks.iter().all(is_cell)
    }

    fn add_holes(&mut self, list: &str) -> Result<(), Fault> {
        let holes = listed(&list.to_lowercase().replace("...", ".."), &self.board)?;
        self.board = self.board.keeping(|cell| !holes.contains(&cell))?;
        Ok(())
    }

    fn puzzle(mut self, context: &mut Context) -> Result<Puzzle, canvas::Misfit> {
        let whole = |cause: Fault| (0, cause);
        if let Some(rows) = &self.rows {
            self.board = self.board.keeping(|cell| rows[cell.index(self.board.columns())] != HOLE).map_err(whole)?;
        }
        let holes: Vec<Cell> = self.board.places().filter(|&place| !self.board.has(place)).collect();
        let variant = Variant::new(Definition::of_board(&self.board.measures(), &holes))
            .map_err(|error| whole(fault!("{error}")))?;
        if context.options.variant.as_ref().is_some_and(|chosen| !chosen.has_regions_of(&variant)) {
            return Err(whole(fault!("this puzzle states its own board; leave out ").naming(Setting::Variant, "")));
        }
        let symbols = context.symbols_on(&self.board).map_err(whole)?;
        let mut clues = match &self.rows {
            Some(rows) => decode_on(&self.board, rows, &symbols).map_err(whole)?,
            None => Grid::empty_on(&self.board),
        };
        let extras = self
            .markings
            .iter()
            .map(|(_, marking)| marking)
            .chain(&context.options.markings)
            .filter_map(Marking::extra_cell);
        let board = self.board.with_extras(extras.collect()).map_err(whole)?;
        let mut markings = Vec::new();
        for (offset, marking) in &self.markings {
            marking.check_fit(&board).map_err(|cause| (*offset, Refusal::naming(marking, cause).cause))?;
            let clue = marking.equation.as_ref().and_then(|equation| equation.as_clue());
            match clue.and_then(|(cell, value)| Some((cell, board.digit_in(cell, value)?))) {
                Some((cell, digit)) if clues[cell] == EMPTY => clues[cell] = digit,
                _ => markings.push(marking.clone()),
            }
        }
        markings.extend_from_slice(&context.options.markings);
        let puzzle = Puzzle::in_symbols(clues, &variant, symbols).map_err(|error| whole(fault!("{error}")))?;
        let located = |refusal: Refusal| (refusal.place_among(&self.markings).unwrap_or(0), refusal.cause);
        puzzle.with_markings_or_refusal(&markings).map_err(located)
    }
}

pub(crate) fn read(source: &mut Source, context: &mut Context) -> bool {
    let line = source.line_number();
    let measures =
        source.peek(0).map(|line| line.text()).filter(|text| starts_here(text)).and_then(|text| after("board", text));
    let Some(measures) = measures.filter(|measures| !is_title(measures, source, context)) else { return false };
    let mut end = 1;
    let puzzle = Board::parse(&measures).map_err(|cause| (0, cause)).and_then(|board| {
        let mut text = Text { board, rows: None, markings: Vec::new(), end };
        text.take_lines(source, context.options.given_lines())?;
        end = text.end;
        text.puzzle(context)
    });
    source.skip_lines(end);
    match puzzle {
        Ok(puzzle) => context.emit(line, Ok(puzzle)),
        Err((offset, cause)) => {
            context.emit(line + offset, Err(cause));
            while source.peek(0).is_some_and(|line| !starts_here(line.text())) {
                source.skip_rest_of_line();
            }
        }
    }
    true
}

/// For a puzzle whose variant is a bare board.
pub(crate) fn write(puzzle: &Puzzle) -> String {
    let board = puzzle.board();
    let mut text = format!("board {}\n", board.measures());
    let holes: Vec<String> = board.places().filter(|&place| !board.has(place)).map(|hole| hole.to_string()).collect();
    if !holes.is_empty() {
        text += &format!("holes {}\n", holes.join(" "));
    }
    let symbols = Symbols::of_board(board);
    for row in board.places().collect::<Vec<_>>().chunks(board.columns()) {
        let spell = |&place: &Cell| if board.has(place) { symbols.spell(puzzle.clues[place]) } else { "#".into() };
        text += &(row.iter().map(spell).collect::<Vec<_>>().join(" ") + "\n");
    }
    puzzle.rules.markings().fold(text, |text, marking| format!("{text}{marking}\n"))
}
