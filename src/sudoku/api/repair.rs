//! The least change that mends a puzzle.

use std::time::Duration;

use crate::Error;
use crate::engines::Solver;
use crate::puzzle::grid::Placement;
use crate::puzzle::{Puzzle, VerdictKind};
use crate::setting::repair::{Findings, NoRepair, repair};

/// The fewest clues for an almost empty grid is an open-ended search.
pub(super) const USUAL_TIME: Duration = Duration::from_secs(20);

/// A digit in a cell, as a [`Repair`] names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Clue {
    /// From 1, as in `r3c4`. [`Grid::get`](crate::sudoku::Grid::get) counts from 0.
    pub row: usize,
    /// From 1.
    pub column: usize,
    /// From 1, or from 0 on a board whose digits start there.
    pub digit: u8,
}

/// What is wrong with a puzzle, and how to mend it. [`Solver::repair`] has an example.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Repair {
    /// On the puzzle as it was.
    pub verdict: VerdictKind,
    /// Clues to take from an unsolvable puzzle.
    pub remove: Vec<Clue>,
    /// Clues to add to a puzzle that has several solutions.
    pub add: Vec<Clue>,
    /// The puzzle after the change, if one was found.
    pub repaired: Option<Puzzle>,
    /// On that puzzle. After a removal it may have several solutions.
    pub repaired_verdict: Option<VerdictKind>,
    /// Whether it is proven that no fewer clues will do. When adding, that is for the solution which it singles out.
    pub optimal: bool,
    /// It takes at least so many clues.
    pub lower_bound: Option<usize>,
    /// Clues that have no solution together with `conflict_markings`.
    pub conflict: Vec<Clue>,
    /// Whether it is proven that the conflict needs each of them.
    pub conflict_irreducible: bool,
    /// As [`Puzzle::rules`] spells them.
    pub conflict_markings: Vec<String>,
    /// Rules to take away, in place of clues.
    pub remove_markings: Vec<String>,
    /// Rules to add along with the clues. Each gives an extra cell its value.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub add_markings: Vec<String>,
    /// Whether it is proven that no change of clues can help.
    pub hopeless: bool,
    /// Why there is no repair.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl Solver {
    /// Finds the fewest clues to remove from an unsolvable puzzle, or to add to an ambiguous one. Of the
    /// settings it takes the backend and the limits. The time limit is 20 s unless another is set.
    ///
    /// ```
    /// use bincube::sudoku::{Clue, Solver, VerdictKind};
    ///
    /// let repair = Solver::new().repair(&"1..1 ..2. .3.. ...4".parse()?)?;
    /// assert_eq!(repair.conflict, [1, 4].map(|column| Clue { row: 1, column, digit: 1 }));
    /// assert_eq!((repair.remove.len(), repair.optimal), (1, true));
    /// assert_eq!(repair.repaired_verdict, Some(VerdictKind::Unique));
    /// # Ok::<(), bincube::Error>(())
    /// ```
    pub fn repair(&self, puzzle: &Puzzle) -> Result<Repair, Error> {
        let deadline = self.deadline_or(USUAL_TIME);
        let Findings { verdict, conflict, change: outcome } = repair(puzzle, &self.method.backend, deadline)?;
        let clue = |&(cell, digit): &Placement| Clue {
            row: cell.row() + 1,
            column: cell.column() + 1,
            digit: puzzle.board().value(digit) as u8,
        };
        let clues =
            |placements: &[Placement]| placements.iter().filter(|(cell, _)| !cell.is_extra()).map(clue).collect();
        let line = |&place: &usize| puzzle.rules.marked[place].marking.to_string();
        let change = outcome.as_ref().ok();
        let added = change.map(|change| change.added_markings(puzzle)).unwrap_or_default();
        deadline.unless_cancelled(Repair {
            verdict: verdict.kind(),
            remove: clues(change.map_or(&[], |change| &change.remove)),
            add: clues(change.map_or(&[], |change| &change.add)),
            repaired: change.map(|change| change.apply(puzzle)),
            repaired_verdict: change.and_then(|change| change.verdict_after),
            optimal: change.is_some_and(|change| change.is_optimal()),
            lower_bound: change.map(|change| change.lower_bound),
            conflict: clues(&conflict.clues),
            conflict_irreducible: conflict.is_irreducible,
            conflict_markings: conflict.markings.iter().map(line).collect(),
            remove_markings: change.iter().flat_map(|change| &change.remove_marking).map(line).collect(),
            add_markings: added.iter().map(ToString::to_string).collect(),
            hopeless: matches!(outcome, Err(NoRepair::NoGrid)),
            reason: outcome.as_ref().err().map(|why| format!("{why}.")),
        })
    }
}
