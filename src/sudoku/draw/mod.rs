//! Pictures of a grid.

pub(crate) mod book;
pub(crate) mod layout;
pub(crate) mod svg;
pub(crate) mod terminal;
