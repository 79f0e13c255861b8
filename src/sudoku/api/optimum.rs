//! Objectives, and what comes of optimising one.

use crate::puzzle::Puzzle;
use crate::work::random::Random;

impl Puzzle {
    /// A sum for an objective, which gives each of the cube's variables a weight from 0 to 9.
    /// A seed gives the same weights on every machine, whatever the clues.
    ///
    /// ```
    /// # let puzzle: bincube::sudoku::Puzzle = "................".parse()?;
    /// let weighted = puzzle.with_rule(&format!("maximise {}", puzzle.random_weights(1)))?;
    /// assert!(weighted.rules()[0].contains("*x_r4_c4_d"));
    /// # Ok::<(), bincube::Error>(())
    /// ```
    pub fn random_weights(&self, seed: u64) -> String {
        let board = self.board();
        let mut random = Random::new(seed, 0);
        let terms = board.placements().map(|(cell, digit)| {
            format!("{}*x_{}_d{}", random.below(10), cell.in_names(), board.value_in(cell, digit))
        });
        terms.collect::<Vec<_>>().join(" + ")
    }
}
