//! A grid with cages for the terminal. Every edge gets a line of text or a column, since any may be a cage's.

use super::cages::cage_label;
use super::looks::is_connected;
use super::marks::is_off_the_board;
use super::scene::Scene;
use super::terminal::{JUNCTIONS, cell_text, end_line};
use crate::puzzle::board::Board;
use crate::puzzle::grid::Cell;
use crate::puzzle::marking::Marking;

/// Upright and flat: for no wall, a cage's, a box's, and both.
const WALLS: [[char; 4]; 2] = [[' ', '│', '┊', '┃'], [' ', '─', '┈', '━']];

pub(super) struct Cages<'a> {
    board: &'a Board,
    /// For each cell, the first cell of its cage.
    owners: Vec<Option<Cell>>,
    labels: Vec<String>,
}

impl<'a> Cages<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self { board, owners: vec![None; board.cell_count()], labels: vec![String::new(); board.cell_count()] }
    }

    /// Returns whether the marking can be drawn: it is a cage in one piece, clear of the others.
    pub fn add(&mut self, marking: &Marking) -> bool {
        let is_free = |&cell: &Cell| self.owners[self.board.index(cell)].is_none();
        let is_clear = !is_off_the_board(marking) && marking.cells.iter().all(is_free);
        let Some((label, &first)) =
            cage_label(marking).zip(marking.cells.iter().min()).filter(|_| is_clear && is_connected(&marking.cells))
        else {
            return false;
        };
        for &cell in marking.cells.iter() {
            self.owners[self.board.index(cell)] = Some(first);
        }
        // A cage with no sum must not look like the space between cages.
        self.labels[self.board.index(first)] = if label.is_empty() { "≠".into() } else { label };
        true
    }

    pub fn is_empty(&self) -> bool {
        self.owners.iter().all(Option::is_none)
    }

    /// Whether a cage's wall, or the frame, stands between a place and the one a step back from it.
    fn parts(&self, scene: &Scene, [row, column]: [usize; 2], [down, across]: [usize; 2]) -> bool {
        let owner = |row, column| scene.cell_at(row, column).map(|cell| self.owners[self.board.index(cell)]);
        owner(row, column) != owner(row.wrapping_sub(down), column.wrapping_sub(across))
    }

    fn junction(&self, scene: &Scene, row: usize, column: usize) -> char {
        let walls = [
            self.parts(scene, [row.wrapping_sub(1), column], [0, 1]),
            self.parts(scene, [row, column], [0, 1]),
            self.parts(scene, [row, column.wrapping_sub(1)], [1, 0]),
            self.parts(scene, [row, column], [1, 0]),
        ];
        JUNCTIONS[walls.iter().enumerate().map(|(bit, &wall)| usize::from(wall) << bit).sum::<usize>()]
    }

    /// A cage's label stands in the wall above its first cell. Boxes that all readers know don't show through a cage's wall.
    pub fn draw(&self, scene: &Scene, has_known_boxes: bool, colour: bool) -> String {
        let wall = |way: usize, of_box: bool, of_cage: bool| {
            WALLS[way][2 * usize::from(of_box && !(of_cage && has_known_boxes)) + usize::from(of_cage)]
        };
        let width =
            self.labels.iter().map(|label| label.chars().count()).max().unwrap_or(0).max(scene.symbol_width + 2);
        let mut text = String::new();
        for row in 0..=self.board.rows() {
            for column in 0..=self.board.columns() {
                let flat = wall(1, scene.has_wall_above(row, column), self.parts(scene, [row, column], [1, 0]));
                let label = scene.cell_at(row, column).map_or("", |cell| &self.labels[self.board.index(cell)]);
                text.push(self.junction(scene, row, column));
                text.extend(label.chars().chain(std::iter::repeat(flat)).take(width));
            }
            end_line(&mut text);
            if row < self.board.rows() {
                for column in 0..=self.board.columns() {
                    text.push(wall(0, scene.has_wall_left_of(row, column), self.parts(scene, [row, column], [0, 1])));
                    text += &" ".repeat(width - scene.symbol_width - 2);
                    text += &cell_text(scene, row, column, colour);
                }
                end_line(&mut text);
            }
        }
        text
    }
}
