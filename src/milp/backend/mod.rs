//! The solvers that a model is handed to.

#[cfg(feature = "highs")]
mod highs;
#[cfg(feature = "highs")]
mod highs_deadline;
#[cfg(feature = "highs")]
mod highs_lp;
mod microlp;
mod microlp_lp;
mod relaxation;
#[cfg(test)]
pub(crate) mod scripted;
mod translate;
mod watchdog;

use std::ops::AddAssign;
use std::sync::Arc;

pub(crate) use relaxation::{LpAnswer, Relaxation};
pub(crate) use watchdog::in_time;

use crate::deadline::{Deadline, TIME_IS_UP};
use crate::sudoku::engines::ilp::model::Model;

/// The solver behind the ILP engine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// HiGHS, linked in. It needs the `highs` feature, and is then the default.
    #[cfg(feature = "highs")]
    #[default]
    Highs,
    /// microlp, in pure Rust.
    #[cfg_attr(not(feature = "highs"), default)]
    Microlp,
}

impl Backend {
    pub(crate) fn solver(self) -> Arc<dyn MipSolver> {
        match self {
            #[cfg(feature = "highs")]
            Self::Highs => Arc::new(highs::Highs),
            Self::Microlp => Arc::new(microlp::Microlp),
        }
    }
}

pub(crate) trait MipSolver: Send + Sync + std::fmt::Debug {
    fn name(&self) -> &'static str;

    /// Called only for a model that has variables, and no empty row that fails.
    fn run(&self, model: &Model, deadline: Deadline) -> (Answer, Work);

    /// Called only for such a model, too.
    fn start_lp(&self, model: &Model) -> Result<Box<dyn Relaxation>, String>;

    fn solve(&self, model: &Model, deadline: Deadline) -> (Answer, Work) {
        // The solvers refuse a model without variables, so that case is read off here.
        let answer = match model.constant_truth() {
            Some(true) => Answer::Optimal(Vec::new()),
            Some(false) => Answer::Infeasible,
            None if deadline.has_passed() => Answer::Stopped(TIME_IS_UP.into()),
            None => return self.run(model, deadline),
        };
        (answer, Work::default())
    }

    fn relaxation(&self, model: &Model) -> Result<Box<dyn Relaxation>, String> {
        match model.constant_truth() {
            Some(holds) => Ok(Box::new(relaxation::Constant { holds })),
            None => self.start_lp(model),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Answer {
    /// A value for each variable.
    Optimal(Vec<f64>),
    Infeasible,
    /// Time ran out. The best point so far, and a lower bound on the objective.
    Unproven {
        best: Option<Vec<f64>>,
        bound: f64,
    },
    /// A limit or a failure, in words. It proves nothing.
    Stopped(String),
}

/// How far a solve had to go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    /// The clues left no variable, or a constraint with none.
    #[default]
    Clues,
    /// Our own search needed no LP.
    Propagation,
    /// The backend needed no simplex iteration.
    Presolve,
    /// The LP at the root node, with whatever the backend adds to it.
    Root,
    Branching,
}

impl Stage {
    pub fn name(self) -> &'static str {
        match self {
            Self::Clues => "clues",
            Self::Propagation => "propagation",
            Self::Presolve => "presolve",
            Self::Root => "root",
            Self::Branching => "branching",
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Work {
    pub stage: Stage,
    pub simplex_iterations: u64,
    pub nodes: u64,
    /// These two are counted by our own search only.
    pub lp_solves: u64,
    pub lp_prunes: u64,
}

impl Work {
    /// `nodes` includes the root.
    fn counted(simplex_iterations: u64, nodes: u64) -> Self {
        let stage = match (simplex_iterations, nodes) {
            (_, 2..) => Stage::Branching,
            (1.., _) => Stage::Root,
            (0, _) => Stage::Presolve,
        };
        Self { stage, simplex_iterations, nodes, ..Self::default() }
    }
}

impl AddAssign for Work {
    fn add_assign(&mut self, other: Self) {
        self.stage = self.stage.max(other.stage);
        self.simplex_iterations += other.simplex_iterations;
        self.nodes += other.nodes;
    }
}
