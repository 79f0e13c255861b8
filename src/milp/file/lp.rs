//! The CPLEX LP format, as PuLP, Pyomo, JuMP, Gurobi, GLPK and HiGHS write it.

use super::{Builder, Located, coefficient, limit};
use crate::milp::VariableId;
use crate::text::fault::{Fault, fault};
use crate::text::source::excerpt;

#[derive(Clone, Copy, PartialEq)]
enum Section {
    /// With the sign that turns it into a sum to minimise.
    Objective(i8),
    Rows,
    Bounds,
    Integers,
    Binaries,
    /// It is fine as long as it is empty.
    Unsupported(&'static str),
    End,
}

const SECTIONS: [(&[&str], Section); 10] = [
    (&["minimize", "minimise", "minimum", "min"], Section::Objective(1)),
    (&["maximize", "maximise", "maximum", "max"], Section::Objective(-1)),
    (&["subject to", "such that", "s.t.", "st.", "st", "lazy constraints", "user cuts"], Section::Rows),
    (&["bounds", "bound"], Section::Bounds),
    (&["general constraints", "genconstrs"], Section::Unsupported("general constraints")),
    (&["generals", "general", "gen", "integers", "integer", "int"], Section::Integers),
    (&["binaries", "binary", "bin"], Section::Binaries),
    (&["semi-continuous", "semis", "semi"], Section::Unsupported("semi-continuous variables")),
    (&["sos", "sos1", "sos2"], Section::Unsupported("special ordered sets")),
    (&["end"], Section::End),
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Sense {
    AtMost,
    Exactly,
    AtLeast,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Token<'a> {
    Name(&'a str),
    /// A name with a colon after it.
    Label(&'a str),
    Number(&'a str),
    Sign(f64),
    Sense(Sense),
}

/// The section that a line opens, and what follows the keyword.
fn heading(line: &str, is_first: bool) -> Option<(Section, &str)> {
    let opens = |keyword: &str| {
        let (start, rest) = line.split_at_checked(keyword.len())?;
        let may_go_on = is_first || keyword.contains([' ', '.']) || rest.contains(':') && keyword == "st";
        let ends_there = rest.is_empty() || rest == ":" || may_go_on && rest.starts_with([' ', '\t', ':']);
        (start.eq_ignore_ascii_case(keyword) && ends_there).then(|| rest.trim_start_matches(':'))
    };
    SECTIONS.iter().find_map(|&(keywords, section)| Some((section, keywords.iter().find_map(|word| opens(word))?)))
}

fn next_token(text: &str) -> Result<(Token<'_>, &str), Fault> {
    const NOT_LINEAR: &str = "this row is quadratic, and only linear rows can be checked";
    let length_while = |test: &dyn Fn(char) -> bool| text.find(|sign| !test(sign)).unwrap_or(text.len());
    match text.as_bytes() {
        [b'[' | b'*' | b'^', ..] => Err(NOT_LINEAR.into()),
        [b'-', b'>', ..] | [b'<', b'-', b'>', ..] => {
            Err("this is an indicator constraint; write it as linear rows, with a big M".into())
        }
        [b'+', ..] => Ok((Token::Sign(1.0), &text[1..])),
        [b'-', ..] => Ok((Token::Sign(-1.0), &text[1..])),
        [b'<' | b'>' | b'=', ..] => {
            let (sign, rest) = text.split_at(length_while(&|sign| "<>=".contains(sign)));
            match sign {
                "<" | "<=" | "=<" => Ok((Token::Sense(Sense::AtMost), rest)),
                ">" | ">=" | "=>" => Ok((Token::Sense(Sense::AtLeast), rest)),
                "=" | "==" => Ok((Token::Sense(Sense::Exactly), rest)),
                _ => Err(fault!("{} is none of <=, = and >=", excerpt(sign))),
            }
        }
        [b'0'..=b'9' | b'.', ..] => {
            let mut length = length_while(&|sign| sign.is_ascii_digit() || sign == '.');
            let power =
                text[length..].strip_prefix(['e', 'E']).map(|power| power.strip_prefix(['+', '-']).unwrap_or(power));
            if let Some(power) = power.filter(|power| power.starts_with(|sign: char| sign.is_ascii_digit())) {
                length = text.len() - power.trim_start_matches(|sign: char| sign.is_ascii_digit()).len();
            }
            Ok((Token::Number(&text[..length]), &text[length..]))
        }
        _ => {
            let (name, rest) = text.split_at(length_while(&|sign| !sign.is_whitespace() && !"+-<>=:*^".contains(sign)));
            match rest.trim_start().strip_prefix(':') {
                Some(rest) => Ok((Token::Label(name), rest)),
                None if ["inf", "infinity"].iter().any(|word| word.eq_ignore_ascii_case(name)) => {
                    Ok((Token::Number(name), rest))
                }
                None => Ok((Token::Name(name), rest)),
            }
        }
    }
}

fn tokens(mut text: &str) -> Result<Vec<Token<'_>>, Fault> {
    let mut all = Vec::new();
    while !text.trim_start().is_empty() {
        let (token, rest) = next_token(text.trim_start())?;
        all.push(token);
        text = rest;
    }
    Ok(all)
}

pub(super) fn read(text: &str, builder: &mut Builder) -> Result<(), Located> {
    let mut section = None;
    let mut rows = Rows::default();
    let mut binaries = Vec::new();
    let mut objective = Vec::new();
    let mut sign = 1;
    let mut last_line = 1;
    for (number, line) in (1..).zip(text.lines()) {
        let mut line = line
            .split('\\')
            .next()
            .unwrap_or_default()
            .trim_matches(|sign: char| sign.is_whitespace() || sign == '\u{feff}');
        if let Some((opened, rest)) = heading(line, section.is_none()) {
            section = Some(opened);
            line = rest;
        }
        if line.is_empty() {
            continue;
        }
        last_line = number;
        let at_line = |cause| (number, cause);
        match section {
            None => {
                return Err(at_line(fault!(
                    "this is no LP or MPS file: it starts with {}, and not with Minimize, Maximize or NAME",
                    excerpt(line)
                )));
            }
            Some(Section::Objective(own)) => {
                sign = own;
                objective.push(line);
            }
            Some(Section::Rows) => {
                rows.tokens.extend(tokens(line).map_err(at_line)?.into_iter().map(|token| (number, token)))
            }
            Some(Section::Bounds) => tokens(line).and_then(|tokens| bound(&tokens, builder)).map_err(at_line)?,
            Some(Section::Integers) => line.split_whitespace().for_each(|name| builder.column(name).is_integer = true),
            Some(Section::Binaries) => binaries.extend(line.split_whitespace()),
            Some(Section::Unsupported(what)) => {
                return Err(at_line(fault!("{what} can't be checked; write them as linear rows")));
            }
            Some(Section::End) => return Err(at_line("more follows the End of the model".into())),
        }
    }
    while rows.at < rows.tokens.len() {
        rows.take_row(builder).map_err(|cause| (rows.tokens[rows.at.min(rows.tokens.len() - 1)].0, cause))?;
    }
    for name in binaries {
        let column = builder.column(name);
        column.lower = column.lower.max(0.0);
        column.upper = column.upper.min(1.0);
        column.is_integer = true;
    }
    builder.model.costs = costs(&objective.join(" "), sign.into(), builder);
    match section {
        Some(Section::End) => Ok(()),
        None => Err((1, "this file is empty".into())),
        Some(_) => Err((last_line, "the file stops here with no End, so it may be cut short".into())),
    }
}

/// An objective makes no column, and can't make a file unreadable.
fn costs(text: &str, sign: f64, builder: &Builder) -> Option<Vec<(VariableId, f64)>> {
    let mut sum = Rows { tokens: tokens(text).ok()?.into_iter().map(|token| (0, token)).collect(), ..Rows::default() };
    sum.at = usize::from(matches!(sum.peek(0), Some(Token::Label(_))));
    let mut own = Builder::default();
    let (terms, _) = sum.take_sum(&mut own).ok().filter(|_| sum.peek(0).is_none())?;
    let counted = terms.into_iter().filter(|&(_, weight)| weight != 0.0);
    counted.map(|(id, weight)| Some((*builder.ids.get(&own.model.columns[id].name)?, sign * weight))).collect()
}

/// A number with its sign, and the tokens after it.
fn signed<'a, 'b>(tokens: &'a [Token<'b>]) -> Result<Option<(f64, &'a [Token<'b>])>, Fault> {
    Ok(match tokens {
        [Token::Sign(sign), Token::Number(number), rest @ ..] => Some((sign * limit(number)?, rest)),
        [Token::Number(number), rest @ ..] => Some((limit(number)?, rest)),
        _ => None,
    })
}

/// Narrows a range by `x sense value`.
fn narrow([lower, upper]: [&mut f64; 2], sense: Sense, value: f64) {
    if sense != Sense::AtMost {
        *lower = value;
    }
    if sense != Sense::AtLeast {
        *upper = value;
    }
}

fn turned(sense: Sense) -> Sense {
    match sense {
        Sense::AtMost => Sense::AtLeast,
        Sense::Exactly => Sense::Exactly,
        Sense::AtLeast => Sense::AtMost,
    }
}

fn bound(tokens: &[Token], builder: &mut Builder) -> Result<(), Fault> {
    let usage = || Fault::from("this is no bound such as `0 <= x <= 1` or `x free`");
    let (before, rest) = match signed(tokens)? {
        Some((value, [Token::Sense(sense), rest @ ..])) => (Some((turned(*sense), value)), rest),
        _ => (None, tokens),
    };
    let [Token::Name(name), rest @ ..] = rest else { return Err(usage()) };
    let sides = match rest {
        [] if before.is_some() => [before, None],
        [Token::Name(word)] if word.eq_ignore_ascii_case("free") => {
            [Some((Sense::AtLeast, f64::NEG_INFINITY)), Some((Sense::AtMost, f64::INFINITY))]
        }
        [Token::Sense(sense), rest @ ..] => match signed(rest)? {
            Some((value, [])) => [before, Some((*sense, value))],
            _ => return Err(usage()),
        },
        _ => return Err(usage()),
    };
    let column = builder.column(name);
    for (sense, value) in sides.into_iter().flatten() {
        narrow([&mut column.lower, &mut column.upper], sense, value);
    }
    Ok(())
}

/// A row may go on over any number of lines, so all are cut into tokens first.
#[derive(Default)]
struct Rows<'a> {
    /// Each with its line.
    tokens: Vec<(usize, Token<'a>)>,
    at: usize,
    count: usize,
}

impl<'a> Rows<'a> {
    fn peek(&self, offset: usize) -> Option<Token<'a>> {
        self.tokens.get(self.at + offset).map(|&(_, token)| token)
    }

    /// Takes a limit, if the tokens here are one and no more.
    fn take_limit(&mut self, is_followed_well: impl Fn(Option<Token>) -> bool) -> Result<Option<f64>, Fault> {
        let ahead: Vec<Token> = (0..2).filter_map(|offset| self.peek(offset)).collect();
        let length = 1 + usize::from(matches!(ahead[..], [Token::Sign(_), ..]));
        if !is_followed_well(self.peek(length)) {
            return Ok(None);
        }
        let value = signed(&ahead)?.map(|(value, _)| value);
        self.at += if value.is_some() { length } else { 0 };
        Ok(value)
    }

    fn take_sense(&mut self) -> Option<Sense> {
        let Token::Sense(sense) = self.peek(0)? else { return None };
        self.at += 1;
        Some(sense)
    }

    /// The terms, and the sum of the constants among them.
    fn take_sum(&mut self, builder: &mut Builder) -> Result<(Vec<(VariableId, f64)>, f64), Fault> {
        let mut terms = Vec::new();
        let mut constant = 0.0;
        let start = self.at;
        while self.at == start || matches!(self.peek(0), Some(Token::Sign(_))) {
            let mut factor = 1.0;
            let first = self.at;
            while let Some(Token::Sign(sign)) = self.peek(0) {
                factor *= sign;
                self.at += 1;
            }
            let number = if let Some(Token::Number(number)) = self.peek(0) { Some(coefficient(number)?) } else { None };
            self.at += usize::from(number.is_some());
            match (self.peek(0), number) {
                (Some(Token::Name(name)), _) => {
                    terms.push((builder.id(name), factor * number.unwrap_or(1.0)));
                    self.at += 1;
                }
                (_, Some(number)) => constant += factor * number,
                _ if self.at == first => break,
                _ => return Err("a sign is followed by no term".into()),
            }
        }
        Ok((terms, constant))
    }

    /// `name: terms <= 3`, or with a range, `name: 1 <= terms <= 3`.
    fn take_row(&mut self, builder: &mut Builder) -> Result<(), Fault> {
        self.count += 1;
        let mut name = format!("R{}", self.count);
        if let Some(Token::Label(label)) = self.peek(0) {
            name = label.into();
            self.at += 1;
        }
        let [mut lower, mut upper] = [f64::NEG_INFINITY, f64::INFINITY];
        let before = self.take_limit(|next| matches!(next, Some(Token::Sense(_))))?;
        let before = before.and_then(|value| Some((turned(self.take_sense()?), value)));
        let (terms, constant) = self.take_sum(builder)?;
        let after = match self.take_sense() {
            Some(sense) => {
                let value = self.take_limit(|_| true)?;
                Some((
                    sense,
                    value.ok_or_else(|| fault!("the row {} needs a number on its right side", excerpt(&name)))?,
                ))
            }
            None if before.is_some() => None,
            None => return Err(fault!("the row {} needs a + or -, or one of <=, = and >=", excerpt(&name))),
        };
        let is_on_same_line = self.tokens.get(self.at).is_some_and(|&(line, _)| line == self.tokens[self.at - 1].0);
        if is_on_same_line && !matches!(self.peek(0), Some(Token::Label(_))) {
            return Err(fault!("the row {} needs only a number on its right side", excerpt(&name)));
        }
        for (sense, value) in before.into_iter().chain(after) {
            narrow([&mut lower, &mut upper], sense, value - constant);
        }
        builder.add_row(&name, &terms, [lower, upper])
    }
}
