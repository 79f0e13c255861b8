//! The two search trees, node by node, in words and in the cube's numbering.

use serde::Serialize;

use crate::engines::cover::Trace;
use crate::engines::ilp::model::CubeModel;
use crate::milp::branch::{Ending, Node};
use crate::milp::is_fractional;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::Placement;
use crate::teach::lesson::subject::shares;
use crate::teach::lesson::text::fraction;
use crate::teach::spelling::spell;
use crate::text::words::counted;

/// Keeps a page small, whatever the search does.
pub(super) fn most_nodes(cells: usize) -> usize {
    (32_400 / cells).clamp(24, 400)
}

#[derive(Serialize)]
pub(super) struct Tree {
    /// The first nodes, in the order visited.
    nodes: Vec<TreeNode>,
    pub total: usize,
}

#[derive(Clone, Serialize)]
struct TreeNode {
    /// Of the search's node, from 1. One node may take several steps of the picture.
    number: usize,
    depth: usize,
    /// The choice that leads here.
    label: String,
    /// The variable of that choice.
    chosen: Option<usize>,
    kind: Kind,
    story: String,
    ones: Vec<usize>,
    shares: Vec<(usize, f64)>,
    /// The cells of the constraint that fails here.
    failing: Vec<usize>,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Branch,
    Conflict,
    Infeasible,
    Solution,
}

fn start_of(puzzle: &Puzzle) -> String {
    if puzzle.clues.filled().next().is_some() { "Start from the clues." } else { "Start from the empty grid." }.into()
}

fn choice(puzzle: &Puzzle, (cell, digit): Placement, holds: bool) -> String {
    format!("{cell} {} {}", if holds { '=' } else { '≠' }, spell(puzzle, (cell, digit)))
}

/// The cells whose variables are in the constraint of this name.
fn cells_in(whole: &CubeModel, name: &str) -> Vec<usize> {
    let terms = whole.rows().find(|(label, _)| label.to_string() == name).into_iter().flat_map(|(_, row)| row.terms());
    let mut cells: Vec<usize> =
        terms.filter_map(|(id, _)| Some(whole.board().index(whole.variables()[id].placement()?.0))).collect();
    cells.dedup();
    cells
}

/// `model` is the one that was searched, and `whole` has its constraints with all their variables.
struct Teller<'a> {
    puzzle: &'a Puzzle,
    model: &'a CubeModel,
    whole: &'a CubeModel,
}

impl Teller<'_> {
    /// A node of the search, as one node of the picture for each solution that its LP gave, and one for its ending.
    fn steps(&self, node: &Node, number: usize, depth: usize) -> Vec<TreeNode> {
        let variables = self.model.variables();
        let place = |id: usize| Some(self.puzzle.board().cube_index(variables[id].placement()?));
        let (label, start) = node.decision.map_or(("root".into(), start_of(self.puzzle)), |(id, value)| {
            let bound = format!("{} = {}", variables[id], u8::from(value));
            (
                variables[id].placement().map_or(bound.clone(), |placement| choice(self.puzzle, placement, value)),
                format!("Set {bound}."),
            )
        });
        let forced = node.ones.len().saturating_sub(usize::from(matches!(node.decision, Some((_, true)))));
        let mut step = TreeNode {
            number,
            depth,
            label,
            chosen: node.decision.and_then(|(id, _)| place(id)),
            kind: Kind::Solution,
            story: format!("{start} Propagation sets {} to 1", counted(forced as u64, "more variable")),
            ones: node.ones.iter().filter_map(|&id| place(id)).collect(),
            shares: Vec::new(),
            failing: Vec::new(),
        };
        if !matches!(node.ending, Ending::Conflict(_) | Ending::Complete) {
            step.story += " and stalls. The LP";
        }
        let mut steps = Vec::new();
        for solution in node.solutions.iter().filter(|_| node.ending != Ending::Complete) {
            let point: Vec<f64> = solution.iter().map(|&value| value.into()).collect();
            let story = format!("{}'s point is integral: a solution.", step.story);
            steps.push(TreeNode { story, shares: shares(self.model, &point), ..step.clone() });
            let story = "Add a cut that forbids that solution, and solve again. The LP".into();
            step = TreeNode {
                depth: step.depth + 1,
                label: "again, after a cut".into(),
                chosen: None,
                story,
                ones: Vec::new(),
                ..step
            };
        }
        steps.extend(self.ending(node, step));
        steps
    }

    fn ending(&self, node: &Node, mut step: TreeNode) -> Option<TreeNode> {
        let (kind, end) = match node.ending {
            Ending::Conflict(row) => {
                let name = self.model.row_labels()[row].to_string();
                step.failing = cells_in(self.whole, &name);
                (Kind::Conflict, format!(", and then {name} can't be met. No LP is needed."))
            }
            Ending::Complete if node.solutions.is_empty() => {
                (Kind::Conflict, ", which gives a solution that was found before. Its cut forbids it.".into())
            }
            Ending::Complete => (Kind::Solution, ", which fills the grid: a solution.".into()),
            Ending::Enough => return None,
            Ending::LpInfeasible => (Kind::Infeasible, " is infeasible, so the node is pruned.".into()),
            Ending::Branch(id) => {
                let point = node.point.as_deref().unwrap_or_default();
                let fractional =
                    counted(point.iter().filter(|&&value| is_fractional(value)).count() as u64, "fractional variable");
                step.shares = shares(self.model, point);
                (
                    Kind::Branch,
                    format!(
                        "'s point has {fractional}. Branch on {}, which is {}.",
                        self.model.variables()[id],
                        fraction(point[id])
                    ),
                )
            }
        };
        Some(TreeNode { kind, story: step.story + &end, ..step })
    }
}

impl Tree {
    pub fn of_branch_and_bound(
        puzzle: &Puzzle,
        [model, whole]: [&CubeModel; 2],
        searched: &[Node],
        total: u64,
    ) -> Self {
        // For each depth of the search, the depth in the picture of the next node there.
        let teller = Teller { puzzle, model, whole };
        let mut depths = vec![0];
        let mut nodes = Vec::new();
        for (node, number) in searched.iter().zip(1..) {
            depths.truncate(node.depth + 1);
            nodes.extend(teller.steps(node, number, depths[node.depth]));
            depths.extend(nodes.last().map(|last| last.depth + 1));
        }
        Self { total: total as usize, nodes }
    }

    pub fn of_algorithm_x(puzzle: &Puzzle, whole: &CubeModel, trace: &Trace) -> Self {
        let nodes = trace.nodes.iter().zip(1..).map(|(node, number)| {
            let tried = node.placements.first().copied().filter(|_| node.depth > 0);
            let label = tried.map_or("root".into(), |placement| choice(puzzle, placement, true));
            let start = if tried.is_some() { format!("Try {label}.") } else { start_of(puzzle) };
            let forced = counted((node.placements.len() - usize::from(tried.is_some())) as u64, "forced option");
            let (kind, end) = match &node.stop {
                None => (Kind::Solution, "every item is covered: a solution".into()),
                Some((item, 0)) => (Kind::Conflict, format!("the item {item} has no option left. Back up")),
                Some((item, options)) => {
                    (Kind::Branch, format!("the shortest item is {item}, with {options} options. Try each"))
                }
            };
            let place = |&placement: &Placement| puzzle.board().cube_index(placement);
            let chosen = tried.as_ref().map(place);
            let ones = node.placements.iter().map(place).collect();
            TreeNode {
                number,
                depth: node.depth,
                label,
                chosen,
                kind,
                story: format!("{start} After {forced}, {end}."),
                ones,
                shares: Vec::new(),
                failing: node
                    .stop
                    .iter()
                    .filter(|&&(_, options)| options == 0)
                    .flat_map(|(item, _)| cells_in(whole, item))
                    .collect(),
            }
        });
        Self { nodes: nodes.collect(), total: trace.node_count }
    }
}
