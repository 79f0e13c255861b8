//! One generator for all markings. On a full grid it lays markings out, adds to them and to the clues until the
//! puzzle is within reach, and then takes away what it can do without.
//!
//! *Within reach* means that it has one solution, and needs no technique harder than was asked for.

mod add;
mod negative;
mod trim;

use std::cell::RefCell;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

pub(super) use negative::split_off_negative_rules;

use super::motif::Motif;
use super::sites::Sites;
use super::{Clues, Maker};
use crate::puzzle::digits::Digits;
use crate::puzzle::grid::{EMPTY, Grid};
use crate::puzzle::marking::{Lowering, Marking};
use crate::puzzle::{Puzzle, rule::Rules};
use crate::setting::deduce::{Marks, Network, Strength, Tie};
use crate::setting::rate::{Difficulty, Marked, is_simple};
use crate::work::deadline::Deadline;
use crate::work::random::Random;

/// Rounds of adding and trimming on one grid, before another is tried.
const MOST_ROUNDS: usize = 40;
const MOST_IN_STOCK: usize = 5000;

/// Why an attempt failed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Lack {
    /// The motif in this place of the request was nowhere needed.
    Motif(usize),
    Clues,
    /// A marking was needed for the grade, but not for uniqueness.
    Need,
    Grade,
}

/// A marking that the generator has put on the grid.
struct Laid {
    /// Its place in the request.
    motif: usize,
    marking: Marking,
    sites: Vec<usize>,
    tie: Arc<Tie>,
    is_simple: bool,
}

/// Markings that have been laid before. Small ones come up again and again, and take longer to lower than to use.
#[derive(Default)]
pub(super) struct Stock(Mutex<FxHashMap<Marking, Arc<Laid>>>);

struct Draft<'a> {
    maker: &'a Maker,
    solution: &'a Grid,
    /// With the markings that stay in any case.
    blank: &'a Puzzle,
    fixed: Marked,
    fixed_sites: Sites,
    lowering: Lowering<'a>,
    laid: Vec<Arc<Laid>>,
    /// Each with its image under the symmetry.
    clues: Vec<[usize; 2]>,
    /// The second solutions that have shown markings to be needed.
    witnesses: RefCell<Vec<Marks>>,
    deadline: Deadline<'a>,
}

impl Maker {
    pub(super) fn draft(&self, solution: &Grid, random: &mut Random, deadline: Deadline) -> Result<Puzzle, Lack> {
        let blank = self.with_all_dots(solution).ok_or(Lack::Grade)?;
        let mut draft = Draft::new(self, &blank, solution, deadline);
        draft.clues = self.orbits_as_asked(random, |_, _| {}).ok_or(Lack::Clues)?;
        draft.lay_out(random);
        let mut lack = Lack::Need;
        for _ in (0..MOST_ROUNDS).take_while(|_| !deadline.has_passed()) {
            draft.lay_missing_motifs(random)?;
            if draft.may_change_clues() {
                draft.add_clues(random);
                draft.trim_clues(random);
            } else {
                draft.climb(random)?;
            }
            draft.trim_markings(random);
            let had_needless = draft.drop_needless_markings();
            let missing = draft.missing_motifs().next();
            lack = match missing {
                Some(motif) => Lack::Motif(motif),
                None if had_needless => Lack::Need,
                None => match draft.finished() {
                    Some(puzzle) => return Ok(puzzle),
                    None if draft.is_kenken() => {
                        draft.cut_cages_anew(draft.any_cell(random), random);
                        Lack::Grade
                    }
                    None => return Err(Lack::Grade),
                },
            };
        }
        Err(lack)
    }
}

impl<'a> Draft<'a> {
    fn new(maker: &'a Maker, blank: &'a Puzzle, solution: &'a Grid, deadline: Deadline<'a>) -> Self {
        let rules: &Rules = &blank.rules;
        let mut fixed_sites = Sites::new(&rules.board);
        for marked in &rules.marked {
            fixed_sites.take(&fixed_sites.of(&marked.marking));
        }
        Self {
            maker,
            solution,
            blank,
            fixed: Marked::of(rules, &maker.geometry),
            fixed_sites,
            lowering: Lowering { board: &rules.board, boxes: rules.boxes(), markings: &[] },
            laid: Vec::new(),
            clues: Vec::new(),
            witnesses: RefCell::default(),
            deadline,
        }
    }

    fn motifs(&self) -> &'a [Motif] {
        &self.maker.request.motifs
    }

    fn is_kenken(&self) -> bool {
        self.motifs().contains(&Motif::KenKen)
    }

    fn may_change_clues(&self) -> bool {
        matches!(self.maker.request.clues, Clues::Any) && !self.is_kenken()
    }

    /// The hardest technique that may be needed. `None` if any way to the solution will do.
    fn hardest(&self) -> Option<Difficulty> {
        self.maker.request.difficulty.filter(|&asked| asked != Difficulty::Extreme)
    }

    fn strength(&self) -> Strength {
        if self.hardest() == Some(Difficulty::Easy) { Strength::Easy } else { Strength::Full }
    }

    fn missing_motifs(&self) -> impl Iterator<Item = usize> {
        (0..self.motifs().len()).filter(|&motif| {
            let is_given =
                |name: &str| negative::gives_all(&self.maker.request.negative_rules, name, &self.blank.rules);
            self.laid.iter().all(|laid| laid.motif != motif) && !is_given(self.motifs()[motif].name())
        })
    }

    /// `None` if the rule is too large for a model.
    fn prepared(&self, motif: usize, marking: Marking, sites: Vec<usize>) -> Option<Arc<Laid>> {
        let stock = || self.maker.stock.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = stock().get(&marking) {
            return Some(known.clone());
        }
        let primitives = self.lowering.primitives(&marking).ok()?;
        let houses = self.maker.geometry.houses();
        let tie = Tie::new(&primitives, self.lowering.board, |cell, other| houses.share_one(cell, other));
        let are_simple = primitives.iter().all(is_simple);
        let laid = Arc::new(Laid { motif, marking, sites, tie: tie.with_tables().into(), is_simple: are_simple });
        if stock().len() < MOST_IN_STOCK {
            stock().insert(laid.marking.clone(), laid.clone());
        }
        Some(laid)
    }

    /// The ties of the laid markings come first, in their order.
    fn network(&self) -> Network {
        let ties = self.laid.iter().map(|laid| &laid.tie).chain(self.fixed.ties());
        Network::new(self.maker.geometry.houses().clone(), ties.cloned().collect())
    }

    fn digit(&self, cell: usize) -> Digits {
        Digits::of(self.solution.digits()[cell])
    }

    fn give(&self, orbit: [usize; 2], marks: &mut Marks) {
        for cell in orbit {
            marks.keep(cell, self.digit(cell));
        }
    }

    /// All markings and clues, settled.
    fn marks(&self, network: &Network, strength: Strength) -> Marks {
        let mut marks = network.marks([]);
        for &orbit in &self.clues {
            self.give(orbit, &mut marks);
        }
        settled(network, marks, strength)
    }

    /// The solution in these cells, under these markings.
    fn puzzle<'b>(
        &self,
        cells: impl Iterator<Item = usize>,
        laid: impl Iterator<Item = &'b Arc<Laid>>,
    ) -> Option<Puzzle> {
        let mut digits = vec![EMPTY; self.solution.digits().len()];
        for cell in cells {
            digits[cell] = self.solution.digits()[cell];
        }
        let markings: Vec<Marking> = laid.map(|laid| laid.marking.clone()).collect();
        self.blank.with_clues(Grid::from_digits_on(self.blank.board(), digits)).with_markings(&markings).ok()
    }

    /// The last word goes to the rater or to an engine, on the puzzle as it will be written.
    fn finished(&mut self) -> Option<Puzzle> {
        let too_easy = match self.maker.request.difficulty {
            None | Some(Difficulty::Easy) => None,
            Some(Difficulty::Medium) => Some(Strength::Easy),
            Some(_) => Some(Strength::Full),
        };
        if too_easy.is_some_and(|strength| self.marks(&self.network(), strength).is_full()) {
            return None;
        }
        self.laid.sort_by_key(|laid| (laid.motif, laid.tie.cells.first().copied()));
        let puzzle = self.puzzle(self.clues.iter().flatten().copied(), self.laid.iter())?;
        let is_unique = || self.hardest().is_some() || self.maker.is_within_reach(&puzzle, self.deadline);
        (self.maker.is_as_asked(&puzzle, self.deadline) && is_unique()).then_some(puzzle)
    }
}

fn settled(network: &Network, mut marks: Marks, strength: Strength) -> Marks {
    network.settle(&mut marks, strength).expect("the solution keeps every clue and marking");
    marks
}
