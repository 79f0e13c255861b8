//! The solvers that a program is handed to.

mod external;
#[cfg(feature = "highs")]
mod highs;
#[cfg(all(feature = "highs-js", not(feature = "highs")))]
#[path = "highs_js.rs"]
mod highs;
#[cfg(feature = "highs")]
mod highs_deadline;
#[cfg(feature = "highs")]
mod highs_lp;
#[cfg(feature = "highs")]
mod highs_options;
#[cfg(any(feature = "highs", feature = "highs-js"))]
mod highs_tuning;
mod microlp;
mod microlp_lp;
mod relaxation;
#[cfg(test)]
pub(crate) mod scripted;
mod translate;
mod watchdog;

use std::sync::Arc;

pub(crate) use external::External;
pub(crate) use relaxation::Relaxation;
pub(crate) use watchdog::in_time;

use super::program::Program;
use super::work::Work;
use crate::text::fault::Fault;
use crate::work::deadline::{Deadline, Stopped};

/// The solver behind the ILP engine.
///
/// [`Solver`](crate::sudoku::Solver) has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Backend {
    /// HiGHS. It needs the `highs` feature, and is then the default.
    #[cfg(any(feature = "highs", feature = "highs-js"))]
    #[default]
    Highs,
    /// microlp, in pure Rust.
    #[cfg_attr(not(any(feature = "highs", feature = "highs-js")), default)]
    Microlp,
}

impl Backend {
    pub(crate) fn solver(self) -> SharedSolver {
        match self {
            #[cfg(any(feature = "highs", feature = "highs-js"))]
            Self::Highs => Arc::new(highs::Highs::TUNED),
            Self::Microlp => Arc::new(microlp::Microlp),
        }
    }
}

pub(crate) type SharedSolver = Arc<dyn MipSolver>;

pub(crate) trait MipSolver: Send + Sync + std::fmt::Debug {
    fn name(&self) -> &'static str;

    /// The same solver without our choice of options, if we made one.
    fn at_defaults(&self) -> Option<SharedSolver> {
        None
    }

    /// The same solver with a user's options for its own search, which win over ours. Only HiGHS takes any.
    fn with_options(&self, _: &[(String, String)]) -> Result<SharedSolver, Fault> {
        Err("options are for HiGHS, and this bincube was built without it".into())
    }

    /// Those options, each a name with its value.
    fn options(&self) -> &[(String, String)] {
        &[]
    }

    /// Called only for a program that has variables, and no empty row that fails.
    fn run(&self, program: &Program, deadline: Deadline) -> (Answer, Work);

    /// Called only for such a program, too.
    fn start_lp(&self, program: &Program) -> Result<Box<dyn Relaxation>, Stopped>;

    fn solve(&self, program: &Program, deadline: Deadline) -> (Answer, Work) {
        // The solvers refuse a program without variables, so that case is read off here.
        let answer = match program.constant_truth() {
            Some(true) => Answer::Optimal(Vec::new()),
            Some(false) => Answer::Infeasible,
            None if deadline.has_passed() => Answer::Stopped(Stopped::TimeLimit),
            None => return self.run(program, deadline),
        };
        (answer, Work::default())
    }

    fn relaxation(&self, program: &Program) -> Result<Box<dyn Relaxation>, Stopped> {
        match program.constant_truth() {
            Some(holds) => Ok(Box::new(relaxation::Constant { holds })),
            None => self.start_lp(program),
        }
    }
}

/// `P` is a point: a value for each variable.
#[derive(Clone, Debug)]
pub(crate) enum Answer<P = Vec<f64>> {
    Optimal(P),
    Infeasible,
    /// Time ran out. The best point so far, and a lower bound on the objective.
    Unproven {
        best: Option<P>,
        bound: f64,
    },
    Stopped(Stopped),
}
