//! Rules that a model doesn't enforce.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::time::Duration;

use super::breaking::{Way, cells_of, outside, ways_to_break};
use super::student::Student;
use super::valid::{Equations, FEW};
use super::{Means, ModelCheck, PATIENCE_WHEN_WRONG, wording};
use crate::engines::ilp::model::Label;
use crate::engines::ilp::{Formulation, Sums};
use crate::engines::verify;
use crate::milp::mixed::{Mixed, Point, holds};
use crate::milp::{INTEGRALITY_TOLERANCE, Limit, Row};
use crate::puzzle::grid::{Cell, EMPTY, Placement};
use crate::puzzle::primitive::Primitive;
use crate::puzzle::region::Region;
use crate::puzzle::rule::{Marked, Rule};
use crate::puzzle::{Grid, Puzzle};
use crate::work::deadline::Stopped;

/// A first try at each rule, so that a hard one doesn't hide the next.
const FIRST_TRY: Duration = Duration::from_millis(300);

/// One of our rules.
#[derive(Clone, Copy)]
pub(super) enum Subject<'a> {
    Cell(Cell),
    Region(&'a Region),
    Marking(&'a Marked),
}

/// A rule that is not proven yet.
struct Doubt<'a> {
    subject: Subject<'a>,
    /// The ways to break it that are still open. `None` if they can't be written as rows.
    ways: Option<Vec<Way>>,
    /// No rows of its own state it, though it may follow from the others.
    is_unstated: bool,
}

/// A point that the model accepts.
pub(super) struct Witness {
    pub placements: Vec<Placement>,
    pub keeps_clues: bool,
}

impl Witness {
    /// A cell with no digit, or with several, is empty.
    pub fn grid(&self, puzzle: &Puzzle) -> Grid {
        let mut grid = Grid::empty_on(puzzle.board());
        for own in self.placements.chunk_by(|a, b| a.0 == b.0) {
            grid[own[0].0] = if own.len() == 1 { own[0].1 } else { EMPTY };
        }
        grid
    }

    /// By the rule checker, or by counting.
    fn breaks(&self, subject: Subject, puzzle: &Puzzle) -> bool {
        let count = |test: &dyn Fn(&Placement) -> bool| self.placements.iter().filter(|it| test(it)).count();
        match subject {
            Subject::Cell(cell) => count(&|it| it.0 == cell) != 1,
            Subject::Region(region) => puzzle.board().digits().any(|digit| {
                let times = count(&|it| it.1 == digit && region.cells.contains(&it.0));
                times > 1 || times == 0 && region.is_full_on(puzzle.board())
            }),
            Subject::Marking(marked) => {
                verify::broken_markings(puzzle, &self.grid(puzzle)).any(|broken| broken.name == marked.name)
            }
        }
    }
}

struct Search<'a> {
    student: &'a Student<'a>,
    puzzle: &'a Puzzle,
    own_clues: &'a [Row],
    /// Our rows for cells and regions.
    textbook: Vec<(Label, Row)>,
    /// Rows that are proven to follow from the model. They let an LP count what a search can't.
    proven: Vec<Row>,
    witnesses: Vec<Witness>,
    /// Whether the first witnesses are all the points that the model has.
    are_all_listed: OnceCell<bool>,
}

impl<'a> Search<'a> {
    fn subject_of(&self, label: &Label) -> Option<Subject<'a>> {
        match label {
            Label::Cell(cell) => Some(Subject::Cell(*cell)),
            Label::Region(name, _) => {
                self.puzzle.rules.regions().find(|region| region.name == *name).map(Subject::Region)
            }
            _ => None,
        }
    }

    fn is_impossible<'r>(&self, rows: impl Iterator<Item = &'r Row>, way: &'r [Row], means: Means) -> bool {
        self.student.find(rows.chain(way), means.capped(FIRST_TRY)) == Ok(None)
    }

    /// The cells and the regions that equal rows, rank, their own rows and an LP don't settle.
    fn doubts_of_regions(&mut self, means: Means) -> Vec<Doubt<'a>> {
        let student = self.student;
        let equations = Equations::of(student.rows());
        let mut doubts = Vec::new();
        let mut one_sided = Vec::new();
        let textbook = self.textbook.clone();
        for rows in textbook.chunk_by(|a, b| a.0.same_rule(&b.0)) {
            let Some(subject) = self.subject_of(&rows[0].0) else { continue };
            let within = OnceCell::new();
            let mut ways = Vec::new();
            for (_, row) in rows.iter().filter(|(_, row)| !equations.has(row, 1)) {
                let within = within.get_or_init(|| student.rows_within(&wording::cells_of(subject)));
                // That a digit can't be absent from a region is often a count, at which a search is slow.
                let is_stated = |broken: &Row| match broken.limit {
                    Limit::AtMost(_) if !student.is_reduced => within.iter().any(|own| is_at_least_one_of(own, row)),
                    _ => self.is_impossible(within.iter().copied(), std::slice::from_ref(broken), means),
                };
                let open: Vec<Row> = outside(row).filter(|broken| !is_stated(broken)).collect();
                if open.is_empty() || equations.imply(row, 1, means) {
                    self.proven.push(row.clone());
                } else if let ([broken], Limit::Exactly(_)) = (&open[..], row.limit) {
                    let other_side =
                        if broken.limit == Limit::AtLeast(2) { Limit::AtLeast(1) } else { Limit::AtMost(1) };
                    self.proven.push(Row::weighted(row.terms(), other_side));
                    one_sided.push((doubts.len(), broken.clone()));
                } else {
                    ways.extend(open.into_iter().map(|broken| vec![broken]));
                }
            }
            doubts.push(Doubt { subject, ways: Some(ways), is_unstated: false });
        }
        for (place, broken) in self.left_by_lp(one_sided, means.halfway()) {
            doubts[place].ways.get_or_insert_default().push(vec![broken]);
        }
        doubts.retain(|doubt| doubt.ways.as_ref().is_some_and(|ways| !ways.is_empty()));
        // Markings or clues may leave so few grids that a forgotten region follows by chance.
        let may_follow_by_chance = student.is_reduced || self.puzzle.has_markings();
        doubts.into_iter().map(|doubt| Doubt { is_unstated: may_follow_by_chance, ..doubt }).collect()
    }

    /// Each sum is known to be at most 1, or at least 1. One LP pushes all of them away from 1 at once. Those that
    /// move are put aside, until none does.
    fn left_by_lp(&self, mut open: Vec<(usize, Row)>, means: Means) -> Vec<(usize, Row)> {
        let mut left = Vec::new();
        let mixed = Mixed::new(&self.student.domains, self.student.rows().chain(&self.proven));
        let Some(Ok(mut lp)) = (!open.is_empty()).then(|| mixed.relaxed(means.backend)) else { return open };
        loop {
            let away = |(_, broken): &(usize, Row)| {
                let sign = if broken.limit == Limit::AtLeast(2) { -1 } else { 1 };
                broken.terms().map(|(id, _)| (id, sign)).collect::<Vec<_>>()
            };
            let point = match lp.minimise(&open.iter().flat_map(away).collect::<Vec<_>>(), means.deadline) {
                Ok(Some(point)) => point,
                Ok(None) | Err(_) => return [left, open].concat(),
            };
            let before = left.len();
            left.extend(
                open.extract_if(.., |(_, broken)| (broken.activity(&point) - 1.0).abs() > INTEGRALITY_TOLERANCE),
            );
            if left.len() == before {
                return left;
            }
        }
    }

    /// Each marking is tested against our cells and regions, and only those rows that lie within its own cells.
    fn doubts_of_markings(&self, means: Means) -> Vec<Doubt<'a>> {
        let rules = &self.puzzle.rules;
        let owner = |rule: &Rule| if let Rule::Marked(owner, _) = rule { Some(*owner) } else { None };
        let mut doubts = Vec::new();
        for parts in rules.list.chunk_by(|a, b| owner(a) == owner(b)) {
            let Some(marked) = owner(&parts[0]).map(|owner| &rules.marked[owner]) else { continue };
            let primitives = parts
                .iter()
                .filter_map(|rule| if let Rule::Marked(_, primitive) = rule { Some(primitive) } else { None });
            let open: Option<Vec<Vec<Way>>> =
                primitives.map(|primitive| self.ways_left(marked, primitive, means)).collect();
            let ways = open.map(|open| open.concat());
            if ways.as_ref().is_none_or(|ways| !ways.is_empty()) {
                let is_shown = |way: &Way| {
                    let own = self.student.rows_within(&marked.marking.scope().unwrap_or_else(|| self.cells_in(way)));
                    let rows = own.into_iter().chain(self.textbook.iter().map(|(_, row)| row)).chain(way);
                    self.student.find(rows, means.capped(FIRST_TRY)).is_ok_and(|point| point.is_some())
                };
                let is_unstated = ways.iter().flatten().any(is_shown);
                doubts.push(Doubt { subject: Subject::Marking(marked), ways, is_unstated });
            }
        }
        doubts
    }

    fn cells_in(&self, way: &Way) -> Vec<Cell> {
        let numbers = way.iter().flat_map(Row::terms).map(|(id, _)| id / self.student.board.digit_count());
        numbers.collect::<BTreeSet<_>>().into_iter().map(|number| self.student.cells[number]).collect()
    }

    /// The ways to break a primitive that the rows within its marking's cells leave open.
    fn ways_left(&self, marked: &Marked, primitive: &Primitive, means: Means) -> Option<Vec<Way>> {
        let cells = marked.marking.scope().unwrap_or_else(|| cells_of(primitive));
        let is_inside = |id: usize| cells.contains(&self.student.cells[id / self.student.board.digit_count()]);
        let cut_down = |(_, row): &(Label, Row)| {
            let ids: Vec<usize> = row.terms().map(|(id, _)| id).filter(|&id| is_inside(id)).collect();
            let limit = if ids.len() == row.len() { row.limit } else { Limit::AtMost(1) };
            (ids.len() > 1).then(|| Row::sum(ids, limit))
        };
        let ours: Vec<Row> = self.textbook.iter().filter_map(cut_down).collect();
        let own = self.student.rows_within(&cells);
        let mut ways = ways_to_break(primitive, &self.student.board)?;
        ways.retain(|way| !self.is_impossible(own.iter().copied().chain(&ours), way, means));
        Some(ways)
    }

    fn add_witness(&mut self, point: &Point) -> Result<(), Stopped> {
        if !self.student.accepts(point) {
            return Err(Stopped::Failure("the search's point breaks one of the model's rows".into()));
        }
        let keeps_clues = !self.own_clues.is_empty() && self.own_clues.iter().all(|row| holds(row, point));
        self.witnesses.push(Witness { placements: self.student.placements_of(point), keeps_clues });
        Ok(())
    }

    /// A right killer has one point, which settles every doubt at once.
    fn list_points(&mut self, means: Means) -> bool {
        if self.are_all_listed.get().is_none() {
            let mixed = Mixed::new(&self.student.domains, self.student.rows().chain(&self.proven))
                .with_variables(0..self.student.cube_size());
            let points =
                mixed.suits_learning().then(|| mixed.enumerate(FEW, means.backend, means.deadline).ok()).flatten();
            let Some(points) = points else { return false };
            let are_sound = points.iter().all(|point| self.add_witness(point).is_ok());
            _ = self.are_all_listed.set(are_sound && points.len() < FEW);
        }
        self.are_all_listed.get() == Some(&true)
    }

    fn witness_of(&self, subject: Subject) -> Option<usize> {
        self.witnesses.iter().position(|witness| witness.breaks(subject, self.puzzle))
    }

    /// A witness that breaks the rule, or `None` if it is proven that there is none.
    fn settle(&mut self, doubt: &mut Doubt, is_first_fault: bool, means: Means) -> Result<Option<usize>, Stopped> {
        let all_rows = |more: &'a [Row]| self.student.rows().chain(more).cloned().collect::<Vec<_>>();
        // A second solution of the student's own puzzle is the most telling.
        if let Some(ways) = doubt.ways.as_ref().filter(|_| is_first_fault && !self.own_clues.is_empty()) {
            let rows = all_rows(self.own_clues);
            let brief = means.capped(FIRST_TRY / 3);
            if let Some(point) =
                ways.iter().find_map(|way| self.student.find(rows.iter().chain(way), brief).ok().flatten())
            {
                self.add_witness(&point)?;
            }
        }
        if self.witness_of(doubt.subject).is_none() && self.list_points(means.halfway()) {
            return Ok(self.witness_of(doubt.subject));
        }
        while self.witness_of(doubt.subject).is_none() {
            let unwritable =
                || Stopped::Failure("no grid that was tried breaks it, and there are too many to try all".into());
            let ways = doubt.ways.as_mut().ok_or_else(unwritable)?;
            let Some(way) = ways.last() else { return Ok(None) };
            // A marking is read only in cells that hold one digit.
            let cells = self
                .textbook
                .iter()
                .filter(|(label, _)| matches!((label, doubt.subject), (Label::Cell(_), Subject::Marking(_))));
            let rows = self.student.rows().chain(&self.proven).chain(cells.map(|(_, row)| row)).chain(way);
            match self.student.find(rows, means)? {
                Some(point) => {
                    self.add_witness(&point)?;
                    let unconfirmed = || Stopped::Failure("the rule checker doesn't confirm the search's grid".into());
                    return self.witness_of(doubt.subject).ok_or_else(unconfirmed).map(Some);
                }
                None => _ = ways.pop(),
            }
        }
        Ok(self.witness_of(doubt.subject))
    }
}

/// Whether one row says that at least one of another's variables is 1.
fn is_at_least_one_of(own: &Row, row: &Row) -> bool {
    let sign = if own.terms().all(|(_, coefficient)| coefficient < 0) { -1 } else { 1 };
    !own.limit.allows(0) && own.terms().all(|(id, coefficient)| sign * coefficient > 0 && row.contains(id))
}

pub(super) fn examine(student: &Student, puzzle: &Puzzle, own_clues: &[Row], mut means: Means, check: &mut ModelCheck) {
    let model =
        Formulation::Textbook.model_with(&puzzle.under(puzzle.rules.without_markings_where(|_| true)), Sums::Plain);
    let unmarked = model.rows().filter(|(label, _)| !matches!(label, Label::Marked { .. }));
    let mut search = Search {
        student,
        puzzle,
        own_clues,
        textbook: unmarked.map(|(label, row)| (label.clone(), row.clone())).collect(),
        proven: Vec::new(),
        witnesses: Vec::new(),
        are_all_listed: OnceCell::new(),
    };
    let mut open = search.doubts_of_regions(means);
    open.extend(search.doubts_of_markings(means));
    let order: Vec<String> = open.iter().map(|doubt| wording::name_of(doubt.subject)).collect();
    let mut missing: Vec<(Subject, usize)> = Vec::new();
    let mut unstated = Vec::new();
    for is_first_try in [true, false] {
        for mut doubt in std::mem::take(&mut open) {
            let family = wording::family_of(doubt.subject);
            let is_first_fault = is_first_try && missing.iter().all(|&(other, _)| wording::family_of(other) != family);
            match search.settle(&mut doubt, is_first_fault, if is_first_try { means.capped(FIRST_TRY) } else { means })
            {
                Ok(None) => unstated.extend(doubt.is_unstated.then_some(doubt.subject)),
                Ok(Some(witness)) => {
                    means = means.capped(PATIENCE_WHEN_WRONG);
                    missing.push((doubt.subject, witness));
                }
                Err(_) if is_first_try => open.push(doubt),
                Err(stopped) => check.leave_open(format!(
                    "it is not settled whether it enforces {}: {stopped}",
                    wording::name_of(doubt.subject)
                )),
            }
        }
    }
    missing.sort_by_cached_key(|&(subject, _)| order.iter().position(|name| *name == wording::name_of(subject)));
    let missing: Vec<_> = missing.into_iter().map(|(subject, witness)| (subject, &search.witnesses[witness])).collect();
    wording::report_missing(&missing, student.has_cube(), puzzle, check);
    // In a model with no point at all, everything follows.
    if check.excess.is_empty() {
        wording::report_unstated(&unstated, puzzle, check);
    }
}
