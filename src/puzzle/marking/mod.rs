//! Markings: the cages, lines, dots and equations that a puzzle adds to its variant's regions.
//! `docs/rules.md` lists them.

pub(crate) mod equation;
mod kind;
mod lower;
#[cfg(test)]
pub(crate) mod random;
pub(crate) mod telling;
mod text;

use std::collections::HashSet;
use std::sync::Arc;

pub(crate) use kind::Kind;
pub(crate) use lower::Lowering;
pub(super) use text::run_between;

use super::board::Board;
use super::grid::Cell;
use super::logic::{Logic, NamedRule};
use super::objective::Objective;
use crate::text::fault::{Fault, fault};
use equation::{Atom, Equation};
use kind::{Cells, Numbers};

/// No sum or product of a real puzzle comes near it.
const LARGEST_NUMBER: i64 = 1_000_000_000_000;
const LONGEST_PILL: usize = 3;

/// It displays as its line of text, which reads back.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Marking {
    pub kind: Kind,
    pub numbers: Vec<i64>,
    pub cells: Vec<Cell>,
    /// For an arrow, its circle; for a clone, its first shape.
    pub head: Vec<Cell>,
    /// For [`Kind::Connected`]: all beyond the board's edge is part of the area.
    pub has_outside: bool,
    /// For [`Kind::Equation`].
    pub equation: Option<Equation>,
    /// For [`Kind::Objective`].
    pub objective: Option<Objective>,
    /// Where [`Kind::is_logic`].
    pub logic: Option<Arc<Logic>>,
}

impl Marking {
    pub fn new(kind: Kind, numbers: impl IntoIterator<Item = i64>, cells: impl Into<Vec<Cell>>) -> Self {
        Self {
            kind,
            numbers: numbers.into_iter().collect(),
            cells: cells.into(),
            head: Vec::new(),
            has_outside: false,
            equation: None,
            objective: None,
            logic: None,
        }
    }

    pub fn of_equation(equation: Equation) -> Self {
        Self { equation: Some(equation), ..Self::new(Kind::Equation, [], []) }
    }

    pub fn of_objective(objective: Objective) -> Self {
        Self { objective: Some(objective), ..Self::new(Kind::Objective, [], []) }
    }

    /// If this is the line that defines one.
    pub fn definition(&self) -> Option<&Arc<NamedRule>> {
        self.named_rule().filter(|_| self.kind == Kind::Definition)
    }

    fn named_rule(&self) -> Option<&Arc<NamedRule>> {
        self.logic.as_ref()?.named.as_ref()
    }

    /// That of its kind, or the one that the user gave it.
    pub fn name(&self) -> &str {
        self.named_rule().map_or(self.kind.name(), |rule| &rule.name)
    }

    /// The name as it starts those of constraints, which can hold no hyphen.
    pub fn family(&self) -> String {
        self.name().replace('-', "_")
    }

    /// What it says, in words. A user's sentence is as typed.
    pub fn meaning(&self) -> &str {
        self.named_rule().map_or(self.kind.meaning(), |rule| &rule.sentence)
    }

    pub fn number(&self) -> Option<i64> {
        self.numbers.first().copied()
    }

    /// Whether it stands outside the grid.
    pub fn is_outside(&self) -> bool {
        matches!(self.kind.form().1, Cells::Line | Cells::Diagonal)
    }

    /// Its cells, if whether it holds depends on no others.
    pub fn scope(&self) -> Option<Vec<Cell>> {
        let looks_further = matches!(
            self.kind,
            Kind::Maximum | Kind::Minimum | Kind::RowIndexer | Kind::ColumnIndexer | Kind::BoxIndexer
        );
        let looks_further =
            looks_further || self.logic.iter().flat_map(|logic| logic.markings()).any(|part| part.scope().is_none());
        Some(self.named_cells().collect::<Vec<_>>()).filter(|cells| !cells.is_empty() && !looks_further)
    }

    pub fn named_cells(&self) -> impl Iterator<Item = Cell> {
        let in_logic = self.logic.iter().flat_map(|logic| logic.cells());
        self.cells.iter().chain(&self.head).copied().chain(self.atoms().filter_map(Atom::cell)).chain(in_logic)
    }

    fn atoms(&self) -> impl Iterator<Item = Atom> {
        let in_objective = self.objective.iter().flat_map(|objective| &objective.terms).map(|&(_, atom)| atom);
        self.equation.iter().flat_map(Equation::atoms).chain(in_objective)
    }

    /// For an arrow: the cell of its circle that it starts from.
    pub fn foot_of_arrow(&self) -> Cell {
        let start = self.cells[0];
        let distance = |cell: &Cell| cell.row().abs_diff(start.row()) + cell.column().abs_diff(start.column());
        self.head.iter().copied().min_by_key(distance).unwrap_or(start)
    }

    /// Whether it has the parts that its kind takes, whatever the grid.
    pub fn check_form(&self) -> Result<(), Fault> {
        let (numbers, cells) = self.kind.form();
        let name = self.kind.name();
        let wanted = match (numbers, self.numbers.len()) {
            (Numbers::None, 1..) => Some("no number"),
            (Numbers::Optional, 2..) => Some("at most one number"),
            (Numbers::One, 0 | 2..) => Some("one number, before its cells"),
            (Numbers::Digits, 0) => Some("a list of digits"),
            _ => None,
        };
        let wanted = wanted.or(match (cells, self.cells.len()) {
            (Cells::None, 1..) => Some("no cells"),
            (Cells::None, 0) => None,
            (Cells::One, 0 | 2..) => Some("one cell"),
            (Cells::Two, 0 | 1 | 3..) => Some("two cells"),
            (Cells::Lists, count) if self.kind == Kind::Clone && count != self.head.len() => {
                Some("two equally long lists of cells, with | between them")
            }
            (Cells::Lists, _) if self.kind == Kind::Arrow && !(1..=LONGEST_PILL).contains(&self.head.len()) => {
                Some("a circle of one to three cells")
            }
            (_, 0) => Some("more cells"),
            _ => None,
        });
        if let Some(wanted) = wanted {
            return Err(fault!("{name} takes {wanted}"));
        }
        if let Some(number) = self.numbers.iter().find(|number| !(0..=LARGEST_NUMBER).contains(number)) {
            return Err(fault!("{number} is not from 0 to {LARGEST_NUMBER}"));
        }
        let mut seen = HashSet::new();
        let repeated =
            self.cells.iter().find(|&cell| !seen.insert(cell)).filter(|_| matches!(cells, Cells::Set | Cells::Two));
        repeated.map_or(Ok(()), |cell| Err(fault!("{cell} stands twice")))
    }

    /// For `cell y in 0..3`: the cell, and its lowest value.
    pub fn extra_cell(&self) -> Option<(Cell, i64)> {
        (self.kind == Kind::Extra).then(|| (self.cells[0], self.numbers[0]))
    }

    /// Whether it names cells, but none that a board draws.
    pub fn names_only_extra_cells(&self) -> bool {
        self.kind != Kind::Extra && self.named_cells().next().is_some() && self.named_cells().all(Cell::is_extra)
    }

    /// Whether it makes sense on this board.
    pub fn check_fit(&self, board: &Board) -> Result<(), Fault> {
        for cell in self.named_cells() {
            board.check_cell(cell)?;
        }
        if let Some(logic) = &self.logic {
            return logic.check_values(board);
        }
        self.check_form()?;
        let starts_elsewhere = |&&cell: &&Cell| board.value_in(cell, 1) != board.value(1);
        if let Some(cell) = self.cells.iter().chain(&self.head).find(starts_elsewhere)
            && !matches!(self.kind, Kind::Allowed | Kind::Extra)
        {
            return Err(fault!(
                "{} takes the extra cell {cell} only if its values start at {}",
                self.name(),
                board.value(1)
            ));
        }
        let size = board.digit_count();
        let name = self.kind.name();
        if self.kind.needs_square() && !board.is_square() {
            return Err(fault!("{name} needs a square grid with the digits 1 to N, but this is a {board}"));
        } else if self.kind.needs_digits_from_one() && board.starts_at_zero() {
            return Err(fault!("{name} needs digits that start at 1"));
        } else if self.kind == Kind::Extra {
            let fits = (0..size as i64).contains(&(self.numbers[1] - self.numbers[0]));
            return fits.then_some(()).ok_or_else(|| {
                fault!("an extra cell has from 1 to {size} values here, as many as the board has digits")
            });
        }
        let (numbers, cells) = self.kind.form();
        let holder = self.cells.first().copied().unwrap_or(Cell::new(0, 0));
        let listed = self.numbers.iter().filter(|_| numbers == Numbers::Digits).map(|&value| (holder, value));
        let placed = |atom| if let Atom::Holds(cell, value) = atom { Some((cell, value.into())) } else { None };
        let mut values = listed.chain(self.atoms().filter_map(placed));
        values.try_for_each(|(cell, value)| board.check_value(cell, value))?;
        if let Some(objective) = &self.objective {
            return objective.check_range(board);
        }
        let steps: &[[isize; 2]] = match cells {
            Cells::Line => &[[0, 1], [0, -1], [1, 0], [-1, 0]],
            Cells::Diagonal => &[[1, 1], [1, -1], [-1, 1], [-1, -1]],
            _ => return Ok(()),
        };
        if self.outside_step(size).is_some_and(|step| steps.contains(&step)) {
            return Ok(());
        }
        let whole = if cells == Cells::Line { "row or column, such as r1c1..r1c" } else { "diagonal, such as r1c1..r" };
        let end = if cells == Cells::Line { size.to_string() } else { format!("{size}c{size}") };
        Err(fault!("{} takes a whole {whole}{end}", self.kind.name()))
    }

    /// For a clue outside the grid: the step down and across from each of its cells to the next.
    pub fn outside_step(&self, size: usize) -> Option<[isize; 2]> {
        let first = *self.cells.first()?;
        let steps = [[1, 1], [1, -1], [-1, 1], [-1, -1], [0, 1], [0, -1], [1, 0], [-1, 0]];
        let fits = |&[down, across]: &[isize; 2]| {
            first.moved([-down, -across], size).is_none()
                && first.run([down, across], size).eq(self.cells.iter().copied())
        };
        steps.into_iter().find(fits)
    }
}
