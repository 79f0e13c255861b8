//! Takes from a draft what it can do without.

use super::{Draft, settled};
use crate::engines::quick::verdict_with;
use crate::puzzle::Verdict;
use crate::setting::deduce::{Found, Marks, Network, Search, Strength};
use crate::setting::rate::{ByHand, Difficulty, Marked};
use crate::work::random::Random;

/// Trials in a search for a second solution, where only that can settle the question.
const PATIENCE: usize = 3000;
/// The same, where the search only spares the techniques a try that can't succeed.
const GLANCE: usize = 60;
/// With more cells than this, a clue gets only a glance. Else the puzzle would grow too hard to prove anything of.
const MOST_CELLS_FOR_PATIENCE: usize = 81;

#[derive(Clone, Copy)]
enum Item {
    Clue([usize; 2]),
    /// Its place among the laid markings.
    Marking(usize),
}

struct Sieve<'a> {
    draft: &'a Draft<'a>,
    network: &'a Network,
    strength: Strength,
    /// Whether marks are good enough that lack an item with these cells.
    suffices: &'a dyn Fn(&Marks, &[usize]) -> bool,
}

impl Sieve<'_> {
    fn with(&self, mut marks: Marks, items: &[Item]) -> Marks {
        for item in items {
            match *item {
                Item::Clue(orbit) => self.draft.give(orbit, &mut marks),
                Item::Marking(tie) => marks.enforce(tie),
            }
        }
        settled(self.network, marks, self.strength)
    }

    /// The items that are left if each is taken away in turn, and put back unless the rest suffice. `marks` have all
    /// but the items. Halving the list lets many such tests share what follows from the items that they share.
    fn needed(&self, marks: Marks, items: &[Item]) -> Vec<Item> {
        match items {
            _ if marks.is_full() => Vec::new(),
            _ if self.draft.deadline.has_passed() => items.into(),
            [] => Vec::new(),
            [Item::Clue(orbit)] if (self.suffices)(&marks, orbit) => Vec::new(),
            [Item::Marking(tie)] if (self.suffices)(&marks, &self.network.ties[*tie].cells) => Vec::new(),
            [item] => vec![*item],
            _ => {
                let (first, second) = items.split_at(items.len() / 2);
                let mut needed = self.needed(self.with(marks.clone(), second), first);
                needed.extend(self.needed(self.with(marks, &needed), second));
                needed
            }
        }
    }
}

/// Whether a full grid fits the marks, and keeps the markings that are in force there.
fn still_solves(witness: &Marks, network: &Network, marks: &Marks) -> bool {
    witness.possible().iter().zip(marks.possible()).all(|(&digit, left)| !left.and(digit).is_empty()) && {
        let mut trial = marks.clone();
        for (cell, &digit) in witness.possible().iter().enumerate() {
            trial.keep(cell, digit);
        }
        network.settle(&mut trial, Strength::Easy).is_ok()
    }
}

impl Draft<'_> {
    /// `found` is what the search for a second solution gave. Unless `must_know`, it says no where that can't tell.
    fn is_unique(&self, found: &Found, marks: &Marks, must_know: bool) -> bool {
        match found {
            Found::None => true,
            Found::Unknown if must_know => {
                let known = (0..marks.possible().len()).filter(|&cell| !marks.possible()[cell].has_several());
                let laid = self.laid.iter().enumerate().filter(|&(tie, _)| marks.is_in_force(tie));
                self.puzzle(known, laid.map(|(_, laid)| laid)).is_some_and(|puzzle| {
                    matches!(verdict_with(&puzzle, &puzzle.clues, self.deadline), Verdict::Unique(_))
                })
            }
            Found::Unknown | Found::Solution(_) => false,
        }
    }

    /// Any second solution must differ in one of the `suspects`.
    fn rival(&self, network: &Network, marks: &Marks, suspects: &[usize], trials: usize) -> Found {
        let solution = (0..marks.possible().len()).map(|cell| self.digit(cell)).collect();
        Search::new(network, solution, trials).rival(marks, suspects.iter().copied())
    }

    /// For settled marks. The rest is as for the two functions above.
    pub fn is_within_reach(&self, network: &Network, marks: &Marks, suspects: &[usize], must_know: bool) -> bool {
        match self.hardest() {
            _ if marks.is_full() => true,
            None => {
                let is_patient = must_know || marks.possible().len() <= MOST_CELLS_FOR_PATIENCE;
                let found = self.rival(network, marks, suspects, if is_patient { PATIENCE } else { GLANCE });
                self.is_unique(&found, marks, must_know)
            }
            Some(Difficulty::Easy | Difficulty::Medium) => false,
            Some(_) if matches!(self.rival(network, marks, suspects, GLANCE), Found::Solution(_)) => false,
            Some(hardest) => {
                let in_force = (0..network.ties.len()).filter(|&tie| marks.is_in_force(tie));
                let is_simple = self.fixed.is_simple && self.laid.iter().all(|laid| laid.is_simple);
                let geometry = &self.maker.geometry;
                let marked = Marked::new(geometry, in_force.map(|tie| network.ties[tie].clone()).collect(), is_simple);
                ByHand::resumed(self.blank, geometry, marked, marks, self.deadline).finishes(hardest)
            }
        }
    }

    pub fn trim_clues(&mut self, random: &mut Random) {
        random.shuffle(&mut self.clues);
        let network = self.network();
        let must_know = self.maker.request.is_minimal;
        let suffices = |marks: &Marks, cells: &[usize]| self.is_within_reach(&network, marks, cells, must_know);
        let sieve = Sieve { draft: self, network: &network, strength: self.strength(), suffices: &suffices };
        let items: Vec<Item> = self.clues.iter().map(|&orbit| Item::Clue(orbit)).collect();
        let needed = sieve.needed(sieve.with(network.marks([]), &[]), &items);
        self.clues =
            needed.iter().filter_map(|item| if let Item::Clue(orbit) = item { Some(*orbit) } else { None }).collect();
    }

    /// The last of its motif is tried last, so that it is the likeliest to stay.
    pub fn trim_markings(&mut self, random: &mut Random) {
        random.shuffle(&mut self.laid);
        let mut is_met = vec![false; self.motifs().len()];
        let are_first: Vec<bool> =
            self.laid.iter().map(|laid| !std::mem::replace(&mut is_met[laid.motif], true)).collect();
        let mut ordered: Vec<_> = are_first.into_iter().zip(self.laid.drain(..)).collect();
        ordered.sort_by_key(|&(is_first, _)| is_first);
        self.laid = ordered.into_iter().map(|(_, laid)| laid).collect();
        self.keep_markings(self.strength(), |draft, network, marks, cells| {
            draft.is_within_reach(network, marks, cells, true)
        });
    }

    /// Those that the grade needs, but uniqueness doesn't. Returns whether there were any.
    pub fn drop_needless_markings(&mut self) -> bool {
        let before = self.laid.len();
        if self.hardest().is_some() {
            let earlier = self.witnesses.take();
            self.keep_markings(Strength::Full, |draft, network, marks, cells| {
                let found = match earlier.iter().find(|witness| still_solves(witness, network, marks)) {
                    Some(witness) => Found::Solution(witness.clone()),
                    None => draft.rival(network, marks, cells, PATIENCE),
                };
                if let Found::Solution(witness) = &found {
                    draft.witnesses.borrow_mut().push(witness.clone());
                }
                draft.is_unique(&found, marks, true)
            });
        }
        self.laid.len() < before
    }

    fn keep_markings(&mut self, strength: Strength, suffices: impl Fn(&Self, &Network, &Marks, &[usize]) -> bool) {
        if self.is_kenken() {
            return;
        }
        let network = self.network();
        let suffices = |marks: &Marks, cells: &[usize]| suffices(self, &network, marks, cells);
        let sieve = Sieve { draft: self, network: &network, strength, suffices: &suffices };
        let clues: Vec<Item> = self.clues.iter().map(|&orbit| Item::Clue(orbit)).collect();
        let marks = sieve.with(network.fresh_marks(self.laid.len()..network.ties.len()), &clues);
        let needed = sieve.needed(marks, &(0..self.laid.len()).map(Item::Marking).collect::<Vec<_>>());
        let laid = |item: &Item| if let Item::Marking(tie) = item { Some(self.laid[*tie].clone()) } else { None };
        self.laid = needed.iter().filter_map(laid).collect();
    }
}
