//! The search: guess the option that has been in the most dead ends, and learn a nogood from each new one.

use std::ops::ControlFlow;

use super::Problem;
use super::analysis::Analysis;
use super::rivals::Block;
use super::state::{Halt, State};
use crate::exact_cover::restarts::Restarts;
use crate::exact_cover::{Observer, Search};

pub(crate) struct Searcher<'a> {
    pub(super) state: State<'a>,
    pub(super) analysis: Analysis,
    /// The options to guess before others.
    is_wanted: Vec<bool>,
    nodes: u64,
}

/// How a search below some guesses ended.
enum End {
    /// The live options are a cover.
    Covered,
    Exhausted,
    Stopped,
}

impl<'a> Searcher<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let analysis = Analysis::new(problem.options.len());
        Self { state: State::new(problem), analysis, is_wanted: Vec::new(), nodes: 0 }
    }

    /// Shows the observer each cover, with its options in ascending order.
    pub fn run(mut self, observer: &mut dyn Observer) -> Search {
        let exhausted = loop {
            match self.explore(observer) {
                End::Stopped => break false,
                End::Covered if self.show_cover(observer).is_break() => break false,
                // The guesses before the last one now stay until their turn comes, so no cover is found twice.
                _ if self.state.rule_out_guess() => {}
                _ => break true,
            }
        };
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
                self.state.guess(option);
                match self.explore(observer) {
                    End::Covered => {
                        _ = self.show_cover(observer);
                        self.state.undo_to(0);
                    }
                    End::Exhausted => _ = self.state.rule_out_guess(),
                    End::Stopped => return false,
                }
            }
        }
        true
    }

    /// Looks for one cover, and takes back none of the guesses that it starts with.
    fn explore(&mut self, observer: &mut dyn Observer) -> End {
        let floor = self.state.trail.depth();
        let mut dead_ends = 0;
        let mut restarts = Restarts::new();
        loop {
            self.nodes += 1;
            match self.state.propagate(observer) {
                Err(Halt::Stopped) => return End::Stopped,
                Err(Halt::DeadEnd(_)) if self.state.trail.depth() == floor => return End::Exhausted,
                Err(Halt::DeadEnd(clash)) => {
                    let nogood = self.analysis.nogood(clash, &mut self.state);
                    self.state.learn(nogood, floor);
                    dead_ends += 1;
                }
                Ok(()) => {
                    if restarts.is_due(dead_ends) {
                        self.state.undo_to(floor);
                    }
                    let Some(option) = self.best_guess() else { return End::Covered };
                    self.state.guess(option);
                }
            }
        }
    }

    fn show_cover(&mut self, observer: &mut dyn Observer) -> ControlFlow<()> {
        let cover: Vec<usize> = self.state.live_options().collect();
        for &option in cover.iter().filter(|&&option| option < self.is_wanted.len()).collect::<Vec<_>>() {
            self.is_wanted[option] = false;
        }
        observer.cover(&cover)
    }

    pub(super) fn best_guess(&self) -> Option<usize> {
        let best = self.most_blamed_option().or_else(|| self.state.live_options_of(self.shortest_item()?).next())?;
        let is_wanted = |&option: &usize| self.is_wanted.get(option) == Some(&true);
        self.state.live_options_of(self.state.items[best][0] as usize).find(is_wanted).or(Some(best))
    }

    fn most_blamed_option(&self) -> Option<usize> {
        let suspects = self.analysis.blamed.iter().zip(&self.state.live).map(|(blamed, live)| blamed & live);
        let mut best = None;
        let mut most = 0.0;
        Block::options_in(suspects).for_each(|option| {
            if self.analysis.blame[option] > most && !self.state.is_chosen(option) {
                best = Some(option);
                most = self.analysis.blame[option];
            }
        });
        best
    }

    /// Among those that have a choice.
    fn shortest_item(&self) -> Option<usize> {
        let open = self.state.lengths.iter().enumerate().filter(|&(_, &length)| length > 1);
        open.min_by_key(|&(_, length)| length).map(|(item, _)| item)
    }
}
