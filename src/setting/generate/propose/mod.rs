//! For each kind of marking, how to propose one that a full grid keeps.

mod lines;

use std::ops::RangeInclusive;

use super::motif::Motif;
use super::sites::{CORNERS, Sites};
use crate::engines::verify;
use crate::puzzle::board::SIDES;
use crate::puzzle::grid::{Cell, Grid};
use crate::puzzle::marking::equation::Equation;
use crate::puzzle::marking::{Kind, Marking};
use crate::puzzle::rule::Rules;
use crate::setting::rate::Difficulty;
use crate::work::random::Random;

/// Longer ones tell a person little.
const LITTLE_KILLER_LENGTHS: RangeInclusive<usize> = 2..=6;

/// Proposes markings on one full grid.
pub(super) struct Proposer<'a> {
    pub rules: &'a Rules,
    pub solution: &'a Grid,
    /// Lines and cages go round what is drawn here.
    pub taken: &'a Sites,
}

impl Proposer<'_> {
    /// One that has this cell.
    pub fn propose(&self, motif: &Motif, cell: Cell, random: &mut Random) -> Option<Marking> {
        let size = self.solution.size();
        match motif {
            Motif::Line(kind) => self.built_in_line(*kind, cell, random),
            Motif::Defined(definition) => self.defined_line(definition, cell, random),
            Motif::Dot(kind) => {
                let first_side = random.below(4);
                let mut neighbours = (0..4).filter_map(|turn| self.moved(cell, SIDES[(first_side + turn) % 4]));
                neighbours.find_map(|other| self.dot(*kind, [cell.min(other), cell.max(other)]))
            }
            Motif::Inequality => {
                let mut pair = [cell, self.moved(cell, SIDES[random.below(4)])?];
                pair.sort_by_key(|&cell| self.solution[cell]);
                (self.value(pair[0]) < self.value(pair[1]))
                    .then(|| Marking::of_equation(Equation::greater(pair[1], pair[0])))
            }
            Motif::Quadruple => {
                let [down, across] = CORNERS[random.below(4)];
                let steps = [[0, 0], [down, 0], [0, across], [down, across]];
                let mut cells = steps.iter().map(|&step| self.moved(cell, step)).collect::<Option<Vec<_>>>()?;
                random.shuffle(&mut cells);
                let shown = (2 + random.below(3)).min(size - 1);
                let mut digits: Vec<i64> = cells[..shown].iter().map(|&cell| self.value(cell)).collect();
                digits.sort_unstable();
                cells.sort_unstable();
                Some(Marking::new(Kind::Quadruple, digits, cells))
            }
            Motif::Outside(kind) => self.outside_clue(*kind, cell, random),
            Motif::Cage => self.cage(cell, random),
            Motif::KenKen => None,
        }
    }

    fn moved(&self, cell: Cell, step: [isize; 2]) -> Option<Cell> {
        self.rules.board.moved(cell, step)
    }

    fn value(&self, cell: Cell) -> i64 {
        self.solution[cell].into()
    }

    fn sum(&self, cells: &[Cell]) -> i64 {
        cells.iter().map(|&cell| self.value(cell)).sum()
    }

    fn keeps(&self, marking: &Marking) -> bool {
        verify::keeps(self.rules, self.solution, marking)
    }

    /// If the two cells have it.
    pub fn dot(&self, kind: Kind, cells: [Cell; 2]) -> Option<Marking> {
        Some(Marking::new(kind, [], cells)).filter(|dot| self.keeps(dot))
    }

    fn outside_clue(&self, kind: Kind, cell: Cell, random: &mut Random) -> Option<Marking> {
        let size = self.solution.size();
        let [down, across] = match kind {
            Kind::LittleKiller => CORNERS[random.below(4)],
            // Setters put these at the top and on the left.
            Kind::Sandwich => SIDES[random.below(2)],
            _ => SIDES[random.below(4)],
        };
        let cells: Vec<Cell> = cell.run([-down, -across], size).last()?.run([down, across], size).collect();
        let number = match kind {
            Kind::LittleKiller => LITTLE_KILLER_LENGTHS.contains(&cells.len()).then(|| self.sum(&cells))?,
            Kind::Sandwich => self.sum(cells.split(|&cell| [1, size as i64].contains(&self.value(cell))).nth(1)?),
            _ => {
                let mut tallest = 0;
                let is_seen = |&&cell: &&Cell| {
                    tallest = tallest.max(self.value(cell));
                    tallest == self.value(cell)
                };
                cells.iter().filter(is_seen).count() as i64
            }
        };
        Some(Marking::new(kind, [number], cells))
    }

    fn cage(&self, start: Cell, random: &mut Random) -> Option<Marking> {
        let mut cells = vec![start];
        for _ in 0..=random.below(3) {
            let mut offers: Vec<Cell> =
                cells.iter().flat_map(|&cell| SIDES.iter().filter_map(move |&step| self.moved(cell, step))).collect();
            let is_new = |offer: Cell| cells.iter().all(|&cell| self.value(cell) != self.value(offer));
            offers.retain(|&offer| self.taken.is_free_between(offer, offer) && is_new(offer));
            cells.extend(offers.get(random.below(offers.len().max(1))));
        }
        cells.sort_unstable();
        (cells.len() > 1).then(|| Marking::new(Kind::Cage, [self.sum(&cells)], cells))
    }

    /// The clue of a KenKen's cage.
    pub fn arithmetic(&self, cells: Vec<Cell>, difficulty: Option<Difficulty>, random: &mut Random) -> Marking {
        // In percent of the cages that could have one. Quotients and differences are of little use to the easiest
        // techniques, and many sums let the rule of 45 finish a puzzle before it gets hard.
        let [quotients, differences, products] = match difficulty {
            Some(Difficulty::Easy) => [40, 20, 50],
            Some(Difficulty::Medium) | None => [75, 65, 50],
            Some(_) => [66, 85, 85],
        };
        let values = cells.iter().map(|&cell| self.value(cell));
        let [low, high] = [values.clone().min(), values.clone().max()].map(|end| end.unwrap_or(1));
        let (kind, number) = match cells.len() {
            2 if high % low == 0 && random.below(100) < quotients => (Kind::Quotient, high / low),
            2 if random.below(100) < differences => (Kind::Difference, high - low),
            2..=4 if random.below(100) < products => (Kind::Product, values.product()),
            _ => (Kind::Sum, values.sum()),
        };
        Marking::new(kind, [number], cells)
    }
}
