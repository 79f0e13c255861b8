//! The rank of the constraint matrix, by sparse elimination in exact integers.

use std::collections::HashMap;

use crate::sudoku::engines::ilp::model::{Label, Model, VariableId};

/// Sorted by variable. The last entry is the pivot.
type Row = Vec<(VariableId, i128)>;

/// The rows of a model in echelon form.
pub(crate) struct RowSpace {
    by_pivot: HashMap<VariableId, Row>,
}

impl RowSpace {
    /// `None` if a number outgrows 128 bits, which no built-in variant comes near.
    pub fn of(model: &Model) -> Option<Self> {
        // Region rows stay within one level of the cube, so taking them first keeps the rows short.
        let (cells, regions): (Vec<_>, Vec<_>) =
            model.constraints.iter().partition(|row| matches!(row.label, Label::Cell(_)));
        let mut space = Self { by_pivot: HashMap::new() };
        for constraint in regions.into_iter().chain(cells) {
            let rest = space.reduce(&constraint.terms)?;
            if let Some(&(pivot, _)) = rest.last() {
                space.by_pivot.insert(pivot, rest);
            }
        }
        Some(space)
    }

    pub fn rank(&self) -> usize {
        self.by_pivot.len()
    }

    /// Whether the sum of these variables is a linear combination of the rows.
    pub fn implies(&self, terms: &[VariableId]) -> bool {
        self.reduce(terms).is_some_and(|rest| rest.is_empty())
    }

    fn reduce(&self, terms: &[VariableId]) -> Option<Row> {
        let mut row: Row = terms.iter().map(|&id| (id, 1)).collect();
        row.sort_unstable();
        while let Some(known) = row.last().and_then(|(pivot, _)| self.by_pivot.get(pivot)) {
            row = cancel_pivot(&row, known)?;
        }
        Some(row)
    }
}

/// a·left − b·right, with a and b chosen so that the shared pivot vanishes.
fn cancel_pivot(left: &Row, right: &Row) -> Option<Row> {
    let (a, b) = (right.last()?.1, left.last()?.1);
    let mut result = Row::with_capacity(left.len() + right.len());
    let (mut left, mut right) = (left.iter().peekable(), right.iter().peekable());
    while let Some(id) = [left.peek(), right.peek()].into_iter().flatten().map(|entry| entry.0).min() {
        let [x, y] = [&mut left, &mut right].map(|side| side.next_if(|entry| entry.0 == id).map_or(0, |entry| entry.1));
        let value = x.checked_mul(a)?.checked_sub(y.checked_mul(b)?)?;
        if value != 0 {
            result.push((id, value));
        }
    }
    let divisor = result.iter().fold(0, |divisor, entry| if divisor == 1 { 1 } else { gcd(divisor, entry.1) });
    if divisor > 1 {
        result.iter_mut().for_each(|entry| entry.1 /= divisor);
    }
    Some(result)
}

pub(crate) fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}
