//! Text that is no puzzle: a rule, something that could be one, or a mere title.

use super::rule_line;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, MAX_SIZE};
use crate::puzzle::logic;
use crate::puzzle::marking::{Kind, Marking};
use crate::text::fault::{Fault, Setting, fault};
use crate::text::source::{excerpt, normalise};
use crate::text::token::{is_separator, without_comment, words};

/// The words that state a rule all by themselves, each with the kind of marking or the variant that it means.
const TOPICS: [(&str, &str); 17] = [
    ("antiknight", "anti-knight"),
    ("antiking", "anti-king"),
    ("disjointgroups", "disjoint-groups"),
    ("disjoint", "disjoint-groups"),
    ("nonconsecutive", "non-consecutive"),
    ("allwhitedots", "all-white-dots"),
    ("allblackdots", "all-black-dots"),
    ("allxv", "all-xv"),
    ("knightsmove", "anti-knight"),
    ("hyper", "hyper"),
    ("windoku", "hyper"),
    ("diagonal", "diagonal"),
    ("jigsaw", "jigsaw"),
    ("latin", "latin"),
    ("kenken", "latin"),
    ("calcudoku", "latin"),
    ("futoshiki", "latin"),
];
/// What hints at one of those in a title or a sentence.
const HINTS: [(&str, &str); 7] = [
    ("xsudoku", "diagonal"),
    ("sudokux", "diagonal"),
    ("knight", "anti-knight"),
    ("kingmove", "anti-king"),
    ("kingsmove", "anti-king"),
    ("nonconsec", "non-consecutive"),
    ("diagonal", "diagonal"),
];
/// The numbers that follow one of these are no rule.
const HEADINGS: [&str; 10] =
    ["puzzle", "rating", "level", "score", "date", "time", "page", "week", "exercise", "sudoku"];
/// What other programs call a list of markings, besides the names of our kinds.
const OTHER_NAMES: [&str; 12] = [
    "killercage",
    "kropki",
    "dot",
    "xv",
    "inequality",
    "inequalitie",
    "sign",
    "greaterthan",
    "lessthan",
    "parity",
    "window",
    "extraregion",
];
/// Words that stand around a rule's name, and say nothing more.
const FILLERS: [&str; 19] = [
    "rule",
    "rules",
    "variant",
    "constraint",
    "constraints",
    "marking",
    "markings",
    "cages",
    "extra",
    "with",
    "plus",
    "and",
    "also",
    "apply",
    "applies",
    "true",
    "yes",
    "on",
    "no",
];
/// Parts of the lines that `solve` and `repair` print around a grid, and that name cells.
const OUR_WORDING: [&str; 6] =
    ["Verdict: ", "Key: ", "These clues conflict", " clue: r", " clues: r", "Remove 1 marking: "];

#[derive(Clone, Debug)]
pub(crate) enum Remark {
    Rule(Marking),
    /// A rule only for a puzzle that has the extra cells that it names.
    OnExtraCells(Marking),
    /// A line, as typed, that is a stray unless the puzzle's definitions make it a rule.
    Unread(String),
    /// Nothing claims it, and it could be a rule. Its puzzle gets no verdict.
    Stray(Fault),
    /// A stray that only names a rule or a variant. It is harmless where the puzzle has that anyway.
    Name(&'static str, Fault),
    /// A title that mentions a rule or a variant.
    Mention(&'static str),
}

impl Remark {
    /// `None` for a title, a rating or any other line that can be passed over.
    pub fn of_line(text: &str) -> Option<Self> {
        let plain = normalise(text);
        let plain = without_comment(&plain).trim();
        let is_numbers = has_list_of_numbers(plain) || has_signs(plain) || words(plain).all(is_row_of_a_map);
        let in_numbers = || (is_numbers && words(plain).next().is_some()).then(|| Self::stray(plain));
        Self::of_code(text).or_else(in_numbers)
    }

    /// For a line of a program, which has many lists of numbers that are no rules.
    pub fn of_code(text: &str) -> Option<Self> {
        let plain = normalise(text);
        let plain = plain.trim().trim_start_matches(['>', ' ']);
        if plain.starts_with(char::is_uppercase) && OUR_WORDING.iter().any(|part| plain.contains(part)) {
            return None;
        }
        let in_words = || {
            let code = without_comment(plain);
            let is_rule = has_pairs(code) || rule_line::defined_name(text).is_some();
            match Self::of_words(code) {
                Some(Self::Stray(_)) => Some(Self::Unread(text.into())),
                _ if is_rule => Some(Self::Unread(text.into())),
                other => other,
            }
        };
        match rule_line::read(text, &[]) {
            // `cage 10 a1 a2` may be on cells of the grid, named as on a chessboard.
            Ok(marking) if marking.names_only_extra_cells() && (marking.logic.is_some() || marking.kind.can_nest()) => {
                in_words().or(Some(Self::OnExtraCells(marking)))
            }
            Ok(marking)
                if marking.names_only_extra_cells()
                    && has_cells_by_letter(plain)
                    && plain.starts_with(char::is_uppercase) =>
            {
                Some(Self::stray(plain))
            }
            // A program sets `n = 9`.
            Ok(marking) if marking.names_only_extra_cells() => Some(Self::OnExtraCells(marking)),
            Ok(marking) => Some(Self::Rule(marking)),
            Err(_) => in_words(),
        }
    }

    /// For what shares a line with cells. Ids and ratings stand there, so nothing is obeyed and numbers pass.
    pub fn beside_cells(text: &str) -> Option<Self> {
        let is_kept = |word: &&str| word.contains(char::is_alphabetic) && (word.len() < 16 || names_a_cell(word));
        if !text.contains(char::is_alphabetic) {
            return None;
        }
        let starts_comment = |word: &&str| !word.contains("://") && without_comment(word) != *word;
        let words = text.split([' ', '\t', ',', ';']).take_while(|word| !starts_comment(word));
        let kept: Vec<&str> = words.filter(is_kept).collect();
        Self::of_words(&kept.join(" "))
    }

    fn of_words(text: &str) -> Option<Self> {
        let has_place = names_a_cell(text) || has_cells_by_letter(text) || names_a_place(text);
        if has_place || is_kind_with_numbers(text) || rule_line::needs_no_cell(text) {
            return Some(Self::stray(text));
        }
        let letters = letters_of(text);
        let mentioned = TOPICS.iter().find(|(word, _)| letters.contains(word)).map(|&(_, topic)| topic);
        let besides_topics = TOPICS.iter().fold(letters.clone(), |rest, (word, _)| rest.replace(word, ""));
        match (topic_near(&letters), mentioned) {
            (Some(topic), _) => Some(Self::name(text, topic)),
            (None, Some(_)) if besides_topics.is_empty() => Some(Self::stray(text)),
            (None, Some(topic)) if words(text).any(|word| topic_near(word).is_some()) => Some(Self::Mention(topic)),
            (None, _) => topic_hinted(text).map(Self::Mention),
        }
    }

    pub fn stray(text: &str) -> Self {
        Self::stray_after(&[], text)
    }

    /// Where the puzzle has the definitions and the extra cells among `earlier`.
    pub fn stray_after(earlier: &[Marking], text: &str) -> Self {
        let has_own_names = earlier.iter().any(|line| line.definition().is_some() || line.extra_cell().is_some());
        let is_meant = has_own_names
            || names_a_cell(text)
            || rule_line::needs_no_cell(text)
            || rule_line::defined_name(text).is_some();
        let cause = match rule_line::read(text, earlier) {
            Ok(marking) if marking.names_only_extra_cells() && !has_own_names => "nothing here reads it".into(),
            Ok(_) => "it is not applied here".into(),
            Err(cause) if is_meant && logic::is_meant(text, earlier) => {
                let start = excerpt(text.trim());
                return Self::Stray(fault!(
                    "{start} may be a rule, but has a mistake: {cause} (a comment starts with #)"
                ));
            }
            Err(cause) if is_meant => cause.to_string(),
            Err(_) => "nothing here reads it".into(),
        };
        Self::Stray(fault!(
            "{} may be a rule, but {cause}. Write each rule on a line below the grid, such as `cage 3 r1c1 r1c2` or \
             `r1c1 < r1c2`, and start a comment with #",
            excerpt(text.trim())
        ))
    }

    pub fn name(text: &str, topic: &'static str) -> Self {
        Self::Name(
            topic,
            how_to_apply(topic).after(format!("{} may be a rule, but is not applied; ", excerpt(text.trim()))),
        )
    }

    /// Whether the puzzle has what it asks for in any case.
    pub fn is_met_by(&self, puzzle: &Puzzle) -> bool {
        match self {
            Self::Rule(marking) => puzzle.rules.markings().any(|own| own == marking),
            Self::OnExtraCells(_) => puzzle.board().extra_cells().len() == 0,
            Self::Stray(_) | Self::Unread(_) => false,
            Self::Name(topic, _) | Self::Mention(topic) => {
                puzzle.rules.variant_name() == *topic
                    || *topic == "jigsaw" && puzzle.rules.variant_name() == "custom"
                    || puzzle.rules.family_names().contains(topic)
                    || puzzle.rules.markings().any(|own| own.name() == *topic)
            }
        }
    }

    /// Whether a puzzle that doesn't obey it must not be answered.
    pub fn is_binding(&self) -> bool {
        !matches!(self, Self::Mention(_) | Self::OnExtraCells(_))
    }

    /// What to tell the user when it is not obeyed.
    pub fn into_fault(self) -> Fault {
        match self {
            Self::Rule(_) | Self::OnExtraCells(_) => fault!(
                "this line is a rule, and is not applied here; put it directly below the rows of its grid, or in a file for "
            )
            .naming(Setting::Rules, ""),
            Self::Unread(text) => Self::stray(&text).into_fault(),
            Self::Stray(fault) | Self::Name(_, fault) => fault,
            Self::Mention(topic) => how_to_apply(topic).after(format!("the text mentions {topic}, which is not applied; ")),
        }
    }
}

fn how_to_apply(topic: &str) -> Fault {
    match Kind::named(topic) {
        Some(_) => fault!("to apply it, write `{topic}` on a line below the grid"),
        None if topic == "jigsaw" => "to apply it, put the map of its regions below the grid".into(),
        None => fault!("to apply it, use ").naming(Setting::Variant, format!(" {topic}")),
    }
}

/// In lower case, and without the fillers.
fn letters_of(text: &str) -> String {
    let lower = text.to_lowercase();
    lower.split(|sign: char| !sign.is_alphabetic()).filter(|word| !FILLERS.contains(word)).collect()
}

/// A heading such as `Rules:`, which keeps what follows with the grid above.
pub(crate) fn is_only_fillers(text: &str) -> bool {
    letters_of(text).is_empty() && !text.contains(|sign: char| sign.is_ascii_digit())
}

fn is_near(typed: &str, known: &str) -> bool {
    let slips = known.len() / 5;
    typed.len().abs_diff(known.len()) <= slips && strsim::osa_distance(typed, known) <= slips
}

pub(crate) fn topic_near(text: &str) -> Option<&'static str> {
    let letters = letters_of(text);
    TOPICS.iter().find(|(word, _)| is_near(&letters, word)).map(|&(_, topic)| topic)
}

/// Only at the start of a word, or of two words that are written as one.
pub(crate) fn topic_hinted(text: &str) -> Option<&'static str> {
    let words: Vec<String> = text.split([' ', '-', '_']).map(letters_of).collect();
    let pairs = (0..words.len()).map(|at| words[at..(at + 2).min(words.len())].concat());
    let is_hint = |pair: &str, hint: &str| if hint == "sudokux" { pair == hint } else { pair.starts_with(hint) };
    pairs.into_iter().find_map(|pair| HINTS.iter().find(|(hint, _)| is_hint(&pair, hint)).map(|&(_, topic)| topic))
}

/// `row 1 col 2`, `R1 C2`, or a program's `grid[0][1] = 2`.
fn names_a_place(text: &str) -> bool {
    let shape: String = text
        .to_lowercase()
        .chars()
        .filter(|sign| !" ,".contains(*sign))
        .map(|sign| if sign.is_ascii_digit() { '0' } else { sign })
        .collect();
    shape.starts_with("r0c0")
        || shape.ends_with("[0][0]=0")
        || ["row0col0", "row0column0"].iter().any(|form| shape.contains(form))
}

/// Whether a key or a variable of this name would hold markings: `thermos`, `killer_cages`.
pub(crate) fn is_name_of_markings(name: &str) -> bool {
    let letters: String = name.to_lowercase().chars().filter(char::is_ascii_alphabetic).collect();
    let singular = letters.strip_suffix('s').unwrap_or(&letters);
    let mut known = Kind::spellings().chain(OTHER_NAMES);
    singular.len() > 1 && known.any(|known| is_near(singular, known.replace('-', "").trim_end_matches('s')))
}

/// `r1c2`, a run such as `r1c1..r1c9`, or a variable such as `x_r1_c2_d3`.
pub(crate) fn names_a_cell(text: &str) -> bool {
    let is_cell = |word: &str| {
        let first = word.split("..").next().unwrap_or_default().trim_end_matches('.');
        let name = first.trim_start_matches(|sign: char| sign.is_ascii_digit());
        Cell::parse(name, MAX_SIZE).is_some() || name.starts_with("x_r")
    };
    text.split(|sign| is_separator(sign) || "+-*=<>~≤≥≠×&".contains(sign)).any(is_cell)
}

/// `C4;B4`, `A2=3` or `even A1`, but not the title `Level A1-A2`.
pub(super) fn has_cells_by_letter(text: &str) -> bool {
    let is_cell = |word: &&str| matches!(word.as_bytes(), [b'A'..=b'J' | b'a'..=b'j', b'1'..=b'9']);
    let is_part_of_rule = |word: &str| is_cell(&word) || word.parse::<u16>().is_ok() || is_name_of_markings(word);
    let mut words = text.split(|sign| is_separator(sign) || "+-=<>".contains(sign)).filter(|word| !word.is_empty());
    words.clone().any(|word| is_cell(&word))
        && words.clone().count() > 1
        && (words.clone().count() == 2
            || text.contains(['+', '=', '<', '>'])
            || words.clone().all(|word| word.parse::<u16>().is_err())
            || words.clone().any(is_name_of_markings))
        && words.all(is_part_of_rule)
}

/// `sandwich 10 row 1`, but not the title `Killer 12`.
fn is_kind_with_numbers(text: &str) -> bool {
    let is_number = |word: &&str| word.parse::<u16>().is_ok();
    let is_place =
        |word: &str| ["row", "col", "column", "box", "in"].contains(&&*word.to_lowercase()) || word.len() <= 3;
    let mut rest = words(text);
    rest.next().is_some_and(is_name_of_markings)
        && rest.clone().count() >= 2
        && rest.clone().any(|word| is_number(&word))
        && rest.all(|word| is_place(word) && !["no", "no.", "nr", "nr.", "of"].contains(&&*word.to_lowercase()))
}

/// Cells as pairs of numbers, such as `(0, 1), (0, 2)`. Steps such as `(0, -1)` are no cells.
pub(crate) fn has_pairs(text: &str) -> bool {
    let is_pair = |rest: &&str| {
        let inside = rest.split_once([')', ']', '}']).and_then(|(inside, _)| inside.split_once(','));
        inside.is_some_and(|(row, column)| [row, column].iter().all(|number| number.trim().parse::<u8>().is_ok()))
    };
    text.split(['(', '[', '{']).skip(1).filter(is_pair).count() >= 2 && !text.contains("-1") && !text.contains("for ")
}

/// Three numbers in a row that are no date or time, or two targets such as `a=12 b=7`.
pub(crate) fn has_list_of_numbers(text: &str) -> bool {
    let is_number = |word: &&str| word.parse::<u16>().is_ok_and(|number| number < 1000);
    let is_between = |sign: char| sign != ':' && sign != '/' && (is_separator(sign) || sign == '+');
    let words: Vec<&str> = text.split(is_between).filter(|word| !word.is_empty()).collect();
    let is_target = |word: &&&str| {
        let parts = word.trim_end_matches(['-', '*', '/', 'x']).split_once(['=', ':']);
        parts.is_some_and(|(label, target)| label.len() == 1 && is_number(&target))
    };
    if words.first().is_some_and(|first| HEADINGS.iter().any(|heading| first.to_lowercase().starts_with(heading))) {
        return false;
    }
    let targets = words.iter().filter(is_target).count();
    words.windows(3).any(|run| run.iter().all(is_number)) || targets >= 3 || targets >= 2 && targets == words.len()
}

/// Futoshiki's signs.
fn has_signs(text: &str) -> bool {
    let is_only =
        |allowed: &str| text.chars().all(|sign| allowed.contains(sign) || sign.is_ascii_digit() || sign == ' ');
    text.contains(['<', '>']) && is_only("<>._") && text.len() > 2
        || text.contains(['^', 'v']) && text.chars().all(|sign| "^v ".contains(sign))
}

/// `aaabbbccc`: few letters, each beside its like, and all early in the alphabet. Or `OE.E`, for odd and even.
pub(crate) fn is_row_of_a_map(word: &str) -> bool {
    let letters = word.as_bytes();
    let is_early = |letter: &u8| letter.is_ascii_lowercase() && usize::from(letter - b'a') < letters.len();
    let pairs = letters.windows(2).filter(|pair| pair[0] == pair[1]).count();
    let is_parity = word.contains(['O', 'E']) && word.chars().all(|sign| "OE.".contains(sign));
    letters.len() >= 4 && (is_parity || letters.iter().all(is_early) && 4 * pairs >= letters.len())
}
