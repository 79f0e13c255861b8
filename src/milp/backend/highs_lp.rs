//! One HiGHS instance that is solved again and again, each time from the last basis.
//!
//! The `highs` crate owns the instance. It has no dual ray, and gives the instance up when a run
//! fails, so the runs go through the C interface.
#![allow(unsafe_code)]

use highs_sys::HighsInt;

use super::highs::{failure, simplex_iterations, tune, values};
use super::highs_deadline::{Scheduler, run_until};
use super::relaxation::costs;
use super::translate::translate;
use super::{Relaxation, highs_tuning};
use crate::milp::program::{Program, Variable};
use crate::milp::row::{Row, VariableId};
use crate::work::deadline::{Deadline, Stopped};

pub(super) struct HighsLp {
    instance: highs::Model,
    /// From the first run on.
    scheduler: Option<Scheduler>,
    bounds: Vec<Variable>,
    iterations: u64,
}

/// After a change that HiGHS refused, it would answer another question than ours.
fn accepted(status: HighsInt, change: &str) -> Result<(), Stopped> {
    if status == highs_sys::STATUS_ERROR { Err(failure(format!("it refused {change}"))) } else { Ok(()) }
}

impl HighsLp {
    pub fn new(program: &Program) -> Result<Self, Stopped> {
        let mut instance =
            translate(program, &good_lp::variable(), good_lp::highs).try_into_inner().map_err(failure)?;
        tune(&mut instance, highs_tuning::for_lp(program))?;
        Ok(Self { instance, scheduler: None, bounds: program.variables.clone(), iterations: 0 })
    }

    fn change_bounds(&mut self, bounds: &[Variable]) -> Result<(), Stopped> {
        let changed = || (0..bounds.len()).filter(|&id| bounds[id] != self.bounds[id]);
        let columns: Vec<HighsInt> = changed().map(|id| id as HighsInt).collect();
        let (lower, upper): (Vec<f64>, Vec<f64>) =
            changed().map(|id| (f64::from(bounds[id].lower), f64::from(bounds[id].upper))).unzip();
        let highs = self.instance.as_mut_ptr();
        let count = columns.len() as HighsInt;
        // SAFETY: the instance is live, the three arrays have the stated length, and the indices ascend.
        let status = unsafe {
            highs_sys::Highs_changeColsBoundsBySet(highs, count, columns.as_ptr(), lower.as_ptr(), upper.as_ptr())
        };
        accepted(status, "new bounds")?;
        self.bounds.copy_from_slice(bounds);
        Ok(())
    }
}

impl Relaxation for HighsLp {
    fn solve(&mut self, bounds: &[Variable], deadline: Deadline) -> Result<Option<Vec<f64>>, Stopped> {
        self.change_bounds(bounds)?;
        deadline.check()?;
        let status = run_until(&mut self.instance, self.scheduler.get_or_insert_default(), deadline).status;
        self.iterations += simplex_iterations(&self.instance);
        match status {
            highs_sys::MODEL_STATUS_OPTIMAL => Ok(Some(values(&self.instance))),
            highs_sys::MODEL_STATUS_INFEASIBLE | highs_sys::MODEL_STATUS_UNBOUNDED_OR_INFEASIBLE => Ok(None),
            highs_sys::MODEL_STATUS_REACHED_TIME_LIMIT => Err(Stopped::TimeLimit),
            other => Err(failure(format!("it stopped with status {other}"))),
        }
    }

    fn add_row(&mut self, row: &Row) -> Result<(), Stopped> {
        let [least, most] = row.limit.range().map(|limit| limit.map(|rhs| rhs as f64));
        let lower = least.unwrap_or(f64::NEG_INFINITY);
        let upper = most.unwrap_or(f64::INFINITY);
        let (columns, factors): (Vec<HighsInt>, Vec<f64>) =
            row.terms().map(|(id, a)| (id as HighsInt, a as f64)).unzip();
        let highs = self.instance.as_mut_ptr();
        let count = columns.len() as HighsInt;
        // SAFETY: the instance is live, and both arrays have the stated length.
        let status = unsafe { highs_sys::Highs_addRow(highs, lower, upper, count, columns.as_ptr(), factors.as_ptr()) };
        accepted(status, "a new row")
    }

    fn minimise(&mut self, objective: &[(VariableId, i64)]) -> Result<(), Stopped> {
        let costs = costs(self.bounds.len(), objective);
        let highs = self.instance.as_mut_ptr();
        let last = costs.len() as HighsInt - 1;
        // SAFETY: the instance is live, and `costs` has an entry for each column of the range.
        let status = unsafe { highs_sys::Highs_changeColsCostByRange(highs, 0, last, costs.as_ptr()) };
        accepted(status, "a new objective")
    }

    fn prices(&self) -> Vec<f64> {
        let mut prices = vec![0.0; self.instance.num_rows()];
        let none = std::ptr::null_mut();
        // SAFETY: `prices` has room for every row, and HiGHS skips the null arrays.
        unsafe { highs_sys::Highs_getSolution(self.instance.as_ptr(), none, none, none, prices.as_mut_ptr()) };
        prices
    }

    fn farkas_multipliers(&mut self, _: Deadline) -> Option<Vec<f64>> {
        let mut has_ray = 0;
        let mut ray = vec![0.0; self.instance.num_rows()];
        // SAFETY: the instance is live, and `ray` has room for every row.
        unsafe { highs_sys::Highs_getDualRay(self.instance.as_mut_ptr(), &mut has_ray, ray.as_mut_ptr()) };
        (has_ray != 0).then_some(ray)
    }

    fn simplex_iterations(&self) -> u64 {
        self.iterations
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::milp::row::Limit;

    #[test]
    fn a_change_that_highs_refuses_is_a_failure() {
        let mut lp = HighsLp::new(&Program { variables: vec![Variable::BINARY], ..Program::default() }).unwrap();
        assert_eq!(lp.add_row(&Row::sum([5], Limit::Exactly(1))), Err(failure("it refused a new row")));
    }
}
