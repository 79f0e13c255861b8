//! A puzzle with pencil marks, part way through being solved.

use super::marked::Marked;
use super::techniques::{Effect, Step};
use crate::puzzle::Puzzle;
use crate::puzzle::digits::Digits;
use crate::puzzle::grid::{Cell, Digit, EMPTY, Grid};
use crate::puzzle::marking::{Kind, Marking};
use crate::setting::deduce::{Marks, Strength};
use crate::setting::dig::geometry::Geometry;
use crate::text::words::abridged;
use crate::work::deadline::Deadline;

/// A cell's number, and a digit.
pub(crate) type Candidate = (usize, Digit);

pub(super) struct Sheet<'a> {
    pub puzzle: &'a Puzzle,
    pub geometry: &'a Geometry,
    /// `None` where the regions and the candidates say all that there is to say.
    pub marked: Option<Marked>,
    /// The clues, and what has been placed.
    pub digits: Vec<Digit>,
    /// Empty for a filled cell.
    pub candidates: Vec<Digits>,
    pub open_cells: usize,
    /// The highest score so far. A step that costs no more is as good as the cheapest.
    pub hardest: u16,
    /// Whether steps are put into words, which takes longer than finding most of them.
    pub has_words: bool,
    /// What markings have struck out without a step of their own, each with its marking's place. Only with words.
    struck: Vec<(Candidate, usize)>,
    /// The only one, if that is proven.
    pub solution: Option<&'a Grid>,
    pub deadline: Deadline<'a>,
}

impl<'a> Sheet<'a> {
    pub fn new(puzzle: &'a Puzzle, geometry: &'a Geometry, has_words: bool, deadline: Deadline<'a>) -> Self {
        let clues = puzzle.clues.digits();
        let mut held = vec![Digits::NONE; geometry.slots];
        for (cell, &digit) in clues.iter().enumerate().filter(|&(_, &digit)| digit != EMPTY) {
            geometry.change_regions(cell, &mut held, |held| held.with(digit));
        }
        let mut sheet = Self::blank(puzzle, geometry, deadline);
        sheet.has_words = has_words;
        for (cell, &digit) in clues.iter().enumerate() {
            if digit == EMPTY {
                sheet.candidates[cell] = sheet.candidates[cell].without(geometry.seen_from(cell, &held));
            } else {
                sheet.write((cell, digit));
            }
        }
        let is_beyond_chains = Marked::is_beyond_chains(&puzzle.rules);
        if puzzle.has_markings() || is_beyond_chains {
            let marked = Marked::of(&puzzle.rules, geometry);
            for (rule, tie) in marked.ties().iter().enumerate() {
                for (cell, digits) in tie.allowed() {
                    sheet.strike_for(rule, cell, sheet.candidates[cell].without(digits));
                }
            }
            sheet.marked = is_beyond_chains.then_some(marked);
            for (cell, &digit) in clues.iter().enumerate().filter(|&(_, &digit)| digit != EMPTY) {
                sheet.tell_markings_of((cell, digit));
            }
        }
        sheet
    }

    /// Goes on from marks that have settled under these markings, which are not yet the puzzle's.
    pub fn resumed(
        blank: &'a Puzzle,
        geometry: &'a Geometry,
        marked: Marked,
        marks: &Marks,
        deadline: Deadline<'a>,
    ) -> Self {
        let mut sheet = Self { marked: Some(marked), ..Self::blank(blank, geometry, deadline) };
        sheet.copy(marks);
        sheet
    }

    fn blank(puzzle: &'a Puzzle, geometry: &'a Geometry, deadline: Deadline<'a>) -> Self {
        let cells = geometry.cells.len();
        Self {
            puzzle,
            geometry,
            marked: None,
            digits: vec![EMPTY; cells],
            candidates: vec![Digits::up_to(geometry.size); cells],
            open_cells: cells,
            hardest: 0,
            has_words: false,
            struck: Vec::new(),
            solution: None,
            deadline,
        }
    }

    fn write(&mut self, (cell, digit): Candidate) {
        self.candidates[cell] = Digits::NONE;
        self.digits[cell] = digit;
        self.open_cells -= 1;
    }

    pub fn place(&mut self, (cell, digit): Candidate) {
        let regions = self
            .geometry
            .distinct_regions_of(cell)
            .iter()
            .filter_map(|&region| self.geometry.regions.get(usize::from(region)));
        regions.flatten().for_each(|&peer| self.rule_out((peer, digit)));
        self.write((cell, digit));
        self.tell_markings_of((cell, digit));
    }

    fn rule_out(&mut self, (cell, digit): Candidate) {
        self.candidates[cell] = self.candidates[cell].without(Digits::of(digit));
    }

    /// Removes what a filled cell plainly rules out, through markings and short regions.
    fn tell_markings_of(&mut self, (cell, digit): Candidate) {
        let Some(marked) = self.marked.take() else { return };
        for &peer in self.geometry.houses().peers_of(cell) {
            self.rule_out((peer, digit));
        }
        for &rule in marked.network.ties_of(cell) {
            for (other, digits) in marked.ties()[rule].struck_by(cell, digit) {
                self.strike_for(rule, other, digits);
            }
        }
        self.marked = Some(marked);
    }

    fn strike_for(&mut self, rule: usize, cell: usize, digits: Digits) {
        if self.has_words {
            self.struck.extend(self.candidates[cell].and(digits).iter().map(|digit| ((cell, digit), rule)));
        }
        self.candidates[cell] = self.candidates[cell].without(digits);
    }

    /// The markings that have struck out some such candidate of a cell that is still open.
    pub fn rules_that_struck(&self, is_such: impl Fn(Candidate) -> bool) -> Vec<usize> {
        let such = self.struck.iter().filter(|&&(candidate, _)| self.is_open(candidate.0) && is_such(candidate));
        such.map(|&(_, rule)| rule).collect()
    }

    /// With markings: takes at once all steps of this strength. `marks` are those
    /// of the last such call, if any, so that only what has changed since is looked at again.
    pub fn settle(&mut self, marks: &mut Option<Marks>, strength: Strength) {
        let Some(Marked { network, .. }) = &self.marked else { return };
        let marks = marks.get_or_insert_with(|| network.marks([]));
        for (cell, digits) in self.all_possible().enumerate() {
            marks.keep(cell, digits);
        }
        if network.settle(marks, strength).is_ok() {
            self.copy(marks);
        }
    }

    fn copy(&mut self, marks: &Marks) {
        for (cell, &digits) in marks.possible().iter().enumerate() {
            if digits.has_several() {
                self.candidates[cell] = digits;
            } else if self.is_open(cell) {
                self.write((cell, digits.lowest()));
            }
        }
    }

    pub fn is_open(&self, cell: usize) -> bool {
        self.digits[cell] == EMPTY
    }

    pub fn all_possible(&self) -> impl Iterator<Item = Digits> {
        (0..self.digits.len()).map(|cell| self.possible(cell))
    }

    /// Its candidates, or its digit.
    pub fn possible(&self, cell: usize) -> Digits {
        if self.digits[cell] == EMPTY { self.candidates[cell] } else { Digits::of(self.digits[cell]) }
    }

    pub fn apply(&mut self, step: &Step) {
        self.hardest = self.hardest.max(step.score);
        match step.effect {
            Effect::Place(candidate) => self.place(candidate),
            Effect::Remove(ref candidates) => candidates.iter().for_each(|&candidate| self.rule_out(candidate)),
        }
    }

    pub fn sees(&self, cell: usize, other: usize) -> bool {
        cell != other
            && self.geometry.regions_of(cell).iter().any(|region| self.geometry.regions_of(other).contains(region))
    }

    /// For each digit, which of these cells may hold it, by their places in the list. Places count from 1, as digits do.
    pub fn places_in(&self, cells: &[usize]) -> Vec<Digits> {
        let mut places = vec![Digits::NONE; self.geometry.size];
        for (&cell, place) in cells.iter().zip(1..) {
            for digit in self.candidates[cell].iter() {
                places[usize::from(digit) - 1] |= Digits::of(place);
            }
        }
        places
    }

    /// Those of these digits in these cells that are still candidates, if there are any.
    pub fn removal(&self, cells: impl Iterator<Item = usize>, digits: Digits) -> Option<Vec<Candidate>> {
        let found: Vec<_> =
            cells.flat_map(|cell| self.candidates[cell].and(digits).iter().map(move |digit| (cell, digit))).collect();
        (!found.is_empty()).then_some(found)
    }

    pub fn cell(&self, cell: usize) -> Cell {
        self.geometry.cells[cell]
    }

    pub fn cells(&self, cells: impl Iterator<Item = usize>) -> String {
        cells.map(|cell| self.cell(cell).to_string()).collect::<Vec<_>>().join(", ")
    }

    pub fn digit(&self, digit: Digit) -> std::borrow::Cow<'_, str> {
        self.puzzle.shown_symbols().spell(digit)
    }

    pub fn digits(&self, digits: Digits) -> String {
        digits.iter().map(|digit| self.digit(digit)).collect::<Vec<_>>().join(", ")
    }

    pub fn digit_in(&self, (cell, digit): Candidate) -> String {
        self.puzzle.spell_in(self.cell(cell), digit)
    }

    pub fn region(&self, region: usize) -> String {
        let mut full = self.puzzle.rules.regions().filter(|region| region.is_full_on(&self.geometry.board));
        full.nth(region).map(|region| region.name.in_words()).unwrap_or_default()
    }

    /// `None` on a sheet that was resumed.
    pub fn marking(&self, rule: usize) -> Option<&Marking> {
        self.puzzle.rules.marked.get(rule).filter(|_| self.has_words).map(|marked| &marked.marking)
    }

    /// `thermo2 at r1c1`
    pub fn rule(&self, rule: usize) -> String {
        let Some(marking) = self.marking(rule) else { return String::new() };
        let name = &self.puzzle.rules.marked[rule].name;
        match marking.head.iter().chain(&marking.cells).next() {
            Some(cell) => format!("{name} at {cell}"),
            None if matches!(marking.kind, Kind::Equation | Kind::Logic) => {
                format!("{name}, `{}`", abridged(marking.to_string()))
            }
            None => name.clone(),
        }
    }

    /// `cage1, cage7`, each once.
    pub fn rule_names(&self, rules: &[usize]) -> String {
        let marked = self.puzzle.rules.marked.iter().enumerate().filter(|(rule, _)| rules.contains(rule));
        marked.map(|(_, marked)| &*marked.name).collect::<Vec<_>>().join(", ")
    }

    /// `r1c2 = 5`, or with `≠`.
    pub fn claim(&self, (cell, digit): Candidate, holds: bool) -> String {
        format!("{} {} {}", self.cell(cell), if holds { '=' } else { '≠' }, self.digit_in((cell, digit)))
    }
}
