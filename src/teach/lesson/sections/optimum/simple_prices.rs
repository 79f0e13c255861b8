//! Prices that a person can check: few, small, and over a small common denominator.
//!
//! An LP has many optimal dual solutions, and a solver's own is seldom a tidy one. A second LP picks the one whose
//! prices add up to the least, without their signs.

use super::goal::rounded_up;
use crate::milp::backend::{SharedSolver, in_time};
use crate::milp::prices::Prices;
use crate::milp::{INTEGRALITY_TOLERANCE, Limit, Program, Row, Variable};
use crate::work::deadline::{Deadline, Stopped};

const LARGEST_DENOMINATOR: i64 = 24;
const DECIMALS: [i64; 5] = [100, 1_000, 10_000, 100_000, 1_000_000];

/// A price for each row. `vertex` is an optimal one. Without it the LP must be infeasible and have no objective, and
/// the prices are then those of a Farkas sum.
pub(super) fn smallest_prices(
    program: &Program,
    vertex: Option<&[f64]>,
    backend: &SharedSolver,
    deadline: Deadline,
) -> Result<Vec<f64>, Stopped> {
    let is_tight =
        |sum: Option<f64>, limit: i64| sum.is_none_or(|sum| (sum - limit as f64).abs() < INTEGRALITY_TOLERANCE);
    // Each limit that may have a price, as sign·row ≥ sign·limit.
    let rows: Vec<Row> = program.rows.iter().cloned().chain(upper_bounds(program)).collect();
    let mut sides = Vec::new();
    for (number, row) in rows.iter().enumerate() {
        for (limit, sign) in row.limit.range().into_iter().zip([1, -1]) {
            if limit.is_some_and(|limit| is_tight(vertex.map(|vertex| row.activity(vertex)), limit)) {
                sides.push((number, sign));
            }
        }
    }

    let mut columns = vec![Vec::new(); program.variables.len()];
    let mut proved = Vec::new();
    for (side, &(number, sign)) in sides.iter().enumerate() {
        let mut rhs = rows[number].limit.written().1;
        for (id, coefficient) in rows[number].terms() {
            columns[id].push((side, sign * coefficient));
            rhs -= coefficient * i64::from(program.variables[id].lower);
        }
        proved.push((side, sign * rhs));
    }
    let mut costs = vec![0; columns.len()];
    for &(id, cost) in &program.objective {
        costs[id] += cost;
    }
    // No variable is charged more than its cost, and one that the vertex uses is charged just that.
    let charge = |(id, column): (usize, Vec<_>)| {
        let is_unused = is_tight(vertex.map(|vertex| vertex[id]), program.variables[id].lower.into());
        Row::weighted(column, if is_unused { Limit::AtMost(costs[id]) } else { Limit::Exactly(costs[id]) })
    };
    let contradiction = vertex.is_none().then(|| Row::weighted(proved, Limit::AtLeast(1)));
    let dual = Program {
        variables: vec![Variable { upper: i32::MAX, ..Variable::BINARY }; sides.len()],
        rows: columns.into_iter().enumerate().map(charge).chain(contradiction).collect(),
        objective: (0..sides.len()).map(|side| (side, 1)).collect(),
        ..Program::default()
    };

    let sizes = lp_vertex(&dual, backend, deadline)?;
    let sizes = sizes.ok_or_else(|| Stopped::Failure("the backend found no prices".into()))?;
    let mut prices = vec![0.0; rows.len()];
    for (&(number, sign), size) in sides.iter().zip(sizes) {
        prices[number] += sign as f64 * size;
    }
    prices.truncate(program.rows.len());
    Ok(prices)
}

/// As rows, but for those that a row such as Σ x = 1 implies: they need no price.
fn upper_bounds(program: &Program) -> impl Iterator<Item = Row> {
    let mut is_implied = vec![false; program.variables.len()];
    for row in &program.rows {
        if let (Some(ids), [_, Some(..=1)]) = (row.as_unit(), row.limit.range())
            && ids.iter().all(|&id| program.variables[id].is_binary())
        {
            for &id in ids {
                is_implied[id] = program.variables[id].upper == 1;
            }
        }
    }
    let stated = program.variables.iter().enumerate().filter(move |&(id, _)| !is_implied[id]);
    stated.map(|(id, variable)| Row::sum([id], Limit::AtMost(variable.upper.into())))
}

/// An optimal vertex of the LP relaxation, unless that is infeasible.
pub(super) fn lp_vertex(
    program: &Program,
    backend: &SharedSolver,
    deadline: Deadline,
) -> Result<Option<Vec<f64>>, Stopped> {
    let backend = backend.clone();
    in_time(program, deadline, move |program, deadline| {
        backend.relaxation(program)?.solve(&program.variables, deadline)
    })?
}

/// A weighted sum of the rows, in exact arithmetic. Each number is over the denominator.
pub(super) struct Proof {
    pub denominator: i128,
    /// A positive price takes its row's lower limit, and a negative one its upper limit.
    pub prices: Vec<i64>,
    /// For each variable, its cost less its coefficient in the sum.
    pub reduced_costs: Vec<i128>,
    /// The sum's right-hand side.
    pub rhs: i128,
    /// No point costs less.
    pub bound: i128,
}

impl Proof {
    /// With the smallest denominator that loses nothing, or else with decimals that round to the same bound.
    pub fn of_bound(program: &Program, prices: &[f64], lp_cost: f64) -> Result<Self, Stopped> {
        let exact = (1..=LARGEST_DENOMINATOR).map(|denominator| Self::rounded(program, prices, denominator));
        let decimal = DECIMALS.into_iter().map(|denominator| Self::rounded(program, prices, denominator));
        let is_as_good = |proof: &Self| proof.bound > i128::from(rounded_up(lp_cost) - 1) * proof.denominator;
        let mut good = exact.filter(|proof| proof.reaches(lp_cost)).chain(decimal).filter(is_as_good);
        good.next().ok_or_else(inexact)
    }

    /// In whole numbers. The program has no objective, so a bound above 0 leaves it no point.
    pub fn of_contradiction(program: &Program, prices: &[f64]) -> Result<Self, Stopped> {
        let scales = (1..=LARGEST_DENOMINATOR).chain(DECIMALS);
        let proofs =
            || scales.clone().map(|scale| Self::rounded(program, prices, scale)).filter(|proof| proof.bound > 0);
        let proof = proofs().find(|proof| proof.bound == proof.rhs).or_else(|| proofs().next());
        Ok(Self { denominator: 1, ..proof.ok_or_else(inexact)? })
    }

    /// Whether its bound is the LP's.
    pub fn reaches(&self, lp_cost: f64) -> bool {
        (self.bound as f64 / self.denominator as f64 - lp_cost).abs() < INTEGRALITY_TOLERANCE
    }

    fn rounded(program: &Program, prices: &[f64], denominator: i64) -> Self {
        let prices = Prices::rounded(program, prices, denominator);
        Self {
            denominator: denominator.into(),
            reduced_costs: prices.reduced_costs(program),
            rhs: prices.worth(program),
            bound: prices.bound(program, &program.variables),
            prices: prices.rows,
        }
    }
}

fn inexact() -> Stopped {
    Stopped::Failure("the backend's prices are too inexact to prove anything".into())
}
