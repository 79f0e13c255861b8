//! The cheapest cover, by branch and bound.
//!
//! Two searches take turns and share the best cover, and the first to finish proves it. The *thorough* one improves
//! its taxes at every node, which pays where covers abound. The *hasty* one borrows the taxes of the other's root, and
//! guesses as the search for any cover does, which pays where covers are hard to find.

use std::ops::ControlFlow;

use super::equations::Equations;
use super::state::{Halt, State};
use super::taxes::{PARTS, Taxes};
use super::trail::{Fact, Reason};
use super::{Problem, Searcher};
use crate::exact_cover::Observer;
use crate::exact_cover::restarts::Restarts;

/// The thorough search gets so many times the work of the hasty one.
const THOROUGH_TURNS: u64 = 4;
/// The removal of an option from an item takes about as long as a sweep over so many terms.
const WORK_OF_UPDATE: u64 = 30;
/// An option with this share is likely to be right, and yet a guess at it moves the bound.
const BEST_SHARE: f64 = 0.8;

/// What is known of the cheapest cover.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Best {
    /// The cheapest so far, with its options in ascending order.
    pub cover: Option<Vec<usize>>,
    pub cost: Option<i64>,
    /// No cover costs less.
    pub bound: Option<i64>,
    /// Whether no cover is cheaper or, if there is none, whether none exists.
    pub is_proven: bool,
    pub nodes: u64,
}

/// `costs` are those of the first options, and the others are free. No sum of them may overflow.
/// `on_progress` is told of each better cover and bound.
pub(crate) fn cheapest(
    problem: &Problem,
    costs: &[i64],
    should_stop: &dyn Fn() -> bool,
    on_progress: &mut dyn FnMut(&Best),
) -> Best {
    let equations = Equations::new(problem);
    let mut record = Record { best: Best::default(), costs, step: common_divisor(costs), on_progress };
    let taxes = Taxes::new(&equations, costs);
    let mut hasty = Hunt::new(problem, taxes.clone(), Style::Hasty);
    let mut thorough = Hunt::new(problem, taxes, Style::Thorough);
    while !record.best.is_proven && !should_stop() {
        record.best.nodes += 1;
        let is_hasty = record.best.cover.is_none() || hasty.work() * THOROUGH_TURNS < thorough.work();
        let has_new_root = !is_hasty && thorough.searcher.state.trail.depth() == 0;
        let hunt = if is_hasty { &mut hasty } else { &mut thorough };
        match hunt.go_deeper(&mut record, &mut Poll(should_stop)) {
            Ok(()) => {}
            Err(Halt::DeadEnd(clash)) => hunt.back_up(clash, &mut record),
            Err(Halt::Stopped) => break,
        }
        if has_new_root {
            hasty.taxes.clone_from(&thorough.taxes);
        }
    }
    record.best
}

fn common_divisor(costs: &[i64]) -> i64 {
    let of_two = |mut a: i64, &(mut b): &i64| {
        while b != 0 {
            (a, b) = (b, a % b);
        }
        a.abs()
    };
    costs.iter().fold(0, of_two).max(1)
}

struct Poll<'a>(&'a dyn Fn() -> bool);

impl Observer for Poll<'_> {
    fn cover(&mut self, _: &[usize]) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn should_stop(&mut self) -> bool {
        self.0()
    }
}

struct Record<'a> {
    best: Best,
    costs: &'a [i64],
    /// Every cost is a multiple of this.
    step: i64,
    on_progress: &'a mut dyn FnMut(&Best),
}

impl Record<'_> {
    /// The most that a better cover can cost.
    fn most(&self) -> Option<i64> {
        Some(self.best.cost? - self.step)
    }

    fn offer(&mut self, cover: Vec<usize>) {
        let cost: i64 = cover.iter().filter_map(|&option| self.costs.get(option)).sum();
        if self.best.cost.is_none_or(|best| cost < best) {
            self.best.cost = Some(cost);
            self.best.cover = Some(cover);
            self.best.is_proven = self.best.bound == Some(cost);
            (self.on_progress)(&self.best);
        }
    }

    /// The bound is in parts, and is no more than [`Record::most`].
    fn raise_bound(&mut self, bound: i128) {
        let step = i128::from(self.step);
        let rounded_up = i64::try_from(-(-bound).div_euclid(step * PARTS) * step).ok();
        if rounded_up > self.best.bound {
            self.best.bound = rounded_up;
            (self.on_progress)(&self.best);
        }
    }

    fn close(&mut self) {
        self.best.bound = self.best.cost;
        self.best.is_proven = true;
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Hasty,
    Thorough,
}

struct Hunt<'a> {
    searcher: Searcher<'a>,
    taxes: Taxes<'a>,
    style: Style,
    restarts: Restarts,
    dead_ends: u64,
    /// Grows with the time spent on taxes.
    tax_work: u64,
}

impl<'a> Hunt<'a> {
    fn new(problem: &'a Problem, taxes: Taxes<'a>, style: Style) -> Self {
        Self { searcher: Searcher::new(problem), taxes, style, restarts: Restarts::new(), dead_ends: 0, tax_work: 0 }
    }

    fn work(&self) -> u64 {
        self.tax_work + self.searcher.state.updates * WORK_OF_UPDATE
    }

    fn back_up(&mut self, clash: Vec<Fact>, record: &mut Record) {
        let Searcher { state, analysis, .. } = &mut self.searcher;
        if state.trail.depth() == 0 {
            return record.close();
        }
        let nogood = analysis.nogood(clash, state);
        state.learn(nogood, 0);
        self.dead_ends += 1;
    }

    /// A cover is a dead end too, as only cheaper ones are wanted from then on.
    fn go_deeper(&mut self, record: &mut Record, observer: &mut dyn Observer) -> Result<(), Halt> {
        self.searcher.state.propagate(observer)?;
        if let Some(most) = record.most() {
            self.drop_dear_options(most, record, observer)?;
        }
        let guess = match self.style {
            Style::Hasty => self.searcher.best_guess(),
            Style::Thorough => self.most_promising_option(),
        };
        let state = &mut self.searcher.state;
        let Some(option) = guess else {
            record.offer(state.live_options().collect());
            return Err(too_dear(state));
        };
        if self.style == Style::Hasty && self.restarts.is_due(self.dead_ends) {
            state.undo_to(0);
        } else {
            state.guess(option);
        }
        Ok(())
    }

    /// Settles each option without which, or with which, a cover would cost more than `most`.
    fn drop_dear_options(&mut self, most: i64, record: &mut Record, observer: &mut dyn Observer) -> Result<(), Halt> {
        let state = &mut self.searcher.state;
        if self.style == Style::Thorough {
            self.tax_work += self.taxes.improve(state, most, observer);
        }
        self.tax_work += self.taxes.net_costs.len() as u64;
        let bound = self.taxes.bound(state);
        let gap = i128::from(most) * PARTS - bound;
        if gap < 0 {
            return Err(too_dear(state));
        }
        if state.trail.depth() == 0 {
            record.raise_bound(bound);
        }
        let net_costs = &self.taxes.net_costs;
        for option in state.open_options().filter(|&option| net_costs[option].abs() > gap).collect::<Vec<_>>() {
            let fact = if net_costs[option] > 0 { Fact::removed(option) } else { Fact::chosen(option) };
            state.note(fact, Reason::Cost);
        }
        state.propagate(observer)
    }

    fn most_promising_option(&self) -> Option<usize> {
        let promise = |&option: &usize| {
            let share = self.taxes.shares[option];
            // Where no share is split, those that are whole come first.
            (share / BEST_SHARE).min((1.0 - share) / (1.0 - BEST_SHARE)) + share / 100.0
        };
        self.searcher.state.open_options().max_by(|a, b| promise(a).total_cmp(&promise(b)))
    }
}

fn too_dear(state: &State) -> Halt {
    Halt::DeadEnd(state.trail.guessed(state.trail.depth()).collect())
}
