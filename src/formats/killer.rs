//! The three forms in which a 9×9 killer is posted on one line, and lists of cages on several.

use std::collections::HashSet;

use crate::formats::scan::carried::Carried;
use crate::formats::scan::context::Context;
use crate::formats::scan::ledger::Parts;
use crate::formats::scan::remark::Remark;
use crate::formats::scan::{Stated, blocks};
use crate::puzzle::grid::{Cell, MAX_SIZE, exact_root};
use crate::puzzle::marking::{Kind, Marking};
use crate::text::fault::{Fault, fault};
use crate::text::source::{Source, excerpt, normalise};
use crate::text::token::without_comment;

const MOST_LINES: usize = 1000;
const SIZE: usize = 9;
const POINTERS: [(u8, [isize; 2]); 8] = [
    (b'<', [0, -1]),
    (b'>', [0, 1]),
    (b'^', [-1, 0]),
    (b'v', [1, 0]),
    (b'`', [-1, -1]),
    (b'\'', [-1, 1]),
    (b',', [1, -1]),
    (b'.', [1, 1]),
];
const TOTALS: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij";

/// `None` if the text has none of the forms.
pub(super) fn read(text: &str) -> Option<Result<Stated, Fault>> {
    let word = text.split_whitespace().next()?;
    let is_pointer = |byte: u8| POINTERS.iter().any(|&(pointer, _)| pointer == byte);
    let arrows = word.bytes().filter(|byte| b"<>^v".contains(byte)).count();
    let cages = if let Some(numbers) = word.strip_prefix("3x3::k:").or(word.strip_prefix("3x3:d:k:")) {
        in_colons(numbers)
    } else if arrows >= 4
        && (70..90).contains(&word.len())
        && word.bytes().all(|byte| is_pointer(byte) || TOTALS.contains(&byte))
    {
        in_pointers(word.as_bytes())
    } else if is_list(text) {
        listed(text)
            .map(|cages| cages.into_iter().map(|(total, cells)| Marking::new(Kind::Cage, [total], cells)).collect())
    } else {
        return None;
    };
    Some(cages.and_then(|markings| {
        let mut stated = Stated::latin(SIZE);
        stated
            .set_boxes(&Cell::all(SIZE).map(|cell| Some(cell.row() / 3 * 3 + cell.column() / 3)).collect::<Vec<_>>())?;
        if word.starts_with("3x3:d") {
            stated.add_both_diagonals();
        }
        stated.markings = markings;
        Ok(stated)
    }))
}

/// Whether the line is one cage such as `15=r1c1+r1c2`, or is meant as several.
pub(crate) fn is_list(text: &str) -> bool {
    let text = text.split('#').next().unwrap_or_default();
    let starts_with_cage = text
        .split_once('=')
        .is_some_and(|(total, cells)| total.trim().parse::<u8>().is_ok() && cells.trim_start().starts_with(['r', 'R']));
    let is_logic = || text.parse::<Marking>().is_ok_and(|marking| marking.logic.is_some());
    starts_with_cage && (listed(text).is_ok() || text.matches('=').count() > 1 && !is_logic())
}

/// The total and the cells of each cage on a line.
fn listed(text: &str) -> Result<Vec<(i64, Vec<Cell>)>, Fault> {
    let spaced = normalise(text.split('#').next().unwrap_or_default()).split_whitespace().collect::<Vec<_>>().join(" ");
    let packed = spaced.replace(" =", "=").replace("= ", "=").replace(" +", "+").replace("+ ", "+");
    let cage = |word: &str| {
        let (total, cells) = word.split_once('=')?;
        let cells: Option<Vec<Cell>> = cells.split('+').map(|name| Cell::parse(name, MAX_SIZE)).collect();
        Some((total.parse().ok()?, cells?))
    };
    let or_fault = |word| cage(word).ok_or_else(|| fault!("{} is not a cage such as 15=r1c1+r1c2", excerpt(word)));
    packed.split([' ', ',', ';']).filter(|word| !word.is_empty()).map(or_fault).collect()
}

#[derive(Default)]
struct List {
    cages: Vec<(i64, Vec<Cell>)>,
    used: HashSet<Cell>,
    /// The lines up to its last cage, and how many of them hold cages.
    length: usize,
    lines_of_cages: usize,
    /// Some line has no spaces around its `=`, or several cages, so it is not an equation as we write one.
    is_packed: bool,
    remarks: Vec<(usize, Remark)>,
    fault: Option<(usize, Fault)>,
}

impl List {
    /// It goes on past blank lines and other rules until the grid is full, or until another puzzle starts.
    fn starting_here(source: &mut Source) -> Self {
        let mut list = Self::default();
        let mut is_apart = false;
        for offset in 0..MOST_LINES {
            let Some(line) = source.peek(offset).filter(|line| !line.is_cut()) else { break };
            let text = without_comment(line.text()).trim();
            if !is_list(text) {
                is_apart |= text.is_empty();
                match Remark::of_line(line.text()) {
                    Some(remark) if remark.is_binding() => list.remarks.push((line.number, remark)),
                    _ if text.is_empty() => {}
                    _ => break,
                }
                continue;
            }
            let cages = listed(text).inspect_err(|cause| _ = list.fault.get_or_insert((line.number, cause.clone())));
            let cages = cages.unwrap_or_default();
            if let Some(cell) = cages.iter().flat_map(|(_, cells)| cells).find(|cell| list.used.contains(cell)) {
                let starts_again = list.cages.first().is_some_and(|(_, first)| first[0] == cages[0].1[0]);
                if is_apart || cages.len() > 1 || starts_again {
                    break;
                }
                list.fault.get_or_insert((
                    line.number,
                    fault!("{cell} is in two cages; put a blank line between two killers"),
                ));
            }
            list.used.extend(cages.iter().flat_map(|(_, cells)| cells));
            list.is_packed |= !text.contains(" = ") || cages.len() > 1;
            list.cages.extend(cages);
            list.length = offset + 1;
            list.lines_of_cages += 1;
            is_apart = false;
            if list.used.len() >= SIZE * SIZE || list.fault.is_some() && text.matches('=').count() > SIZE {
                break;
            }
        }
        list
    }

    /// The side of the square that its cages fill.
    fn filled_size(&self) -> Option<usize> {
        exact_root(self.used.len()).filter(|&size| size >= 4 && Cell::all(size).all(|cell| self.used.contains(&cell)))
    }
}

/// Reads a list of cages, if one starts at the source's next line.
pub(crate) fn read_list(source: &mut Source, context: &mut Context) -> bool {
    let first_line = source.line_number();
    if !source.peek(0).is_some_and(|line| !line.is_cut() && is_list(line.text())) {
        return false;
    }
    let list = List::starting_here(source);
    let grid_above = context.ledger.size_of_open_grid();
    // Below a grid, such a line is also an equation, whose digits may repeat.
    let is_one_a_line = list.cages.len() <= list.lines_of_cages;
    if grid_above.is_some() && is_one_a_line && !(list.is_packed && list.filled_size().is_some()) {
        if list.is_packed {
            context.ledger.add_note("a line such as 3=r1c1+r1c2 is an equation here, so its digits may repeat; write `cage 3 r1c1 r1c2` for a cage".into());
        }
        return false;
    }
    source.skip_lines(list.length);
    let size = list.filled_size().or(context.fixed_size()).unwrap_or(SIZE);
    let cage = |(total, cells)| Marking::new(Kind::Cage, [total], cells).to_string();
    let carried = Carried { markings: list.cages.into_iter().map(cage).collect(), ..Carried::default() };
    let parts = Parts { size, clues: None, carried, is_one_line: list.lines_of_cages == 1 };
    match list.fault {
        Some((line, cause)) if context.ledger.would_join(&parts) => {
            context.ledger.add_remark_within(line, Remark::Stray(cause))
        }
        Some((line, cause)) => context.emit(line, Err(cause)),
        None => context.emit_parts(first_line, parts),
    }
    for (line, remark) in list.remarks.into_iter().filter(|&(line, _)| line < first_line + list.length) {
        context.ledger.add_remark_within(line, remark);
    }
    true
}

fn miscount(cells: usize) -> Fault {
    fault!("this killer has {cells} cells, but needs {}", SIZE * SIZE)
}

/// Each number is 256 times its cage's total, plus the cage's number.
fn in_colons(text: &str) -> Result<Vec<Marking>, Fault> {
    let number = |field: &str| {
        field.parse::<u16>().map(usize::from).map_err(|_| fault!("{} is not a killer's cell", excerpt(field)))
    };
    let numbers: Vec<usize> = text.trim_end_matches(':').split(':').map(number).collect::<Result<_, _>>()?;
    if numbers.len() != SIZE * SIZE {
        return Err(miscount(numbers.len()));
    }
    let cage = |cells: Vec<Cell>| {
        let total = |cell: &Cell| numbers[cell.index(SIZE)] / 256;
        match cells.iter().find(|&cell| total(cell) != total(&cells[0])) {
            Some(other) => Err(fault!("{} and {other} are in one cage, but have different totals", cells[0])),
            None => Ok(Marking::new(Kind::Cage, [total(&cells[0]) as i64], cells)),
        }
    };
    blocks(&numbers.iter().map(|&number| (number >= 256).then_some(number % 256)).collect::<Vec<_>>())
        .into_iter()
        .map(cage)
        .collect()
}

/// One cell of a cage has its total, and the others point the way there.
fn in_pointers(symbols: &[u8]) -> Result<Vec<Marking>, Fault> {
    if symbols.len() != SIZE * SIZE {
        return Err(miscount(symbols.len()));
    }
    let root = |start: Cell| {
        let mut cell = start;
        for _ in symbols {
            let Some(&(_, step)) = POINTERS.iter().find(|&&(pointer, _)| pointer == symbols[cell.index(SIZE)]) else {
                return Ok(cell.index(SIZE));
            };
            cell = cell.moved(step, SIZE).ok_or_else(|| fault!("{cell} points out of the grid"))?;
        }
        Err(fault!("the pointers from {start} go round in a circle"))
    };
    let roots: Vec<usize> = Cell::all(SIZE).map(root).collect::<Result<_, _>>()?;
    let cage = |cells: Vec<Cell>| {
        let total =
            TOTALS.iter().position(|&known| known == symbols[roots[cells[0].index(SIZE)]]).filter(|&total| total > 0);
        (total.is_some() || cells.len() > 1).then(|| Marking::new(Kind::Cage, total.map(|total| total as i64), cells))
    };
    Ok(blocks(&roots.iter().copied().map(Some).collect::<Vec<_>>()).into_iter().filter_map(cage).collect())
}
