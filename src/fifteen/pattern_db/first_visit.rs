//! The wrong way to fill an additive table, kept to show what it does.
//!
//! A plain breadth-first search reaches a state by the fewest moves in all, which need not be the
//! fewest of the group's own. Its entries can be too high, so they are never stored or searched with.

use std::collections::VecDeque;

use super::{Spec, Table, allocate};
use crate::fifteen::board::Move;
use crate::fifteen::tiles::Tiles;

const UNSEEN: u8 = u8::MAX;

/// For a spec with the blank, whose home is the first cell.
pub(crate) fn fill_by_first_visit(spec: Spec) -> std::io::Result<Table> {
    let mut entries = allocate(spec.bytes() as usize)?;
    entries.fill(UNSEEN);
    // Strangers are written as 0, like the blank.
    let goal = Tiles::new((0..spec.shape.cells()).map(|tile| spec.group.place_of(tile).map_or(0, |_| tile as u8)));
    entries[spec.index_with_blank(goal, 0)] = 0;
    let mut queue = VecDeque::from([(goal, 0u8, 0u8)]);
    while let Some((tiles, blank, cost)) = queue.pop_front() {
        for from in [Move::Up, Move::Down, Move::Left, Move::Right]
            .into_iter()
            .filter_map(|direction| spec.shape.neighbour(blank.into(), direction))
        {
            let next = tiles.slide(from, blank.into());
            let entry = &mut entries[spec.index_with_blank(next, from)];
            if *entry == UNSEEN {
                *entry = cost + u8::from(tiles.at(from) != 0);
                queue.push_back((next, from as u8, *entry));
            }
        }
    }
    Ok(Table::new(spec, entries.make_read_only()?))
}
