//! A comparison as a table, JSON, CSV or a page.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::cli::text::{duration, printable, records_as_csv, table};
use crate::html::chart::{self, Axis};
use crate::html::{self, Section};
use crate::sudoku::engines::compare::{Comparison, Contender, Standing};
use crate::sudoku::formats::json::write_line;
use crate::words::{counted, thousands};

const VERDICTS: [&str; 4] = ["unique", "multiple", "unsolvable", "undecided"];
const COUNTERS: [&str; 5] = ["nodes", "lp_solves", "lp_prunes", "simplex_iterations", "updates"];

fn times(standing: &Standing) -> [f64; 4] {
    [standing.total_seconds(), standing.percentile(50), standing.percentile(95), standing.percentile(100)]
}

/// `12 presolve, 3 root`
fn shares(counts: &BTreeMap<&str, u64>) -> String {
    counts.iter().map(|(name, &count)| format!("{} {name}", thousands(count))).collect::<Vec<_>>().join(", ")
}

pub fn agreement(comparison: &Comparison) -> String {
    let Comparison { puzzles, agreed, disagreed, .. } = *comparison;
    let undecided = puzzles - agreed - disagreed;
    let mut text = format!("{}: all agree on {}", counted(puzzles, "puzzle"), thousands(agreed));
    if undecided > 0 {
        text += &format!(", some are undecided on {}", thousands(undecided));
    }
    if disagreed > 0 {
        text += &format!(", and they DISAGREE on {}", thousands(disagreed));
    }
    text + "."
}

/// The tables of a comparison: rows with the header first, and the columns that hold words.
pub fn tables(comparison: &Comparison) -> [(Vec<Vec<String>>, &'static [usize]); 3] {
    let header = |names: &[&str]| vec![names.iter().map(ToString::to_string).collect::<Vec<_>>()];
    let mut speed = header(&["engine", "total", "median", "95th pct", "worst", "verdicts"]);
    let mut work = header(&["engine", "nodes", "LPs", "pruned", "simplex iterations", "updates", "decided by"]);
    let mut hardest = header(&["hardest for", "time", "puzzle"]);
    for standing in &comparison.standings {
        let name = || std::iter::once(standing.contender.name());
        speed.push(name().chain(times(standing).map(duration)).chain([shares(&standing.verdicts)]).collect());
        let counts = COUNTERS.map(|counter| standing.work.get(counter).map_or("-".into(), |&count| thousands(count)));
        work.push(name().chain(counts).chain([shares(&standing.stages)]).collect());
        for (hard, name) in standing.hardest.iter().zip(name().chain(std::iter::repeat(String::new()))) {
            hardest.push(vec![name, duration(hard.seconds), printable(&hard.source)]);
        }
    }
    [(speed, &[0, 5]), (work, &[0, 6]), (hardest, &[0, 2])]
}

pub fn text(comparison: &Comparison) -> String {
    let tables = tables(comparison).map(|(rows, left)| table(&rows, left));
    format!("{}\n\n{}", agreement(comparison), tables.join("\n"))
}

pub fn page(comparison: &Comparison) -> String {
    let curve = |standing: &Standing| {
        chart::cumulative(standing.contender.name(), standing.seconds.clone(), standing.seconds.len())
    };
    let time = Axis {
        label: "time for one puzzle",
        is_logarithmic: true,
        format: |seconds| duration(seconds).replace(".0 ", " "),
    };
    let share =
        Axis { label: "puzzles done within that time", is_logarithmic: false, format: |percent| format!("{percent}%") };
    let notes = [
        (
            "Time",
            "Each line shows how many of the puzzles an engine finishes within a given time: further left is faster. Times include building the model and proving uniqueness.",
        ),
        ("Work", "Counts over all puzzles, and the latest stage that each puzzle needed."),
        ("The hardest puzzles", ""),
    ];
    let section = |((rows, left), (heading, text)): ((_, &[usize]), (&str, &str))| Section {
        heading: heading.into(),
        text: text.into(),
        chart: None,
        rows,
        left: left.into(),
    };
    let mut sections: Vec<Section> = tables(comparison).into_iter().zip(notes).map(section).collect();
    sections[0].chart = Some(chart::draw(&time, &share, comparison.standings.iter().map(curve).collect()));
    html::report("Engines side by side", &agreement(comparison), &sections)
}

fn record(comparison: &Comparison, standing: &Standing) -> Value {
    let (engine, method) = match &standing.contender {
        Contender::Dlx => ("dlx", None),
        Contender::Ilp(method) => ("ilp", Some(method)),
    };
    let [total, median, p95, worst] = times(standing);
    let mut record = json!({
        "name": standing.contender.name(),
        "engine": engine,
        "backend": method.map(|method| method.backend.name()),
        "formulation": method.map(|method| method.formulation.name()),
        "strategy": method.map(|method| method.strategy.name()),
        "puzzles": comparison.puzzles,
        "agreed": comparison.agreed,
        "disagreed": comparison.disagreed,
        "total_seconds": total,
        "median_seconds": median,
        "p95_seconds": p95,
        "worst_seconds": worst,
    });
    VERDICTS.iter().for_each(|verdict| record[verdict] = json!(standing.verdicts.get(verdict).unwrap_or(&0)));
    COUNTERS.iter().for_each(|counter| record[counter] = json!(standing.work.get(counter)));
    record["decided_by"] = json!(standing.stages);
    record["hardest"] = json!(standing.hardest);
    record
}

/// One line for each contender.
pub fn json(comparison: &Comparison) -> String {
    comparison.standings.iter().map(|standing| write_line(&record(comparison, standing))).collect()
}

/// The fields of the JSON, flattened.
pub fn csv(comparison: &Comparison) -> String {
    let flattened = |standing: &Standing| {
        let mut record = record(comparison, standing);
        record["decided_by"] = json!(shares(&standing.stages));
        record["hardest"] =
            json!(standing.hardest.iter().map(|hard| hard.source.as_str()).collect::<Vec<_>>().join("; "));
        record
    };
    records_as_csv(&comparison.standings.iter().map(flattened).collect::<Vec<_>>())
}
