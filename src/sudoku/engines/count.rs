//! Counts solutions, each checked against the rules.

use std::ops::ControlFlow;

use super::cross_check::{Disagreement, Solver};
use super::{cover, ilp, verify};
use crate::deadline::{Deadline, Stopped};
use crate::sudoku::puzzle::Puzzle;
use crate::sudoku::puzzle::dropped::Dropped;
use crate::sudoku::puzzle::grid::Placement;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Count {
    pub found: u64,
    /// Whether there is no solution besides those found.
    pub complete: bool,
    /// Why an engine gave up before the end or the limit.
    pub stopped: Option<String>,
}

impl std::fmt::Display for Count {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}", self.found, if self.complete { "" } else { "+" })
    }
}

type Visit<'a> = &'a mut dyn FnMut(&[Placement]) -> ControlFlow<()>;

pub(crate) fn count(solver: &Solver, puzzle: &Puzzle, dropped: &Dropped, limit: u64) -> Result<Count, Disagreement> {
    let (by_ilp, by_dlx) = solver.run_engines(
        puzzle,
        Deadline::after(solver.time_limit),
        |deadline| {
            tally("ILP", puzzle, dropped, limit, |visit| {
                ilp::enumerate(puzzle, dropped, &solver.method, deadline, visit).err()
            })
        },
        |deadline| {
            tally("DLX", puzzle, dropped, limit, |visit| {
                (!cover::enumerate_without(puzzle, dropped, deadline, visit).exhausted).then_some(Stopped::TimeLimit)
            })
        },
    );
    match (by_ilp.transpose()?, by_dlx.transpose()?) {
        (Some(ilp), Some(dlx))
            if (ilp.complete && dlx.found > ilp.found) || (dlx.complete && ilp.found > dlx.found) =>
        {
            Err(Disagreement(format!("DLX counts {dlx}, ILP counts {ilp}")))
        }
        (Some(ilp), Some(dlx)) => Ok(Count {
            found: ilp.found.max(dlx.found),
            complete: ilp.complete || dlx.complete,
            stopped: ilp.stopped.or(dlx.stopped),
        }),
        (ilp, dlx) => Ok(ilp.or(dlx).expect("at least one engine runs")),
    }
}

/// `enumerate` returns why it stopped early, if it did.
fn tally(
    engine: &str,
    puzzle: &Puzzle,
    dropped: &Dropped,
    limit: u64,
    enumerate: impl FnOnce(Visit) -> Option<Stopped>,
) -> Result<Count, Disagreement> {
    let each_stands_for = 2u64.saturating_pow(dropped.loose_placements(puzzle).len() as u32);
    let (mut found, mut checked) = (0u64, Ok(()));
    let stopped = enumerate(&mut |solution| {
        found = found.saturating_add(each_stands_for).min(limit);
        checked = verify::check_placements(puzzle, dropped, solution);
        if found < limit && checked.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    checked.map_err(|fault| Disagreement(format!("the rule checker rejects a solution of {engine}: {fault}")))?;
    let stopped = stopped.filter(|_| found < limit).map(|reason| format!("{engine} stopped: {reason}"));
    Ok(Count { found, complete: found < limit && stopped.is_none(), stopped })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::milp::backend::Answer;
    use crate::milp::backend::scripted::scripted;
    use crate::sudoku::test_puzzles::{EMPTY_4X4, classic};

    #[test]
    fn counts_that_differ_are_a_disagreement() {
        let mut solver = Solver::new();
        solver.method.backend = scripted(|second, answer| if second { Answer::Infeasible } else { answer });
        assert_eq!(
            count(&solver, &classic(EMPTY_4X4), &Dropped::default(), 1000),
            Err(Disagreement("DLX counts 288, ILP counts 1".into()))
        );
    }
}
