//! The three forms in which a 9×9 killer is posted on one line.

use std::collections::HashSet;

use crate::fault::{Fault, fault};
use crate::source::{Source, excerpt};
use crate::sudoku::puzzle::grid::Cell;
use crate::sudoku::puzzle::marking::{Kind, Marking};
use crate::sudoku::scan::{Stated, blocks};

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
    } else if word
        .split_once('=')
        .is_some_and(|(total, cells)| total.parse::<u8>().is_ok() && cells.starts_with(['r', 'R']))
    {
        text.split('#').next()?.split_whitespace().map(listed).collect()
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

fn is_list(text: &str) -> bool {
    text.trim_start()
        .split_once('=')
        .is_some_and(|(total, cells)| total.parse::<u8>().is_ok() && cells.starts_with(['r', 'R']))
}

/// A list of cages that starts on the source's next line, and its number of lines. It goes on until the grid is full,
/// or until a line uses a cell again, and so starts another puzzle.
pub(crate) fn list_on_several_lines(source: &mut Source) -> Option<(String, usize)> {
    let (mut list, mut lines, mut used) = (String::new(), 0, HashSet::new());
    while used.len() < SIZE * SIZE
        && let Some(text) = source
            .peek(lines)
            .map(|line| line.text().split('#').next().unwrap_or_default())
            .filter(|text| is_list(text))
    {
        let cells: Vec<Cell> = text.split_whitespace().flat_map(listed).flat_map(|cage| cage.cells).collect();
        if cells.iter().any(|cell| used.contains(cell)) || lines > SIZE * SIZE {
            break;
        }
        used.extend(cells);
        (list, lines) = (format!("{list} {text}"), lines + 1);
    }
    (lines > 1).then_some((list, lines))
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

/// `15=r1c1+r1c2`.
fn listed(word: &str) -> Result<Marking, Fault> {
    let cage = || {
        let (total, cells) = word.split_once('=')?;
        let cells: Option<Vec<Cell>> = cells.split('+').map(|name| Cell::parse(name, SIZE)).collect();
        Some(Marking::new(Kind::Cage, [total.parse().ok()?], cells?))
    };
    cage().ok_or_else(|| fault!("{} is not a cage such as 15=r1c1+r1c2", excerpt(word)))
}
