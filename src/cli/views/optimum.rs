//! What `optimise` prints.

use serde_json::{Value, json};

use crate::cli::text::plain;
use crate::engines::optimum::Gap;
use crate::formats::json::write_line;
use crate::formats::table;
use crate::sudoku::Optimum;

/// Each with its place in the JSON.
const CSV_COLUMNS: [(&str, &str); 14] = [
    ("source", "/source"),
    ("variant", "/variant"),
    ("puzzle", "/puzzle"),
    ("verdict", "/verdict"),
    ("value", "/value"),
    ("bound", "/bound"),
    ("lp_bound", "/lp_bound"),
    ("solution", "/solutions/0"),
    ("cross_checked", "/cross_checked"),
    ("reason", "/reason"),
    ("ilp_seconds", "/engines/ilp/seconds"),
    ("ilp_nodes", "/engines/ilp/nodes"),
    ("dlx_seconds", "/engines/dlx/seconds"),
    ("dlx_nodes", "/engines/dlx/nodes"),
];

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Grid,
    Line,
    Verdict,
    Json,
    Csv,
    Svg,
}

impl Format {
    pub fn header(self) -> String {
        let columns = CSV_COLUMNS.iter().map(|&(name, _)| name).chain(table::CARRIED_COLUMNS);
        if self == Self::Csv { table::write_row(columns) } else { String::new() }
    }

    /// What parts one result from the next.
    pub fn between(self) -> String {
        if self == Self::Grid { "\n" } else { "" }.into()
    }

    pub fn has_reason(self) -> bool {
        matches!(self, Self::Grid | Self::Json | Self::Csv)
    }
}

pub fn result(format: Format, source: &str, optimum: &Optimum, colour: bool) -> String {
    let puzzle = optimum.puzzle();
    match (format, optimum.best()) {
        (Format::Grid, _) => optimum.text(Some(source), colour),
        (Format::Json, _) => write_line(&optimum.record(Some(source))),
        (Format::Csv, _) => csv(&json!(optimum.record(Some(source))), table::carried_fields(puzzle)),
        (Format::Line, Some(grid)) if optimum.is_decided() => puzzle.line(grid) + "\n",
        (Format::Line | Format::Verdict, _) => format!("{}\n", optimum.word()),
        (Format::Svg, _) => String::new(),
    }
}

/// In place of a result.
pub fn failure(format: Format, source: &str, word: &str, cause: &str) -> String {
    let record = json!({
        "source": source, "variant": null, "puzzle": null, "verdict": word, "reason": cause,
        "value": null, "bound": null, "lp_bound": null, "solutions": [], "cross_checked": false, "engines": {},
    });
    match format {
        Format::Json => write_line(&record),
        Format::Csv => csv(&record, table::CARRIED_COLUMNS.map(|_| String::new())),
        Format::Line | Format::Verdict => format!("{word}\n"),
        Format::Grid | Format::Svg => String::new(),
    }
}

fn csv(record: &Value, carried: impl IntoIterator<Item = String>) -> String {
    let fields = CSV_COLUMNS.iter().map(|(_, place)| record.pointer(place).map(plain).unwrap_or_default());
    table::write_row(fields.chain(carried))
}

/// For the progress line.
pub fn gap(Gap { value, bound }: Gap) -> String {
    match (value, bound) {
        (Some(value), Some(bound)) => format!("best {value}, bound {bound}, gap {}", value.abs_diff(bound)),
        (Some(value), None) => format!("best {value}, no bound yet"),
        (None, Some(bound)) => format!("no grid yet, bound {bound}"),
        (None, None) => "no grid yet".into(),
    }
}
