//! What a setter can delete from a puzzle, and the puzzle that is then left.

use std::collections::HashSet;

use crate::puzzle::Puzzle;
use crate::puzzle::genre::{Genre, Slitherlink};
use crate::puzzle::grid::{Cell, EMPTY};
use crate::puzzle::marking::Marking;
use crate::text::fault::Fault;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Piece<'a> {
    /// A given, with its value.
    Clue(Cell, u8),
    /// One of a Slitherlink's numbers.
    Number(Cell, u8),
    Marking(&'a Marking),
}

impl<'a> Piece<'a> {
    /// The clues come first. The rules of the variant or the genre are none of them, and nor is an extra cell.
    pub fn all_of(puzzle: &'a Puzzle) -> Vec<Self> {
        let rules = &puzzle.rules;
        let givens = puzzle.clues.filled().filter(|(cell, _)| !cell.is_extra());
        let mut pieces: Vec<_> =
            givens.map(|(cell, digit)| Self::Clue(cell, puzzle.board().value(digit) as u8)).collect();
        if let Some(Slitherlink(numbers)) = slitherlink(puzzle) {
            pieces.extend(numbers.size.cells().filter_map(|cell| Some(Self::Number(cell, numbers[cell]?))));
        }
        let added = rules.marked[rules.genre_share.marked..].iter().map(|marked| &marked.marking);
        let may_go = |line: &&Marking| line.extra_cell().is_none() && !rules.variant_markings.contains(line);
        pieces.extend(added.filter(may_go).map(Self::Marking));
        pieces
    }
}

fn slitherlink(puzzle: &Puzzle) -> Option<&Slitherlink> {
    if let Genre::Slitherlink(own) = puzzle.rules.genre.as_deref()? { Some(own) } else { None }
}

/// As if they had never been written. So `all-xv` now speaks of the cells of a deleted X, which under a filter it
/// would not. That can take the rules past their limit of size.
pub(super) fn without(puzzle: &Puzzle, pieces: &[Piece]) -> Result<Puzzle, Fault> {
    let mut clues = puzzle.clues.clone();
    let mut numbers = slitherlink(puzzle).map(|Slitherlink(numbers)| numbers.clone());
    let mut lines = HashSet::new();
    for &piece in pieces {
        match piece {
            Piece::Clue(cell, _) => clues[cell] = EMPTY,
            Piece::Number(cell, _) => {
                numbers.iter_mut().for_each(|numbers| numbers.items[cell.index(numbers.size.columns)] = None)
            }
            Piece::Marking(line) => _ = lines.insert(line),
        }
    }
    let rest = puzzle.with_clues(clues);
    if pieces.iter().all(|piece| matches!(piece, Piece::Clue(..))) {
        return Ok(rest);
    }
    let is_kept = |line: &&Marking| !lines.contains(line);
    let (bare, kept): (_, Vec<_>) = match numbers {
        Some(numbers) => {
            let bare = Puzzle::of_genre(Genre::Slitherlink(Slitherlink(numbers)), &[])?;
            ((*bare.rules).clone(), puzzle.rules.added_markings().filter(is_kept).cloned().collect())
        }
        None => {
            let mut bare = puzzle.rules.without_markings();
            bare.genre_share = puzzle.rules.genre_share;
            (bare, puzzle.rules.markings().filter(is_kept).cloned().collect())
        }
    };
    Ok(rest.under(bare.with_markings(&kept).map_err(|refusal| refusal.cause)?))
}
