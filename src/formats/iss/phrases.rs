//! Pieces of our rule text that several types need.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::puzzle::grid::Cell;
use crate::text::fault::Fault;

/// Lines of rule text that must all hold.
pub(super) type Lines = Vec<String>;
pub(super) type Written = Result<Lines, Fault>;

const NEVER: &str = "r1c1 < 0";

pub(super) fn never() -> Lines {
    vec![NEVER.into()]
}

pub(super) fn joined(parts: impl IntoIterator<Item = impl Display>, between: &str) -> String {
    parts.into_iter().map(|part| part.to_string()).collect::<Vec<_>>().join(between)
}

pub(super) fn list(cells: &[impl Display]) -> String {
    joined(cells, " ")
}

pub(super) fn sum(cells: &[impl Display]) -> String {
    if cells.is_empty() { "0".into() } else { joined(cells, " + ") }
}

pub(super) fn count(cells: &[impl Display], values: impl IntoIterator<Item = i64>) -> String {
    format!("count({} in {})", list(cells), joined(values, ","))
}

/// Of at least one line.
pub(super) fn all(lines: &[String]) -> String {
    match lines {
        [only] => only.clone(),
        _ => joined(lines.iter().map(|line| format!("({line})")), " and "),
    }
}

pub(super) fn any(branches: impl IntoIterator<Item = Lines>) -> Lines {
    let branches: Vec<Lines> = branches.into_iter().filter(|lines| !lines.iter().any(|line| line == NEVER)).collect();
    if branches.is_empty() {
        never()
    } else if branches.iter().any(Vec::is_empty) {
        Vec::new()
    } else {
        vec![joined(branches.iter().map(|lines| format!("({})", all(lines))), " or ")]
    }
}

pub(super) fn without_repeats(cells: &[Cell]) -> Vec<Cell> {
    let mut seen = HashSet::new();
    cells.iter().copied().filter(|&cell| seen.insert(cell)).collect()
}

/// Each two, in the order of the list.
pub(super) fn pairs<T>(list: &[T]) -> impl Iterator<Item = [&T; 2]> {
    list.iter().enumerate().flat_map(|(at, first)| list[at + 1..].iter().map(move |second| [first, second]))
}

/// The sets of different values above 0 that have this sum.
pub(super) fn sets_with_sum(total: i64, highest: i64) -> Vec<Vec<i64>> {
    if total == 0 {
        return vec![Vec::new()];
    } else if total < 0 || total > highest * (highest + 1) / 2 {
        return Vec::new();
    }
    let with_highest = sets_with_sum(total - highest, highest - 1).into_iter().map(|set| [set, vec![highest]].concat());
    sets_with_sum(total, highest - 1).into_iter().chain(with_highest).collect()
}

/// The pointer names a place of the line, which holds the target.
pub(super) fn points_at(pointer: &str, line: &[impl Display], target: impl Display) -> Lines {
    let cases = line.iter().zip(1..).map(|(cell, place)| format!("if {pointer} = {place} then {cell} = {target}"));
    [format!("1 <= {pointer} <= {}", line.len())].into_iter().chain(cases).collect()
}

/// Each part holds each value as often as the first does.
pub(super) fn same_values(parts: &[&[impl Display]], values: RangeInclusive<i64>) -> Lines {
    let like_first =
        |part| values.clone().map(move |value| format!("{} = {}", count(parts[0], [value]), count(part, [value])));
    parts[1..].iter().flat_map(|&part| like_first(part)).collect()
}

/// What follows the cells of an `automaton`. A move is a state, a value and the next state.
pub(super) fn moves(starts: &[i64], accepting: &[i64], moves: impl IntoIterator<Item = [i64; 3]>) -> String {
    let mut arcs = BTreeMap::<[i64; 2], Vec<i64>>::new();
    for [from, value, to] in moves {
        arcs.entry([from, to]).or_default().push(value);
    }
    let arcs = arcs.iter().map(|([from, to], values)| format!(" | {from} on {} to {to}", joined(values, ",")));
    format!("| start {} | accept {}{}", joined(starts, ","), joined(accepting, ","), joined(arcs, ""))
}

/// The moves of the states that `step` reaches from state 0.
pub(super) fn reached(values: RangeInclusive<i64>, step: impl Fn(i64, i64) -> Option<i64>) -> Vec<[i64; 3]> {
    let mut seen = HashSet::from([0]);
    let mut waiting = vec![0];
    let mut moves = Vec::new();
    while let Some(from) = waiting.pop() {
        for (value, to) in values.clone().filter_map(|value| Some((value, step(from, value)?))) {
            moves.push([from, value, to]);
            waiting.extend(seen.insert(to).then_some(to));
        }
    }
    moves
}
