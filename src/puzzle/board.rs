//! The board: which cells there are, and which digits they hold.
//!
//! ```text
//! board 3x4 digits 0..1      # 1 2 3      Cells are numbered in reading order, without the holes.
//! holes r1c1                 4 5 6 7      Extra cells come last.
//! cell y in 2..3             8 9 10 11  y
//! ```
//!
//! Inside the program a [`Digit`] always counts from 1, so that 0 can be an empty cell. Its *value* is the number
//! that rules and names speak of. The two differ only where the digits start at 0, and in an extra cell.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::grid::{Cell, Digit, MAX_SIZE, Placement, digits};
use super::primitive::Digits;
use crate::text::fault::{Fault, fault};
use crate::text::source::excerpt;

/// Steps down and across, to a cell's neighbours. The first two reach each pair once. Seeds depend on their order.
pub(crate) const SIDES: [[isize; 2]; 4] = [[0, 1], [1, 0], [0, -1], [-1, 0]];

/// Digits from 0 are spelled `0` to `9` and then `A` to `Z`.
const MOST_DIGITS_FROM_ZERO: usize = 36;
const MOST_EXTRA_CELLS: usize = 1000;
const HOLE: u16 = u16::MAX;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    rows: u8,
    columns: u8,
    digit_count: u8,
    lowest: u8,
    /// Most boards have none, and are then free to copy.
    shape: Option<Arc<Shape>>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
struct Shape {
    /// For each place of the rectangle, its cell's number or [`HOLE`].
    numbers: Vec<u16>,
    /// By number.
    cells: Vec<Cell>,
    /// Each extra cell with the value of its first digit, in order.
    extras: Vec<(Cell, i64)>,
}

impl Board {
    /// The plain board of a Sudoku or a Latin square.
    pub fn square(size: usize) -> Self {
        Self { rows: size as u8, columns: size as u8, digit_count: size as u8, lowest: 1, shape: None }
    }

    pub fn new(rows: usize, columns: usize, values: RangeInclusive<usize>) -> Result<Self, Fault> {
        let lowest = *values.start();
        let digit_count = values.end().saturating_add(1).saturating_sub(lowest);
        if ![rows, columns].iter().all(|side| (1..=MAX_SIZE).contains(side)) {
            return Err(fault!("a {rows}×{columns} board is past the limit: each side is from 1 to {MAX_SIZE}"));
        }
        let most = if lowest == 0 { MOST_DIGITS_FROM_ZERO } else { MAX_SIZE };
        if lowest > 1 {
            return Err("a board's digits start at 0 or at 1; narrow a cell with a rule such as `r1c1 in 2,3`".into());
        } else if !(2..=most).contains(&digit_count) {
            return Err(fault!("a board whose digits start at {lowest} has from 2 to the limit of {most} of them"));
        }
        let [rows, columns, digit_count, lowest] = [rows, columns, digit_count, lowest].map(|number| number as u8);
        Ok(Self { rows, columns, digit_count, lowest, shape: None })
    }

    /// Reads `4x6 digits 0..1`. Without `digits` they run from 1 to the longer side.
    pub fn parse(text: &str) -> Result<Self, Fault> {
        let lower = text.to_lowercase().replace('×', "x").replace("...", "..");
        let (sides, range) = lower.split_once("digits").map_or((&*lower, None), |(sides, range)| (sides, Some(range)));
        let pair = |text: &str, between: &str| {
            let is_number =
                |part: &str| !part.trim().is_empty() && part.trim().bytes().all(|byte| byte.is_ascii_digit());
            let (first, second) = text.split_once(between).filter(|(a, b)| is_number(a) && is_number(b))?;
            Some([first, second].map(|number| number.trim().parse().unwrap_or(usize::MAX)))
        };
        let usage = || fault!("{} is no board; write one as `board 4x6 digits 0..1`", excerpt(text.trim()));
        let [rows, columns] = pair(sides, "x").ok_or_else(usage)?;
        let [lowest, highest] = match range {
            Some(range) => pair(range, "..").or_else(|| pair(range, "-")).ok_or_else(usage)?,
            None => [1, rows.max(columns)],
        };
        Self::new(rows, columns, lowest..=highest)
    }

    fn reshaped(&self, is_cell: impl Fn(Cell) -> bool, extras: Vec<(Cell, i64)>) -> Self {
        let mut cells = Vec::new();
        let mut numbers = Vec::new();
        for place in self.places() {
            numbers.push(if is_cell(place) { cells.len() as u16 } else { HOLE });
            cells.extend(is_cell(place).then_some(place));
        }
        let is_plain = cells.len() == numbers.len() && extras.is_empty();
        cells.extend(extras.iter().map(|&(cell, _)| cell));
        Self { shape: (!is_plain).then(|| Arc::new(Shape { numbers, cells, extras })), ..*self }
    }

    /// With holes in all places but these.
    pub fn keeping(&self, is_kept: impl Fn(Cell) -> bool) -> Result<Self, Fault> {
        let board = self.reshaped(|cell| self.has(cell) && is_kept(cell), self.extras().into());
        if board.cell_count() == 0 { Err("the holes leave no cell".into()) } else { Ok(board) }
    }

    /// With these extra cells and no others, each with its lowest value.
    pub fn with_extras(&self, mut extras: Vec<(Cell, i64)>) -> Result<Self, Fault> {
        if extras == self.extras() {
            return Ok(self.clone());
        }
        extras.sort_unstable();
        if let Some(pair) = extras.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(fault!("the extra cell {} is declared twice", pair[0].0));
        } else if extras.len() > MOST_EXTRA_CELLS {
            return Err(fault!("a puzzle may have at most {MOST_EXTRA_CELLS} extra cells"));
        }
        Ok(self.reshaped(|cell| self.has(cell), extras))
    }

    fn extras(&self) -> &[(Cell, i64)] {
        self.shape.as_ref().map_or(&[], |shape| &shape.extras)
    }

    pub fn extra_cells(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.extras().iter().map(|&(cell, _)| cell)
    }

    pub fn rows(&self) -> usize {
        self.rows.into()
    }

    pub fn columns(&self) -> usize {
        self.columns.into()
    }

    pub fn digit_count(&self) -> usize {
        self.digit_count.into()
    }

    pub fn starts_at_zero(&self) -> bool {
        self.lowest == 0
    }

    /// The extra cells too.
    pub fn cell_count(&self) -> usize {
        self.shape.as_ref().map_or(self.rows() * self.columns(), |shape| shape.cells.len())
    }

    pub fn has_holes(&self) -> bool {
        self.cell_count() - self.extras().len() < self.rows() * self.columns()
    }

    /// Whether it has N×N cells and the digits 1 to N, whatever its extra cells.
    pub fn is_square(&self) -> bool {
        self.rows == self.columns && self.rows == self.digit_count && self.lowest == 1 && !self.has_holes()
    }

    /// Whether it is a [`Board::square`].
    pub fn is_plain(&self) -> bool {
        self.shape.is_none() && self.is_square()
    }

    /// For what knows only plain boards: N, or a refusal in the name of `what`.
    pub fn plain_size(&self, what: &str) -> Result<usize, Fault> {
        if self.is_plain() {
            return Ok(self.rows());
        }
        Err(fault!("{what} needs a square grid with the digits 1 to N and no other cells, but this is a {self}"))
    }

    /// All of the rectangle in reading order, holes too.
    pub fn places(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        let columns = self.columns();
        (0..self.rows()).flat_map(move |row| (0..columns).map(move |column| Cell::new(row, column)))
    }

    /// By number.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        let listed = self.shape.as_ref().map_or(&[][..], |shape| &shape.cells);
        let rows = if self.shape.is_some() { 0 } else { self.rows() };
        let columns = self.columns();
        let plain = (0..rows).flat_map(move |row| (0..columns).map(move |column| Cell::new(row, column)));
        plain.chain(listed.iter().copied())
    }

    /// Those that are not extra.
    pub fn drawn_cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.cells().filter(|cell| !cell.is_extra())
    }

    /// The cube, in the order of its variables.
    pub fn placements(&self) -> impl Iterator<Item = Placement> + Clone {
        let digits = self.digits();
        self.cells().flat_map(move |cell| digits.clone().map(move |digit| (cell, digit)))
    }

    pub fn has(&self, cell: Cell) -> bool {
        if cell.is_extra() {
            return self.extra(cell).is_some();
        }
        let is_no_hole = |shape: &Arc<Shape>| shape.numbers[cell.index(self.columns())] != HOLE;
        cell.row() < self.rows() && cell.column() < self.columns() && self.shape.as_ref().is_none_or(is_no_hole)
    }

    fn extra(&self, cell: Cell) -> Option<usize> {
        self.extras().binary_search_by_key(&cell, |&(own, _)| own).ok()
    }

    /// The number of one of its cells.
    #[inline]
    pub fn index(&self, cell: Cell) -> usize {
        match &self.shape {
            None => cell.index(self.columns()),
            Some(shape) => match cell.is_extra().then(|| self.extra(cell)).flatten() {
                Some(place) => shape.cells.len() - shape.extras.len() + place,
                None => shape.numbers[cell.index(self.columns())].into(),
            },
        }
    }

    /// The number of x(cell, digit) among the cube's variables.
    #[inline]
    pub fn cube_index(&self, (cell, digit): Placement) -> usize {
        self.index(cell) * self.digit_count() + usize::from(digit) - 1
    }

    /// The cell so many steps down and across, if the board has it.
    pub fn moved(&self, cell: Cell, step: [isize; 2]) -> Option<Cell> {
        cell.moved(step, MAX_SIZE).filter(|&other| self.has(other))
    }

    pub fn digits(&self) -> RangeInclusive<Digit> {
        digits(self.digit_count())
    }

    /// In any cell that is not extra.
    pub fn value(&self, digit: Digit) -> i64 {
        i64::from(digit) - 1 + i64::from(self.lowest)
    }

    pub fn value_in(&self, cell: Cell, digit: Digit) -> i64 {
        match cell.is_extra().then(|| self.extra(cell)).flatten() {
            Some(place) => i64::from(digit) - 1 + self.extras()[place].1,
            None => self.value(digit),
        }
    }

    pub fn digit_in(&self, cell: Cell, value: i64) -> Option<Digit> {
        self.digits().find(|&digit| self.value_in(cell, digit) == value)
    }

    /// Why a rule can't give a cell this value, if it can't.
    pub fn check_value(&self, cell: Cell, value: i64) -> Result<(), Fault> {
        let [lowest, highest] = [1, self.digit_count].map(|digit| self.value_in(cell, digit));
        if (lowest..=highest).contains(&value) {
            Ok(())
        } else {
            Err(fault!("{value} is not a digit from {lowest} to {highest}"))
        }
    }

    /// The digits whose values pass a test.
    pub fn which(&self, test: impl Fn(i64) -> bool) -> Digits {
        self.digits().filter(|&digit| test(self.value(digit))).collect()
    }

    /// What [`Board::parse`] reads.
    pub fn measures(&self) -> String {
        format!("{}x{} digits {}..{}", self.rows, self.columns, self.lowest, self.value(self.digit_count))
    }

    /// Why a rule can't name this cell, if it can't.
    pub fn check_cell(&self, cell: Cell) -> Result<(), Fault> {
        if self.has(cell) {
            Ok(())
        } else if cell.is_extra() {
            Err(fault!("{cell} is no cell such as r1c2; an extra cell needs a line such as `cell {cell} in 1..3`"))
        } else if cell.row() < self.rows() && cell.column() < self.columns() {
            Err(fault!("{cell} is a hole"))
        } else {
            Err(fault!("{cell} is outside this {}×{} grid", self.rows, self.columns))
        }
    }
}

/// For a sentence: `9×9 grid`, or `21×21 board with holes`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{} {}", self.rows, self.columns, if self.is_square() { "grid" } else { "board" })?;
        if self.has_holes() {
            f.write_str(" with holes")
        } else if !self.is_square() {
            write!(f, " with the digits {} to {}", self.lowest, self.value(self.digit_count))
        } else if !self.is_plain() {
            f.write_str(" with extra cells")
        } else {
            Ok(())
        }
    }
}
