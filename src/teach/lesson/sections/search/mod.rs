//! The two searches, and the verdict that they must agree on.

mod trees;

use minijinja::context;
use serde_json::{Value, json};

use super::{Exercise, Part, Prepared, Section};
use crate::Error;
use crate::draw::terminal;
use crate::engines::cover;
use crate::engines::cross_check::{Testimony, reconcile};
use crate::engines::ilp::islands::Cutter;
use crate::engines::ilp::model::CubeModel;
use crate::engines::verify::{check_placements, plain_obstacle};
use crate::milp::backend::SharedSolver;
use crate::milp::{Solution, Work, branch};
use crate::puzzle::grid::{Cell, Placement};
use crate::puzzle::{Grid, Puzzle, Verdict};
use crate::teach::lesson::subject::Subject;
use crate::teach::lesson::text::paragraph;
use crate::teach::spelling::{has_short_regions, mapping, spell};
use crate::text::words::{counted, thousands};
use crate::work::deadline::{Deadline, Stopped};
use trees::Tree;

pub(in crate::teach::lesson) struct Search {
    branch_work: Work,
    branch_tree: Tree,
    /// The first that branch and bound found, over the reduced model's variables.
    first_point: Option<Solution>,
    dlx_search: crate::exact_cover::Search,
    dlx_tree: Tree,
    /// Up to two, each sorted. With cell constraints dropped they need not be grids.
    pub solutions: Vec<Vec<Placement>>,
    /// Why the branch and bound, and why Algorithm X, stopped early.
    stopped: [Option<Stopped>; 2],
}

/// The search is the subject's, so its section holds nothing.
struct Trees;

pub(super) fn prepare(_: &Subject, _: Deadline) -> Prepared {
    Ok(Box::new(Trees))
}

impl Search {
    /// It adds to `reduced` the cuts that it needs.
    pub fn run(
        puzzle: &Puzzle,
        reduced: &mut CubeModel,
        mut cutter: Cutter,
        whole: &CubeModel,
        loose: &[Placement],
        backend: &SharedSolver,
        deadline: Deadline,
    ) -> Result<Self, Error> {
        let most_nodes = trees::most_nodes(puzzle.board().cell_count());
        let turn = deadline.halfway();
        // A search that learns finds most of them far sooner than one that starts again after each round.
        for cut in cutter.needed_in(reduced, reduced.program(), backend, turn.halfway()) {
            cut.add_to(reduced);
        }
        let (by_ilp, branch_nodes) = loop {
            // Probing would settle most puzzles, and leave no tree to show.
            let (outcome, nodes) =
                branch::search(reduced.program(), backend, branch::Refinement::LookAhead, most_nodes, turn);
            let cuts: Vec<_> = outcome.solutions.iter().flat_map(|found| cutter.cuts(&reduced.grid(found))).collect();
            if cuts.is_empty() {
                break (outcome, nodes);
            }
            for cut in cuts {
                cut.add_to(reduced);
            }
        };
        let reduced = &*reduced;
        let by_dlx = cover::trace(puzzle, most_nodes, deadline.halfway());

        let dlx_stopped = (!by_dlx.search.exhausted && by_dlx.solutions.len() < 2).then_some(Stopped::TimeLimit);
        let stopped = [by_ilp.stopped, dlx_stopped];
        let ilp_solutions: Vec<_> = by_ilp.solutions.iter().map(|solution| reduced.placements(solution)).collect();
        let testimonies =
            [testimony("ILP", &ilp_solutions, &stopped[0]), testimony("DLX", &by_dlx.solutions, &stopped[1])];
        let best = reconcile(&testimonies, |solution| check_placements(puzzle, solution))?;
        let mut solutions: Vec<_> = testimonies[best].shown.iter().copied().cloned().collect();
        if let (Some(&extra), [only]) = (loose.first(), &solutions[..]) {
            let mut second = [&only[..], &[extra]].concat();
            second.sort_unstable();
            solutions.push(second);
        }
        Ok(Self {
            branch_work: by_ilp.work,
            branch_tree: Tree::of_branch_and_bound(puzzle, [reduced, whole], &branch_nodes, by_ilp.work.nodes),
            first_point: by_ilp.solutions.into_iter().next(),
            dlx_search: by_dlx.search,
            dlx_tree: Tree::of_algorithm_x(puzzle, whole, &by_dlx),
            solutions,
            stopped,
        })
    }

    pub fn first_point(&self) -> Option<&[i32]> {
        self.first_point.as_deref()
    }

    pub fn verdict_word(&self) -> &'static str {
        verdict_word(self.solutions.len(), self.stopped.iter().all(Option::is_some))
    }

    /// Only where no cell constraint is dropped, so that solutions are grids.
    pub fn verdict(&self, subject: &Subject) -> Option<Verdict> {
        let grids: Option<Vec<Grid>> =
            self.solutions.iter().map(|solution| grid_of(subject.puzzle, solution)).collect();
        Some(Verdict::from_search(grids?, self.stopped[0].clone().filter(|_| self.stopped[1].is_some())))
    }

    fn on_search(&self, subject: &Subject) -> String {
        let work = self.branch_work;
        format!(
            "Branch and bound visits {} and solves {}, of which {} infeasible. {}.",
            counted(work.nodes, "node"),
            counted(work.lp_solves, "LP"),
            if work.lp_prunes == 1 { "1 is".into() } else { format!("{} are", thousands(work.lp_prunes)) },
            match subject.marked {
                None if has_short_regions(subject.puzzle) => format!(
                    "The exact cover, in which a short region may lack a digit, visits {}",
                    counted(self.dlx_search.nodes, "node")
                ),
                Some(_) => format!(
                    "The exact cover, which has colours for the markings, visits {}",
                    counted(self.dlx_search.nodes, "node")
                ),
                None => format!(
                    "Algorithm X makes {}, with {} to its links. With forced steps folded, its tree has {}",
                    counted(self.dlx_search.nodes, "call"),
                    counted(self.dlx_search.updates, "update"),
                    counted(self.dlx_tree.total as u64, "node")
                ),
            }
        )
    }

    fn on_verdict(&self, subject: &Subject) -> String {
        let model = if subject.puzzle.rules.filter.keeps_all() {
            "The puzzle"
        } else {
            "Without the dropped constraints, the puzzle"
        };
        let finding = match self.verdict_word() {
            "unique" => format!("{model} has exactly one solution."),
            "multiple" => format!("{model} has more than one solution."),
            "unsolvable" => {
                let obstacle = plain_obstacle(subject.puzzle).filter(|_| subject.puzzle.rules.filter.keeps_all());
                format!("{model} has no solution{}.", obstacle.map(|why| format!(", since {why}")).unwrap_or_default())
            }
            _ => {
                return format!(
                    "The verdict is undecided: {}.",
                    self.stopped[0].as_ref().unwrap_or(&Stopped::TimeLimit)
                );
            }
        };
        let check = match &self.stopped {
            [None, None] if self.solutions.is_empty() => "Both searches agree.".into(),
            [None, None] => "Both searches agree, and a plain rule checker accepts what they found.".into(),
            [Some(reason), _] => format!("This is not cross-checked: branch and bound stopped, since {reason}."),
            [_, Some(reason)] => format!("This is not cross-checked: Algorithm X stopped, since {reason}."),
        };
        format!("{finding} {check}")
    }

    fn solution_pictures(&self, puzzle: &Puzzle, colour: bool) -> String {
        let picture = |solution: &Vec<Placement>| match grid_of(puzzle, solution) {
            // These are any solutions, and not the best.
            Some(grid) => terminal::without_objective(puzzle, &grid, colour),
            None => solution_rows(puzzle, solution).join("\n") + "\n",
        };
        textwrap::indent(&self.solutions.iter().map(picture).collect::<Vec<_>>().join("and a second solution:\n"), "  ")
    }

    /// The verdict and the solutions, for the terminal.
    pub fn conclusion(&self, subject: &Subject, colour: bool) -> String {
        paragraph(&self.on_verdict(subject)) + &self.solution_pictures(subject.puzzle, colour)
    }

    pub fn is_finished(&self) -> bool {
        self.stopped.iter().all(Option::is_none)
    }

    pub fn verdict_figures(&self, subject: &Subject) -> Value {
        if subject.is_handout {
            return json!({});
        }
        let puzzle = subject.puzzle;
        let line = |solution: &Vec<Placement>| match grid_of(puzzle, solution) {
            Some(grid) => puzzle.line(&grid),
            None => solution_rows(puzzle, solution).join(" "),
        };
        let mut figures = json!({
            "branch_nodes": self.branch_work.nodes,
            "lp_solves": self.branch_work.lp_solves,
            "lp_prunes": self.branch_work.lp_prunes,
            "dlx_nodes": self.dlx_search.nodes,
            "verdict": self.verdict_word(),
            "solutions": self.solutions.iter().map(line).collect::<Vec<_>>(),
            "cross_checked": self.is_finished(),
        });
        if puzzle.board().extra_cells().len() > 0 {
            let values = |solution: &Vec<Placement>| -> Value {
                Grid::of_placements(puzzle.board(), solution).extra().into_iter().collect()
            };
            figures["extra"] = self.solutions.iter().map(values).collect();
        }
        figures
    }
}

impl Section for Trees {
    fn text(&self, subject: &Subject) -> String {
        if subject.is_handout {
            return paragraph("Your task: find out whether the model has no solution, one or several.");
        }
        paragraph(&subject.search.on_search(subject))
    }

    fn exercises(&self, subject: &Subject) -> Vec<Exercise> {
        let cells = subject.puzzle.board().cell_count();
        vec![Exercise::new(
            "Write one linear constraint that forbids a given full grid and no other. How can it help to count a puzzle's solutions?",
            format!(
                "Let S be the {cells} variables that are 1, and require Σ over S of x ≤ {}. If the model is then infeasible, there was no other solution.",
                cells - 1
            ),
        )]
    }

    fn part(&self, subject: &Subject) -> Part {
        let search = &subject.search;
        let findings = context! {
            search => search.on_search(subject),
            verdict => search.on_verdict(subject),
            solutions => search.solutions.len(),
        };
        let values = context! {
            has_objective => subject.has_objective(),
            has_cover_tree => subject.marked.is_none() && !has_short_regions(subject.puzzle),
            mapping => mapping(subject.puzzle),
            answers => (!subject.is_handout).then_some(findings),
        };
        let answers = json!({"branchTree": search.branch_tree, "coverTree": search.dlx_tree});
        Part { answers, ..Part::new(include_str!("search.html"), values) }
    }
}

fn grid_of(puzzle: &Puzzle, solution: &[Placement]) -> Option<Grid> {
    let is_grid = solution.iter().map(|&(cell, _)| cell).eq(puzzle.board().cells());
    is_grid.then(|| Grid::of_placements(puzzle.board(), solution))
}

/// Cells with several digits or none, as `{1,5}` and `{}`.
fn solution_rows(puzzle: &Puzzle, solution: &[Placement]) -> Vec<String> {
    let board = puzzle.board();
    let content = |cell: Cell| {
        let held: Vec<_> = solution[solution.partition_point(|placement| placement.0 < cell)..]
            .iter()
            .take_while(|placement| placement.0 == cell)
            .map(|&placement| spell(puzzle, placement))
            .collect();
        match held.len() {
            _ if !board.has(cell) => "#".into(),
            1 => held.concat(),
            _ => format!("{{{}}}", held.join(",")),
        }
    };
    let contents: Vec<String> = board.places().map(content).collect();
    contents.chunks(board.columns()).map(|row| row.join(" ")).collect()
}

/// Of a search for up to two solutions. One that finished with fewer has found them all.
fn testimony<'a>(
    witness: &'a str,
    found: &'a [Vec<Placement>],
    stopped: &Option<Stopped>,
) -> Testimony<'a, Vec<Placement>> {
    let is_complete = stopped.is_none() && found.len() < 2;
    let claim = verdict_word(found.len(), stopped.is_some());
    Testimony { witness, claim, found: found.len() as u64, is_complete, shown: found.iter().collect() }
}

fn verdict_word(solutions: usize, was_stopped: bool) -> &'static str {
    match solutions {
        2.. => "multiple",
        _ if was_stopped => "undecided",
        1 => "unique",
        0 => "unsolvable",
    }
}
