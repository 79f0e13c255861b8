//! What markings add to the model, and how much the way that sums are written matters.

use serde::Serialize;

use super::Lesson;
use crate::deadline::{Deadline, Stopped};
use crate::milp::backend::SharedSolver;
use crate::milp::polytope;
use crate::sudoku::engines::ilp::model::Label;
use crate::sudoku::engines::ilp::{Formulation, Sums};
use crate::sudoku::puzzle::Puzzle;
use crate::sudoku::puzzle::dropped::Dropped;
use crate::sudoku::puzzle::grid::EMPTY;
use crate::sudoku::puzzle::marking::Kind;
use crate::sudoku::puzzle::primitive::{Digits, Primitive};
use crate::sudoku::puzzle::rule::Rule;
use crate::words::{counted, thousands};

#[derive(Serialize)]
pub(crate) struct MarkingFamily {
    pub name: &'static str,
    pub markings: usize,
    /// Of constraints.
    pub count: usize,
    pub meaning: &'static str,
    pub equation: String,
    /// One of its rows, written out. A marking that the other rules imply may have none.
    pub example: Option<String>,
}

/// The LP relaxation under one way to write sums.
pub(crate) struct Strength {
    pub name: &'static str,
    pub variables: usize,
    pub constraints: usize,
    /// For each cell, the digits that have a share at some point of the polytope.
    pub possible: Result<Vec<Digits>, Stopped>,
}

impl Strength {
    /// Plain sums, and then sets. `None` without a sum.
    pub(super) fn of_both(
        puzzle: &Puzzle,
        dropped: &Dropped,
        backend: &SharedSolver,
        deadline: Deadline,
    ) -> Option<[Self; 2]> {
        puzzle.rules.list.iter().find(|rule| matches!(rule, Rule::Marked(_, primitive) if has_sum(primitive)))?;
        Some([Sums::Plain, Sums::Sets].map(|sums| {
            let model = Formulation::Reduced.model_with(puzzle, dropped, sums);
            let support = polytope::support(
                model.program(),
                backend,
                if sums == Sums::Plain { deadline.halfway() } else { deadline },
            );
            let possible = support.map(|support| {
                let mut by_cell = vec![Digits::default(); puzzle.size().pow(2)];
                let ones: Vec<i32> = support.iter().flatten().map(|&is_possible| is_possible.into()).collect();
                for (cell, digit) in model.placements(&ones).into_iter().filter(|_| support.is_some()) {
                    by_cell[cell.index(puzzle.size())] = by_cell[cell.index(puzzle.size())].with(digit);
                }
                by_cell
            });
            Self { name: sums.name(), variables: model.variables().len(), constraints: model.rows().len(), possible }
        }))
    }

    /// Of the digits in empty cells, how many are 0 all over the polytope.
    pub fn ruled_out(&self, puzzle: &Puzzle) -> Option<usize> {
        let open = self.possible.as_ref().ok()?.iter().zip(puzzle.clues.digits()).filter(|&(_, &clue)| clue == EMPTY);
        Some(open.map(|(digits, _)| puzzle.size() - digits.len()).sum())
    }
}

fn has_sum(primitive: &Primitive) -> bool {
    match primitive {
        Primitive::Linear(linear) => !linear.is_count,
        Primitive::OneOf(_, cases) => cases.iter().any(|case| case.sum.is_some()),
        Primitive::Allowed(..) | Primitive::Pair(..) | Primitive::Distinct(_) | Primitive::Visible(..) => false,
    }
}

fn equation(primitive: &Primitive, has_helpers: bool) -> &'static str {
    match primitive {
        Primitive::Allowed(..) => "Σ over barred d of x(c,d) = 0",
        Primitive::Pair(..) => {
            "Σ over d in A of x(a,d) + Σ over e in B of x(b,e) ≤ 1, where no digit of A goes with one of B"
        }
        Primitive::Distinct(_) => "Σ over its cells c of x(c,d) ≤ 1",
        Primitive::Linear(linear) if linear.is_count => "a weighted sum of variables x(c,d), against a number",
        Primitive::Linear(_) if has_helpers => {
            "Σ over allowed sets S of y(S) = 1, with Σ over c of x(c,d) = Σ over S that hold d of y(S)"
        }
        Primitive::Linear(_) => "Σ over c and d of d·x(c,d), against a number",
        Primitive::OneOf(..) => "Σ over cases k of y(k) = 1, with x(c,d) ≤ Σ of y(k) over the cases that allow d in c",
        Primitive::Visible(..) => {
            "one unit flows from cell to cell, through states that hold the tallest so far and the count"
        }
    }
}

impl Lesson<'_> {
    pub fn marking_families(&self) -> Vec<MarkingFamily> {
        let rules = &self.puzzle.rules;
        let family = |&kind: &Kind| {
            let markings = rules.in_force().filter(|marked| marked.marking.kind == kind).count();
            let rows: Vec<_> = self
                .whole()
                .rows()
                .filter(|(label, _)| matches!(label, Label::Marked(own, _) if *own == kind))
                .collect();
            let has_helpers = rows
                .iter()
                .any(|(_, row)| row.terms().any(|(id, _)| self.whole().variables()[id].placement().is_none()));
            let mut equations: Vec<&str> = Vec::new();
            for rule in &rules.list {
                if let Rule::Marked(owner, primitive) = rule
                    && rules.marked[*owner].marking.kind == kind
                    && !equations.contains(&equation(primitive, has_helpers))
                {
                    equations.push(equation(primitive, has_helpers));
                }
            }
            let shown = rows.iter().find(|(label, _)| label.to_string().ends_with("_sum")).or(rows.first());
            (markings > 0).then(|| MarkingFamily {
                name: kind.name(),
                markings,
                count: rows.len(),
                meaning: kind.meaning(),
                equation: equations.join("; "),
                example: shown.map(|(label, row)| self.written_out(label, row)),
            })
        };
        Kind::ALL.iter().filter_map(family).collect()
    }

    pub(super) fn on_markings(&self) -> Option<String> {
        let helpers = self.marked.as_ref()?.variables().len() - self.puzzle.size().pow(3);
        let rows: usize = self.marking_families().iter().map(|family| family.count).sum();
        let variables = match helpers {
            0 => "no variable.".into(),
            _ => {
                counted(helpers as u64, "variable")
                    + ". A new variable, y, only helps to state a rule, so solutions are told apart by x alone."
            }
        };
        Some(format!(
            "A marking needs no new algorithm, only more rows. Here the markings add {} and {variables}",
            counted(rows as u64, "constraint")
        ))
    }

    /// `None` without a sum.
    pub(super) fn on_sums(&self) -> Option<String> {
        let open = self.puzzle.clues.digits().iter().filter(|&&clue| clue == EMPTY).count() * self.puzzle.size();
        let finding = |strength: &Strength| {
            let size = format!(
                "{}, {}",
                counted(strength.variables as u64, "variable"),
                counted(strength.constraints as u64, "constraint")
            );
            match (&strength.possible, strength.ruled_out(self.puzzle)) {
                (Err(stopped), _) => format!("({size}) it is undecided, since {stopped}"),
                (_, count) => format!("({size}) it rules out {}", thousands(count.unwrap_or(0) as u64)),
            }
        };
        let [plain, sets] = self.strengths.as_ref()?.each_ref().map(finding);
        Some(format!(
            "A sum can be one plain row, Σ d·x, or a choice among the sets of digits that have it. Both have the same solutions in whole numbers, but not in fractions: half a 1 and half a 9 pass for a 5 in a plain row. The LP rules a digit out if its variable is 0 all over the polytope. The empty cells could hold {}. With plain sums {plain}. With sets {sets}.",
            counted(open as u64, "digit")
        ))
    }
}
