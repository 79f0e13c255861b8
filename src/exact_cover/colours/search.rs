//! The search: guess at the short item that has been in the most dead ends, and else remove the guess.

use std::ops::ControlFlow;

use super::Problem;
use super::state::{Halt, State};
use crate::exact_cover::restarts::Restarts;
use crate::exact_cover::{Observer, Search};

pub(crate) struct Searcher<'a> {
    state: State<'a>,
    /// For each item, one more than the dead ends that it caused.
    weights: Vec<u64>,
    /// The options to guess before others.
    is_wanted: Vec<bool>,
    nodes: u64,
}

/// How a search below some state ended.
#[derive(PartialEq)]
enum End {
    Exhausted,
    /// The observer has seen enough covers.
    Enough,
    Stopped,
}

impl<'a> Searcher<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        Self { state: State::new(problem), weights: vec![1; problem.primary.len()], is_wanted: Vec::new(), nodes: 0 }
    }

    /// Shows the observer each cover, with its options in ascending order.
    pub fn run(mut self, observer: &mut dyn Observer) -> Search {
        let exhausted = self.explore(observer, false) == End::Exhausted;
        Search { nodes: self.nodes, updates: self.state.updates, exhausted }
    }

    /// Shows the observer covers until each of the first `options` that is in any cover has been in one.
    /// Returns whether it came so far.
    pub fn cover_each_option(mut self, options: usize, observer: &mut dyn Observer) -> bool {
        self.is_wanted = vec![true; options];
        for option in 0..options {
            match self.state.propagate(observer) {
                Ok(()) => {}
                Err(Halt::DeadEnd(_)) => return true,
                Err(Halt::Stopped) => return false,
            }
            if self.is_wanted[option] && self.state.is_live(option) {
                let mark = self.state.mark();
                self.state.choose(option);
                let end = self.explore(observer, true);
                self.state.undo(mark);
                match end {
                    End::Exhausted => self.state.remove(option),
                    End::Enough => {}
                    End::Stopped => return false,
                }
            }
        }
        true
    }

    fn explore(&mut self, observer: &mut dyn Observer, one_is_enough: bool) -> End {
        // For each open guess: the option, and the mark before it.
        let mut guesses: Vec<(usize, usize)> = Vec::new();
        let (mut guessed, mut restarts) = (0, Restarts::new());
        loop {
            self.nodes += 1;
            match self.state.propagate(observer) {
                Err(Halt::Stopped) => return End::Stopped,
                Err(Halt::DeadEnd(item)) => self.weights[item] += 1,
                Ok(()) => {
                    if !guesses.is_empty() && restarts.is_due(guessed) {
                        self.state.undo(guesses[0].1);
                        guesses.clear();
                    }
                    if let Some(item) = self.most_urgent_item() {
                        let option = self.first_to_try(item, &mut restarts);
                        guesses.push((option, self.state.mark()));
                        self.state.choose(option);
                        guessed += 1;
                        continue;
                    }
                    // Starting again would now find this cover twice.
                    restarts.end();
                    if self.show_cover(observer).is_break() || one_is_enough {
                        return End::Enough;
                    }
                }
            }
            let Some((option, mark)) = guesses.pop() else { return End::Exhausted };
            self.state.undo(mark);
            self.state.remove(option);
        }
    }

    fn show_cover(&mut self, observer: &mut dyn Observer) -> ControlFlow<()> {
        let cover: Vec<usize> = self.state.live_options().collect();
        for &option in cover.iter().filter(|&&option| option < self.is_wanted.len()).collect::<Vec<_>>() {
            self.is_wanted[option] = false;
        }
        observer.cover(&cover)
    }

    /// The first item with the most weight for its length, among those that have a choice.
    fn most_urgent_item(&self) -> Option<usize> {
        let (mut best, mut best_weight, mut best_length) = (None, 0, 1);
        for (item, (&length, &weight)) in self.state.lengths.iter().zip(&self.weights).enumerate() {
            if length > 1 && weight * best_length > best_weight * u64::from(length) {
                (best, best_weight, best_length) = (Some(item), weight, length.into());
            }
        }
        best
    }

    fn first_to_try(&self, item: usize, restarts: &mut Restarts) -> usize {
        let skipped = restarts.options_to_skip(self.state.lengths[item]);
        let options = || self.state.live_options_of(item).skip(skipped);
        let wanted = options().find(|&option| self.is_wanted.get(option) == Some(&true));
        wanted.or_else(|| options().next()).expect("the item has a choice")
    }
}
