//! The value of an expression on a full grid, worked out as it is written.

use std::collections::BTreeSet;

use regex_automata::nfa::thompson::pikevm::PikeVM;
use regex_automata::{Anchored, Input};

use super::markings::Reading;
use crate::puzzle::logic::Expression;
use crate::puzzle::logic::pattern::Pattern;

impl Reading<'_> {
    /// A condition is 1 or 0.
    pub fn value(&self, expression: &Expression) -> i64 {
        let values: Vec<i64> = expression.operands().iter().map(|operand| self.value(operand)).collect();
        match expression {
            Expression::Number(number) => *number,
            Expression::Cell(cell) => self.at(*cell),
            Expression::Negative(_) => values[0].saturating_neg(),
            Expression::Sum(_) => values.into_iter().fold(0, i64::saturating_add),
            Expression::Product(_) => values.into_iter().fold(1, i64::saturating_mul),
            Expression::Mod(_) => values[0].rem_euclid(values[1]),
            Expression::Abs(_) => values[0].abs(),
            Expression::Min(_) => values.into_iter().fold(i64::MAX, i64::min),
            Expression::Max(_) => values.into_iter().fold(i64::MIN, i64::max),
            Expression::Compare(comparison, _) => comparison.holds(values[0], values[1]).into(),
            Expression::In(_, listed) => listed.contains(&values[0]).into(),
            Expression::Not(_) => (values[0] == 0).into(),
            Expression::All(_) => (!values.contains(&0)).into(),
            Expression::Any(_) => values.contains(&1).into(),
            Expression::Table(_, tuples) => tuples.contains(&values).into(),
            Expression::Regex(_, pattern) => {
                let line: Vec<u8> = values.into_iter().map(Pattern::symbol).collect();
                let matches =
                    |vm: PikeVM| vm.is_match(&mut vm.create_cache(), Input::new(&line).anchored(Anchored::Yes));
                PikeVM::new_from_nfa(pattern.nfa.clone()).is_ok_and(matches).into()
            }
            Expression::Automaton(_, transitions) => {
                let mut states = transitions.start.clone();
                for value in values {
                    let moves = states.iter().filter_map(|&state| transitions.moves.get(&[state, value]));
                    states = moves.flatten().copied().collect::<BTreeSet<_>>().into_iter().collect();
                }
                states.iter().any(|state| transitions.accepting.contains(state)).into()
            }
            Expression::Marking(marking) => self.keeps(marking).into(),
        }
    }
}
