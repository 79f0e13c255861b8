//! The best grid under an objective, by either engine or by both.

use super::attempt::{Attempt, Standing};
use super::{Disagreement, Solver, ilp, verify};
use crate::Error;
use crate::puzzle::objective::Objective;
use crate::puzzle::{Grid, Puzzle};
use crate::work::deadline::Deadline;

/// What [`Solver::optimise`] found.
#[derive(Clone, Debug)]
pub struct Optimum {
    puzzle: Puzzle,
    pub(crate) ilp: Option<Attempt>,
    pub(crate) dlx: Option<Attempt>,
    lp_bound: Option<f64>,
}

/// The value of the best grid so far, and the bound on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Gap {
    pub value: Option<i64>,
    pub bound: Option<i64>,
}

impl Solver {
    /// Finds the best grid under the puzzle's objective, and proves that none is better.
    pub fn optimise(&self, puzzle: &Puzzle) -> Result<Optimum, Error> {
        self.optimise_within(puzzle, self.deadline(), &|_| {})
    }

    /// `on_progress` hears, from any thread, of each step by which the gap closes.
    pub(crate) fn optimise_within(
        &self,
        puzzle: &Puzzle,
        deadline: Deadline,
        on_progress: &(dyn Fn(Gap) + Sync),
    ) -> Result<Optimum, Error> {
        let objective = puzzle.objective().ok_or_else(|| {
            Error::Invalid("the puzzle has no objective: give it a rule such as `maximise r1c1 + r2c2`".into())
        })?;
        self.method.formulation.check(puzzle)?;
        let lp_bound = ilp::lp_bound(puzzle, objective, &self.method, deadline.halfway());
        let report = |standing: &Standing| on_progress(gap(objective, standing));
        let ilp = ilp::optimise(puzzle, objective, &self.method, deadline, &report);
        let optimum = Optimum { puzzle: puzzle.clone(), ilp: Some(ilp), dlx: None, lp_bound };
        optimum.check(objective)?;
        deadline.unless_cancelled(optimum)
    }
}

fn gap(objective: &Objective, standing: &Standing) -> Gap {
    let value = |cost: Option<i64>| Some(objective.sense.sign() * cost?);
    Gap { value: value(standing.cost), bound: value(standing.bound) }
}

impl Optimum {
    /// The puzzle that it is about.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// `optimal`, `unsolvable` or `undecided`.
    pub fn word(&self) -> &'static str {
        match (self.is_decided(), self.best()) {
            (true, Some(_)) => "optimal",
            (true, None) => "unsolvable",
            (false, _) => "undecided",
        }
    }

    /// Whether the best grid is proven optimal, or it is proven that there is no grid.
    pub fn is_decided(&self) -> bool {
        let Standing { cost, bound } = self.standing();
        self.attempts().any(|(_, attempt)| attempt.stopped.is_none()) || cost.is_some() && cost == bound
    }

    /// The best grid that was found. The rule checker has accepted it.
    pub fn best(&self) -> Option<&Grid> {
        let found = self.attempts().filter_map(|(_, attempt)| Some((attempt.standing.cost?, attempt.best.as_ref()?)));
        found.min_by_key(|&(cost, _)| cost).map(|(_, grid)| grid)
    }

    /// The objective's value for [`best`](Self::best).
    pub fn value(&self) -> Option<i64> {
        gap(self.puzzle.objective()?, &self.standing()).value
    }

    /// No grid has a better value than this.
    pub fn bound(&self) -> Option<i64> {
        gap(self.puzzle.objective()?, &self.standing()).bound.filter(|_| self.word() != "unsolvable")
    }

    /// The value of the textbook model's LP relaxation, before any cut.
    pub fn lp_bound(&self) -> Option<f64> {
        self.lp_bound
    }

    /// Whether both engines proved the same.
    pub fn cross_checked(&self) -> bool {
        self.attempts().filter(|(_, attempt)| attempt.stopped.is_none()).count() == 2
    }

    /// Why it is undecided, or why it is not cross-checked, where there is a why.
    pub fn reason(&self) -> Option<String> {
        let obstacle = (self.word() == "unsolvable").then(|| verify::plain_obstacle(&self.puzzle)).flatten();
        let unfinished = self.attempts().find_map(|(name, attempt)| {
            let stopped = attempt.stopped.as_ref()?;
            Some(match self.is_decided() {
                true => format!("not cross-checked, since {name} is undecided: {stopped}"),
                false if self.best().is_some() => {
                    format!("a grid was found, but before it was proven optimal {stopped}")
                }
                false => stopped.to_string(),
            })
        });
        obstacle.into_iter().chain(unfinished).reduce(|first, second| format!("{first}; {second}"))
    }

    /// DLX comes first: which of several best grids it finds depends on no solver's version.
    fn attempts(&self) -> impl Iterator<Item = (&'static str, &Attempt)> {
        self.dlx.iter().map(|attempt| ("DLX", attempt)).chain(self.ilp.iter().map(|attempt| ("ILP", attempt)))
    }

    fn standing(&self) -> Standing {
        let standings = || self.attempts().map(|(_, attempt)| attempt.standing);
        Standing {
            cost: standings().filter_map(|standing| standing.cost).min(),
            bound: standings().filter_map(|standing| standing.bound).max(),
        }
    }

    /// Each grid keeps the rules and has the value that is claimed for it, and no grid beats what an engine has proven.
    fn check(&self, objective: &Objective) -> Result<(), Disagreement> {
        let sign = objective.sense.sign();
        for (finder, attempt) in self.attempts() {
            let Some(grid) = &attempt.best else { continue };
            verify::check_solution(&self.puzzle, grid).map_err(|fault| Disagreement::rejected(finder, fault))?;
            let value = objective.value_of(grid);
            if attempt.standing.cost != Some(sign * value) {
                return Err(Disagreement::rejected(finder, format!("its value is {value}, and not what is claimed")));
            }
            for (prover, other) in self.attempts() {
                let claim = match other.standing.bound {
                    _ if other.stopped.is_none() && other.best.is_none() => "there is no grid".into(),
                    Some(bound) if bound > sign * value => format!("no grid is better than {}", sign * bound),
                    _ => continue,
                };
                return Err(Disagreement(format!("{prover} says that {claim}, but {finder} has one of value {value}")));
            }
        }
        Ok(())
    }
}
