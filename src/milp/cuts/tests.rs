use super::rounds::separate;
use super::*;
use crate::milp::backend::Backend;
use crate::milp::{Limit, Program, Row, Variable};
use crate::work::deadline::Deadline;
use crate::work::random::Random;

/// Maximises the sum of binary variables, of which no two that share an edge are 1.
fn packing(count: usize, edges: impl IntoIterator<Item = [usize; 2]>) -> Program {
    Program {
        variables: vec![Variable::BINARY; count],
        rows: edges.into_iter().map(|edge| Row::sum(edge, Limit::AtMost(1))).collect(),
        objective: (0..count).map(|id| (id, -1)).collect(),
        ..Program::default()
    }
}

fn ring(count: usize) -> Program {
    packing(count, (0..count).map(|id| [id, (id + 1) % count]))
}

fn only_cut(program: &Program) -> Cut {
    let Cutting { mut cuts, .. } = cut_in_rounds(program, 1, &Backend::Microlp.solver(), Deadline::default());
    cuts.pop().unwrap()
}

#[test]
fn each_kind_of_cut_is_found_where_the_textbook_has_it() {
    let clique = only_cut(&packing(4, [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]]));
    assert!(matches!(clique.reason(), Reason::Clique { .. }));
    assert_eq!(clique.row(), &Row::sum(0..4, Limit::AtMost(1)));

    let cycle = only_cut(&ring(5));
    assert!(matches!(cycle.reason(), Reason::OddCycle { .. }));
    assert_eq!(cycle.row(), &Row::sum(0..5, Limit::AtMost(2)));

    let knapsack = Row::weighted([(0, 2), (1, 2), (2, 2)], Limit::AtMost(5));
    let half = only_cut(&Program { rows: vec![knapsack], ..packing(3, []) });
    assert!(matches!(half.reason(), Reason::HalfSum { .. }));
    assert_eq!(half.row(), &Row::sum(0..3, Limit::AtMost(2)));
}

/// With rows of every sense, a few weights of either sign, and now and then a variable that is not binary.
fn random_program(random: &mut Random) -> Program {
    let count = 5 + random.below(3);
    let mut program = packing(count, []);
    if random.below(4) == 0 {
        program.variables[0] = Variable { lower: -1, upper: random.below(4) as i32 - 1, ..Variable::BINARY };
    }
    let mut ids: Vec<usize> = (0..count).collect();
    for _ in 0..4 + random.below(6) {
        random.shuffle(&mut ids);
        let limit = [Limit::AtMost, Limit::AtMost, Limit::AtLeast, Limit::Exactly][random.below(4)];
        program.rows.push(match random.below(5) {
            0 => Row::weighted(ids[..4].iter().map(|&id| (id, random.below(6) as i64 - 2)), limit(1)),
            _ => Row::sum(ids[..2].iter().copied(), Limit::AtMost(1)),
        });
    }
    program.objective = (0..count).map(|id| (id, -2 - random.below(2) as i64)).collect();
    program
}

fn solutions(program: &Program) -> Vec<Vec<f64>> {
    let mut points = vec![Vec::new()];
    for variable in &program.variables {
        let extend =
            |point: Vec<f64>| (variable.lower..=variable.upper).map(move |x| [&point, &[x.into()][..]].concat());
        points = points.into_iter().flat_map(extend).collect();
    }
    points.retain(|point| program.rows.iter().all(|row| row.limit.miss(row.activity(point)) == 0.0));
    points
}

fn kind(cut: &Cut) -> usize {
    match cut.reason() {
        Reason::Clique { .. } => 0,
        Reason::OddCycle { .. } => 1,
        Reason::HalfSum { .. } => 2,
    }
}

#[test]
fn cuts_keep_every_solution_and_end_at_the_optimum() {
    let mut kinds = [0; 3];
    for seed in 0..400 {
        let program = random_program(&mut Random::new(seed, 0));
        let solutions = solutions(&program);
        let cutting = cut_in_rounds(&program, 20, &Backend::Microlp.solver(), Deadline::default());
        for (cut, point) in cutting.cuts.iter().zip(&cutting.points) {
            assert!(cut.violation(point) > 0.01, "seed {seed}");
        }
        let at_first = cutting.points.first().map(|point| separate(&program, point, Deadline::default()).unwrap());
        for cut in cutting.cuts.iter().chain(at_first.iter().flatten()) {
            assert!(solutions.iter().all(|solution| cut.violation(solution) == 0.0), "seed {seed}: {cut:?}");
            kinds[kind(cut)] += 1;
        }
        let cost = |point: &Vec<f64>| Row::weighted(program.objective.clone(), Limit::AtMost(0)).activity(point);
        let optimum = solutions.iter().map(cost).reduce(f64::min);
        match cutting.ending {
            Ending::Integral => assert_eq!(cutting.points.last().map(|point| cost(point).round()), optimum),
            Ending::Infeasible => assert_eq!(optimum, None, "seed {seed}"),
            ending => assert_eq!(ending, Ending::NoCut, "seed {seed}"),
        }
    }
    assert!(kinds.iter().all(|&count| count >= 10), "{kinds:?}");
}

#[test]
fn a_made_up_reason_is_refused_or_proves_a_valid_row() {
    let mut accepted = [0; 3];
    for seed in 0..200 {
        let random = &mut Random::new(seed, 1);
        let program = random_program(random);
        let solutions = solutions(&program);
        for _ in 0..100 {
            let length = 1 + random.below(4);
            let members: Vec<_> = (0..length).map(|_| random.below(program.variables.len())).collect();
            let rows: Vec<_> = (0..length).map(|_| random.below(program.rows.len() + 1)).collect();
            let sides = rows.iter().map(|&row| Side { row, is_negated: random.below(4) == 0 }).collect();
            let reasons = [
                Reason::Clique { members: members.clone(), rows: rows.clone() },
                Reason::OddCycle { members: members.clone(), rows },
                Reason::HalfSum { sides, raised: members },
            ];
            for cut in reasons.into_iter().filter_map(|reason| Cut::proved_by(reason, &program)) {
                assert!(solutions.iter().all(|solution| cut.violation(solution) == 0.0), "seed {seed}: {cut:?}");
                accepted[kind(&cut)] += 1;
            }
        }
    }
    assert!(accepted.iter().all(|&count| count > 0), "{accepted:?}");
}

#[test]
fn an_even_cycle_and_a_continuous_variable_give_no_cut() {
    let around = |count: usize| Reason::OddCycle { members: (0..count).collect(), rows: (0..count).collect() };
    assert!(Cut::proved_by(around(5), &ring(5)).is_some());
    assert!(Cut::proved_by(around(6), &ring(6)).is_none());
    assert!(Cut::proved_by(around(5), &Program { continuous: vec![0], ..ring(5) }).is_none());
}
