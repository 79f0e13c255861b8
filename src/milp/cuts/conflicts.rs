//! Looks for cliques and odd cycles in the *conflict graph*, which joins two variables that can't both be 1.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::reason::{Reason, Side};
use crate::milp::program::{INTEGRALITY_TOLERANCE, Program, is_fractional};
use crate::milp::row::VariableId;
use crate::work::deadline::{Deadline, Stopped};

/// A slack of 1, as a length. Each edge is 1 longer than its slack, so that of two tight cycles the shorter wins.
const UNIT: u64 = 1 << 20;

/// Only over the fractional variables: no other can help to break a cut.
pub(super) struct Conflicts<'a> {
    point: &'a [f64],
    /// For each variable, its neighbours, with the first row that says so.
    edges: BTreeMap<VariableId, BTreeMap<VariableId, usize>>,
}

/// A variable, and whether an odd number of edges led to it.
type Stop = (VariableId, bool);

impl<'a> Conflicts<'a> {
    pub fn at(program: &Program, point: &'a [f64], deadline: Deadline) -> Result<Self, Stopped> {
        let mut edges: BTreeMap<_, BTreeMap<_, _>> = BTreeMap::new();
        for side in (0..program.rows.len()).flat_map(|row| Side::all_of(program, row)) {
            deadline.check()?;
            let Some(room) = side.room(program) else { continue };
            let may_conflict = |&(id, weight): &(VariableId, i128)| {
                weight > 0 && program.variables[id].is_binary() && is_fractional(point[id])
            };
            let terms: Vec<_> = side.terms(program).filter(may_conflict).collect();
            for &(id, weight) in &terms {
                for &(other, _) in terms.iter().filter(|&&(other, its)| other != id && weight + its > room) {
                    edges.entry(id).or_default().entry(other).or_insert(side.row);
                }
            }
        }
        Ok(Self { point, edges })
    }

    pub fn variables(&self) -> impl Iterator<Item = VariableId> {
        self.edges.keys().copied()
    }

    /// Grown greedily, from the neighbours with the largest values. `None` if the point doesn't break it.
    pub fn clique_around(&self, start: VariableId) -> Option<Reason> {
        let mut neighbours: Vec<VariableId> = self.edges[&start].keys().copied().collect();
        neighbours.sort_by(|&a, &b| self.point[b].total_cmp(&self.point[a]));
        let mut members = vec![start];
        let mut rows = Vec::new();
        for id in neighbours {
            let links: Option<Vec<usize>> = members.iter().map(|member| self.edges[&id].get(member).copied()).collect();
            if let Some(links) = links {
                members.push(id);
                rows.extend(links);
            }
        }
        members.sort_unstable();
        rows.sort_unstable();
        rows.dedup();
        let sum: f64 = members.iter().map(|&id| self.point[id]).sum();
        (sum > 1.0 + INTEGRALITY_TOLERANCE).then_some(Reason::Clique { members, rows })
    }

    /// The point breaks an odd cycle's cut when the slacks 1 − x − y of its edges add up to less than 1.
    /// So this is Dijkstra's shortest path, from `start` back to it in an odd number of steps.
    pub fn odd_cycle_through(&self, start: VariableId) -> Option<Reason> {
        let mut came_from: BTreeMap<Stop, Stop> = BTreeMap::new();
        let mut queue = BinaryHeap::from([Reverse((0, (start, false), (start, false)))]);
        while let Some(Reverse((length, stop, previous))) = queue.pop() {
            if came_from.contains_key(&stop) {
                continue;
            }
            came_from.insert(stop, previous);
            let (id, is_odd) = stop;
            if id == start && is_odd {
                return self.cycle_back_from(stop, &came_from);
            }
            for &next in self.edges[&id].keys() {
                let slack = (1.0 - self.point[id] - self.point[next]).max(0.0);
                let longer = length + 1 + (slack * UNIT as f64) as u64;
                if longer < UNIT {
                    queue.push(Reverse((longer, (next, !is_odd), stop)));
                }
            }
        }
        None
    }

    /// `None` for a triangle, which is a clique, and for a walk that meets itself, which holds a shorter cycle.
    fn cycle_back_from(&self, mut stop: Stop, came_from: &BTreeMap<Stop, Stop>) -> Option<Reason> {
        let mut members = Vec::new();
        let mut rows = Vec::new();
        while came_from[&stop] != stop {
            let previous = came_from[&stop];
            if members.contains(&stop.0) {
                return None;
            }
            members.push(stop.0);
            rows.push(self.edges[&stop.0][&previous.0]);
            stop = previous;
        }
        (members.len() > 3).then_some(Reason::OddCycle { members, rows })
    }
}
