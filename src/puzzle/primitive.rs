//! The few rules that all markings come down to. The engines know these, and no marking.

use std::collections::BTreeMap;
use std::ops::{Deref, Range};
use std::sync::Arc;

use super::area::Area;
use super::automaton::Automaton;
use super::board::Board;
pub(crate) use super::digits::Digits;
use super::grid::Cell;
use super::marking::equation::{Atom, Comparison};
use super::relation::Relation;

#[derive(Clone, Debug)]
pub(crate) enum Primitive {
    /// The cell holds one of these digits.
    Allowed(Cell, Digits),
    /// Two different cells.
    Pair([Cell; 2], Arc<Partners>),
    /// No digit stands twice in these cells.
    Distinct(Vec<Cell>),
    Linear(Linear),
    /// One of the cases holds. No grid meets two of them.
    OneOf(Vec<Cell>, Vec<Case>),
    /// A condition that reads at least one cell.
    Automaton(Arc<Automaton>),
    /// At least one of these conditions holds.
    AnyOf(Vec<Arc<Automaton>>),
    Connected(Arc<Area>),
}

/// For each digit of a pair's first cell, from 1, the digits that the second may hold.
#[derive(Clone, Debug)]
pub(crate) struct Partners {
    pub table: Vec<Digits>,
    /// The table is where all of these hold. There are none if it has no short formula.
    pub formula: Vec<Relation>,
}

impl Deref for Partners {
    type Target = [Digits];

    fn deref(&self) -> &[Digits] {
        &self.table
    }
}

/// Each cell adds the weight of its digit, and the total is compared with `target`.
#[derive(Clone, Debug)]
pub(crate) struct Linear {
    /// Different cells, each with a weight for every digit, from 1.
    pub terms: Vec<(Cell, Vec<i64>)>,
    pub comparison: Comparison,
    pub target: i64,
    /// It counts variables of the cube, and is no sum of digits.
    pub is_count: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Case {
    /// For each of the cells.
    pub allowed: Vec<Digits>,
    /// These of the cells add up to the number. It comes only where all of the cells hold different digits.
    pub sum: Option<(Range<usize>, i64)>,
}

impl Primitive {
    /// About how many entries it takes in either engine. It stops counting once it is past `most`.
    pub(super) fn cost(&self, size: usize, most: usize) -> usize {
        match self {
            Self::Allowed(..) => size,
            Self::Pair(_, partners) => size + partners.iter().map(|allowed| size - allowed.len()).sum::<usize>(),
            Self::Distinct(cells) => size * cells.len(),
            Self::Linear(linear) => linear.partial_sums(most / size) * size,
            // The sets of digits with one sum are at most about 2^size / size².
            Self::OneOf(cells, cases) if cases.iter().any(|case| case.sum.is_some()) => {
                2usize.saturating_pow(size as u32).saturating_mul(cells.len()) / 8
            }
            Self::OneOf(cells, cases) => size * cells.len() * cases.len(),
            Self::Automaton(condition) => condition.moves(),
            Self::AnyOf(branches) => branches.iter().map(|branch| branch.moves()).sum(),
            Self::Connected(area) => (2 * size + 12) * area.cells.len(),
        }
    }
}

impl Linear {
    pub fn new(
        board: &Board,
        terms: impl Iterator<Item = (i64, Atom)>,
        comparison: Comparison,
        mut target: i64,
    ) -> Self {
        let mut weights = BTreeMap::<Cell, Vec<i64>>::new();
        let mut is_count = true;
        for (coefficient, atom) in terms {
            let zeros = || vec![0; board.digit_count()];
            match atom {
                Atom::One => target -= coefficient,
                Atom::Holds(cell, digit) => {
                    let level = i64::from(digit) - board.value_in(cell, 1);
                    weights.entry(cell).or_insert_with(zeros)[level as usize] += coefficient
                }
                Atom::Digit(cell) => {
                    // With two digits, a cell's value is one variable of the cube.
                    is_count &= board.digit_count() == 2;
                    for (weight, value) in
                        weights.entry(cell).or_insert_with(zeros).iter_mut().zip(board.value_in(cell, 1)..)
                    {
                        *weight += coefficient * value;
                    }
                }
            }
        }
        Self { terms: weights.into_iter().collect(), comparison, target, is_count }
    }

    /// The least and the greatest weight of each term.
    pub fn ranges(&self) -> impl Iterator<Item = [i64; 2]> {
        self.terms.iter().map(|(_, weights)| [weights.iter().min(), weights.iter().max()].map(|end| *end.unwrap_or(&0)))
    }

    /// How many totals the first terms can have that leave the target in reach, over all numbers of terms.
    pub fn partial_sums(&self, most: usize) -> usize {
        let mut rest = self.ranges().fold([0, 0], |rest, [least, greatest]| [rest[0] + least, rest[1] + greatest]);
        let mut totals = vec![0];
        let mut count = 0;
        for ((_, weights), [least, greatest]) in self.terms.iter().zip(self.ranges()) {
            rest = [rest[0] - least, rest[1] - greatest];
            let next = totals.iter().flat_map(|total| weights.iter().map(move |weight| total + weight));
            totals = next.filter(|total| (rest[0]..=rest[1]).contains(&(self.target - total))).collect();
            totals.sort_unstable();
            totals.dedup();
            count += totals.len() + 2;
            if count > most {
                return most + 1;
            }
        }
        count
    }
}
