//! Rows that are too many to write down. A function stands for them, and names those that a solution breaks.

use super::program::Program;
use super::row::Row;
use super::work::{Outcome, Work};

/// For a binary program. It returns no row exactly where the solution keeps all of them.
pub(crate) type Violated<'a> = &'a mut dyn FnMut(&[i32]) -> Vec<Row>;

/// For a program that has all of its rows.
pub(crate) fn no_rows(_: &[i32]) -> Vec<Row> {
    Vec::new()
}

/// Lazy rows for a search that can't take a row while it runs.
pub(crate) struct Rounds<'a> {
    violated: Violated<'a>,
    /// They hold in every solution, so they serve each later search too.
    added: Vec<Row>,
}

impl<'a> Rounds<'a> {
    pub fn new(violated: Violated<'a>) -> Self {
        Self { violated, added: Vec::new() }
    }

    /// Searches, adds the rows that the solutions break, and searches again, until they break none.
    pub fn run(&mut self, program: &Program, mut search: impl FnMut(&Program) -> Outcome) -> Outcome {
        let mut work = Work::default();
        loop {
            let mut outcome = if self.added.is_empty() {
                search(program)
            } else {
                search(&Program { rows: [&program.rows[..], &self.added].concat(), ..program.clone() })
            };
            work += outcome.work;
            let known = self.added.len();
            outcome.solutions.retain(|solution| {
                let broken = (self.violated)(solution);
                let is_kept = broken.is_empty();
                self.added.extend(broken);
                is_kept
            });
            if self.added.len() == known || outcome.stopped.is_some() {
                return Outcome { work, ..outcome };
            }
        }
    }
}
