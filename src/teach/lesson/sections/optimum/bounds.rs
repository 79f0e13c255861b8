//! The LP's value, the optimum, the gap between them, and what rounding does.

use serde_json::json;

use super::goal::{Goal, rounded_up};
use super::simple_prices::lp_vertex;
use super::story::Story;
use super::{
    NO_OBJECTIVE, NO_POINT, SECTION_TIME, cells_of, decimal, fractional_count, limit_of, placements, point_picture,
    whole,
};
use crate::engines::verify::check_placements;
use crate::milp::optimise::{Minimum, Searcher, minimise};
use crate::milp::{self, Solution, VariableId};
use crate::teach::lesson::cutoff::Cutoff;
use crate::teach::lesson::picture::{Picture, Tone};
use crate::teach::lesson::sections::Prepared;
use crate::teach::lesson::subject::Subject;
use crate::text::words::counted;
use crate::work::deadline::{Deadline, Stopped};

/// The best solution that is known, if any is.
pub(super) struct Best {
    pub solution: Option<Solution>,
    /// Why there may be a better one.
    stopped: Option<Stopped>,
}

pub(super) fn best(subject: &Subject, goal: &Goal, deadline: Deadline) -> Best {
    let searchers = [Searcher::Learn, Searcher::Branch];
    let Minimum { solution: found, stopped, .. } =
        minimise(goal.program(), &searchers, &subject.settings.backend, deadline, &|_, _| {});
    let known = found.into_iter().chain(subject.search.first_point().map(<[i32]>::to_vec));
    Best { solution: known.min_by_key(|solution| goal.cost_of(solution)), stopped }
}

pub(in crate::teach::lesson::sections) fn prepare(subject: &Subject, deadline: Deadline) -> Prepared {
    let goal = Goal::of(subject)?.ok_or(NO_OBJECTIVE)?;
    let limit = Cutoff::of(SECTION_TIME, deadline);
    let deadline = deadline.capped(SECTION_TIME);
    let vertex = match lp_vertex(goal.program(), &subject.settings.backend, deadline) {
        Ok(vertex) => vertex.ok_or(NO_POINT)?,
        Err(stopped) => return Ok(Story::given_up("The LP's value", &stopped, limit)),
    };
    let lp_cost = goal.cost_at(&vertex);
    let lp_value = goal.shown_lp(lp_cost);
    let bound = rounded_up(lp_cost);
    let better = goal.word("more", "less");
    let is_integral = fractional_count(&vertex) == 0;

    let mut story = Story::default();
    story.equations(vec![objective_in_short(subject)]);
    story.say(format!(
        "Every solution is a point of the LP relaxation. So the LP's value, {lp_value}, is {} bound: no solution \
         scores {better}.{}",
        goal.word("an upper", "a lower"),
        match goal.shown(bound) {
            rounded if rounded == lp_value => String::new(),
            rounded => format!(" Scores are whole numbers, so none scores {better} than {rounded}."),
        }
    ));
    let best = match is_integral {
        true => Best { solution: Some(vertex.iter().map(|value| value.round() as i32).collect()), stopped: None },
        false => best(subject, &goal, deadline),
    };
    let cost = best.solution.as_ref().map(|solution| goal.cost_of(solution));
    let stopped = best.stopped.filter(|_| cost != Some(bound));
    let gap = cost.map(|cost| decimal(cost as f64 - lp_cost)).unwrap_or_default();
    match (cost, &stopped) {
        (Some(cost), None) => story.find(format!("The optimum is {}, and so the gap is {gap}.", goal.shown(cost))),
        (None, None) => story.find("The LP has a point, but the puzzle has no solution. So it has no optimum."),
        (_, Some(stopped)) => story.give_up("The optimum", stopped, limit),
    }
    if let (Some(cost), Some(_)) = (cost, &stopped) {
        story.say(format!("The best solution found scores {}, which leaves a gap of {gap}.", goal.shown(cost)));
    }
    if let Some(solution) = &best.solution {
        let caption = format!("A solution that scores {}.", goal.shown(goal.cost_of(solution)));
        story.draw(&Picture::new(subject.puzzle, &goal.model.grid(solution)), &caption);
    }
    if is_integral {
        story.say("The LP's vertex is integral: it is that solution. So there is nothing to round.");
    } else {
        show_rounding(&mut story, subject, &goal, &vertex);
    }

    ask(&mut story, &goal, lp_cost, cost);
    story.record(json!({
        "lp_bound": goal.lp_figure(lp_cost),
        "best_value": cost.map(|cost| goal.value(cost)),
        "optimum": cost.filter(|_| stopped.is_none()).map(|cost| goal.value(cost)),
    }));
    Ok(Box::new(story))
}

fn ask(story: &mut Story, goal: &Goal, lp_cost: f64, best: Option<i64>) {
    let known = format!("Suppose that you know only the LP's value, {}", goal.shown_lp(lp_cost));
    let bound = rounded_up(lp_cost);
    let Some(cost) = best else {
        return story.ask(
            format!("{known}. Does the puzzle have a solution?"),
            "You can't tell. A point of the LP may be fractional, and a bound says only what no solution beats.",
        );
    };
    let score = goal.shown(cost);
    story.ask(
        format!("{known}, and a solution that scores {score}. Which values may the optimum have?"),
        match cost == bound {
            true => format!("Only {score}. No better whole number is within the bound, so no search is needed."),
            false => format!(
                "The whole numbers from {score} to {}. The optimum is at least as good as that solution, and no \
                 better than the bound.",
                goal.shown(bound)
            ),
        },
    );
}

fn objective_in_short(subject: &Subject) -> String {
    const MOST_WORDS: usize = 20;
    let text = subject.puzzle.objective().map(ToString::to_string).unwrap_or_default();
    let mut words: Vec<&str> = text.split(' ').collect();
    if words.len() > MOST_WORDS {
        words.splice(7..words.len() - 2, ["…"]);
    }
    words.join(" ")
}

fn show_rounding(story: &mut Story, subject: &Subject, goal: &Goal, vertex: &[f64]) {
    let model = &goal.model;
    let cube: Vec<_> = model.cube().zip(0..).collect::<Vec<(_, VariableId)>>();
    let mut rounded = vec![0; vertex.len()];
    for same_cell in cube.chunk_by(|a, b| a.0.0 == b.0.0) {
        // Of equal shares the first wins, whatever the solver's noise.
        let share = |&id: &VariableId| -(vertex[id] / milp::INTEGRALITY_TOLERANCE).round() as i64;
        if let Some(largest) = same_cell.iter().map(|&(_, id)| id).min_by_key(share) {
            rounded[largest] = 1;
        }
    }
    let sum_of = |row: &milp::Row| row.terms().map(|(id, factor)| factor * i64::from(rounded[id])).sum::<i64>();
    let is_broken = |row: &milp::Row| row.terms().all(|(id, _)| id < cube.len()) && !row.limit.allows(sum_of(row));
    let rows = &goal.program().rows;
    let broken: Vec<usize> = (0..rows.len()).filter(|&number| is_broken(&rows[number])).collect();

    story.heading("Rounding");
    let score = goal.shown(goal.cost_of(&rounded));
    let mut picture = Picture::new(subject.puzzle, &model.grid(&rounded));
    let outcome = match (
        broken.iter().max_by_key(|&&number| sum_of(&rows[number])),
        check_placements(subject.puzzle, &model.placements(&rounded)),
    ) {
        (Some(&worst), _) => {
            picture.outline(cells_of(subject, model, worst), Tone::Orange);
            format!(
                "It breaks {}: {}, for one, needs a sum {} and gets {}. Rounding looks at one cell at a time, \
                 but the constraints tie cells together.",
                counted(broken.len() as u64, "constraint"),
                model.row_labels()[worst],
                limit_of(&rows[worst]),
                whole(sum_of(&rows[worst])),
            )
        }
        (None, Err(fault)) => format!("It is no solution: {fault}."),
        (None, Ok(())) => {
            "Here the rule checker finds no fault in it. That is luck: rounding ignores the constraints.".into()
        }
    };
    story.say(format!(
        "The LP's vertex has {}. Give each cell the digit that has its largest share. That grid scores {score}. {outcome}",
        counted(fractional_count(vertex), "fractional variable"),
    ));
    let culprits =
        broken.iter().flat_map(|&number| rows[number].terms()).map(|(id, _)| id).filter(|&id| rounded[id] == 1);
    picture.tint(placements(model, culprits).iter().map(|&(cell, _)| cell), Tone::Orange);
    story.draw(&point_picture(subject.puzzle, model, vertex), "The vertex. The digits in a marked cell share it.");
    let marks = if broken.is_empty() { "" } else { " A marked digit is in a constraint that it breaks." };
    story.draw(&picture, &format!("The rounded grid.{marks}"));
}
