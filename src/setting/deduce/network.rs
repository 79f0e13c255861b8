//! Regions and ties that strike candidates out in turn, until none of them can.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Contradiction, Strength, Tie};
use crate::puzzle::digits::Digits;

/// Sets of cells in which no digit repeats. One that has a cell for each digit holds them all.
pub(crate) struct Houses {
    digit_count: usize,
    cells: Vec<Vec<usize>>,
    /// For each cell, the others that share a house with it, in order.
    peers: Vec<Vec<usize>>,
}

impl Houses {
    pub fn new(cells: Vec<Vec<usize>>, cell_count: usize, digit_count: usize) -> Self {
        let mut peers = vec![Vec::new(); cell_count];
        for house in &cells {
            for &cell in house {
                peers[cell].extend(house.iter().filter(|&&other| other != cell));
            }
        }
        for peers in &mut peers {
            peers.sort_unstable();
            peers.dedup();
        }
        Self { digit_count, cells, peers }
    }

    pub fn peers_of(&self, cell: usize) -> &[usize] {
        &self.peers[cell]
    }

    pub fn share_one(&self, cell: usize, other: usize) -> bool {
        self.peers[cell].binary_search(&other).is_ok()
    }
}

#[derive(Clone)]
pub(crate) struct Network {
    houses: Arc<Houses>,
    pub ties: Vec<Arc<Tie>>,
    /// For each tie, the numbers that its cells have here.
    members: Vec<Vec<usize>>,
    ties_of: Vec<Vec<usize>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Turn {
    /// It is not in force.
    Never,
    Had,
    Due,
}

/// Pencil marks, and what has yet to be told of their changes.
#[derive(Clone)]
pub(crate) struct Marks {
    /// A cell that has one candidate counts as filled.
    possible: Vec<Digits>,
    changed: Vec<usize>,
    /// For each tie.
    turns: Vec<Turn>,
    due: VecDeque<usize>,
}

impl Marks {
    pub fn possible(&self) -> &[Digits] {
        &self.possible
    }

    /// Strikes out all of a cell's candidates but these.
    #[inline]
    pub fn keep(&mut self, cell: usize, digits: Digits) {
        let kept = self.possible[cell].and(digits);
        if kept != self.possible[cell] {
            self.possible[cell] = kept;
            self.changed.push(cell);
        }
    }

    #[inline]
    pub fn strike(&mut self, cell: usize, digits: Digits) {
        self.keep(cell, self.possible[cell].without(digits));
    }

    pub fn enforce(&mut self, tie: usize) {
        if std::mem::replace(&mut self.turns[tie], Turn::Due) != Turn::Due {
            self.due.push_back(tie);
        }
    }

    pub fn is_in_force(&self, tie: usize) -> bool {
        self.turns[tie] != Turn::Never
    }

    pub fn open_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.possible.len()).filter(|&cell| self.possible[cell].has_several())
    }

    pub fn is_full(&self) -> bool {
        self.open_cells().next().is_none()
    }
}

impl Network {
    pub fn new(houses: Arc<Houses>, ties: Vec<Arc<Tie>>) -> Self {
        let members = ties.iter().map(|tie| tie.cells.clone()).collect();
        Self::with_members(houses, ties, members)
    }

    fn with_members(houses: Arc<Houses>, ties: Vec<Arc<Tie>>, members: Vec<Vec<usize>>) -> Self {
        let mut ties_of = vec![Vec::new(); houses.peers.len()];
        for (tie, cells) in members.iter().enumerate() {
            for &cell in cells {
                ties_of[cell].push(tie);
            }
        }
        Self { houses, ties, members, ties_of }
    }

    /// Only these ties and these cells, which are in order and include the ties' own. Both are numbered anew.
    pub fn part(&self, ties: &[usize], cells: &[usize]) -> Self {
        let renumbered = |old: &Vec<usize>| old.iter().filter_map(|cell| cells.binary_search(cell).ok()).collect();
        let houses = self.houses.cells.iter().map(renumbered).filter(|house: &Vec<usize>| house.len() > 1);
        Self::with_members(
            Houses::new(houses.collect(), cells.len(), self.houses.digit_count).into(),
            ties.iter().map(|&tie| self.ties[tie].clone()).collect(),
            ties.iter().map(|&tie| renumbered(&self.members[tie])).collect(),
        )
    }

    pub fn ties_of(&self, cell: usize) -> &[usize] {
        &self.ties_of[cell]
    }

    /// Every digit in every cell, with these ties in force.
    pub fn fresh_marks(&self, ties: impl IntoIterator<Item = usize>) -> Marks {
        let mut marks = Marks {
            possible: vec![Digits::up_to(self.houses.digit_count); self.ties_of.len()],
            changed: Vec::new(),
            turns: vec![Turn::Never; self.ties.len()],
            due: VecDeque::new(),
        };
        for tie in ties {
            marks.enforce(tie);
        }
        marks
    }

    /// These candidates, with every tie in force.
    pub fn marks(&self, possible: impl IntoIterator<Item = Digits>) -> Marks {
        let mut marks = self.fresh_marks(0..self.ties.len());
        for (cell, digits) in possible.into_iter().enumerate() {
            marks.keep(cell, digits);
        }
        marks
    }

    /// The result doesn't depend on the order of the turns.
    pub fn settle(&self, marks: &mut Marks, strength: Strength) -> Result<(), Contradiction> {
        let mut own = Vec::new();
        loop {
            while let Some(cell) = marks.changed.pop() {
                if marks.possible[cell].is_empty() {
                    return Err(Contradiction);
                }
                self.tell_of(cell, None, marks);
            }
            if let Some(tie) = marks.due.pop_front() {
                own.clear();
                own.extend(self.members[tie].iter().map(|&cell| marks.possible[cell]));
                self.ties[tie].narrow(&mut own, strength)?;
                marks.turns[tie] = Turn::Had;
                for (&cell, &digits) in self.members[tie].iter().zip(&own) {
                    if !marks.possible[cell].without(digits).is_empty() {
                        marks.possible[cell] = marks.possible[cell].and(digits);
                        // A cell that this leaves empty has changed already, and so is still to be seen.
                        self.tell_of(cell, Some(tie), marks);
                    }
                }
            } else if strength == Strength::Easy || !self.fill_hidden_singles(marks)? {
                return Ok(());
            }
        }
    }

    /// Tells a cell's peers and ties of its change, but for the tie that made it.
    #[inline]
    fn tell_of(&self, cell: usize, maker: Option<usize>, marks: &mut Marks) {
        let digits = marks.possible[cell];
        if !digits.has_several() {
            for &peer in &self.houses.peers[cell] {
                marks.strike(peer, digits);
            }
        }
        for &tie in &self.ties_of[cell] {
            if marks.turns[tie] == Turn::Had && Some(tie) != maker {
                marks.enforce(tie);
            }
        }
    }

    /// Returns whether there were any.
    fn fill_hidden_singles(&self, marks: &mut Marks) -> Result<bool, Contradiction> {
        let all = Digits::up_to(self.houses.digit_count);
        for house in self.houses.cells.iter().filter(|house| house.len() == self.houses.digit_count) {
            let [mut once, mut twice, mut open] = [Digits::NONE; 3];
            for digits in house.iter().map(|&cell| marks.possible[cell]) {
                twice |= once.and(digits);
                once |= digits;
                open |= if digits.has_several() { digits } else { Digits::NONE };
            }
            if once != all {
                return Err(Contradiction);
            }
            for digit in open.without(twice).iter() {
                let cell = house.iter().find(|&&cell| marks.possible[cell].has(digit)).ok_or(Contradiction)?;
                marks.keep(*cell, Digits::of(digit));
            }
        }
        Ok(!marks.changed.is_empty())
    }
}
