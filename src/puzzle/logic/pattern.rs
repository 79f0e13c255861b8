//! The two ways to say which sequences a line may hold: a regular expression, and the moves of an automaton.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::hash::{Hash, Hasher};

use regex_automata::nfa::thompson::{self, NFA};
use regex_syntax::hir::{Class, Hir, HirKind};

use super::expression::with_commas;
use crate::text::fault::{Fault, fault};

const MOST_BYTES: usize = 200_000;
const RADIX: u32 = 36;

/// It must match a whole line, with one symbol for each cell.
#[derive(Debug)]
pub(crate) struct Pattern {
    pub text: String,
    pub nfa: NFA,
    /// The values that it names outside a class.
    pub values: Vec<i64>,
}

impl Pattern {
    /// A fault comes with the number of characters before its place.
    pub fn read(text: &str) -> Result<Self, (usize, Fault)> {
        if let Some((before, sign)) = text.chars().enumerate().find(|(_, sign)| !sign.is_ascii_graphic()) {
            return Err((before, fault!("{sign:?} has no meaning in a pattern, which is taken as typed")));
        }
        let mut parser =
            regex_syntax::ParserBuilder::new().unicode(false).utf8(false).case_insensitive(true).nest_limit(50).build();
        let hir = parser.parse(text).map_err(|error| match &error {
            regex_syntax::Error::Parse(error) => {
                (error.span().start.column - 1, fault!("in the pattern: {}", error.kind()))
            }
            regex_syntax::Error::Translate(error) => {
                (error.span().start.column - 1, fault!("in the pattern: {}", error.kind()))
            }
            _ => (0, "the pattern can't be read".into()),
        })?;
        let mut values = Vec::new();
        add_values(&hir, &mut values).map_err(|fault| (0, fault))?;
        let whole = Hir::concat(vec![hir, Hir::look(regex_syntax::hir::Look::End)]);
        let config = thompson::Config::new().utf8(false).nfa_size_limit(Some(MOST_BYTES));
        let nfa = thompson::Compiler::new().configure(config).build_from_hir(&whole);
        let nfa =
            nfa.map_err(|_| (0, fault!("the pattern is past the limit of {MOST_BYTES} bytes as an automaton")))?;
        Ok(Self { text: text.into(), nfa, values })
    }

    /// 0 to 9, and then letters from A. A value that has no symbol is matched by `.` alone.
    pub fn symbol(value: i64) -> u8 {
        let symbol = u32::try_from(value).ok().and_then(|value| char::from_digit(value, RADIX));
        symbol.map_or(b'~', |symbol| symbol.to_ascii_uppercase() as u8)
    }
}

fn add_values(hir: &Hir, values: &mut Vec<i64>) -> Result<(), Fault> {
    let symbols = match hir.kind() {
        HirKind::Literal(literal) => literal.0.to_vec(),
        // A letter stands for itself in both cases.
        HirKind::Class(Class::Bytes(class)) => match class.ranges() {
            [upper, lower] if upper.len() == 1 && upper.start().eq_ignore_ascii_case(&lower.start()) => {
                vec![upper.start()]
            }
            _ => Vec::new(),
        },
        _ => Vec::new(),
    };
    for symbol in symbols.into_iter().map(char::from) {
        let value = symbol.to_digit(RADIX).ok_or_else(|| {
            fault!("{symbol:?} in the pattern is no digit; write one symbol for each cell, with A for 10")
        })?;
        values.push(value.into());
    }
    hir.kind().subs().iter().try_for_each(|part| add_values(part, values))
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for Pattern {}

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}

/// Some way from a start state must end in an accepting one. A state may have several moves on one value, or none.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Transitions {
    pub start: Vec<i64>,
    pub accepting: Vec<i64>,
    /// For a state and a value, the states that may come next.
    pub moves: BTreeMap<[i64; 2], BTreeSet<i64>>,
}

impl fmt::Display for Transitions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "start {} | accept {}", with_commas(&self.start), with_commas(&self.accepting))?;
        let mut arcs = BTreeMap::<[i64; 2], Vec<i64>>::new();
        for (&[from, value], targets) in &self.moves {
            for &to in targets {
                arcs.entry([from, to]).or_default().push(value);
            }
        }
        arcs.iter().try_for_each(|([from, to], values)| write!(f, " | {from} on {} to {to}", with_commas(values)))
    }
}
