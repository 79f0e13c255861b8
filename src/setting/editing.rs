//! What an editor does for a book: grades its puzzles, words their rules, and looks for repeats.

use std::collections::HashMap;

use crate::draw::book::{Book, Entry};
use crate::puzzle::canonical::canonical;
use crate::puzzle::marking::{Kind, Marking};
use crate::puzzle::region::family_in_words;
use crate::puzzle::{Puzzle, Verdict, VerdictKind};
use crate::setting::rate;
use crate::text::words::with_stop;
use crate::work::deadline::Deadline;

pub(crate) const MOST_PUZZLES: usize = 10_000;
pub(crate) const UNGRADED: &str = "ungraded";

/// A puzzle that doesn't have exactly one solution says so in place of its grade, and has no answer.
pub(crate) fn entry(puzzle: Puzzle, deadline: Deadline) -> (Entry, VerdictKind) {
    let verdict = rate::verdict(&puzzle, deadline);
    let (grade, solution) = match &verdict {
        Verdict::Unique(grid) => {
            (rate::difficulty(&puzzle, deadline).map_or(UNGRADED, rate::Difficulty::name), Some(grid.clone()))
        }
        Verdict::Multiple(..) => ("several solutions", None),
        Verdict::Unsolvable => ("no solution", None),
        Verdict::Undecided { .. } => ("undecided", None),
    };
    (Entry { puzzle, grade: grade.into(), solution }, verdict.kind())
}

/// Each sentence comes once, however many puzzles need it.
pub(crate) fn rules_in_words(entries: &[Entry]) -> String {
    let mut sentences = Vec::new();
    // A genre's rules stand below each of its grids.
    for Entry { puzzle, .. } in entries.iter().filter(|entry| entry.puzzle.rules.genre.is_none()) {
        for sentence in regions_in_words(puzzle).into_iter().chain(puzzle.rules.markings().filter_map(kind_in_words)) {
            if !sentences.contains(&sentence) {
                sentences.push(sentence);
            }
        }
    }
    sentences.join(" ")
}

/// `None` for a rule that only its own text can tell. That stands below the grid.
fn kind_in_words(marking: &Marking) -> Option<String> {
    let is_untold = matches!(marking.kind, Kind::Equation | Kind::Logic | Kind::Definition)
        || marking.kind == Kind::Defined && !marking.has_sentence();
    let (initial, rest) = marking.name().split_at(1);
    let meaning = with_stop(marking.meaning().trim());
    (!is_untold).then(|| format!("{}{rest}: {meaning}", initial.to_uppercase()))
}

/// What to fill the cells with, and what the regions ask.
fn regions_in_words(puzzle: &Puzzle) -> Vec<String> {
    let board = puzzle.board();
    let size = board.digit_count();
    let [first, last] = [1, size as u8].map(|digit| puzzle.shown_symbols().spell(digit));
    let mut full = Vec::new();
    let mut short = Vec::new();
    for (family, regions) in puzzle.rules.families() {
        let place = match (family, puzzle.variant_name()) {
            ("box", "jigsaw") => "outlined region",
            ("window", _) => "shaded window",
            ("diagonal", _) => "shaded diagonal",
            _ => family_in_words(family),
        };
        if regions.iter().all(|region| region.is_full_on(board)) {
            full.push(place);
        } else {
            short.push(place);
        }
    }
    let listed = |places: &[&str], conjunction: &str| {
        let list = match places.split_last() {
            Some((last, others @ [_, ..])) => format!("{} {conjunction} {last}", others.join(", ")),
            _ => places.concat(),
        };
        let overlaps = puzzle.rules.definition.origins().len() > 1;
        if overlaps { format!("{list} of each {size}×{size} grid") } else { list }
    };
    let mut sentences = vec![if full.is_empty() {
        format!("Fill each cell with a digit from {first} to {last}.")
    } else {
        format!("Fill the grid so that each {} holds each of {first} to {last} once.", listed(&full, "and"))
    }];
    if !short.is_empty() {
        sentences.push(format!("No digit repeats in any {}.", listed(&short, "or")));
    }
    sentences
}

/// A warning for each puzzle that repeats an earlier one.
pub(crate) fn repeats(book: &Book) -> Vec<String> {
    let mut by_solution = HashMap::new();
    let mut by_form = HashMap::new();
    let entries = book.sections.iter().flat_map(|section| &section.entries).zip(1..);
    let warning = |(entry, number): (&Entry, usize)| {
        let is_earlier = |other: &usize| *other < number;
        let twin = canonical(&entry.puzzle).ok().map(|form| *by_form.entry(form).or_insert(number)).filter(is_earlier);
        let cousin = entry.solution.clone().map(|grid| *by_solution.entry(grid).or_insert(number)).filter(is_earlier);
        let same_solution = cousin.map(|other| format!("No. {other} and No. {number} have the same solution"));
        same_solution.or(twin.map(|other| format!("No. {other} and No. {number} are the same puzzle in disguise")))
    };
    entries.filter_map(warning).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::book::Section;
    use crate::puzzle::{Grid, Variant};

    fn blank(variant: &Variant, size: usize) -> Vec<Entry> {
        let clues = Grid::empty_on(&variant.rules(size).unwrap().board);
        vec![Entry { puzzle: Puzzle::new(clues, variant).unwrap(), grade: String::new(), solution: None }]
    }

    #[test]
    fn the_words_are_true_of_each_board() {
        let words = |variant: &Variant, size| rules_in_words(&blank(variant, size));
        assert_eq!(
            words(&Variant::classic(), 9),
            "Fill the grid so that each row, column and box holds each of 1 to 9 once."
        );
        assert_eq!(
            words(&Variant::named("samurai").unwrap(), 9),
            "Fill the grid so that each row, column and box of each 9×9 grid holds each of 1 to 9 once."
        );
        let bare = "version = 3\nname = 'oblong'\nboard = '2x4 digits 0..3'\n";
        assert_eq!(words(&Variant::from_toml(bare).unwrap(), 4), "Fill each cell with a digit from 0 to 3.");
        let lines = "regions = [{ family = 'row', shape = 'rows' }, { family = 'col', shape = 'columns' }]";
        assert_eq!(
            words(&Variant::from_toml(&format!("{bare}{lines}")).unwrap(), 4),
            "Fill the grid so that each row holds each of 0 to 3 once. No digit repeats in any column."
        );
    }

    #[test]
    fn a_large_board_gets_a_page_to_itself() {
        let on_a_page = |name, size, per_page| {
            let entries = blank(&Variant::named(name).unwrap(), size);
            Section { title: String::new(), words: String::new(), per_page, entries }.puzzles_on_a_page()
        };
        assert_eq!(on_a_page("samurai", 9, None), 1);
        assert_eq!(on_a_page("samurai", 9, Some(2)), 2);
        assert_eq!(on_a_page("butterfly", 9, None), 4);
        assert_eq!(on_a_page("classic", 25, None), 4);
    }
}
