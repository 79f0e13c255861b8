//! Which tiles go together.

use std::str::FromStr;

use super::rank::{Pattern, order_rank};
use crate::fault::{Fault, fault};
use crate::fifteen::board::{Goal, MAX_CELLS, Shape, Tiles};

/// A set of tiles, numbered for the blank-first goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Group {
    pub bits: u16,
    /// Each tile's place among the group's, from 1, or 0 for a stranger.
    places: [u8; MAX_CELLS],
}

impl Group {
    pub fn new(tiles: impl IntoIterator<Item = u8>) -> Self {
        let bits = tiles.into_iter().fold(0u16, |bits, tile| bits | 1 << tile);
        Self {
            bits,
            places: std::array::from_fn(|tile| {
                if bits >> tile & 1 == 0 { 0 } else { (bits << (15 - tile)).count_ones() as u8 }
            }),
        }
    }

    pub fn tiles(self) -> impl Iterator<Item = u8> {
        (0..MAX_CELLS as u8).filter(move |tile| self.bits >> tile & 1 == 1)
    }

    pub fn len(self) -> usize {
        self.bits.count_ones() as usize
    }

    pub fn place_of(&self, tile: usize) -> Option<usize> {
        usize::from(self.places[tile]).checked_sub(1)
    }

    pub fn pattern_on(&self, tiles: Tiles) -> Pattern {
        let cells = (0..MAX_CELLS).fold(0, |cells, cell| cells | (self.bits >> tiles.at(cell) & 1) << cell);
        Pattern { cells, order: order_rank(members(cells).map(|cell| usize::from(self.places[tiles.at(cell)]) - 1)) }
    }

    /// As the user numbers them.
    pub fn spelled(self, shape: Shape, goal: Goal) -> String {
        Self::new(self.tiles().map(|tile| goal.relabel(tile, shape)))
            .tiles()
            .map(|tile| tile.to_string())
            .collect::<Vec<_>>()
            .join(",")
    }
}

/// The set bits, lowest first.
pub(super) fn members(mut set: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// For the blank-first goal.
pub(crate) const NAMED: [(&str, &[&[u8]]); 3] = [
    ("5-5-5", &[&[1, 2, 3, 6, 7], &[4, 5, 8, 9, 12], &[10, 11, 13, 14, 15]]),
    ("6-6-3", &[&[1, 2, 3, 4, 5, 6], &[8, 9, 10, 12, 13, 14], &[7, 11, 15]]),
    ("7-8", &[&[1, 2, 3, 4, 5, 6, 7], &[8, 9, 10, 11, 12, 13, 14, 15]]),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Partition {
    /// A place in [`NAMED`].
    Named(usize),
    /// In the numbering of the user's goal.
    Listed(Vec<Vec<u8>>),
    /// The tiles in groups of up to six, or all together on a small board.
    Sliced,
}

impl Partition {
    pub const FIVE_FIVE_FIVE: Self = Self::Named(0);
    pub const SIX_SIX_THREE: Self = Self::Named(1);
    pub const SEVEN_EIGHT: Self = Self::Named(2);

    /// The board that it is meant for, if no size is given.
    pub fn usual_shape(&self) -> Shape {
        match self {
            Self::Listed(groups) if groups.concat().len() == 8 && groups.iter().flatten().all(|&tile| tile <= 8) => {
                Shape::EIGHT
            }
            _ => Shape::FIFTEEN,
        }
    }

    pub fn groups(&self, shape: Shape, goal: Goal) -> Result<Vec<Group>, Fault> {
        let tiles = 1..shape.cells() as u8;
        match self {
            Self::Named(at) if shape == Shape::FIFTEEN => {
                Ok(NAMED[*at].1.iter().map(|tiles| Group::new(tiles.iter().copied())).collect())
            }
            Self::Named(at) => Err(fault!("the partition {} is for 4x4 boards, not {shape}", NAMED[*at].0)),
            Self::Sliced => {
                // Across the short side, so that groups are compact. The one by the blank is the small one.
                let mut tiles: Vec<u8> = tiles.collect();
                tiles.sort_by_key(|&tile| if shape.columns > shape.rows { shape.place(tile.into()).1 } else { 0 });
                Ok(tiles
                    .rchunks(if shape.cells() <= 9 { 8 } else { 6 })
                    .map(|tiles| Group::new(tiles.iter().copied()))
                    .collect())
            }
            Self::Listed(groups) => {
                let listed = groups.concat();
                if let Some(tile) = listed.iter().find(|tile| !tiles.contains(tile)) {
                    return Err(fault!(
                        "the partition names tile {tile}, but a {shape} board has tiles 1 to {}",
                        tiles.end - 1
                    ));
                }
                for tile in tiles {
                    match listed.iter().filter(|&&other| other == tile).count() {
                        0 => return Err(fault!("the partition leaves out tile {tile} of a {shape} board")),
                        1 => {}
                        _ => return Err(fault!("the partition names tile {tile} more than once")),
                    }
                }
                Ok(groups.iter().map(|tiles| Group::new(tiles.iter().map(|&tile| goal.relabel(tile, shape)))).collect())
            }
        }
    }
}

impl FromStr for Partition {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        if let Some(at) = NAMED.iter().position(|(name, _)| *name == text.trim()) {
            return Ok(Self::Named(at));
        }
        let group = |group: &str| group.split(',').map(|tile| tile.trim().parse().ok()).collect::<Option<Vec<u8>>>();
        let groups: Option<_> = text.split('/').map(group).collect();
        groups
            .map(Self::Listed)
            .ok_or("expected 6-6-3, 5-5-5, 7-8, or groups such as 1,2,3,6,7/4,5,8,9,12/10,11,13,14,15".into())
    }
}
