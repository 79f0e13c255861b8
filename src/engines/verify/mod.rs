//! The plain rule checker. It knows no model and no search, and reads markings as they are stated.

mod expression;
mod flood;
#[cfg(test)]
mod genre_tests;
mod genres;
mod markings;

use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Digit, EMPTY, Grid, MAX_SIZE, Placement};
use crate::puzzle::marking::Marking;
use crate::puzzle::region::Region;
use crate::puzzle::rule::{Marked, Rules};
use crate::text::fault::{Fault, fault};
use markings::Reading;

/// Whether a full grid keeps a marking, which need not be one of the rules.
pub(crate) fn keeps(rules: &Rules, grid: &Grid, marking: &Marking) -> bool {
    Reading { rules, grid }.keeps(marking)
}

/// In a grid that is not full, only those whose own cells are filled can be broken.
pub(crate) fn broken_markings<'a>(puzzle: &'a Puzzle, grid: &'a Grid) -> impl Iterator<Item = &'a Marked> {
    let reading = Reading { rules: &puzzle.rules, grid };
    let is_full = puzzle.has_markings() && !grid.digits().contains(&EMPTY);
    let is_filled = move |marking: &Marking| {
        is_full || marking.scope().is_some_and(|cells| cells.iter().all(|&cell| grid[cell] != EMPTY))
    };
    puzzle.rules.in_force().filter(move |marked| is_filled(&marked.marking) && !reading.keeps(&marked.marking))
}

/// What the grid breaks of its genre's own rules. Nothing, unless the grid is full and they are all in force.
pub(crate) fn broken_in_genre(puzzle: &Puzzle, grid: &Grid) -> Vec<String> {
    let is_full =
        || puzzle.rules.filter.keeps_every_cell() && puzzle.board().drawn_cells().all(|cell| grid[cell] != EMPTY);
    puzzle.rules.genre_in_force().filter(|_| is_full()).map_or_else(Vec::new, |genre| genres::faults(genre, grid))
}

fn check_markings(puzzle: &Puzzle, grid: &Grid) -> Result<(), Fault> {
    if let Some(fault) = broken_in_genre(puzzle, grid).into_iter().next() {
        return Err(fault.into());
    }
    puzzle
        .has_markings()
        .then(|| broken_markings(puzzle, grid).next())
        .flatten()
        .map_or(Ok(()), |broken| Err(fault!("it breaks {} ({})", broken.name, broken.marking)))
}

/// Two cells of one region that hold the same digit.
pub(crate) fn clashing_cells<'a>(puzzle: &'a Puzzle, grid: &Grid) -> Option<(&'a Region, [Cell; 2])> {
    for region in puzzle.rules.regions() {
        let held = region.cells.iter().fold(0, |set, &cell| set | 1u64.wrapping_shl(grid[cell].into()));
        if held.count_ones() as usize == region.cells.len() {
            continue;
        }
        let mut seen_at = [None::<Cell>; MAX_SIZE + 1];
        for &cell in region.cells.iter().filter(|&&cell| grid[cell] != EMPTY) {
            if let Some(first) = seen_at[usize::from(grid[cell])].replace(cell) {
                return Some((region, [first, cell]));
            }
        }
    }
    None
}

fn clash(puzzle: &Puzzle, grid: &Grid) -> Option<String> {
    let (region, [first, second]) = clashing_cells(puzzle, grid)?;
    Some(format!(
        "{first} and {second} both hold {} in {}",
        puzzle.shown_symbols().spell(grid[first]),
        region.name.in_words()
    ))
}

/// Like [`check_solution`], where some constraints are dropped and a cell may hold any set of digits.
pub(crate) fn check_placements(puzzle: &Puzzle, solution: &[Placement]) -> Result<(), Fault> {
    let board = puzzle.board();
    let filter = &puzzle.rules.filter;
    let mut held = vec![0; board.cell_count()];
    for &(cell, digit) in solution.iter() {
        held[board.index(cell)] |= bit(digit);
    }
    for (cell, digits) in board.cells().zip(&held) {
        if digits.count_ones() != 1 && filter.keeps_cell(cell) {
            return Err(fault!("{cell} doesn't hold one digit"));
        }
        if puzzle.clues[cell] != EMPTY && digits & bit(puzzle.clues[cell]) == 0 {
            return Err(fault!("{cell} doesn't keep its clue"));
        }
    }
    // A rule that lacks one of its rows is no rule that could be read as stated, and other rows may lean on it.
    if filter.rows().next().is_some() {
        return Ok(());
    }
    for region in puzzle.rules.regions() {
        let sets = region.cells.iter().map(|&cell| held[board.index(cell)]);
        let (seen, repeated) = sets.fold((0, 0), |(seen, repeated), set| (seen | set, repeated | seen & set));
        let wrong = if region.is_full_on(board) { !seen | repeated } else { repeated };
        let is_broken = |&digit: &Digit| wrong & bit(digit) != 0 && filter.keeps_digit(&region.name, digit);
        if let Some(digit) = board.digits().find(is_broken) {
            return Err(fault!(
                "{} doesn't stand once in {}",
                puzzle.shown_symbols().spell(digit),
                region.name.in_words()
            ));
        }
    }
    if puzzle.has_markings() { check_markings(puzzle, &Grid::of_placements(board, solution)) } else { Ok(()) }
}

/// Why `grid` is not a solution, if it isn't.
pub(crate) fn check_solution(puzzle: &Puzzle, grid: &Grid) -> Result<(), Fault> {
    if grid.digits().len() != puzzle.board().cell_count() {
        return Err(fault!("it is not on this {}", puzzle.board()));
    }
    for (cell, (digit, &clue)) in puzzle.board().cells().zip(grid.digits().iter().zip(puzzle.clues.digits())) {
        if !puzzle.board().digits().contains(digit) {
            return Err(fault!("{cell} holds no digit"));
        }
        // One test and not two, since the processor can't guess where the clues are.
        if u16::from(clue) * u16::from(clue ^ digit) != 0 {
            return Err(fault!("{cell} doesn't keep its clue"));
        }
    }
    clash(puzzle, grid).map_or_else(|| check_markings(puzzle, grid), |clash| Err(clash.into()))
}

/// Why a puzzle has no solution, where a look at the clues is enough to see it.
pub(crate) fn plain_obstacle(puzzle: &Puzzle) -> Option<String> {
    if let Some(clash) = clash(puzzle, &puzzle.clues) {
        return Some(format!("the clues clash: {clash}"));
    }
    let board = puzzle.board();
    let candidates = candidates(&puzzle.rules, &puzzle.clues);
    if let Some(cell) = board.cells().find(|&cell| candidates[board.index(cell)] == 0) {
        return Some(format!("the clues leave no digit for {cell}"));
    }
    puzzle.rules.regions().filter(|region| region.is_full_on(board)).find_map(|region| {
        let possible = region.cells.iter().fold(0, |set, &cell| set | candidates[board.index(cell)]);
        let homeless = board.digits().find(|&digit| possible & bit(digit) == 0)?;
        Some(format!(
            "the clues leave no place for {} in {}",
            puzzle.shown_symbols().spell(homeless),
            region.name.in_words()
        ))
    })
}

fn bit(digit: Digit) -> u128 {
    1 << digit
}

/// For each cell, its own digit, or else the digits that no region of it has yet.
fn candidates(rules: &Rules, grid: &Grid) -> Vec<u128> {
    let all = rules.board.digits().map(bit).sum();
    let mut sets: Vec<u128> =
        grid.digits().iter().map(|&digit| if digit == EMPTY { all } else { bit(digit) }).collect();
    for region in rules.regions() {
        let taken = region.cells.iter().fold(0, |set, &cell| set | bit(grid[cell]));
        for cell in region.cells.iter().filter(|&&cell| grid[cell] == EMPTY) {
            sets[rules.board.index(*cell)] &= !taken;
        }
    }
    sets
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_puzzles::classic;

    #[test]
    fn each_kind_of_wrong_grid_is_rejected() {
        let puzzle = classic("1...............");
        let check = |line| check_solution(&puzzle, &classic(line).clues);
        assert_eq!(check("1234341221434321"), Ok(()));
        let check_without = |name: &str, line| {
            let puzzle = puzzle.without_named(&[name.into()], |_| false).unwrap();
            check_placements(&puzzle, &classic(line).clues.filled().collect::<Vec<_>>())
        };
        assert_eq!(check_without("box", "1234234134124123"), Ok(()));
        assert_eq!(check_without("box1", "1234234134124123"), Err("2 doesn't stand once in box 2".into()));
        assert_eq!(check_without("box", "123423413412412."), Err("r4c4 doesn't hold one digit".into()));
        assert_eq!(check("123434122143432."), Err("r4c4 holds no digit".into()));
        assert_eq!(check("2134342112434312"), Err("r1c1 doesn't keep its clue".into()));
        assert_eq!(check("1234234134124123"), Err("r1c2 and r2c1 both hold 2 in box 1".into()));
    }
}
