//! Solve, forbid the solution found, and solve again.

use std::sync::Arc;
use std::time::Instant;

use super::formulate::{Formulation, forbid, least_difference};
use super::model::{Model, VariableId};
use crate::deadline::{Deadline, TIME_IS_UP};
use crate::milp::backend::{Answer, Backend, MipSolver, Work, in_time};
use crate::milp::branch::{self, Outcome, Refinement};
use crate::sudoku::puzzle::dropped::Dropped;
use crate::sudoku::puzzle::{Puzzle, Verdict};

/// Who searches the model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// The backend's MIP solver.
    #[default]
    Mip,
    /// Our own branch and bound, over the backend's LP solver.
    Branch,
}

impl Strategy {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Mip => "mip",
            Self::Branch => "branch",
        }
    }
}

/// One way to run the ILP engine.
#[derive(Clone, Debug)]
pub(crate) struct Method {
    pub backend: Arc<dyn MipSolver>,
    pub formulation: Formulation,
    pub strategy: Strategy,
    /// How many of its steps our own search takes, if not all.
    pub refinement: Option<Refinement>,
}

impl Default for Method {
    fn default() -> Self {
        Self {
            backend: Backend::default().solver(),
            formulation: Formulation::default(),
            strategy: Strategy::default(),
            refinement: None,
        }
    }
}

impl Method {
    /// The variables that are 1 in some solution, `None` if there is none, or why we can't tell.
    pub(super) fn find_point(
        &self,
        model: &Model,
        deadline: Deadline,
        total: &mut Work,
    ) -> Result<Option<Vec<VariableId>>, String> {
        let backend = self.backend.clone();
        let (answer, work) = in_time(model, deadline, move |model, deadline| backend.solve(model, deadline))?;
        *total += work;
        match answer {
            Answer::Optimal(values) | Answer::Unproven { best: Some(values), .. } => model.round(&values).map(Some),
            Answer::Unproven { best: None, .. } => Err(TIME_IS_UP.into()),
            Answer::Infeasible => Ok(None),
            Answer::Stopped(reason) => Err(reason),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub verdict: Verdict,
    pub seconds: f64,
    pub backend: &'static str,
    pub formulation: Formulation,
    pub strategy: Strategy,
    pub variables: usize,
    pub constraints: usize,
    /// Of both solves together.
    pub work: Work,
}

impl Run {
    /// The latest stage that either solve needed.
    pub fn decided_by(&self) -> Option<&'static str> {
        self.verdict.is_decided().then(|| self.work.stage.name())
    }
}

pub(crate) fn solve(puzzle: &Puzzle, method: &Method, deadline: Deadline) -> Run {
    let start = Instant::now();
    let mut model = method.formulation.model(puzzle);
    let (variables, constraints) = (model.variables.len(), model.constraints.len());
    let changes = least_difference(&puzzle.rules, &Dropped::default());
    let Outcome { solutions, stopped, work } = match method.strategy {
        Strategy::Mip => solve_twice(&mut model, method, changes, deadline),
        Strategy::Branch => {
            let (backend, refinement) = (method.backend.clone(), method.refinement.unwrap_or_default());
            in_time(&model, deadline, move |model, deadline| {
                branch::search(model, &*backend, refinement, changes, deadline, None)
            })
            .unwrap_or_else(|reason| Outcome {
                solutions: Vec::new(),
                stopped: Some(reason),
                work: Work::default(),
            })
        }
    };
    Run {
        verdict: Verdict::from_search(solutions.iter().map(|ones| model.grid(ones)).collect(), stopped),
        seconds: start.elapsed().as_secs_f64(),
        backend: method.backend.name(),
        formulation: method.formulation,
        strategy: method.strategy,
        variables,
        constraints,
        work,
    }
}

fn solve_twice(model: &mut Model, method: &Method, changes: usize, deadline: Deadline) -> Outcome {
    let mut outcome = Outcome { solutions: Vec::new(), stopped: None, work: Work::default() };
    while outcome.solutions.len() < 2 && outcome.stopped.is_none() {
        match method.find_point(model, deadline, &mut outcome.work) {
            Ok(Some(ones)) => {
                model.constraints.push(forbid(&ones, changes));
                outcome.solutions.push(ones);
            }
            Ok(None) => break,
            Err(reason) => outcome.stopped = Some(reason),
        }
    }
    outcome
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::milp::backend::scripted::{Script, scripted};
    use crate::sudoku::puzzle::Variant;
    use crate::sudoku::test_puzzles::{TUTORIAL, classic};

    fn verdict_under(script: Script) -> Verdict {
        solve(&classic(TUTORIAL), &Method { backend: scripted(script), ..Method::default() }, Deadline::default())
            .verdict
    }

    fn shifted(answer: Answer, by: f64) -> Answer {
        match answer {
            Answer::Optimal(values) => Answer::Optimal(values.iter().map(|value| value + by).collect()),
            other => other,
        }
    }

    #[test]
    fn timed_out_uniqueness_check_is_undecided() {
        let verdict = verdict_under(|second, answer| if second { Answer::Stopped(TIME_IS_UP.into()) } else { answer });
        assert!(matches!(verdict, Verdict::Undecided { found: Some(_), .. }));
    }

    #[test]
    fn values_are_rounded_only_within_the_tolerance() {
        assert_eq!(verdict_under(|_, answer| shifted(answer, -1e-7)).word(), "unique");
        assert_eq!(verdict_under(|_, answer| shifted(answer, -0.01)).word(), "undecided");
        assert_eq!(verdict_under(|_, answer| shifted(answer, f64::NAN)).word(), "undecided");
    }

    #[test]
    fn solutions_two_cells_apart_are_found_where_columns_are_free() {
        let rows_only =
            Variant::from_toml("version = 1\nname = 'rows'\n[[regions]]\nfamily = 'row'\nshape = 'rows'").unwrap();
        let puzzle = Puzzle::parse("..34123412341234", &rows_only).unwrap();
        assert_eq!(solve(&puzzle, &Method::default(), Deadline::default()).verdict.word(), "multiple");
    }
}
