//! The Sudoku commands' input.

use std::io::{self, IsTerminal};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::args::{PuzzleArgs, RuleArgs};
use super::covers::is_cover_file;
use super::input::{Item, Sources, Stream, from_files, read_text};
use super::objective::Aim;
use super::{messages, prompt};
use crate::formats::read::{Reader, looks_like_puzzle};
use crate::formats::scan::{ReadOptions, Record};
use crate::puzzle::definition::MAX_FILE_BYTES;
use crate::puzzle::marking::Marking;
use crate::sudoku::{Formulation, Puzzle};
use crate::text::source::excerpt;

pub struct Inputs {
    sources: Sources,
    pub options: ReadOptions,
    /// A puzzle that one of these can't state is reported as unreadable.
    pub formulations: Vec<Formulation>,
    aim: Aim,
}

impl From<Inputs> for Stream<Puzzle> {
    fn from(Inputs { sources, options, formulations, aim }: Inputs) -> Self {
        let checked =
            move |puzzle: Puzzle| formulations.iter().try_for_each(|each| each.check(&puzzle)).map(|()| puzzle);
        sources.read_with(move |input| {
            let checked = checked.clone();
            let aim = aim.clone();
            Reader::new(input, options.clone())
                .map(move |record| aim.apply(Record { puzzle: record.puzzle.and_then(&checked), ..record }))
        })
    }
}

impl Inputs {
    pub fn new(args: &PuzzleArgs) -> Result<Self> {
        if let Some(file) = args.inputs.iter().find(|input| is_cover_file(input)) {
            let advice = "`bincube cover` solves it, and `compare` and `model` take it without puzzles";
            bail!("{} is an exact cover, not a puzzle; {advice}", file.display());
        }
        let options = read_options(args)?;
        let sources = if args.inputs.is_empty() && io::stdin().is_terminal() {
            Sources::typed(prompt::ask_for_rows(&options)?)
        } else {
            Sources::new(&args.inputs, |text| looks_like_puzzle(text, &options))?
        };
        Ok(Self { sources, options, formulations: Vec::new(), aim: Aim::Own })
    }

    pub fn aiming(self, aim: Aim) -> Self {
        Self { aim, ..self }
    }

    /// For a command that takes one puzzle.
    pub fn only_puzzle(self) -> Result<(String, Puzzle)> {
        let mut items = Stream::from(self).items;
        let Item { source, puzzle, note, .. } = items.next().context("there is no puzzle")?;
        let puzzle = puzzle.map_err(|cause| anyhow!("{source}: {cause}"))?;
        if let Some(second) = items.next() {
            bail!(
                "{}: {}",
                second.source,
                second.puzzle.err().unwrap_or("here is a second puzzle, but this command takes one".into())
            );
        }
        note.inspect(|note| messages::note(&format!("{source}: {note}")));
        Ok((source, puzzle))
    }
}

pub fn read_options(args: &PuzzleArgs) -> Result<ReadOptions> {
    let variant = args.variant.as_deref().map(|name| from_files(|folder| folder.variant(name))).transpose()?;
    let options = ReadOptions {
        format: args.input_format,
        markings: read_rules(&args.rules, variant.as_ref().map_or(&[], |variant| variant.markings()))?,
        variant,
        index_order: args.index_order,
        symbols: args.symbols.clone(),
        size: args.order.map(|order| usize::from(order).pow(2)),
    };
    if let (Some(variant), Some(size)) = (&options.variant, options.size) {
        variant.rules(size)?;
    }
    Ok(options)
}

/// They may use the definitions among `earlier`.
pub fn read_rules(args: &RuleArgs, earlier: &[Marking]) -> Result<Vec<Marking>> {
    let mut all = earlier.to_vec();
    for path in &args.rules {
        let markings = Marking::read_all_after(&all, &read_text(path, MAX_FILE_BYTES)?);
        all.extend(markings.map_err(|(line, cause)| anyhow!("{}:{line}: {cause}", path.display()))?);
    }
    for text in &args.rule {
        let markings =
            Marking::read_all_after(&all, text).map_err(|(_, cause)| anyhow!("--rule {}: {cause}", excerpt(text)))?;
        ensure!(!markings.is_empty(), "--rule {} holds no rule", excerpt(text));
        all.extend(markings);
    }
    Ok(all.split_off(earlier.len()))
}
