//! `connected` in its two formulations: the rounds of the lazy one, and then both side by side.

mod rounds;
mod sides;

use std::time::Duration;

use serde_json::json;
use web_time::Instant;

use super::optimum::story::Story;
use super::{LeftOut, Prepared};
use crate::engines::ilp::Formulation;
use crate::engines::ilp::formulation::Purpose;
use crate::engines::ilp::islands::{Cut, Cutter, without_areas};
use crate::engines::ilp::model::CubeModel;
use crate::milp::{self, Outcome};
use crate::puzzle::Grid;
use crate::teach::lesson::cutoff::Cutoff;
use crate::teach::lesson::subject::Subject;
use crate::work::deadline::Deadline;

/// For each of the two searches, in a whole lesson and where the section is chosen.
const ASIDE_TIME: Duration = Duration::from_secs(1);
const CHOSEN_TIME: Duration = Duration::from_secs(5);

/// One solution of the model as it then stands.
struct Round {
    grid: Grid,
    /// None if the grid is connected.
    cuts: Vec<Cut>,
}

/// The backend's search for up to two solutions, in one formulation.
struct Run {
    /// As it was at the start.
    model: CubeModel,
    rounds: Vec<Round>,
    outcome: Outcome,
    seconds: f64,
    limit: Cutoff,
}

impl Run {
    fn of(subject: &Subject, model: CubeModel, deadline: Deadline) -> Self {
        let time = if subject.settings.chosen.is_empty() { ASIDE_TIME } else { CHOSEN_TIME };
        let limit = Cutoff::of(time, deadline);
        let start = Instant::now();
        let mut cutter = Cutter::new(subject.puzzle);
        let mut rounds = Vec::new();
        let mut violated = |solution: &[i32]| {
            let grid = model.grid(solution);
            let cuts = cutter.cuts(&grid);
            let rows = cuts.iter().map(|cut| cut.row_in(&model)).collect();
            rounds.push(Round { grid, cuts });
            rows
        };
        let backend = &subject.settings.backend;
        let outcome = milp::solve_twice(model.program(), &mut violated, backend, deadline.capped(time));
        Self { model, rounds, outcome, seconds: start.elapsed().as_secs_f64(), limit }
    }

    fn cuts(&self) -> impl Iterator<Item = &Cut> {
        self.rounds.iter().flat_map(|round| &round.cuts)
    }
}

pub(super) fn prepare(subject: &Subject, deadline: Deadline) -> Prepared {
    let puzzle = subject.puzzle;
    if puzzle.rules.areas().next().is_none() {
        return Err(LeftOut::Nothing("no rule is `connected`"));
    }
    if subject.is_handout {
        return Err(LeftOut::IN_HANDOUT);
    }
    let sums = subject.settings.sums;
    let model = |puzzle| Formulation::Reduced.model_for(Purpose::Lp, puzzle, sums, deadline.with_a_moment());
    let rest = without_areas(puzzle);
    let lazy = Run::of(subject, model(&rest)?, deadline.halfway());
    let flow = Run::of(subject, model(puzzle)?, deadline.halfway());

    let mut story = Story::default();
    let rounds = rounds::tell(&mut story, subject, &lazy);
    let formulations = sides::tell(&mut story, subject, &flow, &lazy, deadline);
    story.record(json!({"connectivity": {"rounds": rounds, "formulations": formulations}}));
    Ok(Box::new(story))
}
