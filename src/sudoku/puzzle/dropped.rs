//! Constraints that an experiment leaves out of the rules.

use std::collections::HashSet;

use super::Puzzle;
use super::grid::{Cell, Digit, Placement, digits};
use super::region::RegionName;
use super::rule::{Rule, Rules};

#[derive(Clone, Debug, Default)]
pub(crate) struct Dropped {
    /// As the user named them.
    pub names: Vec<String>,
    cells: HashSet<Cell>,
    region_digits: HashSet<(RegionName, Digit)>,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "there is no constraint {name:?}; name a family (cell, {families}), a region (row1) or one constraint (row1_digit2, cell_r1_c2)"
)]
pub(crate) struct UnknownConstraint {
    name: String,
    families: String,
}

impl Dropped {
    /// Each name is a family (`row`), a region (`row1`) or one constraint (`row1_digit5`, `cell_r1_c2`).
    pub fn parse(names: &[String], rules: &Rules) -> Result<Self, UnknownConstraint> {
        let mut dropped = Self::default();
        for typed in names {
            let name = typed.trim().to_ascii_lowercase();
            let name = if rules.family_names().contains(&"column") { name } else { name.replacen("column", "col", 1) };
            let cells: Vec<Cell> =
                Cell::all(rules.size).filter(|&cell| name == "cell" || name == cell_constraint_name(cell)).collect();
            let mut region_digits = Vec::new();
            for region in rules.list.iter().map(|Rule::EachDigitOnce(region)| &region.name) {
                let is_whole = name == *region.family || name == region.to_string();
                let named =
                    digits(rules.size).filter(|&digit| is_whole || name == region_constraint_name(region, digit));
                region_digits.extend(named.map(|digit| (region.clone(), digit)));
            }
            if cells.is_empty() && region_digits.is_empty() {
                return Err(UnknownConstraint { name: typed.clone(), families: rules.family_names().join(", ") });
            }
            dropped.cells.extend(cells);
            dropped.region_digits.extend(region_digits);
            dropped.names.push(name);
        }
        Ok(dropped)
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    pub fn has_cell(&self, cell: Cell) -> bool {
        !self.cells.is_empty() && self.cells.contains(&cell)
    }

    pub fn has_region(&self, region: &RegionName, digit: Digit) -> bool {
        !self.region_digits.is_empty() && self.region_digits.contains(&(region.clone(), digit))
    }

    /// Placements that are no clue and that no constraint mentions any more. The engines leave them
    /// out; each one doubles the number of solutions.
    pub fn loose_placements(&self, puzzle: &Puzzle) -> Vec<Placement> {
        let cells = Cell::all(puzzle.size()).filter(|&cell| self.has_cell(cell));
        let placements = cells.flat_map(|cell| digits(puzzle.size()).map(move |digit| (cell, digit)));
        let is_loose = |&(cell, digit): &Placement| {
            puzzle.clues[cell] != digit
                && puzzle.rules.list.iter().all(|Rule::EachDigitOnce(region)| {
                    !region.cells.contains(&cell) || self.has_region(&region.name, digit)
                })
        };
        placements.filter(is_loose).collect()
    }
}

pub(crate) fn cell_constraint_name(cell: Cell) -> String {
    format!("cell_r{}_c{}", cell.row() + 1, cell.column() + 1)
}

pub(crate) fn region_constraint_name(region: &RegionName, digit: Digit) -> String {
    format!("{region}_digit{digit}")
}
