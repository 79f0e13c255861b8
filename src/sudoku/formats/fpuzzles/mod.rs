//! The JSON of f-puzzles, which SudokuPad opens too, and the links that hold it.

pub(crate) mod link;
mod read;
mod write;

pub(crate) use read::{is_document, read};
pub(crate) use write::write;

use crate::sudoku::puzzle::grid::Cell;
use crate::sudoku::puzzle::marking::Kind;

/// Keys that are `true` for a rule over the whole grid.
const SWITCHES: [(&str, Kind); 4] = [
    ("antiknight", Kind::AntiKnight),
    ("antiking", Kind::AntiKing),
    ("disjointgroups", Kind::DisjointGroups),
    ("nonconsecutive", Kind::NonConsecutive),
];

/// The entries of `negative`.
const NEGATIVES: [(&str, Kind); 3] =
    [("ratio", Kind::AllBlackDots), ("difference", Kind::AllWhiteDots), ("xv", Kind::AllXv)];

/// Where the objects under a key have their cells.
#[derive(Clone, Copy, PartialEq)]
enum Field {
    Cell,
    Cells,
    /// Each path in `lines` is a marking.
    Lines,
    /// A `cell` beside the grid.
    Margin,
}

/// Keys that hold a list of objects.
const LISTS: [(&str, Kind, Field); 33] = [
    ("odd", Kind::Odd, Field::Cell),
    ("even", Kind::Even, Field::Cell),
    ("maximum", Kind::Maximum, Field::Cell),
    ("minimum", Kind::Minimum, Field::Cell),
    ("difference", Kind::WhiteDot, Field::Cells),
    ("ratio", Kind::BlackDot, Field::Cells),
    ("xv", Kind::X, Field::Cells),
    ("xv", Kind::V, Field::Cells),
    ("killercage", Kind::Cage, Field::Cells),
    ("extraregion", Kind::Distinct, Field::Cells),
    ("clone", Kind::Clone, Field::Cells),
    ("quadruple", Kind::Quadruple, Field::Cells),
    ("rowindexer", Kind::RowIndexer, Field::Cells),
    ("columnindexer", Kind::ColumnIndexer, Field::Cells),
    ("boxindexer", Kind::BoxIndexer, Field::Cells),
    ("thermometer", Kind::Thermo, Field::Lines),
    ("slowthermometer", Kind::SlowThermo, Field::Lines),
    ("palindrome", Kind::Palindrome, Field::Lines),
    ("whispers", Kind::Whispers, Field::Lines),
    ("renban", Kind::Renban, Field::Lines),
    ("nabner", Kind::Nabner, Field::Lines),
    ("betweenline", Kind::Between, Field::Lines),
    ("lockout", Kind::Lockout, Field::Lines),
    ("regionsumline", Kind::RegionSum, Field::Lines),
    ("entropicline", Kind::Entropic, Field::Lines),
    ("modularline", Kind::Modular, Field::Lines),
    ("zipperline", Kind::Zipper, Field::Lines),
    ("doublearrow", Kind::DoubleArrow, Field::Lines),
    ("arrow", Kind::Arrow, Field::Lines),
    ("sandwichsum", Kind::Sandwich, Field::Margin),
    ("xsum", Kind::XSum, Field::Margin),
    ("skyscraper", Kind::Skyscraper, Field::Margin),
    ("littlekillersum", Kind::LittleKiller, Field::Margin),
];

const DIRECTIONS: [(&str, [isize; 2]); 4] = [("UL", [-1, -1]), ("UR", [-1, 1]), ("DL", [1, -1]), ("DR", [1, 1])];

/// The box that a cell is in unless it says otherwise: boxes are as near to square as can be, and lie flat.
fn usual_box(cell: Cell, size: usize) -> usize {
    let height = (1..=size.isqrt()).rfind(|&height| size.is_multiple_of(height)).unwrap_or(1);
    cell.row() / height * height + cell.column() / (size / height)
}

/// Each with its key.
fn diagonals(size: usize) -> [(&'static str, Vec<Cell>); 2] {
    [
        ("diagonal-", Cell::new(0, 0).run([1, 1], size).collect()),
        ("diagonal+", Cell::new(0, size - 1).run([1, -1], size).collect()),
    ]
}
