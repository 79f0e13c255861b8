//! The sections on optimising: bounds, prices, branch and bound, and cutting planes. Here is what they share.

pub(super) mod bounds;
pub(super) mod cuts;
mod goal;
pub(super) mod prices;
mod simple_prices;
pub(super) mod story;
pub(super) mod tree;

use std::time::Duration;

use super::LeftOut;
use crate::engines::ilp::model::CubeModel;
use crate::milp::{INTEGRALITY_TOLERANCE, Row, VariableId, is_fractional};
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Placement};
use crate::teach::lesson::picture::{Picture, Tone};
use crate::teach::lesson::subject::Subject;
use crate::teach::lesson::text::fraction;
use crate::teach::spelling::spell;

const NO_OBJECTIVE: LeftOut = LeftOut::Nothing("the puzzle has no objective");
const NO_POINT: LeftOut = LeftOut::Nothing("the LP relaxation has no point");
pub(super) const SECTION_TIME: Duration = Duration::from_secs(2);

/// A number in a sentence: it has no zeros at its end, and a proper minus.
pub(super) fn decimal(value: f64) -> String {
    if !is_fractional(value) {
        return whole(value.round() as i64);
    }
    fraction(value).trim_end_matches('0').replace('-', "−")
}

pub(super) fn whole(value: impl Into<i128>) -> String {
    value.into().to_string().replace('-', "−")
}

/// `x + y ≤ 1`. Of a row with more than `most_terms`, the middle is left out.
pub(super) fn written(model: &CubeModel, row: &Row, most_terms: usize) -> String {
    let sum = |skipped: usize, taken: usize| model.sum_in_words(row.terms().skip(skipped).take(taken));
    let terms = match row.len() {
        0 => "0".into(),
        length if length <= most_terms => sum(0, length),
        length => format!("{} + … + {}", sum(0, most_terms - 2), sum(length - 1, 1)).replace("+ −", "−"),
    };
    format!("{terms} {}", limit_of(row))
}

/// `≤ 1`.
pub(super) fn limit_of(row: &Row) -> String {
    let (sign, rhs) = row.limit.written();
    format!("{} {}", sign.replace("<=", "≤").replace(">=", "≥"), whole(rhs))
}

fn placements(model: &CubeModel, ids: impl IntoIterator<Item = VariableId>) -> Vec<Placement> {
    let mut placements: Vec<_> = ids.into_iter().filter_map(|id| model.variables()[id].placement()).collect();
    placements.sort_unstable();
    placements
}

/// Those that a row of `model` has before the clues are put in.
fn cells_of(subject: &Subject, model: &CubeModel, number: usize) -> Vec<Cell> {
    let whole = subject.whole();
    let rows = whole.rows().filter(|&(label, _)| *label == model.row_labels()[number]);
    let ids = rows.flat_map(|(_, row)| row.terms()).map(|(id, _)| id);
    let mut cells: Vec<_> = placements(whole, ids).iter().map(|&(cell, _)| cell).collect();
    cells.dedup();
    cells
}

/// Writes each cell's digits into it, as `5,8`. The placements are sorted.
fn list_digits(picture: &mut Picture, puzzle: &Puzzle, placements: &[Placement]) {
    const MOST_LISTED: usize = 4;
    for same_cell in placements.chunk_by(|a, b| a.0 == b.0) {
        let mut digits: Vec<String> = same_cell.iter().map(|&placement| spell(puzzle, placement)).collect();
        if digits.len() > MOST_LISTED {
            digits.splice(MOST_LISTED - 1.., ["…".into()]);
        }
        picture.label(same_cell[0].0, digits.join(","));
    }
}

/// A point of the LP, with a tint on each cell that digits share.
fn point_picture<'a>(puzzle: &'a Puzzle, model: &CubeModel, point: &[f64]) -> Picture<'a> {
    let ones: Vec<i32> = point.iter().map(|&value| i32::from(value > 1.0 - INTEGRALITY_TOLERANCE)).collect();
    let shared = placements(model, (0..point.len()).filter(|&id| is_fractional(point[id])));
    let mut picture = Picture::new(puzzle, &model.grid(&ones));
    list_digits(&mut picture, puzzle, &shared);
    picture.tint(shared.iter().map(|&(cell, _)| cell), Tone::Blue);
    picture
}

fn fractional_count(point: &[f64]) -> u64 {
    point.iter().filter(|&&value| is_fractional(value)).count() as u64
}
