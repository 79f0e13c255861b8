//! Clues, with the rules that they are played under. This is data only: nothing here solves, reads or draws.

pub(crate) mod area;
pub(crate) mod automaton;
pub(crate) mod board;
pub(crate) mod canonical;
pub(crate) mod definition;
pub(crate) mod digits;
pub(crate) mod filter;
pub(crate) mod genre;
pub(crate) mod grid;
pub(crate) mod implied;
pub(crate) mod logic;
pub(crate) mod marking;
pub(crate) mod objective;
pub(crate) mod primitive;
pub(crate) mod region;
pub(crate) mod relation;
pub(crate) mod rule;
pub(crate) mod sight;
pub(crate) mod symbols;
pub(crate) mod variant;
mod verdict;

use std::sync::Arc;

use board::Board;
pub use definition::VariantError;
pub use grid::Grid;
use marking::Marking;
use rule::Rules;
use symbols::Symbols;
pub use variant::Variant;
pub use verdict::{Verdict, VerdictKind};

use crate::text::fault::Fault;

/// Clues under a variant's rules, and any markings of their own. It has the JSON of `bincube convert`.
///
/// ```
/// use bincube::sudoku::Puzzle;
///
/// let puzzle: Puzzle = "1... ..2. .3.. ...4".parse()?;
/// assert_eq!(puzzle.clues().get(1, 2), Some(2));
/// assert_eq!(puzzle.line(puzzle.clues()), "1.....2..3.....4");
/// # Ok::<(), bincube::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(crate) clues: Grid,
    pub(crate) rules: Arc<Rules>,
    pub(crate) symbols: Symbols,
    /// It was typed as numbers, which its line spells otherwise.
    pub(crate) is_drawn_in_numbers: bool,
}

impl Puzzle {
    pub(crate) fn in_symbols(clues: Grid, variant: &Variant, symbols: Symbols) -> Result<Self, VariantError> {
        let rules = variant.rules_on(clues.board())?;
        Ok(Self { clues: clues.on(&rules.board), rules, symbols, is_drawn_in_numbers: false })
    }

    /// Other clues under the same rules.
    pub(crate) fn with_clues(&self, clues: Grid) -> Self {
        Self { clues, rules: self.rules.clone(), symbols: self.symbols.clone(), ..*self }
    }

    /// The same clues under other rules.
    pub(crate) fn under(&self, rules: Rules) -> Self {
        Self {
            clues: self.clues.clone().on(&rules.board),
            rules: Arc::new(rules),
            symbols: self.symbols.clone(),
            ..*self
        }
    }

    pub(crate) fn with_markings(self, markings: &[Marking]) -> Result<Self, Fault> {
        self.with_markings_or_refusal(markings).map_err(|refusal| refusal.cause)
    }

    pub(crate) fn with_markings_or_refusal(self, markings: &[Marking]) -> Result<Self, rule::Refusal> {
        Ok(if markings.is_empty() { self } else { self.under(self.rules.with_markings(markings)?) })
    }

    pub(crate) fn without_markings(&self) -> Self {
        self.under(self.rules.without_markings())
    }

    pub(crate) fn has_markings(&self) -> bool {
        !self.rules.marked.is_empty()
    }

    pub(crate) fn objective(&self) -> Option<&objective::Objective> {
        self.rules.objective.as_ref()?.objective.as_ref()
    }

    /// For pictures and sentences.
    pub(crate) fn shown_symbols(&self) -> &Symbols {
        if self.is_drawn_in_numbers { &Symbols::Numbers } else { &self.symbols }
    }

    /// A cell's digit as a sentence gives it. An extra cell has a range of its own, and so no symbols.
    pub(crate) fn spell_in(&self, cell: grid::Cell, digit: grid::Digit) -> String {
        if cell.is_extra() {
            self.board().value_in(cell, digit).to_string()
        } else {
            self.shown_symbols().spell(digit).into()
        }
    }

    /// The given digits.
    pub fn clues(&self) -> &Grid {
        &self.clues
    }

    pub(crate) fn board(&self) -> &Board {
        &self.rules.board
    }

    /// The number of digits. In a Sudoku that is also the number of rows and of columns.
    pub fn size(&self) -> usize {
        self.clues.size()
    }

    /// The line form of a grid, in this puzzle's symbols if it is of this puzzle's size.
    pub fn line(&self, grid: &Grid) -> String {
        if grid.size() == self.size() && grid.board().starts_at_zero() == self.board().starts_at_zero() {
            self.symbols.line(grid)
        } else {
            grid.to_string()
        }
    }
}
