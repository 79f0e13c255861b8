//! The formats of Kakuro, nonograms and the other genres.

pub(crate) mod answer;
mod game_id;
mod non;
mod puzzlink;
mod rows;

use std::io::Cursor;

use super::line::SECOND_PUZZLE;
use crate::formats::scan::carried::Carried;
use crate::formats::scan::context::Context;
use crate::formats::scan::mark::Mark;
use crate::formats::scan::remark::Remark;
use crate::puzzle::genre::{Genre, Kakuro, Sheet, Size, Totals};
use crate::puzzle::grid::{Cell, Grid, MAX_SIZE};
use crate::puzzle::{Puzzle, Variant};
use crate::text::fault::{Fault, Setting, fault};
use crate::text::source::{Source, excerpt};
use crate::text::token::without_comment;

/// What a text holds.
enum Found {
    /// With the cells that are given.
    Genre(Genre, Vec<(Cell, u8)>),
    Sudoku(Grid),
}

impl From<Genre> for Found {
    fn from(genre: Genre) -> Self {
        Self::Genre(genre, Vec::new())
    }
}

/// With the offset of its line.
type Misfit = (usize, Fault);

/// The genre that the user or the record names.
pub(super) fn named(carried: &Carried, context: &Context) -> Option<&'static str> {
    // A variant file of the user's own may have any name.
    let has_own_file = carried.rules.as_ref().is_some_and(|file| file.get("name").is_some());
    let own = || Variant::named(carried.variant.as_deref().filter(|_| !has_own_file)?)?.genre();
    context.options.variant.as_ref().and_then(Variant::genre).or_else(own)
}

fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|sign: char| sign.is_whitespace() || "<>()[]\"".contains(sign))
}

pub(super) fn has_link(text: &str) -> bool {
    text.contains(['?', '#']) && words_of(text).any(|word| puzzlink::query_of(word).is_some() || game_id::is_link(word))
}

/// A link, or the game ID of the genre that is named. `None` if the line has neither.
pub(super) fn read_line(text: &str, carried: &Carried, context: &mut Context) -> Option<Result<Puzzle, Fault>> {
    let found = if has_link(text) {
        let mut links = words_of(text).filter(|word| has_link(word));
        let link = links.next()?;
        match puzzlink::query_of(link) {
            _ if links.any(|other| other != link) => Err(SECOND_PUZZLE.into()),
            Some(query) => puzzlink::read(query, &mut context.note),
            None => game_id::read_link(link),
        }
    } else {
        let name = named(carried, context)?;
        let mut ids = text.split_whitespace().filter(|word| game_id::is_id(word));
        let id = ids.next().filter(|id| text.trim_start().starts_with(id))?;
        match ids.next() {
            Some(_) => Err(SECOND_PUZZLE.into()),
            None => game_id::read(id, name, lines_differ(name, carried)),
        }
    };
    Some(found.and_then(|found| puzzle_of(found, carried, context)))
}

/// For a game ID that comes with no genre's name.
pub(super) fn unnamed_id(word: &str) -> Option<Fault> {
    let fits = |name: &&str| game_id::is_id(word) && game_id::read(word, name, false).is_ok();
    let names: Vec<&str> = game_id::GAMES.iter().map(|(_, name)| *name).filter(fits).collect();
    let cause = fault!("this game ID doesn't name its game; say which with ");
    (!names.is_empty()).then(|| cause.naming(Setting::Variant, format!(", such as {}", names.join(" or "))))
}

/// The genre that a first line, which no Sudoku could be made of, may be a row of.
pub(super) fn likely_genre(line: &str) -> Option<&'static str> {
    let signs: Vec<u8> = line.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let has_only = |set: &[u8]| (3..=40).contains(&signs.len()) && signs.iter().all(|sign| set.contains(sign));
    if has_only(b"#.\\0123456789") && signs.contains(&b'\\') {
        Some("kakuro")
    } else if has_only(b"ABCDEFGHIJKLMNOPQRSTUVWXYZ/") && signs.windows(2).any(|pair| pair[0] == pair[1]) {
        Some("queens")
    } else if has_only(b"01./") && signs.len() != 9 {
        Some("binairo")
    } else {
        (has_only(b"0123./") && signs.len() != 9).then_some("slitherlink")
    }
}

/// The same for cells that do make a Sudoku, though hardly one that is meant.
pub(super) fn likely_genre_of(marks: &[Mark]) -> Option<&'static str> {
    let binary = ['0', '1', '.'].map(Mark::of_character);
    let is_letter = |mark: &Mark| matches!(mark, Mark::Symbol(sign) if sign.is_ascii_alphabetic());
    if marks.iter().all(|mark| binary.contains(mark)) && binary.iter().all(|mark| marks.contains(mark)) {
        return Some("binairo");
    }
    let is_coloured = || marks.windows(2).filter(|pair| pair[0] == pair[1]).count() >= marks.len() / 4;
    (marks.iter().all(is_letter) && is_coloured()).then_some("queens")
}

pub(super) fn with_advice(fault: Fault, genre: &str) -> Fault {
    fault
        .before("; plain rows don't name their game, so for another genre give ")
        .naming(Setting::Variant, format!(", such as {genre}"))
}

/// As against the name of a file.
#[cfg(feature = "cli")]
pub(super) fn could_be_rows(text: &str) -> bool {
    let rows = text.split('/');
    let is_square_of_letters =
        rows.clone().all(|row| row.len() == rows.clone().count() && row.chars().all(char::is_alphabetic));
    text.len() >= 4 && (is_square_of_letters || !text.trim_start_matches("stars").contains(char::is_lowercase))
}

fn lines_differ(name: &str, carried: &Carried) -> bool {
    carried.lines_differ.unwrap_or(name == "binairo")
}

/// A `.non` file. Says whether it claimed the source's next line.
pub(super) fn read_non(source: &mut Source, context: &mut Context) -> bool {
    let carried = Carried::default();
    if !non::starts_here(source, named(&carried, context).is_some()) {
        return false;
    }
    let line = source.line_number();
    let (found, remarks) = non::read(source);
    emit(line, found, context);
    remarks.into_iter().for_each(|(offset, remark)| context.ledger.add_remark_within(line + offset, remark));
    true
}

/// Plain rows of the genre that the user names. Says whether it claimed the source's next line.
pub(super) fn read_rows(source: &mut Source, context: &mut Context) -> bool {
    let carried = Carried::default();
    let Some(name) = named(&carried, context) else { return false };
    let line = source.line_number();
    let Some(found) = rows::read(source, name, &carried) else { return false };
    emit(line, found, context);
    true
}

fn emit(line: usize, found: Result<Found, Misfit>, context: &mut Context) {
    match found {
        Ok(found) => {
            let puzzle = puzzle_of(found, &Carried::default(), context);
            context.emit(line, puzzle);
        }
        Err((offset, cause)) => context.emit(line + offset, Err(cause)),
    }
}

/// A puzzle in any of these forms, inside a field of JSON or CSV.
pub(super) fn read_field(field: &str, carried: &Carried, context: &mut Context) -> Option<Result<Puzzle, Fault>> {
    let name = named(carried, context);
    if name.is_none() && !field.contains(['\n', '?', '#']) {
        return None;
    }
    let mut source = Source::new(Cursor::new(field.trim_start_matches(['\n', '\r']).to_owned()));
    let mut remarks = Vec::new();
    let puzzle = if non::starts_here(&mut source, name.is_some()) {
        let (found, rules) = non::read(&mut source);
        remarks = rules;
        found.map_err(|(_, cause)| cause).and_then(|found| puzzle_of(found, carried, context))
    } else if let Some(puzzle) = read_line(source.peek(0)?.text(), carried, context) {
        remarks.extend(source.take_line().and_then(|line| Remark::beside_cells(line.text())).map(|remark| (0, remark)));
        puzzle
    } else {
        let found = rows::read(&mut source, name?, carried)?;
        found.map_err(|(_, cause)| cause).and_then(|found| puzzle_of(found, carried, context))
    };
    Some(puzzle.and_then(|puzzle| {
        while let Some(line) = source.take_line() {
            if !without_comment(line.text()).trim().is_empty() {
                return Err(fault!("{} follows the puzzle in its field; rules go in `markings`", excerpt(line.text())));
            }
        }
        context.obey(puzzle, remarks, Vec::new()).map_err(|(_, cause)| cause)
    }))
}

fn puzzle_of(found: Found, carried: &Carried, context: &mut Context) -> Result<Puzzle, Fault> {
    let own_lines = carried.markings_after(&context.options)?;
    let (mut genre, givens) = match found {
        Found::Genre(genre, givens) => (genre, givens),
        Found::Sudoku(grid) => return context.puzzle_of_grid(grid)?.with_markings(&own_lines),
    };
    if let Genre::StarBattle(battle) = &mut genre {
        battle.is_queens = battle.stars == 1 && named(carried, context) == Some("queens");
    }
    check_record(&genre, carried)?;
    check_options(&genre, carried, context)?;
    Puzzle::of_genre(genre, &givens)?.with_markings(&[&own_lines[..], &context.options.markings].concat())
}

/// Queens is a Star Battle, and Unruly may forbid equal lines.
fn is_called(genre: &Genre, name: &str) -> bool {
    name == genre.name()
        || matches!((name, genre), ("star-battle", Genre::StarBattle(_)) | ("unruly", Genre::Binairo(_)))
}

/// What a record says beside the puzzle must be true of it.
fn check_record(genre: &Genre, carried: &Carried) -> Result<(), Fault> {
    let names_it = |name: &String| {
        Variant::named(name).and_then(|variant| variant.genre()).is_some_and(|name| {
            is_called(genre, name) || name == "binairo" && genre.name() == "unruly" && carried.lines_differ.is_some()
        })
    };
    let field = match genre {
        _ if !carried.variant.iter().all(names_it) => "variant",
        _ if carried.regions.is_some() => "regions",
        _ if carried.symbols.is_some() => "symbols",
        _ if carried.rules.as_ref().is_some_and(|file| file.as_object().is_none_or(|keys| !keys.is_empty())) => "rules",
        Genre::StarBattle(battle) if carried.stars.is_some_and(|stars| stars != battle.stars) => "stars",
        Genre::Binairo(binairo) if carried.lines_differ == Some(!binairo.lines_differ) => "distinct_lines",
        _ => return Ok(()),
    };
    Err(fault!("the field `{field}` doesn't fit this {} puzzle", genre.name()))
}

fn check_options(genre: &Genre, carried: &Carried, context: &mut Context) -> Result<(), Fault> {
    let options = &context.options;
    let is_chosen = |chosen: &Variant| chosen.genre().is_some_and(|name| is_called(genre, name));
    let setting = match &options.variant {
        _ if options.symbols.is_some() => Setting::Symbols,
        _ if options.size.is_some() => Setting::Order,
        Some(chosen)
            if chosen.genre() == Some("binairo") && genre.name() == "unruly" && carried.lines_differ.is_some() =>
        {
            context.note = Some("equal lines are allowed here, since `distinct_lines` is false".into());
            return Ok(());
        }
        Some(chosen) if !is_chosen(chosen) => Setting::Variant,
        _ => return Ok(()),
    };
    Err(fault!("this is a puzzle of the genre {}, which ", genre.name()).naming(setting, " contradicts"))
}

/// The clues on one line, which reads back under the genre's name. `None` for a puzzle of no genre.
pub(crate) fn line_of(puzzle: &Puzzle) -> Option<String> {
    Some(rows::write(puzzle.rules.genre.as_deref()?, puzzle))
}

/// The lines of rule text that a genre's puzzle has beyond [`line_of`].
pub(crate) fn added_lines(puzzle: &Puzzle) -> Vec<String> {
    let has_givens = matches!(puzzle.rules.genre.as_deref(), Some(Genre::Binairo(_)));
    let givens = puzzle.clues.filled().filter(|(cell, _)| !has_givens || cell.is_extra());
    let givens = givens.map(|(cell, digit)| format!("{cell} = {}", puzzle.board().value_in(cell, digit)));
    puzzle.rules.added_markings().map(ToString::to_string).chain(givens).collect()
}

fn checked_size(rows: usize, columns: usize) -> Result<Size, Fault> {
    if [rows, columns].iter().all(|side| (1..=MAX_SIZE).contains(side)) {
        return Ok(Size { rows, columns });
    }
    Err(fault!("a {rows}×{columns} board is past the limit: each side is from 1 to {MAX_SIZE}"))
}

/// A total that heads no run would bind nothing.
fn kakuro_of(sheet: Sheet<Option<Totals>>) -> Result<Genre, Fault> {
    for cell in sheet.size.cells() {
        let Totals { down, across } = sheet[cell].unwrap_or_default();
        for (total, step, way) in [(down, [1, 0], "down"), (across, [0, 1], "across")] {
            let has_run = sheet.size.moved(cell, step).is_some_and(|next| sheet[next].is_none());
            if let Some(total) = total.filter(|_| !has_run) {
                return Err(fault!("{cell} has the total {total} {way}, but no white cell follows it"));
            }
        }
    }
    Ok(Genre::Kakuro(Kakuro(sheet)))
}

/// A nonogram's clue, from the lengths of its blocks. A lone 0 is a line with none.
fn blocks_of<'a>(lengths: impl Iterator<Item = &'a str>) -> Result<Vec<usize>, Fault> {
    let mut blocks = Vec::new();
    for text in lengths.filter(|text| !text.is_empty()) {
        let colour = text.trim_start_matches(|sign: char| sign.is_ascii_digit());
        match text.parse::<usize>() {
            Ok(0) => {}
            Ok(length) if length <= MAX_SIZE => blocks.push(length),
            _ if colour.is_empty() => {
                return Err(fault!("the block {} is past the limit of {MAX_SIZE}", excerpt(text)));
            }
            _ if colour != text && colour.len() == 1 && colour.starts_with(char::is_alphabetic) => {
                return Err(COLOURED.into());
            }
            _ => return Err(fault!("{} is not the length of a block", excerpt(text))),
        }
    }
    if blocks.len() > MAX_SIZE {
        Err(fault!("a line has more blocks than the limit of {MAX_SIZE}"))
    } else {
        Ok(blocks)
    }
}

fn blocks_in_line(text: &str) -> Result<Vec<usize>, Fault> {
    blocks_of(text.split([',', ' ', '\t']))
}

const COLOURED: &str = "this is a coloured nonogram, which has other rules; bincube reads black and white ones";
