//! Any exact cover, with named items, by both engines. [`exact_cover`](crate::exact_cover) is the search alone.
//!
//! ```
//! use bincube::cover::{Instance, Task};
//! use bincube::sudoku::Solver;
//!
//! let instance: Instance = "a b | c \n a c:red \n b c:red \n b c:blue".parse()?;
//! let covers = Solver::new().exact_cover(&instance, Task::Solve)?;
//! assert_eq!((covers.verdict.word(), covers.cross_checked), ("unique", true));
//! assert_eq!(covers.listed, [[0, 1]]);
//! assert_eq!(instance.option(1).unwrap(), ["b", "c:red"]);
//! # Ok::<(), bincube::Error>(())
//! ```

mod check;
#[cfg(feature = "cli")]
mod compare;
mod cross_check;
mod engines;
mod from_puzzle;
mod instance;
mod model;
#[cfg(test)]
mod tests;
mod text;

pub use cross_check::{Covers, Effort, Task};
pub use instance::Instance;
