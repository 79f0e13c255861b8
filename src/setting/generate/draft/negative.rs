//! A negative rule such as `all-white-dots`. The grid is filled without it, and then gets every dot that it has.

use std::sync::Arc;

use crate::puzzle::Puzzle;
use crate::puzzle::board::SIDES;
use crate::puzzle::grid::Grid;
use crate::puzzle::marking::{Kind, Marking};
use crate::puzzle::rule::Rules;
use crate::setting::generate::motif::Motif;
use crate::setting::generate::propose::Proposer;
use crate::setting::generate::sites::Sites;
use crate::setting::generate::{Maker, Request};
use crate::text::fault::Fault;

fn dots_of(rule: Kind) -> &'static [Kind] {
    match rule {
        Kind::AllWhiteDots | Kind::NonConsecutive => &[Kind::WhiteDot],
        Kind::AllBlackDots => &[Kind::BlackDot],
        Kind::AllXv => &[Kind::X, Kind::V],
        _ => &[],
    }
}

/// Whether a puzzle has dots of this name because of such a rule.
pub(super) fn gives_all(negative_rules: &[Kind], name: &str, rules: &Rules) -> bool {
    negative_rules.iter().flat_map(|&rule| dots_of(rule)).any(|dot| dot.name() == name)
        && rules.markings().any(|marking| marking.name() == name)
}

/// Moves them to the request, if that asks for markings. `non-consecutive` is one only beside white dots.
pub(in crate::setting::generate) fn split_off_negative_rules(
    rules: Arc<Rules>,
    request: &mut Request,
) -> Result<Arc<Rules>, Fault> {
    let has_white_dots = request.motifs.contains(&Motif::Dot(Kind::WhiteDot));
    let is_negative =
        |line: &Marking| !dots_of(line.kind).is_empty() && (line.kind != Kind::NonConsecutive || has_white_dots);
    let (negative, others): (Vec<Marking>, Vec<Marking>) = rules.markings().cloned().partition(is_negative);
    if request.motifs.is_empty() || negative.is_empty() {
        return Ok(rules);
    }
    request.negative_rules.extend(negative.iter().map(|line| line.kind));
    Ok(rules.without_markings().with_markings(&others).map_err(|refusal| refusal.cause)?.into())
}

impl Maker {
    /// The blank puzzle, with the negative rules and their dots. A 1 beside a 2 gets only one dot.
    pub(super) fn with_all_dots(&self, solution: &Grid) -> Option<Puzzle> {
        let rules = &self.request.negative_rules;
        let board = self.blank.board();
        let proposer = Proposer { rules: &self.blank.rules, solution, taken: &Sites::new(board) };
        let mut markings: Vec<Marking> = rules.iter().map(|&rule| Marking::new(rule, [], [])).collect();
        for cell in board.cells().filter(|_| !rules.is_empty()) {
            for other in SIDES[..2].iter().filter_map(|&step| board.moved(cell, step)) {
                for alike in [[Kind::WhiteDot, Kind::BlackDot], [Kind::X, Kind::V]] {
                    let mut dots = rules.iter().flat_map(|&rule| dots_of(rule)).filter(|dot| alike.contains(dot));
                    markings.extend(dots.find_map(|&dot| proposer.dot(dot, [cell, other])));
                }
            }
        }
        let blank = self.blank.clone().with_markings(&markings).ok()?;
        // A dot that the user gave a number of its own widens the rule.
        let is_kept = crate::engines::verify::broken_markings(&blank, solution).next().is_none();
        is_kept.then_some(blank)
    }
}
