//! A learned heuristic: a small neural network guesses how many moves linear conflict falls short.
//!
//! Its input is the cell of each tile, on a board with the blank-first goal. The first layer so
//! comes down to a sum of one row of weights for each tile, and a move changes only one of them.

pub(crate) mod file;
mod infer;
mod network;
#[cfg(test)]
mod tests;
pub(crate) mod train;

pub(crate) use infer::Guesser;
pub(crate) use network::Network;
