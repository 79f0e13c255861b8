use std::collections::BTreeSet;

use super::big_m::BigM;
use crate::engines::verify::broken_markings;
use crate::milp::Program;
use crate::milp::backend::Backend;
use crate::puzzle::Grid;
use crate::puzzle::marking::Marking;
use crate::test_puzzles::{EMPTY_4X4, classic};
use crate::work::deadline::Deadline;

/// Whether the first variables' values can be completed, by trying every value of the others.
fn completes(program: &Program, values: &mut Vec<i32>) -> bool {
    if values.iter().zip(&program.variables).any(|(value, bounds)| !(bounds.lower..=bounds.upper).contains(value)) {
        return false;
    }
    let mut decided = program.rows.iter().filter(|row| row.terms().all(|(id, _)| id < values.len()));
    if !decided.all(|row| row.limit.allows(row.terms().map(|(id, factor)| factor * i64::from(values[id])).sum())) {
        return false;
    }
    let Some(next) = program.variables.get(values.len()) else { return true };
    (next.lower..=next.upper).any(|value| {
        values.push(value);
        let is_complete = completes(program, values);
        values.pop();
        is_complete
    })
}

#[test]
fn the_rows_state_exactly_the_rule_and_no_smaller_m_does() {
    for text in [
        "r1c1 < r2c3 or r1c1 >= r2c3 + 2",
        "r1c1 <= 1 or r2c3 <= 1 and r1c1 <= 2",
        "if r1c1 in 1,2,4 then r2c3 != r3c2 else r2c3 not in 2,3",
        "not (r1c1 < r2c3 <= r3c2)",
        "not (r1c1 = 2 or r2c3 > 4)",
        "abs(r1c1 - r2c3) >= 2",
        "min(r1c1, r2c3) + 1 = max(r2c3 - 1, r3c2)",
        "(r1c1 - r2c3) mod 3 = 1",
        "(r1c1 - 3) mod r2c3 = 1",
        "(r1c1 - 2)*r2c3 >= r3c2",
        "count(r1c1 r2c3 r3c2 in 1,3) = 2",
        "count(r1c1 > 2, r1c1 = r2c3) != 1",
        "cell y in 0..1\nr1c1 + y <= 2 or r2c3 - y >= 4",
        "define far(a, b): abs(a - b) >= 2\nfar r1c1 r2c3 r3c2",
    ] {
        let markings = Marking::read_all(text).unwrap();
        let puzzle = classic(EMPTY_4X4).with_markings(&markings).unwrap();
        let marking = markings.last().unwrap();
        let cells = Vec::from_iter(marking.named_cells().collect::<BTreeSet<_>>());
        let board = puzzle.board();
        let value =
            |bits: usize, place: usize| board.value_in(cells[place], (bits >> (2 * place)) as u8 % 4 + 1) as i32;
        let fillings: Vec<Vec<i32>> = (0..1 << (2 * cells.len()))
            .map(|bits| (0..cells.len()).map(|place| value(bits, place)).collect())
            .collect();
        let is_allowed = |filling: &&Vec<i32>| {
            let mut grid = Grid::empty_on(puzzle.board());
            cells
                .iter()
                .zip(*filling)
                .for_each(|(&cell, &value)| grid[cell] = board.digit_in(cell, value.into()).unwrap());
            broken_markings(&puzzle, &grid).next().is_none()
        };
        let allowed: Vec<_> = fillings.iter().filter(is_allowed).collect();
        let kept_by = |big_m: &BigM| {
            let program = big_m.program();
            fillings.iter().filter(|filling| completes(&program, &mut filling.to_vec())).collect::<Vec<_>>()
        };
        let mut big_m = BigM::of(&marking.logic.as_ref().unwrap().expression, &cells, &puzzle.rules).unwrap();
        assert_eq!(kept_by(&big_m), allowed, "{text}");
        big_m.tighten(&Backend::default().solver(), Deadline::default()).unwrap();
        assert_eq!(kept_by(&big_m), allowed, "{text}");
        for place in 0..big_m.demands.len() {
            if big_m.demands[place].is_switched() && big_m.demands[place].m > 0 {
                big_m.demands[place].m -= 1;
                assert!(kept_by(&big_m).len() < allowed.len(), "{text}: row {place}");
                big_m.demands[place].m += 1;
            }
        }
    }
}
