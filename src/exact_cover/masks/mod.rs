//! Algorithm X on bit masks: a fast engine, for problems whose items and options are short.
//!
//! Each item keeps the options that it has left in one word. The options themselves never change,
//! so one table serves any number of searches, and backing up means restoring a copy of the words.

mod search;
mod state;

use super::{Observer, Search};
use crate::work::vectors::up_to_avx2;
use search::Searcher;
use state::Wiring;

/// Primary items and their options, ready for many searches.
pub(super) struct Masks(Width);

/// Options are padded to one width, so that the loops over their items unroll.
enum Width {
    Four(Wiring<4>),
    Five(Wiring<5>),
    Eight(Wiring<8>),
}

impl Masks {
    /// `None` if an option has over 8 items, an item has over 30 options, or either number needs over 16 bits.
    pub fn new<O: Iterator<Item = usize>>(items: usize, options: impl Iterator<Item = O> + Clone) -> Option<Self> {
        let narrow = || Wiring::new(items, options.clone()).map(Width::Four);
        let middle = || Wiring::new(items, options.clone()).map(Width::Five);
        narrow().or_else(middle).or_else(|| Wiring::new(items, options.clone()).map(Width::Eight)).map(Self)
    }

    /// Searches for the covers that hold the `given` options. The observer is told of the others.
    pub fn search(&self, given: &[usize], observer: &mut dyn Observer) -> Search {
        up_to_avx2().dispatch(Job { table: self, given, observer })
    }
}

/// Lets the search be compiled once for each instruction set.
struct Job<'a, 'b> {
    table: &'a Masks,
    given: &'a [usize],
    observer: &'b mut dyn Observer,
}

impl pulp::WithSimd for Job<'_, '_> {
    type Output = Search;

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) -> Search {
        match &self.table.0 {
            Width::Four(wiring) => Searcher::new(wiring).run(self.given, self.observer),
            Width::Five(wiring) => Searcher::new(wiring).run(self.given, self.observer),
            Width::Eight(wiring) => Searcher::new(wiring).run(self.given, self.observer),
        }
    }
}
