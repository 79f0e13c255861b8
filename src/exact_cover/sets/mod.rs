//! Algorithm X on sets of options, for problems with few items and many options, such as packing pentominoes.
//!
//! The live options are one set of bits, and so are each item's. Choosing an option takes a few sets away, and an item's
//! length is the count of what it shares with the live set. Deep in the tree few options are left, so the search
//! numbers those anew, and its sets get short.

mod bits;
mod search;

use std::collections::HashMap;
use std::ops::ControlFlow;

use super::{Observer, Search};
use bits::{WIDE_BITS, Wide, insert};

/// Over all sets.
const MOST_BITS: usize = 1 << 26;

/// An option's part in one item.
#[derive(Clone, Copy)]
struct Touch {
    /// The set of the item's options.
    all: u32,
    /// The set of those that give it the same colour, if this one gives it one.
    alike: Option<u32>,
}

pub(super) struct Sets {
    primary_items: usize,
    /// Each item has a set, and after those comes one for each colour of an item.
    count: usize,
    /// For each option.
    touches: Vec<Vec<Touch>>,
    /// For each option, its primary items as bits.
    covered: Vec<Wide>,
}

impl Sets {
    /// `None` if there are over 256 primary items, or the sets would be too large.
    pub fn new(primary_items: usize, items: usize, options: &[Vec<(usize, Option<i64>)>]) -> Option<Self> {
        if primary_items > WIDE_BITS {
            return None;
        }
        let mut colours = HashMap::new();
        let mut touch = |&(item, colour): &(usize, Option<i64>)| {
            let next = (items + colours.len()) as u32;
            Touch { all: item as u32, alike: colour.map(|colour| *colours.entry((item, colour)).or_insert(next)) }
        };
        let touches = options.iter().map(|option| option.iter().map(&mut touch).collect()).collect();
        let mut covered = vec![Wide::default(); options.len()];
        for (bits, option) in covered.chunks_mut(1).zip(options) {
            for &(item, _) in option.iter().filter(|&&(item, _)| item < primary_items) {
                insert(bits, item);
            }
        }
        let count = items + colours.len();
        let fits = count.saturating_mul(options.len().max(WIDE_BITS)) <= MOST_BITS;
        fits.then_some(Self { primary_items, count, touches, covered })
    }

    /// Searches for the covers that hold the `given` options, of which none may be a rival of another.
    pub fn search(&self, given: &[usize], observer: &mut dyn Observer) -> Search {
        search::run(self, given, usize::MAX, observer)
    }

    /// Starts for as many searches, or more, which together find each cover once. There are fewer if the tree is small.
    pub fn split(&self, wanted: usize) -> Vec<Vec<usize>> {
        let mut starts = Starts::default();
        for depth in 0..=self.primary_items {
            starts.0.clear();
            search::run(self, &[], depth, &mut starts);
            if starts.0.len() >= wanted || starts.0.iter().all(|start| start.len() < depth) {
                break;
            }
        }
        starts.0
    }
}

#[derive(Default)]
struct Starts(Vec<Vec<usize>>);

impl Observer for Starts {
    fn cover(&mut self, options: &[usize]) -> ControlFlow<()> {
        self.0.push(options.into());
        ControlFlow::Continue(())
    }
}
