//! Each type of ISS: where it may stand, the grid that it needs, and how we say it.

use super::item::{Item, number};
use super::listed::{cage, weighted_sum};
use super::phrases::{Lines, Written, list, never, without_repeats};
use super::writer::Writer;
use crate::puzzle::grid::Cell;
use crate::text::fault::{Fault, fault};
use Form::*;
use Needs::*;
use Place::*;

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Anywhere,
    /// Not within a `Replicate`.
    Unmoved,
    /// Not within any block.
    Top,
}

#[derive(Clone, Copy)]
enum Needs {
    AnyGrid,
    /// Not a raw one.
    Sudoku,
    OneToNine,
    NineValues,
    FromOne,
}

/// What follows the type, and what turns that into our rule text.
#[derive(Clone, Copy)]
enum Form {
    /// At most so many arguments, which `layout.rs` reads.
    Layout(usize),
    /// Nothing, and we have the rule under this name.
    Flag(&'static str),
    /// Cells, and we have the rule under this name.
    Line(&'static str),
    Bare(fn(&Writer) -> Written),
    Cells(fn(&mut Writer, &[Cell]) -> Written),
    /// A number, and then cells.
    Number(fn(&mut Writer, i64, &[Cell]) -> Written),
    /// Any argument, and then cells.
    Word(fn(&mut Writer, &str, &[Cell]) -> Written),
    /// A row or column, and a clue for each end. The function gets one clue, and the cells from its end.
    Ends(fn(&mut Writer, i64, &[Cell]) -> Written),
    Other(fn(&mut Writer, &Item) -> Written),
}

#[rustfmt::skip]
const TYPES: &[(&str, Place, Needs, Form)] = &[
    ("Shape",            Top,      AnyGrid,    Layout(3)),
    ("Var",              Top,      AnyGrid,    Layout(3)),
    ("RegionSize",       Top,      Sudoku,     Layout(1)),
    ("NoBoxes",          Top,      Sudoku,     Layout(0)),
    ("Jigsaw",           Top,      Sudoku,     Layout(2)),
    ("Diagonal",         Top,      Sudoku,     Layout(1)),
    ("Windoku",          Top,      Sudoku,     Layout(0)),

    ("AntiKnight",       Top,      Sudoku,     Flag("anti-knight")),
    ("AntiKing",         Top,      Sudoku,     Flag("anti-king")),
    ("StrictXV",         Top,      AnyGrid,    Flag("all-xv")),
    ("StrictKropki",     Top,      AnyGrid,    Bare(|w| Ok(w.strict_kropki()))),
    ("AntiConsecutive",  Top,      AnyGrid,    Bare(|w| Ok(w.anti_consecutive()))),
    ("AntiTaxicab",      Top,      FromOne,    Bare(|w| Ok(w.anti_taxicab()))),
    ("DisjointSets",     Top,      Sudoku,     Bare(|w| Ok(w.disjoint_sets()))),
    ("RegionSameValues", Top,      Sudoku,     Bare(|w| Ok(w.region_same_values()))),
    ("GlobalEntropy",    Top,      OneToNine,  Bare(|w| Ok(w.in_each_square(|value| (value - 1) / 3)))),
    ("GlobalMod",        Top,      NineValues, Bare(|w| Ok(w.in_each_square(|value| value % 3)))),
    ("DutchFlatmates",   Top,      OneToNine,  Bare(|w| Ok(w.flatmates()))),
    ("Doppelganger",     Top,      Sudoku,     Bare(|w| w.doppelganger())),
    ("FullRankTies",     Top,      Sudoku,     Other(|w, item| w.rank_ties(item))),
    // Only a hint for ISS's own search.
    ("SearchPriority",   Top,      AnyGrid,    Number(|_, _, _| Ok(Lines::new()))),

    ("Given",            Anywhere, AnyGrid,    Other(|w, item| w.givens(item))),
    ("Thermo",           Anywhere, AnyGrid,    Line("thermo")),
    ("Palindrome",       Anywhere, AnyGrid,    Line("palindrome")),
    ("Zipper",           Anywhere, AnyGrid,    Line("zipper")),
    ("DoubleArrow",      Anywhere, AnyGrid,    Line("double-arrow")),
    ("Entropic",         Anywhere, OneToNine,  Line("entropic")),
    ("AllDifferent",     Anywhere, AnyGrid,    Cells(|_, cells| ours("distinct", &without_repeats(cells)))),
    ("Arrow",            Anywhere, AnyGrid,    Cells(|_, cells| ours(if cells.len() > 1 { "arrow" } else { "sum 0" }, cells))),
    ("Between",          Anywhere, AnyGrid,    Cells(|w, cells| w.needs(cells.len() > 2, "three cells or more").and(ours("between", cells)))),
    ("Renban",           Anywhere, AnyGrid,    Cells(|w, cells| if w.can_differ(cells) { ours("renban", cells) } else { Ok(never()) })),
    ("RegionSumLine",    Anywhere, AnyGrid,    Cells(|w, cells| Ok(w.region_sum(cells)))),
    ("WhiteDot",         Anywhere, AnyGrid,    Cells(|w, cells| w.dots("white-dot", cells))),
    ("BlackDot",         Anywhere, AnyGrid,    Cells(|w, cells| w.dots("black-dot", cells))),
    ("X",                Anywhere, AnyGrid,    Cells(|w, cells| w.letters("x", cells))),
    ("V",                Anywhere, AnyGrid,    Cells(|w, cells| w.letters("v", cells))),
    ("GreaterThan",      Anywhere, AnyGrid,    Cells(|w, cells| w.greater_than(cells))),
    ("EqualityCage",     Anywhere, AnyGrid,    Cells(|w, cells| w.equality(cells))),
    ("CountingCircles",  Anywhere, AnyGrid,    Cells(|w, cells| w.counting_circles(cells))),
    ("CountDistinct",    Anywhere, AnyGrid,    Cells(|w, cells| w.count_distinct(cells))),
    ("ValueIndexing",    Anywhere, AnyGrid,    Cells(|w, cells| w.value_indexing(cells))),
    ("PillArrow",        Anywhere, AnyGrid,    Number(|w, length, cells| w.pill_arrow(length, cells))),
    ("SameValues",       Anywhere, AnyGrid,    Number(|w, parts, cells| w.same_values(parts, cells))),
    ("Modular",          Anywhere, AnyGrid,    Number(|w, modulus, cells| w.modular(modulus, cells))),
    ("Lockout",          Anywhere, AnyGrid,    Number(|w, gap, cells| w.lockout(gap.max(1), cells))),
    ("Lunchbox",         Anywhere, AnyGrid,    Number(|w, total, cells| w.lunchbox(total, cells))),
    ("RellikCage",       Anywhere, AnyGrid,    Number(|w, total, cells| w.rellik(total, cells))),
    ("Cage",             Anywhere, AnyGrid,    Word(|_, total, cells| cage(total, cells))),
    ("Sum",              Anywhere, AnyGrid,    Word(|_, total, cells| weighted_sum(total, cells))),
    ("ContainAtLeast",   Anywhere, AnyGrid,    Word(|w, values, cells| w.contains(values, ">=", cells))),
    ("ContainExact",     Anywhere, AnyGrid,    Word(|w, values, cells| w.contains(values, "=", cells))),
    ("LookAndSay",       Anywhere, AnyGrid,    Word(|w, digits, cells| w.look_and_say(digits, cells))),
    ("Indexing",         Anywhere, Sudoku,     Word(|w, direction, cells| w.indexing(direction, cells))),
    ("Whisper",          Anywhere, AnyGrid,    Other(|w, item| w.whisper(item))),
    ("EqualSum",         Anywhere, AnyGrid,    Other(|w, item| w.equal_sum(item))),
    ("Quad",             Anywhere, AnyGrid,    Other(|w, item| w.quad(item))),
    ("SumLine",          Anywhere, AnyGrid,    Other(|w, item| w.sum_line(item))),

    ("XSum",             Unmoved,  Sudoku,     Ends(|w, total, cells| w.x_sum(total, cells))),
    ("Skyscraper",       Unmoved,  Sudoku,     Ends(|w, seen, cells| w.skyscraper(seen, cells))),
    ("HiddenSkyscraper", Unmoved,  Sudoku,     Ends(|w, hidden, cells| w.hidden_skyscraper(hidden, cells))),
    ("NumberedRoom",     Unmoved,  Sudoku,     Ends(|w, value, cells| w.numbered_room(value, cells))),
    ("FullRank",         Unmoved,  Sudoku,     Ends(|w, rank, cells| w.full_rank(rank, cells))),
    ("Sandwich",         Unmoved,  Sudoku,     Other(|w, item| w.sandwich(item))),
    ("LittleKiller",     Unmoved,  Sudoku,     Other(|w, item| w.little_killer(item))),

    ("Pair",             Anywhere, AnyGrid,    Other(|w, item| w.pair_table(item))),
    ("PairX",            Anywhere, AnyGrid,    Other(|w, item| w.pair_table(item))),
    ("Binary",           Top,      AnyGrid,    Other(|w, item| w.pair_table(item))),
    ("BinaryX",          Top,      AnyGrid,    Other(|w, item| w.pair_table(item))),
    ("Regex",            Anywhere, AnyGrid,    Other(|w, item| w.regex(item))),
    ("NFA",              Anywhere, AnyGrid,    Other(|w, item| w.nfa(item))),
];

pub(super) const BLOCKS: [&str; 3] = ["Or", "And", "Replicate"];
pub(super) const REFUSED: [&str; 4] = ["ChaosConstruction", "ChaosArrow", "ChaosCount", "ConnectedValues"];

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    TYPES.iter().map(|&(name, ..)| name).chain(BLOCKS).chain(REFUSED).chain(["End"])
}

/// Whether it is written as `.Type~line~front~back`.
pub(super) fn has_two_ends(kind: &str) -> bool {
    TYPES.iter().any(|&(name, .., form)| name == kind && matches!(form, Ends(_)))
}

/// A rule that we have under this name.
pub(super) fn ours(name: &str, cells: &[Cell]) -> Written {
    Ok(vec![format!("{name} {}", list(cells))])
}

fn unknown(kind: &str) -> Fault {
    let likeness = |name: &&str| (1e3 * strsim::jaro_winkler(&name.to_lowercase(), &kind.to_lowercase())) as u32;
    fault!("there is no such type; the nearest spelling is {}", names().max_by_key(likeness).unwrap_or_default())
}

impl Writer<'_> {
    /// Any item but a block.
    pub fn rule(&mut self, item: &Item) -> Written {
        let &(_, place, needs, form) =
            TYPES.iter().find(|&&(name, ..)| name == item.kind).ok_or_else(|| unknown(&item.kind))?;
        self.needs(place != Top || !self.scope.is_in_block, "to stand outside any Or, And or Replicate")?;
        self.needs(place != Unmoved || self.scope.shift.is_none(), "to stand outside a Replicate")?;
        match needs {
            AnyGrid => {}
            Sudoku => self.needs(!self.layout.is_raw, "a Sudoku grid")?,
            OneToNine => self.needs(self.layout.values() == (1..=9), "the values 1 to 9")?,
            NineValues => self.needs(self.layout.count() == 9, "nine values")?,
            FromOne => self.needs(!self.layout.board.starts_at_zero(), "values from 1")?,
        }
        match form {
            Layout(arguments) => item.takes_at_most(arguments).map(|()| Lines::new()),
            Flag(name) => item.takes_at_most(0).map(|()| vec![name.into()]),
            Line(name) => ours(name, &self.cells(item.after(0))?),
            Bare(write) => item.takes_at_most(0).and_then(|()| write(self)),
            Cells(write) => self.cells(item.after(0)).and_then(|cells| write(self, &cells)),
            Number(write) => {
                let number = number(item.argument(0))?;
                self.cells(item.after(1)).and_then(|cells| write(self, number, &cells))
            }
            Word(write) => self.cells(item.after(1)).and_then(|cells| write(self, item.argument(0), &cells)),
            Ends(write) => {
                let ends = self.clues(item)?.into_iter().map(|(clue, cells)| write(self, clue, &cells));
                Ok(ends.collect::<Result<Vec<_>, _>>()?.concat())
            }
            Other(write) => write(self, item),
        }
    }
}
