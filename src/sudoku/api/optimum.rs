//! Objectives, and what comes of optimising one.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Serialize, Serializer};

use super::report_text::{NO_GRID, drawn, verdict_line};
use crate::draw::svg::{Figure, sheet};
use crate::engines::Optimum;
use crate::engines::attempt::Attempt;
use crate::puzzle::objective::Sense;
use crate::puzzle::{Grid, Puzzle};
use crate::text::words::{counted, duration};
use crate::work::random::Random;

impl Puzzle {
    /// A sum for an objective, which gives each of the cube's variables a weight from 0 to 9.
    /// A seed gives the same weights on every machine, whatever the clues.
    ///
    /// ```
    /// # let puzzle: bincube::sudoku::Puzzle = "................".parse()?;
    /// let weighted = puzzle.with_rule(&format!("maximise {}", puzzle.random_weights(1)))?;
    /// assert!(weighted.rules()[0].contains("*x_r4_c4_d"));
    /// # Ok::<(), bincube::Error>(())
    /// ```
    pub fn random_weights(&self, seed: u64) -> String {
        let board = self.board();
        let mut random = Random::new(seed, 0);
        let terms = board.placements().map(|(cell, digit)| {
            format!("{}*x_{}_d{}", random.below(10), cell.in_names(), board.value_in(cell, digit))
        });
        terms.collect::<Vec<_>>().join(" + ")
    }
}

#[derive(Serialize)]
struct Record<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<&'a str>,
    #[serde(flatten)]
    puzzle: &'a Puzzle,
    verdict: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    value: Option<i64>,
    bound: Option<i64>,
    lp_bound: Option<f64>,
    solutions: Vec<String>,
    /// For the solution, the values of the extra cells.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    extra: Vec<BTreeMap<String, i64>>,
    cross_checked: bool,
    engines: BTreeMap<&'static str, Witness>,
}

/// One engine's own result.
#[derive(Serialize)]
struct Witness {
    verdict: &'static str,
    value: Option<i64>,
    bound: Option<i64>,
    seconds: f64,
    nodes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

impl Witness {
    fn of(attempt: &Attempt, sense: Sense) -> Self {
        let verdict = match (&attempt.stopped, &attempt.best) {
            (Some(_), _) => "undecided",
            (None, Some(_)) => "optimal",
            (None, None) => "unsolvable",
        };
        Self {
            verdict,
            value: attempt.standing.cost.map(|cost| sense.sign() * cost),
            bound: attempt.standing.bound.map(|cost| sense.sign() * cost).filter(|_| verdict != "unsolvable"),
            seconds: attempt.seconds,
            nodes: attempt.nodes,
            reason: attempt.stopped.as_ref().map(ToString::to_string),
        }
    }
}

impl Optimum {
    /// A picture of the best grid, or of the clues if there is none.
    ///
    /// ```
    /// use bincube::sudoku::{Puzzle, Solver};
    ///
    /// let puzzle = "................".parse::<Puzzle>()?.with_rule("maximise r1c1 + r2c2 + r3c3 + r4c4")?;
    /// let optimum = Solver::new().optimise(&puzzle)?;
    /// assert_eq!((optimum.word(), optimum.value(), optimum.bound()), ("optimal", Some(14), Some(14)));
    /// assert!(optimum.to_svg().contains("optimal, value 14"));
    /// assert_eq!(serde_json::json!(optimum)["lp_bound"], 14.0);
    /// # Ok::<(), bincube::Error>(())
    /// ```
    pub fn to_svg(&self) -> String {
        sheet(&[self.figure(self.puzzle().variant_name())])
    }

    pub(crate) fn figure(&self, name: &str) -> Figure {
        let value = self.value().map(|value| format!(", value {value}")).unwrap_or_default();
        Figure::new(self.puzzle(), self.grid_shown(), &format!("{name}: {}{value}", self.word()))
    }

    /// Whether every engine that ran came to an end.
    #[cfg(feature = "cli")]
    pub(crate) fn is_finished(&self) -> bool {
        self.witnesses().all(|(_, witness)| witness.reason.is_none())
    }

    fn grid_shown(&self) -> &Grid {
        self.best().unwrap_or(self.puzzle().clues())
    }

    fn sense(&self) -> Sense {
        self.puzzle().objective().expect("only a puzzle with an objective is optimised").sense
    }

    fn witnesses(&self) -> impl Iterator<Item = (&'static str, Witness)> {
        let attempts = [("ilp", &self.ilp), ("dlx", &self.dlx)].into_iter();
        attempts.filter_map(|(name, attempt)| Some((name, Witness::of(attempt.as_ref()?, self.sense()))))
    }

    /// `source` says where the puzzle was read.
    pub(crate) fn record<'a>(&'a self, source: Option<&'a str>) -> impl Serialize {
        let extra = self.best().map(|grid| BTreeMap::from_iter(grid.extra()));
        Record {
            source,
            puzzle: self.puzzle(),
            verdict: self.word(),
            reason: self.reason(),
            value: self.value(),
            bound: self.bound(),
            lp_bound: self.lp_bound(),
            solutions: self.best().into_iter().map(|grid| self.puzzle().line(grid)).collect(),
            extra: extra.into_iter().filter(|values| !values.is_empty()).collect(),
            cross_checked: self.cross_checked(),
            engines: self.witnesses().collect(),
        }
    }

    /// The grid, then the verdict, the figures and each engine's work.
    pub(crate) fn text(&self, source: Option<&str>, colour: bool) -> String {
        let best = if self.sense() == Sense::Maximise { "greatest" } else { "least" };
        let parts: Vec<String> = match (self.is_decided(), self.value(), self.reason()) {
            (true, Some(value), reason) => [format!("the {best} value is {value}")].into_iter().chain(reason).collect(),
            (.., reason) => vec![reason.unwrap_or(NO_GRID.into())],
        };
        let mut text = drawn(self.puzzle(), source, &[self.grid_shown()], colour);
        text += &verdict_line(self.word(), &parts, self.cross_checked(), colour);
        text += &self.figures_line();
        for (name, Witness { verdict, seconds, nodes, .. }) in self.witnesses() {
            let work = counted(nodes, "node");
            text += &format!("  {}  {verdict} in {}: {work}\n", name.to_uppercase(), duration(seconds));
        }
        text
    }

    fn figures_line(&self) -> String {
        let gap = self.value().zip(self.bound()).map(|(value, bound)| value.abs_diff(bound));
        let figures = [
            self.value().map(|value| format!("value {value}")),
            self.bound().map(|bound| format!("bound {bound}")),
            gap.map(|gap| format!("gap {gap}")),
            self.lp_bound().map(|bound| format!("LP bound {}", (bound * 1e4).round() / 1e4 + 0.0)),
        ];
        let known: Vec<String> = figures.into_iter().flatten().collect();
        if known.is_empty() { String::new() } else { format!("Objective: {}.\n", known.join(", ")) }
    }
}

/// As `bincube optimise` prints it.
impl fmt::Display for Optimum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(None, false))
    }
}

/// With the fields of `bincube optimise --format json`.
impl Serialize for Optimum {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.record(None).serialize(serializer)
    }
}
