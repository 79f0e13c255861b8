//! A puzzle with a known, unique solution, from which clues are taken and put back.

use super::backtracker::Backtracker;
use super::geometry::{Geometry, Mask};
use crate::deadline::Deadline;
use crate::sudoku::puzzle::grid::{EMPTY, Grid};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rival {
    Found,
    None,
    Unknown,
}

pub(crate) struct Digger<'a, M> {
    geometry: &'a Geometry,
    solution: &'a Grid,
    /// The clues of each region.
    held: Vec<M>,
    is_clue: Vec<bool>,
    open: Vec<u16>,
    search: Backtracker<'a, M>,
}

impl<'a, M: Mask> Digger<'a, M> {
    pub fn new(geometry: &'a Geometry, solution: &'a Grid) -> Self {
        let mut held = vec![M::NONE; geometry.slots];
        solution
            .digits()
            .iter()
            .enumerate()
            .for_each(|(cell, &digit)| geometry.change_regions(cell, &mut held, |held| held | M::of(digit)));
        Self {
            geometry,
            solution,
            held,
            is_clue: vec![true; solution.digits().len()],
            open: Vec::new(),
            search: Backtracker::new(geometry),
        }
    }

    pub fn of_puzzle(geometry: &'a Geometry, solution: &'a Grid, clues: &Grid) -> Self {
        let mut digger = Self::new(geometry, solution);
        (0..clues.digits().len()).filter(|&cell| clues.digits()[cell] == EMPTY).for_each(|cell| digger.take([cell; 2]));
        digger
    }

    pub fn clues(&self) -> Grid {
        let digits = self
            .solution
            .digits()
            .iter()
            .zip(&self.is_clue)
            .map(|(&digit, &is_clue)| if is_clue { digit } else { EMPTY });
        Grid::from_digits(self.geometry.size, digits.collect())
    }

    fn digit(&self, cell: usize) -> M {
        M::of(self.solution.digits()[cell])
    }

    fn take(&mut self, orbit: [usize; 2]) {
        for cell in orbit {
            if std::mem::take(&mut self.is_clue[cell]) {
                let digit = self.digit(cell);
                self.geometry.change_regions(cell, &mut self.held, |held| held & !digit);
                self.open.push(cell as u16);
            }
        }
    }

    /// Undoes the last [`Digger::take`].
    fn put_back(&mut self, orbit: [usize; 2]) {
        for cell in orbit {
            if !std::mem::replace(&mut self.is_clue[cell], true) {
                let digit = self.digit(cell);
                self.geometry.change_regions(cell, &mut self.held, |held| held | digit);
                self.open.pop();
            }
        }
    }

    /// Takes each orbit away in turn, and puts it back unless `can_spare` accepts the result.
    pub fn dig(
        &mut self,
        orbits: &[[usize; 2]],
        deadline: Deadline,
        mut can_spare: impl FnMut(&mut Self, [usize; 2]) -> bool,
    ) {
        for (number, &orbit) in orbits.iter().enumerate() {
            if number % 16 == 0 && deadline.has_passed() {
                return;
            }
            if self.is_clue[orbit[0]] {
                self.take(orbit);
                if !can_spare(self, orbit) {
                    self.put_back(orbit);
                }
            }
        }
    }

    fn is_naked_single(&self, cell: usize, held: &[M]) -> bool {
        self.geometry.seen_from(cell, held) | self.digit(cell) == M::first(self.geometry.size)
    }

    /// Whether the clues alone give these open cells back.
    pub fn is_plainly_forced(&self, orbit: [usize; 2]) -> bool {
        orbit.iter().all(|&cell| self.is_naked_single(cell, &self.held))
    }

    /// Keeps the puzzle solvable by naked singles, and opens every region first.
    pub fn dig_for_singles(&mut self, orbits: &[[usize; 2]], wanted_open: usize, deadline: Deadline) {
        let (mut held, mut stuck, mut filled) = (Vec::new(), Vec::new(), Vec::new());
        // Once singles bring the orbit back, they finish the puzzle as they did before. The open
        // list is kept near the reverse of a solving order, so that few passes over it are needed.
        let mut comes_back = |digger: &mut Self, orbit: [usize; 2], most_candidates: usize| {
            if digger.is_plainly_forced(orbit) {
                return true;
            }
            let candidates =
                |&cell: &usize| digger.geometry.size - digger.geometry.seen_from(cell, &digger.held).count();
            if orbit.iter().map(candidates).min() > Some(most_candidates) {
                return false;
            }
            held.clone_from(&digger.held);
            stuck.clear();
            stuck.extend(digger.open.iter().rev());
            filled.clear();
            filled.resize(stuck.len() + 1, 0);
            let mut done = 0;
            loop {
                let mut kept = 0;
                for at in 0..stuck.len() {
                    let cell: u16 = stuck[at];
                    let is_single = digger.is_naked_single(cell.into(), &held);
                    let digit = if is_single { digger.digit(cell.into()) } else { M::NONE };
                    digger.geometry.change_regions(cell.into(), &mut held, |held| held | digit);
                    (stuck[kept], filled[done]) = (cell, cell);
                    (kept, done) = (kept + usize::from(!is_single), done + usize::from(is_single));
                }
                let has_progress = kept < stuck.len();
                stuck.truncate(kept);
                if !orbit.iter().any(|&cell| stuck.iter().take(2).any(|&first| usize::from(first) == cell)) {
                    digger.open.clear();
                    digger.open.extend(filled[..done].iter().chain(&stuck).rev());
                    return true;
                } else if !has_progress {
                    return false;
                }
            }
        };
        let mut is_opened = vec![false; self.geometry.slots];
        let opens_a_region = |orbit: &&[usize; 2]| {
            let regions = self.geometry.regions_of(orbit[0]).iter();
            regions.fold(false, |is_first, &region| {
                is_first | !std::mem::replace(&mut is_opened[usize::from(region)], true)
            })
        };
        let (first, rest): (Vec<[usize; 2]>, Vec<_>) = orbits.iter().partition(opens_a_region);
        // A cell with more than three candidates seldom comes back, and asking is what costs the time.
        // So those are asked about only while there are too few open cells.
        self.dig(&[first, rest].concat(), deadline, |digger, orbit| comes_back(digger, orbit, 3));
        self.dig(orbits, deadline, |digger, orbit| {
            digger.open.len() < wanted_open + 2 && comes_back(digger, orbit, usize::MAX)
        });
    }

    /// Looks for a solution that differs in the orbit just taken, as any second one must.
    pub fn rival(&mut self, orbit: [usize; 2], budget: u64, deadline: Deadline) -> Rival {
        if self.is_plainly_forced(orbit) {
            return Rival::None;
        }
        for &cell in &orbit[usize::from(orbit[0] == orbit[1])..] {
            match self.search.solve(
                &self.held,
                &self.open,
                Some((cell as u16, self.digit(cell))),
                self.solution.digits(),
                budget,
                deadline,
            ) {
                Some(false) => {}
                Some(true) => return Rival::Found,
                None => return Rival::Unknown,
            }
        }
        Rival::None
    }

    /// Whether the puzzle would have several solutions without this clue, if time allows.
    pub fn is_needed(&mut self, cell: usize, deadline: Deadline) -> Option<bool> {
        self.take([cell; 2]);
        let rival = if deadline.has_passed() { Rival::Unknown } else { self.rival([cell; 2], u64::MAX, deadline) };
        self.put_back([cell; 2]);
        (rival != Rival::Unknown).then_some(rival == Rival::Found)
    }
}
