//! The part of a model that one primitive of a marking writes, with names that start alike.

use std::collections::HashMap;
use std::fmt::Display;
use std::mem::discriminant;

use super::formulation::Purpose;
use super::model::{CubeModel, Label, VariableLabel};
use super::sums::Sums;
use crate::milp::{Limit, Row, Variable, VariableId};
use crate::puzzle::filter::Filter;
use crate::puzzle::grid::{Cell, Digit};
use crate::puzzle::marking::Kind;
use crate::puzzle::primitive::Digits;
use crate::puzzle::rule::{Rule, Rules};
use crate::puzzle::sight::Sight;
use crate::work::deadline::Deadline;
use std::sync::Arc;

pub(super) struct Scope<'a> {
    /// With all of the cube's variables.
    pub model: &'a mut CubeModel,
    pub sight: &'a Sight,
    pub sums: Sums,
    pub kind: Kind,
    /// `cage3`, or `thermo1_2` for the second of several like primitives.
    pub prefix: String,
    /// The marking's name.
    pub rule: Arc<str>,
    pub purpose: Purpose,
    pub filter: &'a Filter,
    /// The variable that stands for each sum so far. Only a model for propagation names any.
    pub named_sums: HashMap<Vec<VariableId>, VariableId>,
    pub deadline: Deadline<'a>,
}

/// The prefix of each primitive among the rules, in order.
pub(super) fn prefixes(rules: &Rules) -> impl Iterator<Item = String> {
    let group = |rule: &Rule| {
        if let Rule::Marked(owner, primitive) = rule { Some((*owner, discriminant(primitive))) } else { None }
    };
    let groups: Vec<_> = rules.list.iter().filter_map(group).collect();
    let mut sizes = HashMap::<_, usize>::new();
    let mut seen = HashMap::<_, usize>::new();
    for &group in groups.iter() {
        *sizes.entry(group).or_default() += 1;
    }
    groups.into_iter().map(move |group| {
        let name = &rules.marked[group.0].name;
        let number = seen.entry(group).and_modify(|number| *number += 1).or_insert(1);
        if sizes[&group] > 1 { format!("{name}_{number}") } else { name.clone() }
    })
}

impl Scope<'_> {
    pub fn digit_count(&self) -> usize {
        self.model.board().digit_count()
    }

    /// For a name.
    pub fn value(&self, digit: Digit) -> i64 {
        self.model.board().value(digit)
    }

    /// Whether the search that gets this model only propagates.
    pub fn is_for_propagation(&self) -> bool {
        matches!(self.purpose, Purpose::Proof | Purpose::Learning)
    }

    pub fn all_digits(&self) -> Digits {
        Digits::which(self.digit_count(), |_| true)
    }

    pub fn x(&self, cell: Cell, digit: Digit) -> VariableId {
        self.model.board().cube_index((cell, digit))
    }

    pub fn x_in(&self, cell: Cell, digits: Digits) -> Vec<VariableId> {
        digits.iter().map(|digit| self.x(cell, digit)).collect()
    }

    pub fn x_among(&self, cells: &[Cell], digit: Digit) -> Vec<VariableId> {
        cells.iter().map(|&cell| self.x(cell, digit)).collect()
    }

    /// A new auxiliary binary variable.
    pub fn helper(&mut self, name: impl Display) -> VariableId {
        let label = VariableLabel::Helper(format!("y_{}_{name}", self.prefix).into());
        self.model.add_variable(label, Variable { is_auxiliary: true, ..Variable::BINARY })
    }

    /// The terms of a new auxiliary integer from 0 to at least `most`. For any purpose but an LP, they are its bits.
    pub fn amount(&mut self, name: impl Display, most: i64) -> Vec<(VariableId, i64)> {
        if self.purpose != Purpose::Lp {
            return (0..=most.ilog2()).map(|bit| (self.helper(format_args!("{name}_bit{bit}")), 1 << bit)).collect();
        }
        let label = VariableLabel::Helper(format!("y_{}_{name}", self.prefix).into());
        vec![(self.model.add_variable(label, Variable { lower: 0, upper: most as i32, is_auxiliary: true }), 1)]
    }

    /// A row that has no term is left out if it holds.
    pub fn row(&mut self, name: impl Display, row: Row) {
        let name = format!("{}_{name}", self.prefix);
        if (!row.is_empty() || !row.limit.allows(0)) && self.filter.keeps_row(&name) {
            self.model.add_row(Label::Marked { kind: self.kind, rule: self.rule.clone(), name: name.into() }, row);
        }
    }

    pub fn sum(&mut self, name: impl Display, variables: Vec<VariableId>, limit: Limit) {
        self.row(name, Row::sum(variables, limit));
    }

    /// Σ left − Σ right, against a limit. At most one variable of `right` is ever 1.
    pub fn compare(&mut self, name: impl Display, left: &[VariableId], right: &[VariableId], limit: Limit) {
        let right = if left.len() > 1 { self.as_one(right) } else { right.into() };
        self.row(name, Row::weighted(left.iter().map(|&id| (id, 1)).chain(right.iter().map(|&id| (id, -1))), limit));
    }
}
