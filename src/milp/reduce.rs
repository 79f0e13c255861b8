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
    /// For each variable of the whole program: its new number or [`SETTLED`], and then its value or 0.
    new_ids: Vec<u32>,
    settled: Vec<i32>,
}

const SETTLED: u32 = u32::MAX;

impl Reduction {
    /// `bounds` take the place of the program's own.
    pub fn of(whole: &Program, bounds: &[Variable]) -> (Program, Self) {
        let mut is_open: Vec<bool> = bounds.iter().map(|variable| variable.fixed().is_none()).collect();
        for row in &whole.rows {
            if let (Some(ids), [_, Some(most)]) = (row.as_unit(), row.limit.range())
                && ids.iter().map(|&id| i64::from(bounds[id].lower)).sum::<i64>() >= most
            {
                for &id in ids {
                    is_open[id] = false;
                }
            }
        }
        let variables: Vec<VariableId> = (0..bounds.len()).filter(|&id| is_open[id]).collect();
        let mut new_ids = vec![SETTLED; bounds.len()];
        let mut settled: Vec<i32> = bounds.iter().map(|variable| variable.lower).collect();
        for (&id, new_id) in variables.iter().zip(0..) {
            new_ids[id] = new_id;
            settled[id] = 0;
        }

        let mut reduction = Self { variables, rows: Vec::with_capacity(whole.rows.len()), new_ids, settled };
        let mut reduced = Program {
            variables: reduction.variables.iter().map(|&id| bounds[id]).collect(),
            rows: Vec::with_capacity(whole.rows.len()),
            objective: whole.objective.iter().filter_map(|&term| reduction.kept(term)).collect(),
            least_lost: whole.least_lost,
            continuous: Vec::new(),
            seed: whole.seed,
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
        let new_ids = (0..count as u32).collect();
        let settled = vec![0; count];
        Self { variables: (0..count).collect(), rows: (0..whole.rows.len()).collect(), new_ids, settled }
    }

    fn kept(&self, (id, coefficient): (VariableId, i64)) -> Option<(VariableId, i64)> {
        (self.new_ids[id] != SETTLED).then_some((self.new_ids[id] as usize, coefficient))
    }

    /// A row over the whole program's variables, in terms of those that are left.
    pub fn carry(&self, row: &Row) -> Row {
        let Some(ids) = row.as_unit() else {
            let known = row.terms().map(|(id, coefficient)| coefficient * i64::from(self.settled[id])).sum();
            return Row::weighted(row.terms().filter_map(|term| self.kept(term)), row.limit.less(known));
        };
        // Written without a branch on each variable, which the processor would often guess wrong.
        let mut kept = ids.to_vec();
        let mut count = 0;
        let mut known = 0;
        for &id in ids {
            kept[count] = self.new_ids[id] as usize;
            count += usize::from(self.new_ids[id] != SETTLED);
            known += i64::from(self.settled[id]);
        }
        kept.truncate(count);
        Row::sum(kept, row.limit.less(known))
    }

    /// A point of the reduced program, with the settled variables put back.
    pub fn lift(&self, point: &[f64]) -> Vec<f64> {
        let mut whole: Vec<f64> = self.settled.iter().map(|&value| value.into()).collect();
        for (&id, &value) in self.variables.iter().zip(point) {
            whole[id] = value;
        }
        whole
    }
}
