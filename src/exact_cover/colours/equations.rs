//! What every cover obeys, as equations on its options: each counts 1 if it is in the cover, and 0 if not.

use std::collections::BTreeMap;

use super::{Item, Problem};

/// An equation's number, and 1 or −1.
pub(super) type Term = (u32, i8);

pub(super) struct Equations {
    /// For each option, where it counts. After the options come the *slacks*: one for each secondary item without
    /// colours, which counts if the cover leaves that item out.
    pub terms: Vec<Vec<Term>>,
    /// For each equation, what its terms add up to.
    pub totals: Vec<i8>,
}

impl Equations {
    pub fn new(problem: &Problem) -> Self {
        let mut equations = Self { terms: vec![Vec::new(); problem.options.len()], totals: Vec::new() };
        for options in &problem.primary {
            equations.add(options, &[], 1);
        }
        for options in &problem.secondary {
            let mut alone: Vec<u32> =
                options.iter().filter(|(_, colour)| colour.is_none()).map(|&(option, _)| option).collect();
            if alone.len() > 1 {
                alone.push(equations.terms.len() as u32);
                equations.terms.push(Vec::new());
                equations.add(&alone, &[], 1);
            }
            equations.agree_on_colour(problem, options);
        }
        equations
    }

    fn add(&mut self, added: &[u32], subtracted: &[u32], total: i8) {
        let number = self.totals.len() as u32;
        self.totals.push(total);
        for (options, sign) in [(added, 1), (subtracted, -1)] {
            for &option in options {
                let terms = &mut self.terms[option as usize];
                // An option that names an item twice still holds it once.
                if terms.last() != Some(&(number, sign)) {
                    terms.push((number, sign));
                }
            }
        }
    }

    /// If all options of two primary items colour a secondary item, then both give it a colour or neither does.
    fn agree_on_colour(&mut self, problem: &Problem, options: &[(u32, Option<i64>)]) {
        let mut by_first_item = BTreeMap::<u32, BTreeMap<u32, i64>>::new();
        for &(option, colour) in options {
            if let (Item::Primary(item), Some(colour)) = (problem.options[option as usize][0].0, colour) {
                by_first_item.entry(item).or_default().insert(option, colour);
            }
        }
        by_first_item.retain(|&item, colours| colours.len() == problem.primary[item as usize].len());
        for (first, second) in by_first_item.values().zip(by_first_item.values().skip(1)) {
            let mut sides = BTreeMap::<i64, [Vec<u32>; 2]>::new();
            for (side, colours) in [first, second].into_iter().enumerate() {
                for (&option, &colour) in colours {
                    sides.entry(colour).or_default()[side].push(option);
                }
            }
            for [added, subtracted] in sides.values() {
                self.add(added, subtracted, 0);
            }
        }
    }
}
