//! The types that speak of the whole grid, and stand only at the top level.

use super::phrases::{Lines, Written, all, count, list, pairs, same_values};
use super::writer::Writer;
use crate::puzzle::grid::Cell;

impl Writer<'_> {
    pub fn strict_kropki(&self) -> Lines {
        if !self.layout.board.starts_at_zero() {
            return vec!["non-consecutive".into(), "all-black-dots".into()];
        }
        let bare = self.neighbours().filter(|pair| !self.dotted.contains(pair));
        bare.map(|[a, b]| format!("abs({a} - {b}) != 1 and {a} != 2*{b} and {b} != 2*{a}")).collect()
    }

    /// Our own rule spares the neighbours that have a dot.
    pub fn anti_consecutive(&self) -> Lines {
        let spared = self.neighbours().filter(|pair| self.dotted.contains(pair));
        spared.map(|[a, b]| format!("abs({a} - {b}) != 1")).chain(["non-consecutive".into()]).collect()
    }

    fn neighbours(&self) -> impl Iterator<Item = [Cell; 2]> {
        let from = move |cell| {
            [[0, 1], [1, 0]].into_iter().filter_map(move |step| Some([cell, self.layout.moved(cell, step)?]))
        };
        self.layout.board.places().flat_map(from)
    }

    /// A line for each cell, about those after it.
    pub fn anti_taxicab(&self) -> Lines {
        let cells = self.layout.group("");
        let apart = |[a, b]: [Cell; 2]| {
            let distance = (a.row().abs_diff(b.row()) + a.column().abs_diff(b.column())) as i64;
            let may_agree = self.layout.is_raw || a.row() != b.row() && a.column() != b.column();
            (may_agree && distance <= self.layout.count()).then(|| format!("{} < 2", count(&[a, b], [distance])))
        };
        let from = |at: usize| cells[at + 1..].iter().filter_map(|&other| apart([cells[at], other])).collect();
        (0..cells.len()).map(from).filter(|lines: &Lines| !lines.is_empty()).map(|lines| all(&lines)).collect()
    }

    pub fn disjoint_sets(&self) -> Lines {
        let tiles = &self.layout.tiles;
        if self.layout.board.is_square() && tiles.len() == self.layout.board.rows() && !self.has("NoBoxes") {
            return vec!["disjoint-groups".into()];
        }
        let at_place =
            |place: usize| format!("distinct {}", list(&Vec::from_iter(tiles.iter().map(|tile| tile[place]))));
        (0..tiles.first().map_or(0, Vec::len)).map(at_place).collect()
    }

    pub fn region_same_values(&self) -> Lines {
        let lines = [self.layout.rows(), self.layout.columns()].concat();
        let mut regions = [self.layout.family("box"), self.layout.family("jigsaw")].concat();
        regions.extend(lines.iter().map(Vec::as_slice));
        let largest = regions.iter().map(|cells| cells.len()).max().unwrap_or(0);
        regions.retain(|cells| cells.len() == largest);
        if largest as i64 == self.layout.count() { Vec::new() } else { same_values(&regions, self.layout.values()) }
    }

    /// Each 2×2 square has a value of each of three classes.
    pub fn in_each_square(&self, class_of: fn(i64) -> i64) -> Lines {
        let class = |class: i64| self.layout.values().filter(move |&value| class_of(value) == class);
        let squares = self.layout.board.places().filter_map(|corner| self.square_from(corner));
        squares.map(|cells| all(&[0, 1, 2].map(|own| format!("{} in 1,2", count(&cells, class(own)))))).collect()
    }

    pub fn flatmates(&self) -> Lines {
        let around = |cell: Cell| {
            let mate = |down, value| self.layout.moved(cell, [down, 0]).map(|mate| format!(" or {mate} = {value}"));
            format!("{cell} != 5{}{}", mate(-1, 1).unwrap_or_default(), mate(1, 9).unwrap_or_default())
        };
        self.layout.board.places().map(around).collect()
    }

    /// Each row, column and box has an extra cell for the value that it lacks.
    pub fn doppelganger(&self) -> Written {
        let layout = self.layout;
        let side = layout.board.rows();
        let fits = [layout.board.columns(), layout.region_size] == [side; 2] && layout.values() == (0..=side as i64);
        self.needs(fits, "an N×N grid with the values 0 to N, and boxes of N cells")?;
        let mut families = vec![(layout.rows(), layout.group("DGC")), (layout.columns(), layout.group("DGR"))];
        let mut zeros = layout.group("DGZ").to_vec();
        if self.has("NoBoxes") || layout.tiles.is_empty() {
            zeros.extend(layout.group("DGB"));
        } else {
            families.push((layout.tiles.clone(), layout.group("DGB")));
        }
        let mut lines: Lines = zeros.iter().map(|cell| format!("{cell} = 0")).collect();
        for (regions, lacking) in &families {
            lines.push(format!("distinct {} {}", list(lacking), zeros[0]));
            lines.extend(regions.iter().zip(*lacking).map(|(cells, own)| format!("distinct {} {own}", list(cells))));
        }
        for cell in layout.board.places() {
            let around = families.iter().flat_map(|(regions, lacking)| regions.iter().zip(*lacking));
            let lacking: Vec<_> = around.filter(|(cells, _)| cells.contains(&cell)).map(|(_, own)| own).collect();
            lines.extend(pairs(&lacking).map(|[a, b]| format!("if {cell} = 0 then {a} != {b}")));
        }
        Ok(lines)
    }
}
