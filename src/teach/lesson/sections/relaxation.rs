//! The LP relaxation: whether its polytope is empty, a point, or more.

use minijinja::context;
use serde_json::{Value, json};

use super::{Exercise, Part, Prepared, Section};
use crate::milp::is_fractional;
use crate::milp::polytope::{self, Polytope};
use crate::teach::lesson::subject::{Subject, shares};
use crate::teach::lesson::text::{fraction, paragraph};
use crate::teach::spelling::{mapping, spell};
use crate::text::words::counted;
use crate::work::deadline::{Deadline, Stopped};

const FRACTIONAL_CELLS_SHOWN: usize = 4;

struct Relaxation {
    /// Over the reduced model's variables.
    polytope: Result<Polytope, Stopped>,
}

pub(super) fn prepare(subject: &Subject, deadline: Deadline) -> Prepared {
    let solution = subject.search.first_point();
    let polytope = match polytope::shape(subject.reduced.program(), solution, &subject.settings.backend, deadline) {
        Ok(Polytope::Point(point)) if !subject.loose.is_empty() => Ok(Polytope::Larger(point)),
        shape => shape,
    };
    Ok(Box::new(Relaxation { polytope }))
}

impl Relaxation {
    /// The point of the relaxation that the lesson shows.
    fn lp_point(&self) -> &[f64] {
        match &self.polytope {
            Ok(Polytope::Point(point) | Polytope::Larger(point)) => point,
            Ok(Polytope::Empty) | Err(_) => &[],
        }
    }

    fn fractional_variables(&self) -> usize {
        self.lp_point().iter().filter(|&&value| is_fractional(value)).count()
    }

    fn on_relaxation(&self, subject: &Subject) -> String {
        let model = if subject.is_lazy { "This is the model with the cuts of connected, and no flow. " } else { "" };
        format!("{model}{}", self.on_polytope(subject))
    }

    fn on_polytope(&self, subject: &Subject) -> String {
        let fractional = counted(self.fractional_variables() as u64, "fractional variable");
        let outlook = match subject.search.verdict_word() {
            "unsolvable" => "The puzzle has no solution, so no point is integral. The LP alone can't tell.",
            "undecided" if subject.search.solutions.is_empty() => "The LP alone doesn't settle this puzzle.",
            _ => "An LP solver may land on an integral vertex by luck, but the LP alone doesn't settle this puzzle.",
        };
        let rounded: Vec<i32> = self.lp_point().iter().map(|value| value.round() as i32).collect();
        let needs_cut = !rounded.is_empty() && self.fractional_variables() == 0 && subject.has_islands(&rounded);
        match &self.polytope {
            Ok(_) if needs_cut => "The polytope has an integral vertex that is no solution: its grid falls into islands, so it needs another cut.".into(),
            Err(reason) => format!("The shape of the polytope is undecided: {reason}."),
            Ok(Polytope::Empty) => "The polytope is empty: not even fractions can meet the constraints. One LP proves the puzzle unsolvable.".into(),
            Ok(Polytope::Point(_)) if self.fractional_variables() == 0 => "The polytope is a single point, and that point is the solution. The LP alone settles this puzzle, whatever the solver or the objective.".into(),
            Ok(Polytope::Point(_)) => format!("The polytope is a single point, with {fractional}. So there is no solution in whole numbers."),
            Ok(Polytope::Larger(_)) if self.fractional_variables() == 0 => "The polytope is more than a point. The vertex farthest from the first one found is integral: a solution in its own right.".into(),
            Ok(Polytope::Larger(_)) => format!("The polytope is more than a point: the vertex farthest from the first one found has {fractional}. {outlook}"),
        }
    }

    fn fractional_cells(&self, subject: &Subject) -> String {
        let fractional: Vec<_> =
            subject.reduced.cube().zip(self.lp_point()).filter(|&(_, &value)| is_fractional(value)).collect();
        let cells: Vec<_> = fractional.chunk_by(|a, b| a.0.0 == b.0.0).collect();
        let mut text = String::new();
        for cell in cells.iter().take(FRACTIONAL_CELLS_SHOWN) {
            let shares: Vec<_> = cell
                .iter()
                .map(|&(placement, value)| format!("{} of {}", fraction(*value), spell(subject.puzzle, placement)))
                .collect();
            text += &format!("      {} holds {}\n", cell[0].0.0, shares.join(", "));
        }
        if cells.len() > FRACTIONAL_CELLS_SHOWN {
            text += &format!("      and so on, in {} cells\n", cells.len());
        }
        text
    }
}

impl Section for Relaxation {
    fn figures(&self, subject: &Subject) -> Value {
        if subject.is_handout {
            return json!({});
        }
        json!({
            "lp_unique": self.polytope.as_ref().ok().map(|polytope| matches!(polytope, Polytope::Point(_))),
            "fractional_variables": self.polytope.is_ok().then(|| self.fractional_variables()),
        })
    }

    fn text(&self, subject: &Subject) -> String {
        if subject.is_handout {
            return paragraph("Let 0 ≤ x ≤ 1. The feasible points now form a polytope.");
        }
        paragraph(&format!("Let 0 ≤ x ≤ 1. {}", self.on_relaxation(subject))) + &self.fractional_cells(subject)
    }

    fn exercises(&self, _: &Subject) -> Vec<Exercise> {
        vec![Exercise::new(
            "How can two LPs decide whether the relaxation has no point, one point or many?",
            "If the LP is feasible, take a vertex, and maximise the sum of the variables that are 0 there. The maximum is 0 only if there is no other point.",
        )]
    }

    fn part(&self, subject: &Subject) -> Part {
        let has_point = matches!(self.polytope, Ok(Polytope::Point(_) | Polytope::Larger(_)));
        let values = context! {
            mapping => mapping(subject.puzzle),
            answers => (!subject.is_handout).then(|| context! { relaxation => self.on_relaxation(subject), has_point }),
        };
        let answers = json!({"shares": shares(&subject.reduced, self.lp_point())});
        Part { answers, ..Part::new(include_str!("relaxation.html"), values) }
    }

    fn is_finished(&self) -> bool {
        self.polytope.is_ok()
    }
}
