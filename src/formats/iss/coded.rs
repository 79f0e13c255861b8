//! The types whose rule is coded in their first argument: pair tables, patterns and automata.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use percent_encoding::percent_decode_str;

use super::item::Item;
use super::phrases::{Written, joined, list, moves, never, pairs, without_repeats};
use super::writer::Writer;
use crate::puzzle::logic::pattern::Pattern;
use crate::text::fault::{Fault, fault};

const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const LONGEST_PATTERN: usize = 20_000;
const MOST_MOVES: usize = 150_000;

fn sextets(code: &str) -> Result<Vec<usize>, Fault> {
    code.chars()
        .map(|sign| ALPHABET.find(sign).ok_or_else(|| fault!("its code has {sign:?}, which is not base64")))
        .collect()
}

/// Of a bit string, in which each character has its lowest bit first.
pub(super) fn bits_set(code: &str) -> Result<BTreeSet<usize>, Fault> {
    let sextets = sextets(code)?;
    Ok((0..6 * sextets.len()).filter(|bit| sextets[bit / 6] >> (bit % 6) & 1 == 1).collect())
}

/// The bytes of base64url, as fields that have their highest bit first.
struct Bits(std::vec::IntoIter<bool>);

impl Bits {
    fn of(code: &str) -> Result<Self, Fault> {
        let code = code.trim_end_matches('=');
        let bits = sextets(code)?.into_iter().flat_map(|sextet| (0..6).rev().map(move |bit| sextet >> bit & 1 == 1));
        Ok(Self(Vec::from_iter(bits.take(code.len() * 6 / 8 * 8)).into_iter()))
    }

    fn left(&self) -> i64 {
        self.0.len() as i64
    }

    fn field(&mut self, width: i64) -> Result<i64, Fault> {
        (0..width).try_fold(0, |field, _| Ok(2 * field + i64::from(self.0.next().ok_or("its code ends too soon")?)))
    }

    /// Those of 0, 1, … whose bit is set.
    fn mask(&mut self, width: i64) -> Result<Vec<i64>, Fault> {
        let bits = (0..width).map(|_| self.field(1)).collect::<Result<Vec<_>, _>>()?;
        Ok((0..width).zip(bits.into_iter().rev()).filter(|&(_, bit)| bit == 1).map(|(at, _)| at).collect())
    }
}

#[derive(Default)]
struct Nfa {
    starts: Vec<i64>,
    accepting: Vec<i64>,
    /// Each a state, a value and the next state.
    moves: Vec<[i64; 3]>,
}

impl Nfa {
    fn decode(code: &str, lowest: i64) -> Result<Self, Fault> {
        if code.is_empty() {
            return Ok(Self::default());
        }
        let mut bits = Bits::of(code)?;
        let is_packed = match bits.field(2)? {
            layout @ 0..=1 => layout == 1,
            _ => return Err("its code has an unknown layout".into()),
        };
        let state_width = bits.field(4)? + 1;
        let symbols = bits.field(4)? + 1;
        let starts = bits.field(state_width)?;
        let mut accepting = Vec::from_iter(starts..starts + bits.field(state_width)?);
        accepting.extend(bits.mask(starts)?);
        let head_width = if is_packed { symbols } else { bits.field(4)? };
        let symbol_width = (symbols as u64).next_power_of_two().ilog2().into();
        let mut moves = Vec::new();
        let mut from = 0;
        while head_width > 0 && bits.left() >= head_width {
            if is_packed {
                for symbol in bits.mask(symbols)? {
                    moves.push([from, lowest + symbol, bits.field(state_width)?]);
                }
            } else {
                for _ in 0..bits.field(head_width)? {
                    moves.push([from, lowest + bits.field(symbol_width)?, bits.field(state_width)?]);
                }
            }
            if moves.len() > MOST_MOVES {
                return Err(fault!("an automaton may have at most {MOST_MOVES} moves"));
            }
            from += 1;
        }
        Ok(Self { starts: (0..starts).collect(), accepting, moves })
    }
}

/// The same pattern as we write it. For us `1+?` is a lazy `1+`, so a repeated part that repeats again gets brackets.
fn pattern(typed: &str, values: RangeInclusive<i64>) -> Result<String, Fault> {
    let symbol = |sign: char| {
        let value = sign.to_digit(17).map(i64::from).filter(|value| values.contains(value));
        value
            .map(|value| char::from(Pattern::symbol(value)))
            .ok_or_else(|| fault!("{sign:?} in its pattern is no value"))
    };
    let mut ours = String::new();
    let mut open_groups = Vec::new();
    // Where the last part that can be repeated starts.
    let mut part = None;
    let mut rest = typed;
    while let Some(sign) = rest.chars().next() {
        let start = ours.len();
        let length = match sign {
            '[' => rest.find(']').ok_or("its pattern lacks a ]")? + 1,
            '{' => rest.find('}').ok_or("its pattern lacks a }")? + 1,
            _ => sign.len_utf8(),
        };
        let (piece, after) = rest.split_at(length);
        rest = after;
        match sign {
            '*' | '+' | '?' | '{' => {
                let repeated = part.ok_or_else(|| fault!("{sign} in its pattern follows nothing"))?;
                if ours.ends_with(['*', '+', '?', '}']) {
                    ours.insert(repeated, '(');
                    ours.push(')');
                }
            }
            '(' => {
                open_groups.push(start);
                part = None;
            }
            ')' => part = Some(open_groups.pop().ok_or("its pattern has a ) too many")?),
            '|' => part = None,
            _ => part = Some(start),
        }
        match sign {
            '*' | '+' | '?' | '{' | '(' | ')' | '|' | '.' => ours += piece,
            '[' => {
                let head = if piece.starts_with("[^") { "[^" } else { "[" };
                let signs: Vec<char> = piece[head.len()..length - 1].chars().collect();
                let members = (0..signs.len()).map(|at| match signs[at] {
                    '-' if at > 0 && at + 1 < signs.len() && signs[at - 1] <= signs[at + 1] => {
                        signs[at - 1]..=signs[at + 1]
                    }
                    sign => sign..=sign,
                });
                let members = members.flatten().map(symbol).collect::<Result<BTreeSet<_>, _>>()?;
                if members.is_empty() {
                    return Err("its pattern has an empty class".into());
                }
                ours += &format!("{head}{}]", joined(members, ""));
            }
            _ => ours.push(symbol(sign)?),
        }
    }
    Ok(if ours.is_empty() { "()".into() } else { ours })
}

impl Writer<'_> {
    pub fn pair_table(&mut self, item: &Item) -> Written {
        let mut key = item.argument(0).to_owned();
        if item.kind.starts_with("Binary") {
            key = key.replace('-', "~").replace('_', "-").replace('~', "_");
        }
        let lowest = *self.layout.values().start();
        let count = self.layout.count();
        let bits = bits_set(&key)?.into_iter().map(|bit| bit as i64).filter(|&bit| bit < count * count);
        let allowed: BTreeSet<[i64; 2]> = bits.map(|bit| [lowest + bit / count, lowest + bit % count]).collect();
        let is_for_any_two = item.kind.ends_with('X');
        self.needs(!is_for_any_two || allowed.iter().all(|&[a, b]| allowed.contains(&[b, a])), "a symmetric table")?;
        let tuples = joined(allowed.iter().map(|[a, b]| format!("{a},{b}")), " ");
        let body = if allowed.is_empty() { never() } else { vec![format!("table a b | {tuples}")] };
        let sentence = "Successive digits are one of the allowed pairs.";
        let mut lines = Vec::new();
        for ids in item.lines() {
            let cells = self.cells(ids)?;
            if is_for_any_two {
                for [&a, &b] in pairs(&cells) {
                    lines.extend(self.apply("pairs(a, b)", sentence, body.clone(), &[a, b])?);
                }
                let all_differ = cells.len() > 2 && allowed.iter().all(|[a, b]| a != b);
                lines.extend(all_differ.then(|| format!("distinct {}", list(&without_repeats(&cells)))));
            } else if cells.len() > 1 {
                self.spend(cells.len() * tuples.len())?;
                lines.extend(self.apply("pairs(a, b)", sentence, body.clone(), &cells)?);
            }
        }
        Ok(lines)
    }

    pub fn regex(&mut self, item: &Item) -> Written {
        let code = item.argument(0);
        self.needs(code.len() <= LONGEST_PATTERN, &format!("a code of at most {LONGEST_PATTERN} characters"))?;
        let typed = if code.contains('%') {
            percent_decode_str(code).decode_utf8_lossy().into_owned()
        } else {
            let mut bits = Bits::of(code)?;
            std::iter::from_fn(|| bits.field(8).ok()).map(|byte| char::from(byte as u8)).collect()
        };
        let pattern = pattern(&typed.split_whitespace().collect::<String>(), self.layout.values())?;
        let states = Pattern::read(&pattern).map_err(|(_, cause)| cause)?.nfa.states().len();
        self.spend(item.lines().count() * (pattern.len() + states))?;
        item.lines().map(|ids| Ok(format!("regex {pattern} {}", list(&self.cells(ids)?)))).collect()
    }

    /// A break between segments is read as the value after the highest.
    pub fn nfa(&mut self, item: &Item) -> Written {
        let nfa = Nfa::decode(item.argument(0), *self.layout.values().start())?;
        let at_break = self.layout.values().end() + 1;
        let reads_breaks = nfa.moves.iter().any(|&[_, value, _]| value == at_break);
        let can_accept = !nfa.starts.is_empty() && !nfa.accepting.is_empty();
        let moves = moves(&nfa.starts, &nfa.accepting, nfa.moves);
        let sentence = "The digits along the line lead from a start state to an accepting one.";
        let mut lines = Vec::new();
        for ids in item.lines() {
            let cells = self.cells(&Vec::from_iter(ids.iter().filter(|id| *id != "-").cloned()))?;
            self.needs(reads_breaks || cells.len() == ids.len(), "an automaton that reads breaks")?;
            lines.extend(if !can_accept {
                never()
            } else if cells.len() == ids.len() {
                self.apply("nfa(cells..)", sentence, vec![format!("automaton cells {moves}")], &cells)?
            } else {
                self.apply_fitted("nfa", sentence, &cells, |parameters| {
                    let mut parameters = parameters.iter().cloned();
                    let line = ids
                        .iter()
                        .filter_map(|id| if id == "-" { Some(at_break.to_string()) } else { parameters.next() });
                    vec![format!("automaton {} {moves}", joined(line, " "))]
                })?
            });
        }
        Ok(lines)
    }
}
