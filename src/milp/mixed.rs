//! Rows over variables of any kind: whole or not, bounded or not. It finds one point, or proves that there is none.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::backend::{Answer, Relaxation, SharedSolver, in_time};
use super::lazy::no_rows;
use super::{INTEGRALITY_TOLERANCE, Program, Row, Variable, VariableId, learn};
use crate::work::deadline::{Deadline, Stopped};

/// Our own search writes an integer in bits, which pays only for a narrow range.
const WIDEST_IN_BITS: i64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Domain {
    /// See [`Variable::as_floats`] for a variable with no bound.
    pub bounds: Variable,
    pub is_integer: bool,
}

impl Domain {
    pub const BINARY: Self = Self { bounds: Variable::BINARY, is_integer: true };

    fn suits_learning(self) -> bool {
        self.is_integer && i64::from(self.bounds.upper) - i64::from(self.bounds.lower) <= WIDEST_IN_BITS
    }
}

/// A value for each variable.
pub(crate) type Point = Vec<f64>;

/// Some rows, with only the variables that they use.
pub(crate) struct Mixed<'a> {
    domains: &'a [Domain],
    program: Program,
    /// For each variable of the program, its place among the domains.
    used: Vec<VariableId>,
    places: FxHashMap<VariableId, usize>,
}

impl<'a> Mixed<'a> {
    pub fn new<'r>(domains: &'a [Domain], rows: impl IntoIterator<Item = &'r Row>) -> Self {
        let mut mixed = Self { domains, program: Program::default(), used: Vec::new(), places: FxHashMap::default() };
        for row in rows {
            let terms: Vec<_> = row.terms().map(|(id, coefficient)| (mixed.place(id), coefficient)).collect();
            mixed.program.rows.push(Row::weighted(terms, row.limit));
        }
        mixed
    }

    fn place(&mut self, id: VariableId) -> usize {
        *self.places.entry(id).or_insert_with(|| {
            if !self.domains[id].is_integer {
                self.program.continuous.push(self.used.len());
            }
            self.program.variables.push(self.domains[id].bounds);
            self.used.push(id);
            self.used.len() - 1
        })
    }

    /// These variables count even where no row uses them.
    pub fn with_variables(mut self, ids: impl IntoIterator<Item = VariableId>) -> Self {
        for id in ids {
            self.place(id);
        }
        self
    }

    /// A variable that no row uses is as near to 0 as it can be.
    fn spread(&self, values: impl IntoIterator<Item = f64>) -> Point {
        let nearest = |domain: &Domain| f64::from(0.max(domain.bounds.lower).min(domain.bounds.upper));
        let mut point: Point = self.domains.iter().map(nearest).collect();
        for (&id, value) in self.used.iter().zip(values) {
            point[id] = if self.domains[id].is_integer { value.round() } else { value };
        }
        point
    }

    pub fn suits_learning(&self) -> bool {
        self.used.iter().all(|&id| self.domains[id].suits_learning())
    }

    pub fn find(&self, backend: &SharedSolver, deadline: Deadline) -> Result<Option<Point>, Stopped> {
        deadline.check()?;
        if let Some(holds) = self.program.constant_truth() {
            return Ok(holds.then(|| self.spread([])));
        }
        if self.suits_learning() {
            return Ok(self.enumerate(1, backend, deadline)?.pop());
        }
        let backend = backend.at_defaults().unwrap_or(backend.clone());
        match in_time(&self.program, deadline, move |program, deadline| backend.solve(program, deadline))?.0 {
            Answer::Optimal(values) | Answer::Unproven { best: Some(values), .. } => Ok(Some(self.spread(values))),
            Answer::Infeasible => Ok(None),
            Answer::Unproven { best: None, .. } => Err(Stopped::TimeLimit),
            Answer::Stopped(stopped) => Err(stopped),
        }
    }

    /// Up to so many points, which differ in variables that are not auxiliary. It must suit learning.
    pub fn enumerate(&self, most: usize, backend: &SharedSolver, deadline: Deadline) -> Result<Vec<Point>, Stopped> {
        let mut points = Vec::new();
        let (end, _) = learn::enumerate(&self.program, &mut no_rows, backend, deadline, |solution| {
            points.push(self.spread(solution.iter().map(|&value| value.into())));
            if points.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        end.map(|()| points)
    }

    pub fn relaxed(self, backend: &SharedSolver) -> Result<Relaxed<'a>, Stopped> {
        Ok(Relaxed { lp: backend.relaxation(&self.program)?, mixed: self })
    }
}

/// The same rows with every variable continuous.
pub(crate) struct Relaxed<'a> {
    mixed: Mixed<'a>,
    lp: Box<dyn Relaxation>,
}

impl Relaxed<'_> {
    /// A point with the least sum of these terms, whose variables it must have. `None` if there is no point.
    pub fn minimise(&mut self, terms: &[(VariableId, i64)], deadline: Deadline) -> Result<Option<Point>, Stopped> {
        let Mixed { program, used, places, domains } = &self.mixed;
        self.lp.minimise(&terms.iter().map(|(id, cost)| (places[id], *cost)).collect::<Vec<_>>())?;
        let spread = |values: Vec<f64>| {
            let mut point = vec![0.0; domains.len()];
            used.iter().zip(values).for_each(|(&id, value)| point[id] = value);
            point
        };
        Ok(self.lp.solve(&program.variables, deadline)?.map(spread))
    }

    /// How far a point can be outside a row's limit.
    pub fn worst_miss(&mut self, row: &Row, deadline: Deadline) -> Result<f64, Stopped> {
        let mut worst: f64 = 0.0;
        for (end, sign) in row.limit.range().into_iter().zip([1, -1]) {
            let terms: Vec<_> = row.terms().map(|(id, coefficient)| (id, sign * coefficient)).collect();
            if let Some(point) = end.map(|_| self.minimise(&terms, deadline)).transpose()?.flatten() {
                worst = worst.max(row.limit.miss(row.activity(&point)));
            }
        }
        Ok(worst)
    }
}

/// Whole numbers of our range are exact in floating point, so for them the tolerance changes nothing.
pub(crate) fn holds(row: &Row, point: &[f64]) -> bool {
    row.limit.miss(row.activity(point)) <= 10.0 * INTEGRALITY_TOLERANCE
}
