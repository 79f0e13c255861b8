//! HiGHS. good_lp builds the problem, and the C interface runs it: only that has counts and interrupts.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_void};

use highs_sys::HighsInt;

use super::highs_deadline::run_until;
use super::highs_lp::HighsLp;
use super::translate::translate;
use super::{Answer, MipSolver, Relaxation, Work};
use crate::deadline::Deadline;
use crate::sudoku::engines::ilp::model::Model;

/// Bits of `presolve_rule_off`. Two rules decide nearly every puzzle, and the others only delay them.
const OPTIONAL_PRESOLVE_RULES: i32 = 0xFF_FFC0;
const PROBING: i32 = 1 << 15;
const ENUMERATION: i32 = 1 << 16;
/// The mean length of a constraint above which a model is likely to have very many solutions.
const LOOSE_ROW: f64 = 5.5;

#[derive(Debug)]
pub(super) struct Highs;

impl MipSolver for Highs {
    fn name(&self) -> &'static str {
        "highs"
    }

    fn start_lp(&self, model: &Model) -> Result<Box<dyn Relaxation>, String> {
        Ok(Box::new(HighsLp::new(model).map_err(|error| format!("HiGHS failed: {error}"))?))
    }

    fn run(&self, model: &Model, deadline: Deadline) -> (Answer, Work) {
        let mut instance = match load(model) {
            Ok(instance) => instance,
            Err(error) => return (Answer::Stopped(format!("HiGHS failed: {error}")), Work::default()),
        };
        let answer = match run_until(&mut instance, deadline) {
            highs_sys::MODEL_STATUS_OPTIMAL => Answer::Optimal(values(&instance)),
            // Every variable is bounded, so the model can't be unbounded.
            highs_sys::MODEL_STATUS_INFEASIBLE | highs_sys::MODEL_STATUS_UNBOUNDED_OR_INFEASIBLE => Answer::Infeasible,
            highs_sys::MODEL_STATUS_REACHED_TIME_LIMIT => {
                let status = info(&instance, c"primal_solution_status", highs_sys::Highs_getIntInfoValue);
                Answer::Unproven {
                    best: (status == Some(highs_sys::SOLUTION_STATUS_FEASIBLE)).then(|| values(&instance)),
                    bound: info(&instance, c"mip_dual_bound", highs_sys::Highs_getDoubleInfoValue)
                        .unwrap_or(f64::NEG_INFINITY),
                }
            }
            other => Answer::Stopped(format!("HiGHS stopped with status {other}")),
        };
        let nodes = info(&instance, c"mip_node_count", highs_sys::Highs_getInt64InfoValue).unwrap_or(0);
        (answer, Work::counted(simplex_iterations(&instance), nodes.max(0) as u64))
    }
}

fn load(model: &Model) -> Result<highs::Model, Box<dyn std::error::Error>> {
    let mut problem = translate(model, &good_lp::variable().integer(), good_lp::highs).try_into_inner()?;
    // Puzzles run side by side instead.
    problem.try_set_option("threads", 1)?;
    problem.try_set_option("mip_detect_symmetry", false)?;
    // "Optimal" must mean proven, not nearly so.
    problem.try_set_option("mip_rel_gap", 0.0)?;
    if model.objective.is_empty() {
        tune_for_feasibility(&mut problem, model)?;
    }
    Ok(problem)
}

/// With no objective there is no bound to raise, and no solution to improve.
fn tune_for_feasibility(problem: &mut highs::Model, model: &Model) -> Result<(), Box<dyn std::error::Error>> {
    for heuristic in ["rins", "rens", "root_reduced_cost"] {
        problem.try_set_option(format!("mip_heuristic_run_{heuristic}"), false)?;
    }
    problem.try_set_option("mip_heuristic_effort", 0.0)?;
    // Feasibility jump fills a sparse grid at once, but is wasted on a real puzzle.
    let terms: usize = model.constraints.iter().map(|row| row.terms.len()).sum();
    problem.try_set_option(
        "mip_heuristic_run_feasibility_jump",
        terms as f64 > LOOSE_ROW * model.constraints.len() as f64,
    )?;
    problem.try_set_option("presolve_rule_off", OPTIONAL_PRESOLVE_RULES & !(PROBING | ENUMERATION))?;
    for switch in ["mip_allow_restart", "mip_allow_cut_separation_at_nodes"] {
        problem.try_set_option(switch, false)?;
    }
    problem.try_set_option("mip_root_presolve_only", true)?;
    // Cuts can't be turned off, only dropped at once. The last of these ends strong branching.
    for (limit, value) in
        [("pool_soft_limit", 1), ("pool_age_limit", 0), ("lp_age_limit", 0), ("pscost_minreliable", 0)]
    {
        problem.try_set_option(format!("mip_{limit}"), value)?;
    }
    Ok(())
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
    let (mut values, none) = (vec![0.0; instance.num_cols()], std::ptr::null_mut());
    // SAFETY: `values` has room for every column, and HiGHS skips the null arrays.
    unsafe { highs_sys::Highs_getSolution(instance.as_ptr(), values.as_mut_ptr(), none, none, none) };
    values
}
