//! Rules as ways to strike candidates out, for the rater and the generator.
//!
//! A [`Tie`] narrows the candidates of one marking. A [`Network`] lets the ties and the regions take turns, and
//! searches where they get stuck. Nothing here strikes out a digit that some solution has.

mod automata;
mod network;
mod search;
mod sums;
#[cfg(test)]
mod tests;
mod tie;

pub(crate) use network::{Houses, Marks, Network};
pub(crate) use search::{Found, Search};
pub(crate) use tie::Tie;

/// The candidates that are left allow no solution.
#[derive(Debug)]
pub(crate) struct Contradiction;

/// How much is deduced without a search. These are the techniques of the two easiest grades.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Strength {
    /// Naked singles. A rule on two cells acts only once one of them is known.
    Easy,
    /// Hidden singles too, and rules on two cells at any time.
    Full,
}
