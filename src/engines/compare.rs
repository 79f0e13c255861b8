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
use crate::work::random::Shuffle;

#[cfg(feature = "cli")]
const HARDEST_KEPT: usize = 3;
/// One run shows no spread, so it takes this factor in time to win it.
#[cfg(feature = "cli")]
const MARGIN_FOR_ONE_RUN: f64 = 2.0;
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

    /// Those that reach it, as `presolve=off threads=2`. Our own searches run no MIP solver, and so take none.
    pub fn options(&self) -> Option<String> {
        let Self::Ilp(method) = self else { return None };
        let is_reached = matches!(method.strategy, ilp::Strategy::Mip | ilp::Strategy::Auto);
        let options: Vec<_> = method.backend.options().iter().map(|(name, value)| format!("{name}={value}")).collect();
        (is_reached && !options.is_empty()).then(|| options.join(" "))
    }

    fn solve(&self, puzzle: &Puzzle, shuffle: Shuffle, deadline: Deadline) -> (Attempt, Verdict) {
        match self {
            Self::Dlx => {
                let cover::Run { verdict, seconds, search } = cover::solve_shuffled(puzzle, shuffle, deadline);
                let work = vec![("nodes", search.nodes), ("updates", search.updates)];
                (Attempt { verdict: verdict.kind(), gap: NO_OBJECTIVE, seconds, stage: "search", work }, verdict)
            }
            Self::Ilp(method) => {
                let run = ilp::solve(puzzle, &Method { shuffle, ..method.clone() }, deadline);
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
    fn optimise(&self, puzzle: &Puzzle, shuffle: Shuffle, deadline: Deadline) -> (Attempt, Option<Disagreement>) {
        let mut solver = match self {
            Self::Dlx => Solver::new().engine(Engine::Dlx),
            Self::Ilp(method) => Solver { method: method.clone(), ..Solver::new() }.engine(Engine::Ilp),
        };
        solver.method.shuffle = shuffle;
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

/// Every contender on one puzzle, once.
pub(crate) struct Round {
    pub names: Vec<String>,
    pub options: Vec<Option<String>>,
    pub attempts: Vec<Attempt>,
    pub verdict: Result<(), Disagreement>,
}

impl Round {
    /// The first round is on the puzzle as it stands, and each other one on a shuffle of its own.
    pub fn repeated(contenders: &[Contender], puzzle: &Puzzle, limits: &Solver, runs: u32) -> Vec<Self> {
        (0..runs).map(|run| Self::play(contenders, puzzle, Shuffle(run), limits)).collect()
    }

    /// Each contender gets the whole time limit of `limits`, so that the order doesn't matter.
    fn play(contenders: &[Contender], puzzle: &Puzzle, shuffle: Shuffle, limits: &Solver) -> Self {
        // A thread's first solve with each shuffle also pays for tables, memory and loading code.
        thread_local!(static LAST_WARMED: Cell<Option<Shuffle>> = const { Cell::new(None) });
        if LAST_WARMED.get() < Some(shuffle) {
            LAST_WARMED.set(Some(shuffle));
            let limit = limits.time_limit.map_or(WARM_UP, |limit| WARM_UP.min(limit / 10));
            for contender in contenders.iter().filter(|_| puzzle.size() <= LARGEST_WARMED) {
                contender.solve(puzzle, shuffle, limits.deadline().capped(limit));
            }
        }
        let names: Vec<_> = contenders.iter().map(Contender::name).collect();
        let options = contenders.iter().map(Contender::options).collect();
        if let Some(objective) = puzzle.objective() {
            let (attempts, faults): (Vec<_>, Vec<_>) =
                contenders.iter().map(|contender| contender.optimise(puzzle, shuffle, limits.deadline())).unzip();
            let verdict = match faults.into_iter().flatten().next() {
                Some(fault) => Err(fault),
                None => reconcile_values(&names, &attempts, objective.sense.sign()),
            };
            return Self { names, options, attempts, verdict };
        }
        let (attempts, verdicts): (Vec<_>, Vec<_>) =
            contenders.iter().map(|contender| contender.solve(puzzle, shuffle, limits.deadline())).unzip();
        let answers: Vec<_> = names.iter().map(String::as_str).zip(&verdicts).collect();
        Self { verdict: reconcile_verdicts(puzzle, &answers).map(|_| ()), names, options, attempts }
    }

    /// The first disagreement in the runs on one puzzle.
    pub fn fault_in(rounds: &[Self]) -> Option<Disagreement> {
        let (run, fault) = (1..).zip(rounds).find_map(|(run, round)| Some((run, round.verdict.as_ref().err()?)))?;
        let place = if rounds.len() > 1 { format!("in run {run}, ") } else { String::new() };
        let options = rounds[0].options.iter().flatten().next();
        let suspect = options.map(|options| format!("; HiGHS ran with {options}, which may be the cause"));
        Some(Disagreement(format!("{place}{fault}{}", suspect.unwrap_or_default())))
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

/// One contender's record so far, in one run.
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
    /// Of all of the contender's runs in order, once the comparison is finished.
    pub scores: Vec<Score>,
}

/// How one run over all puzzles went. Of two, the lesser is better: it leaves fewer undecided, or else is faster.
#[cfg(feature = "cli")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Score {
    pub undecided: u64,
    pub seconds: f64,
}

#[cfg(feature = "cli")]
impl Score {
    pub fn rank(&self, other: &Self) -> std::cmp::Ordering {
        self.undecided.cmp(&other.undecided).then(self.seconds.total_cmp(&other.seconds))
    }
}

#[cfg(feature = "cli")]
impl Standing {
    pub fn score(&self) -> Score {
        let undecided = self.decided.iter().filter(|seconds| seconds.is_none()).count() as u64;
        Score { undecided, seconds: self.total_seconds() }
    }

    /// The scores of its best run and of its worst.
    pub fn spread(&self) -> [Score; 2] {
        let scores = || self.scores.iter().copied();
        [scores().min_by(Score::rank), scores().max_by(Score::rank)].map(|score| score.unwrap_or_else(|| self.score()))
    }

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
    /// Puzzles that no contender decided in any run.
    pub unanswered: u64,
    /// Whether some puzzle had one.
    pub has_objective: bool,
    /// Whether the problems are exact covers, and no puzzles.
    pub is_of_covers: bool,
    /// Once the comparison is finished, each contender's median run.
    pub standings: Vec<Standing>,
    /// Until then, the standings of each run after the first.
    reruns: Vec<Vec<Standing>>,
}

#[cfg(feature = "cli")]
impl Comparison {
    pub fn new(contenders: &[Contender], runs: u32) -> Self {
        let standing = |contender: &Contender| Standing {
            contender: contender.clone(),
            seconds: Vec::new(),
            decided: Vec::new(),
            verdicts: BTreeMap::new(),
            stages: BTreeMap::new(),
            work: BTreeMap::new(),
            hardest: Vec::new(),
            scores: Vec::new(),
        };
        Self {
            puzzles: 0,
            agreed: 0,
            disagreed: 0,
            unanswered: 0,
            has_objective: false,
            is_of_covers: false,
            standings: contenders.iter().map(standing).collect(),
            reruns: (1..runs).map(|_| contenders.iter().map(standing).collect()).collect(),
        }
    }

    pub fn add(&mut self, source: &str, puzzle: &Puzzle, rounds: &[Round]) {
        self.has_objective |= puzzle.objective().is_some();
        self.add_rounds(source, || puzzle.line(&puzzle.clues), rounds);
    }

    /// `line` gives the problem in short, if it is among the hardest.
    pub fn add_rounds(&mut self, source: &str, line: impl Fn() -> String, rounds: &[Round]) {
        self.puzzles += 1;
        let attempts = || rounds.iter().flat_map(|round| &round.attempts);
        if Round::fault_in(rounds).is_some() {
            self.disagreed += 1;
        } else if attempts().all(Attempt::is_decided) {
            self.agreed += 1;
        } else if !attempts().any(Attempt::is_decided) {
            self.unanswered += 1;
        }
        for (standing, attempt) in self.standings.iter_mut().chain(self.reruns.iter_mut().flatten()).zip(attempts()) {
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
                standing
                    .hardest
                    .insert(rank, HardPuzzle { source: source.into(), puzzle: line(), seconds: attempt.seconds });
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
        let mut runs_of: Vec<Vec<Standing>> = self.standings.drain(..).map(|first| vec![first]).collect();
        for rerun in self.reruns.drain(..) {
            for (runs, standing) in runs_of.iter_mut().zip(rerun) {
                runs.push(standing);
            }
        }
        for mut runs in runs_of {
            for run in &mut runs {
                run.seconds.sort_by(f64::total_cmp);
            }
            let scores = runs.iter().map(Standing::score).collect();
            runs.sort_by(|a, b| a.score().rank(&b.score()));
            let median = runs.swap_remove((runs.len() - 1) / 2);
            self.standings.push(Standing { scores, ..median });
        }
        self
    }

    pub fn runs(&self) -> usize {
        self.standings[0].scores.len()
    }

    /// The contender with the best median run, and the one whose best run comes closest to it.
    pub fn leader_and_rival(&self) -> Option<[&Standing; 2]> {
        let leader = self.standings.iter().min_by(|a, b| a.score().rank(&b.score()))?;
        let others = self.standings.iter().filter(|&other| !std::ptr::eq(other, leader));
        Some([leader, others.min_by(|a, b| a.spread()[0].rank(&b.spread()[0]))?])
    }

    /// The contender whose worst run beats every run of every other, if there is one.
    pub fn winner(&self) -> Option<&Standing> {
        let [leader, rival] = self.leader_and_rival()?;
        let [_, mut worst] = leader.spread();
        if self.runs() == 1 {
            worst.seconds *= MARGIN_FOR_ONE_RUN;
        }
        let is_clear = worst.rank(&rival.spread()[0]).is_lt() && worst.undecided < self.puzzles;
        (is_clear && self.disagreed == 0).then_some(leader)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ratio_is_to_the_best_time_among_those_that_decided() {
        let mut comparison = Comparison::new(&[Contender::Dlx, Contender::Dlx], 1);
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
    fn a_winner_beats_every_run_of_every_other() {
        // A negative time stands for a run that decided nothing.
        let winner = |times: &[&[f64]]| {
            let mut comparison = Comparison::new(&vec![Contender::Dlx; times.len()], times[0].len() as u32);
            comparison.puzzles = 1;
            for (run, standings) in [&mut comparison.standings].into_iter().chain(&mut comparison.reruns).enumerate() {
                for (standing, times) in standings.iter_mut().zip(times) {
                    standing.seconds = vec![times[run].abs()];
                    standing.decided = vec![Some(times[run]).filter(|&time| time > 0.0)];
                }
            }
            comparison.finish().winner().map(Standing::total_seconds)
        };
        assert_eq!(winner(&[&[5.0, 4.0, 6.0], &[3.0, 1.0, 2.0]]), Some(2.0));
        assert_eq!(winner(&[&[5.0, 4.0, 6.0], &[3.0, 1.0, 2.0], &[9.0, 2.5, 9.0]]), None);
        assert_eq!(winner(&[&[5.0, 4.0, 6.0], &[1.0, -1.0, 1.0]]), None);
        assert_eq!([winner(&[&[3.0], &[2.0]]), winner(&[&[5.0], &[2.0]])], [None, Some(2.0)]);
        assert_eq!([winner(&[&[3.0], &[-1.0]]), winner(&[&[-9.0], &[-1.0]])], [Some(3.0), None]);
    }

    #[test]
    fn percentiles_go_by_nearest_rank() {
        let mut comparison = Comparison::new(&[Contender::Dlx], 1);
        comparison.standings[0].seconds = (1..=20).rev().map(f64::from).collect();
        let standing = &comparison.finish().standings[0];
        assert_eq!([50, 95, 100].map(|percent| standing.percentile(percent)), [10.0, 19.0, 20.0]);
    }
}
