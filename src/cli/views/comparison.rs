//! A comparison as tables, JSON or CSV.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::cli::text::{plain, records_as_csv, records_as_rows, table};
use crate::engines::compare::{Comparison, Contender, Round, Standing};
use crate::formats::json::{joined, write_line};
use crate::sudoku::Timing;
use crate::text::words::{counted, duration, printable, thousands};

const VERDICTS: [&str; 4] = ["unique", "multiple", "unsolvable", "undecided"];
const COUNTERS: [&str; 6] = ["nodes", "lp_solves", "lp_prunes", "simplex_iterations", "updates", "conflicts"];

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
    let mut work =
        header(&["engine", "nodes", "LPs", "pruned", "simplex iterations", "updates", "conflicts", "decided by"]);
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
    [(speed, &[0, 5]), (work, &[0, 7]), (hardest, &[0, 2])]
}

pub fn text(comparison: &Comparison) -> String {
    let tables = tables(comparison).map(|(rows, left)| table(&rows, left));
    format!("{}\n{}\n\n{}", agreement(comparison), winner(comparison), tables.join("\n"))
}

/// A tidy row for each contender on one puzzle.
pub fn per_puzzle(source: &str, round: &Round) -> Vec<Value> {
    let row = |timing: &Timing| joined(joined(json!({"puzzle": source}), timing), json!({"verdict": timing.word()}));
    Timing::all_of(round).iter().map(row).collect()
}

/// Those as a table, under a header.
pub fn as_rows(records: &[Value]) -> Vec<Vec<String>> {
    let cell = |value: &Value| {
        value
            .as_f64()
            .filter(|_| value.is_f64())
            .map_or_else(|| printable(&plain(value)), |seconds| format!("{seconds:.6}"))
    };
    records_as_rows(records, cell)
}

/// The contender that decided the most puzzles, and among those the fastest.
pub fn winner(comparison: &Comparison) -> String {
    let decided = |standing: &Standing| standing.decided.iter().flatten().count() as u64;
    let mut ranking: Vec<&Standing> = comparison.standings.iter().collect();
    ranking.sort_by(|a, b| decided(b).cmp(&decided(a)).then(a.total_seconds().total_cmp(&b.total_seconds())));
    let [first, second, ..] = ranking[..] else { return String::new() };
    let [best, next] = [first, second].map(|standing| standing.contender.name());
    if decided(first) == 0 {
        "There is no winner, since no puzzle was decided.".into()
    } else if decided(first) > decided(second) {
        format!(
            "The winner is {best}: it decided {}, where the next best, {next}, decided {}.",
            counted(decided(first), "puzzle"),
            decided(second)
        )
    } else {
        format!(
            "The winner is {best}: in all, it was {:.1} times as fast as the next best, {next}.",
            second.total_seconds() / first.total_seconds().max(1e-9)
        )
    }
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
    for verdict in VERDICTS.iter() {
        record[verdict] = json!(standing.verdicts.get(verdict).unwrap_or(&0));
    }
    let [earlier @ .., conflicts] = COUNTERS;
    for counter in earlier.iter() {
        record[counter] = json!(standing.work.get(counter));
    }
    record["decided_by"] = json!(standing.stages);
    record["hardest"] = json!(standing.hardest);
    // Last, so that the columns before it keep their places.
    record[conflicts] = json!(standing.work.get(conflicts));
    if comparison.has_objective {
        record["optimal"] = json!(standing.verdicts.get("optimal").unwrap_or(&0));
    }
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
