//! Judging a contender that is not ours.

use std::time::Duration;

use super::{Lineup, Timing};
use crate::Error;
use crate::engines::ilp::STAGES;
use crate::engines::own_model::{OwnModel, Run};
use crate::engines::{Solver, cover, verify};
use crate::milp::file;
use crate::puzzle::grid::EMPTY;
use crate::puzzle::{Grid, Puzzle, VerdictKind};
use crate::teach::model_check::layout_of;
use crate::text::fault::{Fault, fault};
use crate::work::deadline::Deadline;
use crate::work::random::Shuffle;

/// For what is not timed: finding a model's grid among its names, and a grid's extra cells.
const TIME_TO_READ: Duration = Duration::from_secs(20);

/// What a contender of your own makes of a puzzle. [`Solver::judge`] has an example.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Submission<'a> {
    /// One solution. It may leave the extra cells empty.
    Grid(&'a Grid),
    /// The claim that there is none.
    NoSolution,
    /// The text of an LP or MPS file, with names as [`Solver::check_model`] reads them.
    Model(&'a str),
}

/// What came of a [`Submission`]. [`Solver::judge`] has an example.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Judgement {
    /// As [`Timing::word`]. Or else `feasible`, for one grid that keeps the rules and proves no more; `wrong`; or
    /// `disagreement`, if its grids show that our contenders are wrong.
    pub verdict: &'static str,
    /// Whether all that it claims is confirmed. `None` if it, or each of ours, is undecided.
    pub agrees: Option<bool>,
    /// What is wrong, or what is not proven.
    pub reason: Option<String>,
    /// For solving its model.
    pub seconds: f64,
    /// The latest stage that its model needed.
    pub decided_by: Option<&'static str>,
    /// Of its model's search trees.
    pub nodes: Option<u64>,
    /// In all of its model's LPs.
    pub simplex_iterations: Option<u64>,
    /// Of its grid, if the puzzle has an objective.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<i64>,
}

impl Judgement {
    fn new(verdict: &'static str, agrees: Option<bool>, reason: impl ToString) -> Self {
        Self { verdict, agrees, reason: Some(reason.to_string()), ..Self::default() }
    }

    fn wrong(reason: impl ToString) -> Self {
        Self::new("wrong", Some(false), reason)
    }

    /// A verdict with the valid grids that back it, beside what ours have found.
    fn of_claim(puzzle: &Puzzle, verdict: &'static str, grids: &[Grid], ours: &[Timing]) -> Self {
        let value = puzzle.objective().zip(grids.first()).map(|(objective, grid)| objective.value_of(grid));
        let Some(known) = ours.iter().find(|timing| timing.decided_by.is_some()) else {
            let is_shown = matches!(verdict, "feasible" | "multiple");
            let reason = (!is_shown).then(|| "not confirmed, since all of ours are undecided".into());
            return Self { verdict, agrees: is_shown.then_some(true), reason, value, ..Self::default() };
        };
        let most_grids = match known.verdict {
            VerdictKind::Unsolvable => 0,
            VerdictKind::Unique => 1,
            _ => usize::MAX,
        };
        let sign = puzzle.objective().map_or(0, |objective| objective.sense.sign());
        let excess = value.zip(known.value).map_or(0, |(value, best)| sign * (value - best));
        let with_value =
            |word: &str, value: Option<i64>| value.map_or(word.into(), |value| format!("{word} at {value}"));
        let claims = format!(
            "it says {}, but {} says {}",
            with_value(verdict, value),
            known.contender,
            with_value(known.word(), known.value)
        );
        let judgement = match verdict {
            _ if grids.len() > most_grids || excess < 0 => Self::new("disagreement", Some(false), claims),
            "feasible" if excess > 0 => Self::new(verdict, Some(false), claims),
            _ if verdict == "feasible" || verdict == known.word() && excess == 0 => {
                Self { verdict, agrees: Some(true), ..Self::default() }
            }
            _ => Self::wrong(claims),
        };
        Self { value, ..judgement }
    }
}

impl Solver {
    /// Checks what a contender of your own gives for a puzzle, by the rules and by `ours`, which are that puzzle's
    /// timings. A model is solved by the default backend within this solver's time limit, with the lineup's options and
    /// the shuffle of that `run`, from 1. The error says why a model can't be read.
    ///
    /// ```
    /// use bincube::sudoku::{Lineup, Puzzle, Solver, Submission};
    ///
    /// let puzzle: Puzzle = "1.....2..3.....4".parse()?;
    /// let (solver, lineup) = (Solver::new(), Lineup::default());
    /// let mut ours = Vec::new();
    /// solver.compare_lineup(&lineup, [Ok(puzzle.clone())], |round| {
    ///     ours = round.unwrap();
    ///     std::ops::ControlFlow::Continue(())
    /// })?;
    /// let judgement = solver.judge(&lineup, 1, &puzzle, Submission::NoSolution, &ours)?;
    /// assert_eq!(judgement.reason.unwrap(), "it says unsolvable, but dlx says unique");
    /// # Ok::<(), bincube::Error>(())
    /// ```
    pub fn judge(
        &self,
        lineup: &Lineup,
        run: u32,
        puzzle: &Puzzle,
        submission: Submission,
        ours: &[Timing],
    ) -> Result<Judgement, Error> {
        let judgement = match submission {
            Submission::NoSolution => Judgement::of_claim(puzzle, "unsolvable", &[], ours),
            Submission::Grid(grid) => match self.accept(puzzle, grid) {
                Ok(grid) => Judgement::of_claim(puzzle, "feasible", &[grid], ours),
                Err(rejection) => *rejection,
            },
            Submission::Model(text) => {
                let backend = lineup.optioned_backend()?;
                let file = file::read(text)?;
                let model = OwnModel::new(&file, layout_of(&file, puzzle, &backend, self.time_to_read())?)?;
                let shuffle = Shuffle(run.saturating_sub(1));
                let under =
                    |backend| self.judge_run(puzzle, model.solve(puzzle, backend, shuffle, self.deadline()), ours);
                let first = under(&backend);
                // Our tuning of the backend must not get a right model blamed.
                let second = backend.at_defaults().filter(|_| first.verdict == "wrong");
                second.as_ref().map(under).filter(|second| second.agrees == Some(true)).unwrap_or(first)
            }
        };
        self.deadline().unless_cancelled(judgement)
    }

    fn time_to_read(&self) -> Deadline<'_> {
        self.deadline().shortened(Some(TIME_TO_READ))
    }

    fn judge_run(&self, puzzle: &Puzzle, run: Run, ours: &[Timing]) -> Judgement {
        let accept = |grid: Result<Grid, Fault>| match grid {
            Ok(grid) => self.accept(puzzle, &grid),
            Err(fault) => Err(Judgement::wrong(fault!("its model allows a point that is no grid: {fault}")).into()),
        };
        let judgement = match (run.grids.into_iter().map(accept).collect::<Result<Vec<_>, _>>(), run.stopped) {
            (Err(rejection), _) => *rejection,
            (Ok(grids), Some(stopped)) if grids.len() < 2 => Judgement::new("undecided", None, stopped),
            (Ok(grids), _) => {
                let verdict = match grids.len() {
                    0 => "unsolvable",
                    1 if puzzle.objective().is_some() => "optimal",
                    1 => "unique",
                    _ => "multiple",
                };
                let stage = STAGES.iter().find(|&&(stage, _)| stage == run.work.stage).map(|&(_, name)| name);
                Judgement { decided_by: stage, ..Judgement::of_claim(puzzle, verdict, &grids, ours) }
            }
        };
        let (nodes, iterations) = (run.work.nodes, run.work.simplex_iterations);
        Judgement { seconds: run.seconds, nodes: Some(nodes), simplex_iterations: Some(iterations), ..judgement }
    }

    /// The grid, if the rule checker accepts it. Extra cells that it leaves empty get the best values that fit.
    fn accept(&self, puzzle: &Puzzle, grid: &Grid) -> Result<Grid, Box<Judgement>> {
        let rejected = |fault| Box::new(Judgement::wrong(format!("the rule checker rejects its grid: {fault}")));
        let board = puzzle.board();
        let mut grid = grid.clone().on(board);
        if board.drawn_cells().all(|cell| grid[cell] != EMPTY) && grid.digits().contains(&EMPTY) {
            let rest = puzzle.with_clues(grid.clone());
            let deadline = self.time_to_read();
            let whole = match puzzle.objective() {
                Some(objective) => cover::optimise(&rest, objective, Shuffle::NONE, deadline, &|_| {}).best,
                None => cover::solve(&rest, deadline).verdict.solutions().first().map(|&whole| whole.clone()),
            };
            if deadline.has_passed() {
                return Err(Judgement::new("undecided", None, "time ran out while its extra cells were filled").into());
            }
            grid = whole.ok_or_else(|| rejected(fault!("it breaks a rule, whatever the extra cells hold")))?;
        }
        verify::check_solution(puzzle, &grid).map_err(rejected)?;
        Ok(grid)
    }
}
