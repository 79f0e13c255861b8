//! Lines, found by a random walk that a kind's own test guides.

use std::ops::RangeInclusive;

use super::Proposer;
use crate::puzzle::board::SIDES;
use crate::puzzle::digits::Digits;
use crate::puzzle::grid::Cell;
use crate::puzzle::marking::{Kind, Marking};
use crate::setting::generate::sites::CORNERS;
use crate::work::random::Random;

/// So many cells are tried in the search for one line of one length.
const MOST_STEPS: usize = 60;

impl Proposer<'_> {
    pub(super) fn built_in_line(&self, kind: Kind, start: Cell, random: &mut Random) -> Option<Marking> {
        let size = self.solution.size();
        let longest = match kind {
            Kind::Arrow | Kind::Renban => 5,
            _ => 7,
        };
        let shortest = if kind == Kind::Palindrome && size > 6 { 4 } else { 3 };
        // A thermometer is grown from whichever end leaves it more room.
        let rises = 2 * self.value(start) <= size as i64;
        let mut cells = self.line(start, shortest..=longest.min(size - 1).max(3), random, &|cells, length| {
            let [first, before, last] = [0, cells.len() - 2, cells.len() - 1].map(|at| self.value(cells[at]));
            let missing = (length - cells.len()) as i64;
            match kind {
                Kind::Thermo if rises => before < last && last + missing <= size as i64,
                Kind::Thermo => before > last && last > missing,
                Kind::Whispers => 2 * (before - last).abs() >= size as i64,
                Kind::Arrow if missing == 0 => self.sum(&cells[1..]) == first,
                Kind::Arrow => self.sum(&cells[1..]) + missing <= first,
                Kind::Palindrome => cells.get(missing as usize).is_none_or(|&image| self.value(image) == last),
                _ => {
                    let digits: Digits = cells.iter().map(|&cell| self.solution[cell]).collect();
                    digits.len() == cells.len() && digits.iter().all(|digit| digit < digits.lowest() + length as u8)
                }
            }
        })?;
        if kind == Kind::Thermo && !rises {
            cells.reverse();
        }
        let head = if kind == Kind::Arrow { vec![cells.remove(0)] } else { Vec::new() };
        Some(Marking { head, ..Marking::new(kind, [], cells) })
    }

    pub(super) fn defined_line(&self, definition: &Marking, start: Cell, random: &mut Random) -> Option<Marking> {
        let rule = definition.definition()?;
        let applied = |cells: &[Cell]| {
            let names: Vec<String> = cells.iter().map(Cell::to_string).collect();
            Marking::read(&format!("{} {}", rule.name, names.join(" ")), &self.rules.definitions).ok()
        };
        let least = rule.least_cells();
        let lengths = least.max(3)..=least.max(6.min(self.solution.size()).max(3));
        let cells = self.line(start, lengths, random, &|cells, length| {
            let is_too_early = cells.len() < if rule.takes_rest { length } else { least };
            is_too_early || applied(cells).is_some_and(|line| self.keeps(&line))
        })?;
        applied(&cells)
    }

    /// `fits` tells whether two cells or more can be the start of a line of some length, or all of it.
    fn line(
        &self,
        start: Cell,
        lengths: RangeInclusive<usize>,
        random: &mut Random,
        fits: &dyn Fn(&[Cell], usize) -> bool,
    ) -> Option<Vec<Cell>> {
        // The better of two draws, since long lines often fail.
        let wanted = lengths.start() + [(); 2].map(|()| random.below(lengths.clone().count())).into_iter().max()?;
        let mut cells = vec![start];
        let mut lengths = (*lengths.start()..=wanted).rev().filter(|_| self.taken.is_free_between(start, start));
        lengths.any(|length| self.extend(&mut cells, length, &mut { MOST_STEPS }, random, fits)).then_some(cells)
    }

    /// A line neither crosses nor turns by more than a right angle, and mostly goes from side to side.
    fn extend(
        &self,
        cells: &mut Vec<Cell>,
        length: usize,
        steps_left: &mut usize,
        random: &mut Random,
        fits: &dyn Fn(&[Cell], usize) -> bool,
    ) -> bool {
        let last = cells[cells.len() - 1];
        let mut steps = [SIDES, CORNERS];
        steps.iter_mut().for_each(|steps| random.shuffle(steps));
        for &[down, across] in steps.as_flattened() {
            let Some(next) = self.moved(last, [down, across]).filter(|next| !cells.contains(next)) else { continue };
            let turns_back = cells.iter().rev().nth(1).is_some_and(|before| {
                (last.row() as isize - before.row() as isize) * down
                    + (last.column() as isize - before.column() as isize) * across
                    < 0
            });
            let crosses_itself =
                || cells.windows(2).any(|pair| self.taken.between(pair[0], pair[1]) == self.taken.between(last, next));
            let is_free = self.taken.is_free_between(next, next) && self.taken.is_free_between(last, next);
            if *steps_left == 0 || turns_back || !is_free || crosses_itself() {
                continue;
            }
            cells.push(next);
            if fits(cells, length) {
                *steps_left -= 1;
                if cells.len() == length || self.extend(cells, length, steps_left, random, fits) {
                    return true;
                }
            }
            cells.pop();
        }
        false
    }
}
