//! What the LP relaxation allows in the cells of one rule, in each way to write that rule.

use super::big_m::BigM;
use crate::engines::ilp::Formulation;
use crate::engines::ilp::formulation::Purpose;
use crate::milp::backend::in_time;
use crate::milp::{Limit, Program, Row, polytope};
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Digit, Placement};
use crate::teach::lesson::Settings;
use crate::work::deadline::{Deadline, Stopped};
use crate::work::random::Random;

pub(super) const FILLINGS_TRIED: usize = 40;
/// A smaller difference between two LPs would not show in two decimals.
const LEAST_GAP: f64 = 0.02;

/// Each has the cube's variables first, with the cells, the regions and the clues. None has another marking.
pub(super) struct Relaxations<'a> {
    puzzle: &'a Puzzle,
    cells: &'a [Cell],
    settings: &'a Settings,
    pub without_rule: Program,
    /// Its last variables are those of the [`BigM`].
    pub big_m: Option<Program>,
    pub cube: Program,
}

/// A point of the big-M LP that gives some placements a greater sum than the cube's LP can.
pub(super) struct Gap {
    pub placements: Vec<Placement>,
    pub point: Vec<f64>,
    pub by_big_m: f64,
    pub by_cube: f64,
}

impl<'a> Relaxations<'a> {
    /// `place` is the rule's among the markings.
    pub fn new(
        puzzle: &'a Puzzle,
        place: usize,
        cells: &'a [Cell],
        big_m: Option<&BigM>,
        settings: &'a Settings,
        deadline: Deadline,
    ) -> Result<Self, Stopped> {
        let keeping = |kept: Option<usize>| {
            let alone = puzzle.under(puzzle.rules.without_markings_where(|other| Some(other) != kept));
            Ok::<_, Stopped>(
                Formulation::Textbook.model_for(Purpose::Lp, &alone, settings.sums, deadline)?.program().clone(),
            )
        };
        let without_rule = keeping(None)?;
        let board = puzzle.board();
        let with_rows = |big_m: &BigM| {
            let mut program = without_rule.clone();
            let first = program.variables.len();
            let own = big_m.program();
            program.variables.extend(own.variables);
            for row in own.rows {
                program.rows.push(Row::weighted(row.terms().map(|(id, factor)| (first + id, factor)), row.limit));
            }
            for (&cell, integer) in cells.iter().zip(first..) {
                let terms = board.digits().map(|digit| (board.cube_index((cell, digit)), board.value_in(cell, digit)));
                program.rows.push(Row::weighted(terms.chain([(integer, -1)]), Limit::Exactly(0)));
            }
            program
        };
        Ok(Self { puzzle, cells, settings, big_m: big_m.map(with_rows), cube: keeping(Some(place))?, without_rule })
    }

    /// Those in the rule's cells that are above 0 at some point of one of the programs.
    pub fn candidates(&self, program: &Program, deadline: Deadline) -> Result<Vec<Placement>, Stopped> {
        let board = self.puzzle.board();
        let asked: Vec<Placement> = board.placements().filter(|(cell, _)| self.cells.contains(cell)).collect();
        let mut program = program.clone();
        program.variables.iter_mut().for_each(|variable| variable.is_auxiliary = true);
        asked.iter().for_each(|&placement| program.variables[board.cube_index(placement)].is_auxiliary = false);
        let support = polytope::support(&program, &self.settings.backend, deadline)?.unwrap_or_default();
        Ok(asked.into_iter().zip(support).filter_map(|(placement, is_used)| is_used.then_some(placement)).collect())
    }

    /// Pushes both LPs towards random fillings of the cells. It ends at once at a filling that only big-M reaches.
    pub fn gap(&self, big_m: &Program, deadline: Deadline) -> Result<Option<Gap>, Stopped> {
        let board = self.puzzle.board().clone();
        let cells = self.cells.to_vec();
        let cube = self.cube.clone();
        let backend = self.settings.backend.clone();
        in_time(big_m, deadline, move |big_m, deadline| {
            let mut lps = [(backend.relaxation(big_m)?, big_m), (backend.relaxation(&cube)?, &cube)];
            let mut random = Random::new(0, 0);
            let mut first = None;
            for _ in 0..FILLINGS_TRIED {
                let placements: Vec<Placement> =
                    cells.iter().map(|&cell| (cell, random.below(board.digit_count()) as Digit + 1)).collect();
                let costs: Vec<_> = placements.iter().map(|&placement| (board.cube_index(placement), -1)).collect();
                let [weak, strong] = lps.each_mut().map(|(lp, program)| {
                    lp.minimise(&costs)?;
                    lp.solve(&program.variables, deadline)
                });
                let (Some(point), Some(strong)) = (weak?, strong?) else { break };
                let [by_big_m, by_cube] = [&point, &strong].map(|at| costs.iter().map(|&(id, _)| at[id]).sum::<f64>());
                let gap = (by_big_m > by_cube + LEAST_GAP).then_some(Gap { placements, point, by_big_m, by_cube });
                if gap.as_ref().is_some_and(Gap::is_filling) {
                    return Ok(gap);
                }
                first = first.or(gap);
            }
            Ok(first)
        })?
    }
}

impl Gap {
    /// Whether each of the placements is 1 at the point.
    pub fn is_filling(&self) -> bool {
        self.by_big_m > self.placements.len() as f64 - crate::milp::INTEGRALITY_TOLERANCE
    }
}
