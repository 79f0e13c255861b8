//! Accounts for every line: says which puzzle each rule, map and stray line belongs to.
//!
//! ```text
//! grid
//! rule        directly below a puzzle: it is that puzzle's
//!
//! rule        loose: it is the last puzzle's if no other follows, and otherwise it stops both
//!
//! rule        directly above a puzzle: it stops that one
//! grid
//! ```
//!
//! So a puzzle stays open until the next one starts.

use std::collections::VecDeque;
use std::mem::take;

use super::carried::Carried;
use super::mark::Mark;
use super::remark::Remark;
use crate::puzzle::Puzzle;
use crate::text::fault::{Fault, fault};

/// Past these, lines are reported at once, so that memory stays bounded.
const MOST_REMARKS: usize = 25_000;
const MOST_BROKEN_LINES: usize = 64;
pub(crate) const LONE_MAP: &str = "this looks like a map of regions or cages, but fits no grid beside it; put it directly below the rows of a grid of its size";

/// The clues, the regions or the cages of a puzzle. The others may follow.
#[derive(Debug, Default)]
pub(crate) struct Parts {
    pub size: usize,
    pub clues: Option<Vec<Mark>>,
    pub carried: Carried,
    /// All of it stands on one line, as the puzzles of a batch do.
    pub is_one_line: bool,
}

#[derive(Debug)]
pub(crate) enum Body {
    Whole(Result<Puzzle, Fault>),
    Parts(Parts),
}

#[derive(Debug)]
pub(crate) struct Entry {
    pub line: usize,
    pub body: Body,
    pub note: Option<Fault>,
    pub id: Option<String>,
    pub title: Option<String>,
    /// Each with its line.
    pub remarks: Vec<(usize, Remark)>,
    /// Remarks that may be another puzzle's, so that not even a rule among them is obeyed.
    pub misplaced: Vec<(usize, Remark)>,
}

#[derive(Default)]
pub(crate) struct Ledger {
    closed: VecDeque<Entry>,
    open: Option<Entry>,
    /// Errors for lines of words that came after the open puzzle.
    broken_lines: Vec<Entry>,
    loose: Vec<(usize, Remark)>,
    /// A blank line or a title has come since the open puzzle.
    is_apart: bool,
    /// No blank line has come since the last loose remark.
    loose_touches_next: bool,
}

impl Entry {
    pub fn new(line: usize, body: Body) -> Self {
        Self { line, body, note: None, id: None, title: None, remarks: Vec::new(), misplaced: Vec::new() }
    }
}

impl Parts {
    fn has_cages(&self) -> bool {
        !self.carried.markings.is_empty()
    }

    pub fn is_only_a_map(&self) -> bool {
        self.clues.is_none() && !self.has_cages()
    }

    /// A killer on one line is a puzzle of a batch, unless it stands directly below the rows of a grid.
    fn takes(&self, next: &Self, is_apart: bool) -> bool {
        let is_twice = self.clues.is_some() && next.clues.is_some()
            || self.carried.regions.is_some() && next.carried.regions.is_some()
            || self.has_cages() && next.has_cages();
        let is_batch = next.has_cages() && next.is_one_line && (self.is_one_line || is_apart)
            || self.has_cages() && next.clues.is_some() && (self.is_one_line || next.is_one_line);
        self.size == next.size && !is_twice && !is_batch
    }

    fn add(&mut self, next: Self) {
        self.clues = self.clues.take().or(next.clues);
        self.carried.regions = self.carried.regions.take().or(next.carried.regions);
        self.carried.variant = self.carried.variant.take().or(next.carried.variant);
        self.carried.markings.extend(next.carried.markings);
    }
}

impl Ledger {
    pub fn add(&mut self, mut entry: Entry) {
        if let Body::Parts(next) = &mut entry.body
            && self.would_join(next)
            && let Some(Entry { body: Body::Parts(parts), note, remarks, .. }) = &mut self.open
        {
            let added = if next.clues.is_some() {
                "clues"
            } else if next.has_cages() {
                "cages"
            } else {
                "regions"
            };
            *note = Some(fault!("what starts on line {} is read as the {added} of this puzzle", entry.line));
            parts.add(take(next));
            remarks.append(&mut self.loose);
            self.is_apart = false;
            return;
        }
        if let Some(Entry { body: Body::Parts(parts), line, .. }) = self.open.as_ref()
            && parts.is_only_a_map()
        {
            let line = *line;
            self.open = None;
            self.loose.insert(0, (line, Remark::Stray(LONE_MAP.into())));
        }
        if let Some(open) = self.open.as_mut().filter(|_| !self.loose_touches_next) {
            open.misplaced.extend(self.loose.iter().cloned());
        }
        entry.misplaced = take(&mut self.loose);
        self.close_open();
        // Where headings stand above their grids, the next one is not this grid's.
        self.is_apart = !entry.misplaced.iter().all(|(_, remark)| !remark.is_binding());
        self.open = Some(entry);
    }

    pub fn would_join(&self, next: &Parts) -> bool {
        matches!(&self.open, Some(Entry { body: Body::Parts(parts), .. }) if parts.takes(next, self.is_apart))
    }

    /// The open puzzle, if it came with clues of its own.
    pub fn size_of_open_grid(&self) -> Option<usize> {
        match &self.open.as_ref()?.body {
            Body::Whole(puzzle) => puzzle.as_ref().ok().map(|puzzle| puzzle.board().rows()),
            Body::Parts(parts) => parts.clues.as_ref().map(|_| parts.size),
        }
    }

    pub fn open_lacks_regions(&self) -> bool {
        match self.open.as_ref().map(|open| &open.body) {
            Some(Body::Whole(puzzle)) => puzzle.is_ok(),
            Some(Body::Parts(parts)) => parts.carried.regions.is_none(),
            None => false,
        }
    }

    /// For a line of its own.
    pub fn add_remark(&mut self, line: usize, remark: Remark) {
        if self.open.is_some() && !self.is_apart && !matches!(remark, Remark::Mention(_)) {
            return self.add_remark_within(line, remark);
        }
        if self.loose.len() >= MOST_REMARKS {
            self.close();
        }
        self.loose.push((line, remark));
        self.loose_touches_next = true;
    }

    /// For what stands among the cells of the puzzle that was just added.
    pub fn add_remark_within(&mut self, line: usize, remark: Remark) {
        let Some(open) = &mut self.open else { return self.add_remark(line, remark) };
        if open.remarks.len() >= MOST_REMARKS {
            open.body = Body::Whole(Err(fault!("more than {MOST_REMARKS} rules follow this puzzle")));
            open.remarks.clear();
        }
        open.remarks.push((line, remark));
    }

    /// An error that leaves the open puzzle open, since its rules may still follow.
    pub fn add_broken_line(&mut self, line: usize, cause: Fault) {
        self.broken_lines.push(Entry::new(line, Body::Whole(Err(cause))));
        if self.open.is_none() || self.broken_lines.len() >= MOST_BROKEN_LINES {
            self.close_open();
        }
    }

    pub fn add_note(&mut self, note: Fault) {
        if let Some(open) = &mut self.open {
            open.note = Some(note);
        }
    }

    pub fn add_blank_line(&mut self) {
        self.is_apart = true;
        self.loose_touches_next = false;
    }

    pub fn add_title(&mut self) {
        self.is_apart = true;
    }

    /// Whether nothing hints that more of the open puzzle is on its way.
    pub fn seems_complete(&self) -> bool {
        let Some(open) = self.open.as_ref().filter(|_| self.loose.is_empty()) else { return false };
        match &open.body {
            Body::Whole(_) => self.is_apart || open.remarks.is_empty(),
            Body::Parts(parts) => self.is_apart || parts.is_one_line && open.remarks.is_empty(),
        }
    }

    /// No more is to come, or none that can be waited for.
    pub fn close(&mut self) {
        let mut loose = take(&mut self.loose).into_iter();
        if let Some(open) = &mut self.open {
            open.remarks.extend(loose);
        } else if let Some((line, remark)) = loose.find(|(_, remark)| remark.is_binding()) {
            self.open = Some(Entry::new(line, Body::Whole(Err(remark.into_fault()))));
        }
        self.close_open();
    }

    fn close_open(&mut self) {
        self.closed.extend(self.open.take());
        self.closed.extend(self.broken_lines.drain(..));
    }

    pub fn has_closed(&self) -> bool {
        !self.closed.is_empty()
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn take_closed(&mut self) -> Option<Entry> {
        self.closed.pop_front()
    }
}
