//! Refutes a choice that strands a cell of an area, long before the cover is complete.
//!
//! The integer program has its own way, in `ilp/islands.rs`. They check each other, so they must share no code.

use std::sync::Arc;

use crate::exact_cover::colours::{Removals, Veto};
use crate::puzzle::area::Area;
use crate::puzzle::board::Board;

pub(super) struct Stranded {
    area: Arc<Area>,
    /// For each node, the options that put it into the area, and those that leave it out.
    entering: Vec<Vec<usize>>,
    leaving: Vec<Vec<usize>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Unknown,
    /// It can be reached from the anchor.
    Near,
    /// It is out, and next to a near node.
    Wall,
    Far,
}

impl Stranded {
    pub fn new(area: &Arc<Area>, board: &Board) -> Self {
        let options = |is_in: bool| {
            let digits = board.digits().filter(move |&digit| area.digits.has(digit) == is_in);
            let of_cell = |&cell| digits.clone().map(|digit| board.cube_index((cell, digit))).collect();
            area.cells.iter().map(of_cell).chain(area.outside().map(|_| Vec::new())).collect()
        };
        Self { area: area.clone(), entering: options(true), leaving: options(false) }
    }

    fn is_out(&self, node: usize, removals: &Removals) -> bool {
        Some(node) != self.area.outside() && removals.depth_of_all(&self.entering[node]).is_some()
    }

    /// Of the nodes that must be in, the one for which that was known first. Its reasons will serve the longest.
    fn surest(&self, nodes: impl Iterator<Item = usize>, removals: &Removals) -> Option<usize> {
        let sure = nodes.filter_map(|node| Some((removals.depth_of_all(&self.leaving[node])?, node)));
        sure.min().map(|(_, node)| node)
    }
}

impl Veto for Stranded {
    fn objection(&self, removals: &Removals) -> Option<Vec<usize>> {
        let neighbours = &self.area.neighbours;
        let anchor = self.area.outside().or_else(|| self.surest(0..neighbours.len(), removals))?;
        let mut sides = vec![Side::Unknown; neighbours.len()];
        sides[anchor] = Side::Near;
        let mut waiting = vec![anchor];
        while let Some(node) = waiting.pop() {
            for &next in &neighbours[node] {
                if sides[next] == Side::Unknown && self.is_out(next, removals) {
                    sides[next] = Side::Wall;
                } else if sides[next] == Side::Unknown {
                    sides[next] = Side::Near;
                    waiting.push(next);
                }
            }
        }
        let stray = self.surest((0..sides.len()).filter(|&node| sides[node] == Side::Unknown), removals)?;

        // Only the part of the wall that faces the stray node is to blame.
        let mut blamed = [&self.leaving[anchor][..], &self.leaving[stray]].concat();
        sides[stray] = Side::Far;
        waiting.push(stray);
        while let Some(node) = waiting.pop() {
            for &next in &neighbours[node] {
                match std::mem::replace(&mut sides[next], Side::Far) {
                    Side::Wall => blamed.extend(&self.entering[next]),
                    Side::Unknown => waiting.push(next),
                    Side::Near | Side::Far => {}
                }
            }
        }
        Some(blamed)
    }
}
