//! The options that are still live, kept *domain consistent*: none is a rival of all the live options of some item.
//!
//! That includes the usual step of Algorithm X, since an item's last option removes all its rivals.
//! So once every item has one option left, the live options are a cover.

use std::collections::VecDeque;

use super::rivals::{Block, Rivals};
use super::{Item, Problem};
use crate::exact_cover::Observer;

const WORK_BETWEEN_POLLS: usize = 1 << 16;

pub(super) enum Halt {
    /// Looking at this item left another with no option.
    DeadEnd(usize),
    Stopped,
}

pub(super) struct State<'a> {
    rivals: Rivals<'a>,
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
    /// Room for [`State::revise`] to work in.
    options: Vec<usize>,
    common: Vec<u64>,
    doomed: Vec<Block>,
    pub updates: u64,
}

impl<'a> State<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let (width, count) = (problem.options.len().div_ceil(64), problem.primary.len());
        let primary = |&(item, _): &(Item, _)| if let Item::Primary(number) = item { Some(number) } else { None };
        let mut state = Self {
            rivals: Rivals::new(problem),
            items: problem.options.iter().map(|items| items.iter().filter_map(primary).collect()).collect(),
            live: vec![u64::MAX; width],
            lengths: problem.primary.iter().map(|options| options.len() as u32).collect(),
            trail: Vec::new(),
            queue: (0..count as u32).collect(),
            is_queued: vec![true; count],
            emptied: problem.primary.iter().position(Vec::is_empty),
            options: Vec::new(),
            common: vec![0; width],
            doomed: vec![Block::default(); width],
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
        self.rivals.members[item]
            .iter()
            .flat_map(|block| Block { bits: block.bits & self.live[block.word], ..*block }.options())
    }

    #[inline(always)]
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
        self.emptied = None;
        Err(Halt::DeadEnd(last))
    }

    /// Removes the options that are rivals of all of this item's.
    #[inline(always)]
    fn revise(&mut self, item: usize, observer: &mut dyn Observer) -> Result<(), Halt> {
        self.options.clear();
        for block in &self.rivals.members[item] {
            Block { bits: block.bits & self.live[block.word], ..*block }
                .options()
                .for_each(|option| self.options.push(option));
        }
        // The first and the last option have the least in common, so mostly nothing is left after those two.
        let (first, last) = (self.options[0], self.options[self.options.len() - 1]);
        self.common
            .iter_mut()
            .zip(&self.live)
            .zip(self.rivals.of(first))
            .for_each(|((common, live), rivals)| *common = live & rivals);
        self.rivals.members[item].iter().for_each(|own| self.common[own.word] &= !own.bits);
        let mut count = 0;
        for (word, (common, rivals)) in self.common.iter().zip(self.rivals.of(last)).enumerate() {
            self.doomed[count] = Block { word, bits: common & rivals };
            count += usize::from(common & rivals != 0);
        }
        for &option in &self.options[1..] {
            if count == 0 {
                break;
            }
            poll(&mut self.rivals, observer)?;
            let rivals = self.rivals.of(option);
            for at in 0..std::mem::take(&mut count) {
                let Block { word, bits } = self.doomed[at];
                self.doomed[count] = Block { word, bits: bits & rivals[word] };
                count += usize::from(bits & rivals[word] != 0);
            }
        }
        (0..count).for_each(|at| self.doomed[at].options().for_each(|option| self.remove(option)));
        poll(&mut self.rivals, observer)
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

#[inline(always)]
fn poll(rivals: &mut Rivals, observer: &mut dyn Observer) -> Result<(), Halt> {
    if rivals.work > WORK_BETWEEN_POLLS {
        rivals.work = 0;
        if observer.should_stop() {
            return Err(Halt::Stopped);
        }
    }
    Ok(())
}
