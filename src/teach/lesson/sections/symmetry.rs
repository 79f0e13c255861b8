//! The digits that no clue names can be relabelled. Rows that put them in order keep one solution of each kind.

use std::ops::ControlFlow;
use std::time::Duration;

use minijinja::context;
use serde_json::{Value, json};

use super::{Exercise, LeftOut, Part, Prepared, Section};
use crate::engines::cover;
use crate::milp::{Limit, Row};
use crate::puzzle::grid::{Cell, Digit, EMPTY};
use crate::puzzle::{Grid, Puzzle};
use crate::teach::lesson::cutoff::Cutoff;
use crate::teach::lesson::picture::{Picture, Tone};
use crate::teach::lesson::subject::Subject;
use crate::teach::lesson::text::paragraph;
use crate::teach::spelling::{listed, spell};
use crate::text::words::{counted, thousands};
use crate::work::deadline::Deadline;

const COUNTING_TIME: Duration = Duration::from_secs(1);
const MOST_COUNTED: u64 = 50_000;
const ROWS_SHOWN: usize = 5;

struct Symmetry {
    /// Those that no clue names.
    digits: Vec<Digit>,
    /// The name of a region that holds every digit, and its empty cells.
    region: String,
    cells: Vec<Cell>,
    /// A handout counts nothing.
    counts: Result<Counts, Cutoff>,
}

/// Of solutions, before and after the rows are added.
struct Counts {
    /// `None` if there were too many to count one by one.
    before: Option<u64>,
    after: u64,
}

pub(super) fn prepare(subject: &Subject, deadline: Deadline) -> Prepared {
    let puzzle = subject.puzzle;
    let board = puzzle.board();
    let rules = &puzzle.rules;
    // That the section is there would tell a reader that the solution is not unique.
    if subject.is_handout && !subject.settings.chosen.contains(&"symmetry") {
        return Err(LeftOut::IN_HANDOUT);
    }
    if subject.marked.is_some() || subject.has_objective() {
        return Err(LeftOut::Nothing("markings or an objective may tell the digits apart"));
    }
    if !rules.filter.keeps_every_cell() || !rules.drops_only_whole_rules() {
        return Err(LeftOut::Nothing("single constraints are dropped"));
    }
    let digits: Vec<Digit> = board.digits().filter(|digit| !puzzle.clues.digits().contains(digit)).collect();
    if digits.len() < 2 {
        return Err(LeftOut::Nothing("the clues name all digits, or all but one"));
    }
    if !subject.is_handout && subject.search.verdict_word() == "unsolvable" {
        return Err(LeftOut::Nothing("the puzzle has no solution"));
    }
    let empty = |cells: &[Cell]| cells.iter().copied().filter(|&cell| puzzle.clues[cell] == EMPTY).collect::<Vec<_>>();
    let full = rules.regions().filter(|region| region.is_full_on(board) && rules.filter.keeps_whole(&region.name));
    let region = full.min_by_key(|region| empty(&region.cells).len());
    let region = region.ok_or(LeftOut::Nothing("no region holds every digit"))?;

    let cells = empty(&region.cells);
    let mut symmetry = Symmetry { digits, region: region.name.to_string(), cells, counts: Err(Cutoff::Solutions(0)) };
    if !subject.is_handout {
        symmetry.counts = symmetry.count(puzzle, deadline);
    }
    Ok(Box::new(symmetry))
}

impl Symmetry {
    /// For each digit a and the next one b, with the region's empty cells numbered j = 1, 2, …:
    ///
    /// Σ over j of j·x(j,b) − Σ over j of j·x(j,a) ≥ 1
    fn rows(&self, puzzle: &Puzzle) -> Vec<Row> {
        let place = |digit: Digit, sign: i64| {
            self.cells.iter().zip(1..).map(move |(&cell, j)| (puzzle.board().cube_index((cell, digit)), sign * j))
        };
        let in_order = |pair: &[Digit]| Row::weighted(place(pair[1], 1).chain(place(pair[0], -1)), Limit::AtLeast(1));
        self.digits.windows(2).map(in_order).collect()
    }

    /// Whether the rows leave each of the region's empty cells one digit.
    fn fixes_region(&self) -> bool {
        self.cells.len() == self.digits.len()
    }

    fn count(&self, puzzle: &Puzzle, deadline: Deadline) -> Result<Counts, Cutoff> {
        let time_limit = Cutoff::of(COUNTING_TIME, deadline);
        let deadline = deadline.capped(COUNTING_TIME);
        let rows = self.rows(puzzle);
        let size = puzzle.board().digit_count();
        let meets = |grid: &Grid, row: &Row| {
            let ones = row.terms().filter(|&(id, _)| usize::from(grid.digits()[id / size]) == id % size + 1);
            row.limit.allows(ones.map(|(_, weight)| weight).sum())
        };
        let tally = |puzzle: &Puzzle, deadline| {
            let mut before = 0;
            let mut after = 0;
            let search = cover::enumerate(puzzle, deadline, |grid| {
                before += 1;
                after += u64::from(rows.iter().all(|row| meets(grid, row)));
                if before > MOST_COUNTED { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            match search.exhausted {
                true => Ok(Counts { before: Some(before), after }),
                false if before > MOST_COUNTED => Err(Cutoff::Solutions(MOST_COUNTED)),
                false => Err(time_limit),
            }
        };
        if !self.fixes_region() {
            return tally(puzzle, deadline);
        }
        let mut ordered = puzzle.clues.clone();
        for (&cell, &digit) in self.cells.iter().zip(&self.digits) {
            ordered[cell] = digit;
        }
        let after = tally(&puzzle.with_clues(ordered), deadline)?.after;
        let is_countable = self.times_relabellings(after).is_some_and(|before| before <= MOST_COUNTED);
        let all = is_countable.then(|| tally(puzzle, deadline).ok()).flatten();
        Ok(all.unwrap_or(Counts { before: None, after }))
    }

    fn times_relabellings(&self, count: u64) -> Option<u64> {
        (1..=self.digits.len() as u64).try_fold(count, u64::checked_mul)
    }

    /// `4! = 24`
    fn relabellings(&self) -> String {
        let value = self.times_relabellings(1).map(|count| format!(" = {}", thousands(count)));
        format!("{}!{}", self.digits.len(), value.unwrap_or_default())
    }

    fn spelled(&self, puzzle: &Puzzle) -> Vec<String> {
        self.digits.iter().map(|&digit| spell(puzzle, (self.cells[0], digit))).collect()
    }

    fn introduction(&self, puzzle: &Puzzle) -> String {
        format!(
            "No clue names the digits {}, and the rules treat them alike. Relabel them in a solution, and you have another. So solutions come in families of {}, and a search meets each dead end again under other labels. To keep one of each family, ask that these digits come in rising order in {}. Number its empty cells j = 1, 2, …. Then Σ j·x is the place of a digit, and the order takes {}:",
            listed(&self.spelled(puzzle)),
            self.relabellings(),
            self.region,
            counted(self.digits.len() as u64 - 1, "row"),
        )
    }

    fn written_rows(&self, subject: &Subject) -> Vec<String> {
        let side = |row: &Row, sign: i64| {
            let terms = row.terms().filter(|&(_, weight)| weight.signum() == sign);
            subject.abridged_sum(&terms.map(|(id, weight)| (id, weight.abs())).collect::<Vec<_>>())
        };
        let rows = self.rows(subject.puzzle);
        let shown = rows.iter().take(ROWS_SHOWN).map(|row| format!("1 + ({}) ≤ {}", side(row, -1), side(row, 1)));
        shown.chain((rows.len() > ROWS_SHOWN).then(|| "and so on".into())).collect()
    }

    fn finding(&self) -> String {
        match &self.counts {
            Ok(Counts { before: Some(before), after }) => format!(
                "Counted one by one, the puzzle has {}. With the order it has {}.",
                counted(*before, "solution"),
                thousands(*after)
            ),
            Ok(Counts { before: None, after }) => format!(
                "With the order the puzzle has {}, counted one by one. So without it it has {} × {}!{}.",
                counted(*after, "solution"),
                thousands(*after),
                self.digits.len(),
                self.times_relabellings(*after).map(|all| format!(" = {}", thousands(all))).unwrap_or_default(),
            ),
            Err(limit) => format!(
                "The order divides the number of solutions by {}. That number is undecided: the count stopped at {limit}.",
                self.relabellings()
            ),
        }
    }

    /// A solution that the rows forbid, and the one of its family that they keep.
    fn pictures<'a>(&self, subject: &Subject<'a>) -> Vec<(Picture<'a>, String)> {
        let puzzle = subject.puzzle;
        let Some(solution) = subject.search.solutions.first() else { return Vec::new() };
        let found = Grid::of_placements(puzzle.board(), solution);
        let order: Vec<Digit> =
            self.cells.iter().map(|&cell| found[cell]).filter(|digit| self.digits.contains(digit)).collect();
        let picture = |labels: &[Digit], caption: &str| {
            let mut grid = found.clone();
            for (cell, digit) in found.filled() {
                grid[cell] = order.iter().position(|&own| own == digit).map_or(digit, |at| labels[at]);
            }
            let mut picture = Picture::new(puzzle, &grid);
            for (&digit, tone) in self.digits.iter().zip([Tone::Blue, Tone::Orange]) {
                picture.tint(grid.filled().filter(|&(_, own)| own == digit).map(|(cell, _)| cell), tone);
            }
            picture.outline(self.cells.iter().copied(), Tone::Green);
            (picture, caption.to_string())
        };
        let mut swapped = self.digits.clone();
        swapped.swap(0, 1);
        let pair = listed(&self.spelled(puzzle)[..2]);
        vec![
            picture(&self.digits, &format!("A solution that the inequalities keep. The digits {pair} are marked.")),
            picture(&swapped, &format!("The same with {pair} swapped. The first inequality forbids it.")),
        ]
    }
}

impl Section for Symmetry {
    fn figures(&self, subject: &Subject) -> Value {
        let counts = self.counts.as_ref().ok();
        json!({"symmetry": {
            "digits": self.spelled(subject.puzzle),
            "solutions_before": counts.and_then(|counts| counts.before.or(self.times_relabellings(counts.after))),
            "solutions_after": counts.map(|counts| counts.after),
        }})
    }

    fn text(&self, subject: &Subject) -> String {
        let mut text = paragraph(&self.introduction(subject.puzzle));
        text.extend(
            self.written_rows(subject).iter().map(|row| format!("      {}\n", row.replace(" ≤", "\n        ≤"))),
        );
        if !subject.is_handout {
            text += &paragraph(&self.finding());
            text.extend(self.pictures(subject).iter().map(|(picture, caption)| picture.text(caption)));
        }
        text
    }

    fn part(&self, subject: &Subject) -> Part {
        let pictures: Vec<_> = self.pictures(subject).iter().map(|(picture, caption)| picture.html(caption)).collect();
        let values = context! {
            introduction => self.introduction(subject.puzzle),
            rows => self.written_rows(subject),
            answers => (!subject.is_handout).then(|| context! { finding => self.finding(), pictures }),
        };
        Part::new(include_str!("symmetry.html"), values)
    }

    fn is_finished(&self) -> bool {
        !matches!(self.counts, Err(Cutoff::Deadline))
    }

    fn exercises(&self, subject: &Subject) -> Vec<Exercise> {
        let digits = self.spelled(subject.puzzle);
        let rest = match digits.len() - 1 {
            1 => "No two unnamed digits are left, so there is no relabelling and no row.".into(),
            left => format!(
                "The other {left} digits can still be relabelled, in {left}! ways, and their order takes {}.",
                counted(left as u64 - 1, "row")
            ),
        };
        vec![Exercise::new(
            format!(
                "Suppose that one more clue names the digit {}. Which relabellings are left, and how many rows break them?",
                digits[0]
            ),
            rest,
        )]
    }
}
