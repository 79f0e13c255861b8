//! Puzzles whose clues must be so many, or stand in given cells. Digging seldom ends there, so this climbs: it deals
//! a few clues anew, and keeps the change if no more candidates are left than before.

use super::marked::deal;
use super::{Made, Maker};
use crate::engines::quick::verdict_with;
use crate::puzzle::grid::{Cell, EMPTY, Grid};
use crate::puzzle::{Puzzle, Verdict};
use crate::setting::dig::digger::Digger;
use crate::setting::rate::{ByHand, Difficulty};
use crate::text::fault::{Fault, fault};
use crate::work::deadline::Deadline;
use crate::work::random::Random;

/// Steps without a new best, after which the climb starts again elsewhere.
const PATIENCE: usize = 20_000;
/// So many more candidates are sometimes accepted, to get off a ledge.
const SLACK: usize = 6;

#[derive(Clone, Debug, Default)]
pub(crate) enum Clues {
    #[default]
    Any,
    Exactly(usize),
    /// For each cell, whether it has a clue.
    Pattern(Vec<bool>),
}

impl Clues {
    /// A grid in which `.` is an empty cell and any other character a clue. Spaces count for nothing.
    pub fn of_pattern(text: &str) -> Result<Self, Fault> {
        let cells = |line: &str| {
            line.chars().filter(|c| !c.is_whitespace() && *c != '\u{feff}').map(|c| c != '.').collect::<Vec<_>>()
        };
        let rows: Vec<Vec<bool>> = text.split(['\n', '\r']).map(cells).filter(|row| !row.is_empty()).collect();
        match rows.iter().zip(1..).find(|(row, _)| row.len() != rows.len()) {
            _ if rows.is_empty() => Err("the pattern is empty".into()),
            Some((row, number)) if rows.len() > 1 || row.len().isqrt().pow(2) != row.len() => Err(fault!(
                "row {number} of the pattern has {} cells, but the pattern has {} rows",
                row.len(),
                rows.len()
            )),
            _ => Ok(Self::Pattern(rows.concat())),
        }
    }

    pub fn size(&self) -> Option<usize> {
        if let Self::Pattern(cells) = self { Some(cells.len().isqrt()) } else { None }
    }
}

impl Maker {
    /// Refuses what is known to be impossible.
    pub(super) fn check_clues(&self) -> Result<(), Fault> {
        let size = self.geometry.size;
        let cell_count = self.geometry.cells.len();
        if self.request.clues.size().is_some() {
            self.geometry.board.plain_size("a pattern")?;
        }
        let count = match &self.request.clues {
            Clues::Any => return Ok(()),
            _ if self.request.is_killer || self.request.is_solved => {
                return Err("a killer gets only the clues that it needs, and a full grid gets all; leave out the number or pattern of clues".into());
            }
            Clues::Exactly(count) => *count,
            Clues::Pattern(cells) if cells.len() != size * size => {
                return Err(fault!("the pattern is {0}×{0}, but the grid is {size}×{size}", cells.len().isqrt()));
            }
            Clues::Pattern(cells) if self.orbits.iter().any(|&[cell, image]| cells[cell] != cells[image]) => {
                return Err("the pattern doesn't have that symmetry".into());
            }
            Clues::Pattern(cells) => cells.iter().filter(|&&is_clue| is_clue).count(),
        };
        // McGuire, Tugemann and Civario proved the 17. With two digits missing, those two could be swapped.
        let fewest = match (size, self.boxes.is_some()) {
            _ if self.has_markings() => 0,
            (9, true) => 17,
            (4, true) => 4,
            _ => size - 1,
        };
        if !(fewest..=cell_count).contains(&count) {
            return Err(fault!("such a puzzle has from {fewest} to {cell_count} clues, and not {count}"));
        }
        if count % 2 == 1 && self.orbits.iter().all(|[cell, image]| cell != image) {
            return Err("with that symmetry the clues come in pairs, so their number must be even".into());
        }
        Ok(())
    }

    /// Those that hold the clues, where their number or pattern is given. `prefer` puts the better ones first.
    pub(super) fn orbits_as_asked(
        &self,
        random: &mut Random,
        prefer: impl FnOnce(&mut [[usize; 2]], usize),
    ) -> Option<Vec<[usize; 2]>> {
        let mut orbits = self.orbits.clone();
        random.shuffle(&mut orbits);
        let mut missing = match &self.request.clues {
            Clues::Pattern(cells) => return Some(orbits.into_iter().filter(|orbit| cells[orbit[0]]).collect()),
            Clues::Exactly(count) => *count,
            Clues::Any => return Some(Vec::new()),
        };
        prefer(&mut orbits, missing);
        orbits.retain(|&orbit| missing.checked_sub(self.cells_of(orbit).len()).map(|rest| missing = rest).is_some());
        (missing == 0).then_some(orbits)
    }

    fn first_clues(&self, solution: &Grid, random: &mut Random, deadline: Deadline) -> Option<Grid> {
        // The clues of an easy puzzle come first, which on a large grid spares most of the climb.
        let orbits = self.orbits_as_asked(random, |orbits, count| {
            let mut digger = Digger::<u128>::new(&self.geometry, solution);
            digger.dig_for_singles(orbits, solution.digits().len() - count, deadline);
            let easy = digger.clues();
            orbits.sort_by_key(|orbit| easy.digits()[orbit[0]] == EMPTY);
        })?;
        let mut clues = self.blank.clues.clone();
        for cell in orbits.into_iter().flat_map(|orbit| self.cells_of(orbit)) {
            clues[cell] = solution[cell];
        }
        Some(clues)
    }

    /// The candidates that singles leave, or else the solution if the puzzle is within reach.
    fn distance(&self, puzzle: &Puzzle, deadline: Deadline) -> Result<Grid, usize> {
        let most = self.request.difficulty.unwrap_or(Difficulty::Extreme);
        let mut by_hand = ByHand::new(puzzle, &self.geometry, deadline);
        let may_be_unique = by_hand.finishes(most.min(Difficulty::Medium)) || most > Difficulty::Medium;
        match may_be_unique.then(|| verdict_with(puzzle, &puzzle.clues, deadline)) {
            Some(Verdict::Unique(solution)) => Ok(solution),
            _ => Err(by_hand.doubts().sum()),
        }
    }

    pub(super) fn climb(&self, solution: &Grid, random: &mut Random, deadline: Deadline) -> Option<Made> {
        let mut clues = self.first_clues(solution, random, deadline)?;
        let mut trial = clues.clone();
        let mut now = usize::MAX - SLACK;
        let mut best = usize::MAX;
        let mut idle = 0;
        while idle < PATIENCE && !deadline.has_passed() {
            let puzzle = self.blank.with_clues(trial);
            let distance = match self.distance(&puzzle, deadline) {
                Ok(solution) if self.is_as_asked(&puzzle, deadline) => return Some(Made { puzzle, solution }),
                outcome => outcome.err().unwrap_or(0),
            };
            if distance <= now + if random.below(16) == 0 { SLACK } else { 0 } {
                clues = puzzle.clues;
                now = distance;
            }
            idle = if distance < best { 0 } else { idle + 1 };
            best = best.min(distance);
            trial = self.changed(&clues, random, deadline)?;
        }
        None
    }

    /// One or two orbits of clues get new digits, and new places too unless there is a pattern.
    fn changed(&self, clues: &Grid, random: &mut Random, deadline: Deadline) -> Option<Grid> {
        let mut changed = clues.clone();
        let mut dealt = Vec::new();
        for _ in 0..=random.below(2) {
            let (given, open): (Vec<_>, Vec<_>) =
                self.orbits.iter().map(|&orbit| self.cells_of(orbit)).partition(|cells| changed[cells[0]] != EMPTY);
            let Some(old) = given.get(random.below(given.len().max(1))) else { break };
            let is_free = |cells: &&Vec<Cell>| {
                cells.len() == old.len() && !dealt.contains(&cells[0]) && self.request.clues.size().is_none()
            };
            let new = open.get(random.below(open.len().max(1))).filter(is_free).unwrap_or(old);
            for &cell in old.iter() {
                changed[cell] = EMPTY;
            }
            dealt.extend(new);
        }
        deal(&self.blank, &mut changed, &dealt, random, deadline).map(|()| changed)
    }
}
