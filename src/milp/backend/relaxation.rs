//! A model's LP relaxation, kept from one solve to the next.

use crate::deadline::Deadline;
use crate::sudoku::engines::ilp::model::{Constraint, VariableId};

pub(crate) trait Relaxation {
    /// Solves with each variable fixed as given, or else free from 0 to 1.
    fn solve(&mut self, fixed: &[Option<bool>], deadline: Deadline) -> LpAnswer;

    fn add_row(&mut self, row: &Constraint);

    /// Replaces the objective, which starts as zero.
    fn minimise(&mut self, objective: &[(VariableId, i64)]);

    /// After an infeasible solve: a weight for each row, such that the weighted sum can't hold.
    /// The weights are inexact, and of either sign.
    fn farkas_multipliers(&mut self, deadline: Deadline) -> Option<Vec<f64>>;

    fn simplex_iterations(&self) -> u64;
}

pub(crate) enum LpAnswer {
    /// An optimal vertex.
    Feasible(Vec<f64>),
    Infeasible,
    Stopped(String),
}

impl LpAnswer {
    pub fn into_point(self) -> Result<Option<Vec<f64>>, String> {
        match self {
            Self::Feasible(point) => Ok(Some(point)),
            Self::Infeasible => Ok(None),
            Self::Stopped(reason) => Err(reason),
        }
    }
}

/// For a model that has no variables, or an empty row that fails.
pub(super) struct Constant {
    pub holds: bool,
}

impl Relaxation for Constant {
    fn solve(&mut self, _: &[Option<bool>], _: Deadline) -> LpAnswer {
        if self.holds { LpAnswer::Feasible(Vec::new()) } else { LpAnswer::Infeasible }
    }

    fn add_row(&mut self, row: &Constraint) {
        self.holds &= row.sense.holds(0, row.rhs);
    }

    fn minimise(&mut self, _: &[(VariableId, i64)]) {}

    fn farkas_multipliers(&mut self, _: Deadline) -> Option<Vec<f64>> {
        None
    }

    fn simplex_iterations(&self) -> u64 {
        0
    }
}
