//! Makes a certificate: branch on the textbook model until the LP at every leaf is infeasible, or its bound leaves
//! no room for a better value.
//!
//! Only the branches become bounds here. Propagation merely picks the variable to branch on: what
//! it infers, the LP infers too, and the multipliers then carry.

use std::collections::BTreeMap;

use super::check::{BETTER, Rows, better_than, check_leaf, rows};
use super::{Certificate, FORMAT, OPTIMUM_VERSION, Step, VERSION};
use crate::engines::ilp::formulation::textbook;
use crate::engines::ilp::model::{CubeModel, Label};
use crate::milp::backend::{MipSolver, SharedSolver, in_time};
use crate::milp::branch::{Bounds, Tree, most_telling};
use crate::milp::is_fractional;
use crate::milp::rank::gcd;
use crate::puzzle::objective::Objective;
use crate::puzzle::{Grid, Puzzle, Verdict};
use crate::work::deadline::{Deadline, Stopped};

/// Small scales first, for multipliers that a person can add up.
const SCALES: [f64; 9] = [1.0, 2.0, 4.0, 12.0, 60.0, 840.0, 27_720.0, 1e6, 1e9];
/// An LP's value may be off by this much.
const TOLERANCE: f64 = 1e-6;

/// The solutions that a tree shows not to exist.
#[derive(Clone, Copy)]
enum Denied<'a> {
    Any,
    OtherThan(&'a Grid),
    BetterThan(i64, &'a Objective),
}

pub(crate) fn prove(
    puzzle: &Puzzle,
    verdict: &Verdict,
    backend: &SharedSolver,
    deadline: Deadline,
) -> Result<Certificate, Stopped> {
    let tree = match verdict {
        Verdict::Undecided { reason, .. } => return Err(Stopped::Failure(reason.clone())),
        Verdict::Multiple(..) => Vec::new(),
        Verdict::Unsolvable => refute(Denied::Any, puzzle, backend, deadline)?,
        Verdict::Unique(grid) => refute(Denied::OtherThan(grid), puzzle, backend, deadline)?,
    };
    Ok(certificate(puzzle, verdict.word(), verdict.solutions(), tree))
}

pub(crate) fn prove_optimal(
    puzzle: &Puzzle,
    best: &Grid,
    backend: &SharedSolver,
    deadline: Deadline,
) -> Result<Certificate, Stopped> {
    let objective = puzzle.objective().ok_or_else(|| failure("the puzzle has no objective"))?;
    let value = objective.value_of(best);
    let tree = refute(Denied::BetterThan(value, objective), puzzle, backend, deadline)?;
    Ok(Certificate {
        version: OPTIMUM_VERSION,
        objective: Some(objective.to_string()),
        value: Some(value),
        ..certificate(puzzle, "optimal", vec![best], tree)
    })
}

fn certificate(puzzle: &Puzzle, verdict: &str, solutions: Vec<&Grid>, tree: Vec<Step>) -> Certificate {
    Certificate {
        format: FORMAT.into(),
        version: VERSION,
        variant: puzzle.rules.variant_name().into(),
        clues: puzzle.clues.digits().into(),
        verdict: verdict.into(),
        objective: None,
        value: None,
        solutions: solutions.into_iter().map(|grid| grid.digits().into()).collect(),
        tree,
    }
}

fn failure(cause: &str) -> Stopped {
    Stopped::Failure(cause.into())
}

fn refute(denied: Denied, puzzle: &Puzzle, backend: &SharedSolver, deadline: Deadline) -> Result<Vec<Step>, Stopped> {
    deadline.check()?;
    let regions = puzzle.rules.only_regions().map_err(|cause| failure(&cause.to_string()))?;
    let board = puzzle.board();
    let mut prover = Prover { model: textbook(puzzle), rows: rows(board, &regions, None), most: None };
    match denied {
        Denied::Any => {}
        Denied::OtherThan(grid) => {
            let cut = prover.model.program().forbid(&prover.model.values_for(grid));
            prover.model.add_row(Label::Forbid, cut);
            prover.rows = rows(board, &regions, Some(grid.digits()));
        }
        Denied::BetterThan(value, objective) => {
            let better = better_than(value, objective, board);
            prover.model.minimise(better.terms.clone());
            prover.most = better.demand.bound_on_multiple(1);
            prover.rows.insert(BETTER.into(), better);
        }
    }
    let backend = backend.clone();
    in_time(&prover.model.program().clone(), deadline, move |_, deadline| prover.grow_tree(&*backend, deadline))?
}

struct Prover {
    model: CubeModel,
    /// As the checker has them.
    rows: Rows,
    /// The most that the model's objective is for a better solution.
    most: Option<i128>,
}

impl Prover {
    fn grow_tree(&self, backend: &dyn MipSolver, deadline: Deadline) -> Result<Vec<Step>, Stopped> {
        let program = self.model.program();
        let mut lp = backend.relaxation(program)?;
        let mut steps = Vec::new();
        let (mut bounds, propagated) = Bounds::new(program);
        let mut tree = Tree::new(propagated);
        while tree.visit_next(&mut bounds).is_some() {
            let mut variables = program.variables.clone();
            for &(id, value) in tree.path() {
                variables[id] = variables[id].fixed_at(value.into());
            }
            let fixed: Vec<_> = variables.iter().map(|variable| Some(variable.fixed()? == 1)).collect();
            let point = lp.solve(&variables, deadline)?;
            let is_dead_end = point.as_ref().is_none_or(|point| self.is_no_better(point));
            let leaf = match point {
                None => lp.farkas_multipliers(deadline).and_then(|ray| self.leaf_from_ray(&ray, &fixed)),
                Some(_) if is_dead_end => self.leaf_from_prices(&lp.prices(), &fixed),
                Some(_) => None,
            };
            if let Some(leaf) = leaf {
                steps.push(leaf);
                continue;
            }
            let point = point.unwrap_or_default();
            let fractional = (0..point.len()).filter(|&id| is_fractional(point[id]));
            let id = match most_telling(&mut bounds, fractional, deadline) {
                Some(id) => id,
                // Rounding spoiled the proof. Further down, the contradiction is plainer.
                None if is_dead_end => fixed
                    .iter()
                    .position(Option::is_none)
                    .ok_or_else(|| failure("the backend gave no usable multipliers"))?,
                None => return Err(failure("the LP found a solution that the verdict denies")),
            };
            steps.push(Step::Branch(self.model.variables()[id].to_string()));
            tree.branch(id, &bounds);
        }
        Ok(steps)
    }

    fn is_no_better(&self, point: &[f64]) -> bool {
        let cost: f64 = self.model.program().objective.iter().map(|&(id, cost)| cost as f64 * point[id]).sum();
        self.most.is_some_and(|most| cost > most as f64 + TOLERANCE)
    }

    fn leaf_from_ray(&self, ray: &[f64], fixed: &[Option<bool>]) -> Option<Step> {
        let largest = ray.iter().fold(0.0, |largest: f64, value| largest.max(value.abs()));
        // Solvers differ in their sign convention.
        let mut scales = SCALES.iter().flat_map(|scale| [scale / largest, -scale / largest]);
        scales.find_map(|scale| self.exact_leaf(ray, scale, 0, fixed))
    }

    /// The objective, less each row times its price.
    fn leaf_from_prices(&self, prices: &[f64], fixed: &[Option<bool>]) -> Option<Step> {
        SCALES.iter().find_map(|&scale| self.exact_leaf(prices, -scale, scale as i64, fixed))
    }

    /// Scales and rounds a solver's multipliers. It is a leaf if the checker accepts them.
    fn exact_leaf(&self, inexact: &[f64], scale: f64, on_objective: i64, fixed: &[Option<bool>]) -> Option<Step> {
        let rounded: Vec<i64> = inexact.iter().map(|value| (value * scale).round() as i64).collect();
        let divisor =
            rounded.iter().fold(on_objective.into(), |divisor, &value| gcd(divisor, value.into())).max(1) as i64;
        let mut multipliers = BTreeMap::new();
        let mut rhs = 0;
        for ((label, row), value) in self.model.rows().zip(rounded).filter(|&(_, value)| value != 0) {
            multipliers.insert(label.to_string(), value / divisor);
            rhs += i128::from(row.limit.written().1) * i128::from(value / divisor);
        }
        if on_objective != 0 {
            multipliers.insert(BETTER.into(), on_objective / divisor);
            rhs += self.most? * i128::from(on_objective / divisor);
        }
        let rhs = rhs.try_into().ok()?;
        check_leaf(&self.rows, fixed, rhs, &multipliers).ok().map(|()| Step::Leaf { rhs, multipliers })
    }
}
