//! Counts solutions, each checked against the rules.

use std::convert::Infallible;
use std::ops::ControlFlow;

use super::cross_check::{Disagreement, RETRIED, Testimony, reconcile};
use super::ilp::{Method, Strategy};
use super::solver::{Engine, Solver};
use super::{cover, ilp, verify};
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Grid, Placement};
use crate::work::deadline::{Deadline, Stopped};
use crate::work::parallel::side_by_side;

/// A number of solutions. It displays as `288`, or as `288+` if there may be more. [`Solver::count`] has an example.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Count {
    /// Each was checked against the rules.
    pub found: u64,
    /// Whether there is no solution besides those found.
    pub complete: bool,
    /// Why an engine gave up before the end or the limit.
    pub reason: Option<String>,
    /// Those found, if they were [asked for](Solver::solutions).
    pub solutions: Vec<Grid>,
    /// Says so if HiGHS missed a solution, and was run again at its default options, or if one engine had to count alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

impl std::fmt::Display for Count {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}", self.found, if self.complete { "" } else { "+" })
    }
}

type Visit<'a> = &'a mut dyn FnMut(&[Placement]) -> ControlFlow<()>;

/// With `keeps_all` the solutions are listed, which needs every cell constraint.
pub(crate) fn count(solver: &Solver, puzzle: &Puzzle, limit: u64, keeps_all: bool) -> Result<Count, Disagreement> {
    let deadline = solver.deadline();
    let by_ilp = |method: &Method| {
        tally("ILP", puzzle, limit, keeps_all, deadline, |visit| ilp::enumerate(puzzle, method, deadline, visit).err())
    };
    let by_dlx = || {
        tally("DLX", puzzle, limit, keeps_all, deadline, |visit| {
            cover::enumerate_placements_with_cause(puzzle, deadline, visit).1
        })
    };
    if let Some(row) = puzzle.rules.filter.rows().min() {
        let note = format!("only the integer program has the row {row}, so it counted alone");
        return by_ilp(&solver.method).map(|count| Count { note: Some(note), ..count });
    }
    let (ilp, dlx) = match solver.engine {
        Engine::Ilp => return by_ilp(&solver.method),
        Engine::Dlx => return by_dlx(),
        Engine::Both => side_by_side(deadline, || by_ilp(&solver.method), by_dlx),
    };
    let dlx = dlx?;
    let ilp = ilp?;
    let has_missed = ilp.testimony("ILP", "").falls_short_of(&dlx.testimony("DLX", ""));
    match solver.method.at_defaults().filter(|_| has_missed && solver.method.strategy == Strategy::Mip) {
        None => agreed([dlx, ilp]),
        Some(method) => {
            let count = agreed([dlx, by_ilp(&method)?]).map_err(Disagreement::after_retry)?;
            Ok(Count { note: Some(RETRIED.into()), ..count })
        }
    }
}

/// DLX's count comes first.
fn agreed(counts: [Count; 2]) -> Result<Count, Disagreement> {
    let claims = counts.each_ref().map(Count::to_string);
    let best = reconcile(&[counts[0].testimony("DLX", &claims[0]), counts[1].testimony("ILP", &claims[1])], |()| {
        Ok::<_, Infallible>(())
    })?;
    let stopped = counts.iter().rev().find_map(|count| count.reason.clone());
    Ok(Count { reason: stopped, ..Vec::from(counts).swap_remove(best) })
}

impl Count {
    fn testimony<'a>(&self, witness: &'a str, claim: &'a str) -> Testimony<'a, ()> {
        Testimony { witness, claim, found: self.found, is_complete: self.complete, shown: Vec::new() }
    }
}

/// `enumerate` returns why it stopped early, if it did.
fn tally(
    engine: &str,
    puzzle: &Puzzle,
    limit: u64,
    keeps_all: bool,
    deadline: Deadline,
    enumerate: impl FnOnce(Visit) -> Option<Stopped>,
) -> Result<Count, Disagreement> {
    let each_stands_for = 2u64.saturating_pow(puzzle.loose_placements().len() as u32);
    let mut found = 0u64;
    let mut checked = Ok(());
    let mut listed = Vec::new();
    let stopped = enumerate(&mut |solution| {
        found = found.saturating_add(each_stands_for).min(limit);
        deadline.advance(1);
        checked = verify::check_placements(puzzle, solution);
        listed.extend(keeps_all.then(|| Grid::of_placements(puzzle.board(), solution)));
        if found < limit && checked.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    checked.map_err(|fault| Disagreement::rejected(engine, fault))?;
    let stopped = stopped.filter(|_| found < limit).map(|reason| format!("{engine} stopped: {reason}"));
    Ok(Count { found, complete: found < limit && stopped.is_none(), reason: stopped, solutions: listed, note: None })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::milp::backend::Answer;
    use crate::milp::backend::scripted::scripted;
    use crate::test_puzzles::{EMPTY_4X4, classic};

    #[test]
    fn counts_that_differ_are_a_disagreement() {
        let mut solver = Solver::new().strategy(Strategy::Mip);
        solver.method.backend = scripted(|second, answer| if second { Answer::Infeasible } else { answer });
        assert_eq!(
            count(&solver, &classic(EMPTY_4X4), 1000, false),
            Err(Disagreement("DLX says 288, ILP says 1".into()))
        );
    }
}
