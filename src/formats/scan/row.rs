//! Reads one line of plain text on its own: is it cells, a rule, or words?

use super::ReadOptions;
use super::mark::Mark;
use super::remark::{has_cells_by_letter, names_a_cell};
use crate::puzzle::grid::{MAX_SIZE, exact_root};
use crate::puzzle::symbols::Symbols;
use crate::text::source::normalise;
use crate::text::token::{is_blank_character, without_comment, words};

/// Longer than any row of characters, so a whole puzzle.
const LONG_FIELD: usize = 37;

pub(crate) enum Scan {
    Empty,
    /// A comment, or a rule between rows.
    Decoration,
    Words,
    Cells(Row),
}

/// A row of a grid, or a whole puzzle: the neighbouring lines may have to settle which.
#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    pub line: usize,
    pub marks: Vec<Mark>,
    /// It starts with a bar.
    pub is_framed: bool,
    /// Its cells stand apart.
    pub is_separated: bool,
    /// What follows the cells: a rating, a solution, a region map.
    pub extras: Vec<String>,
}

impl Row {
    /// The blank that fills a row which might also be a rule or padding, as `---------` might.
    pub fn doubtful_blank(&self) -> Option<char> {
        match *self.marks.first()? {
            Mark::Blank(blank @ ('-' | '_' | '*' | '?' | ' '))
                if self.marks.iter().all(|&mark| mark == self.marks[0]) =>
            {
                Some(blank)
            }
            _ => None,
        }
    }
}

/// The number of cells in a line that is being typed.
#[cfg(feature = "cli")]
pub(crate) fn cells_in(text: &str, options: &ReadOptions) -> Option<usize> {
    match scan(text, options) {
        Scan::Cells(row) if row.doubtful_blank().is_none() || row.marks.len() <= 16 => Some(row.marks.len()),
        Scan::Words => Some(0),
        _ => None,
    }
}

pub(crate) fn scan(text: &str, options: &ReadOptions) -> Scan {
    if super::rule_line::has_opening(text) && (names_a_cell(text) || text.contains(['(', '|'])) {
        return Scan::Words;
    }
    let mut text = normalise(text);
    // A spreadsheet's error value is a bad cell, not the start of a comment.
    if text.contains('#') && ["#N/A", "#DIV/0!", "#REF!", "#VALUE!", "#NAME?"].iter().any(|error| text.contains(error))
    {
        text = text.replace('#', "?").into();
    }
    if text.contains(['>', '[', '"', '\'']) {
        text = without_wrapping(&text).into();
    }
    let trimmed = text.trim();
    if trimmed.is_empty() && text.matches('\t').count() < 3 {
        return Scan::Empty;
    }
    if ["#", "//", "%", "```", "\"#"].iter().any(|start| trimmed.starts_with(start)) {
        return Scan::Decoration;
    }
    let text = without_comment(&text);
    let is_only = |allowed: &str| trimmed.chars().all(|character| allowed.contains(character));
    // A forum's frame has dots for corners, and may be as long as a puzzle.
    if trimmed.contains("--") && trimmed.contains(['.', '`']) && is_only("-+|:.'` ") && !trimmed.contains("..") {
        return Scan::Decoration;
    }
    if let Some(row) = spaced_before_a_field(text, options).or_else(|| long_field(text)) {
        return Scan::Cells(row);
    }
    if is_only("-+=|*:_.'~ \t") && trimmed.contains(['+', '=', '~', ':', '\''])
        || is_only("-|* ") && trimmed.contains('*') && trimmed.contains("--")
    {
        return Scan::Decoration;
    }
    if is_heading_number(trimmed) || is_saved_move(trimmed) || names_a_cell(text) || has_cells_by_letter(text) {
        return Scan::Words;
    }
    match row_of(text, options) {
        Some(row) => Scan::Cells(Row { is_framed: trimmed.starts_with('|'), ..row }),
        None => Scan::Words,
    }
}

/// From the opening quote on, where a line gives a name to a string.
pub(crate) fn without_assignment(text: &str) -> &str {
    let parts =
        text.split_once('=').filter(|(name, _)| name.contains(char::is_alphabetic) && !name.contains(['"', '#', ',']));
    parts.map(|(_, value)| value).filter(|value| value.trim_start().starts_with(['"', '\''])).unwrap_or(text)
}

/// Takes off what mail and forums put around a quoted line, and what code puts around a string.
fn without_wrapping(text: &str) -> String {
    let text = if text.starts_with('>') { text.trim_start_matches(['>', ' ']) } else { text };
    let is_row = |value: &&str| {
        value.chars().filter(|&sign| is_cell_character(sign)).count() >= 4 && !value.contains(char::is_lowercase)
    };
    let text = Some(without_assignment(text)).filter(is_row).unwrap_or(text);
    let unjoined = text.trim_matches([' ', '\t', '+', '\\']);
    let text = if unjoined.starts_with('"') && unjoined.ends_with(['"', ';']) && text.contains(['+', '\\']) {
        unjoined
    } else {
        text
    };
    let tags = ["code", "quote"].into_iter().flat_map(|tag| [format!("[{tag}]"), format!("[/{tag}]")]);
    tags.fold(text.replace("\\n\"", "\""), |text, tag| text.replace(&tag, ""))
}

fn is_cell_character(character: char) -> bool {
    character.is_ascii_digit() || is_blank_character(character) || matches!(character, 'x' | 'X')
}

/// Numerals, and one other character over and over, such as the letter O for a zero.
fn has_unknown_blank(text: &str) -> bool {
    let others: Vec<char> = text.chars().filter(|character| !character.is_ascii_digit()).collect();
    text.len() >= 9 && others.len() < text.chars().count() && others.iter().all(|&other| other == others[0])
}

/// A count, a serial number, a date, or a size such as `9 9`, alone on its line.
fn is_heading_number(text: &str) -> bool {
    let lengths =
        |separator| text.split(separator).map(|part| part.parse::<u16>().map_or(0, |_| part.len())).collect::<Vec<_>>();
    let is_size = text
        .split_once(' ')
        .is_some_and(|(rows, columns)| rows == columns && rows.parse::<u8>().is_ok_and(|rows| rows > 3));
    text.len() <= 10
        && (is_size
            || matches!(lengths(' ')[..], [1..=3])
            || ['-', '/', '.'].into_iter().any(|separator| matches!(lengths(separator)[..], [4, 2, 2] | [2, 2, 4])))
}

/// A line of the move history that follows the grid in a `.ss` file: `I171`, `E450023`.
pub(crate) fn is_saved_move(text: &str) -> bool {
    (4..15).contains(&text.len())
        && text.strip_prefix(['I', 'E']).is_some_and(|rest| rest.bytes().all(|byte| byte.is_ascii_digit()))
}

/// A whole puzzle with spaces between its cells, then a tab and a map with one character for each.
fn spaced_before_a_field(text: &str, options: &ReadOptions) -> Option<Row> {
    let (cells, field) = text.trim_end().split_once('\t')?;
    let is_such = field.len() >= 16
        && field.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && words(cells).count() == field.len();
    Some(Row { extras: vec![field.into()], ..is_such.then(|| row_of(cells, options))?? })
}

/// A whole puzzle in one run of characters, perhaps after an id and before other fields.
fn long_field(text: &str) -> Option<Row> {
    let is_puzzle = |field: &str| {
        let length = field.len();
        let share = |test: fn(char) -> bool| 100 * field.chars().filter(|&character| test(character)).count() / length;
        length >= LONG_FIELD
            && (share(is_cell_character) >= 70
                || has_unknown_blank(field)
                || length >= 72 && share(|c| c.is_ascii_alphanumeric() || c == '.') >= 95)
    };
    let has_puzzle_length = |field: &str| exact_root(field.len()).and_then(exact_root).is_some();
    let fields: Vec<&str> = words(text).collect();
    let first = fields.iter().position(|field| is_puzzle(field))?;
    // A hash may stand before the puzzle, but a solution must not stand in for a broken one.
    let is_hash = |field: &str| [40, 64].contains(&field.len()) && field.bytes().all(|byte| byte.is_ascii_hexdigit());
    let at = first
        + usize::from(is_hash(fields[first]) && fields.get(first + 1).is_some_and(|next| has_puzzle_length(next)));
    if !has_puzzle_length(fields[at]) && has_puzzle_length(&fields.concat()) {
        return Some(Row { marks: fields.concat().chars().map(Mark::of_character).collect(), ..Row::default() });
    }
    let marks: Vec<_> = fields[at].chars().map(Mark::of_character).collect();
    let is_rule = fields[at].bytes().all(|byte| b"-+=*_".contains(&byte))
        && (text.contains(['+', '=', '|']) || text.contains('*') && text.contains('-'));
    (!is_rule).then(|| Row {
        marks,
        extras: fields[at + 1..].iter().map(|&extra| extra.into()).collect(),
        ..Row::default()
    })
}

fn row_of(text: &str, options: &ReadOptions) -> Option<Row> {
    let separated = |marks| Row { marks, is_separated: true, ..Row::default() };
    let known_size = options.size.or_else(|| options.variant.as_ref()?.size());
    if let Some(row) = delimited(text).or_else(|| between_bars(text, known_size).map(separated)) {
        return Some(row);
    }
    let words: Vec<&str> = words(text).collect();
    let tokens: Option<Vec<Mark>> = words.iter().map(|word| Mark::of_token(word)).collect();
    let fits = |mark: &Mark| mark.number().is_none_or(|number| number as usize <= MAX_SIZE);
    let is_triple =
        |marks: &[Mark]| marks.len() == 3 && words.iter().all(|word| word.len() <= 2 && word.parse::<u8>().is_ok());
    let is_spelled_out = |marks: &[Mark]| {
        (marks.len() >= 4 || Some(marks.len()) == known_size)
            && (marks.iter().all(fits) || words.iter().any(|word| word.len() == 1))
    };
    if let Some(marks) = tokens.filter(|marks| is_triple(marks) || is_spelled_out(marks)) {
        let is_spaced_title = marks.len() < 16
            && marks.iter().all(|mark| matches!(mark, Mark::Symbol(symbol) if symbol.is_alphabetic()))
            && !marks.iter().all(|&mark| is_letter_of(mark, marks.len(), options))
            && !are_cells(&words, options);
        return (!is_spaced_title).then(|| separated(marks));
    }

    let run = |words: &[&str]| words.iter().flat_map(|word| word.chars()).map(Mark::of_character).collect::<Vec<_>>();
    let (first, rest) = words.split_first()?;
    let is_whole = first.len() == 9 || first.len() >= 16 && exact_root(first.len()).is_some();
    let is_plain_run = first.len() >= 9 && first.chars().all(is_cell_character) && !is_heading_number(first);
    // Two grids side by side must not read as the left one with a remark.
    let goes_on = rest.first().is_some_and(|next| first.len() == 9 && next.len() == 9 && are_cells(&[next], options));
    let is_short_rest = rest.iter().map(|word| word.len()).sum::<usize>() < 3 * first.len();
    let is_remark =
        is_whole && is_short_rest && are_cells(&[first], options) || is_plain_run && !are_cells(rest, options);
    if !rest.is_empty() && is_remark && !goes_on {
        return Some(Row {
            marks: run(&[first]),
            extras: rest.iter().map(|&extra| extra.into()).collect(),
            ..Row::default()
        });
    }
    if let [row, column, _, ..] = words[..]
        && let (Ok(row @ ..=100), Ok(column @ ..=100)) = (row.parse(), column.parse())
        && words.len() <= 5
        && !are_cells(&words[2..], options)
    {
        // A triple with a slip in it.
        return Some(separated(vec![Mark::of_number(row), Mark::of_number(column), Mark::Unreadable]));
    }
    (are_cells(&words, options) || has_unknown_blank(&words.concat()))
        .then(|| Row { marks: run(&words), ..Row::default() })
}

/// Whether a row of this length could hold the mark, if its digits are letters.
fn is_letter_of(mark: Mark, length: usize, options: &ReadOptions) -> bool {
    let symbols = options.symbols.clone().or_else(|| Symbols::starting_at('A', length));
    matches!((mark, symbols), (Mark::Symbol(letter), Some(symbols)) if symbols.digit_of(letter).is_some())
}

/// Tells cells, perhaps with a typing error, from a title.
fn are_cells(words: &[&str], options: &ReadOptions) -> bool {
    let characters: Vec<char> =
        words.iter().flat_map(|word| word.chars()).map(|character| character.to_ascii_uppercase()).collect();
    let is_named =
        |character: char| options.symbols.as_ref().is_some_and(|symbols| symbols.digit_of(character).is_some());
    let length = characters.len();
    let plain = characters.iter().filter(|&&character| is_cell_character(character)).count();
    let has_word = words.iter().any(|word| {
        word.as_bytes()
            .windows(2)
            .any(|pair| pair.iter().all(|byte| byte.is_ascii_alphabetic() && !byte.eq_ignore_ascii_case(&b'x')))
    });
    if 10 * plain >= 7 * length && (!has_word || words.len() == 1 || length > 2 * LONG_FIELD) {
        return true;
    }
    // Letters are cells if they come in even groups, and no later in the alphabet than the row is long.
    let in_alphabet = |character: char| character.is_ascii_uppercase() && (character as usize - 'A' as usize) < length;
    let strays = characters
        .iter()
        .filter(|&&character| !(is_cell_character(character) || is_named(character) || in_alphabet(character)))
        .count();
    let is_even = words.iter().all(|word| word.len() == words[0].len());
    let has_dots = characters.iter().filter(|&&character| character == '.').count() >= 3;
    let is_row_long = length >= 4 && exact_root(length).is_some();
    let is_distinct = (1..length.min(LONG_FIELD)).all(|at| !characters[..at].contains(&characters[at]));
    is_even
        && if has_dots {
            strays <= 1 && length >= 4
        } else {
            strays == 0
                && is_row_long
                && (plain > 0 || is_distinct || length > LONG_FIELD || !words[0].contains(char::is_lowercase))
        }
}

/// Cells between commas, semicolons or tabs, where an empty field is an empty cell.
fn delimited(text: &str) -> Option<Row> {
    let text = text.trim_matches(' ');
    let bracketed = text
        .trim_end_matches([',', ';'])
        .strip_prefix(['[', '(', '{'])
        .and_then(|inner| inner.strip_suffix([']', ')', '}']));
    let text = bracketed.unwrap_or(text);
    let delimiter = ['\t', ';', ','].into_iter().find(|&delimiter| text.matches(delimiter).count() >= 3)?;
    let fields = text.split(delimiter).filter(|field| field.trim() != "|");
    let marks: Vec<Option<Mark>> = fields.clone().map(Mark::of_token).collect();
    // A field that is no cell, among several that are, is kept so that the error can name it.
    let cells = marks.iter().flatten().filter(|mark| !mark.is_blank()).count();
    let strays = marks.iter().filter(|mark| mark.is_none()).count();
    let has_label = marks[0].is_none()
        && strays == 1
        && marks.len() > 4
        && fields.clone().next()?.to_lowercase().trim_matches('"').starts_with("row");
    let is_run = |mark: &Mark| mark.number().is_some_and(|number| number as usize > MAX_SIZE);
    if has_label {
        return Some(Row { marks: marks.into_iter().flatten().collect(), is_separated: true, ..Row::default() });
    }
    if strays > 0 && (strays > 1 || cells < 2 || marks.len() < 9)
        || marks.len() < 9 && marks.iter().flatten().any(is_run)
    {
        return None;
    }
    let extras = fields.zip(&marks).filter(|(_, mark)| mark.is_none()).map(|(field, _)| field.into()).collect();
    let marks = marks.into_iter().map(|mark| mark.unwrap_or(Mark::Unreadable)).collect();
    Some(Row { marks, extras, is_separated: true, ..Row::default() })
}

/// A drawn row whose empty cells are spaces, so that only position tells the column.
fn between_bars(text: &str, known_size: Option<usize>) -> Option<Vec<Mark>> {
    let text = text.trim_end();
    if !text.is_ascii() || !text.contains('|') {
        return None;
    }
    let framed = text.trim_start().strip_prefix('|').and_then(|inner| inner.strip_suffix('|'));
    let mut segments: Vec<String> =
        framed.unwrap_or(text).split('|').map(|segment| segment.replace(['[', ']'], " ")).collect();
    if framed.is_some() {
        segments.retain(|segment| !segment.is_empty());
    }
    let count = segments.len();
    let width = segments.get(1)?.len();
    let one_each: Option<Vec<Mark>> = segments.iter().map(|segment| Mark::of_token(segment)).collect();
    if let Some(marks) =
        one_each.filter(|_| (count >= 9 && width <= 8 || count >= 4 && width <= 3) && (framed.is_some() || count >= 9))
    {
        return Some(marks);
    }
    if text.contains(|character: char| is_blank_character(character) || character == '0' && count <= 3) {
        return None;
    }
    if framed.is_none() && count >= 3 {
        segments[0] = format!("{:>width$}", segments[0]);
        segments[count - 1] = format!("{:<width$}", segments[count - 1]);
    }
    if segments.iter().any(|segment| segment.len() != width) {
        return None;
    }
    let per_segment = known_size.filter(|size| size % count == 0).map_or(count, |size| size / count);
    if width < per_segment || count > MAX_SIZE / per_segment.max(1) {
        return None;
    }
    let mut marks = vec![Mark::Blank(' '); count * per_segment];
    for (segment, slots) in segments.iter().zip(marks.chunks_mut(per_segment)) {
        let mut start = 0;
        let pieces: Vec<&str> = if width == per_segment {
            segment.split_inclusive(|_| true).collect()
        } else {
            segment.split_inclusive(' ').collect()
        };
        for piece in pieces {
            let token = piece.trim_end();
            if !token.is_empty() {
                let slot = &mut slots[(2 * start + token.len()) * per_segment / (2 * width)];
                if !slot.is_blank() || token.len() > 1 && count < 4 {
                    return None;
                }
                *slot = Mark::of_token(token)?;
            }
            start += piece.len();
        }
    }
    Some(marks)
}
