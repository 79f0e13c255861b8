//! What an editor does for a book: grades its puzzles, and looks for repeats.

use std::collections::HashMap;

use crate::draw::book::{Book, Entry};
use crate::puzzle::canonical::canonical;
use crate::puzzle::{Puzzle, Verdict, VerdictKind};
use crate::setting::rate;
use crate::work::deadline::Deadline;

pub(crate) const MOST_PUZZLES: usize = 10_000;
pub(crate) const UNGRADED: &str = "ungraded";

/// A puzzle that doesn't have exactly one solution says so in place of its grade, and has no answer.
pub(crate) fn entry(puzzle: Puzzle, deadline: Deadline) -> (Entry, VerdictKind) {
    let verdict = rate::verdict(&puzzle, deadline);
    let (grade, solution) = match &verdict {
        Verdict::Unique(grid) => {
            (rate::difficulty(&puzzle, deadline).map_or(UNGRADED, rate::Difficulty::name), Some(grid.clone()))
        }
        Verdict::Multiple(..) => ("several solutions", None),
        Verdict::Unsolvable => ("no solution", None),
        Verdict::Undecided { .. } => ("undecided", None),
    };
    (Entry { puzzle, grade: grade.into(), solution }, verdict.kind())
}

/// A warning for each puzzle that repeats an earlier one.
pub(crate) fn repeats(book: &Book) -> Vec<String> {
    let mut by_solution = HashMap::new();
    let mut by_form = HashMap::new();
    let entries = book.sections.iter().flat_map(|section| &section.entries).zip(1..);
    let warning = |(entry, number): (&Entry, usize)| {
        let is_earlier = |other: &usize| *other < number;
        let twin = canonical(&entry.puzzle).ok().map(|form| *by_form.entry(form).or_insert(number)).filter(is_earlier);
        let cousin = entry.solution.clone().map(|grid| *by_solution.entry(grid).or_insert(number)).filter(is_earlier);
        let same_solution = cousin.map(|other| format!("No. {other} and No. {number} have the same solution"));
        same_solution.or(twin.map(|other| format!("No. {other} and No. {number} are the same puzzle in disguise")))
    };
    entries.filter_map(warning).collect()
}
