//! The grid with labels, tints and outlines, for the terminal and for the page. It needs no script.

use std::collections::BTreeMap;

use minijinja::Value;

use crate::draw::scene::Scene;
use crate::draw::shape::{Pen, Point, Role, Shape};
use crate::draw::{svg, terminal};
use crate::formats::xml::escape;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, EMPTY, Grid};
use crate::teach::spelling::spell;

/// The side of a cell, in the units of [`svg::element`].
const CELL: f32 = 40.0;
/// A terminal has no room for more.
const WIDEST_IN_TEXT: usize = 16;

/// `lesson.css` has a colour for each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tone {
    Blue,
    Orange,
    Green,
}

/// Extra cells are not drawn.
pub(super) struct Picture<'a> {
    puzzle: &'a Puzzle,
    grid: Grid,
    labels: BTreeMap<Cell, String>,
    tints: BTreeMap<Cell, Tone>,
    outlines: Vec<(Vec<Cell>, Tone)>,
}

impl<'a> Picture<'a> {
    /// `grid` is the clues, or more.
    pub fn new(puzzle: &'a Puzzle, grid: &Grid) -> Self {
        Self { puzzle, grid: grid.clone(), labels: BTreeMap::new(), tints: BTreeMap::new(), outlines: Vec::new() }
    }

    /// Puts a number or some other short text in place of a cell's digit.
    pub fn label(&mut self, cell: Cell, text: impl Into<String>) {
        self.labels.insert(cell, text.into());
    }

    /// The terminal shows every tone as a `*`.
    pub fn tint(&mut self, cells: impl IntoIterator<Item = Cell>, tone: Tone) {
        self.tints.extend(cells.into_iter().map(|cell| (cell, tone)));
    }

    /// Draws one line round these cells, on the page only.
    pub fn outline(&mut self, cells: impl IntoIterator<Item = Cell>, tone: Tone) {
        self.outlines.push((cells.into_iter().filter(|cell| !cell.is_extra()).collect(), tone));
    }

    fn content(&self, cell: Cell) -> String {
        let digit = || (self.grid[cell] != EMPTY).then(|| spell(self.puzzle, (cell, self.grid[cell])));
        self.labels.get(&cell).cloned().or_else(digit).unwrap_or_default()
    }

    /// Indented, below its caption. It is empty for a board that is too wide.
    pub fn text(&self, caption: &str) -> String {
        let board = self.puzzle.board();
        if board.columns() > WIDEST_IN_TEXT {
            return String::new();
        }
        let has_pieces = Scene::new(self.puzzle, &self.grid).piece.is_some();
        let marked = |cell: Cell, symbol: &str| {
            let star = if self.tints.contains_key(&cell) { "*" } else { "" };
            let is_piece = has_pieces && !self.labels.contains_key(&cell);
            format!("{star}{}", if is_piece { symbol.into() } else { self.content(cell) })
        };
        let grid = terminal::labelled(self.puzzle, &self.grid, marked);
        super::text::paragraph(caption) + &textwrap::indent(&grid, "    ")
    }

    /// A `<figure>`. Several look best in a `<div class="pictures">`.
    pub fn html(&self, caption: &str) -> Value {
        let scene = Scene::new(self.puzzle, &self.grid);
        let cells = || self.puzzle.board().drawn_cells();
        let mut body: String = cells().map(|cell| square(cell, "paper")).collect();
        let mut marks = "marks under";
        for shape in scene.shapes() {
            body += &match &shape {
                Shape::Shade(cell) => square(*cell, "shade"),
                Shape::Lines(Pen::Thin, segments) => self.tinted_squares() + &lines(segments, "lines"),
                Shape::Lines(Pen::Wall, segments) => {
                    marks = "marks";
                    lines(segments, "walls")
                }
                Shape::Text { role: Role::Clue | Role::Answer, .. } => String::new(),
                _ => format!(r#"<g class="{marks}">{}</g>"#, svg::element(&shape)),
            };
        }
        for (cells, tone) in &self.outlines {
            body += &lines(&border(cells), &format!("outline {}", tone.class()));
        }
        body.extend(cells().map(|cell| self.writing(&scene, cell)));

        let view_box = svg::view_box(&scene);
        let caption = escape(caption);
        Value::from_safe_string(format!(
            r#"<figure class="board picture"><svg role="img" aria-label="{caption}" viewBox="{view_box}">{body}</svg><figcaption>{caption}</figcaption></figure>"#
        ))
    }

    fn tinted_squares(&self) -> String {
        let drawn = self.tints.iter().filter(|(cell, _)| !cell.is_extra());
        drawn.map(|(&cell, tone)| square(cell, &format!("tint {}", tone.class()))).collect()
    }

    fn writing(&self, scene: &Scene, cell: Cell) -> String {
        let text = self.content(cell);
        if text.is_empty() || scene.piece.is_some() && !self.labels.contains_key(&cell) {
            return String::new();
        }
        let (class, tallest) = match self.labels.contains_key(&cell) {
            true if scene.has_number_in(cell) => ("label", 10),
            true => ("label", 17),
            false if self.puzzle.clues[cell] != EMPTY => ("clue", 24),
            false => ("", 24),
        };
        let size = (58 / text.chars().count()).min(tallest);
        let [x, y] = [cell.column(), cell.row()].map(|at| (at as f32 + 0.5) * CELL);
        let y = if scene.has_number_in(cell) { y + 0.35 * CELL } else { y };
        format!(r#"<text x="{x}" y="{y}" font-size="{size}" class="{class}">{}</text>"#, escape(&text))
    }
}

impl Tone {
    fn class(self) -> &'static str {
        match self {
            Self::Blue => "blue",
            Self::Orange => "orange",
            Self::Green => "green",
        }
    }
}

fn square(cell: Cell, class: &str) -> String {
    let [x, y] = [cell.column(), cell.row()].map(|at| at as f32 * CELL);
    format!(r#"<path d="M{x} {y}h{CELL}v{CELL}h-{CELL}z" class="{class}"/>"#)
}

fn lines(segments: &[[Point; 2]], class: &str) -> String {
    format!(r#"<path d="{}" class="{class}"/>"#, svg::path(segments, CELL as usize))
}

/// The sides that only one of the cells has.
fn border(cells: &[Cell]) -> Vec<[Point; 2]> {
    let sides_of = |cell: &Cell| {
        let [x, y] = [cell.column(), cell.row()].map(|at| at as f32);
        let far = [x + 1.0, y + 1.0];
        [[[x, y], [x + 1.0, y]], [[x, y], [x, y + 1.0]], [[x + 1.0, y], far], [[x, y + 1.0], far]]
    };
    let sides: Vec<[Point; 2]> = cells.iter().flat_map(sides_of).collect();
    sides.iter().copied().filter(|side| sides.iter().filter(|&other| other == side).count() == 1).collect()
}
