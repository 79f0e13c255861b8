//! Questions for a backend's MIP solver: the best solution, or two. Also all of them, from any search that finds one.

use std::ops::ControlFlow;

use super::backend::{Answer, SharedSolver, in_time};
use super::binary::BinaryForm;
use super::lazy::Violated;
use super::program::{Program, Solution};
use super::row::{Limit, Row, VariableId};
use super::work::{Outcome, Work};
use crate::work::deadline::{Deadline, Stopped};

/// Minimises the objective.
pub(crate) fn solve(program: &Program, backend: &SharedSolver, deadline: Deadline) -> (Answer<Solution>, Work) {
    let backend = backend.clone();
    let (answer, work) = in_time(program, deadline, move |program, deadline| backend.solve(program, deadline))
        .unwrap_or_else(|stopped| (Answer::Stopped(stopped), Work::default()));
    let rounded = match answer {
        Answer::Optimal(values) => match program.round(&values) {
            Ok(solution) => Answer::Optimal(solution),
            Err(stopped) => Answer::Stopped(stopped),
        },
        Answer::Unproven { best, bound } => {
            Answer::Unproven { best: best.and_then(|values| program.round(&values).ok()), bound }
        }
        Answer::Infeasible => Answer::Infeasible,
        Answer::Stopped(stopped) => Answer::Stopped(stopped),
    };
    (rounded, work)
}

impl Answer<Solution> {
    /// Any solution, `None` if there is none, or why we can't tell.
    fn into_solution(self) -> Found {
        match self {
            Self::Optimal(solution) | Self::Unproven { best: Some(solution), .. } => Ok(Some(solution)),
            Self::Unproven { best: None, .. } => Err(Stopped::TimeLimit),
            Self::Infeasible => Ok(None),
            Self::Stopped(stopped) => Err(stopped),
        }
    }
}

/// A solution of a program, or `None` if it is proven that there is none.
pub(crate) type Found = Result<Option<Solution>, Stopped>;

pub(crate) fn find_one(program: &Program, backend: &SharedSolver, deadline: Deadline) -> Found {
    solve(program, backend, deadline).0.into_solution()
}

/// Solves, forbids the solution found, and solves again. A solution that breaks lazy rows only brings those in.
pub(crate) fn solve_twice(
    program: &Program,
    violated: Violated,
    backend: &SharedSolver,
    deadline: Deadline,
) -> Outcome {
    let mut binary = BinaryForm::of(program);
    let mut outcome = Outcome::default();
    while outcome.solutions.len() < 2 && outcome.stopped.is_none() {
        let (answer, work) = solve(&binary.program, backend, deadline);
        outcome.work += work;
        match answer.into_solution() {
            Ok(Some(solution)) => {
                let mut cuts = violated(&solution);
                if cuts.is_empty() {
                    cuts.push(binary.program.forbid(&solution));
                    outcome.solutions.push(binary.decode(solution));
                }
                binary.program.to_mut().rows.extend(cuts);
            }
            Ok(None) => break,
            Err(stopped) => outcome.stopped = Some(stopped),
        }
    }
    outcome
}

/// Visits solutions of a binary program until each variable that is 1 in any solution has been 1 in one of them.
pub(crate) fn set_each_variable(
    program: &Program,
    mut find: impl FnMut(&Program) -> Found,
    mut visit: impl FnMut(&Solution),
) -> Result<(), Stopped> {
    let mut asked = program.clone();
    let mut unseen = program.deciding().collect::<Vec<_>>();
    while let Some(solution) = find(&asked)? {
        visit(&solution);
        unseen.retain(|&id| solution[id] == 0);
        asked.rows.truncate(program.rows.len());
        asked.rows.push(Row::sum(unseen.iter().copied(), Limit::AtLeast(1)));
    }
    Ok(())
}

/// A part of the search space.
struct Part {
    fixed: Vec<(VariableId, i32)>,
    known: Option<Solution>,
}

/// Visits each solution until `visit` breaks.
///
/// One cut for each solution found would make every solve slower than the last. Instead, once a
/// part shows a second solution, it is split on a variable in which the two differ. Each half then
/// has one known solution and needs one cut.
pub(crate) fn enumerate(
    program: &Program,
    mut find: impl FnMut(&Program) -> Found,
    mut visit: impl FnMut(&Solution) -> ControlFlow<()>,
) -> Result<(), Stopped> {
    let binary = BinaryForm::of(program);
    let mut parts = vec![Part { fixed: Vec::new(), known: None }];
    while let Some(Part { fixed, known }) = parts.pop() {
        let mut part = Program::clone(&binary.program);
        for &(id, value) in &fixed {
            part.variables[id] = part.variables[id].fixed_at(value);
        }
        part.rows.extend(known.iter().map(|solution| binary.program.forbid(solution)));
        let Some(found) = find(&part)? else { continue };
        if visit(&binary.decode(found.clone())).is_break() {
            break;
        }
        let Some(known) = known else {
            parts.push(Part { fixed, known: Some(found) });
            continue;
        };
        let split = part.deciding().find(|&id| found[id] != known[id]);
        let split = split.ok_or_else(|| Stopped::Failure("the backend returned a forbidden solution".into()))?;
        for solution in [known, found] {
            parts.push(Part { fixed: [&fixed[..], &[(split, solution[split])]].concat(), known: Some(solution) });
        }
    }
    Ok(())
}
