//! Hands a puzzle's model to a search, and reads the grids off its solutions.

use std::ops::ControlFlow;
use std::time::Instant;

use super::formulate::Formulation;
use super::sums::Sums;
use crate::deadline::{Deadline, Stopped};
use crate::milp::backend::{Backend, SharedSolver};
use crate::milp::branch::{self, Refinement};
use crate::milp::{self, Outcome, Stage, Work};
use crate::sudoku::puzzle::dropped::Dropped;
use crate::sudoku::puzzle::grid::Placement;
use crate::sudoku::puzzle::{Grid, Puzzle, Verdict};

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
    pub backend: SharedSolver,
    pub formulation: Formulation,
    pub sums: Sums,
    pub strategy: Strategy,
    /// How many of its steps our own search takes, if not all.
    pub refinement: Option<Refinement>,
}

impl Default for Method {
    fn default() -> Self {
        Self {
            backend: Backend::default().solver(),
            formulation: Formulation::default(),
            sums: Sums::default(),
            strategy: Strategy::default(),
            refinement: None,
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
        self.verdict.is_decided().then_some(match self.work.stage {
            Stage::Constant => "clues",
            Stage::Propagation => "propagation",
            Stage::Presolve => "presolve",
            Stage::Heuristic => "heuristic",
            Stage::Root => "root",
            Stage::Branching => "branching",
        })
    }
}

pub(crate) fn solve(puzzle: &Puzzle, method: &Method, deadline: Deadline) -> Run {
    let start = Instant::now();
    let model = method.formulation.model_with(puzzle, &Dropped::default(), method.sums);
    let (program, backend) = (model.program(), &method.backend);
    let Outcome { solutions, stopped, work } = match method.strategy {
        Strategy::Mip => milp::solve_twice(program, backend, deadline),
        Strategy::Branch => branch::search(program, backend, method.refinement.unwrap_or_default(), 0, deadline).0,
    };
    Run {
        verdict: Verdict::from_search(solutions.iter().map(|solution| model.grid(solution)).collect(), stopped),
        seconds: start.elapsed().as_secs_f64(),
        backend: backend.name(),
        formulation: method.formulation,
        strategy: method.strategy,
        variables: program.variables.len(),
        constraints: program.rows.len(),
        work,
    }
}

/// Visits each solution until `visit` breaks.
pub(crate) fn enumerate(
    puzzle: &Puzzle,
    dropped: &Dropped,
    method: &Method,
    deadline: Deadline,
    mut visit: impl FnMut(&[Placement]) -> ControlFlow<()>,
) -> Result<(), Stopped> {
    let model =
        method.formulation.model_with(puzzle, dropped, method.sums).with_zeros(&dropped.loose_placements(puzzle));
    milp::enumerate(model.program(), &method.backend, deadline, |solution| visit(&model.placements(solution)))
}

/// Visits solutions until each placement that is in any solution has been in one of them.
pub(crate) fn show_each_candidate(
    puzzle: &Puzzle,
    method: &Method,
    deadline: Deadline,
    visit: &mut dyn FnMut(&Grid),
) -> Result<(), Stopped> {
    let model = method.formulation.model_with(puzzle, &Dropped::default(), method.sums);
    milp::set_each_variable(model.program(), &method.backend, deadline, |solution| visit(&model.grid(solution)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::milp::backend::Answer;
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
        let verdict = verdict_under(|second, answer| if second { Answer::Stopped(Stopped::TimeLimit) } else { answer });
        assert!(matches!(verdict, Verdict::Undecided { found: Some(_), .. }));
    }

    #[test]
    fn values_are_rounded_only_within_the_tolerance() {
        assert_eq!(verdict_under(|_, answer| shifted(answer, -1e-7)).word(), "unique");
        assert_eq!(verdict_under(|_, answer| shifted(answer, -0.01)).word(), "undecided");
        assert_eq!(verdict_under(|_, answer| shifted(answer, f64::NAN)).word(), "undecided");
    }

    #[cfg(feature = "highs")]
    #[test]
    fn a_grid_that_a_heuristic_fills_is_not_decided_by_presolve() {
        let stage = |text: &str| solve(&classic(text), &Method::default(), Deadline::default()).decided_by();
        assert_eq!([stage(&".".repeat(81)), stage(TUTORIAL)], [Some("heuristic"), Some("presolve")]);
    }

    #[test]
    fn solutions_two_cells_apart_are_found_where_columns_are_free() {
        let rows_only =
            Variant::from_toml("version = 1\nname = 'rows'\n[[regions]]\nfamily = 'row'\nshape = 'rows'").unwrap();
        let puzzle = Puzzle::parse("..34123412341234", &rows_only).unwrap();
        assert_eq!(solve(&puzzle, &Method::default(), Deadline::default()).verdict.word(), "multiple");
    }
}
