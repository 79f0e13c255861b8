//! The digits that lie on some way through an automaton: forwards to see what can be reached, then backwards.

use std::ops::Range;

use super::Contradiction;
use super::tie::Own;
use crate::puzzle::automaton::{Automaton, Input};
use crate::puzzle::digits::Digits;
use crate::puzzle::grid::{Cell, Digit};

/// A condition, as a graph whose nodes are its states and those of the automata that it reads.
pub(super) struct Graph {
    nodes: usize,
    /// Each comes after all steps into the nodes that it needs.
    departures: Vec<Departures>,
    steps: Vec<Step>,
    accepting: Vec<usize>,
    /// The places of the rule's cells that it doesn't read.
    unread: Vec<usize>,
    /// Whether it reads each cell once, and nothing else.
    pub is_flat: bool,
}

/// Every automaton starts here.
const START: usize = 0;

/// The steps from one node.
struct Departures {
    node: usize,
    /// The place of the cell that they read. `None` if they read the result of an inner automaton.
    place: Option<usize>,
    steps: Range<usize>,
}

#[derive(Clone, Copy)]
struct Step {
    to: usize,
    /// It reads one of these digits, or else the result whose node is `via`.
    digits: Digits,
    via: usize,
}

impl Graph {
    /// `cells` are those of the whole rule, in order.
    pub fn new(condition: &Automaton, cells: &[Cell]) -> Self {
        let read = condition.cells();
        let reads_cells = condition.layers.iter().all(|layer| matches!(layer.input, Input::Cell(_)));
        let mut graph = Self {
            nodes: 1,
            departures: Vec::new(),
            steps: Vec::new(),
            accepting: Vec::new(),
            unread: (0..cells.len()).filter(|&place| read.binary_search(&cells[place]).is_err()).collect(),
            is_flat: reads_cells && condition.layers.len() == read.len(),
        };
        let first_end = graph.add(condition, cells);
        let ends = (0..condition.results.len()).filter(|&state| condition.accepts(state as i64));
        graph.accepting = ends.map(|state| first_end + state).collect();
        graph.prune();
        graph
    }

    fn ends(&self) -> Vec<bool> {
        let mut is_end = vec![false; self.nodes];
        for &node in &self.accepting {
            is_end[node] = true;
        }
        is_end
    }

    /// Drops the steps that lead to no accepting state, whatever the digits.
    fn prune(&mut self) {
        let mut is_of_use = self.ends();
        let all_steps = std::mem::take(&mut self.steps);
        for departures in self.departures.iter_mut().rev() {
            let first = self.steps.len();
            self.steps.extend(all_steps[departures.steps.clone()].iter().filter(|step| is_of_use[step.to]));
            departures.steps = first..self.steps.len();
            for step in &self.steps[first..] {
                is_of_use[departures.node] = true;
                is_of_use[step.via] = true;
            }
        }
        self.departures.retain(|departures| !departures.steps.is_empty());
    }

    /// Returns the node of its first last state. The others follow it.
    fn add(&mut self, automaton: &Automaton, cells: &[Cell]) -> usize {
        let mut here = START;
        for (number, layer) in automaton.layers.iter().enumerate() {
            let (place, first_result) = match &layer.input {
                Input::Cell(cell) => (Some(cells.partition_point(|other| other < cell)), START),
                Input::Result(inner) => (None, self.add(inner, cells)),
            };
            let there = self.nodes;
            self.nodes += automaton.layers.get(number + 1).map_or(automaton.results.len(), |next| next.next.len());
            for (next, node) in layer.next.iter().zip(here..) {
                let first = self.steps.len();
                for (symbol, to) in next.iter().map(|&state| there + state as usize).enumerate() {
                    if place.is_none() {
                        self.steps.push(Step { to, digits: Digits::NONE, via: first_result + symbol });
                    } else if let Some(twin) = self.steps[first..].iter_mut().find(|step| step.to == to) {
                        twin.digits |= Digits::of(symbol as Digit + 1);
                    } else {
                        self.steps.push(Step { to, digits: Digits::of(symbol as Digit + 1), via: START });
                    }
                }
                self.departures.push(Departures { node, place, steps: first..self.steps.len() });
            }
            here = there;
        }
        here
    }

    /// Adds to `used` each cell's digits on the ways to an accepting state.
    fn add_ways(&self, own: &Own, used: &mut [Digits]) {
        let mut is_reached = vec![false; self.nodes];
        is_reached[START] = true;
        let mut visited = Vec::with_capacity(self.departures.len());
        for departures in &self.departures {
            if is_reached[departures.node] {
                visited.push(departures);
                let candidates = departures.place.map(|place| own.get(place));
                for step in &self.steps[departures.steps.clone()] {
                    is_reached[step.to] |= step.is_open(candidates, &is_reached);
                }
            }
        }
        let mut leads_on = self.ends();
        for departures in visited.into_iter().rev() {
            let candidates = departures.place.map(|place| own.get(place));
            let mut digits = Digits::NONE;
            let mut has_way = false;
            for step in &self.steps[departures.steps.clone()] {
                let is_on_a_way = leads_on[step.to] & step.is_open(candidates, &is_reached);
                has_way |= is_on_a_way;
                digits |= if is_on_a_way { step.digits } else { Digits::NONE };
                if candidates.is_none() {
                    leads_on[step.via] |= is_on_a_way;
                }
            }
            leads_on[departures.node] |= has_way;
            used[departures.place.unwrap_or(0)] |= digits;
        }
        if self.accepting.iter().any(|&node| is_reached[node]) {
            self.unread.iter().for_each(|&place| used[place] = own.get(place));
        }
    }
}

impl Step {
    #[inline]
    fn is_open(&self, candidates: Option<Digits>, is_reached: &[bool]) -> bool {
        candidates.map_or_else(|| is_reached[self.via], |candidates| !candidates.and(self.digits).is_empty())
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
