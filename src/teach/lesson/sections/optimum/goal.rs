//! A model with an objective, and the way from its costs, which are minimised, to the values that a reader sees.

use super::{decimal, whole};
use crate::engines::ilp::model::CubeModel;
use crate::milp::{Program, VariableId};
use crate::teach::lesson::subject::Subject;

pub(super) struct Goal {
    /// With the clues put in.
    pub model: CubeModel,
    /// A value is `constant + sign · cost`.
    pub sign: i64,
    pub constant: i64,
}

impl Goal {
    /// The puzzle's own objective.
    pub fn of(subject: &Subject) -> Option<Self> {
        // Not the subject's reduced model, which keeps at 0 what no constraint mentions.
        let objective = subject.puzzle.objective()?;
        let (model, restatement) = subject.whole().without_clues().with_objective(objective);
        let sign = restatement.sense.sign();
        Some(Self { model, sign, constant: sign * restatement.offset })
    }

    /// For a puzzle that has no objective of its own.
    pub fn maximising(subject: &Subject, weights: impl IntoIterator<Item = (VariableId, i64)>) -> Self {
        let mut model = subject.reduced.clone();
        model.minimise(weights.into_iter().map(|(id, weight)| (id, -weight)).collect());
        Self { model, sign: -1, constant: 0 }
    }

    pub fn program(&self) -> &Program {
        self.model.program()
    }

    pub fn cost_at(&self, point: &[f64]) -> f64 {
        self.program().cost_at(point)
    }

    pub fn cost_of(&self, solution: &[i32]) -> i64 {
        self.program().cost_of(solution)
    }

    pub fn value(&self, cost: i64) -> i64 {
        self.constant + self.sign * cost
    }

    pub fn lp_value(&self, cost: f64) -> f64 {
        self.constant as f64 + self.sign as f64 * cost
    }

    pub fn shown(&self, cost: i64) -> String {
        whole(self.value(cost))
    }

    pub fn shown_lp(&self, cost: f64) -> String {
        decimal(self.lp_value(cost))
    }

    /// The first word when maximising, and the second when minimising.
    pub fn word(&self, maximising: &'static str, minimising: &'static str) -> &'static str {
        if self.sign < 0 { maximising } else { minimising }
    }
}

/// The least whole cost that an LP's cost allows. Where the LP solver may have erred, it is the weaker bound.
pub(super) fn rounded_up(cost: f64) -> i64 {
    (cost - crate::milp::INTEGRALITY_TOLERANCE - cost.abs() * 1e-9).ceil() as i64
}
