//! The language of rules past one linear equation: `if r1c1 in 1,2 then abs(r2c2 - r3c3) >= 5`.
//!
//! `token.rs` and `parse.rs` read a line into an [`Expression`], with `lines.rs` for the rules over a line of cells.
//! `compile.rs` turns an expression into automata.

pub(super) mod compile;
mod expression;
mod lines;
mod parse;
pub(crate) mod pattern;
#[cfg(test)]
pub(crate) mod random;
mod scanner;
mod split;
#[cfg(test)]
mod tests;
mod token;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub(crate) use expression::Expression;
use parse::Parser;
pub(crate) use scanner::suggestion;
use token::{Class, Token};

use super::board::Board;
use super::grid::Cell;
use super::marking::equation::Comparison;
use super::marking::{Kind, Marking};
use super::objective::Sense;
use crate::text::fault::{Fault, fault};

/// One line of the language. Two are equal if they read alike.
#[derive(Debug)]
pub(crate) struct Logic {
    /// As typed, but tidied.
    pub text: String,
    /// With each use of a definition written out. A definition itself demands nothing.
    pub expression: Expression,
    /// The one that this line makes, or that it applies.
    pub named: Option<Arc<NamedRule>>,
    /// The definitions that it needs, each after those that it needs in turn.
    pub needs: Vec<Marking>,
}

/// `define parity-line(a, b) "Odd and even digits alternate.": (a + b) mod 2 = 1`
#[derive(Debug)]
pub(crate) struct NamedRule {
    pub name: String,
    /// Its body, if it was given no sentence.
    pub sentence: String,
    parameters: Vec<String>,
    /// Whether the last parameter, written `rest..`, stands for all further cells.
    pub takes_rest: bool,
    body: Vec<Token>,
}

impl NamedRule {
    pub fn least_cells(&self) -> usize {
        self.parameters.len()
    }

    pub fn is_without_sentence(&self) -> bool {
        self.sentence == token::written(&self.body)
    }
}

impl PartialEq for Logic {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text && self.needs == other.needs
    }
}

impl Eq for Logic {}

impl Hash for Logic {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}

pub(crate) fn check_definition_count(count: usize) -> Result<(), Fault> {
    const MOST: usize = 1000;
    if count > MOST { Err(fault!("a puzzle may have at most {MOST} definitions")) } else { Ok(()) }
}

/// Whether a line that is no built-in rule and no linear equation was meant for this language.
pub(crate) fn is_meant(line: &str, known: &[Marking]) -> bool {
    let Ok(tokens) = token::tokens(line) else { return line.trim_start().to_lowercase().starts_with("define") };
    if tokens.first().is_some_and(|first| Sense::named(&first.text).is_some()) {
        return false;
    }
    let comparisons = tokens.iter().filter(|token| Comparison::of_sign(&token.text).is_some()).count();
    let is_telling = |token: &Token| token.class != Class::Sentence && scanner::TELLING.contains(&&*token.text);
    let multiplies_cells =
        tokens.windows(2).any(|pair| pair[0].class == Class::Word && ["*", "×"].contains(&&*pair[1].text));
    comparisons > 1
        || comparisons == 1 && tokens.iter().any(|token| token.text == "|")
        || multiplies_cells
        || tokens.iter().any(is_telling)
        || Parser::new(&tokens, known).definition_here().is_some()
}

/// `known` holds the definitions that it may use.
pub(super) fn read(line: &str, known: &[Marking]) -> Result<Marking, Fault> {
    let tokens = token::tokens(line)?;
    let mut parser = Parser::new(&tokens, known);
    let (kind, cells, named, expression) = if parser.scanner.take("define") {
        (Kind::Definition, Vec::new(), Some(Arc::new(parser.definition()?)), Expression::All(Vec::new()))
    } else if let Some((rule, cells, expression)) = parser.whole_use()? {
        (Kind::Defined, cells, Some(rule), expression)
    } else {
        let expression = parser.whole_rule()?;
        let kind = match expression {
            Expression::Table(..) => Kind::Table,
            Expression::Regex(..) => Kind::Regex,
            Expression::Automaton(..) => Kind::Automaton,
            _ => Kind::Logic,
        };
        let line = expression.operands().iter().filter(|_| kind != Kind::Logic);
        (kind, line.filter_map(cell_of).collect(), None, expression)
    };
    let logic = Logic { text: token::written(&tokens), expression, named, needs: parser.needs };
    if kind != Kind::Definition && logic.cells().next().is_none() {
        return Err("this rule names no cell".into());
    }
    Ok(Marking { logic: Some(Arc::new(logic)), ..Marking::new(kind, [], cells) })
}

fn cell_of(part: &Expression) -> Option<Cell> {
    if let Expression::Cell(cell) = part { Some(*cell) } else { None }
}

impl Logic {
    /// The built-in rules within it.
    pub fn markings(&self) -> impl Iterator<Item = &Marking> {
        self.expression
            .parts()
            .filter_map(|part| if let Expression::Marking(marking) = part { Some(&**marking) } else { None })
    }

    /// As often as it names them.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let in_markings = self.markings().flat_map(|marking| marking.head.iter().chain(&marking.cells)).copied();
        self.expression.parts().filter_map(cell_of).chain(in_markings)
    }

    /// Each value that it lists for a cell must be one that the cell can hold. Its cells must be on the board.
    pub(super) fn check_values(&self, board: &Board) -> Result<(), Fault> {
        for part in self.expression.parts() {
            let cells: Vec<Cell> = part.operands().iter().map_while(cell_of).collect();
            match part {
                _ if cells.len() < part.operands().len() => {}
                Expression::In(_, values) => values.iter().try_for_each(|&value| board.check_value(cells[0], value))?,
                Expression::Table(_, tuples) => {
                    let mut listed = tuples.iter().flat_map(|tuple| cells.iter().zip(tuple));
                    listed.try_for_each(|(&cell, &value)| board.check_value(cell, value))?;
                }
                Expression::Regex(_, pattern) => {
                    let is_unheld = |&&value: &&i64| cells.iter().all(|&cell| board.digit_in(cell, value).is_none());
                    if let Some(value) = pattern.values.iter().find(is_unheld) {
                        return Err(fault!("the pattern names {value}, which none of its cells can hold"));
                    }
                }
                Expression::Marking(marking) => marking.check_fit(board)?,
                _ => {}
            }
        }
        Ok(())
    }
}
