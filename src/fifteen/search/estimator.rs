//! What guides A* and the beam. A guess orders the search, and may be too high. A bound prunes it, and never is.

use crate::fifteen::heuristic::{Arithmetic, Slide};
use crate::fifteen::tiles::{Tiles, Word};

#[derive(Clone, Copy)]
pub(crate) struct Estimate {
    pub bound: u8,
    pub guess: f32,
}

pub(crate) trait Estimator<W> {
    fn estimate(&mut self, tiles: Tiles<W>) -> Estimate;

    /// Called before any of this board's children is judged.
    fn open(&mut self, _tiles: Tiles<W>) {}

    /// A child's estimate, unless its bound is `useless` or more.
    fn child(&mut self, parent_bound: u8, slide: Slide<W>, useless: u8) -> Option<Estimate>;
}

/// A lower bound that serves as the guess too.
pub(crate) struct Admissible<F>(pub F);

impl<W: Word, F: Fn(Tiles<W>) -> u8> Estimator<W> for Admissible<F> {
    fn estimate(&mut self, tiles: Tiles<W>) -> Estimate {
        let bound = self.0(tiles);
        Estimate { bound, guess: bound.into() }
    }

    fn child(&mut self, _: u8, slide: Slide<W>, useless: u8) -> Option<Estimate> {
        Some(self.estimate(slide.before.slide(slide.from, slide.to))).filter(|estimate| estimate.bound < useless)
    }
}

/// The same, for a bound that is cheaper to update than to work out anew.
pub(crate) struct Updated<A>(pub A);

impl<W: Word, A: Arithmetic> Estimator<W> for Updated<A> {
    fn estimate(&mut self, tiles: Tiles<W>) -> Estimate {
        Admissible(|tiles| self.0.of(tiles)).estimate(tiles)
    }

    fn child(&mut self, parent_bound: u8, slide: Slide<W>, useless: u8) -> Option<Estimate> {
        let bound = self.0.after(parent_bound, slide);
        (bound < useless).then_some(Estimate { bound, guess: bound.into() })
    }
}
