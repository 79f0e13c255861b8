//! Small texts in the corners of cells: a cage's total, a region's letter, a line's label.

use std::collections::{BTreeMap, HashSet};

use super::shape::{ADVANCE, Ink, Outline, Point, Print, Shape, along, centre, label};
use crate::puzzle::grid::Cell;

/// From the cell's sides.
const PADDING: f32 = 0.055;
const USUAL_HEIGHT: f32 = 0.25;

/// Across and down from the cell's centre.
pub(super) type Corner = [i8; 2];
pub(super) const TOP_LEFT: Corner = [-1, -1];
pub(super) const TOP_RIGHT: Corner = [1, -1];
pub(super) const BOTTOM_LEFT: Corner = [-1, 1];
pub(super) const BOTTOM_RIGHT: Corner = [1, 1];

#[derive(Default)]
pub(super) struct Tags {
    /// Those in one corner stand side by side.
    texts: BTreeMap<(Cell, Corner), Vec<String>>,
    /// A cage's dashes run through the corners of these cells, and are cleared away behind a tag.
    pub caged: HashSet<Cell>,
    /// The points where a quadruple's circle stands, and its radius.
    pub circles: Vec<(Point, f32)>,
    /// Whether dots or signs stand on the cells' sides, which leaves less room.
    pub is_crowded: bool,
    print: Print,
}

/// A tag's text, and the rectangle that it takes.
struct Placed {
    text: String,
    middle: Point,
    size: Point,
    height: f32,
}

impl Tags {
    pub fn new(print: Print) -> Self {
        Self { print, ..Self::default() }
    }

    pub fn add(&mut self, cell: Cell, corner: Corner, text: impl ToString) {
        self.texts.entry((cell, corner)).or_default().push(text.to_string());
    }

    pub fn has(&self, cell: Cell, corner: Corner) -> bool {
        self.texts.contains_key(&(cell, corner))
    }

    /// How far a circle reaches into this corner.
    pub fn circle_in(&self, cell: Cell, corner: Corner) -> Option<f32> {
        let [x, y] = along(centre(cell), corner.map(f32::from), 0.5);
        self.circles.iter().find(|([across, down], _)| (across - x).hypot(down - y) < 0.1).map(|&(_, radius)| radius)
    }

    fn placed(&self, cell: Cell, corner: Corner) -> Option<Placed> {
        let text = self.texts.get(&(cell, corner))?.join(",");
        let advance = |c: char| if "+×÷↔□".contains(c) || c.is_uppercase() { 1.3 * ADVANCE } else { ADVANCE };
        let length: f32 = text.chars().map(advance).sum();
        let indent = self.circle_in(cell, corner).unwrap_or(0.0);
        let is_shared = self.has(cell, [-corner[0], corner[1]]);
        let room = if is_shared { 0.44 } else { 0.88 } - indent;
        let most: f32 = if self.is_crowded { 0.33 } else { 0.43 };
        let height = self.print.height(USUAL_HEIGHT, most.min(room.max(0.2) / length));
        // The text's height leaves room for accents, which digits don't have.
        let size = [length * height + 0.03, height.min(USUAL_HEIGHT).max(0.8 * height)];
        let reach = [0.5 - PADDING - indent - size[0] / 2.0, 0.5 - PADDING - size[1] / 2.0];
        let middle = [0, 1].map(|axis| centre(cell)[axis] + f32::from(corner[axis]) * reach[axis]);
        Some(Placed { text, middle, size, height })
    }

    fn all(&self) -> impl Iterator<Item = (Cell, Placed)> {
        self.texts.keys().filter_map(|&(cell, corner)| Some((cell, self.placed(cell, corner)?)))
    }

    /// Where a digit keeps clear of the cell's tags.
    pub fn place_for_digit(&self, cell: Cell) -> Point {
        let depth = |down: i8| {
            let tags = [-1, 1].into_iter().filter_map(|across| self.placed(cell, [across, down]));
            tags.map(|tag| tag.height - USUAL_HEIGHT).fold(0.0, f32::max)
        };
        along(centre(cell), [0.0, 1.0], 0.9 * (depth(-1) - depth(1)))
    }

    pub fn clearings(&self) -> impl Iterator<Item = Shape<'static>> {
        self.all().filter(|(cell, _)| self.caged.contains(cell)).map(|(_, Placed { middle, size, .. })| {
            let corner = |way: Corner| [0, 1].map(|axis| middle[axis] + f32::from(way[axis]) * size[axis] / 2.0);
            let corners = [TOP_LEFT, TOP_RIGHT, BOTTOM_RIGHT, BOTTOM_LEFT].map(corner);
            Shape::Patch { outline: Outline::Polygon(corners.into()), fill: Ink::Paper, border: None }
        })
    }

    pub fn labels(&self) -> impl Iterator<Item = Shape<'static>> {
        self.all().map(|(_, tag)| label(tag.middle, tag.height, tag.text))
    }
}
