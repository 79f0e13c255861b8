//! Where a picture of a grid has walls, and which cells it shades.

use crate::sudoku::puzzle::grid::Cell;
use crate::sudoku::puzzle::rule::Rules;

pub(crate) struct Layout {
    pub size: usize,
    /// For each cell, its region in the first family that tiles the grid and isn't rows or columns.
    block: Vec<usize>,
    /// For each cell, whether a region of any other family holds it.
    shaded: Vec<bool>,
    /// The names of those other families.
    pub shaded_families: Vec<String>,
}

impl Layout {
    pub fn new(rules: &Rules) -> Self {
        let size = rules.size;
        let mut block = None;
        let (mut shaded, mut shaded_families) = (vec![false; size * size], Vec::new());
        for (family, regions) in rules.families() {
            let mut owner = vec![0; size * size];
            let regions = regions.into_iter().filter(|region| !region.is_row() && !region.is_column());
            regions
                .for_each(|region| region.cells.iter().for_each(|cell| owner[cell.index(size)] = region.name.number));
            if !owner.contains(&0) {
                block.get_or_insert(owner);
            } else if owner.iter().any(|&number| number > 0) {
                shaded.iter_mut().zip(owner).for_each(|(shaded, number)| *shaded |= number > 0);
                shaded_families.push(family.to_owned());
            }
        }
        Self { size, block: block.unwrap_or(vec![0; size * size]), shaded, shaded_families }
    }

    pub fn is_shaded(&self, cell: Cell) -> bool {
        self.shaded[cell.index(self.size)]
    }

    /// `None` outside the grid, so that the frame is a wall too.
    fn block_at(&self, row: Option<usize>, column: Option<usize>) -> Option<usize> {
        let (row, column) = row.zip(column).filter(|&(row, column)| row < self.size && column < self.size)?;
        Some(self.block[row * self.size + column])
    }

    pub fn has_wall_left_of(&self, row: usize, column: usize) -> bool {
        self.block_at(Some(row), column.checked_sub(1)) != self.block_at(Some(row), Some(column))
    }

    pub fn has_wall_above(&self, row: usize, column: usize) -> bool {
        self.block_at(row.checked_sub(1), Some(column)) != self.block_at(Some(row), Some(column))
    }
}
