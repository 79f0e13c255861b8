//! Hands a puzzle's model and its objective to a search.

use web_time::Instant;

use super::formulation::{Formulation, Purpose};
use super::objective::Restatement;
use super::solve::{Method, Strategy};
use crate::engines::attempt::{Attempt, Standing};
use crate::milp::Shuffled;
use crate::milp::backend::in_time;
use crate::milp::optimise::{Minimum, Searcher, minimise};
use crate::milp::prices::Prices;
use crate::puzzle::Puzzle;
use crate::puzzle::objective::{Costs, Objective};
use crate::work::deadline::Deadline;

/// What is known before any search.
pub(crate) struct Root {
    /// The value of the textbook model's LP. `None` if that has no point, or if time runs out.
    pub lp_bound: Option<f64>,
    /// No grid costs less. A search that is stopped early may have proven less than this.
    least_cost: i64,
}

pub(crate) fn optimise(
    puzzle: &Puzzle,
    objective: &Objective,
    root: &Root,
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
    let standing = |cost: Option<i64>, bound: i64| Standing {
        cost: cost.map(|cost| cost + offset),
        bound: Some(root.least_cost.max(bound + offset)),
    };
    let listener = |cost, bound| on_progress(&standing(cost, bound));
    let building = start.elapsed();
    let shuffled = Shuffled::of(model.program(), method.shuffle);
    let start = Instant::now();
    let Minimum { solution, bound, stopped, work } =
        minimise(&shuffled.program, searchers, &method.backend, deadline, &listener);
    let solution = solution.as_ref().map(|solution| shuffled.restore(solution));
    let standing = standing(solution.as_ref().map(|solution| model.program().cost_of(solution)), bound);
    Attempt {
        best: solution.map(|solution| model.grid(&solution)),
        standing,
        stopped: stopped.filter(|_| standing.cost != standing.bound),
        nodes: work.nodes,
        seconds: (building + start.elapsed()).as_secs_f64(),
    }
}

impl Root {
    pub fn of(puzzle: &Puzzle, objective: &Objective, method: &Method, deadline: Deadline) -> Self {
        let Costs { terms, constant } = objective.costs(puzzle.board());
        let by_cells = constant + terms.iter().filter_map(|(_, by_digit)| by_digit.iter().min()).sum::<i64>();
        match Self::by_lp(puzzle, objective, method, deadline) {
            Some(root) => Self { least_cost: root.least_cost.max(by_cells), ..root },
            None => Self { lp_bound: None, least_cost: by_cells },
        }
    }

    fn by_lp(puzzle: &Puzzle, objective: &Objective, method: &Method, deadline: Deadline) -> Option<Self> {
        // The reduced model has the same LP, and is smaller.
        let model = Formulation::Reduced.model_for(Purpose::Lp, puzzle, method.sums, deadline).ok()?;
        let (model, restatement) = model.with_objective(objective);
        let backend = method.backend.clone();
        let root = in_time(model.program(), deadline, move |program, deadline| {
            let mut lp = backend.relaxation(program).ok()?;
            let point = lp.solve(&program.variables, deadline).ok()??;
            let proven = Prices::rounded(program, &lp.prices(), Prices::FINE).bound(program, &program.variables);
            let rounded_up = -(-proven).div_euclid(Prices::FINE.into());
            // Without the solver's noise in the last places.
            let value = (restatement.value(program.cost_at(&point)) * 1e6).round() / 1e6 + 0.0;
            let least_cost = i64::try_from(rounded_up + i128::from(restatement.offset)).unwrap_or(i64::MIN);
            Some(Self { lp_bound: Some(value), least_cost })
        });
        root.ok()?
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::engines::Solver;
    use crate::milp::backend::Answer;
    use crate::milp::backend::scripted::scripted;
    use crate::test_puzzles::{EMPTY_4X4, classic};
    use crate::work::deadline::Stopped;

    #[test]
    fn a_search_that_proves_nothing_still_has_the_bound_of_the_lp_or_of_the_cells() {
        let puzzle = classic(EMPTY_4X4).with_rules("maximise 1 + r1c1 + r1c2").unwrap();
        let objective = puzzle.objective().unwrap();
        let method = Solver::new().method;
        let mut idle = Solver::new().strategy(Strategy::Mip).method;
        idle.backend = scripted(|_, _| Answer::Stopped(Stopped::TimeLimit));
        for (time, bound) in [(None, -8), (Some(Duration::ZERO), -9)] {
            let root = Root::of(&puzzle, objective, &method, Deadline::after(time));
            let attempt = optimise(&puzzle, objective, &root, &idle, Deadline::default(), &|_| {});
            assert_eq!(attempt.standing, Standing { cost: None, bound: Some(bound) });
        }
    }
}
