//! What a record says beside its clues: the keys of a JSON object, the columns of a table, a link's parameters.
//! Each is obeyed, is known to be harmless, or stops the puzzle.

use serde_json::Value;

use super::cages::CageList;
use super::line::is_region_map;
use crate::formats::scan::carried::Carried;
use crate::formats::scan::context::Context;
use crate::formats::scan::mark::Mark;
use crate::formats::scan::remark::{self, Remark};
use crate::puzzle::grid::{Cell, Digit};
use crate::puzzle::{Puzzle, Variant};
use crate::text::fault::{Fault, Setting, fault};
use crate::text::source::excerpt;
use crate::text::token::words;

/// A key that is one of these, or ends in one, bears on no rule.
const HARMLESS: [&str; 22] = [
    "title",
    "name",
    "author",
    "source",
    "url",
    "tags",
    "comment",
    "rating",
    "ratings",
    "difficulty",
    "score",
    "scores",
    "date",
    "time",
    "times",
    "version",
    "size",
    "shape",
    "solution",
    "solutions",
    "answer",
    "solved",
];
/// The results that our own records hold beside `variant`.
const RESULTS: [&str; 29] = [
    "extra",
    "reason",
    "engines",
    "families",
    "markingfamilies",
    "impliedregions",
    "presolve",
    "symmetry",
    "lazyconstraints",
    "boundsbyround",
    "formulations",
    "sums",
    "indexobjective",
    "candidates",
    "remove",
    "add",
    "repaired",
    "conflict",
    "hint",
    "path",
    "technique",
    "redundant",
    "redundantclues",
    "redundantmarkings",
    "removabletogether",
    "trimmed",
    "undecided",
    "undecidedtogether",
    "hasfixedmarkings",
];
/// Beside a genre's puzzle, these only say again what has been read.
const OF_GENRES: [&str; 3] = ["grid", "stars", "distinctlines"];
const KENKEN: &str = "the cages have operations, so this is read as KenKen, which has no boxes";
/// Their value may name a variant or a rule.
const KINDS: [&str; 9] = ["type", "kind", "mode", "game", "variant", "rule", "rules", "constraint", "constraints"];

#[derive(Clone, Default)]
pub(super) struct Fields {
    pub carried: Carried,
    cages: Option<Value>,
    /// Other programs keep prose and tags under `rules`, so these are taken as lines below a grid are.
    rule_lines: Vec<String>,
    others: Vec<(String, Value)>,
}

/// Whatever its case and spacing.
fn plain(key: &str) -> String {
    key.chars().filter(|sign| sign.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub(super) fn is_harmless(key: &str) -> bool {
    let name = plain(key);
    name == "id" || HARMLESS.iter().any(|end| name.ends_with(end))
}

/// A string as it is, and an array as its entries with spaces between.
pub(super) fn flatten(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(flatten).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}

fn lines_of(value: &Value) -> Vec<String> {
    let text = |item: &Value| item.as_str().map_or_else(|| item.to_string(), String::from);
    let items = value.as_array().map_or_else(|| vec![text(value)], |items| items.iter().map(text).collect());
    items.iter().flat_map(|item| item.lines()).map(String::from).collect()
}

fn is_empty(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => ["", "false", "no", "none", "0", "[]"].contains(&&*text.to_lowercase()),
        Value::Array(items) => items.is_empty(),
        Value::Object(fields) => fields.is_empty(),
        _ => value.as_u64() == Some(0),
    }
}

impl Fields {
    /// Whether a field of this name holds regions or cages.
    pub fn is_part(key: &str) -> bool {
        ["regions", "jigmap", "regionmap", "cages", "killercages"].contains(&&*plain(key))
    }

    pub fn add(&mut self, key: &str, value: &Value) {
        let name = plain(key);
        match &*name {
            "stars" => self.carried.stars = flatten(value).parse().ok(),
            "distinctlines" if !value.is_null() && value != "" => self.carried.lines_differ = Some(!is_empty(value)),
            _ => {}
        }
        match (&*name, value) {
            _ if is_empty(value) => {}
            ("variant", _) => self.carried.variant = Some(flatten(value)),
            ("layout", Value::String(name)) if Variant::named(name).is_some() => {
                self.carried.variant = Some(name.clone())
            }
            ("symbols", _) => self.carried.symbols = Some(flatten(value)),
            ("markings", _) => self.carried.markings.extend(lines_of(value)),
            ("regions" | "jigmap" | "regionmap", _) => self.carried.regions = Some(flatten(value)),
            ("cages" | "killercages", _) if !flatten(value).chars().all(char::is_numeric) => {
                self.cages = Some(value.clone())
            }
            ("rules", Value::Object(file)) => {
                let mut file = file.clone();
                let markings = file.shift_remove("rules");
                self.carried.markings.splice(0..0, markings.iter().flat_map(lines_of));
                self.carried.rules = Some(file.into());
            }
            ("rules" | "rule" | "constraints", _) if is_text(value) => self.rule_lines.extend(lines_of(value)),
            (name, _) if name != "size" && is_harmless(name) => {}
            _ => self.others.push((key.into(), value.clone())),
        }
    }

    pub fn has_cages(&self) -> bool {
        self.cages.is_some()
    }

    /// The regions and cages alone, for a grid that stands elsewhere. Without a size, the cages must fill a square.
    pub fn parts(&self, size: Option<usize>) -> Result<(usize, Carried), Fault> {
        let Some(cages) = &self.cages else {
            let map = self.carried.regions.as_deref().unwrap_or_default();
            let labels = if words(map).count() > 15 { words(map).count() } else { words(map).map(str::len).sum() };
            return Ok((labels.isqrt(), self.carried.clone()));
        };
        let cages = CageList::of_json(cages)?;
        let size = cages.size().or_else(|cause| size.ok_or(cause))?;
        Ok((size, cages.rules(size)?))
    }

    /// For a record that has cages and no clues.
    pub fn puzzle_without_clues(&self, context: &mut Context) -> Result<Puzzle, Fault> {
        let stated = self.others.iter().find(|(key, _)| plain(key) == "size").and_then(|(_, size)| size.as_u64());
        let size = match stated.map(|size| size as usize).or(context.fixed_size()) {
            Some(size) => size,
            None => self.parts(None)?.0,
        };
        context.check_size(size)?;
        self.puzzle(context, |carried, context| context.puzzle_of_marks(&vec![Mark::Blank('.'); size * size], carried))
    }

    /// The puzzle that `read` gives, with all that the fields add.
    pub fn puzzle(
        &self,
        context: &mut Context,
        read: impl FnOnce(&Carried, &mut Context) -> Result<Puzzle, Fault>,
    ) -> Result<Puzzle, Fault> {
        let cages = self.cages.as_ref().map(CageList::of_json).transpose()?;
        let mut carried = self.carried.clone();
        let names_variant = carried.variant.as_deref().and_then(Variant::named).is_some() || carried.regions.is_some();
        if cages.as_ref().is_some_and(CageList::is_kenken) && !names_variant {
            carried.variant = Some("latin".into());
            context.note = context.options.variant.is_none().then(|| KENKEN.into());
        } else if cages.is_some() && carried.variant.as_ref().is_some_and(|name| name.eq_ignore_ascii_case("killer")) {
            carried.variant = None;
        }
        let mut puzzle = read(&carried, context)?;
        if let Some(cages) = cages {
            let markings =
                cages.rules(puzzle.board().rows().max(puzzle.board().columns()))?.markings_after(&context.options)?;
            puzzle = puzzle.with_markings(&markings)?;
        }
        let is_ours = |key: &str| self.carried.variant.is_some() && RESULTS.contains(&&*plain(key));
        let origins = puzzle.rules.definition.origins().into_iter().map(|cell| [cell.row() + 1, cell.column() + 1]);
        let origins = serde_json::json!(origins.collect::<Vec<_>>());
        let restates_genre = |key: &str| puzzle.rules.genre.is_some() && OF_GENRES.contains(&&*plain(key));
        let others =
            self.others.iter().filter(|(key, value)| !is_ours(key) && !restates_genre(key) && *value != origins);
        let strays = others.filter_map(|(key, value)| remark_on(key, value, Some(&puzzle)));
        if !self.rule_lines.is_empty() {
            puzzle.rules.markings().for_each(|line| context.own_names.learn(line));
        }
        let rules = self.rule_lines.iter().filter_map(|line| context.in_view_of_names(line, Remark::of_line(line)));
        let remarks = rules.chain(strays).map(|remark| ((), remark)).collect();
        context.obey(puzzle, remarks, Vec::new()).map_err(|((), cause)| cause)
    }
}

fn topic_of(name: &str) -> Option<&'static str> {
    let short = match &*name.to_lowercase() {
        "x" => Some("diagonal"),
        "king" => Some("anti-king"),
        _ => None,
    };
    remark::topic_near(name).or(remark::topic_hinted(name)).or(short)
}

fn is_text(value: &Value) -> bool {
    value.is_string() || value.as_array().is_some_and(|items| items.iter().all(Value::is_string))
}

/// `None` if a field that nothing claims can't be a rule.
pub(super) fn remark_on(key: &str, value: &Value, puzzle: Option<&Puzzle>) -> Option<Remark> {
    if let Some(puzzle) = puzzle.filter(|puzzle| !is_empty(value) && misfits(key, value, puzzle)) {
        let cause =
            fault!("the field {} is {value}, which doesn't fit this {} and its boxes; ", excerpt(key), puzzle.board());
        return Some(Remark::Stray(cause.naming(Setting::Variant, " takes a file for another shape")));
    }
    if is_empty(value) || is_harmless(key) {
        return None;
    }
    let text = flatten(value);
    let is_switch = ["true", "yes", "on", "1"].contains(&&*text.to_lowercase());
    if let Some(topic) = topic_of(key.trim_start_matches("is").trim_start_matches("has"))
        .filter(|_| is_switch && (!value.is_number() || key.len() > 1))
    {
        return Some(Remark::name(key, topic));
    }
    if let Some(topic) = topic_of(&text).filter(|_| key.is_empty() || KINDS.contains(&&*plain(key))) {
        return Some(Remark::name(&text, topic));
    }
    let is_long_number = text.len() >= 36 && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_named_as_rule =
        remark::is_name_of_markings(key) || remark::topic_near(key).is_some() || Fields::is_part(key);
    let could_be_rule = match (puzzle.and_then(|puzzle| shows_progress(&text, puzzle)), value) {
        _ if is_name_of_cell(key) => true,
        (Some(shows_progress), _) => !shows_progress,
        _ if is_named_as_rule && (text.parse::<f64>().is_err() || is_long_number) && !is_switch => true,
        _ if is_long_number && puzzle.is_none() => true,
        (_, Value::String(_))
            if text.len() >= 16
                && text.len().isqrt().pow(2) == text.len()
                && is_region_map(&text, text.len())
                && !text.contains(char::is_alphabetic) =>
        {
            true
        }
        (_, Value::Object(fields)) if !is_cell(value) => {
            return fields.iter().find_map(|(key, value)| remark_on(key, value, puzzle));
        }
        _ => holds_cells_or_numbers(value),
    };
    could_be_rule.then(|| {
        Remark::Stray(fault!(
            "the field {} may be a rule, but nothing here reads it. Write its rules in a field `markings`, such as \
             [\"thermo r1c1 r1c2\"], or take it out",
            excerpt(key)
        ))
    })
}

/// `{"r1c1": 5}`, or `[{"row": 1, "col": 1, "value": 5}]`.
pub(super) fn is_cell_by_cell(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.first().is_some_and(is_cell),
        Value::Object(fields) => fields.keys().any(|key| is_name_of_cell(key)),
        _ => false,
    }
}

/// `r1c1`, `A1` or `0,0`.
fn is_name_of_cell(key: &str) -> bool {
    remark::names_a_cell(key)
        || matches!(key.as_bytes(), [b'A'..=b'J', b'1'..=b'9'] | [b'0'..=b'9', b',', .., b'0'..=b'9'])
}

/// Whether a field states a size or a shape of boxes that the puzzle doesn't have.
fn misfits(key: &str, value: &Value, puzzle: &Puzzle) -> bool {
    let Some(number) = flatten(value).parse::<usize>().ok() else { return false };
    let extent = |line: fn(Cell) -> usize| {
        puzzle.rules.boxes().first().map(|cells| cells.iter().map(|&cell| line(cell)).max().unwrap_or(0) + 1)
    };
    let board = puzzle.board();
    match plain(key).replace("block", "box").as_str() {
        "size" => {
            ![board.rows(), board.digit_count(), board.digit_count().isqrt(), board.cell_count()].contains(&number)
        }
        "boxwidth" | "boxcols" | "boxcolumns" => extent(Cell::column) != Some(number),
        "boxheight" | "boxrows" => extent(Cell::row) != Some(number),
        _ => false,
    }
}

fn is_cell(value: &Value) -> bool {
    let has = |keys: &[&str]| keys.iter().any(|key| value.get(key).is_some());
    has(&["row", "r"]) && has(&["column", "col", "c"])
}

fn holds_cells_or_numbers(value: &Value) -> bool {
    match value {
        Value::String(text) => {
            remark::names_a_cell(text) || remark::has_pairs(text) || remark::has_list_of_numbers(text)
        }
        Value::Array(items) => {
            items.iter().filter(|item| item.is_u64()).count() > 1 || items.iter().any(holds_cells_or_numbers)
        }
        Value::Object(fields) => {
            is_cell(value) || fields.iter().any(|(key, value)| remark_on(key, value, None).is_some())
        }
        _ => false,
    }
}

/// For a second grid of the puzzle's size, whether it is an answer, or a game in play that keeps the clues.
fn shows_progress(text: &str, puzzle: &Puzzle) -> Option<bool> {
    let board = puzzle.board();
    let cells = board.rows() * board.columns();
    let run: String = words(text).collect();
    let numerals = run.chars().filter(|&sign| sign.is_ascii_digit() || sign == '.').count();
    let marks: Vec<Mark> = if words(text).count() == cells {
        words(text).map(Mark::of_token).collect::<Option<_>>()?
    } else if run.len() == cells && is_region_map(&run, cells) && !text.contains(' ') {
        return Some(false);
    } else if run.len() == cells && numerals == cells || run.len() == cells && cells > 16 && !text.contains(' ') {
        run.chars().map(Mark::of_character).collect()
    } else {
        return None;
    };
    let keeps = |(cell, digit): (Cell, Digit)| {
        let mark = marks[cell.index(board.columns())];
        Some(mark) == Mark::of_token(&puzzle.symbols.spell(digit)) || mark.number() == Some(digit.into())
    };
    let is_full = marks.iter().all(|&mark| !mark.is_blank() && mark != Mark::Symbol('0'));
    Some((is_full || puzzle.clues.filled().all(keeps)) && !is_region_map(&run, cells))
}
