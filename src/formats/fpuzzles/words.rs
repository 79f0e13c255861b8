//! A puzzle's rules in words, for the person who plays it. The reader knows them again, and tells other prose from them.

use std::collections::{HashMap, HashSet};

use super::pictures::Picture;
use super::{Field, Layout, field_of, margin_name};
use crate::puzzle::grid::Cell;
use crate::puzzle::marking::telling::Teller;
use crate::puzzle::marking::{Kind, Marking};

/// One for each kind of rule, and then one for each rule that its picture leaves in doubt.
pub(super) fn sentences(layout: &Layout, markings: &[Marking]) -> Vec<String> {
    let size = layout.size;
    let has_boxes = layout.boxes.iter().any(|cells| cells.iter().any(|cell| cell.row() != cells[0].row()));
    let places = if has_boxes { "row, column and outlined box" } else { "row and column" };
    let mut sentences = vec![format!("Fill the grid so that each {places} holds each of 1 to {size} once.")];
    if !layout.diagonals.is_empty() {
        sentences.push("Each marked diagonal holds each digit once.".into());
    }
    if !layout.extra.is_empty() {
        sentences.push("Each shaded region holds each digit once.".into());
    }
    let is_used = |kind: Kind| markings.iter().any(|marking| marking.kind == kind);
    let kinds = Kind::ALL.iter().filter(|&&kind| !kind.is_logic() && kind != Kind::Connected && is_used(kind));
    sentences.extend(kinds.map(|&kind| of_kind(kind, size)));
    sentences.extend(of_own_rules(markings));

    for cells in layout.extra.iter().filter(|cells| !is_one_patch(cells)) {
        let names: Vec<String> = cells.iter().map(Cell::to_string).collect();
        sentences.push(format!("One shaded region is: {}", names.join(" ")));
    }
    let mut users = HashMap::<String, usize>::new();
    for spot in markings.iter().flat_map(|marking| spots(marking, size)) {
        *users.entry(spot).or_default() += 1;
    }
    let overlaps = |marking: &Marking| spots(marking, size).iter().any(|spot| users[spot] > 1);
    let doubtful = markings.iter().filter(|marking| !has_usual_shape(marking) || overlaps(marking));
    sentences.extend(doubtful.map(|marking| format!("One clue is: {marking}")));
    sentences
}

fn of_own_rules(markings: &[Marking]) -> Vec<String> {
    let mut teller = Teller::default();
    let mut seen = HashSet::new();
    let own = markings.iter().filter(|marking| marking.logic.is_some());
    let told = own.flat_map(|marking| teller.tell(marking, Marking::to_string).sentences);
    let told =
        told.chain(markings.iter().filter(|marking| marking.kind == Kind::Connected).map(Marking::area_in_words));
    told.filter(|sentence| seen.insert(sentence.clone())).map(|sentence| format!("Rule: {sentence}")).collect()
}

pub(super) fn of_kind(kind: Kind, size: usize) -> String {
    let meaning = meaning(kind, size);
    match look(kind) {
        Some(look) => format!("{look} ({}): {meaning}.", kind.name()),
        None => format!("{}{}: {meaning}.", kind.name()[..1].to_uppercase(), &kind.name()[1..]),
    }
}

/// `None` where the kind's name says it.
fn look(kind: Kind) -> Option<&'static str> {
    Some(match kind {
        Kind::Odd => "Grey circle",
        Kind::Even => "Grey square",
        Kind::Maximum => "Cell with arrowheads that point out",
        Kind::Minimum => "Cell with arrowheads that point in",
        Kind::Distinct => "Cells listed below",
        Kind::Clone => "Grey shapes",
        Kind::Quadruple => "Circle on a corner",
        Kind::Thermo => "Grey thermometer",
        Kind::Palindrome => "Grey line",
        Kind::Between => "Grey line between circles",
        Kind::Sandwich => "Plain number outside",
        Kind::LittleKiller => "Number outside with an arrow",
        _ => Picture::of(kind)?.look,
    })
}

/// A player needs the figures that the size of the grid implies.
fn meaning(kind: Kind, size: usize) -> String {
    match kind {
        Kind::Whispers => {
            format!("successive digits differ by at least {}, or by the line's number if it has one", size.div_ceil(2))
        }
        Kind::Lockout => {
            format!("the ends differ by at least {}, and each inner digit is below both or above both", size / 2)
        }
        Kind::Entropic => {
            let band = (size + 1) / 3;
            format!("{}; low is 1 to {band}, and high is {} to {size}", kind.meaning(), size + 1 - band)
        }
        Kind::Sandwich => format!("the digits between the 1 and the {size} add up to the number"),
        Kind::Skyscraper => format!("seen from there, {}", kind.meaning()),
        Kind::Cage => format!("{} if there is one", kind.meaning()),
        _ => kind.meaning().into(),
    }
}

/// Where it is drawn. Two drawings in one spot can't be told apart.
fn spots(marking: &Marking, size: usize) -> Vec<String> {
    let of_cells = || marking.cells.iter().map(|cell| format!("{} {cell}", marking.kind.name())).collect();
    match field_of(marking.kind) {
        Some(Field::Margin) => margin_name(marking, size).into_iter().collect(),
        Some(Field::Lines) => of_cells(),
        _ if marking.kind == Kind::Cage => of_cells(),
        _ => Vec::new(),
    }
}

/// Whether its picture tells which cells it has.
fn has_usual_shape(marking: &Marking) -> bool {
    let cells = &marking.cells[..];
    let is_path = || cells.windows(2).all(|pair| do_touch(pair[0], pair[1]));
    match marking.kind {
        Kind::Clone | Kind::Distinct => false,
        Kind::Cage | Kind::WhiteDot | Kind::BlackDot | Kind::X | Kind::V => is_one_patch(cells),
        Kind::Quadruple => cells.len() == 4 && cells.iter().all(|&a| cells.iter().all(|&b| a == b || do_touch(a, b))),
        Kind::Arrow => is_path() && do_touch(marking.foot_of_arrow(), cells[0]) && is_one_patch(&marking.head),
        kind if field_of(kind) == Some(Field::Lines) => cells.len() > 1 && is_path(),
        _ => true,
    }
}

fn do_touch(a: Cell, b: Cell) -> bool {
    a.row().abs_diff(b.row()).max(a.column().abs_diff(b.column())) == 1
}

fn is_one_patch(cells: &[Cell]) -> bool {
    let are_neighbours = |a: Cell, b: Cell| a.row().abs_diff(b.row()) + a.column().abs_diff(b.column()) == 1;
    let mut frontier = vec![cells[0]];
    let mut unreached = cells[1..].to_vec();
    while let Some(cell) = frontier.pop() {
        frontier.extend(unreached.extract_if(.., |&mut other| are_neighbours(cell, other)));
    }
    unreached.is_empty()
}
