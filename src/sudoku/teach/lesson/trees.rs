//! The two search trees, node by node, in words and in the cube's numbering.

use serde::Serialize;

use crate::milp::branch::{Ending, Node};
use crate::milp::{INTEGRALITY_TOLERANCE, is_fractional};
use crate::sudoku::engines::cover::Trace;
use crate::sudoku::engines::ilp::cube::number;
use crate::sudoku::engines::ilp::model::CubeModel;
use crate::sudoku::puzzle::Puzzle;
use crate::sudoku::puzzle::grid::Placement;
use crate::words::counted;

/// Keeps a page small, whatever the search does.
pub(super) fn most_nodes(size: usize) -> usize {
    (32_400 / (size * size)).clamp(24, 400)
}

#[derive(Serialize)]
pub(super) struct Tree {
    /// The first nodes, in the order visited.
    nodes: Vec<TreeNode>,
    total: usize,
}

#[derive(Serialize)]
struct TreeNode {
    depth: usize,
    /// The choice that leads here.
    label: String,
    /// The variable of that choice.
    chosen: Option<usize>,
    kind: Kind,
    story: String,
    ones: Vec<usize>,
    shares: Vec<(usize, f64)>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Branch,
    Conflict,
    Infeasible,
    Solution,
}

/// A point's positive values, by their places in the cube.
pub(super) fn shares(model: &CubeModel, point: &[f64]) -> Vec<(usize, f64)> {
    let positive = model.cube().zip(point).filter(|&(_, &value)| value > INTEGRALITY_TOLERANCE);
    positive.map(|(placement, value)| (number(model.size(), placement), (value * 1e3).round() / 1e3)).collect()
}

fn choice(puzzle: &Puzzle, (cell, digit): Placement, holds: bool) -> String {
    format!("{cell} {} {}", if holds { '=' } else { '≠' }, puzzle.symbols.spell(digit))
}

impl TreeNode {
    fn of(puzzle: &Puzzle, model: &CubeModel, node: &Node) -> Self {
        let start = match node.decision {
            Some((id, value)) => format!("Set {} = {}.", model.variables()[id], u8::from(value)),
            None => "Start from the clues.".into(),
        };
        let forced = node.ones.len().saturating_sub(usize::from(matches!(node.decision, Some((_, true)))));
        let propagated = format!("Propagation sets {} to 1", counted(forced as u64, "more variable"));
        let point = node.point.as_deref().unwrap_or_default();
        let cut = if node.found_solution {
            "The LP's point is integral: a solution. With a cut that forbids it, the"
        } else {
            "The"
        };
        let (kind, end) = match node.ending {
            Ending::Conflict(row) => {
                (Kind::Conflict, format!(", and then {} can't be met. No LP is needed.", model.row_labels()[row]))
            }
            Ending::Complete => (Kind::Solution, ", which fills the grid: a solution.".into()),
            Ending::Enough => {
                (Kind::Solution, ". The LP gives a second integral point, so the puzzle is ambiguous.".into())
            }
            Ending::LpInfeasible => {
                (Kind::Infeasible, format!(" and stalls. {cut} LP is infeasible, so the node is pruned."))
            }
            Ending::Branch(id) => {
                let fractional =
                    counted(point.iter().filter(|&&value| is_fractional(value)).count() as u64, "fractional variable");
                (
                    Kind::Branch,
                    format!(
                        " and stalls. {cut} LP's point has {fractional}. Branch on {}, which is {:.2}.",
                        model.variables()[id],
                        point[id]
                    ),
                )
            }
        };
        let place = |id: usize| Some(number(puzzle.size(), model.variables()[id].placement()?));
        Self {
            depth: node.depth,
            label: node.decision.map_or("root".into(), |(id, value)| match model.variables()[id].placement() {
                Some(placement) => choice(puzzle, placement, value),
                None => format!("{} = {}", model.variables()[id], u8::from(value)),
            }),
            chosen: node.decision.and_then(|(id, _)| place(id)),
            kind: if node.found_solution { Kind::Solution } else { kind },
            story: format!("{start} {propagated}{end}"),
            ones: node.ones.iter().filter_map(|&id| place(id)).collect(),
            shares: shares(model, point),
        }
    }
}

impl Tree {
    pub fn of_branch_and_bound(puzzle: &Puzzle, model: &CubeModel, nodes: &[Node], total: u64) -> Self {
        Self { nodes: nodes.iter().map(|node| TreeNode::of(puzzle, model, node)).collect(), total: total as usize }
    }

    pub fn of_algorithm_x(puzzle: &Puzzle, trace: &Trace) -> Self {
        let nodes = trace.nodes.iter().map(|node| {
            let tried = node.placements.first().copied().filter(|_| node.depth > 0);
            let label = tried.map_or("root".into(), |placement| choice(puzzle, placement, true));
            let start = if tried.is_some() { format!("Try {label}.") } else { "Start from the clues.".into() };
            let forced = counted((node.placements.len() - usize::from(tried.is_some())) as u64, "forced option");
            let (kind, end) = match &node.stop {
                None => (Kind::Solution, "every item is covered: a solution".into()),
                Some((item, 0)) => (Kind::Conflict, format!("the item {item} has no option left. Back up")),
                Some((item, options)) => {
                    (Kind::Branch, format!("the shortest item is {item}, with {options} options. Try each"))
                }
            };
            let place = |&placement: &Placement| number(puzzle.size(), placement);
            let (chosen, ones) = (tried.as_ref().map(place), node.placements.iter().map(place).collect());
            TreeNode {
                depth: node.depth,
                label,
                chosen,
                kind,
                story: format!("{start} After {forced}, {end}."),
                ones,
                shares: Vec::new(),
            }
        });
        Self { nodes: nodes.collect(), total: trace.node_count }
    }
}
