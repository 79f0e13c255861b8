//! What a variant file says. `docs/variants.md` describes the format.

mod layout;
mod shape;

use std::sync::Arc;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::grid::{Cell, MAX_SIZE};
use super::marking::Marking;
use crate::text::fault::{Fault, fault};
pub(crate) use shape::listed;
use shape::{Line, Regions, Shape};

pub(crate) const MAX_FILE_BYTES: usize = 1 << 20;
const WITH_RULES: u32 = 2;
/// It adds `board`, `holes` and `grids`, and regions that are shorter than the range of digits.
const WITH_BOARDS: u32 = 3;
const NEWEST_VERSION: u32 = WITH_BOARDS;
const MAX_REGIONS: usize = 500;
const MAX_NAME_LENGTH: usize = 100;

/// A variant that is malformed, or that doesn't fit a grid. The message names the place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct VariantError(pub(super) Fault);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Definition {
    version: u32,
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<usize>,
    /// Such as `4x6 digits 0..1`.
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    holes: Option<String>,
    /// The top left cell of each grid, where several overlap.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    grids: Vec<String>,
    #[serde(default)]
    regions: Vec<Regions>,
    /// Markings, one a line.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rules: Vec<String>,
}

/// Read first, so that a newer file is refused for its version and not for its new keys.
#[derive(Deserialize)]
struct Outline {
    version: Option<u32>,
    #[serde(default)]
    regions: Vec<toml::Spanned<IgnoredAny>>,
    #[serde(default)]
    rules: Vec<toml::Spanned<String>>,
}

impl Definition {
    pub(super) fn from_toml(text: &str) -> Result<Self, VariantError> {
        if text.len() > MAX_FILE_BYTES {
            return Err(VariantError(fault!("a variant file may have at most {MAX_FILE_BYTES} bytes")));
        }
        let line_at = |offset: usize| 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        let located = |error: toml::de::Error| {
            let line = line_at(error.span().map_or(0, |span| span.start));
            let is_late = error.message().starts_with("unknown field `rules`");
            VariantError(fault!(
                "line {line}: {}",
                if is_late { "`rules` must stand above the first [[regions]]" } else { error.message() }
            ))
        };
        let outline: Outline = toml::from_str(text).map_err(located)?;
        check_version(
            outline.version.ok_or_else(|| VariantError(fault!("line 1: `version = {NEWEST_VERSION}` is missing")))?,
        )?;
        let mut definitions = Vec::new();
        for rule in &outline.rules {
            // A string in triple quotes may hold many rules. It ends on its last line, whatever it starts with.
            let [first, last] = [rule.span().start, rule.span().end].map(line_at);
            let line_of = |number: usize| (last + number).saturating_sub(rule.get_ref().split('\n').count()).max(first);
            let located = |(number, cause)| VariantError(fault!("line {}: {cause}", line_of(number)));
            let lines = Marking::read_all_after(&definitions, rule.get_ref()).map_err(located)?;
            definitions.extend(lines.into_iter().filter(|line| line.definition().is_some()));
        }
        let mut definition: Self = toml::from_str(text).map_err(located)?;
        for (regions, table) in definition.regions.iter_mut().zip(outline.regions).take(MAX_REGIONS) {
            regions.line = Line(Some(line_at(table.span().start)));
        }
        Ok(definition)
    }

    pub(super) fn jigsaw(size: usize, map: &str) -> Self {
        let shaped = |family: &str, shape| Regions { family: family.into(), shape: Some(shape), ..Regions::default() };
        let boxes = Regions { family: "box".into(), map: Some(map.into()), ..Regions::default() };
        let regions = vec![shaped("row", Shape::Rows), shaped("col", Shape::Columns), boxes];
        Self { version: 1, name: "jigsaw".into(), size: Some(size), regions, ..Self::default() }
    }

    /// A board with no region at all.
    pub fn of_board(measures: &str, holes: &[Cell]) -> Self {
        let holes = (!holes.is_empty()).then(|| holes.iter().map(Cell::to_string).collect::<Vec<_>>().join(" "));
        Self { version: WITH_BOARDS, name: "board".into(), board: Some(measures.into()), holes, ..Self::default() }
    }

    /// Only a genre's name. Each of its puzzles brings a board.
    pub(super) fn of_genre(name: &str) -> Self {
        Self { version: WITH_BOARDS, name: name.into(), ..Self::default() }
    }

    /// Whether `board` and `holes` lines state all of it.
    pub fn is_bare_board(&self) -> bool {
        self.board.is_some() && self.regions.is_empty()
    }

    fn allows_short_regions(&self) -> bool {
        self.version >= WITH_BOARDS
    }

    /// The version of its regions alone.
    fn bare_version(&self) -> u32 {
        if self.version == WITH_RULES { 1 } else { self.version }
    }

    /// With one more region, under another name.
    pub(super) fn with_region(&self, name: &str, size: usize, family: &str, cells: &[Cell]) -> Self {
        let mut wider = self.clone();
        let list = cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ");
        wider.name = name.into();
        wider.size = Some(size);
        match wider.regions.last_mut().filter(|last| last.family == family).and_then(|last| last.cells.as_mut()) {
            Some(lists) => lists.push(list),
            None => {
                wider.regions.push(Regions { family: family.into(), cells: Some(vec![list]), ..Regions::default() })
            }
        }
        wider
    }

    /// For one size, with its plain boxes in this shape. `None` if it has no boxes that follow the size.
    pub(super) fn with_boxes(&self, [height, width]: [usize; 2]) -> Option<Self> {
        let mut sized =
            Self { size: Some(height * width), name: format!("{} {height}x{width}", self.name), ..self.clone() };
        let boxes =
            sized.regions.iter_mut().find(|regions| regions.shape == Some(Shape::Boxes) && regions.gap.is_none())?;
        boxes.height = Some(height);
        boxes.width = Some(width);
        (self.size.is_none() && self.board.is_none()).then_some(sized)
    }

    /// As a file would state it along with these markings.
    pub fn with_rules(&self, rules: Vec<String>) -> Self {
        Self { version: self.bare_version().max(if rules.is_empty() { 1 } else { WITH_RULES }), rules, ..self.clone() }
    }

    /// Its regions and its markings, apart. A file with only markings or grids gets the regions of `usual`.
    pub fn split(self, usual: impl FnOnce() -> Arc<Self>) -> Result<(Self, Vec<Marking>), VariantError> {
        check_version(self.version)?;
        if self.version == 1 && !self.rules.is_empty() {
            return Err(VariantError(fault!("`rules` needs `version = {WITH_RULES}`")));
        }
        if self.version < WITH_BOARDS && (self.board.is_some() || self.holes.is_some() || !self.grids.is_empty()) {
            return Err(VariantError(fault!("`board`, `holes` and `grids` need `version = {WITH_BOARDS}`")));
        }
        let markings = Marking::read_all(&self.rules.join("\n"))
            .map_err(|(number, cause)| VariantError(fault!("rule {number}: {cause}")))?;
        let version = self.bare_version();
        let says_more = !markings.is_empty() || !self.grids.is_empty();
        let takes_usual = self.regions.is_empty() && self.board.is_none() && says_more;
        let regions = if takes_usual { usual().regions.clone() } else { self.regions };
        Ok((Self { version, regions, rules: Vec::new(), ..self }, markings))
    }

    pub fn has_regions_of(&self, other: &Self) -> bool {
        self.regions == other.regions
            && self.board == other.board
            && self.holes == other.holes
            && self.grids == other.grids
    }

    /// The map in one word, if it alone would give this definition back.
    pub fn jigsaw_map(&self) -> Option<String> {
        let size = self.size?;
        let map = self.regions.last()?.map.as_deref()?;
        let word: String = map.split_whitespace().collect();
        let is_plain = word.len() == size * size && word.bytes().all(|label| label.is_ascii_alphanumeric());
        (*self == Self::jigsaw(size, map)).then(|| if is_plain { word } else { map.into() })
    }

    pub(super) fn validate(&self) -> Result<(), VariantError> {
        let problem = if self.name.trim().is_empty() || self.name.chars().count() > MAX_NAME_LENGTH {
            format!("`name` must have 1 to {MAX_NAME_LENGTH} characters")
        } else if self.name.contains(char::is_control) {
            "`name` must be one line, with no control characters".into()
        } else if let Some(size) = self.size.filter(|size| !(2..=MAX_SIZE).contains(size)) {
            format!("`size` is {size}, but must be 2 to {MAX_SIZE}")
        } else if !(1..=MAX_REGIONS).contains(&self.regions.len()) && !self.is_bare_board() {
            format!("there must be 1 to {MAX_REGIONS} [[regions]] tables")
        } else {
            return self.regions.iter().try_for_each(|regions| {
                regions.validate(self.size.is_some() || self.board.is_some()).map_err(|cause| regions.blame(&cause))
            });
        };
        Err(VariantError(problem.into()))
    }
}

fn check_version(version: u32) -> Result<(), VariantError> {
    if (1..=NEWEST_VERSION).contains(&version) {
        return Ok(());
    }
    Err(VariantError(fault!("`version` is {version}, but this bincube reads versions 1 to {NEWEST_VERSION}")))
}
