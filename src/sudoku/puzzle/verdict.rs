//! What an engine concludes.

use super::grid::Grid;
use crate::deadline::Stopped;

/// How many solutions a puzzle has. Only `Undecided` is not proven.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Exactly one.
    Unique(Grid),
    /// At least these two.
    Multiple(Grid, Grid),
    /// None.
    Unsolvable,
    /// The search stopped before it could tell.
    Undecided {
        /// Why it stopped.
        reason: String,
        /// A solution, if one was found. There may be others.
        found: Option<Grid>,
    },
}

impl Verdict {
    /// From a search for up to two solutions, and the reason why it stopped early, if it did.
    pub(crate) fn from_search(solutions: Vec<Grid>, stopped: Option<Stopped>) -> Self {
        let mut solutions = solutions.into_iter();
        match (solutions.next(), solutions.next(), stopped) {
            (Some(first), Some(second), _) => Self::Multiple(first, second),
            (found, _, Some(stopped)) => Self::Undecided { reason: stopped.to_string(), found },
            (Some(only), None, None) => Self::Unique(only),
            (None, _, None) => Self::Unsolvable,
        }
    }

    /// `unique`, `multiple`, `unsolvable` or `undecided`.
    pub fn word(&self) -> &'static str {
        match self {
            Self::Unique(_) => "unique",
            Self::Multiple(..) => "multiple",
            Self::Unsolvable => "unsolvable",
            Self::Undecided { .. } => "undecided",
        }
    }

    pub(crate) fn solutions(&self) -> Vec<&Grid> {
        match self {
            Self::Unique(grid) => vec![grid],
            Self::Multiple(first, second) => vec![first, second],
            Self::Unsolvable => vec![],
            Self::Undecided { found, .. } => found.iter().collect(),
        }
    }

    pub(crate) fn is_decided(&self) -> bool {
        !matches!(self, Self::Undecided { .. })
    }

    /// Whether both can be true of one puzzle.
    pub(crate) fn is_compatible_with(&self, other: &Self) -> bool {
        let allows = |verdict: &Self, found: Vec<&Grid>| match verdict {
            Self::Unique(only) => found.into_iter().all(|grid| grid == only),
            Self::Unsolvable => found.is_empty(),
            Self::Multiple(..) | Self::Undecided { .. } => true,
        };
        let both_decided = self.is_decided() && other.is_decided();
        (!both_decided || self.word() == other.word())
            && allows(self, other.solutions())
            && allows(other, self.solutions())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sudoku::test_puzzles::classic;

    #[test]
    fn an_undecided_engine_disagrees_only_through_what_it_found() {
        let [a, b] = ["1234341221434321", "2134342112434312"].map(|line| classic(line).clues);
        let undecided = |found: Option<&Grid>| Verdict::Undecided { reason: String::new(), found: found.cloned() };
        let unique = Verdict::Unique(a.clone());
        for (left, right, compatible) in [
            (&unique, undecided(None), true),
            (&unique, undecided(Some(&a)), true),
            (&unique, undecided(Some(&b)), false),
            (&unique, Verdict::Unique(b.clone()), false),
            (&unique, Verdict::Multiple(a.clone(), b.clone()), false),
            (&unique, Verdict::Unsolvable, false),
            (&Verdict::Unsolvable, undecided(Some(&a)), false),
        ] {
            assert_eq!(left.is_compatible_with(&right), compatible, "{right:?}");
            assert_eq!(right.is_compatible_with(left), compatible, "{right:?}");
        }
    }
}
