//! Game IDs of Simon Tatham's Pattern, Loopy, Singles and Unruly: `WIDTHxHEIGHT:DESCRIPTION`.

use percent_encoding::percent_decode_str;

use super::{Found, blocks_of, checked_size, rows};
use crate::puzzle::genre::{Genre, Hitori, Nonogram, Sheet, Size, Slitherlink};
use crate::puzzle::grid::Cell;
use crate::text::fault::{Fault, fault};
use crate::text::source::excerpt;

/// Tatham's name for each, and ours.
pub(super) const GAMES: [(&str, &str); 4] =
    [("pattern", "nonogram"), ("loopy", "slitherlink"), ("singles", "hitori"), ("unruly", "unruly")];
const LATIN_GAMES: [&str; 4] = ["solo", "keen", "unequal", "towers"];

/// The game that a link's page names, and the ID.
fn parts_of_link(word: &str) -> Option<(&str, &str)> {
    let (page, id) = word.split_once(".html#")?;
    let game = page.rsplit('/').next()?;
    let is_ours = GAMES.iter().any(|(known, _)| *known == game);
    (is_ours || page.contains("/puzzles/js/") && !LATIN_GAMES.contains(&game)).then_some((game, id))
}

pub(super) fn is_link(word: &str) -> bool {
    parts_of_link(word).is_some()
}

pub(super) fn is_id(word: &str) -> bool {
    word.starts_with(|sign: char| sign.is_ascii_digit())
        && word.split_once([':', '#']).is_some_and(|(start, _)| start.bytes().all(|byte| byte.is_ascii_alphanumeric()))
}

pub(super) fn read_link(word: &str) -> Result<Found, Fault> {
    let (game, id) = parts_of_link(word).unwrap_or_default();
    let known = GAMES.iter().find(|(known, _)| *known == game);
    let (_, name) = known.ok_or_else(|| fault!("Tatham's game {} is not one that bincube reads", excerpt(game)))?;
    read(&percent_decode_str(id).decode_utf8_lossy(), name, false)
}

/// `name` is that of a genre.
pub(super) fn read(id: &str, name: &str, lines_differ: bool) -> Result<Found, Fault> {
    let (parameters, description) = match id.split_once(':') {
        Some(parts) => parts,
        None if id.contains('#') => {
            return Err("this is a random seed, which doesn't hold the puzzle; copy the game ID instead".into());
        }
        None => return Err(damaged("it has no colon")),
    };
    let (size, flags) = size_and_flags(parameters)?;
    match (name, &*flags) {
        ("nonogram", "") => pattern(size, description),
        ("slitherlink", "" | "t0") => loopy(size, description),
        ("hitori", "") => singles(size, description),
        ("binairo" | "unruly", "" | "u") => {
            rows::binairo(size, lines_differ || flags == "u", givens(size, description)?)
        }
        ("slitherlink", _) if flags.starts_with('t') => {
            Err(fault!("this Loopy has the tiling {}, but bincube reads only squares, which are t0", excerpt(&flags)))
        }
        ("kakuro" | "queens" | "star-battle", _) => Err(fault!("this is a game ID of Tatham's, who has no {name}")),
        _ => Err(fault!("a game ID of {name} has no parameter {}", excerpt(&flags))),
    }
}

fn damaged(cause: &str) -> Fault {
    fault!("this game ID is damaged, or is of another game: {cause}")
}

fn stray(sign: char) -> Fault {
    damaged(&format!("{sign:?} means nothing in it"))
}

/// The flags leave out the difficulty, which is `d` and a letter.
fn size_and_flags(parameters: &str) -> Result<(Size, String), Fault> {
    fn side(text: &str) -> Result<(usize, &str), Fault> {
        let rest = text.trim_start_matches(|sign: char| sign.is_ascii_digit());
        Ok((text[..text.len() - rest.len()].parse().map_err(|_| damaged("it has no size"))?, rest))
    }
    let (columns, rest) = side(parameters)?;
    let (rows, rest) = rest.strip_prefix('x').map_or(Ok((columns, rest)), side)?;
    let (before, after) = rest.split_once('d').unwrap_or((rest, ""));
    Ok((checked_size(rows, columns)?, before.chars().chain(after.chars().skip(1)).collect()))
}

fn sheet<T>(size: Size, items: Vec<T>) -> Result<Sheet<T>, Fault> {
    if items.len() == size.area() { Ok(Sheet { size, items }) } else { Err(miscount(size)) }
}

fn miscount(size: Size) -> Fault {
    damaged(&format!("it doesn't have {} cells", size.area()))
}

fn pattern(size: Size, description: &str) -> Result<Found, Fault> {
    let (clues, given) = description.split_once(',').unwrap_or((description, ""));
    let count = size.rows + size.columns;
    if clues.split('/').count() != count {
        return Err(damaged(&format!("it doesn't have {count} clues")));
    }
    let mut columns = clues.split('/').map(|clue| blocks_of(clue.split('.'))).collect::<Result<Vec<_>, _>>()?;
    let rows = columns.split_off(size.columns);
    let givens = if given.is_empty() { Vec::new() } else { givens(size, given)? };
    Ok(Found::Genre(Genre::Nonogram(Nonogram { rows, columns }), givens))
}

fn loopy(size: Size, description: &str) -> Result<Found, Fault> {
    let mut items = Vec::new();
    for sign in description.chars().take(size.area() + 1) {
        match sign {
            '0'..='4' => items.push(Some(sign as u8 - b'0')),
            'a'..='z' => items.extend(('a'..=sign).map(|_| None)),
            _ => return Err(stray(sign)),
        }
    }
    Ok(Genre::Slitherlink(Slitherlink(sheet(size, items)?)).into())
}

fn singles(size: Size, description: &str) -> Result<Found, Fault> {
    let number = |sign: char| {
        let value =
            sign.to_digit(36).ok_or_else(|| stray(sign))? as usize + if sign.is_ascii_uppercase() { 26 } else { 0 };
        if (1..=size.rows.max(size.columns)).contains(&value) { Ok(Some(value)) } else { Err(stray(sign)) }
    };
    Ok(Genre::Hitori(Hitori(sheet(size, description.chars().map(number).collect::<Result<_, _>>()?)?)).into())
}

/// A letter skips as many cells as stand before it in the alphabet, and gives the next. The last is past the end.
fn givens(size: Size, letters: &str) -> Result<Vec<(Cell, u8)>, Fault> {
    let mut givens = Vec::new();
    let mut place = 0;
    for sign in letters.chars() {
        if !sign.is_ascii_alphabetic() {
            return Err(stray(sign));
        }
        place += usize::from(sign.to_ascii_lowercase() as u8 - b'a');
        if !sign.eq_ignore_ascii_case(&'z') {
            if place < size.area() {
                givens.push((Cell::new(place / size.columns, place % size.columns), sign.is_ascii_uppercase().into()));
            }
            place += 1;
        }
    }
    if place == size.area() + 1 { Ok(givens) } else { Err(miscount(size)) }
}
