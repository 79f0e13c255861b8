//! One puzzle a line, perhaps followed by a rating, a solution or a jigsaw's map.

use std::mem::take;

use super::read::only_record;
use super::scan::ReadOptions;
use super::{board_text, genres, iss, killer, setters};
use crate::formats::scan::carried::Carried;
use crate::formats::scan::context::Context;
use crate::formats::scan::ledger::Parts;
use crate::formats::scan::mark::Mark;
use crate::formats::scan::remark::Remark;
use crate::formats::scan::row::{Row, Scan, scan};
use crate::puzzle::Puzzle;
use crate::text::fault::{Fault, fault};
use crate::text::source::normalise;

pub(super) const SECOND_PUZZLE: &str = "a second puzzle stands on this line; put each on its own";

pub(crate) fn read(mut row: Row, context: &mut Context) {
    match regions_of(&row) {
        Ok(regions) => {
            let carried = Carried { regions, ..Carried::default() };
            let size = row.marks.len().isqrt();
            context.emit_parts(row.line, Parts { size, clues: Some(take(&mut row.marks)), carried, is_one_line: true });
        }
        Err(cause) => context.emit(row.line, Err(cause)),
    }
}

/// The map among what follows the cells.
fn regions_of(row: &Row) -> Result<Option<String>, Fault> {
    // A spreadsheet takes a map for a number. Without the map the puzzle would be read as classic.
    let is_rounded_map = |extra: &&String| {
        let parts =
            extra.to_ascii_uppercase().split_once("E+").map(|(digits, power)| (digits.replace('.', ""), power.parse()));
        matches!(parts, Some((digits, Ok::<usize, _>(power))) if power + 1 == row.marks.len() && digits.trim_end_matches('0').as_bytes().windows(2).any(|pair| pair[0] == pair[1]))
    };
    if let Some(rounded) = row.extras.iter().find(is_rounded_map) {
        return Err(fault!(
            "a spreadsheet has rounded the region map to the number {}; import the column as text",
            crate::text::source::excerpt(rounded)
        ));
    }
    if row.extras.iter().any(|extra| is_other_puzzle(extra, &row.marks)) {
        return Err(SECOND_PUZZLE.into());
    }
    let fields = row.extras.iter().map(|extra| extra.trim_end_matches(".0").to_owned());
    let in_groups =
        row.extras.concat().split('.').all(|group| !group.is_empty()).then(|| row.extras.concat().replace('.', ""));
    Ok(fields.chain(in_groups).find(|field| is_region_map(field, row.marks.len())))
}

/// A puzzle inside a field of JSON or CSV.
pub(crate) fn read_field(field: &str, carried: &Carried, context: &mut Context) -> Result<Puzzle, Fault> {
    if let Some(puzzle) = genres::read_field(field, carried, context) {
        return puzzle;
    }
    if let Some(puzzle) = iss::read_field(field, context) {
        return puzzle?.with_markings(&carried.markings_after(&context.options)?);
    }
    let puzzle = cells_of_field(field, carried, context)?;
    let beside = Remark::beside_cells(field)
        .filter(|_| !killer::is_list(field) && puzzle.board().is_square() && !board_text::starts_here(field))
        .map(|remark| ((), remark));
    context.obey(puzzle, Vec::new(), beside.into_iter().collect()).map_err(|((), cause)| cause)
}

fn is_samurai_long(field: &str) -> bool {
    field.len() >= 369
        && (369..=450).contains(&field.bytes().filter(|byte| byte.is_ascii_digit() || b".-*#_".contains(byte)).count())
}

fn cells_of_field(field: &str, carried: &Carried, context: &mut Context) -> Result<Puzzle, Fault> {
    let variant = context.variant_with_board(carried)?;
    let may_be_samurai = carried.variant.is_none() && context.options.variant.is_none() && is_samurai_long(field);
    if variant.is_some() || may_be_samurai || board_text::starts_here(field) {
        // Such a field is a small file of its own.
        let symbols = context.options.symbols.clone().or(carried.symbols.as_deref().map(str::parse).transpose()?);
        let markings = [&carried.markings_after(&context.options)?[..], &context.options.markings].concat();
        let variant = variant.or(context.options.variant.clone());
        let options = ReadOptions { variant, symbols, markings, size: context.options.size, ..ReadOptions::default() };
        let record = only_record(field, options);
        if record.puzzle.as_ref().is_ok_and(|puzzle| !puzzle.board().is_square()) || !may_be_samurai {
            context.note = record.note;
            return record.puzzle;
        }
    }
    if let Some(stated) = setters::read(field, context) {
        return stated?.with_markings(&carried.markings_after(&context.options)?);
    }
    if field.len() < 30 && field.to_ascii_uppercase().contains("E+") {
        return Err(fault!("a spreadsheet has rounded this puzzle to the number {field:?}; import the column as text"));
    }
    let field = field.replace(['\r', '\n'], " ");
    let mut carried = carried.clone();
    let marks = match scan(&field, &context.options) {
        Scan::Cells(row) => {
            carried.regions = carried.regions.or(regions_of(&row)?);
            row.marks
        }
        _ if field.trim().is_empty() => return Err("the puzzle is missing".into()),
        _ => normalise(&field).trim().chars().map(Mark::of_character).collect(),
    };
    context.puzzle_of_marks(&marks, &carried)
}

/// A map, even a faulty one, has runs of equal labels within a row, which a solution never has. A half-solved
/// grid has runs too, but of one blank only.
pub(crate) fn is_region_map(field: &str, cells: usize) -> bool {
    let labels = field.as_bytes();
    let mut repeated: Vec<u8> = labels
        .chunks(cells.isqrt().max(1))
        .flat_map(|row| row.windows(2))
        .filter(|pair| pair[0] == pair[1])
        .map(|pair| pair[0])
        .collect();
    repeated.sort_unstable();
    repeated.dedup();
    labels.len().abs_diff(cells) <= cells / 8 && labels.iter().all(u8::is_ascii_alphanumeric) && repeated.len() >= 3
}

/// A solution is full, and a half-solved grid keeps the clues.
pub(super) fn is_other_puzzle(field: &str, clues: &[Mark]) -> bool {
    let is_blank = |mark: Mark| mark.is_blank() || mark == Mark::Symbol('0');
    let marks = || field.chars().map(Mark::of_character);
    field.len() == clues.len()
        && marks().filter(|&mark| is_blank(mark)).count() > clues.len().isqrt()
        && marks().zip(clues).any(|(mark, &clue)| !is_blank(clue) && mark != clue)
}

/// The map that a line carries: one that will be known for a map when it is read.
pub(super) fn map_of(puzzle: &Puzzle) -> Option<String> {
    puzzle.rules.definition.jigsaw_map().filter(|map| is_region_map(map, puzzle.size().pow(2)))
}

/// As the field `puzzle` of a record has them.
pub(crate) fn clues_of(puzzle: &Puzzle) -> String {
    genres::line_of(puzzle).unwrap_or_else(|| puzzle.line(&puzzle.clues))
}

pub(crate) fn write(puzzle: &Puzzle) -> String {
    let clues = clues_of(puzzle);
    match map_of(puzzle) {
        Some(map) => format!("{clues}\t{map}\n"),
        None => clues + "\n",
    }
}
