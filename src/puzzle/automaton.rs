//! A function of some cells, as an automaton that reads one input at a time.
//!
//! It has one way through for each grid, so that a solution is never counted twice. An input is a cell, or the result
//! of another automaton. A condition has the result 1 where it holds, and 0 elsewhere.

use std::collections::BTreeSet;
use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::board::Board;
use super::grid::{Cell, Digit};
use crate::text::fault::{Fault, fault};

/// No part of a rule may have a greater value, so that sums of parts can't overflow.
const LARGEST_RESULT: i64 = 1_000_000_000_000;
/// An engine gives up once it has so many variables or options beyond the cube. That keeps both below 1 GB together.
pub(crate) const MOST_ARCS: usize = 600_000;
/// With no more ways to fill its cells than this, an automaton is made to read each of them once.
const MOST_FILLINGS: usize = 1000;

#[derive(Clone, Debug)]
pub(crate) enum Input {
    /// Symbol 0 is the cell's first digit.
    Cell(Cell),
    /// A symbol is one of its last states.
    Result(Arc<Automaton>),
}

#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub input: Input,
    /// For each state and each symbol, the next state. Each layer numbers its states from 0.
    pub next: Vec<Vec<u32>>,
}

/// It starts in state 0, and has no two states that behave alike.
#[derive(Clone, Debug)]
pub(crate) struct Automaton {
    pub layers: Vec<Layer>,
    /// For each last state.
    pub results: Vec<i64>,
}

/// The steps that building the automata of one rule may still take.
pub(crate) struct Budget(usize);

impl Budget {
    const STEPS: usize = 3_000_000;

    pub fn new() -> Self {
        Self(Self::STEPS)
    }

    pub fn spend(&mut self, steps: usize) -> Result<(), Fault> {
        let past = || fault!("its encoding is past the limit of {} steps; split it, or use extra cells", Self::STEPS);
        self.0 = self.0.checked_sub(steps).ok_or_else(past)?;
        Ok(())
    }
}

impl Automaton {
    pub fn constant(value: i64) -> Self {
        Self { layers: Vec::new(), results: vec![value] }
    }

    /// Its result is the cell's value.
    pub fn of_cell(board: &Board, cell: Cell) -> Self {
        let layer = Layer { input: Input::Cell(cell), next: vec![(0..board.digit_count() as u32).collect()] };
        Self { layers: vec![layer], results: board.digits().map(|digit| board.value_in(cell, digit)).collect() }
    }

    /// Reads the results of the operands in turn. `step` takes an operand's place, the state and that result.
    pub fn fold<S: Clone + Eq + Hash>(
        operands: &[Arc<Self>],
        start: S,
        mut step: impl FnMut(usize, &S, i64) -> S,
        result: impl FnMut(&S) -> i64,
        budget: &mut Budget,
    ) -> Result<Self, Fault> {
        let mut layers = Vec::new();
        let mut states = vec![start];
        for (place, operand) in operands.iter().enumerate() {
            let (input, values) = match &operand.layers[..] {
                [] => {
                    budget.spend(states.len())?;
                    states = states.iter().map(|state| step(place, state, operand.results[0])).collect();
                    continue;
                }
                [only] => (only.input.clone(), only.next[0].iter().map(|&end| operand.results[end as usize]).collect()),
                _ => (Input::Result(operand.clone()), operand.results.clone()),
            };
            budget.spend(states.len() * values.len())?;
            let (numbers, reached) = numbered(
                states
                    .iter()
                    .flat_map(|state| values.iter().map(move |&value| (state, value)))
                    .map(|(state, value)| step(place, state, value)),
            );
            layers.push(Layer { input, next: numbers.chunks(values.len()).map(Vec::from).collect() });
            states = reached;
        }
        Self { layers, results: states.iter().map(result).collect() }.minimised()
    }

    /// The same with other results.
    pub fn mapped(&self, change: impl Fn(i64) -> i64, budget: &mut Budget) -> Result<Self, Fault> {
        budget.spend(self.layers.iter().map(Layer::moves).sum())?;
        Self { layers: self.layers.clone(), results: self.results.iter().map(|&result| change(result)).collect() }
            .minimised()
    }

    /// Merges the states that lead to the same results, from the last layer back. A layer that tells nothing goes.
    fn minimised(mut self) -> Result<Self, Fault> {
        if self.results.iter().any(|result| !(-LARGEST_RESULT..=LARGEST_RESULT).contains(result)) {
            return Err(fault!("a part of it can be larger than the limit of {LARGEST_RESULT}"));
        }
        let (mut merged, results) = numbered(self.results.into_iter());
        let mut layers = Vec::new();
        while let Some(Layer { input, next }) = self.layers.pop() {
            let rows =
                next.into_iter().map(|row| row.into_iter().map(|state| merged[state as usize]).collect::<Vec<_>>());
            let (numbers, next) = numbered(rows);
            if next.iter().all(|row| row.iter().all(|&state| state == row[0])) {
                merged = numbers.iter().map(|&number| next[number as usize][0]).collect();
            } else {
                merged = numbers;
                layers.push(Layer { input, next });
            }
        }
        layers.reverse();
        Ok(Self { layers, results })
    }

    /// Where it has few cells, the same function with one layer for each. The engines then miss nothing that it implies.
    pub fn flattened(self, board: &Board, budget: &mut Budget) -> Result<Self, Fault> {
        let cells = self.cells();
        let is_flat = cells.len() == self.layers.len() && self.nested().next().is_none();
        let fillings = board.digit_count().saturating_pow(cells.len() as u32);
        if is_flat || cells.len() > 2 && fillings > MOST_FILLINGS {
            return Ok(self);
        }
        budget.spend(fillings * self.readings() / 10)?;
        let operands: Vec<_> = cells.iter().map(|&cell| Arc::new(Self::of_cell(board, cell))).collect();
        let step = |place: usize, digits: &Vec<Digit>, value: i64| {
            [&digits[..], &[(value - board.value_in(cells[place], 1) + 1) as Digit]].concat()
        };
        let result = |digits: &Vec<Digit>| self.result(&|cell| digits[cells.partition_point(|&own| own < cell)]);
        Self::fold(&operands, Vec::new(), step, result, budget)
    }

    pub fn result(&self, digit_in: &dyn Fn(Cell) -> Digit) -> i64 {
        self.results[self.last_state(digit_in)]
    }

    fn last_state(&self, digit_in: &dyn Fn(Cell) -> Digit) -> usize {
        self.layers.iter().fold(0, |state, layer| {
            let symbol = match &layer.input {
                Input::Cell(cell) => usize::from(digit_in(*cell)) - 1,
                Input::Result(inner) => inner.last_state(digit_in),
            };
            layer.next[state][symbol] as usize
        })
    }

    /// The least and the greatest result.
    pub fn range(&self) -> [i64; 2] {
        [self.results.iter().min(), self.results.iter().max()].map(|end| *end.unwrap_or(&0))
    }

    fn nested(&self) -> impl Iterator<Item = &Self> {
        self.layers
            .iter()
            .filter_map(|layer| if let Input::Result(inner) = &layer.input { Some(&**inner) } else { None })
    }

    /// In order, each once.
    pub fn cells(&self) -> Vec<Cell> {
        let own =
            self.layers.iter().filter_map(|layer| if let Input::Cell(cell) = layer.input { Some(cell) } else { None });
        own.chain(self.nested().flat_map(Self::cells)).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// How many inputs it reads for one grid.
    fn readings(&self) -> usize {
        self.layers.len() + self.nested().map(Self::readings).sum::<usize>()
    }

    /// With those of the automata that it reads.
    pub fn moves(&self) -> usize {
        self.layers.iter().map(Layer::moves).sum::<usize>() + self.nested().map(Self::moves).sum::<usize>()
    }

    /// The state after a symbol, in the numbers that the engines take.
    pub fn step(&self, place: usize, state: i64, symbol: i64) -> i64 {
        self.layers[place].next[state as usize][symbol as usize].into()
    }

    /// For a condition.
    pub fn accepts(&self, last_state: i64) -> bool {
        self.results[last_state as usize] != 0
    }
}

impl Layer {
    pub fn symbols(&self) -> usize {
        self.next[0].len()
    }

    fn moves(&self) -> usize {
        self.next.len() * self.symbols()
    }
}

/// A number for each item, the same for equal ones, and the item of each number.
fn numbered<T: Clone + Eq + Hash>(items: impl Iterator<Item = T>) -> (Vec<u32>, Vec<T>) {
    let mut known = FxHashMap::default();
    let mut distinct = Vec::new();
    let number = |item: T| {
        *known.entry(item).or_insert_with_key(|item| {
            distinct.push(item.clone());
            distinct.len() as u32 - 1
        })
    };
    (items.map(number).collect(), distinct)
}
