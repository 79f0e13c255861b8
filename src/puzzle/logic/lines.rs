//! Reads the rules that start with a name and take a line of cells: built-in kinds, tables, patterns and the user's own.

use std::sync::Arc;

use super::NamedRule;
use super::expression::Expression;
use super::parse::{Parser, joined};
use super::pattern::{Pattern, Transitions};
use super::scanner::KEYWORDS;
use super::token::{Class, written};
use crate::puzzle::grid::{Cell, MAX_SIZE};
use crate::puzzle::marking::{Kind, Marking};
use crate::puzzle::objective::Sense;
use crate::text::fault::Fault;
use crate::text::words::counted;

const LONGEST_NAME: usize = 40;
/// Other lines of rule text start with these, or constraints have them as names.
const RESERVED: [&str; 12] =
    ["cell", "board", "holes", "row", "col", "box", "window", "implied", "value", "forbid", "objective", "defined"];

/// A definition, its cells, and what it then says.
type WholeUse = (Arc<NamedRule>, Vec<Cell>, Expression);

impl<'a> Parser<'a> {
    /// `None` if no such rule starts here.
    pub fn rule_over_line(&mut self) -> Result<Option<Expression>, Fault> {
        let rule = if self.scanner.take("table") {
            self.table()?
        } else if self.scanner.take("regex") {
            self.regex()?
        } else if self.scanner.take("automaton") {
            self.automaton()?
        } else if let Some(definition) = self.definition_here() {
            self.applied(definition)?.1
        } else {
            return self.built_in();
        };
        Ok(Some(rule))
    }

    /// Cells, and where `takes_numbers`, also numbers and whatever stands in brackets.
    fn line(&mut self, takes_numbers: bool) -> Result<Vec<Expression>, Fault> {
        let mut line = Vec::new();
        loop {
            let is_number = self.scanner.is_at(Class::Number) || self.scanner.peek(0) == "(";
            if let Some(cells) = self.several_cells()? {
                line.extend(cells.into_iter().map(Expression::Cell));
            } else if self.cells_named(self.scanner.peek(0)).is_some() || takes_numbers && is_number {
                line.push(self.factor()?);
            } else if line.is_empty() {
                return Err(self.scanner.unexpected("a cell such as r1c2"));
            } else {
                return Ok(line);
            }
            if self.cells_named(self.scanner.peek(1)).is_some() {
                self.scanner.take(",");
            }
        }
    }

    fn table(&mut self) -> Result<Expression, Fault> {
        let line = self.line(true)?;
        self.scanner.expect("|")?;
        let mut tuples = Vec::new();
        while tuples.is_empty() || self.scanner.has_number(0) {
            let start = self.scanner;
            if ["(", "[", "{"].contains(&start.peek(0)) {
                return Err(start.fault("write the tuples without brackets, as in 1,2 2,4"));
            }
            let tuple = self.scanner.tuple()?;
            if tuple.len() != line.len() {
                let wanted = counted(line.len() as u64, "number");
                return Err(
                    start.fault(format_args!("a tuple here has {wanted} with commas between, and a space ends it"))
                );
            }
            self.add_parts(1)?;
            tuples.push(tuple);
        }
        tuples.sort_unstable();
        Ok(Expression::Table(line, Arc::new(tuples)))
    }

    fn regex(&mut self) -> Result<Expression, Fault> {
        if !self.scanner.is_at(Class::Pattern) {
            return Err(self.scanner.unexpected("a space and a pattern"));
        }
        let typed = self.scanner.peek(0);
        if Cell::parse(typed.split("..").next().unwrap_or(typed), MAX_SIZE).is_some() {
            return Err(self.scanner.fault("the pattern comes before the cells, as in regex 1.*4 r1c1..r1c9"));
        }
        let unquoted = ['"', '\''].iter().find_map(|&quote| typed.strip_prefix(quote)?.strip_suffix(quote));
        let column = self.scanner.column() + usize::from(unquoted.is_some());
        let pattern = Pattern::read(unquoted.unwrap_or(typed))
            .map_err(|(before, cause)| cause.after(format!("column {}: ", column + before)))?;
        self.add_parts(pattern.nfa.states().len())?;
        self.scanner.skip(1);
        Ok(Expression::Regex(self.line(true)?, Arc::new(pattern)))
    }

    /// `r1c1..r1c9 | start 0 | accept 1 | 0 on 1,2 to 1 | …`
    fn automaton(&mut self) -> Result<Expression, Fault> {
        let line = self.line(true)?;
        let mut transitions = Transitions::default();
        for (word, states) in [("start", &mut transitions.start), ("accept", &mut transitions.accepting)] {
            self.scanner.expect("|")?;
            self.scanner.expect(word)?;
            *states = self.scanner.values()?;
        }
        while self.scanner.take("|") {
            let from = self.scanner.number()?;
            self.scanner.expect("on")?;
            let values = self.scanner.values()?;
            self.scanner.expect("to")?;
            let to = self.scanner.number()?;
            self.add_parts(values.len())?;
            for value in values {
                transitions.moves.entry([from, value]).or_default().insert(to);
            }
        }
        Ok(Expression::Automaton(line, Arc::new(transitions)))
    }

    fn built_in(&mut self) -> Result<Option<Expression>, Fault> {
        let start = self.scanner;
        let (name, length) = start.name();
        // `x` and `v` can be extra cells too, and `sum` and `min` functions.
        let next = start.peek(length);
        let has_parts = next.starts_with(|c: char| c.is_ascii_digit()) || self.cells_named(next).is_some();
        let is_parameter = self.arguments.iter().any(|&(parameter, _)| parameter == name);
        let Some(kind) = Kind::spelled(&name).filter(|_| !is_parameter) else { return Ok(None) };
        if !has_parts && ["x", "v", "sum", "min", "max"].contains(&&*name) {
            return Ok(None);
        } else if !kind.can_nest() {
            return Err(start.fault(format_args!("{name} must stand on a line of its own")));
        }
        self.scanner.skip(length);
        let is_bracketed = self.scanner.take("(");
        let mut words = vec![name];
        loop {
            let word = self.scanner.peek(0);
            if self.cells_named(word).is_some() {
                let cells = self.line(false)?;
                words.extend(cells.iter().map(Expression::to_string));
            } else if self.scanner.is_at(Class::Number) || word == "|" || word == "," && self.scanner.has_number(1) {
                words.push(word.into());
                self.scanner.skip(1);
            } else if is_bracketed && word == "," {
                self.scanner.skip(1);
            } else {
                if is_bracketed {
                    self.scanner.expect(")")?;
                }
                let marking = Marking::built_in(&words.join(" "), &[]).map_err(|cause| start.fault(cause));
                return Ok(Some(Expression::Marking(marking?.into())));
            }
        }
    }

    /// The line that defines the name which comes next.
    pub fn definition_here(&self) -> Option<&'a Marking> {
        let name = self.scanner.name().0.replace('_', "-");
        self.known.iter().find(|line| line.definition().is_some_and(|rule| rule.name == name))
    }

    /// If the whole line applies one definition.
    pub fn whole_use(&mut self) -> Result<Option<WholeUse>, Fault> {
        let start = self.scanner;
        let Some(definition) = self.definition_here() else { return Ok(None) };
        let (cells, expression) = self.applied(definition)?;
        if !self.scanner.rest().is_empty() {
            self.scanner = start;
            return Ok(None);
        }
        Ok(definition.definition().map(|rule| (rule.clone(), cells, expression)))
    }

    /// With k parameters, the body holds for each k successive cells.
    fn applied(&mut self, definition: &'a Marking) -> Result<(Vec<Cell>, Expression), Fault> {
        let start = self.scanner;
        let (logic, rule) = definition.logic.as_ref().zip(definition.definition()).expect("it is a definition");
        self.scanner.skip(start.name().1);
        let is_bracketed = self.scanner.take("(");
        let line = if rule.parameters.is_empty() { Vec::new() } else { self.line(false)? };
        if is_bracketed {
            self.scanner.expect(")")?;
        }
        let cells: Vec<Cell> = line.iter().filter_map(super::cell_of).collect();
        let count = rule.parameters.len();
        if cells.len() < count {
            return Err(start.fault(format_args!("{} takes at least {}", rule.name, counted(count as u64, "cell"))));
        }
        for needed in logic.needs.iter().chain([definition]) {
            if !self.needs.contains(needed) {
                self.needs.push(needed.clone());
            }
        }
        let groups = if rule.takes_rest || count == 0 { vec![&cells[..]] } else { cells.windows(count).collect() };
        let within =
            |cause: Fault| cause.after(format!("column {}: in the definition of {}, ", start.column(), rule.name));
        let bodies = groups.into_iter().map(|group| self.body(rule, &logic.needs, group).map_err(within));
        let expression = joined(bodies.collect::<Result<_, _>>()?, Expression::All);
        Ok((cells, expression))
    }

    fn body(&mut self, rule: &NamedRule, known: &[Marking], cells: &[Cell]) -> Result<Expression, Fault> {
        let mut inner = Parser { depth: self.depth, parts: self.parts, ..Parser::new(&rule.body, known) };
        for (place, name) in rule.parameters.iter().enumerate() {
            let end = if place + 1 == rule.parameters.len() { cells.len() } else { place + 1 };
            inner.arguments.push((name, cells[place..end].into()));
        }
        let body = inner.deeper(Parser::whole_rule)?;
        self.parts = inner.parts;
        for needed in inner.needs {
            if !self.needs.contains(&needed) {
                self.needs.push(needed);
            }
        }
        Ok(body)
    }

    /// What follows `define`.
    pub fn definition(&mut self) -> Result<NamedRule, Fault> {
        let name = self.new_name()?;
        self.scanner.expect("(")?;
        let mut parameters: Vec<String> = Vec::new();
        let mut takes_rest = false;
        while !takes_rest && self.scanner.peek(0) != ")" {
            let parameter = self.scanner.peek(0).to_owned();
            let is_taken = KEYWORDS.contains(&&*parameter) || parameters.contains(&parameter);
            if !self.scanner.is_at(Class::Word) || is_taken || Cell::parse(&parameter, MAX_SIZE).is_some() {
                return Err(self.scanner.unexpected("a new name for a parameter, such as `a`,"));
            }
            parameters.push(parameter);
            self.scanner.skip(1);
            takes_rest = self.scanner.take_dots();
            self.scanner.take(",");
        }
        self.scanner.expect(")")?;
        let quoted = self.scanner.is_at(Class::Sentence).then(|| self.scanner.peek(0).trim_matches('"').to_owned());
        self.scanner.skip(quoted.is_some().into());
        self.scanner.expect(":")?;
        let body = self.scanner.rest().to_vec();
        if body.is_empty() {
            return Err(self.scanner.unexpected("the rule"));
        }
        let sentence = quoted.filter(|text| !text.trim().is_empty()).unwrap_or_else(|| written(&body));
        let rule = NamedRule { name, sentence, parameters, takes_rest, body };
        self.try_out(&rule)?;
        Ok(rule)
    }

    /// A mistake in a body is found where it is defined. A list of cells needs to fit it at one length only.
    fn try_out(&mut self, rule: &NamedRule) -> Result<(), Fault> {
        let mut with = |count: usize| {
            let cells: Vec<Cell> =
                (0..count).map(|place| Cell::new(place / MAX_SIZE % MAX_SIZE, place % MAX_SIZE)).collect();
            self.body(rule, self.known, &cells).map(drop)
        };
        let count = rule.parameters.len();
        let first = with(count + usize::from(rule.takes_rest));
        if rule.takes_rest && first.is_err() && (count + 2..count + 16).any(|longer| with(longer).is_ok()) {
            return Ok(());
        }
        first
    }

    fn new_name(&mut self) -> Result<String, Fault> {
        let (name, length) = self.scanner.name();
        let name = name.replace('_', "-");
        let is_plain =
            name.starts_with(|c: char| c.is_ascii_lowercase()) && name.is_ascii() && name.len() <= LONGEST_NAME;
        if !is_plain {
            let wanted = format!("a name of up to {LONGEST_NAME} plain letters, digits and hyphens");
            return Err(self.scanner.unexpected(wanted));
        }
        let is_word = [&KEYWORDS[..], &RESERVED].concat().contains(&&*name) || Sense::named(&name).is_some();
        if is_word || Kind::spelled(&name).is_some() || self.cells_named(&name).is_some() {
            let meaning =
                if Cell::extra(&name).is_some() { "is a name for an extra cell" } else { "has a meaning already" };
            return Err(self.scanner.fault(format_args!("{name} {meaning}; choose a name such as my-{name}")));
        }
        self.scanner.skip(length);
        Ok(name)
    }
}
