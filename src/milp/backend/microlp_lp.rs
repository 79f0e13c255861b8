//! The LP relaxation in microlp. Each solve starts afresh, on the variables that are still free.

use microlp::{ComparisonOp, Error, OptimizationDirection, Problem, SolveOutcome};

use super::Relaxation;
use super::microlp::{failure, keep_going, stint};
use super::relaxation::costs;
use crate::milp::program::{Program, Variable};
use crate::milp::row::{Limit, Row, VariableId};
use crate::work::deadline::{Deadline, Stopped};

pub(super) struct MicrolpLp {
    rows: Vec<Row>,
    costs: Vec<f64>,
    bounds: Vec<Variable>,
    prices: Vec<f64>,
    iterations: u64,
}

impl MicrolpLp {
    pub fn new(program: &Program) -> Self {
        let costs = costs(program.variables.len(), &program.objective);
        Self { rows: program.rows.clone(), costs, bounds: Vec::new(), prices: Vec::new(), iterations: 0 }
    }

    /// With `elastic`, every row may be missed, and the total miss is minimised in place of the costs.
    fn run(
        &mut self,
        elastic: bool,
        deadline: Deadline,
    ) -> (Result<SolveOutcome, Error>, Vec<Option<microlp::Variable>>) {
        let mut problem = Problem::new(OptimizationDirection::Minimize);
        if let Some(left) = stint(deadline) {
            problem.set_time_limit(left);
        }
        let column = |(bounds, &cost): (&Variable, &f64)| {
            let range = bounds.as_floats().into();
            bounds.fixed().is_none().then(|| problem.add_var(if elastic { 0.0 } else { cost }, range))
        };
        let columns: Vec<_> = self.bounds.iter().zip(&self.costs).map(column).collect();
        for row in &self.rows {
            let mut terms: Vec<_> = row.terms().filter_map(|(id, a)| Some((columns[id]?, a as f64))).collect();
            if elastic {
                terms.extend([1.0, -1.0].map(|sign| (problem.add_var(1.0, (0.0, f64::INFINITY)), sign)));
            }
            let known = row.terms().filter_map(|(id, a)| Some(a * i64::from(self.bounds[id].fixed()?))).sum();
            let (comparison, rhs) = match row.limit.less(known) {
                Limit::Exactly(rhs) => (ComparisonOp::Eq, rhs),
                Limit::AtMost(rhs) => (ComparisonOp::Le, rhs),
                Limit::AtLeast(rhs) => (ComparisonOp::Ge, rhs),
            };
            problem.add_constraint(terms, comparison, rhs as f64);
        }
        let outcome = keep_going(problem.solve(), None, deadline);
        self.iterations += outcome.as_ref().map_or(0, |outcome| outcome.stats().lp_iterations);
        (outcome, columns)
    }
}

impl Relaxation for MicrolpLp {
    fn solve(&mut self, bounds: &[Variable], deadline: Deadline) -> Result<Option<Vec<f64>>, Stopped> {
        self.bounds = bounds.to_vec();
        let (outcome, columns) = self.run(false, deadline);
        match outcome.as_ref().map(|outcome| outcome.solution().filter(|_| outcome.is_optimal())) {
            Ok(Some(solution)) => {
                self.prices = solution.duals().unwrap_or_default().to_vec();
                let value = |(column, bounds): (&Option<_>, &Variable)| {
                    column.map_or(bounds.lower.into(), |column| solution.var_value(column))
                };
                Ok(Some(columns.iter().zip(bounds).map(value).collect()))
            }
            Ok(None) => Err(Stopped::TimeLimit),
            Err(Error::Infeasible) => Ok(None),
            Err(error) => Err(failure(error)),
        }
    }

    fn add_row(&mut self, row: &Row) -> Result<(), Stopped> {
        self.rows.push(row.clone());
        Ok(())
    }

    fn minimise(&mut self, objective: &[(VariableId, i64)]) -> Result<(), Stopped> {
        self.costs = costs(self.costs.len(), objective);
        Ok(())
    }

    fn prices(&self) -> Vec<f64> {
        self.prices.clone()
    }

    /// microlp has no dual ray, but the duals of the least total miss serve as well.
    fn farkas_multipliers(&mut self, deadline: Deadline) -> Option<Vec<f64>> {
        Some(self.run(true, deadline).0.ok()?.solution()?.duals()?.to_vec())
    }

    fn simplex_iterations(&self) -> u64 {
        self.iterations
    }
}
