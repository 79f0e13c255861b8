//! The search: forced options first, and then a guess where the dead ends have been.

use super::state::{COVERED, State, Wiring};
use crate::exact_cover::restarts::Restarts;
use crate::exact_cover::weights::{GUESSES_BETWEEN_POLLS, blame};
use crate::exact_cover::{Observer, Search};

pub(super) struct Searcher<'a, const WIDTH: usize> {
    wiring: &'a Wiring<WIDTH>,
    state: State<'a, WIDTH>,
    /// For each open guess: the option, and how many were chosen before it.
    guesses: Vec<(usize, usize)>,
    /// The masks before each open guess.
    saved: Vec<u32>,
    /// For each item, one more than the dead ends that it took part in.
    weights: Vec<u32>,
}

impl<'a, const WIDTH: usize> Searcher<'a, WIDTH> {
    #[inline(always)]
    pub fn new(wiring: &'a Wiring<WIDTH>) -> Self {
        let state = State::new(wiring);
        Self { wiring, weights: vec![1; state.masks.len()], state, guesses: Vec::new(), saved: Vec::new() }
    }

    #[inline(always)]
    pub fn run(mut self, given: &[usize], observer: &mut dyn Observer) -> Search {
        let exhausted = !self.state.start_with(given) || self.explore(observer);
        Search { nodes: self.state.nodes, updates: self.state.updates, exhausted }
    }

    /// Whether the search came to its end.
    #[inline(always)]
    fn explore(&mut self, observer: &mut dyn Observer) -> bool {
        let mut guessed = 0;
        let mut restarts = Restarts::new();
        loop {
            match self.state.choose_forced() {
                Err(dead) => {
                    if let Some(&last) = self.state.chosen.last() {
                        blame(&mut self.weights, self.wiring.slots[last].iter().map(|slot| slot.item.into()), dead);
                    }
                }
                Ok(()) => {
                    if !self.guesses.is_empty() && restarts.is_due(guessed) {
                        self.back_up_to(0);
                    }
                    if let Some(item) = self.most_urgent_item() {
                        guessed += 1;
                        if guessed % GUESSES_BETWEEN_POLLS == 0 && observer.should_stop() {
                            return false;
                        }
                        self.guess(self.wiring.first(item, restarts.worth_trying(self.state.masks[item])));
                        continue;
                    }
                    // Starting again would now find this cover twice.
                    restarts.end();
                    if observer.cover(&self.state.chosen).is_break() {
                        return false;
                    }
                }
            }
            let Some(depth) = self.guesses.len().checked_sub(1) else { return true };
            let tried = self.back_up_to(depth);
            self.state.strike(tried);
        }
    }

    #[inline(always)]
    fn guess(&mut self, option: usize) {
        self.guesses.push((option, self.state.chosen.len()));
        self.saved.extend_from_slice(&self.state.masks);
        self.state.choose(option);
    }

    /// Takes back the guess at this depth, and returns it.
    #[inline(always)]
    fn back_up_to(&mut self, depth: usize) -> usize {
        let (option, chosen) = self.guesses[depth];
        let items = self.state.masks.len();
        self.state.masks.copy_from_slice(&self.saved[depth * items..][..items]);
        self.state.chosen.truncate(chosen);
        self.saved.truncate(depth * items);
        self.guesses.truncate(depth);
        option
    }

    /// The first item with the most weight for its length, among those of two to four options.
    /// If there is none, the first of the shortest.
    #[inline(always)]
    fn most_urgent_item(&self) -> Option<usize> {
        let without_one = |mask: u32| mask & mask.wrapping_sub(1);
        let masks = &self.state.masks;
        let mut best = 0;
        for ((&mask, &weight), item) in masks.iter().zip(&self.weights).zip(0u32..) {
            let beyond_two = without_one(without_one(mask));
            let beyond_three = without_one(beyond_two);
            let beyond_four = without_one(without_one(beyond_two));
            let score = weight << (u32::from(beyond_two == 0) + u32::from(beyond_three == 0));
            best = best.max(if mask < COVERED && beyond_four == 0 { score << 16 | (0xFFFF - item) } else { 0 });
        }
        if best > 0 {
            return Some(usize::from(!(best as u16)));
        }
        let lengths = masks.iter().zip(0u32..).map(|(&mask, item)| mask & COVERED | mask.count_ones() << 16 | item);
        Some(lengths.fold(COVERED, u32::min)).filter(|&least| least < COVERED).map(|least| usize::from(least as u16))
    }
}
