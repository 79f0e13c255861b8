//! Star Battle, and Queens, which is the same with one star. The digit 1 is a star.

use std::collections::BTreeMap;

use super::{Sheet, listed, run};
use crate::puzzle::grid::Cell;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct StarBattle {
    pub stars: usize,
    /// The number of each cell's region. In Queens a region is a colour, and may be in several pieces.
    pub regions: Sheet<usize>,
    pub is_queens: bool,
}

impl StarBattle {
    /// In the order of the regions' numbers.
    pub fn cells_by_region(&self) -> Vec<Vec<Cell>> {
        let mut regions = BTreeMap::<usize, Vec<Cell>>::new();
        for cell in self.regions.size.cells() {
            regions.entry(self.regions[cell]).or_default().push(cell);
        }
        regions.into_values().collect()
    }

    /// Each row, column and region has so many stars. No two stars touch, so a block of 2×2 cells has at most one.
    pub(super) fn rules(&self) -> Vec<String> {
        let size = self.regions.size;
        let stars = self.stars;
        let lines = size.lines().map(|line| format!("sum {stars} {}", run(&line)));
        let regions = self.cells_by_region().into_iter().map(|cells| format!("sum {stars} {}", listed(&cells)));
        let blocks = size.blocks().map(|block| format!("{} <= 1", listed(&block).replace(' ', " + ")));
        lines.chain(regions).chain(blocks).collect()
    }
}
