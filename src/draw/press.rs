//! Sets the pages of a book.

use pdf_writer::Content;

use super::book::{Book, Entry, Section};
use super::fonts::{self, deflated};
use super::pdf::{Canvas, Figure, Finest, sizes_from};
use super::scene::Scene;
use super::shape::{Point, Print};
use super::words::{self, Sentence};
use crate::puzzle::{Grid, Puzzle};
use crate::text::words::in_list;

const HEADING: f32 = 30.0;
const CAPTION: f32 = 16.0;
const GAP: f32 = 16.0;
const WORDS: f32 = 9.5;
/// The least side of an answer's cell, in points.
const ANSWER_CELL: f32 = 10.5;

/// The pages so far, and the one that is being set.
pub(super) struct Press<'a> {
    book: &'a Book,
    paper: [f32; 2],
    /// A trial keeps no pages, and ends a part as soon as it is too fine to print.
    is_trial: bool,
    pub canvas: Canvas,
    pub pages: Vec<Vec<u8>>,
}

impl<'a> Press<'a> {
    pub fn new(book: &'a Book) -> Self {
        Self { book, paper: book.paper, is_trial: false, canvas: Canvas::new(), pages: Vec::new() }
    }

    pub fn trial(book: &'a Book, paper: [f32; 2]) -> Self {
        Self { paper, is_trial: true, ..Self::new(book) }
    }

    fn has_failed(&self) -> bool {
        self.is_trial && !self.canvas.finest.is_printable()
    }

    fn margin(&self) -> f32 {
        (0.08 * self.paper[0]).round()
    }

    /// An odd page is a right-hand one, with the spine on its left.
    fn left(&self) -> f32 {
        self.margin() + if self.pages.len().is_multiple_of(2) { self.book.binding } else { 0.0 }
    }

    fn width(&self) -> f32 {
        self.paper[0] - 2.0 * self.margin() - self.book.binding
    }

    /// It shrinks to fit `room`.
    fn write(&mut self, text: &str, is_bold: bool, size: f32, place: Point, room: f32) {
        let size = size.min(room / fonts::width(text, is_bold, 1.0).max(0.001));
        self.canvas.write(text, is_bold, size, place);
    }

    fn write_centred(&mut self, text: &str, is_bold: bool, size: f32, y: f32) {
        let spare = (self.width() - fonts::width(text, is_bold, size)).max(0.0);
        self.write(text, is_bold, size, [self.left() + spare / 2.0, y], self.width());
    }

    /// Returns the height at which the page's content starts.
    fn start_page(&mut self, heading: &str) -> f32 {
        let top = self.paper[1] - self.margin();
        self.write(heading, true, self.paper[0] / 32.0, [self.left(), top - 14.0], self.width());
        self.write_centred(&(self.pages.len() + 1).to_string(), false, 9.0, self.margin() * 0.6);
        top - HEADING
    }

    fn end_page(&mut self) {
        let content = std::mem::replace(&mut self.canvas.content, Content::new());
        self.pages.push(if self.is_trial { Vec::new() } else { deflated(&content.finish()) });
    }

    /// Its back stays blank, so that the puzzles start on a right-hand page.
    pub fn title_page(&mut self, below: &[String]) {
        let size = self.paper[0] / 15.0;
        let mut y = 0.66 * self.paper[1];
        for (text, is_bold, size) in
            [(&self.book.title, true, size)].into_iter().chain(below.iter().map(|line| (line, false, size / 2.0)))
        {
            for line in fonts::wrapped(text, is_bold, size, self.width()) {
                self.write_centred(&line, is_bold, size, y);
                y -= 1.3 * size;
            }
            y -= size;
        }
        self.end_page();
        self.end_page();
    }

    pub fn section(&mut self, section: &Section, first: usize, per_page: usize) -> Finest {
        self.canvas.finest = Finest::NOTHING;
        let mut rules: Vec<Vec<Sentence>> = section.entries.iter().map(rules_of).collect();
        if section.text.is_some() {
            let mut replaced = rules.first().cloned().unwrap_or_default();
            replaced.retain(|rule| rule.is_customary && rules.iter().all(|own| own.contains(rule)));
            rules.iter_mut().for_each(|own| own.retain(|rule| !replaced.contains(rule)));
        }
        let pages = section.entries.chunks(per_page).zip(rules.chunks(per_page));
        for ((entries, rules), first) in pages.zip((first..).step_by(per_page)) {
            let top = self.start_page(&section.title);
            let paragraphs: Vec<String> = section.text.iter().cloned().chain(paragraphs(rules, first)).collect();
            let top = self.rules(&paragraphs, top);
            self.puzzles(entries, first, per_page, top);
            self.end_page();
            if self.has_failed() {
                break;
            }
        }
        self.canvas.finest
    }

    /// Returns the height at which they end.
    fn rules(&mut self, paragraphs: &[String], mut top: f32) -> f32 {
        const LEADING: f32 = 1.3;
        let width = self.width();
        let in_lines = |size| paragraphs.iter().map(move |text| fonts::wrapped(text, false, size, width));
        let fits = |&size: &f32| {
            let share = if size > Finest::ASKED.text { 0.18 } else { 0.45 };
            LEADING * size * in_lines(size).map(|lines| lines.len() as f32 + 0.3).sum::<f32>() <= share * self.paper[1]
        };
        let size = sizes_from(WORDS).find(fits).unwrap_or(0.1);
        for lines in in_lines(size) {
            for line in lines {
                self.canvas.write(&line, false, size, [self.left(), top - size / 2.0]);
                top -= LEADING * size;
            }
            top -= 0.3 * LEADING * size;
        }
        top
    }

    fn puzzles(&mut self, entries: &[Entry], first: usize, slots: usize, top: f32) {
        let slot_for = |columns: usize| {
            [(self.width() + GAP) / columns as f32, (top - self.margin() + GAP / 2.0) / slots.div_ceil(columns) as f32]
        };
        let side_for = |columns: usize| (slot_for(columns)[0] - GAP).min(slot_for(columns)[1] - GAP / 2.0 - CAPTION);
        let columns = (1..=slots).max_by(|&a, &b| side_for(a).total_cmp(&side_for(b))).unwrap_or(1);
        let [across, down] = slot_for(columns);
        let side = side_for(columns).max(1.0);
        let spare = (down - GAP / 2.0 - CAPTION - side).max(0.0);
        for (slot, entry) in entries.iter().enumerate() {
            let left = self.left() + (slot % columns) as f32 * across + (across - GAP - side) / 2.0;
            let top = top - (slot / columns) as f32 * down - CAPTION - spare / 4.0;
            let name = words::name_of(&entry.puzzle).map(|name| format!(" · {name}")).unwrap_or_default();
            self.write(&format!("No. {} · {}{name}", first + slot, entry.grade), false, 9.5, [left, top + 5.0], side);
            self.puzzle(&entry.puzzle, [left, top], [side, side + 0.75 * spare]);
        }
    }

    /// The grid shrinks where its legend has no room below.
    fn puzzle(&mut self, puzzle: &Puzzle, [left, top]: Point, [width, height]: Point) {
        const INDENT: f32 = 6.0;
        let mut figure = Figure::new(puzzle, &puzzle.clues, width);
        let legend: Vec<String> = figure.scene.extra.iter().chain(&figure.scene.marks.legend).cloned().collect();
        let in_lines = |size| legend.iter().map(move |text| fonts::wrapped(text, false, size, width - INDENT));
        let depth = |size: f32| size * (1.2 * in_lines(size).flatten().count() as f32 + 0.5);
        let size = sizes_from(8.0).find(|&size| depth(size) <= height - 2.0 / 3.0 * width).unwrap_or(0.1);
        if !legend.is_empty() && height - depth(size) < width {
            figure = Figure::new(puzzle, &puzzle.clues, (height - depth(size)).max(width / 2.0));
        }
        self.canvas.draw(&figure, [left, top]);
        let mut y = top - figure.size()[1] - 0.3 * size;
        for (at, line) in in_lines(size).flat_map(|lines| lines.into_iter().enumerate()) {
            y -= 1.2 * size;
            self.canvas.write(&line, false, size, [left + if at == 0 { 0.0 } else { INDENT }, y]);
        }
    }

    /// In rows, which hold as many as stay readable. A large grid takes the room of several.
    pub fn answers(&mut self) -> Finest {
        const SPACE: f32 = 10.0;
        self.canvas.finest = Finest::NOTHING;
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
            let side_for = |span: f32| span * step - SPACE;
            let longer_side = Scene::new(&unmarked, solution).extent().into_iter().fold(0, usize::max);
            let mut spans = (longer_side.div_ceil(10)..columns as usize).map(|span| span as f32);
            let span = spans.find(|&span| is_printable(&unmarked, solution, side_for(span))).unwrap_or(columns);
            let side = side_for(span);
            let figure = Figure::new(&unmarked, solution, side);
            let height = figure.size()[1];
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
            let extra = figure.scene.extra.as_ref().map(|extra| format!(" · {extra}")).unwrap_or_default();
            self.write(&format!("No. {number}{extra}"), false, 7.5, [corner[0], corner[1] + 3.0], side);
            self.canvas.draw(&figure, corner);
            used += span;
            tallest = tallest.max(height + 1.6 * SPACE);
        }
        if top.is_some() {
            self.end_page();
        }
        self.canvas.finest
    }
}

fn is_printable(puzzle: &Puzzle, grid: &Grid, side: f32) -> bool {
    let mut canvas = Canvas::new();
    canvas.draw(&Figure::new(puzzle, grid, side), [0.0; 2]);
    canvas.finest.is_printable()
}

fn rules_of(entry: &Entry) -> Vec<Sentence> {
    Scene::on_paper(&entry.puzzle, &entry.puzzle.clues, Print::default()).marks.rules
}

/// The rules of a page's puzzles, each once: first those of all, and then the others after their puzzles' numbers.
fn paragraphs(rules: &[Vec<Sentence>], first: usize) -> Vec<String> {
    let mut groups: Vec<(Vec<String>, Vec<&str>)> = Vec::new();
    for rule in rules.iter().flatten() {
        let owners = rules.iter().zip(first..).filter(|(own, _)| own.contains(rule));
        let numbers: Vec<String> = owners.map(|(_, number)| number.to_string()).collect();
        match groups.iter_mut().find(|(known, _)| *known == numbers) {
            Some((_, texts)) if texts.contains(&&*rule.text) => {}
            Some((_, texts)) => texts.push(&rule.text),
            None => groups.push((numbers, vec![&rule.text])),
        }
    }
    groups.sort_by_key(|(numbers, _)| numbers.len() < rules.len());
    let paragraph = |(numbers, texts): (Vec<String>, Vec<&str>)| match numbers.len() {
        count if count == rules.len() => texts.join(" "),
        1 => format!("No. {}: {}", numbers[0], texts.join(" ")),
        _ => format!("Nos. {}: {}", in_list(&numbers, "and"), texts.join(" ")),
    };
    groups.into_iter().map(paragraph).collect()
}
