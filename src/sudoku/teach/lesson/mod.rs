//! The lesson on one puzzle. Every figure comes from the labelled model that is solved.

mod exercises;
mod implied;
pub(crate) mod page;
mod prose;
mod snippet;
pub(crate) mod text;
mod trees;

use std::time::Duration;

use crate::deadline::{Deadline, TIME_IS_UP};
use crate::milp::backend::{MipSolver, Work};
use crate::milp::branch;
use crate::milp::polytope::{self, Polytope};
use crate::milp::rank::RowSpace;
use crate::sudoku::engines::cross_check::Disagreement;
use crate::sudoku::engines::ilp::formulate::{Formulation, index_weight, least_difference, textbook};
use crate::sudoku::engines::ilp::model::{Model, is_fractional};
use crate::sudoku::engines::{cover, verify};
use crate::sudoku::puzzle::dropped::Dropped;
use crate::sudoku::puzzle::grid::{Cell, Placement};
use crate::sudoku::puzzle::{Grid, Puzzle, Verdict};
use trees::Tree;

pub(crate) struct Lesson<'a> {
    pub puzzle: &'a Puzzle,
    pub dropped: &'a Dropped,
    /// Without the dropped constraints, as is `reduced`.
    pub textbook: Model,
    pub reduced: Model,
    pub rank: Option<usize>,
    /// The number of constraints and the rank before any were dropped.
    pub before_dropping: Option<(usize, Option<usize>)>,
    /// Sets of cells that must hold each digit once, though no rule says so.
    pub implied_regions: Vec<Vec<Cell>>,
    /// Over the reduced model's variables.
    pub polytope: Result<Polytope, String>,
    /// The least and greatest score over the polytope, with the variables weighed 1 to N³.
    pub score_range: Option<[f64; 2]>,
    pub branch_work: Work,
    branch_tree: Tree,
    pub dlx_search: crate::exact_cover::Search,
    dlx_tree: Tree,
    /// Up to two, each sorted. With cell constraints dropped they need not be grids.
    pub solutions: Vec<Vec<Placement>>,
    /// Why the branch and bound, and why Algorithm X, stopped early.
    stopped: [Option<String>; 2],
}

impl<'a> Lesson<'a> {
    pub fn prepare(
        puzzle: &'a Puzzle,
        dropped: &'a Dropped,
        backend: &dyn MipSolver,
        time_limit: Duration,
    ) -> Result<Self, Disagreement> {
        let deadline = Deadline::after(Some(time_limit));
        let whole = Formulation::Textbook.model_without(puzzle, dropped);
        let loose = dropped.loose_placements(puzzle);
        let reduced = Formulation::Reduced.model_without(puzzle, dropped).with_zeros(&loose);
        let space = RowSpace::of(&whole);

        let most_nodes = trees::most_nodes(puzzle.size());
        let mut branch_tree = Tree::default();
        let mut watch = |node: branch::Node| branch_tree.add_branch_node(puzzle, &reduced, &node, most_nodes);
        let by_ilp = branch::search(
            &reduced,
            backend,
            // Probing would settle most puzzles, and leave no tree to show.
            branch::Refinement::LookAhead,
            least_difference(&puzzle.rules, dropped),
            deadline.halfway(),
            Some(&mut watch),
        );
        let mut polytope =
            polytope::shape(&reduced, by_ilp.solutions.first().map(|ones| &ones[..]), backend, deadline.halfway());
        let open_range = polytope::index_score_range(&reduced, backend, deadline.halfway()).ok().flatten();
        let by_dlx = cover::trace(puzzle, dropped, most_nodes, deadline);

        let stopped =
            [by_ilp.stopped, (!by_dlx.search.exhausted && by_dlx.solutions.len() < 2).then(|| TIME_IS_UP.into())];
        let ilp_solutions: Vec<_> = by_ilp.solutions.iter().map(|ones| reduced.solution(ones)).collect();
        let mut solutions = cross_check(puzzle, dropped, [&ilp_solutions, &by_dlx.solutions], &stopped)?;
        if let (Some(&extra), [only]) = (loose.first(), &solutions[..]) {
            let mut second = [&only[..], &[extra]].concat();
            second.sort_unstable();
            solutions.push(second);
        }
        if let (Ok(Polytope::Point(point)), false) = (&polytope, loose.is_empty()) {
            polytope = Ok(Polytope::Larger(point.clone()));
        }
        let weigh = |placements: &mut dyn Iterator<Item = Placement>| {
            placements.map(|placement| index_weight(puzzle.size(), placement) as f64).sum::<f64>()
        };
        let (of_clues, of_loose) = (weigh(&mut puzzle.clues.filled()), weigh(&mut loose.iter().copied()));
        Ok(Self {
            puzzle,
            dropped,
            rank: space.as_ref().map(RowSpace::rank),
            before_dropping: (!dropped.is_empty())
                .then(|| textbook(puzzle))
                .map(|model| (model.constraints.len(), RowSpace::of(&model).map(|space| space.rank()))),
            implied_regions: space.map(|space| implied::regions(&puzzle.rules, &whole, &space)).unwrap_or_default(),
            textbook: whole,
            polytope,
            score_range: open_range.map(|[least, most]| [least + of_clues, most + of_clues + of_loose]),
            branch_work: by_ilp.work,
            branch_tree,
            dlx_search: by_dlx.search,
            dlx_tree: Tree::of_algorithm_x(puzzle, &by_dlx),
            reduced,
            solutions,
            stopped,
        })
    }

    pub fn verdict_word(&self) -> &'static str {
        match self.solutions.len() {
            2.. => "multiple",
            _ if self.stopped.iter().all(Option::is_some) => "undecided",
            1 => "unique",
            0 => "unsolvable",
        }
    }

    /// Only where no cell constraint is dropped, so that solutions are grids.
    pub fn verdict(&self) -> Option<Verdict> {
        let grids: Option<Vec<Grid>> = self.solutions.iter().map(|solution| self.grid_of(solution)).collect();
        Some(Verdict::from_search(grids?, self.stopped[0].clone().filter(|_| self.stopped[1].is_some())))
    }

    pub fn grid_of(&self, solution: &[Placement]) -> Option<Grid> {
        let mut grid = Grid::empty(self.puzzle.size());
        solution.iter().for_each(|&(cell, digit)| grid[cell] = digit);
        (solution.iter().map(|&(cell, _)| cell).eq(Cell::all(grid.size()))).then_some(grid)
    }

    pub fn is_cross_checked(&self) -> bool {
        self.stopped.iter().all(Option::is_none)
    }

    pub fn is_finished(&self) -> bool {
        self.is_cross_checked() && self.polytope.is_ok()
    }

    pub fn is_lp_unique(&self) -> Option<bool> {
        self.polytope.as_ref().ok().map(|polytope| matches!(polytope, Polytope::Point(_)))
    }

    /// The point of the relaxation that the lesson shows.
    fn lp_point(&self) -> &[f64] {
        match &self.polytope {
            Ok(Polytope::Point(point) | Polytope::Larger(point)) => point,
            Ok(Polytope::Empty) | Err(_) => &[],
        }
    }

    pub fn fractional_variables(&self) -> usize {
        self.lp_point().iter().filter(|&&value| is_fractional(value)).count()
    }
}

/// Each engine gives up to two solutions. One that finished with fewer has found them all.
fn cross_check(
    puzzle: &Puzzle,
    dropped: &Dropped,
    found: [&Vec<Vec<Placement>>; 2],
    stopped: &[Option<String>; 2],
) -> Result<Vec<Vec<Placement>>, Disagreement> {
    for (at, engine) in ["ILP", "DLX"].into_iter().enumerate() {
        for solution in found[at] {
            verify::check_placements(puzzle, dropped, solution)
                .map_err(|fault| Disagreement(format!("the rule checker rejects a solution of {engine}: {fault}")))?;
        }
        if stopped[at].is_none()
            && found[at].len() < 2
            && !found[1 - at].iter().all(|solution| found[at].contains(solution))
        {
            return Err(Disagreement(format!("{engine} denies a solution that the other engine found")));
        }
    }
    Ok(found[usize::from(found[1].len() > found[0].len())].clone())
}
