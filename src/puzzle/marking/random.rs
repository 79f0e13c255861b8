//! Random markings, for the property tests.

use super::equation::{Atom, Comparison, Equation};
use super::kind::{Cells, Numbers};
use super::{Kind, Marking};
use crate::puzzle::grid::Cell;
use crate::puzzle::logic::random::Writer;
use crate::work::random::Random;

pub(crate) fn any_cell(size: usize, random: &mut Random) -> Cell {
    Cell::new(random.below(size), random.below(size))
}

/// A king's walk, which may come back to a cell.
fn walk(size: usize, length: usize, random: &mut Random) -> Vec<Cell> {
    let mut cells = vec![any_cell(size, random)];
    while cells.len() < length {
        let step = [(); 2].map(|()| random.below(3) as isize - 1);
        cells.extend(cells[cells.len() - 1].moved(step, size).filter(|_| step != [0, 0]));
    }
    cells
}

fn equation(size: usize, random: &mut Random) -> Equation {
    let over_cube = random.below(4);
    let mut side = |count: usize| {
        let mut term = || {
            let cell = any_cell(size, random);
            let digit = 1 + random.below(size) as u8;
            (
                [1, 1, 1, 2, -1, 3][random.below(6)],
                if random.below(3) < over_cube { Atom::Holds(cell, digit) } else { Atom::Digit(cell) },
            )
        };
        (0..count).map(|_| term()).collect::<Vec<_>>()
    };
    let mut sides = [side(1 + over_cube % 3), side(1 + over_cube / 2)];
    sides[1].truncate(random.below(3));
    sides[1].push((random.below(4) as i64, Atom::One));
    let comparisons = [
        Comparison::Equal,
        Comparison::AtMost,
        Comparison::AtLeast,
        Comparison::Less,
        Comparison::Greater,
        Comparison::Unequal,
    ];
    Equation { sides, comparison: comparisons[random.below(6)] }
}

pub(crate) fn random_marking(kind: Kind, size: usize, random: &mut Random) -> Marking {
    if kind == Kind::Equation {
        return Marking::of_equation(equation(size, random));
    }
    if kind.is_logic() {
        let mut writer = Writer { size, random };
        return std::iter::repeat_with(|| writer.rule(kind)).find_map(|text| text.parse().ok()).unwrap();
    }
    let (numbers, form) = kind.form();
    let length = 1 + random.below(5);
    let mut head = Vec::new();
    let mut cells = walk(size, length, random);
    match form {
        Cells::None => cells.clear(),
        Cells::One => cells.truncate(1),
        Cells::Two => cells = walk(size, 2, random),
        Cells::Set => cells = Cell::all(size).filter(|cell| cells.contains(cell)).collect(),
        Cells::Path => {}
        Cells::Lists => head = walk(size, if kind == Kind::Clone { length } else { 1 + length / 5 }, random),
        Cells::Line | Cells::Diagonal => {
            let steps = if form == Cells::Line {
                [[0, 1], [0, -1], [1, 0], [-1, 0]]
            } else {
                [[1, 1], [1, -1], [-1, 1], [-1, -1]]
            };
            let step = steps[random.below(4)];
            cells = cells[0].run(step.map(|part| -part), size).last().unwrap().run(step, size).collect();
        }
    }
    let digits: Vec<i64> = cells.iter().map(|_| 1 + random.below(size) as i64).collect();
    let number = match kind {
        Kind::Cage | Kind::Sum | Kind::LittleKiller => digits.iter().sum(),
        Kind::Product => digits.iter().product(),
        Kind::Sandwich | Kind::XSum => random.below(2 * size + 3) as i64,
        _ => random.below(size) as i64,
    };
    let numbers = match numbers {
        Numbers::None => Vec::new(),
        Numbers::Optional => [number][..random.below(2)].to_vec(),
        Numbers::One => vec![number],
        // In a Sudoku, the cells of a few digits never lie together.
        Numbers::Digits if kind == Kind::Connected => {
            (1..=size as i64).filter(|&digit| digit == 1 || random.below(5) > 0).collect()
        }
        Numbers::Digits => (0..=random.below(3)).map(|_| 1 + random.below(size) as i64).collect(),
    };
    let has_outside = kind == Kind::Connected && random.below(2) == 0;
    Marking { head, has_outside, ..Marking::new(kind, numbers, cells) }
}
