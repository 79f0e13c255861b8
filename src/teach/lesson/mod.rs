//! The lesson on one puzzle: a list of sections. Every figure comes from the labelled model that is solved.

mod cutoff;
mod genre;
pub(crate) mod page;
mod picture;
mod sections;
mod subject;
mod text;

use serde_json::Value;

use crate::Error;
use crate::engines::ilp::Sums;
use crate::formats::json::joined;
use crate::milp::backend::SharedSolver;
use crate::puzzle::{Puzzle, Verdict};
use crate::text::fault::fault;
use crate::text::source::excerpt;
use crate::work::deadline::Deadline;
use sections::{Entry, LeftOut, SECTIONS, Section};
use subject::Subject;

#[derive(Clone)]
pub(crate) struct Settings {
    pub sums: Sums,
    pub backend: SharedSolver,
    /// Whether to set the big-M model beside the cube, even if that section is not chosen by name.
    pub has_big_m: bool,
    /// Whether to search `connected` as a flow, even where cuts would do.
    pub searches_flow: bool,
    /// The answers are left out.
    pub is_handout: bool,
    /// In a class, the name that the starter programs give their LP file.
    pub student: Option<String>,
    /// The names of sections. With none, the lesson has all that have something to show.
    pub chosen: Vec<&'static str>,
    pub is_for_page: bool,
}

pub(crate) fn section_names() -> impl Iterator<Item = &'static str> {
    SECTIONS.iter().map(|entry| entry.name)
}

pub(crate) fn section_named(name: &str) -> Result<&'static str, Error> {
    section_names().find(|known| known.eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
        let names = section_names().collect::<Vec<_>>().join(", ");
        fault!("the lesson has no section {}; its sections are {names}", excerpt(name)).into()
    })
}

pub(crate) struct Lesson<'a> {
    subject: Subject<'a>,
    sections: Vec<(&'static Entry, Box<dyn Section>)>,
    /// On each section that was chosen and has nothing to show, or that time ran out for.
    pub notes: Vec<String>,
    is_finished: bool,
}

impl<'a> Lesson<'a> {
    pub fn prepare(puzzle: &'a Puzzle, settings: &Settings, deadline: Deadline) -> Result<Self, Error> {
        let subject = Subject::new(puzzle, settings, deadline)?;
        let mut is_finished = subject.search.is_finished();
        let mut sections = Vec::new();
        let mut notes = Vec::new();
        let wants_all = settings.chosen.is_empty();
        for entry in SECTIONS.iter().filter(|entry| wants_all || settings.chosen.contains(&entry.name)) {
            match (entry.prepare)(&subject, deadline.halfway()) {
                Ok(section) => {
                    is_finished &= section.is_finished();
                    sections.push((entry, section));
                }
                Err(LeftOut::Nothing(_)) if wants_all => {}
                Err(LeftOut::Nothing(why)) => {
                    notes.push(format!("the section {} has nothing to show, since {why}", entry.name));
                }
                Err(LeftOut::Stopped(why)) => {
                    is_finished = false;
                    notes.push(format!("the section {} is left out, since {why}", entry.name));
                }
            }
        }
        Ok(Self { subject, sections, notes, is_finished })
    }

    pub fn puzzle(&self) -> &Puzzle {
        self.subject.puzzle
    }

    /// Only where no cell constraint is dropped, so that solutions are grids.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub fn verdict(&self) -> Option<Verdict> {
        self.subject.search.verdict(&self.subject)
    }

    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// As one JSON object. It has the verdict, whichever sections are chosen.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub fn figures(&self) -> Value {
        let each = self.sections.iter().map(|(_, section)| section.figures(&self.subject));
        joined(each.fold(serde_json::json!({}), joined), self.subject.search.verdict_figures(&self.subject))
    }
}
