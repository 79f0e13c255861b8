//! A puzzle with markings as an exact cover with colours.
//!
//! The first options write digits, as in the plain encoding, in the order of the cube's variables. Each
//! primitive adds items to those, and may bring options of its own. A grid fixes which of these are
//! chosen, so that each solution is one cover.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use super::stranded::Stranded;
use crate::exact_cover::colours::{Item, Problem};
use crate::puzzle::automaton::{self, Automaton, MOST_ARCS};
use crate::puzzle::board::Board;
use crate::puzzle::grid::{Cell, Digit, Placement};
use crate::puzzle::marking::equation::Comparison;
use crate::puzzle::primitive::{Case, Digits, Linear, Primitive};
use crate::puzzle::rule::Rule;
use crate::puzzle::sight::{Group, Sight};
use crate::puzzle::{Puzzle, implied};
use crate::work::deadline::{Deadline, Stopped};

/// A sum with more partial sums than this for each of its cells is added up column by column.
const MOST_STATES: usize = 100;
/// The base in which its weights are then written.
const BASE: i64 = 4;

pub(crate) struct Coloured {
    pub problem: Problem,
    /// What the first options write.
    pub placements: Vec<Placement>,
}

struct Encoder<'a> {
    problem: Problem,
    board: &'a Board,
    sight: Sight,
    /// For each automaton that another reads, by its address.
    results: HashMap<*const Automaton, Item>,
    deadline: Deadline<'a>,
}

/// A secondary item whose colour is a value, and the values that it can have.
type Input = (Item, BTreeSet<i64>);

/// No cell constraint may be dropped.
pub(crate) fn encode(puzzle: &Puzzle, deadline: Deadline) -> Result<Coloured, Stopped> {
    let board = puzzle.board();
    let mut encoder = Encoder {
        problem: Problem::default(),
        board,
        sight: Sight::new(&puzzle.rules),
        results: HashMap::new(),
        deadline,
    };
    for _ in board.cells() {
        let filled = encoder.problem.primary_item();
        for _ in board.digits() {
            encoder.problem.option(filled);
        }
    }
    for (cell, clue) in puzzle.clues.filled() {
        encoder.allowed(cell, Digits::from_iter([clue]));
    }
    for rule in &puzzle.rules.list {
        deadline.check()?;
        match rule {
            Rule::Region(region) => {
                for digit in board.digits().filter(|&digit| puzzle.rules.filter.keeps_digit(&region.name, digit)) {
                    encoder.once(&region.cells, digit);
                }
            }
            Rule::Marked(_, Primitive::Allowed(cell, allowed)) => encoder.allowed(*cell, *allowed),
            Rule::Marked(_, Primitive::Pair(cells, partners)) => encoder.pair(*cells, partners),
            Rule::Marked(_, Primitive::Distinct(cells)) => board.digits().for_each(|digit| encoder.once(cells, digit)),
            Rule::Marked(_, Primitive::Linear(linear)) => encoder.linear(linear)?,
            Rule::Marked(_, Primitive::OneOf(cells, cases)) => encoder.one_of(cells, cases)?,
            Rule::Marked(_, Primitive::Automaton(condition)) => {
                _ = encoder.last_state(condition, |state| condition.accepts(state))?
            }
            Rule::Marked(_, Primitive::AnyOf(branches)) => encoder.any_of(branches)?,
            Rule::Marked(_, Primitive::Connected(area)) => encoder.problem.add_veto(Stranded::new(area, board)),
        }
    }
    for linear in implied::cheap_sums(&puzzle.rules, &encoder.sight).iter().map(|sum| &sum.linear) {
        encoder.linear(linear)?;
    }
    let placements = board.placements().collect();
    Ok(Coloured { problem: encoder.problem, placements })
}

/// Calls `visit` with `chosen` and each way to add `count` of the candidates to it.
fn for_each_combination(candidates: &[Digit], count: usize, chosen: Digits, visit: &mut impl FnMut(Digits)) {
    if count == 0 {
        return visit(chosen);
    }
    for at in 0..(candidates.len() + 1).saturating_sub(count) {
        for_each_combination(&candidates[at + 1..], count - 1, chosen.with(candidates[at]), visit);
    }
}

impl Encoder<'_> {
    fn writing(&self, cell: Cell, digit: Digit) -> usize {
        self.board.cube_index((cell, digit))
    }

    /// Adds an item to the options that write a digit in these cells.
    fn attach(&mut self, item: Item, cells: &[Cell], digit: Digit) {
        for &cell in cells.iter() {
            self.problem.add(self.writing(cell, digit), item);
        }
    }

    fn allowed(&mut self, cell: Cell, allowed: Digits) {
        for digit in self.board.digits().filter(|&digit| !allowed.has(digit)) {
            self.problem.forbid(self.writing(cell, digit));
        }
    }

    /// Each digit of the first cell shares a secondary item with the digits of the second that it rules out.
    fn pair(&mut self, [first, second]: [Cell; 2], partners: &[Digits]) {
        for (digit, partners) in self.board.digits().zip(partners) {
            let clash = self.problem.secondary_item();
            self.attach(clash, &[first], digit);
            for other in self.board.digits().filter(|&other| !partners.has(other)) {
                self.attach(clash, &[second], other);
            }
        }
    }

    /// A digit may be missing only where there are too few cells for all.
    fn once(&mut self, cells: &[Cell], digit: Digit) {
        let is_full = cells.len() >= self.board.digit_count();
        let once = if is_full { self.problem.primary_item() } else { self.problem.secondary_item() };
        self.attach(once, cells, digit);
    }

    /// An option for each case, or for each combination that gives its sum. It shares a secondary
    /// item with each digit that it rules out in some cell.
    fn one_of(&mut self, cells: &[Cell], cases: &[Case]) -> Result<(), Stopped> {
        let mut choices: Vec<Vec<Digits>> = Vec::new();
        for Case { allowed, sum } in cases {
            self.deadline.check()?;
            let Some((places, total)) = sum else {
                choices.push(allowed.clone());
                continue;
            };
            let candidates: Vec<Digit> =
                self.board.digits().filter(|&digit| allowed[places.clone()].iter().any(|set| set.has(digit))).collect();
            for_each_combination(&candidates, places.len(), Digits::default(), &mut |inside| {
                if inside.iter().map(i64::from).sum::<i64>() == *total {
                    let mut narrowed: Vec<Digits> = allowed.iter().map(|set| set.without(inside)).collect();
                    for at in places.clone() {
                        narrowed[at] = allowed[at].and(inside);
                    }
                    choices.push(narrowed);
                }
            });
        }
        let is_one_set =
            |allowed: &Vec<Digits>| allowed.iter().all(|set| *set == allowed[0] && set.len() == cells.len());
        if choices.iter().all(is_one_set) && self.sight.common_house(cells).is_some() {
            self.one_set_of(cells, &choices.iter().map(|allowed| allowed[0]).collect::<Vec<_>>());
            return Ok(());
        }
        let chosen = self.problem.primary_item();
        let options: Vec<usize> = choices.iter().map(|_| self.problem.option(chosen)).collect();
        for (place, &cell) in cells.iter().enumerate() {
            for digit in self.board.digits() {
                self.deadline.check()?;
                let clash = self.problem.secondary_item();
                self.attach(clash, &[cell], digit);
                let against = options.iter().zip(&choices).filter(|(_, allowed)| !allowed[place].has(digit));
                for (&option, _) in against {
                    self.problem.add(option, clash);
                }
            }
        }
        Ok(())
    }

    /// The weight of a cell's digit, as a colour.
    fn cell_input(&mut self, cell: Cell, weights: &[i64]) -> Input {
        let item = self.problem.secondary_item();
        for (digit, &weight) in self.board.digits().zip(weights) {
            self.problem.colour(self.writing(cell, digit), item, weight);
        }
        (item, weights.iter().copied().collect())
    }

    /// An option for each set of digits that these cells may hold. Each digit is an item, which either a cell
    /// takes or the set that lacks it.
    fn one_set_of(&mut self, cells: &[Cell], sets: &[Digits]) -> Vec<usize> {
        let chosen = self.problem.primary_item();
        let options: Vec<usize> = sets.iter().map(|_| self.problem.option(chosen)).collect();
        for digit in self.board.digits() {
            let used = self.problem.primary_item();
            self.attach(used, cells, digit);
            for (&option, _) in options.iter().zip(sets).filter(|(_, set)| !set.has(digit)) {
                self.problem.add(option, used);
            }
        }
        options
    }

    /// The weight of a group's digits, as a colour.
    fn group_input(&mut self, Group { cells, weights }: &Group, is_usable: impl Fn(i64) -> bool) -> Input {
        let weight = |set: &Digits| set.iter().map(|digit| weights[usize::from(digit) - 1]).sum();
        let mut sets = Vec::new();
        let all: Vec<Digit> = self.board.digits().collect();
        for_each_combination(&all, cells.len(), Digits::default(), &mut |set| {
            sets.extend(is_usable(weight(&set)).then_some(set))
        });
        let total = self.problem.secondary_item();
        for (option, set) in self.one_set_of(cells, &sets).into_iter().zip(&sets) {
            self.problem.colour(option, total, weight(set));
        }
        (total, sets.iter().map(weight).collect())
    }

    /// The partial sums are the states. Those from which the target is out of reach are one state on each side.
    fn linear(&mut self, linear: &Linear) -> Result<(), Stopped> {
        if self.as_one_item(linear) {
            return Ok(());
        }
        // A plain sum of digits never has more than `size` partial sums for each pair of its cells.
        let most_states = linear.terms.len() * MOST_STATES.max(linear.terms.len() * self.board.digit_count());
        let has_large_weights = linear.ranges().any(|[least, most]| most - least >= self.board.digit_count() as i64);
        let inputs = if has_large_weights && linear.partial_sums(most_states) > most_states {
            self.column_inputs(linear)?
        } else {
            self.group_inputs(linear)?
        };
        let mut windows = vec![[linear.target - 1, linear.target + 1]];
        for (_, values) in inputs.iter().skip(1).rev() {
            let [below, above] = windows[windows.len() - 1];
            windows.push([below - values.last().unwrap_or(&0), above - values.first().unwrap_or(&0)]);
        }
        windows.reverse();
        let next = |place: usize, sum: i64, value: i64| Some((sum + value).clamp(windows[place][0], windows[place][1]));
        self.automaton(&inputs, next, |sum| linear.comparison.holds(sum, linear.target)).map(drop)
    }

    /// "Exactly one of these" is a primary item, and "at most one" a secondary. Returns whether the sum is one of those.
    fn as_one_item(&mut self, linear: &Linear) -> bool {
        let is_count = linear.terms.iter().flat_map(|(_, weights)| weights).all(|weight| (0..=1).contains(weight));
        let item = match (is_count, linear.comparison, linear.target) {
            (true, Comparison::Equal, 1) => self.problem.primary_item(),
            (true, Comparison::AtMost, 1) => self.problem.secondary_item(),
            _ => return false,
        };
        for (cell, weights) in &linear.terms {
            for (digit, _) in self.board.digits().zip(weights).filter(|&(_, &weight)| weight == 1) {
                self.attach(item, &[*cell], digit);
            }
        }
        true
    }

    fn group_inputs(&mut self, linear: &Linear) -> Result<Vec<Input>, Stopped> {
        let groups = self.sight.groups(linear);
        let mut inputs = Vec::new();
        for group in &groups {
            self.deadline.check()?;
            inputs.push(match group.cells[..] {
                [cell] => self.cell_input(cell, group.weights),
                _ => {
                    self.group_input(group, |weight| groups.len() > 1 || linear.comparison.holds(weight, linear.target))
                }
            });
        }
        Ok(inputs)
    }

    /// Each weight in parts, as on paper: the thousands of all cells, then their hundreds, and so on. What is still
    /// to come is then worth only a few units of the column at hand, so few partial sums leave the target in reach.
    fn column_inputs(&mut self, linear: &Linear) -> Result<Vec<Input>, Stopped> {
        let widest = linear.ranges().map(|[least, most]| most - least).max().unwrap_or(0).max(1);
        let top = widest.ilog(BASE);
        let mut inputs = Vec::new();
        for column in (0..=top).rev() {
            let unit = BASE.pow(column);
            for ((cell, weights), [least, _]) in linear.terms.iter().zip(linear.ranges()) {
                self.deadline.check()?;
                // The least weight is the same for every digit, and counts with the first column.
                let constant = if column == top { least } else { 0 };
                let parts: Vec<i64> =
                    weights.iter().map(|weight| constant + (weight - least) / unit % BASE * unit).collect();
                inputs.push(self.cell_input(*cell, &parts));
            }
        }
        Ok(inputs)
    }

    /// The item whose colour is the last state. Only the states that it `accepts` can be reached.
    fn last_state(&mut self, automaton: &Automaton, accepts: impl Fn(i64) -> bool) -> Result<Item, Stopped> {
        if self.problem.option_count() > self.board.cell_count() * self.board.digit_count() + MOST_ARCS {
            return Err(Stopped::TooLarge);
        }
        let symbols: Vec<i64> = (0..self.board.digit_count() as i64).collect();
        let mut inputs = Vec::new();
        for layer in &automaton.layers {
            inputs.push(match &layer.input {
                automaton::Input::Cell(cell) => self.cell_input(*cell, &symbols),
                automaton::Input::Result(inner) => self.result_input(inner)?,
            });
        }
        self.automaton(&inputs, |place, state, symbol| Some(automaton.step(place, state, symbol)), accepts)
    }

    fn result_input(&mut self, automaton: &Arc<Automaton>) -> Result<Input, Stopped> {
        let item = match self.results.get(&Arc::as_ptr(automaton)) {
            Some(&known) => known,
            None => self.last_state(automaton, |_| true)?,
        };
        self.results.insert(Arc::as_ptr(automaton), item);
        Ok((item, (0..automaton.results.len() as i64).collect()))
    }

    /// Each branch is followed to its end whether it holds or not, so a grid still has one cover.
    fn any_of(&mut self, branches: &[Arc<Automaton>]) -> Result<(), Stopped> {
        let inputs = branches.iter().map(|branch| self.result_input(branch)).collect::<Result<Vec<_>, _>>()?;
        let next = |place: usize, has_held: i64, state| Some(has_held.max(branches[place].accepts(state).into()));
        self.automaton(&inputs, next, |has_held| has_held == 1).map(drop)
    }

    /// A layered automaton that starts in state 0. Each layer is an item, and each of its arcs an option
    /// that colours the state before it, its input, and the state after it. Returns the item of the last state.
    fn automaton(
        &mut self,
        inputs: &[Input],
        next: impl Fn(usize, i64, i64) -> Option<i64>,
        accepts: impl Fn(i64) -> bool,
    ) -> Result<Item, Stopped> {
        // For each layer, the moves that end in each state.
        let mut layers: Vec<BTreeMap<i64, Vec<(i64, i64)>>> = vec![BTreeMap::from([(0, Vec::new())])];
        for (place, (_, values)) in inputs.iter().enumerate() {
            let mut moves = BTreeMap::<i64, Vec<_>>::new();
            for &state in layers[place].keys() {
                self.deadline.check()?;
                for (after, &value) in values.iter().filter_map(|value| Some((next(place, state, *value)?, value))) {
                    moves.entry(after).or_default().push((state, value));
                }
            }
            layers.push(moves);
        }
        let mut wanted: BTreeSet<i64> = layers[inputs.len()].keys().copied().filter(|&state| accepts(state)).collect();
        let last = self.problem.secondary_item();
        let mut after = last;
        for ((input, _), moves) in inputs.iter().zip(&layers[1..]).rev() {
            let layer = self.problem.primary_item();
            let before = self.problem.secondary_item();
            let mut arcs = BTreeMap::<[i64; 2], Vec<i64>>::new();
            for end in std::mem::take(&mut wanted) {
                for &(start, value) in &moves[&end] {
                    arcs.entry([end, start]).or_default().push(value);
                }
            }
            // An arc for several values asks only that the input is among them.
            let mut tests = HashMap::new();
            for values in arcs.values().filter(|values| values.len() > 1) {
                self.deadline.check()?;
                let is_among = |value: i64| values.binary_search(&value).is_ok().into();
                tests.entry(values).or_insert_with(|| self.problem.derived_item(*input, is_among));
            }
            for (&[end, start], values) in &arcs {
                self.deadline.check()?;
                let option = self.problem.option(layer);
                let read = tests.get(values).map_or((*input, values[0]), |&test| (test, 1));
                for (item, colour) in [(before, start), read, (after, end)] {
                    self.problem.colour(option, item, colour);
                }
                wanted.insert(start);
            }
            after = before;
        }
        Ok(last)
    }
}
