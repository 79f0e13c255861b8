//! The searches: IDA* for the shortest solution, and A* or a beam for a short one.

mod batched;
mod beam;
mod best_first;
mod duplicates;
mod estimator;
mod ida;
mod plain;

pub(crate) use batched::Batched;
pub(crate) use beam::{Beam, widening_beam};
pub(crate) use best_first::best_first;
pub(crate) use estimator::{Admissible, Estimate, Estimator, Updated};
pub(crate) use ida::{Cores, Ending, Fringe, Ida, Iteration, Portion, Round, Search};
pub(crate) use plain::Plain;

use super::board::Move;

/// No search looks for a longer solution. Only long, thin boards can need one.
pub(crate) const LONGEST: u8 = 253;

/// How hard to look for a short solution.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    pub method: Method,
    /// After a solution, the search goes on with the boards that come within this of a shorter one.
    /// Each method has its own default.
    pub margin: Option<f32>,
    pub memory_bytes: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Method {
    /// A*, in the order of moves made + this weight × guess.
    Weighted(f32),
    /// Beams up to this width.
    Beam(usize),
    /// For a network: beams on a large board, and otherwise A* with the weight 1.
    Usual,
}

impl Effort {
    pub const USUAL: Self = Self { method: Method::Usual, margin: None, memory_bytes: 160_000_000 };

    /// Without a network, IDA* is the usual search, and A* stops at its first solution.
    pub fn without_network(self) -> Option<Self> {
        match self.method {
            Method::Usual => None,
            Method::Weighted(_) => Some(Self { margin: self.margin.or(Some(0.0)), ..self }),
            Method::Beam(_) => Some(Self { margin: self.margin.or(Some(f32::INFINITY)), ..self }),
        }
    }

    pub fn weight(self) -> f32 {
        if let Method::Weighted(weight) = self.method { weight } else { 1.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    Time,
    Memory,
    /// [`LONGEST`].
    Length,
    Width,
}

pub(crate) struct Finding {
    pub moves: Option<Vec<Move>>,
    /// What cut the search short, with or without a solution.
    pub limit: Option<Limit>,
    pub lower_bound: u8,
    pub nodes: u64,
    pub bytes: usize,
}
