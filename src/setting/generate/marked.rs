//! Puzzles with markings. The engines are only ever asked yes or no, so a seed doesn't depend on how they search.

use super::{Maker, layout};
use crate::engines::quick::verdict_with;
use crate::puzzle::grid::{Cell, Digit, EMPTY, Grid, digits};
use crate::puzzle::marking::{Kind, Marking};
use crate::puzzle::{Puzzle, Verdict};
use crate::setting::rate::{ByHand, Difficulty, grade, is_clue_needed};
use crate::work::deadline::Deadline;
use crate::work::random::Random;

/// Gives these cells random digits, such that the clues have a solution. `None` if they had none, or time ran out.
pub(super) fn deal(
    blank: &Puzzle,
    clues: &mut Grid,
    cells: &[Cell],
    random: &mut Random,
    deadline: Deadline,
) -> Option<()> {
    let mut witness: Option<Grid> = None;
    for &cell in cells {
        let mut offers: Vec<Digit> = digits(clues.size()).collect();
        random.shuffle(&mut offers);
        offers.into_iter().take_while(|_| !deadline.has_passed()).find(|&digit| {
            clues[cell] = digit;
            if witness.as_ref().is_some_and(|solution| solution[cell] == digit) {
                return true;
            }
            let found = verdict_with(blank, clues, deadline).solutions().first().copied().cloned();
            found.map(|solution| witness = Some(solution)).is_some()
        })?;
    }
    Some(())
}

impl Maker {
    /// Whether it has one solution, and needs nothing harder than was asked for.
    pub(super) fn is_within_reach(&self, puzzle: &Puzzle, deadline: Deadline) -> bool {
        match self.request.difficulty {
            None | Some(Difficulty::Extreme) => {
                matches!(verdict_with(puzzle, &puzzle.clues, deadline), Verdict::Unique(_))
            }
            Some(most) => grade(puzzle, &self.geometry, most, deadline).is_some(),
        }
    }

    /// For a puzzle that has one solution.
    pub(super) fn is_as_asked(&self, puzzle: &Puzzle, deadline: Deadline) -> bool {
        let has_no_spare_clue =
            || puzzle.clues.filled().all(|(cell, _)| is_clue_needed(puzzle, cell, deadline) == Some(true));
        self.has_its_grade(puzzle, deadline) && (!self.request.is_minimal || has_no_spare_clue())
    }

    pub(super) fn dig_marked(&self, mut puzzle: Puzzle, random: &mut Random, deadline: Deadline) -> Option<Puzzle> {
        let mut orbits = self.orbits.clone();
        random.shuffle(&mut orbits);
        for cells in orbits.into_iter().map(|orbit| self.cells_of(orbit)) {
            let kept = puzzle.clues.clone();
            for &cell in cells.iter() {
                puzzle.clues[cell] = EMPTY;
            }
            if puzzle.clues != kept && (deadline.has_passed() || !self.is_within_reach(&puzzle, deadline)) {
                puzzle.clues = kept;
            }
        }
        self.is_as_asked(&puzzle, deadline).then_some(puzzle)
    }

    pub(super) fn with_cages(&self, solution: &Grid, cages: Vec<Vec<Cell>>) -> Option<Puzzle> {
        let total = |cells: &[Cell]| cells.iter().map(|&cell| i64::from(solution[cell])).sum();
        let cages = cages.into_iter().map(|cells| Marking::new(Kind::Cage, [total(&cells)], cells));
        self.blank.clone().with_markings(&cages.collect::<Vec<_>>()).ok()
    }

    /// Lays random cages on a solution, solves by hand, and gives a clue wherever that gets stuck.
    pub(super) fn cage(&self, solution: &Grid, random: &mut Random, deadline: Deadline) -> Option<Puzzle> {
        let size = solution.size();
        let asked = self.request.difficulty;
        let largest = match asked {
            Some(Difficulty::Easy) => 2,
            Some(Difficulty::Medium) | None => 3,
            Some(_) => 4,
        };
        let most_clues = size * size / if asked == Some(Difficulty::Easy) { 12 } else { 20 };
        let caged = self.with_cages(solution, layout::cages(solution, Vec::new(), largest, random))?;
        let mut by_hand = ByHand::new(&caged, &self.geometry, deadline);
        let mut puzzle = caged.clone();
        let is_any_way = matches!(asked, None | Some(Difficulty::Extreme));
        while !(by_hand.finishes(asked.map_or(Difficulty::Medium, |most| most.min(Difficulty::Expert)))
            || is_any_way && self.is_within_reach(&puzzle, deadline))
        {
            let doubts: Vec<usize> = by_hand.doubts().collect();
            let orbit = *self
                .orbits
                .iter()
                .max_by_key(|orbit| (doubts[orbit[0]].max(doubts[orbit[1]]), random.below(size * size)))?;
            for cell in self.cells_of(orbit) {
                puzzle.clues[cell] = solution[cell];
                if doubts[cell.index(size)] > 0 {
                    by_hand.give(cell.index(size), solution[cell]);
                }
            }
            if puzzle.clues.filled().count() > most_clues || deadline.has_passed() {
                return None;
            }
        }
        match self.request.is_minimal {
            true => self.dig_marked(puzzle, random, deadline),
            false => (asked == Some(Difficulty::Easy) || self.is_as_asked(&puzzle, deadline)).then_some(puzzle),
        }
    }
}
