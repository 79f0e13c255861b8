//! Runs the engines apart, checks every grid, and compares the verdicts.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use super::ilp::{Backend, Formulation, Method, Strategy};
use super::{cover, ilp, verify};
use crate::deadline::{Deadline, Stopped};
use crate::sudoku::puzzle::{Puzzle, Verdict};

/// Which engines run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Both, each as a check on the other.
    #[default]
    Both,
    /// The integer program alone.
    Ilp,
    /// The exact-cover search alone.
    Dlx,
}

/// Decides whether puzzles have one solution, several or none.
#[derive(Clone, Debug, Default)]
pub struct Solver {
    pub(crate) engine: Engine,
    pub(crate) method: Method,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) grace: Option<Duration>,
}

const USUAL_GRACE: Duration = Duration::from_secs(10);

/// The engines contradict each other, or one of them gave a grid that breaks the rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Disagreement(pub(crate) String);

/// What came of one puzzle.
#[derive(Clone, Debug)]
pub struct Report {
    pub(crate) ilp: Option<ilp::Run>,
    pub(crate) dlx: Option<cover::Run>,
    verdict: Result<Verdict, Disagreement>,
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

    /// Limits the time for each puzzle, both engines together.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Above 9×9: how long one engine may go on once the other has decided. The default is ten seconds.
    pub fn grace(self, grace: Duration) -> Self {
        Self { grace: Some(grace), ..self }
    }

    /// Solves a puzzle, and proves whether the solution is the only one.
    pub fn solve(&self, puzzle: &Puzzle) -> Report {
        let (deadline, cutoff) = (Deadline::after(self.time_limit), OnceLock::new());
        let has_grace = self.engine == Engine::Both && is_large(puzzle);
        let finish = |verdict: &mut Verdict| match verdict {
            _ if !has_grace => {}
            Verdict::Undecided { reason, .. } => {
                if *reason == Stopped::TimeLimit.to_string() && cutoff.get().is_some_and(|&end| deadline.is_after(end))
                {
                    *reason = Stopped::Grace.to_string();
                }
            }
            _ => _ = Instant::now().checked_add(self.grace.unwrap_or(USUAL_GRACE)).map(|end| cutoff.set(end)),
        };
        let (ilp, dlx) = self.run_engines(
            puzzle,
            if has_grace { deadline.or_at(&cutoff) } else { deadline },
            |deadline| {
                let mut run = ilp::solve(puzzle, &self.method, deadline);
                finish(&mut run.verdict);
                run
            },
            |deadline| {
                let mut run = cover::solve(puzzle, deadline);
                finish(&mut run.verdict);
                run
            },
        );
        let mut report = Report { ilp, dlx, verdict: Ok(Verdict::Unsolvable) };
        report.verdict = reconcile(puzzle, &report.answers());
        report
    }

    /// Runs the chosen engines so that neither can use up the other's time.
    pub(crate) fn run_engines<I, D: Send>(
        &self,
        puzzle: &Puzzle,
        deadline: Deadline,
        ilp: impl FnOnce(Deadline) -> I,
        dlx: impl FnOnce(Deadline) -> D + Send,
    ) -> (Option<I>, Option<D>) {
        match self.engine {
            Engine::Ilp => (Some(ilp(deadline)), None),
            Engine::Dlx => (None, Some(dlx(deadline))),
            Engine::Both if !is_large(puzzle) => {
                let first = dlx(deadline.halfway());
                (Some(ilp(deadline)), Some(first))
            }
            Engine::Both => std::thread::scope(|scope| {
                let beside = scope.spawn(move || dlx(deadline));
                (Some(ilp(deadline)), Some(beside.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))))
            }),
        }
    }
}

/// On large grids either engine may be the slow one, so the two run side by side.
fn is_large(puzzle: &Puzzle) -> bool {
    puzzle.size() > 9
}

/// The verdict that named answers support together. Among equals, the first answer's grids are kept.
pub(crate) fn reconcile(puzzle: &Puzzle, answers: &[(&str, &Verdict)]) -> Result<Verdict, Disagreement> {
    for (index, &(name, verdict)) in answers.iter().enumerate() {
        verify::check_verdict(puzzle, verdict)
            .map_err(|fault| Disagreement(format!("the rule checker rejects the answer of {name}: {fault}")))?;
        if let Some((other_name, other)) = answers[..index].iter().find(|(_, other)| !other.is_compatible_with(verdict))
        {
            let grids = if verdict.word() == other.word() || !verdict.is_decided() || !other.is_decided() {
                ", and their solutions differ"
            } else {
                ""
            };
            return Err(Disagreement(format!(
                "{other_name} says {}, {name} says {}{grids}",
                other.word(),
                verdict.word()
            )));
        }
    }
    let most_telling = answers
        .iter()
        .map(|&(_, verdict)| verdict)
        .min_by_key(|verdict| (!verdict.is_decided(), verdict.solutions().is_empty()));
    Ok(most_telling.expect("at least one engine runs").clone())
}

impl Report {
    /// The verdict, with every grid in it checked against the rules.
    pub fn verdict(&self) -> Result<&Verdict, &Disagreement> {
        self.verdict.as_ref()
    }

    /// Whether both engines reached this verdict.
    pub fn cross_checked(&self) -> bool {
        self.verdict.is_ok() && self.ilp.is_some() && self.dlx.is_some() && self.is_finished()
    }

    /// Whether every engine that ran came to an end.
    pub(crate) fn is_finished(&self) -> bool {
        self.answers().iter().all(|(_, verdict)| verdict.is_decided())
    }

    /// DLX comes first: which two of many solutions it finds depends on no solver's version.
    pub(crate) fn answers(&self) -> Vec<(&'static str, &Verdict)> {
        let dlx = self.dlx.iter().map(|run| ("DLX", &run.verdict));
        dlx.chain(self.ilp.iter().map(|run| ("ILP", &run.verdict))).collect()
    }

    pub(crate) fn word(&self) -> &'static str {
        self.verdict().map_or("disagreement", Verdict::word)
    }

    pub(crate) fn solutions(&self) -> Vec<&crate::sudoku::puzzle::Grid> {
        self.verdict().map(Verdict::solutions).unwrap_or_default()
    }

    /// Why the verdict is what it is, or why it is not cross-checked, where there is a why.
    pub(crate) fn reason(&self, puzzle: &Puzzle) -> Option<String> {
        match self.verdict() {
            Err(disagreement) => Some(disagreement.to_string()),
            Ok(Verdict::Undecided { reason, found: Some(_) }) => {
                Some(format!("a solution was found, but before it was proven unique {reason}"))
            }
            Ok(Verdict::Undecided { reason, .. }) => Some(reason.clone()),
            Ok(verdict) => {
                let obstacle = (*verdict == Verdict::Unsolvable).then(|| verify::plain_obstacle(puzzle)).flatten();
                let unchecked = self.answers().into_iter().find_map(|(name, answer)| match answer {
                    Verdict::Undecided { reason, .. } => {
                        let other = if name == "ILP" { "DLX" } else { "ILP" };
                        Some(format!("from {other} alone and not cross-checked, since {name} is undecided: {reason}"))
                    }
                    _ => None,
                });
                obstacle.into_iter().chain(unchecked).reduce(|first, second| format!("{first}; {second}"))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::milp::backend::Answer;
    use crate::milp::backend::scripted::{Script, scripted};
    use crate::sudoku::test_puzzles::{EMPTY_4X4, TUTORIAL, classic};

    fn solve_under(script: Script, engine: Engine, line: &str) -> Report {
        let mut solver = Solver::new().engine(engine);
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
    fn the_rule_checker_catches_a_wrong_grid_with_no_second_engine() {
        let lie: Script = |_, answer| match answer {
            Answer::Optimal(values) => Answer::Optimal(values.into_iter().rev().collect()),
            other => other,
        };
        assert!(solve_under(lie, Engine::Ilp, TUTORIAL).verdict().unwrap_err().to_string().contains("rule checker"));
    }

    #[test]
    fn one_undecided_engine_is_no_disagreement_and_no_cross_check() {
        let report = solve_under(|_, _| Answer::Stopped(Stopped::Failure("tired".into())), Engine::Both, TUTORIAL);
        assert_eq!((report.word(), report.cross_checked()), ("unique", false));
        assert!(report.reason(&classic(TUTORIAL)).unwrap().contains("ILP is undecided: tired"));
    }
}
