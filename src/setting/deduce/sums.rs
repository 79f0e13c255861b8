//! The digits that a sum leaves its cells.

use super::Contradiction;
use super::tie::Own;
use crate::puzzle::digits::Digits;
use crate::puzzle::grid::Digit;
use crate::puzzle::marking::equation::Comparison;
use crate::puzzle::primitive::Linear;

/// No person lists more ways than this. Past it, a candidate stays.
const MOST_TRIES: u32 = 20_000;
/// A sum of so few cells, whose ways are all found in so few tries, can keep a table of them.
const MOST_TABLED_CELLS: usize = 6;
const MOST_TRIES_FOR_TABLE: u32 = 4000;

/// An exact sum, whose combinations are listed.
pub(super) struct Sum {
    /// For each cell, the weight of each digit.
    weights: Vec<Vec<i64>>,
    target: i64,
    /// For each cell, the earlier ones that must differ from it.
    rivals: Vec<Vec<usize>>,
    table: Option<Table>,
}

impl Sum {
    pub fn new(linear: &Linear) -> Self {
        let weights = linear.terms.iter().map(|(_, weights)| weights.clone()).collect();
        Self { weights, target: linear.target, rivals: Vec::new(), table: None }
    }

    /// The function takes the places of two of its cells.
    pub fn keep_apart(&mut self, must_differ: impl Fn(usize, usize) -> bool) {
        let rivals_of = |at: usize| (0..at).filter(|&other| must_differ(at, other)).collect();
        self.rivals = (0..self.weights.len()).map(rivals_of).collect();
    }

    /// The function takes the place of one of its cells.
    pub fn make_table(&mut self, is_allowed: impl Fn(usize, Digit) -> bool) {
        if (1..=MOST_TABLED_CELLS).contains(&self.weights.len()) {
            let size = self.weights[0].len();
            let allowed = |at: usize| Digits::which(size, |digit| is_allowed(at, digit as Digit));
            let mut table = Table::new(self.weights.len(), size);
            self.table = Ways::new(self, allowed).list(0, self.target, &mut table).then_some(table);
        }
    }

    /// Strikes out the candidates that are in no way to make the sum.
    pub fn narrow(&self, own: &mut Own) -> Result<(), Contradiction> {
        if let Some(table) = &self.table {
            return table.narrow(own);
        }
        loop {
            let mut ways = Ways::new(self, |at| own.get(at));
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
    fn new(sum: &'a Sum, possible: impl Fn(usize) -> Digits) -> Self {
        let mut terms = vec![Term::default(); sum.weights.len() + 1];
        for (at, weights) in sum.weights.iter().enumerate().rev() {
            terms[at].possible = possible(at);
            let [least, most] = range(terms[at].possible, weights);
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
        self.choices(at).iter().any(|digit| {
            self.terms[at].chosen = digit;
            self.enter(at + 1, rest - weights[usize::from(digit) - 1])
        })
    }

    #[inline(always)]
    fn choices(&self, at: usize) -> Digits {
        let rivals = self.sum.rivals[at].iter();
        rivals.fold(self.terms[at].possible, |left, &other| left.without(Digits::of(self.terms[other].chosen)))
    }

    /// Adds every way to the table, and returns whether the tries were enough for that.
    fn list(&mut self, at: usize, rest: i64, table: &mut Table) -> bool {
        let Some(weights) = self.sum.weights.get(at) else {
            table.add(self.terms[..at].iter().map(|term| term.chosen));
            return true;
        };
        let [least, most] = self.terms[at + 1].reach;
        self.choices(at).iter().all(|digit| {
            let rest = rest - weights[usize::from(digit) - 1];
            self.terms[at].chosen = digit;
            self.tries += 1;
            self.tries <= MOST_TRIES_FOR_TABLE && (!(least..=most).contains(&rest) || self.list(at + 1, rest, table))
        })
    }
}

/// All ways to make a sum, in blocks of 64. A block has a word for each cell and digit, with a bit for each way.
struct Table {
    cells: usize,
    digits: usize,
    ways: usize,
    words: Vec<u64>,
}

impl Table {
    fn new(cells: usize, digits: usize) -> Self {
        Self { cells, digits, ways: 0, words: Vec::new() }
    }

    fn add(&mut self, way: impl Iterator<Item = Digit>) {
        let block = self.ways / 64 * self.cells * self.digits;
        self.words.resize(block + self.cells * self.digits, 0);
        for (at, digit) in way.enumerate() {
            self.words[block + at * self.digits + usize::from(digit) - 1] |= 1 << (self.ways % 64);
        }
        self.ways += 1;
    }

    fn narrow(&self, own: &mut Own) -> Result<(), Contradiction> {
        let mut seen = [Digits::NONE; MOST_TABLED_CELLS];
        for block in self.words.chunks(self.cells * self.digits) {
            let with_candidates = |(at, words)| own.get(at).pick(words).fold(0, |ways, word: u64| ways | word);
            let left =
                block.chunks(self.digits).enumerate().map(with_candidates).fold(u64::MAX, |all, ways| all & ways);
            for (at, words) in block.chunks(self.digits).enumerate().filter(|_| left != 0) {
                for digit in own.get(at).without(seen[at]).iter() {
                    seen[at] |=
                        if words[usize::from(digit) - 1] & left != 0 { Digits::of(digit) } else { Digits::NONE };
                }
            }
        }
        own.keep_each(seen.into_iter().take(self.cells))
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
