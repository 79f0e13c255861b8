//! The best grid under an objective, by either engine or by both.

use std::sync::{Mutex, PoisonError};

use super::attempt::{Attempt, Standing};
use super::grace::{Grace, USUAL_GRACE};
use super::{Disagreement, Engine, Solver, cover, ilp, verify};
use crate::Error;
use crate::puzzle::objective::Objective;
use crate::puzzle::{Grid, Puzzle};
use crate::work::deadline::{Deadline, Stopped};
use crate::work::parallel::side_by_side;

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
        self.method.formulation.check_whole(puzzle)?;
        let root = ilp::Root::of(puzzle, objective, &self.method, deadline.halfway().capped(USUAL_GRACE));
        let so_far = Mutex::new(Standing::default());
        let report = |standing: &Standing| {
            let mut so_far = so_far.lock().unwrap_or_else(PoisonError::into_inner);
            let joined = so_far.joined(*standing);
            if std::mem::replace(&mut *so_far, joined) != joined {
                on_progress(gap(objective, &joined));
            }
        };
        let grace = Grace::new(self.grace, deadline);
        let settle = |attempt: Attempt| match grace.settle(attempt.stopped.is_none()) {
            true => Attempt { stopped: Some(Stopped::Grace), ..attempt },
            false => attempt,
        };
        let by_ilp = |deadline| settle(ilp::optimise(puzzle, objective, &root, &self.method, deadline, &report));
        let by_dlx = |deadline| settle(cover::optimise(puzzle, objective, self.method.shuffle, deadline, &report));
        let (ilp, dlx) = match self.engine {
            Engine::Ilp => (Some(by_ilp(deadline)), None),
            Engine::Dlx => (None, Some(by_dlx(deadline))),
            Engine::Both => {
                Some(side_by_side(deadline, || by_ilp(grace.deadline()), || by_dlx(grace.deadline()))).unzip()
            }
        };
        let optimum = Optimum { puzzle: puzzle.clone(), ilp, dlx, lp_bound: root.lp_bound };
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
        self.attempts().map(|(_, attempt)| attempt.standing).fold(Standing::default(), Standing::joined)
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
                let bound = if other.stopped.is_none() { other.standing.cost } else { other.standing.bound };
                let claim = match bound {
                    None if other.stopped.is_none() => "there is no grid".into(),
                    Some(bound) if bound > sign * value => format!("no grid is better than {}", sign * bound),
                    _ => continue,
                };
                return Err(Disagreement(format!("{prover} says that {claim}, but {finder} has one of value {value}")));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::ilp::{Formulation, Strategy};
    use crate::milp::backend::Answer;
    use crate::milp::backend::scripted::scripted;
    use crate::test_puzzles::{EMPTY_4X4, classic};

    #[test]
    fn every_model_and_search_agrees_with_the_exact_cover() {
        for (rules, value) in [
            ("maximise r1c1 + r2c2 + r3c3 + r4c4", Some(14)),
            ("minimise 7 - 3*r1c1 + 2*r1c2 + 5*x_r4_c4_d2 \n r1c2 > r2c2", Some(-3 * 4 + 2 * 2 + 7)),
            ("maximise 10*y - r1c1 \n cell y in 2..4 \n y + r1c2 <= 4", Some(30 - 2)),
            ("minimise r1c1 \n cage 2 r1c1 r1c2", None),
        ] {
            let puzzle = classic(&format!("{}3", ".".repeat(15))).with_rules(rules).unwrap();
            for formulation in [Formulation::Reduced, Formulation::Textbook, Formulation::BigM] {
                for strategy in [Strategy::Mip, Strategy::Branch, Strategy::Learn, Strategy::Auto] {
                    let optimum = Solver::new().formulation(formulation).strategy(strategy).optimise(&puzzle).unwrap();
                    assert_eq!((optimum.value(), optimum.bound()), (value, value), "{rules}");
                    assert!(optimum.cross_checked(), "{rules}");
                }
            }
        }
    }

    #[test]
    fn a_backend_that_denies_a_grid_is_a_disagreement() {
        let mut solver = Solver::new().strategy(Strategy::Mip);
        solver.method.backend = scripted(|_, _| Answer::Infeasible);
        let error = solver.optimise(&classic(EMPTY_4X4).with_rules("maximise r1c1").unwrap()).unwrap_err();
        assert_eq!(error.to_string(), "ILP says that there is no grid, but DLX has one of value 4");
    }
}
