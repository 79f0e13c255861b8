//! Lower bounds on the moves that a board needs.

mod added;
mod linear_conflict;
mod manhattan;
mod with_blank;

pub(crate) use added::Added;
pub(crate) use linear_conflict::LinearConflict;
pub(crate) use manhattan::Manhattan;
pub(crate) use with_blank::WithBlank;

use super::board::Move;
use super::tiles::{Tiles, Word};

/// A move that is about to be made: `tile` goes from `from` into the blank at `to`.
#[derive(Clone, Copy)]
pub(crate) struct Slide<W> {
    pub before: Tiles<W>,
    pub tile: usize,
    pub from: usize,
    pub to: usize,
    pub direction: Move,
}

/// An admissible estimate that is kept up to date move by move.
///
/// A child is judged in two steps, so that the search can ask for many children's table entries
/// before it waits for the first.
pub(crate) trait Heuristic: Sync {
    type State: Copy + Send + Sync + 'static;
    type Probe: Copy + Default;

    fn start(&self, tiles: Tiles) -> Self::State;

    fn estimate(&self, state: &Self::State) -> u8;

    /// Works out where to look, and starts fetching it.
    fn probe<W: Word>(&self, parent: &Self::State, slide: Slide<W>) -> Self::Probe;

    /// The child's estimate.
    fn read(&self, parent: &Self::State, probe: &mut Self::Probe) -> u8;

    /// Turns a copy of the parent's state into the child's, after [`Heuristic::read`].
    fn advance(&self, state: &mut Self::State, probe: &Self::Probe);
}

/// An estimate that needs no table, and is all the state that there is.
pub(crate) trait Arithmetic: Sync {
    fn of<W: Word>(&self, tiles: Tiles<W>) -> u8;

    fn after<W: Word>(&self, before: u8, slide: Slide<W>) -> u8;
}

impl<A: Arithmetic> Heuristic for A {
    type State = u8;
    type Probe = u8;

    fn start(&self, tiles: Tiles) -> u8 {
        self.of(tiles)
    }

    fn estimate(&self, state: &u8) -> u8 {
        *state
    }

    fn probe<W: Word>(&self, parent: &u8, slide: Slide<W>) -> u8 {
        self.after(*parent, slide)
    }

    fn read(&self, _: &u8, probe: &mut u8) -> u8 {
        *probe
    }

    fn advance(&self, state: &mut u8, probe: &u8) {
        *state = *probe;
    }
}
