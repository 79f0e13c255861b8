//! Automata as flows. The last arcs of one are the indicators of its results, and so a step of the next.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::flow::{Flow, Step};
use super::scope::Scope;
use crate::milp::{Limit, Row};
use crate::puzzle::automaton::{Automaton, Input, MOST_ARCS};
use crate::work::deadline::Stopped;

/// For each automaton that is written already, by its address: the variables of each last state.
type Written = HashMap<*const Automaton, Step>;

impl Scope<'_> {
    /// Only the arcs on the way to an accepting state are written.
    pub(super) fn automaton(&mut self, condition: &Automaton) -> Result<(), Stopped> {
        let steps = self.inputs(condition, &mut Written::new())?;
        self.flow_through("", condition, &steps, |state| condition.accepts(state)).map(drop)
    }

    /// Σ over the branches k of y(k) ≥ 1, where y(k) is 1 exactly if branch k holds.
    pub(super) fn any_of(&mut self, branches: &[Arc<Automaton>]) -> Result<(), Stopped> {
        let mut written = Written::new();
        let mut indicators = Vec::new();
        for branch in branches {
            let ends = self.last_states(branch, &mut written)?;
            indicators.extend(ends.into_iter().filter(|&(state, _)| branch.accepts(state)).flat_map(|(_, arcs)| arcs));
        }
        let once_each: BTreeSet<_> = indicators.into_iter().collect();
        self.row("any", Row::sum(once_each, Limit::AtLeast(1)));
        Ok(())
    }

    fn inputs(&mut self, automaton: &Automaton, written: &mut Written) -> Result<Vec<Step>, Stopped> {
        let step = |input: &Input| match input {
            Input::Cell(cell) => {
                Ok((0..).zip(self.x_in(*cell, self.all_digits())).map(|(at, x)| (at, vec![x])).collect())
            }
            Input::Result(inner) => self.last_states(inner, written),
        };
        automaton.layers.iter().map(|layer| &layer.input).map(step).collect()
    }

    fn last_states(&mut self, automaton: &Arc<Automaton>, written: &mut Written) -> Result<Step, Stopped> {
        if let Some(known) = written.get(&Arc::as_ptr(automaton)) {
            return Ok(known.clone());
        }
        let steps = self.inputs(automaton, written)?;
        let part = format!("part{}_", written.len() + 1);
        let mut ends = self.flow_through(&part, automaton, &steps, |_| true)?;
        self.one_group_of(&format!("{part}results"), ends.values());
        for arcs in ends.values_mut() {
            *arcs = self.as_one(arcs);
        }
        written.insert(Arc::as_ptr(automaton), ends.clone());
        Ok(ends)
    }

    fn flow_through(
        &mut self,
        part: &str,
        automaton: &Automaton,
        steps: &[Step],
        accepts: impl Fn(i64) -> bool,
    ) -> Result<Step, Stopped> {
        let helpers = self.model.variables().len() - self.model.board().cell_count() * self.digit_count();
        if self.is_for_propagation() && helpers > MOST_ARCS {
            return Err(Stopped::TooLarge);
        }
        let symbols: Vec<_> = steps.iter().map(|step| step.keys().copied().collect()).collect();
        let step = |place, state, symbol| Some(automaton.step(place, state, symbol));
        let flow = Flow::new(&symbols, 0, step, accepts, self.deadline)?;
        self.flow(part, &flow, steps)
    }
}
