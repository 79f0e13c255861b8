//! Files in Knuth's DLX format as a command's input.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, bail};

use super::args::PuzzleArgs;
use super::input::{Sources, Stream};
use super::objective::ObjectiveArgs;
use crate::cover::Instance;
use crate::formats::scan::InputFormat;

pub fn is_cover_file(input: &OsString) -> bool {
    Path::new(input).extension().is_some_and(|ending| ending.eq_ignore_ascii_case("dlx"))
}

/// One instance for each input.
pub fn stream(inputs: &[OsString]) -> Result<Stream<Instance>> {
    Ok(Sources::new(inputs, |_| false)?.read_with(|input| std::iter::once(Instance::read_record(input))))
}

impl PuzzleArgs {
    pub fn are_covers(&self) -> bool {
        !self.inputs.is_empty() && self.inputs.iter().all(is_cover_file)
    }

    /// For a command that also takes puzzles. `own_flags` are more that need a puzzle, each with whether it was given.
    pub fn covers(&self, objective: &ObjectiveArgs, own_flags: &[(&str, bool)]) -> Result<Stream<Instance>> {
        let shared_flags = [
            ("--variant", self.variant.is_some()),
            ("--rule", !self.rules.rule.is_empty()),
            ("--rules", !self.rules.rules.is_empty()),
            ("--input-format", self.input_format != InputFormat::Detect),
            ("--symbols", self.symbols.is_some()),
            ("--index-order", self.index_order.is_some()),
            ("--order", self.order.is_some()),
            ("an objective", objective.is_given()),
        ];
        if let Some((flag, _)) = shared_flags.iter().chain(own_flags).find(|(_, is_given)| *is_given) {
            bail!("{flag} is for puzzles, and a .dlx file is an exact cover");
        }
        stream(&self.inputs)
    }
}
