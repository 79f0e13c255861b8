//! A rule that is checked step by step, as one unit of flow through a network of states.
//!
//! Each step takes a value, and leads from a state to the next. The flow must leave every state that
//! it enters, and can use an arc only as far as the step takes one of that arc's values.

use std::collections::{BTreeMap, BTreeSet};

use super::scope::Scope;
use crate::milp::{Limit, VariableId};
use crate::work::deadline::{Deadline, Stopped};

/// For each value, the variables that say that the step takes it. One of all those is 1.
pub(super) type Step = BTreeMap<i64, Vec<VariableId>>;

/// The values that lead from one state to another.
type Arcs = BTreeMap<[i64; 2], BTreeSet<i64>>;

/// For each step, the arcs that lie on some way from the start to an accepted state.
pub(super) struct Flow(Vec<Arcs>);

impl Flow {
    /// `step` takes the step's place, a state and a value.
    pub fn new(
        values: &[BTreeSet<i64>],
        start: i64,
        step: impl Fn(usize, i64, i64) -> Option<i64>,
        accepts: impl Fn(i64) -> bool,
        deadline: Deadline,
    ) -> Result<Self, Stopped> {
        let mut layers = Vec::new();
        let mut states = BTreeSet::from([start]);
        for (place, values) in values.iter().enumerate() {
            let mut arcs = Arcs::new();
            for &from in &states {
                deadline.check()?;
                for (to, &value) in values.iter().filter_map(|value| Some((step(place, from, *value)?, value))) {
                    arcs.entry([from, to]).or_default().insert(value);
                }
            }
            states = arcs.keys().map(|&[_, to]| to).collect();
            layers.push(arcs);
        }
        states.retain(|&state| accepts(state));
        for arcs in layers.iter_mut().rev() {
            deadline.check()?;
            arcs.retain(|[_, to], _| states.contains(to));
            states = arcs.keys().map(|&[from, _]| from).collect();
        }
        Ok(Self(layers))
    }

    pub fn values_at(&self, place: usize) -> BTreeSet<i64> {
        self.0[place].values().flatten().copied().collect()
    }

    /// Where no two arcs share a value, the step's own variables say which arc is taken.
    fn needs_helpers(&self, place: usize) -> bool {
        self.0[place].values().map(BTreeSet::len).sum::<usize>() > self.values_at(place).len()
    }

    /// The number of variables that it adds.
    pub fn helpers(&self) -> usize {
        (0..self.0.len()).filter(|&place| self.needs_helpers(place)).map(|place| self.0[place].len()).sum()
    }
}

fn taking<'a>(step: &Step, values: impl IntoIterator<Item = &'a i64>) -> Vec<VariableId> {
    values.into_iter().filter_map(|value| step.get(value)).flatten().copied().collect()
}

impl Scope<'_> {
    /// Σ of the arcs into a state = Σ of the arcs out of it. `part` starts the names. Returns the arcs into each last state.
    pub(super) fn flow(&mut self, part: &str, flow: &Flow, steps: &[Step]) -> Result<Step, Stopped> {
        let mut arriving = BTreeMap::<i64, Vec<VariableId>>::new();
        for (place, (arcs, step)) in flow.0.iter().zip(steps).enumerate() {
            let name = format!("{part}step{}", place + 1);
            let usable = flow.values_at(place);
            self.sum(
                format_args!("{name}_barred"),
                taking(step, step.keys().filter(|value| !usable.contains(value))),
                Limit::Exactly(0),
            );
            let carried: Vec<Vec<VariableId>> = if flow.needs_helpers(place) {
                self.arc_variables(&name, arcs, step)?.into_iter().map(|id| vec![id]).collect()
            } else {
                arcs.values().map(|values| taking(step, values)).collect()
            };
            let mut leaving = BTreeMap::<i64, Vec<VariableId>>::new();
            let mut next = BTreeMap::<i64, Vec<VariableId>>::new();
            for (&[from, to], variables) in arcs.keys().zip(carried) {
                leaving.entry(from).or_default().extend(&variables);
                next.entry(to).or_default().extend(variables);
            }
            if place > 0 {
                self.one_group_of(&format!("{name}_states"), leaving.values());
            }
            for ((state, entering), number) in std::mem::replace(&mut arriving, next).into_iter().zip(1..) {
                self.deadline.check()?;
                self.compare(format_args!("{name}_state{number}"), &entering, &leaving[&state], Limit::Exactly(0));
            }
        }
        Ok(arriving)
    }

    /// Σ of the arcs whose values all lie in V ≤ Σ of the step's variables for V.
    /// If no arc has several values, the two are equal.
    fn arc_variables(&mut self, name: &str, arcs: &Arcs, step: &Step) -> Result<Vec<VariableId>, Stopped> {
        let y: Vec<VariableId> =
            (1..=arcs.len()).map(|number| self.helper(format_args!("{name}_arc{number}"))).collect();
        let limit = if arcs.values().all(|values| values.len() == 1) { Limit::Exactly(0) } else { Limit::AtMost(0) };
        for (values, number) in arcs.values().collect::<BTreeSet<_>>().into_iter().zip(1..) {
            self.deadline.check()?;
            let within: Vec<_> =
                arcs.values().zip(&y).filter(|(others, _)| others.is_subset(values)).map(|(_, &id)| id).collect();
            self.compare(format_args!("{name}_takes{number}"), &within, &taking(step, values), limit);
        }
        for (value, variables) in step.iter().filter(|_| limit == Limit::AtMost(0)) {
            self.deadline.check()?;
            let carrying: Vec<_> =
                arcs.values().zip(&y).filter(|(values, _)| values.contains(value)).map(|(_, &id)| id).collect();
            self.support(variables, &carrying);
        }
        Ok(y)
    }
}
