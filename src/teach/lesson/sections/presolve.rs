//! Presolve in three steps, with the model's size after each.

use std::time::Duration;

use minijinja::context;
use serde::Serialize;
use serde_json::{Value, json};

use super::{Exercise, LeftOut, Part, Prepared, Section};
use crate::engines::ilp::model::CubeModel;
use crate::milp::Limit;
use crate::milp::branch::Bounds;
use crate::puzzle::Grid;
use crate::teach::lesson::cutoff::Cutoff;
use crate::teach::lesson::picture::{Picture, Tone};
use crate::teach::lesson::subject::Subject;
use crate::teach::lesson::text::paragraph;
use crate::text::words::{counted, thousands};
use crate::work::deadline::Deadline;

const PROBING_TIME: Duration = Duration::from_secs(1);
const INTRODUCTION: &str = "Before it solves any LP, a solver fixes what variables it can, and takes them out of the model. First it substitutes what is given. Then it propagates: a variable is fixed if its other value would break some constraint. Then it probes: it tries a variable at 1, propagates, and fixes it at 0 if a constraint fails. No step loses a solution.";

struct Presolve {
    /// The whole model first. They end early if one decides the puzzle.
    steps: Vec<Step>,
    /// The first variable that failed at 1, and the constraint that failed.
    first_probe: Option<[String; 2]>,
    ending: Ending,
}

#[derive(Serialize)]
struct Step {
    name: &'static str,
    variables: usize,
    constraints: usize,
    #[serde(skip)]
    grid: Grid,
}

enum Ending {
    Solved,
    /// In this step, this constraint can't be met.
    Conflict {
        step: &'static str,
        row: String,
    },
    Stalled,
    Undecided(Cutoff),
}

pub(super) fn prepare(subject: &Subject, deadline: Deadline) -> Prepared {
    let puzzle = subject.puzzle;
    if !puzzle.rules.filter.keeps_every_cell() {
        return Err(LeftOut::Nothing("a cell's constraint is dropped"));
    }
    if puzzle.clues.filled().next().is_none() && subject.marked.is_none() {
        return Err(LeftOut::Nothing("the puzzle has no clue and no marking"));
    }
    let step = |name, model| Step::of(name, model, puzzle.clues.clone());
    let steps = match subject.is_lazy {
        true => vec![step("with the cuts", &subject.reduced)],
        false => vec![step("the whole model", subject.whole()), step("substitution", &subject.reduced)],
    };
    let mut presolve = Presolve { steps, first_probe: None, ending: Ending::Stalled };
    presolve.ending = presolve.run(&subject.reduced, deadline);
    let last = &presolve.steps[presolve.steps.len() - 1].grid;
    if matches!(presolve.ending, Ending::Solved) && subject.has_islands(&subject.reduced.values_for(last)) {
        return Err(LeftOut::Nothing("the search stopped before it had the cuts that the model needs"));
    }
    Ok(Box::new(presolve))
}

impl Step {
    fn of(name: &'static str, model: &CubeModel, grid: Grid) -> Self {
        Self { name, variables: model.variables().len(), constraints: model.rows().len(), grid }
    }

    fn after(name: &'static str, model: &CubeModel, bounds: &Bounds) -> Self {
        let mut rest = model.clone();
        for (id, value) in bounds.fixed().iter().enumerate() {
            if let Some(value) = value {
                rest.fix(id, i32::from(*value));
            }
        }
        let ones: Vec<i32> = bounds.fixed().iter().map(|&value| i32::from(value == Some(true))).collect();
        Self::of(name, &rest.without_clues(), model.grid(&ones))
    }

    fn filled(&self) -> usize {
        self.grid.filled().count()
    }
}

impl Presolve {
    fn run(&mut self, model: &CubeModel, deadline: Deadline) -> Ending {
        let name_of = |row: usize| model.row_labels()[row].to_string();
        let (mut bounds, outcome) = Bounds::new(model.program());
        if let Err(row) = outcome {
            return Ending::Conflict { step: "Propagation", row: name_of(row) };
        }
        self.steps.push(Step::after("propagation", model, &bounds));
        if bounds.is_complete() {
            return Ending::Solved;
        }

        let limit = Cutoff::of(PROBING_TIME, deadline);
        let deadline = deadline.capped(PROBING_TIME);
        let count = model.variables().len();
        let mut since_last_failure = 0;
        let mut id = 0;
        while since_last_failure < count && !deadline.has_passed() {
            since_last_failure += 1;
            if bounds.fixed()[id].is_none() {
                let mark = bounds.fixed_count();
                let outcome = bounds.fix(id, true);
                bounds.undo(mark);
                if let Err(row) = outcome {
                    since_last_failure = 0;
                    self.first_probe.get_or_insert_with(|| [model.variables()[id].to_string(), name_of(row)]);
                    if let Err(row) = bounds.fix(id, false) {
                        return Ending::Conflict { step: "Probing", row: name_of(row) };
                    }
                }
            }
            id = (id + 1) % count;
        }
        self.steps.push(Step::after("probing", model, &bounds));
        if bounds.is_complete() {
            Ending::Solved
        } else if since_last_failure < count {
            Ending::Undecided(limit)
        } else {
            Ending::Stalled
        }
    }

    fn finding(&self) -> String {
        let last = self.steps.last().expect("the whole model is a step");
        let probe = self.first_probe.as_ref().map(|[variable, row]| {
            format!("The first probe to fail is {variable} = 1, after which {row} can't be met. So {variable} is 0. ")
        });
        let end = match &self.ending {
            Ending::Solved => format!("After {} no variable is left: presolve alone solves this puzzle.", last.name),
            Ending::Conflict { step, row } => {
                format!("{step} finds that {row} can't be met: presolve alone proves that there is no solution.")
            }
            Ending::Stalled => format!(
                "Presolve stalls with {} left, so the LP and the search have to take over.",
                counted(last.variables as u64, "variable")
            ),
            Ending::Undecided(limit) => format!("How far probing gets is undecided: it stopped at {limit}."),
        };
        probe.unwrap_or_default() + &end
    }

    fn table(&self) -> Vec<[String; 4]> {
        let header = ["step", "variables", "constraints", "cells filled"].map(String::from);
        let row = |step: &Step| {
            let [variables, constraints, filled] =
                [step.variables, step.constraints, step.filled()].map(|count| thousands(count as u64));
            [step.name.into(), variables, constraints, filled]
        };
        [header].into_iter().chain(self.steps.iter().map(row)).collect()
    }

    /// One for each step that fills a cell, with its caption.
    fn pictures<'a>(&self, subject: &Subject<'a>) -> Vec<(Picture<'a>, String)> {
        let picture = |pair: &[Step]| {
            let new: Vec<_> = pair[1].grid.filled().filter(|&(cell, digit)| pair[0].grid[cell] != digit).collect();
            let mut picture = Picture::new(subject.puzzle, &pair[1].grid);
            picture.tint(new.iter().map(|&(cell, _)| cell), Tone::Blue);
            let caption = format!("Marked is what {} fills: {}.", pair[1].name, counted(new.len() as u64, "cell"));
            (!new.is_empty()).then_some((picture, caption))
        };
        self.steps.windows(2).filter_map(picture).collect()
    }
}

impl Section for Presolve {
    fn figures(&self, subject: &Subject) -> Value {
        if subject.is_handout { json!({}) } else { json!({"presolve": self.steps}) }
    }

    fn text(&self, subject: &Subject) -> String {
        let mut text = paragraph(INTRODUCTION);
        if subject.is_handout {
            return text;
        }
        for [step, variables, constraints, filled] in self.table() {
            text += &format!("    {step:16} {variables:>10} {constraints:>12} {filled:>13}\n");
        }
        text += &paragraph(&self.finding());
        text.extend(self.pictures(subject).iter().map(|(picture, caption)| picture.text(caption)));
        text
    }

    fn part(&self, subject: &Subject) -> Part {
        let pictures: Vec<_> = self.pictures(subject).iter().map(|(picture, caption)| picture.html(caption)).collect();
        let answers = context! { table => minijinja::value::Serde(self.table()), finding => self.finding(), pictures };
        let values = context! { introduction => INTRODUCTION, answers => (!subject.is_handout).then_some(answers) };
        Part::new(include_str!("presolve.html"), values)
    }

    fn is_finished(&self) -> bool {
        !matches!(self.ending, Ending::Undecided(Cutoff::Deadline))
    }

    fn exercises(&self, subject: &Subject) -> Vec<Exercise> {
        let model = &subject.reduced;
        let singles: Vec<_> = (model.rows())
            .filter(|(_, row)| row.as_unit().is_some_and(|ids| ids.len() == 1) && row.limit == Limit::Exactly(1))
            .collect();
        let answer = singles.first().map_or("No, there is none.".into(), |(label, row)| {
            let first = format!("{label}: {} = 1", model.sum_in_words(row.terms()));
            format!("Yes, {} in all. The first is {first}.", counted(singles.len() as u64, "constraint"))
        });
        vec![Exercise::new(
            "After the substitution, is there a constraint of the form x = 1? A puzzler calls that a single.",
            answer,
        )]
    }
}
