//! Random markings on small grids: both engines against brute force through the rule checker.

use std::ops::ControlFlow;
use std::time::Duration;

use super::candidates::candidates;
use super::count::count;
use super::ilp::{Formulation, Method, Strategy, Sums};
use super::{Engine, Solver, verify};
use crate::milp::backend::Answer;
use crate::milp::backend::scripted::scripted;
use crate::puzzle::grid::{Cell, EMPTY, digits};
use crate::puzzle::marking::random::random_marking;
use crate::puzzle::marking::{Kind, Marking};
use crate::puzzle::primitive::Digits;
use crate::puzzle::{Grid, Puzzle, Variant};
use crate::sudoku::LessonPlan;
use crate::work::random::Random;
use crate::{Error, Monitor};

const JIGSAW: &str = "1112211222333344534455554";
/// The ILP solves twice for each solution that it counts.
const MOST_FOR_ILP: usize = 12;

/// Every way to fill the grid that repeats no digit in a region.
fn fillings(puzzle: &Puzzle, grid: &mut Grid, found: &mut Vec<Grid>) {
    let Some(cell) = Cell::all(grid.size()).find(|&cell| grid[cell] == EMPTY) else { return found.push(grid.clone()) };
    for digit in digits(grid.size()) {
        grid[cell] = digit;
        if verify::clashing_cells(puzzle, grid).is_none() {
            fillings(puzzle, grid, found);
        }
    }
    grid[cell] = EMPTY;
}

fn digits_in(solutions: &[&Grid], size: usize) -> Vec<Digits> {
    Cell::all(size).map(|cell| solutions.iter().map(|grid| grid[cell]).collect()).collect()
}

/// A marking of the kind, and up to two others. Most are drawn until the hidden grid keeps them.
fn marked(blank: &Puzzle, hidden: &Grid, kind: Kind, random: &mut Random) -> Puzzle {
    let others: Vec<Kind> = (0..random.below(3)).map(|_| Kind::ALL[random.below(Kind::ALL.len())]).collect();
    let mut puzzle = blank.clone();
    for (kind, tries) in
        [(kind, [1, 40, 40][random.below(3)])].into_iter().chain(others.into_iter().map(|kind| (kind, 40)))
    {
        let mut drawn =
            (0..tries).filter_map(|_| puzzle.clone().with_markings(&[random_marking(kind, blank.size(), random)]).ok());
        let first =
            drawn.next().filter(|first| !puzzle.has_markings() || verify::check_solution(first, hidden).is_ok());
        puzzle = drawn.find(|drawn| verify::check_solution(drawn, hidden).is_ok()).or(first).unwrap_or(puzzle);
    }
    puzzle
}

#[test]
fn both_engines_count_what_brute_force_counts() {
    let latin = Variant::named("latin").unwrap();
    let boards = [
        Puzzle::parse(&".".repeat(16), &Variant::classic()),
        Puzzle::parse(&".".repeat(16), &latin),
        Puzzle::parse(&format!("35142{}", ".".repeat(20)), &latin),
        Puzzle::parse(&format!("2{}", ".".repeat(24)), &Variant::jigsaw(5, JIGSAW).unwrap()),
    ];
    let mut random = Random::new(11, 0);
    let mut solvable = 0;
    for blank in boards.map(Result::unwrap) {
        let mut all = Vec::new();
        fillings(&blank, &mut blank.clues.clone(), &mut all);
        for &kind in Kind::ALL.iter().cycle().take(3 * Kind::ALL.len()) {
            let hidden = &all[random.below(all.len())];
            let mut puzzle = marked(&blank, hidden, kind, &mut random);
            let shown = puzzle.rules.markings().map(Marking::to_string).collect::<Vec<_>>();
            let counted = |solver: &Solver, puzzle: &Puzzle| {
                count(solver, puzzle, u64::MAX, false).map(|count| (count.found as usize, count.complete))
            };
            let mut solutions: Vec<&Grid> =
                all.iter().filter(|grid| verify::check_solution(&puzzle, grid).is_ok()).collect();
            // Each of these runs DLX and the learning search.
            for sums in [Sums::Plain, Sums::Auto] {
                let solver = Solver { method: Method { sums, ..Method::default() }, ..Solver::new() };
                assert_eq!(counted(&solver, &puzzle), Ok((solutions.len(), true)), "{sums:?} {shown:?}");
            }

            assert_eq!(
                candidates(&Solver::new(), &puzzle).unwrap().by_cell,
                digits_in(&solutions, blank.size()),
                "{shown:?}"
            );

            while solutions.len() > MOST_FOR_ILP {
                let cell = Cell::new(random.below(blank.size()), random.below(blank.size()));
                puzzle.clues[cell] = solutions[random.below(solutions.len())][cell];
                solutions.retain(|grid| grid[cell] == puzzle.clues[cell]);
            }
            for (sums, formulation) in [(Sums::Plain, Formulation::Textbook), (Sums::Sets, Formulation::Reduced)] {
                let solver = Solver {
                    method: Method { sums, formulation, strategy: Strategy::Mip, ..Method::default() },
                    ..Solver::new()
                };
                assert_eq!(
                    counted(&solver, &puzzle),
                    Ok((solutions.len(), true)),
                    "{sums:?} {} {shown:?}",
                    puzzle.clues
                );
                assert!(
                    solver.strategy(Strategy::Branch).solve(&puzzle).cross_checked(),
                    "{sums:?} {} {shown:?}",
                    puzzle.clues
                );
            }
            assert_eq!(
                candidates(&Solver::new().strategy(Strategy::Mip), &puzzle).unwrap().by_cell,
                digits_in(&solutions, blank.size()),
                "{shown:?}"
            );
            solvable += usize::from(!solutions.is_empty());
        }
    }
    assert!(solvable > 8 * Kind::ALL.len(), "{solvable}");
}

#[test]
fn every_way_to_keep_an_area_connected_counts_what_brute_force_counts() {
    let mut random = Random::new(25, 0);
    let mut cut_off = 0;
    for (board, rules) in [
        ("3x4 digits 0..1", "connected 1"),
        ("4x4 digits 0..1\nholes r1c2 r2c2", "connected 0 outside"),
        ("4x4 digits 0..1\nholes r2c2", "connected 1\nconnected 0 outside"),
        ("3x3 digits 1..3", "connected 1,3"),
    ]
    .repeat(3)
    {
        let mut loose: Puzzle = format!("board {board}").parse().unwrap();
        let cells: Vec<Cell> = loose.board().cells().collect();
        while cells.iter().filter(|&&cell| loose.clues[cell] == EMPTY).count() > 12 / loose.size() {
            loose.clues[cells[random.below(cells.len())]] = 1 + random.below(loose.size()) as u8;
        }
        let puzzle = loose.clone().with_rules(rules).unwrap();
        let mut fillings = 0;
        let mut solutions = 0;
        super::cover::enumerate(&loose, Default::default(), |grid| {
            fillings += 1;
            solutions += u64::from(verify::check_solution(&puzzle, grid).is_ok());
            ControlFlow::Continue(())
        });
        cut_off += fillings - solutions;
        for formulation in [Formulation::Flow, Formulation::Lazy] {
            for strategy in [Strategy::Mip, Strategy::Branch, Strategy::Learn] {
                let solver = Solver::new().formulation(formulation).strategy(strategy);
                let context = format!("{board} {} {formulation:?} {strategy:?}", puzzle.clues);
                assert!(solver.solve(&puzzle).cross_checked(), "{context}");
                if strategy == Strategy::Learn || formulation == Formulation::Lazy {
                    assert_eq!(solver.count(&puzzle, 1000).unwrap().found, solutions, "{context}");
                }
            }
        }
    }
    assert!(cut_off > 300, "{cut_off}");
}

#[test]
fn sums_with_large_weights_count_what_brute_force_counts() {
    let blank = Puzzle::parse(&".".repeat(16), &Variant::named("latin").unwrap()).unwrap();
    let mut random = Random::new(12, 0);
    let mut all = Vec::new();
    fillings(&blank, &mut blank.clues.clone(), &mut all);
    for sign in ["=", "<=", ">=", "<", ">", "!="].repeat(2) {
        let hidden = &all[random.below(all.len())];
        let terms: Vec<(Cell, i64)> =
            Cell::all(4).take(10).map(|cell| (cell, random.below(20_000) as i64 - 5000)).collect();
        let sum: String = terms.iter().map(|(cell, weight)| format!(" {weight:+}*{cell}")).collect();
        let total: i64 = terms.iter().map(|&(cell, weight)| weight * i64::from(hidden[cell])).sum();
        let puzzle = blank.clone().with_rules(&format!("{sum} {sign} {total}")).unwrap();
        let solutions = all.iter().filter(|grid| verify::check_solution(&puzzle, grid).is_ok()).count();
        let counted = Solver::new().engine(Engine::Dlx).count(&puzzle, 1000).unwrap();
        assert_eq!((counted.found as usize, counted.complete), (solutions, true), "{sum} {sign} {total}");
    }
}

#[test]
fn no_model_and_no_cover_is_built_past_the_deadline() {
    let line = vec!["."; 400].join(" ");
    let puzzle = Puzzle::parse(&line, &Variant::named("latin").unwrap()).unwrap();
    let puzzle = puzzle.with_rules("sandwich 100 r1c1..r1c20").unwrap();
    let cancelling = || Solver::new().monitor(&Monitor::with_progress(|_| ControlFlow::Break(())));
    let by_ilp = cancelling().engine(Engine::Ilp).strategy(Strategy::Learn).solve(&puzzle);
    assert_eq!((by_ilp.word(), by_ilp.ilp_work().unwrap().variables), ("undecided", 0));
    let at_once = Solver::new().time_limit(Duration::ZERO);
    let by_dlx = at_once.engine(Engine::Dlx).solve(&puzzle);
    assert_eq!((by_dlx.word(), by_dlx.dlx_work().unwrap().nodes), ("undecided", 0));
    assert!(matches!(cancelling().model(&puzzle), Err(Error::Cancelled)));
    assert!(matches!(LessonPlan::new(&puzzle).text(&cancelling()), Err(Error::Cancelled)));
}

#[test]
fn counting_by_branch_and_bound_never_asks_the_mip_solver() {
    let mut solver = Solver::new().strategy(Strategy::Branch);
    solver.method.backend = scripted(|_, _| Answer::Infeasible);
    let puzzle: Puzzle = "12.. 34.. .... ....".parse().unwrap();
    assert_eq!(solver.count(&puzzle, 100).unwrap().to_string(), "12");
    assert_eq!(solver.candidates(&puzzle).unwrap().by_cell[2], [3, 4]);
}
