//! A weak formulation beside a strong one: their sizes, what their LPs allow, and the search that each needs.

use std::time::Duration;

use minijinja::context;
use serde_json::{Value, json};

use super::{LeftOut, Part, Prepared, Section};
use crate::draw::terminal::pencil_marks;
use crate::engines::ilp::formulation::Purpose;
use crate::engines::ilp::model::CubeModel;
use crate::engines::ilp::strength::{possible_digits, ruled_out};
use crate::engines::ilp::{Formulation, Sums};
use crate::milp;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, EMPTY};
use crate::puzzle::primitive::{Digits, Primitive};
use crate::puzzle::rule::Rule;
use crate::teach::lesson::Settings;
use crate::teach::lesson::cutoff::Cutoff;
use crate::teach::lesson::subject::Subject;
use crate::teach::lesson::text::paragraph;
use crate::teach::spelling::spell;
use crate::text::words::{counted, thousands};
use crate::work::deadline::{Deadline, Stopped};

/// The weak side may take hours, and a second of it shows that well enough. In the workbench a student is waiting.
const SEARCH_TIME: Duration = Duration::from_millis(if cfg!(target_family = "wasm") { 400 } else { 1000 });
const WIDEST_DRAWN: usize = 16;

struct Contrast {
    /// For a field of JSON.
    key: &'static str,
    introduction: &'static str,
    /// The weak one first.
    sides: [Side; 2],
}

struct Side {
    name: &'static str,
    variables: usize,
    constraints: usize,
    /// For each cell, the digits that the LP relaxation allows.
    possible: Result<Vec<Digits>, Stopped>,
    /// Of the backend's MIP solver, with the proof of uniqueness.
    nodes: u64,
    /// Why that solver did not finish.
    stopped: Option<String>,
}

fn has_sum(rule: &Rule) -> bool {
    match rule {
        Rule::Marked(_, Primitive::Linear(linear)) => !linear.is_count,
        Rule::Marked(_, Primitive::OneOf(_, cases)) => cases.iter().any(|case| case.sum.is_some()),
        Rule::Marked(..) | Rule::Region(_) => false,
    }
}

pub(super) fn of_formulations(subject: &Subject, deadline: Deadline) -> Prepared {
    let settings = &subject.settings;
    if !settings.has_big_m && !settings.chosen.contains(&"formulations") {
        return Err(LeftOut::Nothing("it was not asked for"));
    }
    if Formulation::BigM.check(subject.puzzle).is_err() || subject.puzzle.rules.regions().next().is_none() {
        return Err(LeftOut::Nothing("the big-M model doesn't suit these rules"));
    }
    let sides = [("big-M", Formulation::BigM, settings.sums), ("the cube", Formulation::Textbook, settings.sums)];
    Ok(Box::new(Contrast {
        key: "formulations",
        introduction: "Why not one integer v for each cell? Because “these two cells differ” is no linear constraint. The big-M model needs a binary y for each such pair, and two rows: v(a) ≥ v(b) + 1 − M·y and v(a) ≤ v(b) − 1 + M·(1 − y), where M is the number of digits. Once y may be a fraction, those rows say next to nothing.",
        sides: Side::both(subject, sides, deadline)?,
    }))
}

pub(super) fn of_sums(subject: &Subject, deadline: Deadline) -> Prepared {
    let puzzle = subject.puzzle;
    if !puzzle.rules.list.iter().any(has_sum) {
        return Err(LeftOut::Nothing("the puzzle has no sum"));
    }
    let sides = [("plain", Formulation::Reduced, Sums::Plain), ("sets", Formulation::Reduced, Sums::Sets)];
    Ok(Box::new(Contrast {
        key: "sums",
        introduction: "A sum can be one plain row, Σ d·x, or a choice among the sets of digits that have it. Both have the same solutions in whole numbers, but they may differ in fractions: in a plain row, half of a low digit and half of a high one pass for their mean. The sizes below are those of the reduced models.",
        sides: Side::both(subject, sides, deadline)?,
    }))
}

impl Side {
    fn both(
        subject: &Subject,
        [weak, strong]: [(&'static str, Formulation, Sums); 2],
        deadline: Deadline,
    ) -> Result<[Self; 2], LeftOut> {
        if subject.is_handout {
            return Err(LeftOut::IN_HANDOUT);
        }
        let building = deadline.with_a_moment();
        let side = |(name, formulation, sums): (_, Formulation, _), deadline| {
            let model = formulation.model_for(Purpose::Lp, subject.puzzle, sums, building)?;
            Ok::<_, Stopped>(Self::of(name, &model, &subject.settings, deadline))
        };
        Ok([side(weak, deadline.halfway())?, side(strong, deadline)?])
    }

    fn of(name: &'static str, model: &CubeModel, settings: &Settings, deadline: Deadline) -> Self {
        let possible = possible_digits(model, &settings.backend, deadline.halfway());
        let limit = Cutoff::of(SEARCH_TIME, deadline);
        let outcome = milp::solve_twice(
            model.program(),
            &mut milp::lazy::no_rows,
            &settings.backend,
            deadline.capped(SEARCH_TIME),
        );
        let variables = model.variables().len();
        let constraints = model.rows().len();
        Self {
            name,
            variables,
            constraints,
            possible,
            nodes: outcome.work.nodes,
            stopped: outcome.stopped.map(|reason| match reason {
                Stopped::Failure(cause) => format!("failed: {cause}"),
                Stopped::TooLarge => reason.to_string(),
                Stopped::TimeLimit | Stopped::Grace => format!("stopped at {limit}"),
            }),
        }
    }

    /// Of the digits in empty cells, how many the LP doesn't allow.
    fn ruled_out(&self, puzzle: &Puzzle) -> Option<usize> {
        Some(ruled_out(self.possible.as_ref().ok()?, &puzzle.clues))
    }
}

impl Contrast {
    /// What the table shows, and no more.
    fn finding(&self, puzzle: &Puzzle) -> String {
        let [weak, strong] = &self.sides;
        let on_lps = weak.ruled_out(puzzle).zip(strong.ruled_out(puzzle)).map(|(by_weak, by_strong)| {
            let [less, more] = if by_weak < by_strong { [weak, strong] } else { [strong, weak] };
            match by_weak.abs_diff(by_strong) as u64 {
                0 => "Here the two LPs rule out equally many digits.".into(),
                gap => format!(
                    "Here the LP of {} rules out {} than that of {}.",
                    more.name,
                    counted(gap, "more digit"),
                    less.name
                ),
            }
        });
        let on_search = |side: &Side| match (&side.stopped, side.nodes) {
            (Some(why), _) => format!("With {}, the MIP solver {why}.", side.name),
            (None, 0) => format!("With {}, the MIP solver's presolve is enough.", side.name),
            (None, nodes) => format!("With {}, the MIP solver takes {}.", side.name, counted(nodes, "node")),
        };
        on_lps.into_iter().chain(self.sides.iter().map(on_search)).collect::<Vec<String>>().join(" ")
    }

    /// A column for each side, under a header.
    fn table(&self, puzzle: &Puzzle) -> Vec<Vec<String>> {
        let open = puzzle.clues.digits().iter().filter(|&&clue| clue == EMPTY).count() * puzzle.size();
        let row = |label: &str, cell: &dyn Fn(&Side) -> String| {
            [label.into()].into_iter().chain(self.sides.iter().map(cell)).collect()
        };
        let search = |side: &Side| if side.stopped.is_some() { "undecided".into() } else { thousands(side.nodes) };
        vec![
            row("", &|side| side.name.into()),
            row("variables", &|side| thousands(side.variables as u64)),
            row("constraints", &|side| thousands(side.constraints as u64)),
            row(&format!("digits that the LP rules out, of {}", thousands(open as u64)), &|side| {
                side.ruled_out(puzzle).map_or("undecided".into(), |count| thousands(count as u64))
            }),
            row("nodes of the MIP solver", &search),
        ]
    }
}

impl Section for Contrast {
    fn figures(&self, subject: &Subject) -> Value {
        let side = |side: &Side| {
            json!({
                "name": side.name,
                "variables": side.variables,
                "constraints": side.constraints,
                "digits_ruled_out": side.ruled_out(subject.puzzle),
                "nodes": side.nodes,
                "decided": side.stopped.is_none(),
            })
        };
        json!({self.key: self.sides.iter().map(side).collect::<Vec<_>>()})
    }

    fn text(&self, subject: &Subject) -> String {
        let puzzle = subject.puzzle;
        let is_drawn = puzzle.board().columns().max(puzzle.size()) <= WIDEST_DRAWN;
        let row = |row: Vec<String>| format!("    {:40} {:12} {}\n", row[0], row[1], row[2]);
        let picture = |side: &Side| {
            let marks = pencil_marks(puzzle, side.possible.as_ref().ok().filter(|_| is_drawn)?);
            Some(format!("  The digits that the LP allows ({}):\n{}", side.name, textwrap::indent(&marks, "    ")))
        };
        let lines = self
            .table(puzzle)
            .into_iter()
            .map(row)
            .chain([paragraph(&self.finding(puzzle))])
            .chain(self.sides.iter().filter_map(picture));
        paragraph(self.introduction) + &lines.collect::<String>()
    }

    fn part(&self, subject: &Subject) -> Part {
        let puzzle = subject.puzzle;
        let board = puzzle.board();
        let grid = |side: &Side| {
            let possible = side.possible.as_ref().ok()?;
            let spelled = |cell: Cell| {
                let symbols = possible[board.index(cell)].iter().map(|digit| spell(puzzle, (cell, digit)));
                symbols.collect::<Vec<_>>().join(" ")
            };
            let places: Vec<_> = board.places().map(|place| board.has(place).then(|| spelled(place))).collect();
            Some(
                context! { name => side.name, rows => places.chunks(board.columns()).map(Vec::from).collect::<Vec<_>>() },
            )
        };
        let values = context! {
            introduction => self.introduction,
            finding => self.finding(puzzle),
            table => self.table(puzzle),
            grids => self.sides.iter().filter_map(grid).collect::<Vec<_>>(),
        };
        Part::new(include_str!("contrast.html"), values)
    }

    fn is_finished(&self) -> bool {
        self.sides.iter().all(|side| side.possible.is_ok())
    }
}
