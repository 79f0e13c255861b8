//! The primitives of markings as linear constraints. Sums are in `sums.rs`, and automata in `automaton.rs`.

use std::collections::{BTreeMap, BTreeSet};

use super::scope::Scope;
use super::sums::{Sums, sets_of};
use crate::milp::{Limit, VariableId};
use crate::puzzle::grid::{Cell, Digit, digits};
use crate::puzzle::primitive::{Case, Digits, Primitive};
use crate::work::deadline::Stopped;

impl Scope<'_> {
    /// `rule` is the primitive's number among the rules.
    pub fn add(&mut self, primitive: &Primitive, rule: usize) -> Result<(), Stopped> {
        match primitive {
            Primitive::Allowed(cell, allowed) => self.allowed(*cell, *allowed),
            Primitive::Pair(cells, partners) => self.pair(*cells, partners),
            Primitive::Distinct(cells) if self.sight.common_house(cells) == Some(rule) => self.distinct(cells),
            // An earlier rule says so already.
            Primitive::Distinct(_) => {}
            Primitive::Linear(linear) => self.linear(linear)?,
            Primitive::OneOf(cells, cases) => self.one_of(cells, cases)?,
            Primitive::Automaton(condition) => self.automaton(condition)?,
            Primitive::AnyOf(branches) => self.any_of(branches)?,
            Primitive::Connected(area) => self.connected(area)?,
        }
        Ok(())
    }

    /// Σ over d not allowed of x(c,d) = 0.
    fn allowed(&mut self, cell: Cell, allowed: Digits) {
        let barred = self.x_in(cell, self.all_digits().without(allowed));
        self.sum("allowed", barred, Limit::Exactly(0));
    }

    /// Σ over d in A of x(a,d) + Σ over e in B of x(b,e) ≤ 1, where no digit of A goes with any of B.
    ///
    /// A and B are made as large as they can be, which gives the strongest such rows.
    fn pair(&mut self, [a, b]: [Cell; 2], partners: &[Digits]) {
        let all = self.all_digits();
        let must_differ = self.sight.common_house(&[a, b]).is_some();
        let clashes = |d: Digit, e: Digit| !partners[usize::from(d) - 1].has(e) || must_differ && d == e;
        let against_second =
            |set: Digits| all.iter().filter(|&d| set.iter().all(|e| clashes(d, e))).collect::<Digits>();
        let against_first = |set: Digits| all.iter().filter(|&e| set.iter().all(|d| clashes(d, e))).collect::<Digits>();
        let alone = |digit: Digit| Digits::from_iter([digit]);
        let seconds: BTreeSet<Digits> =
            all.iter().flat_map(|d| [against_first(alone(d)), against_first(against_second(alone(d)))]).collect();
        self.support_pair([a, b], clashes);
        for (second, number) in seconds.into_iter().zip(1..) {
            let first = against_second(second);
            let is_said_by_house = must_differ && first == second && first.len() == 1;
            if !first.is_empty() && !second.is_empty() && !is_said_by_house {
                self.sum(
                    format_args!("clash{number}"),
                    [self.x_in(a, first), self.x_in(b, second)].concat(),
                    Limit::AtMost(1),
                );
            }
        }
    }

    /// Σ over c of x(c,d) ≤ 1, for each digit d. With a cell for every digit it is = 1.
    fn distinct(&mut self, cells: &[Cell]) {
        let limit = if cells.len() == self.digit_count() { Limit::Exactly(1) } else { Limit::AtMost(1) };
        for digit in digits(self.digit_count()) {
            self.sum(format!("once{}", self.value(digit)), self.x_among(cells, digit), limit);
        }
    }

    /// Σ over k of y(k) = 1, and x(c,d) ≤ Σ of y(k) over the cases k that allow d in c.
    fn one_of(&mut self, cells: &[Cell], cases: &[Case]) -> Result<(), Stopped> {
        let mut in_sets = Vec::new();
        let cases = if self.sums == Sums::Plain {
            cases
        } else {
            for case in cases {
                self.deadline.check()?;
                in_sets.extend(with_sum_as_sets(case));
            }
            &in_sets
        };
        let y: Vec<VariableId> = (1..=cases.len()).map(|number| self.helper(format_args!("case{number}"))).collect();
        self.sum("case", y.clone(), Limit::Exactly(1));
        for (place, &cell) in cells.iter().enumerate() {
            self.support_choices(cell, &y, |k| cases[k].allowed[place]);
            for digit in digits(self.digit_count()) {
                self.deadline.check()?;
                let allowing: Vec<_> =
                    (0..cases.len()).filter(|&k| cases[k].allowed[place].has(digit)).map(|k| y[k]).collect();
                if allowing.len() < cases.len() {
                    let allowing = self.either_part(format_args!("cell{}_either{digit}", place + 1), &y, allowing);
                    self.compare(
                        format!("cell{}_may{}", place + 1, self.value(digit)),
                        &[self.x(cell, digit)],
                        &allowing,
                        Limit::AtMost(0),
                    );
                }
            }
        }
        self.filled_blocks(cells, cases, &y)?;
        for (k, case) in cases.iter().enumerate() {
            if let Some((range, total)) = &case.sum {
                self.sum_if(format_args!("case{}", k + 1), y[k], &cells[range.clone()], *total);
            }
        }
        Ok(())
    }

    /// Where a case leaves m different cells B only m digits, each of those stands in B:
    /// Σ over c in B of x(c,d) ≥ Σ of y(k) over the cases k that say so.
    fn filled_blocks(&mut self, cells: &[Cell], cases: &[Case], y: &[VariableId]) -> Result<(), Stopped> {
        let mut demands = BTreeMap::<(Vec<Cell>, Digit), Vec<VariableId>>::new();
        for (case, &chosen) in cases.iter().zip(y) {
            self.deadline.check()?;
            for set in case.allowed.iter().collect::<BTreeSet<_>>() {
                let block: Vec<Cell> =
                    (0..cells.len()).filter(|&at| case.allowed[at] == *set).map(|at| cells[at]).collect();
                if block.len() == set.len() && (block.len() == 1 || self.sight.common_house(&block).is_some()) {
                    for digit in set.iter() {
                        demands.entry((block.clone(), digit)).or_default().push(chosen);
                    }
                }
            }
        }
        for (((block, digit), choices), number) in demands.into_iter().zip(1..) {
            self.compare(format_args!("needs{number}"), &self.x_among(&block, digit), &choices, Limit::AtLeast(0));
        }
        Ok(())
    }
}

/// In place of a sum, one case for each set of digits that has it.
pub(crate) fn with_sum_as_sets(case: &Case) -> Vec<Case> {
    let Some((range, total)) = case.sum.clone() else { return vec![case.clone()] };
    let usable = case.allowed[range.clone()].iter().flat_map(|allowed| allowed.iter()).collect();
    let sets = sets_of(usable, range.len()).into_iter().filter(|set| set.iter().map(i64::from).sum::<i64>() == total);
    let narrowed = |set: Digits, at: usize| {
        if range.contains(&at) { case.allowed[at].and(set) } else { case.allowed[at].without(set) }
    };
    sets.map(|set| Case { allowed: (0..case.allowed.len()).map(|at| narrowed(set, at)).collect(), sum: None }).collect()
}
