//! The cutting-plane loop: solve the LP, add one cut that its vertex breaks, and solve again.

use super::conflicts::Conflicts;
use super::half_sums::half_sums;
use super::reason::Cut;
use crate::milp::backend::{MipSolver, SharedSolver, in_time};
use crate::milp::program::{Program, is_fractional};
use crate::work::deadline::{Deadline, Stopped};

/// A cut that is broken by less would not show in two decimals.
const LEAST_VIOLATION: f64 = 0.02;
/// Nobody would follow a longer sum.
const MOST_ROWS_IN_A_SUM: usize = 40;

/// A cut may rest on earlier cuts. They are numbered after the program's own rows.
pub(crate) struct Cutting {
    /// The LP's vertex before any cut, and then after each. The last is missing if that LP gave none.
    pub points: Vec<Vec<f64>>,
    pub cuts: Vec<Cut>,
    pub ending: Ending,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// The last vertex is a solution, and so an optimal one.
    Integral,
    /// No point is left, so there is no solution.
    Infeasible,
    /// None was found. The searches are heuristics, so there may be one.
    NoCut,
    RoundLimit,
    Stopped(Stopped),
}

pub(crate) fn cut_in_rounds(program: &Program, most: usize, backend: &SharedSolver, deadline: Deadline) -> Cutting {
    let stopped = |reason| Cutting { points: Vec::new(), cuts: Vec::new(), ending: Ending::Stopped(reason) };
    let backend = backend.clone();
    let run = move |program: &Program, deadline: Deadline| {
        let mut cutting = stopped(Stopped::TimeLimit);
        cutting.ending = cutting.run(program.clone(), most, &*backend, deadline).unwrap_or_else(Ending::Stopped);
        cutting
    };
    in_time(program, deadline, run).unwrap_or_else(stopped)
}

impl Cutting {
    fn run(
        &mut self,
        mut program: Program,
        most: usize,
        backend: &dyn MipSolver,
        deadline: Deadline,
    ) -> Result<Ending, Stopped> {
        let mut lp = backend.relaxation(&program)?;
        loop {
            let Some(point) = lp.solve(&program.variables, deadline)? else { return Ok(Ending::Infeasible) };
            self.points.push(point.clone());
            if !point.iter().copied().any(is_fractional) {
                return Ok(Ending::Integral);
            }
            if self.cuts.len() == most {
                return Ok(Ending::RoundLimit);
            }
            // A short reason is worth as much to a reader as a deep cut.
            let merit = |cut: &Cut| cut.violation(&point) / cut.reason().rows().len() as f64;
            let cuts = separate(&program, &point, deadline)?;
            let Some(cut) = cuts.into_iter().min_by(|a, b| merit(b).total_cmp(&merit(a))) else {
                return Ok(Ending::NoCut);
            };
            lp.add_row(cut.row())?;
            program.rows.push(cut.row().clone());
            self.cuts.push(cut);
        }
    }
}

/// Cuts that the point breaks. The same cut may come more than once.
pub(super) fn separate(program: &Program, point: &[f64], deadline: Deadline) -> Result<Vec<Cut>, Stopped> {
    let conflicts = Conflicts::at(program, point, deadline)?;
    let mut reasons = Vec::new();
    for id in conflicts.variables() {
        deadline.check()?;
        reasons.extend(conflicts.clique_around(id));
        reasons.extend(conflicts.odd_cycle_through(id));
    }
    reasons.extend(half_sums(program, point, MOST_ROWS_IN_A_SUM, deadline)?);
    let mut cuts = Vec::new();
    for reason in reasons {
        deadline.check()?;
        cuts.extend(Cut::proved_by(reason, program).filter(|cut| cut.violation(point) >= LEAST_VIOLATION));
    }
    Ok(cuts)
}
