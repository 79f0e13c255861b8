//! Trial and error on a network, within a number of trials, so that the result doesn't depend on the clock.

use super::{Marks, Network, Strength};
use crate::puzzle::digits::Digits;

pub(crate) enum Found {
    /// One digit in each cell.
    Solution(Marks),
    None,
    /// The trials ran out.
    Unknown,
}

pub(crate) struct Search<'a> {
    network: &'a Network,
    pub trials_left: usize,
    /// For each cell, the digits to try first.
    pub preferred: Vec<Digits>,
    /// For each cell, one more than the trials that have failed there at once. Such cells are tried early.
    troubles: Vec<usize>,
}

impl<'a> Search<'a> {
    pub fn new(network: &'a Network, preferred: Vec<Digits>, trials: usize) -> Self {
        Self { network, trials_left: trials, troubles: vec![1; preferred.len()], preferred }
    }

    /// A solution in which the cell holds one of these digits.
    pub fn with(&mut self, marks: &Marks, cell: usize, digits: Digits) -> Found {
        if self.trials_left == 0 {
            return Found::Unknown;
        }
        self.trials_left -= 1;
        let mut trial = marks.clone();
        trial.keep(cell, digits);
        if self.network.settle(&mut trial, Strength::Full).is_err() {
            self.troubles[cell] += 1;
            return Found::None;
        }
        let choices = |cell: usize| (trial.possible()[cell].len() << 16) / self.troubles[cell];
        let Some(next) = trial.open_cells().min_by_key(|&cell| choices(cell)) else { return Found::Solution(trial) };
        let candidates = trial.possible()[next];
        let liked = candidates.and(self.preferred[next]);
        let first = Digits::of(if liked.is_empty() { candidates } else { liked }.lowest());
        match self.with(&trial, next, first) {
            Found::None => self.with(&trial, next, candidates.without(first)),
            found => found,
        }
    }

    /// Where each cell prefers its digit in a known solution: a solution that differs from that in one of these cells.
    pub fn rival(&mut self, marks: &Marks, cells: impl IntoIterator<Item = usize>) -> Found {
        let mut marks = marks.clone();
        for cell in cells {
            let known = self.preferred[cell];
            let others = marks.possible()[cell].without(known);
            if !others.is_empty() {
                match self.with(&marks, cell, others) {
                    Found::None => marks.keep(cell, known),
                    found => return found,
                }
                self.network.settle(&mut marks, Strength::Full).expect("the known solution is left");
            }
        }
        Found::None
    }
}
