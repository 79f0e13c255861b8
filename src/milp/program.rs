//! The numbers of a model: bounded integer variables, rows and an objective.

use super::row::{Limit, Row, VariableId};
use crate::work::deadline::Stopped;

/// How far from a whole number a solver's value may be and still count as that number.
pub(crate) const INTEGRALITY_TOLERANCE: f64 = 1e-5;

pub(crate) fn is_fractional(value: f64) -> bool {
    !value.is_finite() || (value - value.round()).abs() > INTEGRALITY_TOLERANCE
}

/// A value for each variable.
pub(crate) type Solution = Vec<i32>;

/// An integer between two bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Variable {
    pub lower: i32,
    pub upper: i32,
    /// It only helps to state a rule. Solutions that differ in nothing else count as one.
    pub is_auxiliary: bool,
}

impl Variable {
    pub const BINARY: Self = Self { lower: 0, upper: 1, is_auxiliary: false };

    /// The ends of `i32` stand for no bound. Only a backend can take those.
    pub fn as_floats(self) -> [f64; 2] {
        [self.lower, self.upper].map(|bound| match bound {
            i32::MIN => f64::NEG_INFINITY,
            i32::MAX => f64::INFINITY,
            _ => bound.into(),
        })
    }

    pub fn largest_finite(self) -> f64 {
        self.as_floats().into_iter().map(f64::abs).filter(|bound| bound.is_finite()).fold(0.0, f64::max)
    }

    pub fn fixed_at(self, value: i32) -> Self {
        Self { lower: value, upper: value, ..self }
    }

    /// The value that its bounds pin it to.
    pub fn fixed(self) -> Option<i32> {
        (self.lower == self.upper).then_some(self.lower)
    }

    pub fn is_binary(self) -> bool {
        self.lower >= 0 && self.upper <= 1
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Program {
    pub variables: Vec<Variable>,
    pub rows: Vec<Row>,
    /// The terms to minimise. With none, any solution will do.
    pub objective: Vec<(VariableId, i64)>,
    /// A promise that strengthens [`Program::forbid`]: of the variables that one solution sets to 1,
    /// any other solution sets at least so many to 0. Auxiliary variables don't count.
    pub least_lost: usize,
    /// In order, the variables that need not be whole. Only a backend can take those.
    pub continuous: Vec<VariableId>,
    /// For a backend that makes random choices. With 0 it keeps its own.
    pub seed: u32,
}

impl Program {
    /// The variables that tell solutions apart.
    pub fn deciding(&self) -> impl Iterator<Item = VariableId> {
        (0..self.variables.len()).filter(|&id| !self.variables[id].is_auxiliary)
    }

    /// The cut that only this solution of a binary program breaks. With S as its ones:
    ///
    /// Σ over S of x ≤ |S| − k, if k of them must be lost; otherwise
    /// Σ over S of x − Σ outside S of x ≤ |S| − 1.
    pub fn forbid(&self, solution: &[i32]) -> Row {
        let ones: Vec<VariableId> = self.deciding().filter(|&id| solution[id] == 1).collect();
        let count = ones.len() as i64;
        if self.least_lost > 0 {
            return Row::sum(ones, Limit::AtMost(count - self.least_lost as i64));
        }
        Row::weighted(self.deciding().map(|id| (id, if solution[id] == 1 { 1 } else { -1 })), Limit::AtMost(count - 1))
    }

    pub fn cost_of(&self, solution: &[i32]) -> i64 {
        self.objective.iter().map(|&(id, cost)| cost * i64::from(solution[id])).sum()
    }

    pub fn cost_at(&self, point: &[f64]) -> f64 {
        self.objective.iter().map(|&(id, cost)| cost as f64 * point[id]).sum()
    }

    /// Whether every row holds.
    pub fn allows(&self, solution: &[i32]) -> bool {
        self.rows.iter().all(|row| row.limit.allows(row.terms().map(|(id, a)| a * i64::from(solution[id])).sum()))
    }

    /// The number of terms in all rows.
    pub fn entries(&self) -> usize {
        self.rows.iter().map(Row::len).sum()
    }

    pub(super) fn has_only_unit_rows(&self) -> bool {
        self.rows.iter().all(|row| row.as_unit().is_some())
    }

    /// Whether the rows hold, if that doesn't depend on any variable.
    pub(super) fn constant_truth(&self) -> Option<bool> {
        let fails = self.rows.iter().any(|row| row.is_empty() && !row.limit.allows(0));
        (fails || self.variables.is_empty()).then_some(!fails)
    }

    /// The whole numbers that a solver's values stand for.
    pub(super) fn round(&self, values: &[f64]) -> Result<Solution, Stopped> {
        if values.len() != self.variables.len() {
            let counts = format!("{} values came back for {} variables", values.len(), self.variables.len());
            return Err(Stopped::Failure(counts));
        }
        let round = |(&value, variable): (&f64, &Variable)| {
            let whole = value.round() as i32;
            if is_fractional(value) || !(variable.lower..=variable.upper).contains(&whole) {
                return Err(Stopped::Failure(format!("a variable came back as {value}, which it can't be")));
            }
            Ok(whole)
        };
        values.iter().zip(&self.variables).map(round).collect()
    }
}
