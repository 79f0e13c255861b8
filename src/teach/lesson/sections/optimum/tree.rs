//! Branch and bound with an objective: each node's bound and fate, depth first and best first.

use std::time::Duration;

use minijinja::{Value, context};
use serde_json::json;

use super::goal::{Goal, rounded_up};
use super::story::Story;
use super::{NO_OBJECTIVE, NO_POINT, decimal};
use crate::milp::backend::{MipSolver, in_time};
use crate::milp::best::Best;
use crate::milp::branch::minimise::{Fate, Minimiser, Order, Report, Style};
use crate::milp::{Program, VariableId};
use crate::teach::lesson::cutoff::Cutoff;
use crate::teach::lesson::sections::{LeftOut, Prepared};
use crate::teach::lesson::subject::Subject;
use crate::work::deadline::{Deadline, Stopped};

const MOST_NODES: usize = 200;
/// For each of the two orders.
const WALK_TIME: Duration = Duration::from_secs(1);
const NODES_IN_TEXT: usize = 15;
const NODES_DRAWN: usize = 45;

struct Node {
    parent: Option<usize>,
    branch: Option<(VariableId, bool)>,
    /// Its cost, before this node.
    incumbent: Option<i64>,
    end: End,
}

/// A [`Fate`] without its vertex. Each first number is an LP's cost.
#[derive(Clone, Copy)]
enum End {
    Overtaken(f64),
    Infeasible,
    Bounded(f64),
    Integral(f64),
    /// With the variable's value.
    Branched(f64, VariableId, f64),
}

/// One search.
#[derive(Default)]
struct Walk {
    nodes: Vec<Node>,
    lp_solves: u64,
    best: Option<i64>,
    stopped: Option<Stopped>,
}

impl Node {
    fn of(report: &Report) -> Self {
        let end = match report.fate {
            Fate::Overtaken(cost) => End::Overtaken(*cost),
            Fate::Infeasible => End::Infeasible,
            Fate::Bounded(vertex) => End::Bounded(vertex.value),
            Fate::Integral(vertex) => End::Integral(vertex.value),
            Fate::Branched(vertex, id) => End::Branched(vertex.value, *id, vertex.point[*id]),
        };
        let parent = report.parent.map(|parent| parent as usize);
        Self { parent, branch: report.path.last().copied(), incumbent: report.incumbent, end }
    }

    /// Of its own LP, if that was solved and has a point.
    fn lp_cost(&self) -> Option<f64> {
        match self.end {
            End::Bounded(cost) | End::Integral(cost) | End::Branched(cost, ..) => Some(cost),
            End::Overtaken(_) | End::Infeasible => None,
        }
    }

    fn fate(&self, goal: &Goal) -> String {
        let incumbent = self.incumbent.map_or("any solution".into(), |cost| goal.shown(cost));
        match self.end {
            End::Overtaken(cost) => format!("pruned: its parent's {} can't beat {incumbent}", goal.shown_lp(cost)),
            End::Infeasible => "pruned: its LP has no point".into(),
            End::Bounded(_) if self.incumbent.is_none() => "pruned: its bound leaves no solution".into(),
            End::Bounded(_) => format!("pruned: can't beat {incumbent}"),
            End::Integral(_) => "integral: the new incumbent".into(),
            End::Branched(_, id, value) => format!("branch, as {} is {}", goal.model.variables()[id], decimal(value)),
        }
    }
}

impl Walk {
    fn run(subject: &Subject, goal: &Goal, order: Order, deadline: Deadline) -> Self {
        let backend = subject.settings.backend.clone();
        let run = move |program: &Program, deadline: Deadline| Self::here(program, &*backend, order, deadline);
        let walk = in_time(goal.program(), deadline, run).and_then(|walk| walk);
        walk.unwrap_or_else(|stopped| Self { stopped: Some(stopped), ..Self::default() })
    }

    fn here(program: &Program, backend: &dyn MipSolver, order: Order, deadline: Deadline) -> Result<Self, Stopped> {
        let mut best = Best::new(program, &|_, _| {});
        let mut search = Minimiser::new(program, backend, order, Style::Textbook)?;
        let mut nodes = Vec::new();
        let ending = search.run(&mut best, deadline, &mut |report| {
            nodes.push(Node::of(&report));
            // A whole tree has an odd number of nodes, so this never stops one at its last node.
            if nodes.len() == MOST_NODES { Err(Stopped::TimeLimit) } else { Ok(()) }
        });
        Ok(Self { nodes, lp_solves: search.work.lp_solves, best: best.cost(), stopped: ending.err() })
    }

    /// The numbers of the nodes that gave an incumbent, from 1.
    fn incumbents(&self) -> impl Iterator<Item = usize> {
        self.nodes.iter().zip(1..).filter(|(node, _)| matches!(node.end, End::Integral(_))).map(|(_, number)| number)
    }

    fn table(&self, goal: &Goal, most: usize) -> Vec<Vec<String>> {
        let line = |(node, number): (&Node, usize)| {
            let branch =
                |(id, value): (VariableId, bool)| format!("{} = {}", goal.model.variables()[id], u8::from(value));
            vec![
                number.to_string(),
                node.parent.map_or("·".into(), |parent| (parent + 1).to_string()),
                node.branch.map_or("the root".into(), branch),
                node.lp_cost().map_or("·".into(), |cost| goal.shown_lp(cost)),
                node.fate(goal),
            ]
        };
        let header = ["node", "from", "branch", "bound", "fate"].map(String::from).to_vec();
        [header].into_iter().chain(self.nodes.iter().zip(1..).take(most).map(line)).collect()
    }

    /// The leaves stand side by side, and each other node above the middle of its own.
    fn drawing(&self, goal: &Goal, name: &str) -> Value {
        let nodes = &self.nodes[..self.nodes.len().min(NODES_DRAWN)];
        let children = |at: usize| (0..nodes.len()).filter(move |&child| nodes[child].parent == Some(at));
        let mut widths = vec![1; nodes.len()];
        for at in (0..nodes.len()).rev() {
            widths[at] = children(at).map(|child| widths[child]).sum::<usize>().max(1);
        }
        let mut lefts = vec![0; nodes.len()];
        let mut depths = vec![0; nodes.len()];
        for at in 0..nodes.len() {
            let mut left = lefts[at];
            let mut in_order: Vec<usize> = children(at).collect();
            in_order.sort_by_key(|&child| nodes[child].branch.map(|(_, value)| !value));
            for child in in_order {
                lefts[child] = left;
                depths[child] = depths[at] + 1;
                left += widths[child];
            }
        }
        let place = |at: usize| vec![(2 * lefts[at] + widths[at]) * 28, depths[at] * 56 + 16];
        let drawn = |(at, node): (usize, &Node)| {
            context! {
                at => place(at),
                parent => node.parent.map(place),
                is_one => node.branch.is_some_and(|(_, value)| value),
                bound => node.lp_cost().map(|cost| goal.shown_lp(cost)),
                colour => match node.end {
                    End::Branched(..) => 0,
                    End::Integral(_) => 2,
                    End::Overtaken(_) | End::Infeasible | End::Bounded(_) => 1,
                },
            }
        };
        let values = context! {
            name,
            nodes => nodes.iter().enumerate().map(drawn).collect::<Vec<_>>(),
            is_whole => nodes.len() == self.nodes.len(),
            width => widths[0] * 56,
            height => depths.iter().max().unwrap_or(&0) * 56 + 50,
        };
        Value::from_safe_string(crate::html::render(include_str!("tree.html"), values))
    }

    fn tell(&self, story: &mut Story, goal: &Goal, name: &str, limit: Cutoff) {
        story.heading(name);
        if !self.nodes.is_empty() {
            story.put_on_page(self.drawing(goal, name));
            story.table(self.table(goal, NODES_IN_TEXT));
        }
        if self.nodes.len() > NODES_IN_TEXT {
            story.say(format!("Those are the first {NODES_IN_TEXT} of {} nodes.", self.nodes.len()));
            let mut all = Story::default();
            all.table(self.table(goal, MOST_NODES));
            story.fold("All nodes", &all);
        }
        match (&self.stopped, self.best) {
            (None, Some(cost)) => {
                story.find(format!("No node is left, so the incumbent, {}, is optimal.", goal.shown(cost)))
            }
            (None, None) => story.find("No node is left, and none was integral. So there is no solution."),
            (Some(_), _) if self.nodes.len() == MOST_NODES => {
                story.find(format!("The optimum is undecided: the lesson's limit of {MOST_NODES} nodes was reached."));
            }
            (Some(stopped), _) => story.give_up("The optimum", stopped, limit),
        }
    }

    fn summary(&self, goal: &Goal, name: &str) -> Vec<String> {
        let at_node = |number: Option<usize>| number.map_or("none".into(), |number| format!("node {number}"));
        vec![
            name.into(),
            self.nodes.len().to_string(),
            self.lp_solves.to_string(),
            at_node(self.incumbents().next()),
            self.best.map_or("none".into(), |cost| goal.shown(cost)),
            if self.stopped.is_none() { "yes" } else { "no" }.into(),
        ]
    }

    fn figures(&self, goal: &Goal) -> serde_json::Value {
        let best = self.best.map(|cost| goal.value(cost));
        json!({"nodes": self.nodes.len(), "best_value": best, "optimum": best.filter(|_| self.stopped.is_none())})
    }
}

pub(in crate::teach::lesson::sections) fn prepare(subject: &Subject, deadline: Deadline) -> Prepared {
    let goal = Goal::of(subject)?.ok_or(NO_OBJECTIVE)?;
    let limit = Cutoff::of(WALK_TIME, deadline.halfway());
    let deep = Walk::run(subject, &goal, Order::DepthFirst, deadline.halfway().capped(WALK_TIME));
    match (deep.nodes.first().map(|root| root.end), &deep.stopped) {
        (Some(End::Branched(..)), _) => {}
        (Some(End::Infeasible), _) => return Err(NO_POINT),
        (None, Some(stopped)) => return Ok(Story::given_up("The root's LP", stopped, limit)),
        _ => return Err(LeftOut::Nothing("the LP at the root needs no branch")),
    }
    let second_limit = Cutoff::of(WALK_TIME, deadline);
    let wide = Walk::run(subject, &goal, Order::BestFirst, deadline.capped(WALK_TIME));

    let mut story = Story::default();
    let step = least_cost_from(&goal, 1);
    story.say(format!(
        "A node is the LP with some variables fixed, and its value bounds every solution below it. The best solution \
         so far is the incumbent. Scores come in steps of {step}, so a node is pruned unless its bound beats the \
         incumbent by that much. Otherwise it branches on the variable that is nearest to ½. Depth first takes the \
         newest node next. Best first takes the one whose parent has the best bound.",
    ));
    let walks = [("Depth first", &deep), ("Best first", &wide)];
    for ((name, walk), limit) in walks.into_iter().zip([limit, second_limit]) {
        walk.tell(&mut story, &goal, name, limit);
    }
    story.heading("The two orders");
    let header = ["order", "nodes", "LPs", "first incumbent", "best", "proven"].map(String::from).to_vec();
    story.table([header].into_iter().chain(walks.map(|(name, walk)| walk.summary(&goal, name))).collect());
    ask(&mut story, &goal, &deep);
    story.record(json!({"depth_first": deep.figures(&goal), "best_first": wide.figures(&goal)}));
    Ok(Box::new(story))
}

/// The search knows that every cost is a multiple of the weights' common divisor.
fn least_cost_from(goal: &Goal, cost: i64) -> i64 {
    Best::new(goal.program(), &|_, _| {}).rounded_up(cost.into(), 1)
}

fn ask(story: &mut Story, goal: &Goal, walk: &Walk) {
    let branched = walk.nodes.iter().zip(1..).take(NODES_IN_TEXT).filter_map(|(node, number)| match node.end {
        End::Branched(cost, ..) => Some((number, cost)),
        _ => None,
    });
    let Some((number, cost)) = branched.last() else { return };
    let bound = goal.shown(least_cost_from(goal, rounded_up(cost)));
    story.ask(
        format!(
            "Depth first branches at node {number}, whose bound is {}. How good an incumbent would have pruned it?",
            goal.shown_lp(cost)
        ),
        format!(
            "One that scores {bound} or {}. No solution below that node can beat {bound}.",
            goal.word("more", "less")
        ),
    );
}
