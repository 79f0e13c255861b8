//! Makes puzzles: fill a grid at random, then take clues away while the puzzle stays as asked.

pub(crate) mod hardest;
mod series;
mod symmetry;

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use web_time::Instant;

pub(crate) use series::Series;
pub use symmetry::Symmetry;

use super::rate::{Difficulty, grade};
use crate::deadline::Deadline;
use crate::random::Random;
use crate::sudoku::dig::digger::{Digger, Rival};
use crate::sudoku::dig::fill;
use crate::sudoku::dig::geometry::{Geometry, Mask};
use crate::sudoku::engines::{Disagreement, quick, verify};
use crate::sudoku::puzzle::Puzzle;
use crate::sudoku::puzzle::grid::{EMPTY, Grid};
use crate::sudoku::puzzle::rule::{HasMarkings, Rules};
use crate::sudoku::puzzle::symbols::Symbols;

/// Nodes after which a clue is kept without knowing whether it is needed, where that is allowed.
const PATIENCE: u64 = 300;
/// Attempts at the share of empty cells that makes a real puzzle, before less will do.
const ATTEMPTS_AT_SPARSENESS: u64 = 30;
/// Failures to fill a grid before the engines are asked whether there is one, and their least time for that.
const ATTEMPTS_BEFORE_DOUBT: u64 = 16;
const LEAST_DOUBT: Duration = Duration::from_millis(500);

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("no grid meets these rules, so there is no puzzle")]
    NoGrid,
    #[error("no such puzzle turned up within the time limit; there may be none for this grid")]
    NoPuzzleInTime,
    #[error("no new puzzle turned up within the time limit; there may be none for this grid")]
    NoNewPuzzleInTime,
    #[error("a puzzle could not be verified within the time limit")]
    Unverified,
    #[error("it was cancelled")]
    Cancelled,
    /// A check found fault with this puzzle, which is a bug.
    #[error("{0}")]
    Wrong(Disagreement, Box<Puzzle>),
}

impl Failure {
    fn wrong(puzzle: &Puzzle, fault: impl ToString) -> Self {
        Self::Wrong(Disagreement(fault.to_string()), Box::new(puzzle.clone()))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Request {
    /// `None` for any.
    pub difficulty: Option<Difficulty>,
    pub symmetry: Symmetry,
    /// No clue can be taken away.
    pub is_minimal: bool,
    pub is_solved: bool,
}

pub(crate) struct Maker {
    request: Request,
    blank: Puzzle,
    geometry: Geometry,
    boxes: Option<[usize; 2]>,
    orbits: Vec<[usize; 2]>,
    /// Whether any grid meets the rules, once that is known.
    has_grid: OnceLock<bool>,
}

pub(crate) struct Made {
    pub puzzle: Puzzle,
    pub solution: Grid,
}

impl Maker {
    pub fn new(rules: Arc<Rules>, symbols: Symbols, request: Request) -> Result<Self, HasMarkings> {
        let (geometry, size) = (Geometry::new(&rules)?, rules.size);
        Ok(Self {
            orbits: request.symmetry.orbits(size),
            boxes: fill::plain_boxes(&rules),
            has_grid: OnceLock::new(),
            request,
            geometry,
            blank: Puzzle { clues: Grid::empty(size), rules, symbols, is_drawn_in_numbers: false },
        })
    }

    /// The solution has passed the rule checker.
    pub fn generate(&self, random: &mut Random, deadline: Deadline) -> Result<Made, Failure> {
        let made = if self.geometry.size <= 32 {
            self.search::<u32>(random, deadline)
        } else {
            self.search::<u128>(random, deadline)
        }?;
        match verify::check_solution(&made.puzzle, &made.solution) {
            Ok(()) => Ok(made),
            Err(fault) => Err(Failure::wrong(&made.puzzle, Disagreement::rejected("the generator", fault))),
        }
    }

    fn search<M: Mask>(&self, random: &mut Random, deadline: Deadline) -> Result<Made, Failure> {
        let start = Instant::now();
        for attempt in (0..).take_while(|_| !deadline.has_passed()) {
            let solution = match self.boxes {
                Some(boxes) => Some(fill::by_matchings::<M>(boxes, random)),
                None => fill::by_search::<M>(&self.geometry, random, attempt, deadline),
            };
            if let Some(solution) = solution {
                self.has_grid.get_or_init(|| true);
                // A deadline that cut any step short would make the result depend on the clock.
                if let Some(puzzle) =
                    self.dig::<M>(&solution, random, attempt, deadline).filter(|_| !deadline.has_passed())
                {
                    return Ok(Made { puzzle, solution });
                }
            } else if attempt >= ATTEMPTS_BEFORE_DOUBT && attempt.is_power_of_two() {
                self.check_for_a_grid(deadline.capped(start.elapsed().max(LEAST_DOUBT)))?;
            }
        }
        Err(Failure::NoPuzzleInTime)
    }

    /// The engines can prove that there is no grid, which the attempts to fill one never would.
    fn check_for_a_grid(&self, deadline: Deadline) -> Result<(), Failure> {
        if self.has_grid.get().is_none()
            && let Ok(has_grid) = quick::is_solvable(&self.blank, &self.blank.clues, deadline)
        {
            self.has_grid.get_or_init(|| has_grid);
        }
        if self.has_grid.get() == Some(&false) { Err(Failure::NoGrid) } else { Ok(()) }
    }

    /// `None` if what is left of this solution is not as asked.
    fn dig<M: Mask>(&self, solution: &Grid, random: &mut Random, attempt: u64, deadline: Deadline) -> Option<Puzzle> {
        if self.request.is_solved {
            return Some(self.blank.with_clues(solution.clone()));
        }
        let (mut digger, mut orbits) = (Digger::<M>::new(&self.geometry, solution), self.orbits.clone());
        random.shuffle(&mut orbits);
        self.take_clues(&mut digger, &orbits, deadline);
        let puzzle = self.blank.with_clues(digger.clues());
        let is_good = puzzle.clues != *solution
            && self.is_graded_right(&puzzle, attempt, deadline)
            && (!self.request.is_minimal || self.is_minimal(&mut digger, &puzzle.clues, deadline));
        is_good.then_some(puzzle)
    }

    fn take_clues<M: Mask>(&self, digger: &mut Digger<M>, orbits: &[[usize; 2]], deadline: Deadline) {
        let (size, is_minimal) = (self.geometry.size, self.request.is_minimal);
        match self.request.difficulty {
            Some(Difficulty::Easy) => {
                let wanted_open = if is_minimal || size <= 9 { size * size } else { self.least_open_cells() };
                digger.dig_for_singles(orbits, wanted_open, deadline);
            }
            None | Some(Difficulty::Extreme) => {
                let patience = if is_minimal { u64::MAX } else { PATIENCE };
                digger.dig(orbits, deadline, |digger, orbit| digger.rival(orbit, patience, deadline) == Rival::None)
            }
            Some(most) => digger.dig(orbits, deadline, |digger, orbit| {
                digger.is_plainly_forced(orbit)
                    || digger.rival(orbit, PATIENCE / 10, deadline) != Rival::Found
                        && grade(&self.blank.with_clues(digger.clues()), &self.geometry, most, deadline).is_some()
            }),
        }
    }

    fn is_graded_right(&self, puzzle: &Puzzle, attempt: u64, deadline: Deadline) -> bool {
        match self.request.difficulty {
            None => true,
            Some(Difficulty::Easy) => self.keeps_contest_rules(&puzzle.clues, attempt),
            Some(Difficulty::Extreme) => grade(puzzle, &self.geometry, Difficulty::Expert, deadline).is_none(),
            Some(asked) => grade(puzzle, &self.geometry, asked, deadline) == Some(asked),
        }
    }

    fn is_minimal<M: Mask>(&self, digger: &mut Digger<M>, clues: &Grid, deadline: Deadline) -> bool {
        // Digging for uniqueness alone, cell by cell, leaves no spare clue.
        matches!(self.request.difficulty, None | Some(Difficulty::Extreme)) && self.request.symmetry == Symmetry::None
            || clues.filled().all(|(cell, _)| digger.is_needed(cell.index(clues.size()), deadline) == Some(true))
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
