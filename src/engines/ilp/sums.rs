//! Sums of digits as linear constraints, in two ways that differ greatly in strength.

use std::collections::BTreeSet;
use std::fmt::Display;

use super::flow::{Flow, Step};
use super::scope::Scope;
use crate::milp::{Limit, Row, VariableId};
use crate::puzzle::grid::{Cell, digits};
use crate::puzzle::marking::equation::Comparison;
use crate::puzzle::primitive::{Digits, Linear};
use crate::puzzle::sight::Group;
use crate::work::deadline::{Deadline, Stopped};

/// With more new variables than this for one sum, the plain row solves sooner.
const MOST_HELPERS: usize = 400;
/// Without an LP, the plain row says very little.
const MOST_HELPERS_TO_PROPAGATE: usize = 20_000;

/// How a sum of digits is written.
///
/// [`Solver`](crate::sudoku::Solver) has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Sums {
    /// As sets, unless that takes very many variables.
    #[default]
    #[cfg_attr(feature = "cli", value(help = None))]
    Auto,
    /// Σ d·x.
    #[cfg_attr(feature = "cli", value(help = None))]
    Plain,
    /// With a variable for each allowed set of digits.
    #[cfg_attr(feature = "cli", value(help = None))]
    Sets,
}

impl Sums {
    pub(crate) fn name(self) -> &'static str {
        ["auto", "plain", "sets"][self as usize]
    }
}

/// All ways to choose so many of these digits.
pub(super) fn sets_of(digits: Digits, count: usize) -> Vec<Digits> {
    let mut sets = vec![Digits::default()];
    for (digit, left) in digits.iter().zip((0..digits.len()).rev()) {
        let longer: Vec<_> = sets.iter().filter(|set| set.len() < count).map(|set| set.with(digit)).collect();
        sets.retain(|set| set.len() + left >= count);
        sets.extend(longer);
    }
    sets.retain(|set| set.len() == count);
    sets
}

fn weight_of(set: Digits, weights: &[i64]) -> i64 {
    set.iter().map(|digit| weights[usize::from(digit) - 1]).sum()
}

impl Scope<'_> {
    pub(super) fn linear(&mut self, linear: &Linear) -> Result<(), Stopped> {
        let is_written = self.sums != Sums::Plain && !linear.is_count && self.as_sets(linear)?;
        if !is_written {
            self.plain(linear);
        }
        Ok(())
    }

    /// Returns false, and writes nothing, where the plain row is the better choice.
    fn as_sets(&mut self, linear: &Linear) -> Result<bool, Stopped> {
        let groups = self.sight.groups(linear);
        let mut sets: Vec<Vec<Digits>> =
            groups.iter().map(|group| sets_of(self.all_digits(), group.cells.len())).collect();
        let totals =
            |(group, sets): (&Group, &Vec<Digits>)| sets.iter().map(|&set| weight_of(set, group.weights)).collect();
        let flow = partial_sums(&groups.iter().zip(&sets).map(totals).collect::<Vec<_>>(), linear, self.deadline)?;
        let mut helpers = flow.helpers();
        for (place, (group, sets)) in
            groups.iter().zip(&mut sets).enumerate().filter(|(_, (group, _))| group.cells.len() > 1)
        {
            let usable = flow.values_at(place);
            sets.retain(|&set| usable.contains(&weight_of(set, group.weights)));
            helpers += sets.len();
        }
        if self.sums == Sums::Auto
            && helpers > if self.is_for_propagation() { MOST_HELPERS_TO_PROPAGATE } else { MOST_HELPERS }
        {
            return Ok(false);
        }
        let name = |place: usize| if groups.len() > 1 { format!("group{}_", place + 1) } else { String::new() };
        let mut steps = Vec::new();
        for (place, (group, sets)) in groups.iter().zip(&sets).enumerate() {
            self.deadline.check()?;
            steps.push(self.choose_set(&name(place), group, sets));
        }
        self.flow("", &flow, &steps)?;
        Ok(true)
    }

    /// Σ over c and d of w(c,d)·x(c,d), against the target. For a plain sum of digits, w(c,d) = d.
    fn plain(&mut self, linear: &Linear) {
        let size = self.digit_count();
        let target = linear.target;
        let weighed = |(cell, weights): &(Cell, Vec<i64>)| {
            digits(size).map(|digit| self.x(*cell, digit)).zip(weights.clone()).collect::<Vec<_>>()
        };
        let terms: Vec<_> = linear.terms.iter().flat_map(weighed).collect();
        let limit = match linear.comparison {
            Comparison::Equal => Limit::Exactly(target),
            Comparison::AtMost => Limit::AtMost(target),
            Comparison::AtLeast => Limit::AtLeast(target),
            Comparison::Less => Limit::AtMost(target - 1),
            Comparison::Greater => Limit::AtLeast(target + 1),
            Comparison::Unequal => return self.either_side(terms, linear),
        };
        self.row("sum", Row::weighted(terms, limit));
    }

    /// Σ ≠ t: with y = 1 the sum is above t, and with y = 0 below. The other row then says nothing new.
    fn either_side(&mut self, terms: Vec<(VariableId, i64)>, linear: &Linear) {
        let [least, most] = [0, 1].map(|end| linear.ranges().map(|range| range[end]).sum::<i64>());
        let target = linear.target;
        if (least..=most).contains(&target) {
            let is_above = self.helper("above");
            self.row(
                "below",
                Row::weighted([&terms[..], &[(is_above, target - 1 - most)]].concat(), Limit::AtMost(target - 1)),
            );
            self.row(
                "above",
                Row::weighted([&terms[..], &[(is_above, least - target - 1)]].concat(), Limit::AtLeast(least)),
            );
        }
    }

    /// t·y ≤ Σ d·x ≤ t + M·(1 − y), with M so large that y = 0 says nothing.
    pub(super) fn sum_if(&mut self, name: impl Display, y: VariableId, cells: &[Cell], total: i64) {
        let most = (cells.len() * self.digit_count()) as i64;
        // A total out of reach rules the case out, however far out it is.
        let total = total.clamp(-1, most + 1);
        let terms: Vec<_> = cells
            .iter()
            .flat_map(|&cell| digits(self.digit_count()).map(move |digit| (cell, digit)))
            .map(|(cell, digit)| (self.x(cell, digit), i64::from(digit)))
            .collect();
        self.row(format_args!("{name}_least"), Row::weighted([&terms[..], &[(y, -total)]].concat(), Limit::AtLeast(0)));
        self.row(
            format_args!("{name}_most"),
            Row::weighted([&terms[..], &[(y, most - total)]].concat(), Limit::AtMost(most)),
        );
    }

    /// Σ over S of y(S) = 1, and Σ over c of x(c,d) = Σ over S with d of y(S), for each digit d.
    fn choose_set(&mut self, name: &str, group: &Group, sets: &[Digits]) -> Step {
        let y: Vec<VariableId> = match group.cells[..] {
            [cell] => sets.iter().flat_map(|&set| self.x_in(cell, set)).collect(),
            _ => sets
                .iter()
                .map(|set| {
                    let values: String = set.iter().map(|digit| format!("_{}", self.value(digit))).collect();
                    self.helper(format_args!("{name}set{values}"))
                })
                .collect(),
        };
        if group.cells.len() > 1 {
            self.sum(format_args!("{name}sum"), y.clone(), Limit::Exactly(1));
            for digit in digits(self.digit_count()) {
                let having: Vec<_> = sets.iter().zip(&y).filter(|(set, _)| set.has(digit)).map(|(_, &id)| id).collect();
                self.compare(
                    format!("{name}has{}", self.value(digit)),
                    &self.x_among(&group.cells, digit),
                    &having,
                    Limit::Exactly(0),
                );
                if self.is_for_propagation() {
                    let lacking: Vec<_> =
                        sets.iter().zip(&y).filter(|(set, _)| !set.has(digit)).map(|(_, &id)| id).collect();
                    self.digit_in_group(name, &group.cells, digit, [&having, &lacking]);
                }
            }
        }
        let mut step = Step::new();
        for (&set, id) in sets.iter().zip(y) {
            step.entry(weight_of(set, group.weights)).or_default().push(id);
        }
        if group.cells.len() > 1 && step.len() > 1 {
            self.one_group_of(&format!("{name}total"), step.values());
        }
        step
    }
}

/// The state is what the groups still to come must add. All that is out of their reach on one side is one state.
fn partial_sums(totals: &[BTreeSet<i64>], linear: &Linear, deadline: Deadline) -> Result<Flow, Stopped> {
    let reach =
        |place: usize, end: fn(&BTreeSet<i64>) -> Option<&i64>| totals[place + 1..].iter().filter_map(end).sum::<i64>();
    let reaches: Vec<_> =
        (0..totals.len()).map(|place| [reach(place, BTreeSet::first), reach(place, BTreeSet::last)]).collect();
    let step = |place: usize, missing: i64, total: i64| {
        Some((missing - total).clamp(reaches[place][0] - 1, reaches[place][1] + 1))
    };
    Flow::new(totals, linear.target, step, |missing| linear.comparison.holds(0, missing), deadline)
}
