//! The rules as plain lookup tables, for the generator and the rater.

use std::sync::{Arc, OnceLock};

use crate::puzzle::board::Board;
use crate::puzzle::digits::{DigitSet, Word};
use crate::puzzle::grid::Cell;
use crate::puzzle::region::Region;
use crate::puzzle::rule::Rules;
use crate::setting::deduce::Houses;
use crate::text::fault::{Fault, fault};

/// Cells are numbered as on the board, and regions in the rules' order.
pub(crate) struct Geometry {
    pub board: Board,
    /// The number of digits, and of cells in each of `regions`.
    pub size: usize,
    /// By number.
    pub cells: Vec<Cell>,
    pub regions: Vec<Vec<usize>>,
    /// Those with fewer cells. Only `houses` knows them.
    short_regions: Vec<Vec<usize>>,
    houses: OnceLock<Arc<Houses>>,
    /// The top left cell of each grid whose rows and columns are all regions.
    pub latin_grids: Vec<Cell>,
    /// Each cell's regions, filled up to `stride` by repeating one. A cell in no region gets one
    /// of its own, numbered after the real ones.
    memberships: Vec<u16>,
    counts: Vec<u16>,
    stride: usize,
    /// The number of regions, with those.
    pub slots: usize,
}

/// Refuses, in the name of `what`, the boards on which clues can't be dug.
pub(crate) fn check_board(rules: &Rules, what: &str) -> Result<(), Fault> {
    let board = &rules.board;
    if let Some(cell) = board.extra_cells().next() {
        return Err(fault!("{what} takes no extra cells, such as {cell}"));
    }
    if !board.is_plain() && rules.definition.origins().is_empty() {
        return Err(fault!(
            "{what} needs a square grid with the digits 1 to N, or several that overlap, but this is a {board}"
        ));
    }
    match rules.regions().find(|region| !region.is_full_on(board)) {
        Some(short) => Err(fault!("{what} needs regions that hold every digit, but {} is too short", short.name)),
        None => Ok(()),
    }
}

fn is_latin_at(origin: Cell, rules: &Rules) -> bool {
    let size = rules.board.digit_count();
    let is_inside = |cell: &Cell| {
        (origin.row()..origin.row() + size).contains(&cell.row())
            && (origin.column()..origin.column() + size).contains(&cell.column())
    };
    let mut has_row = vec![false; size];
    let mut has_column = vec![false; size];
    for region in rules.regions().filter(|region| region.cells.len() == size && region.cells.iter().all(is_inside)) {
        has_row[region.cells[0].row() - origin.row()] |= region.is_row();
        has_column[region.cells[0].column() - origin.column()] |= region.is_column();
    }
    !has_row.contains(&false) && !has_column.contains(&false)
}

impl Geometry {
    /// Markings are left to the caller.
    pub fn of_regions(rules: &Rules) -> Self {
        let board = &rules.board;
        let numbered = |region: &Region| region.cells.iter().map(|&cell| board.index(cell)).collect();
        let (regions, short_regions): (Vec<Vec<usize>>, _) =
            rules.regions().map(numbered).partition(|cells: &Vec<usize>| cells.len() == board.digit_count());
        let mut latin_grids = if board.is_plain() { vec![Cell::new(0, 0)] } else { rules.definition.origins() };
        latin_grids.retain(|&origin| is_latin_at(origin, rules));
        let mut of_cell = vec![Vec::new(); board.cell_count()];
        for (number, cells) in regions.iter().enumerate() {
            for &cell in cells.iter() {
                of_cell[cell].push(number as u16);
            }
        }
        let mut slots = regions.len();
        for lonely in of_cell.iter_mut().filter(|regions| regions.is_empty()) {
            lonely.push(slots as u16);
            slots += 1;
        }
        let stride = of_cell.iter().map(Vec::len).max().unwrap_or(1);
        let memberships = of_cell.iter().flat_map(|regions| regions.iter().cycle().take(stride)).copied().collect();
        Self {
            board: board.clone(),
            size: board.digit_count(),
            cells: board.cells().collect(),
            regions,
            short_regions,
            houses: OnceLock::new(),
            latin_grids,
            memberships,
            counts: of_cell.iter().map(|regions| regions.len() as u16).collect(),
            stride,
            slots,
        }
    }

    pub(in crate::setting) fn houses(&self) -> &Arc<Houses> {
        let all = || [&self.regions[..], &self.short_regions].concat();
        self.houses.get_or_init(|| Houses::new(all(), self.cells.len(), self.size).into())
    }

    #[inline(always)]
    pub fn regions_of(&self, cell: usize) -> &[u16] {
        &self.memberships[cell * self.stride..][..self.stride]
    }

    #[inline(always)]
    pub fn distinct_regions_of(&self, cell: usize) -> &[u16] {
        &self.memberships[cell * self.stride..][..self.counts[cell].into()]
    }

    /// The digits that the cell's regions hold, given each region's.
    #[inline(always)]
    pub fn seen_from<W: Word>(&self, cell: usize, held: &[DigitSet<W>]) -> DigitSet<W> {
        match *self.regions_of(cell) {
            [a, b, c] => held[usize::from(a)] | held[usize::from(b)] | held[usize::from(c)],
            ref regions => regions.iter().fold(DigitSet::NONE, |seen, &region| seen | held[usize::from(region)]),
        }
    }

    #[inline(always)]
    pub fn change_regions<W: Word>(
        &self,
        cell: usize,
        held: &mut [DigitSet<W>],
        change: impl Fn(DigitSet<W>) -> DigitSet<W>,
    ) {
        let mut apply = |&region: &u16| held[usize::from(region)] = change(held[usize::from(region)]);
        match self.regions_of(cell) {
            [a, b, c] => [a, b, c].into_iter().for_each(&mut apply),
            regions => regions.iter().for_each(apply),
        }
    }
}
