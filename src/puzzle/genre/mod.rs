//! Other puzzles on the same cube. A genre is its clues, and a few lines that state its rules in our language.
//!
//! The engines get only those lines. The clues are kept for drawing, and for the rule checker.

mod binairo;
mod build;
mod hitori;
mod kakuro;
mod nonogram;
mod slitherlink;
mod star_battle;

pub(crate) use binairo::Binairo;
pub(crate) use build::GenreShare;
pub(crate) use hitori::Hitori;
pub(crate) use kakuro::{Kakuro, Totals};
pub(crate) use nonogram::Nonogram;
pub(crate) use slitherlink::Slitherlink;
pub(crate) use star_battle::StarBattle;

use super::grid::Cell;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Genre {
    Kakuro(Kakuro),
    /// Queens too.
    StarBattle(StarBattle),
    Binairo(Binairo),
    Nonogram(Nonogram),
    Hitori(Hitori),
    Slitherlink(Slitherlink),
}

impl Genre {
    /// For each that [`Genre::name`] gives, the other names that it goes by.
    pub const NAMES: [&[&str]; 8] = [
        &["kakuro"],
        &["queens"],
        &["star-battle", "starbattle", "star_battle"],
        &["binairo", "takuzu"],
        &["unruly"],
        &["nonogram", "pattern"],
        &["hitori", "singles"],
        &["slitherlink", "loopy"],
    ];

    /// As `--variant` has it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Kakuro(_) => "kakuro",
            Self::StarBattle(StarBattle { is_queens: true, .. }) => "queens",
            Self::StarBattle(_) => "star-battle",
            Self::Binairo(Binairo { lines_differ: true, .. }) => "binairo",
            Self::Binairo(_) => "unruly",
            Self::Nonogram(_) => "nonogram",
            Self::Hitori(_) => "hitori",
            Self::Slitherlink(_) => "slitherlink",
        }
    }

    /// As its players write it.
    pub fn title(&self) -> &'static str {
        match self {
            Self::Kakuro(_) => "Kakuro",
            Self::StarBattle(StarBattle { is_queens: true, .. }) => "Queens",
            Self::StarBattle(_) => "Star Battle",
            Self::Binairo(Binairo { lines_differ: true, .. }) => "Binairo",
            Self::Binairo(_) => "Unruly",
            Self::Nonogram(_) => "Nonogram",
            Self::Hitori(_) => "Hitori",
            Self::Slitherlink(_) => "Slitherlink",
        }
    }

    pub fn size(&self) -> Size {
        match self {
            Self::Kakuro(kakuro) => kakuro.0.size,
            Self::StarBattle(star_battle) => star_battle.regions.size,
            Self::Binairo(binairo) => binairo.size,
            Self::Nonogram(nonogram) => nonogram.size(),
            Self::Hitori(hitori) => hitori.0.size,
            Self::Slitherlink(slitherlink) => slitherlink.0.size,
        }
    }

    /// Lines of rule text.
    pub fn rules(&self) -> Vec<String> {
        match self {
            Self::Kakuro(kakuro) => kakuro.rules(),
            Self::StarBattle(star_battle) => star_battle.rules(),
            Self::Binairo(binairo) => binairo.rules(),
            Self::Nonogram(nonogram) => nonogram.rules(),
            Self::Hitori(hitori) => hitori.rules(),
            Self::Slitherlink(slitherlink) => slitherlink.rules(),
        }
    }
}

/// Something for each place of a rectangle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sheet<T> {
    pub size: Size,
    /// In reading order.
    pub items: Vec<T>,
}

impl<T> std::ops::Index<Cell> for Sheet<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.items[cell.index(self.size.columns)]
    }
}

/// Each side is from 1 to [`MAX_SIZE`](super::grid::MAX_SIZE).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size {
    pub rows: usize,
    pub columns: usize,
}

impl Size {
    pub fn area(self) -> usize {
        self.rows * self.columns
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.each_row().flatten()
    }

    pub fn each_row(self) -> impl Iterator<Item = Vec<Cell>> {
        (0..self.rows).map(move |row| (0..self.columns).map(|column| Cell::new(row, column)).collect())
    }

    pub fn each_column(self) -> impl Iterator<Item = Vec<Cell>> {
        (0..self.columns).map(move |column| (0..self.rows).map(|row| Cell::new(row, column)).collect())
    }

    /// The rows, and then the columns.
    pub fn lines(self) -> impl Iterator<Item = Vec<Cell>> {
        self.each_row().chain(self.each_column())
    }

    /// The cell so many steps down and across, if there is one.
    pub fn moved(self, cell: Cell, step: [isize; 2]) -> Option<Cell> {
        let moved = cell.moved(step, self.rows.max(self.columns));
        moved.filter(|other| other.row() < self.rows && other.column() < self.columns)
    }

    /// Each block of 2×2 cells, in reading order. On a board of one row or column, a block has only two.
    pub fn blocks(self) -> impl Iterator<Item = Vec<Cell>> {
        let has_room = move |cell: &Cell| cell.row() + 1 < self.rows.max(2) && cell.column() + 1 < self.columns.max(2);
        let block = move |cell| {
            [[0, 0], [0, 1], [1, 0], [1, 1]].into_iter().filter_map(|step| self.moved(cell, step)).collect()
        };
        self.cells().filter(has_room).map(block)
    }
}

/// `r1c1 r2c3`
fn listed(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
}

/// `r1c1..r1c9`, for cells in a straight line.
fn run(cells: &[Cell]) -> String {
    match cells {
        [first, .., last] => format!("{first}..{last}"),
        _ => listed(cells),
    }
}
