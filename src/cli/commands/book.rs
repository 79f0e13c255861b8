use std::path::PathBuf;

use anyhow::Result;

use super::convert::flaw;
use super::generate::report;
use crate::cli::args::{LimitArgs, OutputArgs, SeedArgs};
use crate::cli::batch::Batch;
use crate::cli::exit::Exit;
use crate::cli::messages::{self, while_busy};
use crate::cli::{guard, paper};
use crate::sudoku::BookPlan;

#[derive(clap::Args)]
pub struct Args {
    /// The book's plan, in TOML
    #[arg(value_name = "PLAN")]
    plan: PathBuf,
    #[command(flatten)]
    seed: SeedArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args) -> Result<Exit> {
    let mut batch = Batch::writing_to(args.output.output.as_deref())?;
    let mut plan = BookPlan::read(&args.plan)?.threads(args.limits.threads());
    guard::claim_inputs(plan.files())?;
    paper::refuse_terminal(&args.output)?;
    for note in plan.notes().iter() {
        messages::note(note);
    }
    if let Some(limit) = args.limits.time_limit {
        plan = plan.time_limit(limit);
    }
    if let Some(seed) = args.seed.seed {
        plan = plan.seed(seed);
    } else if plan.lacks_seed() {
        plan = plan.seed(SeedArgs::draw());
    }
    let draft = match while_busy("making the book", || plan.draft::<anyhow::Error>()) {
        Ok(draft) => draft,
        Err(setback) => return Ok(report(&setback.place, &setback.cause.downcast()?)),
    };
    for each in &draft.flaws {
        batch.add(&each.source, flaw(&each.grade, each.verdict))?;
    }
    paper::print(&draft.book, &mut batch.output)?;
    batch.finish_anyway()
}
