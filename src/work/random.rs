//! Seeded randomness that is the same on every machine and in every version.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

pub(crate) struct Random(ChaCha8Rng);

impl Random {
    /// Each numbered job has a stream of its own, so that threads don't change the results.
    pub fn new(seed: u64, job: u64) -> Self {
        let mut generator = ChaCha8Rng::seed_from_u64(seed);
        generator.set_stream(job);
        Self(generator)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// Our own, since a library's shuffle may change and stored seeds must not.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// A way to reorder a problem that leaves its answers as they are. Number 0 moves nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Shuffle(pub u32);

impl Shuffle {
    pub const NONE: Self = Self(0);

    pub fn apply<T>(self, items: &mut [T]) {
        if self != Self::NONE {
            Random::new(self.0.into(), items.len() as u64).shuffle(items);
        }
    }

    /// The new place of each of so many things.
    pub fn places(self, count: usize) -> Vec<usize> {
        let mut places: Vec<usize> = (0..count).collect();
        self.apply(&mut places);
        places
    }
}
