//! The shapes that every picture is made of.

use std::borrow::Cow;

use crate::puzzle::grid::Cell;

/// Across and down from the top left corner, in cells.
pub(crate) type Point = [f32; 2];

#[derive(Clone)]
pub(crate) enum Shape<'a> {
    Shade(Cell),
    Lines(Pen, Vec<[Point; 2]>),
    /// A line through the points, with round ends and corners.
    Stroke {
        points: Vec<Point>,
        width: f32,
        ink: Ink,
    },
    Patch {
        outline: Outline,
        fill: Ink,
        border: Option<Ink>,
    },
    Text {
        centre: Point,
        height: f32,
        text: Cow<'a, str>,
        role: Role,
    },
}

#[derive(Clone)]
pub(crate) enum Outline {
    Circle(Point, f32),
    Polygon(Vec<Point>),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pen {
    Thin,
    Wall,
    Dashed,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ink {
    /// That of the text.
    Dark,
    Paper,
    /// Red, green and blue. Digits stay readable on top of it.
    Tint([u8; 3]),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Clue,
    Answer,
    Label,
    /// A label on a dark patch.
    Reversed,
    /// A rim of paper, which keeps lines off a clue.
    Halo,
}

/// The least sizes that a printer asks for, in cells. A screen asks for none.
#[derive(Clone, Copy, Default)]
pub(super) struct Print {
    pub text: f32,
    pub line: f32,
}

impl Print {
    /// A text's height. It grows beyond the usual to stay legible, but never beyond what there is room for.
    pub fn height(self, usual: f32, room: f32) -> f32 {
        usual.max(self.text).min(room)
    }
}

pub(super) const STEEL: Ink = Ink::Tint([140, 140, 140]);
/// Steps down and across.
pub(super) const SIDES: [[isize; 2]; 4] = [[-1, 0], [0, 1], [1, 0], [0, -1]];
/// The width of a patch's border.
pub(super) const BORDER: f32 = 0.035;
/// About how wide a character is, for its height.
pub(super) const ADVANCE: f32 = 0.58;

pub(super) fn centre(cell: Cell) -> Point {
    [cell.column() as f32 + 0.5, cell.row() as f32 + 0.5]
}

/// `distance` times the way from a point.
pub(super) fn along([x, y]: Point, [across, down]: Point, distance: f32) -> Point {
    [x + distance * across, y + distance * down]
}

pub(super) fn way([down, across]: [isize; 2]) -> Point {
    [across as f32, down as f32]
}

/// Of length 1.
pub(super) fn towards(from: Point, to: Point) -> Point {
    let [across, down] = [to[0] - from[0], to[1] - from[1]];
    [across, down].map(|part| part / across.hypot(down).max(f32::EPSILON))
}

pub(super) fn stroke(points: impl IntoIterator<Item = Point>, width: f32, ink: Ink) -> Shape<'static> {
    Shape::Stroke { points: points.into_iter().collect(), width, ink }
}

pub(super) fn disc(centre: Point, radius: f32, fill: Ink, border: Option<Ink>) -> Shape<'static> {
    Shape::Patch { outline: Outline::Circle(centre, radius), fill, border }
}

pub(super) fn square(centre: Point, half: f32, fill: Ink, border: Option<Ink>) -> Shape<'static> {
    let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|way| along(centre, way, half));
    Shape::Patch { outline: Outline::Polygon(corners.into()), fill, border }
}

pub(super) fn label(centre: Point, height: f32, text: impl ToString) -> Shape<'static> {
    Shape::Text { centre, height, text: text.to_string().into(), role: Role::Label }
}

/// The head of an arrow, or a greater-than sign.
pub(super) fn chevron(tip: Point, [x, y]: Point, length: f32, width: f32, ink: Ink) -> Shape<'static> {
    stroke([along(tip, [-x - y, x - y], length), tip, along(tip, [y - x, -x - y], length)], width, ink)
}
