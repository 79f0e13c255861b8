//! Puzzles in which every rule matters, so that a model that lacks one has a wrong answer to give.

use std::fmt;
use std::ops::ControlFlow;

use super::omission::Omission;
use super::{Failure, Made, Maker, layout};
use crate::engines::cover;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{EMPTY, Grid};
use crate::puzzle::marking::Kind;
use crate::setting::rate::{Difficulty, grade};
use crate::work::deadline::Deadline;
use crate::work::random::Random;

/// Up to here, each technique for regions follows from the LP relaxation.
const SOLVED_BY_LP: Difficulty = Difficulty::Hard;
/// Of cells.
const TOO_SMALL_FOR_FRACTIONS: usize = 16;
/// Smaller cages leave the LP little room for fractions.
const LARGEST_CAGE: usize = 4;
const OPEN_ROWS: usize = 3;
const MOST_LISTED: usize = 2000;
const MOST_RIVALS: usize = 20;
const TRIES_AT_A_REPEAT: usize = 200;

/// A rule that the puzzles are not made to need.
pub(crate) struct Exemption {
    omission: Omission,
    reason: &'static str,
}

impl fmt::Display for Exemption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is not made to matter: {}", self.omission, self.reason)
    }
}

/// Where a puzzle fell short.
pub(super) struct Shortfall {
    /// So many rules were shown to matter before this one.
    pub passed: usize,
    pub omission: Omission,
}

impl Maker {
    pub fn exemptions(&self) -> &[Exemption] {
        self.exemptions.get_or_init(|| {
            let asked = if self.request.needs_every_rule { Omission::all(&self.blank.rules) } else { Vec::new() };
            let exempt = |omission| Some(Exemption { reason: self.reason_to_exempt(&omission)?, omission });
            asked.into_iter().filter_map(exempt).collect()
        })
    }

    fn reason_to_exempt(&self, omission: &Omission) -> Option<&'static str> {
        let has_markings = self.has_markings();
        let is_solved_by_lp = !has_markings && self.request.difficulty.is_some_and(|asked| asked <= SOLVED_BY_LP);
        match omission {
            Omission::Integrality if self.geometry.cells.len() <= TOO_SMALL_FOR_FRACTIONS => {
                Some("a grid so small leaves the LP little or no room for fractions; take a larger one")
            }
            Omission::Integrality if is_solved_by_lp => {
                Some("the LP alone solves every puzzle up to `hard`; leave the difficulty out")
            }
            Omission::Cells if has_markings => {
                Some("markings speak of the one digit in a cell, so it can't be dropped")
            }
            // A killer's own cages are still to come.
            Omission::BanOnRepeats if self.request.is_killer => None,
            Omission::Markings(name) if self.request.is_killer && name == Kind::Cage.name() => None,
            _ => omission.is_implied(&self.blank).then_some("the other rules imply it"),
        }
    }

    /// The first rule that isn't shown to matter. `setter` made the puzzle, and has its regions.
    pub(super) fn shortfall(
        &self,
        setter: &Self,
        made: &Made,
        deadline: Deadline,
    ) -> Result<Option<Shortfall>, Failure> {
        if !self.request.needs_every_rule {
            return Ok(None);
        }
        let mut omissions = Omission::all(&made.puzzle.rules);
        omissions.retain(|omission| self.exemptions().iter().all(|exemption| exemption.omission != *omission));
        for (passed, omission) in omissions.into_iter().enumerate() {
            let is_hopeless = omission == Omission::Integrality && setter.is_plainly_solved_by_lp(made, deadline);
            if is_hopeless || !omission.is_shown_to_matter(made, deadline)? {
                return Ok(Some(Shortfall { passed, omission }));
            }
        }
        Ok(None)
    }

    /// A killer with a second grid that only the ban on repeats rules out, which hardly one in a hundred has by chance.
    pub(super) fn cage_for_homework(&self, solution: &Grid, random: &mut Random, deadline: Deadline) -> Option<Puzzle> {
        let rivals = self.grids_near(solution, random, deadline);
        let mut tries = rivals.iter().cycle().take(TRIES_AT_A_REPEAT).take_while(|_| !deadline.has_passed());
        let puzzle = tries.find_map(|rival| {
            let planted = layout::cages_with_a_repeat(solution, rival, random)?;
            let caged = self.with_cages(solution, layout::cages(solution, planted, LARGEST_CAGE, random))?;
            Some(caged.with_clues(self.shared_clues(solution, rival)))
                .filter(|puzzle| self.is_within_reach(puzzle, deadline))
        })?;
        self.dig_marked(puzzle, random, deadline)
    }

    /// The few other grids that differ least from it, within some neighbouring rows.
    fn grids_near(&self, solution: &Grid, random: &mut Random, deadline: Deadline) -> Vec<Grid> {
        let first_row = random.below(solution.size().saturating_sub(OPEN_ROWS) + 1);
        let mut clues = solution.clone();
        for &cell in self.geometry.cells.iter().filter(|cell| (first_row..first_row + OPEN_ROWS).contains(&cell.row()))
        {
            clues[cell] = EMPTY;
        }
        let mut grids = Vec::new();
        cover::enumerate(&self.blank.with_clues(clues), deadline, |grid| {
            grids.extend((grid != solution).then(|| grid.clone()));
            if grids.len() < MOST_LISTED { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        let distance = |grid: &Grid| grid.filled().filter(|&(cell, digit)| solution[cell] != digit).count();
        grids.sort_by_cached_key(|grid| (distance(grid), grid.digits().to_vec()));
        grids.truncate(MOST_RIVALS);
        grids
    }

    fn shared_clues(&self, solution: &Grid, rival: &Grid) -> Grid {
        let mut clues = solution.clone();
        let orbits = self.orbits.iter().map(|&orbit| self.cells_of(orbit));
        for cell in orbits.filter(|cells| cells.iter().any(|&cell| solution[cell] != rival[cell])).flatten() {
            clues[cell] = EMPTY;
        }
        clues
    }

    /// Far cheaper than the LP itself.
    fn is_plainly_solved_by_lp(&self, Made { puzzle, .. }: &Made, deadline: Deadline) -> bool {
        !puzzle.has_markings() && grade(puzzle, &self.geometry, SOLVED_BY_LP, deadline).is_some()
    }
}
