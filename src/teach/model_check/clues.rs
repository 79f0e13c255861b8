//! Sets a model's clues aside, and compares them with the puzzle's.

use super::student::{Statement, Student, is_settled};
use super::wording::spell_in;
use super::{Finding, Means, ModelCheck};
use crate::engines::quick::is_solvable;
use crate::milp::Row;
use crate::puzzle::grid::{Cell, Digit, EMPTY};
use crate::puzzle::primitive::{Digits, Primitive};
use crate::puzzle::rule::{Marked, Rule};
use crate::puzzle::{Grid, Puzzle};
use crate::teach::spelling::listed;
use crate::work::deadline::Stopped;

/// The digits of its one cell that a row allows.
fn allowed_by(row: &Row, cell: Cell, student: &Student) -> Digits {
    let weight = |digit: Digit| {
        row.terms().find(|&(id, _)| id == student.board.cube_index((cell, digit))).map_or(0, |term| term.1)
    };
    student.board.digits().filter(|&digit| row.limit.allows(weight(digit))).collect()
}

/// The digits that the markings on this one cell allow, such as a cage of one cell.
fn allowed_by_rules(cell: Cell, puzzle: &Puzzle) -> Digits {
    let allows = |digit: Digit, rule: &Rule| match rule {
        Rule::Marked(_, Primitive::Allowed(own, allowed)) if *own == cell => allowed.has(digit),
        Rule::Marked(_, Primitive::Linear(linear)) => match &linear.terms[..] {
            [(own, weights)] if *own == cell => linear.comparison.holds(weights[usize::from(digit) - 1], linear.target),
            _ => true,
        },
        _ => true,
    };
    puzzle.board().digits().filter(|&digit| puzzle.rules.list.iter().all(|rule| allows(digit, rule))).collect()
}

/// Which of these digits the logical rules that name a cell keep out of it, with no clue.
fn barred_by_logic(cell: Cell, asked: Digits, puzzle: &Puzzle, means: Means) -> Result<Digits, Stopped> {
    let names_cell =
        |marked: &Marked| marked.marking.logic.is_some() && marked.marking.named_cells().any(|own| own == cell);
    if asked.is_empty() || !puzzle.rules.in_force().any(names_cell) {
        return Ok(Digits::NONE);
    }
    let alone = puzzle.under(puzzle.rules.without_markings_where(|place| !names_cell(&puzzle.rules.marked[place])));
    let mut barred = Vec::new();
    for digit in asked.iter() {
        if !is_solvable(&alone, &Grid::of_placements(puzzle.board(), &[(cell, digit)]), means.deadline)? {
            barred.push(digit);
        }
    }
    Ok(barred.into_iter().collect())
}

/// Whether a reduced model leaves the digit no other cell in one of this cell's regions.
fn is_only_place(student: &Student, puzzle: &Puzzle, cell: Cell, digit: Digit) -> bool {
    let is_closed = |&other: &Cell| other == cell || student.leaves_out((other, digit));
    puzzle.rules.regions().any(|region| region.cells.contains(&cell) && region.cells.iter().all(is_closed))
}

/// A clue is whatever leaves a cell one digit by rows on that cell alone. Returns the rows that it took out.
pub(super) fn set_aside(
    student: &mut Student,
    puzzle: &Puzzle,
    means: Means,
    check: &mut ModelCheck,
) -> Result<Vec<Row>, Stopped> {
    let mut of_cell = vec![Vec::new(); student.cells.len()];
    for (place, Statement { row, cells, .. }) in student.statements.iter().enumerate() {
        if let ([number], false) = (&cells[..], student.has_helper(row)) {
            of_cell[*number].push((place, allowed_by(row, student.cells[*number], student)));
        }
    }
    let all = student.board.which(|_| true);
    let mut is_set_aside = vec![false; student.statements.len()];
    let mut faults = Faults::default();
    for (&cell, rows) in student.cells.iter().zip(&of_cell) {
        let open: Digits = all.iter().filter(|&digit| !student.leaves_out((cell, digit))).collect();
        // A row that allows no digit at all is a mistake, and no clue.
        let narrowing = rows.iter().filter(|(_, allowed)| !allowed.is_empty());
        let fixed_away = student.fixed_away.iter().find(|placement| placement.0 == cell);
        let open: Digits = fixed_away.map_or(open, |&(_, digit)| [digit].into_iter().collect());
        let left = narrowing.clone().fold(open, |left, (_, allowed)| left.and(*allowed));
        let by_rules =
            allowed_by_rules(cell, puzzle).without(barred_by_logic(cell, open.without(left), puzzle, means)?);
        let clue = Some(puzzle.clues[cell]).filter(|&clue| clue != EMPTY);
        let is_ruled_out_by_clues =
            |digit: Digit| clue != Some(digit) && (is_settled(puzzle, (cell, digit)) || !open.has(digit));
        let is_explained = |allowed: Digits| by_rules.without(allowed).iter().all(is_ruled_out_by_clues);
        // Without the variables that the clues settle, a rule's own row may be left with one cell.
        let may_be_rule = student.is_reduced
            && (puzzle.has_markings() || left.iter().any(|digit| is_only_place(student, puzzle, cell, digit)));
        let is_fixed = fixed_away.is_some()
            || left.len() <= 1 && left != by_rules && (clue.is_some() || !is_explained(left) && !may_be_rule);
        for &(place, allowed) in narrowing {
            let says_more_than_rules = !by_rules.without(allowed).is_empty();
            is_set_aside[place] = says_more_than_rules && (is_fixed || is_explained(allowed) && !student.is_reduced);
        }
        let value = |digit: Digit| spell_in(puzzle, cell, digit);
        let own: Vec<Digit> = left.iter().collect();
        match (clue, &own[..]) {
            (Some(clue), [own]) if clue == *own => {}
            (Some(clue), [own]) => {
                faults.wrong.push((cell, format!("{cell} to {}, where the puzzle has {}", value(*own), value(clue))))
            }
            (_, []) => faults.wrong.push((cell, format!("{cell} so that no digit fits it"))),
            (Some(clue), _) => faults.absent.push((cell, format!("{cell} = {}", value(clue)))),
            (None, [own]) if is_fixed => faults.extra.push((cell, format!("{cell} = {}", value(*own)))),
            (None, _) => {}
        }
    }
    faults.report(check);
    let mut flags = is_set_aside.into_iter();
    let clues = student.statements.extract_if(.., |_| flags.next().unwrap_or(false));
    Ok(clues.map(|statement| statement.row).collect())
}

/// Each cell with its part of a sentence.
#[derive(Default)]
struct Faults {
    absent: Vec<(Cell, String)>,
    wrong: Vec<(Cell, String)>,
    extra: Vec<(Cell, String)>,
}

impl Faults {
    fn report(self, check: &mut ModelCheck) {
        let mut all = Vec::new();
        for (faults, start, advice) in [
            (
                self.absent,
                "Your model lacks the clue",
                "Fix the variable of each clue to 1, by a row or by its bounds.",
            ),
            (
                self.wrong,
                "Your model fixes",
                "Compare your list of clues with the puzzle, and mind which index is the row.",
            ),
            (
                self.extra,
                "Your model has a clue that the puzzle doesn't give:",
                "Leave those cells for the solver to fill.",
            ),
        ] {
            if !faults.is_empty() {
                let parts: Vec<String> = faults.iter().map(|(_, part)| part.clone()).collect();
                let cells = faults.iter().map(|(cell, _)| (cell.row(), cell.column())).collect();
                check.findings.push(Finding { cells, ..Finding::new(format!("{start} {}. {advice}", listed(&parts))) });
                all.extend(faults.into_iter().map(|(cell, _)| cell));
            }
        }
        all.sort_unstable();
        check.clues = all.iter().map(Cell::to_string).collect();
    }
}
