//! Mixed-integer linear programs.

pub(crate) mod backend;
pub(crate) mod branch;
pub(crate) mod export;
pub(crate) mod polytope;
pub(crate) mod rank;
pub(crate) mod reduce;
