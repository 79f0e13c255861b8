//! The bound that a price for each row proves, in exact arithmetic.
//!
//! Take each row times its price off the objective. What is left of each cost is its *reduced cost*. Whatever the
//! prices are, the objective is at least Σ price·limit, plus the least that the reduced costs can add within the bounds.

use super::program::{Program, Variable};
use super::row::Row;

/// Each number here, and each that it gives, is `scale` times what it stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Prices {
    pub scale: i64,
    /// A positive price takes the row's lower limit, and a negative one its upper limit.
    pub rows: Vec<i64>,
}

impl Prices {
    /// A scale at which rounding loses next to nothing.
    pub const FINE: i64 = 1 << 30;

    /// From a solver's inexact prices. One that asks for a limit which its row lacks becomes 0.
    pub fn rounded(program: &Program, prices: &[f64], scale: i64) -> Self {
        let round = |(row, price): (&Row, &f64)| {
            let whole = (price * scale as f64).round() as i64;
            if row.limit.range()[usize::from(whole < 0)].is_some() { whole } else { 0 }
        };
        Self { scale, rows: program.rows.iter().zip(prices.iter().chain(std::iter::repeat(&0.0))).map(round).collect() }
    }

    pub fn reduced_costs(&self, program: &Program) -> Vec<i128> {
        let mut costs = vec![0; program.variables.len()];
        for &(id, cost) in &program.objective {
            costs[id] += i128::from(cost) * i128::from(self.scale);
        }
        for (row, &price) in program.rows.iter().zip(&self.rows).filter(|&(_, &price)| price != 0) {
            for (id, coefficient) in row.terms() {
                costs[id] -= i128::from(price) * i128::from(coefficient);
            }
        }
        costs
    }

    /// Σ price·limit.
    pub fn worth(&self, program: &Program) -> i128 {
        let rows = program.rows.iter().zip(&self.rows);
        rows.map(|(row, &price)| i128::from(price) * i128::from(row.limit.written().1)).sum()
    }

    /// No solution within these bounds has a lower objective.
    pub fn bound(&self, program: &Program, bounds: &[Variable]) -> i128 {
        let least =
            |(cost, bounds): (i128, &Variable)| cost * i128::from(if cost < 0 { bounds.upper } else { bounds.lower });
        self.worth(program) + self.reduced_costs(program).into_iter().zip(bounds).map(least).sum::<i128>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::milp::Limit;
    use crate::milp::backend::Backend;
    use crate::work::deadline::Deadline;

    #[test]
    fn each_backends_prices_prove_the_value_of_its_lp() {
        let pairs = [[0, 1], [1, 2], [0, 2]].map(|pair| Row::sum(pair, Limit::AtMost(1)));
        let others = [Row::sum([3, 4], Limit::AtLeast(1)), Row::sum([5, 6], Limit::Exactly(1))];
        let program = Program {
            variables: vec![Variable::BINARY; 7],
            rows: [&pairs[..], &others].concat(),
            objective: [-1, -1, -1, 4, 5, -7, -6].into_iter().enumerate().collect(),
            ..Program::default()
        };
        for backend in [Backend::default(), Backend::Microlp] {
            let mut lp = backend.solver().relaxation(&program).unwrap();
            lp.solve(&program.variables, Deadline::default()).unwrap().unwrap();
            assert_eq!(Prices::rounded(&program, &lp.prices(), 2).bound(&program, &program.variables), -9);
        }
    }
}
