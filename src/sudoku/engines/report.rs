//! What the engines made of one puzzle.

use super::cross_check::{Disagreement, reconcile_verdicts};
use super::{cover, ilp, verify};
use crate::sudoku::puzzle::{Grid, Puzzle, Verdict};

/// What came of one puzzle.
#[derive(Clone, Debug)]
pub struct Report {
    pub(crate) ilp: Option<ilp::Run>,
    pub(crate) dlx: Option<cover::Run>,
    verdict: Result<Verdict, Disagreement>,
}

impl Report {
    pub(super) fn new(puzzle: &Puzzle, ilp: Option<ilp::Run>, dlx: Option<cover::Run>) -> Self {
        Self { verdict: reconcile_verdicts(puzzle, &answers(&ilp, &dlx)), ilp, dlx }
    }

    /// The verdict, with every grid in it checked against the rules.
    pub fn verdict(&self) -> Result<&Verdict, &Disagreement> {
        self.verdict.as_ref()
    }

    /// Whether both engines reached this verdict.
    pub fn cross_checked(&self) -> bool {
        self.verdict.is_ok() && self.ilp.is_some() && self.dlx.is_some() && self.is_finished()
    }

    /// Whether every engine that ran came to an end.
    pub(crate) fn is_finished(&self) -> bool {
        self.answers().iter().all(|(_, verdict)| verdict.is_decided())
    }

    pub(crate) fn answers(&self) -> Vec<(&'static str, &Verdict)> {
        answers(&self.ilp, &self.dlx)
    }

    pub(crate) fn word(&self) -> &'static str {
        self.verdict().map_or("disagreement", Verdict::word)
    }

    pub(crate) fn solutions(&self) -> Vec<&Grid> {
        self.verdict().map(Verdict::solutions).unwrap_or_default()
    }

    /// Why the verdict is what it is, or why it is not cross-checked, where there is a why.
    pub(crate) fn reason(&self, puzzle: &Puzzle) -> Option<String> {
        match self.verdict() {
            Err(disagreement) => Some(disagreement.to_string()),
            Ok(Verdict::Undecided { reason, found: Some(_) }) => {
                Some(format!("a solution was found, but before it was proven unique {reason}"))
            }
            Ok(Verdict::Undecided { reason, .. }) => Some(reason.clone()),
            Ok(verdict) => {
                let obstacle = (*verdict == Verdict::Unsolvable).then(|| verify::plain_obstacle(puzzle)).flatten();
                let unchecked = self.answers().into_iter().find_map(|(name, answer)| match answer {
                    Verdict::Undecided { reason, .. } => {
                        let other = if name == "ILP" { "DLX" } else { "ILP" };
                        Some(format!("from {other} alone and not cross-checked, since {name} is undecided: {reason}"))
                    }
                    _ => None,
                });
                obstacle.into_iter().chain(unchecked).reduce(|first, second| format!("{first}; {second}"))
            }
        }
    }
}

/// DLX comes first: which two of many solutions it finds depends on no solver's version.
fn answers<'a>(ilp: &'a Option<ilp::Run>, dlx: &'a Option<cover::Run>) -> Vec<(&'static str, &'a Verdict)> {
    let dlx = dlx.iter().map(|run| ("DLX", &run.verdict));
    dlx.chain(ilp.iter().map(|run| ("ILP", &run.verdict))).collect()
}
