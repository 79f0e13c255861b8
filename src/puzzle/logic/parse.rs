//! Tokens to an [`Expression`], by one function for each level of binding, from `or` down to a cell.

use super::expression::Expression;
use super::scanner::{KEYWORDS, Scanner, suggestion};
use super::token::{Class, Token};
use crate::puzzle::grid::{Cell, MAX_SIZE};
use crate::puzzle::marking::equation::{Atom, Comparison, variable};
use crate::puzzle::marking::{Kind, Marking, run_between};
use crate::text::fault::{Fault, fault};
use crate::text::source::excerpt;

const DEEPEST: usize = 40;
/// Of one rule, with its definitions written out.
const MOST_PARTS: usize = 200_000;

pub(super) struct Parser<'a> {
    pub scanner: Scanner<'a>,
    /// The definitions in reach are among these.
    pub known: &'a [Marking],
    /// Within a definition: the cells that each parameter stands for.
    pub arguments: Vec<(&'a str, Vec<Cell>)>,
    /// See [`Logic::needs`](super::Logic::needs).
    pub needs: Vec<Marking>,
    pub depth: usize,
    pub parts: usize,
}

/// One alone stands for itself.
pub(super) fn joined(mut parts: Vec<Expression>, join: fn(Vec<Expression>) -> Expression) -> Expression {
    if parts.len() == 1 { parts.remove(0) } else { join(parts) }
}

impl<'a> Parser<'a> {
    pub fn new(tokens: &'a [Token], known: &'a [Marking]) -> Self {
        Self { scanner: Scanner::new(tokens), known, arguments: Vec::new(), needs: Vec::new(), depth: 0, parts: 0 }
    }

    pub fn whole_rule(&mut self) -> Result<Expression, Fault> {
        let rule = self.any()?;
        if !self.scanner.rest().is_empty() {
            return Err(self.scanner.unexpected(if rule.is_condition() {
                "`and`, `or` or the end"
            } else {
                "a comparison"
            }));
        }
        self.check_condition(&rule)?;
        Ok(rule)
    }

    /// Counts towards the limit on a rule's size.
    pub fn add_parts(&mut self, count: usize) -> Result<(), Fault> {
        self.parts += count;
        if self.parts > MOST_PARTS {
            return Err(self.scanner.fault(format_args!("a rule may have at most {MOST_PARTS} parts")));
        }
        Ok(())
    }

    pub fn deeper<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T, Fault>) -> Result<T, Fault> {
        self.deepen()?;
        let part = read(self);
        self.depth -= 1;
        part
    }

    fn deepen(&mut self) -> Result<(), Fault> {
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(self.scanner.fault(format_args!("a rule may nest at most {DEEPEST} deep")));
        }
        Ok(())
    }

    /// For what was just read.
    fn check_condition(&self, part: &Expression) -> Result<(), Fault> {
        if part.is_condition() {
            return Ok(());
        }
        let cause = self.scanner.unexpected("a comparison such as = or <");
        let is_bare_digit = matches!(part, Expression::Number(_));
        Err(if is_bare_digit { fault!("{cause}; for one of several digits, write r1c1 in 2,3") } else { cause })
    }

    fn condition(&mut self, read: fn(&mut Self) -> Result<Expression, Fault>) -> Result<Expression, Fault> {
        let part = self.deeper(read)?;
        self.check_condition(&part).map(|()| part)
    }

    fn any(&mut self) -> Result<Expression, Fault> {
        Ok(joined(self.conditions_between("or", Self::all)?, Expression::Any))
    }

    fn all(&mut self) -> Result<Expression, Fault> {
        Ok(joined(self.conditions_between("and", Self::statement)?, Expression::All))
    }

    /// One alone may be a number, as in `(r1c1 + 1)`.
    fn conditions_between(
        &mut self,
        word: &str,
        read: fn(&mut Self) -> Result<Expression, Fault>,
    ) -> Result<Vec<Expression>, Fault> {
        let mut parts = vec![read(self)?];
        while self.scanner.peek(0) == word {
            self.check_condition(&parts[0])?;
            self.scanner.skip(1);
            parts.push(self.condition(read)?);
        }
        Ok(parts)
    }

    fn statement(&mut self) -> Result<Expression, Fault> {
        if self.scanner.take("not") {
            Ok(Expression::Not(self.condition(Self::statement)?.into()))
        } else if self.scanner.take("if") {
            self.implication()
        } else {
            self.rule_over_line()?.map_or_else(|| self.comparisons(), Ok)
        }
    }

    /// `if a then b` is `not a or b`. With `else c`, `a or c` must hold too.
    fn implication(&mut self) -> Result<Expression, Fault> {
        let parts_before = self.parts;
        let premise = self.condition(Self::any)?;
        let parts_of_premise = self.parts - parts_before;
        self.scanner.expect("then")?;
        let if_so = Expression::Any(vec![Expression::Not(premise.clone().into()), self.condition(Self::any)?]);
        if !self.scanner.take("else") {
            return Ok(if_so);
        }
        self.add_parts(parts_of_premise)?;
        Ok(Expression::All(vec![if_so, Expression::Any(vec![premise, self.condition(Self::any)?])]))
    }

    /// `a < b < c` is `a < b and b < c`.
    fn comparisons(&mut self) -> Result<Expression, Fault> {
        let mut left = self.sum()?;
        let mut links = Vec::new();
        while let Some(comparison) = Comparison::of_sign(self.scanner.peek(0)) {
            if !links.is_empty() {
                if self.scanner.peek(0) == "=>" {
                    return Err(self.scanner.fault("write `if … then …` for an implication, or >= for at least"));
                }
                self.add_parts(left.parts().count())?;
            }
            self.scanner.skip(1);
            let right = self.sum()?;
            links.push(Expression::Compare(comparison, [std::mem::replace(&mut left, right.clone()), right].into()));
        }
        if links.is_empty() { self.membership(left) } else { Ok(joined(links, Expression::All)) }
    }

    /// With `in` and values, if those follow.
    fn membership(&mut self, number: Expression) -> Result<Expression, Fault> {
        let is_negated = self.scanner.peek(1) == "in" && self.scanner.take("not");
        if !self.scanner.take("in") {
            return Ok(number);
        }
        let values = self.scanner.values()?;
        self.add_parts(values.len())?;
        let is_in = Expression::In(number.into(), values);
        Ok(if is_negated { Expression::Not(is_in.into()) } else { is_in })
    }

    fn sum(&mut self) -> Result<Expression, Fault> {
        let mut terms = Vec::new();
        while terms.is_empty() || ["+", "-"].contains(&self.scanner.peek(0)) {
            if self.scanner.peek(0) == "-" && self.scanner.peek(1) == ">" {
                return Err(self.scanner.fault("write `if … then …` for an implication"));
            }
            let is_taken = !self.scanner.take("+") && !terms.is_empty() && self.scanner.take("-");
            let term = self.product()?;
            terms.push(if is_taken { Expression::Negative(term.into()) } else { term });
        }
        Ok(joined(terms, Expression::Sum))
    }

    fn product(&mut self) -> Result<Expression, Fault> {
        let depth = self.depth;
        let mut factors = vec![self.factor()?];
        loop {
            let is_attached = |next: &Token| !next.follows_space && (next.class == Class::Word || next.text == "(");
            let is_multiple = matches!(factors.last(), Some(Expression::Number(_)))
                && self.scanner.rest().first().is_some_and(is_attached);
            if self.scanner.take("mod") {
                self.deepen()?;
                factors = vec![Expression::Mod([joined(factors, Expression::Product), self.factor()?].into())];
            } else if self.scanner.take("*") || self.scanner.take("×") || is_multiple {
                factors.push(self.factor()?);
            } else {
                self.depth = depth;
                return Ok(joined(factors, Expression::Product));
            }
        }
    }

    pub fn factor(&mut self) -> Result<Expression, Fault> {
        self.add_parts(1)?;
        if self.scanner.is_at(Class::Number) {
            Ok(Expression::Number(self.scanner.number()?))
        } else if self.scanner.take("-") {
            Ok(Expression::Negative(self.deeper(Self::factor)?.into()))
        } else if self.scanner.take("(") {
            let inner = self.deeper(Self::any)?;
            self.scanner.expect(")").map(|()| inner)
        } else if let Some(cells) = self.cells_named(self.scanner.peek(0)) {
            let [cell] = cells[..] else {
                return Err(self.scanner.fault("this is a list of cells; put it in sum(…) or the like"));
            };
            self.scanner.skip(1);
            Ok(Expression::Cell(cell))
        } else if let Ok(Atom::Holds(cell, value)) = variable(self.scanner.peek(0), "") {
            self.scanner.skip(1);
            Ok(Expression::In(Expression::Cell(cell).into(), vec![value.into()]))
        } else if self.scanner.is_at(Class::Word) && self.scanner.peek(1) == "(" {
            self.deeper(Self::function)
        } else if self.scanner.is_at(Class::Word) && !KEYWORDS.contains(&self.scanner.peek(0)) {
            Err(self.unknown_name())
        } else {
            Err(self.scanner.unexpected("a cell such as r1c2, a number or `(`"))
        }
    }

    fn unknown_name(&self) -> Fault {
        let (name, _) = self.scanner.name();
        let defined = self.known.iter().filter_map(Marking::definition).map(|rule| &*rule.name);
        let parameters = self.arguments.iter().map(|&(name, _)| name);
        let names =
            KEYWORDS.into_iter().chain(Kind::spellings().map(|name| name as &str)).chain(defined).chain(parameters);
        let cause = format!("{} is no cell such as r1c2, and no rule or function", excerpt(&name));
        self.scanner.fault(format_args!("{cause}; {}", suggestion(&name, names)))
    }

    fn function(&mut self) -> Result<Expression, Fault> {
        let start = self.scanner;
        let name = self.scanner.peek(0);
        if !["abs", "min", "max", "sum", "count"].contains(&name) {
            return Err(self.unknown_name());
        }
        self.scanner.skip(2);
        let mut operands = self.operands()?;
        let last = operands.remove(operands.len() - 1);
        operands.push(if name == "count" { self.membership(last)? } else { last });
        self.scanner.expect(")")?;
        match name {
            "abs" if operands.len() == 1 => Ok(Expression::Abs(operands.remove(0).into())),
            "abs" => Err(start.fault("abs takes one number, as in abs(r1c1 - r1c2)")),
            "min" => Ok(Expression::Min(operands)),
            "max" => Ok(Expression::Max(operands)),
            "count" => counted(operands).ok_or_else(|| {
                start.fault("count takes cells and digits, as in count(r1c1 r1c2 in 1,2), or conditions with commas between them")
            }),
            _ if operands.len() > 1 && operands[operands.len() - 1].is_condition() && !operands[0].is_condition() => {
                Err(start.fault("close the bracket before the comparison, as in sum(r1c1 r1c2) = 5"))
            }
            _ => Ok(Expression::Sum(operands)),
        }
    }

    /// At least one, with commas or spaces between them.
    fn operands(&mut self) -> Result<Vec<Expression>, Fault> {
        let mut operands = Vec::new();
        loop {
            match self.several_cells()? {
                Some(_) if Comparison::of_sign(self.scanner.peek(0)).is_some() => {
                    let forms = "sum(r1c1..r1c4) = 10 or count(r1c1..r1c4 in 1,2) = 1";
                    return Err(self.scanner.fault(format_args!("a list of cells can't be compared; write {forms}")));
                }
                Some(cells) => operands.extend(cells.into_iter().map(Expression::Cell)),
                None => operands.push(self.any()?),
            }
            if !self.scanner.take(",") && ["", ")", "in", "not"].contains(&self.scanner.peek(0)) {
                return Ok(operands);
            }
        }
    }

    /// What a word stands for, if it is a cell or a parameter.
    pub fn cells_named(&self, word: &str) -> Option<Vec<Cell>> {
        match self.arguments.iter().find(|&&(name, _)| name == word) {
            Some((_, cells)) => Some(cells.clone()),
            None => Cell::parse(word, MAX_SIZE).or(Cell::extra(word)).map(|cell| vec![cell]),
        }
    }

    /// A run such as `r1c1..r1c9`, or a parameter that stands for several cells.
    pub fn several_cells(&mut self) -> Result<Option<Vec<Cell>>, Fault> {
        let start = self.scanner;
        let Some(mut cells) = self.cells_named(start.peek(0)) else { return Ok(None) };
        self.scanner.skip(1);
        if cells.len() == 1 && self.scanner.take_dots() {
            let last = self.cells_named(self.scanner.peek(0)).ok_or_else(|| self.scanner.unexpected("a cell"))?;
            cells = run_between(cells[0], last[0]).map_err(|cause| start.fault(cause))?;
            self.scanner.skip(1);
        } else if cells.len() == 1 {
            self.scanner = start;
            return Ok(None);
        }
        self.add_parts(cells.len())?;
        Ok(Some(cells))
    }
}

/// In `count(a b c in 1,2)`, the values that follow the last operand are for all of them.
fn counted(mut operands: Vec<Expression>) -> Option<Expression> {
    if operands.iter().all(Expression::is_condition) {
        return Some(Expression::Sum(operands));
    }
    let last = operands.pop()?;
    let like_last = |number: Expression| match &last {
        _ if number.is_condition() => None,
        Expression::In(_, values) => Some(Expression::In(number.into(), values.clone())),
        Expression::Not(inner) => match &**inner {
            Expression::In(_, values) => Some(Expression::Not(Expression::In(number.into(), values.clone()).into())),
            _ => None,
        },
        _ => None,
    };
    let mut conditions = operands.into_iter().map(like_last).collect::<Option<Vec<_>>>()?;
    conditions.push(Some(last).filter(Expression::is_condition)?);
    Some(Expression::Sum(conditions))
}
