//! Makes a certificate: branch on the textbook model until the LP at every leaf is infeasible.
//!
//! Only the branches become bounds here. Propagation merely picks the variable to branch on: what
//! it infers, the LP infers too, and the multipliers then carry.

use std::collections::BTreeMap;

use super::check::{Rows, check_leaf, rows};
use super::{Certificate, FORMAT, Step, VERSION};
use crate::deadline::Deadline;
use crate::milp::backend::MipSolver;
use crate::milp::branch::{Bounds, most_telling};
use crate::milp::rank::gcd;
use crate::sudoku::engines::ilp::formulate::{forbid, textbook};
use crate::sudoku::engines::ilp::model::{Model, VariableId, is_fractional};
use crate::sudoku::puzzle::{Puzzle, Verdict};

/// Small scales first, for multipliers that a person can add up.
const SCALES: [f64; 9] = [1.0, 2.0, 4.0, 12.0, 60.0, 840.0, 27_720.0, 1e6, 1e9];

pub(crate) fn prove(
    puzzle: &Puzzle,
    verdict: &Verdict,
    backend: &dyn MipSolver,
    deadline: Deadline,
) -> Result<Certificate, String> {
    let mut model = textbook(puzzle);
    let tree = match verdict {
        Verdict::Undecided { reason, .. } => return Err(reason.clone()),
        Verdict::Multiple(..) => Vec::new(),
        Verdict::Unsolvable => refute(&model, &rows(puzzle, None), backend, deadline)?,
        Verdict::Unique(grid) => {
            model.constraints.push(forbid(&model.ones_of(&grid.filled().collect::<Vec<_>>()), 1));
            refute(&model, &rows(puzzle, Some(grid.digits())), backend, deadline)?
        }
    };
    Ok(Certificate {
        format: FORMAT.into(),
        version: VERSION,
        variant: puzzle.rules.variant_name().into(),
        clues: puzzle.clues.digits().into(),
        verdict: verdict.word().into(),
        solutions: verdict.solutions().into_iter().map(|grid| grid.digits().into()).collect(),
        tree,
    })
}

fn refute(model: &Model, rows: &Rows, backend: &dyn MipSolver, deadline: Deadline) -> Result<Vec<Step>, String> {
    let mut lp = backend.relaxation(model)?;
    let mut tree = Vec::new();
    let mut open: Vec<Vec<(VariableId, bool)>> = vec![Vec::new()];
    while let Some(path) = open.pop() {
        let mut node = model.clone();
        path.iter().for_each(|&(id, value)| node.variables[id].fixed = Some(value));
        let fixed = node.fixed();
        let id = match lp.solve(&fixed, deadline).into_point()? {
            Some(point) => {
                let fractional = (0..point.len()).filter(|&id| is_fractional(point[id]));
                most_telling(&mut Bounds::new(&node).0, fractional, deadline)
                    .ok_or("the LP found a solution that the verdict denies")?
            }
            None => match lp.farkas_multipliers(deadline).and_then(|ray| exact_leaf(model, rows, &fixed, &ray)) {
                Some(leaf) => {
                    tree.push(leaf);
                    continue;
                }
                // Rounding spoiled the proof. Further down, the contradiction is plainer.
                None => fixed.iter().position(Option::is_none).ok_or("the backend gave no usable multipliers")?,
            },
        };
        tree.push(Step::Branch(model.variables[id].to_string()));
        open.extend([false, true].map(|value| [&path[..], &[(id, value)]].concat()));
    }
    Ok(tree)
}

/// Scales and rounds a solver's multipliers until the checker accepts them.
fn exact_leaf(model: &Model, rows: &Rows, fixed: &[Option<bool>], ray: &[f64]) -> Option<Step> {
    let largest = ray.iter().fold(0.0, |largest: f64, value| largest.max(value.abs()));
    // Solvers differ in their sign convention.
    SCALES.iter().flat_map(|scale| [scale / largest, -scale / largest]).find_map(|scale| {
        let rounded: Vec<i64> = ray.iter().map(|value| (value * scale).round() as i64).collect();
        let divisor = rounded.iter().fold(0, |divisor, &value| gcd(divisor, value.into())).max(1) as i64;
        let used = || {
            model
                .constraints
                .iter()
                .zip(&rounded)
                .filter(|&(_, &value)| value != 0)
                .map(|(row, value)| (row, value / divisor))
        };
        let multipliers: BTreeMap<String, i64> = used().map(|(row, value)| (row.label.to_string(), value)).collect();
        let rhs = used().map(|(row, value)| row.rhs * value).sum();
        check_leaf(rows, fixed, rhs, &multipliers).ok().map(|()| Step::Leaf { rhs, multipliers })
    })
}
