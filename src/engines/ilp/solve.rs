//! Hands a puzzle's model to a search, and reads the grids off its solutions.

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::time::Duration;

use web_time::Instant;

use super::formulation::{Formulation, Purpose};
use super::islands::{Cutter, without_areas};
use super::model::CubeModel;
use super::sums::Sums;
use crate::milp::backend::{Backend, SharedSolver};
use crate::milp::branch::{self, Refinement};
use crate::milp::lazy::{Rounds, Violated};
use crate::milp::{self, Found, Outcome, Program, Shuffled, Solution, Stage, Work, learn};
use crate::puzzle::grid::Placement;
use crate::puzzle::{Grid, Puzzle, Verdict};
use crate::work::deadline::{Deadline, Stopped};
use crate::work::random::Shuffle;

/// Under `Auto`, the backend may search for so long for each variable of its model, within these bounds.
const PATIENCE_PER_VARIABLE: Duration = Duration::from_micros(120);
const PATIENCE: [Duration; 2] = [Duration::from_millis(20), Duration::from_millis(300)];
/// With its presolve. On the rows of markings, that alone often takes ten times as long as all of `Learn`.
const PATIENCE_WITH_MARKINGS: Duration = Duration::from_millis(12);

pub(crate) const STAGES: [(Stage, &str); 6] = [
    (Stage::Constant, "clues"),
    (Stage::Propagation, "propagation"),
    (Stage::Presolve, "presolve"),
    (Stage::Heuristic, "heuristic"),
    (Stage::Root, "root"),
    (Stage::Branching, "branching"),
];

/// Who searches the model.
///
/// [`Solver`](crate::sudoku::Solver) has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Strategy {
    /// The backend's MIP solver.
    #[cfg_attr(feature = "cli", value(help = None))]
    Mip,
    /// Our own branch and bound, over the backend's LP solver.
    #[cfg_attr(feature = "cli", value(help = None))]
    Branch,
    /// Our own search that learns from conflicts. It asks the backend's LP solver only where that pays.
    #[cfg_attr(feature = "cli", value(help = None))]
    Learn,
    /// `Mip` for a moment, and then `Learn`. With an objective, all three take turns.
    #[default]
    #[cfg_attr(feature = "cli", value(help = None))]
    Auto,
}

impl Strategy {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Mip => "mip",
            Self::Branch => "branch",
            Self::Learn => "learn",
            Self::Auto => "auto",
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
    /// For timing a solve or an optimisation again.
    pub shuffle: Shuffle,
}

impl Default for Method {
    fn default() -> Self {
        Self {
            backend: Backend::default().solver(),
            formulation: Formulation::default(),
            sums: Sums::default(),
            strategy: Strategy::default(),
            refinement: None,
            shuffle: Shuffle::NONE,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub verdict: Verdict,
    pub seconds: f64,
    pub backend: Cow<'static, str>,
    pub formulation: Formulation,
    /// The one that decided, or that ran last.
    pub strategy: Strategy,
    pub variables: usize,
    pub constraints: usize,
    /// Of both solves together.
    pub work: Work,
    /// Whether this is the second try, by [`Method::at_defaults`].
    pub is_retry: bool,
}

impl Run {
    /// The latest stage that either solve needed.
    pub fn decided_by(&self) -> Option<&'static str> {
        STAGES.iter().find(|&&(stage, _)| stage == self.work.stage && self.verdict.is_decided()).map(|&(_, name)| name)
    }
}

impl Method {
    /// For a second try, where the backend's MIP solver has denied a solution that the rule checker accepts.
    pub fn at_defaults(&self) -> Option<Self> {
        Some(Self { backend: self.backend.at_defaults()?, strategy: Strategy::Mip, ..self.clone() })
    }

    /// By `Branch` or else by `Mip`.
    fn find_one(&self, program: &Program, rounds: &mut Rounds, deadline: Deadline) -> Found {
        let outcome = rounds.run(program, |program| match self.strategy {
            Strategy::Branch => self.branch(program, deadline),
            _ => match milp::find_one(program, &self.backend, deadline) {
                Ok(found) => Outcome { solutions: Vec::from_iter(found), ..Outcome::default() },
                Err(stopped) => Outcome { stopped: Some(stopped), ..Outcome::default() },
            },
        });
        match (outcome.solutions.into_iter().next(), outcome.stopped) {
            (None, Some(stopped)) => Err(stopped),
            (first, _) => Ok(first),
        }
    }

    /// Visits each solution until `visit` breaks. Only `Learn` counts its work.
    pub fn enumerate(
        &self,
        program: &Program,
        violated: Violated,
        deadline: Deadline,
        visit: impl FnMut(&Solution) -> ControlFlow<()>,
    ) -> (Result<(), Stopped>, Work) {
        match self.strategy {
            Strategy::Mip | Strategy::Branch => {
                let mut rounds = Rounds::new(violated);
                (milp::enumerate(program, |part| self.find_one(part, &mut rounds, deadline), visit), Work::default())
            }
            Strategy::Learn | Strategy::Auto => learn::enumerate(program, violated, &self.backend, deadline, visit),
        }
    }

    pub fn branch(&self, program: &Program, deadline: Deadline) -> Outcome {
        // A search that propagation finishes never looks at the clock.
        match deadline.check() {
            Ok(()) => branch::search(program, &self.backend, self.refinement.unwrap_or_default(), 0, deadline).0,
            Err(stopped) => Outcome { stopped: Some(stopped), ..Outcome::default() },
        }
    }

    /// The model to search, and what stands for the rows that it lacks.
    fn lazy_model(
        &self,
        strategy: Strategy,
        puzzle: &Puzzle,
        deadline: Deadline,
    ) -> Result<(CubeModel, Cutter), Stopped> {
        // A row that is dropped by name is one of the flow's.
        let is_lazy = matches!(self.formulation, Formulation::Reduced | Formulation::Lazy)
            && puzzle.rules.areas().next().is_some()
            && puzzle.rules.filter.rows().next().is_none();
        if is_lazy {
            Ok((self.model(strategy, &without_areas(puzzle), deadline)?, Cutter::new(puzzle)))
        } else {
            Ok((self.model(strategy, puzzle, deadline)?, Cutter::default()))
        }
    }

    pub(super) fn model(&self, strategy: Strategy, puzzle: &Puzzle, deadline: Deadline) -> Result<CubeModel, Stopped> {
        self.formulation.check(puzzle).map_err(|fault| Stopped::Failure(fault.to_string()))?;
        // The rows for learning would bring back what a dropped row said.
        let lacks_rows = puzzle.rules.filter.rows().next().is_some();
        let purpose = if matches!(strategy, Strategy::Learn | Strategy::Auto) && !lacks_rows {
            Purpose::Learning
        } else {
            Purpose::Lp
        };
        self.formulation.model_for(purpose, puzzle, self.sums, deadline)
    }
}

pub(crate) fn solve(puzzle: &Puzzle, method: &Method, deadline: Deadline) -> Run {
    if method.strategy != Strategy::Auto {
        return solve_by(method.strategy, puzzle, method, deadline);
    }
    let turn = if puzzle.has_markings() { PATIENCE_WITH_MARKINGS } else { PATIENCE[1] };
    let first = solve_by(Strategy::Mip, puzzle, method, deadline.capped(turn));
    if first.verdict.is_decided() || deadline.has_passed() {
        return first;
    }
    let second = solve_by(Strategy::Learn, puzzle, method, deadline);
    let has_less = !second.verdict.is_decided() && second.verdict.solutions().len() < first.verdict.solutions().len();
    Run {
        seconds: first.seconds + second.seconds,
        verdict: if has_less { first.verdict } else { second.verdict },
        ..second
    }
}

fn solve_by(strategy: Strategy, puzzle: &Puzzle, method: &Method, deadline: Deadline) -> Run {
    let start = Instant::now();
    let (model, mut cutter, refusal) = match method.lazy_model(strategy, puzzle, deadline) {
        Ok((model, cutter)) => (model, cutter, None),
        Err(refusal) => (CubeModel::empty(puzzle.board()), Cutter::default(), Some(refusal)),
    };
    let building = start.elapsed();
    let shuffled = Shuffled::of(model.program(), method.shuffle);
    let start = Instant::now();
    let violated = &mut |solution: &[i32]| {
        let rows = cutter.violated(&model, &shuffled.restore(solution));
        rows.into_iter().map(|row| shuffled.carry(row)).collect::<Vec<_>>()
    };
    let program = &*shuffled.program;
    let backend = &method.backend;
    let patience = (PATIENCE_PER_VARIABLE * program.variables.len() as u32).max(PATIENCE[0]);
    let Outcome { solutions, stopped, work } = match strategy {
        _ if refusal.is_some() => Outcome { stopped: refusal, ..Outcome::default() },
        Strategy::Mip if method.strategy == Strategy::Auto => {
            milp::solve_twice(program, violated, backend, deadline.searching_for(patience))
        }
        Strategy::Mip => milp::solve_twice(program, violated, backend, deadline),
        Strategy::Branch => Rounds::new(violated).run(program, |program| method.branch(program, deadline)),
        Strategy::Learn | Strategy::Auto => learn::solve_twice(program, violated, backend, deadline),
    };
    let grids = solutions.iter().map(|solution| model.grid(&shuffled.restore(solution)));
    Run {
        verdict: Verdict::from_search(grids.collect(), stopped),
        seconds: (building + start.elapsed()).as_secs_f64(),
        backend: backend.name().into(),
        formulation: method.formulation,
        strategy,
        variables: program.variables.len(),
        constraints: program.rows.len(),
        work,
        is_retry: false,
    }
}

/// Visits each solution until `visit` breaks. `Auto` learns from the start, since that serves all the solves to come.
pub(crate) fn enumerate(
    puzzle: &Puzzle,
    method: &Method,
    deadline: Deadline,
    mut visit: impl FnMut(&[Placement]) -> ControlFlow<()>,
) -> Result<(), Stopped> {
    let (model, mut cutter) = method.lazy_model(method.strategy, puzzle, deadline)?;
    let model = model.with_zeros(&puzzle.loose_placements());
    let violated = &mut |solution: &[i32]| cutter.violated(&model, solution);
    method.enumerate(model.program(), violated, deadline, |solution| visit(&model.placements(solution))).0
}

/// Visits solutions until each placement that is in any solution has been in one of them. The model must be the cube.
pub(crate) fn show_each_candidate(
    puzzle: &Puzzle,
    method: &Method,
    deadline: Deadline,
    visit: &mut dyn FnMut(&Grid),
) -> Result<(), Stopped> {
    let (model, mut cutter) = method.lazy_model(method.strategy, puzzle, deadline)?;
    let violated = &mut |solution: &[i32]| cutter.violated(&model, solution);
    let visit = |solution: &Solution| visit(&model.grid(solution));
    match method.strategy {
        Strategy::Mip | Strategy::Branch => {
            let mut rounds = Rounds::new(violated);
            milp::set_each_variable(model.program(), |part| method.find_one(part, &mut rounds, deadline), visit)
        }
        Strategy::Learn | Strategy::Auto => {
            learn::set_each_variable(model.program(), violated, &method.backend, deadline, visit)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::milp::backend::Answer;
    use crate::milp::backend::scripted::{Script, scripted};
    use crate::puzzle::Variant;
    use crate::test_puzzles::{TUTORIAL, classic};

    fn verdict_under(script: Script) -> Verdict {
        solve(
            &classic(TUTORIAL),
            &Method { backend: scripted(script), strategy: Strategy::Mip, ..Method::default() },
            Deadline::default(),
        )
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
        let stage = |text: &str| {
            solve(&classic(text), &Method { strategy: Strategy::Mip, ..Method::default() }, Deadline::default())
                .decided_by()
        };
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
