//! A marked answer, in words.

use std::fmt;

use super::homework::Assessment;
use crate::engines::Optimum;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::Placement;
use crate::text::words::counted;

/// A gradebook names so many faults, and hints at the others.
const MOST_NAMED: usize = 8;

/// What an answer comes to. [`Marker`](crate::sudoku::Marker) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Outcome {
    /// Complete, and every constraint holds.
    Right,
    /// It breaks a rule, or can't be completed.
    Wrong,
    /// Half filled, with no fault found.
    Incomplete,
    /// The answer, or its puzzle, could not be read.
    Unreadable,
    /// Nothing was handed in.
    Missing,
    /// Every constraint holds, but the puzzle has an objective, and the grid is not optimal or not proven to be.
    Feasible,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    Passed,
    Failed,
    Undecided,
    /// The fault is the teacher's.
    BadPuzzle,
}

/// A marked answer. It displays as `bincube check` prints it. [`Marker`](crate::sudoku::Marker) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// In a word.
    pub result: Outcome,
    /// Each broken constraint or wrong cell, starting with its name.
    pub faults: Vec<String>,
    /// How the answer was read.
    pub note: Option<String>,
    /// For a complete grid that breaks no rule, if the puzzle has an objective.
    pub score: Option<Score>,
    pub(crate) standing: Standing,
    heading: String,
}

/// How a grid does under the puzzle's objective.
///
/// ```
/// use bincube::sudoku::{Marker, Puzzle};
///
/// let puzzle = "................".parse::<Puzzle>()?.with_rule("maximise r1c1")?;
/// let score = Marker::new().solution(&puzzle, "1243 3421 4312 2134")?.score.unwrap();
/// assert_eq!((score.value, score.optimal, score.gap), (1, Some(false), Some(3)));
/// # Ok::<(), bincube::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Score {
    /// The grid's own.
    pub value: i64,
    /// `None` if neither could be proven in time.
    pub optimal: Option<bool>,
    /// No grid has a better value. It is the optimum, unless time ran out.
    pub bound: Option<i64>,
    /// From the value to the bound.
    pub gap: Option<u64>,
}

impl Grade {
    /// It fails, unless [`with`](Self::with) says otherwise.
    pub(crate) fn new(result: Outcome, heading: impl ToString) -> Self {
        Self {
            result,
            standing: Standing::Failed,
            heading: heading.to_string(),
            faults: Vec::new(),
            note: None,
            score: None,
        }
    }

    pub(crate) fn with(self, standing: Standing) -> Self {
        Self { standing, ..self }
    }

    pub(crate) fn of(puzzle: &Puzzle, assessment: Assessment, must_be_complete: bool) -> Self {
        let wrong = |heading: &str, faults| Self { faults, ..Self::new(Outcome::Wrong, heading) };
        let entries = |entries: Vec<Placement>| {
            entries.iter().map(|&(cell, digit)| format!("{cell} = {}", puzzle.spell_in(cell, digit))).collect()
        };
        let filled = |count: usize| counted(count as u64, "cell");
        match assessment {
            Assessment::Correct(_) => {
                Self::new(Outcome::Right, "Correct: every constraint holds").with(Standing::Passed)
            }
            Assessment::RightSoFar(count) if must_be_complete => {
                Self::new(Outcome::Incomplete, format!("Incomplete: {} filled in, and none wrong", filled(count)))
            }
            Assessment::RightSoFar(count) => {
                let heading =
                    format!("Right so far: with {} filled in, the grid can still be completed", filled(count));
                Self::new(Outcome::Incomplete, heading).with(Standing::Passed)
            }
            Assessment::Violations(lines) => wrong(&counted(lines.len() as u64, "violation"), lines),
            Assessment::WrongEntries(cells) => wrong(&counted(cells.len() as u64, "wrong cell"), entries(cells)),
            Assessment::ClashingEntries(cells) => {
                wrong("Each of these fits some solution, but no solution has them all", entries(cells))
            }
            Assessment::PuzzleUnsolvable => {
                wrong("The puzzle itself has no solution; `bincube repair` shows why", Vec::new())
            }
            Assessment::SaidInfeasible => {
                let heading = "The solver itself reported that the model is infeasible, so there is no answer to mark";
                wrong(heading, Vec::new())
            }
            Assessment::Undecided(reason) => {
                Self::new(Outcome::Incomplete, format!("Undecided: {reason}")).with(Standing::Undecided)
            }
        }
    }

    /// For a grid of this value that keeps every rule. `sign` turns a value into a cost.
    pub(crate) fn of_value(value: i64, sign: i64, optimum: &Optimum) -> Self {
        let bound = optimum.bound();
        let gap = bound.map(|bound| bound.abs_diff(value));
        let better = optimum.value().filter(|best| sign * best < sign * value);
        let feasible = |rest: String| Self::new(Outcome::Feasible, format!("every constraint holds, {rest}"));
        let at_most = gap.map(|gap| format!("; the gap is at most {gap}")).unwrap_or_default();
        let (word, optimal, grade) = match (better, gap) {
            (_, Some(0)) => {
                let heading = format!("every constraint holds, and its value of {value} is optimal");
                ("Correct", Some(true), Self::new(Outcome::Right, heading).with(Standing::Passed))
            }
            (Some(best), Some(gap)) if optimum.is_decided() => {
                let rest = format!("but its value is {value} and the optimum is {best}; the gap is {gap}");
                ("Not optimal", Some(false), feasible(rest))
            }
            (Some(best), _) => {
                let rest = format!("but its value is {value} and another grid has {best}{at_most}");
                ("Not optimal", Some(false), feasible(rest))
            }
            (None, _) => {
                let rest = format!("but its value of {value} was not proven optimal within the limits{at_most}");
                ("Undecided", None, feasible(rest).with(Standing::Undecided))
            }
        };
        let score = Some(Score { value, optimal, bound, gap });
        Self { heading: format!("{word}: {}", grade.heading), score, ..grade }
    }

    /// Whether it is right, or right so far where that is enough.
    pub fn passed(&self) -> bool {
        self.standing == Standing::Passed
    }

    /// One line, for a gradebook.
    pub fn detail(&self) -> String {
        if self.faults.is_empty() {
            return self.heading.clone();
        }
        let mut names: Vec<&str> =
            self.faults.iter().take(MOST_NAMED).map(|fault| fault.split(':').next().unwrap_or_default()).collect();
        if self.faults.len() > MOST_NAMED {
            names.push("…");
        }
        format!("{}: {}", self.heading, names.join("; "))
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let end = if self.faults.is_empty() { '.' } else { ':' };
        writeln!(f, "{}{end}", self.heading)?;
        self.faults.iter().try_for_each(|fault| writeln!(f, "  {fault}"))
    }
}
