//! How each logical rule becomes linear: with indicators and big-M rows, and over the cube.

mod big_m;
mod form;
mod relaxations;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashSet};

use serde_json::{Value, json};

use super::optimum::story::Story;
use super::optimum::{SECTION_TIME, decimal, limit_of, whole, written};
use super::{LeftOut, Prepared};
use crate::milp::INTEGRALITY_TOLERANCE;
use crate::puzzle::Grid;
use crate::puzzle::grid::{Cell, Placement};
use crate::puzzle::logic::Expression;
use crate::puzzle::marking::Kind;
use crate::puzzle::marking::equation::Comparison;
use crate::puzzle::primitive::Primitive;
use crate::puzzle::rule::{Marked, Rule};
use crate::teach::lesson::cutoff::Cutoff;
use crate::teach::lesson::subject::Subject;
use crate::teach::spelling::listed;
use crate::text::words::{abridged, counted, printable, with_stop};
use crate::work::deadline::{Deadline, Stopped};
use big_m::{BigM, Demand, Unwritten};
use relaxations::{FILLINGS_TRIED, Gap, Relaxations};

const MOST_RULES: usize = 6;
/// Of a list of variables, of rows or of cells.
const MOST_LINES: usize = 16;
const CUBE_ROWS_SHOWN: usize = 3;

pub(super) fn prepare(subject: &Subject, deadline: Deadline) -> Prepared {
    let rules = &subject.puzzle.rules;
    let mut shown = Vec::new();
    let mut others = Vec::new();
    let mut families = HashSet::new();
    for (place, marked) in rules.marked.iter().enumerate().filter(|&(place, _)| rules.filter.keeps_marking(place)) {
        let Some(logic) = &marked.marking.logic else { continue };
        let cells = Vec::from_iter(marked.marking.named_cells().collect::<BTreeSet<_>>());
        let big_m = BigM::of(&logic.expression, &cells, rules);
        let is_linear_already = big_m.as_ref().is_ok_and(|big_m| big_m.meanings.is_empty());
        if is_linear_already {
            continue;
        }
        let is_one_of_many = marked.marking.kind == Kind::Defined || place < rules.genre_share.marked;
        let is_repeat = is_one_of_many && !families.insert(marked.marking.name());
        if is_repeat || shown.len() == MOST_RULES {
            others.push(marked.name.clone());
        } else {
            shown.push((place, &logic.expression, cells, big_m));
        }
    }
    if shown.is_empty() {
        return Err(LeftOut::Nothing("the puzzle has no logical rule"));
    } else if subject.is_handout {
        return Err(LeftOut::IN_HANDOUT);
    }
    let mut story = Story::default();
    story.say("Every row of a model must hold, so “and” costs nothing. “Or” needs an indicator: a binary y for each branch, of which at least one is 1. A branch a ≤ b then becomes:");
    story.equations(vec!["a ≤ b + M·(1 − y)".into()]);
    story.say(
        "M must be large enough to switch the row off when y is 0. But the larger M is, the less the row tells an LP.",
    );
    story.ask(
        "Why can no single linear row over the digits say that a cell holds 1 or 3?",
        "The points that keep a linear row form a convex set. With 1 and 3 it has their mean, 2.",
    );
    let mut figures = Vec::new();
    let mut has_exercise = false;
    for (place, rule, cells, big_m) in shown {
        let mut telling = Telling {
            subject,
            place,
            marked: &rules.marked[place],
            cells,
            limit: Cutoff::of(SECTION_TIME, deadline),
            deadline: deadline.capped(SECTION_TIME),
            story: &mut story,
            has_exercise: &mut has_exercise,
        };
        figures.push(telling.tell(rule, big_m));
    }
    if !others.is_empty() {
        story.say(format!("The lesson doesn't write out {}.", listed(&others)));
    }
    story.record(json!({ "logic": figures }));
    Ok(Box::new(story))
}

/// The part of the section that is on one rule.
struct Telling<'a> {
    subject: &'a Subject<'a>,
    /// Among the markings.
    place: usize,
    marked: &'a Marked,
    cells: Vec<Cell>,
    limit: Cutoff,
    deadline: Deadline<'a>,
    story: &'a mut Story,
    /// The first rule that has an M gives the section's exercise.
    has_exercise: &'a mut bool,
}

impl Telling<'_> {
    /// Returns its figures.
    fn tell(&mut self, rule: &Expression, mut big_m: Result<BigM, Unwritten>) -> Value {
        let Marked { marking, name } = self.marked;
        self.story.heading(name);
        self.story.equations(vec![printable(&abridged(marking.to_string()))]);
        if marking.kind == Kind::Defined {
            self.story.say(printable(&format!("{}: {}", marking.name(), with_stop(marking.meaning()))));
        }
        let text = rule.to_string();
        if matches!(marking.kind, Kind::Logic | Kind::Defined) && text != marking.to_string() {
            self.story.say("Written out, that is:");
            self.story.equations(vec![printable(&abridged(text))]);
        }
        let mut figures = json!({ "rule": name, "smallest_m": null, "ruled_out": null });
        match &mut big_m {
            Ok(big_m) => {
                let tightened = big_m.tighten(&self.subject.settings.backend, self.deadline.halfway());
                self.on_big_m(rule, big_m);
                match tightened {
                    Ok(()) => figures["smallest_m"] = self.on_smallest_m(big_m).into(),
                    Err(stopped) => self.story.give_up("Whether a smaller M is valid", &stopped, self.limit),
                }
            }
            Err(Unwritten::Sequence) => self.story.say("A table, a pattern or an automaton compares no sums, so there is no row for an M to switch off. Its cells are read one by one, and a state remembers what matters of the digits so far."),
            Err(Unwritten::Marking(kind)) => {
                self.story.say(format!("The lesson has no big-M rows for the {kind} marking within it."))
            }
            Err(Unwritten::TooLarge) => self.story.say("Its big-M form has too many variables, or too large numbers, for a lesson."),
        }
        self.on_cube();
        if let Err(stopped) = self.on_lps(big_m.as_ref().ok(), &mut figures) {
            self.story.give_up("The rest of what its LPs allow", &stopped, self.limit);
        }
        figures
    }

    fn on_big_m(&mut self, rule: &Expression, big_m: &BigM) {
        let mut recipes: Vec<&str> = Vec::new();
        for recipe in rule.parts().filter_map(recipe) {
            recipes.extend((!recipes.contains(&recipe)).then_some(recipe));
        }
        let needs = format!(
            "With an integer for each cell, it takes {} and {}.",
            counted(big_m.meanings.len() as u64, "new variable"),
            counted(big_m.demands.len() as u64, "row")
        );
        self.story.say([&[&*needs], &recipes[..]].concat().join(" "));
        let variables = big_m.variables.variables().iter().zip(&big_m.variables.program().variables);
        let helpers = variables.skip(self.cells.len()).zip(&big_m.meanings).map(|((name, bounds), meaning)| {
            format!("{name} in {}..{}: {}", bounds.lower, bounds.upper, abridged(meaning.clone()))
        });
        self.list(helpers.collect(), MOST_LINES, "more variable");
        if !big_m.demands.is_empty() {
            self.story.say("The rows:");
        }
        self.list(big_m.demands.iter().map(|demand| row_in_words(big_m, demand)).collect(), MOST_LINES, "more row");
    }

    fn list(&mut self, mut lines: Vec<String>, most: usize, noun: &str) {
        if lines.len() > most + 1 {
            let rest = lines.split_off(most).len();
            lines.push(format!("… and {}", counted(rest as u64, noun)));
        }
        if !lines.is_empty() {
            self.story.equations(lines);
        }
    }

    /// Returns each M.
    fn on_smallest_m(&mut self, big_m: &BigM) -> Vec<i64> {
        let switched: Vec<&Demand> = big_m.demands.iter().filter(|demand| demand.is_switched()).collect();
        let Some(largest) = switched.iter().min_by_key(|demand| -demand.m).filter(|demand| demand.m > 0) else {
            self.story.say("No row needs an M.");
            return switched.iter().map(|demand| demand.m).collect();
        };
        let reach = largest.limit.written().1 - largest.form.constant + largest.direction() * largest.m;
        let sum = big_m.in_words(&largest.form);
        let reason = format!("The rule allows digits for which {sum} is {}.", whole(reach));
        let by_ranges = match switched.iter().filter(|demand| demand.m < demand.m_by_ranges).count() {
            0 => "Here the ranges of the variables give each M.".into(),
            count => {
                format!("The ranges of the variables alone would give a larger M in {}.", counted(count as u64, "row"))
            }
        };
        self.story.say(format!(
            "Each M is the smallest that is valid for this rule by itself: the most by which digits that keep the rule can miss that row. {by_ranges}"
        ));
        if !std::mem::replace(self.has_exercise, true) {
            self.story.ask(
                format!(
                    "In {}, one row is {}. What goes wrong with M = {}?",
                    self.marked.name,
                    row_in_words(big_m, largest),
                    largest.m - 1
                ),
                format!("{reason} The row would cut them off, even when it is switched off."),
            );
        }
        switched.iter().map(|demand| demand.m).collect()
    }

    fn on_cube(&mut self) {
        let model = self.subject.whole();
        let rows: Vec<_> = model.rows().filter(|(label, _)| label.rule() == self.marked.name).collect();
        if rows.is_empty() {
            return self.story.say("Over the cube, the model has no row for it.");
        }
        let ids: HashSet<_> = rows.iter().flat_map(|(_, row)| row.terms()).map(|(id, _)| id).collect();
        let helpers = ids.iter().filter(|&&id| model.variables()[id].placement().is_none()).count();
        let ways: BTreeSet<&str> = (self.subject.puzzle.rules.list.iter())
            .filter_map(|rule| match rule {
                Rule::Marked(owner, primitive) if *owner == self.place => Some(over_cube(primitive)),
                _ => None,
            })
            .collect();
        self.story.say(format!(
            "Over the cube it takes {} and {}. {}",
            counted(helpers as u64, "new variable"),
            counted(rows.len() as u64, "row"),
            Vec::from_iter(ways).join(" ")
        ));
        let lines = rows.iter().map(|(label, row)| format!("{label}: {}", written(model, row, 6)));
        self.list(lines.collect(), CUBE_ROWS_SHOWN, "more row");
    }

    fn on_lps(&mut self, big_m: Option<&BigM>, figures: &mut Value) -> Result<(), Stopped> {
        let Subject { puzzle, settings, .. } = self.subject;
        let (place, cells, deadline) = (self.place, self.cells.clone(), self.deadline);
        let lps = Relaxations::new(puzzle, place, &cells, big_m, settings, deadline)?;
        let without_rule = lps.candidates(&lps.without_rule, deadline)?;
        let ruled_out = |program| {
            let left = lps.candidates(program, deadline)?;
            Ok::<Vec<_>, Stopped>(without_rule.iter().copied().filter(|placement| !left.contains(placement)).collect())
        };
        let by_big_m = lps.big_m.as_ref().map(ruled_out).transpose()?;
        let by_cube = ruled_out(&lps.cube)?;
        figures["ruled_out"] = json!({ "big_m": by_big_m.as_ref().map(Vec::len), "cube": by_cube.len() });
        self.on_candidates(&without_rule, by_big_m.as_deref(), &by_cube);

        let Some(big_m) = big_m.filter(|big_m| !big_m.demands.is_empty()) else { return Ok(()) };
        let empty = puzzle.with_clues(Grid::empty_on(puzzle.board()));
        let lps = Relaxations::new(&empty, place, &cells, Some(big_m), settings, deadline)?;
        match lps.big_m.as_ref().map(|program| lps.gap(program, deadline)).transpose()?.flatten() {
            Some(gap) => self.on_gap(big_m, &gap),
            None => self.story.say(format!(
                "{}{FILLINGS_TRIED} random tries found no point that big-M allows and the cube's form doesn't.",
                if puzzle.clues.filled().next().is_some() {
                    "With the clues left aside, "
                } else {
                    "In this rule's cells, "
                }
            )),
        }
        Ok(())
    }

    fn on_candidates(&mut self, all: &[Placement], by_big_m: Option<&[Placement]>, by_cube: &[Placement]) {
        let number =
            |ruled_out: &[Placement]| if ruled_out.is_empty() { "none".into() } else { ruled_out.len().to_string() };
        let of_big_m = by_big_m.map(|ruled_out| format!(", and the big-M rows rule out {}", number(ruled_out)));
        let is_genre = self.subject.puzzle.rules.genre.is_some();
        let start = if is_genre { "With no marking" } else { "With the clues and the regions, but no marking" };
        self.story.find(format!(
            "{start}, the LP leaves {} in these cells. Of those, the cube's form rules out {}{}.",
            counted(all.len() as u64, "candidate"),
            number(by_cube),
            of_big_m.unwrap_or_default()
        ));
        let columns = [("candidates", Some(all)), ("out by big-M", by_big_m), ("out by the cube", Some(by_cube))];
        let columns: Vec<_> = columns.into_iter().filter_map(|(title, list)| Some((title, list?))).collect();
        let board = self.subject.puzzle.board();
        let line = |&cell: &Cell| {
            let values = |&(_, list): &(&str, &[Placement])| {
                let own = list.iter().filter(|placement| placement.0 == cell);
                let values: Vec<_> = own.map(|&(_, digit)| board.value_in(cell, digit).to_string()).collect();
                if values.is_empty() { "none".into() } else { values.join(" ") }
            };
            [cell.to_string()].into_iter().chain(columns.iter().map(values)).collect::<Vec<_>>()
        };
        let loses_any = |cell: &&Cell| by_big_m.into_iter().flatten().chain(by_cube).any(|(own, _)| own == *cell);
        let lines = self.cells.iter().filter(loses_any).map(line);
        let header = ["cell"].into_iter().chain(columns.iter().map(|&(title, _)| title)).map(String::from).collect();
        let table: Vec<Vec<String>> = [header].into_iter().chain(lines).collect();
        if table.len() > 1 {
            self.story.table(table);
        }
    }

    fn on_gap(&mut self, big_m: &BigM, gap: &Gap) {
        let board = self.subject.puzzle.board();
        let shares = |&cell: &Cell| {
            let shares =
                board.digits().map(|digit| (gap.point[board.cube_index((cell, digit))], board.value_in(cell, digit)));
            match &shares.filter(|&(share, _)| share > INTEGRALITY_TOLERANCE).collect::<Vec<_>>()[..] {
                [(_, value)] => format!("{cell} = {value}"),
                several => {
                    let each = several.iter().map(|&(share, value)| format!("{} of {value}", decimal(share)));
                    format!("{cell} holds {}", each.collect::<Vec<_>>().join(" and "))
                }
            }
        };
        let names = &big_m.variables.variables()[self.cells.len()..];
        let values = &gap.point[gap.point.len() - names.len()..];
        let helpers: Vec<_> =
            names.iter().zip(values).map(|(name, &value)| format!("{name} = {}", decimal(value))).collect();
        let has_clues = self.subject.puzzle.clues.filled().next().is_some();
        self.story.say(if has_clues {
            "Leave the clues aside. The big-M LP then has this point:"
        } else {
            "The big-M LP has this point:"
        });
        let lines = [self.cells.iter().map(shares).collect(), helpers].map(|items: Vec<_>| abridged(items.join(", ")));
        self.story.equations(lines.into_iter().filter(|line| !line.is_empty()).collect());
        if gap.is_filling() {
            return self.story.find(
                "Its digits are whole, and yet they break the rule. The cube's LP has no point with those digits.",
            );
        }
        let terms: Vec<_> = gap.placements.iter().map(|&placement| (board.cube_index(placement), 1)).collect();
        self.story.find(format!(
            "There {} is {}. In the cube's LP it is at most {}, so that has no such point.",
            self.subject.whole().sum_in_words(terms.into_iter()),
            decimal(gap.by_big_m),
            decimal(gap.by_cube)
        ));
    }
}

/// `r1c1 − r1c2 ≤ −1 + 4·(1 − y1)`
fn row_in_words(big_m: &BigM, demand: &Demand) -> String {
    let plain = format!("{} {}", big_m.in_words(&demand.form), limit_of(&demand.form.row(demand.limit)));
    let Some((&y, _)) = demand.off.terms.first_key_value() else { return plain };
    let y = &big_m.variables.variables()[y];
    let off = if demand.off.constant == 0 { y.clone() } else { format!("(1 − {y})") };
    format!("{plain} {} {}·{off}", if demand.direction() > 0 { '+' } else { '−' }, demand.m)
}

/// How `big_m.rs` writes a part, where the section's first words don't say.
fn recipe(part: &Expression) -> Option<&'static str> {
    let is_variable = |factor: &&Expression| !matches!(factor, Expression::Number(_));
    Some(match part {
        Expression::Not(_) => "“Not” turns a comparison round, and swaps “and” with “or”.",
        Expression::Compare(Comparison::Unequal, _) => {
            "Two whole numbers differ if one is at least 1 below the other, or at least 1 above it."
        }
        Expression::In(..) => "A list of values is a choice among its unbroken runs.",
        Expression::Abs(_) => "abs(a) is at least a and −a, and at most one of them.",
        Expression::Max(_) => "A maximum is at least each of its parts, and at most one of them.",
        Expression::Min(_) => "A minimum is at most each of its parts, and at least one of them.",
        Expression::Mod(_) => "a mod b is the z in a = q·b + z, where q is whole and z is from 0 to b − 1.",
        Expression::Product(factors) if factors.iter().filter(is_variable).count() > 1 => {
            "A product is linear once the value of one factor is chosen."
        }
        Expression::Sum(terms) if terms.iter().any(Expression::is_condition) => {
            "To be counted, a condition needs an indicator that works both ways: at 0 it demands the opposite."
        }
        _ => return None,
    })
}

fn over_cube(primitive: &Primitive) -> &'static str {
    match primitive {
        Primitive::Allowed(..) => "The digits that it bars from a cell have a sum of 0.",
        Primitive::Pair(..) => {
            "For two cells, each row takes digits of one and of the other that never go together, and allows at most one."
        }
        Primitive::Distinct(_) => "Cells that must differ hold each digit at most once.",
        Primitive::Linear(_) => {
            "A digit is Σ d·x, and “the cell holds d” is x itself, so a sum or a count of those is linear already."
        }
        Primitive::Connected(_) => "A root sends one unit of flow to each other cell of the area.",
        Primitive::OneOf(..) => "One of several cases is chosen, and a cell may hold only what that case allows.",
        Primitive::Automaton(_) => {
            "It is a flow: one unit runs through the states of an automaton, and may take an arc only as far as the cell or part that is read there has that arc's value. The rows say that what enters a state must leave it, and only arcs that can lead to acceptance exist."
        }
        Primitive::AnyOf(_) => {
            "Each branch is a flow through the states of an automaton that reads its cells. The flow that ends in acceptance is that branch's indicator, and the indicators add up to at least 1."
        }
    }
}
