//! `connected` in its compact form: one cell of the area is its root, and sends a unit of flow to each other.
//!
//! in(c) is the sum of x(c,d) over the area's digits, and n the number of cells. `islands.rs` has the lazy form.

use super::scope::Scope;
use crate::milp::{Limit, Row, VariableId};
use crate::puzzle::area::Area;
use crate::work::deadline::Stopped;

/// A sum of multiples of variables.
type Terms = Vec<(VariableId, i64)>;

impl Scope<'_> {
    /// inflow(c) − outflow(c) ≥ in(c) − n·root(c): a cell of the area keeps one unit, unless it is the root.
    /// outflow(c) ≤ n·in(c): flow leaves only cells of the area.
    ///
    /// Where the outside belongs to the area, each cell that touches it is a root.
    pub(super) fn connected(&mut self, area: &Area) -> Result<(), Stopped> {
        let n = area.cells.len() as i64;
        let touches_outside =
            |node: usize| area.outside().is_some_and(|outside| area.neighbours[node].contains(&outside));
        let mut inflows = vec![Terms::new(); area.cells.len()];
        let mut outflows = inflows.clone();
        for (node, from) in area.cells.iter().enumerate() {
            self.deadline.check()?;
            for &next in area.neighbours[node].iter().filter(|&&next| next < area.cells.len() && !touches_outside(next))
            {
                let flow = self.amount(format_args!("flow_{from}_{}", area.cells[next]), n);
                outflows[node].extend(&flow);
                inflows[next].extend(flow);
            }
        }
        let mut roots = Vec::new();
        for (node, (inflow, outflow)) in inflows.into_iter().zip(outflows).enumerate() {
            self.deadline.check()?;
            let cell = area.cells[node];
            let is_in = self.x_in(cell, area.digits);
            let times = |factor: i64| is_in.iter().map(move |&id| (id, factor));
            if !outflow.is_empty() {
                let sent = outflow.iter().copied().chain(times(-n));
                self.row(format_args!("sends_{cell}"), Row::weighted(sent, Limit::AtMost(0)));
            }
            if touches_outside(node) {
                continue;
            }
            let root = area.outside().is_none().then(|| self.helper(format_args!("root_{cell}")));
            roots.extend(root);
            let kept = inflow.into_iter().chain(outflow.iter().map(|&(id, weight)| (id, -weight)));
            let terms = kept.chain(times(-1)).chain(root.map(|root| (root, n)));
            self.row(format_args!("keeps_{cell}"), Row::weighted(terms, Limit::AtLeast(0)));
        }
        self.sum("roots", roots, Limit::AtMost(1));
        Ok(())
    }
}
