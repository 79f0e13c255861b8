//! A puzzle's markings, in the forms that the techniques reason with.

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::puzzle::digits::Digits;
use crate::puzzle::implied::{self, Implied};
use crate::puzzle::marking::equation::Comparison;
use crate::puzzle::primitive::Primitive;
use crate::puzzle::rule::{Rule, Rules};
use crate::puzzle::sight::Sight;
use crate::setting::deduce::{Network, Tie};
use crate::setting::dig::geometry::{Geometry, check_board};

/// What a technique has looked at.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Subject {
    Rule(usize),
    RuleWithPairs(usize),
    ImpliedSum(usize),
    WholeRule(usize),
    RuleAndRegion(usize, usize),
    TwoRules(usize, usize),
}

pub(crate) struct Marked {
    /// It has a tie for each of the puzzle's markings, in their order.
    pub(super) network: Network,
    /// Whether the markings are all [simple](is_simple).
    pub is_simple: bool,
    implied: OnceCell<Vec<(Implied, Tie)>>,
    /// For each subject, its cells' candidates when it last ruled nothing out.
    pub(super) last_seen: RefCell<FxHashMap<Subject, Vec<Digits>>>,
}

/// Exact sums and rules on one or two cells. A puzzle with only such markings has a released grade, which must stay.
/// The techniques that came with the other markings would lower it, so there they count as extreme.
pub(crate) fn is_simple(primitive: &Primitive) -> bool {
    match primitive {
        Primitive::Allowed(..) | Primitive::Pair(..) | Primitive::Distinct(_) => true,
        Primitive::Linear(linear) => linear.comparison == Comparison::Equal,
        Primitive::OneOf(..) | Primitive::Automaton(_) | Primitive::AnyOf(_) | Primitive::Connected(_) => false,
    }
}

/// Each with the place of its marking.
fn primitives(rules: &Rules) -> impl Iterator<Item = (usize, &Primitive)> {
    rules.list.iter().filter_map(|rule| match rule {
        Rule::Region(_) => None,
        Rule::Marked(owner, primitive) => Some((*owner, primitive)),
    })
}

/// Whether a region or a marking keeps two cells apart.
fn sight(rules: &Rules, geometry: &Geometry) -> impl Fn(usize, usize) -> bool {
    let mut groups_of = vec![Vec::new(); geometry.cells.len()];
    for (group, (_, primitive)) in primitives(rules).enumerate() {
        if let Primitive::Distinct(cells) = primitive {
            for &cell in cells {
                groups_of[rules.board.index(cell)].push(group);
            }
        }
    }
    move |cell, other| {
        geometry.houses().share_one(cell, other) || groups_of[cell].iter().any(|group| groups_of[other].contains(group))
    }
}

impl Marked {
    pub fn new(geometry: &Geometry, ties: Vec<Arc<Tie>>, is_simple: bool) -> Self {
        let network = Network::new(geometry.houses().clone(), ties);
        Self { network, is_simple, implied: OnceCell::new(), last_seen: RefCell::default() }
    }

    pub fn of(rules: &Rules, geometry: &Geometry) -> Self {
        let mut by_marking = vec![Vec::new(); rules.marked.len()];
        for (owner, primitive) in primitives(rules) {
            by_marking[owner].push(primitive);
        }
        let must_differ = sight(rules, geometry);
        let ties = by_marking.into_iter().map(|own| Tie::new(own, &rules.board, &must_differ).into());
        let are_simple = primitives(rules).all(|(_, primitive)| is_simple(primitive));
        Self::new(geometry, ties.collect(), are_simple && check_board(rules, "").is_ok())
    }

    /// Whether some rule ties cells together in a way that chains don't follow.
    pub(super) fn is_beyond_chains(rules: &Rules) -> bool {
        rules.list.iter().any(|rule| match rule {
            Rule::Region(region) => !region.is_full_on(&rules.board),
            Rule::Marked(_, primitive) => !matches!(primitive, Primitive::Allowed(..)),
        })
    }

    pub fn ties(&self) -> &[Arc<Tie>] {
        &self.network.ties
    }

    pub(super) fn implied(&self, rules: &Rules, geometry: &Geometry) -> &[(Implied, Tie)] {
        self.implied.get_or_init(|| {
            if !primitives(rules).any(|(_, primitive)| matches!(primitive, Primitive::Linear(_))) {
                return Vec::new();
            }
            let must_differ = sight(rules, geometry);
            let with_tie = |sum: Implied| {
                let tie = Tie::new([&Primitive::Linear(sum.linear.clone())], &rules.board, &must_differ);
                (sum, tie)
            };
            implied::sums(rules, &Sight::new(rules)).into_iter().map(with_tie).collect()
        })
    }
}
