//! Whether a model's variables can hold what no grid has: a fraction, or a value outside their range.
//!
//! This looks at the file as it was written, since restating it over the cube takes both for granted.

use std::time::Duration;

use super::student::{Student, bounds_of};
use super::{Finding, Means, ModelCheck};
use crate::milp::mixed::{Domain, Mixed, Point, holds};
use crate::milp::polytope::{self, Polytope};
use crate::milp::{Limit, Program, Row, Variable, VariableId, is_fractional};
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Digit, EMPTY, Grid};
use crate::teach::spelling::listed;
use crate::work::deadline::Stopped;

/// A point only illustrates that variables are continuous, so it may not take long.
const PATIENCE: Duration = Duration::from_secs(2);
const MOST_TRIES: usize = 4;

struct Written<'a> {
    student: &'a Student<'a>,
    domains: Vec<Domain>,
    /// Without the clues.
    rows: Vec<&'a Row>,
}

/// `example` is a valid grid, from which a fractional point is made that is easy to read.
pub(super) fn examine(
    student: &Student,
    puzzle: &Puzzle,
    example: Option<&Grid>,
    means: Means,
    check: &mut ModelCheck,
) {
    let mut written = Written::of(student, puzzle);
    let own = || student.reading.places.iter().map(|&(id, ..)| id);
    let continuous: Vec<VariableId> = own().filter(|&id| !written.is_surely_whole(id)).collect();
    if !continuous.is_empty() {
        return written.report_fractions(&continuous, puzzle, example, means.capped(PATIENCE), check);
    }
    match written.point_out_of_range(means) {
        Ok(None) => {}
        Ok(Some((id, value))) => {
            let [lowest, highest] = written.range();
            let name = &student.file.columns[id].name;
            let text = format!(
                "Your model lets {name} be {value}. Give every such variable the bounds {lowest} and {highest}."
            );
            check.findings.push(Finding::new(text));
            if student.has_cube() { check.integer = false } else { check.missing.push("cell".into()) }
        }
        Err(stopped) => {
            check.leave_open(format!("it is not settled whether its variables stay within their range: {stopped}"))
        }
    }
}

impl<'a> Written<'a> {
    fn of(student: &'a Student<'a>, puzzle: &Puzzle) -> Self {
        let domain = |column| Domain { bounds: bounds_of(column), is_integer: column.is_integer };
        let mut written = Self {
            student,
            domains: student.file.columns.iter().map(domain).collect(),
            rows: student.file.rows.iter().map(|named| &named.row).collect(),
        };
        let is_kept = |row: &Row| {
            row.len() > 1
                || student.statements.iter().any(|statement| statement.written.row == *row)
                || !matches!(row.limit, Limit::Exactly(_))
        };
        written.rows.retain(|row| is_kept(row) || student.reading.places.iter().all(|&(id, ..)| !row.contains(id)));
        let [lower, upper] = written.range().map(|end| end as i32);
        for &(id, cell, _) in &student.reading.places {
            if puzzle.clues[cell] != EMPTY && written.domains[id].bounds.fixed().is_some() {
                written.domains[id] =
                    Domain { bounds: Variable { lower, upper, ..Variable::BINARY }, is_integer: true };
            }
        }
        written.mark_implied_integers();
        written
    }

    /// In an equation whose other variables are whole, one that counts once is whole too.
    fn mark_implied_integers(&mut self) {
        let mut has_marked = true;
        while std::mem::take(&mut has_marked) {
            for row in self.rows.iter().filter(|row| matches!(row.limit, Limit::Exactly(_))) {
                let open: Vec<_> = row.terms().filter(|&(id, _)| !self.is_surely_whole(id)).take(2).collect();
                if let [(id, 1 | -1)] = open[..] {
                    self.domains[id].is_integer = true;
                    has_marked = true;
                }
            }
        }
    }

    fn is_surely_whole(&self, id: VariableId) -> bool {
        self.domains[id].is_integer || self.domains[id].bounds.fixed().is_some()
    }

    fn range(&self) -> [i64; 2] {
        let lowest = self.student.lowest_value();
        if self.student.has_cube() { [0, 1] } else { [lowest, lowest + self.student.board.digit_count() as i64 - 1] }
    }

    fn find(&self, more: &[Row], means: Means) -> Result<Option<Point>, Stopped> {
        let point =
            Mixed::new(&self.domains, self.rows.iter().copied().chain(more)).find(means.backend, means.deadline)?;
        match point {
            Some(point) if !self.rows.iter().all(|row| holds(row, &point)) => {
                Err(Stopped::Failure("the solver's point breaks a row".into()))
            }
            point => Ok(point),
        }
    }

    /// Narrows each variable by what each row leaves it, given the bounds of the others.
    fn tighten(&mut self) {
        for row in self.rows.clone().into_iter().cycle().take(2 * self.rows.len()) {
            for (limit, sign) in row.limit.range().into_iter().zip([-1.0, 1.0]) {
                let Some(limit) = limit else { continue };
                let least = |(id, coefficient): (VariableId, i64)| {
                    let [lower, upper] = self.domains[id].bounds.as_floats();
                    let factor = sign * coefficient as f64;
                    factor * if factor > 0.0 { lower } else { upper }
                };
                let leasts: Vec<f64> = row.terms().map(least).collect();
                let unbounded = leasts.iter().filter(|least| least.is_infinite()).count();
                let total: f64 = leasts.iter().filter(|least| least.is_finite()).sum();
                for ((id, coefficient), own) in row.terms().zip(leasts) {
                    if unbounded > usize::from(own.is_infinite()) || !self.domains[id].is_integer {
                        continue;
                    }
                    let factor = sign * coefficient as f64;
                    let end = (sign * limit as f64 - total + if own.is_finite() { own } else { 0.0 }) / factor;
                    let bounds = &mut self.domains[id].bounds;
                    if factor > 0.0 {
                        bounds.upper = bounds.upper.min(end.floor() as i32).max(bounds.lower);
                    } else {
                        bounds.lower = bounds.lower.max(end.ceil() as i32).min(bounds.upper);
                    }
                }
            }
        }
    }

    fn point_out_of_range(&mut self, means: Means) -> Result<Option<(VariableId, f64)>, Stopped> {
        let [lowest, highest] = self.range();
        self.tighten();
        for &(id, ..) in &self.student.reading.places {
            let bounds = self.domains[id].bounds;
            let below = (i64::from(bounds.lower) < lowest).then_some(Limit::AtMost(lowest - 1));
            let above = (i64::from(bounds.upper) > highest).then_some(Limit::AtLeast(highest + 1));
            for limit in below.into_iter().chain(above) {
                if let Some(point) = self.find(&[Row::sum([id], limit)], means)? {
                    return Ok(Some((id, point[id])));
                }
            }
        }
        Ok(None)
    }

    /// With its clues, if no variable is an integer: the LP's own answer may then be fractional.
    fn fractional_vertex(&self, means: Means) -> Option<Point> {
        let columns = &self.student.file.columns;
        let is_lp = columns.iter().all(|column| !column.is_integer || column.lower == column.upper);
        let rows = self.student.file.rows.iter().map(|named| named.row.clone()).collect();
        let program = Program { variables: columns.iter().map(bounds_of).collect(), rows, ..Program::default() };
        let (Polytope::Point(point) | Polytope::Larger(point)) =
            is_lp.then(|| polytope::shape(&program, None, means.backend, means.deadline))?.ok()?
        else {
            return None;
        };
        let is_such = self.student.reading.places.iter().any(|&(id, ..)| is_fractional(point[id]));
        (is_such && program.rows.iter().all(|row| holds(row, &point))).then_some(point)
    }

    /// A point that is this grid, but for two digits that share their cells.
    fn blend(&self, grid: &Grid, means: Means) -> Option<Point> {
        let pinned = |&(id, cell, digit): &(VariableId, Cell, Option<Digit>)| {
            let share = if grid[cell] <= 2 { 2 } else { 1 };
            (digit == Some(grid[cell])).then(|| Row::weighted([(id, share)], Limit::Exactly(1)))
        };
        let rows: Vec<Row> = self.student.reading.places.iter().filter_map(pinned).collect();
        self.student.has_cube().then(|| self.find(&rows, means).ok()?)?
    }

    fn report_fractions(
        &self,
        continuous: &[VariableId],
        puzzle: &Puzzle,
        example: Option<&Grid>,
        means: Means,
        check: &mut ModelCheck,
    ) {
        let student = self.student;
        let with_clues = self.fractional_vertex(means);
        let setting = if with_clues.is_some() { "with your clues" } else { "on the empty board" };
        let open = continuous.iter().filter(|&&id| self.domains[id].bounds.fixed().is_none());
        let halfway = |&id: &VariableId| {
            let half = Row::weighted([(id, 2)], Limit::Exactly(2 * self.range()[0] + 1));
            self.find(&[half], means).ok().flatten()
        };
        let point = with_clues
            .or_else(|| self.blend(example?, means))
            .or_else(|| open.step_by(continuous.len() / MOST_TRIES + 1).find_map(halfway));
        let name = &student.file.columns[continuous[0]].name;
        if point.is_none() && !student.has_cube() {
            // Digits from 1 to 9 that are all at least 1 apart can only be whole.
            return check.leave_open(format!(
                "{name} is continuous, and it is not settled whether the rows keep it whole; declare it an integer"
            ));
        }
        check.integer = false;
        let kind = if student.has_cube() { "binary" } else { "integers" };
        let mut finding = Finding::new(format!(
            "Your variables may be fractional: {} of them, such as {name}, are continuous. Declare them {kind}.",
            continuous.len()
        ));
        if let Some(point) = point {
            let mut grid = Grid::empty_on(puzzle.board());
            let mut shares = Vec::new();
            for &(id, cell, digit) in &student.reading.places {
                if is_fractional(point[id]) {
                    shares.push(format!("{} = {}", student.file.columns[id].name, (point[id] * 1e3).round() / 1e3));
                    finding.cells.push((cell.row(), cell.column()));
                } else {
                    let level = (point[id].round() as i64 - student.lowest_value() + 1) as u8;
                    let own = digit.map_or(level, |digit| if point[id] > 0.5 { digit } else { grid[cell] });
                    grid[cell] = if student.board.digits().contains(&own) { own } else { EMPTY };
                }
            }
            finding.cells.sort_unstable();
            finding.cells.dedup();
            finding.caption = Some(format!(
                "Your model accepts this point {setting}. Its empty cells hold fractions: {}.",
                listed(&shares)
            ));
            finding.grid = Some(grid);
        }
        check.findings.push(finding);
    }
}
