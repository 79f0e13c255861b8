//! A backend that lies, for the tests.

use std::sync::Arc;

use super::{Answer, Backend, MipSolver, Work};
use crate::deadline::Deadline;
use crate::sudoku::engines::ilp::model::{Label, Model};

/// Turns the true answer into the one to give. The flag is set for the uniqueness solve.
pub type Script = fn(bool, Answer) -> Answer;

#[derive(Debug)]
struct Scripted(Script);

pub fn scripted(script: Script) -> Arc<dyn MipSolver> {
    Arc::new(Scripted(script))
}

impl MipSolver for Scripted {
    fn name(&self) -> &'static str {
        "scripted"
    }

    fn start_lp(&self, model: &Model) -> Result<Box<dyn super::Relaxation>, String> {
        Backend::default().solver().start_lp(model)
    }

    fn run(&self, model: &Model, deadline: Deadline) -> (Answer, Work) {
        let (answer, work) = Backend::default().solver().run(model, deadline);
        (self.0(model.constraints.iter().any(|row| row.label == Label::Forbid), answer), work)
    }
}
