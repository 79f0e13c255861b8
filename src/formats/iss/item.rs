//! The text as a tree of items, such as `.Cage~12~R1C2~R1C3`.

use std::collections::HashSet;

use super::compact;
use crate::text::fault::{Fault, fault};
use crate::text::source::excerpt;

const DEEPEST: usize = 16;
const LARGEST_NUMBER: i64 = 1_000_000;
const BLOCKS: [&str; 3] = ["Or", "And", "Replicate"];
/// Written as `.Type~line~front~back`.
pub(super) const TWO_ENDED: [&str; 5] = ["XSum", "Skyscraper", "HiddenSkyscraper", "NumberedRoom", "FullRank"];
const WITH_UNKNOWN_REGIONS: [&str; 4] = ["ChaosConstruction", "ChaosArrow", "ChaosCount", "ConnectedValues"];

pub(super) struct Item {
    /// Empty for givens.
    pub kind: String,
    pub arguments: Vec<String>,
    /// Of a block.
    pub children: Vec<Item>,
}

impl Item {
    fn new(text: &str) -> Self {
        let mut parts = text.split('~').map(String::from);
        let kind = parts.next().filter(|kind| kind != "Given").unwrap_or_default();
        Self { kind, arguments: parts.collect(), children: Vec::new() }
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
        cause.after(format!("ISS's item {}: ", excerpt(&text)))
    }

    /// The lines of a `Pair`, a `Regex` or an `NFA`. An empty argument or a label starts a new one.
    pub fn lines(&self) -> impl Iterator<Item = &[String]> {
        self.after(1).split(|argument| argument.is_empty() || argument.starts_with('_')).filter(|line| !line.is_empty())
    }

    /// Such an item is no branch of an `Or`.
    pub fn carries_nothing(&self) -> bool {
        match &*self.kind {
            "" => self.takes_at_most(0).is_ok(),
            "Pair" | "PairX" | "Regex" | "NFA" => self.lines().next().is_none(),
            kind => TWO_ENDED.contains(&kind) && self.takes_at_most(1).is_ok(),
        }
    }
}

pub(super) fn number(text: &str) -> Result<i64, Fault> {
    let number = text.parse().ok().filter(|number| (-LARGEST_NUMBER..=LARGEST_NUMBER).contains(number));
    number.ok_or_else(|| fault!("{} is no whole number up to {LARGEST_NUMBER}", excerpt(text)))
}

/// Comments and blank lines cut the text into sections, whose items add up.
pub(super) fn read_all(text: &str) -> Result<Vec<Item>, Fault> {
    let lines: Vec<&str> = text.lines().collect();
    let mut items = Vec::new();
    for section in lines.split(|line| line.trim().is_empty() || line.starts_with('#')) {
        let section = section.join("\n");
        let list = compact::as_list(&section)?.unwrap_or_else(|| section.split_whitespace().collect());
        let mut texts = list.split('.');
        if let Some(start) = texts.next().filter(|start| !start.is_empty()) {
            return Err(fault!("{} is neither a grid nor an item of ISS, which starts with a dot", excerpt(start)));
        }
        items.extend(read_block(&mut texts, 0)?);
    }
    Ok(without_replaced(items))
}

fn read_block<'a>(texts: &mut impl Iterator<Item = &'a str>, depth: usize) -> Result<Vec<Item>, Fault> {
    let mut items = Vec::new();
    while let Some(mut item) = texts.next().map(Item::new) {
        match &*item.kind {
            "End" if depth == 0 => return Err(item.blame("it closes no block".into())),
            "End" => return item.takes_at_most(0).map(|()| items).map_err(|cause| item.blame(cause)),
            kind if WITH_UNKNOWN_REGIONS.contains(&kind) => {
                return Err(fault!("ISS's {kind} needs regions that the solver must find, which bincube can't do"));
            }
            kind if !BLOCKS.contains(&kind) => {}
            _ if depth == DEEPEST => return Err(item.blame(fault!("blocks may nest at most {DEEPEST} deep"))),
            "Or" => item.children = read_block(texts, depth + 1)?,
            _ => item.children = without_replaced(read_block(texts, depth + 1)?),
        }
        items.push(item);
    }
    if depth == 0 { Ok(items) } else { Err("an Or, And or Replicate of ISS lacks its .End".into()) }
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
            kind if TWO_ENDED.contains(&kind) => {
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
