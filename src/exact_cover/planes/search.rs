//! The search: forced options first, and then a guess where the dead ends have been.
//!
//! A plane goes through `black_box` before single bits of it are read. That keeps it in memory, where reading is quick.

use std::hint::black_box;

use super::plane::{Held, MOST_ITEMS, Plane, Vectors};
use super::{MOST_OPTIONS, Planes, State};
use crate::exact_cover::restarts::Restarts;
use crate::exact_cover::weights::{GUESSES_BETWEEN_POLLS, blame};
use crate::exact_cover::{Observer, Search};

/// A [`State`] in registers.
struct HeldState<V: Vectors> {
    live: [Held<V>; MOST_OPTIONS],
    open: Held<V>,
}

impl<V: Vectors> HeldState<V> {
    #[inline(always)]
    fn load(vectors: V, state: &State) -> Self {
        let open = Held::load(vectors, &state.open);
        let mut live = [open; MOST_OPTIONS];
        for (held, plane) in live.iter_mut().zip(&state.live) {
            *held = Held::load(vectors, plane);
        }
        Self { live, open }
    }

    #[inline(always)]
    fn keep(&mut self, vectors: V, left: &State) {
        for (held, plane) in self.live.iter_mut().zip(&left.live) {
            *held = *held & Held::load(vectors, plane);
        }
        self.open = self.open & Held::load(vectors, &left.open);
    }

    #[inline(always)]
    fn store(&self, state: &mut State) {
        for (held, plane) in self.live.iter().zip(&mut state.live) {
            *plane = held.store();
        }
        state.open = self.open.store();
    }
}

#[inline(always)]
fn two_of<V: Vectors>([a, b, c]: [Held<V>; 3]) -> Held<V> {
    a & b | c & (a | b)
}

struct Guess {
    option: usize,
    /// How many were chosen before it.
    chosen: usize,
    before: State,
}

pub(super) struct Searcher<'a, V> {
    vectors: V,
    table: &'a Planes,
    state: State,
    /// The first `count` are chosen.
    chosen: [usize; MOST_ITEMS],
    count: usize,
    guesses: Vec<Guess>,
    /// For each item, one more than the dead ends that it took part in.
    weights: [u32; MOST_ITEMS],
    work: Search,
}

impl<'a, V: Vectors> Searcher<'a, V> {
    #[inline(always)]
    pub fn new(vectors: V, table: &'a Planes) -> Self {
        Self {
            vectors,
            table,
            state: table.start,
            chosen: [0; MOST_ITEMS],
            count: 0,
            guesses: Vec::new(),
            weights: [1; MOST_ITEMS],
            work: Search::default(),
        }
    }

    #[inline(always)]
    pub fn run(&mut self, given: &[usize], observer: &mut dyn Observer) -> Search {
        let mut held = HeldState::load(self.vectors, &self.state);
        let mut covered = 0;
        for &option in given {
            held.keep(self.vectors, &self.table.left[option]);
            covered += self.table.slots[option].len();
        }
        held.store(&mut self.state);
        let do_given_clash = self.state.open.len() + covered != self.table.items;
        self.work.nodes = (!do_given_clash).into();
        // Updates are the bits that were ever live, or came back, and that are gone at the end.
        self.work.updates = self.live_bits();
        self.work.exhausted = do_given_clash || self.explore(observer);
        self.work.updates -= self.live_bits();
        self.work
    }

    /// Whether the search came to its end.
    #[inline(always)]
    fn explore(&mut self, observer: &mut dyn Observer) -> bool {
        let mut guessed = 0;
        let mut restarts = Restarts::new();
        let mut guess = None;
        loop {
            match self.choose_with_forced(guess.take()) {
                Err(dead) => {
                    if let Some(&last) = self.chosen[..self.count].last() {
                        blame(&mut self.weights, self.table.slots[last].iter().map(|&(item, _)| item), dead);
                    }
                }
                Ok(()) if self.state.open.0 == Plane::default().0 => {
                    // Starting again would now find this cover twice.
                    restarts.end();
                    if observer.cover(&self.chosen[..self.count]).is_break() {
                        return false;
                    }
                }
                Ok(()) => {
                    if !self.guesses.is_empty() && restarts.is_due(guessed) {
                        self.back_up_to(0);
                    }
                    guessed += 1;
                    if guessed % GUESSES_BETWEEN_POLLS == 0 && observer.should_stop() {
                        return false;
                    }
                    let item = self.most_urgent_item();
                    let plane = restarts.worth_trying(self.live_planes(item)).trailing_zeros() as usize;
                    let option = self.table.options[item][plane].into();
                    self.guesses.push(Guess { option, chosen: self.count, before: self.state });
                    guess = Some(option);
                    continue;
                }
            }
            let Some(depth) = self.guesses.len().checked_sub(1) else { return true };
            let tried = self.back_up_to(depth);
            for &(item, plane) in &self.table.slots[tried] {
                self.state.live[plane].remove(item);
            }
        }
    }

    /// Chooses the guess, and then every option that is the last of some item. An error is an item that ran out.
    #[inline(always)]
    fn choose_with_forced(&mut self, guess: Option<usize>) -> Result<(), usize> {
        let mut held = HeldState::load(self.vectors, &self.state);
        let mut count = self.count;
        let mut next = guess;
        let end = loop {
            if let Some(option) = next {
                held.keep(self.vectors, &self.table.left[option]);
                self.chosen[count % MOST_ITEMS] = option;
                count += 1;
            }
            // The nine planes stand in three rows of three.
            let [a, b, c, d, e, f, g, h, i] = held.live;
            let rows = [a | b | c, d | e | f, g | h | i];
            let some = rows[0] | rows[1] | rows[2];
            let several = two_of(rows) | two_of([a, b, c]) | two_of([d, e, f]) | two_of([g, h, i]);
            let dead = held.open - some;
            if let words @ 1.. = dead.words_in_use() {
                break Err(black_box(&dead.store()).first(words));
            }
            let forced = some - several;
            let words @ 1.. = forced.words_in_use() else { break Ok(()) };
            let stored = [forced.store(), rows[1].store(), rows[2].store(), (b | e | h).store(), (c | f | i).store()];
            let [forced, middle, bottom, centre, right] = black_box(&stored);
            let item = forced.first(words);
            let plane = 3 * middle.bit(item) + 6 * bottom.bit(item) + centre.bit(item) + 2 * right.bit(item);
            next = Some(self.table.options[item][plane].into());
        };
        self.work.nodes += (count - self.count) as u64;
        self.count = count;
        held.store(&mut self.state);
        end
    }

    #[inline(always)]
    fn live_bits(&self) -> u64 {
        let mut count = 0;
        for plane in &self.state.live {
            count += plane.len() as u64;
        }
        count
    }

    /// As bits.
    #[inline(always)]
    fn live_planes(&self, item: usize) -> u32 {
        let mut planes = 0;
        for (number, plane) in self.state.live.iter().enumerate() {
            planes |= (plane.bit(item) as u32) << number;
        }
        planes
    }

    /// Takes back the guess at this depth, and returns it.
    #[inline(always)]
    fn back_up_to(&mut self, depth: usize) -> usize {
        let Guess { option, chosen, ref before } = self.guesses[depth];
        self.work.updates -= self.live_bits();
        self.state = *before;
        self.work.updates += self.live_bits();
        self.count = chosen;
        self.guesses.truncate(depth);
        option
    }

    /// The first item with the most weight for its length, among those of two to four options. Else the first open one.
    #[inline(always)]
    fn most_urgent_item(&self) -> usize {
        // For each k, the items with more than k options.
        let mut longer = [Held::load(self.vectors, &Plane::default()); 5];
        for plane in &self.state.live {
            let plane = Held::load(self.vectors, plane);
            for k in (1..longer.len()).rev() {
                longer[k] = longer[k] | longer[k - 1] & plane;
            }
            longer[0] = longer[0] | plane;
        }
        let stored = [longer[2].store(), longer[3].store(), longer[4].store()];
        let [over_two, over_three, over_four] = black_box(&stored);
        let mut best = 0;
        // Half a word at a time, which the compiler turns into vector steps.
        for half in 0..self.table.items.div_ceil(32) {
            let part = |plane: &Plane| (plane.0[half / 2] >> (32 * (half % 2))) as u32;
            let [open, two, three, four] =
                [part(&self.state.open), !part(over_two), !part(over_three), !part(over_four)];
            for (&weight, at) in self.weights[32 * half..][..32].iter().zip(0..32u32) {
                let has = |bits: u32| bits >> at & 1;
                let score = ((weight << (has(two) + has(three))) & has(four).wrapping_neg()) + 1;
                best = best.max(has(open).wrapping_neg() & (score << 16 | (0xFFFF - 32 * half as u32 - at)));
            }
        }
        usize::from(!(best as u16))
    }
}
