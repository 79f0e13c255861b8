//! A puzzle as an instance, with one cover for each solution.

use super::Instance;
use crate::engines::cover::{Coloured, encode_coloured};
use crate::exact_cover::colours::Item;
use crate::puzzle::Puzzle;
use crate::puzzle::primitive::Primitive;
use crate::puzzle::rule::Rule;
use crate::text::fault::{Fault, fault};
use crate::text::source::{MAX_LINE_BYTES, excerpt};
use crate::work::deadline::Deadline;

/// Other programs for this format may take no longer name.
const LONGEST_NAME: usize = 8;

impl Instance {
    /// The puzzle as a file, which is sure to read back.
    pub(crate) fn text_of(puzzle: &Puzzle) -> Result<String, Fault> {
        for rule in &puzzle.rules.list {
            if let Rule::Marked(owner, Primitive::Connected(_)) = rule {
                let line = excerpt(&puzzle.rules.marked[*owner].marking.to_string());
                return Err(fault!("items and options can't state that an area is connected, as the rule {line} does"));
            }
        }
        let refusal = |cause: String| fault!("this puzzle can't be written as an exact cover: {cause}");
        let encoded = encode_coloured(puzzle, Deadline::default()).map_err(|cause| refusal(cause.to_string()))?;
        let text = named(puzzle, &encoded).map_err(|cause| refusal(cause.to_string()))?.to_string();
        if text.lines().any(|line| line.len() > MAX_LINE_BYTES) {
            return Err(refusal(format!("a line would be longer than the limit of {MAX_LINE_BYTES} bytes")));
        }
        Ok(format!("| A puzzle as an exact cover, with one cover for each solution\n{text}"))
    }
}

/// The names of the primary items and of the secondary. The encoding starts with the cells, and then each region's digits.
fn item_names(puzzle: &Puzzle, counts: [usize; 2]) -> [Vec<String>; 2] {
    let board = puzzle.board();
    let mut names = [board.cells().map(|cell| cell.to_string()).collect(), Vec::new()];
    for region in puzzle.rules.regions() {
        let digits = board.digits().map(|digit| format!("{}_{}", region.name, board.value(digit)));
        names[usize::from(!region.is_full_on(board))].extend(digits);
    }
    for ((list, count), kind) in names.iter_mut().zip(counts).zip(['p', 's']) {
        list.resize(count, String::new());
        for (name, number) in list.iter_mut().zip(1..) {
            if name.is_empty() || name.len() > LONGEST_NAME {
                *name = format!("{kind}.{number}");
            }
        }
    }
    names
}

fn named(puzzle: &Puzzle, Coloured { problem, placements }: &Coloured) -> Result<Instance, Fault> {
    let board = puzzle.board();
    let [primary, secondary] = item_names(puzzle, problem.item_counts());
    // Without boxes, rows and columns to show its digit, an option gives it as a colour.
    let shows_digits = !puzzle.rules.is_latin() || board.extra_cells().len() > 0;
    let digit_items: Vec<String> =
        primary[..board.cell_count()].iter().filter(|_| shows_digits).map(|cell| format!("={cell}")).collect();
    let mut instance = Instance::of_items(&primary, &[&secondary[..], &digit_items].concat())?;
    let word = |&(item, colour): &(Item, Option<i64>)| match (item, colour) {
        (Item::Primary(number), _) => primary[number as usize].clone(),
        (Item::Secondary(number), None) => secondary[number as usize].clone(),
        (Item::Secondary(number), Some(colour)) => format!("{}:{colour}", secondary[number as usize]),
    };
    for (number, entries) in problem.allowed_options() {
        let mut words: Vec<String> = entries.iter().map(word).collect();
        if let Some(&(cell, digit)) = placements.get(number).filter(|_| shows_digits) {
            words.insert(1, format!("{}:{}", digit_items[board.index(cell)], board.value_in(cell, digit)));
        }
        instance.add_option(&words, instance.options.len() + 2)?;
    }
    Ok(instance)
}
