//! How a rule of the language is told to a player: as a line with a colour and a label, or else in words.

use std::collections::{HashMap, HashSet};

use super::{Kind, Marking};
use crate::puzzle::grid::Cell;

/// No built-in line has one of these.
const COLOURS: [(&str, [u8; 3]); 6] = [
    ("orange", [255, 165, 70]),
    ("indigo", [140, 150, 240]),
    ("olive", [175, 190, 70]),
    ("red", [245, 120, 120]),
    ("brown", [190, 150, 110]),
    ("cyan", [70, 220, 240]),
];

/// All uses of one definition look alike. Each table, pattern and automaton has a look of its own.
#[derive(Clone, Copy)]
pub(crate) struct LineLook(pub usize);

impl LineLook {
    pub fn colour(self) -> [u8; 3] {
        COLOURS[self.0 % COLOURS.len()].1
    }

    /// It stands at the line's start, and tells lines apart where colours repeat or aren't printed.
    pub fn label(self) -> String {
        format!("L{}", self.0 + 1)
    }

    /// The colour stands in brackets, since it may not be printed.
    pub fn on_paper(self) -> String {
        format!("a thin line that starts in a cell marked {} ({})", self.label(), COLOURS[self.0 % COLOURS.len()].0)
    }

    fn in_words(self) -> String {
        format!("{} line from {}", COLOURS[self.0 % COLOURS.len()].0, self.label())
    }
}

pub(crate) struct Told {
    pub line: Option<LineLook>,
    /// What the line leaves unsaid. Other markings may need the same sentences.
    pub sentences: Vec<String>,
}

/// Takes a puzzle's markings in order.
#[derive(Default)]
pub(crate) struct Teller {
    looks: HashMap<String, usize>,
    /// The cells that the lines of each look have passed through.
    passed: HashSet<(usize, Cell)>,
}

impl Teller {
    /// `shown` gives as much of a line of rule text as there is room for.
    pub fn tell(&mut self, marking: &Marking, shown: impl Fn(&Marking) -> String) -> Told {
        let line = marking.is_a_path().then(|| self.look_of(marking));
        let is_defined = marking.kind == Kind::Defined;
        let mut sentences = marking.definitions_in_words(&shown);
        if is_defined && line.is_none() && self.looks.contains_key(marking.name()) {
            // The legend of its line has told it.
            sentences.pop();
        }
        match (line, sentences.last_mut().filter(|_| is_defined)) {
            (Some(look), Some(own)) => {
                *own = format!("{}, {own}", look.in_words());
                // Where two such lines meet, the picture doesn't say which way each goes on.
                let crossings = marking.cells.iter().filter(|&&cell| !self.passed.insert((look.0, cell))).count();
                sentences.extend((crossings > 0).then(|| shown(marking)));
            }
            (Some(look), None) => sentences.push(format!("{}: {}", look.in_words(), shown(marking))),
            (None, _) if marking.kind == Kind::Definition => sentences.clear(),
            (None, _) => sentences.push(shown(marking)),
        }
        Told { line, sentences }
    }

    fn look_of(&mut self, marking: &Marking) -> LineLook {
        let key = if marking.kind == Kind::Defined { marking.name().into() } else { marking.to_string() };
        let next = self.looks.len();
        LineLook(*self.looks.entry(key).or_insert(next))
    }
}

impl Marking {
    fn is_a_path(&self) -> bool {
        let do_touch = |a: Cell, b: Cell| a.row().abs_diff(b.row()).max(a.column().abs_diff(b.column())) == 1;
        !self.cells.is_empty()
            && !self.cells.iter().any(|cell| cell.is_extra())
            && self.cells.windows(2).all(|pair| do_touch(pair[0], pair[1]))
    }

    /// For [`Kind::Connected`].
    pub fn area_in_words(&self) -> String {
        let digits = self.numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(" or ");
        let demand = if self.has_outside { "are all joined to the edge" } else { "form at most one area" };
        format!("{self}: the cells that hold {digits} {demand}, through shared sides")
    }

    /// Whether the user gave its definition a sentence.
    pub fn has_sentence(&self) -> bool {
        self.named_rule().is_some_and(|rule| !rule.is_without_sentence())
    }

    /// The definitions that a reader needs, with its own as the last.
    fn definitions_in_words(&self, shown: impl Fn(&Marking) -> String) -> Vec<String> {
        let needs = self.logic.iter().flat_map(|logic| &logic.needs);
        let needed = needs.filter(|line| !self.has_sentence() || line.name() == self.name());
        let in_words = |line: &Marking| {
            if line.has_sentence() { format!("{}: {}", line.name(), line.meaning()) } else { shown(line) }
        };
        needed.map(in_words).collect()
    }
}
