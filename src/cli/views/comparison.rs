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

fn agreement(comparison: &Comparison) -> String {
    let Comparison { puzzles, agreed, disagreed, unanswered, .. } = *comparison;
    let parts = [
        (agreed, "all agree on"),
        (puzzles - agreed - disagreed - unanswered, "some are undecided on"),
        (unanswered, "all are undecided on"),
        (disagreed, "they DISAGREE on"),
    ];
    let parts =
        parts.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{what} {}", thousands(*count)));
    format!("{}: {}.", counted(puzzles, "puzzle"), parts.collect::<Vec<_>>().join(", "))
}

/// The agreement, any options, and the winner.
pub fn summary(comparison: &Comparison) -> Vec<String> {
    let options = comparison.standings.iter().find_map(|standing| standing.contender.options());
    let options = options.map(|options| format!("HiGHS's own search ran with {}.", printable(&options)));
    [agreement(comparison)].into_iter().chain(options).chain(winner(comparison)).collect()
}

pub const MEDIAN_RUN: &str = "The other figures are those of each contender's median run.";

/// The total time of each contender's runs, if there are several.
pub fn spread(comparison: &Comparison) -> Option<Vec<Vec<String>>> {
    let header = ["engine", "runs", "best run", "median run", "worst run", "decided"];
    let row = |standing: &Standing| {
        let [best, worst] = standing.spread();
        let mut decided = [worst, best].map(|score| thousands(comparison.puzzles - score.undecided)).to_vec();
        decided.dedup();
        let mut row = vec![standing.contender.name(), comparison.runs().to_string()];
        row.extend([best, standing.score(), worst].map(|score| duration(score.seconds)));
        row.push(decided.join(" to "));
        row
    };
    let rows = [header.map(String::from).into()].into_iter().chain(comparison.standings.iter().map(row));
    (comparison.runs() > 1).then(|| rows.collect())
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
    let spread = spread(comparison).map(|rows| format!("{}\n{MEDIAN_RUN}\n", table(&rows, &[0]))).unwrap_or_default();
    format!("{}\n\n{spread}{}", summary(comparison).join("\n"), tables.join("\n"))
}

/// A tidy row for each contender and run on one puzzle.
pub fn per_puzzle(source: &str, rounds: &[Round]) -> Vec<Value> {
    let row = |timing: &Timing| joined(joined(json!({"puzzle": source}), timing), json!({"verdict": timing.word()}));
    Timing::all_of(rounds).iter().map(row).collect()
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

/// Who won and by how much, or why nobody did.
fn winner(comparison: &Comparison) -> Option<String> {
    let [leader, rival] = comparison.leader_and_rival()?;
    let [best, next] = [leader, rival].map(|standing| standing.contender.name());
    let ([_, worst], [closest, _]) = (leader.spread(), rival.spread());
    let [decided, decided_next] = [worst, closest].map(|score| comparison.puzzles - score.undecided);
    let factor = closest.seconds / worst.seconds.max(1e-9);
    let runs = comparison.runs();
    Some(match comparison.winner() {
        None if comparison.disagreed > 0 => "There is no winner, since they disagree.".into(),
        None if comparison.unanswered == comparison.puzzles => {
            "There is no winner, since no puzzle was decided.".into()
        }
        None if runs == 1 => {
            format!("There is no winner: {best} and {next} are too close to tell apart in one run. Try --repeat 5.")
        }
        None => format!("There is no winner: the {runs} runs of {best} overlap with those of {next}."),
        Some(_) if decided > decided_next => {
            let [least, most] = if runs == 1 { ["", ""] } else { ["at least ", "at most "] };
            let decided = counted(decided, "puzzle");
            format!(
                "The winner is {best}: it decided {least}{decided}, where the next best, {next}, decided {most}{decided_next}."
            )
        }
        Some(_) if runs == 1 => {
            format!("The winner is {best}: in this one run, it was {factor:.1} times as fast as the next best, {next}.")
        }
        Some(_) => {
            format!("The winner is {best}: its worst run was {factor:.2} times as fast as the best run of {next}.")
        }
    })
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
    if comparison.standings.iter().any(|other| other.contender.options().is_some()) {
        record["options"] = json!(standing.contender.options());
    }
    if comparison.runs() > 1 {
        let [best, worst] = standing.spread();
        record["runs"] = json!(comparison.runs());
        record["best_run_seconds"] = json!(best.seconds);
        record["worst_run_seconds"] = json!(worst.seconds);
        record["run_seconds"] = standing.scores.iter().map(|score| score.seconds).collect();
        record["run_undecided"] = standing.scores.iter().map(|score| score.undecided).collect();
        record["winner"] = json!(comparison.winner().is_some_and(|winner| std::ptr::eq(winner, standing)));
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
