//! Drawings of the rules that SudokuPad would not show, since it skips the keys that it doesn't know.

use serde_json::{Value, json};

use super::{margin_name, names};
use crate::puzzle::marking::telling::Teller;
use crate::puzzle::marking::{Kind, Marking};

const BLACK: &str = "#000000";
const WHITE: &str = "#FFFFFF";

#[derive(Clone, Copy)]
enum Figure {
    Line,
    Thermometer,
    LineBetweenCircles,
    LineBetweenDiamonds,
    TintedCells,
    SmallDigits,
    CircleOutside,
    SquareOutside,
}

pub(super) struct Picture {
    /// Its `fromConstraint`. SudokuPad tints the indexers' cells by these very names.
    pub name: &'static str,
    /// As the rules in words call it.
    pub look: &'static str,
    figure: Figure,
    colour: &'static str,
}

impl Picture {
    /// `None` for a kind that SudokuPad draws by itself, or that has no cells.
    pub fn of(kind: Kind) -> Option<Self> {
        let (name, look, figure, colour) = match kind {
            Kind::Whispers => ("German Whispers", "Green line", Figure::Line, "#67F067"),
            Kind::Renban => ("Renban", "Pink line", Figure::Line, "#F0A0EB"),
            Kind::Nabner => ("Nabner", "Yellow line", Figure::Line, "#F0D75A"),
            Kind::RegionSum => ("Region Sum Line", "Blue line", Figure::Line, "#7DC3FA"),
            Kind::Entropic => ("Entropic Line", "Peach line", Figure::Line, "#FFC3A0"),
            Kind::Modular => ("Modular Line", "Teal line", Figure::Line, "#64D2C8"),
            Kind::Zipper => ("Zipper Line", "Violet line", Figure::Line, "#BEAAF5"),
            Kind::SlowThermo => ("Slow Thermometer", "Orange thermometer", Figure::Thermometer, "#F5CD96"),
            Kind::DoubleArrow => ("Double Arrow", "Red line between circles", Figure::LineBetweenCircles, "#E17878"),
            Kind::Lockout => ("Lockout", "Line between diamonds", Figure::LineBetweenDiamonds, "#6E96EB"),
            Kind::RowIndexer => ("Row Indexer", "Green cell", Figure::TintedCells, "#7CC77C"),
            Kind::ColumnIndexer => ("Column Indexer", "Red cell", Figure::TintedCells, "#C77C7C"),
            Kind::BoxIndexer => ("Box Indexer", "Blue cell", Figure::TintedCells, "#7C7CC7"),
            Kind::Allowed => ("Given Pencil Marks", "Small digits in a cell", Figure::SmallDigits, BLACK),
            Kind::XSum => ("X Sum", "Circled number outside", Figure::CircleOutside, BLACK),
            Kind::Skyscraper => ("Skyscraper", "Boxed number outside", Figure::SquareOutside, BLACK),
            _ => return None,
        };
        Some(Self { name, look, figure, colour })
    }
}

/// Each with the key that it goes under.
pub(super) fn drawings(marking: &Marking, size: usize) -> Vec<(&'static str, Value)> {
    let Some(Picture { name, figure, colour, .. }) = Picture::of(marking.kind) else { return Vec::new() };
    let cells = names(&marking.cells);
    let first = &cells[0];
    let last = &cells[cells.len() - 1];
    let numbers = marking.numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(if size > 9 { "," } else { "" });

    let line = |width: f64| ("line", json!({"lines": [cells], "outlineC": colour, "width": width}));
    let small_text =
        |cells: &[String]| ("text", json!({"cells": cells, "value": numbers, "fontC": BLACK, "size": 0.35}));
    let shape = |cell: &str, fill: &str, width: f64| json!({"cells": [cell], "baseC": fill, "outlineC": colour, "fontC": BLACK, "width": width, "height": width});
    let ring = |cell: &str| ("circle", shape(cell, WHITE, 0.8));
    let diamond = |cell: &str| ("rectangle", with(shape(cell, WHITE, 0.6), "angle", 45));
    let outside = || with(shape(&margin_name(marking, size).unwrap_or_default(), WHITE, 0.75), "value", &*numbers);

    let parts = match figure {
        Figure::Line if numbers.is_empty() => vec![line(0.4)],
        Figure::Line => vec![line(0.4), small_text(&cells[..cells.len().min(2)])],
        Figure::Thermometer => vec![line(0.6), ("circle", shape(first, colour, 0.8))],
        Figure::LineBetweenCircles => vec![line(0.15), ring(first), ring(last)],
        Figure::LineBetweenDiamonds => vec![line(0.15), diamond(first), diamond(last)],
        Figure::TintedCells => vec![("cage", json!({"cells": cells, "outlineC": colour, "fontC": BLACK}))],
        Figure::SmallDigits => vec![small_text(&cells)],
        Figure::CircleOutside => vec![("circle", outside())],
        Figure::SquareOutside => vec![("rectangle", outside())],
    };
    parts.into_iter().map(|(key, part)| (key, with(part, "fromConstraint", name))).collect()
}

/// The drawings of the rules in the rule language, each with the key that it goes under.
pub(super) fn own_lines(markings: &[Marking]) -> Vec<(&'static str, Value)> {
    let mut teller = Teller::default();
    let mut parts = Vec::new();
    for marking in markings.iter().filter(|marking| marking.logic.is_some()) {
        let Some(look) = teller.tell(marking, |_| String::new()).line else { continue };
        let [red, green, blue] = look.colour();
        let colour = format!("#{red:02X}{green:02X}{blue:02X}");
        let cells = names(&marking.cells);
        parts.push(("line", json!({"lines": [cells], "outlineC": colour, "width": 0.25})));
        let start = json!({"cells": [cells[0]], "value": look.label(), "baseC": colour, "outlineC": colour, "fontC": BLACK, "width": 0.4, "height": 0.4});
        parts.push(("circle", start));
    }
    parts.into_iter().map(|(key, part)| (key, with(part, "fromConstraint", "Own Line"))).collect()
}

fn with(mut drawing: Value, field: &str, value: impl Into<Value>) -> Value {
    drawing[field] = value.into();
    drawing
}
