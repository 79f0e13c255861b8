//! Hitori. The digit 1 is a shaded cell.

use std::collections::BTreeMap;

use super::{Sheet, listed, run};
use crate::puzzle::grid::Cell;

/// The number that is printed in each cell. A cell with none repeats no other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Hitori(pub Sheet<Option<usize>>);

const APART: &str = r#"define apart(a, b) "No two shaded cells share a side.": a + b <= 1"#;

impl Hitori {
    /// No number stays unshaded twice in a line. Shaded cells don't touch, and the others hang together.
    pub(super) fn rules(&self) -> Vec<String> {
        let mut rules = vec![APART.to_owned(), "connected 0".to_owned()];
        for line in self.0.size.lines().filter(|line| line.len() > 1) {
            let mut by_number = BTreeMap::<usize, Vec<Cell>>::new();
            for &cell in &line {
                if let Some(number) = self.0[cell] {
                    by_number.entry(number).or_default().push(cell);
                }
            }
            let repeated = by_number.values().filter(|cells| cells.len() > 1);
            rules.extend(repeated.map(|cells| format!("count({} in 0) <= 1", listed(cells))));
            rules.push(format!("apart {}", run(&line)));
        }
        rules
    }
}
