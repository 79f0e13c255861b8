//! Engines, backends and formulations side by side over many puzzles.

use std::cell::Cell;
#[cfg(feature = "cli")]
use std::collections::BTreeMap;
use std::time::Duration;

use super::cross_check::{Disagreement, reconcile_verdicts};
use super::ilp::{Method, Sums};
use super::optimum::Gap;
use super::{Engine, Solver, cover, ilp};
use crate::Error;
use crate::puzzle::{Puzzle, Verdict, VerdictKind};
use crate::work::deadline::Deadline;

#[cfg(feature = "cli")]
const HARDEST_KEPT: usize = 3;
const WARM_UP: Duration = Duration::from_millis(50);
/// On a larger grid, building a model dwarfs what that saves.
const LARGEST_WARMED: usize = 25;

#[derive(Clone, Debug)]
pub(crate) enum Contender {
    Dlx,
    Ilp(Method),
}

/// One contender on one puzzle.
pub(crate) struct Attempt {
    /// Optimising doesn't tell how many solutions there are, so an optimum leaves this undecided.
    pub verdict: VerdictKind,
    pub gap: Gap,
    pub seconds: f64,
    pub stage: &'static str,
    pub work: Vec<(&'static str, u64)>,
}

const NO_OBJECTIVE: Gap = Gap { value: None, bound: None };

impl Attempt {
    pub fn is_decided(&self) -> bool {
        word_for(self.verdict, self.gap) != VerdictKind::Undecided.word()
    }
}

pub(crate) fn word_for(verdict: VerdictKind, gap: Gap) -> &'static str {
    if gap.value.is_some() && gap.value == gap.bound { "optimal" } else { verdict.word() }
}

impl Contender {
    pub fn name(&self) -> String {
        match self {
            Self::Dlx => "dlx".into(),
            Self::Ilp(method) => {
                let step = method.refinement.map(|step| format!("/{}", step.name())).unwrap_or_default();
                let sums = Some(method.sums)
                    .filter(|&sums| sums != Sums::Auto)
                    .map(|sums| format!("+{}", sums.name()))
                    .unwrap_or_default();
                format!(
                    "ilp/{}/{}{sums}/{}{step}",
                    method.backend.name(),
                    method.formulation.name(),
                    method.strategy.name()
                )
            }
        }
    }

    fn solve(&self, puzzle: &Puzzle, deadline: Deadline) -> (Attempt, Verdict) {
        match self {
            Self::Dlx => {
                let cover::Run { verdict, seconds, search } = cover::solve(puzzle, deadline);
                let work = vec![("nodes", search.nodes), ("updates", search.updates)];
                (Attempt { verdict: verdict.kind(), gap: NO_OBJECTIVE, seconds, stage: "search", work }, verdict)
            }
            Self::Ilp(method) => {
                let run = ilp::solve(puzzle, method, deadline);
                let work = run.work;
                let mut counts = vec![("nodes", work.nodes), ("simplex_iterations", work.simplex_iterations)];
                if matches!(method.strategy, ilp::Strategy::Learn | ilp::Strategy::Auto) {
                    counts.push(("conflicts", work.conflicts));
                }
                if method.strategy != ilp::Strategy::Mip {
                    counts.extend([("lp_solves", work.lp_solves), ("lp_prunes", work.lp_prunes)]);
                }
                let attempt = Attempt {
                    stage: run.decided_by().unwrap_or_default(),
                    verdict: run.verdict.kind(),
                    gap: NO_OBJECTIVE,
                    seconds: run.seconds,
                    work: counts,
                };
                (attempt, run.verdict)
            }
        }
    }

    /// The error is what the rule checker has against its grid.
    fn optimise(&self, puzzle: &Puzzle, deadline: Deadline) -> (Attempt, Option<Disagreement>) {
        let solver = match self {
            Self::Dlx => Solver::new().engine(Engine::Dlx),
            Self::Ilp(method) => Solver { method: method.clone(), ..Solver::new() }.engine(Engine::Ilp),
        };
        let mut attempt = Attempt {
            verdict: VerdictKind::Undecided,
            gap: NO_OBJECTIVE,
            seconds: 0.0,
            stage: "search",
            work: Vec::new(),
        };
        let optimum = match solver.optimise_within(puzzle, deadline, &|_| {}) {
            Ok(optimum) => optimum,
            Err(Error::Disagreement(fault)) => {
                return (attempt, Some(Disagreement(format!("{}: {fault}", self.name()))));
            }
            Err(_) => return (attempt, None),
        };
        if let Some(run) = if matches!(self, Self::Dlx) { &optimum.dlx } else { &optimum.ilp } {
            attempt.seconds = run.seconds;
            attempt.work.push(("nodes", run.nodes));
            attempt.gap = Gap { value: optimum.value(), bound: optimum.bound() };
            if optimum.is_decided() && optimum.best().is_none() {
                attempt.verdict = VerdictKind::Unsolvable;
            }
        }
        (attempt, None)
    }
}

/// No contender may have a grid that another has ruled out. `sign` turns a value into a cost.
fn reconcile_values(names: &[String], attempts: &[Attempt], sign: i64) -> Result<(), Disagreement> {
    for (finder, found) in names.iter().zip(attempts) {
        let Some(value) = found.gap.value else { continue };
        for (prover, proven) in names.iter().zip(attempts) {
            let claim = match proven.gap.bound {
                _ if proven.verdict == VerdictKind::Unsolvable => "there is no grid".into(),
                Some(bound) if sign * bound > sign * value => format!("no grid is better than {bound}"),
                _ => continue,
            };
            return Err(Disagreement(format!("{prover} says that {claim}, but {finder} has one of value {value}")));
        }
    }
    Ok(())
}

/// Every contender on one puzzle.
pub(crate) struct Round {
    pub names: Vec<String>,
    pub attempts: Vec<Attempt>,
    pub verdict: Result<(), Disagreement>,
}

impl Round {
    /// Each contender gets the whole time limit of `limits`, so that the order doesn't matter.
    pub fn play(contenders: &[Contender], puzzle: &Puzzle, limits: &Solver) -> Self {
        // A thread's first solve also pays for tables, memory and loading code.
        thread_local!(static IS_WARM: Cell<bool> = const { Cell::new(false) });
        if !IS_WARM.replace(true) {
            let limit = limits.time_limit.map_or(WARM_UP, |limit| WARM_UP.min(limit / 10));
            for contender in contenders.iter().filter(|_| puzzle.size() <= LARGEST_WARMED) {
                contender.solve(puzzle, limits.deadline().capped(limit));
            }
        }
        let names: Vec<_> = contenders.iter().map(Contender::name).collect();
        if let Some(objective) = puzzle.objective() {
            let (attempts, faults): (Vec<_>, Vec<_>) =
                contenders.iter().map(|contender| contender.optimise(puzzle, limits.deadline())).unzip();
            let verdict = match faults.into_iter().flatten().next() {
                Some(fault) => Err(fault),
                None => reconcile_values(&names, &attempts, objective.sense.sign()),
            };
            return Self { names, attempts, verdict };
        }
        let (attempts, verdicts): (Vec<_>, Vec<_>) =
            contenders.iter().map(|contender| contender.solve(puzzle, limits.deadline())).unzip();
        let answers: Vec<_> = names.iter().map(String::as_str).zip(&verdicts).collect();
        Self { verdict: reconcile_verdicts(puzzle, &answers).map(|_| ()), names, attempts }
    }

    #[cfg(feature = "cli")]
    pub fn is_finished(&self) -> bool {
        self.attempts.iter().all(Attempt::is_decided)
    }
}

#[cfg(feature = "cli")]
#[derive(serde::Serialize)]
pub(crate) struct HardPuzzle {
    pub source: String,
    pub puzzle: String,
    pub seconds: f64,
}

/// One contender's record so far.
#[cfg(feature = "cli")]
pub(crate) struct Standing {
    pub contender: Contender,
    /// Sorted, once the comparison is finished.
    pub seconds: Vec<f64>,
    /// For each puzzle in order, the time if it was decided.
    pub decided: Vec<Option<f64>>,
    pub verdicts: BTreeMap<&'static str, u64>,
    pub stages: BTreeMap<&'static str, u64>,
    pub work: BTreeMap<&'static str, u64>,
    /// Slowest first.
    pub hardest: Vec<HardPuzzle>,
}

#[cfg(feature = "cli")]
impl Standing {
    pub fn total_seconds(&self) -> f64 {
        self.seconds.iter().sum()
    }

    /// By nearest rank: the least time within which that share of the puzzles was done.
    pub fn percentile(&self, percent: usize) -> f64 {
        let rank = (self.seconds.len() * percent).div_ceil(100);
        self.seconds.get(rank.saturating_sub(1)).copied().unwrap_or(0.0)
    }
}

#[cfg(feature = "cli")]
pub(crate) struct Comparison {
    pub puzzles: u64,
    /// Puzzles that every contender decided, alike.
    pub agreed: u64,
    pub disagreed: u64,
    /// Whether some puzzle had one.
    pub has_objective: bool,
    pub standings: Vec<Standing>,
}

#[cfg(feature = "cli")]
impl Comparison {
    pub fn new(contenders: &[Contender]) -> Self {
        let standing = |contender: &Contender| Standing {
            contender: contender.clone(),
            seconds: Vec::new(),
            decided: Vec::new(),
            verdicts: BTreeMap::new(),
            stages: BTreeMap::new(),
            work: BTreeMap::new(),
            hardest: Vec::new(),
        };
        Self {
            puzzles: 0,
            agreed: 0,
            disagreed: 0,
            has_objective: false,
            standings: contenders.iter().map(standing).collect(),
        }
    }

    pub fn add(&mut self, source: &str, puzzle: &Puzzle, round: &Round) {
        self.puzzles += 1;
        self.has_objective |= puzzle.objective().is_some();
        self.agreed += u64::from(round.verdict.is_ok() && round.is_finished());
        self.disagreed += u64::from(round.verdict.is_err());
        for (standing, attempt) in self.standings.iter_mut().zip(&round.attempts) {
            standing.seconds.push(attempt.seconds);
            standing.decided.push(attempt.is_decided().then_some(attempt.seconds));
            *standing.verdicts.entry(word_for(attempt.verdict, attempt.gap)).or_default() += 1;
            if attempt.is_decided() {
                *standing.stages.entry(attempt.stage).or_default() += 1;
            }
            for &(counter, count) in &attempt.work {
                *standing.work.entry(counter).or_default() += count;
            }
            let rank = standing.hardest.partition_point(|known| known.seconds >= attempt.seconds);
            if rank < HARDEST_KEPT {
                standing.hardest.insert(
                    rank,
                    HardPuzzle { source: source.into(), puzzle: puzzle.line(&puzzle.clues), seconds: attempt.seconds },
                );
                standing.hardest.truncate(HARDEST_KEPT);
            }
        }
    }

    /// For each puzzle that a contender decided, its time over the best time of any (Dolan and Moré, 2002).
    pub fn ratios(&self, standing: &Standing) -> Vec<f64> {
        let best = |puzzle: usize| {
            self.standings.iter().filter_map(|other| other.decided[puzzle]).fold(f64::INFINITY, f64::min)
        };
        standing
            .decided
            .iter()
            .enumerate()
            .filter_map(|(puzzle, seconds)| Some((*seconds)?.max(1e-9) / best(puzzle).max(1e-9)))
            .collect()
    }

    pub fn finish(mut self) -> Self {
        for standing in self.standings.iter_mut() {
            standing.seconds.sort_by(f64::total_cmp);
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ratio_is_to_the_best_time_among_those_that_decided() {
        let mut comparison = Comparison::new(&[Contender::Dlx, Contender::Dlx]);
        comparison.standings[0].decided = vec![Some(1.0), Some(6.0), None];
        comparison.standings[1].decided = vec![Some(4.0), Some(2.0), Some(9.0)];
        assert_eq!(
            [0, 1].map(|at| comparison.ratios(&comparison.standings[at])),
            [vec![1.0, 3.0], vec![4.0, 1.0, 1.0]]
        );
    }

    #[test]
    fn a_grid_that_beats_another_contenders_bound_is_a_disagreement() {
        let attempt = |verdict, value, bound| Attempt {
            verdict,
            gap: Gap { value, bound },
            seconds: 0.0,
            stage: "",
            work: Vec::new(),
        };
        let beside_a_grid_of_7 = |other| {
            let attempts = [attempt(VerdictKind::Undecided, Some(7), Some(9)), other];
            reconcile_values(&["a".into(), "b".into()], &attempts, -1).map_err(|fault| fault.to_string())
        };
        assert_eq!(beside_a_grid_of_7(attempt(VerdictKind::Undecided, Some(8), Some(8))), Ok(()));
        assert_eq!(
            beside_a_grid_of_7(attempt(VerdictKind::Undecided, Some(6), Some(6))).unwrap_err(),
            "b says that no grid is better than 6, but a has one of value 7"
        );
        assert!(beside_a_grid_of_7(attempt(VerdictKind::Unsolvable, None, None)).is_err());
    }

    #[test]
    fn percentiles_go_by_nearest_rank() {
        let mut comparison = Comparison::new(&[Contender::Dlx]);
        comparison.standings[0].seconds = (1..=20).rev().map(f64::from).collect();
        let standing = &comparison.finish().standings[0];
        assert_eq!([50, 95, 100].map(|percent| standing.percentile(percent)), [10.0, 19.0, 20.0]);
    }
}
