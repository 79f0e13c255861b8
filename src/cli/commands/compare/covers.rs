//! `compare` on exact covers.

use anyhow::Result;
use serde_json::Value;

use super::{Args, entry_for};
use crate::cli::batch::Batch;
use crate::cli::bug_report::save_cover_model;
use crate::cli::views::comparison::per_puzzle;
use crate::cover::Instance;
use crate::engines::compare::{Comparison, Contender};
use crate::sudoku::{Formulation, Solver, Sums};

/// Adds each file's rounds to the comparison, and to the rows if those are wanted.
pub fn play(
    args: &Args,
    contenders: Vec<Contender>,
    comparison: &mut Comparison,
    rows: &mut Vec<Value>,
) -> Result<Batch> {
    let mut batch = Batch::writing_to(args.output.output.as_deref())?;
    // With no clues, these two are the same model.
    let is_plain = matches!(args.formulation[..], [Formulation::Reduced | Formulation::Textbook]);
    let flags = [("--formulation", !is_plain), ("--sums", args.sums != [Sums::Auto])];
    let stream = args.puzzles.covers(&args.objective, &flags)?;
    let limits = Solver { time_limit: args.limits.time_limit, ..Solver::new() };
    let runs = args.repeat;
    let work = move |_: &str, instance: Instance| (instance.rounds(&contenders, &limits, runs), instance);
    comparison.is_of_covers = true;
    batch.run(stream, args.limits.threads(), work, |batch, source, outcome| {
        let Ok((rounds, instance)) = outcome else { return Ok(()) };
        comparison.add_rounds(source, String::new, &rounds);
        if args.per_puzzle {
            rows.extend(per_puzzle(source, &rounds));
        }
        batch.add(source, entry_for(args, &rounds, || save_cover_model(&instance)))
    })?;
    Ok(batch)
}
