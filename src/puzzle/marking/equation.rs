//! A linear rule as a user types it: `r1c1 + 2*r2c2 <= r3c3 + 4`.

use std::fmt;
use std::str::FromStr;

use crate::puzzle::grid::{Cell, Digit, Grid, MAX_SIZE};
use crate::text::fault::{Fault, fault};
use crate::text::source::excerpt;

/// Past this, a solver's tolerances could hide a difference of 1.
const LARGEST_COEFFICIENT: i64 = 100_000;
const LARGEST_CONSTANT: i64 = 1_000_000_000;
const MOST_TERMS: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Comparison {
    Equal,
    AtMost,
    AtLeast,
    Less,
    Greater,
    Unequal,
}

/// Longer signs come first, and each comparison is written with its first sign.
const SIGNS: [(&str, Comparison); 13] = [
    ("<=", Comparison::AtMost),
    (">=", Comparison::AtLeast),
    ("!=", Comparison::Unequal),
    ("=<", Comparison::AtMost),
    ("=>", Comparison::AtLeast),
    ("<>", Comparison::Unequal),
    ("≤", Comparison::AtMost),
    ("≥", Comparison::AtLeast),
    ("≠", Comparison::Unequal),
    ("=", Comparison::Equal),
    ("==", Comparison::Equal),
    ("<", Comparison::Less),
    (">", Comparison::Greater),
];

impl Comparison {
    pub fn of_sign(sign: &str) -> Option<Self> {
        SIGNS.iter().find(|(known, _)| *known == sign).map(|&(_, comparison)| comparison)
    }

    /// It holds where this one doesn't.
    pub fn opposite(self) -> Self {
        match self {
            Self::Equal => Self::Unequal,
            Self::AtMost => Self::Greater,
            Self::AtLeast => Self::Less,
            Self::Less => Self::AtLeast,
            Self::Greater => Self::AtMost,
            Self::Unequal => Self::Equal,
        }
    }

    pub fn is_in_sign(c: char) -> bool {
        "=<>!≤≥≠".contains(c)
    }

    pub fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Self::Equal => left == right,
            Self::AtMost => left <= right,
            Self::AtLeast => left >= right,
            Self::Less => left < right,
            Self::Greater => left > right,
            Self::Unequal => left != right,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Atom {
    One,
    /// The digit in a cell.
    Digit(Cell),
    /// A variable of the cube: 1 if the cell holds this value, and 0 otherwise.
    Holds(Cell, Digit),
}

impl Atom {
    pub fn cell(self) -> Option<Cell> {
        match self {
            Self::One => None,
            Self::Digit(cell) | Self::Holds(cell, _) => Some(cell),
        }
    }

    pub fn value_in(self, grid: &Grid) -> i64 {
        let at = |cell: Cell| grid.board().value_in(cell, grid[cell]);
        match self {
            Self::One => 1,
            Self::Digit(cell) => at(cell),
            Self::Holds(cell, value) => (at(cell) == i64::from(value)).into(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Equation {
    /// Each is a sum of multiples.
    pub sides: [Vec<(i64, Atom)>; 2],
    pub comparison: Comparison,
}

impl Equation {
    /// `None` if it names no cell, or if it could not be typed as an equation.
    pub fn within_limits(sides: [Vec<(i64, Atom)>; 2], comparison: Comparison) -> Option<Self> {
        let equation = Self { sides, comparison };
        let is_small = equation.sides.iter().flatten().all(|&term| is_small(term));
        (is_small && equation.cells().next().is_some() && equation.atoms().count() <= MOST_TERMS).then_some(equation)
    }

    /// Futoshiki's sign.
    pub fn greater(high: Cell, low: Cell) -> Self {
        Self { sides: [high, low].map(|cell| vec![(1, Atom::Digit(cell))]), comparison: Comparison::Greater }
    }

    /// The lower cell and the higher one, if it says no more than that.
    pub fn as_inequality(&self) -> Option<[Cell; 2]> {
        let [[(1, Atom::Digit(left))], [(1, Atom::Digit(right))]] = self.sides.each_ref().map(Vec::as_slice) else {
            return None;
        };
        match self.comparison {
            _ if left.is_extra() || right.is_extra() => None,
            Comparison::Less => Some([*left, *right]),
            Comparison::Greater => Some([*right, *left]),
            _ => None,
        }
    }

    /// The cell and its value, if it says no more than that.
    pub fn as_clue(&self) -> Option<(Cell, i64)> {
        let [[(1, Atom::Digit(cell))], [(value, Atom::One)]] = self.sides.each_ref().map(Vec::as_slice) else {
            return None;
        };
        (self.comparison == Comparison::Equal && !cell.is_extra()).then_some((*cell, *value))
    }

    pub fn atoms(&self) -> impl Iterator<Item = Atom> {
        self.sides.iter().flatten().map(|&(_, atom)| atom)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.atoms().filter_map(Atom::cell)
    }
}

impl FromStr for Equation {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let is_in_sign = Comparison::is_in_sign;
        let (left, rest) = text.split_at(text.find(is_in_sign).unwrap_or(text.len()));
        let right = rest.trim_start_matches(is_in_sign);
        let sign = &rest[..rest.len() - right.len()];
        let known = Comparison::of_sign(sign).filter(|_| !right.contains(is_in_sign));
        let comparison = known.ok_or("an equation has one comparison, out of = <= >= < > !=")?;
        let equation = Self { sides: [read_sum(left)?, read_sum(right)?], comparison };
        match (equation.cells().count(), equation.atoms().count()) {
            (0, _) => Err("this equation names no cell".into()),
            (_, ..=MOST_TERMS) => Ok(equation),
            _ => Err(fault!("an equation may have at most {MOST_TERMS} terms")),
        }
    }
}

pub(crate) fn read_sum(text: &str) -> Result<Vec<(i64, Atom)>, Fault> {
    let signed = text.trim().replace('-', "+-");
    let terms = signed.strip_prefix('+').unwrap_or(&signed).split('+').map(str::trim);
    terms.map(|text| text.strip_prefix('-').map_or_else(|| term(text, 1), |rest| term(rest, -1))).collect()
}

fn term(text: &str, sign: i64) -> Result<(i64, Atom), Fault> {
    let too_large = || {
        fault!(
            "{} is too large: a coefficient may be {LARGEST_COEFFICIENT}, and a constant {LARGEST_CONSTANT}",
            excerpt(text)
        )
    };
    let mut coefficient = sign;
    let mut atom = Atom::One;
    for factor in text.split(['*', '×']).map(str::trim) {
        let name = factor.trim_start_matches(|c: char| c.is_ascii_digit());
        if factor.is_empty() {
            return Err("a term is missing".into());
        } else if name.len() < factor.len() {
            let number: i64 = factor[..factor.len() - name.len()].parse().map_err(|_| too_large())?;
            coefficient = coefficient.checked_mul(number).ok_or_else(too_large)?;
        }
        if !name.is_empty() && std::mem::replace(&mut atom, variable(name.trim(), factor)?) != Atom::One {
            return Err(fault!("{} multiplies two cells, which is not linear", excerpt(text)));
        }
    }
    if is_small((coefficient, atom)) { Ok((coefficient, atom)) } else { Err(too_large()) }
}

fn is_small((coefficient, atom): (i64, Atom)) -> bool {
    coefficient.saturating_abs() <= if atom == Atom::One { LARGEST_CONSTANT } else { LARGEST_COEFFICIENT }
}

pub(crate) fn variable(name: &str, factor: &str) -> Result<Atom, Fault> {
    let in_cube = || {
        let (cell, digit) = name.strip_prefix("x_")?.split_once("_d")?;
        let cell = Cell::parse(&cell.replacen("_c", "c", 1), MAX_SIZE).or(Cell::extra(cell))?;
        Some(Atom::Holds(cell, digit.parse().ok()?))
    };
    let atom = Cell::parse(name, MAX_SIZE).or(Cell::extra(name)).map(Atom::Digit).or_else(in_cube);
    atom.ok_or_else(|| fault!("{} is no whole number, cell (r1c2) or variable (x_r1_c2_d3)", excerpt(factor)))
}

impl fmt::Display for Equation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", written(&self.sides[0]), self.comparison, written(&self.sides[1]))
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(SIGNS.iter().find(|(_, comparison)| comparison == self).map_or("", |(sign, _)| sign))
    }
}

pub(crate) fn written(side: &[(i64, Atom)]) -> String {
    let mut text = String::new();
    for &(coefficient, atom) in side {
        text += match (text.is_empty(), coefficient < 0) {
            (true, true) => "-",
            (true, false) => "",
            (false, true) => " - ",
            (false, false) => " + ",
        };
        let factor = if coefficient.abs() == 1 { String::new() } else { format!("{}*", coefficient.abs()) };
        text += &match atom {
            Atom::One => coefficient.abs().to_string(),
            Atom::Digit(cell) => format!("{factor}{cell}"),
            Atom::Holds(cell, digit) => format!("{factor}x_{}_d{digit}", cell.in_names()),
        };
    }
    text
}
