//! A smaller program: the fixed variables are substituted in, once.
//!
//! Where they fill a unit row, its other variables stay at their lower bounds and go too. Nothing is
//! inferred from that in turn: a row that is left with one variable still goes to the solver.
//! The objective loses only a constant.

use super::program::{Program, Variable};
use super::row::{Row, VariableId};

/// How a reduced program lies in the whole one.
pub(super) struct Reduction {
    /// The whole program's number for each variable and each row that is left.
    pub variables: Vec<VariableId>,
    pub rows: Vec<usize>,
    /// For each variable of the whole program.
    fates: Vec<Fate>,
}

#[derive(Clone, Copy)]
enum Fate {
    Kept(u32),
    Settled(i32),
}

impl Reduction {
    /// `bounds` take the place of the program's own.
    pub fn of(whole: &Program, bounds: &[Variable]) -> (Program, Self) {
        let mut is_open: Vec<bool> = bounds.iter().map(|variable| variable.fixed().is_none()).collect();
        for row in &whole.rows {
            if let (Some(ids), [_, Some(most)]) = (row.as_unit(), row.limit.range())
                && ids.iter().map(|&id| i64::from(bounds[id].lower)).sum::<i64>() >= most
            {
                ids.iter().for_each(|&id| is_open[id] = false);
            }
        }
        let variables: Vec<VariableId> = (0..bounds.len()).filter(|&id| is_open[id]).collect();
        let mut fates: Vec<Fate> = bounds.iter().map(|variable| Fate::Settled(variable.lower)).collect();
        variables.iter().zip(0..).for_each(|(&id, new_id)| fates[id] = Fate::Kept(new_id));

        let mut reduction = Self { variables, rows: Vec::new(), fates };
        let mut reduced = Program {
            variables: reduction.variables.iter().map(|&id| bounds[id]).collect(),
            rows: Vec::new(),
            objective: whole.objective.iter().filter_map(|&term| reduction.kept(term)).collect(),
            least_lost: whole.least_lost,
        };
        for (number, row) in whole.rows.iter().enumerate() {
            let rest = reduction.carry(row);
            // An empty row that fails, such as 0 = 1, stays: it is the reason for "infeasible".
            if !rest.is_empty() || !rest.limit.allows(0) {
                reduced.rows.push(rest);
                reduction.rows.push(number);
            }
        }
        (reduced, reduction)
    }

    /// For a program that is left whole.
    pub fn none(whole: &Program) -> Self {
        let count = whole.variables.len();
        let fates = (0..count as u32).map(Fate::Kept).collect();
        Self { variables: (0..count).collect(), rows: (0..whole.rows.len()).collect(), fates }
    }

    fn kept(&self, (id, coefficient): (VariableId, i64)) -> Option<(VariableId, i64)> {
        match self.fates[id] {
            Fate::Kept(new_id) => Some((new_id as usize, coefficient)),
            Fate::Settled(_) => None,
        }
    }

    fn settled_value(&self, id: VariableId) -> i32 {
        match self.fates[id] {
            Fate::Kept(_) => 0,
            Fate::Settled(value) => value,
        }
    }

    /// A row over the whole program's variables, in terms of those that are left.
    pub fn carry(&self, row: &Row) -> Row {
        let known = row.terms().map(|(id, coefficient)| coefficient * i64::from(self.settled_value(id))).sum();
        let (kept, limit) = (row.terms().filter_map(|term| self.kept(term)), row.limit.less(known));
        if row.as_unit().is_some() { Row::sum(kept.map(|(id, _)| id), limit) } else { Row::weighted(kept, limit) }
    }

    /// A point of the reduced program, with the settled variables put back.
    pub fn lift(&self, point: &[f64]) -> Vec<f64> {
        let value = |fate: &Fate| match *fate {
            Fate::Kept(new_id) => point[new_id as usize],
            Fate::Settled(value) => value.into(),
        };
        self.fates.iter().map(value).collect()
    }
}
