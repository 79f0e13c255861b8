//! Marks a student's answer.

mod ampl;
mod digits;
mod entry;
mod extras;
mod julia;
mod names;
mod printed_grid;
mod status;
mod values;

use std::time::Duration;

use entry::{Entry, Variable};
use extras::Extras;
use values::Indexing;

use crate::engines::ilp::formulation::textbook;
use crate::engines::ilp::model::CubeModel;
use crate::engines::quick::{is_solvable, shrink_conflict, verdict_with};
use crate::engines::verify::{broken_in_genre, broken_markings};
use crate::formats::genres::answer;
use crate::formats::scan::index_order::IndexOrder;
use crate::milp::{INTEGRALITY_TOLERANCE, Limit};
use crate::puzzle::grid::{Cell, EMPTY, Placement};
use crate::puzzle::rule::Marked;
use crate::puzzle::{Grid, Puzzle, Verdict};
use crate::text::fault::Fault;
use crate::text::source::normalise;
use crate::work::deadline::{Deadline, Stopped};

pub(crate) enum Assessment {
    /// With the grid, in which extra cells may be empty.
    Correct(Grid),
    /// Each broken constraint, bound or marking, starting with its name.
    Violations(Vec<String>),
    /// A half-filled grid that can be completed, with the number of its entries.
    RightSoFar(usize),
    /// Entries of a half-filled grid that no solution has.
    WrongEntries(Vec<Placement>),
    /// Entries that each fit some solution, but no solution together.
    ClashingEntries(Vec<Placement>),
    PuzzleUnsolvable,
    /// The file is a solver's report, and says so itself.
    SaidInfeasible,
    Undecided(Stopped),
}

/// An assessment, with a note on how the answer was read.
type Outcome = Result<(Assessment, Option<Fault>), Fault>;

/// Marks a grid, or what a solver printed.
pub(crate) fn mark(puzzle: &Puzzle, text: &str, order: Option<IndexOrder>, time_limit: Option<Duration>) -> Outcome {
    let extras = Extras::of(puzzle, text);
    if !extras.violations.is_empty() {
        return Ok((Assessment::Violations(extras.violations), None));
    }
    let marker = Marker { puzzle, unmarked: puzzle.without_markings(), extras: extras.stated, order, time_limit };
    if let Some(grid) = answer::read(puzzle, &extras.rest) {
        return Ok((marker.mark_grid(&grid?), None));
    }
    let report = normalise(&extras.rest).to_ascii_lowercase();
    let outcome = marker.mark_report(&extras.rest, &report);
    if !is_correct(&outcome) {
        julia::refuse_if_cut(&report)?;
    }
    outcome
}

struct Marker<'a> {
    puzzle: &'a Puzzle,
    /// It has no extra cells either.
    unmarked: Puzzle,
    /// What the answer puts in the extra cells.
    extras: Grid,
    order: Option<IndexOrder>,
    time_limit: Option<Duration>,
}

impl Marker<'_> {
    /// `report` is the text in plain characters and in lower case.
    fn mark_report(&self, text: &str, report: &str) -> Outcome {
        let puzzle = self.puzzle;
        let as_grid = || {
            let (grid, note) = printed_grid::find(puzzle, text, self.order)?;
            Ok((self.mark_grid(&grid), note))
        };
        if status::says_infeasible(report) {
            // A program that goes on to look for a second solution ends with that word too.
            return Some(as_grid()).filter(is_correct).unwrap_or(Ok((Assessment::SaidInfeasible, None)));
        }
        status::refuse_if_nameless(report)?;
        let variables = entry::likeliest(entries(text, report, puzzle.size())?, puzzle.size());
        if variables.iter().all(|variable| variable.is_slight(puzzle.size())) {
            let is_given_whole = !puzzle.clues.digits().contains(&EMPTY);
            match as_grid() {
                Ok(outcome) => return Ok(outcome),
                Err(_) if is_given_whole && status::solves_empty_model(report) => return self.mark_values(&[]),
                Err(fault) if variables.is_empty() => return Err(fault),
                Err(_) => {}
            }
        }
        most_favourable(variables.iter().map(|variable| self.mark_variable(variable)).collect())
    }

    fn mark_variable(&self, variable: &Variable) -> Outcome {
        if variable.is_cube() {
            return self.mark_values(&variable.entries);
        }
        let digits = digits::read(&variable.entries, &self.unmarked.clues, self.order)?;
        if digits.violations.is_empty() {
            Ok((self.mark_grid(&digits.grid), digits.note))
        } else {
            Ok((Assessment::Violations(digits.violations), digits.note))
        }
    }

    /// Only the cube's variables count, so any formulation of the markings will do.
    fn mark_values(&self, entries: &[Entry]) -> Outcome {
        let model = textbook(&self.unmarked);
        let readings = Indexing::best(entries, &self.unmarked.clues, self.order)?;
        let marked = |indexing: &Indexing| {
            let values = indexing.values(entries, &self.unmarked.clues)?;
            Ok((self.assess(&model, &values), indexing.in_words(entries, model.board(), readings.len() > 1)))
        };
        most_favourable(readings.iter().map(marked).collect())
    }

    /// The grid may leave the clues out.
    fn mark_grid(&self, answer: &Grid) -> Assessment {
        let puzzle = self.puzzle;
        let mut grid = puzzle.clues.clone();
        answer
            .filled()
            .filter(|(cell, _)| !cell.is_extra())
            .chain(self.extras.filled())
            .for_each(|(cell, digit)| grid[cell] = digit);
        if puzzle.board().drawn_cells().any(|cell| grid[cell] == EMPTY) {
            let broken = broken_in_words(puzzle, &grid);
            if !broken.is_empty() {
                return Assessment::Violations(broken);
            }
            return mark_entries(puzzle, &grid, Deadline::after(self.time_limit)).unwrap_or_else(Assessment::Undecided);
        }
        let model = textbook(&self.unmarked);
        self.assess(&model, &model.values_for(&grid).into_iter().map(f64::from).collect::<Vec<_>>())
    }

    /// `values` follow the variables of `model`, the textbook model without the puzzle's markings.
    fn assess(&self, model: &CubeModel, values: &[f64]) -> Assessment {
        let puzzle = self.puzzle;
        let mut violations = violated_rows(puzzle, model, values);
        let ones: Vec<i32> = values.iter().map(|&value| i32::from(!is_off(value, 1.0))).collect();
        let mut grid = model.grid(&ones).on(puzzle.board());
        for cell in puzzle.board().extra_cells() {
            let clue = puzzle.clues[cell];
            grid[cell] = if self.extras[cell] == EMPTY { clue } else { self.extras[cell] };
            if clue != EMPTY && grid[cell] != clue {
                violations.push(format!("{cell} must be {}, which is its clue", puzzle.board().value_in(cell, clue)));
            }
        }
        violations.extend(broken_in_words(puzzle, &grid));
        // An answer may leave extra cells out, if some values for them complete it.
        let open: Vec<_> =
            puzzle.board().extra_cells().filter(|&cell| grid[cell] == EMPTY).map(|cell| cell.to_string()).collect();
        if violations.is_empty() && !open.is_empty() {
            match is_solvable(puzzle, &grid, Deadline::after(self.time_limit)) {
                Ok(true) => {}
                Ok(false) => violations.push(format!("{}: with this grid, no values meet the rules", open.join(", "))),
                Err(stopped) => return Assessment::Undecided(stopped),
            }
        }
        if violations.is_empty() { Assessment::Correct(grid) } else { Assessment::Violations(violations) }
    }
}

fn entries(text: &str, report: &str, size: usize) -> Result<Vec<Entry>, Fault> {
    if let Some(lines) = names::pulp_json_as_lines(text) {
        return Ok(names::entries(&lines.to_ascii_lowercase()));
    }
    Ok([names::entries(report), ampl::entries(report)?, julia::entries(report, size)?].into_iter().flatten().collect())
}

fn is_correct(outcome: &Outcome) -> bool {
    matches!(outcome, Ok((Assessment::Correct(_), _)))
}

/// A doubt is settled in the student's favour. Otherwise the first reading counts, which is the likeliest.
fn most_favourable(mut readings: Vec<Outcome>) -> Outcome {
    readings.swap_remove(readings.iter().position(is_correct).unwrap_or(0))
}

fn is_off(value: f64, target: f64) -> bool {
    (value - target).abs() > INTEGRALITY_TOLERANCE
}

/// The constraints and bounds that these values break.
fn violated_rows(puzzle: &Puzzle, model: &CubeModel, values: &[f64]) -> Vec<String> {
    let shown = |value: f64| (value * 1e6).round() / 1e6 + 0.0;
    let mut violations = Vec::new();
    for (label, row) in model.rows() {
        let sum = row.activity(values);
        if row.limit.miss(sum) > INTEGRALITY_TOLERANCE * row.len() as f64 {
            let used = model.sum_in_words(row.terms().filter(|&(id, _)| is_off(values[id], 0.0)));
            let terms = if used.is_empty() { "its sum" } else { &used };
            let demand = match row.limit {
                Limit::Exactly(rhs) => rhs.to_string(),
                Limit::AtMost(rhs) => format!("at most {rhs}"),
                Limit::AtLeast(rhs) => format!("at least {rhs}"),
            };
            violations.push(format!("{label}: {terms} is {}, but must be {demand}", shown(sum)));
        }
    }
    for ((x, (cell, digit)), &value) in model.variables().iter().zip(model.cube()).zip(values) {
        if puzzle.clues[cell] == digit && is_off(value, 1.0) {
            violations.push(format!("{x} is {}, but the clue at {cell} makes it 1", shown(value)));
        } else if is_off(value, 0.0) && is_off(value, 1.0) {
            violations.push(format!("{x} is {}, but must be 0 or 1", shown(value)));
        }
    }
    violations
}

fn broken_in_words(puzzle: &Puzzle, grid: &Grid) -> Vec<String> {
    let explained = |Marked { name, marking, .. }: &Marked| {
        format!("{name} ({marking}) is broken: {}", marking.meaning().trim_end_matches('.'))
    };
    let in_genre = broken_in_genre(puzzle, grid);
    // The genre's own words stand for its lines of rule text.
    let said = &puzzle.rules.marked[..if in_genre.is_empty() { 0 } else { puzzle.rules.genre_share.marked }];
    let others = broken_markings(puzzle, grid).filter(|broken| said.iter().all(|marked| marked.name != broken.name));
    in_genre.into_iter().chain(others.map(explained)).collect()
}

fn mark_entries(puzzle: &Puzzle, grid: &Grid, deadline: Deadline) -> Result<Assessment, Stopped> {
    let entries: Vec<Placement> = grid.filled().filter(|&(cell, digit)| puzzle.clues[cell] != digit).collect();
    let verdict = verdict_with(puzzle, &puzzle.clues, deadline);
    if verdict == Verdict::Unsolvable {
        return Ok(Assessment::PuzzleUnsolvable);
    }
    let mut wrong = Vec::new();
    for &(cell, digit) in
        entries.iter().filter(|&&(cell, digit)| verdict.solutions().iter().all(|solution| solution[cell] != digit))
    {
        let mut alone = puzzle.clues.clone();
        let overwrites_clue = std::mem::replace(&mut alone[cell], digit) != EMPTY;
        if overwrites_clue || matches!(verdict, Verdict::Unique(_)) || !is_solvable(puzzle, &alone, deadline)? {
            wrong.push((cell, digit));
        }
    }
    if !wrong.is_empty() {
        return Ok(Assessment::WrongEntries(wrong));
    }
    if is_solvable(puzzle, grid, deadline)? {
        return Ok(Assessment::RightSoFar(entries.len()));
    }
    let mut suspects: Vec<Cell> = entries.iter().map(|&(cell, _)| cell).collect();
    shrink_conflict(puzzle, grid, &mut suspects, deadline);
    Ok(Assessment::ClashingEntries(suspects.into_iter().map(|cell| (cell, grid[cell])).collect()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::ilp::model::Label;
    use crate::milp::Row;
    use crate::test_puzzles::{EMPTY_4X4, classic};

    #[test]
    fn a_row_is_marked_by_its_own_sense_and_coefficients() {
        let mut model = textbook(&classic(EMPTY_4X4));
        let values: Vec<f64> =
            model.values_for(&classic("1234341221434321").clues).into_iter().map(f64::from).collect();
        for limit in [Limit::AtMost(5), Limit::AtLeast(-9), Limit::AtLeast(0)] {
            model.add_row(Label::Forbid, Row::weighted([(0, 2), (1, 7), (5, -3)], limit));
        }
        let lines = violated_rows(&classic(EMPTY_4X4), &model, &values);
        assert_eq!(lines, ["forbid_solution: 2 x_r1_c1_d1 − 3 x_r1_c2_d2 is -1, but must be at least 0"]);
    }
}
