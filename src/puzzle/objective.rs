//! What makes one solution better than another: `maximise r1c1 + 2*r9c9`.

use std::fmt;

use super::board::Board;
use super::grid::{Cell, Grid};
use super::marking::equation::{Atom, Comparison, read_sum, written};
use super::primitive::Linear;
use crate::text::fault::{Fault, fault};

/// Enough for a weight on each variable of a 36×36 cube.
const MOST_TERMS: usize = 50_000;
/// Past this, a solver's tolerances could hide a difference of 1.
const LARGEST_VALUE: i64 = 2_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sense {
    Maximise,
    Minimise,
}

impl Sense {
    /// With an s or with a z.
    pub fn named(word: &str) -> Option<Self> {
        match word {
            "maximise" | "maximize" => Some(Self::Maximise),
            "minimise" | "minimize" => Some(Self::Minimise),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Maximise => "maximise",
            Self::Minimise => "minimise",
        }
    }

    /// The engines always minimise a *cost*, which is the value times this. The value is also the cost times this.
    pub fn sign(self) -> i64 {
        match self {
            Self::Maximise => -1,
            Self::Minimise => 1,
        }
    }
}

/// It displays as its line of rule text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Objective {
    pub sense: Sense,
    /// As typed.
    pub terms: Vec<(i64, Atom)>,
}

/// The cost of a grid is `constant`, and what each cell's digit adds.
pub(crate) struct Costs {
    /// Different cells in order, each with a cost for every digit, from 1.
    pub terms: Vec<(Cell, Vec<i64>)>,
    pub constant: i64,
}

impl Objective {
    pub fn read(sense: Sense, sum: &str) -> Result<Self, Fault> {
        if sum.trim().is_empty() || sum.contains(Comparison::is_in_sign) {
            return Err(fault!("{} takes a sum with no comparison, such as r1c1 + 2*r2c2", sense.name()));
        }
        let terms = read_sum(sum)?;
        if terms.len() > MOST_TERMS {
            return Err(fault!("an objective may have at most {MOST_TERMS} terms"));
        }
        if terms.iter().all(|&(_, atom)| atom == Atom::One) {
            return Err("this objective names no cell".into());
        }
        Ok(Self { sense, terms })
    }

    /// Its cells must be on the board.
    pub(super) fn check_range(&self, board: &Board) -> Result<(), Fault> {
        let Costs { terms, constant } = self.costs(board);
        let largest = terms.iter().filter_map(|(_, costs)| costs.iter().map(|cost| cost.abs()).max());
        if largest.sum::<i64>() + constant.abs() > LARGEST_VALUE {
            return Err(fault!("its weights are too large: its value could pass {LARGEST_VALUE}"));
        }
        Ok(())
    }

    /// Whether it names one of the cube's variables.
    pub fn needs_cube(&self) -> bool {
        self.terms.iter().any(|(_, atom)| matches!(atom, Atom::Holds(..)))
    }

    /// Read off the terms as typed, with no use of [`Objective::costs`].
    pub fn value_of(&self, grid: &Grid) -> i64 {
        self.terms.iter().map(|&(factor, atom)| factor * atom.value_in(grid)).sum()
    }

    pub fn costs(&self, board: &Board) -> Costs {
        let signed = self.terms.iter().map(|&(factor, atom)| (self.sense.sign() * factor, atom));
        let linear = Linear::new(board, signed, Comparison::Equal, 0);
        Costs { terms: linear.terms, constant: -linear.target }
    }
}

impl fmt::Display for Objective {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.sense.name(), written(&self.terms))
    }
}
