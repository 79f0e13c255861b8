use anyhow::Result;

use crate::cli::args::{BackendArg, FormulationArg, LimitArgs, OutputArgs, PuzzleArgs, StrategyArg, SumsArg};
use crate::cli::batch::{Batch, Entry};
use crate::cli::bug_report::save_model;
use crate::cli::exit::Exit;
use crate::cli::views::comparison as view;
use crate::milp::branch::Refinement;
use crate::sudoku::engines::compare::{Comparison, Contender, Round};
use crate::sudoku::engines::ilp::Method;
use crate::sudoku::{Puzzle, Strategy};

#[derive(clap::Args)]
pub struct Args {
    /// The backends to run beside DLX
    #[arg(long, value_name = "A,B", value_enum, value_delimiter = ',', default_values_t = [BackendArg::default()])]
    backend: Vec<BackendArg>,
    /// The formulations to give each backend
    #[arg(long, value_name = "A,B", value_enum, value_delimiter = ',', default_value = "reduced")]
    formulation: Vec<FormulationArg>,
    /// The ways to write a sum of digits
    #[arg(long, value_name = "A,B", value_enum, value_delimiter = ',', default_value = "auto")]
    sums: Vec<SumsArg>,
    /// The strategies to search each model with
    #[arg(long, value_name = "A,B", value_enum, value_delimiter = ',', default_value = "mip")]
    strategy: Vec<StrategyArg>,
    /// Also run our own branch and bound with its speed-ups added one at a time
    #[arg(long)]
    steps: bool,
    /// How to print the comparison
    #[arg(long, value_enum, default_value = "table")]
    format: Format,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    output: OutputArgs,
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

fn contenders(args: &Args) -> Result<Vec<Contender>> {
    let mut contenders = vec![Contender::Dlx];
    let strategies = args.strategy.iter().map(|&strategy| (strategy.into(), None));
    let steps = Refinement::ALL.into_iter().filter(|_| args.steps).map(|step| (Strategy::Branch, Some(step)));
    let searches: Vec<_> = strategies.chain(steps).collect();
    for backend in &args.backend {
        let backend = backend.available()?.solver();
        for (&formulation, &sums) in
            args.formulation.iter().flat_map(|formulation| args.sums.iter().map(move |sums| (formulation, sums)))
        {
            for &(strategy, refinement) in &searches {
                let method = Method {
                    backend: backend.clone(),
                    formulation: formulation.into(),
                    sums: sums.into(),
                    strategy,
                    refinement,
                };
                let contender = Contender::Ilp(method);
                if contenders.iter().all(|known| known.name() != contender.name()) {
                    contenders.push(contender);
                }
            }
        }
    }
    Ok(contenders)
}

pub fn run(args: Args) -> Result<Exit> {
    let contenders = contenders(&args)?;
    let mut comparison = Comparison::new(&contenders);
    let (mut batch, inputs) = Batch::open(&args.puzzles, &args.output)?;
    let time_limit = args.limits.time_limit;
    let work = move |_: &str, puzzle: Puzzle| (Round::play(&contenders, &puzzle, time_limit), puzzle);
    batch.run(inputs, args.limits.threads(), work, |batch, source, outcome| {
        let Ok((round, puzzle)) = outcome else { return Ok(()) };
        comparison.add(source, &puzzle, &round);
        let entry = match &round.verdict {
            Err(disagreement) => {
                let models: Vec<_> =
                    args.formulation.iter().map(|&formulation| save_model(&puzzle, formulation.into())).collect();
                Entry {
                    exit: Exit::Disagreement,
                    remark: Some(format!("{disagreement}\n{}", models.join("\n"))),
                    ..Entry::default()
                }
            }
            Ok(_) => {
                Entry { exit: if round.is_finished() { Exit::Done } else { Exit::Unfinished }, ..Entry::default() }
            }
        };
        batch.add(source, entry)
    })?;
    let comparison = comparison.finish();
    if comparison.puzzles > 0 {
        batch.output.print(match args.format {
            Format::Table => view::text(&comparison),
            Format::Json => view::json(&comparison),
            Format::Csv => view::csv(&comparison),
            Format::Html => view::page(&comparison),
        })?;
    }
    batch.finish()
}
