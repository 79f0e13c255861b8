//! Branch and bound with an objective.
//!
//! The best solution so far is the *incumbent*. A node is pruned when its LP's prices prove, in exact arithmetic,
//! that nothing below it beats the incumbent.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::bounds::Bounds;
use super::pseudocosts::Pseudocosts;
use super::tree::Decision;
use crate::milp::backend::{MipSolver, Relaxation};
use crate::milp::best::Best;
use crate::milp::prices::Prices;
use crate::milp::program::{Program, Variable, is_fractional};
use crate::milp::row::VariableId;
use crate::milp::work::{Stage, Work};
use crate::work::deadline::{Deadline, Stopped};

/// With more open nodes than this the search goes depth first, which needs no more memory.
const MOST_WAITING: usize = 50_000;

/// Which open node comes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    /// The newest. The child with x = 1 comes first.
    DepthFirst,
    /// The one whose parent's LP has the best value.
    BestFirst,
    /// Depth first down to a leaf, and then the best.
    Diving,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// Only the branches bound a node's LP. The branch is on the variable that is nearest to ½.
    Textbook,
    /// Propagation and reduced costs fix more variables at each node. The branch is the one that promises most.
    Fast,
}

/// A node that is done.
pub(crate) struct Report<'a> {
    /// Nodes are numbered from 0, in the order visited.
    pub parent: Option<u64>,
    /// The branches from the root down to it.
    pub path: &'a [Decision],
    /// The incumbent's cost before this node.
    pub incumbent: Option<i64>,
    pub fate: &'a Fate,
}

pub(crate) enum Fate {
    /// An incumbent came after it was made, and its parent's LP, of this value, can't beat that.
    Overtaken(f64),
    Infeasible,
    /// Its LP can't beat the incumbent.
    Bounded(Vertex),
    /// Its LP's point is the new incumbent.
    Integral(Vertex),
    Branched(Vertex, VariableId),
}

pub(crate) struct Vertex {
    pub value: f64,
    pub point: Vec<f64>,
    /// See [`Relaxation::prices`].
    pub prices: Vec<f64>,
}

#[derive(Clone, Default)]
struct Open {
    parent: Option<u64>,
    path: Vec<Decision>,
    /// What reduced costs fixed above it.
    fixings: Vec<Decision>,
    /// Of its parent's LP: the value, what that proves, and how far the last branch moves its variable.
    value: f64,
    bound: i64,
    moved: f64,
}

/// It can be stopped, and run on.
pub(crate) struct Minimiser<'a> {
    program: &'a Program,
    lp: Box<dyn Relaxation>,
    order: Order,
    style: Style,
    bounds: Bounds,
    root_mark: usize,
    pseudocosts: Pseudocosts,
    /// The newest is last. They come before those in `waiting`.
    stack: Vec<Open>,
    waiting: BinaryHeap<ByValue>,
    pub work: Work,
}

struct ByValue(Open);

impl ByValue {
    /// The deeper node comes first among equals.
    fn key(&self) -> impl Ord + use<> {
        (Reverse((self.0.bound, (self.0.value * 1e6).round() as i64)), self.0.path.len(), self.0.path.last().copied())
    }
}

impl Ord for ByValue {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.key().cmp(&other.key())
    }
}

impl PartialOrd for ByValue {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for ByValue {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for ByValue {}

impl<'a> Minimiser<'a> {
    /// Every variable must be binary.
    pub fn new(program: &'a Program, backend: &dyn MipSolver, order: Order, style: Style) -> Result<Self, Stopped> {
        let (bounds, propagated) = Bounds::new(program);
        let root = Open { value: f64::NEG_INFINITY, bound: i64::MIN, ..Open::default() };
        Ok(Self {
            program,
            lp: backend.relaxation(program)?,
            order,
            style,
            root_mark: bounds.fixed_count(),
            bounds,
            pseudocosts: Pseudocosts::new(program.variables.len()),
            stack: if propagated.is_ok() || style == Style::Textbook { vec![root] } else { Vec::new() },
            waiting: BinaryHeap::new(),
            work: Work::default(),
        })
    }

    /// Goes on until `best` is proven. It shows `visit` each node, which may stop it.
    pub fn run(
        &mut self,
        best: &mut Best,
        deadline: Deadline,
        visit: &mut dyn FnMut(Report) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        while let Some(mut node) = self.stack.pop().or_else(|| Some(self.waiting.pop()?.0)) {
            let incumbent = best.cost();
            let fate = self.settle(&mut node, best, deadline).inspect_err(|_| self.stack.push(node.clone()))?;
            let number = self.work.nodes;
            self.work.nodes += 1;
            if let Fate::Branched(vertex, id) = &fate {
                self.branch(&node, number, vertex, *id);
            }
            let open = self.stack.iter().chain(self.waiting.peek().map(|first| &first.0));
            best.raise(open.map(|node| node.bound).min().unwrap_or(i64::MAX));
            visit(Report { parent: node.parent, path: &node.path, incumbent, fate: &fate })?;
            if self.style == Style::Fast && best.is_proven() {
                break;
            }
        }
        best.prove();
        Ok(())
    }

    fn branch(&mut self, node: &Open, number: u64, vertex: &Vertex, id: VariableId) {
        self.work.stage = Stage::Branching;
        for value in [false, true] {
            let child = Open {
                parent: Some(number),
                path: [&node.path[..], &[(id, value)]].concat(),
                value: vertex.value,
                moved: (f64::from(value) - vertex.point[id]).abs(),
                ..node.clone()
            };
            match self.order {
                Order::DepthFirst => self.stack.push(child),
                Order::Diving if value || self.waiting.len() > MOST_WAITING => self.stack.push(child),
                Order::BestFirst | Order::Diving => self.waiting.push(ByValue(child)),
            }
        }
    }

    fn settle(&mut self, node: &mut Open, best: &mut Best, deadline: Deadline) -> Result<Fate, Stopped> {
        deadline.check()?;
        if node.bound > best.cutoff() {
            return Ok(Fate::Overtaken(node.value));
        }
        let Some(columns) = self.columns_at(node) else { return Ok(Fate::Infeasible) };
        let Some(vertex) = self.solve_lp(&columns, deadline)? else {
            self.work.lp_prunes += 1;
            return Ok(Fate::Infeasible);
        };
        if let Some(&decision) = node.path.last() {
            self.pseudocosts.record(decision, node.moved, vertex.value - node.value);
        }
        let prices = Prices::rounded(self.program, &vertex.prices, Prices::FINE);
        let least = prices.bound(self.program, &columns);
        node.bound = node.bound.max(best.rounded_up(least, prices.scale));
        if node.bound > best.cutoff() {
            self.work.lp_prunes += 1;
            return Ok(Fate::Bounded(vertex));
        }
        if let Ok(solution) = self.program.round(&vertex.point)
            && self.program.allows(&solution)
        {
            best.offer(solution);
            if node.bound > best.cutoff() {
                return Ok(Fate::Integral(vertex));
            }
        }
        if self.style == Style::Fast {
            let room = i128::from(best.cutoff()) * i128::from(prices.scale) - least;
            let costs = prices.reduced_costs(self.program).into_iter().enumerate();
            let too_dear = costs.filter(|&(id, cost)| cost.abs() > room && columns[id].fixed().is_none());
            node.fixings.extend(too_dear.map(|(id, cost)| (id, cost < 0)));
        }
        // An integral point comes this far only if the LP's prices are too inexact. Further down they are plainer.
        match self.choose(&vertex).or_else(|| columns.iter().position(|column| column.fixed().is_none())) {
            Some(id) => Ok(Fate::Branched(vertex, id)),
            None => Ok(Fate::Bounded(vertex)),
        }
    }

    /// Each variable's bounds at a node. `None` if propagation refutes it.
    fn columns_at(&mut self, node: &Open) -> Option<Vec<Variable>> {
        let mut columns = self.program.variables.clone();
        if self.style == Style::Textbook {
            for &(id, value) in &node.path {
                columns[id] = columns[id].fixed_at(value.into());
            }
            return Some(columns);
        }
        self.bounds.undo(self.root_mark);
        for &(id, value) in node.path.iter().chain(&node.fixings) {
            match self.bounds.fixed()[id] {
                None => self.bounds.fix(id, value).ok()?,
                Some(held) if held != value => return None,
                Some(_) => {}
            }
        }
        for (column, fixed) in columns.iter_mut().zip(self.bounds.fixed()) {
            *column = fixed.map_or(*column, |value| column.fixed_at(value.into()));
        }
        Some(columns)
    }

    fn solve_lp(&mut self, columns: &[Variable], deadline: Deadline) -> Result<Option<Vertex>, Stopped> {
        let point = self.lp.solve(columns, deadline)?;
        self.work.lp_solves += 1;
        self.work.simplex_iterations = self.lp.simplex_iterations();
        self.work.stage = self.work.stage.max(Stage::Root);
        Ok(point.map(|point| Vertex { value: self.program.cost_at(&point), point, prices: self.lp.prices() }))
    }

    fn choose(&self, vertex: &Vertex) -> Option<VariableId> {
        let promise = |id: VariableId| {
            let share = vertex.point[id];
            match self.style {
                Style::Textbook => (share.min(1.0 - share) * 1e6).round(),
                Style::Fast => {
                    self.pseudocosts.gain((id, false), share) * self.pseudocosts.gain((id, true), 1.0 - share)
                }
            }
        };
        let fractional = (0..vertex.point.len()).rev().filter(|&id| is_fractional(vertex.point[id]));
        fractional.max_by(|&a, &b| promise(a).total_cmp(&promise(b)))
    }
}
