//! Nonograms. The digit 1 is a filled cell.

use super::{Size, run};

/// For each line, the lengths of its blocks in order. None of them is 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Nonogram {
    pub rows: Vec<Vec<usize>>,
    pub columns: Vec<Vec<usize>>,
}

impl Nonogram {
    pub fn size(&self) -> Size {
        Size { rows: self.rows.len(), columns: self.columns.len() }
    }

    /// Each line is its blocks, with gaps between them. The clue 3 1 is the pattern `0*1{3}0+1{1}0*`.
    pub(super) fn rules(&self) -> Vec<String> {
        let rule = |(blocks, line): (&Vec<usize>, Vec<_>)| {
            let blocks: Vec<String> = blocks.iter().map(|length| format!("1{{{length}}}")).collect();
            format!("regex 0*{}0* {}", blocks.join("0+"), run(&line))
        };
        self.rows.iter().chain(&self.columns).zip(self.size().lines()).map(rule).collect()
    }
}
