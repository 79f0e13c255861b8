//! What a picture of a grid holds: cell by cell for a terminal, and as shapes for everything else.

use std::borrow::Cow;

use super::genres::Piece;
use super::looks::{self, Look};
use super::marks::Marks;
use super::shape::{Ink, Pen, Point, Print, Role, Shape, along, centre, stroke};
use super::tags::{BOTTOM_LEFT, TOP_LEFT};
use crate::puzzle::Puzzle;
use crate::puzzle::board::Board;
use crate::puzzle::genre::Genre;
use crate::puzzle::grid::{Cell, Digit, EMPTY, Grid};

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
    /// Room on the left and above, for a nonogram's clues.
    pub clue_room: [usize; 2],
    pub marks: Marks<'a>,
    pub(super) genre: Option<&'a Genre>,
    pub piece: Option<Piece>,
    /// Whether some cells are filled, and some are not.
    pub(super) is_partly_filled: bool,
    pub(super) walls: Walls,
    /// The extra cells that are filled, such as `y = 2, z = 0`.
    pub extra: Option<String>,
}

/// Where thick lines stand.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Walls {
    /// Between blocks, and along the outline.
    Blocks,
    /// Between cells inside and outside a loop. There are no thin lines.
    Loop,
    /// Round every cell and every hole.
    Everywhere,
}

#[derive(Clone, Default)]
pub(super) struct Square<'a> {
    pub symbol: Option<Cow<'a, str>>,
    pub is_clue: bool,
    pub is_shaded: bool,
    pub letters: Vec<String>,
    /// Walls stand between different blocks.
    pub block: usize,
    /// `None` while the cell is empty, and where the scene has no pieces.
    pub has_piece: Option<bool>,
    /// A genre's number, which stays whatever the cell holds.
    pub printed: String,
    pub colour: Option<[u8; 3]>,
}

impl<'a> Scene<'a> {
    /// `grid` is the clues, or a solution.
    pub fn new(puzzle: &'a Puzzle, grid: &Grid) -> Self {
        Self::with_marks(grid, Marks::of(puzzle, None))
    }

    pub(super) fn on_paper(puzzle: &'a Puzzle, grid: &Grid, print: Print) -> Self {
        Self::with_marks(grid, Marks::of(puzzle, Some(print)))
    }

    fn with_marks(grid: &Grid, marks: Marks<'a>) -> Self {
        let puzzle = marks.puzzle;
        let board = puzzle.board();
        let genre = puzzle.rules.genre.as_deref();
        let piece = genre.and_then(Piece::of);
        let square = |cell: Cell| Square {
            has_piece: (piece.is_some() && grid[cell] != EMPTY).then(|| board.value(grid[cell]) == 1),
            symbol: (grid[cell] != EMPTY).then(|| puzzle.shown_symbols().spell(grid[cell])),
            is_clue: puzzle.clues[cell] != EMPTY,
            ..Square::default()
        };
        let empty_cells = board.drawn_cells().filter(|&cell| grid[cell] == EMPTY).count();
        let extra: Vec<String> = grid.extra().iter().map(|(name, value)| format!("{name} = {value}")).collect();
        let mut scene = Self {
            board,
            squares: board.drawn_cells().map(square).collect(),
            symbol_width: puzzle.shown_symbols().spell(board.digit_count() as Digit).len(),
            has_answers: *grid != puzzle.clues,
            key: where_grids_start(puzzle).into_iter().collect(),
            marks,
            clue_room: [0; 2],
            genre,
            piece,
            is_partly_filled: (1..board.drawn_cells().count()).contains(&empty_cells),
            walls: Walls::Blocks,
            extra: (!extra.is_empty()).then(|| extra.join(", ")),
        };
        if let Some(genre) = genre {
            scene.print(genre);
        }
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
        scene.tag_letters();
        scene
    }

    /// They leave the top left corner to a cage's total.
    fn tag_letters(&mut self) {
        let tags = &mut self.marks.tags;
        let corner = if self.board.drawn_cells().any(|cell| tags.has(cell, TOP_LEFT)) { BOTTOM_LEFT } else { TOP_LEFT };
        for (cell, square) in self.board.drawn_cells().zip(&self.squares) {
            square.letters.iter().for_each(|letter| tags.add(cell, corner, letter));
        }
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

    pub(super) fn square_mut(&mut self, cell: Cell) -> &mut Square<'a> {
        &mut self.squares[self.board.index(cell)]
    }

    /// Whether a genre's number stands in the cell.
    pub fn has_number_in(&self, cell: Cell) -> bool {
        !self.square(cell).printed.is_empty()
    }

    /// Where the board starts in the picture: across and down, in cells.
    pub(super) fn corner(&self) -> [usize; 2] {
        self.clue_room.map(|room| room + self.marks.margin)
    }

    /// Across and down, in cells, with the margins.
    pub(super) fn extent(&self) -> [usize; 2] {
        let [left, top] = self.corner();
        [left + self.board.columns(), top + self.board.rows()].map(|side| side + self.marks.margin)
    }

    /// `None` in a hole and outside the board.
    pub(super) fn cell_at(&self, row: usize, column: usize) -> Option<Cell> {
        let is_inside = row < self.board.rows() && column < self.board.columns();
        is_inside.then(|| Cell::new(row, column)).filter(|&cell| self.board.has(cell))
    }

    /// Each place is a row and a column, and may be off the board.
    fn has_wall_between(&self, places: [[usize; 2]; 2]) -> bool {
        let squares = places.map(|[row, column]| self.cell_at(row, column).map(|cell| self.square(cell)));
        match self.walls {
            Walls::Blocks => squares[0].map(|square| square.block) != squares[1].map(|square| square.block),
            Walls::Loop => {
                let are_inside = squares.map(|square| square.map_or(Some(false), |square| square.has_piece));
                matches!(are_inside, [Some(first), Some(second)] if first != second)
            }
            Walls::Everywhere => {
                places.iter().any(|&[row, column]| row < self.board.rows() && column < self.board.columns())
            }
        }
    }

    pub(super) fn has_wall_left_of(&self, row: usize, column: usize) -> bool {
        self.has_wall_between([[row, column.wrapping_sub(1)], [row, column]])
    }

    pub(super) fn has_wall_above(&self, row: usize, column: usize) -> bool {
        self.has_wall_between([[row.wrapping_sub(1), column], [row, column]])
    }

    /// From the back to the front.
    pub fn shapes(&self) -> Vec<Shape<'a>> {
        let cells = self.board.drawn_cells();
        let shades = cells.clone().filter(|&cell| self.square(cell).is_shaded).map(Shape::Shade);
        let lines = [Shape::Lines(Pen::Thin, self.thin_lines()), Shape::Lines(Pen::Wall, self.walls())];
        let pieces = cells.clone().flat_map(|cell| self.piece_in(cell));
        let (inside_loop, pieces): (Vec<_>, Vec<_>) = pieces.partition(|shape| matches!(shape, Shape::Shade(_)));
        let texts = cells.filter_map(|cell| self.symbol_of(cell));
        let below = shades.chain(inside_loop).chain(self.marks.below_lines()).chain(self.halos());
        below.chain(lines).chain(pieces).chain(self.marks.above_lines()).chain(texts).collect()
    }

    fn halos(&self) -> impl Iterator<Item = Shape<'a>> {
        let cells = self.board.drawn_cells().filter(|cell| self.marks.is_on_paper && self.marks.crossed.contains(cell));
        cells.filter_map(|cell| match self.symbol_of(cell)? {
            Shape::Text { centre, height, text, .. } => Some(Shape::Text { centre, height, text, role: Role::Halo }),
            _ => None,
        })
    }

    /// A clue can't be bold here, so it gets a frame.
    fn piece_in(&self, cell: Cell) -> Vec<Shape<'a>> {
        let square = self.square(cell);
        let Some((piece, has_piece)) = self.piece.zip(square.has_piece) else { return Vec::new() };
        let shape = if has_piece { Some(piece.shape(cell)) } else { self.is_partly_filled.then(|| piece.dot(cell)) };
        let frame = (square.is_clue && self.has_answers).then(|| {
            let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]];
            stroke(corners.map(|way| along(centre(cell), way, 0.41)), 0.06, Ink::Tint([255, 140, 26]))
        });
        shape.into_iter().chain(frame).collect()
    }

    /// The extra cells and the legend, in lines of about so many characters.
    pub(super) fn legend_lines(&self, width: usize) -> Vec<String> {
        let options = textwrap::Options::new(width.max(24)).subsequent_indent("\u{a0}\u{a0}");
        let entries = self.extra.iter().chain(&self.marks.legend);
        entries.flat_map(|entry| textwrap::wrap(entry, &options)).map(Cow::into_owned).collect()
    }

    /// Between cells. Each runs on until it meets a hole or the edge.
    fn thin_lines(&self) -> Vec<[Point; 2]> {
        if self.walls == Walls::Loop {
            return Vec::new();
        }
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
        let cages = &self.marks.bold_cages;
        // A cell in no bold cage is one by itself.
        let cage_at =
            |[row, column]: [usize; 2]| self.cell_at(row, column).map(|cell| *cages.get(&cell).unwrap_or(&cell));
        let parts_cages = |first, second| !cages.is_empty() && cage_at(first) != cage_at(second);
        let mut walls = Vec::new();
        let corners_in = |row| (0..=self.board.columns()).map(move |column| (row, column));
        for (row, column) in (0..=self.board.rows()).flat_map(corners_in) {
            let x = column as f32;
            let y = row as f32;
            let is_left =
                self.has_wall_left_of(row, column) || parts_cages([row, column.wrapping_sub(1)], [row, column]);
            let is_above =
                self.has_wall_above(row, column) || parts_cages([row.wrapping_sub(1), column], [row, column]);
            walls.extend(is_left.then_some([[x, y], [x, y + 1.0]]));
            walls.extend(is_above.then_some([[x, y], [x + 1.0, y]]));
        }
        walls
    }

    fn symbol_of(&self, cell: Cell) -> Option<Shape<'a>> {
        let square = Some(self.square(cell)).filter(|_| self.piece.is_none())?;
        let (usual, room) = [(0.65, 0.85), (0.525, 0.66), (0.4, 0.45)][self.symbol_width - 1];
        Some(Shape::Text {
            centre: self.marks.tags.place_for_digit(cell),
            height: self.marks.print.height(usual, room),
            text: square.symbol.clone()?,
            role: if square.is_clue { Role::Clue } else { Role::Answer },
        })
    }
}

/// Where grids overlap much, the outline doesn't show them.
pub(super) fn where_grids_start(puzzle: &Puzzle) -> Option<String> {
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
pub(super) fn letters(number: usize) -> String {
    let before = (number / 26).checked_sub(1).map(letters).unwrap_or_default();
    format!("{before}{}", char::from(b'a' + (number % 26) as u8))
}
