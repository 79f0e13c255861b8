//! `compare` on exact covers.

use anyhow::Result;
use serde_json::Value;

use super::Args;
use crate::cli::batch::{Batch, Entry};
use crate::cli::bug_report::save_cover_model;
use crate::cli::exit::Exit;
use crate::cli::views::comparison::per_puzzle;
use crate::cover::Instance;
use crate::engines::compare::{Comparison, Contender};
use crate::sudoku::{Formulation, Solver, Sums};

/// Adds each file's round to the comparison, and to the rows if those are wanted.
pub fn play(args: &Args, contenders: Vec<Contender>, comparison: &mut Comparison, rows: &mut Vec<Value>) -> Result<Batch> {
    let mut batch = Batch::writing_to(args.output.output.as_deref())?;
    // With no clues, these two are the same model.
    let is_plain = matches!(args.formulation[..], [Formulation::Reduced | Formulation::Textbook]);
    let flags = [("--formulation", !is_plain), ("--sums", args.sums != [Sums::Auto])];
    let stream = args.puzzles.covers(&args.objective, &flags)?;
    let limits = Solver { time_limit: args.limits.time_limit, ..Solver::new() };
    let work = move |_: &str, instance: Instance| (instance.round(&contenders, &limits), instance);
    comparison.is_of_covers = true;
    batch.run(stream, args.limits.threads(), work, |batch, source, outcome| {
        let Ok((round, instance)) = outcome else { return Ok(()) };
        comparison.add_round(source, String::new, &round);
        if args.per_puzzle {
            rows.extend(per_puzzle(source, &round));
        }
        let (exit, remark) = match &round.verdict {
            Err(disagreement) => (Exit::Disagreement, Some(format!("{disagreement}\n{}", save_cover_model(&instance)))),
            Ok(()) if round.is_finished() => (Exit::Done, None),
            Ok(()) => (Exit::Unfinished, None),
        };
        batch.add(source, Entry { exit, remark, ..Entry::default() })
    })?;
    Ok(batch)
}
