//! The labelled model in good_lp's terms, for either backend.

use good_lp::{Expression, ProblemVariables, Solver, SolverModel, VariableDefinition};

use crate::sudoku::engines::ilp::model::{Model, Sense};

/// `domain` says whether the variables are integers. The backend's columns and rows come in the model's order.
pub(super) fn translate<S: Solver>(model: &Model, domain: &VariableDefinition, solver: S) -> S::Model {
    let mut variables = ProblemVariables::new();
    let x: Vec<_> = model
        .variables
        .iter()
        .map(|labelled| {
            let (lower, upper) = labelled.bounds();
            variables.add(domain.clone().min(lower).max(upper))
        })
        .collect();
    let objective: Expression = model.objective.iter().map(|&(id, cost)| cost as f64 * x[id]).sum();
    let mut problem = variables.minimise(objective).using(solver);
    for row in &model.constraints {
        let sum: Expression = row.terms.iter().map(|&id| x[id]).sum();
        problem.add_constraint(match row.sense {
            Sense::Equal => sum.eq(row.rhs as f64),
            Sense::AtMost => sum.leq(row.rhs as f64),
            Sense::AtLeast => sum.geq(row.rhs as f64),
        });
    }
    problem
}
