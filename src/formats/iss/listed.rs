//! The types that list their cells, such as `.Thermo~R1C1~R1C2`.

use std::collections::BTreeMap;

use super::item::{Item, number};
use super::phrases::{
    Lines, Written, any, count, joined, list, moves, never, pairs, points_at, reached, same_values, sets_with_sum, sum,
    without_repeats,
};
use super::types::ours;
use super::writer::Writer;
use crate::puzzle::grid::Cell;
use crate::text::fault::Fault;

const LARGEST_PIECE: i64 = 30;
const LARGEST_COEFFICIENT: i64 = 100;

/// `sum 5 r1c1 r1c2`, or else an equation.
pub(super) fn with_sum(cells: &[Cell], total: i64) -> String {
    if total >= 0 && without_repeats(cells) == cells {
        format!("sum {total} {}", list(cells))
    } else {
        format!("{} = {total}", sum(cells))
    }
}

fn equal_sums(parts: &[&[Cell]]) -> Lines {
    // The shortest part has the fewest sums, so each of the others is compared with that.
    let mut parts = parts.to_vec();
    parts.sort_by_key(|part| part.len());
    parts.iter().skip(1).map(|part| format!("{} = {}", sum(part), sum(parts[0]))).collect()
}

impl Writer<'_> {
    /// Without a number, the gap is 5.
    pub fn whisper(&self, item: &Item) -> Written {
        match number(item.argument(0)) {
            Ok(gap) => ours(&format!("whispers {}", gap.max(0)), &self.cells(item.after(1))?),
            Err(_) => ours("whispers 5", &self.cells(item.after(0))?),
        }
    }

    pub fn equal_sum(&self, item: &Item) -> Written {
        let segments = item.arguments.split(|id| id == "-").filter(|ids| !ids.is_empty());
        let segments = segments.map(|ids| self.cells(ids)).collect::<Result<Vec<_>, _>>()?;
        Ok(equal_sums(&segments.iter().map(Vec::as_slice).collect::<Vec<_>>()))
    }

    pub fn count_distinct(&mut self, cells: &[Cell]) -> Written {
        self.needs(cells.len() > 1, "two cells or more")?;
        let used = joined(self.layout.values().map(|value| format!("({} > 0)", count(&["rest"], [value]))), " + ");
        let sentence = "The first digit is the number of different digits in the other cells.";
        self.apply("count-distinct(a, rest..)", sentence, vec![format!("a = {used}")], cells)
    }

    pub fn value_indexing(&mut self, cells: &[Cell]) -> Written {
        self.needs(cells.len() > 2, "three cells or more")?;
        let sentence = "The second digit names the place, among the cells after it, that holds the first digit.";
        self.apply_fitted("value-indexing", sentence, cells, |p| points_at(&p[1], &p[2..], &p[0]))
    }

    pub fn can_differ(&self, cells: &[Cell]) -> bool {
        cells.len() as i64 <= self.layout.count() && without_repeats(cells) == cells
    }

    pub fn pill_arrow(&self, length: i64, cells: &[Cell]) -> Written {
        let mut cells = cells.to_vec();
        self.needs((2..=3).contains(&length) && cells.len() as i64 > length, "a pill of 2 or 3 cells, and an arrow")?;
        let (pill, arrow) = cells.split_at_mut(length as usize);
        pill.sort_unstable();
        let follows = |pair: &[Cell]| {
            [[0, 1], [1, 0], [1, 1]].iter().any(|&step| self.layout.moved(pair[0], step) == Some(pair[1]))
        };
        self.needs(pill.windows(2).all(follows), "a pill that runs right, down, or down and right")?;
        let digits = pill[1..].iter().filter(|_| self.layout.values().contains(&10)).map(|cell| format!("{cell} <= 9"));
        Ok(digits.chain([format!("arrow {} | {}", list(pill), list(arrow))]).collect())
    }

    pub fn region_sum(&self, cells: &[Cell]) -> Lines {
        let boxes = self.layout.family("box");
        let box_of = |cell: &Cell| boxes.iter().position(|own| own.contains(cell));
        if !self.scope.is_in_or && cells.iter().all(|cell| box_of(cell).is_some()) {
            return vec![format!("region-sum {}", list(cells))];
        }
        equal_sums(&cells.chunk_by(|a, b| box_of(a) == box_of(b)).collect::<Vec<_>>())
    }

    /// Each two of the cells that share an edge, in the order of the list.
    fn adjacent(&mut self, cells: &[Cell]) -> Result<Vec<[Cell; 2]>, Fault> {
        self.spend(cells.len() * cells.len())?;
        let touch = |&[a, b]: &[Cell; 2]| {
            [[0, 1], [1, 0]].iter().any(|&step| self.layout.moved(a.min(b), step) == Some(a.max(b)))
        };
        let adjacent: Vec<_> = pairs(cells).map(|[&a, &b]| [a, b]).filter(touch).collect();
        self.needs(!adjacent.is_empty(), "two cells that are neighbours").map(|()| adjacent)
    }

    pub fn greater_than(&mut self, cells: &[Cell]) -> Written {
        Ok(self.adjacent(cells)?.iter().map(|[a, b]| format!("{a} > {b}")).collect())
    }

    pub fn letters(&mut self, name: &str, cells: &[Cell]) -> Written {
        self.needs(!self.scope.is_in_or || !self.has("StrictXV"), "to stand outside an Or, because of StrictXV")?;
        Ok(self.adjacent(cells)?.iter().map(|[a, b]| format!("{name} {a} {b}")).collect())
    }

    pub fn dots(&mut self, name: &str, cells: &[Cell]) -> Written {
        let is_in_or = self.scope.is_in_or;
        self.needs(!is_in_or || !self.has("StrictKropki"), "to stand outside an Or, because of StrictKropki")?;
        let mut lines = Vec::new();
        for [a, b] in self.adjacent(cells)? {
            self.dotted.extend((!is_in_or).then_some([a.min(b), a.max(b)]));
            lines.extend(if name == "black-dot" && self.layout.board.starts_at_zero() {
                let body = vec!["a = 2*b or b = 2*a".into()];
                self.apply("double(a, b)", "One digit is twice the other.", body, &[a, b])?
            } else {
                ours(name, &[a, b])?
            });
        }
        Ok(lines)
    }

    pub fn quad(&self, item: &Item) -> Written {
        let corner = self.cell(item.argument(0))?;
        let cells = self.square_from(corner).ok_or("it needs the top left cell of a 2×2 square")?;
        let values = item.after(1).iter().map(|value| self.value(value)).collect::<Result<Vec<_>, _>>()?;
        Ok(Vec::from_iter((!values.is_empty()).then(|| format!("quadruple {} {}", joined(values, ","), list(&cells)))))
    }

    pub fn square_from(&self, corner: Cell) -> Option<Vec<Cell>> {
        [[0, 0], [0, 1], [1, 0], [1, 1]].into_iter().map(|step| self.layout.moved(corner, step)).collect()
    }

    pub fn contains(&self, values: &str, sign: &str, cells: &[Cell]) -> Written {
        let mut times = BTreeMap::<i64, usize>::new();
        for value in values.split('_') {
            *times.entry(self.value(value)?).or_default() += 1;
        }
        Ok(times.into_iter().map(|(value, times)| format!("{} {sign} {times}", count(cells, [value]))).collect())
    }

    pub fn look_and_say(&mut self, digits: &str, cells: &[Cell]) -> Written {
        let is_pairs = digits.len().is_multiple_of(2) && digits.bytes().all(|digit| digit.is_ascii_digit());
        self.needs(is_pairs, "pairs of digits, each a count and a value")?;
        self.spend(digits.len() * cells.len())?;
        let mut counted = Vec::new();
        let mut lines = Vec::new();
        for at in (0..digits.len()).step_by(2) {
            let times = &digits[at..=at];
            let value = self.value(&digits[at + 1..at + 2])?;
            if times != "0" {
                self.needs(!counted.contains(&value), "at most one count for each value")?;
                counted.push(value);
            }
            lines.push(format!("{} = {times}", count(cells, [value])));
        }
        Ok(lines)
    }

    pub fn same_values(&self, parts: i64, cells: &[Cell]) -> Written {
        if parts >= cells.len() as i64 {
            return Ok(cells.windows(2).map(|pair| format!("clone {} | {}", pair[0], pair[1])).collect());
        }
        self.needs(parts > 0 && cells.len() as i64 % parts == 0, "equally long parts")?;
        let parts: Vec<&[Cell]> = cells.chunks(cells.len() / parts as usize).collect();
        Ok([same_values(&parts, self.layout.values()), equal_sums(&parts)].concat())
    }

    pub fn indexing(&self, direction: &str, cells: &[Cell]) -> Written {
        self.needs(!cells.iter().any(|cell| cell.is_extra()), "cells of the main grid")?;
        self.needs(["C", "R"].contains(&direction), "C or R")?;
        let is_by_column = direction == "C";
        if self.layout.board.is_square() {
            let kind = if is_by_column { "column-indexer" } else { "row-indexer" };
            return Ok(vec![format!("{kind} {}", list(&without_repeats(cells)))]);
        }
        let lines = if is_by_column { self.layout.rows() } else { self.layout.columns() };
        let from = |cell: &Cell| {
            let [line, place] = if is_by_column { [cell.row(), cell.column()] } else { [cell.column(), cell.row()] };
            points_at(&cell.to_string(), &lines[line], place + 1)
        };
        Ok(cells.iter().flat_map(from).collect())
    }

    pub fn modular(&mut self, modulus: i64, cells: &[Cell]) -> Written {
        self.needs(modulus > 0, "a number above 0")?;
        if modulus == 3 {
            return Ok(vec![format!("modular {}", list(cells))]);
        }
        let sentence = format!("Any {modulus} successive digits differ modulo {modulus}, in a pattern that repeats.");
        self.apply_fitted(&format!("modular-{modulus}"), &sentence, cells, |p| {
            let with_gap = |gap: usize| {
                let sign = if gap as i64 == modulus { "=" } else { "!=" };
                p.windows(gap + 1).map(move |near| format!("({} - {}) mod {modulus} {sign} 0", near[0], near[gap]))
            };
            (1..=p.len().min(modulus as usize)).flat_map(with_gap).collect()
        })
    }

    pub fn lockout(&mut self, gap: i64, cells: &[Cell]) -> Written {
        if self.layout.values() == (1..=2 * gap) || self.layout.values() == (1..=2 * gap + 1) {
            return Ok(vec![format!("lockout {}", list(cells))]);
        }
        let sentence = format!("The ends differ by at least {gap}, and no inner digit lies from one to the other.");
        self.apply_fitted(&format!("lockout-{gap}"), &sentence, cells, |p| {
            let [a, z] = [&p[0], &p[p.len() - 1]];
            let inner = p[..p.len() - 1].iter().skip(1).map(|b| format!("{b} < min({a}, {z}) or {b} > max({a}, {z})"));
            [format!("abs({a} - {z}) >= {gap}")].into_iter().chain(inner).collect()
        })
    }

    /// A branch for each two places of the smallest and the largest value.
    pub fn lunchbox(&mut self, total: i64, cells: &[Cell]) -> Written {
        let values = self.layout.values();
        let fillings = values.start() + 1..*values.end();
        let has_all_values = cells.len() as i64 == self.layout.count();
        let branch = |p: &[String], [first, last]: [usize; 2]| {
            let filling = &p[first + 1..last];
            let least: i64 = fillings.clone().take(filling.len()).sum();
            let most: i64 = fillings.clone().rev().take(filling.len()).sum();
            let crusts = [&p[first], &p[last]];
            let others: Vec<&String> = p.iter().filter(|cell| !crusts.contains(cell)).collect();
            let mut lines = Vec::from_iter((!filling.is_empty()).then(|| format!("sum {total} {}", list(filling))));
            if has_all_values {
                lines.extend(crusts.map(|crust| format!("{crust} in {},{}", values.start(), values.end())));
            } else if !others.is_empty() {
                lines.push(format!("min({}) < min({})", list(&crusts), list(&others)));
                lines.push(format!("max({}) > max({})", list(&crusts), list(&others)));
            }
            (least..=most).contains(&total).then_some(lines)
        };
        if !self.can_differ(cells) || total < 0 {
            return Ok(never());
        }
        let sentence = format!("The digits differ, and those between the smallest and the largest add up to {total}.");
        self.apply_fitted(&format!("lunchbox-{total}"), &sentence, cells, |p| {
            let places: Vec<usize> = (0..p.len()).collect();
            let crusts = any(pairs(&places).filter_map(|[&first, &last]| branch(p, [first, last])));
            if crusts == never() { crusts } else { [vec![format!("distinct {}", list(p))], crusts].concat() }
        })
    }

    pub fn rellik(&mut self, total: i64, cells: &[Cell]) -> Written {
        if !self.can_differ(cells) || total == 0 {
            return Ok(never());
        }
        let sets = sets_with_sum(total, *self.layout.values().end());
        let lacks_one = sets.into_iter().map(|set| format!("{} < {}", count(&["cells"], set.clone()), set.len()));
        let body = ["distinct cells".into()].into_iter().chain(lacks_one).collect();
        let sentence = format!("The digits differ, and no choice of them adds up to {total}.");
        self.apply(&format!("rellik-{}(cells..)", total.abs()), &sentence, body, cells)
    }

    pub fn equality(&mut self, cells: &[Cell]) -> Written {
        self.needs(cells.len().is_multiple_of(2), "an even number of cells")?;
        if !self.can_differ(cells) {
            return Ok(never());
        }
        let values = self.layout.values();
        let half = self.layout.board.digit_count() / 2;
        let classes: [Vec<i64>; 3] = [
            values.clone().filter(|value| value % 2 == 1).collect(),
            values.clone().take(half).collect(),
            values.rev().take(half).collect(),
        ];
        let halves = classes.map(|class| format!("{} = {}", count(&["cells"], class), cells.len() / 2));
        let body = ["distinct cells".into()].into_iter().chain(halves).collect();
        self.apply("equality(cells..)", "The digits differ. Half are odd, half are low and half are high.", body, cells)
    }

    /// The state is the sum of the piece so far. A ring ends in the state that it starts in.
    pub fn sum_line(&mut self, item: &Item) -> Written {
        let total = number(item.argument(0))?;
        let ids = item.after(1);
        self.needs((0..=LARGEST_PIECE).contains(&total), "a sum from 0 to 30")?;
        let step = |sum: i64, value: i64| (sum + value <= total).then(|| (sum + value) % total.max(1));
        let steps = reached(self.layout.values(), step);
        let around = |sum: i64| vec![format!("automaton cells {}", moves(&[sum], &[sum], steps.clone()))];
        let sentence = format!("The line can be cut into pieces that each add up to {total}.");
        let Some((_, ring)) = ids.split_last().filter(|(last, _)| *last == "LOOP") else {
            return self.apply(&format!("sum-line-{total}(cells..)"), &sentence, around(0), &self.cells(ids)?);
        };
        self.needs(self.scope.shift.is_none(), "to stand outside a Replicate, since it is a loop")?;
        let mut body = any((0..total).map(around));
        body.extend((self.layout.board.starts_at_zero() && total > 1).then(|| "sum(cells) > 0".into()));
        self.apply(&format!("sum-loop-{total}(cells..)"), &sentence.replace("line", "loop"), body, &self.cells(ring)?)
    }

    /// The values that occur add up to the number of cells.
    pub fn counting_circles(&mut self, cells: &[Cell]) -> Written {
        self.needs(without_repeats(cells) == cells, "cells that are all different")?;
        let values = self.layout.values();
        let counts =
            |set: &Vec<i64>| joined(values.clone().map(|value| if set.contains(&value) { value } else { 0 }), ",");
        let tuples = joined(sets_with_sum(cells.len() as i64, *values.end()).iter().map(counts), " ");
        let line = joined(values.clone().map(|value| format!("({})", count(&["cells"], [value]))), " ");
        let body = if tuples.is_empty() { never() } else { vec![format!("table {line} | {tuples}")] };
        self.apply("counting-circles(cells..)", "Each digit tells how many of these cells hold it.", body, cells)
    }
}

/// A total that is 0 or empty is none.
pub(super) fn cage(total: &str, cells: &[Cell]) -> Written {
    let total = if total.is_empty() { 0 } else { number(total)? };
    let once = without_repeats(cells);
    match total {
        0 => ours("cage", &once),
        1.. if once == cells => ours(&format!("cage {total}"), cells),
        _ => Ok(vec![format!("cage {}", list(&once)), with_sum(cells, total)]),
    }
}

/// `5`, or `5_=_2_-1` with a coefficient for each cell.
pub(super) fn weighted_sum(text: &str, cells: &[Cell]) -> Written {
    let Some((total, coefficients)) = text.split_once("_=_") else { return Ok(vec![with_sum(cells, number(text)?)]) };
    let coefficients = coefficients.split('_').map(number).collect::<Result<Vec<_>, _>>()?;
    if coefficients.len() != cells.len() || coefficients.iter().any(|factor| factor.abs() > LARGEST_COEFFICIENT) {
        return Err("it needs a coefficient from -100 to 100 for each cell".into());
    }
    let terms = joined(coefficients.iter().zip(cells).map(|(factor, cell)| format!("{factor}*{cell}")), " + ");
    Ok(vec![format!("{} = {}", terms.replace("+ -", "- "), number(total)?)])
}
