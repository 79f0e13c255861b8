//! How hard a puzzle is.

use std::time::Duration;

use super::Clue;
use crate::Error;
use crate::engines::Solver;
use crate::engines::cover::ItemOrder;
use crate::puzzle::{Puzzle, VerdictKind};
use crate::setting::rate::{self, Difficulty, Step, in_lines, rate};

pub(crate) const USUAL_TIME_FOR_RATING: Duration = Duration::from_secs(60);

/// A field is `None` if it needs a unique solution and there isn't one, or if time ran out. `docs/rating.md` has
/// more on each, and [`Solver::rate`] has an example.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Rating {
    /// On the puzzle.
    pub verdict: VerdictKind,
    /// `None` if there are over 100,000, or if counting them takes too long.
    pub solution_count: Option<u64>,
    /// For a person.
    pub difficulty: Option<Difficulty>,
    /// Of the hardest step, on Sudoku Explainer's scale.
    pub score: Option<f64>,
    /// The name of the hardest step.
    pub technique: Option<String>,
    /// How many digits are given.
    pub clues: usize,
    /// The mean number of candidates in an empty cell.
    pub ambiguity: f64,
    /// Of plain Algorithm X, up to its first solution.
    pub calls: Option<u64>,
    /// The nodes of its whole search.
    pub tree: Option<u64>,
    /// Whether the LP relaxation is a single point.
    pub lp_unique: Option<bool>,
    /// Cells, such as `r3c4`, of which any one could lose its clue.
    pub redundant: Option<Vec<String>>,
    /// Each step of a person's solution, in words. A run of singles counts as one.
    pub path: Option<Vec<String>>,
    /// Whether time was enough for every figure.
    pub complete: bool,
}

/// How a person finds the next digit. [`Solver::hint`] has an example.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Hint {
    /// In words. Each holds in every solution. There are none if the puzzle is full, or has no solution.
    pub steps: Vec<String>,
    /// What the last step writes on the board, if it gets so far.
    pub clue: Option<Clue>,
}

impl Solver {
    /// The easiest steps that lead to one more digit. The limits are those of [`rate`](Self::rate).
    ///
    /// ```
    /// use bincube::sudoku::{Clue, Solver};
    ///
    /// let hint = Solver::new().hint(&"123. .... .... ....".parse()?)?;
    /// assert_eq!((hint.steps.len(), hint.clue), (1, Some(Clue { row: 1, column: 4, digit: 4 })));
    /// # Ok::<(), bincube::Error>(())
    /// ```
    pub fn hint(&self, puzzle: &Puzzle) -> Result<Hint, Error> {
        let deadline = self.deadline_or(USUAL_TIME_FOR_RATING);
        let verdict = rate::verdict(puzzle, deadline);
        let steps = deadline.unless_cancelled(rate::hints(puzzle, &verdict, usize::MAX, deadline)?)?;
        if steps.is_empty() && (!verdict.is_decided() || deadline.has_passed()) {
            return Err(Error::Undecided { reason: "the time limit was reached before any step was found".into() });
        }
        let board = puzzle.board();
        let clue = steps.last().and_then(Step::placed).and_then(|(number, digit)| {
            let cell = board.drawn_cells().nth(number)?;
            Some(Clue { row: cell.row() + 1, column: cell.column() + 1, digit: board.value(digit) as u8 })
        });
        Ok(Hint { steps: steps.iter().map(Step::in_words).collect(), clue })
    }

    /// Rates a puzzle. Of the settings it takes only the limits. The time limit is 60 s unless another is set.
    ///
    /// ```
    /// use bincube::sudoku::{Difficulty, Solver};
    ///
    /// let rating = Solver::new().rate(&"124. 3.2. .3.. ...4".parse()?)?;
    /// assert_eq!((rating.difficulty, rating.clues), (Some(Difficulty::Easy), 7));
    /// # Ok::<(), bincube::Error>(())
    /// ```
    pub fn rate(&self, puzzle: &Puzzle) -> Result<Rating, Error> {
        self.rate_in_order(puzzle, &ItemOrder::default())
    }

    pub(crate) fn rate_in_order(&self, puzzle: &Puzzle, order: &ItemOrder) -> Result<Rating, Error> {
        let deadline = self.deadline_or(USUAL_TIME_FOR_RATING);
        let figures = rate(puzzle, order, deadline)?;
        deadline.unless_cancelled(Rating {
            verdict: figures.verdict.kind(),
            solution_count: figures.measure.tree.map(|_| figures.measure.solutions),
            difficulty: figures.difficulty(),
            score: figures.score(),
            technique: figures.hardest_step().map(|step| step.technique.into()),
            clues: puzzle.clues.filled().count(),
            ambiguity: (figures.ambiguity * 1e4).round() / 1e4,
            calls: figures.measure.calls,
            tree: figures.measure.tree,
            lp_unique: figures.lp_unique,
            redundant: figures.redundant.as_ref().map(|cells| cells.iter().map(ToString::to_string).collect()),
            path: figures.path.as_deref().map(in_lines),
            complete: figures.is_finished(puzzle),
        })
    }
}
