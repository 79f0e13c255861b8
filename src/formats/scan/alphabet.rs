//! Works out which symbols a puzzle uses, and turns its marks into digits.

use std::fmt::Display;

use super::mark::Mark;
use crate::formats::canvas::{HOLE, spread};
use crate::puzzle::Puzzle;
use crate::puzzle::board::Board;
use crate::puzzle::grid::{Cell, Digit, EMPTY, Grid};
use crate::puzzle::primitive::Digits;
use crate::puzzle::symbols::Symbols;
use crate::text::fault::{Fault, Setting, fault};

const ZERO: Mark = Mark::Symbol('0');

pub(super) struct Decoded {
    pub grid: Grid,
    pub symbols: Symbols,
    pub note: Option<Fault>,
    /// The marks were numbers from 1, and the symbols are not.
    pub is_respelled: bool,
}

/// Of 729 marks, nine for each cell, in which each digit has its own place.
pub(super) fn candidates_in(marks: &[Mark]) -> Option<Vec<Digits>> {
    let is_absent = |mark: Mark| mark.is_blank() || mark == ZERO;
    let is_such = marks.len() == 729
        && marks.iter().zip((1..=9).cycle()).all(|(&mark, digit)| is_absent(mark) || mark.number() == Some(digit));
    is_such.then(|| marks.chunks(9).map(|own| Digits::which(9, |digit| !is_absent(own[digit as usize - 1]))).collect())
}

/// `given` is a set that the user or the file names, and that fits the size.
pub(super) fn decode(marks: &[Mark], size: usize, given: Option<&Symbols>) -> Result<Decoded, Fault> {
    let count = |test: &dyn Fn(Mark) -> bool| marks.iter().filter(|&&mark| test(mark)).count();
    let has_letters = || count(&|mark| matches!(mark, Mark::Symbol('A'..='W' | 'Y' | 'Z'))) > 0;
    let has_numbers = || count(&|mark| matches!(mark, Mark::Number(_))) > 0;
    let is_numeric = match given {
        Some(Symbols::Numbers) => true,
        Some(_) => size > 9 && !has_letters() && has_numbers(),
        None => {
            let is_usual = || Symbols::standard(size) == Symbols::Numbers && !marks.contains(&ZERO);
            size > 9 && !has_letters() && (size > 36 || has_numbers() || is_usual())
        }
    };
    if is_numeric {
        let grid = read_numbers(marks, size, given == Some(&Symbols::Numbers))?;
        let symbols = given.cloned().unwrap_or(Symbols::standard(size));
        let is_from_one =
            marks.iter().zip(grid.digits()).all(|(mark, &digit)| digit == EMPTY || mark.number() == Some(digit.into()));
        let is_respelled = given.is_none() && symbols != Symbols::Numbers && is_from_one;
        let note = || {
            fault!("lines, JSON and CSV spell the numbers 1 to {size} as {symbols}; ")
                .naming(Setting::Symbols, " numbers keeps them")
        };
        return Ok(Decoded { note: is_respelled.then(note), grid, symbols, is_respelled });
    }
    let (symbols, note) = match given {
        Some(symbols) => (symbols.clone(), None),
        None => infer(marks, size)?,
    };
    let zero = symbols.digit_of('0').unwrap_or(EMPTY);
    let grid = fill(marks, size, &symbols, |mark| match mark {
        ZERO => Some(zero),
        Mark::Symbol(symbol) => symbols.digit_of(symbol).or((symbol == 'X').then_some(EMPTY)),
        _ => None,
    })?;
    Ok(Decoded { grid, symbols, note, is_respelled: false })
}

/// For a board of a known shape. The marks are one for each place, or one for each cell.
pub(crate) fn decode_on(board: &Board, marks: &[Mark], symbols: &Symbols) -> Result<Grid, Fault> {
    let places: Vec<Cell> = board.places().collect();
    let miscount = || fault!("found {} cells, but this {board} has {}", marks.len(), board.drawn_cells().count());
    let mut grid = Grid::empty_on(board);
    for (&place, mark) in places.iter().zip(spread(marks, &places, board).ok_or_else(miscount)?) {
        let digit = match mark {
            Mark::Symbol(symbol) => symbols.digit_of(symbol).or(matches!(symbol, '0' | 'X').then_some(EMPTY)),
            Mark::Number(number) => board.digit_in(place, number.into()),
            Mark::Blank(blank) if board.starts_at_zero() && !". ".contains(blank) => None,
            Mark::Blank(_) => Some(EMPTY),
            Mark::Unreadable => None,
        };
        match digit.filter(|&digit| usize::from(digit) <= board.digit_count()) {
            _ if !board.has(place) && (mark == HOLE || mark.is_blank() || mark == ZERO) => {}
            Some(EMPTY) if !board.has(place) => {}
            _ if !board.has(place) => {
                let cause = fault!("{place} holds {mark}, but is a hole of this board; name another layout with ");
                return Err(cause.naming(Setting::Variant, ""));
            }
            Some(digit) => grid[place] = digit,
            None => {
                return Err(fault!(
                    "{place} holds {mark}, which is neither a digit of this board ({symbols}) nor a blank"
                ));
            }
        }
    }
    Ok(grid)
}

/// Whether the clues, as they are written, would be read as the same digits in the same symbols.
pub(crate) fn symbols_are_evident(puzzle: &Puzzle) -> bool {
    let mark = |&digit: &Digit| Mark::of_token(&puzzle.symbols.spell(digit)).unwrap_or(Mark::Unreadable);
    let read_back = || {
        decode(&puzzle.clues.digits()[..puzzle.size().pow(2)].iter().map(mark).collect::<Vec<_>>(), puzzle.size(), None)
    };
    if !puzzle.board().is_square() {
        return puzzle.symbols == Symbols::of_board(puzzle.board());
    }
    puzzle.size() <= 9 && puzzle.symbols == Symbols::standard(puzzle.size())
        || read_back().is_ok_and(|read| read.grid.on(puzzle.board()) == puzzle.clues && read.symbols == puzzle.symbols)
}

fn fill(
    marks: &[Mark],
    size: usize,
    allowed: &dyn Display,
    digit_of: impl Fn(Mark) -> Option<Digit>,
) -> Result<Grid, Fault> {
    let mut grid = Grid::empty(size);
    for (cell, &mark) in Cell::all(size).zip(marks).filter(|(_, mark)| !mark.is_blank()) {
        grid[cell] = digit_of(mark).ok_or_else(|| {
            fault!("{cell} holds {mark}, which is neither a digit of this {size}×{size} grid ({allowed}) nor a blank")
        })?;
    }
    Ok(grid)
}

/// Numbers count from 1 and 0 is a blank, unless 0 is plainly one of the digits.
fn read_numbers(marks: &[Mark], size: usize, surely_from_one: bool) -> Result<Grid, Fault> {
    let zeros = marks.iter().filter(|&&mark| mark == ZERO).count();
    let has_blanks = marks.iter().any(|mark| mark.is_blank());
    let has_top = marks.contains(&Mark::of_number(size as u32));
    let zero_is_digit =
        !surely_from_one && !has_top && if has_blanks { (1..=size).contains(&zeros) } else { zeros == size };
    let first = u32::from(!zero_is_digit);
    fill(marks, size, &format!("{first} to {}", size as u32 + first - 1), |mark| match mark {
        Mark::Symbol('X') => Some(EMPTY),
        _ => mark
            .number()
            .map(|number| number + 1 - first)
            .filter(|&digit| digit as usize <= size)
            .map(|digit| digit as Digit),
    })
}

fn infer(marks: &[Mark], size: usize) -> Result<(Symbols, Option<Fault>), Fault> {
    let count = |test: &dyn Fn(char) -> bool| {
        marks.iter().filter(|mark| matches!(mark, Mark::Symbol(symbol) if test(*symbol))).count()
    };
    if size <= 9 && marks.iter().all(|mark| !matches!(mark, Mark::Symbol('A'..='Z'))) {
        return Ok((Symbols::standard(size), None));
    }
    let numerals = count(&|symbol| matches!(symbol, '1'..='9'));
    let letters = count(&|symbol| symbol.is_ascii_uppercase() && (symbol != 'X' || size >= 24));
    // One stray numeral among letters is a typing error, and is reported as such.
    if let Some(set) =
        Symbols::starting_at('A', size).filter(|_| letters > 20 * numerals && (letters > 1 || numerals == 0))
    {
        let has_blanks = marks.iter().any(|mark| mark.is_blank());
        let is_hex = size == 16 && has_blanks && count(&|symbol| matches!(symbol, 'G'..='P')) == 0;
        if !(is_hex || size > 9 && has_blanks && marks.contains(&ZERO)) {
            return Ok((set, None));
        }
    }
    let zeros = count(&|symbol| symbol == '0');
    let has_blanks = marks.iter().any(|mark| mark.is_blank()) || (size < 33 && marks.contains(&Mark::Symbol('X')));
    if size <= 9 || (numerals + letters == 0 && zeros == 0) {
        return Ok((Symbols::standard(size), None));
    }
    let (Some(from_zero), Some(from_one)) = (Symbols::starting_at('0', size), Symbols::starting_at('1', size)) else {
        return Ok((Symbols::starting_at('0', size).filter(|_| letters > 0).unwrap_or(Symbols::Numbers), None));
    };
    let top = from_one.spell(size as Digit).into_owned();
    let has_top = count(&|symbol| top.starts_with(symbol)) > 0;
    let zero_could_be_digit = if has_blanks { zeros <= size } else { zeros == size };
    match (has_top, zeros > 0) {
        (true, has_zeros) if !(has_zeros && has_blanks) => Ok((from_one, None)),
        (false, true) if zero_could_be_digit => Ok((from_zero, None)),
        (false, true) if letters == 0 && !has_blanks => Ok((from_one, None)),
        (false, false) => {
            let note = fault!("no clue is 0 or {top}, so the symbols are taken to be {from_zero}; ")
                .naming(Setting::Symbols, format!(" {from_one} says otherwise"));
            Ok((from_zero, Some(note)))
        }
        _ => Err(fault!("can't tell whether 0 is a digit or a blank; say ")
            .naming(Setting::Symbols, format!(" {from_one} if it is a blank, or "))
            .naming(Setting::Symbols, format!(" {from_zero} if it is a digit"))),
    }
}
