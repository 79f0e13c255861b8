use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::backend::{Backend, SharedSolver};
use super::branch::{self, Bounds, Refinement};
use super::export::Export;
use super::optimise::{Searcher, minimise};
use super::polytope::{Polytope, shape};
use super::program::Program;
use super::*;
use crate::work::deadline::Deadline;
use crate::work::random::Random;

fn backends() -> [SharedSolver; 2] {
    [Backend::default(), Backend::Microlp].map(Backend::solver)
}

fn integer(lower: i32, upper: i32) -> Variable {
    Variable { lower, upper, is_auxiliary: false }
}

const SEARCHERS: [Searcher; 3] = [Searcher::Learn, Searcher::Branch, Searcher::Mip];

/// By each search alone and by all in turns, on each backend.
fn optima(program: &Program) -> Vec<Option<Solution>> {
    let mut optima = Vec::new();
    for backend in backends() {
        for searchers in SEARCHERS.chunks(1).chain([&SEARCHERS[..]]) {
            let minimum = minimise(program, searchers, &backend, Deadline::default(), &|_, _| {});
            assert_eq!(minimum.stopped, None);
            assert!(minimum.solution.iter().all(|solution| program.cost_of(solution) == minimum.bound));
            optima.push(minimum.solution);
        }
    }
    optima
}

#[track_caller]
fn assert_optimum(program: &Program, expected: &[i32]) {
    assert_eq!(optima(program), vec![Some(expected.to_vec()); 8]);
}

fn knapsack() -> Model<&'static str, &'static str> {
    let mut model = Model::new();
    let items = [("tent", 12, 4, 1), ("rope", 2, 2, 1), ("map", 1, 2, 1), ("tins", 4, 10, 3), ("water", 1, 1, 5)];
    let ids = items.map(|(name, _, _, most)| model.add_variable(name, integer(0, most)));
    model.add_row("weight", Row::weighted(ids.map(|id| (id, items[id].1)), Limit::AtMost(14)));
    model.add_row("drink", Row::weighted([(ids[4], 1), (ids[3], -1)], Limit::AtLeast(-2)));
    model.minimise(ids.map(|id| (id, -items[id].2)).to_vec());
    model
}

#[test]
fn a_knapsack_is_packed_best() {
    assert_optimum(knapsack().program(), &[0, 0, 1, 3, 1]);
}

#[test]
fn jobs_are_assigned_at_the_least_cost() {
    let costs = [[9, 2, 7, 8], [6, 4, 3, 7], [5, 8, 1, 8], [7, 6, 9, 4]];
    let mut model = Model::new();
    let x = [0, 1, 2, 3].map(|worker| [0, 1, 2, 3].map(|job| model.add_variable((worker, job), Variable::BINARY)));
    for at in 0..4 {
        model.add_row(format!("worker{at}"), Row::sum(x[at], Limit::Exactly(1)));
        model.add_row(format!("job{at}"), Row::sum(x.map(|jobs| jobs[at]), Limit::Exactly(1)));
    }
    model.minimise(model.variables().iter().map(|&(worker, job)| (x[worker][job], costs[worker][job])).collect());
    assert_optimum(model.program(), &[0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]);
}

#[test]
fn a_reduced_model_keeps_its_objective() {
    let mut model = knapsack();
    model.fix(1, 1);
    let reduced = model.reduced();
    assert_eq!(reduced.variables(), ["tent", "map", "tins", "water"]);
    assert_optimum(reduced.program(), &[0, 1, 2, 3]);
}

#[test]
fn an_export_has_coefficients_and_integer_bounds() {
    let model = knapsack();
    let mut lp = Vec::new();
    let mut mps = Vec::new();
    let export = Export { model: &model, name: "bag", heading: Vec::new(), relax: false };
    export.write_lp(&mut lp).and(export.write_mps(&mut mps)).unwrap();
    let folder = tempfile::tempdir().unwrap();
    for (flag, text) in [("--lp", lp), ("--freemps", mps)] {
        let input = folder.path().join("model");
        let output = folder.path().join("answer");
        std::fs::write(&input, text).unwrap();
        std::process::Command::new("glpsol").arg(flag).arg(input).arg("-o").arg(&output).output().unwrap();
        assert!(std::fs::read_to_string(output).unwrap().contains("objective = -33 "), "{flag}");
    }
}

#[test]
fn a_heavy_term_is_forced_by_the_activity_of_its_row() {
    let row = Row::weighted([(0, 5), (1, -3), (2, 2), (3, 1)], Limit::AtLeast(4));
    let (mut bounds, outcome) =
        Bounds::new(&Program { variables: vec![Variable::BINARY; 4], rows: vec![row], ..Program::default() });
    assert_eq!((outcome, bounds.fixed()), (Ok(()), &[Some(true), None, None, None][..]));
    assert_eq!((bounds.fix(1, true), bounds.fixed()), (Ok(()), &[Some(true), Some(true), Some(true), None][..]));
    bounds.undo(1);
    assert_eq!((bounds.fix(2, false), bounds.fixed()), (Ok(()), &[Some(true), Some(false), Some(false), None][..]));
}

#[test]
fn slack_in_an_inequality_or_an_upper_bound_makes_a_polytope_larger() {
    for (limit, is_point) in [(Limit::AtLeast(2), true), (Limit::AtLeast(1), false), (Limit::AtMost(2), false)] {
        let rows = vec![Row::sum([0, 1], limit)];
        let program = Program { variables: vec![Variable::BINARY; 2], rows, ..Program::default() };
        let found = shape(&program, Some(&[1, 1]), &backends()[0], Deadline::default()).unwrap();
        assert_eq!(matches!(found, Polytope::Point(_)), is_point, "{limit:?}");
    }
}

#[test]
fn adding_work_keeps_every_count() {
    let one = Work { stage: Stage::Root, simplex_iterations: 1, nodes: 2, lp_solves: 3, lp_prunes: 4, conflicts: 6 };
    let mut total = Work::default();
    total += one;
    assert_eq!(total, one);
}

fn random_program(random: &mut Random) -> Program {
    let mut between = |least: i64, most: i64| least + random.below((most - least + 1) as usize) as i64;
    let mut program = Program::default();
    for id in 0..5 {
        let lower = between(-1, 1) as i32;
        let variable = if id % 2 == 0 { Variable::BINARY } else { integer(lower, lower + between(0, 2) as i32) };
        program.variables.push(Variable { is_auxiliary: between(0, 3) == 0, ..variable });
    }
    for number in 0..between(2, 4) {
        let terms: Vec<_> =
            (0..5).map(|id| (id, if number % 2 == 0 { between(-3, 3) } else { between(0, 1) })).collect();
        let limit = [Limit::Exactly, Limit::AtMost, Limit::AtLeast][between(0, 2) as usize](between(-1, 3));
        program.rows.push(Row::weighted(terms, limit));
    }
    program
}

fn by_brute_force(program: &Program) -> Vec<Solution> {
    let mut points = vec![Vec::new()];
    for variable in &program.variables {
        let longer =
            |point: Solution| (variable.lower..=variable.upper).map(move |value| [&point[..], &[value]].concat());
        points = points.into_iter().flat_map(longer).collect();
    }
    points.retain(|point| program.allows(point));
    points
}

#[test]
fn every_search_agrees_with_brute_force_on_random_programs() {
    let mut random = Random::new(1, 0);
    let mut seen = BTreeSet::new();
    for case in 0..200 {
        let program = random_program(&mut random);
        let backend = &backends()[case % 2];
        let all = by_brute_force(&program);
        let distinct = |solutions: &[Solution]| {
            assert!(solutions.iter().all(|solution| all.contains(solution)), "{program:?}");
            let decided = |solution: &Solution| program.deciding().map(|id| solution[id]).collect::<Vec<_>>();
            solutions.iter().map(decided).collect::<BTreeSet<_>>().len()
        };
        let count = distinct(&all);
        let never = Deadline::default();
        seen.insert(count.min(2));
        let own = Refinement::ALL.map(|refinement| branch::search(&program, backend, refinement, 0, never).0);
        for Outcome { solutions, stopped, .. } in own
            .into_iter()
            .chain([solve_twice, learn::solve_twice].map(|search| search(&program, &mut lazy::no_rows, backend, never)))
        {
            assert_eq!(
                (solutions.len(), distinct(&solutions), stopped),
                (count.min(2), count.min(2), None),
                "{program:?}"
            );
        }
        for learns in [false, true] {
            let mut listed = Vec::new();
            let list = |solution: &Solution| {
                listed.push(solution.clone());
                ControlFlow::Continue(())
            };
            if learns {
                learn::enumerate(&program, &mut lazy::no_rows, backend, never, list).0
            } else {
                enumerate(&program, |part| find_one(part, backend, never), list)
            }
            .unwrap();
            assert_eq!((listed.len(), distinct(&listed)), (count, count), "{program:?}");
        }
        let (reduced, _) = reduce::Reduction::of(&program, &program.variables);
        assert_eq!(by_brute_force(&reduced).len(), all.len(), "{program:?}");
    }
    assert_eq!(seen.len(), 3);
}

#[test]
fn every_search_finds_the_least_cost_of_random_programs() {
    let mut random = Random::new(2, 0);
    for _ in 0..100 {
        let mut program = random_program(&mut random);
        let unit = [1, 6, 100_000][random.below(3)];
        program.objective = (0..5).map(|id| (id, unit * (random.below(19) as i64 - 9))).collect();
        let all = by_brute_force(&program);
        let least = all.iter().map(|solution| program.cost_of(solution)).min();
        for found in optima(&program) {
            assert!(found.iter().all(|solution| all.contains(solution)), "{program:?}");
            assert_eq!(found.map(|solution| program.cost_of(&solution)), least, "{program:?}");
        }
    }
}

/// Enough conflicts for restarts and for forgetting clauses, and then for the LP's turn.
#[test]
fn learning_counts_the_queens_and_refutes_the_pigeons() {
    let board = |rows: usize, columns: usize, diagonals: bool| {
        let mut program = Program { variables: vec![Variable::BINARY; rows * columns], ..Program::default() };
        let mut add = |line_of: &dyn Fn(usize, usize) -> usize, limit: Limit| {
            let line = |number: usize| {
                Row::sum((0..rows * columns).filter(|id| line_of(id / columns, id % columns) == number), limit)
            };
            program.rows.extend((0..rows + columns).map(line).filter(|row| !row.is_empty()));
        };
        add(&|row, _| row, Limit::Exactly(1));
        add(&|_, column| column, Limit::AtMost(1));
        if diagonals {
            add(&|row, column| row + column, Limit::AtMost(1));
            add(&|row, column| row + columns - column, Limit::AtMost(1));
        }
        program
    };
    let backend = Backend::default().solver();
    let mut count = 0;
    let (end, work) = learn::enumerate(&board(10, 10, true), &mut lazy::no_rows, &backend, Deadline::default(), |_| {
        count += 1;
        ControlFlow::Continue(())
    });
    assert!(end.is_ok() && count == 724 && work.conflicts > 2000, "{count} {work:?}");
    let pigeons = learn::solve_twice(&board(21, 20, false), &mut lazy::no_rows, &backend, Deadline::default());
    assert!(pigeons.solutions.is_empty() && pigeons.stopped.is_none() && pigeons.work.lp_prunes > 0);
}
