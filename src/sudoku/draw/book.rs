//! A printable book: the puzzles, and their answers at the back.

use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use super::scene::{Pen, Point, Role, Scene, Shape};
use crate::sudoku::puzzle::{Grid, Puzzle};

const MARGIN: f32 = 48.0;
const CAPTION: f32 = 18.0;
const GAP: f32 = 20.0;
const FONTS: [(Name, Name); 2] = [(Name(b"R"), Name(b"Helvetica")), (Name(b"B"), Name(b"Helvetica-Bold"))];
/// Helvetica's capitals, in thousandths of the font size. Its numerals are 556.
const CAPITAL_WIDTHS: [u16; 26] = [
    667, 667, 722, 722, 667, 611, 778, 722, 278, 500, 667, 556, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944,
    667, 667, 611,
];

pub(crate) struct Page {
    pub title: String,
    /// Width and height, in points.
    pub paper: [f32; 2],
    pub puzzles: usize,
}

pub(crate) struct Entry {
    pub puzzle: Puzzle,
    pub grade: String,
    pub solution: Option<Grid>,
}

/// The book uses the fonts that every reader has, which know Western European letters only.
pub(crate) fn is_printable(text: &str) -> bool {
    !encoding_rs::WINDOWS_1252.encode(text).2 && !text.contains(char::is_control)
}

fn write(content: &mut Content, text: &str, is_bold: bool, size: f32, [x, y]: [f32; 2]) {
    let shown: String =
        text.chars().map(|c| if c.is_ascii() || is_printable(c.encode_utf8(&mut [0; 4])) { c } else { '?' }).collect();
    content
        .begin_text()
        .set_font(FONTS[usize::from(is_bold)].0, size)
        .next_line(x, y)
        .show(Str(&encoding_rs::WINDOWS_1252.encode(&shown).0))
        .end_text();
}

/// At most `size`, and small enough for the text to fit the width.
fn fitted(text: &str, size: f32, width: f32) -> f32 {
    size.min(width / text.chars().map(|c| if c.is_uppercase() || "mw".contains(c) { 0.85 } else { 0.56 }).sum::<f32>())
}

fn text_width(text: &str, size: f32) -> f32 {
    let advance = |byte: u8| CAPITAL_WIDTHS.get(usize::from(byte.wrapping_sub(b'A'))).copied().unwrap_or(556);
    size * f32::from(text.bytes().map(advance).sum::<u16>()) / 1000.0
}

fn draw_scene(content: &mut Content, scene: &Scene, [left, top]: [f32; 2], side: f32) {
    let unit = side / scene.size as f32;
    let on_page = |[x, y]: Point| [left + x * unit, top - y * unit];
    content.set_line_cap(pdf_writer::types::LineCapStyle::ProjectingSquareCap);
    for shape in scene.shapes() {
        match shape {
            Shape::Shade(cell) => {
                let [x, y] = on_page([cell.column() as f32, cell.row() as f32 + 1.0]);
                content.set_fill_gray(0.86).rect(x, y, unit, unit).fill_nonzero();
            }
            Shape::Lines(pen, segments) => {
                let (grey, width) = match pen {
                    Pen::Thin => (0.45, (unit / 60.0).min(0.6)),
                    Pen::Wall => (0.0, (unit / 16.0).min(2.2)),
                };
                content.set_stroke_gray(grey).set_line_width(width);
                for [[x, y], [to_x, to_y]] in segments.iter().map(|ends| ends.map(on_page)) {
                    content.move_to(x, y).line_to(to_x, to_y);
                }
                content.stroke();
            }
            Shape::Text { centre, height, text, role } => {
                let ([x, y], size) = (on_page(centre), height * unit);
                content.set_fill_gray(if role == Role::Clue { 0.0 } else { 0.3 });
                let start = [x - text_width(&text, size) / 2.0, y - 0.36 * size];
                write(content, &text, role == Role::Clue && scene.has_answers, size, start);
            }
        }
    }
    content.set_fill_gray(0.0);
}

/// One page. `first` is the number of its first puzzle.
fn draw_page(page: &Page, number: usize, entries: &[Entry], first: usize, slots: usize, are_answers: bool) -> Vec<u8> {
    let (mut content, [width, height]) = (Content::new(), page.paper);
    let heading = if are_answers { format!("{}: answers", page.title) } else { page.title.clone() };
    write(&mut content, &heading, true, fitted(&heading, 20.0, width - 2.0 * MARGIN), [MARGIN, height - MARGIN - 12.0]);
    write(
        &mut content,
        &number.to_string(),
        false,
        10.0,
        [width / 2.0 - 2.8 * number.to_string().len() as f32, MARGIN / 2.0 + 4.0],
    );
    let columns = if slots > 2 { 2 } else { 1 };
    let (slot_width, slot_height) = (
        (width - 2.0 * MARGIN + GAP) / columns as f32,
        (height - 2.0 * MARGIN - 30.0 + GAP) / (slots / columns) as f32,
    );
    let side = (slot_width - GAP).min(slot_height - GAP - CAPTION);
    for (slot, entry) in entries.iter().enumerate() {
        let left = MARGIN + (slot % columns) as f32 * slot_width + (slot_width - GAP - side) / 2.0;
        let top = height
            - MARGIN
            - 30.0
            - (slot / columns) as f32 * slot_height
            - CAPTION
            - (slot_height - GAP - CAPTION - side) / 4.0;
        let variant = Some(entry.puzzle.rules.variant_name())
            .filter(|name| *name != "classic")
            .map(|name| format!(" · {name}"))
            .unwrap_or_default();
        let caption = format!("No. {} · {}{variant}", first + slot, entry.grade);
        write(&mut content, &caption, false, fitted(&caption, 11.0, side), [left, top + 6.0]);
        let grid = entry.solution.as_ref().filter(|_| are_answers).unwrap_or(&entry.puzzle.clues);
        draw_scene(&mut content, &Scene::new(&entry.puzzle, grid), [left, top], side);
    }
    content.finish().to_vec()
}

pub(crate) fn book(page: &Page, entries: &[Entry]) -> Vec<u8> {
    let answers_each = if entries.iter().all(|entry| entry.puzzle.size() <= 16) { 6 } else { page.puzzles };
    let parts = [(page.puzzles, false), (answers_each, true)];
    let pages = parts.into_iter().flat_map(|(slots, are_answers)| {
        entries.chunks(slots).enumerate().map(move |(at, entries)| (entries, at * slots + 1, slots, are_answers))
    });

    let (mut pdf, mut next_id) = (Pdf::new(), Ref::new(1));
    let [catalogue, tree, information, regular, bold] = [(); 5].map(|()| next_id.bump());
    pdf.catalog(catalogue).pages(tree);
    pdf.document_info(information).title(TextStr(&page.title));
    for (id, (_, name)) in [regular, bold].into_iter().zip(FONTS) {
        pdf.type1_font(id).base_font(name).encoding_predefined(Name(b"WinAnsiEncoding"));
    }
    let mut kids = Vec::new();
    for (entries, first, slots, are_answers) in pages {
        let (id, content) = (next_id.bump(), next_id.bump());
        kids.push(id);
        let mut sheet = pdf.page(id);
        sheet.parent(tree).media_box(Rect::new(0.0, 0.0, page.paper[0], page.paper[1])).contents(content);
        sheet.resources().fonts().pair(FONTS[0].0, regular).pair(FONTS[1].0, bold);
        sheet.finish();
        pdf.stream(content, &draw_page(page, kids.len(), entries, first, slots, are_answers));
    }
    pdf.pages(tree).count(kids.len() as i32).kids(kids);
    pdf.finish()
}
