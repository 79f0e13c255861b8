//! A proof of `unique` or `unsolvable` for the outside checker VeriPB. `docs/certificates.md` explains it.

use super::derived_cuts::without_flows;
use super::formulation::{Formulation, Purpose};
use super::model::Label;
use super::sums::Sums;
use crate::milp::backend::SharedSolver;
use crate::milp::learn::prove_infeasible;
use crate::puzzle::{Grid, Puzzle};
use crate::work::deadline::{Deadline, Stopped};

pub(crate) struct Proof {
    /// In OPB.
    pub model: Vec<u8>,
    pub steps: String,
}

/// Proves that the puzzle has no solution, or none but `solution`.
pub(crate) fn prove(
    puzzle: &Puzzle,
    solution: Option<&Grid>,
    sums: Sums,
    backend: &SharedSolver,
    deadline: Deadline,
) -> Result<Proof, Stopped> {
    let mut model = Formulation::Textbook.model_for(Purpose::Proof, puzzle, sums, deadline)?;
    let mut claim = "the puzzle has no solution".to_owned();
    if let Some(grid) = solution {
        // The stronger cut rests on an argument that the checker wouldn't see.
        model.promise_least_lost(1);
        let cut = model.program().forbid(&model.values_for(grid));
        model.add_row(Label::Forbid, cut);
        claim += &format!(" but {}", puzzle.line(grid));
    }
    let (program, start) = without_flows(puzzle, &model, backend, deadline)?;
    let steps = prove_infeasible(&program, start, backend, deadline)?
        .ok_or_else(|| Stopped::Failure("the search found another solution".into()))?;
    let mut export = Formulation::Textbook.export(puzzle, &model);
    let mut text = Vec::new();
    export.heading.push(format!("If this model is infeasible, {claim}."));
    export.write_opb(&mut text).expect("writing to memory can't fail");
    Ok(Proof { model: text, steps })
}
