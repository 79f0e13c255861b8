//! Solves a user's own model of a puzzle as `mip` solves ours: once, and again with that grid forbidden.

use web_time::Instant;

use crate::milp::backend::{Answer, SharedSolver, in_time};
use crate::milp::file::{FileModel, whole_row};
use crate::milp::{Limit, Program, Row, Shuffled, Variable, VariableId, Work, is_fractional};
use crate::puzzle::grid::{Cell, Digit, EMPTY};
use crate::puzzle::{Grid, Puzzle};
use crate::text::fault::{Fault, fault};
use crate::work::deadline::{Deadline, Stopped};
use crate::work::random::Shuffle;

/// Where a model keeps its grid.
pub(crate) struct Layout {
    /// Each variable's cell, and its digit if they are the cube.
    pub places: Vec<(VariableId, Cell, Option<Digit>)>,
    /// In a model of integers, the value that stands for our first digit.
    pub lowest_value: i64,
}

pub(crate) struct OwnModel {
    program: Program,
    layout: Layout,
}

#[derive(Default)]
pub(crate) struct Run {
    /// Up to two, or one under an objective. No rule has been checked. A point may also be no grid at all.
    pub grids: Vec<Result<Grid, Fault>>,
    pub stopped: Option<Stopped>,
    pub work: Work,
    pub seconds: f64,
}

impl OwnModel {
    pub fn new(file: &FileModel, layout: Layout) -> Result<Self, Fault> {
        let mut program =
            Program { rows: file.rows.iter().map(|named| named.row.clone()).collect(), ..Program::default() };
        for (id, column) in file.columns.iter().enumerate() {
            let lower = column.lower.floor() as i32;
            let upper = (column.upper.ceil() as i32).max(lower);
            program.variables.push(Variable { lower, upper, is_auxiliary: false });
            program.continuous.extend((!column.is_integer).then_some(id));
            // A program's own bounds are whole, and leave some room.
            for (bound, limit) in [(column.lower, Limit::AtLeast as fn(i64) -> Limit), (column.upper, Limit::AtMost)] {
                if bound.is_finite() && (bound.fract() != 0.0 || column.upper < column.lower) {
                    program.rows.push(whole_row(&[(id, 1.0)], limit, bound)?);
                }
            }
        }
        let costs = file.costs.as_ref().ok_or("its objective is not a sum of its variables")?;
        program.objective = whole_row(costs, Limit::AtMost, 0.0)?.terms().collect();
        Ok(Self { program, layout })
    }

    pub fn solve(&self, puzzle: &Puzzle, backend: &SharedSolver, shuffle: Shuffle, deadline: Deadline) -> Run {
        let wanted = if puzzle.objective().is_some() { 1 } else { 2 };
        let mut program = self.program.clone();
        let mut run = Run::default();
        while run.grids.len() < wanted && run.stopped.is_none() && run.grids.iter().all(Result::is_ok) {
            let shuffled = Shuffled::of(&program, shuffle);
            let backend = backend.clone();
            let start = Instant::now();
            let (answer, work) =
                in_time(&shuffled.program, deadline, move |program, deadline| backend.solve(program, deadline))
                    .unwrap_or_else(|stopped| (Answer::Stopped(stopped), Work::default()));
            run.seconds += start.elapsed().as_secs_f64();
            run.work += work;
            let (point, stopped) = match answer {
                Answer::Optimal(point) => (Some(point), None),
                Answer::Unproven { best, .. } => (best, Some(Stopped::Failure("a limit was reached".into()))),
                Answer::Stopped(stopped) => (None, Some(stopped)),
                Answer::Infeasible => break,
            };
            run.stopped = stopped;
            if let Some(point) = point.map(|point| shuffled.restore(&point).into_owned()) {
                run.grids.push(self.grid(puzzle, &point));
                self.forbid(&point, puzzle.board().digit_count() as i64, &mut program);
            }
        }
        run
    }

    /// A clue stands where the model has no variable for it.
    fn grid(&self, puzzle: &Puzzle, point: &[f64]) -> Result<Grid, Fault> {
        let mut grid = puzzle.clues.clone();
        for &(_, cell, digit) in &self.layout.places {
            if digit.is_none_or(|digit| digit == grid[cell]) {
                grid[cell] = EMPTY;
            }
        }
        for &(id, cell, digit) in &self.layout.places {
            if is_fractional(point[id]) {
                return Err(fault!("a variable of {cell} is {:.3}; are the variables integers?", point[id]));
            }
            let value = point[id].round() as i64;
            let digit = match digit {
                Some(_) if value == 0 => continue,
                Some(digit) => Some(digit).filter(|_| value == 1),
                None => Digit::try_from(value - self.layout.lowest_value + 1)
                    .ok()
                    .filter(|digit| puzzle.board().digits().contains(digit)),
            };
            let digit = digit.ok_or_else(|| fault!("a variable of {cell} is {value}"))?;
            if std::mem::replace(&mut grid[cell], digit) != EMPTY {
                return Err(fault!("{cell} holds two digits"));
            }
        }
        Ok(grid)
    }

    /// Adds rows by which some cell must change. An integer gets a switch that lifts it, and one that lowers it.
    fn forbid(&self, point: &[f64], digits: i64, program: &mut Program) {
        let mut changes = Vec::new();
        let mut ones = 0;
        for &(id, _, digit) in &self.layout.places {
            let value = point[id].round() as i64;
            if digit.is_none() {
                for sign in [1, -1] {
                    let switch = program.variables.len();
                    program.variables.push(Variable::BINARY);
                    // ±v ≥ ±value + 1 − digits · (1 − switch)
                    let least = Limit::AtLeast((sign * value).saturating_add(1 - digits));
                    program.rows.push(Row::weighted([(id, sign), (switch, -digits)], least));
                    changes.push((switch, -1));
                }
            } else if value == 1 {
                changes.push((id, 1));
                ones += 1;
            }
        }
        program.rows.push(Row::weighted(changes, Limit::AtMost(ones - 1)));
    }
}
