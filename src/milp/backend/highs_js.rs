//! npm's HiGHS, for the workbench. It is a WebAssembly module of its own, which `web/page/highs.js` runs.

use std::sync::Arc;

use wasm_bindgen::prelude::*;

use super::highs_tuning::{self, Options};
use super::relaxation::costs;
use super::{Answer, MipSolver, Relaxation, SharedSolver};
use crate::milp::program::{Program, Variable};
use crate::milp::row::{Row, VariableId};
use crate::milp::work::{Stage, Work};
use crate::work::deadline::{Deadline, Stopped};

/// HiGHS's numbers for how a run has ended.
const OPTIMAL: i32 = 7;
const INFEASIBLE: i32 = 8;
const UNBOUNDED_OR_INFEASIBLE: i32 = 9;
const TIME_LIMIT: i32 = 13;
const INTERRUPTED: i32 = 17;
const HAS_FEASIBLE_POINT: f64 = 2.0;

#[wasm_bindgen]
extern "C" {
    type HighsModel;

    #[wasm_bindgen(constructor, catch)]
    fn new(options: &str, lower: &[f64], upper: &[f64], types: &[i32]) -> Result<HighsModel, JsValue>;
    #[wasm_bindgen(method, catch, js_name = addRows)]
    fn add_rows(
        this: &HighsModel,
        lower: &[f64],
        upper: &[f64],
        starts: &[i32],
        columns: &[i32],
        factors: &[f64],
    ) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch, js_name = setCosts)]
    fn set_costs(this: &HighsModel, costs: &[f64]) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch, js_name = setBounds)]
    fn set_bounds(this: &HighsModel, columns: &[i32], lower: &[f64], upper: &[f64]) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch)]
    fn run(this: &HighsModel, seconds: f64, seconds_for_search: f64) -> Result<i32, JsValue>;
    #[wasm_bindgen(method, getter, js_name = wentPastPresolve)]
    fn went_past_presolve(this: &HighsModel) -> bool;
    #[wasm_bindgen(method)]
    fn info(this: &HighsModel, name: &str) -> f64;
    #[wasm_bindgen(method)]
    fn values(this: &HighsModel) -> Vec<f64>;
    #[wasm_bindgen(method)]
    fn prices(this: &HighsModel) -> Vec<f64>;
    #[wasm_bindgen(method, js_name = dualRay)]
    fn dual_ray(this: &HighsModel) -> Option<Vec<f64>>;
    #[wasm_bindgen(method)]
    fn dispose(this: &HighsModel);
}

fn failure(error: JsValue) -> Stopped {
    Stopped::Failure(format!("HiGHS failed: {}", format!("{error:?}").lines().next().unwrap_or_default()))
}

fn stopped_with(status: i32) -> Stopped {
    Stopped::Failure(format!("HiGHS failed: it stopped with status {status}"))
}

/// One model in HiGHS's memory.
struct Instance {
    model: HighsModel,
    bounds: Vec<Variable>,
    iterations: u64,
}

impl Drop for Instance {
    fn drop(&mut self) {
        self.model.dispose();
    }
}

fn ends<'a>(variables: impl Iterator<Item = &'a Variable>) -> (Vec<f64>, Vec<f64>) {
    variables.map(|variable| variable.as_floats().into()).unzip()
}

impl Instance {
    fn new(program: &Program, options: Options, is_integer: bool) -> Result<Self, Stopped> {
        let (lower, upper) = ends(program.variables.iter());
        let is_whole = |id: usize| i32::from(is_integer && program.continuous.binary_search(&id).is_err());
        let types: Vec<i32> = (0..lower.len()).map(is_whole).collect();
        let model =
            HighsModel::new(&serde_json::json!(options).to_string(), &lower, &upper, &types).map_err(failure)?;
        let mut instance = Self { model, bounds: program.variables.clone(), iterations: 0 };
        instance.add_rows(&program.rows)?;
        instance.minimise(&program.objective)?;
        Ok(instance)
    }

    fn add_rows(&self, rows: &[Row]) -> Result<(), Stopped> {
        let limits = |end: usize, none: f64| {
            rows.iter().map(|row| row.limit.range()[end].map_or(none, |limit| limit as f64)).collect::<Vec<_>>()
        };
        let mut starts = vec![0];
        let mut columns = Vec::new();
        let mut factors = Vec::new();
        for row in rows {
            columns.extend(row.terms().map(|(id, _)| id as i32));
            factors.extend(row.terms().map(|(_, factor)| factor as f64));
            starts.push(columns.len() as i32);
        }
        let [lower, upper] = [limits(0, f64::NEG_INFINITY), limits(1, f64::INFINITY)];
        self.model.add_rows(&lower, &upper, &starts, &columns, &factors).map_err(failure)
    }

    fn run(&mut self, deadline: Deadline) -> Result<i32, Stopped> {
        let seconds = |deadline: Deadline| deadline.remaining().map_or(f64::INFINITY, |left| left.as_secs_f64());
        let status = self.model.run(seconds(deadline), seconds(deadline.after_presolve())).map_err(failure)?;
        // HiGHS gives -1 for a stage that never ran.
        self.iterations += self.model.info("simplex_iteration_count").max(0.0) as u64;
        Ok(status)
    }
}

impl Relaxation for Instance {
    fn solve(&mut self, bounds: &[Variable], deadline: Deadline) -> Result<Option<Vec<f64>>, Stopped> {
        let changed: Vec<i32> =
            (0..bounds.len()).filter(|&id| bounds[id] != self.bounds[id]).map(|id| id as i32).collect();
        if !changed.is_empty() {
            let (lower, upper) = ends(changed.iter().map(|&id| &bounds[id as usize]));
            self.model.set_bounds(&changed, &lower, &upper).map_err(failure)?;
            self.bounds.copy_from_slice(bounds);
        }
        deadline.check()?;
        match self.run(deadline)? {
            OPTIMAL => Ok(Some(self.model.values())),
            INFEASIBLE | UNBOUNDED_OR_INFEASIBLE => Ok(None),
            TIME_LIMIT | INTERRUPTED => Err(Stopped::TimeLimit),
            other => Err(stopped_with(other)),
        }
    }

    fn add_row(&mut self, row: &Row) -> Result<(), Stopped> {
        self.add_rows(std::slice::from_ref(row))
    }

    fn minimise(&mut self, objective: &[(VariableId, i64)]) -> Result<(), Stopped> {
        self.model.set_costs(&costs(self.bounds.len(), objective)).map_err(failure)
    }

    fn prices(&self) -> Vec<f64> {
        self.model.prices()
    }

    fn farkas_multipliers(&mut self, _: Deadline) -> Option<Vec<f64>> {
        self.model.dual_ray()
    }

    fn simplex_iterations(&self) -> u64 {
        self.iterations
    }
}

#[derive(Clone, Debug)]
pub(super) struct Highs {
    is_tuned: bool,
}

impl Highs {
    pub const TUNED: Self = Self { is_tuned: true };

    fn search(&self, program: &Program, deadline: Deadline) -> Result<(Answer, Work), Stopped> {
        let mut instance = Instance::new(program, highs_tuning::for_mip(program, self.is_tuned), true)?;
        let status = instance.run(deadline)?;
        let model = &instance.model;
        let answer = match status {
            OPTIMAL => Answer::Optimal(model.values()),
            // Every variable is bounded, so the program can't be unbounded.
            INFEASIBLE | UNBOUNDED_OR_INFEASIBLE => Answer::Infeasible,
            TIME_LIMIT | INTERRUPTED => Answer::Unproven {
                best: (model.info("primal_solution_status") == HAS_FEASIBLE_POINT).then(|| model.values()),
                bound: model.info("mip_dual_bound").max(f64::NEG_INFINITY),
            },
            other => Answer::Stopped(stopped_with(other)),
        };
        let without_lp = if model.went_past_presolve() { Stage::Heuristic } else { Stage::Presolve };
        Ok((answer, Work::counted(instance.iterations, model.info("mip_node_count").max(0.0) as u64, without_lp)))
    }
}

impl MipSolver for Highs {
    fn name(&self) -> &'static str {
        "highs"
    }

    fn at_defaults(&self) -> Option<SharedSolver> {
        self.is_tuned.then(|| Arc::new(Self { is_tuned: false }) as SharedSolver)
    }

    fn start_lp(&self, program: &Program) -> Result<Box<dyn Relaxation>, Stopped> {
        Ok(Box::new(Instance::new(program, highs_tuning::for_lp(program), false)?))
    }

    fn run(&self, program: &Program, deadline: Deadline) -> (Answer, Work) {
        self.search(program, deadline).unwrap_or_else(|stopped| (Answer::Stopped(stopped), Work::default()))
    }
}
