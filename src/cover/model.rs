//! An exact cover as a binary program, with x(o) = 1 when option o is chosen, and y(i,c) = 1 when item i has colour c.
//!
//! ```text
//! Σ x(o) = 1                 over the options of a primary item
//! Σ x(o) + Σ y(i,c) ≤ 1      over the options that hold a secondary item without a colour, and over its colours
//! x(o) ≤ y(i,c)              for each option that gives i the colour c
//! y(i,c) ≤ Σ x(o)            over those options, so that x settles y, and each cover is one solution
//! ```

use std::collections::BTreeMap;
use std::fmt;

use super::Instance;
#[cfg(feature = "cli")]
use crate::milp::export::Export;
use crate::milp::{Limit, Model, Row, Variable, VariableId};

/// Of a user's name, within one of ours. Some readers take no name over 100 characters.
const LONGEST_PART: usize = 32;

/// Of a variable or a row. It displays as a name that any reader of LP and MPS files takes.
#[derive(Clone, Copy)]
pub(crate) enum Label<'a> {
    Option { line: usize },
    Colour { number: usize, item: &'a str, colour: &'a str },
    Item { number: usize, name: &'a str },
    ColourIfChosen { number: usize, line: usize },
    ColourOnlyIfUsed { number: usize },
}

fn plain(name: &str) -> String {
    name.chars().take(LONGEST_PART).map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect()
}

impl fmt::Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Option { line } => write!(f, "x_line{line}"),
            Self::Colour { number, item, colour } => write!(f, "y{number}_{}_{}", plain(item), plain(colour)),
            Self::Item { name, .. } if plain(name) == name => write!(f, "item_{name}"),
            // The number keeps apart two names that are alike once they are plain.
            Self::Item { number, name } => write!(f, "item{number}_{}", plain(name)),
            Self::ColourIfChosen { number, line } => write!(f, "y{number}_if_line{line}"),
            Self::ColourOnlyIfUsed { number } => write!(f, "y{number}_only_if_used"),
        }
    }
}

pub(crate) type CoverModel<'a> = Model<Label<'a>, Label<'a>>;

impl Instance {
    /// Its first variables are the usable options, in order.
    pub(crate) fn model(&self) -> CoverModel<'_> {
        let mut model = Model::new();
        let mut holders: Vec<Vec<VariableId>> = vec![Vec::new(); self.items.list.len()];
        let mut painters = BTreeMap::<(usize, usize), Vec<(VariableId, usize)>>::new();
        for option in self.usable_options() {
            let line = self.lines[option];
            let x = model.add_variable(Label::Option { line }, Variable::BINARY);
            for entry in &self.options[option] {
                match entry.colour {
                    None => holders[entry.item].push(x),
                    Some(colour) => painters.entry((entry.item, colour)).or_default().push((x, line)),
                }
            }
        }

        let mut links = Vec::new();
        for (((item, colour), options), number) in painters.into_iter().zip(1..) {
            let label = Label::Colour { number, item: &self.items.list[item], colour: &self.colours.list[colour] };
            let y = model.add_variable(label, Variable::BINARY);
            holders[item].push(y);
            for &(x, line) in &options {
                let row = Row::weighted([(x, 1), (y, -1)], Limit::AtMost(0));
                links.push((Label::ColourIfChosen { number, line }, row));
            }
            let terms = options.iter().map(|&(x, _)| (x, -1)).chain([(y, 1)]);
            links.push((Label::ColourOnlyIfUsed { number }, Row::weighted(terms, Limit::AtMost(0))));
        }

        for (item, (name, variables)) in self.items.list.iter().zip(holders).enumerate() {
            let limit = if item < self.primary_items { Limit::Exactly(1) } else { Limit::AtMost(1) };
            model.add_row(Label::Item { number: item + 1, name }, Row::sum(variables, limit));
        }
        for (label, row) in links {
            model.add_row(label, row);
        }
        // Each option has a primary item, so no cover is a part of another.
        model.promise_least_lost(1);
        model
    }
}

#[cfg(feature = "cli")]
impl<'a> CoverModel<'a> {
    pub fn export_cover(&self, relax: bool) -> Export<'_, Label<'a>, Label<'a>> {
        let heading = vec![
            "An exact cover. x_lineN is 1 if the option on line N of its file is chosen.".into(),
            "Each item has a row. A variable y is 1 if an item has a colour.".into(),
        ];
        Export { model: self, name: "cover", heading, relax }
    }
}
