//! Which tiles go together.

use std::str::FromStr;

use super::rank::{Pattern, order_rank};
use crate::fifteen::board::Shape;
use crate::fifteen::goal::Frame;
use crate::fifteen::tiles::{SLOTS, Tiles, Word};
use crate::text::fault::{Fault, fault};

/// A set of tiles, numbered for a standard goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Group {
    pub bits: u32,
    /// Each tile's place among the group's, from 1, or 0 for a stranger.
    places: [u8; SLOTS],
    len: u8,
}

impl Group {
    pub fn new(tiles: impl IntoIterator<Item = u8>) -> Self {
        let bits = tiles.into_iter().fold(0, |bits, tile| bits | 1 << tile);
        let mut places = [0; SLOTS];
        let mut len = 0;
        for tile in members(bits) {
            len += 1;
            places[tile] = len;
        }
        Self { bits, places, len }
    }

    pub fn tiles(self) -> impl Iterator<Item = u8> {
        members(self.bits).map(|tile| tile as u8)
    }

    pub fn len(self) -> usize {
        self.len.into()
    }

    pub fn place_of(&self, tile: usize) -> Option<usize> {
        usize::from(self.places[tile]).checked_sub(1)
    }

    pub fn pattern_on<W: Word>(&self, tiles: Tiles<W>) -> Pattern {
        let cells = (0..W::CELLS).fold(0, |cells, cell| cells | (self.bits >> tiles.at(cell) & 1) << cell);
        Pattern { cells, order: order_rank(members(cells).map(|cell| usize::from(self.places[tiles.at(cell)]) - 1)) }
    }

    /// As the user numbers them.
    #[cfg(feature = "cli")]
    pub fn spelled(self, frame: &Frame) -> String {
        Self::new(self.tiles().map(|tile| frame.users_tile(tile)))
            .tiles()
            .map(|tile| tile.to_string())
            .collect::<Vec<_>>()
            .join(",")
    }
}

/// The set bits, lowest first.
pub(super) fn members(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

pub(crate) struct Named {
    pub name: &'static str,
    pub shape: Shape,
    /// For a standard goal.
    pub groups: &'static [&'static [u8]],
}

pub(crate) const NAMED: [Named; 4] = [
    Named {
        name: "5-5-5",
        shape: Shape::FIFTEEN,
        groups: &[&[1, 2, 3, 6, 7], &[4, 5, 8, 9, 12], &[10, 11, 13, 14, 15]],
    },
    Named {
        name: "6-6-3",
        shape: Shape::FIFTEEN,
        groups: &[&[1, 2, 3, 4, 5, 6], &[8, 9, 10, 12, 13, 14], &[7, 11, 15]],
    },
    Named { name: "7-8", shape: Shape::FIFTEEN, groups: &[&[1, 2, 3, 4, 5, 6, 7], &[8, 9, 10, 11, 12, 13, 14, 15]] },
    Named {
        name: "6-6-6-6",
        shape: Shape::TWENTY_FOUR,
        groups: &[&[1, 2, 5, 6, 7, 12], &[3, 4, 8, 9, 13, 14], &[10, 11, 15, 16, 20, 21], &[17, 18, 19, 22, 23, 24]],
    },
];

/// On a large board, a table for more tiles would have over 2³² entries.
const LARGEST_GROUP: usize = 8;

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
    #[cfg(feature = "cli")]
    pub const FIVE_FIVE_FIVE: Self = Self::Named(0);
    pub const SIX_SIX_THREE: Self = Self::Named(1);
    pub const SEVEN_EIGHT: Self = Self::Named(2);
    pub const FOUR_SIXES: Self = Self::Named(3);

    /// One that is quick to build.
    pub fn usual(shape: Shape) -> Self {
        let fits = |partition: &Self| partition.usual_shape().has_sides_of(shape);
        [Self::SIX_SIX_THREE, Self::FOUR_SIXES].into_iter().find(fits).unwrap_or(Self::Sliced)
    }

    /// The board that it is meant for, if no size is given.
    pub fn usual_shape(&self) -> Shape {
        match self {
            Self::Named(at) => NAMED[*at].shape,
            Self::Listed(groups) => {
                let fits = |shape: &Shape| groups.concat().len() + 1 == shape.cells();
                Shape::SQUARES.into_iter().find(fits).unwrap_or(Shape::FIFTEEN)
            }
            Self::Sliced => Shape::FIFTEEN,
        }
    }

    pub fn groups(&self, frame: &Frame) -> Result<Vec<Group>, Fault> {
        let shape = frame.shape;
        let tiles = 1..frame.shape.cells() as u8;
        match self {
            Self::Named(at) if shape.has_sides_of(NAMED[*at].shape) => {
                Ok(NAMED[*at].groups.iter().map(|tiles| Group::new(tiles.iter().copied())).collect())
            }
            Self::Named(at) => {
                Err(fault!("the partition {} is for {} boards, not {shape}", NAMED[*at].name, NAMED[*at].shape))
            }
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
                if shape.is_large() && groups.iter().any(|tiles| tiles.len() > LARGEST_GROUP) {
                    return Err(fault!("a group on a {shape} board has at most {LARGEST_GROUP} tiles"));
                }
                Ok(groups.iter().map(|tiles| Group::new(tiles.iter().map(|&tile| frame.standard_tile(tile)))).collect())
            }
        }
    }
}

impl FromStr for Partition {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        if let Some(at) = NAMED.iter().position(|named| named.name == text.trim()) {
            return Ok(Self::Named(at));
        }
        let group =
            |group: &str| group.split(',').map(|tile| tile.trim().parse::<u8>().ok()).collect::<Option<Vec<_>>>();
        let groups: Option<_> = text.split('/').map(group).collect();
        groups
            .map(Self::Listed)
            .ok_or("expected 6-6-3, 5-5-5, 7-8, 6-6-6-6, or groups such as 1,2,3,6,7/4,5,8,9,12/10,11,13,14,15".into())
    }
}
