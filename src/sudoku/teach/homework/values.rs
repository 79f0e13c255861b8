//! Reads `x_r3_c4_d5` values from whatever a solver printed.

use crate::fault::{Fault, fault};
use crate::sudoku::engines::ilp::model::CubeModel;

/// `[row, column, digit]` and the text after the name, if a variable's name starts here.
fn name_at(text: &str) -> Option<([usize; 3], &str)> {
    let mut rest = text;
    let mut numbers = [0; 3];
    for (number, prefix) in numbers.iter_mut().zip(["x_r", "_c", "_d"]) {
        let digits = rest.strip_prefix(prefix)?;
        rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &digits[..digits.len() - rest.len()];
        *number = digits.parse().ok().or((!digits.is_empty()).then_some(usize::MAX))?;
    }
    Some((numbers, rest))
}

pub(crate) fn has_variable_names(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    text.match_indices("x_r").any(|(at, _)| name_at(&text[at..]).is_some())
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_separator = |c: char| c.is_whitespace() || "=:,;\"'*()[]{}<>/|".contains(c);
    // glpsol puts a status between a name and its value, and NumPy a type.
    text.split(is_separator).filter(|word| !["", "b", "nl", "nu", "ns", "nf", "np.float64"].contains(word))
}

/// A value for each variable of the textbook model. Solvers list only what is not 0, and the reduced
/// model has no variable for a clue. So an unlisted variable is 0, or 1 if it is the clue of a cell
/// that has no other digit.
pub(crate) fn read_values(text: &str, model: &CubeModel) -> Result<Vec<f64>, Fault> {
    let size = model.size();
    let text = crate::source::normalise(text).to_ascii_lowercase();
    // HiGHS goes on to list the same names with their duals.
    let lines = text.lines().take_while(|line| !line.starts_with("# dual") && !line.starts_with("# basis"));
    let lines: Vec<&str> = lines.map(|line| line.split('#').next().unwrap_or_default()).collect();
    let is_list_of_ones =
        lines.iter().flat_map(|line| words(line)).all(|word| word.starts_with("x_r")) && !text.contains(['=', ':']);
    let value_column =
        lines.first().and_then(|header| header.split(',').position(|name| name.trim_matches([' ', '"']) == "value"));

    let mut listed: Vec<Option<f64>> = vec![None; model.variables().len()];
    for (index, line) in lines.iter().enumerate() {
        for (at, _) in line.match_indices("x_r") {
            let Some((numbers, rest)) = name_at(&line[at..]) else { continue };
            let name = &line[at..line.len() - rest.len()];
            let fault = |cause: &str| fault!("line {}: {name} {cause}", index + 1);
            if !numbers.iter().all(|number| (1..=size).contains(number)) {
                return Err(fault(&format!(
                    "is no variable of a {size}×{size} puzzle; rows, columns and digits count from 1"
                )));
            }
            let value = match value_column {
                _ if is_list_of_ones => Some(1.0),
                Some(column) => line.split(',').nth(column).and_then(first_number),
                None => value_after(name, rest, &lines[index + 1..]),
            };
            let value = value.ok_or_else(|| fault("is not followed by its value"))?;
            let id = ((numbers[0] - 1) * size + numbers[1] - 1) * size + numbers[2] - 1;
            if listed[id].replace(value).is_some_and(|earlier| earlier != value) {
                return Err(fault("is given twice, with different values"));
            }
        }
    }
    let is_taken = |id: usize| listed[id / size * size..][..size].iter().flatten().any(|&value| value > 0.5);
    let unlisted = |id: usize| if is_taken(id) { 0.0 } else { model.program().variables[id].lower.into() };
    Ok((0..listed.len()).map(|id| listed[id].unwrap_or_else(|| unlisted(id))).collect())
}

fn first_number(text: &str) -> Option<f64> {
    match words(text).next()? {
        "true" => Some(1.0),
        "false" => Some(0.0),
        word => word.parse().ok().filter(|value: &f64| value.is_finite()),
    }
}

fn value_after(name: &str, rest: &str, later_lines: &[&str]) -> Option<f64> {
    let before_next_name = |text: &str| text.split("x_r").next().unwrap_or_default().to_owned();
    // A key within the same JSON object, XML tag or YAML entry.
    let nearby = before_next_name(&[&[rest], &later_lines[..later_lines.len().min(4)]].concat().join("\n"));
    let entry = nearby.split(['}', '>']).next().unwrap_or_default();
    if let Some((_, value)) = ["value\"", "value=", "value:", "\"x\""].iter().find_map(|key| entry.split_once(key)) {
        return first_number(value);
    }
    let own = before_next_name(rest);
    // glpsol wraps after a long name.
    if own.trim().is_empty() && name.len() > 12 {
        return later_lines
            .first()
            .filter(|line| line.starts_with("    ") && !line.contains("x_r"))
            .and_then(|line| first_number(line));
    }
    let has_decimal_comma = own.trim_start_matches([' ', '"']).starts_with([';', '\t', '=']);
    first_number(&if has_decimal_comma { own.trim_end_matches([',', ' ']).replace(',', ".") } else { own })
}
