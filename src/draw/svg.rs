//! Grids as one SVG picture.

use std::fmt::Write;

use super::scene::Scene;
use super::shape::{BORDER, Ink, Outline, Pen, Point, Role, Shape};
use crate::formats::xml::escape;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::Grid;

const CELL: usize = 40;
const MARGIN: usize = 16;
const CAPTION_HEIGHT: usize = 24;
const LINE_HEIGHT: usize = 16;
/// Leaves room for the words below a narrow board.
const LEAST_WIDTH: usize = 4 * CELL;
const COLUMNS: usize = 3;

/// One grid with its caption, drawn from the origin.
pub(crate) struct Figure {
    width: usize,
    height: usize,
    title: String,
    body: String,
}

impl Figure {
    pub fn new(puzzle: &Puzzle, grid: &Grid, caption: &str) -> Self {
        let scene = Scene::new(puzzle, grid);
        let [across, down] = scene.extent().map(|side| side * CELL);
        let width = if scene.board.is_plain() { across } else { across.max(LEAST_WIDTH) };
        let [left, top] = scene.corner().map(|room| room * CELL);
        let mut body: String = scene.shapes().iter().map(element).collect();
        if left > 0 {
            body = format!("<g transform=\"translate({left} {top})\">\n{body}</g>\n");
        }
        // The end of a long path says the most.
        let spare = caption.chars().count().saturating_sub(width / 7);
        let shown: String =
            if spare == 0 { caption.into() } else { "…".chars().chain(caption.chars().skip(spare + 1)).collect() };
        let mut height = down + CAPTION_HEIGHT - LINE_HEIGHT;
        for line in [shown].into_iter().chain(scene.legend_lines(width / 6)) {
            height += LINE_HEIGHT;
            _ = writeln!(body, "<text y=\"{}\" font-size=\"12\" fill=\"#555\">{}</text>", height - 4, escape(&line));
        }
        Self { width, height, title: escape(caption), body }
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

fn colour(ink: Ink) -> String {
    match ink {
        Ink::Dark => "currentColor".into(),
        Ink::Paper => "#fff".into(),
        Ink::Tint([red, green, blue]) => format!("#{red:02x}{green:02x}{blue:02x}"),
    }
}

fn listed(points: &[Point]) -> String {
    points.iter().map(|&[x, y]| format!("{},{}", scaled(x, CELL), scaled(y, CELL))).collect::<Vec<_>>().join(" ")
}

pub(crate) fn element(shape: &Shape) -> String {
    match shape {
        Shape::Shade(cell) => {
            let x = cell.column() * CELL;
            let y = cell.row() * CELL;
            format!("<rect x=\"{x}\" y=\"{y}\" width=\"{CELL}\" height=\"{CELL}\" fill=\"#dde3ea\"/>\n")
        }
        Shape::Lines(pen, segments) => {
            let look = match pen {
                Pen::Thin => r##"stroke="#98a2ad""##,
                Pen::Dashed => r#"stroke="currentColor" stroke-dasharray="3 2.5""#,
                Pen::Wall => r##"stroke="#111" stroke-width="2.5" stroke-linecap="square""##,
            };
            format!("<path d=\"{}\" {look}/>\n", path(segments, CELL))
        }
        Shape::Stroke { points, width, ink } => {
            let look = format!(r#"stroke="{}" stroke-width="{}""#, colour(*ink), scaled(*width, CELL));
            format!(
                "<polyline points=\"{}\" fill=\"none\" {look} stroke-linecap=\"round\" stroke-linejoin=\"round\"/>\n",
                listed(points)
            )
        }
        Shape::Patch { outline, fill, border } => {
            let start = match outline {
                Outline::Circle([x, y], radius) => {
                    let [x, y, radius] = [*x, *y, *radius].map(|length| scaled(length, CELL));
                    format!(r#"circle cx="{x}" cy="{y}" r="{radius}""#)
                }
                Outline::Polygon(corners) => format!(r#"polygon points="{}""#, listed(corners)),
            };
            let border =
                border.map(|ink| format!(r#" stroke="{}" stroke-width="{}""#, colour(ink), scaled(BORDER, CELL)));
            format!("<{start} fill=\"{}\"{}/>\n", colour(*fill), border.unwrap_or_default())
        }
        Shape::Text { centre: [x, y], height, text, role } => {
            let look = match role {
                Role::Clue => r##"fill="#111" font-weight="bold""##,
                Role::Answer => r##"fill="#1659a8""##,
                Role::Label => r#"fill="currentColor" opacity="0.85""#,
                Role::Reversed | Role::Halo => r##"fill="#fff""##,
            };
            let [x, baseline, size] = [*x, y + 0.36 * height, *height].map(|length| scaled(length, CELL));
            let place = format!(r#"x="{x}" y="{baseline}" font-size="{size}" text-anchor="middle""#);
            format!("<text {place} {look}>{}</text>\n", escape(text))
        }
    }
}

/// All of a scene, with the board's corner at the origin.
pub(crate) fn view_box(scene: &Scene) -> String {
    let [left, top] = scene.corner().map(|room| room * CELL + 2);
    let [width, height] = scene.extent().map(|side| side * CELL + 4);
    format!("-{left} -{top} {width} {height}")
}

/// With no caption and no background.
pub(crate) fn bare(scene: &Scene) -> String {
    let body = scene.shapes().iter().map(element).collect::<String>();
    format!("<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"{}\">\n{body}</svg>\n", view_box(scene))
}

/// The figures in rows of three.
pub(crate) fn sheet(figures: &[Figure]) -> String {
    let mut body = String::new();
    let mut width = 0;
    let mut top = MARGIN;
    for row in figures.chunks(COLUMNS) {
        let mut left = MARGIN;
        for figure in row {
            _ = writeln!(
                body,
                "<g transform=\"translate({left} {top})\">\n<title>{}</title>\n{}</g>",
                figure.title, figure.body
            );
            left += figure.width + MARGIN;
        }
        width = width.max(left);
        top += row.iter().map(|figure| figure.height).max().unwrap_or(0) + MARGIN;
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{top}\" viewBox=\"0 0 {width} {top}\" font-family=\"Helvetica, Arial, sans-serif\">\n\
         <rect width=\"{width}\" height=\"{top}\" fill=\"#fff\"/>\n{body}</svg>\n"
    )
}
