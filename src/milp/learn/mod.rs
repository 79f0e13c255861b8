//! A search that learns from its conflicts, as SAT and pseudo-Boolean solvers do.
//!
//! It decides a variable and propagates the rows. When a row fails, it works out which earlier values
//! were to blame, keeps that as a clause, and jumps back. Start with `search.rs`. Only `tighten.rs` knows the objective.

mod analysis;
mod clauses;
mod farkas;
mod order;
mod proof;
mod search;
mod state;
mod tighten;
mod trail;

use std::ops::ControlFlow;

use super::backend::SharedSolver;
use super::binary::BinaryForm;
use super::lazy::Violated;
use super::literal::Literal;
use super::program::{Program, Solution};
use super::work::{Outcome, Work};
use crate::work::deadline::{Deadline, Stopped};
pub(crate) use proof::Proof;
pub(super) use search::LARGEST_LP;
use search::Search;
pub(super) use tighten::Tightener;

/// Looks for up to two solutions.
pub(crate) fn solve_twice(
    program: &Program,
    violated: Violated,
    backend: &SharedSolver,
    deadline: Deadline,
) -> Outcome {
    let mut solutions = Vec::new();
    let (end, work) = enumerate(program, violated, backend, deadline, |solution| {
        solutions.push(solution.clone());
        if solutions.len() < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    Outcome { solutions, stopped: end.err(), work }
}

/// Visits each solution until `visit` breaks.
pub(crate) fn enumerate(
    program: &Program,
    violated: Violated,
    backend: &SharedSolver,
    deadline: Deadline,
    mut visit: impl FnMut(&Solution) -> ControlFlow<()>,
) -> (Result<(), Stopped>, Work) {
    let binary = BinaryForm::of(program);
    let mut search = Search::new(&binary.program, &**backend, deadline);
    loop {
        let solution = match search.solve_lazily(None, violated) {
            Ok(Some(solution)) => solution,
            Ok(None) => return (Ok(()), search.work),
            Err(stopped) => return (Err(stopped), search.work),
        };
        if visit(&binary.decode(solution.clone())).is_break() {
            return (Ok(()), search.work);
        }
        search.forbid_last(&solution);
    }
}

/// Visits solutions of a binary program until each variable that is 1 in any solution has been 1 in one of them.
pub(crate) fn set_each_variable(
    program: &Program,
    violated: Violated,
    backend: &SharedSolver,
    deadline: Deadline,
    mut visit: impl FnMut(&Solution),
) -> Result<(), Stopped> {
    let mut search = Search::new(program, &**backend, deadline);
    let mut unseen = program.deciding().collect::<Vec<_>>();
    let mut assumed = None;
    loop {
        if let Some(solution) = search.solve_lazily(assumed, violated)? {
            visit(&solution);
            unseen.retain(|&id| solution[id] == 0);
        }
        let Some(id) = unseen.pop() else { return Ok(()) };
        assumed = Some(Literal::new(id, true));
    }
}

/// A VeriPB proof that a binary program has no solution. `None` if it has one. `start` must have its rows.
pub(crate) fn prove_infeasible(
    program: &Program,
    start: Proof,
    backend: &SharedSolver,
    deadline: Deadline,
) -> Result<Option<String>, Stopped> {
    let mut search = Search::new(program, &**backend, deadline);
    search.proof = Some(start);
    match search.solve(None)? {
        Some(_) => Ok(None),
        None => Ok(search.proof.map(Proof::conclude)),
    }
}
