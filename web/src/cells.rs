//! How the page counts: cells from 0 in reading order without the holes, and digits from 1 whatever their values.

use bincube::sudoku::{Clue, Grid, Puzzle};
use serde_json::{Value, json};

pub struct Cells {
    /// For each cell, its row and its column, from 0.
    pub places: Vec<(usize, usize)>,
    columns: usize,
    lowest: u8,
}

impl Cells {
    pub fn of(puzzle: &Puzzle) -> Self {
        let grid = puzzle.clues();
        let all = (0..grid.rows()).flat_map(|row| (0..grid.columns()).map(move |column| (row, column)));
        let places = all.filter(|&(row, column)| grid.has_cell(row, column)).collect();
        Self { places, columns: grid.columns(), lowest: *grid.digit_range().start() }
    }

    pub fn number_at(&self, place: (usize, usize)) -> usize {
        self.places.partition_point(|&other| other < place)
    }

    /// For a place in reading order with the holes counted.
    pub fn number_of_place(&self, place: usize) -> usize {
        self.number_at((place / self.columns, place % self.columns))
    }

    pub fn digit_of(&self, value: u8) -> u8 {
        value + 1 - self.lowest
    }

    pub fn digits(&self, grid: &Grid) -> Vec<u8> {
        grid.digits()[..self.places.len()].into()
    }

    /// From a list that has an entry for each hole too.
    pub fn candidates(&self, by_place: &[Vec<u8>]) -> Vec<Vec<u8>> {
        let values = self.places.iter().map(|&(row, column)| &by_place[row * self.columns + column]);
        values.map(|values| values.iter().map(|&value| self.digit_of(value)).collect()).collect()
    }

    pub fn clues<'a>(&self, clues: impl IntoIterator<Item = &'a Clue>) -> Value {
        let record = |&Clue { row, column, digit }: &Clue| json!({"row": row, "column": column, "cell": self.number_at((row - 1, column - 1)), "digit": self.digit_of(digit)});
        clues.into_iter().map(record).collect()
    }
}
