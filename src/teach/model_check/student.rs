//! A student's model, restated over our cube.
//!
//! The cube's variables come first, and then one for each column of the file. A column that an equation defines, such
//! as v = Σ d·x, is replaced by that sum. The columns that remain are its *helpers*.

use std::collections::BTreeSet;

use super::Means;
use super::names::Reading;
use crate::milp::file::{Column, FileModel, NamedRow, whole_row};
use crate::milp::mixed::{Domain, Mixed, Point, holds};
use crate::milp::{Limit, Row, Variable, VariableId};
use crate::puzzle::board::Board;
use crate::puzzle::grid::{Cell, Digit, EMPTY, Placement};
use crate::puzzle::{Grid, Puzzle};
use crate::text::fault::{Fault, fault};
use crate::text::source::excerpt;
use crate::work::deadline::Stopped;

/// No sum may pass this, so that it is exact in floating point and can't overflow.
const LARGEST_SUM: f64 = 1e15;

/// Terms and a constant.
#[derive(Clone, Debug, Default)]
struct Sum(Vec<(VariableId, i64)>, i64);

/// A row or a bound of the file.
#[derive(Clone, Debug)]
pub(super) struct Statement {
    /// Over the file's columns.
    pub written: NamedRow,
    pub is_bound: bool,
    /// Over the cube and the helpers.
    pub row: Row,
    /// The numbers of the cells that it speaks of, in order.
    pub cells: Vec<usize>,
}

pub(super) struct Student<'a> {
    pub file: &'a FileModel,
    pub board: Board,
    pub cells: Vec<Cell>,
    pub reading: Reading,
    pub domains: Vec<Domain>,
    pub statements: Vec<Statement>,
    /// In a model of integers, the cube is ours, and so are the rows that give each cell one digit.
    pub own_rows: Vec<Row>,
    /// It has no variables for what the clues settle, so it can't be tried on the empty board.
    pub is_reduced: bool,
    /// Clues that it gives by leaving their variables out, as Pyomo's `fix` does.
    pub fixed_away: Vec<Placement>,
    pub note: Option<String>,
    /// For each column, what it is replaced by.
    definitions: Vec<Option<Sum>>,
}

impl<'a> Student<'a> {
    pub fn new(
        file: &'a FileModel,
        puzzle: &Puzzle,
        is_ruled_out: &dyn Fn(Placement) -> bool,
        reading: Reading,
    ) -> Result<Self, Fault> {
        let board = puzzle.board().clone();
        let mut student = Self {
            file,
            cells: board.cells().collect(),
            domains: vec![Domain::BINARY; board.cell_count() * board.digit_count()],
            board,
            note: reading.in_words.clone(),
            reading,
            statements: Vec::new(),
            own_rows: Vec::new(),
            is_reduced: false,
            fixed_away: Vec::new(),
            definitions: vec![None; file.columns.len()],
        };
        student.domains.extend(
            file.columns.iter().map(|column| Domain { bounds: bounds_of(column), is_integer: column.is_integer }),
        );
        student.define_cube(puzzle, is_ruled_out);
        student.define_helpers()?;
        student.restate(puzzle)?;
        Ok(student)
    }

    pub fn cube_size(&self) -> usize {
        self.board.cell_count() * self.board.digit_count()
    }

    pub fn has_cube(&self) -> bool {
        self.reading.places[0].2.is_some()
    }

    /// In a model of integers, the value that stands for our first digit.
    pub fn lowest_value(&self) -> i64 {
        let highest = self.reading.places.iter().map(|&(id, ..)| self.file.columns[id].upper).fold(f64::MIN, f64::max);
        let has_zero = self.reading.places.iter().any(|&(id, ..)| self.file.columns[id].lower == 0.0);
        if has_zero && highest + 1.0 == self.board.digit_count() as f64 { 0 } else { self.board.value(1) }
    }

    /// Whether it has no variable for this, which can only be so in a reduced model.
    pub fn leaves_out(&self, placement: Placement) -> bool {
        self.domains[self.board.cube_index(placement)].bounds.upper == 0
    }

    pub fn pillar(&self, cell: Cell) -> impl Iterator<Item = VariableId> + use<'_> {
        self.board.digits().map(move |digit| self.board.cube_index((cell, digit)))
    }

    fn define_cube(&mut self, puzzle: &Puzzle, is_ruled_out: &dyn Fn(Placement) -> bool) {
        let lowest = self.lowest_value();
        let mut is_absent = vec![true; self.cube_size()];
        for &(id, cell, digit) in &self.reading.places {
            let terms: Vec<_> = match digit {
                Some(digit) => vec![(self.board.cube_index((cell, digit)), 1)],
                None => self.pillar(cell).zip(lowest..).collect(),
            };
            terms.iter().for_each(|&(x, _)| is_absent[x] = false);
            self.definitions[id] = Some(Sum(terms, 0));
        }
        if !self.has_cube() {
            self.own_rows = self.cells.iter().map(|&cell| Row::sum(self.pillar(cell), Limit::Exactly(1))).collect();
        }
        let (past_range, absent): (Vec<Placement>, Vec<Placement>) = (self.board.placements())
            .filter(|&it| is_absent[self.board.cube_index(it)])
            .partition(|(cell, _)| cell.is_extra());
        for placement in past_range {
            self.domains[self.board.cube_index(placement)].bounds = Variable::BINARY.fixed_at(0);
        }
        let is_one_a_cell = absent.windows(2).all(|pair| pair[0].0 != pair[1].0);
        let are_the_clues = absent.iter().all(|&(cell, digit)| puzzle.clues[cell] == digit);
        if are_the_clues || is_one_a_cell && absent.iter().any(|&(cell, _)| self.has_row_that_empties(cell)) {
            self.fixed_away.clone_from(&absent);
        }
        self.is_reduced = !self.fixed_away.is_empty() || !absent.is_empty() && absent.iter().copied().all(is_ruled_out);
        let remark = if self.is_reduced {
            for (cell, digit) in absent {
                let bounds =
                    Variable::BINARY.fixed_at((puzzle.clues[cell] == digit || !self.fixed_away.is_empty()).into());
                self.domains[self.board.cube_index((cell, digit))].bounds = bounds;
            }
            "it has no variables for what the clues settle, so it is compared with the clues in place".into()
        } else if let Some(&(cell, digit)) = absent.first() {
            format!("the file has no variable for {} in {cell}, perhaps since no row uses it", self.board.value(digit))
        } else {
            return;
        };
        self.note = Some(self.note.take().map_or(remark.clone(), |note| format!("{note}; {remark}")));
    }

    /// Whether a row sets all the variables that this cell has to 0.
    fn has_row_that_empties(&self, cell: Cell) -> bool {
        let own: Vec<VariableId> = self.reading.places.iter().filter(|it| it.1 == cell).map(|it| it.0).collect();
        let empties = |row: &Row| row.len() == own.len() && own.iter().all(|&id| row.contains(id));
        self.file.rows.iter().any(|named| named.row.limit == Limit::Exactly(0) && empties(&named.row))
    }

    /// How far an index runs, if the variables fill a box that is smaller than the cube.
    pub fn short_range(&self) -> Option<String> {
        let places: Vec<_> = self.reading.places.iter().filter(|(_, cell, _)| !cell.is_extra()).collect();
        let count = |index: fn(Cell, Option<Digit>) -> usize| {
            places.iter().map(|&&(_, cell, digit)| index(cell, digit)).collect::<BTreeSet<_>>().len()
        };
        let rows = count(|cell, _| cell.row());
        let columns = count(|cell, _| cell.column());
        let digits = count(|_, digit| digit.map_or(0, usize::from));
        let all_digits = if self.has_cube() { self.board.digit_count() } else { 1 };
        let ranges = [(rows, self.board.rows()), (columns, self.board.columns()), (digits, all_digits)];
        let (own, all) = ranges.into_iter().find(|(own, all)| own < all)?;
        (!self.is_reduced && places.len() == rows * columns * digits && own > 1)
            .then(|| format!("{own} of its {all} values"))
    }

    /// Whether an equation ties this column to one cell. Fixing it then gives a clue, and makes no constant.
    fn is_value_of_a_cell(&self, id: VariableId) -> bool {
        let cell_of = |(column, _)| self.reading.places.iter().find(|place| place.0 == column).map(|place| place.1);
        let ties = |row: &Row| {
            let cells: Vec<Option<Cell>> = row.terms().filter(|term| term.0 != id).map(cell_of).collect();
            cells.first().is_some_and(|first| first.is_some() && cells.iter().all(|cell| cell == first))
        };
        let rows = self.file.rows.iter().map(|named| &named.row);
        rows.filter(|row| matches!(row.limit, Limit::Exactly(_)) && row.contains(id)).any(ties)
    }

    /// An equation in which one column is unknown, and counts once, defines that column.
    fn define_helpers(&mut self) -> Result<(), Fault> {
        let cube = self.cube_size();
        for (id, column) in self.file.columns.iter().enumerate() {
            let is_fixed = column.lower == column.upper && column.lower.fract() == 0.0;
            if self.definitions[id].is_none() && is_fixed && !self.is_value_of_a_cell(id) {
                self.definitions[id] = Some(Sum(Vec::new(), column.lower as i64));
            }
        }
        let mut has_defined = true;
        while std::mem::take(&mut has_defined) {
            for named in &self.file.rows {
                let mut unknown = named.row.terms().filter(|&(id, _)| self.definitions[id].is_none());
                let (Limit::Exactly(_), Some((id, sign @ (1 | -1))), None) =
                    (named.row.limit, unknown.next(), unknown.next())
                else {
                    continue;
                };
                let row = self.over_cube(named)?;
                let others = row.terms().filter(|&(other, _)| other != cube + id);
                let terms = others.map(|(other, coefficient)| (other, -sign * coefficient)).collect();
                self.definitions[id] = Some(Sum(terms, sign * row.limit.written().1));
                has_defined = true;
            }
        }
        Ok(())
    }

    /// A row over the file's columns, as one over the cube and the helpers.
    pub fn restated(&self, name: &str, row: Row) -> Result<Row, Fault> {
        self.over_cube(&NamedRow { name: name.into(), row })
    }

    fn over_cube(&self, named: &NamedRow) -> Result<Row, Fault> {
        let too_large =
            || fault!("the numbers of the row {} can add up past the limit of {LARGEST_SUM:e}", excerpt(&named.name));
        let mut terms = Vec::new();
        let mut constant = 0;
        let mut reach = 0.0;
        for (id, coefficient) in named.row.terms() {
            let itself = Sum(vec![(self.cube_size() + id, 1)], 0);
            let Sum(parts, known) = self.definitions[id].as_ref().unwrap_or(&itself);
            let widest = |&(id, factor): &(VariableId, i64)| {
                factor.abs() as f64 * self.domains[id].bounds.largest_finite().max(1.0)
            };
            reach += coefficient.abs() as f64 * (parts.iter().map(widest).sum::<f64>() + known.abs() as f64);
            if reach > LARGEST_SUM {
                return Err(too_large());
            }
            terms.extend(parts.iter().map(|&(id, factor)| (id, factor * coefficient)));
            constant += known * coefficient;
        }
        Ok(Row::weighted(terms, named.row.limit.less(constant)))
    }

    /// Bounds become rows too, unless a helper's domain holds them.
    fn restate(&mut self, puzzle: &Puzzle) -> Result<(), Fault> {
        for named in &self.file.rows {
            let row = self.over_cube(named)?;
            for part in self.clues_in(&row, puzzle).unwrap_or_else(|| vec![row]) {
                self.add_statement(named.clone(), false, part);
            }
        }
        for (id, column) in self.file.columns.iter().enumerate() {
            let bounds = self.domains[self.cube_size() + id].bounds;
            let is_held = |bound: f64, held: i32| self.definitions[id].is_none() && bound == f64::from(held);
            let limits = [
                (Limit::AtLeast as fn(i64) -> Limit, column.lower, is_held(column.lower, bounds.lower)),
                (Limit::AtMost, column.upper, is_held(column.upper, bounds.upper)),
            ];
            for (limit, bound, _) in limits.into_iter().filter(|&(_, bound, is_held)| bound.is_finite() && !is_held) {
                let row = whole_row(&[(id, 1.0)], limit, bound)
                    .map_err(|cause| cause.after(format!("in a bound of {}, ", column.name)))?;
                let written = NamedRow { name: column.name.clone(), row };
                let restated = self.over_cube(&written)?;
                self.add_statement(written, true, restated);
            }
        }
        Ok(())
    }

    /// A row for each variable, if this row only gives several clues at once, or what they rule out.
    fn clues_in(&self, row: &Row, puzzle: &Puzzle) -> Option<Vec<Row>> {
        if self.is_reduced || self.has_helper(row) || row.len() < 2 {
            return None;
        }
        let [lowest, highest] = reach_on_cube(row);
        let [least, most] = row.limit.range();
        let is_at_top = least == Some(highest);
        if !is_at_top && most != Some(lowest) {
            return None;
        }
        let part = |(id, coefficient): (VariableId, i64)| {
            let count = self.board.digit_count();
            let cell = self.cells[id / count];
            let digit = (id % count + 1) as Digit;
            let is_one = is_at_top == (coefficient > 0);
            let is_clue = is_one || puzzle.clues[cell] != digit && is_settled(puzzle, (cell, digit));
            is_clue.then(|| Row::sum([id], Limit::Exactly(is_one.into())))
        };
        row.terms().map(part).collect()
    }

    /// One that holds for every value of the cube says nothing, and is left out.
    fn add_statement(&mut self, written: NamedRow, is_bound: bool, row: Row) {
        if self.has_helper(&row) || !reach_on_cube(&row).into_iter().all(|sum| row.limit.allows(sum)) {
            let in_cube = row.terms().filter(|&(id, _)| id < self.cube_size());
            let cells: BTreeSet<usize> = in_cube.map(|(id, _)| id / self.board.digit_count()).collect();
            self.statements.push(Statement { written, is_bound, row, cells: cells.into_iter().collect() });
        }
    }

    pub fn has_helper(&self, row: &Row) -> bool {
        row.terms().any(|(id, _)| id >= self.cube_size())
    }

    pub fn rows(&self) -> impl Iterator<Item = &Row> + Clone {
        self.statements.iter().map(|statement| &statement.row).chain(&self.own_rows)
    }

    /// The rows that speak of no other cells than these, with the rows on their helpers alone.
    pub fn rows_within(&self, cells: &[Cell]) -> Vec<&Row> {
        let mut is_inside = vec![false; self.cells.len()];
        cells.iter().for_each(|&cell| is_inside[self.board.index(cell)] = true);
        let lies_within =
            |statement: &&Statement| !statement.cells.is_empty() && statement.cells.iter().all(|&cell| is_inside[cell]);
        let mut rows: Vec<&Row> = self.statements.iter().filter(lies_within).map(|statement| &statement.row).collect();
        let mut used: BTreeSet<VariableId> = rows.iter().flat_map(|row| row.terms()).map(|(id, _)| id).collect();
        let mut rest: Vec<&Row> = self.statements.iter().filter(|it| it.cells.is_empty()).map(|it| &it.row).collect();
        loop {
            let joined: Vec<&Row> = rest.extract_if(.., |row| row.terms().any(|(id, _)| used.contains(&id))).collect();
            if joined.is_empty() {
                break;
            }
            used.extend(joined.iter().flat_map(|row| row.terms()).map(|(id, _)| id));
            rows.extend(joined);
        }
        rows.extend(self.own_rows.iter().zip(&is_inside).filter(|&(_, &is_inside)| is_inside).map(|(row, _)| row));
        rows
    }

    pub fn find<'r>(&self, rows: impl IntoIterator<Item = &'r Row>, means: Means) -> Result<Option<Point>, Stopped> {
        Mixed::new(&self.domains, rows).find(means.backend, means.deadline)
    }

    /// With every helper at 0.
    pub fn point_of(&self, grid: &Grid) -> Point {
        let mut point = vec![0.0; self.domains.len()];
        grid.filled().for_each(|placement| point[self.board.cube_index(placement)] = 1.0);
        point
    }

    pub fn placements_of(&self, point: &[f64]) -> Vec<Placement> {
        self.board.placements().zip(point).filter(|&(_, &value)| value > 0.5).map(|(placement, _)| placement).collect()
    }

    /// Whether the rows hold as the student wrote them. It takes none of our restating on trust.
    pub fn accepts(&self, point: &[f64]) -> bool {
        let value = |(id, definition): (usize, &Option<Sum>)| match definition {
            Some(Sum(terms, known)) => {
                terms.iter().map(|&(id, factor)| factor as f64 * point[id]).sum::<f64>() + *known as f64
            }
            None => point[self.cube_size() + id],
        };
        let values: Point = self.definitions.iter().enumerate().map(value).collect();
        self.statements.iter().all(|statement| holds(&statement.written.row, &values))
    }
}

/// The least and the most that a row's terms come to, where each variable is 0 or 1.
fn reach_on_cube(row: &Row) -> [i64; 2] {
    [i64::min, i64::max].map(|pick| row.terms().map(|(_, coefficient)| pick(coefficient, 0)).sum())
}

/// Rounded outwards. A bound that is no whole number is also stated as a row.
pub(super) fn bounds_of(column: &Column) -> Variable {
    let lower = column.lower.floor() as i32;
    Variable { lower, upper: (column.upper.ceil() as i32).max(lower), is_auxiliary: true }
}

/// Whether a clue stands in the cell, or has the digit in one of its regions.
pub(super) fn is_settled(puzzle: &Puzzle, (cell, digit): Placement) -> bool {
    let has_digit = |cells: &[Cell]| cells.contains(&cell) && cells.iter().any(|&other| puzzle.clues[other] == digit);
    puzzle.clues[cell] != EMPTY || puzzle.rules.regions().any(|region| has_digit(&region.cells))
}
