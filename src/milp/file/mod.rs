//! Reads a model that another program wrote, as CPLEX LP or as MPS.

mod lp;
mod mps;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;

use super::rank::gcd;
use super::{Limit, Row, VariableId};
use crate::text::fault::{Fault, fault};
use crate::text::source::excerpt;

/// Past this, a solver's tolerances could hide a difference of 1.
pub(crate) const LARGEST_NUMBER: f64 = 1e9;
/// From here on, a bound stands for no bound.
const INFINITE: f64 = 1e20;
/// A coefficient such as 0.333333333333 is taken for a fraction whose denominator is at most this.
const LARGEST_DENOMINATOR: i64 = 1_000_000;

/// A variable as its file declares it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Column {
    pub name: String,
    pub lower: f64,
    pub upper: f64,
    pub is_integer: bool,
}

/// A row with a range comes twice, once for each limit.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct NamedRow {
    pub name: String,
    /// Multiplied, if need be, so that its numbers are whole.
    pub row: Row,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct FileModel {
    pub columns: Vec<Column>,
    pub rows: Vec<NamedRow>,
    /// The sum that it minimises, with no constant. `None` if its objective is no sum of the columns.
    pub costs: Option<Vec<(VariableId, f64)>>,
}

/// What is wrong, with its line.
type Located = (usize, Fault);

pub(crate) fn read(text: &str) -> Result<FileModel, Fault> {
    let mut builder = Builder::default();
    let is_mps = text.lines().any(|line| line.trim_end() == "ROWS");
    let outcome = if is_mps { mps::read(text, &mut builder) } else { lp::read(text, &mut builder) };
    outcome.map_err(|(line, cause)| cause.after(format!("line {line}: ")))?;
    Ok(builder.model)
}

#[derive(Default)]
struct Builder {
    model: FileModel,
    ids: FxHashMap<String, VariableId>,
}

impl Builder {
    /// A variable that is new is continuous, and at least 0.
    fn id(&mut self, name: &str) -> VariableId {
        if let Some(&id) = self.ids.get(name) {
            return id;
        }
        self.model.columns.push(Column { name: name.into(), lower: 0.0, upper: f64::INFINITY, is_integer: false });
        self.ids.insert(name.into(), self.ids.len());
        self.ids.len() - 1
    }

    fn column(&mut self, name: &str) -> &mut Column {
        let id = self.id(name);
        &mut self.model.columns[id]
    }

    /// lower ≤ Σ terms ≤ upper.
    fn add_row(&mut self, name: &str, terms: &[(VariableId, f64)], [lower, upper]: [f64; 2]) -> Result<(), Fault> {
        let blame = |cause: Fault| cause.after(format!("in the row {}, ", excerpt(name)));
        if lower == f64::INFINITY || upper == f64::NEG_INFINITY {
            return Err(blame("the limit is infinite".into()));
        }
        let mut add = |limit: fn(i64) -> Limit, rhs: f64| {
            let row = whole_row(terms, limit, rhs).map_err(blame)?;
            self.model.rows.push(NamedRow { name: name.into(), row });
            Ok::<_, Fault>(())
        };
        if lower == upper {
            return add(Limit::Exactly, lower);
        }
        if lower.is_finite() {
            add(Limit::AtLeast, lower)?;
        }
        if upper.is_finite() {
            add(Limit::AtMost, upper)?;
        }
        Ok(())
    }
}

/// A limit or a bound, which may be infinite.
fn limit(text: &str) -> Result<f64, Fault> {
    let value: f64 = text.parse().map_err(|_| fault!("{} is not a number", excerpt(text)))?;
    if value.abs() >= INFINITE { Ok(value.signum() * f64::INFINITY) } else { coefficient(text) }
}

fn coefficient(text: &str) -> Result<f64, Fault> {
    match text.parse::<f64>() {
        Ok(value) if value.abs() <= LARGEST_NUMBER => Ok(value),
        Ok(value) if !value.is_nan() => Err(fault!("{} is past the limit of {LARGEST_NUMBER:e}", excerpt(text))),
        _ => Err(fault!("{} is not a number", excerpt(text))),
    }
}

/// By its continued fraction.
fn denominator(value: f64) -> Option<i64> {
    let mut rest = value.abs();
    let (mut earlier, mut last) = (0.0, 1.0);
    while last <= LARGEST_DENOMINATOR as f64 {
        let multiple = value * last;
        if (multiple - multiple.round()).abs() <= 1e-11 * multiple.abs() {
            return Some(last as i64);
        }
        rest = 1.0 / rest.fract();
        (earlier, last) = (last, rest.floor() * last + earlier);
    }
    None
}

/// The same row, multiplied so that all of its numbers are whole.
pub(crate) fn whole_row(terms: &[(VariableId, f64)], limit: fn(i64) -> Limit, rhs: f64) -> Result<Row, Fault> {
    let numbers = || terms.iter().map(|&(_, coefficient)| coefficient).chain([rhs]);
    let mut scale = 1;
    for number in numbers() {
        let too_fine = || fault!("{number} has more decimals than can be checked exactly; round it to six");
        let own = denominator(number).ok_or_else(too_fine)?;
        scale *= own / gcd(scale.into(), own.into()) as i64;
        if scale > LARGEST_DENOMINATOR {
            return Err(too_fine());
        }
    }
    if let Some(number) = numbers().find(|number| (number * scale as f64).abs() > 1e3 * LARGEST_NUMBER) {
        return Err(fault!("{number} is too large beside the row's fractions"));
    }
    let whole = |number: f64| (number * scale as f64).round() as i64;
    Ok(Row::weighted(terms.iter().map(|&(id, coefficient)| (id, whole(coefficient))), limit(whole(rhs))))
}
