//! Looks for {0, ½} sums, by Gaussian elimination modulo 2.
//!
//! Rounding down gains ½ where the sum's right-hand side is odd. Against that stands half of the *loss*: the slack of
//! each row in the sum, and of each bound that makes a coefficient even. So the point breaks the cut when the loss is
//! below 1. A variable that is at one of its bounds costs nothing, and the elimination clears the others, dearest first.

use std::collections::BTreeSet;

use super::reason::{Reason, Side};
use crate::milp::program::{INTEGRALITY_TOLERANCE, Program};
use crate::milp::row::VariableId;
use crate::work::deadline::{Deadline, Stopped};

/// A variable's nearer bound.
struct Nearest {
    is_upper: bool,
    bound: i32,
    distance: f64,
}

/// A sum of sides, modulo 2, with each variable measured from its nearer bound.
#[derive(Clone)]
struct Parity {
    /// By their places among the sides.
    sides: BTreeSet<usize>,
    /// The variables with odd coefficients, but for those at a bound.
    odd: BTreeSet<VariableId>,
    has_odd_rhs: bool,
}

impl Parity {
    fn add(&mut self, other: &Self) {
        self.sides = &self.sides ^ &other.sides;
        self.odd = &self.odd ^ &other.odd;
        self.has_odd_rhs ^= other.has_odd_rhs;
    }
}

struct Search<'a> {
    program: &'a Program,
    nearest: Vec<Nearest>,
    /// Those with a slack below 1, and that slack.
    sides: Vec<(Side, f64)>,
}

/// A sum has at most `most_rows` rows.
pub(super) fn half_sums(
    program: &Program,
    point: &[f64],
    most_rows: usize,
    deadline: Deadline,
) -> Result<Vec<Reason>, Stopped> {
    let search = Search::at(program, point);
    let mut sums: Vec<Parity> = (0..search.sides.len()).map(|place| search.parity_of(place)).collect();
    let mut found: BTreeSet<_> = sums.iter().filter(|sum| search.is_broken(sum)).map(|sum| sum.sides.clone()).collect();
    let mut variables: Vec<VariableId> = (0..point.len()).filter(|&id| search.is_between_bounds(id)).collect();
    variables.sort_by(|&a, &b| search.nearest[b].distance.total_cmp(&search.nearest[a].distance));
    for id in variables {
        deadline.check()?;
        // The pivot adds as little slack as it can, and then as few rows.
        let burden = |&at: &usize| ((search.slack(&sums[at]) / INTEGRALITY_TOLERANCE) as u64, sums[at].sides.len());
        let Some(at) = (0..sums.len()).filter(|&at| sums[at].odd.contains(&id)).min_by_key(burden) else { continue };
        let pivot = sums.swap_remove(at);
        for sum in sums.iter_mut().filter(|sum| sum.odd.contains(&id)) {
            sum.add(&pivot);
            if sum.sides.len() <= most_rows && search.is_broken(sum) {
                found.insert(sum.sides.clone());
            }
        }
    }
    Ok(found.iter().map(|places| search.reason(places)).collect())
}

impl<'a> Search<'a> {
    fn at(program: &'a Program, point: &[f64]) -> Self {
        let nearest = program.variables.iter().zip(point).map(|(variable, &value)| {
            let is_upper =
                f64::from(variable.upper) - value < value - f64::from(variable.lower) - INTEGRALITY_TOLERANCE;
            let bound = if is_upper { variable.upper } else { variable.lower };
            Nearest { is_upper, bound, distance: (value - f64::from(bound)).abs() }
        });
        let with_slack = |side: Side| {
            let activity: f64 = side.terms(program).map(|(id, coefficient)| coefficient as f64 * point[id]).sum();
            let slack = side.rhs(program)? as f64 - activity;
            (slack < 1.0).then_some((side, slack.max(0.0)))
        };
        // The two sides of an equation are the same modulo 2, so one is enough.
        let sides = (0..program.rows.len()).filter_map(|row| Side::all_of(program, row).find_map(with_slack)).collect();
        Self { program, nearest: nearest.collect(), sides }
    }

    fn is_between_bounds(&self, id: VariableId) -> bool {
        self.nearest[id].distance > INTEGRALITY_TOLERANCE
    }

    fn odd_variables(&self, side: Side) -> impl Iterator<Item = VariableId> {
        side.terms(self.program).filter(|(_, coefficient)| coefficient % 2 != 0).map(|(id, _)| id)
    }

    fn parity_of(&self, place: usize) -> Parity {
        let (side, _) = self.sides[place];
        let at_bounds: i128 = self.odd_variables(side).map(|id| i128::from(self.nearest[id].bound)).sum();
        Parity {
            sides: BTreeSet::from([place]),
            odd: self.odd_variables(side).filter(|&id| self.is_between_bounds(id)).collect(),
            has_odd_rhs: side.rhs(self.program).is_some_and(|rhs| (rhs - at_bounds) % 2 != 0),
        }
    }

    fn slack(&self, sum: &Parity) -> f64 {
        sum.sides.iter().map(|&place| self.sides[place].1).sum()
    }

    fn is_broken(&self, sum: &Parity) -> bool {
        let loss = || self.slack(sum) + sum.odd.iter().map(|&id| self.nearest[id].distance).sum::<f64>();
        sum.has_odd_rhs && loss() < 1.0 - INTEGRALITY_TOLERANCE
    }

    fn reason(&self, places: &BTreeSet<usize>) -> Reason {
        let sides: Vec<Side> = places.iter().map(|&place| self.sides[place].0).collect();
        let odd = sides.iter().fold(BTreeSet::new(), |odd, &side| &odd ^ &self.odd_variables(side).collect());
        Reason::HalfSum { sides, raised: odd.into_iter().filter(|&id| self.nearest[id].is_upper).collect() }
    }
}
