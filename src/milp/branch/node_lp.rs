//! The LP relaxation at a node, in the whole model's terms.

use crate::deadline::Deadline;
use crate::milp::backend::{MipSolver, Relaxation};
use crate::milp::reduce::reduce;
use crate::sudoku::engines::ilp::formulate::forbid;
use crate::sudoku::engines::ilp::model::{Model, VariableId};

pub(super) struct NodeLp {
    relaxation: Box<dyn Relaxation>,
    /// The variable behind each column, ascending.
    columns: Vec<VariableId>,
}

impl NodeLp {
    pub fn whole(model: &Model, backend: &dyn MipSolver) -> Result<Self, String> {
        Ok(Self { relaxation: backend.relaxation(model)?, columns: (0..model.variables.len()).collect() })
    }

    /// Only for the nodes that keep these bounds, which must be fully propagated.
    pub fn below(fixed: &[Option<bool>], model: &Model, backend: &dyn MipSolver) -> Result<Self, String> {
        let columns = (0..fixed.len()).filter(|&id| fixed[id].is_none()).collect();
        Ok(Self { relaxation: backend.relaxation(&reduce(model, fixed))?, columns })
    }

    /// A value for each variable, or `None` if the LP is infeasible.
    pub fn solve(&mut self, fixed: &[Option<bool>], deadline: Deadline) -> Result<Option<Vec<f64>>, String> {
        let bounds: Vec<_> = self.columns.iter().map(|&id| fixed[id]).collect();
        Ok(self.relaxation.solve(&bounds, deadline).into_point()?.map(|values| {
            let mut point: Vec<f64> = fixed.iter().map(|&value| f64::from(value == Some(true))).collect();
            self.columns.iter().zip(values).for_each(|(&id, value)| point[id] = value);
            point
        }))
    }

    pub fn forbid(&mut self, ones: &[VariableId], changes: usize) {
        let columns: Vec<_> = ones.iter().filter_map(|id| self.columns.binary_search(id).ok()).collect();
        self.relaxation.add_row(&forbid(&columns, changes));
    }

    pub fn simplex_iterations(&self) -> u64 {
        self.relaxation.simplex_iterations()
    }
}
