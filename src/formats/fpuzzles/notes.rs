//! What a document holds beside its encoded rules: prose, drawings and metadata. Any of them may state another rule.

use std::collections::HashSet;

use serde_json::{Map, Value};

use super::pictures::{self, Picture};
use super::{DRAWINGS, Layout, PICTURE_FLAGS, is_absent, words};
use crate::puzzle::Puzzle;
use crate::puzzle::marking::{Kind, Marking};

/// Names of metadata that bear on no solution. So do the messages, whose names start with `msg`.
const HARMLESS_METADATA: [&str; 5] = ["title", "author", "source", "solution", "customstyle"];
const FOG_LAMPS: [&str; 2] = ["FOW", "FOGLIGHT"];

fn items<'a>(document: &'a Map<String, Value>, key: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
    document.get(key).and_then(Value::as_array).into_iter().flatten()
}

/// SudokuPad takes a cage whose value is `name: text` for metadata.
fn as_metadata(cage: &Value) -> Option<(&str, &str)> {
    let (name, text) = cage["value"].as_str()?.split_once(':')?;
    (!name.is_empty() && !name.contains(' ')).then_some((name, text.trim()))
}

pub(super) fn metadata(document: &Map<String, Value>) -> impl Iterator<Item = (&str, &str)> {
    items(document, "cage").filter_map(as_metadata)
}

pub(super) fn is_harmless_metadata(name: &str) -> bool {
    name.starts_with("msg") || HARMLESS_METADATA.contains(&name)
}

/// Whether `ruleset` says anything but what bincube would write for this puzzle.
pub(super) fn has_other_prose(document: &Map<String, Value>, puzzle: &Puzzle) -> bool {
    let Some(prose) = document.get("ruleset").filter(|prose| !is_absent(prose)) else { return false };
    let markings: Vec<Marking> = puzzle.rules.markings().cloned().collect();
    let known: HashSet<String> = words::sentences(&Layout::of(puzzle), &markings).into_iter().collect();
    prose.as_str().is_none_or(|prose| prose.lines().any(|line| !known.contains(line)))
}

/// Whether a drawing is neither data nor the picture of one of these markings.
pub(super) fn has_other_drawing(document: &Map<String, Value>, markings: &[Marking], size: usize) -> bool {
    let mut pictured = HashSet::new();
    for marking in markings {
        for (_, drawing) in pictures::drawings(marking, size) {
            pictured.extend(places(&drawing).map(|place| (marking.kind, place)));
        }
    }
    let own_lines: HashSet<Value> = pictures::own_lines(markings).into_iter().map(|(_, drawing)| drawing).collect();
    let is_picture = |drawing: &Value| {
        if own_lines.contains(drawing) {
            return true;
        }
        let is_named =
            |kind: &Kind| Picture::of(*kind).is_some_and(|picture| drawing["fromConstraint"] == picture.name);
        let named = Kind::ALL.iter().copied().find(is_named);
        let mut kinds = Kind::ALL.iter().copied().filter(|&kind| named.is_none_or(|named| named == kind));
        PICTURE_FLAGS.iter().any(|flag| !is_absent(&drawing[flag]))
            && kinds.any(|kind| places(drawing).all(|place| pictured.contains(&(kind, place))))
    };
    let is_data = |cage: &Value| as_metadata(cage).is_some() || FOG_LAMPS.iter().any(|lamp| cage["value"] == *lamp);
    DRAWINGS.iter().any(|&key| items(document, key).any(|item| !(key == "cage" && is_data(item) || is_picture(item))))
}

/// The names of the cells that a drawing lies on.
fn places(drawing: &Value) -> impl Iterator<Item = String> {
    let paths = drawing["lines"].as_array().into_iter().flatten().chain([&drawing["cells"]]);
    let names = paths.filter_map(Value::as_array).flatten().chain([&drawing["cell"]]);
    names.filter_map(Value::as_str).map(str::to_uppercase)
}
