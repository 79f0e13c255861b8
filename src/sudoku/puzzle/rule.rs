//! The declared rules: all that the engines and the checker have in common.

use std::sync::Arc;

use super::definition::Definition;
use super::region::Region;

/// A demand on a solution, beyond one digit in each cell.
///
/// Whatever solves, checks or makes puzzles matches on this itself, with no wildcard. A new kind of
/// rule then fails to compile wherever it would be ignored.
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

    /// Each family's name and regions, in the order in which the variant declares them.
    pub fn families(&self) -> Vec<(&str, Vec<&Region>)> {
        let mut families: Vec<(&str, Vec<&Region>)> = Vec::new();
        for Rule::EachDigitOnce(region) in &self.list {
            match families.iter_mut().find(|(name, _)| **name == *region.name.family) {
                Some((_, regions)) => regions.push(region),
                None => families.push((&region.name.family, vec![region])),
            }
        }
        families
    }

    pub fn family_names(&self) -> Vec<&str> {
        self.families().into_iter().map(|(name, _)| name).collect()
    }

    /// Whether every row and every column is a region, so that solutions are Latin squares.
    pub fn is_latin(&self) -> bool {
        let (mut rows, mut columns) = (0u128, 0u128);
        for Rule::EachDigitOnce(region) in &self.list {
            rows |= u128::from(region.is_row()) << region.cells[0].row();
            columns |= u128::from(region.is_column()) << region.cells[0].column();
        }
        [rows, columns].iter().all(|lines| lines.count_ones() as usize == self.size)
    }
}
