//! HiGHS. good_lp builds the problem, and the C interface runs it: only that has counts and interrupts.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_void};
use std::sync::Arc;
use std::time::Duration;

use highs_sys::HighsInt;

use super::highs_deadline::{Scheduler, run_until};
use super::highs_lp::HighsLp;
use super::highs_options;
use super::highs_tuning::{self, Options, Setting};
use super::translate::translate;
use super::{Answer, MipSolver, Relaxation, SharedSolver};
use crate::milp::program::Program;
use crate::milp::work::{Stage, Work};
use crate::text::fault::Fault;
use crate::work::deadline::{Deadline, Stopped};

/// Costs are whole numbers, so no better point fits into this.
const WIDEST_CLOSED_GAP: f64 = 0.99;

#[derive(Clone, Debug)]
pub(super) struct Highs {
    is_tuned: bool,
    /// The user's.
    options: Vec<(String, String)>,
}

impl Highs {
    pub const TUNED: Self = Self { is_tuned: true, options: Vec::new() };

    fn option(&self, name: &str) -> Option<&str> {
        self.options.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }
}

impl MipSolver for Highs {
    fn name(&self) -> &'static str {
        "highs"
    }

    fn at_defaults(&self) -> Option<SharedSolver> {
        self.is_tuned.then(|| Arc::new(Self { is_tuned: false, ..self.clone() }) as SharedSolver)
    }

    fn with_options(&self, options: &[(String, String)]) -> Result<SharedSolver, Fault> {
        highs_options::check(options)?;
        Ok(Arc::new(Self { options: options.to_vec(), ..*self }))
    }

    fn options(&self) -> &[(String, String)] {
        &self.options
    }

    fn start_lp(&self, program: &Program) -> Result<Box<dyn Relaxation>, Stopped> {
        Ok(Box::new(HighsLp::new(program)?))
    }

    fn run(&self, program: &Program, deadline: Deadline) -> (Answer, Work) {
        let mut instance = match load(program, self) {
            Ok(instance) => instance,
            Err(stopped) => return (Answer::Stopped(stopped), Work::default()),
        };
        // The deadline takes the place of this option.
        let limit = self.option("time_limit").and_then(|limit| Duration::try_from_secs_f64(limit.parse().ok()?).ok());
        let deadline = limit.map_or(deadline, |limit| deadline.capped(limit));
        let ending = run_until(&mut instance, &mut Scheduler::default(), deadline);
        let bound =
            info(&instance, c"mip_dual_bound", highs_sys::Highs_getDoubleInfoValue).unwrap_or(f64::NEG_INFINITY);
        // Under a user's options, HiGHS may call a point optimal that is only near the bound.
        let has_gap = || {
            !self.options.is_empty()
                && !program.objective.is_empty()
                && program.cost_at(&values(&instance)) - bound > WIDEST_CLOSED_GAP
        };
        let answer = match ending.status {
            highs_sys::MODEL_STATUS_OPTIMAL if has_gap() => Answer::Unproven { best: Some(values(&instance)), bound },
            highs_sys::MODEL_STATUS_OPTIMAL => Answer::Optimal(values(&instance)),
            // Every variable is bounded, so the program can't be unbounded.
            highs_sys::MODEL_STATUS_INFEASIBLE | highs_sys::MODEL_STATUS_UNBOUNDED_OR_INFEASIBLE => Answer::Infeasible,
            highs_sys::MODEL_STATUS_REACHED_TIME_LIMIT | highs_sys::kHighsModelStatusSolutionLimit => {
                let status = info(&instance, c"primal_solution_status", highs_sys::Highs_getIntInfoValue);
                Answer::Unproven {
                    best: (status == Some(highs_sys::SOLUTION_STATUS_FEASIBLE)).then(|| values(&instance)),
                    bound,
                }
            }
            other => Answer::Stopped(failure(format!("it stopped with status {other}"))),
        };
        let nodes = info(&instance, c"mip_node_count", highs_sys::Highs_getInt64InfoValue).unwrap_or(0);
        let has_presolve = self.option("presolve").is_none_or(|value| !value.eq_ignore_ascii_case("off"));
        let without_lp = match (ending.went_past_presolve, &answer) {
            (false, _) if has_presolve => Stage::Presolve,
            (_, Answer::Infeasible) if !has_presolve => Stage::Propagation,
            _ => Stage::Heuristic,
        };
        (answer, Work::counted(simplex_iterations(&instance), nodes.max(0) as u64, without_lp))
    }
}

pub(super) fn failure(cause: impl std::fmt::Display) -> Stopped {
    Stopped::Failure(format!("HiGHS failed: {cause}"))
}

pub(super) fn tune(instance: &mut highs::Model, options: Options) -> Result<(), Stopped> {
    options.into_iter().try_for_each(|(name, setting)| {
        let outcome = match setting {
            Setting::Flag(value) => instance.try_set_option(name, value),
            Setting::Whole(value) => instance.try_set_option(name, value),
            Setting::Real(value) => instance.try_set_option(name, value),
            Setting::Word(value) => instance.try_set_option(name, value),
        };
        outcome.map_err(|_| failure(format!("it refused the option {name}")))
    })
}

fn load(program: &Program, highs: &Highs) -> Result<highs::Model, Stopped> {
    let problem = translate(program, &good_lp::variable().integer(), good_lp::highs);
    let mut instance = problem.try_into_inner().map_err(failure)?;
    tune(&mut instance, highs_tuning::for_mip(program, highs.is_tuned))?;
    // We have silenced HiGHS in two ways, so an option for its log would have no effect by itself.
    if highs.option("log_file").or(highs.option("log_to_console")).is_some() {
        tune(&mut instance, vec![("output_flag", Setting::Flag(true))])?;
    } else if highs.option("output_flag").is_some() {
        tune(&mut instance, vec![("log_to_console", Setting::Flag(true))])?;
    }
    for (name, value) in &highs.options {
        highs_options::set(&mut instance, name, value).map_err(failure)?;
    }
    Ok(instance)
}

type Getter<T> = unsafe extern "C" fn(*const c_void, *const c_char, *mut T) -> HighsInt;

fn info<T: Default>(instance: &highs::Model, name: &CStr, get: Getter<T>) -> Option<T> {
    let mut value = T::default();
    // SAFETY: the instance is live, `name` ends in NUL, and `value` outlives the call.
    let status = unsafe { get(instance.as_ptr(), name.as_ptr(), &mut value) };
    (status == highs_sys::STATUS_OK).then_some(value)
}

pub(super) fn simplex_iterations(instance: &highs::Model) -> u64 {
    // HiGHS gives -1 for a stage that never ran.
    info(instance, c"simplex_iteration_count", highs_sys::Highs_getIntInfoValue).unwrap_or(0).max(0) as u64
}

pub(super) fn values(instance: &highs::Model) -> Vec<f64> {
    let mut values = vec![0.0; instance.num_cols()];
    let none = std::ptr::null_mut();
    // SAFETY: `values` has room for every column, and HiGHS skips the null arrays.
    unsafe { highs_sys::Highs_getSolution(instance.as_ptr(), values.as_mut_ptr(), none, none, none) };
    values
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::milp::{Limit, Row, Variable};

    #[test]
    fn a_users_option_also_holds_on_a_second_try() {
        let rows = [[0, 1], [1, 2], [0, 2]].map(|pair| Row::sum(pair, Limit::Exactly(1))).into();
        let program = Program { variables: vec![Variable::BINARY; 3], rows, ..Program::default() };
        let is_presolved =
            |solver: &dyn MipSolver| solver.run(&program, Deadline::default()).1.stage == Stage::Presolve;
        let without = Highs::TUNED.with_options(&[("presolve".into(), "off".into())]).unwrap();
        assert!(is_presolved(&Highs::TUNED));
        assert!(!is_presolved(&*without) && !is_presolved(&*without.at_defaults().unwrap()));
    }
}
