//! A solved puzzle as text, JSON or CSV.

use serde::Serialize;

use crate::sudoku::draw::scene::Scene;
use crate::sudoku::draw::terminal;
use crate::sudoku::formats::json::{self, PuzzleFields};
use crate::sudoku::formats::table;
use crate::sudoku::puzzle::grid::Cell;
use crate::sudoku::{Grid, Puzzle, Report, Strategy, Verdict};
use crate::words::{counted, duration, printable};

const DIFFERENCES_NAMED: usize = 8;

pub struct ReportView<'a> {
    pub source: &'a str,
    pub puzzle: &'a Puzzle,
    pub report: &'a Report,
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    puzzle: PuzzleFields<'a>,
    verdict: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    solutions: Vec<String>,
    cross_checked: bool,
    engines: Engines,
}

#[derive(Serialize)]
struct Engines {
    #[serde(skip_serializing_if = "Option::is_none")]
    ilp: Option<EngineJson<IlpWork>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dlx: Option<EngineJson<DlxWork>>,
}

#[derive(Serialize)]
struct EngineJson<W> {
    verdict: &'static str,
    seconds: f64,
    #[serde(flatten)]
    work: W,
    /// Only in a disagreement.
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<Vec<String>>,
}

#[derive(Serialize)]
struct IlpWork {
    backend: &'static str,
    formulation: &'static str,
    strategy: &'static str,
    variables: usize,
    constraints: usize,
    decided_by: Option<&'static str>,
    simplex_iterations: u64,
    nodes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    lp_solves: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lp_prunes: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    conflicts: Option<u64>,
}

#[derive(Serialize)]
struct DlxWork {
    nodes: u64,
    updates: u64,
}

const CSV_COLUMNS: [&str; 14] = [
    "source",
    "variant",
    "puzzle",
    "verdict",
    "solution",
    "second_solution",
    "cross_checked",
    "reason",
    "ilp_seconds",
    "ilp_decided_by",
    "ilp_simplex_iterations",
    "ilp_nodes",
    "dlx_seconds",
    "dlx_nodes",
];

pub fn csv_header() -> String {
    table::write_row(CSV_COLUMNS.iter().chain(&table::CARRIED_COLUMNS))
}

pub fn invalid_csv(source: &str, cause: &str) -> String {
    let known = [source, "", "", "invalid", "", "", "false", cause];
    table::write_row(
        known.into_iter().chain(std::iter::repeat("")).take(CSV_COLUMNS.len() + table::CARRIED_COLUMNS.len()),
    )
}

impl ReportView<'_> {
    fn lines(&self, grids: Vec<&Grid>) -> Vec<String> {
        grids.into_iter().map(|grid| self.puzzle.line(grid)).collect()
    }

    fn engine_json<W>(&self, verdict: &Verdict, seconds: f64, work: W) -> EngineJson<W> {
        let solutions = self.report.verdict().is_err().then(|| self.lines(verdict.solutions()));
        EngineJson { verdict: verdict.word(), seconds, work, solutions }
    }

    pub fn json(&self) -> String {
        let Self { source, puzzle, report } = *self;
        let ilp = report.ilp.as_ref().map(|run| {
            let work = IlpWork {
                backend: run.backend,
                formulation: run.formulation.name(),
                variables: run.variables,
                constraints: run.constraints,
                decided_by: run.decided_by(),
                simplex_iterations: run.work.simplex_iterations,
                nodes: run.work.nodes,
                strategy: run.strategy.name(),
                lp_solves: (run.strategy != Strategy::Mip).then_some(run.work.lp_solves),
                lp_prunes: (run.strategy != Strategy::Mip).then_some(run.work.lp_prunes),
                conflicts: (run.strategy == Strategy::Learn).then_some(run.work.conflicts),
            };
            self.engine_json(&run.verdict, run.seconds, work)
        });
        let dlx = report.dlx.as_ref().map(|run| {
            self.engine_json(
                &run.verdict,
                run.seconds,
                DlxWork { nodes: run.search.nodes, updates: run.search.updates },
            )
        });
        json::write_line(&Json {
            puzzle: PuzzleFields::new(source, puzzle),
            verdict: report.word(),
            reason: report.reason(puzzle),
            solutions: self.lines(report.solutions()),
            cross_checked: report.cross_checked(),
            engines: Engines { ilp, dlx },
        })
    }

    pub fn csv(&self) -> String {
        let Self { source, puzzle, report } = *self;
        let mut solutions = self.lines(report.solutions());
        solutions.resize(2, String::new());
        let ilp = report.ilp.as_ref().map(|run| {
            [
                format!("{:.6}", run.seconds),
                run.decided_by().unwrap_or_default().into(),
                run.work.simplex_iterations.to_string(),
                run.work.nodes.to_string(),
            ]
        });
        let dlx = report.dlx.as_ref().map(|run| [format!("{:.6}", run.seconds), run.search.nodes.to_string()]);
        let mut fields =
            vec![source.into(), puzzle.rules.variant_name().into(), puzzle.line(&puzzle.clues), report.word().into()];
        fields.extend(solutions);
        fields.extend([report.cross_checked().to_string(), report.reason(puzzle).unwrap_or_default()]);
        fields.extend(ilp.unwrap_or_default());
        fields.extend(dlx.unwrap_or_default());
        fields.extend(table::carried_fields(puzzle));
        table::write_row(fields)
    }

    /// The grids, then the verdict and each engine's work.
    pub fn text(&self, colour: bool) -> String {
        let Self { source, puzzle, report } = *self;
        let solutions = report.solutions();
        let mut text = format!(
            "Puzzle {} ({}, {})\n",
            printable(source),
            puzzle.rules.variant_name(),
            counted(puzzle.clues.filled().count() as u64, "clue")
        );
        let grids = if solutions.is_empty() { vec![&puzzle.clues] } else { solutions.clone() };
        text += &grids.into_iter().map(|grid| terminal::draw(puzzle, grid, colour)).collect::<Vec<_>>().join("or\n");

        let mut key = Vec::new();
        if solutions.first().is_some_and(|&grid| *grid != puzzle.clues) && puzzle.clues.filled().next().is_some() {
            key.push(if colour { "clues are bold" } else { "clues are in [brackets]" }.to_owned());
        }
        key.extend(Scene::new(puzzle, &puzzle.clues).key);
        if !key.is_empty() {
            text += &format!("Key: {}.\n", key.join(", "));
        }

        let reason = report.reason(puzzle);
        let (gist, ending) = match report.verdict() {
            Ok(Verdict::Unique(_)) => (Some("this is the only solution".to_owned()), None),
            Ok(Verdict::Multiple(first, second)) => (Some(differences(first, second)), None),
            Ok(Verdict::Unsolvable) => (None, Some("no grid keeps the clues and the rules".to_owned())),
            _ => (None, None),
        };
        let parts: Vec<String> = gist.into_iter().chain(reason.or(ending)).collect();
        let checked = if report.cross_checked() { " Both engines agree." } else { "" };
        let bold = if colour { anstyle::Style::new().bold() } else { anstyle::Style::new() };
        text += &format!("Verdict: {bold}{}{bold:#}: {}.{checked}\n", report.word(), parts.join("; "));
        text + &self.work_lines()
    }

    fn work_lines(&self) -> String {
        let ilp = self.report.ilp.iter().map(|run| {
            let stage = run.decided_by().map(|stage| format!(", decided by {stage}")).unwrap_or_default();
            let lps = match run.strategy {
                Strategy::Learn => {
                    format!("{}, {}, ", counted(run.work.conflicts, "conflict"), counted(run.work.lp_solves, "LP"))
                }
                Strategy::Branch => counted(run.work.lp_solves, "LP") + ", ",
                Strategy::Mip | Strategy::Auto => String::new(),
            };
            let work = format!(
                "{lps}{}, {}",
                counted(run.work.simplex_iterations, "simplex iteration"),
                counted(run.work.nodes, "node")
            );
            format!(
                "  ILP  {} in {}: {}, {}{stage} ({work})\n",
                run.verdict.word(),
                duration(run.seconds),
                if run.strategy == Strategy::Learn { run.strategy.name() } else { run.backend },
                counted(run.variables as u64, "variable")
            )
        });
        let dlx = self.report.dlx.iter().map(|run| {
            format!(
                "  DLX  {} in {}: {}, {}\n",
                run.verdict.word(),
                duration(run.seconds),
                counted(run.search.nodes, "node"),
                counted(run.search.updates, "update")
            )
        });
        ilp.chain(dlx).collect()
    }
}

fn differences(first: &Grid, second: &Grid) -> String {
    let cells: Vec<String> =
        Cell::all(first.size()).filter(|&cell| first[cell] != second[cell]).map(|cell| cell.to_string()).collect();
    let place = if cells.len() <= DIFFERENCES_NAMED { cells.join(", ") } else { format!("{} cells", cells.len()) };
    format!("there are at least these two solutions, which differ in {place}")
}
