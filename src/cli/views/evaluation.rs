//! The heuristics' figures as a table, JSON or a page with charts.

use serde_json::json;

use crate::cli::text::table;
use crate::fifteen::board::Shape;
use crate::fifteen::evaluation::Tally;
use crate::fifteen::search::Method;
use crate::formats::json::write_line;
use crate::html::chart::{self, Axis, Series};
use crate::html::{self, Fact, Section};
use crate::text::words::{counted, duration, thousands};

const KEY: &str = "Error is the estimate at the start, with its weight, minus the cost. Excess is over the solved \
boards. Nodes and time are means, and count a search that hit its limit as far as it got. Memory is the tables or \
the network, and the largest search.";

/// What a solution as short as the cost may be called.
fn best(tallies: &[Tally]) -> &'static str {
    if tallies[0].found == 0 { "optimal" } else { "shortest" }
}

fn rows(tallies: &[Tally]) -> Vec<Vec<String>> {
    let header =
        ["heuristic", "error", "|error|", "too high", "solved", best(tallies), "excess", "nodes", "time", "memory"];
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

fn summary(tallies: &[Tally], shape: Shape) -> String {
    let costs: usize = tallies[0].by_cost.iter().map(|(cost, &(count, _))| cost * count as usize).sum();
    let first = &tallies[0];
    let kind = if tallies[0].found == 0 { "optimal cost" } else { "cost" };
    let remarks = [
        (first.stated, "the cost is as the input states it"),
        (first.found, "the cost is only the shortest length that was found"),
    ];
    let remarks = remarks
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, what)| format!(" For {}, {what}.", counted(*count, "board")));
    format!(
        "{}, with a mean {kind} of {:.2}.{} The size is {shape}.",
        counted(first.boards, "board"),
        first.mean(costs as f64),
        remarks.collect::<String>()
    )
}

pub fn text(tallies: &[Tally], shape: Shape) -> String {
    let options = textwrap::Options::new(96).subsequent_indent("  ");
    let line = |tally: &Tally| textwrap::fill(&format!("{}: {}", tally.name, described(tally)), &options) + "\n";
    let contenders: String = tallies.iter().map(line).collect();
    let figures = table(&rows(tallies), &[0]);
    format!("{}\n\n{figures}\n{}\n\n{contenders}", summary(tallies, shape), textwrap::fill(KEY, 96))
}

pub fn json(tallies: &[Tally], shape: Shape) -> String {
    let record = |tally: &Tally| {
        write_line(&json!({
            "heuristic": tally.name,
            "boards": tally.boards,
            "mean_error": tally.mean(tally.error),
            "mean_absolute_error": tally.mean(tally.absolute_error),
            "share_overestimated": tally.mean(tally.overestimated as f64),
            "share_solved": tally.mean(tally.solved as f64),
            "share_optimal": (tally.found == 0).then(|| tally.mean(tally.optimal as f64)),
            "mean_excess": tally.mean_excess(),
            "worst_excess": (tally.solved > 0).then_some(tally.worst_excess),
            "mean_nodes": tally.mean(tally.nodes as f64),
            "mean_seconds": tally.mean(tally.seconds),
            "peak_bytes": tally.peak_bytes,
            "costs_stated": tally.stated,
            "costs_only_found": tally.found,
            "size": shape.to_string(),
        }))
    };
    tallies.iter().map(record).collect()
}

/// Each row has its own sentence, since any of the others may be left out.
fn described(tally: &Tally) -> String {
    let estimate = match tally.family.trim_start_matches("weighted-") {
        "manhattan" => "the sum of each tile's distance from its place".into(),
        "linear-conflict" => "the tiles' distances, plus two moves for tiles that block each other in a line".into(),
        "a-star" => "the linear-conflict estimate".into(),
        "learned" => "a neural network's estimate".into(),
        groups => format!("additive pattern databases, for groups of {groups} tiles"),
    };
    let Some(effort) = tally.effort else { return format!("IDA* with {estimate}. It is optimal.") };
    let search = match effort.method {
        Method::Weighted(weight) => format!("A* with {estimate}, weighted by {weight}"),
        Method::Beam(width) => format!("A beam search up to {} wide, guided by {estimate}", thousands(width as u64)),
        Method::Usual => format!("A search that is guided by {estimate}"),
    };
    if tally.family != "learned" {
        return format!("{search}. It gives up optimality for speed.");
    }
    let ending = if effort.margin == Some(0.0) {
        "It has no margin: it stops once no board promises a shorter solution"
    } else {
        "After a solution, it goes on with the boards that come within a margin of a shorter one"
    };
    format!("{search}. {ending}. It proves nothing.")
}

/// The one that solves the most boards optimally, and among those the fastest.
fn winner(tallies: &[Tally]) -> String {
    let mut ranking: Vec<&Tally> = tallies.iter().collect();
    ranking.sort_by(|a, b| b.optimal.cmp(&a.optimal).then(a.seconds.total_cmp(&b.seconds)));
    match ranking[..] {
        _ if tallies[0].found > 0 => String::new(),
        [first, ..] if first.optimal == 0 => "There is no winner, since no board was solved optimally.".into(),
        [first, second, ..] if first.optimal > second.optimal => {
            format!(
                "The winner is {}: it solves {} optimally, where the next best, {}, solves {}.",
                first.name,
                counted(first.optimal, "board"),
                second.name,
                second.optimal
            )
        }
        [first, second, ..] => format!(
            "The winner is {}: none solves more boards optimally, and it is {:.1} times as fast as the next best, {}.",
            first.name,
            second.seconds / first.seconds.max(1e-9),
            second.name
        ),
        _ => String::new(),
    }
}

pub fn page(tallies: &[Tally], shape: Shape, facts: &[Fact]) -> String {
    // A family keeps its colour from one chart to the next.
    let families = || tallies.chunk_by(|a, b| a.family == b.family).zip(0..);
    let plain = |label| Axis::linear(label, |value| format!("{}", (value * 1e6).round() / 1e6));
    let curve = |name: &str, tally: &Tally, style: usize, height: fn(f64, f64) -> f64| {
        let points =
            tally.by_cost.iter().map(|(&cost, &(count, sum))| [cost as f64, height(cost as f64, sum / count as f64)]);
        Series { name: name.into(), points: points.collect(), style: Some(style), ..Series::default() }
    };
    let unweighted = families().filter(|(family, _)| !family[0].family.starts_with("weighted"));
    let estimates =
        unweighted.map(|(family, style)| curve(family[0].family, &family[0], style, |_, estimate| estimate));
    let spare_style = families()
        .find(|(family, _)| family[0].family.starts_with("weighted"))
        .map_or(families().count(), |(_, style)| style + 7);
    let (truth, cost) = if tallies[0].found == 0 {
        ("the truth", "true cost")
    } else {
        ("the shortest found", "shortest length found")
    };
    let estimates = estimates.chain([curve(truth, &tallies[0], spare_style, |cost, _| cost)]).collect();
    let trade = |(family, style): (&[Tally], usize)| Series {
        name: family[0].family.into(),
        points: family
            .iter()
            .map(|tally| [tally.mean(tally.seconds), 100.0 * tally.mean(tally.optimal as f64)])
            .collect(),
        style: Some(style),
        labels: family.iter().map(|tally| tally.name.clone()).collect(),
        runs_on: false,
    };
    let time = Axis::logarithmic("mean time for a board", |seconds| duration(seconds).replace(".0 ", " "));
    let contenders = tallies.iter().map(|tally| vec![tally.name.clone(), described(tally)]);
    let sections = [
        Section {
            heading: "The contenders".into(),
            rows: [vec!["name".into(), "what it is".into()]].into_iter().chain(contenders).collect(),
            left: vec![0, 1],
            ..Section::default()
        },
        Section {
            heading: "Figures".into(),
            text: KEY.into(),
            rows: rows(tallies),
            left: vec![0],
            ..Section::default()
        },
        Section {
            heading: format!("Estimate against {cost}"),
            text: "The mean estimate of the boards with each cost. A lower bound stays below the truth.".into(),
            chart: Some(chart::draw(&plain(cost), &plain("mean estimate"), estimates)),
            ..Section::default()
        },
        Section {
            heading: "Quality against time".into(),
            text: "A mark for each row of the table. Up and to the left is better.".into(),
            chart: Some(chart::draw(
                &time,
                &Axis::percent(if tallies[0].found == 0 {
                    "boards solved optimally"
                } else {
                    "boards solved the shortest"
                }),
                families().map(trade).collect(),
            )),
            ..Section::default()
        },
    ];
    html::report(
        "Sliding-puzzle heuristics",
        &format!("{} {}", summary(tallies, shape), winner(tallies)),
        facts,
        &sections,
    )
}
