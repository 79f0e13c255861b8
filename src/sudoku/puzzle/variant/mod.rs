//! Variants: lists of regions, read from TOML.

mod definition;
mod shape;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub(crate) use definition::Definition;

use super::rule::Rules;

pub(crate) const MAX_FILE_BYTES: usize = 1 << 20;

struct BuiltIn {
    names: &'static [&'static str],
    text: &'static str,
    variant: OnceLock<Variant>,
}

const fn built_in(names: &'static [&'static str], text: &'static str) -> BuiltIn {
    BuiltIn { names, text, variant: OnceLock::new() }
}

static BUILT_IN: [BuiltIn; 5] = [
    built_in(&["classic"], include_str!("../../../../models/classic.toml")),
    built_in(&["hyper", "windoku"], include_str!("../../../../models/hyper.toml")),
    built_in(&["diagonal", "x"], include_str!("../../../../models/diagonal.toml")),
    built_in(&["jigsaw"], include_str!("../../../../models/jigsaw.toml")),
    built_in(&["six", "6x6"], include_str!("../../../../models/six.toml")),
];

/// A kind of Sudoku: the regions that must hold each digit once.
#[derive(Clone, Debug)]
pub struct Variant {
    definition: Arc<Definition>,
    rules_by_size: Arc<Mutex<HashMap<usize, Arc<Rules>>>>,
}

/// A variant that is malformed, or that doesn't fit a grid. The message names the place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct VariantError(String);

impl Variant {
    /// Rows, columns and boxes.
    pub fn classic() -> Self {
        Self::named("classic").expect("classic is built in")
    }

    /// A built-in variant: `classic`, `hyper` (`windoku`), `diagonal` (`x`), `jigsaw` or `six`.
    pub fn named(name: &str) -> Option<Self> {
        let is_named = |entry: &&BuiltIn| entry.names.iter().any(|known| known.eq_ignore_ascii_case(name.trim()));
        let entry = BUILT_IN.iter().find(is_named)?;
        let read = || Self::from_toml(entry.text).expect("the built-in variants are tested");
        Some(entry.variant.get_or_init(read).clone())
    }

    /// Reads the text of a variant file.
    pub fn from_toml(text: &str) -> Result<Self, VariantError> {
        Self::new(Definition::from_toml(text)?)
    }

    /// Rows, columns, and boxes drawn by a map with one label for each cell.
    pub(crate) fn jigsaw(size: usize, map: &str) -> Result<Self, VariantError> {
        Self::new(Definition::jigsaw(size, map))
    }

    pub(crate) fn new(definition: Definition) -> Result<Self, VariantError> {
        definition.validate()?;
        let variant = Self { definition: Arc::new(definition), rules_by_size: Arc::default() };
        if let Some(size) = variant.size() {
            variant.rules(size)?;
        }
        Ok(variant)
    }

    /// The name that its file gives it.
    pub fn name(&self) -> &str {
        &self.definition.name
    }

    pub(crate) fn built_in_names() -> String {
        BUILT_IN.iter().map(|entry| entry.names[0]).collect::<Vec<_>>().join(", ")
    }

    pub(crate) fn is_built_in(&self) -> bool {
        self.definition.is_built_in()
    }

    /// The one size that it fits, if it names one.
    pub(crate) fn size(&self) -> Option<usize> {
        self.definition.size
    }

    pub(crate) fn rules(&self, size: usize) -> Result<Arc<Rules>, VariantError> {
        let mut known = self.rules_by_size.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(rules) = known.get(&size) {
            return Ok(rules.clone());
        }
        let list = self.definition.lay_out(size)?;
        let rules = Arc::new(Rules { definition: self.definition.clone(), size, list });
        known.insert(size, rules.clone());
        Ok(rules)
    }
}
