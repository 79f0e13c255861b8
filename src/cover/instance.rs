//! Items and options by name, and what they must be like.

use std::collections::HashMap;

use crate::Error;
use crate::text::fault::{Fault, fault};
use crate::text::source::excerpt;
use crate::text::words::{counted, thousands};

const MOST_ITEMS: usize = 200_000;
const MOST_OPTIONS: usize = 1_000_000;
/// Over all options.
const MOST_ENTRIES: usize = 5_000_000;
const LONGEST_NAME: usize = 100;

/// An exact-cover problem. It parses from Knuth's DLX format, and displays in it. [The module](super) has an example.
#[derive(Clone, Debug)]
pub struct Instance {
    /// The primary ones come first.
    pub(super) items: Names,
    pub(super) primary_items: usize,
    pub(super) colours: Names,
    pub(super) options: Vec<Vec<Entry>>,
    /// For each option, its line in the text. Without a text, the items count as line 1.
    pub(crate) lines: Vec<usize>,
    entries: usize,
}

/// An item in an option.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub item: usize,
    pub colour: Option<usize>,
}

/// Numbered from 0, as they come.
#[derive(Clone, Debug, Default)]
pub(super) struct Names {
    pub list: Vec<String>,
    numbers: HashMap<String, usize>,
}

impl Names {
    fn add(&mut self, name: &str) -> Result<usize, Fault> {
        check_name(name)?;
        self.numbers.insert(name.into(), self.list.len());
        self.list.push(name.into());
        Ok(self.list.len() - 1)
    }
}

fn check_name(name: &str) -> Result<(), Fault> {
    let shown = || excerpt(name);
    if name.chars().count() > LONGEST_NAME {
        return Err(fault!("the name {} is longer than the limit of {LONGEST_NAME} characters", shown()));
    }
    // Two names in another encoding could become one.
    if name.contains(|c: char| c.is_control() || c == char::REPLACEMENT_CHARACTER) {
        return Err(fault!("the name {} is not plain text; save the file as UTF-8", shown()));
    }
    if name.is_empty() || name.contains(|c: char| c.is_whitespace() || c == '|' || c == ':') {
        return Err(fault!("{} can't be a name, which is one word without | or :", shown()));
    }
    Ok(())
}

impl Instance {
    /// Each option lists its items, and may give a secondary one a colour, as in `out:cafe`.
    ///
    /// ```
    /// let instance = bincube::cover::Instance::new(&["a", "b"], &["c"], &[vec!["a", "c:red"], vec!["b"]])?;
    /// assert_eq!(instance.to_string(), "a b | c\na c:red\nb\n");
    /// # Ok::<(), bincube::Error>(())
    /// ```
    pub fn new<S: AsRef<str>>(primary: &[S], secondary: &[S], options: &[Vec<S>]) -> Result<Self, Error> {
        let mut instance = Self::of_items(primary, secondary)?;
        for (number, option) in options.iter().enumerate() {
            instance.add_option(option, number + 2).map_err(|cause| cause.after(format!("option {number}: ")))?;
        }
        Ok(instance)
    }

    /// The items of the option that has this number, counted from 0, each with its colour.
    pub fn option(&self, number: usize) -> Option<Vec<String>> {
        let word = |&Entry { item, colour }: &Entry| match colour {
            Some(colour) => format!("{}:{}", self.items.list[item], self.colours.list[colour]),
            None => self.items.list[item].clone(),
        };
        Some(self.options.get(number)?.iter().map(word).collect())
    }

    /// Says so if some option has no primary item. No cover holds such an option.
    pub fn note(&self) -> Option<String> {
        let mut idle = (0..self.options.len()).filter(|&number| !self.is_usable(number));
        let first = excerpt(&self.option(idle.next()?)?.join(" "));
        let others = match idle.count() {
            0 => String::new(),
            more => format!("; the same goes for {}", counted(more as u64, "later option")),
        };
        Some(format!("the option {first} has no primary item, so it is in no cover{others}"))
    }

    pub(super) fn is_usable(&self, option: usize) -> bool {
        self.options[option].iter().any(|entry| entry.item < self.primary_items)
    }

    /// The numbers of the options that an engine gets.
    pub(super) fn usable_options(&self) -> Vec<usize> {
        (0..self.options.len()).filter(|&number| self.is_usable(number)).collect()
    }

    pub(super) fn of_items<S: AsRef<str>>(primary: &[S], secondary: &[S]) -> Result<Self, Fault> {
        if primary.is_empty() {
            return Err("there must be a primary item".into());
        }
        if primary.len() + secondary.len() > MOST_ITEMS {
            return Err(fault!("there are more than the limit of {} items", thousands(MOST_ITEMS as u64)));
        }
        let mut items = Names::default();
        for name in primary.iter().chain(secondary).map(S::as_ref) {
            if items.numbers.contains_key(name) {
                return Err(fault!("the item {} is repeated in the list of items", excerpt(name)));
            }
            items.add(name)?;
        }
        let primary_items = primary.len();
        Ok(Self { items, primary_items, colours: Names::default(), options: Vec::new(), lines: Vec::new(), entries: 0 })
    }

    pub(super) fn add_option(&mut self, words: &[impl AsRef<str>], line: usize) -> Result<(), Fault> {
        if self.options.len() == MOST_OPTIONS {
            return Err(fault!("there are more than the limit of {} options", thousands(MOST_OPTIONS as u64)));
        }
        self.entries += words.len();
        if self.entries > MOST_ENTRIES {
            return Err(fault!("the options hold more than the limit of {} items", thousands(MOST_ENTRIES as u64)));
        }
        let option = words.iter().map(|word| self.entry(word.as_ref())).collect::<Result<Vec<_>, _>>()?;
        let mut items: Vec<usize> = option.iter().map(|entry| entry.item).collect();
        items.sort_unstable();
        if let Some(pair) = items.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(fault!("the item {} is repeated in this option", excerpt(&self.items.list[pair[0]])));
        }
        self.options.push(option);
        self.lines.push(line);
        Ok(())
    }

    fn entry(&mut self, word: &str) -> Result<Entry, Fault> {
        let (name, colour) = word.split_once(':').map_or((word, None), |(name, colour)| (name, Some(colour)));
        let Some(&item) = self.items.numbers.get(name) else {
            return Err(fault!("the item {} is unknown: it is not in the list of items", excerpt(name)));
        };
        let colour = match colour {
            None => None,
            Some(_) if item < self.primary_items => {
                return Err(fault!("{} gives a colour to a primary item; only a secondary has colours", excerpt(word)));
            }
            Some("") => return Err(fault!("{} lacks a colour after the colon", excerpt(word))),
            Some(colour) => match self.colours.numbers.get(colour) {
                Some(&known) => Some(known),
                None => Some(self.colours.add(colour)?),
            },
        };
        Ok(Entry { item, colour })
    }
}
