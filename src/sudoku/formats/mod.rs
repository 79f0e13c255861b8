//! One file for each format, with its reader and its writer.

pub(crate) mod brackets;
pub(crate) mod fpuzzles;
pub(crate) mod json;
pub(crate) mod killer;
pub(crate) mod labelled;
pub(crate) mod line;
pub(crate) mod loss;
pub(crate) mod matrix;
pub(crate) mod pencil;
pub(crate) mod setters;
pub(crate) mod table;
mod tatham;
pub(crate) mod triples;
pub(crate) mod xml;
