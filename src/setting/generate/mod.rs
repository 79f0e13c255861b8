//! Makes puzzles: fill a grid at random, then take clues away while the puzzle stays as asked.

mod advice;
mod draft;
#[cfg(feature = "cli")]
pub(crate) mod hardest;
mod homework;
mod layout;
mod marked;
mod motif;
mod omission;
mod propose;
mod series;
mod shaped;
mod sites;
mod symmetry;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use web_time::Instant;

use draft::{Stock, split_off_negative_rules};
use homework::{Exemption, Shortfall};
pub(crate) use motif::Motif;
use omission::Omission;
pub(crate) use series::Series;
pub(crate) use shaped::Clues;
pub use symmetry::Symmetry;

use super::rate::{ByHand, Difficulty, grade};
use crate::engines::{Disagreement, quick, verify};
use crate::puzzle::digits::{DigitSet, Word};
use crate::puzzle::grid::{Cell, EMPTY, Grid};
use crate::puzzle::marking::Kind;
use crate::puzzle::rule::Rules;
use crate::puzzle::symbols::Symbols;
use crate::puzzle::{Puzzle, Variant};
use crate::setting::dig::digger::{Digger, PATIENCE, Rival};
use crate::setting::dig::fill;
use crate::setting::dig::geometry::{Geometry, check_board};
use crate::text::fault::Fault;
use crate::work::deadline::Deadline;
use crate::work::random::Random;

/// Attempts at the share of empty cells that makes a real puzzle, before less will do.
const ATTEMPTS_AT_SPARSENESS: u64 = 30;
/// Failures to fill a grid before the engines are asked whether there is one, and their least time for that.
const ATTEMPTS_BEFORE_DOUBT: u64 = 16;
const LEAST_DOUBT: Duration = Duration::from_millis(500);

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("no grid meets these rules, so there is no puzzle")]
    NoGrid,
    /// With what to relax.
    #[error("no such puzzle turned up within the time limit; there may be none for this grid. {0}")]
    NoPuzzleInTime(String),
    #[error("no new puzzle turned up within the time limit; there may be none for this grid")]
    NoNewPuzzleInTime,
    #[error(
        "it is undecided whether every rule can matter here: the time limit ran out, and in the best puzzle so far \
         {0} was not shown to matter"
    )]
    NotShownToMatter(Omission),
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

#[derive(Clone, Debug, Default)]
pub(crate) struct Request {
    /// `None` for any.
    pub difficulty: Option<Difficulty>,
    pub symmetry: Symmetry,
    /// No clue can be taken away.
    pub is_minimal: bool,
    pub is_solved: bool,
    pub clues: Clues,
    pub is_killer: bool,
    pub has_random_regions: bool,
    /// Each [`Omission`] gives another solution.
    pub needs_every_rule: bool,
    /// The kinds of marking that each puzzle gets of its own.
    pub motifs: Vec<Motif>,
    /// Those that are met by giving all their dots.
    pub negative_rules: Vec<Kind>,
}

pub(crate) struct Maker {
    request: Request,
    blank: Puzzle,
    geometry: Geometry,
    boxes: Option<[usize; 2]>,
    orbits: Vec<[usize; 2]>,
    /// Whether any grid meets the rules, once that is known.
    has_grid: OnceLock<bool>,
    exemptions: OnceLock<Vec<Exemption>>,
    stock: Stock,
}

pub(crate) struct Made {
    pub puzzle: Puzzle,
    pub solution: Grid,
}

impl Maker {
    pub fn new(rules: Arc<Rules>, symbols: Symbols, mut request: Request) -> Result<Self, Fault> {
        check_board(&rules, "generate")?;
        let rules = split_off_negative_rules(rules, &mut request)?;
        if request.is_solved && !request.motifs.is_empty() {
            return Err("a solved grid has every clue, so it needs no markings".into());
        }
        if request.is_killer && !request.motifs.is_empty() {
            return Err(
                "a killer's cages leave no room for more markings; ask for `cage` among the markings instead".into()
            );
        }
        if request.is_solved && request.needs_every_rule {
            return Err("a solved grid has every clue, so its rules can't be made to matter".into());
        }
        if request.is_killer {
            rules.board.plain_size("a killer")?;
        }
        if request.has_random_regions
            && (!rules.is_latin() || rules.family_names().iter().any(|name| !["row", "col", "box"].contains(name)))
        {
            return Err(
                "random regions take the place of the boxes, in a variant that has only rows, columns and boxes".into(),
            );
        }
        let maker = Self {
            orbits: request.symmetry.orbits(&rules.board)?,
            boxes: fill::plain_boxes(&rules),
            has_grid: OnceLock::new(),
            exemptions: OnceLock::new(),
            stock: Stock::default(),
            request,
            geometry: Geometry::of_regions(&rules),
            blank: Puzzle { clues: Grid::empty_on(&rules.board), rules, symbols, is_drawn_in_numbers: false },
        };
        maker.check_clues().map(|()| maker)
    }

    /// A grid this small leaves harder techniques nothing to do, but for the three games.
    pub fn grades(&self) -> Vec<Difficulty> {
        use Difficulty::{Easy, Expert, Extreme, Hard, Medium};
        let is_game = !self.request.motifs.is_empty() && self.boxes.is_none();
        match self.geometry.size {
            ..=4 if !self.has_markings() => vec![Easy],
            ..=4 if !is_game => vec![Easy, Medium],
            _ => vec![Easy, Medium, Hard, Expert, Extreme],
        }
    }

    fn has_markings(&self) -> bool {
        self.blank.has_markings() || self.request.is_killer || !self.request.motifs.is_empty()
    }

    fn cells_of(&self, orbit: [usize; 2]) -> Vec<Cell> {
        orbit[usize::from(orbit[0] == orbit[1])..].iter().map(|&cell| self.geometry.cells[cell]).collect()
    }

    /// The solution has passed the rule checker.
    pub fn generate(&self, random: &mut Random, deadline: Deadline) -> Result<Made, Failure> {
        let made = if self.geometry.size <= DigitSet::<u32>::HIGHEST_DIGIT {
            self.search::<u32>(random, deadline)
        } else {
            self.search::<u128>(random, deadline)
        }?;
        match verify::check_solution(&made.puzzle, &made.solution) {
            Ok(()) => Ok(made),
            Err(fault) => Err(Failure::wrong(&made.puzzle, Disagreement::rejected("the generator", fault))),
        }
    }

    fn search<W: Word>(&self, random: &mut Random, deadline: Deadline) -> Result<Made, Failure> {
        let start = Instant::now();
        let mut best: Option<Shortfall> = None;
        let mut lacks = BTreeMap::new();
        for attempt in (0..).take_while(|_| !deadline.has_passed()) {
            let jigsaw = self.request.has_random_regions.then(|| self.with_random_regions(random));
            let maker = match &jigsaw {
                Some(Some(maker)) => maker,
                Some(None) => continue,
                None => self,
            };
            if let Some(solution) = maker.fill::<W>(random, attempt, deadline) {
                self.has_grid.get_or_init(|| true);
                let made = if self.request.motifs.is_empty() {
                    maker.set::<W>(solution, random, attempt, deadline)
                } else {
                    let drafted = maker.draft(&solution, random, deadline).map(|puzzle| Made { puzzle, solution });
                    drafted.map_err(|lack| *lacks.entry(lack).or_insert(0) += usize::from(!deadline.has_passed())).ok()
                };
                // A deadline that cut any step short would make the result depend on the clock.
                if let Some(made) = made.filter(|_| !deadline.has_passed()) {
                    match self.shortfall(maker, &made, deadline)? {
                        None => return Ok(made),
                        Some(next) if best.as_ref().is_none_or(|best| next.passed > best.passed) => best = Some(next),
                        Some(_) => {}
                    }
                }
            } else if attempt >= ATTEMPTS_BEFORE_DOUBT && attempt.is_power_of_two() && jigsaw.is_none() {
                self.check_for_a_grid(deadline.capped(start.elapsed().max(LEAST_DOUBT)))?;
            }
        }
        let commonest = lacks.into_iter().filter(|&(_, count)| count > 0).max_by_key(|&(_, count)| count);
        let unmet = || Failure::NoPuzzleInTime(self.request.advice(commonest.map(|(lack, _)| lack)));
        Err(best.map_or_else(unmet, |best| Failure::NotShownToMatter(best.omission)))
    }

    fn with_random_regions(&self, random: &mut Random) -> Option<Self> {
        let size = self.geometry.size;
        let markings: Vec<_> = self.blank.rules.markings().cloned().collect();
        let rules =
            Variant::jigsaw(size, &layout::jigsaw_map(size, random)).and_then(|variant| variant.rules(size)).ok()?;
        Self::new(rules.with_markings(&markings).ok()?.into(), self.blank.symbols.clone(), self.request.clone()).ok()
    }

    fn fill<W: Word>(&self, random: &mut Random, attempt: u64, deadline: Deadline) -> Option<Grid> {
        match self.boxes {
            Some(boxes) => Some(fill::by_matchings::<W>(boxes, random)),
            None if self.blank.has_markings() => {
                let mut grid = self.blank.clues.clone();
                let mut cells = self.geometry.cells.clone();
                random.shuffle(&mut cells);
                marked::deal(&self.blank, &mut grid, &cells, random, deadline).map(|()| grid)
            }
            None => fill::by_search::<W>(&self.geometry, random, attempt, deadline),
        }
    }

    /// `None` if nothing as asked comes of this solution.
    fn set<W: Word>(&self, solution: Grid, random: &mut Random, attempt: u64, deadline: Deadline) -> Option<Made> {
        let puzzle = match &self.request {
            Request { is_solved: true, .. } => self.blank.with_clues(solution.clone()),
            Request { is_killer: true, needs_every_rule: true, .. } => {
                self.cage_for_homework(&solution, random, deadline)?
            }
            Request { is_killer: true, .. } => self.cage(&solution, random, deadline)?,
            Request { clues: Clues::Exactly(_) | Clues::Pattern(_), .. } => {
                return self.climb(&solution, random, deadline);
            }
            _ if self.blank.has_markings() => {
                self.dig_marked(self.blank.with_clues(solution.clone()), random, deadline)?
            }
            _ => self.dig::<W>(&solution, random, attempt, deadline)?,
        };
        Some(Made { puzzle, solution })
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
    fn dig<W: Word>(&self, solution: &Grid, random: &mut Random, attempt: u64, deadline: Deadline) -> Option<Puzzle> {
        let mut digger = Digger::<W>::new(&self.geometry, solution);
        let mut orbits = self.orbits.clone();
        random.shuffle(&mut orbits);
        self.take_clues(&mut digger, &orbits, deadline);
        let puzzle = self.blank.with_clues(digger.clues());
        let is_good = puzzle.clues != *solution
            && self.is_graded_right(&puzzle, attempt, deadline)
            && (!self.request.is_minimal || self.is_minimal(&mut digger, &puzzle.clues, deadline));
        is_good.then_some(puzzle)
    }

    fn take_clues<W: Word>(&self, digger: &mut Digger<W>, orbits: &[[usize; 2]], deadline: Deadline) {
        let is_minimal = self.request.is_minimal;
        match self.request.difficulty {
            Some(Difficulty::Easy) => {
                let opens_all_it_can = is_minimal || self.geometry.size <= 9;
                let wanted_open = if opens_all_it_can { self.geometry.cells.len() } else { self.least_open_cells() };
                digger.dig_for_singles(orbits, wanted_open, deadline);
            }
            None | Some(Difficulty::Extreme) if is_minimal => digger
                .dig(orbits, deadline, |digger, orbit| digger.sure_rival(orbit, &self.blank, deadline) == Rival::None),
            None | Some(Difficulty::Extreme) => {
                digger.dig(orbits, deadline, |digger, orbit| digger.rival(orbit, PATIENCE, deadline) == Rival::None)
            }
            Some(most) => digger.dig(orbits, deadline, |digger, orbit| {
                if digger.is_plainly_forced(orbit) {
                    return true;
                }
                if digger.rival(orbit, PATIENCE / 10, deadline) == Rival::Found {
                    return false;
                }
                // Once the orbit is back, the techniques finish the puzzle as they did before.
                let puzzle = self.blank.with_clues(digger.clues());
                ByHand::new(&puzzle, &self.geometry, deadline).fills(&orbit, most)
            }),
        }
    }

    fn is_graded_right(&self, puzzle: &Puzzle, attempt: u64, deadline: Deadline) -> bool {
        match self.request.difficulty {
            Some(Difficulty::Easy) => self.keeps_contest_rules(&puzzle.clues, attempt),
            _ => self.has_its_grade(puzzle, deadline),
        }
    }

    fn has_its_grade(&self, puzzle: &Puzzle, deadline: Deadline) -> bool {
        match self.request.difficulty {
            None => true,
            Some(Difficulty::Extreme) => grade(puzzle, &self.geometry, Difficulty::Expert, deadline).is_none(),
            Some(asked) => grade(puzzle, &self.geometry, asked, deadline) == Some(asked),
        }
    }

    fn is_minimal<W: Word>(&self, digger: &mut Digger<W>, clues: &Grid, deadline: Deadline) -> bool {
        // Digging for uniqueness alone, cell by cell, leaves no spare clue.
        if matches!(self.request.difficulty, None | Some(Difficulty::Extreme))
            && self.request.symmetry == Symmetry::None
        {
            return true;
        }
        let mut given = clues.filled().map(|(cell, _)| clues.board().index(cell));
        given.all(|cell| digger.is_needed(cell, &self.blank, deadline) == Some(true))
    }

    /// What makes a real puzzle, and not a full grid with a few holes.
    fn least_open_cells(&self) -> usize {
        let percent = match self.geometry.size {
            ..=9 => 60,
            10..=16 => 55,
            17..=25 => 45,
            _ => 25,
        };
        (percent * self.geometry.cells.len()).div_ceil(100)
    }

    fn keeps_contest_rules(&self, clues: &Grid, attempt: u64) -> bool {
        let digits = clues.digits();
        let is_sparse = digits.iter().filter(|&&digit| digit == EMPTY).count() >= self.least_open_cells();
        (is_sparse || attempt >= ATTEMPTS_AT_SPARSENESS)
            && self.geometry.regions.iter().all(|cells| cells.iter().any(|&cell| digits[cell] == EMPTY))
    }
}
