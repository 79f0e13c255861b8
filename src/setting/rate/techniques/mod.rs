//! Human techniques, easiest first. None argues from the solution being unique.

mod chains;
mod fish;
mod forcing;
mod locked;
mod markings;
mod nested;
mod singles;
mod subsets;
mod wings;

use super::Difficulty::{self, Easy, Expert, Extreme, Hard, Medium};
use super::marked::Marked;
use super::sheet::{Candidate, Sheet};
use crate::puzzle::digits::Digits;
use crate::setting::deduce::Strength;

pub(crate) enum Effect {
    Place(Candidate),
    Remove(Vec<Candidate>),
}

/// What a technique finds.
pub(super) struct Finding {
    pub effect: Effect,
    reason: String,
    /// Tenths of a point on top of the technique's own, for length.
    surcharge: u16,
    /// In place of the technique's, where setters have one for this case.
    name: Option<&'static str>,
    in_brief: Option<String>,
}

pub(crate) struct Step {
    pub technique: &'static str,
    pub difficulty: Difficulty,
    /// In tenths.
    pub score: u16,
    pub effect: Effect,
    pub words: String,
    /// For a single: its words in a run of them.
    pub in_brief: Option<String>,
}

pub(super) type Technique = (&'static str, Difficulty, u16, fn(&Sheet, u16) -> Option<Finding>);

/// A finder is also told the surcharge that would not raise the puzzle's score.
pub(super) const TECHNIQUES: [Technique; 30] = [
    ("naked single", Easy, 10, |sheet, _| singles::naked(sheet)),
    ("one rule", Easy, 12, |sheet, _| markings::one_rule(sheet, Strength::Easy)),
    ("hidden single", Medium, 15, |sheet, _| singles::hidden(sheet)),
    ("one rule", Medium, 17, |sheet, _| markings::one_rule(sheet, Strength::Full)),
    ("rule of 45", Medium, 20, |sheet, _| markings::rule_of_45(sheet)),
    ("whole rule", Hard, 24, |sheet, _| markings::whole_rule(sheet, unless_simple(sheet)?)),
    ("locked candidates", Hard, 26, |sheet, _| locked::find(sheet)),
    ("naked pair", Hard, 30, |sheet, _| subsets::naked(sheet, 2)),
    ("hidden pair", Hard, 32, |sheet, _| subsets::hidden(sheet, 2)),
    ("naked triple", Hard, 34, |sheet, _| subsets::naked(sheet, 3)),
    ("hidden triple", Hard, 36, |sheet, _| subsets::hidden(sheet, 3)),
    ("naked quad", Hard, 37, |sheet, _| subsets::naked(sheet, 4)),
    ("hidden quad", Hard, 38, |sheet, _| subsets::hidden(sheet, 4)),
    ("rule and region", Hard, 39, |sheet, _| markings::rule_and_region(sheet, unless_simple(sheet)?)),
    ("X-wing", Expert, 40, |sheet, _| fish::find(sheet, 2)),
    ("swordfish", Expert, 41, |sheet, _| fish::find(sheet, 3)),
    ("XY-wing", Expert, 42, |sheet, _| wings::find(sheet, 2)),
    ("XYZ-wing", Expert, 44, |sheet, _| wings::find(sheet, 3)),
    ("two rules", Expert, 48, |sheet, _| markings::two_rules(sheet, unless_simple(sheet)?)),
    ("jellyfish", Expert, 52, |sheet, _| fish::find(sheet, 4)),
    ("X-chain", Expert, 63, |sheet, free| chains::find(sheet, true, free)),
    ("alternating chain", Expert, 68, |sheet, free| chains::find(sheet, false, free)),
    ("whole rule", Extreme, 80, |sheet, _| markings::whole_rule(sheet, sheet.marked.as_ref()?)),
    ("rule and region", Extreme, 80, |sheet, _| markings::rule_and_region(sheet, sheet.marked.as_ref()?)),
    ("two rules", Extreme, 80, |sheet, _| markings::two_rules(sheet, sheet.marked.as_ref()?)),
    ("forcing chain", Extreme, 80, forcing::find),
    ("forcing with rules", Extreme, 86, |sheet, _| markings::forcing(sheet)),
    ("case analysis", Extreme, 95, |sheet, _| markings::case_analysis(sheet)),
    ("nested forcing chain", Extreme, 98, |sheet, free| nested::find(sheet, 1, free)),
    ("deeply nested forcing chain", Extreme, 118, |sheet, free| nested::find(sheet, usize::MAX, free)),
];

/// So many of the first are what [`Sheet::settle`] does.
pub(super) const SETTLED: usize = 4;

fn unless_simple<'a>(sheet: &'a Sheet) -> Option<&'a Marked> {
    sheet.marked.as_ref().filter(|marked| !marked.is_simple)
}

/// By the first of these techniques that helps.
pub(super) fn next_step(sheet: &Sheet, techniques: &[Technique], most: Difficulty) -> Option<Step> {
    let mut allowed = techniques
        .iter()
        .take_while(|technique| technique.1 <= most && (technique.1 < Hard || !sheet.deadline.has_passed()));
    allowed.find_map(|&(technique, difficulty, base, find)| {
        let Finding { effect, reason, surcharge, name, in_brief } = find(sheet, sheet.hardest.saturating_sub(base))?;
        let words = if sheet.has_words { format!("{reason}, so {}.", conclusion(sheet, &effect)) } else { reason };
        let technique = name.unwrap_or(technique);
        Some(Step { technique, difficulty, score: base + surcharge, effect, words, in_brief })
    })
}

/// `r1c1 ≠ 8/9, r1c2 ≠ 1`
fn conclusion(sheet: &Sheet, effect: &Effect) -> String {
    let in_one_cell = |removed: &[Candidate]| {
        let others: String = removed[1..].iter().map(|&other| format!("/{}", sheet.digit_in(other))).collect();
        sheet.claim(removed[0], false) + &others
    };
    match effect {
        Effect::Place(candidate) => sheet.claim(*candidate, true),
        Effect::Remove(removed) => removed.chunk_by(|a, b| a.0 == b.0).map(in_one_cell).collect::<Vec<_>>().join(", "),
    }
}

impl Finding {
    fn new(effect: Effect, reason: String) -> Self {
        Self { effect, reason, surcharge: 0, name: None, in_brief: None }
    }

    fn removing(candidates: Vec<Candidate>, reason: String) -> Self {
        Self::new(Effect::Remove(candidates), reason)
    }
}

/// A tenth of a point each time that a chain grows by about half.
fn surcharge_for(length: usize) -> u16 {
    [4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128].iter().filter(|&&limit| length > limit).count() as u16
}

/// Tries each choice of `count` non-empty sets that hold only `count` members between them.
/// `judge` gets the sets chosen and their members, both counted from 1.
fn find_tight<T>(sets: &[Digits], count: usize, judge: &mut dyn FnMut(Digits, Digits) -> Option<T>) -> Option<T> {
    fn extend<T>(
        sets: &[Digits],
        from: usize,
        chosen: Digits,
        union: Digits,
        count: usize,
        judge: &mut dyn FnMut(Digits, Digits) -> Option<T>,
    ) -> Option<T> {
        if chosen.len() == count {
            return judge(chosen, union);
        }
        let mut fitting = (from..sets.len()).filter(|&at| !sets[at].is_empty() && (union | sets[at]).len() <= count);
        fitting.find_map(|at| extend(sets, at + 1, chosen.with(at as u8 + 1), union | sets[at], count, judge))
    }
    extend(sets, 0, Digits::NONE, Digits::NONE, count, judge)
}
