//! A logical rule as linear rows over one integer for each cell, in the way of the textbooks.
//!
//! Each part of the rule is demanded under a *switch*, which is 1, an indicator y, or 1 − y. Where the switch is 0,
//! the term M·(1 − switch) lets the part's rows hold whatever the cells are.

use std::collections::HashMap;

use super::form::Form;
use crate::milp::backend::{Answer, SharedSolver, in_time};
use crate::milp::{Limit, Model, Program, Row, Variable};
use crate::puzzle::grid::Cell;
use crate::puzzle::logic::Expression;
use crate::puzzle::marking::equation::Comparison;
use crate::puzzle::rule::Rules;
use crate::work::deadline::{Deadline, Stopped};

const MOST_HELPERS: usize = 200;
/// Past this, a solver's tolerances could hide a difference of 1.
const LARGEST_VALUE: i64 = 100_000;

/// Why a rule is not written in this way.
#[derive(Debug)]
pub(super) enum Unwritten {
    /// It has a table, a pattern or an automaton.
    Sequence,
    /// The name of a built-in kind within it.
    Marking(&'static str),
    TooLarge,
}

/// `form` keeps `limit`, unless `off` is 1.
pub(super) struct Demand {
    pub form: Form,
    pub limit: Limit,
    /// 0, y or 1 − y. For an equation it is 0.
    pub off: Form,
    /// How far past its limit the form can be, by the ranges of its variables.
    pub m_by_ranges: i64,
    pub m: i64,
}

impl Demand {
    pub fn is_switched(&self) -> bool {
        !self.off.terms.is_empty()
    }

    /// 1 if the limit is an upper one, and −1 if it is a lower one.
    pub fn direction(&self) -> i64 {
        if matches!(self.limit, Limit::AtLeast(_)) { -1 } else { 1 }
    }

    pub fn row(&self) -> Row {
        self.form.clone().plus(-self.direction() * self.m, &self.off).row(self.limit)
    }
}

pub(super) struct BigM {
    /// It holds the variables alone: first one for each of the cells, and then the helpers.
    pub variables: Model<String, ()>,
    /// What each helper stands for.
    pub meanings: Vec<String>,
    pub demands: Vec<Demand>,
    /// So that a part which comes twice is written once.
    known: HashMap<Expression, Form>,
}

impl BigM {
    /// `cells` has each of the rule's cells once.
    pub fn of(rule: &Expression, cells: &[Cell], rules: &Rules) -> Result<Self, Unwritten> {
        let mut model =
            Self { variables: Model::new(), meanings: Vec::new(), demands: Vec::new(), known: HashMap::new() };
        for &cell in cells {
            let integer = model.add_variable(cell.to_string(), rules.range_of(cell))?;
            model.known.insert(Expression::Cell(cell), integer);
        }
        model.require(rule, true, &Form::number(1))?;
        Ok(model)
    }

    /// Where the switch is 1, the condition is as `wanted`.
    fn require(&mut self, condition: &Expression, wanted: bool, switch: &Form) -> Result<(), Unwritten> {
        match (condition, wanted) {
            (Expression::Not(inner), _) => self.require(inner, !wanted, switch),
            (Expression::All(parts), true) | (Expression::Any(parts), false) => {
                parts.iter().try_for_each(|part| self.require(part, wanted, switch))
            }
            (Expression::Any(parts), true) | (Expression::All(parts), false) => {
                let switches = self.choice(parts.iter().map(|part| stated(part, wanted)).collect(), switch)?;
                parts.iter().zip(&switches).try_for_each(|(part, own)| self.require(part, wanted, own))
            }
            (Expression::Compare(comparison, both), _) => {
                let difference = self.number(&both[0])?.minus(&self.number(&both[1])?);
                let below = [i64::MIN, -1];
                let above = [1, i64::MAX];
                let spans = match if wanted { *comparison } else { comparison.opposite() } {
                    Comparison::Equal => vec![[0, 0]],
                    Comparison::AtMost => vec![[i64::MIN, 0]],
                    Comparison::AtLeast => vec![[0, i64::MAX]],
                    Comparison::Less => vec![below],
                    Comparison::Greater => vec![above],
                    Comparison::Unequal => vec![below, above],
                };
                self.within_one_of(&difference, spans, switch)
            }
            (Expression::In(number, values), _) => {
                let runs = values.chunk_by(|a, b| a + 1 == *b).map(|run| [run[0], run[run.len() - 1]]);
                let starts = [i64::MIN].into_iter().chain(runs.clone().map(|[_, last]| last + 1));
                let ends = runs.clone().map(|[first, _]| first - 1).chain([i64::MAX]);
                let spans = if wanted { runs.collect() } else { starts.zip(ends).map(<[i64; 2]>::from).collect() };
                let number = self.number(number)?;
                self.within_one_of(&number, spans, switch)
            }
            (Expression::Marking(marking), _) => Err(Unwritten::Marking(marking.kind.name())),
            _ => Err(Unwritten::Sequence),
        }
    }

    /// An indicator for each branch, with Σ y ≥ switch. A lone branch needs none.
    fn choice(&mut self, branches: Vec<String>, switch: &Form) -> Result<Vec<Form>, Unwritten> {
        if branches.len() == 1 {
            return Ok(vec![switch.clone()]);
        }
        let indicator = |branch| self.helper('y', [0, 1], format!("if it is 1, then {branch}"));
        let indicators = branches.into_iter().map(indicator).collect::<Result<Vec<_>, _>>()?;
        self.always(Form::sum(&indicators).minus(switch), Limit::AtLeast(0));
        Ok(indicators)
    }

    fn within_one_of(&mut self, form: &Form, mut spans: Vec<[i64; 2]>, switch: &Form) -> Result<(), Unwritten> {
        let [least, most] = self.range(form);
        spans.retain(|&[first, last]| first <= most && last >= least);
        let sum = self.in_words(form);
        let in_words = |span: &[i64; 2]| match span.map(|end| end.clamp(least, most) - form.constant) {
            [first, last] if first == last => format!("{sum} = {first}"),
            [_, last] if span[0] <= least => format!("{sum} <= {last}"),
            [first, _] if span[1] >= most => format!("{sum} >= {first}"),
            [first, last] => format!("{first} <= {sum} <= {last}"),
        };
        for (span, own) in spans.iter().zip(self.choice(spans.iter().map(in_words).collect(), switch)?) {
            self.within(form, *span, &own);
        }
        Ok(())
    }

    /// An end that the ranges keep anyway needs no row.
    fn within(&mut self, form: &Form, [first, last]: [i64; 2], switch: &Form) {
        if first == last && switch.terms.is_empty() {
            return self.always(form.clone(), Limit::Exactly(first));
        }
        let [least, most] = self.range(form);
        let ends = [(Limit::AtLeast(first), first.max(least) - least), (Limit::AtMost(last), most - last.min(most))];
        for (limit, m) in ends.into_iter().filter(|&(_, m)| m > 0) {
            self.demands.push(Demand {
                form: form.clone(),
                limit,
                off: Form::number(1).minus(switch),
                m_by_ranges: m,
                m,
            });
        }
    }

    fn always(&mut self, form: Form, limit: Limit) {
        self.demands.push(Demand { form, limit, off: Form::number(0), m_by_ranges: 0, m: 0 });
    }

    /// A form that equals it, whatever the switches are.
    fn number(&mut self, number: &Expression) -> Result<Form, Unwritten> {
        if let Some(known) = self.known.get(number) {
            return Ok(known.clone());
        }
        let parts = number.operands().iter().filter(|_| !number.is_condition());
        let parts = parts.map(|part| self.number(part)).collect::<Result<Vec<_>, _>>()?;
        let form = match number {
            Expression::Number(value) => Form::number(*value),
            Expression::Negative(_) => parts[0].times(-1),
            Expression::Sum(_) => Form::sum(&parts),
            Expression::Abs(_) => self.extreme(number, &[parts[0].clone(), parts[0].times(-1)], 1)?,
            Expression::Max(_) => self.extreme(number, &parts, 1)?,
            Expression::Min(_) => self.extreme(number, &parts, -1)?,
            Expression::Product(_) => {
                parts.iter().try_fold(Form::number(1), |so_far, part| self.product(&so_far, part))?
            }
            Expression::Mod(_) => self.remainder(number, &parts[0], &parts[1])?,
            condition => {
                let y = self.helper('y', [0, 1], format!("1 if {condition}, and 0 if not"))?;
                self.require(condition, true, &y)?;
                self.require(condition, false, &Form::number(1).minus(&y))?;
                y
            }
        };
        check_size(self.range(&form))?;
        self.known.insert(number.clone(), form.clone());
        Ok(form)
    }

    /// The greatest of the parts is at least each of them, and at most one. With a sign of −1, it is the least.
    fn extreme(&mut self, whole: &Expression, parts: &[Form], sign: i64) -> Result<Form, Unwritten> {
        let end = |end: usize| sign * parts.iter().map(|part| sign * self.range(part)[end]).max().unwrap_or(0);
        let least = if matches!(whole, Expression::Abs(_)) { end(0).max(0) } else { end(0) };
        let z = self.helper('z', [least, end(1)], whole.to_string())?;
        let is_reached = |part| format!("{} = {}", self.in_words(&z), self.with_constant(part));
        let switches = self.choice(parts.iter().map(is_reached).collect(), &Form::number(1))?;
        for (part, switch) in parts.iter().zip(&switches) {
            let lead = z.minus(part).times(sign);
            self.always(lead.clone(), Limit::AtLeast(0));
            self.within(&lead, [i64::MIN, 0], switch);
        }
        Ok(z)
    }

    /// Once the value of one factor is chosen, the product is a multiple of the other.
    fn product(&mut self, a: &Form, b: &Form) -> Result<Form, Unwritten> {
        let width = |form| self.range(form)[1] - self.range(form)[0];
        let [chosen, other] = if width(a) <= width(b) { [a, b] } else { [b, a] };
        let [first, last] = self.range(chosen);
        let corners = [first, last].map(|value| self.range(other).map(|end| value * end)).concat();
        let range = [corners.iter().min(), corners.iter().max()].map(|end| *end.unwrap_or(&0));
        check_size(range)?;
        if first == last {
            return Ok(other.times(first));
        } else if last - first >= MOST_HELPERS as i64 {
            return Err(Unwritten::TooLarge);
        }
        let [left, right] = [chosen, other].map(|factor| self.with_constant(factor));
        let bracketed = |factor: &str| if factor.contains(' ') { format!("({factor})") } else { factor.into() };
        let z = self.helper('z', range, format!("{}*{}", bracketed(&left), bracketed(&right)))?;
        let switches =
            self.choice((first..=last).map(|value| format!("{left} = {value}")).collect(), &Form::number(1))?;
        for (value, switch) in (first..=last).zip(&switches) {
            self.within(chosen, [value, value], switch);
            self.within(&z.minus(&other.times(value)), [0, 0], switch);
        }
        Ok(z)
    }

    /// a = q·b + z with 0 ≤ z < b, for a whole number q. The divisor b is above 0.
    fn remainder(&mut self, whole: &Expression, a: &Form, b: &Form) -> Result<Form, Unwritten> {
        let [least, most] = self.range(a);
        let [smallest, largest] = self.range(b).map(|end| end.max(1));
        let z = self.helper('z', [0, largest - 1], whole.to_string())?;
        let lowest = least.div_euclid(smallest).min(least.div_euclid(largest));
        let highest = most.div_euclid(smallest).max(most.div_euclid(largest));
        let q = self.helper('q', [lowest, highest], format!("the quotient in {whole}"))?;
        let multiple = self.product(b, &q)?;
        self.always(a.minus(&multiple).minus(&z), Limit::Exactly(0));
        self.within(&b.minus(&z), [1, i64::MAX], &Form::number(1));
        Ok(z)
    }

    fn helper(&mut self, letter: char, range: [i64; 2], meaning: String) -> Result<Form, Unwritten> {
        if self.meanings.len() == MOST_HELPERS {
            return Err(Unwritten::TooLarge);
        }
        let helpers = self.variables.variables().iter().rev().take(self.meanings.len());
        let number = 1 + helpers.filter(|name| name.starts_with(letter)).count();
        self.meanings.push(meaning);
        self.add_variable(format!("{letter}{number}"), range)
    }

    fn add_variable(&mut self, name: String, range: [i64; 2]) -> Result<Form, Unwritten> {
        check_size(range)?;
        let variable = Variable { lower: range[0] as i32, upper: range[1] as i32, is_auxiliary: true };
        Ok(Form::variable(self.variables.add_variable(name, variable)))
    }

    fn range(&self, form: &Form) -> [i64; 2] {
        form.terms.iter().fold([form.constant; 2], |[least, most], (&id, &coefficient)| {
            let Variable { lower, upper, .. } = self.variables.program().variables[id];
            let [a, b] = [lower, upper].map(|bound| coefficient * i64::from(bound));
            [least + a.min(b), most + a.max(b)]
        })
    }

    /// Without its constant. The terms that are added come first.
    pub fn in_words(&self, form: &Form) -> String {
        let mut terms = Vec::from_iter(form.terms.clone());
        terms.sort_by_key(|&(_, coefficient)| coefficient < 0);
        if terms.is_empty() { "0".into() } else { self.variables.sum_in_words(terms.into_iter()) }
    }

    fn with_constant(&self, form: &Form) -> String {
        match form.constant {
            constant if form.terms.is_empty() => constant.to_string(),
            0 => self.in_words(form),
            constant => format!("{} {} {}", self.in_words(form), if constant < 0 { '−' } else { '+' }, constant.abs()),
        }
    }

    pub fn program(&self) -> Program {
        Program { rows: self.demands.iter().map(Demand::row).collect(), ..self.variables.program().clone() }
    }

    /// Lowers each M to the most by which a filling that the rule allows is past that row's limit.
    pub fn tighten(&mut self, backend: &SharedSolver, deadline: Deadline) -> Result<(), Stopped> {
        let mut program = self.program();
        for demand in self.demands.iter_mut().filter(|demand| demand.is_switched()) {
            let cost = demand.form.times(-demand.direction());
            program.objective = Vec::from_iter(cost.terms.clone());
            let backend = backend.at_defaults().unwrap_or(backend.clone());
            demand.m = match in_time(&program, deadline, move |program, deadline| backend.solve(program, deadline))?.0 {
                Answer::Optimal(point) => {
                    let row = demand.form.row(demand.limit);
                    row.limit.miss(row.activity(&point)).round() as i64
                }
                Answer::Infeasible => 0,
                Answer::Unproven { .. } => return Err(Stopped::TimeLimit),
                Answer::Stopped(stopped) => return Err(stopped),
            };
        }
        Ok(())
    }
}

fn check_size(range: [i64; 2]) -> Result<(), Unwritten> {
    if range.iter().all(|end| end.abs() <= LARGEST_VALUE) { Ok(()) } else { Err(Unwritten::TooLarge) }
}

/// The condition, or its opposite.
fn stated(condition: &Expression, wanted: bool) -> String {
    match condition {
        Expression::Not(inner) => stated(inner, !wanted),
        _ if wanted => condition.to_string(),
        Expression::Compare(comparison, both) => Expression::Compare(comparison.opposite(), both.clone()).to_string(),
        _ => Expression::Not(condition.clone().into()).to_string(),
    }
}
