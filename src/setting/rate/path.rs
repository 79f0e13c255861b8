//! A solving path: checked against the solution, and put into lines.

use super::sheet::Candidate;
use super::techniques::{Effect, Step};
use crate::engines::Disagreement;
use crate::puzzle::Grid;

impl Step {
    pub fn in_words(&self) -> String {
        line(self.technique, self.score, &self.words)
    }

    /// The cell's number and its digit, if it fills one.
    pub fn placed(&self) -> Option<Candidate> {
        if let Effect::Place(candidate) = self.effect { Some(candidate) } else { None }
    }

    pub(super) fn check(&self, solution: &Grid) -> Result<(), Disagreement> {
        let is_right = match &self.effect {
            Effect::Place((cell, digit)) => solution.digits()[*cell] == *digit,
            Effect::Remove(candidates) => candidates.iter().all(|&(cell, digit)| solution.digits()[cell] != digit),
        };
        if is_right { Ok(()) } else { Err(Disagreement(format!("the solution contradicts a {}", self.in_words()))) }
    }
}

fn line(technique: &str, score: u16, words: &str) -> String {
    format!("{technique} ({:.1}): {words}", f64::from(score) / 10.0)
}

/// A line for each step, and one for each run of singles.
pub(crate) fn in_lines(path: &[Step]) -> Vec<String> {
    let runs = path.chunk_by(|step, next| step.in_brief.is_some() && next.in_brief.is_some());
    let in_one_line = |run: &[Step]| match run {
        [step] => step.in_words(),
        singles => {
            let placed: Vec<&str> = singles.iter().filter_map(|step| step.in_brief.as_deref()).collect();
            let score = singles.iter().map(|step| step.score).max().unwrap_or(0);
            line("singles", score, &format!("one follows from another, so {}.", placed.join(", ")))
        }
    };
    runs.map(in_one_line).collect()
}
