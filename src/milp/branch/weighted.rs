//! Propagation for rows with any coefficients, by how much of their activity is left.
//!
//! Each side of a row is written as Σ w·l ≥ d, where every weight is positive and each l is a variable
//! or its complement. The *slack* is the greatest that the sum can still be, less d. A side with negative
//! slack fails, and a term that weighs more than the slack must hold.

use crate::milp::program::Program;
use crate::milp::row::{Row, VariableId};

#[derive(Clone, Copy)]
struct Term {
    weight: i64,
    id: VariableId,
    /// The value at which the term counts.
    wanted: bool,
}

struct Side {
    row: usize,
    /// Heaviest first.
    terms: Vec<Term>,
    slack: i64,
}

#[derive(Default)]
pub(super) struct WeightedRows {
    sides: Vec<Side>,
    /// For each variable and value: the sides that lose by it, and how much.
    losses: Vec<[Vec<(usize, i64)>; 2]>,
    /// The slacks account for so many entries of the trail.
    counted: usize,
}

impl WeightedRows {
    pub fn add(&mut self, program: &Program, number: usize, row: &Row) {
        self.losses.resize_with(program.variables.len(), Default::default);
        for (sign, limit) in [1, -1].into_iter().zip(row.limit.range()) {
            let Some(limit) = limit else { continue };
            let term = |(id, a): (VariableId, i64)| Term { weight: a.abs(), id, wanted: sign * a > 0 };
            let mut terms: Vec<Term> = row.terms().map(term).collect();
            terms.sort_by_key(|term| -term.weight);
            for term in &terms {
                self.losses[term.id][usize::from(!term.wanted)].push((self.sides.len(), term.weight));
            }
            let greatest: i64 = terms.iter().filter(|term| term.wanted).map(|term| term.weight).sum();
            self.sides.push(Side { row: number, terms, slack: greatest - sign * limit });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.sides.is_empty()
    }

    /// What the rows force before any variable is fixed. An error is a row that fails.
    pub fn start(&self, fixed: &mut [Option<bool>], trail: &mut Vec<u32>) -> Result<(), usize> {
        self.sides.iter().try_for_each(|side| side.force(fixed, trail))
    }

    /// Catches up with the trail, and extends it by what the rows force.
    pub fn propagate(&mut self, fixed: &mut [Option<bool>], trail: &mut Vec<u32>) -> Result<(), usize> {
        while let Some(&id) = trail.get(self.counted) {
            self.counted += 1;
            let losses = &self.losses[id as usize][usize::from(fixed[id as usize] == Some(true))];
            losses.iter().for_each(|&(side, weight)| self.sides[side].slack -= weight);
            losses.iter().try_for_each(|&(side, _)| self.sides[side].force(fixed, trail))?;
        }
        Ok(())
    }

    /// Called before the variables after `mark` are freed.
    pub fn undo(&mut self, mark: usize, fixed: &[Option<bool>], trail: &[u32]) {
        for &id in trail.get(mark..self.counted).unwrap_or_default() {
            let losses = &self.losses[id as usize][usize::from(fixed[id as usize] == Some(true))];
            losses.iter().for_each(|&(side, weight)| self.sides[side].slack += weight);
        }
        self.counted = self.counted.min(mark);
    }
}

impl Side {
    fn force(&self, fixed: &mut [Option<bool>], trail: &mut Vec<u32>) -> Result<(), usize> {
        if self.slack < 0 {
            return Err(self.row);
        }
        for term in self.terms.iter().take_while(|term| term.weight > self.slack) {
            if fixed[term.id].is_none() {
                fixed[term.id] = Some(term.wanted);
                trail.push(term.id as u32);
            }
        }
        Ok(())
    }
}
