//! A linear expression: a constant, and multiples of variables.

use std::collections::BTreeMap;

use crate::milp::{Limit, Row, VariableId};

#[derive(Clone, Default)]
pub(super) struct Form {
    /// No coefficient is 0.
    pub terms: BTreeMap<VariableId, i64>,
    pub constant: i64,
}

impl Form {
    pub fn number(constant: i64) -> Self {
        Self { constant, ..Self::default() }
    }

    pub fn variable(id: VariableId) -> Self {
        Self { terms: [(id, 1)].into(), constant: 0 }
    }

    pub fn sum<'a>(forms: impl IntoIterator<Item = &'a Self>) -> Self {
        forms.into_iter().fold(Self::default(), |sum, form| sum.plus(1, form))
    }

    /// With a multiple of another.
    pub fn plus(mut self, factor: i64, other: &Self) -> Self {
        for (&id, coefficient) in &other.terms {
            *self.terms.entry(id).or_default() += factor * coefficient;
        }
        self.terms.retain(|_, coefficient| *coefficient != 0);
        self.constant += factor * other.constant;
        self
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.clone().plus(-1, other)
    }

    pub fn times(&self, factor: i64) -> Self {
        Self::default().plus(factor, self)
    }

    pub fn row(&self, limit: Limit) -> Row {
        Row::weighted(self.terms.clone(), limit.less(self.constant))
    }
}
