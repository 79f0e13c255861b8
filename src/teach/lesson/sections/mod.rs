//! The lesson's sections. To add one, give it a file here, and a line in [`SECTIONS`].

mod connectivity;
mod contrast;
mod cube;
mod lazy;
mod logic;
mod matrix;
mod optimum;
mod presolve;
mod relaxation;
pub(super) mod search;
mod symmetry;
mod your_turn;

use serde_json::{Value, json};

use super::subject::Subject;
use crate::work::deadline::{Deadline, Stopped};

/// In the order of the lesson.
pub(super) const SECTIONS: &[Entry] = &[
    Entry { name: "cube", title: "The cube", prepare: cube::prepare },
    Entry { name: "matrix", title: "The matrix", prepare: matrix::prepare },
    Entry { name: "relaxation", title: "The LP relaxation", prepare: relaxation::prepare },
    Entry { name: "search", title: "The search", prepare: search::prepare },
    Entry { name: "bounds", title: "Bounds", prepare: optimum::bounds::prepare },
    Entry { name: "prices", title: "Prices", prepare: optimum::prices::prepare },
    Entry { name: "branch-and-bound", title: "Branch and bound", prepare: optimum::tree::prepare },
    Entry { name: "cuts", title: "Cutting planes", prepare: optimum::cuts::prepare },
    Entry { name: "formulations", title: "Why the cube?", prepare: contrast::of_formulations },
    Entry { name: "sums", title: "Plain sums against sets", prepare: contrast::of_sums },
    Entry { name: "logic", title: "Logical constraints", prepare: logic::prepare },
    Entry { name: "connectivity", title: "Connectivity", prepare: connectivity::prepare },
    Entry { name: "presolve", title: "Presolve", prepare: presolve::prepare },
    Entry { name: "symmetry", title: "Symmetry", prepare: symmetry::prepare },
    Entry { name: "lazy-constraints", title: "Lazy constraints", prepare: lazy::prepare },
    Entry { name: "your-turn", title: "Your turn", prepare: your_turn::prepare },
];

pub(super) struct Entry {
    /// For `--sections`, and the section's `id` on the page.
    pub name: &'static str,
    pub title: &'static str,
    /// It is called only if the section is wanted, and gets half of the time that is left.
    pub prepare: fn(&Subject, Deadline) -> Prepared,
}

pub(super) type Prepared = Result<Box<dyn Section>, LeftOut>;

/// Why a lesson lacks a section.
pub(super) enum LeftOut {
    /// The words continue "… has nothing to show, since".
    Nothing(&'static str),
    /// The lesson is then unfinished.
    Stopped(Stopped),
}

impl LeftOut {
    /// For a section that gives an answer away, if only by being there.
    const IN_HANDOUT: Self = Self::Nothing("a handout holds no answers");
}

impl From<Stopped> for LeftOut {
    fn from(reason: Stopped) -> Self {
        Self::Stopped(reason)
    }
}

/// For a handout, none of these gives an answer away, but for the exercises' answers, which are then not shown.
pub(super) trait Section: Send + Sync {
    /// The fields that it adds to the JSON.
    fn figures(&self, _: &Subject) -> Value {
        json!({})
    }

    /// For the terminal, without the title.
    fn text(&self, subject: &Subject) -> String;

    /// For the page, without the title.
    fn part(&self, subject: &Subject) -> Part;

    fn exercises(&self, _: &Subject) -> Vec<Exercise> {
        Vec::new()
    }

    /// Whether it did all that it could have done with a later deadline.
    fn is_finished(&self) -> bool {
        true
    }
}

pub(super) struct Exercise {
    pub question: String,
    pub answer: String,
}

impl Exercise {
    fn new(question: impl Into<String>, answer: impl Into<String>) -> Self {
        Self { question: question.into(), answer: answer.into() }
    }
}

pub(super) struct Part {
    pub html: String,
    /// Fields for the scripts, which `data.js` describes.
    pub data: Value,
    /// The same for `data.answers`, which a handout doesn't have.
    pub answers: Value,
}

impl Part {
    fn new(template: &'static str, values: minijinja::Value) -> Self {
        Self { html: crate::html::render(template, values), data: json!({}), answers: json!({}) }
    }
}
