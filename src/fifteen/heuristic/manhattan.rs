//! Each tile must travel its own distance.

use super::{Arithmetic, Slide};
use crate::fifteen::board::Shape;
use crate::fifteen::tiles::{SLOTS, Tiles, Word};

pub(crate) struct Manhattan {
    /// By tile, then cell. The blank's are 0.
    distances: [[u8; SLOTS]; SLOTS],
}

impl Manhattan {
    pub fn new(shape: Shape) -> Self {
        let distance = |tile, cell| if tile == 0 { 0 } else { shape.distance(shape.home_of(tile), cell) as u8 };
        Self { distances: std::array::from_fn(|tile| std::array::from_fn(|cell| distance(tile, cell))) }
    }

    #[inline(always)]
    pub fn distance(&self, tile: usize, cell: usize) -> u8 {
        self.distances[tile % SLOTS][cell % SLOTS]
    }
}

impl Arithmetic for Manhattan {
    fn of<W: Word>(&self, tiles: Tiles<W>) -> u8 {
        (0..W::CELLS).map(|cell| self.distance(tiles.at(cell), cell)).sum()
    }

    #[inline(always)]
    fn after<W: Word>(&self, before: u8, Slide { tile, from, to, .. }: Slide<W>) -> u8 {
        before + self.distance(tile, to) - self.distance(tile, from)
    }
}
