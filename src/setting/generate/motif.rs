//! The kinds of marking that can be generated. A kind only says how to propose one that a full grid keeps.

use std::ops::RangeInclusive;

use super::sites::Sites;
use crate::engines::verify;
use crate::puzzle::board::Board;
use crate::puzzle::digits::Digits;
use crate::puzzle::grid::{Cell, Grid};
use crate::puzzle::logic::suggestion;
use crate::puzzle::marking::equation::Equation;
use crate::puzzle::marking::{Kind, Marking};
use crate::puzzle::rule::Rules;
use crate::setting::rate::Difficulty;
use crate::text::fault::{Fault, fault};
use crate::text::source::excerpt;
use crate::work::random::Random;

pub(super) const SIDES: [[isize; 2]; 4] = [[0, 1], [1, 0], [0, -1], [-1, 0]];
const CORNERS: [[isize; 2]; 4] = [[1, 1], [1, -1], [-1, 1], [-1, -1]];
/// So many cells are tried in the search for one line of one length.
const MOST_STEPS: usize = 60;
/// On larger grids, a few such clues are past the limit of a model.
const LARGEST_WITH_CLUES_OUTSIDE: usize = 12;
/// Longer ones tell a person little.
const LITTLE_KILLER_LENGTHS: RangeInclusive<usize> = 2..=6;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Motif {
    Line(Kind),
    /// With the line that defines it.
    Defined(Box<Marking>),
    Dot(Kind),
    Inequality,
    Quadruple,
    Outside(Kind),
    Cage,
    /// They cover the grid, so they are laid together and none is taken away.
    KenKen,
}

const BUILT_IN: [Motif; 15] = [
    Motif::Line(Kind::Thermo),
    Motif::Line(Kind::Arrow),
    Motif::Dot(Kind::WhiteDot),
    Motif::Dot(Kind::BlackDot),
    Motif::Dot(Kind::X),
    Motif::Dot(Kind::V),
    Motif::Line(Kind::Whispers),
    Motif::Line(Kind::Renban),
    Motif::Line(Kind::Palindrome),
    Motif::Quadruple,
    Motif::Outside(Kind::Sandwich),
    Motif::Outside(Kind::LittleKiller),
    Motif::Cage,
    Motif::Inequality,
    Motif::Outside(Kind::Skyscraper),
];

impl Motif {
    /// A built-in one, or a line that these rules define.
    pub fn named(typed: &str, rules: &Rules) -> Result<Self, Fault> {
        let defined = rules.definitions.iter().map(|line| Self::Defined(line.clone().into()));
        let all: Vec<Self> = defined.chain(BUILT_IN).collect();
        let name = typed.to_lowercase();
        let name = Kind::spelled(&name).map_or(&*name, |kind| kind.name());
        let Some(motif) = all.iter().find(|motif| motif.name() == name) else {
            let names: Vec<&str> = all.iter().map(Self::name).collect();
            let advice = match Kind::named(name) {
                Some(Kind::AllWhiteDots | Kind::AllBlackDots | Kind::AllXv | Kind::NonConsecutive) => {
                    "it is a rule of the whole grid, so give it among the rules, and name its dots here".into()
                }
                Some(_) => format!("the kinds are {}, and any line that you define", names.join(", ")),
                None => suggestion(name, names.into_iter()),
            };
            return Err(fault!("markings of the kind {} can't be generated; {advice}", excerpt(typed)));
        };
        let size = rules.board.digit_count();
        match motif {
            Self::Outside(kind) if rules.board.plain_size(kind.name())? > LARGEST_WITH_CLUES_OUTSIDE => {
                return Err(fault!("{name} is generated on grids of up to {LARGEST_WITH_CLUES_OUTSIDE} rows"));
            }
            Self::Dot(Kind::X) if size < 6 => {
                return Err(fault!("no two digits up to {size} make an x; take a larger grid"));
            }
            Self::Defined(line) if line.definition().is_some_and(|rule| rule.least_cells() == 0) => {
                return Err(fault!("{name} takes no cells, so it is no line"));
            }
            _ => {}
        }
        Ok(motif.clone())
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Line(kind) | Self::Dot(kind) | Self::Outside(kind) => kind.name(),
            Self::Defined(line) => line.name(),
            Self::Inequality => "inequality",
            Self::Quadruple => Kind::Quadruple.name(),
            Self::Cage | Self::KenKen => Kind::Cage.name(),
        }
    }

    /// How many a draft starts with, if it has no other kind.
    pub(super) fn usual_count(&self, board: &Board) -> usize {
        let cells = board.cell_count();
        match self {
            Self::Line(_) | Self::Defined(_) | Self::Quadruple => cells.div_ceil(7),
            Self::Dot(_) => cells / 2,
            Self::Inequality => cells * 2 / 3,
            Self::Outside(Kind::Skyscraper) => 3 * board.rows(),
            Self::Outside(_) => 3 * board.rows() / 2,
            Self::Cage => cells / 4,
            Self::KenKen => 0,
        }
    }
}

/// Proposes markings on one full grid.
pub(super) struct Proposer<'a> {
    pub rules: &'a Rules,
    pub solution: &'a Grid,
    /// Lines and cages go round what is drawn here.
    pub taken: &'a Sites,
}

impl Proposer<'_> {
    /// One that has this cell.
    pub fn propose(&self, motif: &Motif, cell: Cell, random: &mut Random) -> Option<Marking> {
        let size = self.solution.size();
        match motif {
            Motif::Line(kind) => self.built_in_line(*kind, cell, random),
            Motif::Defined(definition) => self.defined_line(definition, cell, random),
            Motif::Dot(kind) => {
                let first_side = random.below(4);
                let mut neighbours = (0..4).filter_map(|turn| self.moved(cell, SIDES[(first_side + turn) % 4]));
                neighbours.find_map(|other| self.dot(*kind, [cell.min(other), cell.max(other)]))
            }
            Motif::Inequality => {
                let mut pair = [cell, self.moved(cell, SIDES[random.below(4)])?];
                pair.sort_by_key(|&cell| self.solution[cell]);
                (self.value(pair[0]) < self.value(pair[1]))
                    .then(|| Marking::of_equation(Equation::greater(pair[1], pair[0])))
            }
            Motif::Quadruple => {
                let [down, across] = CORNERS[random.below(4)];
                let steps = [[0, 0], [down, 0], [0, across], [down, across]];
                let mut cells = steps.iter().map(|&step| self.moved(cell, step)).collect::<Option<Vec<_>>>()?;
                random.shuffle(&mut cells);
                let shown = (2 + random.below(3)).min(size - 1);
                let mut digits: Vec<i64> = cells[..shown].iter().map(|&cell| self.value(cell)).collect();
                digits.sort_unstable();
                cells.sort_unstable();
                Some(Marking::new(Kind::Quadruple, digits, cells))
            }
            Motif::Outside(kind) => self.outside_clue(*kind, cell, random),
            Motif::Cage => self.cage(cell, random),
            Motif::KenKen => None,
        }
    }

    fn moved(&self, cell: Cell, step: [isize; 2]) -> Option<Cell> {
        self.rules.board.moved(cell, step)
    }

    fn value(&self, cell: Cell) -> i64 {
        self.solution[cell].into()
    }

    fn sum(&self, cells: &[Cell]) -> i64 {
        cells.iter().map(|&cell| self.value(cell)).sum()
    }

    fn keeps(&self, marking: &Marking) -> bool {
        verify::keeps(self.rules, self.solution, marking)
    }

    /// If the two cells have it.
    pub fn dot(&self, kind: Kind, cells: [Cell; 2]) -> Option<Marking> {
        Some(Marking::new(kind, [], cells)).filter(|dot| self.keeps(dot))
    }

    fn outside_clue(&self, kind: Kind, cell: Cell, random: &mut Random) -> Option<Marking> {
        let size = self.solution.size();
        let [down, across] = match kind {
            Kind::LittleKiller => CORNERS[random.below(4)],
            // Setters put these at the top and on the left.
            Kind::Sandwich => SIDES[random.below(2)],
            _ => SIDES[random.below(4)],
        };
        let cells: Vec<Cell> = cell.run([-down, -across], size).last()?.run([down, across], size).collect();
        let number = match kind {
            Kind::LittleKiller => LITTLE_KILLER_LENGTHS.contains(&cells.len()).then(|| self.sum(&cells))?,
            Kind::Sandwich => self.sum(cells.split(|&cell| [1, size as i64].contains(&self.value(cell))).nth(1)?),
            _ => {
                let mut tallest = 0;
                let is_seen = |&&cell: &&Cell| {
                    tallest = tallest.max(self.value(cell));
                    tallest == self.value(cell)
                };
                cells.iter().filter(is_seen).count() as i64
            }
        };
        Some(Marking::new(kind, [number], cells))
    }

    fn cage(&self, start: Cell, random: &mut Random) -> Option<Marking> {
        let mut cells = vec![start];
        for _ in 0..=random.below(3) {
            let mut offers: Vec<Cell> =
                cells.iter().flat_map(|&cell| SIDES.iter().filter_map(move |&step| self.moved(cell, step))).collect();
            let is_new = |offer: Cell| cells.iter().all(|&cell| self.value(cell) != self.value(offer));
            offers.retain(|&offer| self.taken.is_free_between(offer, offer) && is_new(offer));
            cells.extend(offers.get(random.below(offers.len().max(1))));
        }
        cells.sort_unstable();
        (cells.len() > 1).then(|| Marking::new(Kind::Cage, [self.sum(&cells)], cells))
    }

    /// The clue of a KenKen's cage.
    pub fn arithmetic(&self, cells: Vec<Cell>, difficulty: Option<Difficulty>, random: &mut Random) -> Marking {
        // In percent of the cages that could have one. Quotients and differences are of little use to the easiest
        // techniques, and many sums let the rule of 45 finish a puzzle before it gets hard.
        let [quotients, differences, products] = match difficulty {
            Some(Difficulty::Easy) => [40, 20, 50],
            Some(Difficulty::Medium) | None => [75, 65, 50],
            Some(_) => [66, 85, 85],
        };
        let values = cells.iter().map(|&cell| self.value(cell));
        let [low, high] = [values.clone().min(), values.clone().max()].map(|end| end.unwrap_or(1));
        let (kind, number) = match cells.len() {
            2 if high % low == 0 && random.below(100) < quotients => (Kind::Quotient, high / low),
            2 if random.below(100) < differences => (Kind::Difference, high - low),
            2..=4 if random.below(100) < products => (Kind::Product, values.product()),
            _ => (Kind::Sum, values.sum()),
        };
        Marking::new(kind, [number], cells)
    }

    fn built_in_line(&self, kind: Kind, start: Cell, random: &mut Random) -> Option<Marking> {
        let size = self.solution.size();
        let longest = match kind {
            Kind::Arrow | Kind::Renban => 5,
            _ => 7,
        };
        let shortest = if kind == Kind::Palindrome && size > 6 { 4 } else { 3 };
        // A thermometer is grown from whichever end leaves it more room.
        let rises = 2 * self.value(start) <= size as i64;
        let mut cells = self.line(start, shortest..=longest.min(size - 1).max(3), random, &|cells, length| {
            let [first, before, last] = [0, cells.len() - 2, cells.len() - 1].map(|at| self.value(cells[at]));
            let missing = (length - cells.len()) as i64;
            match kind {
                Kind::Thermo if rises => before < last && last + missing <= size as i64,
                Kind::Thermo => before > last && last > missing,
                Kind::Whispers => 2 * (before - last).abs() >= size as i64,
                Kind::Arrow if missing == 0 => self.sum(&cells[1..]) == first,
                Kind::Arrow => self.sum(&cells[1..]) + missing <= first,
                Kind::Palindrome => cells.get(missing as usize).is_none_or(|&image| self.value(image) == last),
                _ => {
                    let digits: Digits = cells.iter().map(|&cell| self.solution[cell]).collect();
                    digits.len() == cells.len() && digits.iter().all(|digit| digit < digits.lowest() + length as u8)
                }
            }
        })?;
        if kind == Kind::Thermo && !rises {
            cells.reverse();
        }
        let head = if kind == Kind::Arrow { vec![cells.remove(0)] } else { Vec::new() };
        Some(Marking { head, ..Marking::new(kind, [], cells) })
    }

    fn defined_line(&self, definition: &Marking, start: Cell, random: &mut Random) -> Option<Marking> {
        let rule = definition.definition()?;
        let applied = |cells: &[Cell]| {
            let names: Vec<String> = cells.iter().map(Cell::to_string).collect();
            Marking::read(&format!("{} {}", rule.name, names.join(" ")), &self.rules.definitions).ok()
        };
        let least = rule.least_cells();
        let lengths = least.max(3)..=least.max(6.min(self.solution.size()).max(3));
        let cells = self.line(start, lengths, random, &|cells, length| {
            let is_too_early = cells.len() < if rule.takes_rest { length } else { least };
            is_too_early || applied(cells).is_some_and(|line| self.keeps(&line))
        })?;
        applied(&cells)
    }

    /// `fits` tells whether two cells or more can be the start of a line of some length, or all of it.
    fn line(
        &self,
        start: Cell,
        lengths: RangeInclusive<usize>,
        random: &mut Random,
        fits: &dyn Fn(&[Cell], usize) -> bool,
    ) -> Option<Vec<Cell>> {
        // The better of two draws, since long lines often fail.
        let wanted = lengths.start() + [(); 2].map(|()| random.below(lengths.clone().count())).into_iter().max()?;
        let mut cells = vec![start];
        let mut lengths = (*lengths.start()..=wanted).rev().filter(|_| self.taken.is_free_between(start, start));
        lengths.any(|length| self.extend(&mut cells, length, &mut { MOST_STEPS }, random, fits)).then_some(cells)
    }

    /// A line neither crosses nor turns by more than a right angle, and mostly goes from side to side.
    fn extend(
        &self,
        cells: &mut Vec<Cell>,
        length: usize,
        steps_left: &mut usize,
        random: &mut Random,
        fits: &dyn Fn(&[Cell], usize) -> bool,
    ) -> bool {
        let last = cells[cells.len() - 1];
        let mut steps = [SIDES, CORNERS];
        steps.iter_mut().for_each(|steps| random.shuffle(steps));
        for &[down, across] in steps.as_flattened() {
            let Some(next) = self.moved(last, [down, across]).filter(|next| !cells.contains(next)) else { continue };
            let turns_back = cells.iter().rev().nth(1).is_some_and(|before| {
                (last.row() as isize - before.row() as isize) * down
                    + (last.column() as isize - before.column() as isize) * across
                    < 0
            });
            let crosses_itself =
                || cells.windows(2).any(|pair| self.taken.between(pair[0], pair[1]) == self.taken.between(last, next));
            let is_free = self.taken.is_free_between(next, next) && self.taken.is_free_between(last, next);
            if *steps_left == 0 || turns_back || !is_free || crosses_itself() {
                continue;
            }
            cells.push(next);
            if fits(cells, length) {
                *steps_left -= 1;
                if cells.len() == length || self.extend(cells, length, steps_left, random, fits) {
                    return true;
                }
            }
            cells.pop();
        }
        false
    }
}
