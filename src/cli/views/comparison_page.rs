//! A comparison as a page.

use serde_json::Value;

use super::comparison::{MEDIAN_RUN, as_rows, spread, summary, tables};
use crate::engines::compare::{Comparison, Contender, Standing};
use crate::engines::ilp::Sums;
use crate::html::chart::{self, Axis};
use crate::html::{self, Fact, Section};
use crate::sudoku::{Formulation, Strategy};
use crate::text::words::{duration, thousands};

fn described(contender: &Contender, is_of_covers: bool) -> String {
    let Contender::Ilp(method) = contender else { return "An exact-cover search. It has no model and no LP.".into() };
    let backend = method.backend.name();
    let search = match method.strategy {
        Strategy::Mip => format!("The MIP solver {backend}"),
        Strategy::Branch => format!("bincube's branch and bound, over the LP solver of {backend},"),
        Strategy::Learn => format!("bincube's search that learns from conflicts, with a few LPs from {backend},"),
        Strategy::Auto => format!("The MIP solver {backend} for a moment, and then bincube's search that learns,"),
    };
    let model = match method.formulation {
        _ if is_of_covers => "a binary variable for each option, and a row for each item",
        Formulation::Reduced => "the cube's variables that the clues leave open",
        Formulation::Textbook => "the whole cube",
        Formulation::BigM => "one integer for each cell, with big-M rows",
        Formulation::Flow => "the cube's open variables, with a flow for each connected area",
        Formulation::Lazy => "the cube's open variables, with a cut for each island that a solution shows",
    };
    let sums = match method.sums {
        Sums::Auto => "",
        Sums::Plain => " Each sum is one plain row.",
        Sums::Sets => " Each sum is a choice among sets of digits.",
    };
    let step = method.refinement.map(|step| format!(" It has its speed-ups as far as “{}”.", step.name()));
    let options = contender.options().map(|options| format!(" HiGHS has the options {options}."));
    format!("{search} on {model}.{sums}{}{}", step.unwrap_or_default(), options.unwrap_or_default())
}

pub fn page(comparison: &Comparison, facts: &[Fact], per_puzzle: &[Value]) -> String {
    let section = |heading: &str, text: &str, (rows, left): (Vec<Vec<String>>, &[usize])| Section {
        heading: heading.into(),
        text: text.into(),
        chart: None,
        rows,
        left: left.into(),
    };
    let chart = |across: Axis, label, values: &dyn Fn(&Standing) -> Vec<f64>| {
        let curve = |standing: &Standing| {
            chart::cumulative(standing.contender.name(), values(standing), standing.decided.len())
        };
        Some(chart::draw(&across, &Axis::percent(label), comparison.standings.iter().map(curve).collect()))
    };
    let time = Axis::logarithmic("time for one puzzle", |seconds| duration(seconds).replace(".0 ", " "));
    let ratio = Axis::logarithmic("times as slow as the fastest contender", |ratio| thousands(ratio.round() as u64));
    let contenders = comparison
        .standings
        .iter()
        .map(|standing| vec![standing.contender.name(), described(&standing.contender, comparison.is_of_covers)]);
    let contenders = [vec!["name".into(), "what it is".into()]].into_iter().chain(contenders).collect();
    let [speed, work, hardest] = tables(comparison);
    let mut sections = vec![
        section(
            "The contenders",
            "Each solves every puzzle, and proves whether the solution is the only one.",
            (contenders, &[0, 1]),
        ),
        Section {
            chart: chart(time, "puzzles decided in that time", &|standing| {
                standing.decided.iter().flatten().copied().collect()
            }),
            ..section(
                "Time",
                "Each line shows how many of the puzzles a contender decides within a given time: further left is faster. An undecided puzzle never counts. Times include building the model and proving uniqueness.",
                speed,
            )
        },
        Section {
            chart: chart(ratio, "puzzles decided within that factor", &|standing| comparison.ratios(standing)),
            ..section(
                "Performance profile",
                "The profile of Dolan and Moré divides each time by the best time on that puzzle. A line's height at 1 is the share of puzzles on which that contender was fastest, and its last height is the share that it decided.",
                (Vec::new(), &[]),
            )
        },
        section("Work", "Counts over all puzzles, and the latest stage that each puzzle needed.", work),
        section("The hardest puzzles", "", hardest),
    ];
    if let Some(rows) = spread(comparison) {
        let text = format!(
            "A run is one pass over all puzzles. Each after the first has its variables shuffled, and another seed. \
             A contender wins only if its worst run beats every run of the others. {MEDIAN_RUN}"
        );
        sections.insert(1, section("The spread", &text, (rows, &[0])));
    }
    sections.extend((!per_puzzle.is_empty()).then(|| section("Each puzzle", "", (as_rows(per_puzzle), &[0, 1, 2, 4]))));
    html::report(
        if comparison.is_of_covers { "Exact-cover engines side by side" } else { "Sudoku engines side by side" },
        &summary(comparison).join(" "),
        facts,
        &sections,
    )
}
