mod covers;

use anyhow::Result;
use serde_json::Value;

use crate::cli::args::{LimitArgs, OutputArgs, PuzzleArgs, strategies};
use crate::cli::batch::{Batch, Entry};
use crate::cli::bug_report::save_model;
use crate::cli::exit::Exit;
use crate::cli::messages;
use crate::cli::objective::{Aim, ObjectiveArgs};
use crate::cli::text::{records_as_csv, table};
use crate::cli::views::comparison as view;
use crate::cli::views::comparison_page;
use crate::cli::views::facts::{inputs_in_words, run_facts};
use crate::engines::compare::{Comparison, Round};
use crate::formats::json::write_line;
use crate::sudoku::{AnyBackend, Formulation, Lineup, Puzzle, Solver, Strategy, Sums};

#[derive(clap::Args)]
pub struct Args {
    /// The backends to run beside DLX; cbc, glpk and scip are programs that must be installed [default: that of solve]
    #[arg(long, value_name = "A,B", value_enum, value_delimiter = ',')]
    backend: Vec<AnyBackend>,
    /// The formulations to give each backend; flow and lazy are the two ways to state `connected`
    #[arg(long, value_name = "A,B", value_enum, value_delimiter = ',', default_value = "reduced")]
    formulation: Vec<Formulation>,
    /// The ways to write a sum of digits
    #[arg(long, value_name = "A,B", value_enum, value_delimiter = ',', default_value = "auto")]
    sums: Vec<Sums>,
    /// The strategies to search each model with
    #[arg(long, value_name = "A,B", value_parser = strategies(), value_delimiter = ',', default_value = "mip")]
    strategy: Vec<Strategy>,
    /// Also run our own branch and bound with its speed-ups added one at a time
    #[arg(long)]
    steps: bool,
    /// An option for HiGHS's own search, such as presolve=off; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = name_and_value)]
    option: Vec<(String, String)>,
    /// Run everything N times, with shuffled variables and other seeds, and give the spread
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u32).range(1..=1000))]
    repeat: u32,
    /// Give a row for each puzzle and contender, in place of the summary
    #[arg(long)]
    per_puzzle: bool,
    /// How to print the comparison
    #[arg(long, value_enum, default_value = "table")]
    format: Format,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    objective: ObjectiveArgs,
    #[command(flatten)]
    puzzles: PuzzleArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Table,
    Json,
    Csv,
    Html,
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected a name and a value, as in presolve=off")?;
    Ok((name.trim().into(), value.trim().into()))
}

impl Args {
    fn lineup(&self) -> Lineup {
        Lineup {
            backends: if self.backend.is_empty() { vec![AnyBackend::default()] } else { self.backend.clone() },
            formulations: self.formulation.clone(),
            sums: self.sums.clone(),
            strategies: self.strategy.clone(),
            steps: self.steps,
            options: self.option.clone(),
            repeat: self.repeat,
        }
    }
}

fn seeds_in_words(aim: &Aim, runs: u32) -> Option<String> {
    let weights = if let Aim::Random { seed, .. } = aim { Some(format!("{seed} for the weights")) } else { None };
    let shuffles = (runs > 1).then(|| "a fixed one for each run's shuffle".to_owned());
    weights.into_iter().chain(shuffles).reduce(|first, second| format!("{first}, and {second}"))
}

pub fn run(args: Args) -> Result<Exit> {
    let lineup = args.lineup();
    for note in lineup.notes().iter() {
        messages::note(note);
    }
    let contenders = lineup.contenders()?;
    let mut comparison = Comparison::new(&contenders, args.repeat);
    let mut rows = Vec::new();
    if args.puzzles.are_covers() {
        let batch = covers::play(&args, contenders, &mut comparison, &mut rows)?;
        return report(&args, batch, comparison, &rows, seeds_in_words(&Aim::Own, args.repeat));
    }
    let (mut batch, mut inputs) = Batch::open(&args.puzzles, &args.output)?;
    inputs.formulations.extend(&args.formulation);
    let time_limit = args.limits.time_limit;
    let limits = Solver { time_limit, ..Solver::new() };
    let work = move |_: &str, puzzle: Puzzle| (Round::repeated(&contenders, &puzzle, &limits, lineup.repeat), puzzle);
    let aim = args.objective.aim()?;
    let seeds = seeds_in_words(&aim, args.repeat);
    batch.run(inputs.aiming(aim), args.limits.threads(), work, |batch, source, outcome| {
        let Ok((rounds, puzzle)) = outcome else { return Ok(()) };
        comparison.add(source, &puzzle, &rounds);
        rows.extend(args.per_puzzle.then(|| view::per_puzzle(source, &rounds)).into_iter().flatten());
        let save_models = || {
            let models: Vec<_> = args.formulation.iter().map(|&formulation| save_model(&puzzle, formulation)).collect();
            models.join("\n")
        };
        batch.add(source, entry_for(&args, &rounds, save_models))
    })?;
    report(&args, batch, comparison, &rows, seeds)
}

/// How one input's rounds ended. `save_models` is for a bug report, and says where it put them.
fn entry_for(args: &Args, rounds: &[Round], save_models: impl FnOnce() -> String) -> Entry {
    let (exit, remark) = match Round::fault_in(rounds) {
        Some(disagreement) if !args.option.is_empty() => (Exit::Disagreement, Some(disagreement.to_string())),
        Some(disagreement) => (Exit::Disagreement, Some(format!("{disagreement}\n{}", save_models()))),
        None if rounds.iter().all(Round::is_finished) => (Exit::Done, None),
        None => (Exit::Unfinished, None),
    };
    Entry { exit, remark, ..Entry::default() }
}

fn report(
    args: &Args,
    mut batch: Batch,
    comparison: Comparison,
    rows: &[Value],
    seeds: Option<String>,
) -> Result<Exit> {
    let comparison = comparison.finish();
    if comparison.puzzles > 0 {
        batch.output.print(match args.format {
            Format::Table if args.per_puzzle => table(&view::as_rows(rows), &[0, 1, 2, 4]),
            Format::Json if args.per_puzzle => rows.iter().map(write_line).collect(),
            Format::Csv if args.per_puzzle => records_as_csv(rows),
            Format::Table => view::text(&comparison),
            Format::Json => view::json(&comparison),
            Format::Csv => view::csv(&comparison),
            Format::Html => {
                let facts = run_facts(
                    inputs_in_words(&args.puzzles.inputs),
                    args.limits.time_limit,
                    args.limits.threads(),
                    seeds,
                );
                comparison_page::page(&comparison, &facts, rows)
            }
        })?;
    }
    batch.finish()
}
