//! Algorithm X on planes of bits: the fastest engine, for up to 512 items of up to nine options each.
//!
//! A *plane* has a bit for each item. In plane k, it says whether the item's k-th option is live.
//!
//! ```text
//! item      0 1 2 3 …
//! plane 0   1 0 0 1
//! plane 1   1 1 0 0      Item 1 has one option left, and item 2 has none.
//! plane 2   0 0 0 1
//! ```
//!
//! Each option has planes of its own, which say what is left once it is chosen. So choosing is one AND for each plane,
//! and a few more such steps find the forced items. There is no branch for the processor to guess wrong.

mod plane;
mod search;

use super::{Observer, Search};
use plane::{MOST_ITEMS, Plain, Plane, Vectors};
use search::Searcher;

const MOST_OPTIONS: usize = 9;

#[derive(Clone, Copy, Default)]
struct State {
    live: [Plane; MOST_OPTIONS],
    /// The items that are not covered.
    open: Plane,
}

pub(super) struct Planes {
    items: usize,
    start: State,
    /// For each option, what is left of the start once it is chosen.
    left: Vec<State>,
    /// For each item, the option in each plane.
    options: Box<[[u16; MOST_OPTIONS]; MOST_ITEMS]>,
    /// For each option, its items, each with the option's plane there.
    slots: Vec<Vec<(usize, usize)>>,
}

impl Planes {
    /// `None` if there are too many items, or one has too many options.
    pub fn new(items: usize, options: impl Iterator<Item = impl Iterator<Item = usize>>) -> Option<Self> {
        if items > MOST_ITEMS {
            return None;
        }
        let mut start = State::default();
        let mut by_plane = Box::new([[0; MOST_OPTIONS]; MOST_ITEMS]);
        let mut lengths = vec![0; items];
        let mut slots: Vec<Vec<_>> = Vec::new();
        for (option, items) in options.enumerate() {
            let slot = |item: usize| {
                let plane = lengths[item];
                lengths[item] += 1;
                start.live.get_mut(plane)?.insert(item);
                by_plane[item][plane] = option as u16;
                Some((item, plane))
            };
            slots.push(items.map(slot).collect::<Option<_>>()?);
        }
        for item in 0..items {
            start.open.insert(item);
        }
        let mut left = vec![start; slots.len()];
        for (left, own) in left.iter_mut().zip(&slots) {
            for &(item, _) in own {
                left.open.remove(item);
                let rivals = &by_plane[item][..lengths[item]];
                for &(other, plane) in rivals.iter().flat_map(|&rival| &slots[usize::from(rival)]) {
                    left.live[plane].remove(other);
                }
            }
        }
        Some(Self { items, start, left, options: by_plane, slots })
    }

    /// With the widest vectors that this processor has. The search is the same with any.
    pub fn search(&self, given: &[usize], observer: &mut dyn Observer) -> Search {
        #[cfg(target_arch = "x86_64")]
        if let Some(vectors) = pulp::x86::V4::try_new() {
            return vectors.vectorize(Job { vectors, table: self, given, observer });
        } else if let Some(vectors) = pulp::x86::V3::try_new() {
            return vectors.vectorize(Job { vectors, table: self, given, observer });
        }
        self.search_plainly(given, observer)
    }

    pub fn search_plainly(&self, given: &[usize], observer: &mut dyn Observer) -> Search {
        pulp::NullaryFnOnce::call(Job { vectors: Plain, table: self, given, observer })
    }
}

/// Lets the search be compiled once for each instruction set.
struct Job<'a, 'b, V> {
    vectors: V,
    table: &'a Planes,
    given: &'a [usize],
    observer: &'b mut dyn Observer,
}

impl<V: Vectors> pulp::NullaryFnOnce for Job<'_, '_, V> {
    type Output = Search;

    #[inline(always)]
    fn call(self) -> Search {
        Searcher::new(self.vectors, self.table).run(self.given, self.observer)
    }
}
