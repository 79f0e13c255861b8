//! What one marking says about its cells' candidates, primitive by primitive.

use std::sync::Arc;

use super::automata::{self, Graph};
use super::sums::{self, Sum};
use super::{Contradiction, Strength};
use crate::puzzle::area::Area;
use crate::puzzle::automaton::Automaton;
use crate::puzzle::board::Board;
use crate::puzzle::digits::Digits;
use crate::puzzle::grid::{Cell, Digit};
use crate::puzzle::marking::equation::Comparison;
use crate::puzzle::primitive::{Case, Linear, Partners, Primitive};

pub(crate) struct Tie {
    /// By their numbers on the board, each once.
    pub cells: Vec<usize>,
    /// Each test with the places of its own cells among those.
    parts: Vec<(Test, Vec<usize>)>,
}

enum Test {
    Allowed(Digits),
    Pair(Arc<Partners>),
    Distinct,
    Bounds(Linear),
    Sum(Sum),
    OneOf { cases: Vec<Case>, do_all_differ: bool },
    AnyOf(Vec<Graph>),
    Connected(Arc<Area>),
}

/// The candidates of one test's cells.
pub(super) struct Own<'a> {
    all: &'a mut [Digits],
    places: &'a [usize],
    has_changed: bool,
}

impl Own<'_> {
    pub fn len(&self) -> usize {
        self.places.len()
    }

    #[inline]
    pub fn get(&self, at: usize) -> Digits {
        self.all[self.places[at]]
    }

    #[inline]
    pub fn keep(&mut self, at: usize, digits: Digits) -> Result<(), Contradiction> {
        let kept = self.get(at).and(digits);
        self.has_changed |= kept != self.get(at);
        self.all[self.places[at]] = kept;
        if kept.is_empty() { Err(Contradiction) } else { Ok(()) }
    }

    pub fn keep_each(&mut self, digits: impl IntoIterator<Item = Digits>) -> Result<(), Contradiction> {
        digits.into_iter().enumerate().try_for_each(|(at, digits)| self.keep(at, digits))
    }
}

impl Tie {
    /// `must_differ` tells whether other rules keep two cells apart.
    pub fn new<'a>(
        primitives: impl IntoIterator<Item = &'a Primitive>,
        board: &Board,
        must_differ: impl Fn(usize, usize) -> bool,
    ) -> Self {
        let mut parts = Vec::new();
        for primitive in primitives {
            let mut add = |test: Test, cells: &[Cell]| {
                parts.push((test, cells.iter().map(|&cell| board.index(cell)).collect::<Vec<_>>()));
            };
            let any_of = |branches: &[Arc<Automaton>]| {
                let mut cells: Vec<Cell> = branches.iter().flat_map(|branch| branch.cells()).collect();
                cells.sort_unstable();
                cells.dedup();
                (Test::AnyOf(branches.iter().map(|branch| Graph::new(branch, &cells)).collect()), cells)
            };
            let (test, cells) = match primitive {
                Primitive::Allowed(cell, digits) => (Test::Allowed(*digits), vec![*cell]),
                Primitive::Pair(cells, partners) => (Test::Pair(partners.clone()), cells.to_vec()),
                Primitive::Distinct(cells) => (Test::Distinct, cells.clone()),
                Primitive::OneOf(cells, cases) => {
                    (Test::OneOf { cases: cases.clone(), do_all_differ: false }, cells.clone())
                }
                Primitive::Automaton(condition) => any_of(std::slice::from_ref(condition)),
                Primitive::AnyOf(branches) => any_of(branches),
                Primitive::Connected(area) => (Test::Connected(area.clone()), area.cells.clone()),
                Primitive::Linear(linear) => {
                    let cells: Vec<Cell> = linear.terms.iter().map(|&(cell, _)| cell).collect();
                    let is_exact = linear.comparison == Comparison::Equal;
                    if is_exact && linear.is_count {
                        add(Test::Bounds(linear.clone()), &cells);
                    }
                    let test = if is_exact { Test::Sum(Sum::new(linear)) } else { Test::Bounds(linear.clone()) };
                    (test, cells)
                }
            };
            add(test, &cells);
        }
        Self::of_parts(parts, must_differ)
    }

    /// The parts come with their cells' numbers on the board.
    fn of_parts(mut parts: Vec<(Test, Vec<usize>)>, must_differ: impl Fn(usize, usize) -> bool) -> Self {
        let groups: Vec<Vec<usize>> =
            parts.iter().filter(|(test, _)| matches!(test, Test::Distinct)).map(|(_, cells)| cells.clone()).collect();
        let differ = |a, b| must_differ(a, b) || groups.iter().any(|group| group.contains(&a) && group.contains(&b));
        let mut cells: Vec<usize> = parts.iter().flat_map(|(_, cells)| cells).copied().collect();
        cells.sort_unstable();
        cells.dedup();
        for (test, own) in &mut parts {
            match test {
                Test::Sum(sum) => sum.keep_apart(|a, b| differ(own[a], own[b])),
                Test::OneOf { do_all_differ, .. } => *do_all_differ = groups.contains(own),
                _ => {}
            }
            for cell in own {
                *cell = cells.partition_point(|other| other < cell);
            }
        }
        Self { cells, parts }
    }

    /// The same, for use many times over: its short sums list all their ways once.
    pub fn with_tables(mut self) -> Self {
        let allowed: Vec<(usize, Digits)> = self.allowed().collect();
        let is_allowed = |cell, digit| allowed.iter().all(|&(own, digits)| own != cell || digits.has(digit));
        for (test, places) in &mut self.parts {
            if let Test::Sum(sum) = test {
                sum.make_table(|at, digit| is_allowed(self.cells[places[at]], digit));
            }
        }
        self
    }

    /// Strikes out of its cells' candidates what its primitives rule out, each by itself, until they rule out no more.
    pub fn narrow(&self, candidates: &mut [Digits], strength: Strength) -> Result<(), Contradiction> {
        let mut quiet_parts = 0;
        for (test, places) in self.parts.iter().cycle() {
            let mut own = Own { all: candidates, places, has_changed: false };
            test.narrow(&mut own, strength)?;
            quiet_parts = if own.has_changed { usize::from(test.needs_one_turn()) } else { quiet_parts + 1 };
            if quiet_parts == self.parts.len() {
                break;
            }
        }
        Ok(())
    }

    /// Cells with the digits that they may hold, whatever the others do.
    pub fn allowed(&self) -> impl Iterator<Item = (usize, Digits)> {
        self.parts.iter().filter_map(|(test, places)| match test {
            Test::Allowed(digits) => Some((self.cells[places[0]], *digits)),
            _ => None,
        })
    }

    /// Other cells with the digits that a person would strike out there, on writing this digit into this cell.
    pub fn struck_by(&self, cell: usize, digit: Digit) -> Vec<(usize, Digits)> {
        let Ok(place) = self.cells.binary_search(&cell) else { return Vec::new() };
        let mut struck = Vec::new();
        for (test, places) in self.parts.iter().filter(|(_, places)| places.contains(&place)) {
            let digits = match test {
                Test::Distinct => Digits::of(digit),
                Test::Pair(partners) if places[0] == place => {
                    Digits::up_to(partners.len()).without(partners[usize::from(digit) - 1])
                }
                Test::Pair(partners) => Digits::which(partners.len(), |other| !partners[other as usize - 1].has(digit)),
                _ => continue,
            };
            struck.extend(places.iter().filter(|&&other| other != place).map(|&other| (self.cells[other], digits)));
        }
        struck
    }
}

impl Test {
    fn narrow(&self, own: &mut Own, strength: Strength) -> Result<(), Contradiction> {
        match self {
            Self::Allowed(digits) => own.keep(0, *digits),
            Self::Pair(_) if strength == Strength::Easy && own.get(0).has_several() && own.get(1).has_several() => {
                Ok(())
            }
            Self::Pair(partners) => narrow_pair(partners, own),
            Self::Distinct => narrow_distinct(own),
            Self::Bounds(linear) => sums::narrow_by_bounds(linear, own),
            Self::Sum(sum) => sum.narrow(own),
            Self::OneOf { cases, do_all_differ } => narrow_cases(cases, *do_all_differ, own),
            Self::AnyOf(branches) => automata::narrow(branches, own),
            Self::Connected(area) => narrow_area(area, own),
        }
    }

    /// Whether a second turn straight after its first would find nothing.
    fn needs_one_turn(&self) -> bool {
        match self {
            Self::Allowed(_) | Self::Pair(_) | Self::Sum(_) => true,
            Self::AnyOf(branches) => matches!(&branches[..], [only] if only.is_flat),
            Self::Distinct | Self::Bounds(_) | Self::OneOf { .. } | Self::Connected(_) => false,
        }
    }
}

fn narrow_pair(partners: &[Digits], own: &mut Own) -> Result<(), Contradiction> {
    let [mut firsts, mut seconds] = [Digits::NONE; 2];
    for first in own.get(0).iter() {
        let fitting = partners[usize::from(first) - 1].and(own.get(1));
        if !fitting.is_empty() {
            firsts = firsts.with(first);
            seconds |= fitting;
        }
    }
    own.keep_each([firsts, seconds])
}

fn narrow_distinct(own: &mut Own) -> Result<(), Contradiction> {
    let mut known = Digits::NONE;
    for digits in (0..own.len()).map(|at| own.get(at)).filter(|digits| !digits.has_several()) {
        if !known.and(digits).is_empty() {
            return Err(Contradiction);
        }
        known |= digits;
    }
    for at in 0..own.len() {
        if own.get(at).has_several() {
            own.keep(at, own.get(at).without(known))?;
        }
    }
    Ok(())
}

fn narrow_cases(cases: &[Case], do_all_differ: bool, own: &mut Own) -> Result<(), Contradiction> {
    let mut in_some_case = vec![Digits::NONE; own.len()];
    for case in cases {
        let left = |at: usize| own.get(at).and(case.allowed[at]);
        let has_too_few_digits = || (0..own.len()).fold(Digits::NONE, |all, at| all | left(at)).len() < own.len();
        if (0..own.len()).any(|at| left(at).is_empty()) || do_all_differ && has_too_few_digits() {
            continue;
        }
        let (summed, total) = case.sum.clone().unwrap_or((0..0, 0));
        let addends: Vec<Digits> = summed.clone().map(left).collect();
        let Some(used) = sums::digits_that_make(total, &addends) else { continue };
        for (at, digits) in in_some_case.iter_mut().enumerate() {
            *digits |= if summed.contains(&at) { left(at).and(used) } else { left(at) };
        }
    }
    own.keep_each(in_some_case)
}

/// A cell that no path joins to those that are surely in the area is out of it.
fn narrow_area(area: &Area, own: &mut Own) -> Result<(), Contradiction> {
    let is_surely_in = |&node: &usize| own.get(node).without(area.digits).is_empty();
    let Some(start) = area.outside().or_else(|| (0..own.len()).find(is_surely_in)) else { return Ok(()) };
    let mut is_reached = vec![false; area.neighbours.len()];
    let mut waiting = vec![start];
    while let Some(node) = waiting.pop() {
        let may_be_in = node == own.len() || !own.get(node).and(area.digits).is_empty();
        if may_be_in && !std::mem::replace(&mut is_reached[node], true) {
            waiting.extend(&area.neighbours[node]);
        }
    }
    let mut cut_off = (0..own.len()).filter(|&node| !is_reached[node]);
    cut_off.try_for_each(|node| own.keep(node, own.get(node).without(area.digits)))
}
