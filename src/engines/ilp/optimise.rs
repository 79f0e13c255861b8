//! Hands a puzzle's model and its objective to a search.

use web_time::Instant;

use super::formulation::{Formulation, Purpose};
use super::objective::Restatement;
use super::solve::{Method, Strategy};
use crate::engines::attempt::{Attempt, Standing};
use crate::milp::backend::in_time;
use crate::milp::optimise::{Minimum, Searcher, minimise};
use crate::puzzle::Puzzle;
use crate::puzzle::objective::Objective;
use crate::work::deadline::Deadline;

pub(crate) fn optimise(
    puzzle: &Puzzle,
    objective: &Objective,
    method: &Method,
    deadline: Deadline,
    on_progress: &dyn Fn(&Standing),
) -> Attempt {
    let start = Instant::now();
    let model = match method.model(method.strategy, puzzle, deadline) {
        Ok(model) => model,
        Err(stopped) => return Attempt { stopped: Some(stopped), ..Attempt::default() },
    };
    let (model, Restatement { offset, .. }) = model.with_objective(objective);
    let searchers: &[Searcher] = match method.strategy {
        Strategy::Mip => &[Searcher::Mip],
        Strategy::Branch => &[Searcher::Branch],
        Strategy::Learn => &[Searcher::Learn],
        Strategy::Auto => &[Searcher::Learn, Searcher::Branch, Searcher::Mip],
    };
    let standing =
        |cost: Option<i64>, bound: i64| Standing { cost: cost.map(|cost| cost + offset), bound: Some(bound + offset) };
    let listener = |cost, bound| on_progress(&standing(cost, bound));
    let Minimum { solution, bound, stopped, work } =
        minimise(model.program(), searchers, &method.backend, deadline, &listener);
    Attempt {
        best: solution.as_ref().map(|solution| model.grid(solution)),
        standing: standing(solution.map(|solution| model.program().cost_of(&solution)), bound),
        stopped,
        nodes: work.nodes,
        seconds: start.elapsed().as_secs_f64(),
    }
}

/// The value of the textbook model's LP. `None` if that has no point, or if time runs out.
pub(crate) fn lp_bound(puzzle: &Puzzle, objective: &Objective, method: &Method, deadline: Deadline) -> Option<f64> {
    // The reduced model has the same LP, and is smaller.
    let model = Formulation::Reduced.model_for(Purpose::Lp, puzzle, method.sums, deadline).ok()?;
    let (model, restatement) = model.with_objective(objective);
    let backend = method.backend.clone();
    let least = in_time(model.program(), deadline, move |program, deadline| {
        let point = backend.relaxation(program).ok()?.solve(&program.variables, deadline).ok()??;
        Some(program.cost_at(&point))
    });
    // Without the solver's noise in the last places.
    Some((restatement.value(least.ok()??) * 1e6).round() / 1e6 + 0.0)
}
