//! Each genre's rules as its players state them. It reads the clues, and never the rule text that they become.

use std::collections::{BTreeMap, BTreeSet};

use crate::puzzle::genre::{Binairo, Genre, Hitori, Kakuro, Nonogram, Sheet, Size, Slitherlink, StarBattle};
use crate::puzzle::grid::{Cell, Grid};
use crate::text::words::counted;

/// What a full grid breaks, in words.
pub(super) fn faults(genre: &Genre, grid: &Grid) -> Vec<String> {
    let size = genre.size();
    let board = grid.board();
    let value = |cell| if board.has(cell) { board.value(grid[cell]) as usize } else { 0 };
    let mut check =
        Check { size, values: Sheet { size, items: size.cells().map(value).collect() }, faults: Vec::new() };
    match genre {
        Genre::Kakuro(kakuro) => check.kakuro(kakuro),
        Genre::StarBattle(battle) => check.star_battle(battle),
        Genre::Binairo(binairo) => check.binairo(binairo),
        Genre::Nonogram(nonogram) => check.nonogram(nonogram),
        Genre::Hitori(hitori) => check.hitori(hitori),
        Genre::Slitherlink(slitherlink) => check.slitherlink(slitherlink),
    }
    check.faults
}

struct Check {
    size: Size,
    /// 0 in a hole.
    values: Sheet<usize>,
    faults: Vec<String>,
}

impl Check {
    /// The rows and then the columns, each with its name.
    fn lines(&self) -> Vec<(String, Vec<Cell>)> {
        let rows = self.size.each_row().zip(1..).map(|(cells, number)| (format!("row {number}"), cells));
        rows.chain(self.size.each_column().zip(1..).map(|(cells, number)| (format!("column {number}"), cells)))
            .collect()
    }

    fn values_of(&self, cells: &[Cell]) -> Vec<usize> {
        cells.iter().map(|&cell| self.values[cell]).collect()
    }

    /// Each pair of cells that hold 1 and are one of these steps apart.
    fn touching(&self, steps: &[[isize; 2]]) -> Vec<[Cell; 2]> {
        let pairs = self
            .size
            .cells()
            .flat_map(|cell| steps.iter().filter_map(move |&step| Some([cell, self.size.moved(cell, step)?])));
        pairs.filter(|pair| self.values_of(pair) == [1, 1]).collect()
    }

    fn kakuro(&mut self, Kakuro(sheet): &Kakuro) {
        let size = self.size;
        for first in size.cells().filter(|&cell| sheet[cell].is_none()) {
            for (way, [down, across]) in [("across", [0, 1]), ("down", [1, 0])] {
                let before = size.moved(first, [-down, -across]).map(|cell| sheet[cell]);
                if before == Some(None) {
                    continue;
                }
                let next = |&cell: &Cell| size.moved(cell, [down, across]).filter(|&next| sheet[next].is_none());
                let digits = self.values_of(&std::iter::successors(Some(first), next).collect::<Vec<_>>());
                if let Some(place) = (0..digits.len()).find(|&place| digits[..place].contains(&digits[place])) {
                    self.faults.push(format!("the run {way} from {first} has {} twice", digits[place]));
                }
                let sum: usize = digits.iter().sum();
                let total = before.flatten().and_then(|totals| if down == 1 { totals.down } else { totals.across });
                if let Some(total) = total.filter(|&total| usize::from(total) != sum) {
                    self.faults.push(format!("the run {way} from {first} adds up to {sum}, not {total}"));
                }
            }
        }
    }

    fn star_battle(&mut self, battle: &StarBattle) {
        let piece = if battle.is_queens { "queen" } else { "star" };
        let mut regions = BTreeMap::<usize, Vec<Cell>>::new();
        for cell in self.size.cells() {
            regions.entry(battle.regions[cell]).or_default().push(cell);
        }
        let regions = regions.into_values().map(|cells| (format!("the region of {}", cells[0]), cells));
        for (name, cells) in self.lines().into_iter().chain(regions) {
            let count: usize = self.values_of(&cells).iter().sum();
            if count != battle.stars {
                self.faults.push(format!("{name} has {}, not {}", counted(count as u64, piece), battle.stars));
            }
        }
        for [one, other] in self.touching(&[[0, 1], [1, -1], [1, 0], [1, 1]]) {
            self.faults.push(format!("the {piece}s in {one} and {other} touch"));
        }
    }

    fn binairo(&mut self, binairo: &Binairo) {
        let lines = self.lines();
        for (place, (name, cells)) in lines.iter().enumerate() {
            let values = self.values_of(cells);
            let ones: usize = values.iter().sum();
            if 2 * ones != cells.len() {
                self.faults.push(format!("{name} has {}, not {}", counted(ones as u64, "one"), cells.len() / 2));
            }
            if let Some(start) = values.windows(3).position(|three| three == [three[0]; 3]) {
                self.faults.push(format!("{name} has three alike, from {} to {}", cells[start], cells[start + 2]));
            }
            let earlier = &lines[if place < self.size.rows { 0 } else { self.size.rows }..place];
            if binairo.lines_differ
                && let Some((twin, _)) = earlier.iter().find(|(_, other)| self.values_of(other) == values)
            {
                self.faults.push(format!("{twin} and {name} are equal"));
            }
        }
    }

    fn nonogram(&mut self, nonogram: &Nonogram) {
        let in_words = |blocks: &[usize]| match blocks {
            [] => "none".into(),
            _ => blocks.iter().map(usize::to_string).collect::<Vec<_>>().join(" "),
        };
        for ((name, cells), clue) in self.lines().into_iter().zip(nonogram.rows.iter().chain(&nonogram.columns)) {
            let values = self.values_of(&cells);
            let blocks: Vec<usize> =
                values.split(|&value| value == 0).map(<[_]>::len).filter(|&length| length > 0).collect();
            if blocks != *clue {
                let found =
                    if blocks.is_empty() { "no blocks".into() } else { format!("blocks {}", in_words(&blocks)) };
                self.faults.push(format!("{name} has {found}, not {}", in_words(clue)));
            }
        }
    }

    fn hitori(&mut self, Hitori(numbers): &Hitori) {
        for (name, cells) in self.lines() {
            let mut seen = BTreeMap::new();
            for cell in cells.into_iter().filter(|&cell| self.values[cell] == 0) {
                if let Some(number) = numbers[cell]
                    && let Some(first) = seen.insert(number, cell)
                {
                    self.faults.push(format!("{name} has {number} unshaded in both {first} and {cell}"));
                }
            }
        }
        for [one, other] in self.touching(&[[0, 1], [1, 0]]) {
            self.faults.push(format!("the shaded cells {one} and {other} share a side"));
        }
        let size = self.size;
        let unshaded = size.cells().filter(|&cell| self.values[cell] == 0).collect();
        let beside =
            |cell| [[-1, 0], [0, -1], [0, 1], [1, 0]].into_iter().filter_map(|step| size.moved(cell, step)).collect();
        if let [one, other, ..] = pieces(unshaded, beside)[..] {
            self.faults.push(format!("the shaded cells cut {other} off from {one}"));
        }
    }

    /// It follows the line itself, from corner to corner.
    fn slitherlink(&mut self, Slitherlink(clues): &Slitherlink) {
        let mut joined = BTreeMap::<[usize; 2], BTreeSet<[usize; 2]>>::new();
        for cell in self.size.cells() {
            let [top, left] = [cell.row(), cell.column()];
            let corners = [[top, left], [top, left + 1], [top + 1, left + 1], [top + 1, left]];
            let mut count = 0;
            for (side, step) in [[-1, 0], [0, 1], [1, 0], [0, -1]].into_iter().enumerate() {
                if self.size.moved(cell, step).map_or(0, |other| self.values[other]) != self.values[cell] {
                    let [from, to] = [corners[side], corners[(side + 1) % 4]];
                    joined.entry(from).or_default().insert(to);
                    joined.entry(to).or_default().insert(from);
                    count += 1;
                }
            }
            if let Some(clue) = clues[cell].filter(|&clue| u64::from(clue) != count) {
                self.faults.push(format!("the loop takes {} of {cell}, not {clue}", counted(count, "side")));
            }
        }
        for (&[row, column], _) in joined.iter().filter(|(_, others)| others.len() > 2) {
            self.faults.push(format!("the loop touches itself at the top left corner of {}", Cell::new(row, column)));
        }
        match pieces(joined.keys().copied().collect(), |corner| joined[&corner].iter().copied().collect()).len() {
            0 => self.faults.push("there is no loop".into()),
            1 => {}
            count => self.faults.push(format!("there are {count} loops, not one")),
        }
    }
}

/// The first member of each piece that `beside` holds together.
fn pieces<T: Copy + Ord>(mut left: BTreeSet<T>, beside: impl Fn(T) -> Vec<T>) -> Vec<T> {
    let mut firsts = Vec::new();
    while let Some(first) = left.pop_first() {
        firsts.push(first);
        let mut reached = vec![first];
        while let Some(member) = reached.pop() {
            reached.extend(beside(member).into_iter().filter(|other| left.remove(other)));
        }
    }
    firsts
}
