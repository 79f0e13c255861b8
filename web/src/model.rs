//! The model's rows and its relaxation, in the shapes that the page draws.

use std::collections::HashSet;

use bincube::sudoku::{Formulation, Language, Model, Solver, Sums, Variable};
use serde_json::{Value, json};

use crate::Outcome;
use crate::cells::Cells;
use crate::work::Work;

const MOST_ROWS_SHOWN: usize = 100;

/// The model's size, its families of constraints, and the rows of one rule.
pub fn rows(work: &Work, rule: &str) -> Outcome<Value> {
    let unmarked = work.unmarked()?;
    let of_genre: HashSet<String> = unmarked.rules_in_detail().into_iter().map(|rule| rule.name).collect();
    let rules =
        Model::new(&unmarked, Formulation::Textbook, Sums::Auto)?.constraints().map(|row| row.rule).collect::<Vec<_>>();
    let mut families: Vec<String> = rules.into_iter().filter(|rule| !of_genre.contains(rule)).collect();
    families.dedup();
    let model = match work.model() {
        Ok(model) => model,
        Err(refusal) => return Ok(json!({"families": families, "refusal": refusal.to_string()})),
    };
    // The big-M rows belong to pairs of cells, and not to one family.
    let is_family = families.iter().any(|family| family == rule);
    let rule = if is_family && work.formulation == Formulation::BigM { "big-m" } else { rule };
    let own: Vec<_> = model.constraints().enumerate().filter(|(_, row)| row.rule == rule).collect();
    let shown = own.iter().take(MOST_ROWS_SHOWN).map(|(place, row)| json!([row.name, model.in_words(*place)]));
    Ok(json!({
        "families": families,
        "variables": model.variables().len(),
        "constraints": model.constraints().len(),
        "rule": rule,
        "count": own.len(),
        "rows": shown.collect::<Vec<_>>(),
    }))
}

/// Each share is a cell, a digit and how much of it there is. Big-M has a cell's value, and no digit.
pub fn relax(work: &Work, solver: &Solver) -> Outcome<Value> {
    let model = work.model()?;
    let cells = Cells::of(&work.unmarked()?);
    let relaxation = solver.relax(&model)?;
    let share = |(variable, value): (Variable, f64)| {
        let cell = cells.number_at(variable.cell?);
        let digit = variable.digit.map(|value| cells.digit_of(value as u8));
        let is_drawn = variable.digit.is_some() || work.formulation == Formulation::BigM;
        (is_drawn && value > 1e-6).then(|| json!([cell, digit, value]))
    };
    let shares = relaxation.vertex.map(|vertex| Vec::from_iter(model.variables().zip(vertex).filter_map(share)));
    Ok(json!({"shares": shares, "is_only_point": relaxation.is_only_point}))
}

/// Of all digits in all empty cells, how many the LP rules out.
pub fn strength(work: &Work, solver: &Solver) -> Outcome<Value> {
    let puzzle = work.puzzle()?;
    let empty_cells = puzzle.clues().digits().iter().filter(|&&digit| digit == 0).count();
    Ok(json!({"ruled_out": solver.ruled_out(&work.model()?)?, "of": empty_cells * puzzle.size()}))
}

pub fn lp_file(work: &Work) -> Outcome<String> {
    Ok(titled(&work.model()?.to_lp(), '\\', &work.title))
}

pub fn program(work: &Work, language: Language) -> Outcome<String> {
    Ok(titled(&work.model()?.to_program(language)?, '#', &work.title))
}

/// The title becomes a comment after the second line, since Python may take one before that for the file's encoding.
fn titled(text: &str, comment: char, title: &str) -> String {
    let line = format!("{comment} Title: {}", title.replace(char::is_control, " "));
    let mut lines: Vec<&str> = text.split('\n').collect();
    if !title.is_empty() {
        lines.insert(lines.len().min(2), &line);
    }
    lines.join("\n")
}
