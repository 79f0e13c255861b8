//! Why a cut is valid, and the cut that follows from that, in exact arithmetic.

use std::collections::BTreeMap;

use crate::milp::program::Program;
use crate::milp::row::{Limit, Row, VariableId};

/// One limit of a row, read as Σ a·x ≤ b.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Side {
    pub row: usize,
    /// It is the lower limit, and so the row is multiplied by −1.
    pub is_negated: bool,
}

impl Side {
    /// Those that the row has, the upper limit first.
    pub(super) fn all_of(program: &Program, row: usize) -> impl Iterator<Item = Self> {
        [false, true].map(|is_negated| Self { row, is_negated }).into_iter().filter(|side| side.rhs(program).is_some())
    }

    fn sign(self) -> i128 {
        if self.is_negated { -1 } else { 1 }
    }

    pub(super) fn terms(self, program: &Program) -> impl Iterator<Item = (VariableId, i128)> {
        program.rows[self.row].terms().map(move |(id, coefficient)| (id, self.sign() * i128::from(coefficient)))
    }

    pub(super) fn rhs(self, program: &Program) -> Option<i128> {
        let [least, most] = program.rows.get(self.row)?.limit.range();
        Some(self.sign() * i128::from(if self.is_negated { least } else { most }?))
    }

    /// How far the least sum that the bounds allow is below the limit.
    pub(super) fn room(self, program: &Program) -> Option<i128> {
        let rhs = self.rhs(program)?;
        let least = |(id, coefficient): (VariableId, i128)| {
            let variable = program.variables[id];
            coefficient * i128::from(if coefficient > 0 { variable.lower } else { variable.upper })
        };
        Some(rhs - self.terms(program).map(least).sum::<i128>())
    }
}

/// Rows are given by their numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// For each two members, one of the rows says that they can't both be 1. So at most one member is 1.
    Clique { members: Vec<VariableId>, rows: Vec<usize> },
    /// Each member's row says that it and the next can't both be 1. So of 2k + 1 members at most k are 1.
    OddCycle { members: Vec<VariableId>, rows: Vec<usize> },
    /// Add up the sides. Make each odd coefficient even: by adding x ≤ upper for the variables that are `raised`, and
    /// −x ≤ −lower for the others. Then halve the sum, and round its right-hand side down.
    HalfSum { sides: Vec<Side>, raised: Vec<VariableId> },
}

impl Reason {
    pub fn rows(&self) -> Vec<usize> {
        match self {
            Self::Clique { rows, .. } | Self::OddCycle { rows, .. } => rows.clone(),
            Self::HalfSum { sides, .. } => sides.iter().map(|side| side.row).collect(),
        }
    }
}

/// The only way to get one is [`Cut::proved_by`].
#[derive(Clone, Debug)]
pub(crate) struct Cut {
    row: Row,
    reason: Reason,
}

impl Cut {
    /// `None` if the reason doesn't hold, or if some variable is not a bounded integer.
    pub(super) fn proved_by(reason: Reason, program: &Program) -> Option<Self> {
        let is_bounded = program.variables.iter().flat_map(|variable| variable.as_floats()).all(f64::is_finite);
        if !is_bounded || !program.continuous.is_empty() {
            return None;
        }
        let row = match &reason {
            Reason::Clique { members, rows } => clique(program, members, rows),
            Reason::OddCycle { members, rows } => odd_cycle(program, members, rows),
            Reason::HalfSum { sides, raised } => half_sum(program, sides, raised),
        }?;
        Some(Self { row, reason })
    }

    /// Always Σ a·x ≤ b.
    pub fn row(&self) -> &Row {
        &self.row
    }

    pub fn reason(&self) -> &Reason {
        &self.reason
    }

    pub fn violation(&self, point: &[f64]) -> f64 {
        self.row.limit.miss(self.row.activity(point))
    }
}

/// Whether the row keeps two binary variables from both being 1.
fn excludes(program: &Program, row: usize, pair: [VariableId; 2]) -> bool {
    let is_open = |id: VariableId| program.variables.get(id).is_some_and(|x| (x.lower, x.upper) == (0, 1));
    let overflows = |side: Side| {
        let taken = side.terms(program).filter(|(id, _)| pair.contains(id)).map(|(_, coefficient)| coefficient.max(0));
        side.room(program).is_some_and(|room| taken.sum::<i128>() > room)
    };
    pair.into_iter().all(is_open) && Side::all_of(program, row).any(overflows)
}

fn clique(program: &Program, members: &[VariableId], rows: &[usize]) -> Option<Row> {
    let is_excluded = |pair| rows.iter().any(|&row| excludes(program, row, pair));
    let mut pairs = (0..members.len()).flat_map(|at| members[..at].iter().map(move |&other| [members[at], other]));
    (members.len() > 1 && pairs.all(is_excluded)).then(|| at_most(members, 1))
}

fn odd_cycle(program: &Program, members: &[VariableId], rows: &[usize]) -> Option<Row> {
    let length = members.len();
    let is_link = |at: usize| excludes(program, rows[at], [members[at], members[(at + 1) % length]]);
    (length % 2 == 1 && rows.len() == length && (0..length).all(is_link)).then(|| at_most(members, length / 2))
}

fn at_most(members: &[VariableId], most: usize) -> Row {
    Row::weighted(members.iter().map(|&id| (id, 1)), Limit::AtMost(most as i64))
}

fn half_sum(program: &Program, sides: &[Side], raised: &[VariableId]) -> Option<Row> {
    let mut sum: BTreeMap<VariableId, i128> = BTreeMap::new();
    let mut rhs = 0;
    for side in sides {
        rhs += side.rhs(program)?;
        for (id, coefficient) in side.terms(program) {
            *sum.entry(id).or_default() += coefficient;
        }
    }
    for (id, coefficient) in sum.iter_mut().filter(|(_, coefficient)| **coefficient % 2 != 0) {
        let variable = program.variables[*id];
        let (sign, bound) = if raised.contains(id) { (1, variable.upper) } else { (-1, variable.lower) };
        *coefficient += sign;
        rhs += sign * i128::from(bound);
    }
    let half = |number: i128| i64::try_from(number.div_euclid(2)).ok();
    let terms: Option<Vec<_>> = sum.into_iter().map(|(id, coefficient)| Some((id, half(coefficient)?))).collect();
    Some(Row::weighted(terms?, Limit::AtMost(half(rhs)?)))
}
