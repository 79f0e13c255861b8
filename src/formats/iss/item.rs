//! The text as a tree of items, such as `.Cage~12~R1C2~R1C3`.

use std::collections::HashSet;

use super::compact;
use super::phrases::joined;
use super::types::{BLOCKS, REFUSED, has_two_ends};
use crate::text::fault::{Fault, fault};
use crate::text::source::excerpt;

const DEEPEST: usize = 16;
const LARGEST_NUMBER: i64 = 1_000_000;

pub(super) struct Item {
    pub kind: String,
    pub arguments: Vec<String>,
    /// Of a block.
    pub children: Vec<Item>,
    /// Of the file, if the text has several there.
    line: Option<usize>,
}

impl Item {
    fn new(text: &str, line: Option<usize>) -> Self {
        let mut parts = text.split('~').map(|part| part.split_whitespace().collect::<String>());
        let kind = parts.next().filter(|kind| !kind.is_empty()).unwrap_or_else(|| "Given".into());
        Self { kind, arguments: parts.collect(), children: Vec::new(), line }
    }

    /// An absent one is empty.
    pub fn argument(&self, place: usize) -> &str {
        self.arguments.get(place).map_or("", String::as_str)
    }

    pub fn after(&self, count: usize) -> &[String] {
        self.arguments.get(count..).unwrap_or_default()
    }

    pub fn takes_at_most(&self, count: usize) -> Result<(), Fault> {
        let surplus = self.after(count).iter().find(|argument| !argument.is_empty());
        surplus.map_or(Ok(()), |argument| Err(fault!("{} is an argument too many", excerpt(argument))))
    }

    pub fn blame(&self, cause: Fault) -> Fault {
        let text = self.arguments.iter().fold(format!(".{}", self.kind), |text, argument| text + "~" + argument);
        let line = self.line.map(|line| format!(" on line {line}")).unwrap_or_default();
        cause.after(format!("ISS's item {}{line}: ", excerpt(&text)))
    }

    /// The lines of a `Pair`, a `Regex` or an `NFA`. An empty argument or a label starts a new one.
    pub fn lines(&self) -> impl Iterator<Item = &[String]> {
        self.after(1).split(|argument| argument.is_empty() || argument.starts_with('_')).filter(|line| !line.is_empty())
    }

    /// Such an item is no branch of an `Or`.
    pub fn carries_nothing(&self) -> bool {
        match &*self.kind {
            "Given" => self.takes_at_most(0).is_ok(),
            "Pair" | "PairX" | "Regex" | "NFA" => self.lines().next().is_none(),
            kind => has_two_ends(kind) && self.takes_at_most(1).is_ok(),
        }
    }
}

pub(super) fn number(text: &str) -> Result<i64, Fault> {
    let number = text.parse().ok().filter(|number| (-LARGEST_NUMBER..=LARGEST_NUMBER).contains(number));
    number.ok_or_else(|| fault!("{} is no whole number up to {LARGEST_NUMBER}", excerpt(text)))
}

/// Comments and blank lines cut the text into sections, whose items add up.
pub(super) fn read_all(text: &str, first_line: Option<usize>) -> Result<Vec<Item>, Fault> {
    let lines: Vec<(usize, &str)> = text.lines().enumerate().collect();
    let mut items = Vec::new();
    for section in lines.split(|(_, line)| line.trim().is_empty() || line.starts_with('#')) {
        let Some(&(mut lines_before, _)) = section.first() else { continue };
        let section = joined(section.iter().map(|(_, line)| line), "\n");
        let list = compact::as_list(&section)?.unwrap_or(section);
        let Some(list) = list.trim_start().strip_prefix('.') else {
            return Err(fault!("{} is neither a grid nor an item of ISS, which starts with a dot", excerpt(&list)));
        };
        let mut listed = list.split('.').map(|text| {
            let item = Item::new(text, first_line.map(|first| first + lines_before));
            lines_before += text.matches('\n').count();
            item
        });
        items.extend(read_block(&mut listed, None, 0)?);
    }
    Ok(without_replaced(items))
}

/// Up to the `.End` of the block that `opener` starts, or else all.
fn read_block(
    listed: &mut impl Iterator<Item = Item>,
    opener: Option<&Item>,
    depth: usize,
) -> Result<Vec<Item>, Fault> {
    let mut items = Vec::new();
    while let Some(mut item) = listed.next() {
        match &*item.kind {
            "End" if opener.is_none() => return Err(item.blame("it closes no block".into())),
            "End" => return item.takes_at_most(0).map(|()| items).map_err(|cause| item.blame(cause)),
            kind if REFUSED.contains(&kind) => {
                return Err(item.blame(fault!("{kind} needs regions that the solver must find, and isn't supported")));
            }
            kind if !BLOCKS.contains(&kind) => {}
            _ if depth == DEEPEST => return Err(item.blame(fault!("blocks may nest at most {DEEPEST} deep"))),
            "Or" => item.children = read_block(listed, Some(&item), depth + 1)?,
            _ => item.children = without_replaced(read_block(listed, Some(&item), depth + 1)?),
        }
        items.push(item);
    }
    opener.map_or(Ok(items), |opener| Err(opener.blame("it lacks its .End".into())))
}

/// Of two clues of one type in one place, the later counts.
fn without_replaced(mut items: Vec<Item>) -> Vec<Item> {
    let mut taken = HashSet::new();
    items.reverse();
    items.retain_mut(|item| {
        let kind = item.kind.clone();
        let mut is_last = |place: &str, end: usize| taken.insert((kind.clone(), place.to_uppercase(), end));
        match &*kind {
            "Quad" | "Var" => is_last(item.argument(0), 0),
            "Sandwich" | "LittleKiller" => is_last(item.argument(1), 0),
            "RegionSize" | "FullRankTies" => is_last("", 0),
            kind if has_two_ends(kind) => {
                for end in [1, 2] {
                    if !item.argument(end).is_empty() && !is_last(item.argument(0), end) {
                        item.arguments[end].clear();
                    }
                }
                true
            }
            _ => true,
        }
    });
    items.reverse();
    items
}
