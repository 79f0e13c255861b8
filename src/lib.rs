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
//! | board | The cells and digits of a puzzle: rows and columns, perhaps with holes and extra cells, and digits from 0 or 1. |
//! | size, order | A plain board of size N has N×N cells and the digits 1 to N. Its order is √N. |
//! | cell | One square, named `r3c4` by row and column, from 1. An extra cell is off the board, and has a name such as `y`. |
//! | clue | A digit that the puzzle gives. |
//! | region | Cells in which no digit repeats: a row, a column, a box, a window. With a cell for each digit, it holds each once. |
//! | family | The regions, or the constraints, of one kind: `row`, `col`, `box`. |
//! | variant | A named list of regions and markings, from a TOML file. It may state its board, or else is laid on a size. |
//! | marking | Any other rule, such as a cage or an equation. Each is one line of text: see [`sudoku::Puzzle::with_rules`]. |
//! | cube | The binary variables, one for each cell and digit: x(r,c,d) = 1 when cell (r,c) holds digit d. |
//! | model | The cube's variables and the constraints on them, each with a name. |
//! | engine | A way to solve: ILP (the model) or DLX (exact cover, on bit masks where they fit and on dancing links otherwise). |
//! | backend | The solver that the ILP engine hands the model to: HiGHS or microlp. |
//! | verdict | Unique, multiple, unsolvable or undecided. |
//!
//! # Map
//!
//! | to | use |
//! |---|---|
//! | build, read and write puzzles | [`sudoku::Puzzle`], [`sudoku::Reader`] |
//! | solve, count, find candidates, compare, repair and rate | [`sudoku::Solver`] |
//! | see the integer program | [`sudoku::Model`], [`sudoku::Experiment`], [`sudoku::LessonPlan`] |
//! | prove a verdict | [`sudoku::Solver::proof`], [`sudoku::Solver::certificate`] |
//! | mark an answer, or a class | [`sudoku::Marker`] |
//! | make puzzles and books | [`sudoku::Generator`], [`sudoku::BookPlan`] |
//! | solve sliding puzzles, compare heuristics, train one | [`fifteen::Solver`], [`fifteen::evaluate`], [`fifteen::Dataset`], [`fifteen::Training`] |
//! | solve any exact cover | [`exact_cover`], or by name and with both engines [`cover`] |
//! | cancel a call, or follow it | [`Monitor`] |
//!
//! Results are serde types, for formats that name their fields, such as JSON.
//!
//! The library never prints, exits or sets an environment variable, and it works in a program that also uses HiGHS
//! itself. No thread outlives a call, with one exception: a backend that overruns its time limit on a large model is
//! left to wind down. New solves of a like size wait for it, so such threads don't pile up, and they never hold up the exit.

// The program lives in this crate so that it can use internals without making them public.
// It is not part of the library's interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod cover;
mod draw;
mod engines;
mod error;
pub mod exact_cover;
pub mod fifteen;
mod formats;
mod html;
mod milp;
mod puzzle;
mod setting;
pub mod sudoku;
mod teach;
#[cfg(test)]
mod test_puzzles;
mod text;
mod work;

pub use error::Error;
pub use text::fault::Fault;
pub use work::monitor::{Monitor, Progress};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
