//! Numbers and tables, as people read them.

use serde_json::Value;

use crate::formats::table::write_row;
use crate::text::fault::Fault;

/// With each setting that it names as a flag.
pub fn with_flags(fault: &Fault) -> String {
    fault.worded(|setting| format!("--{}", setting.name()))
}

/// The columns in `left` are aligned left, and the others right.
pub fn table(rows: &[Vec<String>], left: &[usize]) -> String {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widest = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|text| text.chars().count()).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..columns).map(widest).collect();
    let line = |row: &Vec<String>| {
        let padded = row.iter().zip(&widths).enumerate().map(|(column, (text, &width))| {
            if left.contains(&column) { format!("{text:<width$}") } else { format!("{text:>width$}") }
        });
        padded.collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

/// JSON objects as rows, under a header that names every field of any of them.
pub fn records_as_rows(records: &[Value], spell: impl Fn(&Value) -> String) -> Vec<Vec<String>> {
    let mut names: Vec<String> = Vec::new();
    for name in records.iter().filter_map(Value::as_object).flat_map(|object| object.keys()) {
        if !names.contains(name) {
            names.push(name.clone());
        }
    }
    let rows = records.iter().map(|record| names.iter().map(|name| spell(&record[name])).collect());
    (!records.is_empty()).then(|| names.clone()).into_iter().chain(rows).collect()
}

pub fn records_as_csv(records: &[Value]) -> String {
    records_as_rows(records, plain).iter().map(write_row).collect()
}

/// A JSON value as a field of a table.
pub fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}
