//! The digits that a sum leaves its cells.

use super::Contradiction;
use super::tie::Own;
use crate::puzzle::digits::Digits;
use crate::puzzle::grid::Digit;
use crate::puzzle::marking::equation::Comparison;
use crate::puzzle::primitive::Linear;

/// No person lists more ways than this. Past it, a candidate stays.
const MOST_TRIES: u32 = 20_000;

/// An exact sum, whose combinations are listed.
pub(super) struct Sum {
    /// For each cell, the weight of each digit.
    weights: Vec<Vec<i64>>,
    target: i64,
    /// For each cell, the earlier ones that must differ from it.
    rivals: Vec<Vec<usize>>,
}

impl Sum {
    pub fn new(linear: &Linear) -> Self {
        let weights = linear.terms.iter().map(|(_, weights)| weights.clone()).collect();
        Self { weights, target: linear.target, rivals: Vec::new() }
    }

    pub fn keep_apart(&mut self, must_differ: impl Fn(usize, usize) -> bool) {
        let rivals_of = |at: usize| (0..at).filter(|&other| must_differ(at, other)).collect();
        self.rivals = (0..self.weights.len()).map(rivals_of).collect();
    }

    /// Strikes out the candidates that are in no way to make the sum.
    pub fn narrow(&self, own: &mut Own) -> Result<(), Contradiction> {
        loop {
            let mut ways = Ways::new(self, own);
            let mut has_changed = false;
            for at in 0..own.len() {
                let kept: Digits = own.get(at).iter().filter(|&digit| ways.may_hold(at, digit)).collect();
                has_changed |= kept != own.get(at);
                own.keep(at, kept)?;
            }
            if !(has_changed && ways.has_given_up) {
                return Ok(());
            }
        }
    }
}

/// A search for digits that make a sum.
struct Ways<'a> {
    sum: &'a Sum,
    /// One for each cell, and one past the last.
    terms: Vec<Term>,
    tries: u32,
    has_given_up: bool,
}

#[derive(Clone, Default)]
struct Term {
    possible: Digits,
    /// Its digits in the ways found so far.
    seen: Digits,
    chosen: Digit,
    /// The least and the most that the cells from this one on can add.
    reach: [i64; 2],
}

impl<'a> Ways<'a> {
    fn new(sum: &'a Sum, own: &Own) -> Self {
        let mut terms = vec![Term::default(); own.len() + 1];
        for (at, weights) in sum.weights.iter().enumerate().rev() {
            let [least, most] = range(own.get(at), weights);
            terms[at].possible = own.get(at);
            terms[at].reach = [terms[at + 1].reach[0] + least, terms[at + 1].reach[1] + most];
        }
        Self { sum, terms, tries: 0, has_given_up: false }
    }

    fn may_hold(&mut self, at: usize, digit: Digit) -> bool {
        let all = std::mem::replace(&mut self.terms[at].possible, Digits::of(digit));
        self.tries = 0;
        let holds = self.terms[at].seen.has(digit) || self.enter(0, self.sum.target);
        self.terms[at].possible = all;
        holds
    }

    /// Whether the cells from this one on may add up to the rest.
    #[inline(always)]
    fn enter(&mut self, at: usize, rest: i64) -> bool {
        self.tries += 1;
        self.has_given_up |= self.tries > MOST_TRIES;
        let [least, most] = self.terms[at].reach;
        self.tries > MOST_TRIES || (least..=most).contains(&rest) && self.complete(at, rest)
    }

    fn complete(&mut self, at: usize, rest: i64) -> bool {
        let Some(weights) = self.sum.weights.get(at) else {
            for term in &mut self.terms {
                term.seen = term.seen.with(term.chosen);
            }
            return true;
        };
        let taken = self.sum.rivals[at].iter().map(|&other| self.terms[other].chosen).collect();
        self.terms[at].possible.without(taken).iter().any(|digit| {
            self.terms[at].chosen = digit;
            self.enter(at + 1, rest - weights[usize::from(digit) - 1])
        })
    }
}

/// The least and the greatest weight among some digits.
fn range(digits: Digits, weights: &[i64]) -> [i64; 2] {
    let ends = digits.pick(weights).map(|weight| [weight; 2]);
    ends.reduce(|[least, most], [weight, _]| [least.min(weight), most.max(weight)]).unwrap_or_default()
}

/// Strikes out the candidates that break the comparison even if all other cells do their best.
pub(super) fn narrow_by_bounds(linear: &Linear, own: &mut Own) -> Result<(), Contradiction> {
    let ranges: Vec<_> =
        linear.terms.iter().enumerate().map(|(at, (_, weights))| range(own.get(at), weights)).collect();
    let [least, most] = [0, 1].map(|end| ranges.iter().map(|range| range[end]).sum::<i64>());
    for (at, ((_, weights), range)) in linear.terms.iter().zip(ranges).enumerate() {
        let may_hold = |&digit: &Digit| {
            let weight = weights[usize::from(digit) - 1];
            let ends = [least - range[0] + weight, most - range[1] + weight];
            match linear.comparison {
                Comparison::Equal => (ends[0]..=ends[1]).contains(&linear.target),
                comparison => ends.iter().any(|&total| comparison.holds(total, linear.target)),
            }
        };
        own.keep(at, own.get(at).iter().filter(may_hold).collect())?;
    }
    Ok(())
}

/// All digits of the sets that make the total, with as many different digits as there are cells and a candidate of
/// each cell among them. `None` if there is no such set.
pub(super) fn digits_that_make(total: i64, cells: &[Digits]) -> Option<Digits> {
    fn extend(chosen: Digits, mut pool: Digits, missing: usize, rest: i64, visit: &mut impl FnMut(Digits)) {
        if missing == 0 && rest == 0 {
            visit(chosen);
        }
        while missing > 0 && pool.len() >= missing && i64::from(pool.lowest()) * missing as i64 <= rest {
            let digit = pool.lowest();
            pool = pool.without_lowest();
            extend(chosen.with(digit), pool, missing - 1, rest - i64::from(digit), visit);
        }
    }
    let pool = cells.iter().fold(Digits::NONE, |pool, &digits| pool | digits);
    let mut used = None;
    extend(Digits::NONE, pool, cells.len(), total, &mut |set| {
        if cells.iter().all(|digits| !digits.and(set).is_empty()) {
            *used.get_or_insert(Digits::NONE) |= set;
        }
    });
    used
}
