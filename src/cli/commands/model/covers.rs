//! `model` on an exact cover.

use anyhow::{Context, Result, anyhow, ensure};

use super::{Args, Document, Format, Objective};
use crate::cli::input::Item;
use crate::cli::messages;
use crate::cover::Instance;
use crate::sudoku::{Formulation, Sums};

/// With its source.
pub fn read(args: &Args) -> Result<(String, Instance)> {
    ensure!(args.puzzles.inputs.len() == 1, "this command takes one exact cover");
    let is_model = matches!(args.format, Format::Lp | Format::Mps | Format::Opb);
    ensure!(is_model, "the model of an exact cover is written as lp, mps or opb");
    let flags = [
        ("--formulation", args.formulation != Formulation::Textbook),
        ("--sums", args.sums != Sums::Auto),
        ("--objective", args.objective != Objective::Zero),
        ("--drop", args.drop.is_given()),
    ];
    let item = args.puzzles.covers(&args.aim, &flags)?.items.next().context("there is no exact cover")?;
    let Item { source, puzzle, note, .. } = item;
    let instance = puzzle.map_err(|cause| anyhow!("{source}: {cause}"))?;
    note.inspect(|note| messages::note(&format!("{source}: {note}")));
    Ok((source, instance))
}

pub fn document(args: &Args, instance: Instance) -> Document {
    let Args { format, relax, .. } = *args;
    Box::new(move |out| {
        let model = instance.model();
        let export = model.export_cover(relax);
        match format {
            Format::Mps => export.write_mps(out),
            Format::Opb => export.write_opb(out),
            _ => export.write_lp(out),
        }
    })
}
