//! Each genre as its players know it.

use super::looks::is_connected;
use super::scene::{Scene, Walls, letters};
use super::shape::{Ink, Outline, Point, Role, Shape, along, centre, disc, label, square, stroke};
use crate::puzzle::genre::{Genre, Kakuro, Nonogram, Sheet, StarBattle};
use crate::puzzle::grid::Cell;

const GREY: Ink = Ink::Tint([150, 150, 150]);
/// From one of a nonogram's clues to the next, in cells.
const CLUE_STEP: f32 = 0.8;
/// They stay apart in a terminal with 256 colours.
pub(super) const REGION_COLOURS: [[u8; 3]; 12] = [
    [215, 175, 255],
    [255, 215, 175],
    [175, 215, 255],
    [175, 215, 135],
    [215, 215, 215],
    [255, 135, 135],
    [255, 255, 135],
    [215, 175, 135],
    [255, 175, 215],
    [135, 215, 215],
    [175, 255, 215],
    [135, 175, 255],
];

/// What stands for the digit 1 in a genre that shows no digits.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Piece {
    Star,
    Queen,
    Filled,
    /// Its number shows through.
    Shaded,
    InsideLoop,
}

impl Piece {
    /// `None` where players write digits.
    pub(super) fn of(genre: &Genre) -> Option<Self> {
        match genre {
            Genre::Kakuro(_) | Genre::Binairo(_) => None,
            Genre::StarBattle(game) => Some(if game.is_queens { Self::Queen } else { Self::Star }),
            Genre::Nonogram(_) => Some(Self::Filled),
            Genre::Hitori(_) => Some(Self::Shaded),
            Genre::Slitherlink(_) => Some(Self::InsideLoop),
        }
    }

    pub fn shape(self, cell: Cell) -> Shape<'static> {
        const CROWN: [Point; 7] =
            [[-0.8, 0.8], [-1.0, -0.6], [-0.42, 0.05], [0.0, -0.9], [0.42, 0.05], [1.0, -0.6], [0.8, 0.8]];
        let star_corner = |number: u8| {
            let (across, up) = (f32::from(number) * std::f32::consts::PI / 5.0).sin_cos();
            along([0.0, 0.1], [across, -up], if number.is_multiple_of(2) { 1.2 } else { 0.48 })
        };
        let corners: Vec<Point> = match self {
            Self::Star => (0..10).map(star_corner).collect(),
            Self::Queen => CROWN.into(),
            Self::Filled => return square(centre(cell), 0.48, Ink::Dark, None),
            Self::Shaded => return square(centre(cell), 0.47, GREY, None),
            Self::InsideLoop => return Shape::Shade(cell),
        };
        let corners = corners.into_iter().map(|corner| along(centre(cell), corner, 0.3)).collect();
        Shape::Patch { outline: Outline::Polygon(corners), fill: Ink::Dark, border: None }
    }

    /// Where some cells are still open, this tells a 0 from them. It keeps clear of a printed number.
    pub fn dot(self, cell: Cell) -> Shape<'static> {
        let aside = if matches!(self, Self::Shaded | Self::InsideLoop) { 0.32 } else { 0.0 };
        disc(along(centre(cell), [1.0, -1.0], aside), 0.07, GREY, None)
    }
}

impl Scene<'_> {
    /// Adds what is printed before anyone starts to solve.
    pub(super) fn print(&mut self, genre: &Genre) {
        match genre {
            Genre::Kakuro(kakuro) => self.black_cells(kakuro),
            Genre::StarBattle(star_battle) => self.regions(star_battle),
            Genre::Binairo(_) => {}
            Genre::Nonogram(nonogram) => self.clues_outside(nonogram),
            Genre::Hitori(hitori) => self.numbers(&hitori.0),
            Genre::Slitherlink(slitherlink) => {
                self.walls = Walls::Loop;
                self.numbers(&slitherlink.0);
                let columns = self.board.columns();
                let corners_in = |row| (0..=columns).map(move |column| [column as f32, row as f32]);
                let corners = (0..=self.board.rows()).flat_map(corners_in);
                self.marks.over.extend(corners.map(|corner| disc(corner, 0.05, Ink::Dark, None)));
            }
        }
    }

    fn black_cells(&mut self, Kakuro(sheet): &Kakuro) {
        for (cell, totals) in sheet.size.cells().filter_map(|cell| Some((cell, sheet[cell]?))) {
            let on_diagonal = |distance| along(centre(cell), [1.0, 1.0], distance);
            self.marks.over.push(square(centre(cell), 0.5, Ink::Dark, Some(GREY)));
            if totals.down.or(totals.across).is_some() {
                self.marks.over.push(stroke([on_diagonal(-0.48), on_diagonal(0.48)], 0.03, Ink::Paper));
            }
            for (total, way) in [(totals.down, [-1.0, 1.1]), (totals.across, [1.0, -1.1])] {
                self.marks.over.extend(total.map(|total| Shape::Text {
                    centre: along(centre(cell), way, 0.21),
                    height: self.marks.print.height(0.36, 0.42),
                    text: total.to_string().into(),
                    role: Role::Reversed,
                }));
            }
        }
    }

    /// Where walls and colours can't tell the regions apart, they get letters too.
    fn regions(&mut self, battle: &StarBattle) {
        let regions = battle.cells_by_region();
        let has_letters = regions.iter().any(|cells| !is_connected(cells));
        for (number, cells) in regions.iter().enumerate() {
            let colour = battle.is_queens.then_some(REGION_COLOURS[number % REGION_COLOURS.len()]);
            for &cell in cells {
                self.marks.fills.splice(0..0, colour.map(|colour| square(centre(cell), 0.5, Ink::Tint(colour), None)));
                let square = self.square_mut(cell);
                square.block = number;
                square.colour = colour;
                square.letters.extend(has_letters.then(|| letters(number)));
            }
        }
        self.key.extend(has_letters.then(|| "cells with the same letter form a region".into()));
    }

    fn numbers<Number: ToString + Copy>(&mut self, sheet: &Sheet<Option<Number>>) {
        for (cell, number) in sheet.size.cells().filter_map(|cell| Some((cell, sheet[cell]?.to_string()))) {
            let height = self.marks.print.height(0.58, (1.3 / number.len() as f32).min(0.85));
            self.marks.over.push(label(centre(cell), height, &number));
            self.square_mut(cell).printed = number;
        }
    }

    /// A darker line after every five cells helps to count.
    fn clues_outside(&mut self, nonogram: &Nonogram) {
        let height = self.marks.print.height(0.52, 0.62);
        let sides = [(&nonogram.rows, nonogram.columns.len()), (&nonogram.columns, nonogram.rows.len())];
        for (axis, (lines, length)) in sides.into_iter().enumerate() {
            let point = |on_line: f32, line: f32| if axis == 0 { [on_line, line] } else { [line, on_line] };
            let depth = CLUE_STEP * lines.iter().map(|blocks| clues_of(blocks).len()).max().unwrap_or(0) as f32;
            self.clue_room[axis] = (depth + 0.1).ceil() as usize;
            for (line, blocks) in lines.iter().enumerate() {
                let at = line as f32;
                for (back, block) in clues_of(blocks).iter().rev().enumerate() {
                    self.marks.over.push(label(point(-0.5 - CLUE_STEP * back as f32, at + 0.5), height, block));
                }
                if line > 0 {
                    let (end, width, ink) = if line % 5 == 0 { (length, 0.04, Ink::Dark) } else { (0, 0.02, GREY) };
                    self.marks.over.push(stroke([point(-depth, at), point(end as f32, at)], width, ink));
                }
            }
        }
    }
}

/// A line with no block has the clue 0.
pub(super) fn clues_of(blocks: &[usize]) -> &[usize] {
    if blocks.is_empty() { &[0] } else { blocks }
}

/// For a player.
pub(super) fn rules_in_words(genre: &Genre) -> String {
    match genre {
        Genre::Kakuro(_) => {
            "Fill the white cells with 1 to 9. The digits of each run differ, and add up to its total.".into()
        }
        Genre::StarBattle(StarBattle { stars, is_queens, .. }) => {
            let piece = if *is_queens { "queen" } else { "star" };
            let pieces = crate::text::words::counted(*stars as u64, piece);
            format!("Place {pieces} in each row, column and region. No two {piece}s touch, even at a corner.")
        }
        Genre::Binairo(binairo) => {
            let more = if binairo.lines_differ { " No two rows are equal, and no two columns." } else { "" };
            format!("Each row and column is half 0 and half 1, and has no three alike side by side.{more}")
        }
        Genre::Nonogram(_) => {
            "Fill blocks of the given lengths in each row and column, in order and with gaps between them.".into()
        }
        Genre::Hitori(_) => "Shade cells so that no number repeats in a row or column. \
            Shaded cells share no side, and the others form one area."
            .into(),
        Genre::Slitherlink(_) => "Join dots into one loop that never touches itself. \
            A number says how many sides of its cell the loop takes."
            .into(),
    }
}
