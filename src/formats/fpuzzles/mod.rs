//! The JSON of f-puzzles, which SudokuPad opens too, and the links that hold it.

pub(crate) mod link;
mod notes;
mod pictures;
mod read;
mod words;
mod write;

pub(crate) use read::{is_document, read};
pub(crate) use write::{Cover, write};

use serde_json::Value;

use crate::puzzle::Puzzle;
use crate::puzzle::grid::Cell;
use crate::puzzle::marking::{Kind, Marking};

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

/// Keys that hold drawings, which carry no rule.
const DRAWINGS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];
/// They mark a drawing as the picture of a rule that is encoded too.
const PICTURE_FLAGS: [&str; 3] = ["fromConstraint", "isNewConstraint", "isLLConstraint"];
/// The `fromConstraint` of a cage or an extra region that stands for the marking `distinct`.
const DISTINCT: &str = "Distinct";

/// Our own key, which other programs pass over. It holds the lines of the rule language.
const OWN_RULES: &str = "bincube";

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

fn field_of(kind: Kind) -> Option<Field> {
    LISTS.iter().find(|(_, known, _)| *known == kind).map(|&(.., field)| field)
}

fn is_absent(value: &Value) -> bool {
    value.is_null() || *value == false || *value == "" || value.as_array().is_some_and(Vec::is_empty)
}

fn name(cell: &Cell) -> String {
    cell.to_string().to_uppercase()
}

fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().map(name).collect()
}

/// Where a clue outside the grid stands.
fn margin_name(marking: &Marking, size: usize) -> Option<String> {
    let step = marking.outside_step(size)?;
    let first = marking.cells[0];
    Some(format!("R{}C{}", first.row() as isize + 1 - step[0], first.column() as isize + 1 - step[1]))
}

/// Whether `all-white-dots` is among them and forbids a difference of 1. f-puzzles says that by `nonconsecutive`.
fn imply_non_consecutive(markings: &[Marking]) -> bool {
    let mut dots = markings.iter().filter(|marking| marking.kind == Kind::WhiteDot).peekable();
    markings.iter().any(|marking| marking.kind == Kind::AllWhiteDots)
        && (dots.peek().is_none() || dots.any(|dot| dot.number().unwrap_or(1) == 1))
}

/// A puzzle's regions beyond rows and columns, as f-puzzles sorts them.
struct Layout {
    size: usize,
    boxes: Vec<Vec<Cell>>,
    /// Their keys.
    diagonals: Vec<&'static str>,
    extra: Vec<Vec<Cell>>,
}

impl Layout {
    fn of(puzzle: &Puzzle) -> Self {
        let size = puzzle.size();
        let mut layout = Self { size, boxes: puzzle.rules.boxes(), diagonals: Vec::new(), extra: Vec::new() };
        for region in puzzle.rules.families().into_iter().flat_map(|(_, regions)| regions) {
            let mut cells = region.cells.clone();
            cells.sort_unstable();
            if let Some((key, _)) = diagonals(size).into_iter().find(|(_, diagonal)| *diagonal == cells) {
                layout.diagonals.push(key);
            } else if !region.is_row() && !region.is_column() && !layout.boxes.contains(&cells) {
                layout.extra.push(cells);
            }
        }
        layout
    }
}
