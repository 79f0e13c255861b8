//! The declared rules: all that the engines and the checker have in common.

use std::sync::Arc;

use super::definition::Definition;
use super::region::Region;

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
