//! A puzzle's objective on its model.

use super::model::{CubeModel, VariableLabel};
use crate::milp::Variable;
use crate::puzzle::grid::{Cell, Digit};
use crate::puzzle::objective::{Objective, Sense};

/// From the sum that a program minimises back to the objective as the user stated it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Restatement {
    pub sense: Sense,
    /// The cost is the program's sum, and this.
    pub offset: i64,
}

impl Restatement {
    pub fn value(self, sum: f64) -> f64 {
        // Adding zero turns -0 into 0.
        self.sense.sign() as f64 * (sum + self.offset as f64) + 0.0
    }
}

impl CubeModel {
    /// The model minimises the objective's cost, less a constant.
    ///
    /// A big-M model without the cube can state only multiples of digits: see [`Objective::needs_cube`].
    pub fn with_objective(mut self, objective: &Objective) -> (Self, Restatement) {
        let board = self.board().clone();
        let costs = objective.costs(&board);
        let costs_of = |cell: Cell| {
            let place = costs.terms.binary_search_by_key(&cell, |(own, _)| *own).ok()?;
            Some(&costs.terms[place].1)
        };
        let cost = |(cell, digit): (Cell, Digit)| costs_of(cell).map_or(0, |costs| costs[usize::from(digit) - 1]);
        let mut offset = costs.constant + self.settled().filled().map(cost).sum::<i64>();
        let mut terms = Vec::new();
        for (id, (label, variable)) in self.variables().iter().zip(&self.program().variables).enumerate() {
            match label {
                VariableLabel::Cube(x) => terms.push((id, cost((x.cell, x.digit)))),
                VariableLabel::Value(cell) if !variable.is_auxiliary => {
                    let slope = if board.digit_count() > 1 { cost((*cell, 2)) - cost((*cell, 1)) } else { 0 };
                    offset += cost((*cell, 1)) - slope * board.value_in(*cell, 1);
                    terms.push((id, slope));
                }
                VariableLabel::Value(_) | VariableLabel::Helper(_) => {}
            }
        }
        terms.retain(|&(_, cost)| cost != 0);
        self.minimise(terms);
        (self, Restatement { sense: objective.sense, offset })
    }

    /// For a file. Solvers agree on no other way to write a constant than as the cost of a variable that is fixed at 1.
    pub fn with_whole_objective(self, objective: &Objective) -> Self {
        let (mut model, restatement) = self.with_objective(objective);
        if restatement.offset != 0 {
            let one = model.add_variable(VariableLabel::Helper("constant".into()), Variable::BINARY.fixed_at(1));
            let costs = [&model.program().objective[..], &[(one, restatement.offset)]].concat();
            model.minimise(costs);
        }
        model
    }
}
