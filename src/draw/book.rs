//! A printable book: perhaps a title page, sections of puzzles, and the answers at the back.

use pdf_writer::{Content, Filter, Finish, Pdf, Rect, Ref, TextStr};

use super::fonts::{self, Fonts, NAMES, deflated};
use super::pdf::{draw_scene, draw_with_legend, height_within};
use super::scene::Scene;
use super::shape::Point;
use crate::puzzle::{Grid, Puzzle};

const HEADING: f32 = 30.0;
const CAPTION: f32 = 16.0;
const GAP: f32 = 16.0;
const WORDS: f32 = 9.5;
/// The least side of an answer's cell, in points.
const ANSWER_CELL: f32 = 10.5;

pub(crate) struct Book {
    pub title: String,
    /// The lines below the title, if there is a title page.
    pub title_page: Option<Vec<String>>,
    /// Width and height, in points.
    pub paper: [f32; 2],
    /// More margin on the side of the spine.
    pub binding: f32,
    pub sections: Vec<Section>,
}

pub(crate) struct Section {
    pub title: String,
    /// The rules in words. They stand on each of its pages.
    pub words: String,
    pub per_page: Option<usize>,
    pub entries: Vec<Entry>,
}

impl Section {
    /// Unless it says otherwise, a large board such as a Samurai gets a page to itself.
    pub fn puzzles_on_a_page(&self) -> usize {
        let is_large = |entry: &Entry| {
            let board = entry.puzzle.board();
            !board.is_square() && board.rows().max(board.columns()) > 16
        };
        self.per_page.unwrap_or(if self.entries.iter().any(is_large) { 1 } else { 4 })
    }
}

pub(crate) struct Entry {
    pub puzzle: Puzzle,
    pub grade: String,
    pub solution: Option<Grid>,
}

/// The pages so far, and the one that is being set.
struct Press<'a> {
    book: &'a Book,
    fonts: Fonts,
    pages: Vec<Vec<u8>>,
    content: Content,
}

impl Press<'_> {
    fn margin(&self) -> f32 {
        (0.08 * self.book.paper[0]).round()
    }

    /// An odd page is a right-hand one, with the spine on its left.
    fn left(&self) -> f32 {
        self.margin() + if self.pages.len().is_multiple_of(2) { self.book.binding } else { 0.0 }
    }

    fn width(&self) -> f32 {
        self.book.paper[0] - 2.0 * self.margin() - self.book.binding
    }

    /// It shrinks to fit `room`.
    fn write(&mut self, text: &str, is_bold: bool, size: f32, place: Point, room: f32) {
        let size = size.min(room / fonts::width(text, is_bold, 1.0).max(0.001));
        self.fonts.write(&mut self.content, text, is_bold, size, place);
    }

    fn write_centred(&mut self, text: &str, is_bold: bool, size: f32, y: f32) {
        let spare = (self.width() - fonts::width(text, is_bold, size)).max(0.0);
        self.write(text, is_bold, size, [self.left() + spare / 2.0, y], self.width());
    }

    fn wrapped(&self, text: &str, is_bold: bool, size: f32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for paragraph in text.lines() {
            let first = lines.len();
            for word in paragraph.split_whitespace() {
                match lines[first..]
                    .last_mut()
                    .filter(|line| fonts::width(&format!("{line} {word}"), is_bold, size) <= self.width())
                {
                    Some(line) => *line += &format!(" {word}"),
                    None => lines.push(word.into()),
                }
            }
        }
        lines
    }

    /// Returns the height at which the page's content starts.
    fn start_page(&mut self, heading: &str) -> f32 {
        let top = self.book.paper[1] - self.margin();
        self.write(heading, true, self.book.paper[0] / 32.0, [self.left(), top - 14.0], self.width());
        self.write_centred(&(self.pages.len() + 1).to_string(), false, 9.0, self.margin() * 0.6);
        top - HEADING
    }

    fn end_page(&mut self) {
        self.pages.push(deflated(&std::mem::replace(&mut self.content, Content::new()).finish()));
    }

    /// Its back stays blank, so that the puzzles start on a right-hand page.
    fn title_page(&mut self, below: &[String]) {
        let size = self.book.paper[0] / 15.0;
        let mut y = 0.66 * self.book.paper[1];
        for (text, is_bold, size) in
            [(&self.book.title, true, size)].into_iter().chain(below.iter().map(|line| (line, false, size / 2.0)))
        {
            for line in self.wrapped(text, is_bold, size) {
                self.write_centred(&line, is_bold, size, y);
                y -= 1.3 * size;
            }
            y -= size;
        }
        self.end_page();
        self.end_page();
    }

    fn section(&mut self, section: &Section, first: usize) {
        let fits = |&size: &f32| {
            1.35 * size * self.wrapped(&section.words, false, size).len() as f32 <= self.book.paper[1] / 4.0
        };
        let size = std::iter::successors(Some(WORDS), |size| Some(size * 0.9)).take(30).find(fits).unwrap_or(0.4);
        let words = self.wrapped(&section.words, false, size);
        let slots = section.puzzles_on_a_page();
        for (page, entries) in section.entries.chunks(slots).enumerate() {
            let mut top = self.start_page(&section.title);
            for line in &words {
                self.write(line, false, size, [self.left(), top - size / 2.0], self.width());
                top -= 1.35 * size;
            }
            let slot_for = |columns: usize| {
                [
                    (self.width() + GAP) / columns as f32,
                    (top - self.margin() + GAP / 2.0) / slots.div_ceil(columns) as f32,
                ]
            };
            let side_for =
                |columns: usize| (slot_for(columns)[0] - GAP).min(slot_for(columns)[1] - GAP / 2.0 - CAPTION);
            let columns = (1..=slots).max_by(|&a, &b| side_for(a).total_cmp(&side_for(b))).unwrap_or(1);
            let [across, down] = slot_for(columns);
            let side = side_for(columns);
            for (slot, entry) in entries.iter().enumerate() {
                let left = self.left() + (slot % columns) as f32 * across + (across - GAP - side) / 2.0;
                let top = top - (slot / columns) as f32 * down - CAPTION - (down - GAP / 2.0 - CAPTION - side) / 4.0;
                let variant = Some(entry.puzzle.variant_name())
                    .filter(|name| *name != "classic")
                    .map(|name| format!(" · {name}"));
                let caption =
                    format!("No. {} · {}{}", first + page * slots + slot, entry.grade, variant.unwrap_or_default());
                self.write(&caption, false, 9.5, [left, top + 5.0], side);
                draw_with_legend(
                    &mut self.content,
                    &mut self.fonts,
                    &Scene::new(&entry.puzzle, &entry.puzzle.clues),
                    [left, top],
                    side,
                );
            }
            self.end_page();
        }
    }

    /// In rows, which hold as many as stay readable. A large grid takes the room of several.
    fn answers(&mut self) {
        const SPACE: f32 = 10.0;
        let columns = ((self.width() + SPACE) / (9.0 * ANSWER_CELL + SPACE)).floor().max(1.0);
        let step = (self.width() + SPACE) / columns;
        let heading = format!("{}: answers", self.book.title);
        let entries = self.book.sections.iter().flat_map(|section| &section.entries).zip(1..);
        let mut top = None;
        let mut used = 0.0;
        let mut tallest = 0.0f32;
        for (entry, number) in entries {
            let Some(solution) = &entry.solution else { continue };
            // At this size, markings would only hide the digits.
            let unmarked = entry.puzzle.without_markings();
            let scene = Scene::new(&unmarked, solution);
            let longer_side = scene.extent().into_iter().fold(0, usize::max);
            let span = (longer_side as f32 / 10.0).ceil().min(columns);
            let side = span * step - SPACE;
            let height = height_within(&scene, side);
            if used + span > columns {
                top = top.map(|top| top - tallest);
                used = 0.0;
                tallest = 0.0;
            }
            if top.is_some_and(|top| top - SPACE - height < self.margin()) {
                self.end_page();
                top = None;
                used = 0.0;
                tallest = 0.0;
            }
            let corner = [self.left() + used * step, *top.get_or_insert_with(|| self.start_page(&heading)) - SPACE];
            let extra = scene.extra.as_ref().map(|extra| format!(" · {extra}")).unwrap_or_default();
            self.write(&format!("No. {number}{extra}"), false, 7.5, [corner[0], corner[1] + 3.0], side);
            draw_scene(&mut self.content, &mut self.fonts, &scene, corner, side);
            used += span;
            tallest = tallest.max(height + 1.6 * SPACE);
        }
        if top.is_some() {
            self.end_page();
        }
    }
}

impl Book {
    pub fn to_pdf(&self) -> Vec<u8> {
        let mut press = Press { book: self, fonts: Fonts::default(), pages: Vec::new(), content: Content::new() };
        for below in self.title_page.iter() {
            press.title_page(below);
        }
        self.sections.iter().fold(1, |first, section| {
            press.section(section, first);
            first + section.entries.len()
        });
        press.answers();

        let mut pdf = Pdf::new();
        let mut next_id = Ref::new(1);
        let [catalogue, tree, information, regular, bold] = [(); 5].map(|()| next_id.bump());
        pdf.catalog(catalogue).pages(tree);
        pdf.document_info(information).title(TextStr(&self.title));
        press.fonts.embed(&mut pdf, [regular, bold], &mut next_id);
        let mut kids = Vec::new();
        for page in &press.pages {
            let id = next_id.bump();
            let content = next_id.bump();
            kids.push(id);
            let mut sheet = pdf.page(id);
            sheet.parent(tree).media_box(Rect::new(0.0, 0.0, self.paper[0], self.paper[1])).contents(content);
            sheet.resources().fonts().pair(NAMES[0], regular).pair(NAMES[1], bold);
            sheet.finish();
            pdf.stream(content, page).filter(Filter::FlateDecode);
        }
        pdf.pages(tree).count(kids.len() as i32).kids(kids);
        pdf.finish()
    }
}
