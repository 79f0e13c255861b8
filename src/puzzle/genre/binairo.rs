//! Binairo, and Tatham's Unruly. The cells that are given are the puzzle's clues.

use super::{Size, run};
use crate::puzzle::grid::Cell;

/// Both sides are even.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Binairo {
    pub size: Size,
    pub lines_differ: bool,
}

const NO_THREE: &str = r#"define no-three(a, b, c) "No three cells in a line are alike.": 1 <= a + b + c <= 2"#;

impl Binairo {
    /// Each line is half 0 and half 1, with no three alike in a row. Perhaps no two rows are equal, and no two columns.
    pub(super) fn rules(&self) -> Vec<String> {
        let mut rules = vec![NO_THREE.to_owned()];
        for line in self.size.lines() {
            rules.push(format!("sum {} {}", line.len() / 2, run(&line)));
            rules.extend((line.len() > 2).then(|| format!("no-three {}", run(&line))));
        }
        if self.lines_differ {
            rules.extend(all_differ(self.size.each_row().collect()));
            rules.extend(all_differ(self.size.each_column().collect()));
        }
        rules
    }
}

fn all_differ(lines: Vec<Vec<Cell>>) -> Vec<String> {
    let pairs = (0..lines.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
    pairs.map(|(first, second)| format!("not clone {} | {}", run(&lines[first]), run(&lines[second]))).collect()
}
