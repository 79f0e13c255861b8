//! What a reader takes away from the page: the model as programs and as files.

mod latex;
mod snippet;

use std::time::Duration;

use minijinja::context;
use serde_json::json;

use super::{LeftOut, Part, Prepared, Section};
use crate::engines::ilp::Formulation;
use crate::puzzle::objective::Sense;
use crate::teach::lesson::subject::Subject;
use crate::teach::spelling::is_sudoku;
use crate::teach::starter::{self, Language};
use crate::work::deadline::Deadline;

/// What a page's programs and LP file take together, for each entry of a marking's rows.
const TIME_PER_ENTRY: Duration = Duration::from_micros(3);

struct YourTurn {
    /// Whether a page has the time to write the markings out, as programs and as an LP file.
    has_time_for_files: bool,
}

pub(super) fn prepare(subject: &Subject, deadline: Deadline) -> Prepared {
    if !subject.settings.is_for_page {
        return Err(LeftOut::Nothing("its programs are only on the page"));
    }
    // The programs always write sums as sets, so they may be far larger than our own model.
    let own_entries = subject.whole().program().entries() - subject.textbook.program().entries();
    let time_for_files = TIME_PER_ENTRY * own_entries.max(subject.puzzle.rules.cost()) as u32;
    let has_time_for_files = deadline.with_a_moment().remaining().is_none_or(|left| left > time_for_files);
    Ok(Box::new(YourTurn { has_time_for_files }))
}

impl Section for YourTurn {
    fn text(&self, _: &Subject) -> String {
        "  The page has the model as programs, as an LP file and as LaTeX.\n".into()
    }

    fn part(&self, subject: &Subject) -> Part {
        let values = context! {
            is_handout => subject.is_handout,
            has_files => self.has_time_for_files,
            programs => if self.has_time_for_files { programs(subject) } else { Vec::new() },
            latex => subject.latex(),
        };
        // The LP file is the answer to a handout's homework.
        let has_lp_file = self.has_time_for_files && !subject.is_handout;
        let data = json!({"lpFile": if has_lp_file { lp_file(subject) } else { String::new() }});
        Part { data, ..Part::new(include_str!("your_turn.html"), values) }
    }
}

fn lp_file(subject: &Subject) -> String {
    let objective = subject.puzzle.objective();
    let weighted = objective.map(|objective| subject.whole().clone().with_whole_objective(objective));
    let export = Formulation::Textbook.export(subject.puzzle, weighted.as_ref().unwrap_or(subject.whole()));
    let mut file = Vec::new();
    let written = match objective.map(|objective| objective.sense) {
        Some(Sense::Maximise) => export.write_lp_maximising(&mut file),
        _ => export.write_lp(&mut file),
    };
    written.expect("writing to memory can't fail");
    String::from_utf8_lossy(&file).into()
}

/// Each with its language and its file's name. Not every language can state every experiment.
fn programs(subject: &Subject) -> Vec<Vec<String>> {
    let languages = [
        (Language::Pulp, "PuLP", "sudoku_pulp.py"),
        (Language::Pyomo, "Pyomo", "sudoku_pyomo.py"),
        (Language::MathProg, "MathProg", "sudoku.mod"),
    ];
    let program =
        |language| starter::write(language, subject.puzzle, subject.is_handout, subject.settings.student.as_deref());
    let written = |(language, name, file)| Some((name, file, program(language).ok()?));
    let is_plain = subject.marked.is_none() && is_sudoku(subject.puzzle);
    let in_rust = is_plain.then(|| ("good_lp (Rust)", "sudoku.rs", subject.good_lp_program(subject.is_handout)));
    languages
        .into_iter()
        .filter_map(written)
        .chain(in_rust)
        .map(|(name, file, text)| vec![name.into(), file.into(), text])
        .collect()
}
