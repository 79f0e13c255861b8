//! A program's LP relaxation, kept from one solve to the next.

use crate::milp::program::Variable;
use crate::milp::row::{Row, VariableId};
use crate::work::deadline::{Deadline, Stopped};

pub(crate) trait Relaxation {
    /// An optimal vertex within these bounds, or `None` if the LP is infeasible.
    fn solve(&mut self, bounds: &[Variable], deadline: Deadline) -> Result<Option<Vec<f64>>, Stopped>;

    fn add_row(&mut self, row: &Row) -> Result<(), Stopped>;

    /// Replaces the objective, which starts as the program's.
    fn minimise(&mut self, objective: &[(VariableId, i64)]) -> Result<(), Stopped>;

    /// After an optimal solve: the dual price of each row, inexact, with the signs of [`Prices`](crate::milp::prices::Prices).
    fn prices(&self) -> Vec<f64>;

    /// After an infeasible solve: a weight for each row, such that the weighted sum can't hold.
    /// The weights are inexact, and of either sign.
    fn farkas_multipliers(&mut self, deadline: Deadline) -> Option<Vec<f64>>;

    fn simplex_iterations(&self) -> u64;
}

/// For a program that has no variables, or an empty row that fails.
pub(super) struct Constant {
    pub holds: bool,
}

impl Relaxation for Constant {
    fn solve(&mut self, _: &[Variable], _: Deadline) -> Result<Option<Vec<f64>>, Stopped> {
        Ok(self.holds.then(Vec::new))
    }

    fn add_row(&mut self, row: &Row) -> Result<(), Stopped> {
        self.holds &= row.limit.allows(0);
        Ok(())
    }

    fn minimise(&mut self, _: &[(VariableId, i64)]) -> Result<(), Stopped> {
        Ok(())
    }

    fn prices(&self) -> Vec<f64> {
        Vec::new()
    }

    fn farkas_multipliers(&mut self, _: Deadline) -> Option<Vec<f64>> {
        None
    }

    fn simplex_iterations(&self) -> u64 {
        0
    }
}

/// A cost for each variable.
pub(super) fn costs(variables: usize, objective: &[(VariableId, i64)]) -> Vec<f64> {
    let mut costs = vec![0.0; variables];
    for &(id, cost) in objective {
        costs[id] += cost as f64;
    }
    costs
}
