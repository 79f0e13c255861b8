//! The digits that lie on some way through an automaton: forwards to see what can be reached, then backwards.

use super::Contradiction;
use super::tie::Own;
use crate::puzzle::automaton::{Automaton, Input};
use crate::puzzle::digits::Digits;
use crate::puzzle::grid::{Cell, Digit};

/// A condition, as a graph whose nodes are its states and those of the automata that it reads. Node 0 is their start.
pub(super) struct Graph {
    nodes: usize,
    /// Each comes after all arcs into the nodes that it needs.
    arcs: Vec<Move>,
    accepting: Vec<u32>,
    /// The places of the rule's cells that it doesn't read.
    unread: Vec<usize>,
    /// Whether it reads each cell once, and nothing else.
    pub is_flat: bool,
}

/// It reads either one of some digits in a cell, or a result of an inner automaton.
struct Move {
    from: u32,
    to: u32,
    /// The node of that result, or else 0.
    via: u32,
    /// That of the cell.
    place: u32,
    digits: Digits,
}

impl Graph {
    /// `cells` are those of the whole rule, in order.
    pub fn new(condition: &Automaton, cells: &[Cell]) -> Self {
        let read = condition.cells();
        let reads_cells = condition.layers.iter().all(|layer| matches!(layer.input, Input::Cell(_)));
        let is_flat = reads_cells && condition.layers.len() == read.len();
        let unread = (0..cells.len()).filter(|&place| read.binary_search(&cells[place]).is_err()).collect();
        let mut graph = Self { nodes: 1, arcs: Vec::new(), accepting: Vec::new(), unread, is_flat };
        let first_end = graph.add(condition, cells);
        let ends = (0..condition.results.len() as u32).filter(|&state| condition.accepts(state.into()));
        graph.accepting = ends.map(|state| first_end + state).collect();
        let mut is_of_use = graph.ends();
        for arc in graph.arcs.iter().rev() {
            is_of_use[arc.from as usize] |= is_of_use[arc.to as usize];
            is_of_use[arc.via as usize] |= is_of_use[arc.to as usize];
        }
        graph.arcs.retain(|arc| is_of_use[arc.to as usize]);
        graph
    }

    /// Returns the node of its first last state. The others follow it.
    fn add(&mut self, automaton: &Automaton, cells: &[Cell]) -> u32 {
        let mut here = 0;
        for (number, layer) in automaton.layers.iter().enumerate() {
            let inner = if let Input::Result(inner) = &layer.input { self.add(inner, cells) } else { 0 };
            let there = self.nodes as u32;
            self.nodes += automaton.layers.get(number + 1).map_or(automaton.results.len(), |next| next.next.len());
            for (next, from) in layer.next.iter().zip(here..) {
                for (to, symbol) in next.iter().map(|state| there + state).zip(0..) {
                    let Input::Cell(cell) = layer.input else {
                        self.arcs.push(Move { from, to, via: inner + symbol, place: 0, digits: Digits::NONE });
                        continue;
                    };
                    let digits = Digits::of(symbol as Digit + 1);
                    let mut siblings = self.arcs.iter_mut().rev().take(symbol as usize);
                    match siblings.find(|arc| arc.from == from && arc.to == to) {
                        Some(twin) => twin.digits |= digits,
                        None => {
                            let place = cells.partition_point(|&other| other < cell) as u32;
                            self.arcs.push(Move { from, to, via: 0, place, digits });
                        }
                    }
                }
            }
            here = there;
        }
        here
    }

    fn ends(&self) -> Vec<bool> {
        let mut is_end = vec![false; self.nodes];
        for &node in &self.accepting {
            is_end[node as usize] = true;
        }
        is_end
    }

    /// Adds to `used` each cell's digits on the ways to an accepting state.
    fn add_ways(&self, own: &Own, used: &mut [Digits]) {
        let mut is_reached = vec![false; self.nodes];
        is_reached[0] = true;
        let is_open = |arc: &Move, is_reached: &[bool]| {
            let may_read = (arc.via != 0) | !own.get(arc.place as usize).and(arc.digits).is_empty();
            is_reached[arc.from as usize] & is_reached[arc.via as usize] & may_read
        };
        for arc in &self.arcs {
            is_reached[arc.to as usize] |= is_open(arc, &is_reached);
        }
        let mut leads_on = self.ends();
        for arc in self.arcs.iter().rev() {
            if leads_on[arc.to as usize] & is_open(arc, &is_reached) {
                leads_on[arc.from as usize] = true;
                leads_on[arc.via as usize] = true;
                used[arc.place as usize] |= arc.digits;
            }
        }
        if self.accepting.iter().any(|&node| is_reached[node as usize]) {
            self.unread.iter().for_each(|&place| used[place] = own.get(place));
        }
    }
}

/// At least one of the conditions holds.
pub(super) fn narrow(conditions: &[Graph], own: &mut Own) -> Result<(), Contradiction> {
    let mut used = vec![Digits::NONE; own.len()];
    for condition in conditions {
        condition.add_ways(own, &mut used);
    }
    own.keep_each(used)
}
