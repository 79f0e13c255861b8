//! A printable book: the puzzles, and their answers at the back.

use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, TextStr};

use super::pdf::{FONTS, draw_with_legend, fitted, write};
use super::scene::Scene;
use crate::sudoku::puzzle::{Grid, Puzzle};

const MARGIN: f32 = 48.0;
const CAPTION: f32 = 18.0;
const GAP: f32 = 20.0;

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
        draw_with_legend(&mut content, &Scene::new(&entry.puzzle, grid), [left, top], side);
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
