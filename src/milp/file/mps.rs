//! The MPS format, free or fixed. No name may hold a space.

use rustc_hash::FxHashMap;

use super::{Builder, Located, coefficient, limit};
use crate::milp::VariableId;
use crate::text::fault::{Fault, fault};
use crate::text::source::excerpt;

/// Sections that bear on no row.
const PASSED_OVER: [&str; 6] = ["NAME", "OBJSENSE", "OBJNAME", "QUADOBJ", "QMATRIX", "QSECTION"];

struct Declared<'a> {
    name: &'a str,
    line: usize,
    /// `N`, `E`, `L` or `G`.
    kind: &'a str,
    terms: Vec<(VariableId, f64)>,
    rhs: f64,
    range: Option<f64>,
}

#[derive(Default)]
struct Mps<'a> {
    rows: Vec<Declared<'a>>,
    places: FxHashMap<&'a str, usize>,
    /// Between the markers INTORG and INTEND.
    are_integers: bool,
    is_maximised: bool,
    /// Its objective is quadratic, or has a number past our limit.
    has_odd_objective: bool,
}

pub(super) fn read(text: &str, builder: &mut Builder) -> Result<(), Located> {
    let mut mps = Mps::default();
    let mut section = "NAME";
    let mut last_line = 1;
    for (number, line) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
        let fields: Vec<&str> = line.split_whitespace().collect();
        // PuLP gives the sense only in a comment.
        mps.is_maximised |= line.starts_with("*SENSE:Max");
        if fields.is_empty() || line.starts_with('*') {
            continue;
        }
        last_line = number;
        let is_heading = !line.starts_with([' ', '\t'])
            && (fields.len() == 1 || fields[0].starts_with(['Q', 'N', 'O']) && fields.len() == 2 && section != "ROWS");
        let outcome = if is_heading {
            section = if ["MAX", "MIN"].contains(&fields[0]) { section } else { fields[0] };
            mps.open(&fields)
        } else {
            mps.add(section, &fields, number, builder)
        };
        outcome.map_err(|cause| (number, cause))?;
        mps.is_maximised |= section == "OBJSENSE" && line.to_ascii_uppercase().contains("MAX");
        mps.has_odd_objective |= section.starts_with('Q') && !is_heading;
    }
    if section != "ENDATA" {
        return Err((last_line, "the file stops here with no ENDATA, so it may be cut short".into()));
    }
    builder.model.costs = mps.costs();
    for Declared { name, line, kind, terms, rhs, range } in mps.rows {
        let width = range.map_or(f64::INFINITY, f64::abs);
        let limits = match (kind, range) {
            ("N", _) => continue,
            ("E", None) => [rhs, rhs],
            ("E", Some(..0.0)) | ("L", _) => [rhs - width, rhs],
            _ => [rhs, rhs + width],
        };
        let limits = limits.map(|limit| if limit.is_nan() { -rhs } else { limit });
        builder.add_row(name, &terms, limits).map_err(|cause| (line, cause))?;
    }
    Ok(())
}

impl<'a> Mps<'a> {
    /// The objective is the first row of the kind `N`.
    fn costs(&self) -> Option<Vec<(VariableId, f64)>> {
        let sign = if self.is_maximised { -1.0 } else { 1.0 };
        let terms = self.rows.iter().find(|row| row.kind == "N").into_iter().flat_map(|row| &row.terms);
        (!self.has_odd_objective).then(|| terms.map(|&(id, weight)| (id, sign * weight)).collect())
    }

    fn open(&self, fields: &[&str]) -> Result<(), Fault> {
        let is_of_row = |name: &str| self.places.get(name).is_some_and(|&place| self.rows[place].kind != "N");
        match fields {
            ["QCMATRIX" | "QSECTION", name] if is_of_row(name) => {
                Err(fault!("the row {} is quadratic, and only linear rows can be checked", excerpt(name)))
            }
            _ => Ok(()),
        }
    }

    fn row(&mut self, name: &str) -> Result<&mut Declared<'a>, Fault> {
        let place = self.places.get(name).ok_or_else(|| fault!("no row {} is declared under ROWS", excerpt(name)))?;
        Ok(&mut self.rows[*place])
    }

    fn add(&mut self, section: &str, fields: &[&'a str], line: usize, builder: &mut Builder) -> Result<(), Fault> {
        // A column's name comes first. The name of a set of limits may be left out.
        let pairs = fields[fields.len() % 2..].chunks(2);
        match (section, fields) {
            ("ROWS", &[kind @ ("N" | "E" | "L" | "G"), name]) => {
                if self.places.insert(name, self.rows.len()).is_some() {
                    return Err(fault!("the row {} is declared twice", excerpt(name)));
                }
                self.rows.push(Declared { name, line, kind, terms: Vec::new(), rhs: 0.0, range: None });
            }
            ("COLUMNS", [_, "'MARKER'", marker]) => self.are_integers = marker.contains("INTORG"),
            ("COLUMNS", [name, _, _] | [name, _, _, _, _]) => {
                builder.column(name).is_integer |= self.are_integers;
                for pair in pairs {
                    let row = self.row(pair[0])?;
                    match coefficient(pair[1]) {
                        Err(_) if row.kind == "N" => self.has_odd_objective = true,
                        number => row.terms.push((builder.id(name), number?)),
                    }
                }
            }
            ("RHS" | "RANGES", [_, _, ..]) => {
                for pair in pairs {
                    let row = self.row(pair[0])?;
                    match (row.kind, section) {
                        ("N", _) => {}
                        (_, "RHS") => row.rhs = limit(pair[1])?,
                        _ => row.range = Some(limit(pair[1])?),
                    }
                }
            }
            ("BOUNDS", [kind, rest @ ..]) => bound(kind, rest, builder)?,
            _ if PASSED_OVER.contains(&section) => {}
            ("ROWS" | "COLUMNS" | "RHS" | "RANGES", _) => {
                return Err(fault!("this line doesn't fit the section {section}"));
            }
            ("ENDATA", _) => return Err("more follows the ENDATA of the model".into()),
            _ => return Err(fault!("the section {} can't be checked; write it as linear rows", excerpt(section))),
        }
        Ok(())
    }
}

fn bound(kind: &str, fields: &[&str], builder: &mut Builder) -> Result<(), Fault> {
    let takes_value = ["UP", "LO", "FX", "LI", "UI"].contains(&kind);
    let (name, value) = match (fields, takes_value) {
        ([name, value] | [_, name, value], true) => (name, limit(value)?),
        ([name] | [_, name] | [_, name, _], false) => (name, 0.0),
        _ => return Err("this line doesn't fit the section BOUNDS".into()),
    };
    let column = builder.column(name);
    [column.lower, column.upper] = match kind {
        "UP" | "UI" => [column.lower, value],
        "LO" | "LI" => [value, column.upper],
        "FX" => [value, value],
        "FR" => [f64::NEG_INFINITY, f64::INFINITY],
        "MI" => [f64::NEG_INFINITY, column.upper],
        "PL" => [column.lower, f64::INFINITY],
        "BV" => [column.lower.max(0.0), column.upper.min(1.0)],
        _ => return Err(fault!("a bound of the kind {} can't be checked", excerpt(kind))),
    };
    column.is_integer |= ["BV", "LI", "UI"].contains(&kind);
    Ok(())
}
