//! Random rules of the language, as text, for the property tests.

use crate::puzzle::marking::Kind;
use crate::puzzle::marking::random::{any_cell, random_marking};
use crate::work::random::Random;

pub(crate) struct Writer<'a> {
    pub size: usize,
    pub random: &'a mut Random,
}

impl Writer<'_> {
    pub fn rule(&mut self, kind: Kind) -> String {
        let length = 1 + self.random.below(4);
        let line = self.several(length, " ", Self::cell);
        match kind {
            Kind::Table => {
                let tuples = 1 + self.random.below(self.size.pow(length as u32).min(200));
                format!("table {line} | {}", self.several(tuples, " ", |this| this.several(length, ",", Self::digit)))
            }
            Kind::Regex => {
                let [a, b] = [(); 2].map(|()| 1 + self.random.below(self.size.min(9)));
                let patterns = [
                    format!(".*{a}.*"),
                    format!("[^{a}]*{b}?"),
                    format!("({a}|.{b}|[1-{a}].)+"),
                    format!("[1-{a}]{{1,2}}.*"),
                ];
                format!("regex {} {line}", patterns[self.random.below(4)])
            }
            Kind::Automaton => {
                let arc = |this: &mut Self| {
                    let [from, to] = [(); 2].map(|()| this.random.below(3));
                    format!("{from} on {} to {to}", this.several(this.size / 2, ",", Self::digit))
                };
                format!("automaton {line} | start 0 | accept 0,2 | {}", self.several(7, " | ", arc))
            }
            _ => format!("({})", self.condition(2)),
        }
    }

    fn several(&mut self, count: usize, between: &str, write: impl Fn(&mut Self) -> String) -> String {
        (0..count).map(|_| write(self)).collect::<Vec<_>>().join(between)
    }

    fn cell(&mut self) -> String {
        any_cell(self.size, self.random).to_string()
    }

    fn digit(&mut self) -> String {
        (1 + self.random.below(self.size)).to_string()
    }

    fn condition(&mut self, depth: usize) -> String {
        let inner = |this: &mut Self| format!("({})", this.condition(depth - 1));
        let count = 2 + self.random.below(2);
        match self.random.below(if depth == 0 { 5 } else { 11 }) {
            0 | 1 => {
                let sign = [" = ", " != ", " < ", " <= ", " > ", " >= "][self.random.below(6)];
                self.several(count, sign, |this| this.number(depth.max(1)))
            }
            2 => format!("{} in {}", self.number(depth), self.several(count, ",", Self::digit)),
            3 => {
                let kind = [Kind::Table, Kind::Regex, Kind::Automaton][self.random.below(3)];
                self.rule(kind)
            }
            4 => {
                let kinds: Vec<Kind> = Kind::ALL.iter().copied().filter(|kind| kind.can_nest()).collect();
                random_marking(kinds[self.random.below(kinds.len())], self.size, self.random).to_string()
            }
            5 => format!("not {}", inner(self)),
            6 => self.several(count, " and ", inner),
            7 | 8 => self.several(count, " or ", inner),
            9 => format!("if {} then {}", inner(self), inner(self)),
            _ => format!("if {} then {} else {}", inner(self), inner(self), inner(self)),
        }
    }

    fn number(&mut self, depth: usize) -> String {
        let inner = |this: &mut Self| this.number(depth - 1);
        match self.random.below(if depth == 0 { 3 } else { 13 }) {
            0 => self.digit(),
            1..=3 => self.cell(),
            4 => format!("({} - 2*{})", inner(self), inner(self)),
            5 => format!("abs({} - {})", inner(self), inner(self)),
            6 => format!("min({})", self.several(3, ", ", inner)),
            7 => format!("max({})", self.several(2, ", ", inner)),
            8 => {
                format!("({} - {}) mod {}", inner(self), inner(self), [self.cell(), self.digit()][self.random.below(2)])
            }
            9 => self.several(2, "*", inner),
            10 => format!("sum({})", self.several(3, " ", Self::cell)),
            11 => format!("count({} in {})", self.several(4, " ", Self::cell), self.several(2, ",", Self::digit)),
            _ => format!("count({})", self.several(2, ", ", |this| format!("({})", this.condition(depth - 1)))),
        }
    }
}
