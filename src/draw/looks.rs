//! How each family of regions is shown, so that a reader can tell every rule from the picture.

use crate::puzzle::board::Board;
use crate::puzzle::grid::Cell;
use crate::puzzle::region::Region;
use crate::puzzle::rule::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Look {
    Walled,
    Shaded,
    /// Each region's cells carry one small letter.
    Lettered,
}

pub(crate) struct Family<'a> {
    pub name: &'a str,
    /// Without rows and columns, which need no drawing.
    pub regions: Vec<&'a Region>,
    pub look: Look,
}

/// The first family that tiles the grid with connected regions gets the walls. Others are shaded
/// if that keeps their regions apart, and lettered if not.
pub(crate) fn of(rules: &Rules) -> Vec<Family<'_>> {
    let board = &rules.board;
    let mut families: Vec<Family> = Vec::new();
    let mut shaded = Vec::new();
    for (name, mut regions) in rules.families() {
        regions.retain(|region| !goes_without_saying(region, board));
        if regions.is_empty() {
            continue;
        }
        let has_walls = families.iter().any(|family| family.look == Look::Walled);
        let with_these = [&shaded[..], &regions].concat();
        // Everyone knows the two diagonals, though they cross. Any other shading would blur them.
        let is_clear = || with_these.iter().all(|region| is_diagonal(region, board)) || stand_apart(&with_these, board);
        let look = if !has_walls && tile(&regions, board) && regions.iter().all(|region| is_connected(&region.cells)) {
            Look::Walled
        } else if is_clear() {
            shaded = with_these;
            Look::Shaded
        } else {
            Look::Lettered
        };
        families.push(Family { name, regions, look });
    }
    families
}

/// The families beyond rows, columns and boxes.
pub(crate) fn extra(rules: &Rules) -> Vec<Family<'_>> {
    of(rules).into_iter().filter(|family| family.look != Look::Walled).collect()
}

fn are_neighbours(a: Cell, b: Cell) -> bool {
    a.row().abs_diff(b.row()) + a.column().abs_diff(b.column()) == 1
}

/// A whole row or column does, but not just any few cells in a line.
fn goes_without_saying(region: &Region, board: &Board) -> bool {
    let is_whole = matches!(&*region.name.family, "row" | "col") || board.is_square() && region.is_full_on(board);
    is_whole && (region.is_row() || region.is_column())
}

fn is_diagonal(region: &Region, board: &Board) -> bool {
    let falls = region.cells.iter().all(|cell| cell.row() == cell.column());
    let rises = region.cells.iter().all(|cell| cell.row() + cell.column() == board.rows() - 1);
    board.is_square() && region.is_full_on(board) && (falls || rises)
}

pub(super) fn is_connected(cells: &[Cell]) -> bool {
    let mut frontier = vec![cells[0]];
    let mut unreached = cells[1..].to_vec();
    while let Some(cell) = frontier.pop() {
        frontier.extend(unreached.extract_if(.., |&mut other| are_neighbours(cell, other)));
    }
    unreached.is_empty()
}

/// For each cell, the place of its region in the list. `None` if two regions overlap.
fn owners(regions: &[&Region], board: &Board) -> Option<Vec<Option<usize>>> {
    let mut owners = vec![None; board.cell_count()];
    let mut cells =
        regions.iter().enumerate().flat_map(|(place, region)| region.cells.iter().map(move |&cell| (place, cell)));
    cells.all(|(place, cell)| owners[board.index(cell)].replace(place).is_none()).then_some(owners)
}

fn tile(regions: &[&Region], board: &Board) -> bool {
    owners(regions, board).is_some_and(|owners| board.drawn_cells().all(|cell| owners[board.index(cell)].is_some()))
}

/// Whether each region is a patch of its own, or there is only one.
fn stand_apart(regions: &[&Region], board: &Board) -> bool {
    let Some(owners) = owners(regions, board) else { return false };
    let owner = |cell: Cell| owners[board.index(cell)];
    let touches_another = |cell: Cell| {
        let mut neighbours = [[0, 1], [1, 0]].into_iter().filter_map(|step| board.moved(cell, step));
        neighbours.any(|other| owner(cell).zip(owner(other)).is_some_and(|(first, second)| first != second))
    };
    let are_connected = regions.iter().all(|region| is_connected(&region.cells));
    regions.len() <= 1 || are_connected && !board.drawn_cells().any(touches_another)
}
