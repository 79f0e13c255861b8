//! The best grid, as the cheapest cover: an option costs what its digit adds to the objective.

use web_time::Instant;

use super::coloured::{self, Coloured};
use crate::engines::attempt::{Attempt, Standing};
use crate::exact_cover::colours::{Best, cheapest};
use crate::puzzle::Puzzle;
use crate::puzzle::objective::{Costs, Objective};
use crate::work::deadline::{Deadline, Stopped};
use crate::work::random::Shuffle;

pub(crate) fn optimise(
    puzzle: &Puzzle,
    objective: &Objective,
    shuffle: Shuffle,
    deadline: Deadline,
    on_progress: &dyn Fn(&Standing),
) -> Attempt {
    let start = Instant::now();
    let attempt = search(puzzle, objective, shuffle, deadline, on_progress)
        .unwrap_or_else(|stopped| Attempt { stopped: Some(stopped), ..Attempt::default() });
    Attempt { seconds: start.elapsed().as_secs_f64(), ..attempt }
}

fn search(
    puzzle: &Puzzle,
    objective: &Objective,
    shuffle: Shuffle,
    deadline: Deadline,
    on_progress: &dyn Fn(&Standing),
) -> Result<Attempt, Stopped> {
    if !puzzle.rules.filter.keeps_every_cell() {
        return Err(Stopped::Failure("an objective needs one digit in each cell".into()));
    }
    let Coloured { mut problem, placements } = coloured::encode(puzzle, deadline)?;
    problem.shuffle_items(shuffle);
    let Costs { terms, mut constant } = objective.costs(puzzle.board());
    let mut costs = vec![0; placements.len()];
    for (cell, by_digit) in terms {
        // Every grid pays this much for the cell. Without it, the search needs no taxes to have a bound.
        let least = by_digit.iter().copied().min().unwrap_or(0);
        constant += least;
        for (digit, cost) in puzzle.board().digits().zip(by_digit) {
            costs[puzzle.board().cube_index((cell, digit))] = cost - least;
        }
    }
    let standing = |best: &Best| Standing {
        cost: best.cost.map(|cost| cost + constant),
        bound: best.bound.map(|bound| bound + constant),
    };
    let best = cheapest(&problem, &costs, &|| deadline.has_passed(), &mut |best| on_progress(&standing(best)));
    let grid = best.cover.as_ref().map(|cover| {
        let mut grid = puzzle.clues.clone();
        for &(cell, digit) in cover.iter().filter_map(|&option| placements.get(option)) {
            grid[cell] = digit;
        }
        grid
    });
    let stopped = (!best.is_proven).then_some(Stopped::TimeLimit);
    Ok(Attempt { best: grid, standing: standing(&best), stopped, nodes: best.nodes, ..Attempt::default() })
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;
    use std::time::Duration;

    use super::*;
    use crate::engines::cover::enumerate;
    use crate::work::random::Random;

    fn optimum(puzzle: &Puzzle, deadline: Deadline) -> Attempt {
        optimise(puzzle, puzzle.objective().unwrap(), Shuffle::NONE, deadline, &|_| {})
    }

    #[test]
    fn the_optimum_is_the_best_of_all_solutions_under_any_rules() {
        let mut random = Random::new(3, 0);
        for rules in [
            "................",
            "11..............",
            "................\ncage 7 r1c1 r1c2 r2c1\nr3c3 + 2*r4c4 >= r1c4 + 5",
            "................\nthermo r1c1 r2c2 r3c3\nr1c4 != r4c1",
            "................\n1000*r1c1 + 317*r2c3 + 59*r3c2 + 7*r4c4 <= 2500",
            "board 3x3 digits 0..1\nholes r1c2\nsum 2 r2c1..r2c3\ncell y in 2..3\ny + r3c3 = 3",
        ] {
            let board = rules.parse::<Puzzle>().unwrap().board().clone();
            for sense in ["maximise", "minimise"].repeat(3) {
                let mut sum = String::from("5");
                for (cell, digit) in board.placements().filter(|(cell, _)| !cell.is_extra()) {
                    sum += &format!(" + {}*x_{}_d{}", random.below(10), cell.in_names(), board.value(digit));
                }
                for cell in board.cells() {
                    sum += &format!(" - {}*{cell}", random.below(3));
                }
                let puzzle: Puzzle = format!("{rules}\n{sense} {sum}").parse().unwrap();
                let objective = puzzle.objective().unwrap();
                let cost_of = |grid: &_| objective.sense.sign() * objective.value_of(grid);
                let mut grids = Vec::new();
                enumerate(&puzzle, Deadline::default(), |grid| {
                    grids.push(grid.clone());
                    ControlFlow::Continue(())
                });
                let least = grids.iter().map(cost_of).min();

                let attempt = optimum(&puzzle, Deadline::default());
                assert_eq!((attempt.stopped, attempt.standing), (None, Standing { cost: least, bound: least }));
                assert_eq!(attempt.best.as_ref().map(cost_of), least);
                assert!(attempt.best.iter().all(|grid| grids.contains(grid)));
            }
        }
    }

    #[test]
    fn taxes_prove_what_no_enumeration_could() {
        let puzzle: Puzzle = format!("{}\nmaximise r1c1 + r1c2 + r1c3 + r2c1 + r9c9", ".".repeat(81)).parse().unwrap();
        let attempt = optimum(&puzzle, Deadline::default());
        assert_eq!((attempt.stopped, attempt.standing.cost), (None, Some(-(9 + 8 + 7 + 6 + 9))));
        assert_eq!(optimum(&puzzle, Deadline::after(Some(Duration::ZERO))).stopped, Some(Stopped::TimeLimit));
    }
}
