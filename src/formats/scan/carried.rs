//! What JSON and CSV say of a puzzle besides its clues, so that it reads back whole.

use serde::Serialize;
use serde_json::Value;

use super::{ReadOptions, symbols_are_evident};
use crate::formats::genres;
use crate::puzzle::definition::Definition;
use crate::puzzle::marking::Marking;
use crate::puzzle::symbols::Symbols;
use crate::puzzle::{Puzzle, Variant};
use crate::text::fault::{Fault, Setting, fault};
use crate::text::source::excerpt;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Carried {
    pub variant: Option<String>,
    /// A jigsaw's map.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub regions: Option<String>,
    /// A variant file of the user's own, as JSON.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub symbols: Option<String>,
    /// One a line.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub markings: Vec<String>,
    /// What other programs' records say of a Star Battle.
    #[serde(skip)]
    pub stars: Option<usize>,
    /// The same for a Binairo.
    #[serde(skip)]
    pub lines_differ: Option<bool>,
}

impl Carried {
    pub fn of(puzzle: &Puzzle) -> Self {
        let definition = &puzzle.rules.definition;
        if puzzle.rules.genre.is_some() {
            return Self {
                variant: Some(definition.name.clone()),
                markings: genres::added_lines(puzzle),
                ..Self::default()
            };
        }
        let regions = definition.jigsaw_map().filter(|_| !definition.is_built_in());
        let needs_rules = regions.is_none() && !definition.is_built_in();
        let is_usual = puzzle.symbols == Symbols::of_board(puzzle.board());
        Self {
            variant: Some(definition.name.clone()),
            regions,
            rules: needs_rules.then(|| serde_json::json!(**definition)),
            symbols: (!is_usual || !symbols_are_evident(puzzle)).then(|| puzzle.symbols.to_string()),
            markings: puzzle.rules.markings().map(Marking::to_string).collect(),
            ..Self::default()
        }
    }

    /// With the markings inside `rules`, for a table whose columns are fixed.
    #[cfg(feature = "cli")]
    pub fn in_columns(puzzle: &Puzzle) -> Self {
        let mut carried = Self::of(puzzle);
        if !carried.markings.is_empty() && puzzle.rules.genre.is_some() {
            carried.rules = Some(serde_json::json!({"rules": std::mem::take(&mut carried.markings)}));
        } else if !carried.markings.is_empty() {
            carried.rules =
                Some(serde_json::json!(puzzle.rules.definition.with_rules(std::mem::take(&mut carried.markings))));
        }
        carried
    }

    pub fn markings_after(&self, options: &ReadOptions) -> Result<Vec<Marking>, Fault> {
        if self.markings.is_empty() {
            return Ok(Vec::new());
        }
        Marking::read_all_after(&options.given_lines(), &self.markings.join("\n"))
            .map_err(|(number, cause)| fault!("marking {number}: {cause}"))
    }

    pub(crate) fn to_variant(&self, size: usize) -> Result<Variant, Fault> {
        if let Some(rules) = &self.rules {
            let definition: Definition =
                serde_json::from_value(rules.clone()).map_err(|error| fault!("`rules`: {error}"))?;
            return Variant::new(definition).map_err(|error| fault!("`rules`: {error}"));
        }
        match (&self.regions, &self.variant) {
            (Some(map), _) => {
                Variant::jigsaw(size, map).map_err(|error| fault!("the jigsaw's region map is wrong: {error}"))
            }
            // A name from a file never opens another file.
            (None, Some(name)) => Variant::named(name).ok_or_else(|| {
                fault!("variant {} is not built in ({}); give its file with ", excerpt(name), Variant::built_in_names())
                    .naming(Setting::Variant, "")
            }),
            (None, None) => Ok(Variant::classic()),
        }
    }
}

/// The names under which other programs store the clues, best first.
pub(crate) const PUZZLE_KEYS: [&str; 14] = [
    "puzzle", "puzzles", "quizzes", "quiz", "question", "clues", "givens", "grid", "board", "sudoku", "mission",
    "problem", "cells", "data",
];

/// Where a key stands among names, whatever its case and spacing.
pub(crate) fn find_key<'a>(names: impl Iterator<Item = &'a str> + Clone, keys: &[&str]) -> Option<usize> {
    keys.iter().find_map(|key| names.clone().position(|name| name.trim().eq_ignore_ascii_case(key)))
}
