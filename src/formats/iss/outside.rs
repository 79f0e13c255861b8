//! The clues outside the grid, such as `.XSum~C2~~15`.

use super::item::{Item, number};
use super::listed::with_sum;
use super::phrases::{Lines, Written, any, joined, moves, never, pairs, points_at, reached, sum};
use super::types::ours;
use super::writer::Writer;
use crate::puzzle::grid::Cell;
use crate::text::fault::{Fault, fault};
use crate::text::source::excerpt;

/// A state of these automata is a value, plus a multiple of this.
const SPAN: i64 = 100;

impl Writer<'_> {
    pub fn sandwich(&mut self, item: &Item) -> Written {
        item.takes_at_most(2)?;
        let total = number(item.argument(0))?;
        let cells = self.line(item.argument(1))?;
        if self.layout.board.is_square() && total >= 0 {
            return ours(&format!("sandwich {total}"), &cells);
        }
        self.lunchbox(total, &cells)
    }

    pub fn little_killer(&self, item: &Item) -> Written {
        item.takes_at_most(2)?;
        let total = number(item.argument(0))?;
        let cells = self.diagonal(item.argument(1))?;
        if self.layout.board.is_square() && total >= 0 {
            return ours(&format!("little-killer {total}"), &cells);
        }
        Ok(vec![with_sum(&cells, total)])
    }

    pub fn numbered_room(&mut self, value: i64, cells: &[Cell]) -> Written {
        let sentence = format!("The first digit names the place that holds {value}.");
        self.apply_fitted(&format!("numbered-room-{value}"), &sentence, cells, |p| points_at(&p[0], p, value))
    }

    /// `R3` or `C12`
    fn line(&self, id: &str) -> Result<Vec<Cell>, Fault> {
        let find = || {
            let (letter, place) = id.split_at_checked(1)?;
            let lines = match letter {
                "R" | "r" => self.layout.rows(),
                "C" | "c" => self.layout.columns(),
                _ => return None,
            };
            lines.into_iter().nth(place.parse::<usize>().ok()?.checked_sub(1)?)
        };
        find().ok_or_else(|| fault!("{} is no row or column of this grid", excerpt(id)))
    }

    /// Each with its line, as it is read from the clue's end.
    pub fn clues(&self, item: &Item) -> Result<Vec<(i64, Vec<Cell>)>, Fault> {
        item.takes_at_most(3)?;
        let front = self.line(item.argument(0))?;
        let back = front.iter().rev().copied().collect();
        let ends = [(item.argument(1), front), (item.argument(2), back)];
        let read = |(clue, cells): (&str, Vec<Cell>)| {
            let clue = number(clue)?;
            self.needs(clue >= 0, "clues that are not negative").map(|()| (clue, cells))
        };
        ends.into_iter().filter(|(clue, _)| !clue.is_empty()).map(read).collect()
    }

    /// From the left edge it runs down and right, and from the top down and left. Only the rest run upwards.
    fn diagonal(&self, id: &str) -> Result<Vec<Cell>, Fault> {
        let start = self.layout.cell(id)?;
        let [bottom, right] = [self.layout.board.rows() - 1, self.layout.board.columns() - 1];
        let run = |step| Vec::from_iter(std::iter::successors(Some(start), |&cell| self.layout.moved(cell, step)));
        let cells = match [start.row(), start.column()] {
            [row, 0] if row < bottom => Some(run([1, 1])),
            [0, column] if column > 0 => Some(run([1, -1])),
            [row, column] if column == right && row < bottom => {
                Some(run([-1, -1])).filter(|cells| cells.iter().all(|cell| cell.column() > 0))
            }
            [row, column] if row == bottom && (1..right).contains(&column) => {
                Some(run([-1, 1])).filter(|cells| cells.iter().all(|cell| cell.row() > 0))
            }
            _ => None,
        };
        cells.filter(|_| !start.is_extra()).ok_or_else(|| fault!("no diagonal starts at {id}"))
    }

    pub fn x_sum(&mut self, total: i64, cells: &[Cell]) -> Written {
        self.needs(total > 0, "a clue above 0")?;
        if self.layout.board.is_square() {
            return ours(&format!("x-sum {total}"), cells);
        }
        let sentence = format!("With X as the first digit, the first X digits add up to {total}.");
        self.apply_fitted(&format!("x-sum-{total}"), &sentence, cells, |p| {
            any((1..=p.len()).map(|x| vec![format!("{} = {x}", p[0]), format!("{x} + {} = {total}", sum(&p[1..x]))]))
        })
    }

    /// The state is the tallest so far, and how many were seen.
    pub fn skyscraper(&mut self, seen: i64, cells: &[Cell]) -> Written {
        self.needs(seen > 0, "a clue above 0")?;
        if seen > cells.len() as i64 {
            return Ok(never());
        } else if self.layout.board.is_square() {
            return ours(&format!("skyscraper {seen}"), cells);
        }
        let step = |state: i64, height: i64| match state % SPAN {
            tallest if height > tallest => (state / SPAN < seen).then_some(state - tallest + SPAN + height),
            tallest => (height < tallest || height == 0).then_some(state),
        };
        let accepting: Vec<i64> = self.layout.values().map(|tallest| seen * SPAN + tallest).collect();
        let body = format!("automaton cells {}", moves(&[0], &accepting, reached(self.layout.values(), step)));
        let sentence = format!("{seen} of the digits are greater than 0 and than all before them.");
        self.apply(&format!("skyscraper-{seen}(cells..)"), &sentence, vec![body], cells)
    }

    /// The state is the tallest so far, until one is hidden.
    pub fn hidden_skyscraper(&mut self, hidden: i64, cells: &[Cell]) -> Written {
        let step = |tallest: i64, height: i64| match tallest {
            SPAN => Some(SPAN),
            _ if height >= tallest => (height != hidden).then_some(height),
            _ => (height == hidden).then_some(SPAN),
        };
        let body = format!("automaton cells {}", moves(&[0], &[SPAN], reached(self.layout.values(), step)));
        let sentence = format!("The first digit that is less than an earlier one is {hidden}.");
        self.apply(&format!("hidden-skyscraper-{hidden}(cells..)"), &sentence, vec![body], cells)
    }

    /// The rows and columns as they are read from the left, the top, the right and the bottom.
    fn sides(&self) -> Result<[Vec<Vec<Cell>>; 4], Fault> {
        let board = &self.layout.board;
        self.needs([board.rows(), board.columns()] == [board.digit_count(); 2], "an N×N grid with N values")?;
        let backwards =
            |lines: Vec<Vec<Cell>>| lines.into_iter().map(|line| line.into_iter().rev().collect()).collect();
        Ok([self.layout.rows(), self.layout.columns(), backwards(self.layout.rows()), backwards(self.layout.columns())])
    }

    /// Each side has one reading that starts with each value. So a rank tells the first value, and on how many of the
    /// other three sides the reading that starts alike is smaller.
    pub fn full_rank(&mut self, rank: i64, line: &[Cell]) -> Written {
        let sides = self.sides()?;
        if !(1..=4 * self.layout.count()).contains(&rank) {
            return Ok(never());
        }
        let may_tie = self.items.iter().any(|item| item.kind == "FullRankTies" && item.argument(0) == "any");
        let ranks = self.items.iter().filter(|item| item.kind == "FullRank" && !item.carries_nothing());
        let mut alike: Vec<_> = ranks.flat_map(|item| self.clues(item).unwrap_or_default()).collect();
        alike.retain(|(other, _)| (other + 3) / 4 == (rank + 3) / 4);
        let mut lines = vec![format!("{} = {}", line[0], self.layout.values().start() + (rank - 1) / 4)];
        let mut smaller = (rank - 1) % 4;
        // For each side with no clue to tell: what holds if its reading is not smaller, and if it is.
        let mut open: Vec<[Lines; 2]> = Vec::new();
        for side in sides.iter().filter(|side| !side.iter().any(|own| own == line)) {
            match alike.iter().find(|(_, other)| side.contains(other)) {
                Some((other_rank, other)) if *other_rank < rank => {
                    smaller -= 1;
                    lines.extend(self.comes_before([other, line], false)?);
                }
                Some((_, other)) => lines.extend(self.comes_before([line, other], may_tie)?),
                None => {
                    let mut cases = [Vec::new(), Vec::new()];
                    for other in side {
                        cases[0].extend(self.comes_before([line, other], may_tie)?);
                        cases[1].extend(self.comes_before([other, line], false)?);
                    }
                    open.push(cases);
                }
            }
        }
        let choices = (0..1usize << open.len()).filter(|choice| i64::from(choice.count_ones()) == smaller);
        let branch =
            |choice: usize| open.iter().zip(0..).flat_map(|(cases, at)| cases[choice >> at & 1].clone()).collect();
        lines.extend(any(choices.map(branch)));
        Ok(lines)
    }

    /// It reads the two lines in turns. A state holds the first line's value until the second's comes.
    fn comes_before(&mut self, [first, second]: [&[Cell]; 2], may_tie: bool) -> Written {
        const LEVEL: i64 = 1;
        const DONE: i64 = 2;
        let step = |state: i64, value: i64| match state {
            0 => Some(SPAN + value),
            LEVEL => Some(2 * SPAN + value),
            DONE => Some(DONE),
            _ if state % SPAN == value => Some(LEVEL),
            _ => (state < 2 * SPAN || state % SPAN < value).then_some(DONE),
        };
        let accepting: &[i64] = if may_tie { &[LEVEL, DONE] } else { &[DONE] };
        let body = format!("automaton cells {}", moves(&[0], accepting, reached(self.layout.values(), step)));
        let (head, verb) =
            if may_tie { ("ranks-no-higher(cells..)", "not greater") } else { ("ranks-lower(cells..)", "smaller") };
        let sentence = format!("The cells are those of two lines in turns. If they start alike, the first is {verb}.");
        let cells: Vec<Cell> = first.iter().zip(second).flat_map(|(&a, &b)| [a, b]).collect();
        // In brackets it is not drawn as a line.
        Ok(self.apply(head, &sentence, vec![body], &cells)?.iter().map(|line| format!("({line})")).collect())
    }

    pub fn rank_ties(&self, item: &Item) -> Written {
        item.takes_at_most(1)?;
        let mode = item.argument(0);
        let sides = self.sides()?;
        self.needs(["any", "only-unclued", "none"].contains(&mode), "any, only-unclued or none")?;
        let differ = |first: &Vec<Cell>, second: &Vec<Cell>| {
            joined(first.iter().zip(second).map(|(a, b)| format!("{a} != {b}")), " or ")
        };
        let between = |[one, other]: [&Vec<Vec<Cell>>; 2]| {
            one.iter().flat_map(|first| other.iter().map(|second| differ(first, second))).collect::<Vec<_>>()
        };
        Ok(pairs(&sides).filter(|_| mode == "none").flat_map(between).collect())
    }
}
