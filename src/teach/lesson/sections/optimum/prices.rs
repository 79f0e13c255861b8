//! Dual prices: the weighted sum of constraints that proves a bound, or that there is no solution.

use std::collections::BTreeMap;

use serde_json::json;

use super::goal::Goal;
use super::simple_prices::{Proof, lp_vertex, smallest_prices};
use super::story::Story;
use super::{SECTION_TIME, cells_of, placements, whole, written};
use crate::engines::ilp::model::Label;
use crate::milp::rank::gcd;
use crate::milp::{Solution, VariableId};
use crate::puzzle::grid::Cell;
use crate::teach::lesson::cutoff::Cutoff;
use crate::teach::lesson::picture::{Picture, Tone};
use crate::teach::lesson::sections::{LeftOut, Prepared};
use crate::teach::lesson::subject::Subject;
use crate::text::words::counted;
use crate::work::deadline::{Deadline, Stopped};

/// The terminal writes out a sum of so many constraints.
const SHORT_SUM: usize = 16;
const MOST_TERMS: usize = 9;
/// With more digits, the page has no picture for each.
const MOST_PICTURES: usize = 9;

/// More would hide each other.
const MOST_OUTLINES: usize = 4;

const HAS_POINT: LeftOut = LeftOut::Nothing("the puzzle has no objective, and its LP relaxation has a point");

struct Prices<'a> {
    subject: &'a Subject<'a>,
    goal: Goal,
    proof: Proof,
}

pub(in crate::teach::lesson::sections) fn prepare(subject: &Subject, deadline: Deadline) -> Prepared {
    let goal = Goal::of(subject)?;
    if goal.is_none() && !subject.search.solutions.is_empty() {
        return Err(HAS_POINT);
    }
    let limit = Cutoff::of(SECTION_TIME, deadline);
    let deadline = deadline.capped(SECTION_TIME);
    match story(subject, goal, deadline) {
        Ok(story) => Ok(Box::new(story.ok_or(HAS_POINT)?)),
        Err(stopped) => Ok(Story::given_up("The dual LP", &stopped, limit)),
    }
}

fn story(subject: &Subject, goal: Option<Goal>, deadline: Deadline) -> Result<Option<Story>, Stopped> {
    let backend = &subject.settings.backend;
    let program = goal.as_ref().map_or(subject.reduced.program(), Goal::program);
    match (lp_vertex(program, backend, deadline)?, goal) {
        (Some(_), None) => Ok(None),
        (Some(vertex), Some(goal)) => {
            let prices = smallest_prices(goal.program(), Some(&vertex), backend, deadline)?;
            let lp_cost = goal.cost_at(&vertex);
            let proof = Proof::of_bound(goal.program(), &prices, lp_cost)?;
            let incumbent = super::bounds::best(subject, &goal, deadline.halfway()).solution;
            Ok(Some(Prices { subject, goal, proof }.on_bound(lp_cost, incumbent)))
        }
        (None, _) => {
            let goal = Goal::maximising(subject, []);
            let prices = smallest_prices(goal.program(), None, backend, deadline)?;
            let proof = Proof::of_contradiction(goal.program(), &prices)?;
            Ok(Some(Prices { subject, goal, proof }.on_contradiction()))
        }
    }
}

impl Prices<'_> {
    /// A number of the proof, in the objective's own direction.
    fn shown(&self, numerator: i128) -> String {
        self.fraction(i128::from(self.goal.sign) * numerator)
    }

    /// Exact: as a decimal where that ends, and otherwise as `7/3`.
    fn fraction(&self, numerator: i128) -> String {
        const MILLION: i128 = 1_000_000;
        let denominator = self.proof.denominator;
        if numerator * MILLION % denominator != 0 {
            let common = gcd(numerator.abs(), denominator);
            return format!("{}/{}", whole(numerator / common), denominator / common);
        }
        let millionths = (numerator * MILLION / denominator).abs();
        let digits = format!("{}.{:06}", millionths / MILLION, millionths % MILLION);
        format!("{}{}", if numerator < 0 { "−" } else { "" }, digits.trim_end_matches('0').trim_end_matches('.'))
    }

    /// The rows' numbers, and their prices.
    fn priced(&self) -> impl Iterator<Item = (usize, i128)> {
        self.proof.prices.iter().copied().map(i128::from).enumerate().filter(|&(_, price)| price != 0)
    }

    fn on_bound(&self, lp_cost: f64, incumbent: Option<Solution>) -> Story {
        let Self { goal, proof, .. } = self;
        let at_most = goal.word("at most", "at least");
        let mut story = Story::default();
        story.say(format!(
            "Give each constraint a price, multiply it by that price, and add them all up. A variable's coefficient in \
             that sum is its charge. If each variable's weight in the objective is {at_most} its charge, then the \
             objective is {at_most} the sum's right-hand side. The best prices solve the dual LP."
        ));
        self.show_sum(&mut story);

        let mut steps = vec![format!("The right-hand sides, times their prices, add up to {}.", self.shown(proof.rhs))];
        steps.push(match proof.bound - proof.rhs {
            0 => format!("Each variable's weight is {at_most} its charge."),
            rest => format!("What the weights differ from the charges adds {at_most} {} to that.", self.shown(rest)),
        });
        if goal.constant != 0 {
            steps.push(format!(
                "The objective's constant part, with what the clues score, adds {}.",
                whole(goal.constant)
            ));
        }
        story.say(steps.join(" "));
        let bound = self.fraction(i128::from(goal.constant) * proof.denominator + i128::from(goal.sign) * proof.bound);
        let lp_value = goal.shown_lp(lp_cost);
        story.find(format!(
            "So the objective is {at_most} {bound}. This sum was checked in exact arithmetic. {}",
            match proof.reaches(lp_cost) {
                true => format!("The LP has a point of value {lp_value}, so no prices prove more."),
                false => format!("The prices are rounded: the LP's own value is {lp_value}."),
            }
        ));
        let fixed = incumbent.map(|solution| self.show_fixing(&mut story, goal.cost_of(&solution)));
        self.ask(&mut story);
        story.record(json!({"priced_constraints": self.priced().count(), "price_bound": bound.replace('−', "-"), "fixed_by_reduced_cost": fixed}));
        story
    }

    fn on_contradiction(&self) -> Story {
        let mut story = Story::default();
        story.say(
            "The LP has no point, and then some weighted sum of its constraints can't hold. That is Farkas's lemma. \
             Multiply each constraint by its price, and add them all up. A variable's coefficient in that sum is its \
             charge.",
        );
        self.show_sum(&mut story);
        let Proof { rhs, bound, .. } = self.proof;
        let least = match self.proof.reduced_costs.iter().all(|&charge| charge >= 0) && bound == rhs {
            true => "No charge is negative, so the left side is at least 0".into(),
            false => format!("Within the variables' bounds the left side is at least {}", self.fraction(bound - rhs)),
        };
        story.find(format!(
            "{least}. But the right-hand sides, times their prices, add up to {}, and the left side may not exceed that. \
             So there is no solution, not even in fractions. This sum was checked in exact arithmetic.",
            self.shown(rhs)
        ));
        self.ask(&mut story);
        story.record(json!({"priced_constraints": self.priced().count(), "farkas_rhs": -(rhs as f64)}));
        story
    }

    fn show_sum(&self, story: &mut Story) {
        let model = &self.goal.model;
        let count = self.priced().count();
        let is_reduced = model.variables().len() < self.subject.whole().variables().len();
        story.say(format!(
            "{}The sum takes {count} of {}. Every other price is 0.",
            if is_reduced { "The variables that a clue or a rule fixes are put in first. " } else { "" },
            counted(model.rows().len() as u64, "constraint"),
        ));
        let line = |(number, price): (usize, i128)| {
            let row = written(model, &model.program().rows[number], MOST_TERMS);
            format!("{} × {}: {row}", self.shown(price), model.row_labels()[number])
        };
        self.draw(story);
        if (1..=SHORT_SUM).contains(&count) {
            story.equations(self.priced().map(line).collect());
        } else if count > 0 {
            self.tabulate(story);
            let mut whole_sum = Story::default();
            whole_sum.equations(self.priced().map(line).collect());
            story.fold("The whole sum", &whole_sum);
        }
    }

    /// One picture for the cells' prices, one for each digit's regions, and one for the other rules.
    fn draw(&self, story: &mut Story) {
        let Subject { puzzle, .. } = self.subject;
        let model = &self.goal.model;
        let mut of_cells = Vec::new();
        let mut of_digits: BTreeMap<i64, Vec<_>> = BTreeMap::new();
        let mut others = Picture::new(puzzle, &puzzle.clues);
        let mut other_count = 0;
        for (number, price) in self.priced() {
            match model.row_labels()[number] {
                Label::Cell(_) => of_cells.push((number, price)),
                Label::Region(_, digit) => of_digits.entry(digit).or_default().push((number, price)),
                _ => {
                    others.tint(cells_of(self.subject, model, number), Tone::Green);
                    other_count += 1;
                }
            }
        }
        if !of_cells.is_empty() {
            story.draw(&self.picture(&of_cells), "The price of each cell's constraint, in the marked cells.");
        }
        for (digit, priced) in of_digits.iter().filter(|_| of_digits.len() <= MOST_PICTURES) {
            let mut picture = self.picture(priced);
            let mut listed = Vec::new();
            for &(number, price) in priced.iter().filter(|_| priced.len() <= MOST_OUTLINES) {
                if let Label::Region(region, _) = &model.row_labels()[number] {
                    listed.push(format!(" The price in {} is {}.", region.in_words(), self.shown(price)));
                    picture.outline(cells_of(self.subject, model, number), Tone::Green);
                }
            }
            let caption = format!(
                "Digit {digit}: a cell that may hold it shows the total of its regions' prices.{}",
                listed.concat()
            );
            story.draw_on_page(&picture, &caption);
        }
        if other_count > 0 {
            story.draw(&others, &format!("The cells of the markings' {}.", counted(other_count, "priced constraint")));
        }
    }

    /// Each cell shows the total price of those of the rows that have a variable in it.
    fn picture(&self, priced: &[(usize, i128)]) -> Picture<'_> {
        let Subject { puzzle, .. } = self.subject;
        let model = &self.goal.model;
        let mut totals: BTreeMap<Cell, i128> = BTreeMap::new();
        for &(number, price) in priced {
            let open = placements(model, model.program().rows[number].terms().map(|(id, _)| id));
            let cells = match model.row_labels()[number] {
                Label::Cell(cell) => vec![cell],
                _ => open.iter().map(|&(cell, _)| cell).collect(),
            };
            for cell in cells {
                *totals.entry(cell).or_default() += price;
            }
        }
        let mut picture = Picture::new(puzzle, &puzzle.clues);
        for (cell, total) in totals {
            picture.label(cell, self.shown(total));
            picture.tint([cell], if total * i128::from(self.goal.sign) < 0 { Tone::Orange } else { Tone::Blue });
        }
        picture
    }

    /// The regions' prices, by digit.
    fn tabulate(&self, story: &mut Story) {
        let board = self.subject.puzzle.board();
        let digits: Vec<i64> = board.digits().map(|digit| board.value(digit)).collect();
        let mut table = vec![["digit".into()].into_iter().chain(digits.iter().map(i64::to_string)).collect::<Vec<_>>()];
        let mut marked = 0;
        for (number, price) in self.priced() {
            let label = &self.goal.model.row_labels()[number];
            marked += u64::from(matches!(label, Label::Marked { .. }));
            let Label::Region(region, digit) = label else { continue };
            if table[table.len() - 1][0] != region.in_words() {
                table.push([vec![region.in_words()], vec!["·".into(); digits.len()]].concat());
            }
            let last = table.len() - 1;
            table[last][1 + (digit - digits[0]) as usize] = self.shown(price);
        }
        if table.len() > 1 {
            story.say("The price of each region's constraint on each digit:");
            story.table(table);
        }
        if marked > 0 {
            story.say(format!("The markings have {}. The page has the whole sum.", counted(marked, "more price")));
        }
    }

    /// It gives the number of variables that are fixed.
    fn show_fixing(&self, story: &mut Story, incumbent: i64) -> usize {
        let Self { goal, proof, subject } = self;
        let room = i128::from(incumbent) * proof.denominator - proof.bound;
        let open = goal.model.cube().count();
        let fixed: Vec<VariableId> = (0..open).filter(|&id| proof.reduced_costs[id] > room).collect();
        story.heading("Reduced costs");
        story.say(format!(
            "A variable's reduced cost is its weight less its charge. Where it is {} 0, a solution that uses the \
             variable falls at least that far short of the bound. The best solution known scores {}, and falls short by {}. So a \
             variable whose reduced cost is {} {} is 0 in every solution that is as good. That fixes {} of the cube's {}.",
            goal.word("below", "above"),
            goal.shown(incumbent),
            self.fraction(room),
            goal.word("below", "above"),
            self.shown(room),
            fixed.len(),
            counted(open as u64, "open variable"),
        ));
        if let Some(&first) = fixed.first() {
            let mut picture = Picture::new(subject.puzzle, &subject.puzzle.clues);
            for same_cell in placements(&goal.model, fixed.iter().copied()).chunk_by(|a, b| a.0 == b.0) {
                picture.label(same_cell[0].0, same_cell.len().to_string());
                picture.tint([same_cell[0].0], Tone::Green);
            }
            let caption = format!(
                "How many digits each marked cell loses. For example, {} has a reduced cost of {}.",
                goal.model.variables()[first],
                self.shown(proof.reduced_costs[first])
            );
            story.draw(&picture, &caption);
        }
        fixed.len()
    }

    /// On the variable that is in the most priced constraints.
    fn ask(&self, story: &mut Story) {
        let Self { goal, proof, .. } = self;
        let mut terms = vec![Vec::new(); goal.program().variables.len()];
        for (number, price) in self.priced() {
            for (id, coefficient) in goal.program().rows[number].terms() {
                terms[id].push((number, price * i128::from(coefficient)));
            }
        }
        let telling = |&id: &VariableId| (terms[id].len(), proof.reduced_costs[id].abs());
        let Some(id) = (0..goal.model.cube().count()).max_by_key(telling).filter(|&id| !terms[id].is_empty()) else {
            return story.ask(
                "Which sign may the price of an equation have? And that of an inequality?",
                "An equation's may have either. An inequality's sign is fixed, or multiplying would turn it round.",
            );
        };
        let part =
            |&(number, part): &(usize, i128)| format!("{} from {}", self.shown(part), goal.model.row_labels()[number]);
        let parts = terms[id].iter().map(part).collect::<Vec<_>>().join(", ");
        let charge: i128 = terms[id].iter().map(|&(_, part)| part).sum();
        let name = &goal.model.variables()[id];
        let answer = format!("It gets {parts}. So its charge is {}", self.shown(charge));
        if goal.program().objective.is_empty() {
            return story.ask(format!("Check the sum for one variable: what is the charge of {name}?"), answer + ".");
        }
        let reduced_cost = proof.reduced_costs[id];
        story.ask(
            format!(
                "The weight of {name} is {}. What are its charge and its reduced cost?",
                self.shown(charge + reduced_cost)
            ),
            format!("{answer}, and its reduced cost is {}.", self.shown(reduced_cost)),
        );
    }
}
