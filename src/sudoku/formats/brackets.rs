//! Matrices in brackets, as MATLAB, NumPy and Python print them.

use super::{line, matrix, triples};
use crate::fault::{Fault, fault};
use crate::source::{Source, excerpt, normalise};
use crate::sudoku::scan::InputFormat;
use crate::sudoku::scan::context::Context;
use crate::sudoku::scan::mark::Mark;
use crate::sudoku::scan::row::Row;

const MAX_CELLS: usize = 1 << 20;

/// What stands before the first bracket: nothing, `B =`, or `x = np.array(`.
fn opening(text: &str) -> Option<(&str, &str)> {
    let (before, inside) = text.split_once('[')?;
    let before = before.trim();
    let is_code =
        before.ends_with(['=', '(']) && before.chars().all(|c| c.is_ascii_alphanumeric() || "_=(. ".contains(c));
    (before.is_empty() || is_code).then_some((before, inside))
}

/// One bracketed row on its own line is left to the reader of plain rows.
pub(crate) fn starts_here(text: &str) -> bool {
    opening(text).is_some_and(|(before, inside)| {
        let is_triple = inside
            .split([',', ' ', ']'])
            .filter(|token| !token.is_empty())
            .map(|token| token.parse::<u8>().is_ok())
            .eq([true; 3]);
        !before.is_empty()
            || inside.trim_start().starts_with('[')
            || inside.trim_end_matches([';', ' ']).contains(';')
            || !inside.contains(']')
            || is_triple
    })
}

pub(crate) fn read(source: &mut Source, stated_size: Option<usize>, context: &mut Context) {
    let first_line = source.line_number();
    match rows_in_brackets(source) {
        Err((line, cause)) => context.emit(line, Err(cause)),
        Ok(mut rows) => {
            let width = matrix::usual_width(&rows).unwrap_or(3);
            if width == 3 || context.options.format == InputFormat::Triples || rows.is_empty() {
                rows.is_empty().then(|| rows.push(Row { line: first_line, ..Row::default() }));
                triples::read(&rows, stated_size, context);
            } else if rows.len() < width && rows.len() == 1 || width == 81 && rows.len() != 81 || width > 100 {
                for row in &rows {
                    let puzzle = line::read(row, context);
                    context.emit(row.line, puzzle);
                }
            } else {
                matrix::read(rows, &mut None, context);
            }
        }
    }
}

/// Takes one statement off the source. A row ends at `;` or `]`, or with its line in MATLAB's style.
fn rows_in_brackets(source: &mut Source) -> Result<Vec<Row>, (usize, Fault)> {
    let first_line = source.line_number();
    let (mut rows, mut row) = (Vec::new(), Row::default());
    let (mut depth, mut cells, mut first_fault) = (0usize, 0, None);
    let mut end_row = |row: &mut Row| rows.extend(Some(std::mem::take(row)).filter(|row| !row.marks.is_empty()));
    while source.peek(0).is_some_and(|line| {
        depth == 0 || !line.is_cut() && opening(line.text()).is_none_or(|(before, _)| before.is_empty())
    }) {
        let Some(line) = source.take_line() else { break };
        let text = normalise(line.text());
        let code = text.split(['%', '#']).next().unwrap_or_default();
        let code = if depth == 0 { &code[code.find('[').unwrap_or(0)..] } else { code };
        let (code, continues) = code
            .trim_end()
            .strip_suffix("...")
            .filter(|rest| !rest.ends_with('.'))
            .map_or((code, false), |rest| (rest, true));
        let mut pieces = code.split_inclusive(['[', ']', ';', ',', ' ', '\t']);
        while let Some(piece) = pieces.next() {
            let token = piece.trim_end_matches(['[', ']', ';', ',', ' ', '\t']);
            if !token.is_empty() {
                cells += 1;
                row.line = if row.marks.is_empty() { line.number } else { row.line };
                match Mark::of_token(token) {
                    Some(mark) if cells <= MAX_CELLS => row.marks.push(mark),
                    Some(_) => {
                        _ = first_fault
                            .get_or_insert((first_line, fault!("a matrix may have at most {MAX_CELLS} entries")))
                    }
                    None => {
                        _ = first_fault.get_or_insert((
                            line.number,
                            fault!("{} is not a cell's digit or a whole number", excerpt(token)),
                        ))
                    }
                }
            }
            match piece.chars().last() {
                Some('[') => depth += 1,
                Some(';') => end_row(&mut row),
                Some(']') => {
                    end_row(&mut row);
                    depth = depth.saturating_sub(1);
                    if depth == 0 {
                        if pieces.any(|rest| rest.contains('[')) {
                            return Err((
                                line.number,
                                "a second matrix starts on this line; put each on its own".into(),
                            ));
                        }
                        return first_fault.map_or(Ok(rows), Err);
                    }
                }
                _ => {}
            }
        }
        if depth == 0 {
            break;
        }
        if depth == 1 && !continues && row.marks.len() > 1 {
            end_row(&mut row);
        }
    }
    Err((first_line, "the [ on this line is never closed".into()))
}
