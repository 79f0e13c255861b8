//! The declared rules, with the primitives that the engines get in place of the markings.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::area::Area;
use super::board::Board;
use super::definition::Definition;
use super::filter::{Filter, Part};
use super::genre::{Genre, GenreShare};
use super::grid::Cell;
use super::marking::{Lowering, Marking};
use super::primitive::Primitive;
use super::region::Region;
use crate::text::fault::{Fault, fault};
use crate::text::source::excerpt;
use crate::text::words::abridged;

const MOST_MARKINGS: usize = 20_000;
/// Of [`Primitive::cost`], over all of a puzzle's markings.
const MOST_ENTRIES: usize = 5_000_000;

/// Why markings can't be added. A reader finds the line's number from the culprit.
#[derive(Debug)]
pub(crate) struct Refusal {
    pub culprit: Option<Box<Marking>>,
    pub cause: Fault,
}

impl Refusal {
    fn of(culprit: &Marking, cause: Fault) -> Self {
        Self { culprit: Some(culprit.clone().into()), cause }
    }

    pub fn naming(culprit: &Marking, cause: Fault) -> Self {
        Self::of(culprit, cause.after(format!("the rule `{}`: ", abridged(culprit.to_string()))))
    }

    /// The place of the culprit, if it is one of these.
    pub fn place_among<Place: Copy>(&self, lines: &[(Place, Marking)]) -> Option<Place> {
        lines.iter().find(|(_, line)| self.culprit.as_deref() == Some(line)).map(|&(place, _)| place)
    }
}

impl From<Fault> for Refusal {
    fn from(cause: Fault) -> Self {
        Self { culprit: None, cause }
    }
}

/// A demand on a solution, beyond one digit in each cell.
///
/// Whatever solves, checks or makes puzzles matches on this itself, with no wildcard, or else asks for
/// [`Rules::only_regions`]. A new kind of rule then fails to compile wherever it would be ignored.
#[derive(Clone, Debug)]
pub(crate) enum Rule {
    Region(Region),
    /// A part of the marking that has this place in [`Rules::marked`].
    Marked(usize, Primitive),
}

#[derive(Clone, Debug)]
pub(crate) struct Marked {
    pub marking: Marking,
    /// `cage3`
    pub name: String,
}

/// A variant laid on a board, with a puzzle's markings.
#[derive(Clone, Debug)]
pub(crate) struct Rules {
    pub definition: Arc<Definition>,
    pub board: Board,
    /// The regions come first. A marking that is left out has no part here.
    pub list: Vec<Rule>,
    pub marked: Vec<Marked>,
    /// The lines that all puzzles of its variant have.
    pub variant_markings: Arc<[Marking]>,
    /// The lines that give rules a name, each after those that it uses.
    pub definitions: Vec<Marking>,
    /// The line that states it. It demands nothing, and so is not among `marked`.
    pub objective: Option<Marking>,
    pub filter: Filter,
    /// Its clues as they are printed. They stay even where its rules are left out.
    pub genre: Option<Arc<Genre>>,
    pub genre_share: GenreShare,
}

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum HasMarkings {
    #[error("this works on regions alone, but the puzzle also has the marking {0}")]
    Marking(String),
    #[error("this works only where each region holds every digit, but {0} is too short for that")]
    ShortRegion(String),
}

impl Rules {
    pub fn variant_name(&self) -> &str {
        &self.definition.name
    }

    /// Those that the filter leaves out too.
    pub fn regions(&self) -> impl Iterator<Item = &Region> + Clone {
        self.list.iter().map_while(|rule| if let Rule::Region(region) = rule { Some(region) } else { None })
    }

    /// For what knows no rule but "each digit once".
    pub fn only_regions(&self) -> Result<Vec<&Region>, HasMarkings> {
        let regions = self.list.iter().map(|rule| match rule {
            Rule::Region(region) if region.is_full_on(&self.board) => Ok(region),
            Rule::Region(region) => Err(HasMarkings::ShortRegion(region.name.to_string())),
            Rule::Marked(owner, _) => Err(HasMarkings::Marking(excerpt(&self.marked[*owner].marking.to_string()))),
        });
        regions.collect()
    }

    /// Those of its `connected` rules.
    pub fn areas(&self) -> impl Iterator<Item = &Arc<Area>> {
        self.list
            .iter()
            .filter_map(|rule| if let Rule::Marked(_, Primitive::Connected(area)) = rule { Some(area) } else { None })
    }

    /// Each family's name and regions, in the order in which the variant declares them.
    pub fn families(&self) -> Vec<(&str, Vec<&Region>)> {
        let mut families: Vec<(&str, Vec<&Region>)> = Vec::new();
        for region in self.regions() {
            match families.iter_mut().find(|(name, _)| **name == *region.name.family) {
                Some((_, regions)) => regions.push(region),
                None => families.push((&region.name.family, vec![region])),
            }
        }
        families
    }

    pub fn family_names(&self) -> Vec<&str> {
        self.families().into_iter().map(|(name, _)| name).collect()
    }

    /// The regions of the family `box`, each in reading order.
    pub fn boxes(&self) -> Vec<Vec<Cell>> {
        let boxes = self.families().into_iter().filter(|&(name, _)| name == "box").flat_map(|(_, regions)| regions);
        let mut boxes: Vec<_> = boxes.map(|region| region.cells.clone()).collect();
        for cells in boxes.iter_mut() {
            cells.sort_unstable();
        }
        boxes
    }

    /// Whether every row and every column is a region, so that solutions are Latin squares.
    pub fn is_latin(&self) -> bool {
        let mut rows = 0u128;
        let mut columns = 0u128;
        for region in self.regions().filter(|region| region.is_full_on(&self.board)) {
            rows |= u128::from(region.is_row()) << region.cells[0].row();
            columns |= u128::from(region.is_column()) << region.cells[0].column();
        }
        self.board.is_plain() && [rows, columns].iter().all(|lines| lines.count_ones() as usize == self.board.rows())
    }

    /// Every line of rule text: first the definitions, then the markings, even those that the filter leaves out, and last
    /// the objective.
    pub fn markings(&self) -> impl Iterator<Item = &Marking> {
        self.definitions.iter().chain(self.marked.iter().map(|marked| &marked.marking)).chain(&self.objective)
    }

    /// The markings that must hold.
    pub fn in_force(&self) -> impl Iterator<Item = &Marked> {
        self.marked.iter().enumerate().filter(|&(place, _)| self.filter.keeps_marking(place)).map(|(_, marked)| marked)
    }

    /// About how many entries its markings take in either engine.
    pub fn cost(&self) -> usize {
        let costs = self.list.iter().map(|rule| match rule {
            Rule::Region(_) => 0,
            Rule::Marked(_, primitive) => primitive.cost(self.board.digit_count(), MOST_ENTRIES),
        });
        costs.sum()
    }

    /// With these markings after its own. One that comes twice counts once.
    pub fn with_markings(&self, more: &[Marking]) -> Result<Self, Refusal> {
        let mut seen = HashSet::new();
        let with_needs = more.iter().flat_map(|line| line.logic.iter().flat_map(|logic| &logic.needs).chain([line]));
        let lines = self.markings().chain(with_needs).filter(|&marking| seen.insert(marking)).cloned();
        let (definitions, lines): (Vec<Marking>, Vec<Marking>) = lines.partition(|line| line.definition().is_some());
        self.check_names(&definitions)?;
        let (objectives, markings): (Vec<Marking>, Vec<Marking>) =
            lines.into_iter().partition(|line| line.objective.is_some());
        if let [first, second, ..] = &objectives[..] {
            let [one, other] = [first, second].map(|line| excerpt(&line.to_string()));
            let cause = fault!("a puzzle has at most one objective, but here are {one} and {other}");
            return Err(Refusal::of(second, cause));
        }
        if markings.len() > MOST_MARKINGS {
            return Err(fault!("a puzzle may have at most {MOST_MARKINGS} markings").into());
        }
        let mut rules = self.without_markings();
        rules.board = self.board.with_extras(markings.iter().filter_map(Marking::extra_cell).collect())?;
        rules.definitions = definitions;
        rules.genre_share = self.genre_share;
        let board = rules.board.clone();
        let lowering = Lowering { board: &board, boxes: self.boxes(), markings: &markings };
        let mut numbers = HashMap::<_, usize>::new();
        let mut entries = 0;
        for (place, marking) in markings.iter().enumerate() {
            let blame = |cause: Fault| Refusal::naming(marking, cause);
            marking.check_fit(&board).map_err(blame)?;
            let mut with_parts = marking.logic.iter().flat_map(|logic| logic.markings()).chain([marking]);
            if with_parts.any(|part| part.kind.needs_boxes()) && lowering.boxes.is_empty() {
                return Err(blame("it needs boxes, and this variant has none".into()));
            }
            for primitive in lowering.primitives(marking).map_err(blame)? {
                entries = primitive.cost(self.board.digit_count(), MOST_ENTRIES).saturating_add(entries);
                if entries > MOST_ENTRIES {
                    return Err(blame(fault!(
                        "with it, the markings are past the limit of {MOST_ENTRIES} entries in a model"
                    )));
                }
                rules.list.push(Rule::Marked(place, primitive));
            }
            let number = numbers.entry(marking.name()).and_modify(|number| *number += 1).or_insert(1);
            let gap = if marking.name().ends_with(|c: char| c.is_ascii_digit()) { "_no" } else { "" };
            rules.marked.push(Marked { marking: marking.clone(), name: format!("{}{gap}{number}", marking.family()) });
        }
        if let Some(line) = objectives.into_iter().next() {
            let blame = |cause| Refusal::of(&line, fault!("the objective {}: {cause}", excerpt(&line.to_string())));
            line.check_fit(&board).map_err(blame)?;
            rules.objective = Some(line);
        }
        Ok(rules)
    }

    fn check_names(&self, definitions: &[Marking]) -> Result<(), Refusal> {
        super::logic::check_definition_count(definitions.len())?;
        let mut names = HashSet::new();
        for line in definitions {
            if !names.insert(line.name()) {
                return Err(Refusal::of(line, fault!("{} is defined twice, and not alike", line.name())));
            } else if self.family_names().contains(&&*line.family()) {
                let cause =
                    fault!("a rule can't be named {}, since this variant has regions of that name", line.name());
                return Err(Refusal::of(line, cause));
            }
        }
        Ok(())
    }

    pub fn without(&self, parts: impl IntoIterator<Item = Part>) -> Self {
        let mut rules = self.clone();
        rules.filter.extend(parts);
        rules.list.retain(|rule| !matches!(rule, Rule::Marked(owner, _) if !rules.filter.keeps_marking(*owner)));
        rules
    }

    /// The least and the greatest value of a cell. An extra cell may have fewer values than the board has digits.
    pub fn range_of(&self, cell: Cell) -> [i64; 2] {
        let declares = |marking: &&Marking| marking.extra_cell().is_some_and(|(own, _)| own == cell);
        match self.in_force().map(|marked| &marked.marking).find(declares) {
            Some(declaration) => [declaration.numbers[0], declaration.numbers[1]],
            None => [1, *self.board.digits().end()].map(|digit| self.board.value_in(cell, digit)),
        }
    }

    /// Leaves markings out, by their places in [`Rules::marked`]. An extra cell stays, with its range.
    pub fn without_markings_where(&self, is_left_out: impl Fn(usize) -> bool) -> Self {
        let may_go = |&place: &usize| self.marked[place].marking.extra_cell().is_none();
        self.without((0..self.marked.len()).filter(may_go).filter(|&place| is_left_out(place)).map(Part::Marking))
    }

    /// As if it never had any, nor extra cells, nor an objective.
    pub fn without_markings(&self) -> Self {
        let mut filter = self.filter.clone();
        filter.forget_markings();
        Self {
            definition: self.definition.clone(),
            board: self.board.with_extras(Vec::new()).expect("no extra cell is always allowed"),
            list: self.regions().cloned().map(Rule::Region).collect(),
            marked: Vec::new(),
            variant_markings: self.variant_markings.clone(),
            definitions: Vec::new(),
            objective: None,
            filter,
            genre: self.genre.clone(),
            genre_share: GenreShare::default(),
        }
    }
}
