//! The labelled model of a puzzle: the one value that is solved, exported and explained.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use crate::milp::{Model, Solution, VariableId};
use crate::puzzle::board::Board;
use crate::puzzle::filter::{cell_constraint_name, region_constraint_name};
use crate::puzzle::grid::{Cell, Digit, EMPTY, Grid, Placement};
use crate::puzzle::marking::Kind;
use crate::puzzle::region::RegionName;

/// x(r,c,d). It displays as its name, `x_r3_c4_d5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CubeVariable {
    pub cell: Cell,
    pub digit: Digit,
    /// The number that the digit stands for.
    pub value: u16,
}

impl CubeVariable {
    pub fn new(board: &Board, (cell, digit): Placement) -> Self {
        Self { cell, digit, value: board.value_in(cell, digit) as u16 }
    }
}

impl fmt::Display for CubeVariable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "x_{}_d{}", self.cell.in_names(), self.value)
    }
}

/// It displays as the variable's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum VariableLabel {
    Cube(CubeVariable),
    /// The digit in a cell, in the big-M model.
    Value(Cell),
    /// It helps to state a rule.
    Helper(Arc<str>),
}

impl VariableLabel {
    pub fn placement(&self) -> Option<Placement> {
        match self {
            Self::Cube(x) => Some((x.cell, x.digit)),
            Self::Value(_) | Self::Helper(_) => None,
        }
    }
}

impl fmt::Display for VariableLabel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cube(x) => x.fmt(f),
            Self::Value(cell) => write!(f, "v_{}", cell.in_names()),
            Self::Helper(name) => f.write_str(name),
        }
    }
}

/// What a constraint says. It displays as the constraint's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Label {
    Cell(Cell),
    /// With the value of its digit.
    Region(RegionName, i64),
    Marked {
        kind: Kind,
        /// Its marking, such as `cage3`.
        rule: Arc<str>,
        name: Arc<str>,
    },
    /// On the integers of the big-M model.
    Value(Arc<str>),
    /// The cut that forbids a known solution.
    Forbid,
}

impl Label {
    /// The marking's name, such as `cage3`, or else the family.
    pub fn rule(&self) -> &str {
        if let Self::Marked { rule, .. } = self { rule } else { self.family() }
    }

    /// Whether both are rows of one region.
    pub fn same_rule(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Region(own, _), Self::Region(theirs, _)) if own == theirs)
    }

    pub fn family(&self) -> &str {
        match self {
            Self::Cell(_) => "cell",
            Self::Region(region, _) => &region.family,
            Self::Marked { kind, .. } => kind.name(),
            Self::Value(_) => "big-m",
            Self::Forbid => "forbid",
        }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(cell) => f.write_str(&cell_constraint_name(*cell)),
            Self::Region(region, digit) => f.write_str(&region_constraint_name(region, *digit)),
            Self::Marked { name, .. } | Self::Value(name) => f.write_str(name),
            Self::Forbid => f.write_str("forbid_solution"),
        }
    }
}

/// The cube's variables come first, sorted by cell, then digit.
#[derive(Clone, Debug)]
pub(crate) struct CubeModel {
    model: Model<VariableLabel, Label>,
    /// Digits that were taken out of the model because they are known.
    settled: Grid,
}

impl Deref for CubeModel {
    type Target = Model<VariableLabel, Label>;

    fn deref(&self) -> &Self::Target {
        &self.model
    }
}

impl DerefMut for CubeModel {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.model
    }
}

impl CubeModel {
    pub(super) fn empty(board: &Board) -> Self {
        Self { model: Model::new(), settled: Grid::empty_on(board) }
    }

    pub fn board(&self) -> &Board {
        self.settled.board()
    }

    pub(super) fn settled(&self) -> &Grid {
        &self.settled
    }

    /// With the clues substituted in, once. A cell that is left with one candidate stays.
    pub fn without_clues(&self) -> Self {
        let mut settled = self.settled.clone();
        for (label, variable) in self.variables().iter().zip(&self.program().variables) {
            if let (Some(1), Some((cell, digit))) = (variable.fixed(), label.placement()) {
                settled[cell] = digit;
            }
        }
        Self { model: self.model.reduced(), settled }
    }

    pub fn with_zeros(mut self, placements: &[Placement]) -> Self {
        let ids: Vec<VariableId> = placements.iter().filter_map(|&placement| self.id_of(placement)).collect();
        for id in ids {
            self.fix(id, 0);
        }
        self
    }

    /// The variable of a placement, if the model has it.
    pub fn id_of(&self, placement: Placement) -> Option<VariableId> {
        self.variables().binary_search_by(|x| x.placement().map_or(Ordering::Greater, |own| own.cmp(&placement))).ok()
    }

    /// The placement of each of the cube's variables, by its number.
    pub fn cube(&self) -> impl Iterator<Item = Placement> {
        self.variables().iter().map_while(VariableLabel::placement)
    }

    /// The values that the cube's variables take for a grid.
    pub fn values_for(&self, grid: &Grid) -> Solution {
        self.cube().map(|(cell, digit)| i32::from(grid[cell] == digit)).collect()
    }

    /// What the variables that are not auxiliary put into the grid.
    fn ones(&self, solution: &[i32]) -> impl Iterator<Item = Placement> {
        let labelled = self.variables().iter().zip(&self.program().variables).zip(solution);
        labelled.filter_map(|((label, variable), &value)| match label {
            VariableLabel::Value(cell) if !variable.is_auxiliary => {
                Some((*cell, self.board().digit_in(*cell, value.into())?))
            }
            _ => label.placement().filter(|_| value == 1),
        })
    }

    /// A solution's placements and the settled ones, sorted.
    pub fn placements(&self, solution: &[i32]) -> Vec<Placement> {
        let mut placements: Vec<_> = self.ones(solution).chain(self.settled.filled()).collect();
        placements.sort_unstable();
        placements
    }

    /// Reads the digits off the cube. A cell with none, or with several, is left empty.
    pub fn grid(&self, solution: &[i32]) -> Grid {
        let mut grid = self.settled.clone();
        for same_cell in self.ones(solution).collect::<Vec<_>>().chunk_by(|a, b| a.0 == b.0) {
            let (cell, digit) = same_cell[0];
            grid[cell] = if same_cell.len() == 1 { digit } else { EMPTY };
        }
        grid
    }
}
