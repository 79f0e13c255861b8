//! The LP relaxation in microlp. Each solve starts afresh, on the variables that are still free.

use microlp::{ComparisonOp, Error, OptimizationDirection, Problem, SolveOutcome};

use super::microlp::{keep_going, stint};
use super::{LpAnswer, Relaxation};
use crate::deadline::{Deadline, TIME_IS_UP};
use crate::sudoku::engines::ilp::model::{Constraint, Model, Sense, VariableId};

pub(super) struct MicrolpLp {
    rows: Vec<Constraint>,
    costs: Vec<f64>,
    fixed: Vec<Option<bool>>,
    iterations: u64,
}

impl MicrolpLp {
    pub fn new(model: &Model) -> Self {
        Self {
            rows: model.constraints.clone(),
            costs: vec![0.0; model.variables.len()],
            fixed: Vec::new(),
            iterations: 0,
        }
    }

    /// With `elastic`, every row may be missed, and the total miss is minimised in place of the costs.
    fn run(
        &mut self,
        elastic: bool,
        deadline: Deadline,
    ) -> (Result<SolveOutcome, Error>, Vec<Option<microlp::Variable>>) {
        let mut problem = Problem::new(OptimizationDirection::Minimize);
        stint(deadline).inspect(|&left| problem.set_time_limit(left));
        let column = |(fixed, &cost): (&Option<bool>, &f64)| {
            fixed.is_none().then(|| problem.add_var(if elastic { 0.0 } else { cost }, (0.0, 1.0)))
        };
        let columns: Vec<_> = self.fixed.iter().zip(&self.costs).map(column).collect();
        for row in &self.rows {
            let mut terms: Vec<_> = row.terms.iter().filter_map(|&id| Some((columns[id]?, 1.0))).collect();
            if elastic {
                terms.extend([1.0, -1.0].map(|sign| (problem.add_var(1.0, (0.0, f64::INFINITY)), sign)));
            }
            let comparison = match row.sense {
                Sense::Equal => ComparisonOp::Eq,
                Sense::AtMost => ComparisonOp::Le,
                Sense::AtLeast => ComparisonOp::Ge,
            };
            let ones = row.terms.iter().filter(|&&id| self.fixed[id] == Some(true)).count();
            problem.add_constraint(terms, comparison, row.rhs as f64 - ones as f64);
        }
        let outcome = keep_going(problem.solve(), None, deadline);
        self.iterations += outcome.as_ref().map_or(0, |outcome| outcome.stats().lp_iterations);
        (outcome, columns)
    }
}

impl Relaxation for MicrolpLp {
    fn solve(&mut self, fixed: &[Option<bool>], deadline: Deadline) -> LpAnswer {
        self.fixed = fixed.to_vec();
        let (outcome, columns) = self.run(false, deadline);
        match outcome.as_ref().map(|outcome| outcome.solution().filter(|_| outcome.is_optimal())) {
            Ok(Some(solution)) => {
                let value = |(column, fixed): (&Option<_>, &Option<bool>)| {
                    column.map_or(f64::from(*fixed == Some(true)), |column| solution.var_value(column))
                };
                LpAnswer::Feasible(columns.iter().zip(fixed).map(value).collect())
            }
            Ok(None) => LpAnswer::Stopped(TIME_IS_UP.into()),
            Err(Error::Infeasible) => LpAnswer::Infeasible,
            Err(error) => LpAnswer::Stopped(format!("microlp failed: {error}")),
        }
    }

    fn add_row(&mut self, row: &Constraint) {
        self.rows.push(row.clone());
    }

    fn minimise(&mut self, objective: &[(VariableId, i64)]) {
        self.costs.fill(0.0);
        objective.iter().for_each(|&(id, cost)| self.costs[id] = cost as f64);
    }

    /// microlp has no dual ray, but the duals of the least total miss serve as well.
    fn farkas_multipliers(&mut self, deadline: Deadline) -> Option<Vec<f64>> {
        Some(self.run(true, deadline).0.ok()?.solution()?.duals()?.to_vec())
    }

    fn simplex_iterations(&self) -> u64 {
        self.iterations
    }
}
