//! A table with a header.

use super::line::{BOARD_NAMES, entry, with_fields};
use super::scan::{fields, number_of};
use super::{Entry, Sizes};
use crate::fault::{Fault, fault};
use crate::fifteen::board::Board;
use crate::source::excerpt;

/// Where a table's header puts the board and the cost.
pub(super) struct Columns {
    delimiter: char,
    board: Vec<usize>,
    cost: Option<usize>,
    moves: Option<usize>,
    size: Option<usize>,
    goal: Option<usize>,
}

impl Columns {
    pub fn of_header(text: &str) -> Option<Self> {
        let delimiter = ['\t', ';', ','].into_iter().find(|&delimiter| text.contains(delimiter))?;
        let names: Vec<String> = fields(text, delimiter).iter().map(|name| name.to_lowercase()).collect();
        let find = |wanted: &[&str]| names.iter().position(|name| wanted.contains(&name.as_str()));
        let column_of = |cell: u8| names.iter().position(|name| name.parse() == Ok(f64::from(cell)));
        let tiles: Vec<usize> = (0..u8::MAX).map_while(column_of).collect();
        let (cost, moves) = (find(&["cost", "optimal_length", "length"]), find(&["moves"]));
        let board = find(&BOARD_NAMES[..3])
            .or_else(|| find(&BOARD_NAMES))
            .map(|column| vec![column])
            .or(Some(tiles).filter(|tiles| tiles.len() >= 4 && (cost.or(moves).is_some() || names[0].is_empty())))?;
        Some(Self { delimiter, board, cost, moves, size: find(&["size", "shape"]), goal: find(&["goal"]) })
    }

    pub fn entry(&self, text: &str, sizes: Sizes) -> Result<Entry, Fault> {
        let fields = fields(text, self.delimiter);
        let field = |column: usize| {
            fields.get(column).copied().ok_or_else(|| fault!("this row has {} fields, which is too few", fields.len()))
        };
        let tile = |&column: &usize| {
            field(column).and_then(|word| number_of(word).ok_or_else(|| fault!("{} is not a tile", excerpt(word))))
        };
        let read = |sizes: Sizes| match self.board[..] {
            [column] => entry(field(column)?, sizes).map(|entry| entry.board),
            _ => Board::new(
                sizes.of_list(self.board.len())?,
                &self.board.iter().map(tile).collect::<Result<Vec<_>, _>>()?,
            ),
        };
        let filled = |column: Option<usize>| fields.get(column?).copied().filter(|field| !field.is_empty());
        let cost = self
            .cost
            .and_then(|column| fields.get(column))
            .filter(|cost| cost.starts_with(|c: char| c.is_ascii_digit()));
        let moves = self.moves.and_then(|column| fields.get(column)).map(|&letters| letters.into());
        Ok(Entry {
            moves,
            cost: cost.and_then(|cost| number_of(cost)),
            ..with_fields(read, filled(self.size), filled(self.goal), sizes)?
        })
    }
}
