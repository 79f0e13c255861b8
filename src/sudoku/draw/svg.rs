//! Grids as one SVG picture.

use std::fmt::Write;

use super::scene::{Pen, Point, Role, Scene, Shape};
use crate::sudoku::formats::xml::escape;
use crate::sudoku::puzzle::Puzzle;
use crate::sudoku::puzzle::grid::Grid;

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
        let side = puzzle.size() * CELL;
        let mut body: String = Scene::new(puzzle, grid).shapes().iter().map(element).collect();
        // The end of a long path says the most.
        let spare = caption.chars().count().saturating_sub(side / 7);
        let shown: String =
            if spare == 0 { caption.into() } else { "…".chars().chain(caption.chars().skip(spare + 1)).collect() };
        _ = writeln!(
            body,
            "<text y=\"{}\" font-size=\"12\" fill=\"#555\">{}</text>",
            side + CAPTION_HEIGHT - 4,
            escape(&shown)
        );
        Self { side, title: escape(caption), body }
    }
}

/// A length in cells as one in pixels, with no needless decimals.
fn scaled(length: f32, unit: usize) -> f32 {
    (length * unit as f32 * 10.0).round() / 10.0
}

/// SVG path data, with cells `unit` wide.
pub(crate) fn path(segments: &[[Point; 2]], unit: usize) -> String {
    let segment = |ends: &[Point; 2]| {
        let [[x, y], [to_x, to_y]] = ends.map(|point| point.map(|length| scaled(length, unit)));
        format!("M{x} {y}L{to_x} {to_y}")
    };
    segments.iter().map(segment).collect()
}

pub(crate) fn element(shape: &Shape) -> String {
    match shape {
        Shape::Shade(cell) => {
            let (x, y) = (cell.column() * CELL, cell.row() * CELL);
            format!("<rect x=\"{x}\" y=\"{y}\" width=\"{CELL}\" height=\"{CELL}\" fill=\"#dde3ea\"/>\n")
        }
        Shape::Lines(pen, segments) => {
            let look = match pen {
                Pen::Thin => r##"stroke="#98a2ad""##,
                Pen::Wall => r##"stroke="#111" stroke-width="2.5" stroke-linecap="square""##,
            };
            format!("<path d=\"{}\" {look}/>\n", path(segments, CELL))
        }
        Shape::Text { centre: [x, y], height, text, role } => {
            let look = match role {
                Role::Clue => r##"fill="#111" font-weight="bold""##,
                Role::Answer => r##"fill="#1659a8""##,
                Role::Label => r#"fill="currentColor" opacity="0.75""#,
            };
            let [x, baseline, size] = [*x, y + 0.36 * height, *height].map(|length| scaled(length, CELL));
            let place = format!(r#"x="{x}" y="{baseline}" font-size="{size}" text-anchor="middle""#);
            format!("<text {place} {look}>{}</text>\n", escape(text))
        }
    }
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
