//! Boards, moves and goals.

use std::fmt;
use std::str::FromStr;

use crate::fault::{Fault, fault};

pub(crate) const MAX_CELLS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    pub rows: usize,
    pub columns: usize,
}

impl Shape {
    pub const FIFTEEN: Self = Self { rows: 4, columns: 4 };
    pub const EIGHT: Self = Self { rows: 3, columns: 3 };

    pub fn cells(self) -> usize {
        self.rows * self.columns
    }

    pub fn place(self, cell: usize) -> (usize, usize) {
        (cell / self.columns, cell % self.columns)
    }

    pub fn distance(self, from: usize, to: usize) -> usize {
        let (from, to) = (self.place(from), self.place(to));
        from.0.abs_diff(to.0) + from.1.abs_diff(to.1)
    }

    pub fn neighbour(self, cell: usize, direction: Move) -> Option<usize> {
        let (row, column) = self.place(cell);
        match direction {
            Move::Up => (row > 0).then(|| cell - self.columns),
            Move::Left => (column > 0).then(|| cell - 1),
            Move::Right => (column + 1 < self.columns).then_some(cell + 1),
            Move::Down => (row + 1 < self.rows).then_some(cell + self.columns),
        }
    }

    pub fn neighbours(self, cell: usize) -> impl Iterator<Item = (Move, usize)> {
        Move::ALL.into_iter().filter_map(move |direction| Some((direction, self.neighbour(cell, direction)?)))
    }
}

impl FromStr for Shape {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let sides = text
            .split_once(['x', 'X', '×'])
            .and_then(|(rows, columns)| rows.parse::<u16>().ok().zip(columns.parse::<u16>().ok()));
        let shape = sides
            .map(|(rows, columns)| Self { rows: rows.into(), columns: columns.into() })
            .ok_or("expected ROWSxCOLUMNS, such as 3x4")?;
        if shape.rows < 2 || shape.columns < 2 || shape.cells() > MAX_CELLS {
            return Err(fault!("a board has at least 2 rows and 2 columns, and at most {MAX_CELLS} cells"));
        }
        Ok(shape)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

/// In the order in which Korf's search tries them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    Up,
    Left,
    Right,
    Down,
}

impl Move {
    pub const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Right, Self::Down];

    pub fn opposite(self) -> Self {
        Self::ALL[3 - self as usize]
    }

    pub fn of_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.letter() == letter.to_ascii_uppercase())
    }

    pub fn letter(self) -> char {
        ['U', 'L', 'R', 'D'][self as usize]
    }
}

/// Where the blank ends. [`Solver`](super::Solver) has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Goal {
    /// At the bottom right, after the tiles in order.
    #[default]
    Last,
    /// At the top left, before them.
    First,
}

impl Goal {
    pub(crate) fn name(self) -> &'static str {
        if self == Self::Last { "last" } else { "first" }
    }

    pub(crate) fn other(self) -> Self {
        if self == Self::Last { Self::First } else { Self::Last }
    }

    /// A tile's number on the blank-first board that matches this goal's, and back.
    pub(crate) fn relabel(self, tile: u8, shape: Shape) -> u8 {
        if self == Self::Last && tile != 0 { shape.cells() as u8 - tile } else { tile }
    }

    /// The same for a move.
    pub(crate) fn redirect(self, direction: Move) -> Move {
        if self == Self::Last { direction.opposite() } else { direction }
    }
}

/// The tiles of a board, four bits to a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Tiles(u64);

impl Tiles {
    pub fn new(tiles: impl IntoIterator<Item = u8>) -> Self {
        Self(tiles.into_iter().enumerate().map(|(cell, tile)| u64::from(tile) << (4 * cell)).sum())
    }

    #[inline(always)]
    pub fn at(self, cell: usize) -> usize {
        (self.0.wrapping_shr(4 * cell as u32) & 15) as usize
    }

    /// Slides the tile at `from` into the blank at `to`.
    #[inline(always)]
    pub fn slide(self, from: usize, to: usize) -> Self {
        let tile = self.at(from) as u64;
        Self(self.0 ^ tile.wrapping_shl(4 * from as u32) ^ tile.wrapping_shl(4 * to as u32))
    }

    pub fn bits(self) -> u64 {
        self.0
    }

    pub fn blank(self) -> usize {
        (0..MAX_CELLS).take_while(|&cell| self.at(cell) != 0).count()
    }
}

/// Each tile once, and a blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    pub shape: Shape,
    pub tiles: Tiles,
}

impl Board {
    /// The blank is 0, or the number of cells.
    pub fn new(shape: Shape, numbers: &[u32]) -> Result<Self, Fault> {
        let cells = shape.cells() as u32;
        if numbers.len() != shape.cells() {
            return Err(fault!("found {} tiles, but a {shape} board has {cells} with the blank", numbers.len()));
        }
        let has_zero = numbers.contains(&0);
        let tiles: Vec<u32> =
            numbers.iter().map(|&number| if number == cells && !has_zero { 0 } else { number }).collect();
        let name = |tile: u32| if tile == 0 { "the blank".into() } else { format!("tile {tile}") };
        let count = |tile: u32| tiles.iter().filter(|&&other| other == tile).count();
        let strangers = tiles
            .iter()
            .filter(|&&tile| tile >= cells)
            .map(|tile| format!("there is no tile {tile} on a {shape} board"));
        let repeated = (0..cells).filter(|&tile| count(tile) > 1).map(|tile| format!("{} is repeated", name(tile)));
        let missing = (0..cells).filter(|&tile| count(tile) == 0).map(|tile| format!("{} is missing", name(tile)));
        let faults: Vec<String> = strangers.chain(repeated).chain(missing).collect();
        if faults.is_empty() {
            Ok(Self { shape, tiles: Tiles::new(tiles.iter().map(|&tile| tile as u8)) })
        } else {
            Err(faults.join(", ").into())
        }
    }

    pub fn solved(shape: Shape, goal: Goal) -> Self {
        let cells = shape.cells() as u8;
        Self { shape, tiles: Tiles::new((0..cells).map(|cell| (cell + u8::from(goal == Goal::Last)) % cells)) }
    }

    pub fn numbers(self) -> Vec<u8> {
        (0..self.shape.cells()).map(|cell| self.tiles.at(cell) as u8).collect()
    }

    pub fn after(self, direction: Move) -> Option<Self> {
        let blank = self.tiles.blank();
        Some(Self { tiles: self.tiles.slide(self.shape.neighbour(blank, direction)?, blank), ..self })
    }

    /// Whether these letters lead to the blank-last goal.
    pub fn is_solved_by(self, letters: &str) -> bool {
        let end = letters.chars().try_fold(self, |board, letter| board.after(Move::of_letter(letter)?));
        end == Some(Self::solved(self.shape, Goal::Last))
    }

    /// The same problem with the blank-first goal.
    pub fn towards_blank_first(self, goal: Goal) -> Self {
        match goal {
            Goal::First => self,
            Goal::Last => Self {
                tiles: Tiles::new(self.numbers().into_iter().rev().map(|tile| goal.relabel(tile, self.shape))),
                ..self
            },
        }
    }

    /// A move swaps two cells and takes the blank one step, so the two parities change together.
    pub fn is_solvable(self, goal: Goal) -> bool {
        let board = self.towards_blank_first(goal);
        let tiles = board.numbers();
        let inversions: usize =
            (0..tiles.len()).map(|at| tiles[..at].iter().filter(|&&earlier| earlier > tiles[at]).count()).sum();
        inversions % 2 == self.shape.distance(board.tiles.blank(), 0) % 2
    }

    pub fn drawing(self) -> Vec<String> {
        let columns = self.shape.columns;
        let tile = |tile: &u8| if *tile == 0 { "  ·".into() } else { format!("{tile:3}") };
        let rule = "─".repeat(3 * columns + 1);
        let mut lines = vec![format!("┌{rule}┐")];
        lines.extend(
            self.numbers().chunks(columns).map(|row| format!("│{} │", row.iter().map(tile).collect::<String>())),
        );
        lines.push(format!("└{rule}┘"));
        lines
    }

    pub fn joined(self, separator: &str) -> String {
        self.numbers().iter().map(ToString::to_string).collect::<Vec<_>>().join(separator)
    }
}
