//! A solved puzzle as CSV.

use crate::formats::line;
use crate::formats::table;
use crate::sudoku::Report;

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

pub fn csv(source: &str, report: &Report) -> String {
    let puzzle = report.puzzle();
    let mut solutions = report.lines(report.solutions());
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
        vec![source.into(), puzzle.rules.variant_name().into(), line::clues_of(puzzle), report.word().into()];
    fields.extend(solutions);
    fields.extend([report.cross_checked().to_string(), report.reason().unwrap_or_default()]);
    fields.extend(ilp.unwrap_or_default());
    fields.extend(dlx.unwrap_or_default());
    fields.extend(table::carried_fields(puzzle));
    table::write_row(fields)
}
