//! Hands a puzzle's model and its objective to a search.

use web_time::Instant;

use super::formulation::Purpose;
use super::solve::Method;
use crate::engines::attempt::{Attempt, Standing};
use crate::milp::backend::Answer;
use crate::puzzle::Puzzle;
use crate::puzzle::objective::Objective;
use crate::work::deadline::{Deadline, Stopped};

pub(crate) fn optimise(
    puzzle: &Puzzle,
    objective: &Objective,
    method: &Method,
    deadline: Deadline,
    on_progress: &dyn Fn(&Standing),
) -> Attempt {
    let start = Instant::now();
    let model = match method.formulation.model_for(Purpose::Lp, puzzle, method.sums, deadline) {
        Ok(model) => model,
        Err(stopped) => return Attempt { stopped: Some(stopped), ..Attempt::default() },
    };
    let (model, _) = model.with_objective(objective);
    let (answer, work) = crate::milp::solve(model.program(), &method.backend, deadline);
    let (best, stopped) = match answer {
        Answer::Optimal(solution) => (Some(solution), None),
        Answer::Infeasible => (None, None),
        Answer::Unproven { best, .. } => (best, Some(Stopped::TimeLimit)),
        Answer::Stopped(stopped) => (None, Some(stopped)),
    };
    let best = best.map(|solution| model.grid(&solution));
    let cost = best.as_ref().map(|grid| objective.sense.sign() * objective.value_of(grid));
    let standing = Standing { cost, bound: cost.filter(|_| stopped.is_none()) };
    on_progress(&standing);
    Attempt { best, standing, stopped, nodes: work.nodes, seconds: start.elapsed().as_secs_f64() }
}

/// The value of the textbook model's LP. `None` if that has no point, or if time runs out.
pub(crate) fn lp_bound(puzzle: &Puzzle, objective: &Objective, method: &Method, deadline: Deadline) -> Option<f64> {
    // The reduced model has the same LP, and is smaller.
    let model = super::Formulation::Reduced.model_for(Purpose::Lp, puzzle, method.sums, deadline).ok()?;
    let (model, restatement) = model.with_objective(objective);
    let backend = method.backend.clone();
    let least = crate::milp::backend::in_time(model.program(), deadline, move |program, deadline| {
        let point = backend.relaxation(program).ok()?.solve(&program.variables, deadline).ok()??;
        Some(program.objective.iter().map(|&(id, cost)| cost as f64 * point[id]).sum::<f64>())
    });
    // Without the solver's noise in the last places.
    Some((restatement.value(least.ok()??) * 1e6).round() / 1e6 + 0.0)
}
