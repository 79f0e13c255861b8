//! A puzzle's rules for the reader of a book: what each marking looks like on paper, and what it asks.

use super::lines::Style;
use super::looks::{self, Look};
use crate::puzzle::Puzzle;
use crate::puzzle::marking::equation::Equation;
use crate::puzzle::marking::{Kind, Marking};
use crate::puzzle::region::family_in_words;
use crate::text::words::in_list;

#[derive(Clone, PartialEq)]
pub(crate) struct Sentence {
    pub text: String,
    /// Solvers know the rule from the picture alone, so an author's own text may take its place.
    pub is_customary: bool,
}

/// The name that solvers know it by. A classic Sudoku needs none.
pub(super) fn name_of(puzzle: &Puzzle) -> Option<&str> {
    let has_only = |test: fn(&Marking) -> bool| puzzle.has_markings() && super::own_markings(puzzle).all(test);
    match puzzle.variant_name() {
        "classic" => None,
        "latin" if has_only(is_arithmetic) => Some("KenKen"),
        "latin" if has_only(|each| each.equation.as_ref().and_then(Equation::as_inequality).is_some()) => {
            Some("Futoshiki")
        }
        "latin" if has_only(|each| each.kind == Kind::Skyscraper) => Some("Towers"),
        name => Some(name),
    }
}

pub(super) fn is_arithmetic(marking: &Marking) -> bool {
    matches!(marking.kind, Kind::Sum | Kind::Product | Kind::Difference | Kind::Quotient)
}

/// See [`Sentence::is_customary`].
pub(super) fn is_customary(kind: Kind) -> bool {
    use Kind::*;
    matches!(kind, Cage | Sum | Product | Difference | Quotient | Thermo | Arrow | LittleKiller | Quadruple)
        || matches!(kind, WhiteDot | BlackDot | X | V | Equation | Odd | Even | Maximum | Minimum | Allowed)
}

/// What to fill the cells with, and what the regions ask.
pub(super) fn of_regions(puzzle: &Puzzle) -> Vec<String> {
    let board = puzzle.board();
    let size = board.digit_count();
    let [first, last] = [1, size as u8].map(|digit| puzzle.shown_symbols().spell(digit));
    let drawn = looks::of(&puzzle.rules);
    let mut full = Vec::new();
    let mut short = Vec::new();
    for (family, regions) in puzzle.rules.families() {
        let name = if family == "extra" { "extra region" } else { family_in_words(family) };
        let place = match drawn.iter().find(|each| each.name == family).map(|each| each.look) {
            Some(Look::Walled) if family != "box" || puzzle.variant_name() == "jigsaw" => "outlined region".into(),
            Some(Look::Shaded) => format!("shaded {name}"),
            Some(Look::Lettered) => format!("{name} (cells with the same small letter)"),
            _ => name.into(),
        };
        if regions.iter().all(|region| region.is_full_on(board)) {
            full.push(place);
        } else {
            short.push(place);
        }
    }
    let overlaps = puzzle.rules.definition.origins().len() > 1;
    let of_each = if overlaps { format!(" of each {size}×{size} grid") } else { String::new() };
    let mut sentences = vec![if full.is_empty() {
        format!("Fill each cell with a digit from {first} to {last}.")
    } else {
        format!("Fill the grid so that each {}{of_each} holds each of {first} to {last} once.", in_list(&full, "and"))
    }];
    if !short.is_empty() {
        sentences.push(format!("No digit repeats in any {}{of_each}.", in_list(&short, "or")));
    }
    let starts = super::scene::where_grids_start(puzzle);
    sentences.extend(starts.map(|starts| format!("By row (r) and column (c), {starts}.")));
    sentences
}

/// For a marking that is drawn, or that holds for the whole grid. `name` is what the picture shows of a cage with a
/// sign, or of a clue outside the grid.
pub(super) fn of_marking(marking: &Marking, puzzle: &Puzzle, name: &str) -> Option<String> {
    let size = puzzle.size();
    let line = Style::of(marking.kind).map(|style| style.name_on_paper()).unwrap_or_default();
    let has_number = marking.number().is_some();
    let unmarked = "Two cells that share a side and have no dot between them never hold";
    let has_numbers_on = |kind| puzzle.rules.markings().any(|dot| dot.kind == kind && dot.number().is_some());
    Some(match marking.kind {
        Kind::AntiKnight => "Cells a chess knight's move apart never hold the same digit.".into(),
        Kind::AntiKing => "Cells that touch at a corner never hold the same digit.".into(),
        Kind::DisjointGroups => "Cells in the same place of their boxes never hold the same digit.".into(),
        Kind::AllWhiteDots if has_numbers_on(Kind::WhiteDot) => {
            format!("{unmarked} digits with a difference that any of the white dots stands for.")
        }
        Kind::AllBlackDots if has_numbers_on(Kind::BlackDot) => {
            format!("{unmarked} digits with a ratio that any of the black dots stands for.")
        }
        Kind::NonConsecutive | Kind::AllWhiteDots => format!("{unmarked} digits that differ by 1."),
        Kind::AllBlackDots => format!("{unmarked} a digit and its double."),
        Kind::AllXv => "Two cells that share a side and have no X or V between them never add up to 10 or 5.".into(),
        Kind::Connected => format!("{}.", marking.area_in_words()),
        Kind::Allowed => "A cell with small digits along its lower side holds one of them.".into(),
        Kind::Odd => "A cell with a grey circle holds an odd digit.".into(),
        Kind::Even => "A cell with a grey square holds an even digit.".into(),
        Kind::Maximum => "A grey cell whose arrowheads point out is greater than each cell that it shares a side \
            with, unless that is marked alike."
            .into(),
        Kind::Minimum => "A grey cell whose arrowheads point in is less than each cell that it shares a side with, \
            unless that is marked alike."
            .into(),
        Kind::WhiteDot if has_number => "Digits joined by a white dot with a number differ by that number.".into(),
        Kind::WhiteDot => "Digits joined by a plain white dot differ by 1.".into(),
        Kind::BlackDot if has_number => {
            "Of two digits joined by a black dot with a number, one is that many times the other.".into()
        }
        Kind::BlackDot => "Of two digits joined by a plain black dot, one is twice the other.".into(),
        Kind::X => "Digits with an X between them add up to 10.".into(),
        Kind::V => "Digits with a V between them add up to 5.".into(),
        Kind::Equation => "A sign like < between two cells points at the smaller digit.".into(),
        Kind::Cage => "The digits in a dashed cage all differ, and a plain number in its corner is their sum.".into(),
        Kind::Sum | Kind::Product | Kind::Difference | Kind::Quotient => format!(
            "The number in the corner of a {name} is the sum (+), product (×), difference (–) or quotient (÷) of \
            its digits. A digit may repeat in such a cage, where the other rules allow."
        ),
        Kind::Distinct => "Cells that share a capital letter with no number after it hold different digits.".into(),
        Kind::Clone => {
            "Two shapes with the same capital, such as A1 and A2, hold the same digits in the same places.".into()
        }
        Kind::Quadruple => "Each digit in a circle where four cells meet stands in one of those cells; \
            a digit shown twice stands in two."
            .into(),
        Kind::RowIndexer => "A cell marked ↕ says in which row of its column the number of its own row stands.".into(),
        Kind::ColumnIndexer => {
            "A cell marked ↔ says in which column of its row the number of its own column stands.".into()
        }
        Kind::BoxIndexer => "A cell marked □ says in which place of its box the number of its own place stands. \
            Places are counted in reading order."
            .into(),
        Kind::Thermo => "Along a grey thermometer, the digits increase from the round bulb to the tip.".into(),
        Kind::SlowThermo => "Along a dashed thermometer, the digits increase or stay the same from the bulb.".into(),
        Kind::Palindrome => format!("The digits on a {line} read the same from both ends."),
        Kind::Whispers if has_number => {
            format!("Neighbours along a {line} with a small number at one end differ by at least that number.")
        }
        Kind::Whispers => {
            let unless = if has_numbers_on(Kind::Whispers) { " with no number" } else { "" };
            format!("Neighbours along a {line}{unless} differ by at least {}.", size.div_ceil(2))
        }
        Kind::Renban => format!("A {line} holds a run of consecutive digits, in any order and with no repeat."),
        Kind::Nabner => format!("Any two digits on a {line} differ by at least 2, wherever they stand on it."),
        Kind::RegionSum => format!("The boxes' borders cut a {line} into stretches that all have the same sum."),
        Kind::Entropic => {
            let band = (size + 1) / 3;
            format!(
                "Any three digits in succession on a {line} are a low one (up to {band}), a high one (from {}) and \
                one in between.",
                size + 1 - band
            )
        }
        Kind::Modular => {
            format!("Any three digits in succession on a {line} leave different remainders when divided by 3.")
        }
        Kind::Zipper => format!(
            "On a {line}, all pairs of digits equally far from the middle have the same sum. \
            A middle cell holds that sum."
        ),
        Kind::Between => {
            "The digits on a solid line between two circles lie strictly between those in the circles.".into()
        }
        Kind::Lockout => format!(
            "The digits in two joined diamonds differ by at least {}. Each digit on their line is less than both, \
            or greater than both.",
            size / 2
        ),
        Kind::DoubleArrow => "The digits on a dashed line between two circles have the same sum as the circles.".into(),
        Kind::Arrow if marking.head.len() > 1 => {
            "The digits along an arrow from an oval add up to the number that the oval's digits spell.".into()
        }
        Kind::Arrow => "The digits along an arrow add up to the digit in its circle.".into(),
        Kind::Sandwich => {
            format!("A {name} the grid is the sum of the digits between the 1 and the {size} in its row or column.")
        }
        Kind::XSum => format!(
            "A {name} the grid is the sum of the first digits of its row or column, seen from there. \
            The very first digit says how many are added."
        ),
        Kind::Skyscraper => format!(
            "Each digit is a tower of that height. A {name} the grid counts the towers seen from there along its \
            row or column: a taller one hides all shorter ones behind it."
        ),
        Kind::LittleKiller => "A number with a small arrow outside the grid is the sum of the diagonal that it points \
            along. Digits may repeat there, where the other rules allow."
            .into(),
        // Only their own text can tell these.
        Kind::Extra | Kind::Objective | Kind::Definition | Kind::Defined => return None,
        Kind::Logic | Kind::Table | Kind::Regex | Kind::Automaton => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Grid, Variant};

    #[test]
    fn the_words_are_true_of_each_board() {
        let words = |variant: &Variant, size| {
            let clues = Grid::empty_on(&variant.rules(size).unwrap().board);
            of_regions(&Puzzle::new(clues, variant).unwrap()).join(" ")
        };
        assert_eq!(
            words(&Variant::classic(), 9),
            "Fill the grid so that each row, column and box holds each of 1 to 9 once."
        );
        assert_eq!(
            words(&Variant::named("samurai").unwrap(), 9),
            "Fill the grid so that each row, column and box of each 9×9 grid holds each of 1 to 9 once. \
             By row (r) and column (c), the 9×9 grids start at r1c1 r1c13 r7c7 r13c1 r13c13."
        );
        let bare = "version = 3\nname = 'oblong'\nboard = '2x4 digits 0..3'\n";
        assert_eq!(words(&Variant::from_toml(bare).unwrap(), 4), "Fill each cell with a digit from 0 to 3.");
        let lines = "regions = [{ family = 'row', shape = 'rows' }, { family = 'col', shape = 'columns' }]";
        assert_eq!(
            words(&Variant::from_toml(&format!("{bare}{lines}")).unwrap(), 4),
            "Fill the grid so that each row holds each of 0 to 3 once. No digit repeats in any column."
        );
    }
}
