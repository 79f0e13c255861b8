//! Runs the engines apart, so that neither sees or holds up the other's answer.

use std::time::Duration;

use super::cover;
use super::cross_check::testimony;
use super::grace::Grace;
use super::ilp::{self, Backend, Formulation, Method, Strategy, Sums};
use super::report::Report;
use crate::puzzle::{Puzzle, Verdict};
use crate::work::deadline::{Deadline, Stopped};
use crate::work::monitor::Monitor;
use crate::work::parallel::{HAS_THREADS, side_by_side};

/// Up to this size DLX mostly ends sooner than a thread starts, so it first gets a moment alone.
const SMALL: usize = 9;
/// Without threads, DLX's next turn comes only after the ILP's.
const HEAD_START: Duration = Duration::from_millis(if HAS_THREADS { 20 } else { 1000 });

/// Which engines run.
///
/// [`Solver`](crate::sudoku::Solver) has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Engine {
    /// Both, each as a check on the other.
    #[default]
    #[cfg_attr(feature = "cli", value(help = None))]
    Both,
    /// The integer program alone.
    #[cfg_attr(feature = "cli", value(help = None))]
    Ilp,
    /// The exact-cover search alone.
    #[cfg_attr(feature = "cli", value(help = None))]
    Dlx,
}

/// Solves, counts, repairs and rates puzzles, under one set of settings.
///
/// ```
/// use bincube::sudoku::{Backend, Engine, Formulation, Puzzle, Solver, Strategy, Sums};
/// use std::time::Duration;
///
/// let solver = Solver::new()
///     .engine(Engine::Both)
///     .backend(Backend::Microlp)
///     .formulation(Formulation::Textbook)
///     .strategy(Strategy::Learn)
///     .sums(Sums::Plain)
///     .time_limit(Duration::from_secs(60))
///     .grace(Duration::from_secs(30))
///     .threads(2);
/// let puzzle: Puzzle = "1... ..2. .3.. ...4".parse()?;
/// assert!(solver.solve(&puzzle).cross_checked());
/// # Ok::<(), bincube::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solver {
    pub(crate) engine: Engine,
    pub(crate) method: Method,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) grace: Option<Duration>,
    pub(crate) threads: Option<usize>,
    pub(crate) monitor: Option<Monitor>,
}

impl Solver {
    /// Both engines, the default backend, the reduced model and no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the engines.
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Chooses the solver behind the ILP engine.
    pub fn backend(mut self, backend: Backend) -> Self {
        self.method.backend = backend.solver();
        self
    }

    /// Chooses the model that the backend is given.
    pub fn formulation(mut self, formulation: Formulation) -> Self {
        self.method.formulation = formulation;
        self
    }

    /// Chooses who searches the model.
    pub fn strategy(mut self, strategy: Strategy) -> Self {
        self.method.strategy = strategy;
        self
    }

    /// Chooses how a sum of digits is written.
    pub fn sums(mut self, sums: Sums) -> Self {
        self.method.sums = sums;
        self
    }

    /// How many puzzles of a batch are worked on at once, from 1 to 1,024. The default is one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads.clamp(1, 1024)), ..self }
    }

    /// Lets a monitor follow and cancel every call. A cancelled [`solve`](Self::solve) is undecided.
    pub fn monitor(self, monitor: &Monitor) -> Self {
        Self { monitor: Some(monitor.clone()), ..self }
    }

    pub(crate) fn deadline(&self) -> Deadline<'_> {
        Deadline::after(self.time_limit).watched_by(self.monitor.as_ref())
    }

    /// For a job that has a time limit even if the user sets none.
    pub(crate) fn deadline_or(&self, usual: Duration) -> Deadline<'_> {
        self.deadline().shortened(self.time_limit.or(Some(usual)))
    }

    /// Limits the time for each puzzle, both engines together.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// How long one engine may go on once the other has decided. The default is ten seconds.
    pub fn grace(self, grace: Duration) -> Self {
        Self { grace: Some(grace), ..self }
    }

    /// Solves a puzzle, and proves whether the solution is the only one.
    pub fn solve(&self, puzzle: &Puzzle) -> Report {
        self.solve_within(puzzle, self.deadline())
    }

    pub(crate) fn solve_within(&self, puzzle: &Puzzle, deadline: Deadline) -> Report {
        let (mut ilp, mut dlx) = match self.engine {
            Engine::Ilp => (Some(ilp::solve(puzzle, &self.method, deadline)), None),
            Engine::Dlx => (None, Some(cover::solve(puzzle, deadline))),
            Engine::Both => Some(self.run_both(puzzle, deadline)).unzip(),
        };
        let verdicts = ilp.iter_mut().map(|run| &mut run.verdict).chain(dlx.iter_mut().map(|run| &mut run.verdict));
        for verdict in verdicts.filter(|_| deadline.is_cancelled()) {
            if let Verdict::Undecided { reason, .. } = verdict {
                *reason = crate::Error::Cancelled.to_string();
            }
        }
        Report::new(puzzle.clone(), ilp, dlx)
    }

    fn run_both(&self, puzzle: &Puzzle, limit: Deadline) -> (ilp::Run, cover::Run) {
        let grace = Grace::new(self.grace, limit);
        let settle = |verdict: Verdict| match (grace.settle(verdict.is_decided()), verdict) {
            (true, Verdict::Undecided { found, .. }) => {
                Verdict::Undecided { reason: Stopped::Grace.to_string(), found }
            }
            (_, verdict) => verdict,
        };
        let run_ilp = || {
            let run = ilp::solve(puzzle, &self.method, grace.deadline());
            ilp::Run { verdict: settle(run.verdict), ..run }
        };
        let run_dlx = |deadline| {
            let run = cover::solve(puzzle, deadline);
            cover::Run { verdict: settle(run.verdict), ..run }
        };
        let head_start = (puzzle.size() <= SMALL || !HAS_THREADS).then(|| run_dlx(limit.halfway().capped(HEAD_START)));
        let (by_ilp, by_dlx) = match head_start.filter(|run| run.verdict.is_decided()) {
            Some(by_dlx) => (run_ilp(), by_dlx),
            None => side_by_side(limit, run_ilp, || run_dlx(grace.deadline())),
        };
        (self.retry(puzzle, &by_ilp, &by_dlx, limit.capped(grace.length)).unwrap_or(by_ilp), by_dlx)
    }

    /// A second run, if the backend's MIP solver has missed a solution.
    fn retry(&self, puzzle: &Puzzle, first: &ilp::Run, by_dlx: &cover::Run, deadline: Deadline) -> Option<ilp::Run> {
        let has_missed = testimony("ILP", &first.verdict).falls_short_of(&testimony("DLX", &by_dlx.verdict));
        if !has_missed || first.strategy != Strategy::Mip {
            return None;
        }
        let second = ilp::solve(puzzle, &self.method.at_defaults()?, deadline);
        Some(ilp::Run { seconds: first.seconds + second.seconds, is_retry: true, ..second })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::cross_check::RETRIED;
    use crate::milp::backend::Answer;
    use crate::milp::backend::scripted::{Script, scripted, scripted_twice};
    use crate::test_puzzles::{EMPTY_4X4, TUTORIAL, classic};

    fn solve_under(script: Script, engine: Engine, line: &str) -> Report {
        let mut solver = Solver::new().engine(engine).strategy(Strategy::Mip);
        solver.method.backend = scripted(script);
        solver.solve(&classic(line))
    }

    #[test]
    fn a_false_claim_of_uniqueness_is_a_disagreement() {
        let report =
            solve_under(|second, answer| if second { Answer::Infeasible } else { answer }, Engine::Both, EMPTY_4X4);
        assert_eq!(report.verdict().unwrap_err().to_string(), "DLX says multiple, ILP says unique");
        assert!(!report.cross_checked());
    }

    #[test]
    fn a_backend_that_misses_a_solution_is_run_again_at_its_defaults() {
        let retrying = |at_defaults: Script| {
            let mut solver = Solver::new().strategy(Strategy::Mip);
            solver.method.backend = scripted_twice(|_, _| Answer::Infeasible, at_defaults);
            solver
        };
        let mended = retrying(|_, answer| answer);
        let stubborn = retrying(|_, _| Answer::Infeasible);
        let puzzle = classic(TUTORIAL);
        let note = Some(RETRIED.to_owned());
        let report = mended.solve(&puzzle);
        assert_eq!((report.word(), report.cross_checked(), &report.reason()), ("unique", true, &note));
        let read_back: Report = serde_json::from_value(serde_json::json!(report)).unwrap();
        assert_eq!(read_back.reason(), note);
        let count = mended.count(&puzzle, 10).unwrap();
        assert_eq!((count.found, count.complete, &count.note), (1, true, &note));
        let candidates = mended.candidates(&puzzle).unwrap();
        assert_eq!((candidates.verdict.word(), &candidates.note), ("unique", &note));

        for complaint in [
            stubborn.solve(&puzzle).verdict().unwrap_err().to_string(),
            stubborn.count(&puzzle, 10).unwrap_err().to_string(),
            stubborn.candidates(&puzzle).unwrap_err().to_string(),
        ] {
            assert!(complaint.starts_with("DLX says") && complaint.ends_with(RETRIED), "{complaint}");
        }
    }

    #[test]
    fn the_rule_checker_catches_a_wrong_grid_with_no_second_engine() {
        let lie: Script = |_, answer| match answer {
            Answer::Optimal(values) => Answer::Optimal(values.into_iter().rev().collect()),
            other => other,
        };
        assert!(solve_under(lie, Engine::Ilp, TUTORIAL).verdict().unwrap_err().to_string().contains("rule checker"));
    }

    #[test]
    fn learning_takes_over_from_a_backend_that_gives_up() {
        let mut solver = Solver::new();
        solver.method.backend = scripted(|_, _| Answer::Stopped(Stopped::TimeLimit));
        let report = solver.solve(&classic(TUTORIAL));
        assert_eq!((report.cross_checked(), report.ilp.unwrap().strategy), (true, Strategy::Learn));
    }

    #[test]
    fn one_undecided_engine_is_no_disagreement_and_no_cross_check() {
        let report = solve_under(|_, _| Answer::Stopped(Stopped::Failure("tired".into())), Engine::Both, TUTORIAL);
        assert_eq!((report.word(), report.cross_checked()), ("unique", false));
        assert!(report.reason().unwrap().contains("ILP is undecided: tired"));
    }
}
