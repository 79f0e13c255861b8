//! Our own branch and bound. `search.rs` looks for two solutions, and `minimise.rs` for the best.
//!
//! At each node of the first: propagate the bounds; where that stalls, solve the LP relaxation; if that neither
//! fails nor comes out integral, probe, and branch on a fractional variable. One tree finds the solution and
//! proves it unique.

mod bounds;
pub(crate) mod minimise;
mod node_lp;
mod probing;
mod pseudocosts;
mod refinement;
mod search;
mod tree;

pub(crate) use bounds::Bounds;
pub(crate) use probing::most_telling;
pub(crate) use refinement::Refinement;
pub(crate) use search::{Ending, Node, search};
pub(crate) use tree::Tree;
