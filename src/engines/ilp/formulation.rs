//! Puts a puzzle's model together, in one of the ways to write it down.

use std::cell::LazyCell;
use std::collections::HashMap;

use super::model::{CubeModel, Label, VariableLabel};
use super::scope::{Scope, prefixes};
use super::sums::Sums;
use super::{big_m, formulate};
use crate::milp::VariableId;
use crate::milp::export::Export;
use crate::puzzle::board::Board;
use crate::puzzle::grid::Placement;
use crate::puzzle::marking::Kind;
use crate::puzzle::objective::Objective;
use crate::puzzle::rule::{Rule, Rules};
use crate::puzzle::sight::Sight;
use crate::puzzle::{Puzzle, implied};
use crate::text::fault::{Fault, fault};
use crate::text::words::abridged;
use crate::work::deadline::{Deadline, Stopped};

/// How much of the model is written down.
///
/// [`Solver`](crate::sudoku::Solver) has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Formulation {
    /// Without the variables and constraints that the clues directly fix or rule out.
    #[default]
    #[cfg_attr(feature = "cli", value(help = None))]
    Reduced,
    /// Every variable and every constraint, with the clues as bounds.
    #[cfg_attr(feature = "cli", value(help = None))]
    Textbook,
    /// One integer for each cell, with a binary variable and two big-M rows for each two cells that must differ.
    #[cfg_attr(feature = "cli", value(help = None))]
    BigM,
    /// As `Reduced`, with a flow for each `connected` rule. `Reduced` is this where a model is written out or optimised.
    #[cfg_attr(feature = "cli", value(help = None))]
    Flow,
    /// As `Reduced`, with the rows of `connected` added only once a solution breaks them. `Reduced` is this elsewhere.
    #[cfg_attr(feature = "cli", value(help = None))]
    Lazy,
}

/// What will search a model. That bears only on the rows of markings.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Lp,
    /// The same with bits in place of a flow's integers, for what takes only binary variables.
    Binary,
    /// With the rows of `propagation.rs`.
    Proof,
    /// With those, and with implied sums. A proof must not take those on trust.
    Learning,
}

impl Formulation {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Reduced => "reduced",
            Self::Textbook => "textbook",
            Self::BigM => "big-m",
            Self::Flow => "flow",
            Self::Lazy => "lazy",
        }
    }

    /// Whether it can state this puzzle, without what its filter leaves out.
    pub(crate) fn check(self, puzzle: &Puzzle) -> Result<(), Fault> {
        match self {
            Self::BigM if puzzle.size() > big_m::LARGEST_GRID => {
                Err(fault!("the big-M model is for grids up to {0}×{0}", big_m::LARGEST_GRID))
            }
            Self::BigM if puzzle.rules.filter.rows().next().is_none() && !puzzle.rules.drops_only_whole_rules() => {
                Err("the big-M model can drop only whole regions".into())
            }
            _ => Ok(()),
        }
    }

    /// The same, for a job that needs every row at the start.
    pub(crate) fn check_whole(self, puzzle: &Puzzle) -> Result<(), Fault> {
        if self == Self::Lazy && puzzle.rules.areas().next().is_some() {
            return Err(
                "this needs all rows of `connected` at the start, so take the formulation flow, not lazy".into()
            );
        }
        self.check(puzzle)
    }

    pub(crate) fn model(self, puzzle: &Puzzle) -> CubeModel {
        self.model_with(puzzle, Sums::Auto)
    }

    /// However long it takes.
    pub(crate) fn model_with(self, puzzle: &Puzzle, sums: Sums) -> CubeModel {
        self.model_for(Purpose::Lp, puzzle, sums, Deadline::default()).expect("only a deadline stops it")
    }

    pub(crate) fn model_for(
        self,
        purpose: Purpose,
        puzzle: &Puzzle,
        sums: Sums,
        deadline: Deadline,
    ) -> Result<CubeModel, Stopped> {
        if self == Self::BigM {
            let needs_cube = puzzle.rules.list.len() > puzzle.rules.regions().count()
                || puzzle.objective().is_some_and(Objective::needs_cube);
            let mut model = if needs_cube {
                whole_model(puzzle, sums, purpose, Regions::LeftOut, deadline)?
            } else {
                CubeModel::empty(puzzle.board())
            };
            big_m::add_integers(&mut model, puzzle);
            return Ok(model);
        }
        let mut whole = whole_model(puzzle, sums, purpose, Regions::Stated, deadline)?;
        whole.promise_least_lost(least_difference(&puzzle.rules));
        Ok(if self == Self::Textbook { whole } else { whole.without_clues() })
    }

    /// `model` is this formulation of the puzzle.
    pub(crate) fn export<'a>(self, puzzle: &Puzzle, model: &'a CubeModel) -> Export<'a, VariableLabel, Label> {
        let board = puzzle.board();
        let size = board.digit_count();
        let variables = model.variables().len();
        let rows = model.rows().len();
        let variant: String = puzzle.rules.variant_name().escape_default().take(200).collect();
        let mut heading = vec![
            if board.is_square() {
                format!("{size}x{size} Sudoku, variant {variant}")
            } else {
                format!("Board {}, variant {variant}", board.measures())
            },
            format!("The {} model: {variables} variables, {rows} constraints.", self.name()),
        ];
        heading.extend(puzzle.symbols.mapping(size).filter(|_| !board.starts_at_zero()));
        heading.push(match self {
            Self::BigM => "v_r3_c4 is the digit in row 3, column 4. The clues:".into(),
            _ => "x_r3_c4_d5 = 1 when row 3, column 4 holds digit 5. The clues:".into(),
        });
        for row in board.places().collect::<Vec<_>>().chunks(board.columns()) {
            let spell = |&place| if board.has(place) { puzzle.symbols.spell(puzzle.clues[place]) } else { "#".into() };
            let spelled: Vec<_> = row.iter().map(spell).collect();
            heading.push(format!("  {}", spelled.join(" ")));
        }
        heading.extend(puzzle.rules.definitions.iter().map(|line| abridged(line.to_string())));
        heading.extend(
            puzzle.rules.in_force().map(|marked| format!("{}: {}", marked.name, abridged(marked.marking.to_string()))),
        );
        Export { model, name: "sudoku", heading, relax: false }
    }
}

pub(crate) fn textbook(puzzle: &Puzzle) -> CubeModel {
    let mut model = Formulation::Textbook.model(puzzle);
    // Another solution has another digit in some cell.
    model.promise_least_lost(1);
    model
}

/// Big-M states the regions on its integers, and so takes the cube without them.
#[derive(Clone, Copy, PartialEq)]
enum Regions {
    Stated,
    LeftOut,
}

fn whole_model(
    puzzle: &Puzzle,
    sums: Sums,
    purpose: Purpose,
    regions: Regions,
    deadline: Deadline,
) -> Result<CubeModel, Stopped> {
    let rules = &puzzle.rules;
    let board = puzzle.board();
    let mut model = CubeModel::empty(board);
    model
        .reserve(board.cell_count() * board.digit_count(), board.cell_count() + board.digit_count() * rules.list.len());
    formulate::add_variables(&mut model, puzzle);
    formulate::add_cells(&mut model, puzzle);
    for region in rules.regions().filter(|_| regions == Regions::Stated) {
        deadline.check()?;
        formulate::add_region(&mut model, puzzle, region);
    }

    let sight = LazyCell::new(|| Sight::new(rules));
    let filter = &rules.filter;
    let mut prefixes = prefixes(rules);
    for (number, rule) in rules.list.iter().enumerate() {
        let Rule::Marked(owner, primitive) = rule else { continue };
        deadline.check()?;
        let marked = &rules.marked[*owner];
        let mut scope = Scope {
            model: &mut model,
            sight: &sight,
            sums,
            kind: marked.marking.kind,
            prefix: prefixes.next().unwrap_or_default(),
            rule: marked.name.as_str().into(),
            purpose,
            filter,
            named_sums: HashMap::new(),
            deadline,
        };
        scope.add(primitive, number)?;
    }
    if purpose == Purpose::Learning && puzzle.has_markings() {
        for (linear, number) in implied::sums(rules, &sight).iter().map(|sum| &sum.linear).zip(1..) {
            let prefix = format!("implied{number}");
            let rule = prefix.as_str().into();
            let named_sums = HashMap::new();
            Scope {
                model: &mut model,
                sight: &sight,
                sums,
                kind: Kind::Sum,
                prefix,
                rule,
                purpose,
                filter,
                named_sums,
                deadline,
            }
            .linear(linear)?;
        }
    }
    Ok(model)
}

/// The fewest cells in which two solutions can differ, as far as we know.
///
/// In a Latin square a changed cell forces another change in its row, and each of those two forces
/// one in its column: four. Without all rows and columns, we claim only one.
fn least_difference(rules: &Rules) -> usize {
    if rules.is_latin() && rules.filter.constraint_names.is_empty() { 4 } else { 1 }
}

/// Weighs x(r,c,d) by its place in the cube, from 1 to N³. Every feasible point scores the same.
pub(crate) fn index_weight(board: &Board, placement: Placement) -> i64 {
    board.cube_index(placement) as i64 + 1
}

pub(crate) fn index_objective(model: &CubeModel) -> Vec<(VariableId, i64)> {
    model.cube().map(|placement| index_weight(model.board(), placement)).enumerate().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_puzzles::{HYPER, TUTORIAL, classic, hyper};

    fn sizes(model: &CubeModel) -> (usize, usize) {
        (model.variables().len(), model.rows().len())
    }

    #[test]
    fn the_textbook_model_is_whole_with_clues_as_bounds() {
        let model = textbook(&classic(TUTORIAL));
        assert_eq!(sizes(&model), (729, 324));
        assert_eq!(model.program().variables.iter().filter_map(|variable| variable.fixed()).sum::<i32>(), 21);
        assert_eq!(sizes(&textbook(&hyper(HYPER))), (729, 360));
    }

    #[test]
    fn a_window_constraint_sums_one_level_of_its_nine_cells() {
        let model = textbook(&hyper(HYPER));
        let (_, window) = model.rows().find(|(label, _)| label.to_string() == "window2_digit7").unwrap();
        let names: Vec<_> = window.terms().map(|(id, _)| model.variables()[id].to_string()).collect();
        assert_eq!((names.len(), &*names[0], &*names[8]), (9, "x_r2_c6_d7", "x_r4_c8_d7"));
    }

    #[test]
    fn one_clue_removes_its_pillar_its_peers_and_four_constraints() {
        let model = Formulation::Reduced.model(&classic(&format!("5{}", ".".repeat(80))));
        assert_eq!(sizes(&model), (729 - 9 - 20, 324 - 4));
    }

    #[test]
    fn a_forced_cell_is_left_to_the_backend() {
        assert_eq!(sizes(&Formulation::Reduced.model(&classic(".234341221434321"))), (1, 4));
    }
}
