//! Ratings and hints as a table, JSON or CSV, a row at a time.

use serde_json::{Value, json};

use crate::cli::text::plain;
use crate::formats::json::{PuzzleFields, joined, write_line};
use crate::formats::table::write_row;
use crate::setting::rate::Step;
use crate::sudoku::{Puzzle, Rating, Verdict};
use crate::text::words::{printable, thousands};

const RATING_FIELDS: [&str; 15] = [
    "source",
    "variant",
    "puzzle",
    "verdict",
    "solution_count",
    "difficulty",
    "score",
    "technique",
    "clues",
    "ambiguity",
    "calls",
    "tree",
    "lp_unique",
    "redundant",
    "path",
];
const HINT_FIELDS: [&str; 5] = ["source", "variant", "puzzle", "verdict", "hint"];

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Style {
    Table,
    Json,
    Csv,
}

pub fn of_rating(source: &str, puzzle: &Puzzle, rating: &Rating, with_path: bool) -> Value {
    let mut record = joined(PuzzleFields::new(source, puzzle), rating);
    if !with_path {
        record.as_object_mut().map(|fields| fields.shift_remove("path"));
    }
    record
}

pub fn of_hint(source: &str, puzzle: &Puzzle, verdict: &Verdict, step: Option<&Step>) -> Value {
    let is_full = matches!(verdict, Verdict::Unique(grid) if *grid == puzzle.clues);
    joined(
        PuzzleFields::new(source, puzzle),
        json!({"verdict": verdict.word(), "hint": step.map(Step::in_words).or(is_full.then(|| "The grid is complete.".into()))}),
    )
}

pub fn of_invalid(source: &str, cause: &str) -> Value {
    json!({"source": source, "verdict": "invalid", "reason": cause})
}

fn table_line([difficulty, score, clues, ambiguity, calls, tree, lp, technique, source]: [&str; 9]) -> String {
    format!(
        "{difficulty:10} {score:>5} {clues:>5} {ambiguity:>9} {calls:>9} {tree:>9}  {lp:3}  {technique:20}  {source}\n"
    )
}

impl Style {
    pub fn header(self, is_hint: bool) -> String {
        match (self, is_hint) {
            (Self::Csv, true) => write_row(HINT_FIELDS),
            (Self::Csv, false) => write_row(RATING_FIELDS),
            (Self::Table, false) => table_line([
                "difficulty",
                "score",
                "clues",
                "ambiguity",
                "calls",
                "tree",
                "LP",
                "hardest technique",
                "puzzle",
            ]),
            _ => String::new(),
        }
    }

    pub fn row(self, record: &Value, is_hint: bool) -> String {
        let text = |field: &str| match &record[field] {
            Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(" "),
            other => plain(other),
        };
        match (self, is_hint) {
            (Self::Json, _) => write_line(record),
            (Self::Csv, true) => write_row(HINT_FIELDS.map(text)),
            (Self::Csv, false) => write_row(RATING_FIELDS.map(text)),
            (Self::Table, true) => {
                record["hint"].as_str().map_or_else(
                    || format!("No hint: no step was found, and the verdict is {}.", text("verdict")),
                    String::from,
                ) + "\n"
            }
            (Self::Table, false) => table_row(record, &text),
        }
    }
}

fn table_row(record: &Value, text: &dyn Fn(&str) -> String) -> String {
    let count = |field: &str| record[field].as_u64().map_or("-".into(), thousands);
    let decimal =
        |field: &str, places: usize| record[field].as_f64().map_or("-".into(), |value| format!("{value:.places$}"));
    let grade = record["difficulty"]
        .as_str()
        .map_or_else(|| text(if record["verdict"] == "unique" { "difficulty" } else { "verdict" }), String::from);
    let technique = if record["solution_count"].as_u64() > Some(1) {
        count("solution_count") + " solutions"
    } else {
        text("technique")
    };
    let lp = record["lp_unique"].as_bool().map_or("-", |settles| if settles { "yes" } else { "no" });
    let mut lines = table_line([
        &grade,
        &decimal("score", 1),
        &count("clues"),
        &decimal("ambiguity", 2),
        &count("calls"),
        &count("tree"),
        lp,
        &technique,
        &printable(&text("source")),
    ]);
    if !text("redundant").is_empty() {
        lines += &format!("  redundant clues: {}\n", text("redundant"));
    }
    for (number, step) in record["path"].as_array().into_iter().flatten().enumerate() {
        lines += &format!("{:5}. {}\n", number + 1, plain(step));
    }
    lines
}
