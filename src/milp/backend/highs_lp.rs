//! One HiGHS instance that is solved again and again, each time from the last basis.
//!
//! The `highs` crate owns the instance. It has no dual ray, and gives the instance up when a run
//! fails, so the runs go through the C interface.
#![allow(unsafe_code)]

use highs_sys::HighsInt;

use super::highs::{simplex_iterations, values};
use super::highs_deadline::run_until;
use super::translate::translate;
use super::{LpAnswer, Relaxation};
use crate::deadline::{Deadline, TIME_IS_UP};
use crate::sudoku::engines::ilp::model::{Constraint, Model, Sense, VariableId};

pub(super) struct HighsLp {
    instance: highs::Model,
    fixed: Vec<Option<bool>>,
    iterations: u64,
}

impl HighsLp {
    pub fn new(model: &Model) -> Result<Self, Box<dyn std::error::Error>> {
        let mut instance = translate(model, &good_lp::variable(), good_lp::highs).try_into_inner()?;
        instance.try_set_option("threads", 1)?;
        // Presolve would lose the basis, and the dual ray with it.
        instance.try_set_option("presolve", "off")?;
        instance.try_set_option("solver", "simplex")?;
        // Every coefficient is 1.
        instance.try_set_option("simplex_scale_strategy", 0)?;
        Ok(Self { instance, fixed: model.variables.iter().map(|variable| variable.fixed).collect(), iterations: 0 })
    }

    fn change_bounds(&mut self, fixed: &[Option<bool>]) {
        let changed: Vec<HighsInt> =
            (0..fixed.len()).filter(|&id| fixed[id] != self.fixed[id]).map(|id| id as HighsInt).collect();
        let bounds =
            |or: bool| changed.iter().map(|&id| f64::from(fixed[id as usize].unwrap_or(or))).collect::<Vec<_>>();
        let (lower, upper) = (bounds(false), bounds(true));
        // SAFETY: the instance is live, the three arrays have the stated length, and the indices ascend.
        unsafe {
            highs_sys::Highs_changeColsBoundsBySet(
                self.instance.as_mut_ptr(),
                changed.len() as HighsInt,
                changed.as_ptr(),
                lower.as_ptr(),
                upper.as_ptr(),
            );
        }
        self.fixed.copy_from_slice(fixed);
    }
}

impl Relaxation for HighsLp {
    fn solve(&mut self, fixed: &[Option<bool>], deadline: Deadline) -> LpAnswer {
        self.change_bounds(fixed);
        if deadline.has_passed() {
            return LpAnswer::Stopped(TIME_IS_UP.into());
        }
        let status = run_until(&mut self.instance, deadline);
        self.iterations += simplex_iterations(&self.instance);
        match status {
            highs_sys::MODEL_STATUS_OPTIMAL => LpAnswer::Feasible(values(&self.instance)),
            highs_sys::MODEL_STATUS_INFEASIBLE | highs_sys::MODEL_STATUS_UNBOUNDED_OR_INFEASIBLE => {
                LpAnswer::Infeasible
            }
            highs_sys::MODEL_STATUS_REACHED_TIME_LIMIT => LpAnswer::Stopped(TIME_IS_UP.into()),
            other => LpAnswer::Stopped(format!("HiGHS stopped with status {other}")),
        }
    }

    fn add_row(&mut self, row: &Constraint) {
        let rhs = row.rhs as f64;
        let (lower, upper) = match row.sense {
            Sense::Equal => (rhs, rhs),
            Sense::AtMost => (f64::NEG_INFINITY, rhs),
            Sense::AtLeast => (rhs, f64::INFINITY),
        };
        let columns: Vec<HighsInt> = row.terms.iter().map(|&id| id as HighsInt).collect();
        let ones = vec![1.0; columns.len()];
        // SAFETY: the instance is live, and both arrays have the stated length.
        unsafe {
            highs_sys::Highs_addRow(
                self.instance.as_mut_ptr(),
                lower,
                upper,
                columns.len() as HighsInt,
                columns.as_ptr(),
                ones.as_ptr(),
            )
        };
    }

    fn minimise(&mut self, objective: &[(VariableId, i64)]) {
        let mut costs = vec![0.0; self.instance.num_cols()];
        objective.iter().for_each(|&(id, cost)| costs[id] = cost as f64);
        // SAFETY: the instance is live, and `costs` has an entry for each column of the range.
        unsafe {
            highs_sys::Highs_changeColsCostByRange(
                self.instance.as_mut_ptr(),
                0,
                costs.len() as HighsInt - 1,
                costs.as_ptr(),
            )
        };
    }

    fn farkas_multipliers(&mut self, _: Deadline) -> Option<Vec<f64>> {
        let (mut has_ray, mut ray) = (0, vec![0.0; self.instance.num_rows()]);
        // SAFETY: the instance is live, and `ray` has room for every row.
        unsafe { highs_sys::Highs_getDualRay(self.instance.as_mut_ptr(), &mut has_ray, ray.as_mut_ptr()) };
        (has_ray != 0).then_some(ray)
    }

    fn simplex_iterations(&self) -> u64 {
        self.iterations
    }
}
