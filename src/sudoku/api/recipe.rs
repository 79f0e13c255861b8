//! What to generate. The flags of `generate` and the keys of a book's section are the same.

use std::path::PathBuf;

use super::Generator;
use super::files::Folder;
use crate::Error;
use crate::puzzle::Variant;
use crate::setting::generate::Symmetry;
use crate::setting::rate::Difficulty;
use crate::text::fault::fault;

const MAX_PATTERN_BYTES: usize = 1 << 20;

#[derive(Default, PartialEq)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub(crate) struct Recipe {
    /// The side of a box: 2 for 4×4, 3 for 9×9 (the default), 4 for 16×16, up to 10
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=crate::puzzle::grid::MAX_ORDER as i64)))]
    pub order: Option<u8>,
    /// The number of rows, such as 6
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", conflicts_with = "order"))]
    pub size: Option<usize>,
    /// classic (the default), killer, kenken, futoshiki, towers, hyper (windoku), diagonal (x), jigsaw, six, latin; samurai, butterfly, flower, sohei, windmill, gattai-8, shogun, sumo; or a FILE.toml
    #[cfg_attr(feature = "cli", arg(long))]
    pub variant: Option<String>,
    /// Give each puzzle markings of these kinds: thermo, arrow, white-dot, black-dot, x, v, whispers, renban, palindrome, quadruple, sandwich, little-killer, cage, inequality, skyscraper, or a line that a rule defines
    #[cfg_attr(feature = "cli", arg(long, value_name = "KIND[,KIND…]", value_parser = clap::builder::NonEmptyStringValueParser::new()))]
    pub markings: Vec<String>,
    /// The hardest technique needed; easy takes naked singles alone, and a killer's cage combinations [default: easy, or any with markings of these kinds]
    #[cfg_attr(feature = "cli", arg(long, value_enum))]
    pub difficulty: Option<Level>,
    /// The symmetry of the clues' pattern [default: none]
    #[cfg_attr(feature = "cli", arg(long, value_enum))]
    pub symmetry: Option<Symmetry>,
    /// Leave no clue that could be taken away
    #[cfg_attr(feature = "cli", arg(long))]
    pub minimal: bool,
    /// Give exactly so many clues
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", conflicts_with = "pattern"))]
    pub clues: Option<usize>,
    /// Put the clues where this grid has anything but a dot
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub pattern: Option<PathBuf>,
    /// Make jigsaws, each with regions of its own
    #[cfg_attr(feature = "cli", arg(long))]
    pub random_regions: bool,
}

/// A difficulty, or any.
#[derive(Clone, Copy, PartialEq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Level {
    Easy,
    Medium,
    Hard,
    Expert,
    Extreme,
    Any,
}

impl Recipe {
    pub fn generator(&self, folder: &mut Folder) -> Result<Generator, Error> {
        if self.clues.is_some() && self.pattern.is_some() {
            return Err(fault!("a pattern sets the number of clues, so give only one of them").into());
        }
        if self.order.is_some() && self.size.is_some() {
            return Err(fault!("the order sets the size, so give only one of them").into());
        }
        let generator = match &self.variant {
            None => Generator::new(&Variant::classic()),
            Some(name) => match Generator::of_game(name) {
                Some(generator) => generator,
                None => Generator::new(&folder.variant(name)?),
            },
        };
        let mut generator = generator
            .symmetry(self.symmetry.unwrap_or_default())
            .markings(&self.markings.join(","))
            .minimal(self.minimal)
            .random_regions(self.random_regions);
        if let Some(level) = self.difficulty {
            generator = generator.difficulty(match level {
                Level::Easy => Some(Difficulty::Easy),
                Level::Medium => Some(Difficulty::Medium),
                Level::Hard => Some(Difficulty::Hard),
                Level::Expert => Some(Difficulty::Expert),
                Level::Extreme => Some(Difficulty::Extreme),
                Level::Any => None,
            });
        }
        if let Some(name) = &self.pattern {
            let grid = folder.text(name, MAX_PATTERN_BYTES)?;
            let path = folder.path.join(name);
            generator = generator.pattern(&grid).map_err(|cause| fault!("{}: {cause}", path.display()))?;
        }
        if let Some(size) = self.size.or(self.order.map(|order| usize::from(order).pow(2))) {
            generator = generator.size(size);
        }
        if let Some(count) = self.clues {
            generator = generator.clues(count);
        }
        Ok(generator)
    }
}
