//! Pattern databases that keep the blank. Every move changes every group's entry.

use super::{Arithmetic, Slide};
use crate::fifteen::pattern_db::{Kind, Table};
use crate::fifteen::tiles::{Tiles, Word};

/// The tables are all of one kind, which says whether they are maxed or added.
pub(crate) struct WithBlank(pub Vec<Table>);

impl WithBlank {
    pub fn at<W: Word>(&self, tiles: Tiles<W>, blank: usize) -> u8 {
        let moves = self.0.iter().map(|table| table.moves(tiles, blank));
        if self.0[0].spec.kind == Kind::Max { moves.fold(0, u8::max) } else { moves.fold(0, u8::saturating_add) }
    }
}

impl Arithmetic for WithBlank {
    fn of<W: Word>(&self, tiles: Tiles<W>) -> u8 {
        self.at(tiles, tiles.blank())
    }

    fn after<W: Word>(&self, _: u8, slide: Slide<W>) -> u8 {
        self.at(slide.before.slide(slide.from, slide.to), slide.from)
    }
}
