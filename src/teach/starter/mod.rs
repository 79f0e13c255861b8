//! A puzzle's model as a short program that a person might have written, in PuLP, Pyomo or MathProg.

mod markings;
mod objective;
mod rows;

use minijinja::value::Serde;
use minijinja::{Environment, context};
use serde::Serialize;

use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, EMPTY};
use crate::puzzle::region::{Region, family_in_words};
use crate::setting::dig::fill::plain_boxes;
use crate::teach::spelling::{kind_of, mapping};
use crate::text::fault::Fault;
use markings::Markings;
use objective::Objective;
pub(crate) use rows::row_by_row;

/// The language of a [starter program](crate::sudoku::Experiment::starter).
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Language {
    /// Python with PuLP.
    Pulp,
    /// Python with Pyomo.
    Pyomo,
    /// GNU MathProg, for glpsol.
    MathProg,
}

#[derive(Serialize)]
struct Family {
    name: String,
    words: String,
    /// `rows`, `columns` and `boxes` are written as loops, and others as lists of cells.
    shape: &'static str,
    regions: Vec<String>,
    /// Its regions have fewer cells than there are digits.
    is_short: bool,
}

#[derive(Serialize)]
struct Extra {
    name: String,
    lowest: i64,
    highest: i64,
    clue: Option<i64>,
}

/// What a program must know of a board that is no square of the digits 1 to N.
fn shape_of(puzzle: &Puzzle) -> minijinja::Value {
    let board = puzzle.board();
    let mark = |place: Cell| match board.has(place).then(|| puzzle.clues[place]) {
        None => "#".into(),
        Some(EMPTY) => ".".into(),
        Some(clue) => board.value(clue).to_string(),
    };
    let marks: Vec<String> = board.places().map(mark).collect();
    let holes: Vec<Cell> = board.places().filter(|&place| !board.has(place)).collect();
    let clues = puzzle.clues.filled().filter(|(cell, _)| !cell.is_extra());
    let triples =
        clues.map(|(cell, clue)| format!("({}, {}, {})", cell.row() + 1, cell.column() + 1, board.value(clue)));
    context! {
        height => board.rows(),
        width => board.columns(),
        picture => marks.chunks(board.columns()).map(|row| row.join(" ")).collect::<Vec<_>>(),
        holes => holes.chunk_by(|a, b| a.row() == b.row()).map(tuples).collect::<Vec<_>>(),
        clues => triples.collect::<Vec<_>>(),
    }
}

/// `(1, 2), (1, 3)`, which both languages read.
fn tuples(cells: &[Cell]) -> String {
    cells.iter().map(|cell| format!("({}, {})", cell.row() + 1, cell.column() + 1)).collect::<Vec<_>>().join(", ")
}

/// A handout has the data and the variables, and leaves the constraints to the student.
///
/// The program writes its LP file under the student's name in a class, which holds no quote or backslash.
pub(crate) fn write(
    language: Language,
    puzzle: &Puzzle,
    is_handout: bool,
    student: Option<&str>,
) -> Result<String, Fault> {
    if !puzzle.rules.drops_only_whole_rules() {
        return Err("a starter program can drop only whole regions and markings".into());
    }
    let board = puzzle.board();
    let size = board.digit_count();
    let boxes = plain_boxes(&puzzle.rules.without_markings());
    let family = |name: String, words: String, mut regions: Vec<&Region>, is_short: bool| {
        regions.retain(|region| puzzle.rules.filter.keeps_whole(&region.name) && region.is_full_on(board) != is_short);
        let all = |test: fn(&Region) -> bool| regions.iter().all(|region| test(region));
        let firsts: std::collections::BTreeSet<_> = regions.iter().map(|region| region.cells.iter().min()).collect();
        let shape = match board.is_square() && !is_short && firsts.len() == size {
            true if all(Region::is_row) => "rows",
            true if all(Region::is_column) => "columns",
            true if boxes.is_some() && all(|region| !region.is_row() && !region.is_column()) => "boxes",
            _ => "listed",
        };
        let regions: Vec<_> = regions.iter().map(|region| tuples(&region.cells)).collect();
        (!regions.is_empty()).then_some(Family { name, words, shape, regions, is_short })
    };
    let mut families = Vec::new();
    for (name, regions) in puzzle.rules.families() {
        let words = family_in_words(name);
        let full = regions.iter().filter(|region| region.is_full_on(board)).count();
        if full == 0 || full == regions.len() {
            families.extend(family(name.into(), words.into(), regions, full == 0));
        } else {
            families.extend(family(name.into(), format!("{words} of {size} cells"), regions.clone(), false));
            families.extend(family(format!("short_{name}"), format!("shorter {words}"), regions, true));
        }
    }
    let extra = |cell: Cell| Extra {
        name: cell.to_string(),
        lowest: board.value_in(cell, 1),
        highest: board.value_in(cell, *board.digits().end()),
        clue: (puzzle.clues[cell] != EMPTY).then(|| board.value_in(cell, puzzle.clues[cell])),
    };
    let on_board = &puzzle.clues.digits()[..board.drawn_cells().count()];
    let width = if size > 9 { 2 } else { 1 };
    let values = context! {
        size,
        is_handout,
        lp_file => format!("{}.lp", student.unwrap_or("my_model")),
        is_pulp => language == Language::Pulp,
        variant => puzzle.rules.variant_name().escape_default().to_string(),
        mapping => mapping(puzzle),
        symbols => board.digits().map(|digit| format!("\"{}\"", puzzle.symbols.spell(digit))).collect::<Vec<_>>().join(", "),
        clues => on_board.chunks(size).map(|row| row.iter().map(|digit| format!("{digit:width$}")).collect::<Vec<_>>()).collect::<Vec<_>>(),
        families => Serde(families),
        kind => kind_of(puzzle).replace('×', "x"),
        lowest => board.value(1),
        highest => board.value(*board.digits().end()),
        board => (!board.is_square()).then(|| shape_of(puzzle)),
        extras => Serde(board.extra_cells().map(extra).collect::<Vec<_>>()),
        boxes => boxes.map(Vec::from),
        objective => Serde(Objective::of(puzzle)),
        markings => Serde(Markings::of(puzzle)),
    };
    let template =
        if language == Language::MathProg { include_str!("mathprog.jinja") } else { include_str!("python.jinja") };
    Ok(render(template, values))
}

fn render(template: &str, values: minijinja::Value) -> String {
    let mut templates = Environment::new();
    templates.set_syntax(
        minijinja::syntax::SyntaxConfig::builder()
            .trim_blocks(true)
            .keep_trailing_newline(true)
            .build()
            .expect("the delimiters are the usual ones"),
    );
    templates.add_template("solve", include_str!("solve.jinja")).expect("the templates are built in, and tested");
    templates.render_str(template, values).expect("the templates are built in, and tested")
}
