//! A backend that lies, for the tests.

use std::sync::Arc;

use super::{Answer, Backend, MipSolver, Relaxation, SharedSolver};
use crate::deadline::{Deadline, Stopped};
use crate::milp::program::Program;
use crate::milp::{Limit, Work};

/// Turns the true answer into the one to give. The flag is set if the last row is a cut.
pub type Script = fn(bool, Answer) -> Answer;

#[derive(Debug)]
struct Scripted(Script);

pub fn scripted(script: Script) -> SharedSolver {
    Arc::new(Scripted(script))
}

impl MipSolver for Scripted {
    fn name(&self) -> &'static str {
        "scripted"
    }

    fn start_lp(&self, program: &Program) -> Result<Box<dyn Relaxation>, Stopped> {
        Backend::default().solver().start_lp(program)
    }

    fn run(&self, program: &Program, deadline: Deadline) -> (Answer, Work) {
        let (answer, work) = Backend::default().solver().run(program, deadline);
        (self.0(program.rows.last().is_some_and(|cut| matches!(cut.limit, Limit::AtMost(_))), answer), work)
    }
}
