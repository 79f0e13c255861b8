//! A book's plan, as its TOML file has it.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::Reader;
use super::files::{Folder, read_text};
use super::recipe::{Level, Recipe};
use crate::Error;
use crate::draw::book::PER_PAGE;
use crate::puzzle::Puzzle;
use crate::setting::editing::MOST_PUZZLES;
use crate::setting::generate::{Series, Symmetry};
use crate::setting::paper::{Paper, check_letters};
use crate::text::fault::{Fault, fault};
use crate::text::words::counted;

const VERSION: u32 = 1;
const MAX_PLAN_BYTES: usize = 1 << 20;
const MAX_PUZZLE_FILE_BYTES: usize = 64 << 20;

/// Read first, so that a newer plan is refused for its version and not for its new keys.
#[derive(Deserialize)]
struct Versioned {
    version: Option<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Plan {
    #[serde(rename = "version")]
    _version: u32,
    pub title: Option<String>,
    pub subtitle: Option<String>,
    pub author: Option<String>,
    pub paper: Paper,
    pub binding_margin: f32,
    pub seed: Option<u64>,
    #[serde(alias = "section")]
    pub sections: Vec<Part>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Part {
    pub title: Option<String>,
    pub text: Option<String>,
    pub per_page: Option<usize>,
    file: Option<PathBuf>,
    count: Option<usize>,
    variant: Option<String>,
    rules: Vec<String>,
    order: Option<u8>,
    size: Option<usize>,
    markings: Kinds,
    difficulty: Option<Level>,
    symmetry: Option<Symmetry>,
    minimal: bool,
    clues: Option<usize>,
    pattern: Option<PathBuf>,
    random_regions: bool,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "`markings` names kinds, as in [\"thermo\", \"arrow\"]")]
enum Kinds {
    /// As the flag takes them.
    Line(String),
    List(Vec<String>),
}

impl Default for Kinds {
    fn default() -> Self {
        Self::List(Vec::new())
    }
}

/// Where a section's puzzles come from.
pub(super) enum Supply {
    Read(Vec<Found>),
    Generated { series: Box<Series>, count: usize },
}

pub(super) struct Found {
    /// `mine.txt:3`
    pub source: String,
    pub puzzle: Puzzle,
    pub note: Option<String>,
}

impl Supply {
    pub fn count(&self) -> usize {
        match self {
            Self::Read(puzzles) => puzzles.len(),
            Self::Generated { count, .. } => *count,
        }
    }
}

impl Plan {
    pub fn read(path: &Path) -> Result<Self, Fault> {
        let text = read_text(path, MAX_PLAN_BYTES)?;
        let name = path.display();
        let located = |error: toml::de::Error| {
            let start = error.span().map_or(0, |span| span.start);
            let line = 1 + text.bytes().take(start).filter(|&byte| byte == b'\n').count();
            fault!("{name}:{line}: {}", error.message())
        };
        let version = toml::from_str::<Versioned>(&text).map_err(located)?.version.unwrap_or(VERSION);
        if version != VERSION {
            return Err(fault!("{name}: this plan has version {version}, and this bincube reads {VERSION}"));
        }
        let plan: Self = toml::from_str(&text).map_err(located)?;
        if plan.sections.is_empty() {
            return Err(fault!("{name}: the plan has no [[sections]]"));
        }
        for (key, text) in [("title", &plan.title), ("subtitle", &plan.subtitle), ("author", &plan.author)] {
            check_letters(&format!("{name}: {key}"), text.as_deref().unwrap_or_default())?;
        }
        Ok(plan)
    }
}

impl Part {
    /// Checks all that can be checked before any puzzle is made.
    pub fn supply(&self, folder: &mut Folder) -> Result<Supply, Error> {
        check_letters("title", self.title.as_deref().unwrap_or_default())?;
        check_letters("text", self.text.as_deref().unwrap_or_default())?;
        if self.per_page.is_some_and(|count| !PER_PAGE.contains(&count)) {
            return Err(fault!("per_page is one of {PER_PAGE:?}").into());
        }
        if self.count.is_some_and(|count| !(1..=MOST_PUZZLES).contains(&count)) {
            return Err(fault!("count is from 1 to {MOST_PUZZLES}").into());
        }
        if let Some(file) = &self.file {
            return Ok(Supply::Read(self.read(file, folder)?));
        }
        let series = self.recipe().generator(folder)?.rules(&self.rules.join("\n"))?.series(0)?;
        let count = self.count.ok_or(fault!("give a `count` to generate, or a `file` to read"))?;
        Ok(Supply::Generated { series: series.into(), count })
    }

    fn recipe(&self) -> Recipe {
        Recipe {
            order: self.order,
            size: self.size,
            markings: match &self.markings {
                Kinds::Line(line) => vec![line.clone()],
                Kinds::List(list) => list.clone(),
            },
            variant: self.variant.clone(),
            difficulty: self.difficulty,
            symmetry: self.symmetry,
            minimal: self.minimal,
            clues: self.clues,
            pattern: self.pattern.clone(),
            random_regions: self.random_regions,
        }
    }

    fn read(&self, file: &Path, folder: &mut Folder) -> Result<Vec<Found>, Error> {
        if (Recipe { variant: None, ..self.recipe() }) != Recipe::default() {
            let refusal = "a section with a `file` takes only title, text, per_page, count, variant and rules";
            return Err(Fault::from(refusal).into());
        }
        let mut reader = Reader::new();
        if let Some(name) = &self.variant {
            reader = reader.variant(&folder.variant(name)?);
        }
        let reader = reader.rules(&self.rules.join("\n"))?;
        let text = folder.text(file, MAX_PUZZLE_FILE_BYTES)?;
        let name = folder.path.join(file).display().to_string();
        let mut puzzles = Vec::new();
        for record in reader.read(Cursor::new(text)).take(self.count.unwrap_or(MOST_PUZZLES + 1)) {
            let record = record.map_err(|cause| fault!("{name}: {cause}"))?;
            puzzles.push(Found { source: format!("{name}:{}", record.line), puzzle: record.puzzle, note: record.note });
        }
        if puzzles.len() < self.count.unwrap_or(1) {
            return Err(fault!("{name} holds only {}", counted(puzzles.len() as u64, "puzzle")).into());
        }
        Ok(puzzles)
    }
}
