//! A puzzle's markings, in the forms that the techniques reason with.

use std::cell::{OnceCell, RefCell};

use crate::puzzle::grid::Cell;
use crate::puzzle::implied;
use crate::puzzle::marking::equation::Comparison;
use crate::puzzle::primitive::{Digits, Linear, Primitive};
use crate::puzzle::rule::{Rule, Rules};
use crate::puzzle::sight::Sight;
use crate::setting::dig::geometry::check_board;
use crate::text::fault::{Fault, fault};
use crate::text::source::excerpt;

#[derive(Default)]
pub(super) struct Marked<'a> {
    pub allowed: Vec<(usize, Digits)>,
    /// Cells whose digits differ.
    pub groups: Vec<Vec<usize>>,
    pub pairs: Vec<Pair<'a>>,
    /// Each with its marking's name.
    pub sums: Vec<(&'a str, Sum)>,
    implied: OnceCell<Vec<Sum>>,
}

pub(super) struct Pair<'a> {
    pub name: &'a str,
    pub cells: [usize; 2],
    /// For each digit of the first, the digits that the second may hold.
    partners: &'a [Digits],
}

pub(super) struct Sum {
    pub linear: Linear,
    /// Its cells' candidates when it last ruled nothing out.
    pub last_seen: RefCell<Vec<Digits>>,
}

impl Pair<'_> {
    /// What the other cell may hold, if the one on this side holds one of these.
    pub fn partners(&self, side: usize, own: Digits) -> Digits {
        if side == 0 {
            return own.pick(self.partners).fold(Digits::NONE, |all, partners| all | partners);
        }
        let fitting = self.partners.iter().zip(1..).filter(|(partners, _)| !partners.and(own).is_empty());
        fitting.map(|(_, digit)| digit).collect()
    }
}

impl Sum {
    fn of(linear: Linear) -> Self {
        Self { linear, last_seen: RefCell::default() }
    }
}

fn is_known(primitive: &Primitive) -> bool {
    match primitive {
        Primitive::Allowed(..) | Primitive::Pair(..) | Primitive::Distinct(_) => true,
        Primitive::Linear(linear) => linear.comparison == Comparison::Equal,
        Primitive::OneOf(..) | Primitive::Automaton(_) | Primitive::AnyOf(_) | Primitive::Connected(_) => false,
    }
}

/// A grade that ignored a marking would make the puzzle look harder than it is.
pub(crate) fn check_techniques_for(rules: &Rules) -> Result<(), Fault> {
    check_board(rules, "rate")?;
    rules.list.iter().try_for_each(|rule| match rule {
        Rule::Marked(owner, primitive) if !is_known(primitive) => Err(fault!(
            "the rating has no techniques for the marking {}",
            excerpt(&rules.marked[*owner].marking.to_string())
        )),
        _ => Ok(()),
    })
}

impl<'a> Marked<'a> {
    pub fn of(rules: &'a Rules) -> Self {
        let mut marked = Self::default();
        let number = |&cell: &Cell| rules.board.index(cell);
        for rule in &rules.list {
            let Rule::Marked(owner, primitive) = rule else { continue };
            let name = &rules.marked[*owner].name;
            match primitive {
                Primitive::Allowed(cell, digits) => marked.allowed.push((number(cell), *digits)),
                Primitive::Pair(cells, partners) => {
                    marked.pairs.push(Pair { name, cells: cells.each_ref().map(number), partners })
                }
                Primitive::Distinct(cells) => marked.groups.push(cells.iter().map(number).collect()),
                Primitive::Linear(linear) if is_known(primitive) => marked.sums.push((name, Sum::of(linear.clone()))),
                _ => {}
            }
        }
        marked
    }

    /// Whether some rule ties cells together in a way that chains don't follow.
    pub fn is_beyond_chains(&self) -> bool {
        !(self.groups.is_empty() && self.pairs.is_empty() && self.sums.is_empty())
    }

    pub fn implied(&self, rules: &Rules) -> &[Sum] {
        self.implied.get_or_init(|| {
            if self.sums.is_empty() {
                Vec::new()
            } else {
                implied::sums(rules, &Sight::new(rules)).into_iter().map(|sum| Sum::of(sum.linear)).collect()
            }
        })
    }
}
