//! The clues and markings that a puzzle can do without.

use super::repair::{Clue, USUAL_TIME};
use crate::Error;
use crate::engines::Solver;
use crate::puzzle::{Puzzle, Verdict, VerdictKind};
use crate::setting::repair::{Piece, Trial, Trimming, trim};

/// Some of a puzzle's clues and markings, as a [`Redundancy`] names them.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Pieces {
    /// In reading order. In a Slitherlink they are its numbers.
    pub clues: Vec<Clue>,
    /// As [`Puzzle::rules`] spells them.
    pub markings: Vec<String>,
}

/// What can go from a puzzle, so that the rest has the same one solution. [`Solver::redundant`] has an example.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Redundancy {
    /// On the puzzle as it was. Unless it is unique, nothing can go.
    pub verdict: VerdictKind,
    /// Each can go by itself.
    pub redundant_clues: Vec<Clue>,
    /// Each can go by itself. They are spelled as [`Puzzle::rules`] spells them.
    pub redundant_markings: Vec<String>,
    /// These can all go at once.
    pub removable_together: Pieces,
    /// The puzzle without those, if it is unique.
    pub trimmed: Option<Puzzle>,
    /// It is not known whether one of these can go by itself.
    pub undecided: Pieces,
    /// It is not known whether one of these can go from the trimmed puzzle. No other can.
    pub undecided_together: Pieces,
    /// Whether its variant or its genre brings markings, such as a Kakuro's totals. Those are not tried.
    pub has_fixed_markings: bool,
    /// Whether nothing is undecided.
    pub complete: bool,
    /// Why something is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl Solver {
    /// Finds each clue and marking that can go by itself, and one set that can go together and leaves none that can.
    /// The rules of the variant or the genre stay, as do definitions, extra cells and an objective.
    ///
    /// Of the settings it takes the backend and the limits. The time limit is 20 s unless another is set.
    ///
    /// ```
    /// use bincube::sudoku::{Puzzle, Solver};
    ///
    /// let puzzle = "1... ..2. .3.. ...4".parse::<Puzzle>()?.with_rules("thermo r1c1 r1c2")?;
    /// let found = Solver::new().redundant(&puzzle)?;
    /// assert_eq!(found.redundant_markings, ["thermo r1c1 r1c2"]);
    /// assert!(found.complete && found.trimmed != Some(puzzle));
    /// # Ok::<(), bincube::Error>(())
    /// ```
    pub fn redundant(&self, puzzle: &Puzzle) -> Result<Redundancy, Error> {
        let deadline = self.deadline_or(USUAL_TIME);
        let Trimming { verdict, trials, trimmed } = trim(puzzle, &self.method.backend, deadline)?;
        let those = |test: fn(&Trial) -> bool| {
            let mut pieces = Pieces::default();
            for trial in trials.iter().filter(|trial| test(trial)) {
                match trial.piece {
                    Piece::Clue(cell, digit) | Piece::Number(cell, digit) => {
                        pieces.clues.push(Clue { row: cell.row() + 1, column: cell.column() + 1, digit })
                    }
                    Piece::Marking(line) => pieces.markings.push(line.to_string()),
                }
            }
            pieces
        };
        let mut causes = trials.iter().flat_map(|trial| [&trial.alone, &trial.together]);
        let reason = match &verdict {
            Verdict::Undecided { reason, .. } => Some(reason.clone()),
            _ => causes.find_map(|answer| answer.as_ref().err()).map(ToString::to_string),
        };
        let redundant = those(|trial| trial.alone == Ok(true));
        deadline.unless_cancelled(Redundancy {
            verdict: verdict.kind(),
            redundant_clues: redundant.clues,
            redundant_markings: redundant.markings,
            removable_together: those(|trial| trial.together == Ok(true)),
            trimmed,
            undecided: those(|trial| trial.alone.is_err()),
            undecided_together: those(|trial| trial.together.is_err()),
            has_fixed_markings: puzzle.rules.genre.is_some() || !puzzle.rules.variant_markings.is_empty(),
            complete: reason.is_none(),
            reason,
        })
    }
}
