//! For front ends that put a puzzle together piece by piece.

use std::ops::RangeInclusive;

use crate::Error;
use crate::puzzle::marking::Marking;
use crate::puzzle::symbols::Symbols;
use crate::puzzle::{Grid, Puzzle, Variant};

impl Variant {
    /// Its puzzle without clues, if it has a board of its own, as `samurai` does.
    ///
    /// ```
    /// use bincube::sudoku::Variant;
    ///
    /// let blank = Variant::named("samurai").unwrap().blank().unwrap();
    /// assert_eq!((blank.clues().rows(), blank.clues().digit_range()), (21, 1..=9));
    /// assert!(Variant::classic().blank().is_none());
    /// ```
    pub fn blank(&self) -> Option<Puzzle> {
        let board = self.board()?;
        Puzzle::in_symbols(Grid::empty_on(board), self, Symbols::of_board(board)).ok()
    }
}

impl Grid {
    /// The digits that [`get`](Self::get) may give. They start at 0 or at 1.
    pub fn digit_range(&self) -> RangeInclusive<u8> {
        let board = self.board();
        let (first, last) = board.digits().into_inner();
        board.value(first) as u8..=board.value(last) as u8
    }

    /// The name of each extra cell, filled or not.
    pub fn extra_names(&self) -> Vec<String> {
        self.board().extra_cells().map(|cell| cell.to_string()).collect()
    }
}

impl Puzzle {
    /// How each of its digits is shown, from the lowest on.
    ///
    /// ```
    /// let reader = bincube::sudoku::Reader::new().symbols("WORD")?;
    /// assert_eq!(reader.read_one("W... ..O. .R.. ...D")?.puzzle.digit_symbols(), ["W", "O", "R", "D"]);
    /// # Ok::<(), bincube::Error>(())
    /// ```
    pub fn digit_symbols(&self) -> Vec<String> {
        self.board().digits().map(|digit| self.shown_symbols().spell(digit).into()).collect()
    }

    /// As [`with_rules`](Self::with_rules) for one line, so an error names no line.
    ///
    /// ```
    /// # let puzzle: bincube::sudoku::Puzzle = "................".parse()?;
    /// let cause = puzzle.with_rule("odd").unwrap_err();
    /// assert_eq!(puzzle.with_rules("odd").unwrap_err().to_string(), format!("rule 1: {cause}"));
    /// # Ok::<(), bincube::Error>(())
    /// ```
    pub fn with_rule(&self, line: &str) -> Result<Self, Error> {
        let markings = Marking::read_all_after(&self.rules.definitions, line).map_err(|(_, cause)| cause)?;
        Ok(self.clone().with_markings(&markings)?)
    }
}
