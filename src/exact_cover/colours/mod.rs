//! Exact cover with colours (Knuth, TAOCP 7.2.2.1 and 7.2.2.3).
//!
//! A cover holds each primary item once. It holds a secondary item at most once, or else any number
//! of times in one colour. Two options that can't both be in a cover are *rivals*.
//!
//! The search learns from dead ends, as `milp::learn` does. They check each other, so they must share no code.

mod analysis;
mod cheapest;
mod equations;
mod nogoods;
mod rivals;
mod search;
mod state;
mod taxes;
#[cfg(test)]
mod tests;
mod trail;
mod veto;

use crate::work::random::Shuffle;
pub(crate) use cheapest::{Best, cheapest};
pub(crate) use search::Searcher;
pub(crate) use veto::{Removals, Veto};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Item {
    Primary(u32),
    Secondary(u32),
}

/// Options are numbered from 0 as they come, and may gain items later.
#[derive(Default)]
pub(crate) struct Problem {
    /// For each option, its items, each with its colour if it has one.
    options: Vec<Vec<(Item, Option<i64>)>>,
    /// For each primary item, its options.
    primary: Vec<Vec<u32>>,
    /// For each secondary item, its options with their colours.
    secondary: Vec<Vec<(u32, Option<i64>)>>,
    forbidden: Vec<usize>,
    vetoes: Vec<Box<dyn Veto>>,
}

impl Problem {
    pub fn primary_item(&mut self) -> Item {
        self.primary.push(Vec::new());
        Item::Primary(self.primary.len() as u32 - 1)
    }

    pub fn secondary_item(&mut self) -> Item {
        self.secondary.push(Vec::new());
        Item::Secondary(self.secondary.len() as u32 - 1)
    }

    pub fn option_count(&self) -> usize {
        self.options.len()
    }

    /// Of the primary items, and of the secondary.
    pub fn item_counts(&self) -> [usize; 2] {
        [self.primary.len(), self.secondary.len()]
    }

    /// Those that are not forbidden, each with its number.
    pub fn allowed_options(&self) -> impl Iterator<Item = (usize, &Vec<(Item, Option<i64>)>)> {
        let forbidden: std::collections::HashSet<_> = self.forbidden.iter().collect();
        self.options.iter().enumerate().filter(move |(option, _)| !forbidden.contains(option))
    }

    /// A new option, with its first item, which must be primary.
    pub fn option(&mut self, item: Item) -> usize {
        debug_assert!(matches!(item, Item::Primary(_)));
        self.options.push(Vec::new());
        self.add(self.options.len() - 1, item);
        self.options.len() - 1
    }

    pub fn add(&mut self, option: usize, item: Item) {
        self.options[option].push((item, None));
        match item {
            Item::Primary(number) => self.primary[number as usize].push(option as u32),
            Item::Secondary(number) => self.secondary[number as usize].push((option as u32, None)),
        }
    }

    pub fn colour(&mut self, option: usize, item: Item, colour: i64) {
        let Item::Secondary(number) = item else { unreachable!("only a secondary item has colours") };
        self.options[option].push((item, Some(colour)));
        self.secondary[number as usize].push((option as u32, Some(colour)));
    }

    /// A new item, which each option of this one colours with what `change` makes of its colour here.
    pub fn derived_item(&mut self, item: Item, change: impl Fn(i64) -> i64) -> Item {
        let Item::Secondary(number) = item else { unreachable!("only a secondary item has colours") };
        let derived = self.secondary_item();
        for (option, colour) in self.secondary[number as usize].clone() {
            colour.into_iter().for_each(|colour| self.colour(option as usize, derived, change(colour)));
        }
        derived
    }

    /// Renumbers the primary items, whose order breaks the search's ties.
    pub fn shuffle_items(&mut self, shuffle: Shuffle) {
        if shuffle == Shuffle::NONE {
            return;
        }
        let places = shuffle.places(self.primary.len());
        for (item, _) in self.options.iter_mut().flatten() {
            if let Item::Primary(number) = item {
                *number = places[*number as usize] as u32;
            }
        }
        let mut moved = vec![Vec::new(); places.len()];
        for (options, &place) in self.primary.drain(..).zip(&places) {
            moved[place] = options;
        }
        self.primary = moved;
    }

    pub fn add_veto(&mut self, veto: impl Veto + 'static) {
        self.vetoes.push(Box::new(veto));
    }

    /// The option keeps its number, but is in no cover.
    pub fn forbid(&mut self, option: usize) {
        self.forbidden.push(option);
    }
}
