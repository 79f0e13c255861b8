//! The declared rules: all that the engines and the checker have in common.

use std::fmt;
use std::sync::Arc;

use super::grid::Cell;
use super::variant::Definition;

/// `window2`: a family, and a number from 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RegionName {
    pub family: Arc<str>,
    pub number: usize,
}

impl fmt::Display for RegionName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.family, self.number)
    }
}

impl RegionName {
    /// `column 4`, for a sentence.
    pub fn in_words(&self) -> String {
        format!("{} {}", family_in_words(&self.family), self.number)
    }
}

pub(crate) fn family_in_words(family: &str) -> &str {
    if family == "col" { "column" } else { family }
}

/// As many different cells as there are digits.
#[derive(Clone, Debug)]
pub(crate) struct Region {
    pub name: RegionName,
    pub cells: Vec<Cell>,
}

impl Region {
    pub fn is_row(&self) -> bool {
        self.cells.iter().all(|cell| cell.row() == self.cells[0].row())
    }

    pub fn is_column(&self) -> bool {
        self.cells.iter().all(|cell| cell.column() == self.cells[0].column())
    }
}

/// A demand on a solution, beyond one digit in each cell.
#[derive(Clone, Debug)]
pub(crate) enum Rule {
    EachDigitOnce(Region),
}

/// A variant laid on a grid of one size.
#[derive(Debug)]
pub(crate) struct Rules {
    pub definition: Arc<Definition>,
    pub size: usize,
    pub list: Vec<Rule>,
}

impl Rules {
    pub fn variant_name(&self) -> &str {
        &self.definition.name
    }

    pub fn regions(&self) -> impl Iterator<Item = &Region> {
        self.list.iter().map(|Rule::EachDigitOnce(region)| region)
    }

    /// In the order in which the variant declares them.
    pub fn families(&self) -> Vec<&str> {
        let mut families = Vec::new();
        for region in self.regions() {
            if !families.contains(&&*region.name.family) {
                families.push(&*region.name.family);
            }
        }
        families
    }

    pub fn regions_of<'a>(&'a self, family: &'a str) -> impl Iterator<Item = &'a Region> {
        self.regions().filter(move |region| &*region.name.family == family)
    }

    /// Whether every row and every column is a region, so that solutions are Latin squares.
    pub fn is_latin(&self) -> bool {
        (0..self.size).all(|line| {
            self.regions().any(|region| region.cells[0].row() == line && region.is_row())
                && self.regions().any(|region| region.cells[0].column() == line && region.is_column())
        })
    }
}
