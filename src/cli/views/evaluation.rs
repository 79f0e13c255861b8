//! The heuristics' figures as a table, JSON or a page with charts.

use serde_json::json;

use crate::cli::text::{duration, table};
use crate::fifteen::evaluation::Tally;
use crate::html::chart::{self, Axis, Series};
use crate::html::{self, Section};
use crate::sudoku::formats::json::write_line;
use crate::words::{counted, thousands};

const KEY: &str = "Error is the estimate at the start, with its weight, minus the true cost. Excess is over the solved \
boards. Nodes and time are means, and count a search that hit its limit as far as it got. Memory is the tables or \
the network, and the largest search.";

fn rows(tallies: &[Tally]) -> Vec<Vec<String>> {
    let header =
        ["heuristic", "error", "|error|", "too high", "solved", "optimal", "excess", "nodes", "time", "memory"];
    let row = |tally: &Tally| {
        let share = |count: u64| format!("{:.1}%", 100.0 * tally.mean(count as f64));
        vec![
            tally.name.clone(),
            format!("{:+.2}", tally.mean(tally.error)),
            format!("{:.2}", tally.mean(tally.absolute_error)),
            share(tally.overestimated),
            share(tally.solved),
            share(tally.optimal),
            tally.mean_excess().map_or("-".into(), |excess| format!("{excess:.3}")),
            thousands(tally.nodes / tally.boards),
            duration(tally.mean(tally.seconds)),
            format!("{:.0} MB", tally.peak_bytes as f64 / 1e6),
        ]
    };
    std::iter::once(header.map(String::from).into()).chain(tallies.iter().map(row)).collect()
}

fn summary(tallies: &[Tally]) -> String {
    let costs: usize = tallies[0].by_cost.iter().map(|(cost, &(count, _))| cost * count as usize).sum();
    format!(
        "{}, with a mean optimal cost of {:.2}.",
        counted(tallies[0].boards, "board"),
        tallies[0].mean(costs as f64)
    )
}

pub fn text(tallies: &[Tally]) -> String {
    format!("{}\n\n{}\n{}\n", summary(tallies), table(&rows(tallies), &[0]), textwrap::fill(KEY, 96))
}

pub fn json(tallies: &[Tally]) -> String {
    let record = |tally: &Tally| {
        write_line(&json!({
            "heuristic": tally.name,
            "boards": tally.boards,
            "mean_error": tally.mean(tally.error),
            "mean_absolute_error": tally.mean(tally.absolute_error),
            "share_overestimated": tally.mean(tally.overestimated as f64),
            "share_solved": tally.mean(tally.solved as f64),
            "share_optimal": tally.mean(tally.optimal as f64),
            "mean_excess": tally.mean_excess(),
            "worst_excess": (tally.solved > 0).then_some(tally.worst_excess),
            "mean_nodes": tally.mean(tally.nodes as f64),
            "mean_seconds": tally.mean(tally.seconds),
            "peak_bytes": tally.peak_bytes,
        }))
    };
    tallies.iter().map(record).collect()
}

pub fn page(tallies: &[Tally]) -> String {
    let families = || tallies.chunk_by(|a, b| a.family == b.family);
    let plain =
        |label| Axis { label, is_logarithmic: false, format: |value| format!("{}", (value * 1e6).round() / 1e6) };
    let curve = |name: &str, tally: &Tally, height: fn(f64, f64) -> f64| {
        let points =
            tally.by_cost.iter().map(|(&cost, &(count, sum))| [cost as f64, height(cost as f64, sum / count as f64)]);
        Series { name: name.into(), points: points.collect() }
    };
    let unweighted = families().filter(|family| !family[0].family.starts_with("weighted"));
    let estimates = unweighted.map(|family| curve(family[0].family, &family[0], |_, estimate| estimate));
    let estimates = estimates.chain([curve("the truth", &tallies[0], |cost, _| cost)]).collect();
    let trade = |family: &[Tally]| Series {
        name: family[0].family.into(),
        points: family
            .iter()
            .map(|tally| [tally.mean(tally.seconds), 100.0 * tally.mean(tally.optimal as f64)])
            .collect(),
    };
    let time = Axis { label: "mean time for a board", is_logarithmic: true, format: duration };
    let sections = [
        Section {
            heading: "Figures".into(),
            text: KEY.into(),
            rows: rows(tallies),
            left: vec![0],
            ..Section::default()
        },
        Section {
            heading: "Estimate against true cost".into(),
            text: "The mean estimate of the boards with each cost. A lower bound stays below the truth.".into(),
            chart: Some(chart::draw(&plain("true cost"), &plain("mean estimate"), estimates)),
            ..Section::default()
        },
        Section {
            heading: "Quality against time".into(),
            text: "A mark for each row of the table. Up and to the left is better.".into(),
            chart: Some(chart::draw(&time, &plain("% solved optimally"), families().map(trade).collect())),
            ..Section::default()
        },
    ];
    html::report("15-puzzle heuristics", &summary(tallies), &sections)
}
