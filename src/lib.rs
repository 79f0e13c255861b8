//! Sudoku as a binary integer program, cross-checked by exact cover.
//!
//! ```
//! use bincube::sudoku::{Puzzle, Solver, Variant, Verdict};
//!
//! let puzzle = Puzzle::parse("1... ..2. .3.. ...4", &Variant::classic())?;
//! let report = Solver::new().solve(&puzzle);
//! assert!(matches!(report.verdict(), Ok(Verdict::Unique(_))));
//! assert!(report.cross_checked());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Glossary
//!
//! | word | meaning |
//! |---|---|
//! | size, order | A grid of size N has N×N cells and the digits 1 to N. Its order is √N. |
//! | cell | One square, named `r3c4` by row and column, from 1. |
//! | clue | A digit that the puzzle gives. |
//! | region | N cells that hold each digit once: a row, a column, a box, a window. |
//! | family | The regions, or the constraints, of one kind: `row`, `col`, `box`. |
//! | variant | A named list of regions, from a TOML file. Laid on a size, it gives the rules. |
//! | cube | The N×N×N binary variables: x(r,c,d) = 1 when cell (r,c) holds digit d. |
//! | model | The cube's variables and the constraints on them, each with a name. |
//! | engine | A way to solve: ILP (the model) or DLX (exact cover, on bit masks where they fit and on dancing links otherwise). |
//! | backend | The solver that the ILP engine hands the model to: HiGHS or microlp. |
//! | verdict | Unique, multiple, unsolvable or undecided. |
//!
//! # Map
//!
//! - [`sudoku`]: grids, variants, the two engines and the cross-check.
//! - [`exact_cover`]: Algorithm X, which knows nothing of Sudoku.
//!
//! Neither prints or exits.

// Much of the crate is reached only through the program so far.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// The program lives in this crate so that it can use internals without making them public.
// It is not part of the library's interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod deadline;
pub mod exact_cover;
mod fault;
mod fifteen;
mod html;
mod milp;
mod parallel;
mod pipeline;
mod random;
mod source;
pub mod sudoku;
mod words;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
