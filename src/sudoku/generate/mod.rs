//! Makes puzzles: fill a grid at random, then take clues away while the puzzle stays as asked.

pub(crate) mod hardest;
mod symmetry;

use std::sync::Arc;

pub(crate) use symmetry::Symmetry;

use super::rate::{Difficulty, grade};
use crate::deadline::Deadline;
use crate::random::Random;
use crate::sudoku::dig::digger::{Digger, Rival};
use crate::sudoku::dig::fill;
use crate::sudoku::dig::geometry::{Geometry, Mask};
use crate::sudoku::puzzle::Puzzle;
use crate::sudoku::puzzle::grid::{EMPTY, Grid};
use crate::sudoku::puzzle::rule::Rules;
use crate::sudoku::puzzle::symbols::Symbols;

/// Nodes after which a clue is kept without knowing whether it is needed, where that is allowed.
const PATIENCE: u64 = 300;
/// Attempts at the share of empty cells that makes a real puzzle, before less will do.
const ATTEMPTS_AT_SPARSENESS: u64 = 30;

pub(crate) struct Request {
    /// `None` for any.
    pub difficulty: Option<Difficulty>,
    pub symmetry: Symmetry,
    /// No clue can be taken away.
    pub is_minimal: bool,
    pub is_solved: bool,
}

pub(crate) struct Generator {
    request: Request,
    blank: Puzzle,
    geometry: Geometry,
    boxes: Option<[usize; 2]>,
    orbits: Vec<[usize; 2]>,
}

pub(crate) struct Generated {
    pub puzzle: Puzzle,
    pub solution: Grid,
}

impl Generator {
    pub fn new(rules: Arc<Rules>, symbols: Symbols, request: Request) -> Self {
        let (geometry, size) = (Geometry::new(&rules), rules.size);
        Self {
            orbits: request.symmetry.orbits(size),
            boxes: fill::plain_boxes(&rules),
            request,
            geometry,
            blank: Puzzle { clues: Grid::empty(size), rules, symbols },
        }
    }

    /// `None` if time runs out first.
    pub fn generate(&self, random: &mut Random, deadline: Deadline) -> Option<Generated> {
        let attempt = if self.geometry.size <= 32 { Self::attempt::<u32> } else { Self::attempt::<u128> };
        (0..).take_while(|_| !deadline.has_passed()).find_map(|number| attempt(self, random, number, deadline))
    }

    fn attempt<M: Mask>(&self, random: &mut Random, number: u64, deadline: Deadline) -> Option<Generated> {
        let Request { difficulty, is_minimal, is_solved, .. } = self.request;
        let solution = match self.boxes {
            Some(boxes) => fill::by_matchings::<M>(boxes, random),
            None => fill::by_search::<M>(&self.geometry, random, number, deadline)?,
        };
        let mut digger = Digger::<M>::new(&self.geometry, &solution);
        let mut orbits = self.orbits.clone();
        random.shuffle(&mut orbits);
        let puzzle_of = |digger: &Digger<M>| self.blank.with_clues(digger.clues());
        let patience = if is_minimal { u64::MAX } else { PATIENCE };
        match difficulty {
            _ if is_solved => {}
            Some(Difficulty::Easy) => {
                let is_thorough = is_minimal || self.geometry.size <= 9;
                digger.dig_for_singles(
                    &orbits,
                    if is_thorough { solution.digits().len() } else { self.least_open_cells() },
                    deadline,
                );
            }
            None | Some(Difficulty::Extreme) => {
                digger.dig(&orbits, deadline, |digger, orbit| digger.rival(orbit, patience, deadline) == Rival::None)
            }
            Some(most) => digger.dig(&orbits, deadline, |digger, orbit| {
                digger.is_plainly_forced(orbit)
                    || digger.rival(orbit, PATIENCE / 10, deadline) != Rival::Found
                        && grade(&puzzle_of(digger), &self.geometry, most, deadline).is_some()
            }),
        }
        let puzzle = puzzle_of(&digger);

        let is_graded_right = || match difficulty {
            None => true,
            Some(Difficulty::Easy) => self.keeps_contest_rules(&puzzle.clues, number),
            Some(Difficulty::Extreme) => grade(&puzzle, &self.geometry, Difficulty::Expert, deadline).is_none(),
            Some(asked) => grade(&puzzle, &self.geometry, asked, deadline) == Some(asked),
        };
        // Digging for uniqueness alone, cell by cell, leaves no spare clue.
        let is_minimal_already =
            matches!(difficulty, None | Some(Difficulty::Extreme)) && self.request.symmetry == Symmetry::None;
        let mut has_no_spare_clue = || {
            puzzle
                .clues
                .filled()
                .all(|(cell, _)| digger.is_needed(cell.index(self.geometry.size), deadline) == Some(true))
        };
        let is_good = is_solved
            || puzzle.clues != solution
                && is_graded_right()
                && (!is_minimal || is_minimal_already || has_no_spare_clue());
        // A deadline that cut any step short would make the result depend on the clock.
        (is_good && !deadline.has_passed()).then_some(Generated { puzzle, solution })
    }

    /// What makes a real puzzle, and not a full grid with a few holes.
    fn least_open_cells(&self) -> usize {
        let percent = match self.geometry.size {
            ..=9 => 60,
            10..=16 => 55,
            17..=25 => 45,
            _ => 25,
        };
        (percent * self.geometry.size * self.geometry.size).div_ceil(100)
    }

    fn keeps_contest_rules(&self, clues: &Grid, attempt: u64) -> bool {
        let digits = clues.digits();
        let is_sparse = digits.iter().filter(|&&digit| digit == EMPTY).count() >= self.least_open_cells();
        (is_sparse || attempt >= ATTEMPTS_AT_SPARSENESS)
            && self.geometry.regions.iter().all(|cells| cells.iter().any(|&cell| digits[cell] == EMPTY))
    }
}
