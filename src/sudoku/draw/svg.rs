//! Grids as one SVG picture.

use std::fmt::Write;

use super::layout::Layout;
use crate::sudoku::formats::xml::escape;
use crate::sudoku::puzzle::Puzzle;
use crate::sudoku::puzzle::grid::{Cell, Digit, EMPTY, Grid};

const CELL: usize = 40;
const MARGIN: usize = 16;
const CAPTION_HEIGHT: usize = 24;
const COLUMNS: usize = 3;

/// One grid with its caption, drawn from the origin.
pub(crate) struct Figure {
    side: usize,
    title: String,
    body: String,
}

impl Figure {
    pub fn new(puzzle: &Puzzle, grid: &Grid, caption: &str) -> Self {
        let layout = Layout::new(&puzzle.rules);
        let size = layout.size;
        let side = size * CELL;
        let mut body = String::new();
        for cell in Cell::all(size).filter(|&cell| layout.is_shaded(cell)) {
            _ = writeln!(
                body,
                r##"<rect x="{}" y="{}" width="{CELL}" height="{CELL}" fill="#dde3ea"/>"##,
                cell.column() * CELL,
                cell.row() * CELL
            );
        }
        let lines: String = (1..size).map(|at| format!("M{0} 0v{side}M0 {0}h{side}", at * CELL)).collect();
        _ = writeln!(body, r##"<path d="{lines}" stroke="#98a2ad"/>"##);
        _ = writeln!(
            body,
            r##"<path d="{}" stroke="#111" stroke-width="2.5" stroke-linecap="square"/>"##,
            wall_path(&layout, CELL)
        );

        let font_size = [26, 21, 16][puzzle.symbols.spell(size as Digit).len() - 1];
        _ = writeln!(body, r#"<g text-anchor="middle" font-size="{font_size}">"#);
        for (cell, digit) in grid.filled() {
            let look =
                if puzzle.clues[cell] == EMPTY { r##"fill="#1659a8""## } else { r##"fill="#111" font-weight="bold""## };
            let (x, y) = (cell.column() * CELL + CELL / 2, cell.row() * CELL + CELL / 2 + font_size * 36 / 100);
            _ = writeln!(body, r#"<text x="{x}" y="{y}" {look}>{}</text>"#, puzzle.symbols.spell(digit));
        }
        // The end of a long path says the most.
        let spare = caption.chars().count().saturating_sub(side / 7);
        let shown: String =
            if spare == 0 { caption.into() } else { "…".chars().chain(caption.chars().skip(spare + 1)).collect() };
        _ = writeln!(
            body,
            "</g>\n<text y=\"{}\" font-size=\"12\" fill=\"#555\">{}</text>",
            side + CAPTION_HEIGHT - 4,
            escape(&shown)
        );
        Self { side, title: escape(caption), body }
    }
}

/// The walls as SVG path data, with cells `unit` wide.
pub(crate) fn wall_path(layout: &Layout, unit: usize) -> String {
    let mut path = String::new();
    for (row, column) in (0..=layout.size).flat_map(|row| (0..=layout.size).map(move |column| (row, column))) {
        for (has_wall, direction) in
            [(layout.has_wall_left_of(row, column), 'v'), (layout.has_wall_above(row, column), 'h')]
        {
            if has_wall {
                _ = write!(path, "M{} {}{direction}{unit}", column * unit, row * unit);
            }
        }
    }
    path
}

/// The figures in rows of three.
pub(crate) fn sheet(figures: &[Figure]) -> String {
    let (mut body, mut width, mut top) = (String::new(), 0, MARGIN);
    for row in figures.chunks(COLUMNS) {
        let mut left = MARGIN;
        for figure in row {
            _ = writeln!(
                body,
                "<g transform=\"translate({left} {top})\">\n<title>{}</title>\n{}</g>",
                figure.title, figure.body
            );
            left += figure.side + MARGIN;
        }
        width = width.max(left);
        top += row.iter().map(|figure| figure.side).max().unwrap_or(0) + CAPTION_HEIGHT + MARGIN;
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{top}\" viewBox=\"0 0 {width} {top}\" font-family=\"Helvetica, Arial, sans-serif\">\n\
         <rect width=\"{width}\" height=\"{top}\" fill=\"#fff\"/>\n{body}</svg>\n"
    )
}
