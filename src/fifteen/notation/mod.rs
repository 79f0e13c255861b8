//! Reads boards: one a line, in a table with a header, as a plain or drawn grid, or in brackets.
//!
//! Every line is accounted for: one that nothing claims, and that could matter, stops its board.

mod grid;
mod line;
#[cfg(feature = "cli")]
mod pairs;
mod pieces;
mod record;
mod remark;
mod scan;
mod sizes;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::io::Read;

use super::board::Board;
use super::goal::Goal;
use crate::text::fault::{Fault, Setting, fault};
use crate::text::source::Record;
use pieces::{Piece, Pieces};
use remark::Remark;
use scan::{spelled_out, tiles_in};
pub(crate) use sizes::Sizes;

/// A remark further below a board than this is not its own.
const MOST_LINES_BETWEEN: usize = 100;

/// A board, with its cost where a dataset gives one.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub board: Board,
    pub cost: Option<u32>,
    /// The text of a `moves` column.
    pub moves: Option<String>,
    /// The goal that the input gives it.
    pub goal: Option<Goal>,
}

impl From<Board> for Entry {
    fn from(board: Board) -> Self {
        Self { board, cost: None, moves: None, goal: None }
    }
}

impl Entry {
    /// The board, unless its record names another goal.
    #[cfg(feature = "cli")]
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

/// A board or a fault, with how it was written.
struct Found {
    line: usize,
    entry: Result<Entry, Fault>,
    /// How many numbers it has, even if they are no board.
    tiles: usize,
    is_called_goal: bool,
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    is_record_with_goal: bool,
    /// It is a grid, or something stands between it and the board before.
    stands_apart: bool,
}

impl Found {
    fn new(line: usize, entry: Result<Entry, Fault>, tiles: usize) -> Self {
        Self { line, entry, tiles, is_called_goal: false, is_record_with_goal: false, stands_apart: false }
    }

    fn into_record(self, note: Option<Fault>) -> Record<Entry> {
        Record { line: self.line, puzzle: self.entry, note, id: None, title: None }
    }

    fn heed(&mut self, line: usize, remark: Remark) {
        let Ok(entry) = &mut self.entry else { return };
        let cause = match (remark, entry.goal) {
            (Remark::Stray(cause), _) => cause,
            (Remark::Goal(goal), Some(other)) if goal != other => fault!("the goal is both {other} and {goal}"),
            (Remark::Goal(goal), _) => {
                entry.goal = Some(goal);
                return;
            }
            _ => return,
        };
        self.line = line;
        self.entry = Err(cause);
    }
}

/// Gives each board the remarks that belong to it.
pub(crate) struct Reader {
    pieces: Pieces,
    /// What was read in looking for the end of the board before.
    ahead: VecDeque<Piece>,
    has_begun: bool,
    /// A goal above the first board holds for all, until the next such line.
    heading: Option<Goal>,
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
        Self { pieces: Pieces::new(input, sizes), ahead: VecDeque::new(), has_begun: false, heading: None }
    }

    fn next_board(&mut self) -> Option<Found> {
        let mut above = Vec::new();
        let mut is_called_goal = false;
        let mut stands_apart = false;
        let mut found = loop {
            match self.ahead.pop_front().or_else(|| self.pieces.next()) {
                Some(Piece::Board(found)) => break found,
                Some(Piece::Remark(_, Remark::GoalFollows)) => is_called_goal = true,
                Some(Piece::Remark(_, Remark::Goal(goal))) if !self.has_begun || self.heading.is_some() => {
                    self.heading = Some(goal)
                }
                Some(Piece::Remark(line, remark)) if remark.concerns_board() && above.len() < MOST_LINES_BETWEEN => {
                    above.push((line, remark))
                }
                Some(_) => {}
                None => return above.pop().map(|(line, remark)| Found::new(line, Err(remark.without_board()), 0)),
            }
            stands_apart = true;
        };
        self.has_begun = true;
        found.is_called_goal |= is_called_goal;
        found.stands_apart |= stands_apart;
        let heading = self.heading.map(|goal| (found.line, Remark::Goal(goal)));
        for (line, remark) in heading.into_iter().chain(above).chain(self.remarks_below()) {
            found.heed(line, remark);
        }
        Some(found)
    }

    /// Those directly below a board, and those that no other board follows. An answer waits for
    /// more input only where a remark's board is in doubt.
    fn remarks_below(&mut self) -> Vec<(usize, Remark)> {
        let mut own = Vec::new();
        let mut is_in_doubt = false;
        while (is_in_doubt || self.pieces.has_more_at_hand()) && self.ahead.len() < MOST_LINES_BETWEEN {
            let Some(piece) = self.pieces.next() else {
                let remark = |piece| if let Piece::Remark(line, remark) = piece { Some((line, remark)) } else { None };
                own.extend(self.ahead.drain(..).filter_map(remark));
                break;
            };
            match piece {
                Piece::Board(_) => {
                    self.ahead.push_back(piece);
                    break;
                }
                Piece::Remark(line, remark) if remark.concerns_board() => {
                    let is_heading = self.heading.is_some() && matches!(remark, Remark::Goal(_));
                    if self.ahead.is_empty() && !is_heading && own.len() < MOST_LINES_BETWEEN {
                        own.push((line, remark));
                    } else {
                        is_in_doubt = true;
                        self.ahead.push_back(Piece::Remark(line, remark));
                    }
                }
                _ => self.ahead.push_back(piece),
            }
        }
        own
    }

    /// As far as can be told without waiting.
    #[cfg(feature = "cli")]
    fn is_at_end(&self) -> bool {
        !self.ahead.iter().any(|piece| matches!(piece, Piece::Board(_)))
    }
}

impl Iterator for Reader {
    type Item = Record<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        let found = self.next_board()?;
        let note = (found.entry.is_ok() && found.is_called_goal)
            .then(|| Fault::from("this is solved like any board; to make it the goal, use ").naming(Setting::Goal, ""));
        Some(found.into_record(note))
    }
}
