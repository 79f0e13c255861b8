//! A bound on the cost of a cover, from taxes on the items (Knuth, TAOCP 7.2.2.1, Algorithm C$).
//!
//! An option's *net cost* is its cost less the taxes on its items. Every cover pays each tax once, so it costs the
//! taxes plus its options' net costs. That is at least the taxes, the net costs of the chosen options, and those of
//! the open ones that are negative. This holds for any taxes: they are sought in floating point, and then rounded,
//! so that the bound is exact.
//!
//! To find good ones, each open option holds a *share* from 0 to 1. In each sweep, an option's share grows if its net
//! cost is negative, and an item's tax grows if its shares add up to less than 1 (the method of multipliers).

use std::ops::Range;

use super::equations::{Equations, Term};
use super::state::State;
use crate::exact_cover::Observer;

/// The exact numbers count in parts of which so many make a cost of 1.
pub(super) const PARTS: i128 = 1 << 20;
/// With taxes below this, no sum overflows.
const MOST_TAX: f64 = 1e22;
/// As a part of the mean cost.
const STIFFNESS: f64 = 0.3;
/// A tax makes only this part of each move. With whole moves, the taxes never settle where most options are free.
const DAMPING: f64 = 0.2;
/// The taxes swing, so each round takes their mean over so many sweeps.
const SWEEPS: usize = 10;
const LEAST_ROUNDS: usize = 3;
const MOST_ROUNDS: usize = 30;
const ROUNDS_AT_ROOT: usize = 100;
/// A bound that passes its goal by this much still does so when the taxes are rounded.
const MARGIN: f64 = 0.001;

#[derive(Clone)]
pub(super) struct Taxes<'a> {
    equations: &'a Equations,
    costs: &'a [i64],
    taxes: Vec<f64>,
    pub shares: Vec<f64>,
    /// How far a tax would move, undamped, when its item lacks a whole share.
    stiffness: f64,
    /// In parts: the taxes that every cover pays, and the net cost of each option and slack.
    paid: i128,
    pub net_costs: Vec<i128>,
}

/// An open option or a slack.
struct Open {
    number: usize,
    cost: f64,
    share: f64,
    /// How far its share moves for a net cost of 1.
    pace: f64,
    terms: Range<usize>,
}

/// What is left of the equations below some guesses.
struct Rest {
    open: Vec<Open>,
    terms: Vec<(u32, f32)>,
    /// The equations that have an open option.
    equations: Vec<usize>,
    /// For each equation, its total less the chosen options.
    totals: Vec<f64>,
    chosen_cost: f64,
}

impl<'a> Taxes<'a> {
    pub fn new(equations: &'a Equations, costs: &'a [i64]) -> Self {
        let mean_cost = costs.iter().map(|&cost| (cost as f64).abs()).sum::<f64>().max(1.0) / costs.len().max(1) as f64;
        let mut taxes = Self {
            equations,
            costs,
            taxes: vec![0.0; equations.totals.len()],
            shares: vec![0.0; equations.terms.len()],
            stiffness: mean_cost * STIFFNESS,
            paid: 0,
            net_costs: Vec::new(),
        };
        taxes.round();
        taxes
    }

    fn cost(&self, option: usize) -> i64 {
        self.costs.get(option).copied().unwrap_or(0)
    }

    /// In parts. No cover of the live options costs less.
    pub fn bound(&self, state: &State) -> i128 {
        let least = |option: usize| match self.net_costs[option] {
            net if state.is_chosen(option) => net,
            net => net.min(0),
        };
        let slacks = self.net_costs[state.items.len()..].iter().map(|&net| net.min(0));
        self.paid + state.live_options().map(least).chain(slacks).sum::<i128>()
    }

    fn round(&mut self) {
        let in_parts = |tax: &f64| (tax.clamp(-MOST_TAX, MOST_TAX) * PARTS as f64) as i128;
        let taxes: Vec<i128> = self.taxes.iter().map(in_parts).collect();
        self.paid = taxes.iter().zip(&self.equations.totals).map(|(tax, &total)| tax * i128::from(total)).sum();
        let net_cost = |(option, terms): (usize, &Vec<Term>)| {
            let taxed: i128 = terms.iter().map(|&(equation, sign)| taxes[equation as usize] * i128::from(sign)).sum();
            i128::from(self.cost(option)) * PARTS - taxed
        };
        self.net_costs = self.equations.terms.iter().enumerate().map(net_cost).collect();
    }

    /// Seeks taxes whose bound is more than `most`. Returns how many terms it has looked at.
    pub fn improve(&mut self, state: &State, most: i64, observer: &mut dyn Observer) -> u64 {
        let is_root = state.trail.depth() == 0;
        let goal = most as f64 + MARGIN;
        let mut rest = self.rest(state);
        let mut latest = self.taxes.clone();
        let mut best = rest.bound(&latest);
        let mut rounds = 0;
        while best <= goal && rounds < if is_root { ROUNDS_AT_ROOT } else { MOST_ROUNDS } && !observer.should_stop() {
            rounds += 1;
            let mean = rest.sweep(&mut latest, self.stiffness);
            let bound = rest.bound(&mean);
            if bound > best {
                best = bound;
                rest.equations.iter().for_each(|&equation| self.taxes[equation] = mean[equation]);
            }
            if !is_root && rounds >= LEAST_ROUNDS && rest.forecast(&latest) < goal {
                break;
            }
        }
        for open in &rest.open {
            self.shares[open.number] = open.share;
        }
        self.round();
        (rounds * SWEEPS * rest.terms.len()) as u64
    }

    fn rest(&self, state: &State) -> Rest {
        let totals = self.equations.totals.iter().map(|&total| f64::from(total)).collect();
        let mut rest = Rest { open: Vec::new(), terms: Vec::new(), equations: Vec::new(), totals, chosen_cost: 0.0 };
        let mut is_open = vec![false; self.taxes.len()];
        let options = state.items.len();
        for number in state.live_options().chain(options..self.shares.len()) {
            let terms = &self.equations.terms[number];
            let cost = self.cost(number) as f64;
            if number < options && state.is_chosen(number) {
                rest.chosen_cost += cost;
                terms.iter().for_each(|&(equation, sign)| rest.totals[equation as usize] -= f64::from(sign));
                continue;
            }
            if number < options {
                terms.iter().for_each(|&(equation, _)| is_open[equation as usize] = true);
            } else if !is_open[terms[0].0 as usize] {
                continue;
            }
            let start = rest.terms.len();
            rest.terms.extend(terms.iter().map(|&(equation, sign)| (equation, f32::from(sign))));
            let pace = 1.0 / (self.stiffness * terms.len() as f64);
            rest.open.push(Open { number, cost, share: self.shares[number], pace, terms: start..rest.terms.len() });
        }
        rest.equations = (0..is_open.len()).filter(|&equation| is_open[equation]).collect();
        rest
    }
}

impl Rest {
    fn net_cost(&self, open: &Open, taxes: &[f64]) -> f64 {
        let terms = self.terms[open.terms.clone()].iter();
        open.cost - terms.map(|&(equation, sign)| taxes[equation as usize] * f64::from(sign)).sum::<f64>()
    }

    fn lower(&self, taxes: &mut [f64], open: &Open, amount: f64) {
        for &(equation, sign) in &self.terms[open.terms.clone()] {
            taxes[equation as usize] -= amount * f64::from(sign);
        }
    }

    /// One round of sweeps. Returns the mean of the taxes on the way.
    fn sweep(&mut self, taxes: &mut [f64], stiffness: f64) -> Vec<f64> {
        // The taxes as they will be next, if the shares stay as they are and no move is damped.
        let mut coming: Vec<f64> = taxes.iter().zip(&self.totals).map(|(tax, total)| tax + stiffness * total).collect();
        for open in &self.open {
            self.lower(&mut coming, open, stiffness * open.share);
        }
        let mut mean = vec![0.0; taxes.len()];
        for _ in 0..SWEEPS {
            for at in 0..self.open.len() {
                let open = &self.open[at];
                let share = (open.share - open.pace * self.net_cost(open, &coming)).clamp(0.0, 1.0);
                if share != open.share {
                    self.lower(&mut coming, open, stiffness * (share - open.share));
                    self.open[at].share = share;
                }
            }
            for &equation in &self.equations {
                let rise = DAMPING * (coming[equation] - taxes[equation]);
                taxes[equation] += rise;
                coming[equation] += rise;
                mean[equation] += taxes[equation] / SWEEPS as f64;
            }
        }
        mean
    }

    fn paid(&self, taxes: &[f64]) -> f64 {
        self.chosen_cost + self.equations.iter().map(|&equation| taxes[equation] * self.totals[equation]).sum::<f64>()
    }

    /// As [`Taxes::bound`], but not exact.
    fn bound(&self, taxes: &[f64]) -> f64 {
        self.paid(taxes) + self.open.iter().map(|open| self.net_cost(open, taxes).min(0.0)).sum::<f64>()
    }

    /// About as far as more sweeps would take the bound.
    fn forecast(&self, taxes: &[f64]) -> f64 {
        self.paid(taxes) + self.open.iter().map(|open| self.net_cost(open, taxes) * open.share).sum::<f64>()
    }
}
