//! The digits that lie on some way through an automaton: forwards to see what can be reached, then backwards.

use std::sync::Arc;

use super::Contradiction;
use super::tie::Own;
use crate::puzzle::automaton::{Automaton, Input, Layer};
use crate::puzzle::digits::Digits;
use crate::puzzle::grid::Cell;

/// At least one of the conditions holds. `cells` are those of `own`, in order.
pub(super) fn narrow(conditions: &[Arc<Automaton>], cells: &[Cell], own: &mut Own) -> Result<(), Contradiction> {
    let mut in_some_branch = vec![Digits::NONE; own.len()];
    for condition in conditions {
        let mut reading = Reading { cells, candidates: (0..own.len()).map(|at| own.get(at)).collect() };
        if reading.lead_to(condition, &|state| condition.accepts(state as i64)).is_ok() {
            for (all, digits) in in_some_branch.iter_mut().zip(reading.candidates) {
                *all |= digits;
            }
        }
    }
    own.keep_each(in_some_branch)
}

/// Whether it reads each of these cells once, and nothing else.
pub(super) fn is_flat(automaton: &Automaton, cells: &[Cell]) -> bool {
    automaton.layers.len() == cells.len() && automaton.layers.iter().all(|layer| matches!(layer.input, Input::Cell(_)))
}

struct Reading<'a> {
    cells: &'a [Cell],
    candidates: Vec<Digits>,
}

impl Reading<'_> {
    fn place(&self, cell: Cell) -> usize {
        self.cells.partition_point(|&other| other < cell)
    }

    /// Puts in `symbols` those that the layer may read.
    fn list_symbols(&self, layer: &Layer, symbols: &mut Vec<usize>) {
        symbols.clear();
        match &layer.input {
            Input::Cell(cell) => {
                symbols.extend(self.candidates[self.place(*cell)].iter().map(|digit| usize::from(digit) - 1));
            }
            Input::Result(inner) => {
                let is_reached = self.reached(inner);
                let last = &is_reached[is_reached.len() - inner.results.len()..];
                symbols.extend((0..last.len()).filter(|&state| last[state]));
            }
        }
    }

    /// For each state of each layer, and then for each last state.
    fn reached(&self, automaton: &Automaton) -> Vec<bool> {
        let states = automaton.layers.iter().map(|layer| layer.next.len()).sum::<usize>() + automaton.results.len();
        let mut is_reached = vec![false; states];
        is_reached[0] = true;
        let mut rest = &mut is_reached[..];
        let mut symbols = Vec::with_capacity(16);
        for layer in &automaton.layers {
            let (here, later) = rest.split_at_mut(layer.next.len());
            self.list_symbols(layer, &mut symbols);
            for (next, _) in layer.next.iter().zip(here).filter(|(_, is_reached)| **is_reached) {
                for &symbol in &symbols {
                    later[next[symbol] as usize] = true;
                }
            }
            rest = later;
        }
        is_reached
    }

    /// Strikes out the digits with which it can't end in a wanted state.
    fn lead_to(&mut self, automaton: &Automaton, is_wanted: &dyn Fn(usize) -> bool) -> Result<(), Contradiction> {
        let mut is_alive = self.reached(automaton);
        let mut start = is_alive.len() - automaton.results.len();
        for (state, is_alive) in is_alive[start..].iter_mut().enumerate() {
            *is_alive &= is_wanted(state);
        }
        let mut symbols = Vec::with_capacity(16);
        let mut is_used = Vec::with_capacity(16);
        for layer in automaton.layers.iter().rev() {
            start -= layer.next.len();
            let (here, later) = is_alive[start..].split_at_mut(layer.next.len());
            self.list_symbols(layer, &mut symbols);
            is_used.clear();
            is_used.resize(layer.symbols(), false);
            for (next, is_alive) in layer.next.iter().zip(here).filter(|(_, is_alive)| **is_alive) {
                *is_alive = false;
                for &symbol in &symbols {
                    let leads_on = later[next[symbol] as usize];
                    *is_alive |= leads_on;
                    is_used[symbol] |= leads_on;
                }
            }
            match &layer.input {
                Input::Cell(cell) => {
                    let place = self.place(*cell);
                    let used = self.candidates[place].iter().filter(|&digit| is_used[usize::from(digit) - 1]);
                    self.candidates[place] = used.collect();
                }
                Input::Result(inner) => self.lead_to(inner, &|state| is_used[state])?,
            }
        }
        if is_alive[0] { Ok(()) } else { Err(Contradiction) }
    }
}
