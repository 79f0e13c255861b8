//! Scenes and text on a page of PDF, no finer than a printer asks for where there is room.

use pdf_writer::types::{LineCapStyle, LineJoinStyle, TextRenderingMode};
use pdf_writer::{Content, Name, TextStr};

use super::fonts::{self, Fonts};
use super::scene::Scene;
use super::shape::{BORDER, Ink, Outline, Pen, Point, Print, Role, Shape};
use crate::puzzle::{Grid, Puzzle};

/// The scene leaves room for digits as wide as Helvetica's, and ours are wider.
const NARROWING: f32 = 0.9;

/// The smallest text and the thinnest line, in points.
#[derive(Clone, Copy)]
pub(crate) struct Finest {
    pub text: f32,
    pub line: f32,
}

impl Finest {
    /// What print-on-demand services ask for.
    pub const ASKED: Self = Self { text: 7.0, line: 0.75 };
    pub(super) const NOTHING: Self = Self { text: f32::INFINITY, line: f32::INFINITY };

    pub fn is_printable(self) -> bool {
        self.text >= Self::ASKED.text && self.line >= Self::ASKED.line
    }
}

/// Sizes to try for a text that must fit: by halves of a point down to what printers ask for, and then faster.
pub(super) fn sizes_from(largest: f32) -> impl Iterator<Item = f32> {
    let next = |&size: &f32| Some(if size > Finest::ASKED.text { size - 0.5 } else { size * 0.9 });
    std::iter::successors(Some(largest), next).take(40)
}

/// A grid in a square of a given side.
pub(super) struct Figure<'a> {
    pub scene: Scene<'a>,
    /// The side of a cell, in points.
    unit: f32,
}

impl<'a> Figure<'a> {
    pub fn new(puzzle: &'a Puzzle, grid: &Grid, side: f32) -> Self {
        let [across, down] = Scene::new(puzzle, grid).extent();
        let unit = side / across.max(down) as f32;
        let print = Print { text: Finest::ASKED.text / NARROWING / unit, line: thin_line(unit) / unit };
        Self { scene: Scene::on_paper(puzzle, grid, print), unit }
    }

    /// Across and down, in points.
    pub fn size(&self) -> Point {
        self.scene.extent().map(|cells| cells as f32 * self.unit)
    }
}

/// In the very smallest cells, a line as thick as printers ask for would leave no room for a digit.
fn thin_line(unit: f32) -> f32 {
    Finest::ASKED.line.min(unit / 10.0)
}

/// All that goes on a page passes through here, and so is measured.
pub(super) struct Canvas {
    pub content: Content,
    pub fonts: Fonts,
    pub finest: Finest,
}

impl Canvas {
    pub fn new() -> Self {
        Self { content: Content::new(), fonts: Fonts::default(), finest: Finest::NOTHING }
    }

    pub fn write(&mut self, text: &str, is_bold: bool, size: f32, start: Point) {
        let size = rounded(size);
        self.finest.text = self.finest.text.min(size);
        self.fonts.write(&mut self.content, text, is_bold, size, start.map(rounded));
    }

    /// It is marked as no text, so that a search or a copy finds the digit once.
    fn halo(&mut self, text: &str, size: f32, start: Point) {
        self.content.save_state().set_text_rendering_mode(TextRenderingMode::Stroke);
        self.set_pen(Ink::Paper, (size / 4.0).max(Finest::ASKED.line), LineCapStyle::RoundCap);
        self.content.begin_marked_content_with_properties(Name(b"Span")).properties().actual_text(TextStr(""));
        self.write(text, false, size, start);
        self.content.end_marked_content().restore_state();
    }

    fn set_pen(&mut self, ink: Ink, width: f32, cap: LineCapStyle) {
        let width = rounded(width);
        self.finest.line = self.finest.line.min(width);
        _ = match rgb(ink) {
            [red, green, blue] if red == green && green == blue => self.content.set_stroke_gray(red),
            [red, green, blue] => self.content.set_stroke_rgb(red, green, blue),
        };
        self.content.set_line_width(width).set_line_cap(cap).set_line_join(LineJoinStyle::RoundJoin);
    }

    fn set_fill(&mut self, ink: Ink) {
        _ = match rgb(ink) {
            [red, green, blue] if red == green && green == blue => self.content.set_fill_gray(red),
            [red, green, blue] => self.content.set_fill_rgb(red, green, blue),
        };
    }

    pub fn draw(&mut self, &Figure { ref scene, unit }: &Figure, [left, top]: Point) {
        let corner = scene.corner().map(|room| room as f32);
        let on_page = |[x, y]: Point| [left + (x + corner[0]) * unit, top - (y + corner[1]) * unit].map(rounded);
        let thin = thin_line(unit);
        for shape in scene.shapes() {
            match shape {
                Shape::Shade(cell) => {
                    let [x, y] = on_page([cell.column() as f32, cell.row() as f32 + 1.0]);
                    self.content.set_fill_gray(0.86).rect(x, y, unit, unit).fill_nonzero();
                }
                Shape::Lines(_, segments) if segments.is_empty() => {}
                Shape::Lines(pen, segments) => {
                    self.content.save_state();
                    match pen {
                        Pen::Thin => self.set_pen(Ink::Tint([125; 3]), thin, LineCapStyle::ButtCap),
                        Pen::Wall => {
                            let width = (unit / 12.0).clamp(1.7 * thin, 2.5);
                            self.set_pen(Ink::Dark, width, LineCapStyle::ProjectingSquareCap)
                        }
                        Pen::Dashed => {
                            self.content.set_dash_pattern([unit / 12.0, unit / 14.0], 0.0);
                            self.set_pen(Ink::Dark, thin, LineCapStyle::ButtCap)
                        }
                    }
                    for ends in segments.iter() {
                        trace(&mut self.content, ends.map(on_page));
                    }
                    self.content.stroke().restore_state();
                }
                Shape::Stroke { points, width, ink } => {
                    self.set_pen(ink, thin.max(width * unit), LineCapStyle::RoundCap);
                    trace(&mut self.content, points.into_iter().map(on_page));
                    self.content.stroke();
                }
                Shape::Patch { outline, fill, border } => {
                    self.set_fill(fill);
                    if let Some(ink) = border {
                        self.set_pen(ink, thin.max(BORDER * unit), LineCapStyle::RoundCap);
                    }
                    let content = &mut self.content;
                    match outline {
                        Outline::Circle(centre, radius) => trace_circle(content, on_page(centre), radius * unit),
                        Outline::Polygon(corners) => trace(content, corners.into_iter().map(on_page)),
                    }
                    _ = if border.is_some() { content.close_fill_nonzero_and_stroke() } else { content.fill_nonzero() };
                }
                Shape::Text { centre, height, text, role } => {
                    let [x, y] = on_page(centre);
                    let size = NARROWING * height * unit;
                    let is_bold = role == Role::Clue && scene.has_answers;
                    let start = [x - fonts::width(&text, is_bold, size) / 2.0, y - 0.36 * size];
                    if role == Role::Halo {
                        self.halo(&text, size, start);
                    } else {
                        // A press makes grey of dots, which fray small text.
                        self.set_fill(if role == Role::Reversed { Ink::Paper } else { Ink::Dark });
                        self.write(&text, is_bold, size, start);
                    }
                }
            }
        }
        self.set_fill(Ink::Dark);
    }
}

/// To a hundredth of a point, since further decimals only swell the file.
fn rounded(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}

fn rgb(ink: Ink) -> [f32; 3] {
    match ink {
        Ink::Dark => [0.0; 3],
        Ink::Paper => [1.0; 3],
        Ink::Tint(parts) => parts.map(|part| f32::from(part) / 255.0),
    }
}

fn trace(content: &mut Content, points: impl IntoIterator<Item = Point>) {
    for (at, [x, y]) in points.into_iter().enumerate() {
        _ = if at == 0 { content.move_to(x, y) } else { content.line_to(x, y) };
    }
}

/// Four Bézier curves.
fn trace_circle(content: &mut Content, [x, y]: Point, radius: f32) {
    const HANDLE: f32 = 0.5523;
    content.move_to(x + radius, y);
    for [across, up] in [[radius, 0.0], [0.0, radius], [-radius, 0.0], [0.0, -radius]] {
        let [start, end] = [[x + across, y + up], [x - up, y + across]];
        content.cubic_to(
            start[0] - HANDLE * up,
            start[1] + HANDLE * across,
            end[0] + HANDLE * across,
            end[1] + HANDLE * up,
            end[0],
            end[1],
        );
    }
}
