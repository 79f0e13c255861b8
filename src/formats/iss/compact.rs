//! The sections that are no list of items, but a killer, a jigsaw's map or a grid.

use std::collections::HashSet;

use super::layout::id;
use crate::formats::killer;
use crate::puzzle::grid::{Cell, exact_root};
use crate::text::fault::Fault;

const SIDES: std::ops::RangeInclusive<usize> = 2..=16;

/// The items that say the same, if the section has one of these forms.
pub(super) fn as_list(section: &str) -> Result<Option<String>, Fault> {
    let text: String = section.split_whitespace().collect();
    if super::starts_list(section) || !text.is_ascii() {
        return Ok(None);
    }
    if let Some(stated) = killer::read(&text) {
        let diagonals = if text.starts_with("3x3:d") { ".Diagonal~1.Diagonal~-1" } else { "" };
        let mut list = format!(".Shape~9x9{diagonals}");
        for cage in stated?.markings {
            list += &format!(".Cage~{}", cage.number().unwrap_or(0));
            list.extend(cage.cells.iter().map(|cell| format!("~{cell}")));
        }
        return Ok(Some(list));
    }
    let (clues, map) = text.split_at(text.len() / 2);
    let with_map = || Some(classic(clues)? + &jigsaw(map).filter(|_| clues.len() == map.len())?);
    let forced = text.strip_prefix('=').and_then(classic);
    let square = forced.or_else(with_map).or_else(|| jigsaw(&text)).or_else(|| classic(&text));
    Ok(square.or_else(|| spaced(section)).or_else(|| candidates(&text)))
}

fn side_for(cells: usize) -> Option<usize> {
    exact_root(cells).filter(|side| SIDES.contains(side))
}

/// Each cell has its allowed values as `_1_3`, or `None` for any.
fn givens(side: usize, values: impl Iterator<Item = Option<String>>) -> String {
    let given = |(cell, values): (Cell, Option<String>)| Some(format!("~{}{}", id(cell), values?));
    format!(".Shape~{side}x{side}.{}", Cell::all(side).zip(values).filter_map(given).collect::<String>())
}

fn jigsaw(text: &str) -> Option<String> {
    let side = side_for(text.len())?;
    let is_map = !text.contains(['.', '~']) && text.chars().all(|label| text.matches(label).count() == side);
    is_map.then(|| format!(".Shape~{side}x{side}.NoBoxes.Jigsaw~{text}"))
}

/// From 10×10 on the values are letters, from A for 1.
fn classic(text: &str) -> Option<String> {
    let side = side_for(text.len())?;
    let symbols = if side < 10 { &"123456789"[..side] } else { &"ABCDEFGHIJKLMNOP"[..side] };
    let blanks: HashSet<char> = text.chars().filter(|&symbol| !symbols.contains(symbol)).collect();
    let values = text.chars().map(|symbol| symbols.find(symbol).map(|place| format!("_{}", place + 1)));
    (blanks.len() <= 1).then(|| givens(side, values))
}

fn spaced(section: &str) -> Option<String> {
    let spread = section.replace(['|', '_', '-'], " ").replace('.', " . ");
    let entries: Vec<&str> = spread.split_whitespace().collect();
    let side = side_for(entries.len())?;
    let is_grid = entries.iter().all(|&entry| entry == "." || entry.parse::<u8>().is_ok());
    is_grid.then(|| givens(side, entries.iter().map(|&entry| (entry != ".").then(|| format!("_{entry}")))))
}

fn candidates(text: &str) -> Option<String> {
    let side = (2..=9).find(|side| side * side * side == text.len())?;
    let digits = |cell: &[u8]| cell.iter().filter(|&&sign| sign != b'.').flat_map(|&sign| ['_', sign.into()]).collect();
    let is_grid = text.bytes().all(|sign| sign.is_ascii_digit() || sign == b'.');
    is_grid.then(|| givens(side, text.as_bytes().chunks(side).map(digits).map(Some)))
}
