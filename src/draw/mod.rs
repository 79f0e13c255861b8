//! Pictures of a grid. One [`scene::Scene`] says what is in a picture, and the other files render it.

pub(crate) mod book;
mod cages;
pub(crate) mod fonts;
pub(crate) mod genres;
mod lines;
pub(crate) mod looks;
mod marks;
mod outside;
pub(crate) mod pdf;
mod press;
pub(crate) mod scene;
pub(crate) mod shape;
pub(crate) mod svg;
mod tags;
pub(crate) mod terminal;
mod terminal_cages;
mod terminal_genres;
mod words;

use crate::puzzle::Puzzle;
use crate::puzzle::marking::Marking;
use crate::puzzle::marking::equation::written;
use crate::text::words::counted;

/// A marking's line as it stands under a picture: only its start, if it is a long one of the rule language.
fn rule_line(marking: &Marking) -> String {
    const LONGEST: usize = 200;
    let whole = marking.to_string();
    let length = whole.chars().count();
    if length <= LONGEST || marking.logic.is_none() {
        return whole;
    }
    let start: String = whole.chars().take(LONGEST * 3 / 4).collect();
    format!("{start} … ({})", counted(length as u64, "character"))
}

/// The markings that must hold, without those that a genre's picture stands for.
fn own_markings(puzzle: &Puzzle) -> impl Iterator<Item = &Marking> + Clone {
    let rules = &puzzle.rules;
    let places = rules.genre_share.marked..rules.marked.len();
    places.filter(|&place| rules.filter.keeps_marking(place)).map(|place| &rules.marked[place].marking)
}

/// A genre's rules, for a player.
pub(crate) fn genre_line(puzzle: &Puzzle) -> Option<String> {
    let words = genres::rules_in_words(puzzle.rules.genre.as_ref()?);
    let dropped = puzzle.rules.filter.names.join(", ");
    Some(if dropped.is_empty() { words } else { format!("{words} Dropped here: {dropped}.") })
}

/// A puzzle's objective as it stands under a picture: with only its first terms, if it is long.
pub(crate) fn objective_line(puzzle: &Puzzle) -> Option<String> {
    const LONGEST: usize = 100;
    const TERMS_KEPT: usize = 3;
    let objective = puzzle.objective()?;
    let whole = objective.to_string();
    if whole.len() <= LONGEST || objective.terms.len() <= TERMS_KEPT {
        return Some(whole);
    }
    let start = written(&objective.terms[..TERMS_KEPT]);
    let count = counted(objective.terms.len() as u64, "term");
    Some(format!("{} {start} + … ({count})", objective.sense.name()))
}
