//! Items are the things that must happen once: a cell is filled, a region gets a digit.
//! Options are the ways to write one digit in one cell.
//!
//! The clues are chosen before the search starts. For the links, their items, and the options that
//! touch those, are never built. A table for the masks is whole, and serves every puzzle under its rules.

use super::measure::ItemOrder;
use crate::exact_cover::{Problem, Table};
use crate::puzzle::Puzzle;
use crate::puzzle::board::Board;
use crate::puzzle::filter::{cell_constraint_name, region_constraint_name};
use crate::puzzle::grid::{Cell, Digit, EMPTY, Placement};
use crate::puzzle::region::Region;
use crate::puzzle::rule::HasMarkings;
use crate::work::random::Shuffle;

pub(super) struct Encoding {
    pub problem: Problem,
    /// What each option writes.
    pub placements: Vec<Placement>,
    /// For each item of the problem, its number among all items.
    pub open_items: Vec<usize>,
}

/// Numbers the items: cells first, then each region's digits.
pub(super) struct Items<'a> {
    puzzle: &'a Puzzle,
    board: &'a Board,
    regions: Vec<&'a Region>,
    /// The regions of each cell.
    memberships: Vec<Vec<usize>>,
    /// Of the items that a search is given.
    pub shuffle: Shuffle,
}

impl<'a> Items<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Result<Self, HasMarkings> {
        let board = puzzle.board();
        let regions = puzzle.rules.only_regions()?;
        let mut memberships = vec![Vec::new(); board.cell_count()];
        for (number, region) in regions.iter().enumerate() {
            for &cell in region.cells.iter() {
                memberships[board.index(cell)].push(number);
            }
        }
        Ok(Self { puzzle, board, regions, memberships, shuffle: Shuffle::NONE })
    }

    fn count(&self) -> usize {
        self.board.cell_count() + self.regions.len() * self.board.digit_count()
    }

    /// The region and the digit of an item that is not a cell's.
    fn region_of(&self, item: usize) -> Option<(&Region, Digit)> {
        let number = item.checked_sub(self.board.cell_count())?;
        Some((self.regions[number / self.board.digit_count()], (number % self.board.digit_count()) as Digit + 1))
    }

    pub fn name(&self, item: usize) -> String {
        match self.region_of(item) {
            None => self.board.cells().nth(item).map(cell_constraint_name).unwrap_or_default(),
            Some((region, digit)) => region_constraint_name(&region.name, self.board.value(digit)),
        }
    }

    fn of(&self, cell: Cell, digit: Digit) -> impl Iterator<Item = usize> + Clone {
        let cell = self.board.index(cell);
        let first = self.board.cell_count() + usize::from(digit - 1);
        let region_item = move |region: &usize| first + region * self.board.digit_count();
        std::iter::once(cell).chain(self.memberships[cell].iter().map(region_item))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Open(usize),
    Covered,
    Dropped,
}

/// Every item, open unless it is dropped. The open ones are not numbered yet.
fn states(items: &Items) -> Vec<State> {
    let filter = &items.puzzle.rules.filter;
    let cells = items.board.cells().map(|cell| filter.keeps_cell(cell));
    let digits_of = |region: &&Region| {
        items.board.digits().map(|digit| filter.keeps_digit(&region.name, digit)).collect::<Vec<_>>()
    };
    let are_kept = cells.chain(items.regions.iter().flat_map(digits_of));
    are_kept.map(|is_kept| if is_kept { State::Open(0) } else { State::Dropped }).collect()
}

fn number_open_items(states: &mut [State], items: &Items, order: &ItemOrder) -> Vec<usize> {
    let mut open: Vec<usize> = (0..states.len()).filter(|&item| states[item] == State::Open(0)).collect();
    items.shuffle.apply(&mut open);
    if !order.0.is_empty() {
        let family = |item: usize| items.region_of(item).map_or("cell", |(region, _)| &region.name.family);
        open.sort_by_cached_key(|&item| order.place(family(item)));
    }
    for (number, &item) in open.iter().enumerate() {
        states[item] = State::Open(number);
    }
    open
}

/// `None` if two clues cover the same item.
pub(super) fn encode(items: &Items, order: &ItemOrder) -> Option<Encoding> {
    let puzzle = items.puzzle;
    let mut states = states(items);
    for item in puzzle.clues.filled().flat_map(|(cell, digit)| items.of(cell, digit)) {
        match states[item] {
            State::Open(_) => states[item] = State::Covered,
            State::Covered => return None,
            State::Dropped => {}
        }
    }
    let open_items = number_open_items(&mut states, items, order);

    let mut encoding = Encoding { problem: Problem::new(open_items.len(), 0), placements: Vec::new(), open_items };
    let mut option = Vec::new();
    for cell in items.board.cells().filter(|&cell| puzzle.clues[cell] == EMPTY || !puzzle.rules.filter.keeps_cell(cell))
    {
        for digit in items.board.digits() {
            option.clear();
            let is_possible = items.of(cell, digit).all(|item| {
                if let State::Open(number) = states[item] {
                    option.push(number);
                }
                states[item] != State::Covered
            });
            if is_possible && !option.is_empty() {
                encoding.problem.add_option(&option).expect("a cell's items are distinct");
                encoding.placements.push((cell, digit));
            }
        }
    }
    Some(encoding)
}

/// The options of an empty grid: one for each of the cube's variables, in their order.
pub(super) struct WholeEncoding {
    pub table: Table,
    pub placements: Vec<Placement>,
}

/// `None` where the grid has markings or is too large for the masks, or a cell is in too many regions.
pub(super) fn encode_whole(puzzle: &Puzzle, shuffle: Shuffle) -> Option<WholeEncoding> {
    let items = Items::new(puzzle).ok()?;
    let placements = puzzle.board().placements();
    let places = shuffle.places(items.count());
    let options = placements.clone().map(|(cell, digit)| items.of(cell, digit).map(|item| places[item]));
    let table = Table::new(items.count(), options)?;
    Some(WholeEncoding { table, placements: placements.collect() })
}

/// The items of every option, before any clue is chosen.
pub(crate) fn cover_matrix(puzzle: &Puzzle) -> Result<Vec<Vec<usize>>, HasMarkings> {
    let items = Items::new(puzzle)?;
    let mut states = states(&items);
    number_open_items(&mut states, &items, &ItemOrder::default());
    let number = |item: usize| if let State::Open(number) = states[item] { Some(number) } else { None };
    let placements = items.board.placements();
    Ok(placements.map(|(cell, digit)| items.of(cell, digit).filter_map(number).collect()).collect())
}
