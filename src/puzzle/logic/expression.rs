//! A rule of the language as a tree. A condition counts as 1 where it holds, and as 0 elsewhere.

use std::fmt;
use std::sync::Arc;

use super::pattern::{Pattern, Transitions};
use crate::puzzle::grid::Cell;
use crate::puzzle::marking::Marking;
use crate::puzzle::marking::equation::{Atom, Comparison};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Expression {
    Number(i64),
    Cell(Cell),
    Negative(Box<Self>),
    Sum(Vec<Self>),
    Product(Vec<Self>),
    /// The remainder is never negative.
    Mod(Box<[Self; 2]>),
    Abs(Box<Self>),
    Min(Vec<Self>),
    Max(Vec<Self>),

    Compare(Comparison, Box<[Self; 2]>),
    /// The values are in order.
    In(Box<Self>, Vec<i64>),
    Not(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
    /// The allowed tuples are in order.
    Table(Vec<Self>, Arc<Vec<Vec<i64>>>),
    Regex(Vec<Self>, Arc<Pattern>),
    Automaton(Vec<Self>, Arc<Transitions>),
    /// One of the built-in kinds.
    Marking(Box<Marking>),
}

impl Expression {
    pub fn is_condition(&self) -> bool {
        use Expression::*;
        !matches!(self, Number(_) | Cell(_) | Negative(_) | Sum(_) | Product(_) | Mod(_) | Abs(_) | Min(_) | Max(_))
    }

    pub fn operands(&self) -> &[Self] {
        use Expression::*;
        match self {
            Number(_) | Cell(_) | Marking(_) => &[],
            Negative(only) | Abs(only) | In(only, _) | Not(only) => std::slice::from_ref(only),
            Mod(both) | Compare(_, both) => &both[..],
            Sum(all) | Product(all) | Min(all) | Max(all) | All(all) | Any(all) => all,
            Table(line, _) | Regex(line, _) | Automaton(line, _) => line,
        }
    }

    /// Itself and all of its parts, in the order in which they are written.
    pub fn parts(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let part = waiting.pop()?;
            waiting.extend(part.operands().iter().rev());
            Some(part)
        })
    }

    /// The same as a sum of multiples, if it is linear over the digits and the cube's variables.
    pub fn as_linear(&self) -> Option<Vec<(i64, Atom)>> {
        let times = |factor: i64, part: &Self| {
            let terms = part.as_linear()?.into_iter();
            terms.map(|(coefficient, atom)| Some((coefficient.checked_mul(factor)?, atom))).collect()
        };
        match self {
            Self::Number(number) => Some(vec![(*number, Atom::One)]),
            Self::Cell(cell) => Some(vec![(1, Atom::Digit(*cell))]),
            Self::Negative(only) => times(-1, only),
            Self::Sum(terms) => Some(terms.iter().map(Self::as_linear).collect::<Option<Vec<_>>>()?.concat()),
            Self::Product(factors) => match &factors[..] {
                [Self::Number(factor), other] | [other, Self::Number(factor)] => times(*factor, other),
                _ => None,
            },
            Self::In(only, values) => match **only {
                Self::Cell(cell) => {
                    values.iter().map(|&value| Some((1, Atom::Holds(cell, value.try_into().ok()?)))).collect()
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// How tightly it holds together when it is written.
    fn binding(&self) -> u8 {
        use Expression::*;
        match self {
            Any(_) => 0,
            All(_) => 1,
            Not(_) | Table(..) | Regex(..) | Automaton(..) | Marking(_) => 2,
            Compare(..) | In(..) => 3,
            Sum(_) => 4,
            Product(_) | Mod(_) => 5,
            Negative(_) => 6,
            Number(_) | Cell(_) | Abs(_) | Min(_) | Max(_) => 7,
        }
    }

    /// In brackets, unless it binds at least so tightly.
    fn within(&self, binding: u8) -> String {
        if self.binding() >= binding { self.to_string() } else { format!("({self})") }
    }
}

pub(super) fn with_commas(values: &[i64]) -> String {
    values.iter().map(i64::to_string).collect::<Vec<_>>().join(",")
}

/// As rule text that reads back.
impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joined = |parts: &[Self], between: &str, binding: u8| {
            parts.iter().map(|part| part.within(binding)).collect::<Vec<_>>().join(between)
        };
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Cell(cell) => write!(f, "{cell}"),
            Self::Negative(only) => write!(f, "-{}", only.within(5)),
            Self::Sum(terms) => f.write_str(&joined(terms, " + ", 5).replace(" + -", " - ")),
            Self::Product(factors) => f.write_str(&joined(factors, "*", 7)),
            Self::Mod(both) => f.write_str(&joined(&both[..], " mod ", 7)),
            Self::Abs(only) => write!(f, "abs({only})"),
            Self::Min(all) => write!(f, "min({})", joined(all, ", ", 4)),
            Self::Max(all) => write!(f, "max({})", joined(all, ", ", 4)),
            Self::Compare(comparison, both) => f.write_str(&joined(&both[..], &format!(" {comparison} "), 4)),
            Self::In(only, values) => write!(f, "{} in {}", only.within(4), with_commas(values)),
            Self::Not(only) => write!(f, "not {}", only.within(7)),
            Self::All(all) => f.write_str(&joined(all, " and ", 2)),
            Self::Any(all) => f.write_str(&joined(all, " or ", 2)),
            Self::Table(line, tuples) => {
                let tuples: Vec<String> = tuples.iter().map(|tuple| with_commas(tuple)).collect();
                write!(f, "table {} | {}", joined(line, " ", 7), tuples.join(" "))
            }
            Self::Regex(line, pattern) => write!(f, "regex {} {}", pattern.text, joined(line, " ", 7)),
            Self::Automaton(line, transitions) => write!(f, "automaton {} | {transitions}", joined(line, " ", 7)),
            Self::Marking(marking) => write!(f, "{marking}"),
        }
    }
}
