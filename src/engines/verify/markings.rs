//! Whether a full grid keeps a marking, read as setters state it and not as the engines get it.

use super::flood::is_one_area;
use crate::puzzle::grid::{Cell, Grid};
use crate::puzzle::marking::{Kind, Marking};
use crate::puzzle::rule::Rules;

pub(super) struct Reading<'a> {
    pub rules: &'a Rules,
    pub grid: &'a Grid,
}

fn all_differ(digits: &[i64]) -> bool {
    digits.iter().enumerate().all(|(at, digit)| !digits[..at].contains(digit))
}

fn all_equal(mut sums: impl Iterator<Item = i64>) -> bool {
    sums.next().is_none_or(|first| sums.all(|sum| sum == first))
}

impl Reading<'_> {
    pub fn keeps(&self, marking: &Marking) -> bool {
        let d = self.digits(&marking.cells);
        let n = self.grid.size() as i64;
        let total = d.iter().sum::<i64>();
        let number = marking.number();
        let successive = |test: &dyn Fn(i64, i64) -> bool| d.windows(2).all(|pair| test(pair[0], pair[1]));
        let first = d.first().copied().unwrap_or(0);
        let last = d.last().copied().unwrap_or(0);
        let low = first.min(last);
        let high = first.max(last);
        let inner = d.get(1..d.len().max(2) - 1).unwrap_or_default();
        let in_turns = |class: &dyn Fn(i64) -> i64| {
            d.windows(d.len().min(3))
                .all(|near| all_differ(&near.iter().map(|&digit| class(digit)).collect::<Vec<_>>()))
        };
        match marking.kind {
            Kind::AntiKnight => self.around_all(|a, b, steps| steps != [1, 2] || self.at(a) != self.at(b)),
            Kind::AntiKing => self.around_all(|a, b, steps| steps != [1, 1] || self.at(a) != self.at(b)),
            Kind::DisjointGroups => {
                let boxes: Vec<_> = self.rules.boxes().iter().map(|cells| self.digits(cells)).collect();
                (0..self.grid.size())
                    .all(|place| all_differ(&boxes.iter().map(|digits| digits[place]).collect::<Vec<_>>()))
            }
            Kind::NonConsecutive => {
                self.only_where_marked([Kind::WhiteDot, Kind::BlackDot], |low, high| high == low + 1)
            }
            Kind::AllWhiteDots => self.only_where_marked([Kind::WhiteDot, Kind::BlackDot], |low, high| {
                self.is_in_use(Kind::WhiteDot, 1, high - low)
            }),
            Kind::AllBlackDots => self.only_where_marked([Kind::WhiteDot, Kind::BlackDot], |low, high| {
                high % low == 0 && self.is_in_use(Kind::BlackDot, 2, high / low)
            }),
            Kind::AllXv => self.only_where_marked([Kind::X, Kind::V], |low, high| [5, 10].contains(&(low + high))),
            Kind::Connected => is_one_area(self.grid, &marking.numbers, marking.has_outside),
            Kind::Allowed => marking.numbers.contains(&first),
            Kind::Extra => (marking.numbers[0]..=marking.numbers[1]).contains(&first),
            Kind::Odd => d.iter().all(|digit| digit % 2 == 1),
            Kind::Even => d.iter().all(|digit| digit % 2 == 0),
            Kind::Maximum | Kind::Minimum => self.around_all(|a, b, steps| {
                let is_compared = steps == [0, 1] && marking.cells.contains(&a) && !self.is_marked(marking.kind, &[b]);
                !is_compared
                    || if marking.kind == Kind::Maximum { self.at(a) > self.at(b) } else { self.at(a) < self.at(b) }
            }),
            Kind::WhiteDot | Kind::Difference => high - low == number.unwrap_or(1),
            Kind::BlackDot | Kind::Quotient => high % low == 0 && high / low == number.unwrap_or(2),
            Kind::X => total == 10,
            Kind::V => total == 5,
            Kind::Cage | Kind::Distinct => all_differ(&d) && number.is_none_or(|number| total == number),
            Kind::Clone => self.digits(&marking.head) == d,
            Kind::Quadruple => {
                let count = |list: &[i64], digit: i64| list.iter().filter(|&&other| other == digit).count();
                marking.numbers.iter().all(|&digit| count(&d, digit) >= count(&marking.numbers, digit))
            }
            Kind::RowIndexer => marking
                .cells
                .iter()
                .all(|&cell| self.at(Cell::new(self.place(cell), cell.column())) == cell.row() as i64 + 1),
            Kind::ColumnIndexer => marking
                .cells
                .iter()
                .all(|&cell| self.at(Cell::new(cell.row(), self.place(cell))) == cell.column() as i64 + 1),
            Kind::BoxIndexer => self.rules.boxes().iter().all(|cells| {
                cells
                    .iter()
                    .zip(1..)
                    .all(|(cell, place)| !marking.cells.contains(cell) || self.at(cells[self.place(*cell)]) == place)
            }),
            Kind::Sum | Kind::LittleKiller => number == Some(total),
            Kind::Product => number == d.iter().try_fold(1i64, |product, &digit| product.checked_mul(digit)),
            Kind::Thermo => successive(&|a, b| a < b),
            Kind::SlowThermo => successive(&|a, b| a <= b),
            Kind::Palindrome => d.iter().eq(d.iter().rev()),
            Kind::Whispers => successive(&|a, b| number.map_or(2 * (a - b).abs() >= n, |least| (a - b).abs() >= least)),
            Kind::Renban => all_differ(&d) && d.iter().all(|a| d.iter().all(|b| a - b < d.len() as i64)),
            Kind::Nabner => all_differ(&d) && d.iter().all(|digit| !d.contains(&(digit + 1))),
            Kind::Between => inner.iter().all(|digit| (low + 1..high).contains(digit)),
            Kind::Lockout => high - low >= n / 2 && inner.iter().all(|digit| !(low..=high).contains(digit)),
            Kind::RegionSum => {
                self.rules
                    .boxes()
                    .iter()
                    .flat_map(|cells| marking.cells.split(|cell| !cells.contains(cell)))
                    .filter(|stretch| !stretch.is_empty())
                    .map(|stretch| self.digits(stretch).iter().sum())
                    .collect::<std::collections::HashSet<i64>>()
                    .len()
                    <= 1
            }
            Kind::Entropic => {
                let outer_band = (n as f64 / 3.0).round() as i64;
                in_turns(&|digit| {
                    if digit <= outer_band {
                        0
                    } else if n + 1 - digit <= outer_band {
                        2
                    } else {
                        1
                    }
                })
            }
            Kind::Modular => in_turns(&|digit| digit % 3),
            Kind::Zipper => all_equal(
                (0..d.len().div_ceil(2))
                    .map(|at| if 2 * at + 1 == d.len() { d[at] } else { d[at] + d[d.len() - 1 - at] }),
            ),
            Kind::DoubleArrow => first + last == inner.iter().sum::<i64>(),
            Kind::Arrow => total == self.digits(&marking.head).iter().fold(0, |number, digit| 10 * number + digit),
            Kind::Sandwich => {
                all_differ(&d)
                    && number == d.split(|&digit| digit == 1 || digit == n).nth(1).map(|filling| filling.iter().sum())
            }
            Kind::XSum => all_differ(&d) && number == Some(d[..first as usize].iter().sum()),
            Kind::Skyscraper => {
                all_differ(&d)
                    && number
                        == Some((0..d.len()).filter(|&at| d[..at].iter().all(|&before| before < d[at])).count() as i64)
            }
            Kind::Objective | Kind::Definition => true,
            Kind::Logic | Kind::Table | Kind::Regex | Kind::Automaton | Kind::Defined => {
                marking.logic.iter().all(|logic| self.value(&logic.expression) == 1)
            }
            Kind::Equation => marking.equation.iter().all(|equation| {
                let [left, right] = equation
                    .sides
                    .each_ref()
                    .map(|side| side.iter().map(|&(factor, atom)| factor * atom.value_in(self.grid)).sum());
                equation.comparison.holds(left, right)
            }),
        }
    }

    pub fn at(&self, cell: Cell) -> i64 {
        self.grid.board().value_in(cell, self.grid[cell])
    }

    /// A cell's digit as a place, from 0.
    fn place(&self, cell: Cell) -> usize {
        usize::from(self.grid[cell]) - 1
    }

    fn digits(&self, cells: &[Cell]) -> Vec<i64> {
        cells.iter().map(|&cell| self.at(cell)).collect()
    }

    /// Tests each cell with each one near it, given how far apart they are along each side, the smaller first.
    fn around_all(&self, test: impl Fn(Cell, Cell, [usize; 2]) -> bool) -> bool {
        let board = self.grid.board();
        let steps = || (-2..=2isize).flat_map(|down| (-2..=2isize).map(move |across| [down, across]));
        board.drawn_cells().all(|cell| {
            steps().all(|step| {
                let [down, across] = step.map(isize::unsigned_abs);
                board.moved(cell, step).is_none_or(|other| test(cell, other, [down.min(across), down.max(across)]))
            })
        })
    }

    fn is_marked(&self, kind: Kind, cells: &[Cell]) -> bool {
        self.rules
            .markings()
            .any(|marking| marking.kind == kind && cells.iter().all(|cell| marking.cells.contains(cell)))
    }

    /// Whether all neighbours whose lower and higher digit pass the test have such a marking between them.
    fn only_where_marked(&self, kinds: [Kind; 2], test: impl Fn(i64, i64) -> bool) -> bool {
        self.around_all(|a, b, steps| {
            steps != [0, 1]
                || self.at(a) > self.at(b)
                || !test(self.at(a), self.at(b))
                || kinds.iter().any(|&kind| self.is_marked(kind, &[a, b]))
        })
    }

    fn is_in_use(&self, kind: Kind, usual: i64, number: i64) -> bool {
        let mut dots = self.rules.markings().filter(|marking| marking.kind == kind).peekable();
        if dots.peek().is_none() { number == usual } else { dots.any(|dot| dot.number().unwrap_or(usual) == number) }
    }
}
