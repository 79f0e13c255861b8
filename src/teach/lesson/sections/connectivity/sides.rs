//! The flow beside the lazy cuts: their sizes, what their LPs rule out, and their times.

use std::time::Duration;

use serde_json::{Value, json};

use super::Run;
use crate::engines::ilp::model::CubeModel;
use crate::engines::ilp::strength::possible_digits;
use crate::milp::polytope;
use crate::puzzle::Grid;
use crate::puzzle::grid::EMPTY;
use crate::teach::lesson::cutoff::Cutoff;
use crate::teach::lesson::sections::optimum::story::Story;
use crate::teach::lesson::subject::Subject;
use crate::text::words::{counted, duration, thousands};
use crate::work::deadline::{Deadline, Stopped};

/// For the LPs of each column.
const LP_TIME: Duration = Duration::from_secs(1);

/// A column of the table.
struct Side<'a> {
    name: &'static str,
    variables: usize,
    constraints: usize,
    lp: Result<Lp, Stopped>,
    lp_limit: Cutoff,
    /// The search that ends with this model.
    run: Option<&'a Run>,
}

struct Lp {
    /// The variables of empty cells that are 0 at every point.
    ruled_out: usize,
    /// Whether it has a point with the first grid that fell into islands, if one did.
    allows_islands: Option<bool>,
}

impl Lp {
    fn of(subject: &Subject, model: &CubeModel, split: Option<&Grid>, deadline: Deadline) -> Result<Self, Stopped> {
        let puzzle = subject.puzzle;
        let allows = |grid: &Grid| {
            let mut fixed = model.clone();
            for (id, value) in model.values_for(grid).into_iter().enumerate() {
                fixed.fix(id, value);
            }
            let range = polytope::range(fixed.program(), Vec::new(), &subject.settings.backend, deadline)?;
            Ok::<_, Stopped>(range.is_some())
        };
        let possible = possible_digits(model, &subject.settings.backend, deadline)?;
        let open = possible.iter().zip(puzzle.clues.digits()).filter(|&(_, &clue)| clue == EMPTY);
        Ok(Self {
            ruled_out: open.map(|(digits, _)| puzzle.size() - digits.len()).sum(),
            allows_islands: split.map(allows).transpose()?,
        })
    }
}

impl Side<'_> {
    fn column(&self) -> [String; 7] {
        let of_lp = |entry: fn(&Lp) -> String| self.lp.as_ref().map_or("undecided".into(), entry);
        let of_run = |entry: fn(&Run) -> String| match self.run {
            Some(run) if run.outcome.stopped.is_some() => "undecided".into(),
            Some(run) => entry(run),
            None => String::new(),
        };
        [
            self.name.into(),
            thousands(self.variables as u64),
            thousands(self.constraints as u64),
            of_lp(|lp| thousands(lp.ruled_out as u64)),
            of_lp(|lp| if lp.allows_islands == Some(true) { "yes" } else { "no" }.into()),
            of_run(|run| thousands(run.outcome.work.nodes)),
            of_run(|run| duration(run.seconds)),
        ]
    }

    fn figures(&self) -> Value {
        let lp = self.lp.as_ref().ok();
        json!({
            "name": self.name,
            "variables": self.variables,
            "constraints": self.constraints,
            "digits_ruled_out": lp.map(|lp| lp.ruled_out),
            "allows_islands": lp.and_then(|lp| lp.allows_islands),
            "nodes": self.run.map(|run| run.outcome.work.nodes),
            "seconds": self.run.map(|run| run.seconds),
            "decided": self.run.map(|run| run.outcome.stopped.is_none()),
        })
    }
}

/// Returns the figures.
pub(super) fn tell(story: &mut Story, subject: &Subject, flow: &Run, lazy: &Run, deadline: Deadline) -> Vec<Value> {
    let split = lazy.rounds.iter().zip(1..).find(|(round, _)| !round.cuts.is_empty());
    let side = |name, model: &CubeModel, run| Side {
        name,
        variables: model.variables().len(),
        constraints: model.rows().len(),
        lp_limit: Cutoff::of(LP_TIME, deadline),
        lp: Lp::of(subject, model, split.map(|(round, _)| &round.grid), deadline.capped(LP_TIME)),
        run,
    };
    let mut with_cuts = lazy.model.clone();
    for cut in lazy.cuts() {
        cut.add_to(&mut with_cuts);
    }
    let sides = [
        side("flow", &flow.model, Some(flow)),
        side("no cut", &lazy.model, None),
        side("lazy cuts", &with_cuts, Some(lazy)),
    ];

    introduce(story, subject);
    let puzzle = subject.puzzle;
    let open = puzzle.clues.digits().iter().filter(|&&clue| clue == EMPTY).count() * puzzle.size();
    let labels = [
        Some(String::new()),
        Some("variables".into()),
        Some("constraints".into()),
        Some(format!("x that the LP holds at 0, of {}", thousands(open as u64))),
        split.map(|(_, number)| format!("the LP allows the grid of round {number}")),
        Some("nodes of the MIP solver".into()),
        Some("time, with all its solves".into()),
    ];
    let columns = sides.each_ref().map(Side::column);
    let row = |(at, label): (usize, Option<String>)| {
        Some([label?].into_iter().chain(columns.iter().map(|column| column[at].clone())).collect())
    };
    story.table(labels.into_iter().enumerate().filter_map(row).collect());
    conclude(story, &sides);
    if let Some(stopped) = &flow.outcome.stopped {
        story.give_up("The search with the flow", stopped, flow.limit);
    }
    sides.iter().map(Side::figures).collect()
}

fn introduce(story: &mut Story, subject: &Subject) {
    story.heading("A flow in place of the cuts");
    story.say(format!(
        "A compact model states the rule at once. One cell of the area is its root, and sends a unit of flow to each \
         of the others, from neighbour to neighbour. With n = {} cells:",
        subject.puzzle.board().drawn_cells().count()
    ));
    story.equations(vec![
        "inflow(c) − outflow(c) ≥ in(c) − n·root(c)".into(),
        "outflow(c) ≤ n·in(c)".into(),
        "Σ over c of root(c) ≤ 1".into(),
    ]);
    let has_outside = subject.puzzle.rules.areas().any(|area| area.outside().is_some());
    story.say(format!(
        "{}Here n is a big M: in the LP, a cell that is in the area by only 1/n lets a whole unit through. The table \
         has the reduced models: with the flow, with neither, and with the cuts of the rounds above.",
        if has_outside { "Where the outside belongs to the area, each cell at the edge is a root. " } else { "" }
    ));
}

fn conclude(story: &mut Story, [flow, neither, lazy]: &[Side; 3]) {
    let mut findings = vec![format!(
        "The flow adds {} and {}, and the lazy method {}.",
        counted(flow.variables.saturating_sub(neither.variables) as u64, "variable"),
        counted(flow.constraints.saturating_sub(neither.constraints) as u64, "row"),
        counted((lazy.constraints - neither.constraints) as u64, "row"),
    )];
    if let (Ok(by_flow), Ok(by_cuts)) = (&flow.lp, &lazy.lp) {
        let stronger = if by_flow.ruled_out > by_cuts.ruled_out { "the flow" } else { "the cuts" };
        findings.push(match by_flow.ruled_out.abs_diff(by_cuts.ruled_out) as u64 {
            0 => "Their LPs hold equally many variables at 0.".into(),
            gap => format!("The LP with {stronger} holds {} at 0.", counted(gap, "more variable")),
        });
    }
    story.find(findings.join(" "));
    for side in [flow, neither, lazy] {
        if let Err(stopped) = &side.lp {
            story.give_up(&format!("The LP in the column “{}”", side.name), stopped, side.lp_limit);
        }
    }
}
