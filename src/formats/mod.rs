//! One file for each format, with its reader and its writer.

mod address;
pub(crate) mod board_text;
pub(crate) mod brackets;
mod cages;
mod canvas;
mod fields;
pub(crate) mod foreign;
pub(crate) mod fpuzzles;
pub(crate) mod futoshiki;
pub(crate) mod genres;
mod iss;
pub(crate) mod json;
pub(crate) mod killer;
pub(crate) mod label_map;
pub(crate) mod labelled;
pub(crate) mod line;
#[cfg(feature = "cli")]
pub(crate) mod loss;
pub(crate) mod matrix;
pub(crate) mod overlapping;
pub(crate) mod pencil;
pub(crate) mod read;
pub(crate) mod scan;
pub(crate) mod setters;
pub(crate) mod table;
mod tatham;
pub(crate) mod triples;
pub(crate) mod xml;
