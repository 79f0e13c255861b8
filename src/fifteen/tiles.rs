//! A board's tiles, packed into one number.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitXor, Shl, Shr};

pub(crate) const MAX_CELLS: usize = 25;
/// The length of a list by cell or by tile. It is a power of two, so that `% SLOTS` spares a bounds check.
pub(crate) const SLOTS: usize = 32;

/// A number that holds a board. Searches use the narrowest that fits.
pub(crate) trait Word:
    Copy
    + Debug
    + Default
    + Eq
    + Hash
    + Send
    + Sync
    + 'static
    + From<u8>
    + BitXor<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    const BITS_A_CELL: usize;
    const CELLS: usize;
    /// Two bits a move, for the longest solution that a search looks for.
    type Path: Copy + Default + Send + Sync + AsRef<[u64]> + AsMut<[u64]>;

    fn low_bits(self) -> usize;
}

impl Word for u64 {
    const BITS_A_CELL: usize = 4;
    const CELLS: usize = 16;
    /// The longest optimal solution, on the 2x8 board, has 140 moves.
    type Path = [u64; 5];

    #[inline(always)]
    fn low_bits(self) -> usize {
        self as usize
    }
}

impl Word for u128 {
    const BITS_A_CELL: usize = 5;
    const CELLS: usize = MAX_CELLS;
    type Path = [u64; 8];

    #[inline(always)]
    fn low_bits(self) -> usize {
        self as usize
    }
}

/// Cells beyond the board hold 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Tiles<W = u128>(W);

impl Tiles {
    pub fn new(tiles: impl IntoIterator<Item = u8>) -> Self {
        Self::of(tiles.into_iter())
    }
}

impl<W: Word> Tiles<W> {
    fn of(tiles: impl Iterator<Item = u8>) -> Self {
        Self(tiles.enumerate().fold(W::default(), |word, (cell, tile)| word ^ W::from(tile) << (W::BITS_A_CELL * cell)))
    }

    /// The board must fit the other word.
    pub fn packed<V: Word>(self) -> Tiles<V> {
        Tiles::of((0..W::CELLS.min(V::CELLS)).map(|cell| self.at(cell) as u8))
    }

    #[inline(always)]
    pub fn at(self, cell: usize) -> usize {
        (self.0 >> (W::BITS_A_CELL * cell)).low_bits() & ((1 << W::BITS_A_CELL) - 1)
    }

    /// Slides the tile at `from` into the blank at `to`.
    #[inline(always)]
    pub fn slide(self, from: usize, to: usize) -> Self {
        let tile = W::from(self.at(from) as u8);
        Self(self.0 ^ tile << (W::BITS_A_CELL * from) ^ tile << (W::BITS_A_CELL * to))
    }

    pub fn bits(self) -> W {
        self.0
    }

    pub fn blank(self) -> usize {
        (0..W::CELLS).take_while(|&cell| self.at(cell) != 0).count()
    }
}
