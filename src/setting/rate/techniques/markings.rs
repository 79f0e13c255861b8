//! What rules allow, given their cells' candidates: one rule, one with a region, or two together.

use super::{Effect, Finding};
use crate::puzzle::digits::Digits;
use crate::puzzle::marking::Kind;
use crate::setting::deduce::{Found, Search, Strength, Tie};
use crate::setting::rate::marked::{Marked, Subject};
use crate::setting::rate::sheet::{Candidate, Sheet};

/// No person goes through the cases of more open cells than this at once.
const MOST_OPEN_CELLS: usize = 16;
/// Past so many trials for one candidate, it stays.
const MOST_TRIALS: usize = 300;

/// What each part of a rule allows by itself, such as each step of a thermometer.
pub(super) fn one_rule(sheet: &Sheet, strength: Strength) -> Option<Finding> {
    let subject = if strength == Strength::Easy { Subject::Rule } else { Subject::RuleWithPairs };
    sheet.marked.as_ref()?.ties().iter().enumerate().find_map(|(rule, tie)| {
        let removed = misfits(sheet, subject(rule), &tie.cells, |own| narrowed(tie, own, strength))?;
        let kind = sheet.marking(rule).map(|marking| marking.kind);
        let name = match strength {
            Strength::Easy if matches!(kind, Some(Kind::Cage | Kind::Sum | Kind::Product)) => Some("cage combinations"),
            Strength::Full if tie.cells.len() == 2 => Some("rule on two cells"),
            _ => None,
        };
        Some(Finding { name, ..Finding::removing(removed, format!("only some digits fit {}", sheet.rule(rule))) })
    })
}

pub(super) fn rule_of_45(sheet: &Sheet) -> Option<Finding> {
    let sums = sheet.marked.as_ref()?.implied(&sheet.puzzle.rules, sheet.geometry);
    sums.iter().enumerate().find_map(|(number, (sum, tie))| {
        let removed =
            misfits(sheet, Subject::ImpliedSum(number), &tie.cells, |own| narrowed(tie, own, Strength::Full))?;
        let term = |(cell, weights): &(_, Vec<i64>)| match weights[0] {
            1 => format!(" + {cell}"),
            -1 => format!(" − {cell}"),
            times => format!(" {times:+}·{cell}"),
        };
        let terms: String = sum.linear.terms.iter().map(term).collect();
        let whole = sheet.geometry.size * (sheet.geometry.size + 1) / 2;
        let regions: Vec<String> = sum.regions.iter().map(|region| region.in_words()).collect();
        let reason = format!(
            "each region adds up to {whole}, and {} with {} leaves {} = {}",
            regions.join(" + "),
            sheet.rule_names(&sum.markings),
            terms.trim_start_matches([' ', '+']),
            sum.linear.target
        );
        Some(Finding::removing(removed, reason))
    })
}

pub(super) fn whole_rule(sheet: &Sheet, marked: &Marked) -> Option<Finding> {
    (0..marked.ties().len()).find_map(|rule| {
        let removed = by_cases(sheet, marked, Subject::WholeRule(rule), &[rule], &[])?;
        Some(Finding::removing(removed, format!("only some ways to fill {} keep all of it", sheet.rule(rule))))
    })
}

pub(super) fn rule_and_region(sheet: &Sheet, marked: &Marked) -> Option<Finding> {
    marked.ties().iter().enumerate().find_map(|(rule, tie)| {
        crowded_regions(sheet, tie).into_iter().find_map(|region| {
            let subject = Subject::RuleAndRegion(rule, region);
            let removed = by_cases(sheet, marked, subject, &[rule], &sheet.geometry.regions[region])?;
            let reason = format!("only some ways to fill {} fit {}", sheet.region(region), sheet.rule(rule));
            Some(Finding::removing(removed, reason))
        })
    })
}

/// They share an open cell, or each has several in one region.
pub(super) fn two_rules(sheet: &Sheet, marked: &Marked) -> Option<Finding> {
    let ties = marked.ties();
    let crowded: Vec<Vec<usize>> = ties.iter().map(|tie| crowded_regions(sheet, tie)).collect();
    (0..ties.len()).find_map(|first| {
        let open = ties[first].cells.iter().filter(|&&cell| sheet.is_open(cell));
        let mut others: Vec<usize> = open.flat_map(|&cell| marked.network.ties_of(cell)).copied().collect();
        others.extend((0..first).filter(|&other| crowded[other].iter().any(|region| crowded[first].contains(region))));
        others.retain(|&other| other < first);
        others.sort_unstable();
        others.dedup();
        others.into_iter().find_map(|other| {
            let removed = by_cases(sheet, marked, Subject::TwoRules(other, first), &[other, first], &[])?;
            let reason = format!("only some ways to fill {} also fit {}", sheet.rule(other), sheet.rule(first));
            Some(Finding::removing(removed, reason))
        })
    })
}

/// Assumes a candidate, and follows singles and single rules to a contradiction.
pub(super) fn forcing(sheet: &Sheet) -> Option<Finding> {
    let network = &sheet.marked.as_ref()?.network;
    let mut start = network.marks(sheet.all_possible());
    network.settle(&mut start, Strength::Full).ok()?;
    let mut open: Vec<usize> = start.open_cells().collect();
    open.sort_by_key(|&cell| sheet.candidates[cell].len());
    let candidates = open.into_iter().flat_map(|cell| sheet.candidates[cell].iter().map(move |digit| (cell, digit)));
    let ((cell, digit), failed) =
        candidates.take_while(|_| !sheet.deadline.has_passed()).find_map(|(cell, digit)| {
            let mut trial = start.clone();
            trial.keep(cell, Digits::of(digit));
            network.settle(&mut trial, Strength::Full).is_err().then_some(((cell, digit), trial))
        })?;
    let has_changed = |&cell: &usize| failed.possible()[cell] != start.possible()[cell];
    let mut needed: Vec<usize> =
        (0..network.ties.len()).filter(|&rule| network.ties[rule].cells.iter().any(has_changed)).collect();
    for rule in needed.clone().into_iter().take_while(|_| !sheet.deadline.has_passed()) {
        let mut trial = network.fresh_marks(needed.iter().copied().filter(|&other| other != rule));
        for (other, digits) in sheet.all_possible().enumerate() {
            trial.keep(other, if other == cell { Digits::of(digit) } else { digits });
        }
        if network.settle(&mut trial, Strength::Full).is_err() {
            needed.retain(|&other| other != rule);
        }
    }
    let means = if needed.is_empty() { "the regions".into() } else { sheet.rule_names(&needed) };
    let reason = format!("if {}, then singles and {means} lead to a contradiction", sheet.claim((cell, digit), true));
    Some(Finding { surcharge: needed.len().min(8) as u16, ..Finding::removing(vec![(cell, digit)], reason) })
}

/// The last resort where chains don't follow the markings. The engine that found the one solution has tried every case.
pub(super) fn case_analysis(sheet: &Sheet) -> Option<Finding> {
    let network = &sheet.marked.as_ref()?.network;
    let open = (0..sheet.digits.len()).filter(|&cell| sheet.is_open(cell));
    let cell = open.min_by_key(|&cell| (sheet.candidates[cell].len(), usize::MAX - network.ties_of(cell).len()))?;
    let reason = format!("with any other digit in {}, every way to go on breaks some rule", sheet.cell(cell));
    Some(Finding::new(Effect::Place((cell, sheet.solution?.digits()[cell])), reason))
}

/// The regions that hold several of a rule's open cells.
fn crowded_regions(sheet: &Sheet, tie: &Tie) -> Vec<usize> {
    let open = tie.cells.iter().filter(|&&cell| sheet.is_open(cell));
    let mut regions: Vec<u16> = open.flat_map(|&cell| sheet.geometry.distinct_regions_of(cell)).copied().collect();
    regions.sort_unstable();
    regions.chunk_by(PartialEq::eq).filter(|same| same.len() > 1).map(|same| same[0].into()).collect()
}

/// The candidates in these cells that `allowed` doesn't return. It isn't asked again while they stay as they are.
fn misfits(
    sheet: &Sheet,
    subject: Subject,
    cells: &[usize],
    allowed: impl FnOnce(Vec<Digits>) -> Option<Vec<Digits>>,
) -> Option<Vec<Candidate>> {
    let mut last_seen = sheet.marked.as_ref()?.last_seen.borrow_mut();
    let own = || cells.iter().map(|&cell| sheet.possible(cell));
    if !cells.iter().any(|&cell| sheet.is_open(cell))
        || last_seen.get(&subject).is_some_and(|seen| seen.iter().copied().eq(own()))
    {
        return None;
    }
    let mut removed = Vec::new();
    for (&cell, kept) in cells.iter().zip(allowed(own().collect())?) {
        removed.extend(sheet.candidates[cell].without(kept).iter().map(|digit| (cell, digit)));
    }
    if removed.is_empty() {
        last_seen.insert(subject, own().collect());
    }
    (!removed.is_empty()).then_some(removed)
}

fn narrowed(tie: &Tie, mut own: Vec<Digits>, strength: Strength) -> Option<Vec<Digits>> {
    tie.narrow(&mut own, strength).ok().map(|()| own)
}

/// The candidates that are in no way to fill these rules' cells, and some more cells, without a repeat in a region.
fn by_cases(
    sheet: &Sheet,
    marked: &Marked,
    subject: Subject,
    rules: &[usize],
    more: &[usize],
) -> Option<Vec<Candidate>> {
    let mut cells: Vec<usize> =
        rules.iter().flat_map(|&rule| &marked.ties()[rule].cells).chain(more).copied().collect();
    cells.sort_unstable();
    cells.dedup();
    if cells.iter().filter(|&&cell| sheet.is_open(cell)).count() > MOST_OPEN_CELLS {
        return None;
    }
    misfits(sheet, subject, &cells, |own| {
        sheet.deadline.check().ok()?;
        let network = marked.network.part(rules, &cells);
        let mut marks = network.marks(own.iter().copied());
        network.settle(&mut marks, Strength::Full).ok()?;
        // Each way that is found vouches for all of its digits, so the search prefers those that are still in doubt.
        let mut search = Search::new(&network, own, 0);
        for cell in 0..cells.len() {
            while let Some(digit) = marks.possible()[cell].and(search.preferred[cell]).iter().next() {
                search.trials_left = MOST_TRIALS;
                match search.with(&marks, cell, Digits::of(digit)) {
                    Found::Solution(way) => {
                        for (in_doubt, &digits) in search.preferred.iter_mut().zip(way.possible()) {
                            *in_doubt = in_doubt.without(digits);
                        }
                    }
                    Found::Unknown => search.preferred[cell] = search.preferred[cell].without(Digits::of(digit)),
                    Found::None => marks.strike(cell, Digits::of(digit)),
                }
            }
        }
        Some(marks.possible().to_vec())
    })
}
