//! A genre's clues as plain rows. A `/` may stand for each line break.
//!
//! ```text
//! binairo   queens   star-battle   hitori   slitherlink   kakuro        nonogram
//! 1..0      AABB     stars 1       1 1 1    212           #   4\  3\    1 2      the rows
//! ....      ACBB     1 1 2 2       1 2 3    1..           \3  .   .     3
//! .0..      CCDB     1 3 2 2       2 3 1    2.2           \4  .   .
//! ...1      CDDD     …                                                  1        the columns
//! ```

use std::collections::HashMap;

use super::{Found, Misfit, blocks_in_line, checked_size, game_id, has_link, kakuro_of, lines_differ};
use crate::formats::scan::carried::Carried;
use crate::formats::scan::remark::names_a_cell;
use crate::formats::scan::rule_line;
use crate::puzzle::Puzzle;
use crate::puzzle::genre::{Binairo, Genre, Hitori, Nonogram, Sheet, Size, Slitherlink, StarBattle, Totals};
use crate::puzzle::grid::{Cell, EMPTY, MAX_SIZE, exact_root};
use crate::text::fault::{Fault, fault};
use crate::text::source::{Source, excerpt, normalise};
use crate::text::token::without_comment;

/// With the offset of its line.
type Row = (usize, String);

/// `None` if the source's next line is no row.
pub(super) fn read(source: &mut Source, name: &str, carried: &Carried) -> Option<Result<Found, Misfit>> {
    let first = source.line_number();
    let line = cells_of_line(source.peek(0)?.text(), name).filter(|cells| !cells.is_empty())?;
    let rows = if line.contains('/') {
        source.skip_lines(1);
        line.trim_end_matches(['/', ' ']).split('/').map(|row| (0, row.trim_matches(' ').to_owned())).collect()
    } else {
        let mut rows = take_block(source, name, first);
        if name == "nonogram" {
            while source.peek(0).is_some_and(|line| without_comment(line.text()).trim().is_empty()) {
                source.skip_lines(1);
            }
            rows.push((0, String::new()));
            rows.extend(take_block(source, name, first));
        }
        rows
    };
    Some(found(&rows, name, carried))
}

/// Empty for a comment, and `None` for a blank line, a rule or another puzzle.
fn cells_of_line(text: &str, name: &str) -> Option<String> {
    let text = normalise(text);
    let first = text.split_whitespace().next()?;
    let is_kakuro_row = name == "kakuro"
        && (text.contains('\\') || text.trim().len() > 1 && text.chars().all(|sign| "#. \t,".contains(sign)));
    let cells = if is_kakuro_row { text.split('%').next().unwrap_or_default() } else { without_comment_in_row(&text) };
    let is_rule = cells.contains(char::is_lowercase) && (names_a_cell(cells) || rule_line::read(cells, &[]).is_ok());
    let is_other = has_link(&text) && !cells.trim().is_empty() || game_id::is_id(first) || first.starts_with('{');
    let cells = if cells.trim().is_empty() { "" } else { cells.trim_matches(' ') };
    (!is_rule && !is_other).then(|| cells.to_owned())
}

/// On one line, `//` parts a nonogram's rows from its columns.
fn without_comment_in_row(text: &str) -> &str {
    if text.trim_start().starts_with("//") { "" } else { text.split(['#', '%']).next().unwrap_or_default() }
}

fn take_block(source: &mut Source, name: &str, first: usize) -> Vec<Row> {
    let mut rows = Vec::new();
    while let Some(line) = source.peek(0)
        && let Some(cells) = cells_of_line(line.text(), name).filter(|cells| !cells.contains('/'))
    {
        // A few rows past the limit are enough for its message.
        if !cells.is_empty() && rows.len() < 2 * MAX_SIZE {
            rows.push((line.number - first, cells));
        }
        source.skip_rest_of_line();
    }
    rows
}

fn found(rows: &[Row], name: &str, carried: &Carried) -> Result<Found, Misfit> {
    let whole = |cause| (0, cause);
    Ok(match name {
        "nonogram" => nonogram(rows)?.into(),
        "kakuro" => kakuro_of(sheet(rows, name, kakuro_cell)?).map_err(whole)?.into(),
        "hitori" => Genre::Hitori(Hitori(sheet(rows, name, |text| clue(text, u32::MAX))?)).into(),
        "slitherlink" => Genre::Slitherlink(Slitherlink(sheet(rows, name, |text| clue(text, 4))?)).into(),
        "queens" | "star-battle" => star_battle(rows, name, carried.stars)?.into(),
        _ => {
            let cells = sheet(rows, name, |text| clue::<u8>(text, 1))?;
            let givens = cells.size.cells().filter_map(|cell| Some((cell, cells[cell]?))).collect();
            binairo(cells.size, lines_differ(name, carried), givens).map_err(whole)?
        }
    })
}

pub(super) fn binairo(size: Size, lines_differ: bool, givens: Vec<(Cell, u8)>) -> Result<Found, Fault> {
    if size.rows % 2 + size.columns % 2 > 0 {
        return Err(fault!("both sides of a Binairo are even, but this is {}×{}", size.rows, size.columns));
    }
    Ok(Found::Genre(Genre::Binairo(Binairo { size, lines_differ }), givens))
}

fn nonogram(lines: &[Row]) -> Result<Genre, Misfit> {
    let clues = |lines: &[Row]| {
        let clue = |(offset, text): &Row| blocks_in_line(text).map_err(|cause| (*offset, cause));
        lines.iter().map(clue).collect::<Result<Vec<_>, _>>()
    };
    let lists = lines.split(|(_, text)| text.is_empty()).filter(|list| !list.is_empty());
    let Ok([rows, columns]) = <[_; 2]>::try_from(lists.map(clues).collect::<Result<Vec<_>, _>>()?) else {
        return Err((
            0,
            "a nonogram is its rows' clues, a blank line, and its columns' clues; 0 is a line with no blocks".into(),
        ));
    };
    checked_size(rows.len(), columns.len()).map_err(|cause| (0, cause))?;
    Ok(Genre::Nonogram(Nonogram { rows, columns }))
}

fn star_battle(rows: &[Row], name: &str, of_record: Option<usize>) -> Result<Genre, Misfit> {
    let heading =
        |(_, text): &Row| text.to_lowercase().strip_prefix("stars")?.trim_matches([' ', '\t', ':']).parse().ok();
    let stated = rows.first().and_then(heading);
    let stars = stated.or(of_record).or((name == "queens").then_some(1));
    let stars = stars.ok_or((0, "a Star Battle needs a line such as `stars 2` above its regions".into()))?;
    let mut numbers = HashMap::new();
    let regions = sheet(&rows[usize::from(stated.is_some())..], name, |label| {
        let next = numbers.len() + 1;
        label.chars().all(char::is_alphanumeric).then(|| *numbers.entry(label.to_owned()).or_insert(next))
    })?;
    if name == "queens" && regions.size.rows != regions.size.columns {
        return Err((
            0,
            fault!("a Queens board is square, but this is {}×{}", regions.size.rows, regions.size.columns),
        ));
    }
    Ok(Genre::StarBattle(StarBattle { stars, regions, is_queens: false }))
}

/// `None` if the text is neither a number up to `highest` nor an empty cell.
fn clue<T: TryFrom<u32>>(text: &str, highest: u32) -> Option<Option<T>> {
    if [".", "-", "_", "?"].contains(&text) {
        return Some(None);
    }
    T::try_from(text.parse().ok().filter(|&number| number <= highest)?).ok().map(Some)
}

fn kakuro_cell(text: &str) -> Option<Option<Totals>> {
    let total = |text: &str| if ["", "0"].contains(&text) { Some(None) } else { clue(text, 45) };
    match text.split_once('\\') {
        Some((down, across)) => Some(Some(Totals { down: total(down)?, across: total(across)? })),
        None if ["#", "X", "x"].contains(&text) => Some(Some(Totals::default())),
        None => clue::<u8>(text, 0).map(|_| None),
    }
}

/// The cells of a row: between its commas or tabs, or its words, or else its characters.
fn cells_of_row(text: &str, has_words: bool) -> Vec<String> {
    if text.contains([',', ';']) || text.trim().contains('\t') && !text.contains(' ') {
        let cell = |field: &str| if field.trim().is_empty() { ".".into() } else { field.trim().into() };
        return text.split([',', ';', '\t']).map(cell).collect();
    }
    let words = text.split([' ', '\t', '|']).filter(|word| !word.is_empty());
    if has_words { words.map(String::from).collect() } else { words.flat_map(str::chars).map(String::from).collect() }
}

fn sheet<T>(rows: &[Row], name: &str, mut read: impl FnMut(&str) -> Option<T>) -> Result<Sheet<T>, Misfit> {
    // A first line may give the numbers of rows and columns.
    let is_size = |text: &str| {
        let sides: Vec<_> = text.split([' ', 'x']).map(str::parse::<usize>).collect();
        let width = cells_of_row(&rows[rows.len() - 1].1, true).len();
        width > 2 && sides == [Ok(rows.len() - 1), Ok(width)]
    };
    let rows = &rows[usize::from(rows.first().is_some_and(|(_, text)| is_size(text)))..];
    let has_short_cells = ["binairo", "unruly", "slitherlink"].contains(&name);
    let has_words =
        name == "kakuro" || !has_short_cells && rows.iter().all(|(_, text)| text.trim().contains([' ', '\t']));
    let mut items = Vec::new();
    let mut width = 0;
    for (number, (offset, text)) in rows.iter().enumerate() {
        let cells = cells_of_row(text, has_words);
        for cell in &cells {
            let stray =
                || fault!("{} in row {} is not a cell of {name}; start a comment with #", excerpt(cell), number + 1);
            items.push(read(cell).ok_or_else(|| (*offset, stray()))?);
        }
        if number > 0 && cells.len() != width {
            return Err((*offset, fault!("row {} has {} cells, but row 1 has {width}", number + 1, cells.len())));
        }
        width = cells.len();
    }
    // A Binairo or a Queens board may stand on one line with no breaks.
    let side = exact_root(width).filter(|&side| side >= 4 && ["binairo", "unruly", "queens"].contains(&name));
    let size = match side {
        Some(side) if rows.len() == 1 => checked_size(side, side),
        Some(6..) if rows.len() != width && rows[0].0 != rows[1].0 => {
            Err("if each of these lines is a puzzle, put a blank line between them".into())
        }
        _ => checked_size(rows.len(), width),
    };
    Ok(Sheet { size: size.map_err(|cause| (0, cause))?, items })
}

/// On one line.
pub(super) fn write(genre: &Genre, puzzle: &Puzzle) -> String {
    let size = genre.size();
    let rows = |between: &str, spell: &dyn Fn(Cell) -> String| {
        // The bar tells a lone number from a row of digits, and the last stroke a lone row from a line of a grid.
        let end = if size.columns == 1 { " |" } else { "" };
        let row = |cells: Vec<Cell>| cells.into_iter().map(spell).collect::<Vec<_>>().join(between) + end;
        size.each_row().map(row).collect::<Vec<_>>().join("/") + if size.rows == 1 { "/" } else { "" }
    };
    let or_dot = |clue: Option<usize>| clue.map_or(".".into(), |number| number.to_string());
    match genre {
        Genre::Kakuro(kakuro) => rows(" ", &|cell| match kakuro.0[cell] {
            None => ".".into(),
            Some(Totals { down: None, across: None }) => "\\".into(),
            Some(Totals { down, across }) => {
                [down, across].map(|total| total.map(|total| total.to_string()).unwrap_or_default()).join("\\")
            }
        }),
        Genre::StarBattle(StarBattle { stars, regions, is_queens }) => {
            let heading = if *is_queens { String::new() } else { format!("stars {stars}/") };
            if regions.items.iter().all(|region| (1..=26).contains(region)) {
                heading + &rows("", &|cell| char::from(b'@' + regions[cell] as u8).into())
            } else {
                heading + &rows(" ", &|cell| regions[cell].to_string())
            }
        }
        Genre::Binairo(_) => {
            rows("", &|cell| or_dot((puzzle.clues[cell] != EMPTY).then(|| usize::from(puzzle.clues[cell]) - 1)))
        }
        Genre::Hitori(hitori) => rows(" ", &|cell| or_dot(hitori.0[cell])),
        Genre::Slitherlink(slitherlink) => rows("", &|cell| or_dot(slitherlink.0[cell].map(usize::from))),
        Genre::Nonogram(Nonogram { rows, columns }) => {
            let clue = |blocks: &Vec<usize>| match &blocks[..] {
                [] => "0".into(),
                _ => blocks.iter().map(usize::to_string).collect::<Vec<_>>().join(" "),
            };
            [rows, columns].map(|lines| lines.iter().map(clue).collect::<Vec<_>>().join("/")).join("//")
        }
    }
}
