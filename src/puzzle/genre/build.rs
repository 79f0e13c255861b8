//! From a genre's clues to a puzzle.

use std::sync::Arc;

use super::Genre;
use crate::puzzle::board::Board;
use crate::puzzle::definition::Definition;
use crate::puzzle::grid::{Cell, Grid, MAX_SIZE};
use crate::puzzle::marking::Marking;
use crate::puzzle::rule::Rules;
use crate::puzzle::symbols::Symbols;
use crate::puzzle::{Puzzle, Variant};
use crate::text::fault::{Fault, fault};

/// How many of a puzzle's first definitions, and of its first markings, its genre states.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GenreShare {
    pub definitions: usize,
    pub marked: usize,
}

impl Puzzle {
    /// `givens` are cells with their values, as a Binairo has them.
    pub(crate) fn of_genre(genre: Genre, givens: &[(Cell, u8)]) -> Result<Self, Fault> {
        let size = genre.size();
        if matches!(&genre, Genre::StarBattle(battle) if !(1..=MAX_SIZE).contains(&battle.stars)) {
            return Err(fault!("a Star Battle has from 1 to {MAX_SIZE} stars in a line"));
        }
        let (values, holes) = match &genre {
            Genre::Kakuro(kakuro) => (1..=9, size.cells().filter(|&cell| kakuro.0[cell].is_some()).collect()),
            _ => (0..=1, Vec::new()),
        };
        let mut definition = Definition::of_board(&Board::new(size.rows, size.columns, values)?.measures(), &holes);
        definition.name = genre.name().into();
        let variant = Variant::new(definition).map_err(|error| fault!("{error}"))?;
        let board = variant.board().expect("the definition has a board");
        let mut clues = Grid::empty_on(board);
        for &(cell, value) in givens {
            clues[cell] = board.digit_in(cell, value.into()).ok_or_else(|| fault!("{cell} can't hold {value}"))?;
        }
        let lines = Marking::read_all(&genre.rules().join("\n")).map_err(|(_, cause)| cause)?;
        let bare = Self::in_symbols(clues, &variant, Symbols::of_board(board)).map_err(|error| fault!("{error}"))?;
        let mut rules = bare.rules.with_markings(&lines).map_err(|refusal| refusal.cause)?;
        rules.genre_share = GenreShare { definitions: rules.definitions.len(), marked: rules.marked.len() };
        rules.genre = Some(Arc::new(genre));
        Ok(bare.under(rules))
    }
}

impl Rules {
    /// The genre, unless one of its rules is left out.
    pub fn genre_in_force(&self) -> Option<&Genre> {
        let count = self.genre_share.marked;
        self.genre.as_deref().filter(|_| count > 0 && (0..count).all(|place| self.filter.keeps_marking(place)))
    }

    /// Those of [`Rules::markings`] that no genre states.
    pub fn added_markings(&self) -> impl Iterator<Item = &Marking> {
        let definitions = self.definitions.iter().skip(self.genre_share.definitions);
        let marked = self.marked.iter().skip(self.genre_share.marked);
        definitions.chain(marked.map(|marked| &marked.marking)).chain(&self.objective)
    }
}
