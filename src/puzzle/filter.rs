//! Leaving rules out: the one filter on a puzzle's list of named rules.

use std::collections::HashSet;

use super::Puzzle;
use super::grid::{Cell, Digit, Placement};
use super::region::RegionName;
use super::rule::{Rule, Rules};
use crate::text::fault::{Fault, fault};

/// The least that a name can stand for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    /// That a cell holds one digit.
    Cell(Cell),
    /// That a digit stands once in a region.
    Region(RegionName, Digit),
    /// By its place in [`Rules::marked`]. Others still refer to it: no negative rule applies across a dropped dot.
    Marking(usize),
    /// Any other row of the integer program, such as `cage3_sum`. Only that program knows what the rest then mean.
    Row(String),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Filter {
    /// As the user named them.
    pub names: Vec<String>,
    /// Those of the names that are of cells and regions.
    pub constraint_names: Vec<String>,
    left_out: HashSet<Part>,
}

impl Filter {
    pub fn keeps_all(&self) -> bool {
        self.left_out.is_empty()
    }

    pub fn keeps_cell(&self, cell: Cell) -> bool {
        self.keeps_all() || !self.left_out.contains(&Part::Cell(cell))
    }

    pub fn keeps_digit(&self, region: &RegionName, digit: Digit) -> bool {
        self.keeps_all() || !self.left_out.contains(&Part::Region(region.clone(), digit))
    }

    pub fn keeps_marking(&self, place: usize) -> bool {
        self.keeps_all() || !self.left_out.contains(&Part::Marking(place))
    }

    pub fn keeps_row(&self, name: &str) -> bool {
        self.rows().all(|row| row != name)
    }

    pub fn keeps_every_cell(&self) -> bool {
        !self.left_out.iter().any(|part| matches!(part, Part::Cell(_)))
    }

    pub fn keeps_whole(&self, region: &RegionName) -> bool {
        !self.left_out.iter().any(|part| matches!(part, Part::Region(name, _) if name == region))
    }

    /// The names of the [`Part::Row`]s that it leaves out.
    pub fn rows(&self) -> impl Iterator<Item = &str> {
        self.left_out.iter().filter_map(|part| if let Part::Row(name) = part { Some(&**name) } else { None })
    }

    pub(super) fn extend(&mut self, parts: impl IntoIterator<Item = Part>) {
        self.left_out.extend(parts);
    }

    pub(super) fn forget_markings(&mut self) {
        self.left_out.retain(|part| matches!(part, Part::Cell(_) | Part::Region(..)));
    }
}

impl Rules {
    /// What a family (`row`), a region (`row1`), one of its constraints (`row1_digit5`, `cell_r1_c2`), a kind of
    /// marking (`cage`) or one marking (`cage3`) stands for.
    fn parts_named(&self, name: &str) -> Vec<Part> {
        let is_cell = |&cell: &Cell| name == "cell" || name == cell_constraint_name(cell);
        let mut parts: Vec<Part> = self.board.cells().filter(is_cell).map(Part::Cell).collect();
        for region in self.regions().map(|region| &region.name) {
            let is_whole = name == &*region.family || name == region.to_string();
            let is_named = |&digit: &Digit| is_whole || name == region_constraint_name(region, self.board.value(digit));
            parts.extend(self.board.digits().filter(is_named).map(|digit| Part::Region(region.clone(), digit)));
        }
        for (place, marked) in self.marked.iter().enumerate() {
            let is_named = name == marked.name || name == marked.marking.family();
            if is_named && marked.marking.extra_cell().is_none() {
                parts.push(Part::Marking(place));
            }
        }
        parts
    }

    /// Whether the filter leaves out only whole regions and whole markings.
    pub fn drops_only_whole_rules(&self) -> bool {
        let is_whole = |part: &Part| match part {
            Part::Cell(_) | Part::Row(_) => false,
            Part::Region(region, _) => self.board.digits().all(|digit| !self.filter.keeps_digit(region, digit)),
            Part::Marking(_) => true,
        };
        self.filter.left_out.iter().all(is_whole)
    }

    fn unknown(&self, name: &str) -> Fault {
        let families: String = self.family_names().iter().map(|family| format!(", {family}")).collect();
        let marking = self
            .marked
            .first()
            .map(|first| format!(", a whole marking ({}), a kind of marking ({})", first.name, first.marking.name()));
        fault!(
            "there is no constraint {name:?}; name a family (cell{families}), a region (row1){} or one constraint \
             (row1_digit2, cell_r1_c2)",
            marking.unwrap_or_default()
        )
    }
}

impl Puzzle {
    /// The same puzzle without what these names stand for. `is_row` knows the other rows of its models.
    pub(crate) fn without_named(&self, names: &[String], is_row: impl Fn(&str) -> bool) -> Result<Self, Fault> {
        if names.is_empty() {
            return Ok(self.clone());
        }
        let mut rules = (*self.rules).clone();
        for typed in names {
            let mut name = typed.trim().to_ascii_lowercase().replace('-', "_");
            if rules.parts_named(&name).is_empty() && !is_row(&name) {
                name = name.replacen("column", "col", 1);
            }
            let mut parts = rules.parts_named(&name);
            if parts.iter().any(|part| !matches!(part, Part::Marking(_))) {
                rules.filter.constraint_names.push(name.clone());
            } else if parts.is_empty() && is_row(&name) {
                parts.push(Part::Row(name.clone()));
            } else if parts.is_empty() {
                return Err(rules.unknown(typed));
            }
            rules.filter.names.push(name);
            rules = rules.without(parts);
        }
        if !rules.filter.keeps_every_cell() && rules.in_force().next().is_some() {
            return Err(
                "markings speak of the one digit in a cell, so no cell constraint can go while they stay".into()
            );
        }
        Ok(self.under(rules))
    }

    /// Placements that are no clue and that no constraint mentions any more. The engines leave them
    /// out; each one doubles the number of solutions.
    pub(crate) fn loose_placements(&self) -> Vec<Placement> {
        let filter = &self.rules.filter;
        let is_loose = |&(cell, digit): &Placement| {
            let mentions = |rule: &Rule| match rule {
                Rule::Region(region) => region.cells.contains(&cell) && filter.keeps_digit(&region.name, digit),
                Rule::Marked(..) => true,
            };
            !filter.keeps_cell(cell) && self.clues[cell] != digit && !self.rules.list.iter().any(mentions)
        };
        if filter.keeps_every_cell() { Vec::new() } else { self.board().placements().filter(is_loose).collect() }
    }
}

pub(crate) fn cell_constraint_name(cell: Cell) -> String {
    format!("cell_{}", cell.in_names())
}

pub(crate) fn region_constraint_name(region: &RegionName, value: i64) -> String {
    format!("{region}_digit{value}")
}
