//! A model with an objective, and the way from its costs, which are minimised, to the values that a reader sees.

use super::{decimal, whole};
use crate::engines::ilp::model::CubeModel;
use crate::milp::{Program, VariableId};
use crate::teach::lesson::sections::LeftOut;
use crate::teach::lesson::subject::Subject;

pub(super) struct Goal {
    /// With the clues put in.
    pub model: CubeModel,
    /// A value is `constant + sign · cost`.
    pub sign: i64,
    pub constant: i64,
}

impl Goal {
    /// The puzzle's own objective, if it has one. An error holds for each of these sections.
    pub fn of(subject: &Subject) -> Result<Option<Self>, LeftOut> {
        if subject.is_handout {
            return Err(LeftOut::IN_HANDOUT);
        }
        let Some(objective) = subject.puzzle.objective() else { return Ok(None) };
        if !subject.puzzle.rules.filter.keeps_every_cell() {
            return Err(LeftOut::Nothing("an objective needs one digit in each cell"));
        }
        let (model, restatement) = subject.reduced.clone().with_objective(objective);
        let sign = restatement.sense.sign();
        Ok(Some(Self { model, sign, constant: sign * restatement.offset }))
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

    fn lp_value(&self, cost: f64) -> f64 {
        self.constant as f64 + self.sign as f64 * cost
    }

    /// For the JSON, without the solver's noise in the last places.
    pub fn lp_figure(&self, cost: f64) -> f64 {
        // Adding zero turns -0 into 0.
        (self.lp_value(cost) * 1e6).round() / 1e6 + 0.0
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
