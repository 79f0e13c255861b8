//! What a picture of a grid holds: cell by cell for a terminal, and as shapes for everything else.

use std::borrow::Cow;

use super::looks::{self, Look};
use super::marks::Marks;
use super::shape::{Pen, Point, Role, Shape, centre};
use crate::puzzle::Puzzle;
use crate::puzzle::board::Board;
use crate::puzzle::grid::{Cell, Digit, EMPTY, Grid};
use crate::puzzle::marking::Marking;

pub(crate) struct Scene<'a> {
    pub board: &'a Board,
    /// In the order of the board's cells.
    squares: Vec<Square<'a>>,
    /// The characters in the longest symbol.
    pub symbol_width: usize,
    /// Whether there is more in the grid than the clues.
    pub has_answers: bool,
    /// A phrase for each family that is shaded or lettered.
    pub key: Vec<String>,
    /// The room that clues take on each side of the grid, in cells.
    pub margin: usize,
    pub marks: Marks,
    /// The extra cells that are filled, such as `y = 2, z = 0`.
    pub extra: Option<String>,
}

#[derive(Clone, Default)]
pub(super) struct Square<'a> {
    pub symbol: Option<Cow<'a, str>>,
    pub is_clue: bool,
    pub is_shaded: bool,
    pub letters: Vec<String>,
    /// Walls stand between different blocks.
    block: usize,
}

impl<'a> Scene<'a> {
    /// `grid` is the clues, or a solution.
    pub fn new(puzzle: &'a Puzzle, grid: &Grid) -> Self {
        let board = puzzle.board();
        let square = |cell: Cell| Square {
            symbol: (grid[cell] != EMPTY).then(|| puzzle.shown_symbols().spell(grid[cell])),
            is_clue: puzzle.clues[cell] != EMPTY,
            ..Square::default()
        };
        let markings = || puzzle.rules.in_force().map(|marked| &marked.marking);
        let extra: Vec<String> = grid.extra().iter().map(|(name, value)| format!("{name} = {value}")).collect();
        let mut scene = Self {
            board,
            squares: board.drawn_cells().map(square).collect(),
            symbol_width: puzzle.shown_symbols().spell(board.digit_count() as Digit).len(),
            has_answers: *grid != puzzle.clues,
            key: where_grids_start(puzzle).into_iter().collect(),
            margin: markings().any(Marking::is_outside).into(),
            marks: Marks::of(markings(), board),
            extra: (!extra.is_empty()).then(|| extra.join(", ")),
        };
        scene.marks.legend.extend(super::objective_line(puzzle));
        let mut lettered = 0;
        for family in looks::of(&puzzle.rules) {
            let first = lettered;
            for (number, region) in family.regions.iter().enumerate() {
                for &cell in &region.cells {
                    let square = &mut scene.squares[board.index(cell)];
                    match family.look {
                        Look::Walled => square.block = number,
                        Look::Shaded => square.is_shaded = true,
                        Look::Lettered => square.letters.push(letters(first + number)),
                    }
                }
            }
            match family.look {
                Look::Walled => {}
                Look::Shaded => scene.key.push(format!("{} cells are shaded", family.name)),
                Look::Lettered => {
                    lettered += family.regions.len();
                    scene.key.push(format!("cells with the same letter form a {}", family.name));
                }
            }
        }
        scene
    }

    /// Puts a text in place of each cell's symbol.
    pub(super) fn write_all(&mut self, texts: impl Iterator<Item = String>) {
        for (square, text) in self.squares.iter_mut().zip(texts) {
            self.symbol_width = self.symbol_width.max(text.chars().count());
            square.symbol = (!text.is_empty()).then_some(text.into());
        }
    }

    pub(super) fn square(&self, cell: Cell) -> &Square<'a> {
        &self.squares[self.board.index(cell)]
    }

    /// Across and down, in cells, with the margins.
    pub(super) fn extent(&self) -> [usize; 2] {
        [self.board.columns(), self.board.rows()].map(|side| side + 2 * self.margin)
    }

    /// `None` in a hole and outside the board.
    pub(super) fn cell_at(&self, row: usize, column: usize) -> Option<Cell> {
        let is_inside = row < self.board.rows() && column < self.board.columns();
        is_inside.then(|| Cell::new(row, column)).filter(|&cell| self.board.has(cell))
    }

    /// `None` where there is no cell, so that the outline is a wall too.
    fn block_at(&self, row: Option<usize>, column: Option<usize>) -> Option<usize> {
        Some(self.square(self.cell_at(row?, column?)?).block)
    }

    pub(super) fn has_wall_left_of(&self, row: usize, column: usize) -> bool {
        self.block_at(Some(row), column.checked_sub(1)) != self.block_at(Some(row), Some(column))
    }

    pub(super) fn has_wall_above(&self, row: usize, column: usize) -> bool {
        self.block_at(row.checked_sub(1), Some(column)) != self.block_at(Some(row), Some(column))
    }

    /// From the back to the front.
    pub fn shapes(&self) -> Vec<Shape<'a>> {
        let cells = self.board.drawn_cells();
        let shades = cells.clone().filter(|&cell| self.square(cell).is_shaded).map(Shape::Shade);
        let lines = [Shape::Lines(Pen::Thin, self.thin_lines()), Shape::Lines(Pen::Wall, self.walls())];
        let texts = cells.flat_map(|cell| [self.label_of(cell), self.symbol_of(cell)]).flatten();
        shades.chain(self.marks.under.clone()).chain(lines).chain(self.marks.over.clone()).chain(texts).collect()
    }

    /// The extra cells and the legend, in lines of about so many characters.
    pub(super) fn legend_lines(&self, width: usize) -> Vec<String> {
        let options = textwrap::Options::new(width.max(24)).subsequent_indent("\u{a0}\u{a0}");
        let entries = self.extra.iter().chain(&self.marks.legend);
        entries.flat_map(|entry| textwrap::wrap(entry, &options)).map(Cow::into_owned).collect()
    }

    /// Between cells. Each runs on until it meets a hole or the edge.
    fn thin_lines(&self) -> Vec<[Point; 2]> {
        let longest = self.board.rows().max(self.board.columns());
        let has = |row, column| self.cell_at(row, column).is_some();
        let mut lines = Vec::new();
        for line in 1..longest {
            let at = line as f32;
            let upright = runs(longest, |row| has(row, line - 1) && has(row, line));
            lines.extend(upright.iter().map(|run| run.map(|y| [at, y])));
            let flat = runs(longest, |column| has(line - 1, column) && has(line, column));
            lines.extend(flat.iter().map(|run| run.map(|x| [x, at])));
        }
        lines
    }

    fn walls(&self) -> Vec<[Point; 2]> {
        let mut walls = Vec::new();
        let corners_in = |row| (0..=self.board.columns()).map(move |column| (row, column));
        for (row, column) in (0..=self.board.rows()).flat_map(corners_in) {
            let x = column as f32;
            let y = row as f32;
            walls.extend(self.has_wall_left_of(row, column).then_some([[x, y], [x, y + 1.0]]));
            walls.extend(self.has_wall_above(row, column).then_some([[x, y], [x + 1.0, y]]));
        }
        walls
    }

    fn symbol_of(&self, cell: Cell) -> Option<Shape<'a>> {
        let square = self.square(cell);
        Some(Shape::Text {
            centre: centre(cell),
            height: [0.65, 0.525, 0.4][self.symbol_width - 1],
            text: square.symbol.clone()?,
            role: if square.is_clue { Role::Clue } else { Role::Answer },
        })
    }

    /// In the top left corner.
    fn label_of(&self, cell: Cell) -> Option<Shape<'a>> {
        const ADVANCE: f32 = 0.55;
        let text = Some(self.square(cell).letters.join(",")).filter(|text| !text.is_empty())?;
        let height = (0.85 / ADVANCE / text.len() as f32).min(0.27);
        let centre =
            [cell.column() as f32 + 0.09 + height * ADVANCE * text.len() as f32 / 2.0, cell.row() as f32 + 0.19];
        Some(Shape::Text { centre, height, text: text.into(), role: Role::Label })
    }
}

/// Where grids overlap much, the outline doesn't show them.
fn where_grids_start(puzzle: &Puzzle) -> Option<String> {
    let origins: Vec<String> = puzzle.rules.definition.origins().iter().map(Cell::to_string).collect();
    let size = puzzle.board().digit_count();
    (origins.len() > 1).then(|| format!("the {size}×{size} grids start at {}", origins.join(" ")))
}

/// The start and the end of each stretch of the numbers below `length` that pass a test.
fn runs(length: usize, test: impl Fn(usize) -> bool) -> Vec<[f32; 2]> {
    let mut runs: Vec<[usize; 2]> = Vec::new();
    for at in (0..length).filter(|&at| test(at)) {
        match runs.last_mut() {
            Some([_, end]) if *end == at => *end += 1,
            _ => runs.push([at, at + 1]),
        }
    }
    runs.into_iter().map(|run| run.map(|end| end as f32)).collect()
}

/// `a` to `z`, then `aa`, `ab`, ….
fn letters(number: usize) -> String {
    let before = (number / 26).checked_sub(1).map(letters).unwrap_or_default();
    format!("{before}{}", char::from(b'a' + (number % 26) as u8))
}
