//! Cutting planes, round by round.

use std::mem::discriminant;
use std::time::Duration;

use serde_json::json;

use super::goal::{Goal, rounded_up};
use super::story::Story;
use super::{
    NO_POINT, SECTION_TIME, cells_of, decimal, fractional_count, list_digits, placements, point_picture, whole, written,
};
use crate::milp::cuts::{Cut, Cutting, Ending, Reason, Side, cut_in_rounds};
use crate::milp::{INTEGRALITY_TOLERANCE, Row, VariableId};
use crate::teach::lesson::cutoff::Cutoff;
use crate::teach::lesson::picture::{Picture, Tone};
use crate::teach::lesson::sections::{LeftOut, Prepared};
use crate::teach::lesson::subject::Subject;
use crate::text::words::counted;
use crate::work::deadline::Deadline;

/// In a whole lesson on a puzzle with no objective, which should come quickly.
const ASIDE_TIME: Duration = Duration::from_millis(250);
const MOST_ROUNDS: usize = 12;
/// More would hide each other.
const MOST_OUTLINES: usize = 7;
const MOST_TERMS: usize = 40;

/// What the bound is a bound on.
#[derive(Clone, Copy, PartialEq)]
enum Aim {
    Objective,
    /// The distance from the solution that the search found.
    Uniqueness,
    /// Nothing: no solution is known, and any would do.
    Feasibility,
}

struct Rounds<'a> {
    subject: &'a Subject<'a>,
    goal: Goal,
    aim: Aim,
    cutting: Cutting,
}

pub(in crate::teach::lesson::sections) fn prepare(subject: &Subject, deadline: Deadline) -> Prepared {
    let has_helpers = subject.reduced.variables().len() > subject.reduced.cube().count();
    let (goal, aim) = match (Goal::of(subject)?, subject.search.first_point()) {
        (Some(goal), _) => (goal, Aim::Objective),
        (None, _) if subject.search.solutions.len() > 1 && subject.settings.chosen.is_empty() => {
            return Err(LeftOut::Nothing("the puzzle has several solutions and no objective"));
        }
        (None, _) if subject.puzzle.rules.genre.is_some() && has_helpers && subject.settings.chosen.is_empty() => {
            return Err(LeftOut::Nothing("its cuts would be on variables that only help to state a rule"));
        }
        (None, _) if subject.is_lazy && matches!(subject.search.verdict_word(), "multiple" | "undecided") => {
            return Err(LeftOut::Nothing("a vertex may be a grid with islands"));
        }
        (None, Some(solution)) => {
            let unused = subject.reduced.cube().zip(0..).filter(|&(_, id)| solution[id] == 0);
            (Goal::maximising(subject, unused.map(|(_, id)| (id, 1))), Aim::Uniqueness)
        }
        (None, None) => (Goal::maximising(subject, []), Aim::Feasibility),
    };
    let is_aside = aim != Aim::Objective && subject.settings.chosen.is_empty();
    let time = if is_aside { ASIDE_TIME } else { SECTION_TIME };
    let limit = Cutoff::of(time, deadline);
    let cutting = cut_in_rounds(goal.program(), MOST_ROUNDS, &subject.settings.backend, deadline.capped(time));
    match (&cutting.ending, cutting.points.len()) {
        (Ending::Stopped(stopped), 0) => Ok(Story::given_up("The LP's vertex", stopped, limit)),
        (_, 0) => Err(NO_POINT),
        (Ending::Integral, 1) => Err(LeftOut::Nothing("the LP's vertex is integral")),
        _ => Ok(Box::new(Rounds { subject, goal, aim, cutting }.story(limit))),
    }
}

fn kind(cut: &Cut) -> &'static str {
    match cut.reason() {
        Reason::Clique { .. } => "clique",
        Reason::OddCycle { .. } => "odd cycle",
        Reason::HalfSum { .. } => "{0, ½} sum",
    }
}

impl Rounds<'_> {
    fn story(&self, limit: Cutoff) -> Story {
        let Cutting { cuts, points, .. } = &self.cutting;
        let mut story = Story::default();
        story.say(format!(
            "A cut is a constraint that every solution meets, but that the LP's vertex breaks. Each round adds one, \
             and solves the LP again. {}",
            match self.aim {
                Aim::Objective => "",
                Aim::Uniqueness =>
                    "Here the LP maximises the sum of the cube's variables that are 0 in the solution \
                     found. Any other solution would score at least 1.",
                Aim::Feasibility => "Here the LP has no objective. If the cuts leave no point, there is no solution.",
            }
        ));
        if !cuts.is_empty() {
            story.table(self.table());
        }
        for (at, cut) in cuts.iter().enumerate() {
            let summary = format!("Round {}: {}", at + 1, kind(cut));
            let is_new_kind = cuts[..at].iter().all(|it| discriminant(it.reason()) != discriminant(cut.reason()));
            // The whole lesson is long enough with one round.
            if at == 0 || (is_new_kind && !self.subject.settings.chosen.is_empty()) {
                story.unfolded(&summary, &self.round(at));
            } else {
                story.fold(&summary, &self.round(at));
            }
        }
        self.conclude(&mut story, limit);
        self.ask(&mut story);
        let bounds: Vec<f64> = points.iter().map(|point| self.goal.lp_figure(self.goal.cost_at(point))).collect();
        story.record(json!({
            "cuts": cuts.iter().map(kind).collect::<Vec<_>>(),
            "bounds_by_round": (self.aim != Aim::Feasibility).then_some(bounds),
        }));
        story
    }

    fn table(&self) -> Vec<Vec<String>> {
        let has_bound = self.aim != Aim::Feasibility;
        let line = |entries: [String; 4]| entries[..3 + usize::from(has_bound)].to_vec();
        let mut table = vec![line(["round", "cut", "fractional", "bound"].map(String::from))];
        for round in 0..=self.cutting.cuts.len() {
            let cut = round.checked_sub(1).map_or("none yet", |at| kind(&self.cutting.cuts[at]));
            let [fractional, bound] = match self.cutting.points.get(round) {
                Some(point) => [fractional_count(point).to_string(), self.goal.shown_lp(self.goal.cost_at(point))],
                None if self.cutting.ending == Ending::Infeasible => ["no point"; 2].map(String::from),
                None => ["undecided"; 2].map(String::from),
            };
            table.push(line([round.to_string(), cut.into(), fractional, bound]));
        }
        table
    }

    /// One of the model's rows, or an earlier cut, with its name.
    fn row(&self, number: usize) -> (String, &Row) {
        let model = &self.goal.model;
        match number.checked_sub(model.rows().len()) {
            Some(at) => (format!("cut{}", at + 1), self.cutting.cuts[at].row()),
            None => (model.row_labels()[number].to_string(), &model.program().rows[number]),
        }
    }

    fn name(&self, id: VariableId) -> String {
        self.goal.model.variables()[id].to_string()
    }

    fn round(&self, at: usize) -> Story {
        let model = &self.goal.model;
        let point = &self.cutting.points[at];
        let cut = &self.cutting.cuts[at];
        let mut story = Story::default();
        let vertex = point_picture(self.subject.puzzle, model, point);
        story.draw_on_page(&vertex, "The vertex. The digits in a tinted cell share it.");
        self.draw(&mut story, cut, point);
        story.equations(vec![format!("cut{}: {}", at + 1, written(model, cut.row(), MOST_TERMS))]);
        let used = cut.row().terms().filter(|&(id, _)| point[id].abs() > INTEGRALITY_TOLERANCE);
        let values: Vec<_> = used.map(|(id, _)| format!("{} = {}", self.name(id), decimal(point[id]))).collect();
        story.say(format!(
            "The vertex breaks it: its left side is {}{}{}.",
            decimal(cut.row().activity(point)),
            if values.is_empty() { "" } else { ", from " },
            values.join(", ")
        ));
        self.justify(&mut story, cut.reason());
        if let Some(next) = self.cutting.points.get(at + 1).filter(|_| self.aim != Aim::Feasibility) {
            let [before, after] = [point, next].map(|point| self.goal.shown_lp(self.goal.cost_at(point)));
            story.say(match before == after {
                true => format!("With the cut the LP moves to another vertex, but the bound still reads {after}."),
                false => format!("With the cut the bound goes from {before} to {after}."),
            });
        }
        story
    }

    fn draw(&self, story: &mut Story, cut: &Cut, point: &[f64]) {
        let Subject { puzzle, .. } = self.subject;
        let model = &self.goal.model;
        let ids = || cut.row().terms().map(|(id, _)| id);
        let mut picture = Picture::new(puzzle, &puzzle.clues);
        list_digits(&mut picture, puzzle, &placements(model, ids()));
        let used = placements(model, ids().filter(|&id| point[id] > INTEGRALITY_TOLERANCE));
        picture.tint(used.iter().map(|&(cell, _)| cell), Tone::Orange);
        let mut caption = "The cut's variables, as digits. Cells are marked where the vertex uses them.".to_string();
        story.draw_in_text(&picture, &caption);
        let rows = cut.reason().rows();
        if rows.len() <= MOST_OUTLINES && rows.iter().all(|&number| number < model.rows().len()) {
            for number in rows {
                picture.outline(cells_of(self.subject, model, number), Tone::Blue);
            }
            caption += " The constraints that it rests on are outlined.";
        }
        story.draw_on_page(&picture, &caption);
    }

    fn justify(&self, story: &mut Story, reason: &Reason) {
        let in_full = |number: usize| {
            let (name, row) = self.row(number);
            format!("{name}: {}", written(&self.goal.model, row, MOST_TERMS))
        };
        match reason {
            Reason::Clique { members, rows } => {
                story.say(format!(
                    "Why it is valid: take any two of its {} variables. One of these constraints keeps them from \
                     both being 1. So at most one of them is 1.",
                    members.len()
                ));
                story.equations(rows.iter().map(|&number| in_full(number)).collect());
            }
            Reason::OddCycle { members, rows } => {
                let length = members.len();
                story.say(format!(
                    "Why it is valid: its {length} variables form a ring, in which no two neighbours are both 1."
                ));
                let link = |at: usize| {
                    let [own, next] = [at, (at + 1) % length].map(|at| self.name(members[at]));
                    format!("{own} + {next} ≤ 1, by {}", self.row(rows[at]).0)
                };
                story.equations((0..length).map(link).collect());
                story.say(format!(
                    "Add these up: twice the sum is at most {length}. The sum is a whole number, so it is at most {}.",
                    length / 2
                ));
            }
            Reason::HalfSum { sides, raised } => {
                story.say("Why it is valid: add up these constraints, and read the sum as ≤.");
                let line = |side: &Side| format!("{}{}", if side.is_negated { "−1 × " } else { "" }, in_full(side.row));
                let bound = |&id: &VariableId| format!("{} ≤ 1", self.name(id));
                story.equations(sides.iter().map(line).chain(raised.iter().map(bound)).collect());
                let rhs = |side: &Side| self.row(side.row).1.limit.written().1 * if side.is_negated { -1 } else { 1 };
                let total = sides.iter().map(rhs).sum::<i64>() + raised.len() as i64;
                story.say(format!(
                    "The right sides add up to {}. Lower each odd coefficient by 1, which x ≥ 0 allows, and halve both \
                     sides. The left side is a whole number, so {} rounds down to {}.",
                    whole(total),
                    decimal(total as f64 / 2.0),
                    whole(total.div_euclid(2)),
                ));
            }
        }
    }

    fn conclude(&self, story: &mut Story, limit: Cutoff) {
        let Cutting { cuts, points, ending } = &self.cutting;
        let goal = &self.goal;
        let after = format!("After {}", counted(cuts.len() as u64, "cut"));
        let cost = goal.cost_at(&points[points.len() - 1]);
        let bound = rounded_up(cost);
        let standing = match self.aim {
            Aim::Uniqueness if bound == 0 && self.subject.loose.is_empty() => {
                format!(" The bound is {}, so the solution is unique.", goal.shown_lp(cost))
            }
            Aim::Feasibility => String::new(),
            _ if *ending == Ending::Integral => format!(" So its value, {}, is the optimum.", goal.shown(bound)),
            _ => format!(" No solution scores {} than {}.", goal.word("more", "less"), goal.shown(bound)),
        };
        match ending {
            Ending::Infeasible => story.find(format!("{after} the LP has no point left. So there is no solution.")),
            Ending::Integral => story.find(format!("{after} the vertex is integral: it is a solution.{standing}")),
            Ending::NoCut => story.find(format!(
                "{after} the vertex is fractional, but our search finds no cut for it.{standing} A solver would branch now."
            )),
            Ending::RoundLimit => story.find(format!(
                "The lesson stops at its limit of {MOST_ROUNDS} rounds, with a vertex that is still fractional.{standing} \
                 A solver adds many cuts in each round, and branches when the bound stalls."
            )),
            Ending::Stopped(stopped) => story.give_up("What more cuts would do", stopped, limit),
        }
    }

    fn ask(&self, story: &mut Story) {
        let Some(cut) = self.cutting.cuts.first() else {
            return story.ask(
                "Five variables form a ring, and each two neighbours add up to at most 1. Which cut does the point \
                 with all five at ½ break?",
                "Twice their sum is at most 5, so their sum is at most 2. At that point it is 2.5.",
            );
        };
        let excess = decimal(cut.violation(&self.cutting.points[0]));
        story.ask(
            "The first vertex meets every constraint, and yet it breaks cut1, which follows from them. By how much? \
             Which step of the argument fails for fractions?",
            match cut.reason() {
                Reason::Clique { .. } => format!(
                    "By {excess}. The argument takes each variable to be 0 or 1. Fractions can keep each pair within \
                     its constraint, and still add up to more than 1."
                ),
                _ => format!(
                    "By {excess}. Adding and halving hold for fractions too. Rounding down holds only for a whole sum."
                ),
            },
        );
    }
}
