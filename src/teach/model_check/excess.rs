//! Rows that exclude a valid grid.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::breaking::outside;
use super::student::{Statement, Student};
use super::valid::Valid;
use super::wording;
use super::{Finding, Means, ModelCheck, PATIENCE_WHEN_WRONG, conflict};
use crate::milp::mixed::{Mixed, Relaxed, holds};
use crate::milp::{INTEGRALITY_TOLERANCE, Limit, Row, VariableId};
use crate::puzzle::Grid;
use crate::puzzle::grid::Cell;
use crate::teach::spelling::listed;
use crate::work::deadline::Stopped;
use crate::work::random::Random;

/// A row on so few cells is tried on every way to fill them.
const FEW_CELLS: usize = 2;
/// Rows with helpers can be proven in no other way, so there it goes up to so many cells.
const MOST_CELLS_FILLED: usize = 7;
const RANDOM_GRIDS: u64 = 30;
/// A first try at each row, so that a hard one doesn't hide the next.
const FIRST_TRY: Duration = Duration::from_millis(300);

/// A row alone, or all the rows that share helpers. A grid is kept if some values of the helpers suit them all.
struct Group<'a> {
    statements: Vec<&'a Statement>,
    helpers: Vec<VariableId>,
    cells: Vec<Cell>,
}

fn groups<'a>(student: &'a Student) -> Vec<Group<'a>> {
    let helpers_of =
        |statement: &'a Statement| statement.row.terms().map(|(id, _)| id).filter(|&id| id >= student.cube_size());
    let mut users = FxHashMap::<VariableId, Vec<usize>>::default();
    for (place, statement) in student.statements.iter().enumerate() {
        helpers_of(statement).for_each(|id| users.entry(id).or_default().push(place));
    }
    let mut is_taken = vec![false; student.statements.len()];
    let mut all = Vec::new();
    for first in 0..is_taken.len() {
        let mut group = Group { statements: Vec::new(), helpers: Vec::new(), cells: Vec::new() };
        let mut waiting = vec![first];
        while let Some(place) = waiting.pop() {
            if std::mem::replace(&mut is_taken[place], true) {
                continue;
            }
            group.statements.push(&student.statements[place]);
            for id in helpers_of(&student.statements[place]) {
                group.helpers.extend(users.contains_key(&id).then_some(id));
                waiting.extend(users.remove(&id).into_iter().flatten());
            }
        }
        let cells: BTreeSet<usize> = group.statements.iter().flat_map(|statement| statement.cells.clone()).collect();
        group.cells = cells.into_iter().map(|number| student.cells[number]).collect();
        all.extend((!group.statements.is_empty()).then_some(group));
    }
    all
}

struct Search<'a> {
    student: &'a Student<'a>,
    valid: &'a Valid<'a>,
    /// Valid grids, which are tried before any proof. Those that some row excludes come last.
    grids: Vec<Grid>,
    lp: Option<Relaxed<'a>>,
}

impl Search<'_> {
    /// What is left of a row for its helpers, once the grid is put in.
    fn with_grid(&self, row: &Row, grid: &Grid) -> Row {
        let count = self.student.board.digit_count();
        let (cube, helpers): (Vec<_>, Vec<_>) = row.terms().partition(|&(id, _)| id < self.student.cube_size());
        let is_one = |id: VariableId| usize::from(grid.digits()[id / count]) == id % count + 1;
        Row::weighted(helpers, row.limit.less(cube.iter().filter(|term| is_one(term.0)).map(|term| term.1).sum()))
    }

    fn keeps(&self, group: &Group, grid: &Grid, means: Means) -> Result<bool, Stopped> {
        let rows: Vec<Row> = group.statements.iter().map(|statement| self.with_grid(&statement.row, grid)).collect();
        let hold_at = |value: i64| {
            rows.iter().all(|row| row.limit.allows(row.terms().map(|(_, coefficient)| coefficient * value).sum()))
        };
        match group.helpers[..] {
            [] => Ok(hold_at(0)),
            // The switch of a pair of big-M rows.
            [id] if self.student.domains[id].is_integer && self.student.domains[id].bounds.is_binary() => {
                let bounds = self.student.domains[id].bounds;
                Ok((bounds.lower..=bounds.upper).any(|value| hold_at(value.into())))
            }
            _ => Ok(self.student.find(&rows, means)?.is_some()),
        }
    }

    /// A valid grid that the group excludes, or `None` if it is proven that there is none.
    fn excluded_by(&mut self, group: &Group, means: Means) -> Result<Option<Grid>, Stopped> {
        for grid in self.grids.iter().rev() {
            if !self.keeps(group, grid, means)? {
                return Ok(Some(grid.clone()));
            }
        }
        if self.valid.are_all_listed() {
            return Ok(None);
        }
        let found = match group.statements[..] {
            [Statement { row, .. }] if group.helpers.is_empty() => self.excluded_by_row(group, row, means)?,
            _ if group.cells.len() <= MOST_CELLS_FILLED => self.excluded_by_filling(group, means)?,
            _ => self.excluded_at_random(group, means)?,
        };
        self.grids.extend(found.clone());
        Ok(found)
    }

    fn excluded_by_row(&mut self, group: &Group, row: &Row, means: Means) -> Result<Option<Grid>, Stopped> {
        let point = self.student.point_of(&self.grids[0]);
        if self.valid.plainly_implies(row, row.activity(&point) as i64, means) {
            return Ok(None);
        } else if group.cells.len() <= FEW_CELLS {
            return self.excluded_by_filling(group, means);
        }
        let lp = match &mut self.lp {
            Some(lp) => lp,
            None => self
                .lp
                .insert(Mixed::new(&self.valid.domains, &self.valid.textbook.program().rows).relaxed(means.backend)?),
        };
        // A grid misses a row by a whole number.
        let slack = INTEGRALITY_TOLERANCE * row.terms().map(|(_, coefficient)| coefficient.abs() as f64).sum::<f64>();
        if lp.worst_miss(row, means.deadline)? + slack < 1.0 {
            return Ok(None);
        }
        for broken in outside(row) {
            if let Some(grid) = self.valid.find(&[broken], means)? {
                return Ok(Some(grid).filter(|grid| !holds(row, &self.student.point_of(grid))));
            }
        }
        Ok(None)
    }

    fn excluded_by_filling(&self, group: &Group, means: Means) -> Result<Option<Grid>, Stopped> {
        let try_filling = |part: &Grid| {
            means.deadline.check()?;
            if self.keeps(group, part, means)? { Ok(None) } else { self.valid.find(&self.fixing(part), means) }
        };
        let end = self.valid.fill(&group.cells, &mut |part| match try_filling(part) {
            Ok(None) => ControlFlow::Continue(()),
            outcome => ControlFlow::Break(outcome),
        });
        end.break_value().unwrap_or(Ok(None))
    }

    fn fixing(&self, part: &Grid) -> Vec<Row> {
        part.filled().map(|placement| Row::sum([self.student.board.cube_index(placement)], Limit::Exactly(1))).collect()
    }

    /// It can find a grid, but prove nothing.
    fn excluded_at_random(&mut self, group: &Group, means: Means) -> Result<Option<Grid>, Stopped> {
        let board = &self.student.board;
        for seed in 0..RANDOM_GRIDS {
            let mut random = Random::new(seed, 0);
            let mut part = Grid::empty_on(board);
            for _ in 0..board.digit_count() {
                part[group.cells[random.below(group.cells.len())]] = random.below(board.digit_count()) as u8 + 1;
            }
            let mut fixing = self.fixing(&part);
            while !fixing.is_empty() {
                match self.valid.find(&fixing, means)? {
                    Some(grid) if !self.keeps(group, &grid, means)? => return Ok(Some(grid)),
                    Some(_) => break,
                    None => fixing.truncate(fixing.len() / 2),
                }
            }
        }
        Err(Stopped::Failure(format!(
            "its helper variables tie {} cells together, which is too many to try in every way; it accepted {RANDOM_GRIDS} random valid grids",
            group.cells.len()
        )))
    }
}

pub(super) fn examine(student: &Student, valid: &Valid, mut means: Means, check: &mut ModelCheck) {
    let mut search = Search { student, valid, grids: valid.grids.clone(), lp: None };
    let mut excluding: Vec<(&Group, Grid)> = Vec::new();
    let all = groups(student);
    let mut open: Vec<&Group> = all.iter().collect();
    for is_first_try in [true, false] {
        for group in std::mem::take(&mut open) {
            match search.excluded_by(group, if is_first_try { means.capped(FIRST_TRY) } else { means }) {
                Ok(None) => {}
                Ok(Some(grid)) => {
                    means = means.capped(PATIENCE_WHEN_WRONG);
                    excluding.push((group, grid));
                }
                Err(_) if is_first_try => open.push(group),
                Err(stopped) => {
                    let name = &group.statements[0].written.name;
                    check.leave_open(format!(
                        "it is not settled whether the row {name} excludes a valid grid: {stopped}"
                    ));
                }
            }
        }
    }
    let Some((first, grid)) = excluding.first() else { return };
    for statement in excluding.iter().flat_map(|(group, _)| &group.statements) {
        if !check.excess.contains(&statement.written.name) {
            check.excess.push(statement.written.name.clone());
        }
    }
    let mut text = match first.statements[..] {
        [statement] if first.helpers.is_empty() => {
            let sum = statement.row.activity(&student.point_of(grid)) as i64 - statement.row.limit.written().1
                + statement.written.row.limit.written().1;
            format!("{} excludes a valid grid, where its left side is {sum}.", wording::subject(statement, student))
        }
        _ => format!(
            "These rows together exclude a valid grid, whatever their other variables are: {}.",
            wording::rows(&first.statements, student)
        ),
    };
    let others = &check.excess[first.statements.len().min(check.excess.len())..];
    if !others.is_empty() {
        text += &format!(" Valid grids are also excluded by {}.", listed(others));
    }
    text += " Check the cells, the sign and the right side, or take out what is no rule of the puzzle.";
    if !first.helpers.is_empty() {
        text += " If a big number switches these rows on and off, it may be too small for the marked cells' digits.";
    }
    check.findings.push(Finding {
        text,
        grid: Some(grid.clone()),
        caption: Some("This grid keeps every rule, but your model rejects it, even with the clues left aside.".into()),
        cells: first.cells.iter().map(|cell| (cell.row(), cell.column())).collect(),
    });
    check.findings.extend(conflict::find(student, &check.excess, means.capped(PATIENCE_WHEN_WRONG / 2)));
}
