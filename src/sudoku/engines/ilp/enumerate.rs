//! All solutions of the model.
//!
//! One cut for each solution found would make every solve slower than the last. Instead, once a
//! part of the search space shows a second solution, it is split on a variable in which the two
//! differ. Each half then has one known solution and needs one cut.

use std::ops::ControlFlow;

use super::formulate::{forbid, least_difference};
use super::model::VariableId;
use super::solve::Method;
use crate::deadline::Deadline;
use crate::milp::backend::Work;
use crate::sudoku::puzzle::Puzzle;
use crate::sudoku::puzzle::dropped::Dropped;
use crate::sudoku::puzzle::grid::Placement;

struct Part {
    fixed: Vec<(VariableId, bool)>,
    known: Option<Vec<VariableId>>,
}

/// Visits each solution until `visit` breaks. An error says why the search stopped by itself.
pub(crate) fn enumerate(
    puzzle: &Puzzle,
    dropped: &Dropped,
    method: &Method,
    deadline: Deadline,
    mut visit: impl FnMut(&[Placement]) -> ControlFlow<()>,
) -> Result<(), String> {
    let whole = method.formulation.model_without(puzzle, dropped).with_zeros(&dropped.loose_placements(puzzle));
    let mut parts = vec![Part { fixed: Vec::new(), known: None }];
    while let Some(Part { fixed, known }) = parts.pop() {
        let mut model = whole.clone();
        for &(id, value) in &fixed {
            model.variables[id].fixed = Some(value);
        }
        model.constraints.extend(known.iter().map(|ones| forbid(ones, least_difference(&puzzle.rules, dropped))));
        let Some(found) = method.find_point(&model, deadline, &mut Work::default())? else { continue };
        if visit(&model.solution(&found)).is_break() {
            break;
        }
        let Some(known) = known else {
            parts.push(Part { fixed, known: Some(found) });
            continue;
        };
        let split = *found.iter().find(|id| !known.contains(id)).ok_or("the backend returned a forbidden solution")?;
        for (value, ones) in [(false, known), (true, found)] {
            parts.push(Part { fixed: [&fixed[..], &[(split, value)]].concat(), known: Some(ones) });
        }
    }
    Ok(())
}
