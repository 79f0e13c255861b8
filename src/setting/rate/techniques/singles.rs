//! A cell with one candidate, or a digit with one place in a region.

use super::{Effect, Finding};
use crate::puzzle::digits::Digits;
use crate::setting::rate::sheet::{Candidate, Sheet};

pub(super) fn naked(sheet: &Sheet) -> Option<Finding> {
    let cell = sheet.candidates.iter().position(|digits| !digits.is_empty() && !digits.has_several())?;
    Some(single(sheet, (cell, sheet.candidates[cell].lowest()), None))
}

/// From the last region back, since people look at boxes before lines.
pub(super) fn hidden(sheet: &Sheet) -> Option<Finding> {
    sheet.geometry.regions.iter().enumerate().rev().find_map(|(region, cells)| {
        let (once, twice) = cells
            .iter()
            .map(|&cell| sheet.candidates[cell])
            .fold((Digits::NONE, Digits::NONE), |(once, twice), digits| (once | digits, twice | once.and(digits)));
        let digit = once.without(twice).iter().next()?;
        let &cell = cells.iter().find(|&&cell| sheet.candidates[cell].has(digit))?;
        Some(single(sheet, (cell, digit), Some(region)))
    })
}

/// A hidden one has a region.
fn single(sheet: &Sheet, (cell, digit): Candidate, region: Option<usize>) -> Finding {
    let finding = Finding::new(Effect::Place((cell, digit)), String::new());
    if !sheet.has_words {
        return finding;
    }
    let (mut reason, rules) = match region {
        None => {
            (format!("{} has one candidate left", sheet.cell(cell)), sheet.rules_that_struck(|(own, _)| own == cell))
        }
        Some(region) => (
            format!("{} has one place left for {}", sheet.region(region), sheet.digit_in((cell, digit))),
            sheet.rules_that_struck(|(other, own)| own == digit && sheet.geometry.regions[region].contains(&other)),
        ),
    };
    let mut grounds: Vec<String> = region.map(|region| sheet.region(region)).into_iter().collect();
    if !rules.is_empty() {
        reason += &format!(", given {}", sheet.rule_names(&rules));
        grounds.push(sheet.rule_names(&rules));
    }
    let aside = if grounds.is_empty() { String::new() } else { format!(" ({})", grounds.join(", ")) };
    Finding { reason, in_brief: Some(sheet.claim((cell, digit), true) + &aside), ..finding }
}
