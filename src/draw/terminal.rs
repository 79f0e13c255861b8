//! A grid for the terminal.

use anstyle::{Ansi256Color, AnsiColor, Style};

use super::scene::Scene;
use super::terminal_cages::Cages;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Grid};
use crate::puzzle::marking::Marking;
use crate::puzzle::primitive::Digits;

/// Indexed by the walls that meet: up 1, down 2, left 4, right 8.
pub(super) const JUNCTIONS: [char; 16] =
    [' ', '│', '│', '│', '─', '┘', '┐', '┤', '─', '└', '┌', '├', '─', '┴', '┬', '┼'];

/// Cages are drawn, and other markings listed. Without colour, clues stand in brackets among the answers, and shading is drawn with `░`.
pub(crate) fn draw(puzzle: &Puzzle, grid: &Grid, colour: bool) -> String {
    let objective = super::objective_line(puzzle).map(|line| line + "\n");
    without_objective(puzzle, grid, colour) + &objective.unwrap_or_default()
}

/// The clues, with every rule and the objective in full, so that it reads back.
pub(crate) fn write(puzzle: &Puzzle, colour: bool) -> String {
    let objective = puzzle.objective().map(|objective| format!("{objective}\n"));
    with_rules(puzzle, &puzzle.clues, colour, Marking::to_string) + &objective.unwrap_or_default()
}

pub(crate) fn without_objective(puzzle: &Puzzle, grid: &Grid, colour: bool) -> String {
    with_rules(puzzle, grid, colour, super::rule_line)
}

fn with_rules(puzzle: &Puzzle, grid: &Grid, colour: bool, shown: fn(&Marking) -> String) -> String {
    let scene = Scene::new(puzzle, grid);
    let mut cages = Cages::new(puzzle.board());
    let undrawn = puzzle.rules.in_force().map(|marked| &marked.marking).filter(|marking| !cages.add(marking));
    let list: String = puzzle.rules.definitions.iter().chain(undrawn).map(|line| shown(line) + "\n").collect();
    let picture = if cages.is_empty() {
        framed(&scene, colour)
    } else {
        let definition = &puzzle.rules.definition;
        let has_known_boxes = definition.is_bare_board() || definition.name != "jigsaw" && definition.is_built_in();
        cages.draw(&scene, has_known_boxes, colour)
    };
    let extra = scene.extra.as_ref().map(|extra| format!("{extra}\n")).unwrap_or_default();
    picture + &extra + &letter_map(&scene) + &list
}

#[cfg(feature = "cli")]
pub(crate) fn draws_cages(puzzle: &Puzzle) -> bool {
    let mut cages = Cages::new(puzzle.board());
    puzzle.rules.in_force().any(|marked| cages.add(&marked.marking))
}

/// For each of the board's cells, some digits. Those of an extra cell stand below.
pub(crate) fn pencil_marks(puzzle: &Puzzle, by_cell: &[Digits]) -> String {
    let mut scene = Scene::new(puzzle, &puzzle.clues);
    let between = if scene.symbol_width > 1 { "," } else { "" };
    let spelled = |digits: &Digits| {
        digits.iter().map(|digit| puzzle.shown_symbols().spell(digit)).collect::<Vec<_>>().join(between)
    };
    scene.write_all(by_cell.iter().map(spelled));
    let board = puzzle.board();
    let listed = |cell: Cell| {
        let digits = by_cell[board.index(cell)];
        let values: Vec<String> = digits.iter().map(|digit| board.value_in(cell, digit).to_string()).collect();
        format!("{cell} in {{{}}}\n", values.join(", "))
    };
    framed(&scene, false) + &board.extra_cells().map(listed).collect::<String>()
}

/// With a text in each of the board's cells.
pub(crate) fn labelled(puzzle: &Puzzle, texts: impl Iterator<Item = String>) -> String {
    let mut scene = Scene::new(puzzle, &puzzle.clues);
    scene.write_all(texts);
    framed(&scene, false)
}

pub(super) fn cell_text(scene: &Scene, row: usize, column: usize, colour: bool) -> String {
    let width = scene.symbol_width;
    let Some(cell) = scene.cell_at(row, column) else { return " ".repeat(width + 2) };
    let square = scene.square(cell);
    let symbol = square.symbol.as_deref().unwrap_or("·");
    if colour {
        let style = style(square.is_clue, square.is_shaded);
        format!("{style} {symbol:>width$} {style:#}")
    } else if square.is_clue && scene.has_answers {
        format!("[{symbol:>width$}]")
    } else {
        format!("{0}{symbol:>width$}{0}", if square.is_shaded { '░' } else { ' ' })
    }
}

/// A cell has no room for its letters, so they stand below, as a comment.
fn letter_map(scene: &Scene) -> String {
    let board = scene.board;
    let label = |cell: Cell| scene.square(cell).letters.join(",");
    let width = board.drawn_cells().map(|cell| label(cell).len()).max().unwrap_or(0);
    if width == 0 {
        return String::new();
    }
    let mut text = String::new();
    for row in 0..board.rows() {
        text.push('#');
        for column in 0..board.columns() {
            let label = scene.cell_at(row, column).map(label);
            text += &format!(
                " {:>width$}",
                label.as_deref().map_or("", |label| if label.is_empty() { "." } else { label })
            );
        }
        end_line(&mut text);
    }
    text
}

/// Holes at its end leave no spaces behind.
pub(super) fn end_line(text: &mut String) {
    text.truncate(text.trim_end_matches(' ').len());
    text.push('\n');
}

fn framed(scene: &Scene, colour: bool) -> String {
    let rows = scene.board.rows();
    let columns = scene.board.columns();
    let walled_columns: Vec<bool> =
        (0..=columns).map(|column| (0..rows).any(|row| scene.has_wall_left_of(row, column))).collect();

    let mut text = String::new();
    for row in 0..=rows {
        if (0..columns).any(|column| scene.has_wall_above(row, column)) {
            for (column, &is_walled) in walled_columns.iter().enumerate() {
                if is_walled {
                    text.push(junction(scene, row, column));
                }
                text += &if scene.has_wall_above(row, column) { "─" } else { " " }.repeat(scene.symbol_width + 2);
            }
            end_line(&mut text);
        }
        if row < rows {
            for (column, &is_walled) in walled_columns.iter().enumerate() {
                if is_walled {
                    text.push(if scene.has_wall_left_of(row, column) { '│' } else { ' ' });
                }
                text += &cell_text(scene, row, column, colour);
            }
            end_line(&mut text);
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

fn junction(scene: &Scene, row: usize, column: usize) -> char {
    let walls = [
        row > 0 && scene.has_wall_left_of(row - 1, column),
        scene.has_wall_left_of(row, column),
        column > 0 && scene.has_wall_above(row, column - 1),
        scene.has_wall_above(row, column),
    ];
    JUNCTIONS[walls.iter().enumerate().map(|(bit, &wall)| usize::from(wall) << bit).sum::<usize>()]
}
