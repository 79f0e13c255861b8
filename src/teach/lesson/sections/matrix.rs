//! The constraint matrix: its rank, its twin in the exact cover, and what an objective does.

use minijinja::context;
use serde_json::{Value, json};

use super::{Exercise, LeftOut, Part, Prepared, Section};
use crate::engines::cover::cover_matrix;
use crate::engines::ilp::formulation::{index_objective, index_weight, textbook};
use crate::milp::{is_fractional, polytope};
use crate::puzzle::filter::Filter;
use crate::puzzle::grid::Placement;
use crate::puzzle::rule::Rules;
use crate::teach::lesson::subject::{Subject, row_space};
use crate::teach::lesson::text::{fraction, paragraph};
use crate::teach::spelling::{has_short_regions, is_sudoku};
use crate::text::words::{counted, thousands};
use crate::work::deadline::{Deadline, Stopped};

struct Matrix {
    rank: Result<usize, Stopped>,
    /// The number of constraints and the rank before any were dropped.
    before_dropping: Option<(usize, Option<usize>)>,
    score_range: Option<[f64; 2]>,
}

pub(super) fn prepare(subject: &Subject, deadline: Deadline) -> Prepared {
    if subject.puzzle.rules.genre.is_some() && !subject.settings.chosen.contains(&"matrix") {
        return Err(LeftOut::Nothing("the puzzle has no regions"));
    }
    let score_range = Matrix::score_range(subject, deadline.halfway());
    let rank = subject.row_space(deadline).map(|space| space.rank());
    let before_dropping = (!subject.puzzle.rules.filter.constraint_names.is_empty()).then(|| {
        let unmarked = subject.puzzle.without_markings();
        let model = textbook(&unmarked.under(Rules { filter: Filter::default(), ..(*unmarked.rules).clone() }));
        (model.rows().len(), row_space(&model, deadline).ok().map(|space| space.rank()))
    });
    Ok(Box::new(Matrix { rank, before_dropping, score_range }))
}

/// `data.js` describes a row.
pub(super) fn rows_for_scripts(subject: &Subject) -> Value {
    let rows = subject.textbook.rows().map(|(label, row)| {
        let terms: Vec<_> = row.terms().map(|(id, _)| id).collect();
        let sign = if row.limit.written().0 == "=" { "=" } else { "≤" };
        json!({"name": label.to_string(), "family": label.family(), "terms": terms, "sign": sign})
    });
    rows.collect()
}

impl Matrix {
    /// The least and greatest score over the polytope, with the cube's variables weighed 1, 2, 3, ….
    fn score_range(subject: &Subject, deadline: Deadline) -> Option<[f64; 2]> {
        let backend = &subject.settings.backend;
        let Subject { puzzle, reduced, loose, .. } = subject;
        let weight = |placement: Placement| index_weight(puzzle.board(), placement) as f64;
        let of_clues: f64 = puzzle.clues.filled().map(weight).sum();
        let of_loose: f64 = loose.iter().copied().map(weight).sum();
        let [least, most] = polytope::range(reduced.program(), index_objective(reduced), backend, deadline).ok()??;
        Some([least + of_clues, most + of_clues + of_loose])
    }

    fn on_rank(&self, subject: &Subject) -> String {
        let rows = subject.textbook.rows().len();
        let rank = match &self.rank {
            Ok(rank) => *rank,
            Err(stopped) => return format!("The rank is undecided: {stopped}."),
        };
        let has_inequalities = has_short_regions(subject.puzzle);
        let mut text = format!(
            "{}he matrix of {} has rank {}, so {} of {} {} linearly from the others.",
            if subject.marked.is_some() { "Without the markings, t" } else { "T" },
            counted(rows as u64, "constraint"),
            thousands(rank as u64),
            thousands((rows - rank) as u64),
            if has_inequalities { "their left sides" } else { "them" },
            if rows - rank == 1 { "follows" } else { "follow" }
        );
        if let Some((all, Some(full_rank))) = self.before_dropping {
            let effect = if has_inequalities {
                "Some constraints are inequalities, so the rank doesn't tell whether those were redundant.".into()
            } else if rank == full_rank {
                "The rank is as it was, so they were redundant: every puzzle keeps its solutions.".into()
            } else {
                format!("The rank falls from {full_rank}, so the model has become weaker.")
            };
            text = format!(
                "Dropping {} takes away {}. {text} {effect}",
                subject.puzzle.rules.filter.constraint_names.join(", "),
                counted((all - rows) as u64, "constraint")
            );
        }
        text
    }

    fn on_objective(&self, subject: &Subject) -> Option<String> {
        let [least, most] = self.score_range?;
        let shown = |score: f64| if is_fractional(score) { fraction(score) } else { thousands(score.round() as u64) };
        let finding = if most - least < 0.005 + 1e-9 * most {
            let other = if subject.has_objective() { " This puzzle's own objective is another matter." } else { "" };
            format!(
                "every feasible point scores {}, so those weights steer no solver.{other}",
                shown((least * 1e3).round() / 1e3)
            )
        } else {
            format!("the relaxation's points score from {} to {}.", shown(least), shown(most))
        };
        let last = thousands(subject.whole().cube().count() as u64);
        Some(format!("A remark: with the weights 1 to {last} in order, much as in MATLAB's tutorial, {finding}"))
    }
}

impl Section for Matrix {
    fn figures(&self, subject: &Subject) -> Value {
        if subject.is_handout {
            return json!({});
        }
        json!({
            "rank": self.rank.as_ref().ok(),
            "index_objective": self.score_range.map(|range| range.map(|score| (score * 1e3).round() / 1e3)),
        })
    }

    fn text(&self, subject: &Subject) -> String {
        if subject.is_handout {
            return paragraph("The constraints of cells and regions are the rows of a matrix of zeros and ones.");
        }
        [self.on_rank(subject)].into_iter().chain(self.on_objective(subject)).map(|text| paragraph(&text)).collect()
    }

    fn exercises(&self, subject: &Subject) -> Vec<Exercise> {
        let model = &subject.textbook;
        let entries = model.program().entries();
        let density = 100.0 * entries as f64 / (model.variables().len() * model.rows().len()).max(1) as f64;
        let ones = Exercise::new(
            "How many entries of that matrix are 1, and what share of it is that?",
            format!("{}, or {density:.2}%.", thousands(entries as u64)),
        );
        let has_whole_rows = subject.puzzle.rules.filter.keeps_all()
            && is_sudoku(subject.puzzle)
            && subject.families().iter().any(|family| family.name == "row");
        let dependence = has_whole_rows.then(|| {
            Exercise::new(
                "Find a linear dependence among the constraints.",
                "The cell constraints add up to the sum of all variables, and so do the row constraints.",
            )
        });
        // With the answers, the section has said these already.
        let rank = subject.is_handout.then(|| {
            Exercise::new(
                "Compute the matrix's rank. Can the weights 1, 2, 3, …, as an objective, change what a solver returns?",
                "",
            )
        });
        [Some(ones), dependence, rank].into_iter().flatten().collect()
    }

    fn part(&self, subject: &Subject) -> Part {
        let model = &subject.textbook;
        let answers = context! { rank => self.on_rank(subject), objective => self.on_objective(subject) };
        let values = context! {
            has_markings => subject.marked.is_some(),
            has_short_regions => has_short_regions(subject.puzzle),
            constraints => thousands(model.rows().len() as u64),
            variables => thousands(model.variables().len() as u64),
            answers => (!subject.is_handout).then_some(answers),
        };
        let data = json!({
            "rows": rows_for_scripts(subject),
            "options": cover_matrix(&subject.puzzle.without_markings()).unwrap_or_default(),
        });
        Part { data, ..Part::new(include_str!("matrix.html"), values) }
    }

    fn is_finished(&self) -> bool {
        self.rank.is_ok()
    }
}
