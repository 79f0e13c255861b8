//! An objective for a search that has none: ask for a solution that costs at most so much, and tighten the bound.

use std::time::Duration;

use super::search::{LARGEST_LP, Search};
use crate::milp::backend::MipSolver;
use crate::milp::best::Best;
use crate::milp::prices::Prices;
use crate::milp::program::Program;
use crate::milp::row::{Limit, Row};
use crate::milp::work::Work;
use crate::work::deadline::{Deadline, Stopped};

/// Small enough that the row of reduced costs can't overflow.
const SCALE: i64 = 1 << 12;

pub(crate) struct Tightener<'a> {
    program: &'a Program,
    backend: &'a dyn MipSolver,
    /// Of the LP at the root.
    prices: Option<Prices>,
    pub work: Work,
}

impl<'a> Tightener<'a> {
    /// Every variable must be binary.
    pub fn new(program: &'a Program, backend: &'a dyn MipSolver) -> Self {
        Self { program, backend, prices: None, work: Work::default() }
    }

    /// Asks until `best` is proven, or until no question gets its answer within `patience`.
    pub fn run(&mut self, best: &mut Best, patience: Duration, deadline: Deadline) -> Result<(), Stopped> {
        if best.cost().is_none() {
            self.ask(best.cutoff(), best, deadline.capped(patience))?;
        }
        if self.prices.is_none() && self.program.variables.len() <= LARGEST_LP && !best.is_proven() {
            self.prices = self.root_prices(deadline.capped(patience));
        }
        if let Some(prices) = &self.prices {
            best.raise(best.rounded_up(prices.bound(self.program, &self.program.variables), prices.scale));
        }
        // The bound is often the optimum. If not, bisect, and last ask for anything better.
        for share_of_gap in [0.0, 0.5, 1.0] {
            while !best.is_proven() {
                let most = best.bound + (share_of_gap * (best.cutoff() - best.bound) as f64) as i64;
                match self.ask(most, best, deadline.capped(patience / 3)) {
                    Ok(()) if share_of_gap > 0.0 => {}
                    Ok(()) | Err(Stopped::TimeLimit) => break,
                    Err(stopped) => return Err(stopped),
                }
            }
        }
        if best.is_proven() { Ok(()) } else { Err(Stopped::TimeLimit) }
    }

    /// The search doesn't need the LP, so it goes on without one that fails.
    fn root_prices(&self, deadline: Deadline) -> Option<Prices> {
        let mut lp = self.backend.relaxation(self.program).ok()?;
        lp.solve(&self.program.variables, deadline).ok()??;
        Some(Prices::rounded(self.program, &lp.prices(), SCALE))
    }

    /// Finds a solution that costs no more than `most`, or raises the bound past that.
    fn ask(&mut self, most: i64, best: &mut Best, deadline: Deadline) -> Result<(), Stopped> {
        let mut asked = self.program.clone();
        asked.rows.extend(self.in_reduced_costs(most));
        asked.rows.push(Row::weighted(std::mem::take(&mut asked.objective), Limit::AtMost(most)));
        let mut search = Search::new(&asked, self.backend, deadline);
        let found = search.solve(None);
        self.work += search.work;
        match found? {
            Some(solution) => best.offer(solution),
            None => best.raise(most + 1),
        }
        Ok(())
    }

    /// The same bound, less each row times its price. It starts at the LP's value, and so propagates far sooner.
    fn in_reduced_costs(&self, most: i64) -> Option<Row> {
        let prices = self.prices.as_ref()?;
        let costs = prices.reduced_costs(self.program);
        let limit = i128::from(most) * i128::from(SCALE) - prices.worth(self.program);
        let is_small = costs.iter().chain([&limit]).map(|number| number.abs()).sum::<i128>() < 1 << 60;
        is_small.then(|| Row::weighted(costs.iter().map(|&cost| cost as i64).enumerate(), Limit::AtMost(limit as i64)))
    }
}
