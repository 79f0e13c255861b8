//! The same program with its variables and its rows in another order. A search may take far more or less time on it.

use std::borrow::Cow;

use super::program::Program;
use super::row::{Row, VariableId};
use crate::work::random::Shuffle;

pub(crate) struct Shuffled<'a> {
    pub program: Cow<'a, Program>,
    /// The new number of each variable. It is empty if none has moved.
    places: Vec<VariableId>,
}

impl<'a> Shuffled<'a> {
    pub fn of(original: &'a Program, shuffle: Shuffle) -> Self {
        if shuffle == Shuffle::NONE {
            return Self { program: Cow::Borrowed(original), places: Vec::new() };
        }
        let places = shuffle.places(original.variables.len());
        let mut program = Program {
            variables: original.variables.clone(),
            rows: original.rows.iter().map(|row| moved(row, &places)).collect(),
            objective: original.objective.iter().map(|&(id, cost)| (places[id], cost)).collect(),
            least_lost: original.least_lost,
            continuous: original.continuous.iter().map(|&id| places[id]).collect(),
            seed: shuffle.0,
        };
        for (&place, &variable) in places.iter().zip(&original.variables) {
            program.variables[place] = variable;
        }
        program.continuous.sort_unstable();
        shuffle.apply(&mut program.rows);
        Self { program: Cow::Owned(program), places }
    }

    /// A row over the original's variables, in terms of the shuffled ones.
    pub fn carry(&self, row: Row) -> Row {
        if self.places.is_empty() { row } else { moved(&row, &self.places) }
    }

    /// A point of the shuffled program, in the original's order.
    pub fn restore<'p, T: Copy>(&self, point: &'p [T]) -> Cow<'p, [T]> {
        if self.places.is_empty() { point.into() } else { self.places.iter().map(|&place| point[place]).collect() }
    }
}

fn moved(row: &Row, places: &[VariableId]) -> Row {
    Row::weighted(row.terms().map(|(id, coefficient)| (places[id], coefficient)), row.limit)
}
