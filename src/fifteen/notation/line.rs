//! A whole board on one line, perhaps with an id before it or a cost after it.

use serde_json::Value;

use super::scan::{Line, SQUARES, fields, numbers, scan, spelled_out, tiles_in};
use super::{Entry, Sizes, looks_like_board};
use crate::fault::{Fault, fault};
use crate::fifteen::board::{Board, Shape};
use crate::fifteen::goal::Goal;
use crate::fifteen::heuristic::{Arithmetic, Manhattan};
use crate::source::excerpt;

/// What a column or a JSON field with the tiles may be called.
pub(super) const BOARD_NAMES: [&str; 6] = ["board", "tiles", "state", "start", "initial", "puzzle"];
pub(super) const SEVERAL: &str = "several boards stand on this line; write one a line";
const ROW_ENDS: [char; 4] = ['/', ']', ')', '}'];

/// What a line says beside its tiles.
pub(super) struct Parts<'a> {
    /// Such as `7:`, `easy` or `start =`.
    pub label: &'a str,
    pub tiles: &'a str,
    /// From `int b[2][8]` or `.reshape(2, 8)`.
    pub shape: Option<Shape>,
}

pub(super) fn parts(text: &str) -> Parts<'_> {
    let code =
        text.split_once('=').filter(|(label, _)| label.contains(char::is_alphabetic) && !label.contains(['#', '(']));
    let after_colon = text
        .split_once(':')
        .filter(|(label, _)| !label.trim_start().starts_with('#') && label.split_whitespace().count() <= 3);
    let before_word = text
        .trim_end()
        .rsplit_once([' ', '\t', ','])
        .filter(|(label, word)| !label.contains('#') && spelled_out(word, None).is_some());
    let is_board = |rest: &str| looks_like_board(rest) || rest.contains('[');
    let (label, rest) =
        [after_colon, code, before_word].into_iter().flatten().find(|(_, rest)| is_board(rest)).unwrap_or(("", text));
    let in_call = rest.trim_start().trim_start_matches(|sign: char| sign.is_ascii_alphabetic() || "._".contains(sign));
    let rest = if in_call.starts_with("([") || in_call.starts_with("((") { in_call } else { rest };
    let end = rest
        .split('#')
        .next()
        .and_then(|code| code.rfind([']', '}']))
        .filter(|&at| rest[at..].contains(char::is_alphabetic));
    let (tiles, tail) = rest.split_at(end.map_or(rest.len(), |at| at + 1));
    let sides = label.find('[').map(|at| &label[at..]).or(tail.split_once("reshape").map(|(_, sides)| sides));
    let shape = match sides.map(tiles_in).as_deref() {
        Some(&[rows, columns]) => Shape::new(rows as usize, columns as usize).ok(),
        _ => None,
    };
    Parts { label, tiles: tiles.split(" // ").next().unwrap_or_default(), shape }
}

/// The rows' lengths, if brackets, slashes or a second kind of separator divide the tiles.
pub(super) fn rows_in(text: &str) -> Option<Vec<usize>> {
    let lengths = |marks: &[char]| {
        let parts = text.split('#').next().unwrap_or_default().split(marks).map(|part| tiles_in(part).len());
        Some(parts.filter(|&count| count > 1).collect::<Vec<_>>()).filter(|lengths| lengths.len() > 1)
    };
    lengths(&ROW_ENDS).or_else(|| [';', '|', '\t', ','].into_iter().find_map(|mark| lengths(&[mark])))
}

/// The one field with several numbers, where the others are such as an id, a cost and a time.
fn board_field(text: &str, sizes: Sizes) -> Option<&str> {
    ['\t', ',', ';'].into_iter().find_map(|delimiter| {
        let all = fields(text, delimiter);
        let [field] = all.iter().filter(|field| tiles_in(field).len() > 1).collect::<Vec<_>>()[..] else { return None };
        let count = tiles_in(field).len();
        let is_whole =
            SQUARES.contains(&count) || sizes.cells() == Some(count) || count > 3 && rows_in(field).is_some();
        (all.len() > 1 && is_whole).then_some(*field)
    })
}

fn shape_of(text: &str, count: usize, sizes: Sizes) -> Result<Shape, Fault> {
    let Some(rows) = rows_in(text) else { return sizes.of_list(count) };
    let columns = if count == rows.len() * rows[0] + 1 { rows[0] } else { rows[1] };
    // An id or a cost lengthens the first row or the last.
    let is_lengthened =
        |at: usize| rows[at] == columns + 1 && count == rows.len() * columns + 1 && [0, rows.len() - 1].contains(&at);
    match (0..rows.len()).find(|&at| rows[at] != columns && !is_lengthened(at)) {
        Some(at) => Err(fault!("row {} has {} tiles, but another has {columns}", at + 1, rows[at])),
        None => sizes.of_rows(rows.len(), columns),
    }
}

pub(super) fn entry(text: &str, sizes: Sizes) -> Result<Entry, Fault> {
    let spelled = spelled_out(text, sizes.cells());
    let text = spelled.as_deref().or_else(|| board_field(text, sizes)).unwrap_or(text);
    let numbers = match scan(text) {
        Line::Tokens(tokens) => numbers(&tokens),
        Line::Broken(cause) => return Err(cause.into()),
        Line::Words | Line::Nothing => return Err(fault!("{} is not a board", excerpt(text))),
    };
    let is_whole =
        |numbers: &[u32]| Sizes::default().of_list(numbers.len()).is_ok_and(|shape| Board::new(shape, numbers).is_ok());
    if text.split(ROW_ENDS).filter(|part| is_whole(&tiles_in(part))).count() > 1 {
        return Err(SEVERAL.into());
    }
    let shape = shape_of(text, numbers.len(), sizes)?;
    let (cells, board) = (shape.cells(), |numbers| Board::new(shape, numbers).map(Entry::from));
    if numbers.len() != cells + 1 || spelled.is_some() || is_whole(&numbers) {
        return board(&numbers);
    }
    let with_cost = board(&numbers[..cells]).map(|entry| Entry { cost: Some(numbers[cells]), ..entry });
    match (board(&numbers[1..]), with_cost) {
        (Ok(_), Ok(entry)) if could_cost(entry.board, numbers[cells]) => {
            Err("can't tell an id before the board from a cost after it; add a header line, or a colon after the id"
                .into())
        }
        (Ok(entry), _) => Ok(entry),
        (Err(_), with_cost) if with_cost.is_ok() || numbers[cells] as usize > cells => with_cost,
        (Err(fault), _) => Err(fault),
    }
}

fn could_cost(board: Board, cost: u32) -> bool {
    let frames = [Goal::Last, Goal::First].into_iter().flat_map(|goal| goal.frame(board.shape));
    frames
        .map(|frame| Manhattan::new(frame.shape).of(frame.standard(board).tiles))
        .any(|least| u32::from(least) <= cost)
}

/// `None` unless the text is a JSON object with a board. Of a broken one, only a plain list of tiles is taken.
pub(super) fn json_entry(text: &str, sizes: Sizes) -> Option<Result<Entry, Fault>> {
    well_formed(text, sizes).or_else(|| {
        let (_, rest) = text.split_once("\"board\":").filter(|(_, rest)| !rest.contains("\"board\":"))?;
        let is_plain = !text.contains("\"size\"") && !text.contains("\"goal\"");
        let tiles = rest.split('"').next().filter(|tiles| tiles.contains(']'))?;
        Some(if is_plain { entry(tiles, sizes) } else { Err("this is not one well-formed JSON object".into()) })
    })
}

fn well_formed(text: &str, sizes: Sizes) -> Option<Result<Entry, Fault>> {
    let object = text.trim_matches([' ', '\t', ',', '[', ']']);
    let record: Value = serde_json::from_str(Some(object).filter(|object| object.starts_with('{'))?).ok()?;
    let written = |value: &Value| value.as_str().map_or_else(|| value.to_string().replace("null", "0"), str::to_owned);
    let tiles = BOARD_NAMES.into_iter().find_map(|name| record.get(name))?;
    let field = |name: &str| record.get(name).filter(|value| !value.is_null()).map(written);
    let sides =
        field("rows").zip(field("columns").or(field("cols"))).map(|(rows, columns)| format!("{rows}x{columns}"));
    let read = |sizes| {
        entry(&tiles.as_null().map_or_else(|| written(tiles), |()| "null".into()), sizes).map(|entry| entry.board)
    };
    Some(with_fields(read, field("size").or(sides).as_deref(), field("goal").as_deref(), sizes))
}

/// A board of a record or a table, whose fields may state its size and its goal.
pub(super) fn with_fields(
    read: impl Fn(Sizes) -> Result<Board, Fault>,
    size: Option<&str>,
    goal: Option<&str>,
    sizes: Sizes,
) -> Result<Entry, Fault> {
    let stated = match size.map(|size| tiles_in(&size.replace(['x', 'X', '×'], " "))).as_deref() {
        Some(&[rows, columns]) => Some(sizes.of_rows(rows as usize, columns as usize)?),
        Some(&[side @ 2..=5]) => Some(sizes.of_rows(side as usize, side as usize)?),
        _ => None,
    };
    let board = read(Sizes { likely: stated.or(sizes.likely), ..sizes })?;
    if let Some(stated) = stated.filter(|&stated| stated != board.shape) {
        return Err(fault!("this board is {}, but its record says {stated}", board.shape));
    }
    let as_board =
        |text| entry(text, Sizes { asked: None, likely: Some(board.shape) }).map(|goal| Goal::of(goal.board));
    let goal = goal.map(|text| Goal::named(text).map_or_else(|| as_board(text), Ok)).transpose();
    Ok(Entry { goal: goal.map_err(|cause| cause.after("its goal is wrong: ".into()))?, ..board.into() })
}
