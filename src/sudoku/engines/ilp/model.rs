//! The labelled model: the one value that is solved, exported and explained.

use std::fmt;

use crate::sudoku::puzzle::dropped::{Dropped, cell_constraint_name, region_constraint_name};
use crate::sudoku::puzzle::grid::{Cell, Digit, EMPTY, Grid, Placement};
use crate::sudoku::puzzle::region::RegionName;

/// A position in [`Model::variables`].
pub(crate) type VariableId = usize;

/// How far from 0 or 1 a solver's value may be and still count as that integer.
pub(crate) const INTEGRALITY_TOLERANCE: f64 = 1e-5;

pub(crate) fn is_fractional(value: f64) -> bool {
    !(value.abs() <= INTEGRALITY_TOLERANCE || (value - 1.0).abs() <= INTEGRALITY_TOLERANCE)
}

/// x(r,c,d). It displays as its name, `x_r3_c4_d5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Variable {
    pub cell: Cell,
    pub digit: Digit,
    /// The value that its bounds pin it to.
    pub fixed: Option<bool>,
}

impl Variable {
    pub fn placement(&self) -> Placement {
        (self.cell, self.digit)
    }

    pub fn bounds(&self) -> (f64, f64) {
        self.fixed.map_or((0.0, 1.0), |value| (value.into(), value.into()))
    }
}

impl fmt::Display for Variable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "x_r{}_c{}_d{}", self.cell.row() + 1, self.cell.column() + 1, self.digit)
    }
}

/// What a constraint says. It displays as the constraint's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Label {
    Cell(Cell),
    Region(RegionName, Digit),
    /// The cut that forbids a known solution.
    Forbid,
}

impl Label {
    pub fn family(&self) -> &str {
        match self {
            Self::Cell(_) => "cell",
            Self::Region(region, _) => &region.family,
            Self::Forbid => "forbid",
        }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(cell) => f.write_str(&cell_constraint_name(*cell)),
            Self::Region(region, digit) => f.write_str(&region_constraint_name(region, *digit)),
            Self::Forbid => f.write_str("forbid_solution"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sense {
    Equal,
    AtMost,
    AtLeast,
}

impl Sense {
    pub fn holds(self, sum: i64, rhs: i64) -> bool {
        match self {
            Self::Equal => sum == rhs,
            Self::AtMost => sum <= rhs,
            Self::AtLeast => sum >= rhs,
        }
    }

    pub fn sign(self) -> &'static str {
        match self {
            Self::Equal => "=",
            Self::AtMost => "<=",
            Self::AtLeast => ">=",
        }
    }
}

/// A sum of variables, each with coefficient 1, set against a number.
#[derive(Clone, Debug)]
pub(crate) struct Constraint {
    pub label: Label,
    pub terms: Vec<VariableId>,
    pub sense: Sense,
    pub rhs: i64,
}

impl Constraint {
    pub fn exactly_one(label: Label, terms: impl IntoIterator<Item = VariableId>) -> Self {
        Self { label, terms: terms.into_iter().collect(), sense: Sense::Equal, rhs: 1 }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Model {
    /// Sorted by cell, then digit.
    pub variables: Vec<Variable>,
    pub constraints: Vec<Constraint>,
    /// The terms to minimise. A Sudoku needs none: any feasible point will do.
    pub objective: Vec<(VariableId, i64)>,
    /// Digits that were taken out of the model because they are known.
    pub settled: Grid,
}

impl Model {
    pub fn without(mut self, dropped: &Dropped) -> Self {
        self.constraints.retain(|row| match &row.label {
            Label::Cell(cell) => !dropped.has_cell(*cell),
            Label::Region(region, digit) => !dropped.has_region(region, *digit),
            Label::Forbid => true,
        });
        self
    }

    pub fn with_zeros(mut self, placements: &[Placement]) -> Self {
        self.ones_of(placements).into_iter().for_each(|id| self.variables[id].fixed = Some(false));
        self
    }

    pub fn fixed(&self) -> Vec<Option<bool>> {
        self.variables.iter().map(|variable| variable.fixed).collect()
    }

    /// The variables of those placements that the model has.
    pub fn ones_of(&self, placements: &[Placement]) -> Vec<VariableId> {
        placements
            .iter()
            .filter_map(|placement| self.variables.binary_search_by_key(placement, Variable::placement).ok())
            .collect()
    }

    pub fn placements_of(&self, ones: &[VariableId]) -> impl Iterator<Item = Placement> {
        ones.iter().map(|&id| self.variables[id].placement())
    }

    /// These variables' placements and the settled ones, sorted.
    pub fn solution(&self, ones: &[VariableId]) -> Vec<Placement> {
        let mut solution: Vec<_> = self.placements_of(ones).chain(self.settled.filled()).collect();
        solution.sort_unstable();
        solution
    }

    /// A value for each variable: 1 for these, and 0 for the rest.
    pub fn point(&self, ones: &[VariableId]) -> Vec<f64> {
        let mut values = vec![0.0; self.variables.len()];
        ones.iter().for_each(|&id| values[id] = 1.0);
        values
    }

    /// Whether the constraints hold, if that doesn't depend on any variable.
    pub fn constant_truth(&self) -> Option<bool> {
        let fails = self.constraints.iter().any(|row| row.terms.is_empty() && !row.sense.holds(0, row.rhs));
        (fails || self.variables.is_empty()).then_some(!fails)
    }

    /// The variables that a solver's values set to 1.
    pub fn round(&self, values: &[f64]) -> Result<Vec<VariableId>, String> {
        if values.len() != self.variables.len() {
            return Err(format!("{} values came back for {} variables", values.len(), self.variables.len()));
        }
        match values.iter().position(|&value| is_fractional(value)) {
            Some(id) => Err(format!("{} came back as {}, which is not binary", self.variables[id], values[id])),
            None => Ok((0..values.len()).filter(|&id| values[id] > 0.5).collect()),
        }
    }

    /// Reads the digits off the cube. A cell with none, or with several, is left empty.
    pub fn grid(&self, ones: &[VariableId]) -> Grid {
        let mut grid = self.settled.clone();
        for same_cell in ones.chunk_by(|&a, &b| self.variables[a].cell == self.variables[b].cell) {
            let Variable { cell, digit, .. } = self.variables[same_cell[0]];
            grid[cell] = if same_cell.len() == 1 { digit } else { EMPTY };
        }
        grid
    }
}
