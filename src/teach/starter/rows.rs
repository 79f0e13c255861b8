//! Any model as a program, with a line for each variable and each row.

use minijinja::context;

use super::{Language, render};
use crate::engines::ilp::model::CubeModel;

pub(crate) fn row_by_row(language: Language, model: &CubeModel, heading: Vec<String>, is_maximised: bool) -> String {
    let names: Vec<String> = model.variables().iter().map(ToString::to_string).collect();
    // A sum with no variable would be a plain number, and no constraint.
    let sum = |terms: &mut dyn Iterator<Item = (usize, i64)>| {
        let term = |(id, factor): (usize, i64)| match (if factor < 0 { '-' } else { '+' }, factor.abs()) {
            (sign, 1) => format!(" {sign} {}", names[id]),
            (sign, times) => format!(" {sign} {times} * {}", names[id]),
        };
        let text: String = terms.map(term).collect();
        if text.is_empty() { "0 * zero".into() } else { text.trim_start_matches([' ', '+']).to_owned() }
    };
    let variables = names.iter().zip(&model.program().variables).map(|(name, bounds)| {
        context! { name, lower => bounds.lower, upper => bounds.upper, is_shown => !bounds.is_auxiliary }
    });
    let rows = model.rows().map(|(label, row)| {
        let (sign, limit) = row.limit.written();
        let sign = if sign == "=" && language != Language::MathProg { "==" } else { sign };
        context! { name => label.to_string(), text => format!("{} {sign} {limit}", sum(&mut row.terms())) }
    });
    let sign = if is_maximised { -1 } else { 1 };
    let values = context! {
        heading,
        is_maximised,
        is_pulp => language == Language::Pulp,
        is_mathprog => language == Language::MathProg,
        lp_file => "my_model.lp",
        objective => sum(&mut model.program().objective.iter().map(|&(id, cost)| (id, sign * cost))),
        variables => variables.collect::<Vec<_>>(),
        rows => rows.collect::<Vec<_>>(),
    };
    render(include_str!("rows.jinja"), values)
}
