//! Items are the things that must happen once: a cell is filled, a region gets a digit.
//! Options are the ways to write one digit in one cell.
//!
//! The clues are chosen before the search starts. For the links, their items, and the options that
//! touch those, are never built. A table for the masks is whole, and serves every puzzle under its rules.

use super::measure::ItemOrder;
use crate::exact_cover::{Problem, Table};
use crate::sudoku::puzzle::Puzzle;
use crate::sudoku::puzzle::dropped::{Dropped, cell_constraint_name, region_constraint_name};
use crate::sudoku::puzzle::grid::{Cell, Digit, EMPTY, Placement, digits};
use crate::sudoku::puzzle::rule::{Rule, Rules};

pub(super) struct Encoding {
    pub problem: Problem,
    /// What each option writes.
    pub placements: Vec<Placement>,
    /// For each item of the problem, its number among all items.
    pub open_items: Vec<usize>,
}

/// Numbers the items: cells first, then each region's digits.
struct Items {
    size: usize,
    /// The regions of each cell, in rows of `stride`.
    regions: Vec<u16>,
    region_counts: Vec<usize>,
    stride: usize,
}

impl Items {
    fn new(puzzle: &Puzzle) -> Self {
        let (size, stride) = (puzzle.size(), puzzle.rules.list.len());
        let mut items =
            Self { size, regions: vec![0; size * size * stride], region_counts: vec![0; size * size], stride };
        for (number, Rule::EachDigitOnce(region)) in puzzle.rules.list.iter().enumerate() {
            for cell in region.cells.iter().map(|cell| cell.index(size)) {
                items.regions[cell * stride + items.region_counts[cell]] = number as u16;
                items.region_counts[cell] += 1;
            }
        }
        items
    }

    fn of(&self, cell: Cell, digit: Digit) -> impl Iterator<Item = usize> + Clone {
        let cell = cell.index(self.size);
        let regions = &self.regions[cell * self.stride..][..self.region_counts[cell]];
        let region_item = move |&region: &u16| self.size * (self.size + usize::from(region)) + usize::from(digit - 1);
        std::iter::once(cell).chain(regions.iter().map(region_item))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Open(usize),
    Covered,
    Dropped,
}

/// Every item, open unless it is dropped. The open ones are not numbered yet.
fn states(puzzle: &Puzzle, dropped: &Dropped) -> Vec<State> {
    let size = puzzle.size();
    let cells = Cell::all(size).map(|cell| dropped.has_cell(cell));
    let regions = puzzle
        .rules
        .list
        .iter()
        .flat_map(|Rule::EachDigitOnce(region)| digits(size).map(|digit| dropped.has_region(&region.name, digit)));
    cells.chain(regions).map(|is_dropped| if is_dropped { State::Dropped } else { State::Open(0) }).collect()
}

fn number_open_items(states: &mut [State], rules: &Rules, order: &ItemOrder) -> Vec<usize> {
    let mut open: Vec<usize> = (0..states.len()).filter(|&item| states[item] == State::Open(0)).collect();
    if !order.0.is_empty() {
        let places: Vec<usize> = std::iter::repeat_n("cell", rules.size)
            .chain(rules.list.iter().map(|Rule::EachDigitOnce(region)| &*region.name.family))
            .map(|family| order.place(family))
            .collect();
        open.sort_by_key(|item| places[item / rules.size]);
    }
    open.iter().enumerate().for_each(|(number, &item)| states[item] = State::Open(number));
    open
}

/// `None` if two clues cover the same item.
pub(super) fn encode(puzzle: &Puzzle, dropped: &Dropped) -> Option<Encoding> {
    encode_in_order(puzzle, dropped, &ItemOrder::default())
}

pub(super) fn encode_in_order(puzzle: &Puzzle, dropped: &Dropped, order: &ItemOrder) -> Option<Encoding> {
    let items = Items::new(puzzle);
    let mut states = states(puzzle, dropped);
    for item in puzzle.clues.filled().flat_map(|(cell, digit)| items.of(cell, digit)) {
        match states[item] {
            State::Open(_) => states[item] = State::Covered,
            State::Covered => return None,
            State::Dropped => {}
        }
    }
    let open_items = number_open_items(&mut states, &puzzle.rules, order);

    let mut encoding = Encoding { problem: Problem::new(open_items.len(), 0), placements: Vec::new(), open_items };
    let mut option = Vec::new();
    for cell in Cell::all(items.size).filter(|&cell| puzzle.clues[cell] == EMPTY || dropped.has_cell(cell)) {
        for digit in digits(items.size) {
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

/// The options of an empty grid: option `size * cell + digit - 1` writes that digit in that cell.
pub(super) struct WholeEncoding {
    pub table: Table,
    pub placements: Vec<Placement>,
}

/// `None` where the grid is too large for the masks, or a cell is in too many regions.
pub(super) fn encode_whole(puzzle: &Puzzle) -> Option<WholeEncoding> {
    let (items, size) = (Items::new(puzzle), puzzle.size());
    let placements = Cell::all(size).flat_map(|cell| digits(size).map(move |digit| (cell, digit)));
    let options = placements.clone().map(|(cell, digit)| items.of(cell, digit));
    let table = Table::new(size * (size + puzzle.rules.list.len()), options)?;
    Some(WholeEncoding { table, placements: placements.collect() })
}

/// The items of every option, before any clue is chosen.
pub(crate) fn cover_matrix(puzzle: &Puzzle, dropped: &Dropped) -> Vec<Vec<usize>> {
    let items = Items::new(puzzle);
    let mut states = states(puzzle, dropped);
    number_open_items(&mut states, &puzzle.rules, &ItemOrder::default());
    let number = |item: usize| if let State::Open(number) = states[item] { Some(number) } else { None };
    let placements = Cell::all(items.size).flat_map(|cell| digits(items.size).map(move |digit| (cell, digit)));
    placements.map(|(cell, digit)| items.of(cell, digit).filter_map(number).collect()).collect()
}

pub(super) fn item_name(item: usize, rules: &Rules) -> String {
    let (group, member) = (item / rules.size, item % rules.size);
    match group.checked_sub(rules.size).map(|region| &rules.list[region]) {
        None => cell_constraint_name(Cell::new(group, member)),
        Some(Rule::EachDigitOnce(region)) => region_constraint_name(&region.name, member as Digit + 1),
    }
}
