//! The options that are still live, kept *domain consistent*: none is a rival of all the live options of some item.
//!
//! That includes the usual step of Algorithm X, since an item's last option removes all its rivals.
//! So once every item has one option left, the live options are a cover.

use std::collections::VecDeque;

use super::rivals::{Block, Gatherer, Rivals};
use super::{Item, Problem};
use crate::exact_cover::Observer;

const WORK_BETWEEN_POLLS: usize = 1 << 14;

pub(super) enum Halt {
    /// Looking at the first item emptied the second.
    DeadEnd([usize; 2]),
    Stopped,
}

pub(super) struct State<'a> {
    rivals: Rivals<'a>,
    /// For each primary item, its options.
    members: Vec<Vec<Block>>,
    /// For each option, its primary items.
    items: Vec<Vec<u32>>,
    live: Vec<u64>,
    /// For each primary item, how many live options it has.
    pub lengths: Vec<u32>,
    /// The options removed, oldest first.
    trail: Vec<u32>,
    /// The items that have lost an option since they were last looked at.
    queue: VecDeque<u32>,
    is_queued: Vec<bool>,
    emptied: Option<usize>,
    doomed: Vec<Block>,
    pub updates: u64,
}

impl<'a> State<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let (mut gatherer, count) = (Gatherer::new(problem.options.len()), problem.primary.len());
        let primary = |&(item, _): &(Item, _)| if let Item::Primary(number) = item { Some(number) } else { None };
        let mut state = Self {
            rivals: Rivals::new(problem),
            members: problem.primary.iter().map(|options| gatherer.gather(options.iter().copied())).collect(),
            items: problem.options.iter().map(|items| items.iter().filter_map(primary).collect()).collect(),
            live: vec![u64::MAX; problem.options.len().div_ceil(64)],
            lengths: problem.primary.iter().map(|options| options.len() as u32).collect(),
            trail: Vec::new(),
            queue: (0..count as u32).collect(),
            is_queued: vec![true; count],
            emptied: problem.primary.iter().position(Vec::is_empty),
            doomed: Vec::new(),
            updates: 0,
        };
        problem.forbidden.iter().for_each(|&option| state.remove(option));
        state
    }

    pub fn is_live(&self, option: usize) -> bool {
        self.live[option / 64] >> (option % 64) & 1 == 1
    }

    pub fn live_options(&self) -> impl Iterator<Item = usize> {
        let blocks = self.live.iter().zip(0..).map(|(&bits, word)| Block { word, bits });
        blocks.flat_map(Block::options).take_while(|&option| option < self.items.len())
    }

    pub fn live_options_of(&self, item: usize) -> impl Iterator<Item = usize> {
        live_among(&self.members[item], &self.live)
    }

    pub fn remove(&mut self, option: usize) {
        if !self.is_live(option) {
            return;
        }
        self.live[option / 64] ^= 1 << (option % 64);
        self.trail.push(option as u32);
        self.updates += self.items[option].len() as u64;
        for &item in &self.items[option] {
            let length = &mut self.lengths[item as usize];
            *length -= 1;
            match (*length, std::mem::replace(&mut self.is_queued[item as usize], true)) {
                (0, _) => {
                    self.emptied.get_or_insert(item as usize);
                    self.queue.push_back(item);
                }
                // A last option removes the most, and costs the least.
                (1, _) => self.queue.push_front(item),
                (_, false) => self.queue.push_back(item),
                (_, true) => {}
            }
        }
    }

    /// Removes the other options of its first item.
    pub fn choose(&mut self, option: usize) {
        let others: Vec<usize> =
            self.live_options_of(self.items[option][0] as usize).filter(|&other| other != option).collect();
        others.into_iter().for_each(|other| self.remove(other));
    }

    pub fn propagate(&mut self, observer: &mut dyn Observer) -> Result<(), Halt> {
        let mut last = self.emptied.unwrap_or(0);
        while self.emptied.is_none() {
            let Some(item) = self.queue.pop_front() else { return Ok(()) };
            if std::mem::take(&mut self.is_queued[item as usize]) {
                last = item as usize;
                self.revise(last, observer)?;
            }
        }
        self.queue.drain(..).for_each(|item| self.is_queued[item as usize] = false);
        Err(Halt::DeadEnd([last, self.emptied.take().unwrap_or(last)]))
    }

    /// Removes the options that are rivals of all of this item's.
    fn revise(&mut self, item: usize, observer: &mut dyn Observer) -> Result<(), Halt> {
        let mut doomed = std::mem::take(&mut self.doomed);
        let mut options = live_among(&self.members[item], &self.live);
        let mut poll = |rivals: &mut Rivals| {
            let is_due = rivals.work >= WORK_BETWEEN_POLLS;
            rivals.work *= usize::from(!is_due);
            if is_due && observer.should_stop() { Err(Halt::Stopped) } else { Ok(()) }
        };
        if let Some(first) = options.next() {
            poll(&mut self.rivals)?;
            let live = self
                .rivals
                .of(first)
                .iter()
                .map(|&Block { word, bits }| Block { word, bits: bits & self.live[word as usize] });
            doomed.extend(live.filter(|block| block.bits != 0));
            keep(&mut doomed, &self.members[item], |bits, own| bits & !own);
        }
        while let Some(option) = options.next().filter(|_| !doomed.is_empty()) {
            poll(&mut self.rivals)?;
            keep(&mut doomed, self.rivals.of(option), |bits, rivals| bits & rivals);
        }
        drop(options);
        doomed.drain(..).flat_map(Block::options).for_each(|option| self.remove(option));
        self.doomed = doomed;
        Ok(())
    }

    /// For [`State::undo`].
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn undo(&mut self, mark: usize) {
        for option in self.trail.drain(mark..) {
            self.live[option as usize / 64] |= 1 << (option % 64);
            self.items[option as usize].iter().for_each(|&item| self.lengths[item as usize] += 1);
        }
    }
}

fn live_among<'a>(options: &'a [Block], live: &'a [u64]) -> impl Iterator<Item = usize> + 'a {
    options.iter().flat_map(|&Block { word, bits }| Block { word, bits: bits & live[word as usize] }.options())
}

/// Combines each block with the same word of `others`, and drops it if that leaves it empty.
#[inline(always)]
fn keep(blocks: &mut Vec<Block>, others: &[Block], combine: impl Fn(u64, u64) -> u64) {
    let mut at = 0;
    blocks.retain_mut(|block| {
        while others.get(at).is_some_and(|other| other.word < block.word) {
            at += 1;
        }
        block.bits =
            combine(block.bits, others.get(at).filter(|other| other.word == block.word).map_or(0, |other| other.bits));
        block.bits != 0
    });
}
