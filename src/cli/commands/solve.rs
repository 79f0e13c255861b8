use std::time::Duration;

use anyhow::Result;

use crate::cli::args::{LimitArgs, MethodArgs, OutputArgs, PuzzleArgs, seconds};
use crate::cli::batch::{Batch, Entry, invalid_json};
use crate::cli::bug_report;
use crate::cli::exit::Exit;
use crate::cli::objective::Aim;
use crate::cli::sheet::Sheet;
use crate::cli::views::report::{csv, csv_header, invalid_csv};
use crate::engines::hint::variant_that_makes_unique;
use crate::formats::{json, triples, xml};
use crate::sudoku::{Engine, Puzzle, Report, Solver, Verdict};

#[derive(clap::Args)]
pub struct Args {
    /// The engines to run; with both, each checks the other
    #[arg(long, value_enum, default_value = "both")]
    engine: Engine,
    #[command(flatten)]
    method: MethodArgs,
    /// How long one engine may go on once the other has decided
    #[arg(long, value_name = "SECS", default_value = "10", value_parser = seconds, allow_negative_numbers = true)]
    grace: Duration,
    /// How to print the results
    #[arg(long, value_enum, default_value = "grid")]
    format: Format,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    puzzles: PuzzleArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Grid,
    Line,
    Verdict,
    Json,
    Csv,
    Xml,
    Triples,
    Svg,
}

pub fn run(args: Args) -> Result<Exit> {
    let solver = args.method.solver(args.engine, &args.limits)?;
    solve_all(solver.grace(args.grace), &args)
}

fn solve_all(solver: Solver, args: &Args) -> Result<Exit> {
    let (mut batch, mut inputs) = Batch::open(&args.puzzles, &args.output)?;
    inputs.formulations.push(solver.method.formulation);
    let format = args.format;
    let colour = batch.output.has_colour;
    let mut sheet = Sheet::default();
    let mut is_first = true;
    let work = move |source: &str, puzzle: Puzzle| {
        if let (Format::Xml | Format::Triples, Err(cause)) = (format, puzzle.board().plain_size("this format")) {
            return (Entry { text: in_place_of_a_grid("invalid", format), ..Entry::unreadable(cause) }, Vec::new());
        }
        let report = solver.solve(&puzzle);
        let figures = (format == Format::Svg).then(|| report.figures(&format!("{source} ({})", puzzle.variant_name())));
        (entry(source, &report, &solver, format, colour), figures.unwrap_or_default())
    };
    batch.run(inputs.aiming(Aim::Unused), args.limits.threads(), work, |batch, source, outcome| {
        match (format, is_first) {
            (Format::Csv, true) => batch.output.print(csv_header())?,
            (Format::Grid, false) if outcome.is_ok() => batch.output.print("\n")?,
            _ => {}
        }
        is_first &= outcome.is_err() && format == Format::Grid;
        match outcome {
            Ok((entry, figures)) => sheet.add(figures).and_then(|()| batch.add(source, entry)),
            Err(cause) => batch.output.print(match format {
                Format::Json => invalid_json(source, cause),
                Format::Csv => invalid_csv(source, cause),
                _ => in_place_of_a_grid("invalid", format),
            }),
        }
    })?;
    sheet.print(&mut batch.output)?;
    batch.finish()
}

pub(super) fn exit_for(report: &Report) -> Exit {
    match report.verdict() {
        Err(_) => Exit::Disagreement,
        Ok(_) if !report.is_finished() => Exit::Unfinished,
        Ok(Verdict::Unique(_)) => Exit::Done,
        Ok(_) => Exit::Negative,
    }
}

fn in_place_of_a_grid(word: &str, format: Format) -> String {
    match format {
        Format::Line | Format::Verdict => format!("{word}\n"),
        Format::Xml => format!("<!-- {word} -->\n"),
        Format::Triples => format!("% {word}\n"),
        _ => String::new(),
    }
}

fn entry(source: &str, report: &Report, solver: &Solver, format: Format, colour: bool) -> Entry {
    let puzzle = report.puzzle();
    let hint = || {
        let variant = matches!(report.verdict(), Ok(Verdict::Multiple(..)))
            .then(|| variant_that_makes_unique(puzzle, solver.time_limit))
            .flatten();
        variant.map(|name| format!("as a {name} Sudoku it has exactly one solution; try --variant {name}"))
    };
    let text = match (format, report.verdict()) {
        (Format::Grid, _) => {
            report.text(Some(source), colour) + &hint().map(|hint| format!("Hint: {hint}\n")).unwrap_or_default()
        }
        (Format::Json, _) => json::write_line(&report.record(Some(source))),
        (Format::Csv, _) => csv(source, report),
        (Format::Line, Ok(Verdict::Unique(grid))) => puzzle.line(grid) + "\n",
        (Format::Xml, Ok(Verdict::Unique(grid))) => xml::write(grid),
        (Format::Triples, Ok(Verdict::Unique(grid))) => triples::write(grid),
        _ => in_place_of_a_grid(report.word(), format),
    };
    let remark = match format {
        _ if report.verdict().is_err() => Some(bug_report::describe(report, solver.method.formulation)),
        Format::Grid | Format::Json | Format::Csv => None,
        _ => report.reason().or_else(hint).map(|why| format!("{}: {why}", report.word())),
    };
    Entry { text, exit: exit_for(report), remark }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::cli::commands::{Cli, Command};
    use crate::milp::backend::Answer;
    use crate::milp::backend::scripted::scripted;
    use crate::test_puzzles::{TUTORIAL, classic};

    fn lying_solver() -> Solver {
        let mut solver = Solver::new();
        solver.method.backend = scripted(|_, _| Answer::Infeasible);
        solver
    }

    #[test]
    fn a_backend_that_lies_ends_the_run_with_exit_4_and_both_answers() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.json");
        let line = ["bincube", "solve", "--format", "json", "-o", path.to_str().unwrap(), TUTORIAL, "12345"];
        let Command::Solve(args) = Cli::parse_from(line).command else { unreachable!() };
        let exit = solve_all(lying_solver(), &args).unwrap();
        assert_eq!(u8::from(exit), 4);

        let text = std::fs::read_to_string(path).unwrap();
        let record: serde_json::Value = serde_json::from_str(text.lines().next().unwrap()).unwrap();
        assert_eq!(record["verdict"], "disagreement");
        assert_eq!(record["cross_checked"], false);
        assert_eq!(record["engines"]["ilp"]["verdict"], "unsolvable");
        assert!(record["engines"]["dlx"]["solutions"][0].as_str().unwrap().starts_with("925631847"));
    }

    #[test]
    fn a_disagreement_saves_the_model_and_says_where() {
        let puzzle = classic(TUTORIAL);
        let solver = lying_solver();
        let entry = entry("test", &solver.solve(&puzzle), &solver, Format::Line, false);
        assert_eq!(entry.text, "disagreement\n");
        let remark = entry.remark.unwrap();
        assert!(remark.contains("DLX: unique\n    925631847") && remark.contains("ILP: unsolvable"), "{remark}");
        let path = remark.rsplit_once("model in ").unwrap().1;
        assert!(std::fs::read_to_string(path).unwrap().contains("row1_digit1:"));
        std::fs::remove_file(path).unwrap();
    }
}
