//! The depth-first search.

use super::bounds::{Bounds, Conflict};
use super::node_lp::NodeLp;
use super::probing::{most_telling, probe};
use super::refinement::Refinement;
use crate::deadline::{Deadline, TIME_IS_UP};
use crate::milp::backend::{MipSolver, Stage, Work};
use crate::sudoku::engines::ilp::model::{Model, VariableId, is_fractional};

/// Up to two solutions, each as the variables that are 1.
pub(crate) struct Outcome {
    pub solutions: Vec<Vec<VariableId>>,
    pub stopped: Option<String>,
    pub work: Work,
}

/// One node, for whoever watches the search.
pub(crate) struct Node<'a> {
    pub depth: usize,
    /// The bound that made this node.
    pub decision: Option<(VariableId, bool)>,
    /// The variables that became 1 here.
    pub ones: Vec<VariableId>,
    /// The last LP point at this node.
    pub point: Option<&'a [f64]>,
    /// Whether a new solution was found here, by propagation or as an integral LP point.
    pub found_solution: bool,
    pub ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// Propagation made this row impossible.
    Conflict(Conflict),
    /// Propagation fixed every variable.
    Complete,
    LpInfeasible,
    Branch(VariableId),
    /// A second solution ends the search.
    Enough,
}

struct Search<'a> {
    model: &'a Model,
    backend: &'a dyn MipSolver,
    refinement: Refinement,
    least_difference: usize,
    deadline: Deadline<'a>,
    bounds: Bounds,
    /// Built when propagation first stalls, which many puzzles never let it do.
    lp: Option<NodeLp>,
    point: Option<Vec<f64>>,
    solutions: Vec<Vec<VariableId>>,
    work: Work,
}

/// Two solutions must differ in at least `least_difference` of the variables that are 1.
pub(crate) fn search(
    model: &Model,
    backend: &dyn MipSolver,
    refinement: Refinement,
    least_difference: usize,
    deadline: Deadline,
    watch: Option<&mut dyn FnMut(Node)>,
) -> Outcome {
    let (bounds, propagated) = Bounds::new(model);
    let stage = if model.variables.is_empty() { Stage::Clues } else { Stage::Propagation };
    let work = Work { stage, ..Work::default() };
    let mut search = Search {
        model,
        backend,
        refinement,
        least_difference,
        deadline,
        bounds,
        lp: None,
        point: None,
        solutions: Vec::new(),
        work,
    };
    let stopped = search.run(propagated, watch).err();
    search.work.simplex_iterations += search.lp.map_or(0, |lp| lp.simplex_iterations());
    Outcome { solutions: search.solutions, stopped, work: search.work }
}

impl Search<'_> {
    fn run(
        &mut self,
        mut propagated: Result<(), Conflict>,
        mut watch: Option<&mut dyn FnMut(Node)>,
    ) -> Result<(), String> {
        // The branches not yet taken: depth, the mark to undo to, and the bound.
        let mut open: Vec<(usize, usize, (VariableId, bool))> = Vec::new();
        let (mut depth, mut mark, mut decision) = (0, 0, None);
        loop {
            self.work.nodes += 1;
            self.point = None;
            let known = self.solutions.len();
            if propagated.is_ok() && depth == 0 && self.refinement >= Refinement::Probing {
                propagated = probe(&mut self.bounds, self.deadline);
            }
            let ending = match propagated {
                Err(row) => Ending::Conflict(row),
                Ok(()) => self.settle(depth)?,
            };
            if let Some(watch) = &mut watch {
                let ones = self.bounds.ones_since(mark).collect();
                watch(Node {
                    depth,
                    decision,
                    ones,
                    point: self.point.as_deref(),
                    found_solution: self.solutions.len() > known,
                    ending,
                });
            }
            if let Ending::Branch(id) = ending {
                self.work.stage = Stage::Branching;
                open.extend([false, true].map(|value| (depth + 1, self.bounds.fixed_count(), (id, value))));
            }
            let Some((next_depth, next_mark, (id, value))) = open.pop().filter(|_| self.solutions.len() < 2) else {
                return Ok(());
            };
            (depth, mark, decision) = (next_depth, next_mark, Some((id, value)));
            self.bounds.undo(mark);
            propagated = self.bounds.fix(id, value);
        }
    }

    /// Decides what becomes of a node that propagation has not refuted.
    fn settle(&mut self, depth: usize) -> Result<Ending, String> {
        // The root is probed before its LP, as a presolve. Below it the LP comes first.
        let mut may_probe = depth > 0 && self.refinement >= Refinement::Probing;
        loop {
            if self.bounds.is_complete() {
                let mut ones: Vec<_> = self.bounds.ones_since(0).collect();
                ones.sort_unstable();
                if !self.solutions.contains(&ones) {
                    self.solutions.push(ones);
                }
                return Ok(Ending::Complete);
            }
            let Some(point) = self.solve_lp()? else {
                self.work.lp_prunes += 1;
                return Ok(Ending::LpInfeasible);
            };
            let point = self.point.insert(point);
            let fractional = (0..point.len()).filter(|&id| is_fractional(point[id]));
            if fractional.clone().next().is_some() && std::mem::take(&mut may_probe) {
                let mark = self.bounds.fixed_count();
                if let Err(row) = probe(&mut self.bounds, self.deadline) {
                    return Ok(Ending::Conflict(row));
                }
                if self.bounds.fixed_count() > mark {
                    continue;
                }
            }
            let branch = if self.refinement >= Refinement::LookAhead {
                most_telling(&mut self.bounds, fractional, self.deadline)
            } else {
                let free = fractional.filter(|&id| self.bounds.fixed()[id].is_none());
                free.min_by_key(|&id| self.bounds.shortest_row_of(id))
            };
            if let Some(id) = branch {
                return Ok(Ending::Branch(id));
            }
            // An integral point is a solution. Forbid it, and ask the same node for another.
            let ones = self.model.round(point)?;
            if let Some(lp) = &mut self.lp {
                lp.forbid(&ones, self.least_difference);
            }
            if !self.solutions.contains(&ones) {
                self.solutions.push(ones);
            }
            if self.solutions.len() == 2 {
                return Ok(Ending::Enough);
            }
        }
    }

    fn solve_lp(&mut self) -> Result<Option<Vec<f64>>, String> {
        if self.deadline.has_passed() {
            return Err(TIME_IS_UP.into());
        }
        if let Some(used) = self.lp.take_if(|_| self.refinement < Refinement::WarmStart) {
            self.work.simplex_iterations += used.simplex_iterations();
        }
        let lp = match &mut self.lp {
            Some(lp) => lp,
            None => {
                // Propagation first stalls at the root, so what is fixed now stays fixed.
                let mut lp = match self.refinement {
                    Refinement::SmallLp => NodeLp::below(self.bounds.fixed(), self.model, self.backend)?,
                    _ => NodeLp::whole(self.model, self.backend)?,
                };
                self.solutions.iter().for_each(|ones| lp.forbid(ones, self.least_difference));
                self.lp.insert(lp)
            }
        };
        self.work.lp_solves += 1;
        self.work.stage = self.work.stage.max(Stage::Root);
        lp.solve(self.bounds.fixed(), self.deadline)
    }
}
