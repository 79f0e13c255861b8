//! Scenes on a page of PDF.

use pdf_writer::Content;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};

use super::fonts::{self, Fonts};
use super::scene::Scene;
use super::shape::{BORDER, Ink, Outline, Pen, Point, Role, Shape};

/// The scene leaves room for digits as wide as Helvetica's, and ours are wider.
const NARROWING: f32 = 0.9;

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

fn set_pen(content: &mut Content, ink: Ink, width: f32, cap: LineCapStyle) {
    let [red, green, blue] = rgb(ink);
    content
        .set_stroke_rgb(red, green, blue)
        .set_line_width(width)
        .set_line_cap(cap)
        .set_line_join(LineJoinStyle::RoundJoin);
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

/// The grid shrinks to leave room for its legend within the square.
pub(super) fn draw_with_legend(content: &mut Content, fonts: &mut Fonts, scene: &Scene, [left, top]: Point, side: f32) {
    let fits = |&size: &f32| 1.2 * size * scene.legend_lines((1.75 * side / size) as usize).len() as f32 <= side / 3.0;
    let size = std::iter::successors(Some(8.0), |size| Some(size * 0.9)).take(40).find(fits).unwrap_or(0.1);
    let lines = scene.legend_lines((1.75 * side / size) as usize);
    let rest = side - if lines.is_empty() { 0.0 } else { size * (1.2 * lines.len() as f32 + 0.5) };
    draw_scene(content, fonts, scene, [left, top], rest);
    let bottom = top - height_within(scene, rest);
    for (line, number) in lines.iter().zip(1u16..) {
        fonts.write(content, line, false, size, [left, bottom - size * (1.2 * f32::from(number) + 0.3)]);
    }
}

/// How tall a scene is when it is drawn in a square of this side.
pub(super) fn height_within(scene: &Scene, side: f32) -> f32 {
    let [across, down] = scene.extent();
    side * (down as f32 / across.max(down) as f32)
}

pub(super) fn draw_scene(content: &mut Content, fonts: &mut Fonts, scene: &Scene, [left, top]: Point, side: f32) {
    let [across, down] = scene.extent();
    let unit = side / across.max(down) as f32;
    let corner = scene.corner().map(|room| room as f32);
    let on_page = |[x, y]: Point| [left + (x + corner[0]) * unit, top - (y + corner[1]) * unit].map(rounded);
    for shape in scene.shapes() {
        match shape {
            Shape::Shade(cell) => {
                let [x, y] = on_page([cell.column() as f32, cell.row() as f32 + 1.0]);
                content.set_fill_gray(0.86).rect(x, y, unit, unit).fill_nonzero();
            }
            Shape::Lines(_, segments) if segments.is_empty() => {}
            Shape::Lines(pen, segments) => {
                content.save_state();
                match pen {
                    Pen::Thin => set_pen(content, Ink::Tint([115; 3]), (unit / 60.0).min(0.6), LineCapStyle::ButtCap),
                    Pen::Wall => set_pen(content, Ink::Dark, (unit / 16.0).min(2.2), LineCapStyle::ProjectingSquareCap),
                    Pen::Dashed => set_pen(
                        content.set_dash_pattern([unit / 14.0, unit / 17.0], 0.0),
                        Ink::Dark,
                        unit / 50.0,
                        LineCapStyle::ButtCap,
                    ),
                }
                for ends in segments.iter() {
                    trace(content, ends.map(on_page));
                }
                content.stroke().restore_state();
            }
            Shape::Stroke { points, width, ink } => {
                set_pen(content, ink, width * unit, LineCapStyle::RoundCap);
                trace(content, points.into_iter().map(on_page));
                content.stroke();
            }
            Shape::Patch { outline, fill, border } => {
                let [red, green, blue] = rgb(fill);
                set_pen(
                    content.set_fill_rgb(red, green, blue),
                    border.unwrap_or(fill),
                    BORDER * unit,
                    LineCapStyle::RoundCap,
                );
                match outline {
                    Outline::Circle(centre, radius) => trace_circle(content, on_page(centre), radius * unit),
                    Outline::Polygon(corners) => trace(content, corners.into_iter().map(on_page)),
                }
                _ = if border.is_some() { content.close_fill_nonzero_and_stroke() } else { content.fill_nonzero() };
            }
            Shape::Text { centre, height, text, role } => {
                let [x, y] = on_page(centre);
                let size = rounded(NARROWING * height * unit);
                content.set_fill_gray(match role {
                    Role::Clue => 0.0,
                    Role::Label => 0.15,
                    Role::Answer => 0.3,
                    Role::Reversed => 1.0,
                });
                let is_bold = role == Role::Clue && scene.has_answers;
                let start = [x - fonts::width(&text, is_bold, size) / 2.0, y - 0.36 * size];
                fonts.write(content, &text, is_bold, size, start.map(rounded));
            }
        }
    }
    content.set_fill_gray(0.0);
}
