//! What the items say of the board: its shape, its extra cells and its regions.

use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;

use serde_json::json;

use super::item::{Item, number};
use super::phrases::list;
use crate::formats::scan::Stated;
use crate::formats::scan::carried::Carried;
use crate::formats::scan::context::Context;
use crate::puzzle::Puzzle;
use crate::puzzle::board::Board;
use crate::puzzle::grid::{Cell, Grid};
use crate::puzzle::logic::pattern::Pattern;
use crate::puzzle::marking::Marking;
use crate::text::fault::{Fault, Setting, fault};
use crate::text::source::excerpt;

const LONGEST_SIDE: usize = 16;
const MOST_CELLS: usize = 1000;

/// The main grid, or a group of extra cells, which is a grid apart.
struct Group {
    cells: Vec<Cell>,
    width: usize,
}

pub(super) struct Layout {
    /// Without the extra cells.
    pub board: Board,
    /// It has no rule on rows, columns or boxes.
    pub is_raw: bool,
    pub region_size: usize,
    /// Where the boxes lie, even if `NoBoxes` takes them away.
    pub tiles: Vec<Vec<Cell>>,
    /// Besides rows and columns, each with its family. A jigsaw's are the boxes if there are no others.
    pub regions: Vec<(&'static str, Vec<Cell>)>,
    /// By the start of their ids, which is the order of a solution. The main grid has the empty one.
    groups: BTreeMap<String, Group>,
    /// In capitals.
    ids: HashMap<String, Cell>,
}

/// `R1C2`, with letters from A for 10.
pub(super) fn id(cell: Cell) -> String {
    let symbol = |line: usize| char::from(Pattern::symbol(line as i64 + 1));
    format!("R{}C{}", symbol(cell.row()), symbol(cell.column()))
}

fn measures(text: &str) -> Option<[usize; 2]> {
    let (rows, columns) = text.split_once('x')?;
    Some([rows.parse().ok()?, columns.parse().ok()?])
}

/// The board, and whether it is raw.
fn shape(item: &Item) -> Result<(Board, bool), Fault> {
    item.takes_at_most(3)?;
    let sides = measures(item.argument(0)).filter(|sides| sides.iter().all(|side| (1..=LONGEST_SIDE).contains(side)));
    let [rows, columns] = sides.ok_or("a shape is written as 9x9, and each side is from 1 to 16")?;
    let (lowest, highest) = item.argument(1).split_once('-').unwrap_or(("1", item.argument(1)));
    let highest = if item.argument(1).is_empty() { rows.max(columns) as i64 } else { number(highest)? };
    let board = Board::new(rows, columns, number(lowest)? as usize..=highest.max(0) as usize)?;
    match item.argument(2) {
        _ if board.digit_count() > LONGEST_SIDE => Err("a grid has at most 16 values".into()),
        "Raw" => Ok((board, true)),
        "" | "Sudoku" if board.digit_count() >= rows.max(columns) => Ok((board, false)),
        "" | "Sudoku" => Err("a Sudoku grid needs a value for each cell of a row or a column".into()),
        _ => Err("a grid is Sudoku or Raw".into()),
    }
}

impl Layout {
    pub fn of(items: &[Item]) -> Result<Self, Fault> {
        let all = |kind: &'static str| items.iter().filter(move |item| item.kind == kind);
        let mut stated = None;
        for item in all("Shape") {
            let own = shape(item).map_err(|cause| item.blame(cause))?;
            if *stated.get_or_insert(own.clone()) != own {
                return Err(item.blame("an earlier shape is another".into()));
            }
        }
        let (board, is_raw) = stated.unwrap_or((Board::square(9), false));
        let mut layout = Self {
            is_raw,
            region_size: board.rows().max(board.columns()),
            tiles: Vec::new(),
            regions: Vec::new(),
            groups: [(String::new(), Group { cells: board.places().collect(), width: board.columns() })].into(),
            ids: board.places().map(|cell| (id(cell), cell)).collect(),
            board,
        };
        for item in all("RegionSize") {
            let size = number(item.argument(0)).ok().filter(|&size| (1..=layout.count()).contains(&size));
            layout.region_size = size
                .ok_or_else(|| item.blame(fault!("a region has from 1 to {} cells here", layout.count())))?
                as usize;
        }
        if !is_raw {
            layout.tiles = layout.rectangles(layout.region_size, 0);
        }
        if all("NoBoxes").next().is_none() {
            layout.regions.extend(layout.tiles.iter().map(|cells| ("box", cells.clone())));
        }
        let has_region_size = all("RegionSize").next().is_some();
        for item in items {
            layout.add(item, has_region_size).map_err(|cause| item.blame(cause))?;
        }
        layout.name_extra_cells();
        Ok(layout)
    }

    fn add(&mut self, item: &Item, has_region_size: bool) -> Result<(), Fault> {
        let side = self.board.rows();
        match (&*item.kind, item.argument(0)) {
            ("Jigsaw", _) => self.add_jigsaw(item.arguments.last().map_or("", String::as_str))?,
            ("Diagonal" | "Windoku" | "DisjointSets", _) if side != self.board.columns() => {
                return Err("it needs a square grid".into());
            }
            ("Diagonal", "-1") => self.add_region("diagonal", Cell::new(0, 0).run([1, 1], side).collect()),
            ("Diagonal", "1") => self.add_region("diagonal", Cell::new(0, side - 1).run([1, -1], side).collect()),
            ("Diagonal", _) => return Err("a diagonal is 1 or -1".into()),
            ("Windoku", _) => {
                for cells in self.rectangles(if has_region_size { self.region_size } else { self.count() as usize }, 1)
                {
                    self.add_region("window", cells);
                }
            }
            ("Var", name) if name.is_empty() || !name.bytes().all(|letter| letter.is_ascii_uppercase()) => {
                return Err("a name is letters from A to Z".into());
            }
            ("Var", name) => match measures(item.argument(2)) {
                Some([_, width]) if width > LONGEST_SIDE => {
                    return Err("a group has at most 16 columns".into());
                }
                Some([rows, width]) if rows > 0 && width > 0 => {
                    self.add_group(&format!("V{name}"), rows.saturating_mul(width), width)?
                }
                _ => {
                    let count = item.argument(2).parse().unwrap_or(1).max(1);
                    self.add_group(&format!("V{name}"), count, self.board.columns())?;
                }
            },
            ("Doppelganger", _) => {
                for (prefix, count) in [("DGB", self.tiles.len()), ("DGC", side), ("DGR", side), ("DGZ", 1)] {
                    self.add_group(prefix, count, side)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn add_region(&mut self, family: &'static str, cells: Vec<Cell>) {
        if !self.regions.iter().any(|(known, own)| *known == family && *own == cells) {
            self.regions.push((family, cells));
        }
    }

    /// The boxes of so many cells, as near square as will tile the grid, with a gap around each.
    fn rectangles(&self, size: usize, gap: usize) -> Vec<Vec<Cell>> {
        let [rows, columns] = [self.board.rows(), self.board.columns()];
        let divisors = (2..=size.isqrt()).rev().filter(|&low| size.is_multiple_of(low));
        let mut shapes = divisors.flat_map(|low| [[low, size / low], [size / low, low]]);
        let Some([height, width]) = shapes.find(|[height, width]| rows % height == 0 && columns % width == 0) else {
            return Vec::new();
        };
        let starts =
            |extent: usize, side: usize| (gap..side).step_by(extent + gap).filter(move |at| at + extent + gap <= side);
        let from = |top, left| (0..size).map(|at| Cell::new(top + at / width, left + at % width)).collect();
        starts(height, rows).flat_map(|top| starts(width, columns).map(move |left| from(top, left))).collect()
    }

    fn add_jigsaw(&mut self, map: &str) -> Result<(), Fault> {
        if map.chars().count() != self.board.cell_count() {
            return Err(fault!("the map has {} cells, but needs {}", map.chars().count(), self.board.cell_count()));
        }
        let mut by_label = BTreeMap::<char, Vec<Cell>>::new();
        for (cell, label) in self.board.places().zip(map.chars()) {
            by_label.entry(label).or_default().push(cell);
        }
        let mut groups: Vec<Vec<Cell>> = by_label.into_values().collect();
        if groups.len() == 1 {
            return Ok(());
        }
        groups.sort();
        let sizes = self.board.rows().max(self.board.columns())..=self.board.digit_count();
        let (regions, others): (Vec<_>, Vec<_>) = groups.into_iter().partition(|cells| sizes.contains(&cells.len()));
        // One group may be the cells that are in no region.
        if let Some(cells) = regions.iter().find(|cells| cells.len() != self.region_size).or(others.get(1)) {
            return Err(fault!("the region of {} has {} cells, but needs {}", cells[0], cells.len(), self.region_size));
        }
        let family = if self.family("box").is_empty() { "box" } else { "jigsaw" };
        self.regions.extend(regions.into_iter().map(|cells| (family, cells)));
        Ok(())
    }

    /// Its cells get their names once all groups are known.
    fn add_group(&mut self, prefix: &str, count: usize, width: usize) -> Result<(), Fault> {
        self.groups.insert(prefix.into(), Group { cells: vec![Cell::new(0, 0); count.min(MOST_CELLS)], width });
        if self.groups.values().map(|group| group.cells.len()).sum::<usize>() > MOST_CELLS {
            return Err(fault!("a puzzle may have at most {MOST_CELLS} cells"));
        }
        Ok(())
    }

    /// `a1` to `a99`, then `b1` and so on.
    fn name_extra_cells(&mut self) {
        let mut names =
            ('a'..='z').flat_map(|letter| (1..100).filter_map(move |at| Cell::extra(&format!("{letter}{at}"))));
        for (prefix, group) in self.groups.iter_mut().skip(1) {
            group.cells = names.by_ref().take(group.cells.len()).collect();
            for (&cell, at) in group.cells.iter().zip(1..) {
                self.ids.insert(if group.cells.len() == 1 { prefix.clone() } else { format!("{prefix}{at}") }, cell);
            }
        }
    }

    pub fn values(&self) -> RangeInclusive<i64> {
        self.board.value(1)..=self.board.value(1) + self.count() - 1
    }

    /// Of its values.
    pub fn count(&self) -> i64 {
        self.board.digit_count() as i64
    }

    pub fn cell(&self, id: &str) -> Result<Cell, Fault> {
        self.ids.get(&id.to_uppercase()).copied().ok_or_else(|| fault!("{} is no cell of this puzzle", excerpt(id)))
    }

    pub fn extra_cells(&self) -> impl Iterator<Item = Cell> {
        self.groups.values().skip(1).flat_map(|group| group.cells.iter().copied())
    }

    pub fn group(&self, prefix: &str) -> &[Cell] {
        &self.groups[prefix].cells
    }

    fn find(&self, cell: Cell) -> (&Group, usize) {
        let within = |group| Some((group, Group::place_of(group, cell)?));
        self.groups.values().find_map(within).expect("each cell is in a group")
    }

    /// The cell so many steps down and across, within its own grid or group.
    pub fn moved(&self, cell: Cell, [down, across]: [isize; 2]) -> Option<Cell> {
        let (group, at) = self.find(cell);
        let row = (at / group.width).checked_add_signed(down)?;
        let column = (at % group.width).checked_add_signed(across).filter(|&column| column < group.width)?;
        group.cells.get(row * group.width + column).copied()
    }

    /// The steps to the cell that comes so many places later in reading order, if its grid or group has one.
    pub fn steps(&self, cell: Cell, places: usize) -> Option<[isize; 2]> {
        let (group, at) = self.find(cell);
        let [from, to] = [at, at + places].map(|at| [at / group.width, at % group.width].map(|line| line as isize));
        (at + places < group.cells.len()).then_some([to[0] - from[0], to[1] - from[1]])
    }

    pub fn are_in_one_group(&self, first: Cell, second: Cell) -> bool {
        self.find(first).0.place_of(second).is_some()
    }

    pub fn family(&self, name: &str) -> Vec<&[Cell]> {
        self.regions.iter().filter(|(family, _)| *family == name).map(|(_, cells)| &cells[..]).collect()
    }

    pub fn rows(&self) -> Vec<Vec<Cell>> {
        self.group("").chunks(self.board.columns()).map(Vec::from).collect()
    }

    pub fn columns(&self) -> Vec<Vec<Cell>> {
        let column = |column| (0..self.board.rows()).map(|row| Cell::new(row, column)).collect();
        (0..self.board.columns()).map(column).collect()
    }

    pub fn puzzle(&self, clues: Grid, markings: Vec<Marking>, context: &mut Context) -> Result<Puzzle, Fault> {
        let is_full = |(_, cells): &(&str, Vec<Cell>)| cells.len() == self.board.digit_count();
        if self.board.is_square() && !self.is_raw && self.regions.iter().all(is_full) {
            let mut stated = Stated::latin(self.board.rows());
            stated.clues = clues;
            stated.markings = markings;
            self.regions.iter().for_each(|(family, cells)| stated.add_region(family, cells.clone()));
            return context.puzzle_of_stated(stated);
        }
        let mut regions = vec![json!({"family": "row", "shape": "rows"}), json!({"family": "col", "shape": "columns"})];
        for family in ["box", "jigsaw", "diagonal", "window"] {
            let lists: Vec<String> = self.family(family).into_iter().map(list).collect();
            regions.extend((!lists.is_empty()).then(|| json!({"family": family, "cells": lists})));
        }
        let (name, regions) = if self.is_raw { ("board", Vec::new()) } else { ("custom", regions) };
        let file = json!({"version": 3, "name": name, "board": self.board.measures(), "regions": regions});
        let variant = Carried { rules: Some(file), ..Carried::default() }.to_variant(0)?;
        if context.options.variant.as_ref().is_some_and(|chosen| !chosen.has_regions_of(&variant)) {
            return Err(fault!("this puzzle states its own board; leave out ").naming(Setting::Variant, ""));
        }
        let symbols = context.symbols_on(&self.board)?;
        let puzzle = Puzzle::in_symbols(clues, &variant, symbols).map_err(|error| fault!("{error}"))?;
        puzzle.with_markings(&[&markings[..], &context.options.markings].concat())
    }
}

impl Group {
    fn place_of(&self, cell: Cell) -> Option<usize> {
        self.cells.binary_search(&cell).ok()
    }
}
