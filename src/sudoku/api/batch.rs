//! Many puzzles, on all cores.

use std::ops::ControlFlow;

use super::Lineup;
use crate::engines::compare::{Attempt, Contender, Round, word_for};
use crate::engines::optimum::Gap;
use crate::engines::{Report, Solver};
use crate::puzzle::{Puzzle, VerdictKind};
use crate::work::parallel::cores;
use crate::work::pipeline::{self, Event};
use crate::{Error, Monitor};

/// One contender on one puzzle. A count is `None` if the contender keeps none. [`Solver::compare`] has an example.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Timing {
    /// `dlx`, or a name such as `ilp/highs/reduced/mip`.
    pub contender: String,
    /// The contender's own. Under an objective, see [`word`](Self::word).
    pub verdict: VerdictKind,
    /// With building the model and proving uniqueness.
    pub seconds: f64,
    /// The latest stage that it needed.
    pub decided_by: Option<String>,
    /// Of its search trees.
    pub nodes: Option<u64>,
    /// The LPs that our own searches solved.
    pub lp_solves: Option<u64>,
    /// Those of them that were infeasible.
    pub lp_prunes: Option<u64>,
    /// In all of its LPs.
    pub simplex_iterations: Option<u64>,
    /// The times that the exact cover took an option out of an item.
    pub updates: Option<u64>,
    /// The dead ends that it learned from.
    pub conflicts: Option<u64>,
    /// Of its best grid, if the puzzle has an objective.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub value: Option<i64>,
    /// It has proven that no grid has a better value.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bound: Option<i64>,
    /// From 1, if there are several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub run: Option<u32>,
    /// Those of the [`Lineup`] that reached it, as `presolve=off threads=2`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub options: Option<String>,
}

impl Timing {
    /// The verdict's word, or `optimal` if the value has met the bound. The [`verdict`](Self::verdict) is then
    /// undecided, since optimising doesn't tell how many solutions there are.
    pub fn word(&self) -> &'static str {
        word_for(self.verdict, Gap { value: self.value, bound: self.bound })
    }

    pub(crate) fn all_of(rounds: &[Round]) -> Vec<Self> {
        let of_round = |(run, round)| Self::of_round(round, (rounds.len() > 1).then_some(run));
        (1..).zip(rounds).flat_map(of_round).collect()
    }

    fn of_round(round: &Round, run: Option<u32>) -> Vec<Self> {
        let timing = |((name, attempt), options): ((&String, &Attempt), &Option<String>)| {
            let count = |counter| attempt.work.iter().find(|&&(name, _)| name == counter).map(|&(_, count)| count);
            Self {
                contender: name.clone(),
                verdict: attempt.verdict,
                seconds: attempt.seconds,
                decided_by: attempt.is_decided().then(|| attempt.stage.into()),
                nodes: count("nodes"),
                lp_solves: count("lp_solves"),
                lp_prunes: count("lp_prunes"),
                simplex_iterations: count("simplex_iterations"),
                updates: count("updates"),
                conflicts: count("conflicts"),
                value: attempt.gap.value,
                bound: attempt.gap.bound,
                run,
                options: options.clone(),
            }
        };
        round.names.iter().zip(&round.attempts).zip(&round.options).map(timing).collect()
    }
}

impl Solver {
    /// Solves puzzles side by side, in bounded memory. `each` gets the reports in order, on this thread,
    /// until it breaks. An error among the puzzles is handed on in its place.
    ///
    /// ```
    /// # use bincube::sudoku::Solver;
    /// let lines = ["1.....2..3.....4", "11..............", "123"];
    /// let mut words = Vec::new();
    /// Solver::new().solve_many(lines.map(str::parse), |report| {
    ///     words.push(report.map_or("invalid", |report| report.word()));
    ///     std::ops::ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(words, ["unique", "unsolvable", "invalid"]);
    /// # Ok::<(), bincube::Error>(())
    /// ```
    pub fn solve_many(
        &self,
        puzzles: impl IntoIterator<Item = Result<Puzzle, Error>, IntoIter: Send>,
        each: impl FnMut(Result<Report, Error>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.in_order(puzzles.into_iter(), |puzzle| Ok(self.solve(&puzzle?)), each)
    }

    /// Times the exact cover, and the ILP engine of each of `methods`, on every puzzle, and checks that they agree.
    /// A puzzle that has an objective is optimised.
    /// Of `methods` it takes only the backend, formulation, strategy and sums. The limits are this solver's, and each
    /// contender gets the whole time. The rest is as in
    /// [`solve_many`](Self::solve_many).
    ///
    /// ```
    /// use bincube::sudoku::{Solver, Strategy};
    ///
    /// let methods = [Strategy::Mip, Strategy::Learn].map(|strategy| Solver::new().strategy(strategy));
    /// let mut timings = Vec::new();
    /// Solver::new().compare(&methods, ["1.....2..3.....4".parse()], |round| {
    ///     timings.extend(round.unwrap());
    ///     std::ops::ControlFlow::Continue(())
    /// })?;
    /// assert_eq!((timings.len(), timings[0].contender.as_str()), (3, "dlx"));
    /// # Ok::<(), bincube::Error>(())
    /// ```
    pub fn compare(
        &self,
        methods: &[Self],
        puzzles: impl IntoIterator<Item = Result<Puzzle, Error>, IntoIter: Send>,
        each: impl FnMut(Result<Vec<Timing>, Error>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let by_ilp = methods.iter().map(|solver| Contender::Ilp(solver.method.clone()));
        let contenders: Vec<_> = [Contender::Dlx].into_iter().chain(by_ilp).collect();
        self.time(&contenders, 1, puzzles, each)
    }

    /// The same for a [`Lineup`], which may have other programs in it. A puzzle's timings come run by run.
    pub fn compare_lineup(
        &self,
        lineup: &Lineup,
        puzzles: impl IntoIterator<Item = Result<Puzzle, Error>, IntoIter: Send>,
        each: impl FnMut(Result<Vec<Timing>, Error>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.time(&lineup.contenders()?, lineup.repeat, puzzles, each)
    }

    fn time(
        &self,
        contenders: &[Contender],
        runs: u32,
        puzzles: impl IntoIterator<Item = Result<Puzzle, Error>, IntoIter: Send>,
        each: impl FnMut(Result<Vec<Timing>, Error>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let play = |puzzle: Result<Puzzle, Error>| {
            let rounds = Round::repeated(contenders, &puzzle?, self, runs);
            Round::fault_in(&rounds).map_or_else(|| Ok(Timing::all_of(&rounds)), |fault| Err(fault.into()))
        };
        self.in_order(puzzles.into_iter(), play, each)
    }

    fn in_order<I: Iterator + Send, T: Send>(
        &self,
        items: I,
        work: impl Fn(I::Item) -> T + Sync,
        mut each: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let threads = self.threads.unwrap_or_else(cores);
        let monitor = self.monitor.as_ref();
        until_break(pipeline::run_scoped(items, threads, work, |event| hand_over(event, monitor, &mut each)))
    }
}

/// Why a batch ends early.
pub(super) enum End {
    Enough,
    Failed(Error),
}

impl<E: Into<Error>> From<E> for End {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

pub(super) fn hand_over<T>(
    event: Event<T>,
    monitor: Option<&Monitor>,
    each: impl FnOnce(T) -> ControlFlow<()>,
) -> Result<(), End> {
    match event {
        _ if monitor.is_some_and(Monitor::poll) => Err(Error::Cancelled.into()),
        Event::Pause => Ok(()),
        Event::Result(result) => {
            monitor.inspect(|monitor| monitor.advance(1));
            each(result).continue_value().ok_or(End::Enough)
        }
    }
}

pub(super) fn until_break(outcome: Result<(), End>) -> Result<(), Error> {
    if let Err(End::Failed(error)) = outcome { Err(error) } else { Ok(()) }
}
