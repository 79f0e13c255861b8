//! A grid for the terminal.

use std::fmt::Write;

use anstyle::{Ansi256Color, AnsiColor, Style};

use super::layout::Layout;
use crate::sudoku::puzzle::Puzzle;
use crate::sudoku::puzzle::grid::{Cell, Digit, EMPTY, Grid};

/// Indexed by the walls that meet: up 1, down 2, left 4, right 8.
const JUNCTIONS: [char; 16] = [' ', '│', '│', '│', '─', '┘', '┐', '┤', '─', '└', '┌', '├', '─', '┴', '┬', '┼'];

/// Without colour, clues stand in brackets among the answers, and shading is drawn with `░`.
pub(crate) fn draw(puzzle: &Puzzle, grid: &Grid, colour: bool) -> String {
    let layout = Layout::new(&puzzle.rules);
    let size = layout.size;
    let width = puzzle.symbols.spell(size as Digit).len();
    let has_answers = *grid != puzzle.clues;
    let cell_text = |cell: Cell| {
        let symbol = if grid[cell] == EMPTY { "·".into() } else { puzzle.symbols.spell(grid[cell]) };
        let (is_clue, is_shaded) = (puzzle.clues[cell] != EMPTY, layout.is_shaded(cell));
        if colour {
            let style = style(is_clue, is_shaded);
            format!("{style} {symbol:>width$} {style:#}")
        } else if is_clue && has_answers {
            format!("[{symbol:>width$}]")
        } else {
            format!("{0}{symbol:>width$}{0}", if is_shaded { '░' } else { ' ' })
        }
    };
    let walled_columns: Vec<bool> =
        (0..=size).map(|column| (0..size).any(|row| layout.has_wall_left_of(row, column))).collect();

    let mut text = String::new();
    for row in 0..=size {
        if (0..size).any(|column| layout.has_wall_above(row, column)) {
            for (column, &is_walled) in walled_columns.iter().enumerate() {
                if is_walled {
                    text.push(junction(&layout, row, column));
                }
                if column < size {
                    text += &if layout.has_wall_above(row, column) { "─" } else { " " }.repeat(width + 2);
                }
            }
            text.push('\n');
        }
        for (column, &is_walled) in walled_columns.iter().enumerate().filter(|_| row < size) {
            if is_walled {
                text.push(if layout.has_wall_left_of(row, column) { '│' } else { ' ' });
            }
            _ = if column < size { text.write_str(&cell_text(Cell::new(row, column))) } else { text.write_char('\n') };
        }
    }
    text
}

/// A shaded cell sets both of its colours, so that it reads on light and dark terminals alike.
fn style(is_clue: bool, is_shaded: bool) -> Style {
    let shade = Some(Ansi256Color(252).into());
    match (is_clue, is_shaded) {
        (true, true) => Ansi256Color(16).on_default().bg_color(shade).bold(),
        (false, true) => Ansi256Color(25).on_default().bg_color(shade),
        (true, false) => Style::new().bold(),
        (false, false) => AnsiColor::Cyan.on_default(),
    }
}

fn junction(layout: &Layout, row: usize, column: usize) -> char {
    let walls = [
        row > 0 && layout.has_wall_left_of(row - 1, column),
        layout.has_wall_left_of(row, column),
        column > 0 && layout.has_wall_above(row, column - 1),
        layout.has_wall_above(row, column),
    ];
    JUNCTIONS[walls.iter().enumerate().map(|(bit, &wall)| usize::from(wall) << bit).sum::<usize>()]
}
