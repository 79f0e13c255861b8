//! A grid for the terminal.

use anstyle::{Ansi256Color, AnsiColor, Style};

use super::genres::Piece;
use super::scene::{Scene, Square, Walls};
use super::terminal_cages::Cages;
use super::terminal_genres::{self, FILLED};
use crate::puzzle::Puzzle;
use crate::puzzle::genre::Genre;
use crate::puzzle::grid::{Cell, Grid, Placement};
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

fn scene_of<'a>(puzzle: &'a Puzzle, grid: &Grid) -> Scene<'a> {
    let mut scene = Scene::new(puzzle, grid);
    terminal_genres::spell_pieces(&mut scene);
    scene
}

fn with_rules(puzzle: &Puzzle, grid: &Grid, colour: bool, shown: fn(&Marking) -> String) -> String {
    let mut scene = scene_of(puzzle, grid);
    if colour {
        terminal_genres::part_by_colour(&mut scene);
    }
    let mut cages = Cages::new(puzzle.board());
    let undrawn = super::own_markings(puzzle).filter(|marking| scene.genre.is_some() || !cages.add(marking));
    let definitions = puzzle.rules.definitions.iter().skip(puzzle.rules.genre_share.definitions);
    let list: String = definitions.chain(undrawn).map(|line| shown(line) + "\n").collect();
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
    puzzle.rules.genre.is_none() && puzzle.rules.in_force().any(|marked| cages.add(&marked.marking))
}

/// For each of the board's cells, some digits. Those of an extra cell stand below.
pub(crate) fn pencil_marks(puzzle: &Puzzle, by_cell: &[Digits]) -> String {
    let board = puzzle.board();
    let piece = puzzle.rules.genre.as_deref().and_then(Piece::of);
    let picture = match piece {
        Some(piece) => settled_pieces(puzzle, by_cell, piece),
        None => {
            let spell = |digit| puzzle.shown_symbols().spell(digit);
            let between = if spell(*board.digits().end()).len() > 1 { "," } else { "" };
            let spelled = |digits: Digits| digits.iter().map(spell).collect::<Vec<_>>().join(between);
            labelled(puzzle, &puzzle.clues, |cell, _| spelled(by_cell[board.index(cell)]))
        }
    };
    let listed = |cell: Cell| {
        let digits = by_cell[board.index(cell)];
        let values: Vec<String> = digits.iter().map(|digit| board.value_in(cell, digit).to_string()).collect();
        format!("{cell} in {{{}}}\n", values.join(", "))
    };
    picture + &board.extra_cells().map(listed).collect::<String>()
}

/// A cell that isn't left with one digit gets a question mark.
fn settled_pieces(puzzle: &Puzzle, by_cell: &[Digits], piece: Piece) -> String {
    let board = puzzle.board();
    let digits_in = |cell: Cell| by_cell[board.index(cell)].iter();
    let is_settled = |cell: Cell| digits_in(cell).count() == 1;
    let placement = |cell: Cell| Some((cell, digits_in(cell).next().filter(|_| is_settled(cell))?));
    let settled: Vec<Placement> = board.drawn_cells().filter_map(placement).collect();
    let marked = |cell, symbol: &str| if is_settled(cell) { symbol.into() } else { format!("{}?", symbol.trim()) };
    let picture = labelled(puzzle, &Grid::of_placements(board, &settled), marked);
    match piece {
        _ if board.drawn_cells().all(is_settled) => picture,
        Piece::InsideLoop => picture + "Key: ░ is inside the loop, and ? may be inside or outside.\n",
        _ => picture + "Key: ? may go either way.\n",
    }
}

/// With a text in each of the board's cells. `text_of` gets the symbol that it replaces.
pub(crate) fn labelled(puzzle: &Puzzle, grid: &Grid, text_of: impl Fn(Cell, &str) -> String) -> String {
    let mut scene = scene_of(puzzle, grid);
    let text = |cell: Cell| text_of(cell, scene.square(cell).symbol.as_deref().unwrap_or_default());
    let texts: Vec<String> = scene.board.drawn_cells().map(text).collect();
    scene.write_all(texts.into_iter());
    scene.has_answers = false;
    framed(&scene, false)
}

pub(super) fn cell_text(scene: &Scene, row: usize, column: usize, colour: bool) -> String {
    let width = scene.symbol_width;
    let Some(cell) = scene.cell_at(row, column) else { return terminal_genres::hole(scene, row, column, colour) };
    let square = scene.square(cell);
    let symbol = square.symbol.as_deref().unwrap_or("·");
    let padded = match scene.walls {
        _ if symbol == FILLED => FILLED.repeat(width),
        Walls::Everywhere => format!("{symbol:^width$}"),
        _ => format!("{symbol:>width$}"),
    };
    let stands_out = square.is_clue && scene.has_answers;
    let [left, right] = match colour {
        // A piece looks the same in bold.
        _ if stands_out && (!colour || scene.piece.is_some()) => ["[", "]"],
        _ if symbol == FILLED => [FILLED; 2],
        false if square.is_shaded => ["░"; 2],
        _ => [" "; 2],
    };
    let style = if colour { style(square) } else { Style::new() };
    format!("{style}{left}{padded}{right}{style:#}")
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
    let has_dots = scene.walls == Walls::Loop;
    let walled_columns: Vec<bool> =
        (0..=columns).map(|column| has_dots || (0..rows).any(|row| scene.has_wall_left_of(row, column))).collect();

    let mut text = String::new();
    for row in 0..=rows {
        if has_dots || (0..columns).any(|column| scene.has_wall_above(row, column)) {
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
    match scene.genre {
        Some(Genre::Nonogram(nonogram)) => terminal_genres::with_clues(&text, nonogram, scene.symbol_width),
        _ => text,
    }
}

/// A shaded cell sets both of its colours, so that it reads on light and dark terminals alike.
fn style(square: &Square) -> Style {
    if let Some(colour) = square.colour {
        let [red, green, blue] = colour.map(|part| part.saturating_sub(55) / 40);
        return Ansi256Color(16).on(Ansi256Color(16 + 36 * red + 6 * green + blue));
    }
    let shade = Some(Ansi256Color(252).into());
    let is_printed = !square.printed.is_empty() && square.symbol.as_deref() != Some(FILLED);
    match (square.is_clue || is_printed, square.is_shaded) {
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
    if scene.walls == Walls::Loop && !walls.contains(&true) {
        return '·';
    }
    JUNCTIONS[walls.iter().enumerate().map(|(bit, &wall)| usize::from(wall) << bit).sum::<usize>()]
}
