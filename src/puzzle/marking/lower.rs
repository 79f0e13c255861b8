//! Each marking as a few primitives.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use super::equation::Comparison::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
use super::equation::{Atom, Equation};
use super::{Kind, Marking};
use crate::puzzle::area::Area;
use crate::puzzle::automaton::{Automaton, Budget};
use crate::puzzle::board::{Board, SIDES};
use crate::puzzle::grid::Cell;
use crate::puzzle::logic::compile::Compiler;
use crate::puzzle::primitive::{Case, Digits, Linear, Partners, Primitive};
use crate::puzzle::relation::Relation::{self, Gap, Order, Ratio, Sum};
use crate::text::fault::Fault;

/// What a marking's meaning may depend on, besides itself.
pub(crate) struct Lowering<'a> {
    pub board: &'a Board,
    /// Each in reading order.
    pub boxes: Vec<Vec<Cell>>,
    pub markings: &'a [Marking],
}

impl Lowering<'_> {
    pub fn primitives(&self, marking: &Marking) -> Result<Vec<Primitive>, Fault> {
        let cells = &marking.cells[..];
        let n = self.board.digit_count() as i64;
        let number_or = |usual: i64| marking.number().unwrap_or(usual);
        let number = number_or(0);
        let dots = [Kind::WhiteDot, Kind::BlackDot];
        let each = |test: fn(i64) -> bool| {
            cells.iter().map(|&cell| Primitive::Allowed(cell, self.board.which(test))).collect()
        };
        Ok(match marking.kind {
            Kind::AntiKnight => self.pairs(self.moves(&[[1, 2], [2, 1], [1, -2], [2, -1]]), [Order(Unequal)]),
            Kind::AntiKing => self.pairs(self.moves(&[[1, 1], [1, -1]]), [Order(Unequal)]),
            Kind::DisjointGroups => (0..self.board.digit_count())
                .map(|place| Primitive::Distinct(self.boxes.iter().map(|cells| cells[place]).collect()))
                .collect(),
            Kind::NonConsecutive => self.pairs(self.neighbours_without(&dots), [Gap(Unequal, 1)]),
            Kind::AllWhiteDots => {
                let differences = self.numbers_of(Kind::WhiteDot, 1);
                self.pairs(self.neighbours_without(&dots), differences.into_iter().map(|gap| Gap(Unequal, gap)))
            }
            Kind::AllBlackDots => {
                let ratios = self.numbers_of(Kind::BlackDot, 2);
                self.pairs(self.neighbours_without(&dots), ratios.into_iter().map(|ratio| Ratio(Unequal, ratio)))
            }
            Kind::AllXv => self.pairs(
                self.neighbours_without(&[Kind::X, Kind::V]),
                [Sum([1, 1], Unequal, 10), Sum([1, 1], Unequal, 5)],
            ),
            Kind::Connected => {
                let digits = self.board.which(|value| marking.numbers.contains(&value));
                vec![Primitive::Connected(Area::new(self.board, digits, marking.has_outside).into())]
            }
            Kind::Allowed => vec![self.allowed(cells[0], |value| marking.numbers.contains(&value))],
            Kind::Extra => vec![self.allowed(cells[0], |value| value <= marking.numbers[1])],
            Kind::Odd => each(|d| d % 2 == 1),
            Kind::Even => each(|d| d % 2 == 0),
            Kind::Maximum => self.pairs(self.to_unmarked_neighbours(marking), [Order(Greater)]),
            Kind::Minimum => self.pairs(self.to_unmarked_neighbours(marking), [Order(Less)]),
            Kind::WhiteDot | Kind::Difference => self.pairs(apart(cells, 1), [Gap(Equal, number_or(1))]),
            Kind::BlackDot | Kind::Quotient => self.pairs(apart(cells, 1), [Ratio(Equal, number_or(2))]),
            Kind::X => self.pairs(apart(cells, 1), [Sum([1, 1], Equal, 10)]),
            Kind::V => self.pairs(apart(cells, 1), [Sum([1, 1], Equal, 5)]),
            Kind::Cage | Kind::Distinct => {
                let sum = marking.number().map(|total| self.balance(cells, &[], total));
                [Primitive::Distinct(cells.into())].into_iter().chain(sum).collect()
            }
            Kind::Clone => self.pairs(marking.head.iter().zip(cells).map(|(&a, &b)| [a, b]), [Order(Equal)]),
            Kind::Quadruple => marking
                .numbers
                .iter()
                .collect::<BTreeSet<_>>()
                .into_iter()
                .map(|&digit| self.at_least(marking, digit))
                .collect(),
            Kind::RowIndexer => self.indexers(cells, |cell| {
                (0..self.board.digit_count()).map(|row| Cell::new(row, cell.column())).collect()
            }),
            Kind::ColumnIndexer => self.indexers(cells, |cell| {
                (0..self.board.digit_count()).map(|column| Cell::new(cell.row(), column)).collect()
            }),
            Kind::BoxIndexer => {
                self.indexers(cells, |cell| self.box_of(cell).map(|at| self.boxes[at].clone()).unwrap_or_default())
            }
            Kind::Sum | Kind::LittleKiller => vec![self.balance(cells, &[], number)],
            Kind::Product => self.product(cells, number),
            Kind::Thermo => self.pairs(apart(cells, 1), [Order(Less)]),
            Kind::SlowThermo => self.pairs(apart(cells, 1), [Order(AtMost)]),
            Kind::Palindrome => self.pairs(mirrored(cells), [Order(Equal)]),
            Kind::Whispers => self.pairs(apart(cells, 1), [Gap(AtLeast, number_or((n + 1) / 2))]),
            Kind::Renban => self.renban(cells),
            Kind::Nabner => self.pairs((1..cells.len()).flat_map(|gap| apart(cells, gap)), [Gap(AtLeast, 2)]),
            Kind::Between if cells.len() < 3 => Vec::new(),
            Kind::Between => vec![self.by_ends(cells, 2, |low, high, d| low < d && d < high)],
            Kind::Lockout => vec![self.by_ends(cells, n / 2, |low, high, d| d < low || d > high)],
            Kind::RegionSum => self.equal_sums(self.stretches_in_boxes(cells)),
            Kind::Entropic => self.in_turns(cells, |d| i64::from(d > (n + 1) / 3) + i64::from(d > n - (n + 1) / 3)),
            Kind::Modular => self.in_turns(cells, |d| d % 3),
            Kind::Zipper => {
                let middle = (cells.len() % 2 == 1).then(|| vec![cells[cells.len() / 2]]);
                self.equal_sums(middle.into_iter().chain(mirrored(cells).map(Vec::from)).collect())
            }
            Kind::DoubleArrow => vec![self.balance(&[cells[0], cells[cells.len() - 1]], inner(cells), 0)],
            Kind::Arrow => {
                let circle =
                    marking.head.iter().rev().zip([-1, -10, -100]).map(|(&cell, place)| (place, Atom::Digit(cell)));
                vec![Primitive::Linear(Linear::new(self.board, multiples(1, cells).chain(circle), Equal, 0))]
            }
            Kind::Sandwich => vec![Primitive::Distinct(cells.into()), self.sandwich(cells, number)],
            Kind::XSum => vec![Primitive::Distinct(cells.into()), self.x_sum(cells, number)],
            Kind::Skyscraper => vec![Primitive::Distinct(cells.into()), self.skyscraper(cells, number)?],
            Kind::Objective | Kind::Definition => Vec::new(),
            Kind::Logic | Kind::Table | Kind::Regex | Kind::Automaton | Kind::Defined => match &marking.logic {
                Some(logic) => Compiler::new(self).require(&logic.expression, true)?,
                None => Vec::new(),
            },
            Kind::Equation => marking.equation.iter().flat_map(|equation| self.equation(equation)).collect(),
        })
    }

    fn allowed(&self, cell: Cell, test: impl Fn(i64) -> bool) -> Primitive {
        Primitive::Allowed(cell, self.board.digits().filter(|&digit| test(self.board.value_in(cell, digit))).collect())
    }

    /// In each pair, all of these relations hold.
    fn pairs(
        &self,
        pairs: impl IntoIterator<Item = [Cell; 2]>,
        formula: impl IntoIterator<Item = Relation>,
    ) -> Vec<Primitive> {
        let formula: Vec<Relation> = formula.into_iter().collect();
        self.tabled(pairs, formula.clone(), |a, b| formula.iter().all(|relation| relation.holds(a, b)))
    }

    fn tabled(
        &self,
        pairs: impl IntoIterator<Item = [Cell; 2]>,
        formula: Vec<Relation>,
        holds: impl Fn(i64, i64) -> bool,
    ) -> Vec<Primitive> {
        let table = self.board.digits().map(|a| self.board.which(|b| holds(self.board.value(a), b))).collect();
        let partners = Arc::new(Partners { table, formula });
        let primitive = |[first, second]: [Cell; 2]| {
            if first == second {
                return Primitive::Allowed(first, self.board.which(|d| holds(d, d)));
            }
            Primitive::Pair([first, second], partners.clone())
        };
        pairs.into_iter().map(primitive).collect()
    }

    fn values(&self) -> impl Iterator<Item = i64> {
        self.board.digits().map(|digit| self.board.value(digit))
    }

    fn moves(&self, steps: &[[isize; 2]]) -> Vec<[Cell; 2]> {
        let from = |cell: Cell| steps.iter().filter_map(move |&step| Some([cell, self.board.moved(cell, step)?]));
        self.board.drawn_cells().flat_map(from).collect()
    }

    fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Marking> {
        self.markings.iter().filter(move |marking| marking.kind == kind)
    }

    /// The neighbours that have no marking of these kinds between them.
    fn neighbours_without(&self, kinds: &[Kind]) -> Vec<[Cell; 2]> {
        let marked: HashSet<&[Cell]> =
            kinds.iter().flat_map(|&kind| self.of_kind(kind)).map(|marking| &marking.cells[..]).collect();
        let mut pairs = self.moves(&SIDES[..2]);
        pairs.retain(|&[a, b]| !marked.contains(&[a, b][..]) && !marked.contains(&[b, a][..]));
        pairs
    }

    /// The numbers that the dots of one colour carry, or the usual one if there is no such dot.
    fn numbers_of(&self, kind: Kind, usual: i64) -> BTreeSet<i64> {
        let used: BTreeSet<i64> = self.of_kind(kind).map(|dot| dot.number().unwrap_or(usual)).collect();
        if used.is_empty() { [usual].into() } else { used }
    }

    fn to_unmarked_neighbours(&self, marking: &Marking) -> Vec<[Cell; 2]> {
        let marked: HashSet<Cell> = self.of_kind(marking.kind).flat_map(|other| other.cells.clone()).collect();
        let from = |&cell: &Cell| SIDES.into_iter().filter_map(move |step| Some([cell, self.board.moved(cell, step)?]));
        marking.cells.iter().flat_map(from).filter(|[_, neighbour]| !marked.contains(neighbour)).collect()
    }

    /// The digits of `added`, less those of `taken`, make `total`.
    fn balance(&self, added: &[Cell], taken: &[Cell], total: i64) -> Primitive {
        Primitive::Linear(Linear::new(self.board, multiples(1, added).chain(multiples(-1, taken)), Equal, total))
    }

    fn equal_sums(&self, parts: Vec<Vec<Cell>>) -> Vec<Primitive> {
        // The shortest part has the fewest sums, so each of the others is compared with that.
        let Some(shortest) = (0..parts.len()).min_by_key(|&at| parts[at].len()) else { return Vec::new() };
        (0..parts.len()).filter(|&at| at != shortest).map(|at| self.balance(&parts[at], &parts[shortest], 0)).collect()
    }

    pub fn equation(&self, equation: &Equation) -> Vec<Primitive> {
        let [left, right] = &equation.sides;
        let terms = left.iter().copied().chain(right.iter().map(|&(coefficient, atom)| (-coefficient, atom)));
        let linear = Linear::new(self.board, terms, equation.comparison, 0);
        let is_on_digits = |atom: Atom| match atom {
            Atom::One => true,
            Atom::Digit(cell) => !cell.is_extra(),
            Atom::Holds(..) => false,
        };
        match &linear.terms[..] {
            [(first, u), (second, w)] if u.len() > 1 && equation.atoms().all(is_on_digits) => {
                self.pairs([[*first, *second]], [Sum([u[1] - u[0], w[1] - w[0]], linear.comparison, linear.target)])
            }
            [(first, u), (second, w)] if !linear.is_count => self.tabled([[*first, *second]], Vec::new(), |a, b| {
                let [a, b] = [a, b].map(|value| (value - self.board.value(1)) as usize);
                linear.comparison.holds(u[a] + w[b], linear.target)
            }),
            _ => vec![Primitive::Linear(linear)],
        }
    }

    /// A quadruple's digit stands in its cells as often as it is listed.
    fn at_least(&self, quadruple: &Marking, digit: i64) -> Primitive {
        let listed = quadruple.numbers.iter().filter(|&&other| other == digit).count();
        let terms = quadruple.cells.iter().map(|&cell| (1, Atom::Holds(cell, digit as u8)));
        Primitive::Linear(Linear::new(self.board, terms, AtLeast, listed as i64))
    }

    /// With `cell` in place p of its house, a digit d there means that place d holds p.
    fn indexers(&self, cells: &[Cell], house_of: impl Fn(Cell) -> Vec<Cell>) -> Vec<Primitive> {
        let mut primitives = Vec::new();
        for &cell in cells {
            let house = house_of(cell);
            let place = house.iter().take_while(|&&other| other != cell).count() as i64 + 1;
            for (&other, digit) in house.iter().zip(1..) {
                primitives.extend(self.tabled([[cell, other]], Vec::new(), |a, b| a != digit || b == place));
            }
        }
        primitives
    }

    /// The digits divide the product, and each prime comes as often in them as in it.
    fn product(&self, cells: &[Cell], product: i64) -> Vec<Primitive> {
        let power = |prime: i64, number: i64| {
            (1..).take_while(|&power| prime.checked_pow(power).is_some_and(|it| number % it == 0)).count() as i64
        };
        let primes: Vec<i64> = (2..=self.board.digit_count() as i64)
            .filter(|&p| product % p == 0 && (2..p).all(|factor| p % factor != 0))
            .collect();
        let is_possible = product > 0
            && primes.iter().map(|&prime| prime.pow(power(prime, product) as u32)).product::<i64>() == product;
        let divisors = self.board.which(|d| is_possible && product % d == 0);
        let counted = |&prime: &i64| {
            let weights: Vec<i64> = (1..=self.board.digit_count() as i64).map(|d| power(prime, d)).collect();
            let terms = cells.iter().map(|&cell| (cell, weights.clone())).collect();
            Primitive::Linear(Linear { terms, comparison: Equal, target: power(prime, product), is_count: false })
        };
        cells
            .iter()
            .map(|&cell| Primitive::Allowed(cell, divisors))
            .chain(primes.iter().filter(|_| is_possible).map(counted))
            .collect()
    }

    fn renban(&self, cells: &[Cell]) -> Vec<Primitive> {
        let length = cells.len() as i64;
        let run = |low: i64| Case {
            allowed: vec![self.board.which(|d| (low..low + length).contains(&d)); cells.len()],
            sum: None,
        };
        vec![
            Primitive::Distinct(cells.into()),
            Primitive::OneOf(
                cells.into(),
                self.values().skip(cells.len() - 1).map(|high| run(high + 1 - length)).collect(),
            ),
        ]
    }

    /// A case for each two digits at the ends that are far enough apart. `allows` takes the lower, the higher and an inner digit.
    fn by_ends(&self, cells: &[Cell], gap: i64, allows: fn(i64, i64, i64) -> bool) -> Primitive {
        let only = |digit: i64| self.board.which(|d| d == digit);
        let ends = self.values().flat_map(|a| self.values().map(move |b| (a, b)));
        let case = |(a, b): (i64, i64)| {
            let inside = self.board.which(|d| allows(a.min(b), a.max(b), d));
            Case { allowed: [vec![only(a), only(b)], vec![inside; inner(cells).len()]].concat(), sum: None }
        };
        let scope = [&[cells[0], cells[cells.len() - 1]], inner(cells)].concat();
        Primitive::OneOf(scope, ends.filter(|(a, b)| (a - b).abs() >= gap).map(case).collect())
    }

    /// Cells one or two apart are of different classes, out of three. So those three apart are of the same.
    fn in_turns(&self, cells: &[Cell], class: impl Fn(i64) -> i64) -> Vec<Primitive> {
        let near = self.tabled(apart(cells, 1).chain(apart(cells, 2)), Vec::new(), |a, b| class(a) != class(b));
        [near, self.tabled(apart(cells, 3), Vec::new(), |a, b| class(a) == class(b))].concat()
    }

    fn box_of(&self, cell: Cell) -> Option<usize> {
        self.boxes.iter().position(|cells| cells.contains(&cell))
    }

    fn stretches_in_boxes(&self, path: &[Cell]) -> Vec<Vec<Cell>> {
        let stretches = path.chunk_by(|&a, &b| self.box_of(a) == self.box_of(b));
        stretches.filter(|stretch| self.box_of(stretch[0]).is_some()).map(Vec::from).collect()
    }

    /// A case for each two places of the lowest and the highest digit.
    fn sandwich(&self, cells: &[Cell], total: i64) -> Primitive {
        let is_crust = |d: i64| d == 1 || d == self.board.digit_count() as i64;
        let [crust, filling] = [true, false].map(|wanted| self.board.which(|d| is_crust(d) == wanted));
        let case = |(first, last): (usize, usize)| Case {
            allowed: (0..cells.len()).map(|at| if at == first || at == last { crust } else { filling }).collect(),
            sum: Some((first + 1..last, total)),
        };
        Primitive::OneOf(
            cells.into(),
            (0..cells.len()).flat_map(|last| (0..last).map(move |first| (first, last))).map(case).collect(),
        )
    }

    /// The state is the tallest so far, and how many were seen. The cells hold each digit once.
    fn skyscraper(&self, cells: &[Cell], count: i64) -> Result<Primitive, Fault> {
        let heights: Vec<_> = cells.iter().map(|&cell| Arc::new(Automaton::of_cell(self.board, cell))).collect();
        let step = |place: usize, state: &Option<[i64; 2]>, height: i64| {
            let [tallest, seen] = (*state)?;
            // Different digits fill the places so far, so the tallest can't be less than their number.
            let is_possible = height != tallest && height.max(tallest) > place as i64 && seen <= count;
            is_possible.then_some([tallest.max(height), seen + i64::from(height > tallest)])
        };
        let result = |state: &Option<[i64; 2]>| state.is_some_and(|[_, seen]| seen == count).into();
        let automaton = Automaton::fold(&heights, Some([0, 0]), step, result, &mut Budget::new())?;
        Ok(if automaton.layers.is_empty() {
            Primitive::Allowed(cells[0], Digits::NONE)
        } else {
            Primitive::Automaton(automaton.into())
        })
    }

    /// A case for each first digit.
    fn x_sum(&self, cells: &[Cell], total: i64) -> Primitive {
        let case = |x: i64| Case {
            allowed: (0..cells.len()).map(|at| self.board.which(|d| (d == x) == (at == 0))).collect(),
            sum: Some((1..x as usize, total - x)),
        };
        Primitive::OneOf(cells.into(), (1..=self.board.digit_count() as i64).map(case).collect())
    }
}

fn multiples(coefficient: i64, cells: &[Cell]) -> impl Iterator<Item = (i64, Atom)> {
    cells.iter().map(move |&cell| (coefficient, Atom::Digit(cell)))
}

/// Each cell of a path with the one that is `gap` further on.
fn apart(path: &[Cell], gap: usize) -> impl Iterator<Item = [Cell; 2]> {
    path.iter().zip(path.iter().skip(gap)).map(|(&a, &b)| [a, b])
}

/// The cells that are equally far from the two ends.
fn mirrored(path: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    path.iter().zip(path.iter().rev()).take(path.len() / 2).map(|(&a, &b)| [a, b])
}

fn inner(path: &[Cell]) -> &[Cell] {
    path.get(1..path.len() - 1).unwrap_or_default()
}
