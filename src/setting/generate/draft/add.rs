//! Puts markings and clues on a draft.

use std::sync::Arc;

use super::{Draft, Lack, Laid, settled};
use crate::puzzle::board::SIDES;
use crate::puzzle::grid::Cell;
use crate::puzzle::marking::{Kind, Marking};
use crate::setting::deduce::Marks;
use crate::setting::generate::layout;
use crate::setting::generate::propose::Proposer;
use crate::setting::generate::sites::Sites;
use crate::work::random::Random;

/// For each marking that is wanted.
const PROPOSALS: usize = 8;
/// For each cell: proposals without a new best, after which a climb is given up.
const PATIENCE: usize = 12;

const CAGES: [Kind; 5] = [Kind::Sum, Kind::Product, Kind::Difference, Kind::Quotient, Kind::Cage];

impl Draft<'_> {
    fn proposer<'b>(&'b self, taken: &'b Sites) -> Proposer<'b> {
        Proposer { rules: &self.blank.rules, solution: self.solution, taken }
    }

    fn taken_sites(&self) -> Sites {
        let mut taken = self.fixed_sites.clone();
        for laid in &self.laid {
            taken.take(&laid.sites);
        }
        taken
    }

    pub fn any_cell(&self, random: &mut Random) -> Cell {
        self.maker.geometry.cells[random.below(self.maker.geometry.cells.len())]
    }

    /// One that leaves these sites alone.
    fn proposal(&self, motif: usize, cell: Cell, taken: &Sites, random: &mut Random) -> Option<Arc<Laid>> {
        let marking = self.proposer(taken).propose(&self.motifs()[motif], cell, random)?;
        let sites = Some(taken.of(&marking)).filter(|sites| taken.are_free(sites))?;
        self.prepared(motif, marking, sites)
    }

    /// It takes the place of those that it meets.
    fn put(&mut self, new: Arc<Laid>) {
        self.laid.retain(|old| !old.sites.iter().any(|site| new.sites.contains(site)));
        self.laid.push(new);
    }

    /// The motifs take turns, and share the room.
    pub fn lay_out(&mut self, random: &mut Random) {
        if self.is_kenken() {
            return self.fill_with_cages(random);
        }
        let share = |motif: usize| self.motifs()[motif].usual_count(self.blank.board()).div_ceil(self.motifs().len());
        let mut turns: Vec<usize> = (0..self.motifs().len()).flat_map(|motif| vec![motif; share(motif)]).collect();
        random.shuffle(&mut turns);
        let mut taken = self.taken_sites();
        for motif in turns.into_iter().take_while(|_| !self.deadline.has_passed()) {
            if let Some(new) = (0..PROPOSALS).find_map(|_| self.proposal(motif, self.any_cell(random), &taken, random))
            {
                taken.take(&new.sites);
                self.laid.push(new);
            }
        }
    }

    pub fn lay_missing_motifs(&mut self, random: &mut Random) -> Result<(), Lack> {
        for motif in self.missing_motifs().collect::<Vec<_>>() {
            let mut rooms = [self.taken_sites(), self.fixed_sites.clone()].into_iter();
            let tries = (0..self.maker.geometry.cells.len()).take_while(|_| !self.deadline.has_passed());
            let new = rooms.find_map(|taken| {
                tries.clone().find_map(|_| self.proposal(motif, self.any_cell(random), &taken, random))
            });
            self.put(new.ok_or(Lack::Motif(motif))?);
        }
        Ok(())
    }

    /// Until singles and single rules finish the puzzle, each where they leave most in doubt. A clue that rules a
    /// witness out may make a marking needless, so such cells come last.
    pub fn add_clues(&mut self, random: &mut Random) {
        let network = self.network();
        let mut marks = self.marks(&network, self.strength());
        let mut orbits = self.maker.orbits.clone();
        random.shuffle(&mut orbits);
        let witnesses = self.witnesses.borrow();
        while !marks.is_full() && !self.deadline.has_passed() {
            let doubt = |orbit: &[usize; 2]| orbit.map(|cell| marks.possible()[cell].len()).into_iter().max();
            let spared = |orbit: &[usize; 2]| {
                let agrees = |witness: &&Marks| orbit.iter().all(|&cell| witness.possible()[cell] == self.digit(cell));
                witnesses.iter().filter(agrees).count()
            };
            let open = orbits.iter().filter(|orbit| doubt(orbit) > Some(1));
            let orbit = *open.max_by_key(|orbit| (spared(orbit), doubt(orbit))).expect("some cell is open");
            self.clues.push(orbit);
            self.give(orbit, &mut marks);
            marks = settled(&network, marks, self.strength());
        }
    }

    /// Where the clues must stay as they are: changes the markings at a cell that is in doubt, and keeps the change
    /// if no more candidates are left than before.
    pub fn climb(&mut self, random: &mut Random) -> Result<(), Lack> {
        let mut kept = self.laid.clone();
        let mut open = Vec::new();
        let mut best = usize::MAX;
        let mut idle = 0;
        while idle < PATIENCE * self.maker.geometry.cells.len() && !self.deadline.has_passed() {
            let network = self.network();
            let marks = self.marks(&network, self.strength());
            let doubts: usize = marks.possible().iter().map(|digits| digits.len()).sum();
            idle = if doubts < best { 0 } else { idle + 1 };
            if doubts <= best {
                best = doubts;
                open = marks.open_cells().collect();
                if self.is_within_reach(&network, &marks, &open, false) {
                    return Ok(());
                }
                kept.clone_from(&self.laid);
            } else {
                self.laid.clone_from(&kept);
            }
            if !(0..PROPOSALS * PROPOSALS).any(|_| self.change_at(open[random.below(open.len())], random)) {
                break;
            }
        }
        Err(Lack::Clues)
    }

    /// Returns whether it found a change to make.
    fn change_at(&mut self, cell: usize, random: &mut Random) -> bool {
        let cell = self.maker.geometry.cells[cell];
        if self.is_kenken() {
            self.cut_cages_anew(cell, random);
            return true;
        }
        let taken = if random.below(2) == 0 { self.taken_sites() } else { self.fixed_sites.clone() };
        let new = self.proposal(random.below(self.motifs().len()), cell, &taken, random);
        new.filter(|new| self.laid.iter().all(|old| old.marking != new.marking)).map(|new| self.put(new)).is_some()
    }

    /// That of a KenKen's cell, and that of one of its neighbours.
    pub fn cut_cages_anew(&mut self, cell: Cell, random: &mut Random) {
        let beside = self.blank.board().moved(cell, SIDES[random.below(4)]).unwrap_or(cell);
        self.laid.retain(|laid| !laid.marking.cells.contains(&cell) && !laid.marking.cells.contains(&beside));
        self.fill_with_cages(random);
    }

    /// Each cell gets into a KenKen's cage, unless it has a clue or the rules put it into one.
    fn fill_with_cages(&mut self, random: &mut Random) {
        let mut given: Vec<Cell> = self.clues.iter().flat_map(|&orbit| self.maker.cells_of(orbit)).collect();
        let is_cage = |marking: &&Marking| CAGES.contains(&marking.kind);
        given.extend(self.blank.rules.markings().filter(is_cage).flat_map(|cage| cage.cells.clone()));
        let old = self.laid.iter().map(|laid| laid.marking.cells.clone()).chain(given.iter().map(|&cell| vec![cell]));
        let difficulty = self.maker.request.difficulty;
        let largest = if self.hardest().is_some() { 3 } else { 4 };
        let is_ours = |cage: &[Cell]| cage.iter().all(|cell| !given.contains(cell));
        let mut cages = layout::tiling(self.solution.size(), old.collect(), largest, |cage, _| is_ours(cage), random);
        self.laid.retain(|laid| cages.contains(&laid.marking.cells));
        cages.retain(|cage| is_ours(cage) && self.laid.iter().all(|laid| laid.marking.cells != *cage));
        for cells in cages {
            let marking = self.proposer(&self.fixed_sites).arithmetic(cells, difficulty, random);
            self.laid.extend(self.prepared(0, marking, Vec::new()));
        }
    }
}
