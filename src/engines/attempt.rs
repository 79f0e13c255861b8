//! What one engine makes of an objective. All figures here are costs, which are minimised.

use crate::puzzle::Grid;
use crate::work::deadline::Stopped;

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Standing {
    /// Of the best grid so far.
    pub cost: Option<i64>,
    /// No grid costs less.
    pub bound: Option<i64>,
}

impl Standing {
    /// What two searches know together.
    pub fn joined(self, other: Self) -> Self {
        Self { cost: self.cost.into_iter().chain(other.cost).min(), bound: self.bound.max(other.bound) }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Attempt {
    pub best: Option<Grid>,
    pub standing: Standing,
    /// Without one, `best` is proven optimal, or it is proven that there is no grid.
    pub stopped: Option<Stopped>,
    pub nodes: u64,
    pub seconds: f64,
}
