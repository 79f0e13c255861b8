//! A marking as one line of text: `cage 15 r1c1 r1c2 r1c3`.

use std::fmt;
use std::str::FromStr;

use super::{Kind, Marking};
use crate::puzzle::grid::{Cell, MAX_SIZE};
use crate::puzzle::logic;
use crate::puzzle::objective::{Objective, Sense};
use crate::text::fault::{Fault, fault};
use crate::text::source::{excerpt, normalise};

/// What setters also call some kinds.
const ALIASES: [(&str, Kind); 7] = [
    ("killer", Kind::Cage),
    ("thermometer", Kind::Thermo),
    ("whisper", Kind::Whispers),
    ("quad", Kind::Quadruple),
    ("max", Kind::Maximum),
    ("min", Kind::Minimum),
    ("skyscrapers", Kind::Skyscraper),
];

impl Marking {
    /// One on each line that is not blank or a comment. A fault comes with the number of its line.
    pub fn read_all(text: &str) -> Result<Vec<Self>, (usize, Fault)> {
        Self::read_all_after(&[], text)
    }

    /// The same, where the text may use the definitions among `earlier`.
    pub fn read_all_after(earlier: &[Self], text: &str) -> Result<Vec<Self>, (usize, Fault)> {
        let mut definitions: Vec<Self> = earlier.iter().filter(|line| line.definition().is_some()).cloned().collect();
        let is_rule = |line: &str| line.split('#').next().unwrap_or_default().contains(char::is_alphanumeric);
        let mut markings = Vec::new();
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| is_rule(line)) {
            let marking = Self::read(line, &definitions).map_err(|cause| (number, cause))?;
            definitions.extend(marking.definition().map(|_| marking.clone()));
            logic::check_definition_count(definitions.len()).map_err(|cause| (number, cause))?;
            markings.push(marking);
        }
        Ok(markings)
    }

    /// One line, as typed. It may use the definitions among `earlier`.
    pub fn read(line: &str, earlier: &[Self]) -> Result<Self, Fault> {
        // Looking for the nearest of many names is slow, so that waits until the line is known to be wrong.
        let first_word = line.split_whitespace().next();
        if earlier.iter().any(|known| known.definition().is_some() && first_word == Some(known.name())) {
            return logic::read(line, earlier);
        }
        Self::built_in(line, &[]).or_else(|_| {
            if logic::is_meant(line, earlier) { logic::read(line, earlier) } else { Self::built_in(line, earlier) }
        })
    }

    /// Any line but those of [`logic`]. `earlier` serves only to suggest a spelling.
    pub(crate) fn built_in(line: &str, earlier: &[Self]) -> Result<Self, Fault> {
        let text = normalise(line.split('#').next().unwrap_or_default()).to_lowercase().replace("...", "..");
        let text = text.trim();
        let (first_word, sum) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(text.len()));
        if let Some(sense) = Sense::named(first_word) {
            let objective = Objective::read(sense, sum.trim_start_matches([' ', ':']));
            let is_logic = objective.is_err() && sum.contains('(');
            let only_sums = "an objective is a plain sum such as r1c1 + 2*r9c9, with no brackets or functions";
            return if is_logic { Err(only_sums.into()) } else { objective.map(Self::of_objective) };
        }
        if text.contains(['=', '<', '>', '≤', '≥', '≠']) {
            return text.parse().map(Self::of_equation);
        }
        let spaced = text.replace('|', " | ");
        let words: Vec<&str> = spaced
            .split(|c: char| c.is_whitespace() || ",;:{}\"'".contains(c))
            .filter(|word| !word.is_empty())
            .collect();
        let marking = match words[..] {
            [] => return Err("this rule is empty".into()),
            ["cell", ref rest @ ..] => extra_cell(rest)?,
            [cell, "in", ref digits @ ..] => with_parts(Kind::Allowed, &[digits, &[cell]].concat())?,
            [name, ref rest @ ..] => match rest.first().and_then(|second| Kind::named(&[name, second].concat())) {
                Some(in_two_words) => with_parts(in_two_words, &rest[1..])?,
                None => with_parts(kind_named(name, earlier)?, rest)?,
            },
        };
        marking.check_form().map(|()| marking)
    }
}

impl Kind {
    /// Every name that rule text takes for a kind.
    pub fn spellings() -> impl Iterator<Item = &'static str> {
        Self::ALL.iter().map(|kind| kind.name()).chain(ALIASES.map(|(alias, _)| alias))
    }

    pub(crate) fn spelled(name: &str) -> Option<Self> {
        Self::named(name).or_else(|| ALIASES.iter().find(|(alias, _)| *alias == name).map(|&(_, kind)| kind))
    }
}

impl FromStr for Marking {
    type Err = Fault;

    fn from_str(line: &str) -> Result<Self, Fault> {
        Self::read(line, &[])
    }
}

/// What follows `cell`.
fn extra_cell(words: &[&str]) -> Result<Marking, Fault> {
    let read = || {
        let [name, "in", ref range @ ..] = *words else { return None };
        let range = range.concat();
        let (lowest, highest) = range.split_once("..")?;
        let values = [lowest.parse::<u8>().ok()?, highest.parse().ok()?].map(i64::from);
        Some(Marking::new(Kind::Extra, values, [Cell::extra(name)?]))
    };
    read().ok_or_else(|| {
        "write an extra cell as `cell y in 0..3`; its name is a letter, perhaps with a number, and its values are from 0 to 255".into()
    })
}

fn kind_named(name: &str, earlier: &[Marking]) -> Result<Kind, Fault> {
    match Kind::spelled(name) {
        Some(kind) => Ok(kind),
        None if !name.starts_with("x_r")
            && !name.starts_with(|c: char| c.is_ascii_digit())
            && cells_of(name).is_err() =>
        {
            let names = Kind::ALL.iter().map(|kind| kind.name()).chain(["maximise", "minimise", "define"]);
            let names = earlier.iter().map(Marking::name).chain(names.map(|name| name as &str));
            Err(fault!("there is no rule {}; {}", excerpt(name), logic::suggestion(name, names)))
        }
        _ => Err("an equation needs one of = <= >= < > !=".into()),
    }
}

fn with_parts(kind: Kind, words: &[&str]) -> Result<Marking, Fault> {
    if kind == Kind::Equation || kind.is_logic() {
        return Err("an equation needs one of = <= >= < > !=".into());
    }
    let mut marking = Marking::new(kind, [], []);
    let takes_lists = matches!(kind, Kind::Arrow | Kind::Clone);
    for &word in words {
        if word == "|" && takes_lists && marking.head.is_empty() {
            marking.head = std::mem::take(&mut marking.cells);
        } else if word == "outside" && kind == Kind::Connected {
            marking.has_outside = true;
        } else if word.bytes().all(|byte| byte.is_ascii_digit()) {
            marking.numbers.push(word.parse().map_err(|_| fault!("{} is too large", excerpt(word)))?);
        } else if let Some(cell) = Cell::extra(word).filter(|_| kind.takes_extra_cells()) {
            marking.cells.push(cell);
        } else if let Some(values) = range_of(word).filter(|_| matches!(kind, Kind::Allowed | Kind::Connected)) {
            marking.numbers.extend(values);
        } else {
            marking.cells.extend(cells_of(word)?);
        }
    }
    if kind == Kind::Arrow && marking.head.is_empty() && !marking.cells.is_empty() {
        marking.head.push(marking.cells.remove(0));
    }
    Ok(marking)
}

fn range_of(word: &str) -> Option<impl Iterator<Item = i64> + use<>> {
    let (lowest, highest) = word.split_once("..")?;
    Some((lowest.parse::<u8>().ok()?..=highest.parse().ok()?).map(i64::from))
}

/// One cell, or a straight run such as `r1c1..r1c9`.
fn cells_of(word: &str) -> Result<Vec<Cell>, Fault> {
    let cell = |name: &str| {
        Cell::parse(name, MAX_SIZE)
            .ok_or_else(|| fault!("{} is neither a whole number nor a cell such as r1c2", excerpt(name)))
    };
    let (first, last) = word.split_once("..").unwrap_or((word, word));
    run_between(cell(first)?, cell(last)?)
}

pub(crate) fn run_between(first: Cell, last: Cell) -> Result<Vec<Cell>, Fault> {
    if first.is_extra() || last.is_extra() {
        return Err("a run has no extra cells; list them".into());
    }
    let step = [last.row().cmp(&first.row()) as isize, last.column().cmp(&first.column()) as isize];
    let length = 1 + first.row().abs_diff(last.row()).max(first.column().abs_diff(last.column()));
    let run: Vec<Cell> = first.run(step, MAX_SIZE).take(length).collect();
    if run.last() == Some(&last) { Ok(run) } else { Err(fault!("{first}..{last} is no straight line")) }
}

impl fmt::Display for Marking {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(objective) = &self.objective {
            return write!(f, "{objective}");
        }
        if let Some(logic) = &self.logic {
            return f.write_str(&logic.text);
        }
        let numbers = self.numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(",");
        match (&self.equation, self.kind, &self.cells[..]) {
            (Some(equation), ..) => return write!(f, "{equation}"),
            (_, Kind::Extra, [cell]) => return write!(f, "cell {cell} in {}", numbers.replace(',', "..")),
            (_, Kind::Allowed, [cell]) => return write!(f, "{cell} in {numbers}"),
            _ => f.write_str(self.kind.name())?,
        }
        if !numbers.is_empty() {
            write!(f, " {numbers}")?;
        }
        if self.has_outside {
            f.write_str(" outside")?;
        }
        for cell in self.head.iter() {
            write!(f, " {cell}")?;
        }
        if self.head.len() > 1 || self.kind == Kind::Clone {
            f.write_str(" |")?;
        }
        match &self.cells[..] {
            [first, _, .., last]
                if self.is_outside() && cells_of(&format!("{first}..{last}")).as_ref() == Ok(&self.cells) =>
            {
                write!(f, " {first}..{last}")
            }
            cells => cells.iter().try_for_each(|cell| write!(f, " {cell}")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::marking::random::random_marking;
    use crate::work::random::Random;

    #[test]
    fn every_kind_of_marking_reads_back_from_its_line() {
        let mut random = Random::new(1, 0);
        for &kind in Kind::ALL.iter().cycle().take(20 * Kind::ALL.len()) {
            let marking = random_marking(kind, 6, &mut random);
            assert_eq!(marking.to_string().parse(), Ok(marking));
        }
    }

    #[test]
    fn a_rule_may_be_typed_loosely() {
        for (typed, clean) in [
            ("Anti Knight  # as in chess", "anti-knight"),
            ("killer 15: R1C1, R1C2", "cage 15 r1c1 r1c2"),
            ("thermo r3c3…r1c1", "thermo r3c3 r2c2 r1c1"),
            ("r5c5 in {2, 4}", "r5c5 in 2,4"),
            ("r1c1+2r2c2 ≤ r3c3*3 − 4", "r1c1 + 2*r2c2 <= 3*r3c3 - 4"),
            ("-x_r1_c1_d5 == -1", "-x_r1_c1_d5 = -1"),
        ] {
            assert_eq!(typed.parse::<Marking>().unwrap().to_string(), clean);
        }
    }

    #[test]
    fn a_mistyped_rule_names_its_cause() {
        for (typed, cause) in [
            ("termo r1c1 r1c2", "the nearest spelling is thermo"),
            ("anti-night", "the nearest spelling is anti-knight"),
            ("cage 5 r1c1 r1c1", "r1c1 stands twice"),
            ("cage 5 r1c1 1c2", "\"1c2\" is neither"),
            ("sandwich r1c1..r1c9", "takes one number"),
            ("renban r1c1..r2c3", "no straight line"),
            ("r1c1 + r1c2", "needs one of ="),
            ("99999999999999999999*r1c1 = 1", "too large"),
            ("100000*100000*100000*100000*r1c1 = 1", "too large"),
        ] {
            let error = typed.parse::<Marking>().unwrap_err().to_string();
            assert!(error.contains(cause), "{typed}: {error}");
        }
    }
}
