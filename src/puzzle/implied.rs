//! Sums that follow from the declared ones.
//!
//! Each region adds up to 1 + 2 + … + N. Add up some regions, subtract the cages in them, and a few cells
//! may be left whose sum is then known. The LP sees this by itself, but a search that only propagates does not.

use std::collections::BTreeMap;

use super::board::Board;
use super::grid::{Cell, digits};
use super::marking::equation::Comparison;
use super::primitive::{Linear, Primitive};
use super::region::{Region, RegionName};
use super::rule::{Rule, Rules};
use super::sight::Sight;

/// On larger grids such sums cost more than they save.
const LARGEST_GRID: usize = 12;
const MOST_CELLS: usize = 400;
/// A sum is cheap if it has so few cells, or if they all see each other.
const SHORT: usize = 3;
const MOST_SUMS: usize = 40;
/// With fewer cheap sums than this, dearer ones make up the number, within the next two limits.
const FEWEST_SUMS: usize = 16;
const LONGEST: usize = 6;
const MOST_GROUPS: usize = 3;

/// A sum, with what it follows from.
pub(crate) struct Implied {
    pub linear: Linear,
    pub regions: Vec<RegionName>,
    /// By their places in [`Rules::marked`].
    pub markings: Vec<usize>,
}

/// Σ coefficient·digit = total. Only [`Sum::add`] makes a new one, so each follows from the rules.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Sum {
    /// For each cell.
    coefficients: Vec<i64>,
    total: i64,
}

/// The same with only the cells that count.
struct Declared {
    terms: Vec<(usize, i64)>,
    total: i64,
}

impl Sum {
    fn add(&mut self, times: i64, declared: &Declared) {
        for &(cell, coefficient) in declared.terms.iter() {
            self.coefficients[cell] += times * coefficient;
        }
        self.total += times * declared.total;
    }

    /// Adds or subtracts declared sums for as long as that leaves less, and returns their markings.
    fn shorten(&mut self, sums: &[(usize, Declared)]) -> Vec<usize> {
        let mut markings = Vec::new();
        let mut is_shorter = true;
        while std::mem::take(&mut is_shorter) {
            for ((marking, declared), times) in sums.iter().flat_map(|sum| [(sum, -1), (sum, 1)]) {
                let growth = |&(cell, coefficient): &(usize, i64)| {
                    (self.coefficients[cell] + times * coefficient).abs() - self.coefficients[cell].abs()
                };
                if declared.terms.iter().map(growth).sum::<i64>() < 0 {
                    self.add(times, declared);
                    markings.push(*marking);
                    is_shorter = true;
                }
            }
        }
        markings
    }

    fn to_linear(&self, board: &Board) -> Linear {
        let used = board.cells().zip(&self.coefficients).filter(|&(_, &coefficient)| coefficient != 0);
        let terms = used
            .map(|(cell, coefficient)| (cell, board.digits().map(|digit| coefficient * i64::from(digit)).collect()));
        Linear { terms: terms.collect(), comparison: Comparison::Equal, target: self.total, is_count: false }
    }
}

/// With the place of its marking.
fn declared(rule: &Rule, board: &Board) -> Option<(usize, Declared)> {
    let Rule::Marked(owner, Primitive::Linear(Linear { terms, comparison: Comparison::Equal, target, .. })) = rule
    else {
        return None;
    };
    let term = |(cell, weights): &(Cell, Vec<i64>)| {
        let is_multiple = weights.iter().zip(1..).all(|(&weight, digit)| weight == digit * weights[0]);
        (is_multiple && weights[0].abs() == 1).then_some((board.index(*cell), weights[0]))
    };
    Some((*owner, Declared { terms: terms.iter().map(term).collect::<Option<_>>()?, total: *target }))
}

pub(crate) fn sums(rules: &Rules, sight: &Sight) -> Vec<Implied> {
    let (mut chosen, dearer) = cheap_and_dearer(rules, sight);
    let wanted = FEWEST_SUMS.saturating_sub(chosen.len());
    let is_affordable =
        |Implied { linear, .. }: &Implied| linear.terms.len() <= LONGEST && sight.groups(linear).len() <= MOST_GROUPS;
    chosen.extend(dearer.into_iter().filter(is_affordable).take(wanted));
    chosen
}

/// For the exact cover, where a dearer sum takes so many options that it costs more than it saves.
pub(crate) fn cheap_sums(rules: &Rules, sight: &Sight) -> Vec<Implied> {
    cheap_and_dearer(rules, sight).0
}

/// The short sums that are left of a few regions of one family, the shortest first.
fn cheap_and_dearer(rules: &Rules, sight: &Sight) -> (Vec<Implied>, Vec<Implied>) {
    let board = &rules.board;
    let size = board.digit_count();
    let sums: Vec<_> = rules.list.iter().filter_map(|rule| declared(rule, board)).collect();
    if sums.is_empty() || size > LARGEST_GRID || board.cell_count() > MOST_CELLS {
        return Default::default();
    }
    let mut found = BTreeMap::new();
    for (_, mut regions) in rules.families() {
        regions.retain(|region| region.is_full_on(board) && rules.filter.keeps_whole(&region.name));
        let whole = |region: &&Region| Declared {
            terms: region.cells.iter().map(|&cell| (board.index(cell), 1)).collect(),
            total: digits(size).map(i64::from).sum(),
        };
        let wholes: Vec<Declared> = regions.iter().map(whole).collect();
        let runs = (0..wholes.len())
            .flat_map(|first| (first..wholes.len()).map(move |last| (first..=last).collect::<Vec<_>>()));
        let are_lines = regions.iter().all(|region| region.is_row() || region.is_column());
        let subsets = 1..1usize << if are_lines || wholes.len() > 9 { 0 } else { wholes.len() };
        for chosen in runs.chain(subsets.map(|set| (0..wholes.len()).filter(|at| set >> at & 1 == 1).collect())) {
            let mut sum = Sum { coefficients: vec![0; board.cell_count()], total: 0 };
            for &at in chosen.iter() {
                sum.add(1, &wholes[at]);
            }
            let markings = sum.shorten(&sums);
            let length: i64 = sum.coefficients.iter().map(|coefficient| coefficient.abs()).sum();
            if (1..size.max(LONGEST + 1) as i64).contains(&length) {
                if sum.coefficients.iter().find(|&&coefficient| coefficient != 0) < Some(&0) {
                    sum.coefficients.iter_mut().chain([&mut sum.total]).for_each(|number| *number = -*number);
                }
                let names = || chosen.iter().map(|&at| regions[at].name.clone()).collect();
                found.entry((length, sum)).or_insert_with(|| (names(), markings));
            }
        }
    }
    let all = found.into_iter().map(|((_, sum), (regions, markings))| Implied {
        linear: sum.to_linear(board),
        regions,
        markings,
    });
    let (mut cheap, dearer): (Vec<_>, Vec<_>) =
        all.partition(|Implied { linear, .. }| linear.terms.len() <= SHORT || sight.groups(linear).len() == 1);
    cheap.truncate(MOST_SUMS);
    (cheap, dearer)
}
