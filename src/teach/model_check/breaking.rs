//! The ways to break a row or a primitive, as rows over the cube.

use std::collections::BTreeSet;

use crate::engines::ilp::islands::islands;
use crate::engines::ilp::with_sum_as_sets;
use crate::milp::{Limit, Row};
use crate::puzzle::Grid;
use crate::puzzle::board::Board;
use crate::puzzle::grid::{Cell, Digit};
use crate::puzzle::marking::equation::Comparison;
use crate::puzzle::primitive::{Case, Digits, Linear, Primitive};

/// Enough for a rule on five cells of a 9×9 grid.
const MOST_ROWS: usize = 7000;

/// All of these rows together break the rule.
pub(super) type Way = Vec<Row>;

/// For a row whose variables are whole.
pub(super) fn outside(row: &Row) -> impl Iterator<Item = Row> {
    let [least, most] = row.limit.range();
    let limits = [most.map(|most| Limit::AtLeast(most + 1)), least.map(|least| Limit::AtMost(least - 1))];
    limits.into_iter().flatten().map(|limit| Row::weighted(row.terms(), limit))
}

pub(super) fn cells_of(primitive: &Primitive) -> Vec<Cell> {
    match primitive {
        Primitive::Allowed(cell, _) => vec![*cell],
        Primitive::Pair(cells, ..) => cells.to_vec(),
        Primitive::Distinct(cells) | Primitive::OneOf(cells, _) => cells.clone(),
        Primitive::Automaton(condition) => condition.cells(),
        Primitive::Connected(area) => area.cells.clone(),
        Primitive::AnyOf(branches) => {
            Vec::from_iter(branches.iter().flat_map(|branch| branch.cells()).collect::<BTreeSet<_>>())
        }
        Primitive::Linear(linear) => linear.terms.iter().map(|&(cell, _)| cell).collect(),
    }
}

/// `None` for a primitive that would take too many rows. Each cell is taken to hold one digit.
pub(super) fn ways_to_break(primitive: &Primitive, board: &Board) -> Option<Vec<Way>> {
    let x = |cell: Cell, digit: Digit| board.cube_index((cell, digit));
    let others = |cell: Cell, allowed: Digits| {
        board.digits().filter(move |&digit| !allowed.has(digit)).map(move |digit| x(cell, digit))
    };
    let single: Vec<Row> = match primitive {
        Primitive::Allowed(cell, allowed) => vec![Row::sum(others(*cell, *allowed), Limit::AtLeast(1))],
        Primitive::Pair([first, second], partners, ..) => {
            let clash = |(digit, partners): (Digit, &Digits)| {
                Row::sum(others(*second, *partners).chain([x(*first, digit)]), Limit::AtLeast(2))
            };
            board.digits().zip(partners.iter()).map(clash).collect()
        }
        Primitive::Distinct(cells) => {
            board.digits().map(|digit| Row::sum(cells.iter().map(|&cell| x(cell, digit)), Limit::AtLeast(2))).collect()
        }
        Primitive::Linear(Linear { terms, comparison, target, .. }) => {
            let terms = terms
                .iter()
                .flat_map(|(cell, weights)| board.digits().map(|digit| x(*cell, digit)).zip(weights.iter().copied()));
            let limits = match comparison {
                Comparison::Equal => vec![Limit::AtMost(target - 1), Limit::AtLeast(target + 1)],
                Comparison::AtMost => vec![Limit::AtLeast(target + 1)],
                Comparison::AtLeast => vec![Limit::AtMost(target - 1)],
                Comparison::Less => vec![Limit::AtLeast(*target)],
                Comparison::Greater => vec![Limit::AtMost(*target)],
                Comparison::Unequal => vec![Limit::Exactly(*target)],
            };
            limits.into_iter().map(|limit| Row::weighted(terms.clone(), limit)).collect()
        }
        Primitive::OneOf(cells, cases) => {
            let fails = |case: Case| {
                let barred = cells.iter().zip(case.allowed).flat_map(|(&cell, allowed)| others(cell, allowed));
                Row::weighted(barred.map(|id| (id, 1)), Limit::AtLeast(1))
            };
            return Some(vec![cases.iter().flat_map(with_sum_as_sets).map(fails).collect()]);
        }
        Primitive::Automaton(_) | Primitive::AnyOf(_) | Primitive::Connected(_) => {
            return Some(vec![no_allowed_filling(primitive, board)?]);
        }
    };
    Some(single.into_iter().map(|row| vec![row]).collect())
}

/// For each way to fill all of its cells but the last: not that, with a last digit that the primitive allows.
fn no_allowed_filling(primitive: &Primitive, board: &Board) -> Option<Way> {
    let cells = cells_of(primitive);
    let (&last, others) = cells.split_last()?;
    let count = board.digit_count();
    let fillings = count.checked_pow(others.len() as u32).filter(|&fillings| fillings <= MOST_ROWS)?;
    let mut grid = Grid::empty_on(board);
    let row = |filling: usize| {
        for (&cell, place) in others.iter().zip(0..) {
            grid[cell] = (filling / count.pow(place) % count + 1) as Digit;
        }
        let mut placements: Vec<_> = others.iter().map(|&cell| (cell, grid[cell])).collect();
        for digit in board.digits() {
            grid[last] = digit;
            placements.extend((!surely_breaks(primitive, &grid)).then_some((last, digit)));
        }
        let ids = placements.iter().map(|&placement| board.cube_index(placement));
        (placements.len() > others.len()).then(|| Row::sum(ids, Limit::AtMost(others.len() as i64)))
    };
    Some((0..fillings).filter_map(row).collect())
}

/// For a grid in which its cells are filled. Where in doubt, it says no.
pub(super) fn surely_breaks(primitive: &Primitive, grid: &Grid) -> bool {
    let level = |cell: Cell| usize::from(grid[cell]) - 1;
    match primitive {
        Primitive::Allowed(cell, allowed) => !allowed.has(grid[*cell]),
        Primitive::Pair([first, second], partners, ..) => !partners[level(*first)].has(grid[*second]),
        Primitive::Distinct(cells) => cells.iter().map(|&cell| grid[cell]).collect::<Digits>().len() < cells.len(),
        Primitive::Linear(linear) => !linear
            .comparison
            .holds(linear.terms.iter().map(|(cell, weights)| weights[level(*cell)]).sum(), linear.target),
        Primitive::OneOf(cells, cases) => {
            !cases.iter().any(|case| cells.iter().zip(&case.allowed).all(|(&cell, allowed)| allowed.has(grid[cell])))
        }
        Primitive::Automaton(condition) => condition.result(&|cell| grid[cell]) == 0,
        Primitive::AnyOf(branches) => branches.iter().all(|branch| branch.result(&|cell| grid[cell]) == 0),
        Primitive::Connected(area) => islands(area, grid).len() > 1,
    }
}
