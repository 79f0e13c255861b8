//! The options that are still live, kept *domain consistent*: none is a rival of all the live options of some item.
//!
//! That includes the usual step of Algorithm X, since an item's last option removes all its rivals.
//! So once every item has one option left, the live options are a cover.

use std::collections::VecDeque;

use super::nogoods::Nogoods;
use super::rivals::{Block, Rivals, Wide};
use super::trail::{Fact, Reason, Trail};
use super::{Item, Problem, Removals, Veto};
use crate::exact_cover::Observer;

const WORK_BETWEEN_POLLS: usize = 1 << 16;
/// Items with so few options remove the most, so they are looked at first.
const SHORT: u32 = 3;

pub(super) enum Halt {
    /// These facts hold, and no cover has them all.
    DeadEnd(Vec<Fact>),
    Stopped,
}

pub(super) struct State<'a> {
    rivals: Rivals<'a>,
    nogoods: Nogoods,
    vetoes: &'a [Box<dyn Veto>],
    pub trail: Trail,
    /// For each option, its primary items.
    pub items: Vec<Vec<u32>>,
    pub live: Vec<u64>,
    /// For each primary item, how many live options it has.
    pub lengths: Vec<u32>,
    /// How many of the trail's facts have been followed up.
    followed: usize,
    /// The short and the long items that have lost an option since they were last looked at.
    queues: [VecDeque<u32>; 2],
    is_queued: Vec<bool>,
    /// A fact whose opposite holds.
    clash: Option<(Fact, Reason)>,
    /// Room to work in.
    options: Vec<usize>,
    doomed: Vec<(usize, Wide)>,
    implied: Vec<(Fact, Reason)>,
    pub updates: u64,
}

impl<'a> State<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let rivals = Rivals::new(problem);
        let options = problem.options.len();
        let count = problem.primary.len();
        let primary = |&(item, _): &(Item, _)| if let Item::Primary(number) = item { Some(number) } else { None };
        let mut state = Self {
            nogoods: Nogoods::new(options),
            vetoes: &problem.vetoes,
            trail: Trail::new(options),
            items: problem.options.iter().map(|items| items.iter().filter_map(primary).collect()).collect(),
            live: vec![u64::MAX; rivals.width()],
            lengths: problem.primary.iter().map(|options| options.len() as u32).collect(),
            followed: 0,
            queues: [VecDeque::new(), (0..count as u32).collect()],
            is_queued: vec![true; count],
            clash: None,
            options: Vec::new(),
            doomed: vec![(0, Wide::default()); rivals.width()],
            implied: Vec::new(),
            updates: 0,
            rivals,
        };
        for &option in &problem.forbidden {
            state.note(Fact::removed(option), Reason::Given);
        }
        state
    }

    pub fn is_live(&self, option: usize) -> bool {
        !self.trail.holds(Fact::removed(option))
    }

    pub fn is_chosen(&self, option: usize) -> bool {
        self.trail.holds(Fact::chosen(option))
    }

    pub fn live_options(&self) -> impl Iterator<Item = usize> {
        Block::options_in(self.live.iter().copied()).take_while(|&option| option < self.items.len())
    }

    /// Those that are neither removed nor chosen.
    pub fn open_options(&self) -> impl Iterator<Item = usize> {
        self.live_options().filter(|&option| !self.is_chosen(option))
    }

    pub fn live_options_of(&self, item: usize) -> impl Iterator<Item = usize> {
        self.rivals.members[item].iter().flat_map(|block| block.and(self.live[block.word]).options())
    }

    #[inline(always)]
    pub fn note(&mut self, fact: Fact, reason: Reason) {
        if self.trail.holds(fact.opposite()) {
            self.clash.get_or_insert((fact, reason));
        } else if !self.trail.holds(fact) {
            self.trail.push(fact, reason);
            if fact.is_removal() {
                self.shorten_items_of(fact.option());
            }
        }
    }

    #[inline(always)]
    fn shorten_items_of(&mut self, option: usize) {
        self.live[option / 64] ^= 1 << (option % 64);
        self.updates += self.items[option].len() as u64;
        for &item in &self.items[option] {
            let length = &mut self.lengths[item as usize];
            *length -= 1;
            match (*length, std::mem::replace(&mut self.is_queued[item as usize], true)) {
                (0 | 1, _) => self.queues[0].push_front(item),
                (SHORT, _) | (_, false) => self.queues[usize::from(*length > SHORT)].push_back(item),
                (_, true) => {}
            }
        }
    }

    pub fn guess(&mut self, option: usize) {
        self.trail.guesses.push((option, self.trail.facts.len()));
        self.note(Fact::chosen(option), Reason::Given);
    }

    /// Removes the option that was guessed last. Returns whether there was a guess.
    pub fn rule_out_guess(&mut self) -> bool {
        let Some(&(option, _)) = self.trail.guesses.last() else { return false };
        self.undo_to(self.trail.depth() - 1);
        self.note(Fact::removed(option), Reason::Given);
        true
    }

    /// Takes back the guesses that only the nogood's first fact needs, but keeps at least `floor`.
    pub fn learn(&mut self, nogood: Vec<Fact>, floor: usize) {
        let spread = nogood.chunk_by(|&a, &b| self.trail.depth_of(a) == self.trail.depth_of(b)).count();
        self.undo_to(nogood.get(1).map_or(0, |&fact| self.trail.depth_of(fact)).max(floor));
        let fact = nogood[0].opposite();
        let reason = self.nogoods.add(nogood, spread, &mut self.trail);
        self.note(fact, reason);
    }

    pub fn undo_to(&mut self, depth: usize) {
        self.trail.cut_to(depth, |fact| {
            if fact.is_removal() {
                self.live[fact.option() / 64] |= 1 << (fact.option() % 64);
                for &item in &self.items[fact.option()] {
                    self.lengths[item as usize] += 1;
                }
            }
        });
        self.followed = self.followed.min(self.trail.facts.len());
    }

    /// Adds the earlier facts from which this one follows.
    pub fn explain(&mut self, fact: Fact, reason: Reason, causes: &mut Vec<Fact>) {
        match reason {
            Reason::Given => {}
            Reason::Cost => causes.extend(self.trail.guessed(self.trail.depth_of(fact))),
            Reason::RivalOf(option) => causes.push(Fact::chosen(option as usize)),
            Reason::LastOf(item) => {
                let removals = self.removals_of(item as usize);
                causes.extend(removals.filter(|cause| cause.option() != fact.option()));
            }
            Reason::RivalOfAll(item) => {
                self.rivals.for_each_friend(fact.option(), item as usize, |option| causes.push(Fact::removed(option)));
            }
            Reason::Nogood(number) => {
                causes.extend(self.nogoods.facts_of(number).iter().filter(|&&cause| cause != fact.opposite()));
            }
        }
    }

    fn removals_of(&self, item: usize) -> impl Iterator<Item = Fact> {
        self.rivals.members[item].iter().flat_map(|block| block.options()).map(Fact::removed)
    }

    pub fn propagate(&mut self, observer: &mut dyn Observer) -> Result<(), Halt> {
        let outcome = self.follow_everything(observer);
        for queue in &mut self.queues {
            for item in queue.drain(..) {
                self.is_queued[item as usize] = false;
            }
        }
        outcome?;
        match self.vetoes.iter().find_map(|veto| veto.objection(&Removals(&self.trail))) {
            Some(options) => Err(Halt::DeadEnd(options.into_iter().map(Fact::removed).collect())),
            None => Ok(()),
        }
    }

    fn follow_everything(&mut self, observer: &mut dyn Observer) -> Result<(), Halt> {
        loop {
            if let Some((fact, reason)) = self.clash.take() {
                let mut facts = vec![fact.opposite()];
                self.explain(fact, reason, &mut facts);
                return Err(Halt::DeadEnd(facts));
            }
            if let Some(&fact) = self.trail.facts.get(self.followed) {
                self.followed += 1;
                self.follow(fact, observer)?;
            } else {
                let Some(item) = self.queues.iter_mut().find_map(VecDeque::pop_front) else { return Ok(()) };
                if std::mem::take(&mut self.is_queued[item as usize]) {
                    self.revise(item as usize, observer)?;
                }
            }
        }
    }

    #[inline(always)]
    fn follow(&mut self, fact: Fact, observer: &mut dyn Observer) -> Result<(), Halt> {
        if !fact.is_removal() {
            self.remove_rivals_of(&[fact.option()], Reason::RivalOf(fact.option() as u32), observer)?;
        }
        self.nogoods.follow(fact, &self.trail, &mut self.implied);
        while let Some((fact, reason)) = self.implied.pop() {
            self.note(fact, reason);
        }
        Ok(())
    }

    #[inline(always)]
    fn revise(&mut self, item: usize, observer: &mut dyn Observer) -> Result<(), Halt> {
        let mut options = std::mem::take(&mut self.options);
        options.clear();
        for option in self.live_options_of(item) {
            options.push(option);
        }
        match options[..] {
            [] => return Err(Halt::DeadEnd(self.removals_of(item).collect())),
            [last] => self.note(Fact::chosen(last), Reason::LastOf(item as u32)),
            _ => self.remove_rivals_of(&options, Reason::RivalOfAll(item as u32), observer)?,
        }
        self.options = options;
        Ok(())
    }

    /// Removes the options that are rivals of all of these.
    #[inline(always)]
    fn remove_rivals_of(&mut self, options: &[usize], reason: Reason, observer: &mut dyn Observer) -> Result<(), Halt> {
        // The first and the last option have the least in common, so mostly little is left after those two.
        let [first, last] = self.rivals.of([options[0], options[options.len() - 1]]);
        let mut count = 0;
        let live = self.live.as_chunks().0;
        let [short, long] = if first.places.len() <= last.places.len() { [first, last] } else { [last, first] };
        for (&place, &piece) in short.places.iter().zip(short.pieces) {
            let place = place as usize;
            let bits = common(live[place], common(piece, long.at(place)));
            self.doomed[count] = (place, bits);
            count += usize::from(has_any(bits));
        }
        for &option in options[..options.len() - 1].iter().skip(1) {
            if count == 0 {
                break;
            }
            poll(&mut self.rivals, observer)?;
            let [rivals] = self.rivals.of([option]);
            for at in 0..std::mem::take(&mut count) {
                let (place, bits) = self.doomed[at];
                let bits = common(bits, rivals.at(place));
                self.doomed[count] = (place, bits);
                count += usize::from(has_any(bits));
            }
        }
        for at in 0..count {
            let (place, wide) = self.doomed[at];
            for (bits, word) in wide.into_iter().zip(place * wide.len()..) {
                Block { word, bits }.options().for_each(|option| self.note(Fact::removed(option), reason));
            }
        }
        poll(&mut self.rivals, observer)
    }
}

#[inline(always)]
fn common(a: Wide, b: Wide) -> Wide {
    std::array::from_fn(|word| a[word] & b[word])
}

#[inline(always)]
fn has_any(wide: Wide) -> bool {
    wide.into_iter().fold(0, |all, bits| all | bits) != 0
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
