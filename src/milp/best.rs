//! The best solution so far, and the bound below it. Searches that take turns share one.

use super::program::{Program, Solution};
use super::rank::gcd;

pub(crate) struct Best<'a> {
    program: &'a Program,
    /// Every cost is a multiple of this.
    step: i64,
    pub solution: Option<Solution>,
    /// No solution costs less.
    pub bound: i64,
    /// One step more than any solution can cost.
    beyond_all: i64,
    cost: Option<i64>,
    /// It hears of the cost and the bound whenever either moves.
    listener: &'a dyn Fn(Option<i64>, i64),
}

impl<'a> Best<'a> {
    /// Every variable must be binary.
    pub fn new(program: &'a Program, listener: &'a dyn Fn(Option<i64>, i64)) -> Self {
        let costs = || program.objective.iter().map(|&(_, cost)| cost);
        let step = costs().fold(0, |divisor, cost| gcd(divisor, cost.into())).max(1) as i64;
        let bound = costs().map(|cost| cost.min(0)).sum();
        let beyond_all = costs().map(|cost| cost.max(0)).sum::<i64>() + step;
        Self { program, step, solution: None, bound, beyond_all, cost: None, listener }
    }

    pub fn cost(&self) -> Option<i64> {
        self.cost
    }

    /// The most that a better solution may cost.
    pub fn cutoff(&self) -> i64 {
        self.cost.unwrap_or(self.beyond_all) - self.step
    }

    /// Whether it is proven that there is no better solution.
    pub fn is_proven(&self) -> bool {
        self.bound > self.cutoff()
    }

    /// The least cost that is no less than the fraction.
    pub fn rounded_up(&self, numerator: i128, denominator: i64) -> i64 {
        let steps = -(-numerator).div_euclid(i128::from(denominator) * i128::from(self.step));
        (steps * i128::from(self.step)).clamp(i128::from(i64::MIN), i128::from(self.beyond_all)) as i64
    }

    /// Keeps a solution if it is better.
    pub fn offer(&mut self, solution: Solution) {
        let cost = self.program.cost_of(&solution);
        if cost <= self.cutoff() {
            self.cost = Some(cost);
            self.solution = Some(solution);
            (self.listener)(self.cost, self.bound);
        }
    }

    /// No solution that is better than the best costs less than `bound`.
    pub fn raise(&mut self, bound: i64) {
        let bound = self.rounded_up(bound.into(), 1).min(self.cutoff() + self.step);
        if bound > self.bound {
            self.bound = bound;
            if self.cost.is_some() || !self.is_proven() {
                (self.listener)(self.cost, self.bound);
            }
        }
    }

    /// There is no better solution.
    pub fn prove(&mut self) {
        self.raise(i64::MAX);
    }
}
