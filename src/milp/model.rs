//! A program with a label on each variable and each row.

use std::fmt::Display;

use super::program::{Program, Variable};
use super::reduce::Reduction;
use super::row::{Row, VariableId};

/// `V` labels the variables, and `R` the rows. A label displays as its name.
#[derive(Clone, Debug)]
pub(crate) struct Model<V, R> {
    program: Program,
    variable_labels: Vec<V>,
    row_labels: Vec<R>,
}

impl<V, R> Model<V, R> {
    pub fn new() -> Self {
        Self { program: Program::default(), variable_labels: Vec::new(), row_labels: Vec::new() }
    }

    pub fn reserve(&mut self, variables: usize, rows: usize) {
        self.variable_labels.reserve(variables);
        self.program.variables.reserve(variables);
        self.row_labels.reserve(rows);
        self.program.rows.reserve(rows);
    }

    pub fn add_variable(&mut self, label: V, variable: Variable) -> VariableId {
        self.variable_labels.push(label);
        self.program.variables.push(variable);
        self.variable_labels.len() - 1
    }

    pub fn add_row(&mut self, label: R, row: Row) {
        self.row_labels.push(label);
        self.program.rows.push(row);
    }

    pub fn fix(&mut self, id: VariableId, value: i32) {
        self.program.variables[id] = self.program.variables[id].fixed_at(value);
    }

    pub fn minimise(&mut self, objective: Vec<(VariableId, i64)>) {
        self.program.objective = objective;
    }

    /// See [`Program::least_lost`].
    pub fn promise_least_lost(&mut self, ones: usize) {
        self.program.least_lost = ones;
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The variables' labels, by [`VariableId`].
    pub fn variables(&self) -> &[V] {
        &self.variable_labels
    }

    pub fn row_labels(&self) -> &[R] {
        &self.row_labels
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = (&R, &Row)> + Clone {
        self.row_labels.iter().zip(&self.program.rows)
    }
}

impl<V: Clone, R: Clone> Model<V, R> {
    /// Without what the bounds settle: see [`Reduction`].
    pub fn reduced(&self) -> Self {
        let (program, reduction) = Reduction::of(&self.program, &self.program.variables);
        Self {
            program,
            variable_labels: reduction.variables.iter().map(|&id| self.variable_labels[id].clone()).collect(),
            row_labels: reduction.rows.iter().map(|&number| self.row_labels[number].clone()).collect(),
        }
    }
}

impl<V: Display, R> Model<V, R> {
    /// A sum as people write it: `x − 3 y`.
    pub fn sum_in_words(&self, terms: impl Iterator<Item = (VariableId, i64)>) -> String {
        let term = |(id, coefficient): (VariableId, i64)| {
            let factor = if coefficient.abs() == 1 { String::new() } else { format!("{} ", coefficient.abs()) };
            format!(" {} {factor}{}", if coefficient < 0 { '−' } else { '+' }, self.variable_labels[id])
        };
        terms.map(term).collect::<String>().trim_start_matches([' ', '+']).into()
    }
}
