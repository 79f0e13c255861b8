//! The tables of AMPL and GAMS: labels above and to the left. In GAMS an empty cell is only a gap.

use crate::fault::{Fault, fault};
use crate::source::{Source, excerpt};
use crate::sudoku::scan::carried::Carried;
use crate::sudoku::scan::context::Context;
use crate::sudoku::scan::mark::Mark;

/// The header stands within so many lines of the keyword.
const REACH: usize = 4;
const TAB: usize = 8;

/// Each word, with the columns where it starts and ends.
fn words(text: &str) -> Vec<(String, [usize; 2])> {
    let (mut found, mut column) = (Vec::new(), 0);
    for piece in text.split(['#', ';']).next().unwrap_or_default().replace(":=", "  ").split_inclusive([' ', '\t', ':'])
    {
        let word = piece.trim_end_matches([' ', '\t', ':']);
        found.extend((!word.is_empty()).then(|| (word.to_owned(), [column, column + word.len()])));
        column =
            if piece.ends_with('\t') { (column + piece.len()).next_multiple_of(TAB) } else { column + piece.len() };
    }
    found
}

/// `3`, `r3` or `col3`.
fn label(word: &str) -> Option<usize> {
    word.trim_start_matches(|c: char| c.is_ascii_alphabetic()).parse().ok()
}

/// The spans of the labels 1 to N with which the line ends.
fn header(text: &str) -> Option<Vec<[usize; 2]>> {
    let words = words(text);
    let labels = &words[words.len().checked_sub(label(&words.last()?.0)?)?..];
    let is_numbered = labels.iter().zip(1..).all(|((word, _), number)| label(word) == Some(number));
    (labels.len() >= 4 && is_numbered).then(|| labels.iter().map(|&(_, span)| span).collect())
}

/// Returns whether such a table starts at the source's next line.
pub(crate) fn read(source: &mut Source, context: &mut Context) -> bool {
    let first_line = source.line_number();
    let keyword = source.peek(0).and_then(|line| line.text().split([' ', '\t', ':']).find(|word| !word.is_empty()));
    if !keyword.is_some_and(|word| ["table", "param"].iter().any(|known| known.eq_ignore_ascii_case(word))) {
        return false;
    }
    let Some((at, columns)) = (0..REACH).find_map(|at| Some((at, header(source.peek(at)?.text())?))) else {
        return false;
    };
    // A plain grid under the title "Table 1" may start with 1 to N too, but its rows are not labelled from 1.
    let first_row = (1..REACH).find_map(|below| words(source.peek(at + below)?.text()).into_iter().next());
    if first_row
        .is_none_or(|(word, [start, _])| label(&word).is_none() || start >= columns[0][0] && label(&word) != Some(1))
    {
        return false;
    }
    source.skip_lines(at + 1);
    let puzzle = context.check_size(columns.len()).and_then(|()| cells(source, &columns));
    let puzzle = puzzle.and_then(|marks| context.puzzle_of_marks(&marks, &Carried::default()));
    context.emit(first_line, puzzle);
    true
}

fn cells(source: &mut Source, columns: &[[usize; 2]]) -> Result<Vec<Mark>, Fault> {
    let size = columns.len();
    let (mut marks, mut last_row, mut fault) = (vec![Mark::Blank(' '); size * size], 0, None);
    while let Some(line) = source.peek(0).filter(|_| last_row < size) {
        let (words, is_last) = (words(line.text()), line.text().contains(';'));
        if let Some(((first, _), entries)) = words.split_first() {
            let Some(row) = label(first).filter(|row| (last_row + 1..=size).contains(row)) else { break };
            last_row = row;
            for (at, (word, [start, end])) in entries.iter().enumerate() {
                let above = || columns.iter().position(|[from, to]| from < end && start < to);
                let place = if entries.len() == size {
                    Some(at)
                } else {
                    above().filter(|_| !entries.iter().any(|(word, _)| word == "."))
                };
                match place.zip(Mark::of_token(word)) {
                    Some((column, mark)) => marks[(row - 1) * size + column] = mark,
                    None => {
                        _ = fault.get_or_insert_with(|| {
                            fault!("in row {row}, {} is not a digit below a column's label", excerpt(word))
                        })
                    }
                }
            }
        }
        source.skip_lines(1);
        if is_last {
            break;
        }
    }
    fault.map_or(Ok(marks), Err)
}
