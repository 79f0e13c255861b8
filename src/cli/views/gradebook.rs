//! A gradebook as a table, as JSON and as CSV.

use serde_json::{Map, Value, json};

use crate::cli::marks::{Marks, ModelGrade};
use crate::cli::text::{plain, records_as_csv, table};
use crate::formats::json::write_line;
use crate::sudoku::{Marked, ModelVerdict};
use crate::text::words::printable;

type Fields = Map<String, Value>;

const RESULTS: [&str; 7] = ["right", "feasible", "wrong", "incomplete", "undecided", "unreadable", "missing"];

fn fields_of(value: Value) -> Fields {
    if let Value::Object(fields) = value { fields } else { Fields::new() }
}

fn model_fields(Marked { id, file, grade }: &Marked<ModelGrade>) -> Fields {
    let mut fields = fields_of(json!({"id": id, "result": null, "file": file}));
    fields.extend(fields_of(json!(grade.check)));
    fields["result"] = grade.result().into();
    fields
}

/// Those of the model's fields that fit a spreadsheet's cells.
fn flat_model_fields(row: &Marked<ModelGrade>) -> Fields {
    let mut fields = model_fields(row);
    fields.retain(|name, _| !["findings", "comparison"].contains(&name.as_str()));
    for value in fields.values_mut() {
        if let Value::Array(names) = value {
            *value = names.iter().map(plain).collect::<Vec<_>>().join(" ").into();
        }
    }
    if row.grade.check.result == ModelVerdict::Unreadable {
        fields["integer"] = Value::Null;
    }
    fields
}

/// Beside a model's fields, a solution's start with `solution_`.
fn record(marks: &Marks, of_model: fn(&Marked<ModelGrade>) -> Fields) -> Value {
    let solution = json!(marks.solution);
    let Some(mut fields) = marks.model.as_ref().map(of_model) else { return solution };
    let own_fields = fields_of(solution).into_iter().filter(|(name, _)| name != "id");
    fields.extend(own_fields.map(|(name, value)| (format!("solution_{name}"), value)));
    fields.into()
}

pub fn as_json(class: &[Marks]) -> String {
    class.iter().map(|marks| write_line(&record(marks, model_fields))).collect()
}

pub fn as_csv(class: &[Marks]) -> String {
    records_as_csv(&class.iter().map(|marks| record(marks, flat_model_fields)).collect::<Vec<_>>())
}

/// With both, the models' table comes first.
pub fn as_table(class: &[Marks]) -> String {
    let models: Vec<Value> = class.iter().flat_map(|marks| &marks.model).map(|row| model_fields(row).into()).collect();
    let solutions: Vec<Value> = class.iter().flat_map(|marks| &marks.solution).map(|row| json!(row)).collect();
    let of_models = table_with_counts(&models, "summary");
    let of_solutions = table_with_counts(&solutions, "detail");
    match (models.is_empty(), solutions.is_empty()) {
        (true, _) => of_solutions,
        (_, true) => of_models,
        _ => format!("Models\n{of_models}\nSolutions\n{of_solutions}"),
    }
}

fn table_with_counts(records: &[Value], last_column: &str) -> String {
    let columns = ["id", "result", "file", last_column];
    let rows = records.iter().map(|record| columns.map(|column| printable(&plain(&record[column]))).into());
    let count = |result: &str| {
        Some(records.iter().filter(|record| record["result"] == result).count())
            .filter(|&count| count > 0)
            .map(|count| format!("{count} {result}"))
    };
    let counts: Vec<_> = RESULTS.into_iter().filter_map(count).collect();
    let rows: Vec<Vec<String>> = [columns.map(String::from).into()].into_iter().chain(rows).collect();
    format!("{}\n{}.\n", table(&rows, &[0, 1, 2, 3]), counts.join(", "))
}
