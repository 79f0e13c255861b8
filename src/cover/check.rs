//! Checks a cover against the definition, with no solver.

use super::Instance;
use super::instance::Entry;
use crate::text::source::excerpt;

impl Instance {
    /// The options' numbers must ascend.
    pub(super) fn check(&self, cover: &[usize]) -> Result<(), String> {
        if !cover.is_sorted_by(|a, b| a < b) {
            return Err("it holds an option twice".into());
        }
        let name = |item: usize| excerpt(&self.items.list[item]);
        let mut first_uses: Vec<Option<Entry>> = vec![None; self.items.list.len()];
        for &entry in cover.iter().flat_map(|&option| &self.options[option]) {
            match first_uses[entry.item] {
                None => first_uses[entry.item] = Some(entry),
                Some(first) if first.colour.is_some() && first.colour == entry.colour => {}
                Some(_) => return Err(format!("two of its options clash on the item {}", name(entry.item))),
            }
        }
        match first_uses[..self.primary_items].iter().position(Option::is_none) {
            Some(item) => Err(format!("it lacks the item {}", name(item))),
            None => Ok(()),
        }
    }
}
