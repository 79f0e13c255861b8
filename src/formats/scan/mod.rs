//! What the readers of all formats share: the user's options, and the tolerant steps from characters to a puzzle.

pub(crate) mod alphabet;
pub(crate) mod carried;
pub(crate) mod context;
pub(crate) mod index_order;
pub(crate) mod ledger;
pub(crate) mod mark;
pub(crate) mod remark;
pub(crate) mod row;
pub(crate) mod rule_line;
mod stated;

pub(crate) use alphabet::symbols_are_evident;
#[cfg(feature = "cli")]
pub(crate) use row::cells_in;
pub(crate) use stated::{Stated, blocks};

use crate::puzzle::marking::Marking;
use crate::puzzle::symbols::Symbols;
use crate::puzzle::{Puzzle, Variant};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum InputFormat {
    #[default]
    #[cfg_attr(feature = "cli", value(name = "auto"))]
    Detect,
    #[cfg_attr(feature = "cli", value(aliases = ["sdm", "lines"]))]
    Line,
    #[cfg_attr(feature = "cli", value(aliases = ["sdk", "ss", "euler"]))]
    Grid,
    #[cfg_attr(feature = "cli", value(alias = "tsv"))]
    Csv,
    Triples,
    #[cfg_attr(feature = "cli", value(alias = "matrix"))]
    Matlab,
    #[cfg_attr(feature = "cli", value(alias = "jsonl"))]
    Json,
    #[cfg_attr(feature = "cli", value(alias = "opensudoku"))]
    Xml,
}

impl InputFormat {
    pub const NAMED: [(&str, Self); 8] = [
        ("auto", Self::Detect),
        ("line", Self::Line),
        ("grid", Self::Grid),
        ("csv", Self::Csv),
        ("triples", Self::Triples),
        ("matlab", Self::Matlab),
        ("json", Self::Json),
        ("xml", Self::Xml),
    ];
}

/// What the user says of the input. It overrides what the input says of itself.
#[derive(Clone, Debug, Default)]
pub(crate) struct ReadOptions {
    pub format: InputFormat,
    pub variant: Option<Variant>,
    /// Besides those of the variant and of the input.
    pub markings: Vec<Marking>,
    pub symbols: Option<Symbols>,
    pub size: Option<usize>,
    /// Of clues that come as triples.
    pub index_order: Option<index_order::IndexOrder>,
}

impl ReadOptions {
    /// Every puzzle gets these lines, so its own may use their definitions.
    pub fn given_lines(&self) -> Vec<Marking> {
        self.variant.iter().flat_map(Variant::markings).chain(&self.markings).cloned().collect()
    }
}

pub(crate) type Record = crate::text::source::Record<Puzzle>;
